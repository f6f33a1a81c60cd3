//! Additive pattern databases for tiles.
//!
//! `partition` divides the tiles into groups, `index` numbers the places of one group, and `build`
//! finds the distance of each. `placements` is what one estimate hands on to the next, and `spread`
//! is a faster index for long searches on small boards.

#![allow(clippy::inline_always, reason = "IDA* is twice as fast with its whole step inlined")]

mod build;
mod index;
mod partition;
mod placements;
mod spread;

pub(super) use partition::Size;
pub(super) use spread::Spread;

use self::index::Index;
use self::partition::Frame;
use self::placements::Placements;
use super::masks::Masks;
use super::packing::Packing;
use super::rules::Tiles;
use super::slide::Slide;
use crate::Heuristic;
use crate::heuristic::Guarantee;
use crate::puzzle::{Context, Direction, Error, Table};

/// The largest board that has tables.
pub(super) const MOST_CELLS: usize = 25;
/// The largest whose small tables can be [`Spread`].
pub(super) const MOST_CELLS_TO_SPREAD: usize = 16;

pub(super) fn too_large() -> Error {
    let limit = format!("pattern databases cover boards of up to {MOST_CELLS} cells");
    Error::Request(limit + "; use linear-conflict")
}

/// The sum, over disjoint groups of tiles, of the fewest moves *of that group's tiles* that bring
/// them home, as if all other tiles were alike.
///
/// It is admissible, because each real move belongs to one group. It is **not consistent**: an
/// entry is the least over all places of the blank, so one move can change it by more than one.
///
/// Where the goal's blank lies on the diagonal of a square board, the board's mirror image is just
/// as far from the goal. It is looked up too, and the greater sum is taken.
pub(super) struct PatternDatabase {
    groups: Vec<Group>,
    /// The board itself, then its mirror image, or itself again if it has none.
    views: [View; 2],
    is_mirrored: bool,
    is_large: bool,
    /// Names all of its tables together, and is the name of no one table.
    name: String,
}

struct Group {
    index: Index,
    table: Table,
}

/// How the board maps onto the frame that the tables were built in.
#[derive(Clone, Copy)]
struct View {
    cells: [u8; 32],
    /// For each step, the cell that the tile leaves and the one that it enters.
    ends: [[u8; 2]; 128],
    /// For each tile, its group.
    groups: [u8; 32],
    /// For each tile, its number within the group.
    members: [u8; 32],
}

type Memo<T> = [Placements<<T as Packing>::Masks>; 2];

impl<T: Packing> Heuristic<Tiles<T>> for PatternDatabase {
    type Memo = Memo<T>;

    fn estimate(&self, tiles: &Tiles<T>, state: &T) -> Option<u32> {
        let [own, mirrored] = self.memo(tiles, state);
        Some(own.total().max(mirrored.total()))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }

    fn memo(&self, tiles: &Tiles<T>, state: &T) -> Self::Memo {
        let look_up = |view: usize| self.look_up(&self.views[view], tiles.cells(), state);
        let own = look_up(0);
        [own, if self.is_mirrored { look_up(1) } else { own }]
    }

    #[inline(always)]
    fn update(&self, _: &Tiles<T>, old: &Memo<T>, slide: &Slide, _: &T) -> Option<(u32, Memo<T>)> {
        let own = self.updated(0, old[0], *slide);
        let mirrored = if self.is_mirrored { self.updated(1, old[1], *slide) } else { own };
        Some((own.total().max(mirrored.total()), [own, mirrored]))
    }

    fn wants_prefetch(&self) -> bool {
        self.is_large
    }

    #[inline(always)]
    fn prefetch(&self, parent: &Self::Memo, slide: &Slide) {
        let views = 1 + usize::from(self.is_mirrored);
        for (view, placements) in parent.iter().enumerate().take(views) {
            let (number, occupied, order) = self.slid(view, *placements, *slide);
            let Group { index, table } = &self.groups[usize::from(number)];
            crate::machine::prefetch(&table[index.byte_of(index.set_number(occupied), order)]);
        }
    }
}

impl PatternDatabase {
    fn look_up<T: Packing>(&self, view: &View, cells: usize, state: &T) -> Placements<T::Masks> {
        let mut places = [[0; 8]; 8];
        for cell in (0..cells).filter(|&cell| state.tile(cell) != 0) {
            let tile = usize::from(state.tile(cell));
            let (group, member) = (view.groups[tile], view.members[tile]);
            places[usize::from(group)][usize::from(member)] = view.cells[cell];
        }
        let groups = self.groups.iter().zip(places).zip(0..);
        groups.fold(Placements::default(), |all, ((Group { index, table }, places), number)| {
            let (occupied, order) = index.placement(places);
            all.with(number, occupied, order, index.distance(table, occupied, order))
        })
    }

    #[inline(always)]
    fn updated<M: Masks>(&self, view: usize, before: Placements<M>, slide: Slide) -> Placements<M> {
        let (number, occupied, order) = self.slid(view, before, slide);
        let Group { index, table } = &self.groups[usize::from(number)];
        before.with(number, occupied, order, index.distance(table, occupied, order))
    }

    /// The moved tile's group, with its cells and its order after the move. The order changes only
    /// if the move is vertical, which in the mirror image means horizontal.
    #[inline(always)]
    fn slid<M: Masks>(&self, view: usize, before: Placements<M>, slide: Slide) -> (u8, u32, u16) {
        let View { groups, ends, .. } = &self.views[view];
        let number = groups[slide.tile()];
        let [from, to] = ends[slide.step() % 128];
        let (occupied, mut order) = before.get(number);
        if matches!(slide.direction(), Direction::Up | Direction::Down) == (view == 0) {
            order = self.groups[usize::from(number)].index.reordered(occupied, order, from, to);
        }
        (number, occupied ^ 1 << from ^ 1 << to, order)
    }

    pub(super) fn new<T: Packing>(
        tiles: &Tiles<T>,
        size: Size,
        context: &Context,
    ) -> Result<Self, Error> {
        let homes = tiles.goal.cells_by_tile();
        let frame = Frame::new(tiles.goal.rows, tiles.goal.cols, homes[0]);
        let patterns = frame.partition(size);
        let mut groups = Vec::new();
        for &pattern in &patterns {
            let index = Index::new(tiles.cells(), frame.cols, pattern.count_ones());
            let name = frame.table_name(pattern);
            let build = || build::table(&frame, pattern, &index, &name, &context.limits);
            groups.push(Group { table: context.tables.get(&name, &context.limits, build)?, index });
        }
        let is_mirrored = frame.is_symmetric();
        let views = [false, is_mirrored].map(|mirror| {
            let mut view =
                View { cells: [0; _], ends: [[0; 2]; _], groups: [0; _], members: [0; _] };
            (0..tiles.cells()).for_each(|cell| view.cells[cell] = frame.cell(cell, mirror));
            for step in Slide::all(tiles.cells()) {
                if let Some(ends) = step.ends_on(&tiles.goal) {
                    view.ends[step.step()] = ends.map(|cell| view.cells[cell]);
                }
            }
            for (&pattern, group) in patterns.iter().zip(0..) {
                for (cell, member) in (0..32).filter(|cell| pattern >> cell & 1 != 0).zip(0..) {
                    let tile = homes.iter().position(|&home| view.cells[home] == cell).unwrap_or(0);
                    (view.groups[tile], view.members[tile]) = (group, member);
                }
            }
            view
        });
        let name = patterns.iter().map(|&pattern| frame.table_name(pattern) + "+").collect();
        Ok(Self { groups, views, is_mirrored, is_large: size == Size::Large, name })
    }
}
