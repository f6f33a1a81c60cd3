//! What a solver may use.

use super::TableCache;
use crate::engine::Limits;

/// The limits under which puzzles are solved, and where their tables are kept.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Context {
    /// Limits, cancellation and progress. They cover the building of tables too.
    pub limits: Limits,
    /// The tables built so far.
    pub tables: TableCache,
}

impl Context {
    /// This context with other limits, and the same tables.
    #[must_use]
    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, tables: self.tables.clone() }
    }
}
