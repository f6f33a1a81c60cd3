//! One search in a puzzle's default method.

use std::time::Duration;

use crate::engine::Algorithm;

/// One search of a puzzle's [plan](super::Puzzle::plan). If it stops at its node limit or runs out
/// of memory, the next is tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub(crate) algorithm: Algorithm,
    pub(crate) heuristic: &'static str,
    pub(crate) max_nodes: Option<u64>,
    pub(crate) usual_time: Option<Duration>,
    /// Whether it runs only for a caller that has no use for a solution without proof.
    pub(crate) is_for_proof: bool,
    /// Whether it tries other algorithms too, and goes on with the one that gets furthest.
    pub(crate) chooses: bool,
}

impl Stage {
    /// `algorithm` with the puzzle's heuristic of that name; `zero` for an uninformed one.
    #[must_use]
    pub fn new(algorithm: Algorithm, heuristic: &'static str) -> Self {
        Self {
            algorithm,
            heuristic,
            max_nodes: None,
            usual_time: None,
            is_for_proof: false,
            chooses: false,
        }
    }

    /// A*, IDA* or bidirectional search, whichever raises the lower bound fastest. The heuristic must
    /// [grow](super::Growing).
    pub(crate) fn fastest(heuristic: &'static str) -> Self {
        Self { chooses: true, ..Self::new(Algorithm::AStar, heuristic) }
    }

    /// Goes on to the next stage after this many expansions.
    #[must_use]
    pub fn max_nodes(self, nodes: u64) -> Self {
        Self { max_nodes: Some(nodes), ..self }
    }

    /// Ends after this long, unless the user has set a limit of time or nodes. If `time` is zero,
    /// the stage runs only when the user has set such a limit.
    #[must_use]
    pub fn usual_time(self, time: Duration) -> Self {
        Self { usual_time: Some(time), ..self }
    }
}
