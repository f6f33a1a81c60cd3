//! Solving a puzzle as a [`Request`] says.
//!
//! | File | Its job |
//! |---|---|
//! | `options.rs` | the table of options, which makes `Request` |
//! | `request.rs` | checking a request |
//! | `default.rs` | choosing what a request leaves open: the list of stages |
//! | `portfolio.rs` | the loop over the stages, with one best solution and one lower bound |
//! | `budget.rs` | each stage's part of the limits |
//! | `steps.rs` | the work inside one stage |
//! | `advice.rs` | what to try after a search has stopped |
//!
//! The table of algorithms is [`Algorithm`](crate::engine::Algorithm), in `engine`, because a puzzle's
//! plan names algorithms too.

mod advice;
mod answer;
mod budget;
mod count_range;
mod default;
mod options;
mod order;
mod portfolio;
mod race;
mod request;
mod rounds;
mod settings;
mod steps;

pub use advice::{Advice, Suggestion};
pub use answer::Answer;
pub(crate) use default::PlannedSearch;
pub use options::{Effect, OPTIONS, Request, SearchOption};
pub use settings::Settings;
