//! What a search is about: a [`Problem`] over some [`State`], with a [`Cost`] for each move, and guided by
//! a [`Heuristic`].

mod amount;
pub(crate) mod cost;
mod decimal;
pub mod heuristic;
pub mod problem;

pub use amount::Amount;
pub use cost::Cost;
pub use decimal::Decimal;
pub use heuristic::Heuristic;
pub use problem::{Problem, Repeats, State};
