//! Additive pattern databases for tiles.
//!
//! `partition` divides the tiles into groups, `build` finds the distances of one group, and `table` stores
//! them. `index` numbers a group's placements, `shape` is the board's geometry, and `sequences` prunes moves.

#![allow(clippy::inline_always, reason = "IDA* is twice as fast with its whole step inlined")]

mod build;
mod index;
mod partition;
mod sequences;
mod shape;
mod table;
#[cfg(test)]
mod tests;

use std::array::from_fn;

pub(super) use partition::Size;

use self::partition::{Pattern, partitions};
use self::shape::Shape;
use self::table::Excesses;
use super::heuristics::Manhattan;
use super::packing::Packing;
use super::rules::Tiles;
use super::slide::Slide;
use crate::Heuristic;
use crate::games::cells::bits;
use crate::heuristic::Guarantee;
use crate::pdb::Automaton;
use crate::puzzle::{Context, Error};

/// The largest board that has tables.
pub(super) const MOST_CELLS: usize = 25;
/// The memory in which the largest tables can be built. It is 1.5 GiB, less what the program sets aside.
const ROOM_FOR_LARGEST: usize = 1500 << 20;
/// Tables of more bytes than this do not fit the processor's cache.
const CACHE_BYTES: usize = 1 << 20;

pub(super) fn too_large() -> Error {
    let limit = format!("pattern databases cover boards of up to {MOST_CELLS} cells");
    Error::Request(limit + "; use linear-conflict")
}

/// The small tables of a board of up to 16 cells.
pub(super) type Small = PatternDatabase<4, 12, false>;
/// The large tables of such a board.
pub(super) type Indexed = PatternDatabase<2, 4, true>;
/// Either size of table for a larger board.
pub(super) type Broad = PatternDatabase<6, 24, false>;

/// The sum, over disjoint groups of tiles, of the fewest moves *of that group's tiles* that bring
/// them home, as if all other tiles were alike. Of several partitions into groups, it takes the greatest sum.
///
/// It is admissible, because each real move belongs to one group. It is **not consistent**: an
/// entry is the least over all places of the blank, so one move can change it by more than one.
///
/// It has up to `PARTITIONS` partitions, and up to `GROUPS` groups in all.
pub(super) struct PatternDatabase<const PARTITIONS: usize, const GROUPS: usize, const INDEXED: bool>
{
    manhattan: Manhattan,
    /// The table of each group, one partition after another.
    tables: Vec<Excesses<INDEXED>>,
    /// For each tile, its group in each partition.
    groups: Box<[[Group<INDEXED>; PARTITIONS]; 32]>,
    partitions: usize,
    /// For each tile and cell, what the keys have for that tile there.
    terms: Vec<[[u32; GROUPS]; 32]>,
    /// For each tile and [`Direction`](crate::puzzle::Direction) of the blank, what a slide adds to the keys.
    changes: Box<[[[u32; GROUPS]; 4]; 32]>,
    automaton: Automaton,
    is_large: bool,
}

#[derive(Clone)]
struct Group<const INDEXED: bool> {
    table: Excesses<INDEXED>,
    /// Its number among all groups.
    number: usize,
    /// Where its excess is in its partition's word.
    shift: u8,
    /// What adds one to that excess and to the sum.
    one: u32,
}

/// What an estimate hands on to the next.
#[derive(Clone, Copy)]
pub(super) struct Memo<const PARTITIONS: usize, const GROUPS: usize> {
    keys: [u32; GROUPS],
    /// A word for each partition: a byte with the sum of its excesses, and then half a byte for each.
    excesses: [u32; PARTITIONS],
    manhattan: u32,
    /// The automaton's state.
    history: u32,
}

impl<const PARTITIONS: usize, const GROUPS: usize> Default for Memo<PARTITIONS, GROUPS> {
    fn default() -> Self {
        Self { keys: [0; _], excesses: [0; _], manhattan: 0, history: 0 }
    }
}

impl<const PARTITIONS: usize, const GROUPS: usize> Memo<PARTITIONS, GROUPS> {
    #[inline(always)]
    fn estimate(&self) -> u32 {
        self.manhattan + 2 * self.excesses.iter().fold(0, |most, word| most.max(word % 256))
    }
}

