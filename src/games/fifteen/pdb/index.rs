//! Numbering the ways in which a group of tiles can lie, with no number unused.
//!
//! A placement is the set of *occupied* cells, and the *order* of the tiles in them, read row by
//! row. A horizontal move never changes the order, and a vertical one shifts one tile within it.

#![allow(clippy::inline_always, reason = "only what is inlined gets the bit instructions")]

use crate::games::cells::bits;

/// The most tiles in a group, whose 8! orders fit in a `u16`.
const MOST_TILES: usize = 8;
const FACTORIALS: [usize; MOST_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];
const LOW_BITS: usize = 8;

/// A number for each tile of a group, and then zeros.
pub(super) type PerTile = [u8; MOST_TILES];

pub(super) struct Index {
    pub(super) tiles: usize,
    /// The number of sets of occupied cells.
    pub(super) sets: usize,
    /// The number of orders.
    pub(super) orders: usize,
    /// For each tile, one and the weight of its digit in an order. Zeros follow, so that a loop can unroll.
    digits: [[u32; 2]; MOST_TILES],
    /// The number of a set is the sum of a part for its low bits and a part for the rest.
    low: [u32; 1 << LOW_BITS],
    high: Vec<u32>,
}

impl Index {
    #[allow(clippy::cast_possible_truncation, reason = "8! fits")]
    pub(super) fn new(cells: usize, tiles: usize) -> Self {
        let mut choose = [[0_u32; MOST_TILES + 1]; 33];
        choose[0][0] = 1;
        for n in 1..=cells {
            choose[n][0] = 1;
            (1..=tiles).for_each(|k| choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k]);
        }
        // The combinatorial number system: the n-th lowest cell c adds "c choose n".
        let part = |set: usize, first_cell: usize, below: usize| -> u32 {
            let cells = bits(set as u64).map(|bit| first_cell + bit);
            cells.zip(below + 1..=tiles).map(|(cell, nth)| choose[cell][nth]).sum()
        };
        let high =
            |bits: usize| part(bits, LOW_BITS, tiles.saturating_sub(bits.count_ones() as usize));
        Self {
            tiles,
            sets: choose[cells][tiles] as usize,
            orders: FACTORIALS[tiles],
            digits: std::array::from_fn(|tile| {
                if tile < tiles { [1, FACTORIALS[tile] as u32] } else { [0; 2] }
            }),
            low: std::array::from_fn(|bits| part(bits, 0, 0)),
            high: (0..1 << cells.saturating_sub(LOW_BITS)).map(high).collect(),
        }
    }

    /// Every set, by its number (Gosper's method).
    pub(super) fn all_sets(&self) -> impl Iterator<Item = u32> {
        let next = |&set: &u32| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
        };
        std::iter::successors(Some((1 << self.tiles) - 1), next).take(self.sets)
    }

    /// Sets are numbered in the order of their masks.
    #[inline]
    pub(super) fn set_number(&self, occupied: u32) -> usize {
        let (low, high) = (occupied % (1 << LOW_BITS), occupied >> LOW_BITS);
        (self.low[low as usize] + self.high[high as usize]) as usize
    }

    /// The occupied cells and the order, if each tile is in the cell that `cell_of` gives.
    ///
    /// An order's number has a digit for each tile: how many earlier tiles are in later cells.
    #[inline(always)]
    pub(super) fn placement(&self, cell_of: impl Fn(usize) -> u32) -> (u32, usize) {
        let (mut occupied, mut order) = (0_u32, 0);
        for (tile, [bit, weight]) in self.digits.iter().enumerate() {
            order += weight * (occupied >> cell_of(tile)).count_ones();
            occupied |= bit << cell_of(tile);
        }
        (occupied, order as usize)
    }

    /// For each order, the rank of each tile's cell among the occupied cells.
    pub(super) fn ranks(&self) -> Vec<PerTile> {
        let of = |order: usize| {
            let mut ranks = [0; MOST_TILES];
            for (tile, count) in (0..self.tiles).zip(0_u8..) {
                let rank = count - (order / FACTORIALS[tile] % (tile + 1)).to_le_bytes()[0];
                ranks[..tile].iter_mut().for_each(|earlier| *earlier += u8::from(*earlier >= rank));
                ranks[tile] = rank;
            }
            ranks
        };
        (0..self.orders).map(of).collect()
    }

    /// The number of the shift that the order has, when the tile in the cell `from` goes to the empty cell `to`.
    pub(super) fn shift_of(occupied: u32, from: usize, to: usize) -> usize {
        let others = occupied ^ 1 << from;
        let rank = |cell: usize| (others & ((1 << cell) - 1)).count_ones() as usize;
        rank(from) * MOST_TILES + rank(to)
    }

    /// For each shift, what it turns each order into. It has nothing for a shift that changes no order, or that
    /// passes `cols` tiles or more, which no move does. `all` are the [ranks](Self::ranks).
    #[allow(clippy::cast_possible_truncation, reason = "8! fits")]
    pub(super) fn shifted_orders(&self, all: &[PerTile], cols: usize) -> Vec<Vec<u16>> {
        let shift = |number: usize| {
            let (from, to) = (number / MOST_TILES, number % MOST_TILES);
            let shifted = |rank: usize| {
                let without = rank - usize::from(rank > from);
                if rank == from { to } else { without + usize::from(without >= to) }
            };
            let order = |ranks: &PerTile| {
                self.placement(|tile| shifted(ranks[tile].into()) as u32).1 as u16
            };
            let occurs = from.max(to) < self.tiles && (1..cols).contains(&from.abs_diff(to));
            if occurs { all.iter().map(order).collect() } else { Vec::new() }
        };
        (0..MOST_TILES * MOST_TILES).map(shift).collect()
    }
}

/// For one set of occupied cells: a term for each tile, at each rank.
pub(super) struct Terms([[usize; MOST_TILES]; MOST_TILES]);

impl Terms {
    /// `term` takes a tile and its cell.
    pub(super) fn new(occupied: u32, term: impl Fn(usize, usize) -> usize) -> Self {
        let mut terms = [[0; MOST_TILES]; MOST_TILES];
        for (tile, row) in terms.iter_mut().enumerate().take(occupied.count_ones() as usize) {
            row.iter_mut().zip(bits(occupied)).for_each(|(own, cell)| *own = term(tile, cell));
        }
        Self(terms)
    }

    /// Their sum, for the order with these [ranks](Index::ranks).
    #[inline]
    pub(super) fn sum(&self, ranks: PerTile) -> usize {
        self.0.iter().zip(ranks).map(|(row, rank)| row[usize::from(rank) % MOST_TILES]).sum()
    }
}
