//! Arithmetic on the cells of a rectangular board.

/// The Manhattan distance between two cells, where cells are numbered in rows of `cols`.
#[inline]
pub(super) fn distance(one: usize, other: usize, cols: usize) -> usize {
    (one / cols).abs_diff(other / cols) + (one % cols).abs_diff(other % cols)
}

/// The four places next to a place. They may be outside the board.
pub(super) fn neighbours((row, col): (usize, usize)) -> [(usize, usize); 4] {
    [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)]
}
