//! The lab's three heuristics for tiles. None counts the blank, which would
//! overestimate a board that is one move from the goal.

use std::sync::OnceLock;

use super::arrangement::Arrangement;
use super::packing::Packing;
use super::rules::Tiles;
use super::slide::{SMALL_BOARD, Slide};
use crate::heuristic::Guarantee;
use crate::{Heuristic, Problem};

/// The number of tiles that are not where they belong.
///
/// It is consistent, and so admissible, because a move puts at most one tile in its place.
pub(super) struct Displaced;

impl<T: Packing> Heuristic<Tiles<T>> for Displaced {
    type Memo = ();

    #[inline]
    fn estimate(&self, tiles: &Tiles<T>, state: &T) -> Option<u32> {
        let is_displaced = |(cell, &wanted)| state.tile(cell) != wanted && wanted != 0;
        Some(tiles.goal.tiles.iter().enumerate().map(|home| u32::from(is_displaced(home))).sum())
    }

    fn estimate_back(&self, tiles: &Tiles<T>, state: &T) -> Option<u32> {
        let start = tiles.start();
        let has_moved = |cell| start.tile(cell) != 0 && state.tile(cell) != start.tile(cell);
        Some((0..tiles.cells()).map(|cell| u32::from(has_moved(cell))).sum())
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// The sum, over the tiles, of the rows and columns between each and its place.
///
/// It is consistent, and so admissible, because a move brings one tile one cell nearer at most.
pub(super) struct Manhattan {
    /// The row and column of each cell.
    places: Vec<[u8; 2]>,
    /// The row and column where each tile belongs.
    homes: Vec<[u8; 2]>,
    /// `measure` by tile and cell, on boards that are small enough for that.
    small: [[u8; 32]; 32],
    /// The same for two cells at once, on boards that have them in one byte.
    pairs: [[u8; 256]; 8],
    /// What each slide adds to the estimate, on those boards.
    changes: [i8; Slide::NUMBERS],
    /// The same, with each tile's home where the start has it. Few searches need it.
    back: OnceLock<Box<LinearConflict>>,
}

impl<T: Packing> Heuristic<Tiles<T>> for Manhattan {
    /// The estimate itself.
    type Memo = u32;

    #[inline]
    fn estimate(&self, tiles: &Tiles<T>, state: &T) -> Option<u32> {
        Some(self.memo(tiles, state))
    }

    #[inline]
    fn estimate_back(&self, tiles: &Tiles<T>, state: &T) -> Option<u32> {
        self.back(tiles).0.estimate(tiles, state)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }

    #[inline]
    fn memo(&self, tiles: &Tiles<T>, state: &T) -> u32 {
        if let Some(bytes) = state.pairs() {
            let sums = bytes.iter().zip(&self.pairs).map(|(&two, sums)| sums[usize::from(two)]);
            return sums.map(u32::from).sum();
        }
        // Unused cells of a small board read as blanks, and a fixed count lets the loop unroll.
        let cells = if T::MOST_CELLS <= 32 { T::MOST_CELLS } else { tiles.cells() };
        (0..cells).map(|cell| self.distance::<T>(state.tile(cell), cell)).sum()
    }

    #[inline]
    fn update(&self, tiles: &Tiles<T>, old: &u32, slide: &Slide, child: &T) -> Option<(u32, u32)> {
        let change = if T::MOST_CELLS <= SMALL_BOARD {
            self.changes[slide.number()]
        } else {
            self.change(child.tile(slide.blank()), tiles.ends(*slide))
        };
        let estimate = old.wrapping_add_signed(change.into());
        Some((estimate, estimate))
    }
}

impl Manhattan {
    /// How far `tile` is from home when it is in `cell`.
    #[inline]
    fn measure(&self, tile: usize, cell: usize) -> u8 {
        let ([row, col], [home_row, home_col]) = (self.places[cell], self.homes[tile]);
        if tile == 0 { 0 } else { row.abs_diff(home_row) + col.abs_diff(home_col) }
    }

    #[inline]
    fn change(&self, tile: u16, [from, to]: [usize; 2]) -> i8 {
        let tile = tile.into();
        self.measure(tile, to).wrapping_sub(self.measure(tile, from)).cast_signed()
    }

    /// `measure`, from the table where there is one.
    #[inline]
    fn distance<T: Packing>(&self, tile: u16, cell: usize) -> u32 {
        let (tile, is_small) = (usize::from(tile), T::MOST_CELLS <= 32);
        if is_small { self.small[tile % 32][cell % 32] } else { self.measure(tile, cell) }.into()
    }

    #[inline]
    fn back<T: Packing>(&self, tiles: &Tiles<T>) -> &LinearConflict {
        let start = || tiles.unpacked(&tiles.start());
        self.back.get_or_init(|| Box::new(LinearConflict(Self::new(&start()))))
    }

    pub(super) fn new(goal: &Arrangement) -> Self {
        let (rows, cols) = (goal.rows, goal.cols);
        let row_places = |row| (0..).take(cols).map(move |col| [row, col]);
        let places: Vec<_> = (0..).take(rows).flat_map(row_places).collect();
        let homes = goal.cells_by_tile().into_iter().map(|cell| places[cell]).collect();
        let (small, pairs, changes) = ([[0; _]; _], [[0; _]; _], [0; _]);
        let mut manhattan = Self { places, homes, small, pairs, changes, back: OnceLock::new() };
        let count = goal.tiles.len().min(32);
        for (tile, cell) in (0..count).flat_map(|tile| (0..count).map(move |cell| (tile, cell))) {
            manhattan.small[tile][cell] = manhattan.measure(tile, cell);
        }
        for (first, sums) in (0..).step_by(2).zip(&mut manhattan.pairs) {
            *sums = std::array::from_fn(|two| {
                manhattan.small[two % 16][first] + manhattan.small[two / 16][first + 1]
            });
        }
        for (step, ends) in Slide::all(count).filter_map(|it| Some((it, it.ends_on(goal)?))) {
            for tile in (0..).take(count) {
                manhattan.changes[step.of(tile).number()] = manhattan.change(tile, ends);
            }
        }
        manhattan
    }
}

/// Manhattan distance, plus two moves for each tile that must leave its row or column to let others
/// pass.
///
/// Tiles that are in their own row cannot pass one another there. All but the longest run that is
/// already in order must leave the row and come back, with two vertical moves that Manhattan
/// distance does not count; and likewise for columns, with horizontal ones. (Two moves for each
/// *pair* in the wrong order would overestimate, as one tile may be in several pairs.)
///
/// It is consistent: the only move that ends a conflict takes a tile out of its own line, which
/// saves two and adds one to its distance.
pub(super) struct LinearConflict(pub(super) Manhattan);

/// A row (`axis` 0) or a column (`axis` 1).
#[derive(Clone, Copy)]
struct Line {
    axis: usize,
    number: usize,
}

impl<T: Packing> Heuristic<Tiles<T>> for LinearConflict {
    /// The estimate itself.
    type Memo = u32;

    fn estimate(&self, tiles: &Tiles<T>, state: &T) -> Option<u32> {
        Some(self.memo(tiles, state))
    }

    fn estimate_back(&self, tiles: &Tiles<T>, state: &T) -> Option<u32> {
        self.0.back(tiles).estimate(tiles, state)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }

    fn memo(&self, tiles: &Tiles<T>, state: &T) -> u32 {
        let rows = (0..tiles.goal.rows).map(|number| Line { axis: 0, number });
        let cols = (0..tiles.goal.cols).map(|number| Line { axis: 1, number });
        let aside = |line| self.tiles_to_remove(tiles, line, |cell| state.tile(cell));
        self.0.memo(tiles, state) + 2 * rows.chain(cols).map(aside).sum::<u32>()
    }

    #[inline(always)]
    #[allow(clippy::inline_always, reason = "only then does it get a sweep's bit instructions")]
    fn update(&self, tiles: &Tiles<T>, old: &u32, slide: &Slide, child: &T) -> Option<(u32, u32)> {
        let (mut estimate, _) = self.0.update(tiles, old, slide, child)?;
        // Only the moved tile's own line can change, and only if the tile enters or leaves it.
        let [from, to] = tiles.ends(*slide);
        let Manhattan { places, homes, .. } = &self.0;
        let axis = usize::from(places[from][0] == places[to][0]);
        let home = homes[usize::from(child.tile(to))][axis];
        if places[from][axis] == home || places[to][axis] == home {
            let line = Line { axis, number: home.into() };
            let swapped = |cell| if cell == from || cell == to { from + to - cell } else { cell };
            estimate += 2 * self.tiles_to_remove(tiles, line, |cell| child.tile(cell));
            estimate -= 2 * self.tiles_to_remove(tiles, line, |cell| child.tile(swapped(cell)));
        }
        Some((estimate, estimate))
    }
}

impl LinearConflict {
    /// Of the tiles that are in `line` and belong there, how many are not in its longest rising run.
    #[inline]
    fn tiles_to_remove<T: Packing>(
        &self,
        tiles: &Tiles<T>,
        line: Line,
        tile_at: impl Fn(usize) -> u16,
    ) -> u32 {
        let (rows, cols) = (tiles.goal.rows, tiles.goal.cols);
        let (first, stride, length) =
            if line.axis == 0 { (line.number * cols, 1, cols) } else { (line.number, cols, rows) };
        // Patience sorting: a bit for each length of run, at the least home that one can end in.
        let (mut run_ends, mut aside) = (0_u64, 0);
        for step in 0..length {
            let tile = tile_at(first + step * stride);
            let home = self.0.homes[usize::from(tile)];
            // A tile of another line has no bit and so changes nothing, which avoids a branch.
            let belongs = (tile != 0) & (usize::from(home[line.axis]) == line.number);
            let end = u64::from(belongs) << home[1 - line.axis];
            let greater = run_ends & end.wrapping_neg();
            aside += u32::from(greater != 0);
            run_ends = (run_ends ^ (greater & greater.wrapping_neg())) | end;
        }
        aside
    }
}
