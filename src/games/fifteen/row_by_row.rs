//! A solution of any board, by filling in one outer row or column after another (Parberry, 1995).
//!
//! The blank brings each tile to its goal cell by a nearly shortest path. There are many such
//! paths, and each displaces other tiles, so a beam picks the one that leaves those nearest their
//! own homes.

use std::ops::Range;

use super::arrangement::Arrangement;
use super::place_tile::{Beam, TilePlacer};
use crate::engine::{self, Stop};
use crate::games::cells::distance;
use crate::puzzle::Direction;
use crate::{heuristic, problem};

/// A remaining part of up to this many cells is solved exactly.
const SMALL: usize = 9;

/// The cells that the blank visits, from where it is, in solving `start`, which must be solvable.
pub(super) fn solve(
    start: &Arrangement,
    goal: &Arrangement,
    beam: Beam,
    spend: &mut dyn FnMut(u64) -> Result<(), Stop>,
) -> Result<Vec<usize>, Stop> {
    let mut solver = Solver {
        board: start.clone(),
        homes: goal.cells_by_tile(),
        is_free: vec![true; start.tiles.len()],
        path: vec![start.cells_by_tile()[0]],
    };
    // What is left is always a rectangle around the blank's home.
    let mut rest = [0..goal.rows, 0..goal.cols];
    while rest[0].len() * rest[1].len() > SMALL {
        let (line, inwards) = solver.take_side(&mut rest);
        let [.., before, last] = line[..] else { unreachable!("a board is at least two wide") };
        for &cell in &line[..line.len() - 1] {
            solver.place_tile(goal.tiles[cell], cell, |tile, _| tile == cell, beam, spend)?;
            solver.is_free[cell] = false;
        }
        // The last cell is a dead end. Its tile waits before it, and the one beside it makes way.
        let corner: Vec<_> = [before, last]
            .into_iter()
            .flat_map(|cell| {
                std::iter::successors(Some(cell), |&cell| goal.neighbour(cell, inwards)).take(3)
            })
            .collect();
        if solver.board.tiles[last] != goal.tiles[last] {
            let is_ready =
                |tile, blank| (tile == last || tile == corner[4]) && corner.contains(&blank);
            solver.place_tile(goal.tiles[last], last, is_ready, beam, spend)?;
            spend(solver.solve_exactly(&corner, &[goal.tiles[before], goal.tiles[last]]))?;
        }
        solver.is_free[last] = false;
    }
    let cells: Vec<_> = (0..goal.tiles.len()).filter(|&cell| solver.is_free[cell]).collect();
    spend(solver.solve_exactly(&cells, &goal.tiles))?;
    Ok(solver.path)
}

struct Solver {
    board: Arrangement,
    /// The cell where each tile belongs.
    homes: Vec<usize>,
    /// Whether each cell is still to be filled.
    is_free: Vec<bool>,
    /// Where the blank has been.
    path: Vec<usize>,
}

impl Solver {
    fn apart(&self, one: usize, other: usize) -> usize {
        distance(one, other, self.board.cols)
    }

    fn blank(&self) -> usize {
        self.path[self.path.len() - 1]
    }

    /// Removes one of the shorter sides from `rest`. Returns its cells in the order to fill them,
    /// and the direction to the inside.
    fn take_side(&self, rest: &mut [Range<usize>; 2]) -> (Vec<usize>, Direction) {
        let (axis, cols) = (usize::from(rest[1].len() > rest[0].len()), self.board.cols);
        let line = |at: usize| -> Vec<_> {
            rest[1 - axis]
                .clone()
                .map(|along| if axis == 0 { at * cols + along } else { along * cols + at })
                .collect()
        };
        let (near, far) = (line(rest[axis].start), line(rest[axis].end - 1));
        let is_far = near.contains(&self.homes[0]);
        let mut line = if is_far { far } else { near };
        if is_far {
            rest[axis].end -= 1;
        } else {
            rest[axis].start += 1;
        }
        if self.apart(self.blank(), line[0]) > self.apart(self.blank(), line[line.len() - 1]) {
            line.reverse();
        }
        let inwards = [[Direction::Down, Direction::Up], [Direction::Right, Direction::Left]];
        (line, inwards[axis][usize::from(is_far)])
    }

    /// Moves `tile` towards `home`, until `is_there(its cell, the blank's)`.
    fn place_tile(
        &mut self,
        tile: u16,
        home: usize,
        is_there: impl Fn(usize, usize) -> bool,
        beam: Beam,
        spend: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let from =
            self.board.tiles.iter().position(|&one| one == tile).expect("every tile is there");
        if !is_there(from, self.blank()) {
            let place_tile = TilePlacer::new(&self.board, &self.is_free, [from, home], is_there);
            let way = place_tile.run(&self.board, &self.homes, self.blank(), beam, spend)?;
            self.slide(&way);
        }
        Ok(())
    }

    /// Puts `tiles` in their homes in the fewest moves that stay within `cells`. Returns the expansions.
    fn solve_exactly(&mut self, cells: &[usize], tiles: &[u16]) -> u64 {
        const ANY: u16 = u16::MAX;
        let mut start = [ANY; SMALL];
        for (place, &cell) in start.iter_mut().zip(cells) {
            *place = Some(self.board.tiles[cell])
                .filter(|tile| *tile == 0 || tiles.contains(tile))
                .unwrap_or(ANY);
        }
        let away = |places: &[u16; SMALL]| {
            let wanted = places.iter().zip(cells).filter(|(tile, _)| ![0, ANY].contains(*tile));
            wanted
                .map(|(&tile, &cell)| self.apart(cell, self.homes[usize::from(tile)]))
                .sum::<usize>()
        };
        let this = &*self;
        let slides = |&places: &[u16; SMALL]| {
            let blank = places.iter().position(|&tile| tile == 0).unwrap_or_default();
            (0..cells.len()).filter(move |&to| this.apart(cells[to], cells[blank]) == 1).map(
                move |to| {
                    let mut next = places;
                    next.swap(blank, to);
                    (cells[to], next, 1)
                },
            )
        };
        let corner = problem::from_fn(start, slides, |places| away(places) == 0);
        let outcome = engine::astar(&corner, heuristic::from_fn(away)).run();
        let way = outcome.solution().expect("a solvable board stays solvable").actions.clone();
        let expanded = outcome.counts.expanded;
        self.slide(&way);
        expanded
    }

    fn slide(&mut self, way: &[usize]) {
        for &cell in way {
            let blank = self.blank();
            self.board.tiles.swap(blank, cell);
            // The path for one tile may begin by undoing the last moves for the previous tile.
            if self.path.len() > 1 && self.path[self.path.len() - 2] == cell {
                self.path.pop();
            } else {
                self.path.push(cell);
            }
        }
    }
}
