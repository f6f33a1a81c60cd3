//! The table of one pattern.
//!
//! An entry is half a byte: the pattern's *excess*, which is half of what its distance exceeds its Manhattan
//! distance by, up to 15. The difference is even, since each move takes a tile one cell nearer or farther.
//!
//! A placement's *key* has one digit for each tile, its cell. So a move changes it by one addition. In most tables
//! the key is the number of the entry. With seven or eight tiles too many keys are unused, so an [`Index`] is needed.

#![allow(clippy::inline_always, reason = "IDA* is twice as fast with its whole step inlined")]

use std::sync::Arc;

use super::build;
use super::index::{Index, Terms};
use super::partition::Pattern;
use crate::engine::{Limits, Stop};
use crate::games::lease;
use crate::machine::{large_vec, prefetch};
use crate::puzzle::{Context, Table};

/// The bits of a key's digit, where an index is used. Such a board has at most 16 cells.
const DIGIT_BITS: usize = 4;

/// A table that has an index if `INDEXED`.
#[derive(Clone)]
pub(super) struct Excesses<const INDEXED: bool> {
    table: Table,
    index: Option<Arc<Index>>,
}

impl<const INDEXED: bool> Excesses<INDEXED> {
    pub(super) fn new(pattern: Pattern, context: &Context) -> Result<Self, Stop> {
        let (cells, limits) = (pattern.shape.cells(), &context.limits);
        let new_index = || Index::new(cells, pattern.tiles());
        // The last number is the version of the layout.
        let name = format!("{}-{}-v2", pattern.name(), if INDEXED { "indexed" } else { "keyed" });
        let table = context.tables.get(&name, limits, || {
            let index = new_index();
            let indexed = build::table(pattern, &index, &name, limits)?;
            if INDEXED { Ok(indexed) } else { by_key(&indexed, &index, cells, limits) }
        })?;
        Ok(Self { table, index: INDEXED.then(|| Arc::new(new_index())) })
    }

    pub(super) fn bytes(&self) -> usize {
        self.table.len()
    }

    /// What a key has for the pattern's `tile`-th tile, if that is in `cell` of so many.
    pub(super) fn term(tile: usize, cell: usize, cells: usize) -> usize {
        term(if INDEXED { 1 << DIGIT_BITS } else { cells }, tile, cell)
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u32) -> u32 {
        let entry = self.entry(key);
        u32::from(self.table[entry / 2]) >> (entry % 2 * 4) & 15
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u32) {
        self.table.get(self.entry(key) / 2).map(prefetch);
    }

    #[inline(always)]
    fn entry(&self, key: u32) -> usize {
        let Some(index) = self.index.as_ref().filter(|_| INDEXED) else { return key as usize };
        let (occupied, order) =
            index.placement(|tile| (key >> (DIGIT_BITS * tile)) % (1 << DIGIT_BITS));
        index.set_number(occupied) * index.orders.next_multiple_of(2) + order
    }
}

fn term(base: usize, tile: usize, cell: usize) -> usize {
    (0..tile).fold(cell, |term, _| term * base)
}

/// Moves each entry of `indexed` to the place of its key.
fn by_key(indexed: &[u8], index: &Index, base: usize, limits: &Limits) -> Result<Vec<u8>, Stop> {
    let bytes = term(base, index.tiles, 1).div_ceil(2);
    let _memory = lease(limits, indexed.len() + bytes)?;
    let (mut table, ranks) = (large_vec(bytes, || 0)?, index.ranks());
    for (occupied, row) in index.all_sets().zip(indexed.chunks(index.orders.div_ceil(2))) {
        limits.check()?;
        let keys = Terms::new(occupied, |tile, cell| term(base, tile, cell));
        for (order, &ranks) in ranks.iter().enumerate() {
            let key = keys.sum(ranks);
            table[key / 2] |= (row[order / 2] >> (order % 2 * 4) & 15) << (key % 2 * 4);
        }
    }
    Ok(table)
}
