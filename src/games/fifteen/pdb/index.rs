//! Numbering the ways in which a group of tiles can lie, and the layout of its table.
//!
//! A placement is the set of *occupied* cells, and the *order* of the tiles in them, read row by
//! row. A horizontal move never changes the order, and a vertical one shifts one tile within it.
//!
//! A table has one byte for each set, its least distance in any order. Then it has half a byte for
//! each set and order: half the excess over that, up to 15. The excess is even, since every move
//! takes one tile from a light cell to a dark one, or back.

use std::sync::OnceLock;

use smallvec::SmallVec;

/// The most tiles in a group, whose 8! orders fit in a `u16`.
const MOST_TILES: usize = 8;
const FACTORIALS: [usize; MOST_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];
const LOW_BITS: usize = 8;
/// The greatest value of half a byte.
pub(super) const GREATEST_EXCESS: u8 = 15;

pub(super) struct Index {
    pub(super) cells: usize,
    pub(super) tiles: usize,
    /// The number of sets of occupied cells.
    pub(super) sets: usize,
    /// The number of orders.
    pub(super) orders: usize,
    /// The bytes that the orders of one set take.
    pub(super) row_bytes: usize,
    /// The number of a set is the sum of a part for its low bits and a part for the rest.
    low: [u32; 1 << LOW_BITS],
    high: Vec<u32>,
    shifts: &'static [Shift; MOST_TILES * MOST_TILES],
}

/// How each order changes when one tile of it is moved past some others.
///
/// Only the digits from its old place to its new one change, and they are enough to say how. So
/// `changes` is short, and stays in the cache.
#[derive(Default)]
struct Shift {
    /// An order times this wraps around to the fraction that those digits and the later ones make.
    scale: u32,
    /// For each value of those digits, what is added to the order.
    changes: Vec<u16>,
}

impl Index {
    pub(super) fn new(cells: usize, cols: usize, tiles: u32) -> Self {
        let tiles = tiles as usize;
        let mut choose = [[0_u32; MOST_TILES + 1]; 33];
        choose[0][0] = 1;
        for n in 1..=cells {
            choose[n][0] = 1;
            (1..=tiles).for_each(|k| choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k]);
        }
        // The combinatorial number system: the n-th lowest cell c adds "c choose n".
        let part = |bits: usize, first_cell: usize, below: usize| -> u32 {
            let cells = (first_cell..cells).filter(|cell| bits >> (cell - first_cell) & 1 != 0);
            cells.zip(below + 1..=tiles).map(|(cell, nth)| choose[cell][nth]).sum()
        };
        let high =
            |bits: usize| part(bits, LOW_BITS, tiles.saturating_sub(bits.count_ones() as usize));
        Self {
            cells,
            tiles,
            sets: choose[cells][tiles] as usize,
            orders: FACTORIALS[tiles],
            row_bytes: FACTORIALS[tiles].div_ceil(2),
            low: std::array::from_fn(|bits| part(bits, 0, 0)),
            high: (0..1 << cells.saturating_sub(LOW_BITS)).map(high).collect(),
            shifts: shifts(tiles, cols),
        }
    }

    /// Sets are numbered in the order of their masks.
    #[inline]
    pub(super) fn set_number(&self, occupied: u32) -> usize {
        let (low, high) = (occupied % (1 << LOW_BITS), occupied >> LOW_BITS);
        (self.low[low as usize] + self.high[high as usize]) as usize
    }

    /// Where in a table the excess of a placement is.
    #[inline]
    pub(super) fn byte_of(&self, set: usize, order: u16) -> usize {
        self.sets + set * self.row_bytes + usize::from(order) / 2
    }

    #[inline(always)]
    pub(super) fn distance(&self, table: &[u8], occupied: u32, order: u16) -> u16 {
        let set = self.set_number(occupied);
        let pair = table[self.byte_of(set, order)];
        u16::from(table[set]) + 2 * u16::from(pair >> (order % 2 * 4) & GREATEST_EXCESS)
    }

    /// The order after the tile in the cell `from` goes to the empty cell `to`.
    #[inline]
    pub(super) fn reordered(&self, occupied: u32, order: u16, from: u8, to: u8) -> u16 {
        self.shifts[Self::shift_of(occupied, from, to) % self.shifts.len()].of(order)
    }

    /// The number of the shift that such a move makes in the order.
    #[inline]
    pub(super) fn shift_of(occupied: u32, from: u8, to: u8) -> usize {
        let others = occupied ^ 1 << from;
        let rank = |cell: u8| (others & ((1 << cell) - 1)).count_ones() as usize;
        rank(from) * MOST_TILES + rank(to)
    }

    /// For each shift, what it turns each order into; or nothing, if it changes none.
    pub(super) fn shifted_orders(&self) -> Vec<Vec<u16>> {
        let all = |shift: &Shift| {
            let orders = if shift.changes.len() > 1 { self.orders } else { 0 };
            (0..).take(orders).map(|order| shift.of(order)).collect()
        };
        self.shifts.iter().map(all).collect()
    }

    /// The occupied cells and the order, where each member of the group is in its one of `cells`.
    /// The rest of those are zero.
    ///
    /// An order's number is its Lehmer code: each tile has a digit, the lesser members after it.
    #[inline]
    #[allow(clippy::cast_possible_truncation, reason = "8! fits")]
    pub(super) fn placement(&self, cells: [u8; MOST_TILES]) -> (u32, u16) {
        const ONES: u64 = u64::MAX / 0xff;
        let (all, mut occupied, mut order) = (u64::from_le_bytes(cells), 0, 0);
        for (member, &cell) in cells.iter().enumerate().take(self.tiles) {
            // A one for each member after this cell. Multiplying adds each byte to all later ones.
            let after = (all + u64::from(0x7f - cell) * ONES) >> 7 & ONES;
            let counts = after.wrapping_mul(ONES);
            let (lesser, every) = ((counts >> (8 * member)) as u8, (counts >> 56) as usize);
            order += usize::from(lesser) * FACTORIALS[every % MOST_TILES];
            occupied |= 1 << cell;
        }
        (occupied, order as u16)
    }
}

