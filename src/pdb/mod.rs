//! Pattern databases for any problem, and the cache that keeps slow tables between runs.

mod cache;
mod context;
mod database;

pub use cache::{Table, TableCache, TableFile};
pub use context::Context;
pub use database::{Abstraction, PatternDatabase};
