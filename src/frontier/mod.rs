//! The frontier: the nodes that are generated and not yet expanded. The order in which a [`Frontier`] gives them back is all
//! that separates BFS from DFS, uniform cost, greedy search and A*.

mod buckets;
mod by_name;
mod heap;
mod priority;
mod queues;

pub use buckets::Buckets;
pub(crate) use by_name::{ByName, Key, Ranking, sort_by_name};
pub use heap::Heap;
pub use priority::{Priority, Score, TieBreak};
pub(crate) use queues::Deque;
pub use queues::{Fifo, Lifo};

use std::collections::TryReserveError;

/// Names a node of one search. A frontier holds these, and never sees a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(crate) u32);

impl NodeId {
    /// Nodes are numbered from 0 in the order in which the search creates them.
    #[inline]
    #[must_use]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A queue of nodes whose costs are of type `C`.
///
/// Only [`push`](Self::push) and [`pop`](Self::pop) are required; `examples/own_frontier.rs`
/// shows a whole one.
pub trait Frontier<C> {
    /// Adds a node that is not in the frontier already.
    ///
    /// # Errors
    /// If the node cannot be held. The search then stops, and says why.
    fn push(&mut self, node: NodeId, score: Score<C>) -> Result<(), PushError>;

    /// Removes the node to examine next.
    fn pop(&mut self) -> Option<NodeId>;

    /// Moves a frontier node to which a cheaper path was found. By default it is pushed a second
    /// time: the search takes whichever entry comes out first, and skips the other.
    ///
    /// # Errors
    /// As [`push`](Self::push).
    #[inline]
    fn improve(&mut self, node: NodeId, score: Score<C>) -> Result<(), PushError> {
        self.push(node, score)
    }

    /// The order that `pop` follows. The search reasons from it about what it has proven.
    fn order(&self) -> Order {
        Order::Other
    }

    /// A guess at the node that `pop` will return after `skip` others, so that the search can
    /// fetch it from memory early. A wrong guess only costs time.
    #[inline]
    fn upcoming(&self, skip: usize) -> Option<NodeId> {
        let _ = skip;
        None
    }

    /// The bytes that this frontier holds or may soon need, for the memory limit.
    fn bytes(&self) -> usize {
        0
    }

    /// Whether it goes by the [names](crate::Problem::name) of states. A search then calls
    /// [`name_next`](Self::name_next), and gives a queue or a stack each node's successors in the
    /// order of their names.
    #[inline]
    fn takes_names(&self) -> bool {
        false
    }

    /// Gives the name of the node that is pushed or improved next.
    fn name_next(&mut self, name: String) {
        let _ = name;
    }
}

/// The order in which a frontier gives nodes back.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Oldest first. No state is queued twice.
    Fifo,
    /// Newest first. No state is queued twice.
    Lifo,
    /// Lowest priority value first.
    Lowest(Priority),
    /// Some other order, from which nothing follows about the cost of a solution.
    Other,
}

/// Why a frontier could not take a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PushError {
    /// It could not grow.
    #[error("the frontier is out of memory")]
    OutOfMemory,
    /// It has no place for this score, as [`Buckets`] has none for a fraction.
    #[error("the frontier cannot order this priority")]
    UnsupportedPriority,
}

impl From<TryReserveError> for PushError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
