//! Where one vehicle can be, and how a state says where it is.

use super::layout::Field;
use super::words::Words;

/// How to find a vehicle in a state.
pub(super) struct Track {
    pub(super) field: Field,
    pub(super) lowest: usize,
    pub(super) first_spot: usize,
    pub(super) length: usize,
    /// The difference between the numbers of two cells in its lane that touch.
    pub(super) stride: usize,
    /// What a step each way adds to its position, and to its word of a state. Left is tried
    /// before right, but down before up.
    pub(super) steps: [(i16, u64); 2],
}

/// A vehicle at one position.
pub(super) struct Spot<W> {
    /// Its cells. On a large board this is empty: a whole board for each spot would take 30 MB.
    pub(super) body: W,
    /// Its top or left cell.
    pub(super) first_cell: u16,
    /// The cell that it needs for a step each way, in the order in which they are tried.
    pub(super) next_cells: [u16; 2],
}

/// A vehicle goes `distance` cells: right or down if that is positive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) vehicle: u16,
    pub(super) distance: i16,
}

impl Track {
    #[inline]
    #[allow(clippy::cast_possible_truncation, reason = "a field has at most six bits")]
    pub(super) fn offset(&self, state: &impl Words) -> usize {
        (state.word(self.field.word) >> self.field.shift & self.field.mask) as usize
    }

    #[inline]
    pub(super) fn spot(&self, state: &impl Words) -> usize {
        self.first_spot + self.offset(state)
    }
}
