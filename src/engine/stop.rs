//! Why a search stopped.

use std::collections::TryReserveError;

use crate::frontier::PushError;
use crate::model::Problem;

/// Why a search stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// It expanded as many nodes as it was allowed.
    #[error("the node limit was reached")]
    Nodes,
    /// Its time was up.
    #[error("the time limit was reached")]
    Time,
    /// The memory budget or the machine had no more to give.
    #[error("memory ran out")]
    Memory,
    /// A [depth-limited](super::depth_limited) search cut off a node, and found no solution.
    #[error("no solution is within the depth limit")]
    Depth,
    /// A [beam search](super::beam()) dropped a node, and found no solution.
    #[error("the beam is empty, and the nodes that it dropped may lead to a goal")]
    Width,
    /// [Branch and bound](super::branch_and_bound()) cut off a node at its first bound, and found no solution.
    #[error("no solution was found below the bound")]
    Bound,
    /// A local search cannot leave a state that is not a goal.
    #[error("the search is at a local minimum, where no successor has a lower estimate")]
    LocalMinimum,
    /// It was cancelled from outside.
    #[error("the search was interrupted")]
    Cancelled,
    /// Nothing was left to try, but a heuristic that guarantees nothing had ruled out some states.
    #[error("the heuristic says that no remaining state can reach a goal, but that is not proven")]
    GaveUp,
    /// Nothing was left to try but paths whose cost does not fit the cost type.
    #[error("a path's cost is too large to add up")]
    Overflow,
    /// A cost or an estimate was negative or not a number.
    #[error("a cost or an estimate is negative or not a number")]
    InvalidCost,
    /// The frontier has no place for a priority, as buckets have none for a fraction.
    #[error("buckets hold only small whole-number priorities")]
    UnsupportedPriority,
    /// The problem [has failed](Problem::has_failed), and holds the error.
    #[error("the problem or its heuristic has failed")]
    Failed,
    /// A solution could not be replayed.
    #[error("a state's successors were different when they were asked for again")]
    Unrepeatable,
    /// The problem does not have both [`goals`](Problem::goals) and
    /// [`predecessors`](Problem::predecessors).
    #[error(
        "a backward search needs `goals` and `predecessors`, and this problem does not have them"
    )]
    OneWay,
    /// The problem's backward methods disagree with its forward ones. [`Outcome::mismatch`](super::Outcome::mismatch) says where.
    #[error("`goals` disagrees with `is_goal`, or `predecessors` with `successors`")]
    Mismatch,
}

impl Stop {
    #[inline]
    pub(crate) fn if_failed(problem: &impl Problem) -> Result<(), Self> {
        if problem.has_failed() { Err(Self::Failed) } else { Ok(()) }
    }
}

impl From<PushError> for Stop {
    fn from(error: PushError) -> Self {
        match error {
            PushError::OutOfMemory => Self::Memory,
            PushError::UnsupportedPriority => Self::UnsupportedPriority,
        }
    }
}

impl From<TryReserveError> for Stop {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}
