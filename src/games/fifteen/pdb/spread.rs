//! The small tables of a board of up to 16 cells, with an index that is very cheap to compute.
//!
//! Most of the time of a lookup is spent computing where the entry is. Here a group's index is just
//! its tiles' cells, half a byte each, so that a move changes it with one XOR. That takes six times
//! the memory, and a while to fill in, so the tables are spread out only once a search has run for
//! a long time.

#![allow(clippy::inline_always, reason = "IDA* is twice as fast with its whole step inlined")]

use std::sync::OnceLock;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::super::packing::Packing;
use super::super::rules::Tiles;
use super::super::slide::Slide;
use super::index::members;
use super::{Group, PatternDatabase, Size};
use crate::Heuristic;
use crate::engine::{Limits, Stop};
use crate::heuristic::Guarantee;
use crate::machine::{large_vec, prefetch};
use crate::puzzle::{Context, Error, Table};

/// The bits of a group's index. There are up to three groups, of up to six tiles.
const INDEX_BITS: u32 = 24;
/// This many lookups in the packed tables take about as long as spreading them out.
const LOOKUPS_BEFORE_SPREADING: u32 = 1 << 20;

/// The same estimates as the small [`PatternDatabase`].
pub(crate) struct Spread {
    packed: PatternDatabase,
    /// For each slide of such a board, in each view: what changes in an index, and above that its group.
    changes: Box<[[u32; 2]; Slide::NUMBERS / 2]>,
    /// The tables one after another, or `None` if there is no room for them.
    table: OnceLock<Option<Table>>,
    slow_lookups: AtomicU32,
    context: Context,
}

/// One view of a board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lookups {
    /// The index of each group.
    indexes: u64,
    /// A byte for each group.
    distances: u32,
}

/// The board, and its mirror image.
type Views = [Lookups; 2];

impl<T: Packing> Heuristic<Tiles<T>> for Spread {
    type Memo = Views;

    fn estimate(&self, tiles: &Tiles<T>, state: &T) -> Option<u32> {
        Some(greater_sum(self.memo(tiles, state)))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }

    fn memo(&self, tiles: &Tiles<T>, state: &T) -> Self::Memo {
        self.packed.views.each_ref().map(|view| {
            let mut indexes = 0;
            for cell in (0..tiles.cells()).filter(|&cell| state.tile(cell) != 0) {
                let tile = usize::from(state.tile(cell));
                let shift =
                    INDEX_BITS * u32::from(view.groups[tile]) + 4 * u32::from(view.members[tile]);
                indexes |= u64::from(view.cells[cell]) << shift;
            }
            let groups = (0..).take(self.packed.groups.len());
            let byte =
                |group: u32| self.distance(entry(indexes, group << INDEX_BITS)) << (8 * group);
            Lookups { indexes, distances: groups.map(byte).sum() }
        })
    }

    #[inline(always)]
    fn update(&self, _: &Tiles<T>, parent: &Views, slide: &Slide, _: &T) -> Option<(u32, Views)> {
        let [own, mirrored] = self.changes[slide.number() % self.changes.len()];
        let memo = [self.updated(parent[0], own), self.updated(parent[1], mirrored)];
        Some((greater_sum(memo), memo))
    }

    fn wants_prefetch(&self) -> bool {
        self.table().is_some()
    }

    #[inline(always)]
    fn prefetch(&self, parent: &Self::Memo, slide: &Slide) {
        let table = self.table().unwrap_or_default();
        let changes = &self.changes[slide.number() % self.changes.len()];
        for (view, &change) in parent.iter().zip(changes) {
            table.get(entry(view.indexes, change)).map(prefetch);
        }
    }
}

/// Where the entry of a group is, after a `change`.
#[inline(always)]
#[allow(clippy::cast_possible_truncation, reason = "takes one field")]
fn entry(indexes: u64, change: u32) -> usize {
    let index = (indexes >> (INDEX_BITS * (change >> INDEX_BITS))) as u32 % (1 << INDEX_BITS);
    (index ^ change) as usize
}

/// Multiplying adds all bytes into the top one.
#[inline(always)]
fn greater_sum(views: Views) -> u32 {
    let [own, mirrored] = views.map(|view| view.distances.wrapping_mul(u32::MAX / 0xff) >> 24);
    own.max(mirrored)
}

impl Spread {
    pub(crate) fn new<T: Packing>(tiles: &Tiles<T>, context: &Context) -> Result<Self, Error> {
        let packed = PatternDatabase::new(tiles, Size::Small, context)?;
        let mut changes = Box::new([[0; 2]; Slide::NUMBERS / 2]);
        for step in Slide::all(tiles.cells()) {
            let Some([from, to]) = step.ends_on(&tiles.goal) else { continue };
            for slide in (0..).take(tiles.cells()).map(|tile| step.of(tile)) {
                changes[slide.number()] = packed.views.each_ref().map(|view| {
                    let cells = u32::from(view.cells[from] ^ view.cells[to]);
                    cells << (4 * view.members[slide.tile()])
                        | u32::from(view.groups[slide.tile()]) << INDEX_BITS
                });
            }
        }
        let known = context.tables.in_memory(&packed.name);
        let table = known.map_or_else(OnceLock::new, |table| Some(table).into());
        Ok(Self { packed, changes, table, slow_lookups: 0.into(), context: context.clone() })
    }

