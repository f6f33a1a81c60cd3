//! The geometry of a board. A set of its cells is a bit mask, row by row from the lowest bit.

use crate::games::cells::bits;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) rows: usize,
    pub(super) cols: usize,
    all: u32,
    left_edge: u32,
}

/// A way to turn or flip a board onto itself. It flips first, and then transposes.
#[derive(Clone, Copy, Default)]
pub(super) struct Symmetry {
    pub(super) flips: [bool; 2],
    pub(super) transposes: bool,
}

impl Shape {
    pub(super) fn new(rows: usize, cols: usize) -> Self {
        let left_edge = (0..rows).map(|row| 1 << (row * cols)).sum();
        Self { rows, cols, all: (1 << (rows * cols)) - 1, left_edge }
    }

    pub(super) fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// The number of steps between two cells.
    pub(super) fn distance(self, from: usize, to: usize) -> usize {
        (from / self.cols).abs_diff(to / self.cols) + (from % self.cols).abs_diff(to % self.cols)
    }

    /// The cells that are one step from a cell of `set`.
    pub(super) fn around(self, set: u32) -> u32 {
        let Self { cols, all, left_edge, .. } = self;
        (set << cols | set >> cols | (set << 1 & !left_edge) | (set & !left_edge) >> 1) & all
    }

    /// The connected parts of the cells that are not `occupied`.
    pub(super) fn regions(self, occupied: u32) -> impl Iterator<Item = u32> {
        let mut free = self.all & !occupied;
        std::iter::from_fn(move || {
            let mut region = free & free.wrapping_neg();
            while self.around(region) & free & !region != 0 {
                region |= self.around(region) & free;
            }
            free &= !region;
            (region != 0).then_some(region)
        })
    }

    /// Four, or eight if it is square.
    pub(super) fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        (0..if self.rows == self.cols { 8 } else { 4 }).map(|bits| Symmetry {
            flips: [bits & 1 != 0, bits & 2 != 0],
            transposes: bits & 4 != 0,
        })
    }

    /// Where `symmetry` takes `cell`.
    pub(super) fn image(self, cell: usize, Symmetry { flips, transposes }: Symmetry) -> usize {
        let flip = |at: usize, side: usize, flips: bool| if flips { side - 1 - at } else { at };
        let row = flip(cell / self.cols, self.rows, flips[0]);
        let col = flip(cell % self.cols, self.cols, flips[1]);
        if transposes { col * self.cols + row } else { row * self.cols + col }
    }

    pub(super) fn image_of_set(self, set: u32, symmetry: Symmetry) -> u32 {
        bits(set).map(|cell| 1 << self.image(cell, symmetry)).sum()
    }
}
