//! Cells, and sets of them as a word for each row.

use crate::games::cells::bits;
use crate::puzzle::Direction;

/// The most rows or columns of a level.
pub(super) const SIDE: usize = 64;

/// `row * SIDE + col`. A level is closed, so every cell of its floor has four neighbours.
pub(super) type Cell = u16;

pub(super) fn cell_at(row: usize, col: usize) -> Cell {
    Cell::try_from(row * SIDE + col).expect("a level is at most 64 each way")
}

#[inline]
pub(super) fn place(cell: Cell) -> (usize, usize) {
    (usize::from(cell) / SIDE, usize::from(cell) % SIDE)
}

/// The cell that is `steps` from `cell` in `direction`; behind it, if that is negative.
#[inline]
pub(super) fn shifted(cell: Cell, direction: Direction, steps: i16) -> Cell {
    cell.wrapping_add_signed(steps * [-64, 64, -1, 1][direction as usize])
}

/// Each of `cells` with each direction.
#[inline]
pub(super) fn each_way(cells: &[Cell]) -> impl Iterator<Item = (Cell, Direction)> {
    cells.iter().flat_map(|&cell| Direction::ALL.map(|way| (cell, way)))
}

#[derive(Clone)]
pub(super) struct Cells([u64; SIDE]);

impl Cells {
    pub(super) const NONE: Self = Self([0; SIDE]);

    #[inline]
    pub(super) fn has(&self, cell: Cell) -> bool {
        let (row, col) = place(cell);
        self.0[row % SIDE] >> col & 1 == 1
    }

    #[inline]
    pub(super) fn toggle(&mut self, cells: &[Cell]) {
        for (row, col) in cells.iter().copied().map(place) {
            self.0[row % SIDE] ^= 1 << col;
        }
    }

    #[inline]
    pub(super) fn toggled(&self, cells: &[Cell]) -> Self {
        let mut all = self.clone();
        all.toggle(cells);
        all
    }

    #[inline]
    pub(super) fn without(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] & !other.0[row]))
    }

    /// In the order of reading.
    #[inline]
    pub(super) fn iter(&self) -> impl Iterator<Item = Cell> {
        let rows = self.0.iter().enumerate();
        rows.flat_map(|(row, &word)| bits(word).map(move |col| cell_at(row, col)))
    }

    /// Those of these cells to which one can walk from `from`.
    #[inline]
    pub(super) fn around(&self, from: Cell) -> Self {
        let mut reached = Self::NONE.toggled(&[from]);
        let mut unfinished = 1_u64 << place(from).0;
        while unfinished != 0 {
            let row = unfinished.trailing_zeros() as usize;
            unfinished &= unfinished - 1;
            let (mut before, mut word) = (0, reached.0[row]);
            while word != before {
                (before, word) = (word, word | ((word << 1 | word >> 1) & self.0[row]));
            }
            reached.0[row] = word;
            for next in [row.wrapping_sub(1), row + 1].into_iter().filter(|&next| next < SIDE) {
                let new = word & self.0[next] & !reached.0[next];
                reached.0[next] |= new;
                unfinished |= u64::from(new != 0) << next;
            }
        }
        reached
    }
}
