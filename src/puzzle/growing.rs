//! A heuristic whose tables start small, and grow when a search proves hard.

use super::{Context, Error, Picture};

/// What the solver asks of such a heuristic for the puzzle `P`.
pub(crate) trait Growing<P>: Sized {
    /// After how many expansions larger tables are worth building. It is `None` if there are none.
    fn nodes_before_growth(&self) -> Option<u64>;

    fn efforts(&self, puzzle: &P) -> Efforts;

    /// The heuristic with the next larger tables.
    fn grown(&self, puzzle: &P, context: &Context) -> Result<Self, Error>;

    /// The heuristic with tables that suit `anytime`.
    fn for_anytime(&self, puzzle: &P, context: &Context) -> Result<Self, Error>;

    fn relaxation(&self, puzzle: &P) -> Relaxation;
}

/// What makes some searches of a puzzle slower than others.
#[derive(Clone, Copy, Default)]
pub(crate) struct Efforts {
    /// How much longer than usual an expansion takes with the tables, in expansions of IDA*.
    pub(crate) of_tables: u64,
    /// It is `None` if the puzzle cannot be searched backwards.
    pub(crate) backward: Option<Backward>,
}

/// The work of a backward search.
#[derive(Clone, Copy)]
pub(crate) struct Backward {
    /// How many states are tried, to list the goals.
    pub(crate) goals: u64,
    /// The most states that are tried to undo one move.
    pub(crate) tries: u64,
}

/// The relaxed problems whose distances a heuristic uses.
#[derive(Clone, Debug)]
pub(crate) struct Relaxation {
    /// How their distances make the estimate.
    pub(crate) summary: String,
    /// What each leaves out, and its start.
    pub(crate) problems: Vec<(String, Picture)>,
}
