//! One move of a board of tiles, as one number that can index a table.

use super::arrangement::Arrangement;
use crate::puzzle::Direction;

/// A slide tells the tiles of a board apart if it has at most this many cells.
pub(super) const SMALL_BOARD: usize = 32;

/// The blank takes a *step* from its cell in some direction, and a tile goes the other way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slide(u32);

impl Slide {
    /// How many numbers the slides of a small board have.
    pub(super) const NUMBERS: usize = 4 * SMALL_BOARD * SMALL_BOARD;

    /// A step, with no tile yet.
    pub(super) fn new(blank: usize, direction: Direction) -> Self {
        let step = 4 * blank + direction as usize;
        Self(u32::try_from(step * SMALL_BOARD).expect("a board is at most 64x64"))
    }

    /// Each step in turn, and also those that would leave the board.
    pub(super) fn all(cells: usize) -> impl Iterator<Item = Self> {
        (0..cells).flat_map(|blank| Direction::ALL.map(|direction| Self::new(blank, direction)))
    }

    /// This step, made by `tile`.
    #[inline]
    #[allow(clippy::cast_possible_truncation, reason = "it is small")]
    pub(super) fn of(self, tile: u16) -> Self {
        Self(self.0 | (u32::from(tile) % SMALL_BOARD as u32))
    }

    /// On a small board, the number of its step and tile.
    #[inline]
    pub(super) fn number(self) -> usize {
        self.0 as usize % Self::NUMBERS
    }

    /// On a small board, the tile.
    #[inline]
    pub(super) fn tile(self) -> usize {
        self.0 as usize % SMALL_BOARD
    }

    /// The number of its step.
    #[inline]
    pub(super) fn step(self) -> usize {
        self.0 as usize / SMALL_BOARD
    }

    /// Where the blank was.
    #[inline]
    pub(super) fn blank(self) -> usize {
        self.step() / 4
    }

    /// The number of its direction.
    #[inline]
    pub(super) fn way(self) -> usize {
        self.step() % 4
    }

    #[inline]
    pub(super) fn direction(self) -> Direction {
        Direction::ALL[self.way()]
    }

    /// The cell that the tile leaves, and the one that it enters.
    pub(super) fn ends_on(self, board: &Arrangement) -> Option<[usize; 2]> {
        Some([board.neighbour(self.blank(), self.direction())?, self.blank()])
    }
}