    #[inline(always)]
    fn table(&self) -> Option<&[u8]> {
        self.table.get()?.as_deref()
    }

    #[inline(always)]
    fn updated(&self, before: Lookups, change: u32) -> Lookups {
        let (group, cells) = (change >> INDEX_BITS, change % (1 << INDEX_BITS));
        let distance = self.distance(entry(before.indexes, change));
        Lookups {
            indexes: before.indexes ^ u64::from(cells) << (INDEX_BITS * group),
            distances: before.distances & !(0xff << (8 * group)) | distance << (8 * group),
        }
    }

    #[inline(always)]
    fn distance(&self, entry: usize) -> u32 {
        match self.table().and_then(|table| table.get(entry)) {
            Some(&distance) => distance.into(),
            None => self.packed_distance(entry),
        }
    }

    #[cold]
    #[allow(clippy::cast_possible_truncation, reason = "takes one field")]
    fn packed_distance(&self, entry: usize) -> u32 {
        // Threads may lose some of the count, which does no harm.
        let lookups = self.slow_lookups.load(Relaxed);
        self.slow_lookups.store(lookups.saturating_add(1), Relaxed);
        if lookups >= LOOKUPS_BEFORE_SPREADING {
            let Context { tables, limits, .. } = &self.context;
            let spread = || spread_out(&self.packed.groups, limits);
            self.table
                .get_or_init(|| tables.keep_in_memory(&self.packed.name, limits, spread).ok());
        }
        let Group { index, table } = &self.packed.groups[entry >> INDEX_BITS];
        let cell = |member| ((entry % (1 << INDEX_BITS)) >> (4 * member)) as u8 % 16;
        let (occupied, order) = index.placement(std::array::from_fn(cell));
        index.distance(table, occupied, order).into()
    }
}

#[allow(clippy::cast_possible_truncation, reason = "a distance fits a byte")]
fn spread_out(groups: &[Group], limits: &Limits) -> Result<Vec<u8>, Stop> {
    let last = groups.len() - 1;
    let bytes = (last << INDEX_BITS) + (1 << (4 * groups[last].index.tiles));
    // It is only an optimisation, so it leaves most of the memory to the searches.
    limits.budget().lease().resize(4 * bytes)?;
    let mut spread = large_vec(bytes, || 0)?;
    for (Group { index, table }, part) in groups.iter().zip(spread.chunks_mut(1 << INDEX_BITS)) {
        let orders: Vec<_> = (0..index.orders).map(|order| members(index.tiles, order)).collect();
        let has_all_tiles = |set: &u32| set.count_ones() as usize == index.tiles;
        for occupied in (0..1 << index.cells).filter(has_all_tiles) {
            limits.check()?;
            let mut cells = [0; 6];
            let set = (0..16).filter(|cell| occupied >> cell & 1 != 0);
            cells.iter_mut().zip(set).for_each(|(slot, cell)| *slot = cell);
            for (members, order) in orders.iter().zip(0..) {
                let at: usize =
                    cells.iter().zip(members).map(|(cell, member)| cell << (4 * member)).sum();
                part[at] = index.distance(table, occupied, order) as u8;
            }
        }
    }
    Ok(spread)
}

#[cfg(test)]
mod tests {
    use super::{Context, Heuristic, LOOKUPS_BEFORE_SPREADING, Relaxed, Spread, Tiles};
    use crate::Problem;
    use crate::games::fifteen::Goal;

    #[test]
    fn spreading_changes_no_estimate() {
        for (rows, cols, goal) in
            [(3, 3, Goal::Spiral), (2, 5, Goal::BlankFirst), (4, 4, Goal::BlankLast)]
        {
            let goal = goal.arrangement(rows, cols).unwrap();
            let tiles = Tiles::<u64>::new(&goal, &goal);
            let spread = Spread::new(&tiles, &Context::default()).unwrap();
            let (mut random, mut state) = (rand_mt::Mt::new(1), tiles.start());
            let mut memo = spread.memo(&tiles, &state);
            for step in 0..4000 {
                assert_eq!(spread.table().is_some(), step > 2000);
                if step == 2000 {
                    spread.slow_lookups.store(LOOKUPS_BEFORE_SPREADING, Relaxed);
                }
                let mut ways = Vec::new();
                tiles.successors(&state, |slide, next, _| ways.push((slide, next)));
                let (slide, next) = ways[random.next_u32() as usize % ways.len()];
                let (updated, after) = spread.update(&tiles, &memo, &slide, &next).unwrap();
                let expected = spread.packed.estimate(&tiles, &next);
                assert_eq!([Some(updated), spread.estimate(&tiles, &next)], [expected; 2]);
                (state, memo) = (next, after);
            }
        }
    }
}
