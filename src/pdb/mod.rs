//! Pattern databases for any problem, an automaton that prunes moves, and the cache that keeps slow tables between runs.

mod automaton;
mod cache;
mod context;
mod database;

pub(crate) use automaton::{Automaton, Sequences};
pub use cache::{Table, TableCache, TableFile};
pub use context::Context;
pub use database::{Abstraction, PatternDatabase};
