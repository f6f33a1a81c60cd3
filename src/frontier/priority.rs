//! What a priority frontier sorts by.

use crate::model::Cost;

/// What a search knows about the cost of a solution through one node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Score<C> {
    /// The cost of the path from the start.
    pub g: C,
    /// The estimate of the cost that remains.
    pub h: C,
    /// `g + h`.
    pub f: C,
}

impl<C: Cost> Score<C> {
    /// The score of a node, or `None` if `g + h` overflows.
    #[inline]
    pub fn new(g: C, h: C) -> Option<Self> {
        Some(Self { g, h, f: g.checked_add(h)? })
    }
}

/// The value whose lowest holder is examined next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Priority {
    /// `g`: uniform-cost search.
    Cost,
    /// `h`: greedy search.
    Estimate,
    /// `g + h`: A*.
    Total,
    /// `g + weight × h`: weighted A*.
    Weighted(f64),
}

impl Priority {
    /// This priority's value for `score`.
    pub fn value<C: Cost>(self, score: Score<C>) -> f64 {
        match self {
            Self::Cost => score.g.to_f64(),
            Self::Estimate => score.h.to_f64(),
            Self::Total => score.f.to_f64(),
            Self::Weighted(weight) => score.g.to_f64() + weight * score.h.to_f64(),
        }
    }

    /// The value in the cost's own type, which loses no digit. A weighted sum has none.
    #[inline]
    pub(crate) fn exact<C: Cost>(self, score: Score<C>) -> Option<C> {
        match self {
            Self::Cost => Some(score.g),
            Self::Estimate => Some(score.h),
            Self::Total => Some(score.f),
            Self::Weighted(_) => None,
        }
    }
}

/// Which of two nodes with the same priority goes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TieBreak {
    /// The one with the lower estimate, which is likely nearer a goal; then the older.
    #[default]
    LowH,
    /// The older.
    Fifo,
    /// The newer.
    Lifo,
    /// The one whose state's [name](crate::Problem::name) comes first, without regard to case; then
    /// the older. BFS and DFS take each node's successors in that order. Only a
    /// [`Method`](crate::engine::Method) knows names: to a [`Heap`](super::Heap) by itself, this and
    /// `Path` are `Fifo`.
    Name,
    /// The same, by the names on the whole path from the start.
    Path,
    /// DFS examines a node's successors in the order in which they are listed, the first one first.
    /// For the other algorithms it is `Fifo`.
    Listed,
}

impl TieBreak {
    /// Every rule.
    pub const ALL: &[Self] =
        &[Self::LowH, Self::Fifo, Self::Lifo, Self::Name, Self::Path, Self::Listed];

    /// Its name on the command line and in results.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::LowH => "low-h",
            Self::Fifo => "fifo",
            Self::Lifo => "lifo",
            Self::Name => "name",
            Self::Path => "path",
            Self::Listed => "listed",
        }
    }

    pub(crate) fn is_by_name(self) -> bool {
        matches!(self, Self::Name | Self::Path)
    }

    /// The estimate by which a tie is broken, or zero. For greedy search it is the priority already.
    #[inline]
    pub(crate) fn estimate<C: Cost>(self, priority: Priority, score: Score<C>) -> C {
        if self == Self::LowH && priority != Priority::Estimate { score.h } else { C::ZERO }
    }

    /// What breaks the last tie, for the node whose arrival has this number.
    pub(crate) fn turn(self, arrival: u64) -> u64 {
        if self == Self::Lifo { u64::MAX - arrival } else { arrival }
    }
}
