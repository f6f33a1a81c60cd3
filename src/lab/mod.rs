//! What one does with any puzzle. Each command of the program is a thin layer over one of these.

pub mod audit;
mod batch;
pub mod compare;
pub(crate) mod external;
pub mod figure;
pub mod generate;
pub mod grade;
mod jobs;
pub mod play;
#[doc(hidden)]
pub mod python_game;
mod record;
pub mod trace;
pub mod verify;

pub use batch::{Run, solve_all};
pub use external::{PYTHON_MODULES, external_heuristic, named_heuristic, prefer_python};
pub use jobs::{Job, jobs, pick};
pub use record::{ClosestPath, Record, Verdict};