impl<T: Packing, const PARTITIONS: usize, const GROUPS: usize, const INDEXED: bool>
    Heuristic<Tiles<T>> for PatternDatabase<PARTITIONS, GROUPS, INDEXED>
{
    type Memo = Memo<PARTITIONS, GROUPS>;

    fn estimate(&self, tiles: &Tiles<T>, state: &T) -> Option<u32> {
        Some(self.memo(tiles, state).estimate())
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }

    fn memo(&self, tiles: &Tiles<T>, state: &T) -> Self::Memo {
        let (manhattan, history) = (self.manhattan.memo(tiles, state), state.blank().into());
        let mut memo = Memo { manhattan, history, ..Memo::default() };
        for cell in 0..tiles.cells() {
            let terms = &self.terms[usize::from(state.tile(cell))][cell];
            memo.keys.iter_mut().zip(terms).for_each(|(key, term)| *key += term);
        }
        let each = self.tables.len() / self.partitions;
        let partitions = self.tables.chunks(each).zip(memo.keys.chunks(each));
        for (word, (tables, keys)) in memo.excesses.iter_mut().zip(partitions) {
            let groups = tables.iter().zip(keys).zip(shifts());
            *word = groups.map(|((table, &key), shift)| table.get(key) * (1 + (1 << shift))).sum();
        }
        memo
    }

    #[inline(always)]
    fn update(
        &self,
        tiles: &Tiles<T>,
        old: &Self::Memo,
        slide: &Slide,
        child: &T,
    ) -> Option<(u32, Self::Memo)> {
        let (changes, groups) = (self.changes(*slide), &self.groups[slide.tile()]);
        let mut memo = *old;
        memo.keys
            .iter_mut()
            .zip(changes)
            .for_each(|(key, &change)| *key = key.wrapping_add(change));
        for (partition, word) in memo.excesses.iter_mut().enumerate() {
            if partition < self.partitions {
                let Group { table, number, shift, one } = &groups[partition];
                let excess = table.get(old.keys[*number].wrapping_add(changes[*number]));
                *word =
                    word.wrapping_add(excess.wrapping_sub(*word >> shift & 15).wrapping_mul(*one));
            }
        }
        memo.manhattan = self.manhattan.update(tiles, &old.manhattan, slide, child)?.1;
        memo.history = self.automaton.next(old.history, slide.way());
        self.automaton.prefetch(memo.history);
        Some((memo.estimate(), memo))
    }

    #[inline(always)]
    fn prunes(&self, parent: &Self::Memo, slide: &Slide) -> bool {
        self.automaton.prunes(parent.history, slide.way())
    }

    fn wants_prefetch(&self) -> bool {
        self.is_large
    }

    #[inline(always)]
    fn prefetch(&self, parent: &Self::Memo, slide: &Slide) {
        let changes = self.changes(*slide);
        for (partition, Group { table, number, .. }) in self.groups[slide.tile()].iter().enumerate()
        {
            if partition < self.partitions {
                table.prefetch(parent.keys[*number].wrapping_add(changes[*number]));
            }
        }
    }
}

/// Where each group of a partition has its excess in the word.
fn shifts() -> impl Iterator<Item = u8> {
    (8..32).step_by(4)
}

impl<const PARTITIONS: usize, const GROUPS: usize, const INDEXED: bool>
    PatternDatabase<PARTITIONS, GROUPS, INDEXED>
{
    #[inline(always)]
    fn changes(&self, slide: Slide) -> &[u32; GROUPS] {
        &self.changes[slide.tile()][slide.way()]
    }

    #[allow(clippy::cast_possible_truncation, reason = "a key has 32 bits")]
    pub(super) fn new<T: Packing>(
        tiles: &Tiles<T>,
        size: Size,
        context: &Context,
    ) -> Result<Self, Error> {
        let goal = &tiles.goal;
        let (shape, blank) = (Shape::new(goal.rows, goal.cols), goal.cells_by_tile()[0]);
        let has_room =
            shape.cells() == MOST_CELLS && context.limits.budget().limit() >= ROOM_FOR_LARGEST;
        let size = if size == Size::Large && has_room { Size::Largest } else { size };
        let automaton = sequences::automaton(goal, size, context)?;
        let partitions = partitions(shape, blank, size);
        let (mut tables, mut groups) = (Vec::new(), vec![Vec::new(); shape.cells()]);
        let mut terms = vec![[[0; GROUPS]; 32]; shape.cells()];
        let all_groups = partitions.iter().flat_map(|partition| partition.iter().zip(shifts()));
        for (number, (&homes, shift)) in all_groups.enumerate() {
            let (pattern, symmetry) = Pattern::of(shape, homes, blank);
            let table = Excesses::new(pattern, context)?;
            let images: Vec<_> =
                (0..shape.cells()).map(|cell| shape.image(cell, symmetry)).collect();
            for home in bits(homes) {
                let tile = usize::from(goal.tiles[home]);
                let nth = bits(pattern.homes).take_while(|&it| it < images[home]).count();
                groups[tile].push(Group {
                    table: table.clone(),
                    number,
                    shift,
                    one: 1 + (1 << shift),
                });
                for (terms, &image) in terms[tile].iter_mut().zip(&images) {
                    terms[number] = Excesses::<INDEXED>::term(nth, image, shape.cells()) as u32;
                }
            }
            tables.push(table);
        }
        // A step in one direction changes a term by the same amount everywhere.
        let mut changes = Box::new([[[0; GROUPS]; 4]; 32]);
        for (changes, terms) in changes.iter_mut().zip(&terms) {
            *changes = [[shape.cols, 0], [0, shape.cols], [1, 0], [0, 1]].map(|[blank, tile]| {
                from_fn(|group| terms[blank][group].wrapping_sub(terms[tile][group]))
            });
        }
        // Places that are never read hold any group.
        let group = |tile: usize, partition: usize| {
            groups.get(tile).and_then(|own| own.get(partition)).unwrap_or(&groups[1][0]).clone()
        };
        Ok(Self {
            manhattan: Manhattan::new(goal),
            is_large: tables.iter().any(|table| table.bytes() > CACHE_BYTES),
            tables,
            groups: Box::new(from_fn(|tile| from_fn(|partition| group(tile, partition)))),
            partitions: partitions.len(),
            terms,
            changes,
            automaton,
        })
    }
}
