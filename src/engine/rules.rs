//! The rules in which courses differ, apart from the [tie rule](crate::frontier::TieBreak), and
//! the named conventions that set them all.

/// What a best-first search does when it reaches a state for the second time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Duplicates {
    /// Queues it again only by a cheaper path, and reopens it if it was expanded. BFS and DFS
    /// never queue it again.
    #[default]
    Eager,
    /// Queues a copy unless it was expanded, and never reopens it, as most course pseudocode
    /// does. A* is then optimal only with a consistent heuristic.
    Lazy,
    /// As `Eager`, but a state that was expanded stays closed. A* is then optimal only with a
    /// consistent heuristic.
    NoReopen,
    /// Queues a copy unless the state is on the node's own path: tree search without cycles.
    Path,
    /// Always queues a copy: tree search, which on a graph with a cycle may never end.
    Tree,
}

/// When a best-first search asks whether a node is a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoalTest {
    /// When it is removed from the frontier.
    #[default]
    Removed,
    /// When it is queued. BFS still finds the fewest moves, and a layer sooner; a search by cost
    /// may miss a cheaper way.
    Generated,
}

/// The rules of a well-known course or library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// The graph searches of aima-python since June 2026. Its greedy search keeps the first path to
    /// a frontier node.
    Aima,
    /// The graph search of Berkeley's CS188. A dropped copy is not counted, and a puzzle on a map
    /// lists its successors north, south, east, west.
    Berkeley,
    /// The pseudocode of Swarthmore's Traffic Jam lab. A dropped copy is counted.
    Swarthmore,
}

/// The two priority frontiers, which give the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FrontierKind {
    /// A [`Heap`](crate::frontier::Heap), for any costs.
    Heap,
    /// [`Buckets`](crate::frontier::Buckets), for small whole numbers only.
    Buckets,
}

macro_rules! named {
    ($type:ident: $($variant:ident $name:literal),*) => {
        impl $type {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name on the command line and in results.
            #[must_use]
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),*
                }
            }
        }
    };
}

named!(Duplicates: Eager "eager", Lazy "lazy", NoReopen "no-reopen", Path "path", Tree "tree");
named!(GoalTest: Removed "removed", Generated "generated");
named!(FrontierKind: Heap "heap", Buckets "buckets");
named!(Convention: Aima "aima", Berkeley "berkeley", Swarthmore "swarthmore");

impl Duplicates {
    /// Whether a second path to a state is a node of its own, and does not replace the first.
    #[inline]
    pub(crate) fn queues_copies(self) -> bool {
        !matches!(self, Self::Eager | Self::NoReopen)
    }
}

/// The details of a convention that have no option of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Details {
    /// A dropped copy is neither explored nor expanded.
    pub(crate) skips_copies: bool,
    /// A frontier node keeps its first path, even if a cheaper one is found.
    pub(crate) keeps_first_path: bool,
    /// On a map, east comes before west.
    pub(crate) is_east_first: bool,
}
