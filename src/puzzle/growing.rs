//! A heuristic whose tables start small, and grow when a search proves hard.

use super::{Context, Error, Picture};

/// What the solver asks of such a heuristic for the puzzle `P`.
pub(crate) trait Growing<P>: Sized {
    /// After how many expansions larger tables are worth building. It is `None` if there are none.
    fn nodes_before_growth(&self) -> Option<u64>;

    /// How much longer than usual an expansion takes with it, in expansions of IDA*.
    fn node_cost(&self) -> u64;

    /// The heuristic with the next larger tables.
    fn grown(&self, puzzle: &P, context: &Context) -> Result<Self, Error>;

    /// The heuristic with tables that suit `anytime`.
    fn for_anytime(&self, puzzle: &P, context: &Context) -> Result<Self, Error>;

    fn relaxation(&self, puzzle: &P) -> Relaxation;
}

/// The relaxed problems whose distances a heuristic uses.
#[derive(Clone, Debug)]
pub(crate) struct Relaxation {
    /// How their distances make the estimate.
    pub(crate) summary: String,
    /// What each leaves out, and its start.
    pub(crate) problems: Vec<(String, Picture)>,
}
