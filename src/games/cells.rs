//! Arithmetic on the cells of a rectangular board.

/// The Manhattan distance between two cells, where cells are numbered in rows of `cols`.
#[inline]
pub(super) fn distance(one: usize, other: usize, cols: usize) -> usize {
    (one / cols).abs_diff(other / cols) + (one % cols).abs_diff(other % cols)
}

/// The numbers of the bits that are set, from the lowest.
#[inline]
pub(super) fn bits(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut left = word.into();
    std::iter::from_fn(move || {
        let lowest = (left != 0).then(|| left.trailing_zeros() as usize);
        left &= left.wrapping_sub(1);
        lowest
    })
}

/// The four places next to a place. They may be outside the board.
pub(super) fn neighbours((row, col): (usize, usize)) -> [(usize, usize); 4] {
    [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)]
}