/// The members of a group of `tiles` in an order, and then zeros.
pub(super) fn members(tiles: usize, order: usize) -> [u8; MOST_TILES] {
    let mut left: SmallVec<[u8; MOST_TILES]> = (0..).take(tiles).collect();
    std::array::from_fn(|_| match left.len() {
        0 => 0,
        count => left.remove(order / FACTORIALS[count - 1] % count),
    })
}

impl Shift {
    /// The shift in which the `from`-th of `tiles` becomes the `to`-th.
    #[allow(clippy::cast_possible_truncation, reason = "8! fits, and the changes wrap around")]
    fn new(tiles: usize, from: usize, to: usize) -> Self {
        if from == to {
            return Self { scale: 0, changes: vec![0] };
        }
        let (first, last) = (from.min(to), from.max(to));
        let (unit, whole) = (FACTORIALS[tiles - 1 - last], FACTORIALS[tiles - first]);
        let change = |order: usize| {
            let mut after = members(tiles, order);
            after[first..=last].rotate_left(if from < to { 1 } else { last - first });
            let digit =
                |at: usize| after[at..tiles].iter().filter(|&&later| later < after[at]).count();
            let shifted: usize = (0..tiles).map(|at| digit(at) * FACTORIALS[tiles - 1 - at]).sum();
            shifted.wrapping_sub(order) as u16
        };
        let scale = (1_u64 << 32).div_ceil(whole as u64) as u32;
        Self { scale, changes: (0..whole).step_by(unit).map(change).collect() }
    }

    #[inline]
    fn of(&self, order: u16) -> u16 {
        let fraction = u64::from(u32::from(order).wrapping_mul(self.scale));
        order.wrapping_add(self.changes[((fraction * self.changes.len() as u64) >> 32) as usize])
    }
}

/// The shifts by `from` and `to`. On a board of `cols` columns, a tile passes fewer than that many.
fn shifts(tiles: usize, cols: usize) -> &'static [Shift; MOST_TILES * MOST_TILES] {
    type Shifts = OnceLock<Box<[Shift; MOST_TILES * MOST_TILES]>>;
    static SHIFTS: [[Shifts; MOST_TILES]; MOST_TILES] =
        [const { [const { OnceLock::new() }; _] }; _];
    SHIFTS[tiles - 1][cols.min(tiles) - 1].get_or_init(|| {
        Box::new(std::array::from_fn(|number| {
            let (from, to) = (number / MOST_TILES, number % MOST_TILES);
            let occurs = from.max(to) < tiles && from.abs_diff(to) < cols;
            if occurs { Shift::new(tiles, from, to) } else { Shift::default() }
        }))
    })
}

#[cfg(test)]
mod tests {
    use super::{FACTORIALS, MOST_TILES, Shift, members};

    #[test]
    fn a_shift_moves_one_member_of_every_order() {
        for tiles in 2..=MOST_TILES {
            let all: Vec<_> = (0..FACTORIALS[tiles]).map(|order| members(tiles, order)).collect();
            for (from, to) in (0..tiles * tiles).map(|both| (both / tiles, both % tiles)) {
                let shift = Shift::new(tiles, from, to);
                for (before, order) in all.iter().zip(0..) {
                    let mut expected = before[..tiles].to_vec();
                    let moved = expected.remove(from);
                    expected.insert(to, moved);
                    assert_eq!(all[usize::from(shift.of(order))][..tiles], expected);
                }
            }
        }
    }
}
