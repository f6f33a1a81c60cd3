//! A solution of any board, by filling in one outer row or column after another (Parberry, 1995).
//!
//! The blank brings each tile to its goal cell by a nearly shortest path. There are many such
//! paths, and each displaces other tiles, so a beam picks the one that leaves those nearest their
//! own homes.

use std::iter::successors;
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
    let (homes, path) = (goal.cells_by_tile(), vec![start.cells_by_tile()[0]]);
    let is_free = vec![true; start.tiles.len()];
    let mut solver = Solver { board: start.clone(), homes, is_free, path, beam, spend };
    // What is left is always a rectangle around the blank's home.
    let mut rest = [0..goal.rows, 0..goal.cols];
    while rest[0].len() * rest[1].len() > SMALL {
        let (line, inwards) = solver.take_side(&mut rest);
        let [.., before, last] = line[..] else { unreachable!("a board is at least two wide") };
        for &cell in &line[..line.len() - 1] {
            solver.place(cell, |tile, _| tile == cell)?;
            solver.is_free[cell] = false;
        }
        // The last cell is a dead end. Its tile waits before it, and the one beside it makes way.
        let inside = |cell| successors(Some(cell), |&cell| goal.neighbour(cell, inwards)).take(3);
        let corner: Vec<_> = inside(before).chain(inside(last)).collect();
        if solver.board.tiles[last] != goal.tiles[last] {
            let is_ready =
                |tile, blank| (tile == last || tile == corner[4]) && corner.contains(&blank);
            solver.place(last, is_ready)?;
            solver.solve_exactly(&corner, &[goal.tiles[before], goal.tiles[last]])?;
        }
        solver.is_free[last] = false;
    }
    let cells: Vec<_> = (0..goal.tiles.len()).filter(|&cell| solver.is_free[cell]).collect();
    solver.solve_exactly(&cells, &goal.tiles)?;
    Ok(solver.path)
}

struct Solver<'a> {
    board: Arrangement,
    /// The cell where each tile belongs.
    homes: Vec<usize>,
    /// Whether each cell is still to be filled.
    is_free: Vec<bool>,
    /// Where the blank has been.
    path: Vec<usize>,
    beam: Beam,
    /// Counts expansions against the limits.
    spend: &'a mut dyn FnMut(u64) -> Result<(), Stop>,
}

impl Solver<'_> {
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
        let cell = |at, along| if axis == 0 { at * cols + along } else { along * cols + at };
        let line = |at| rest[1 - axis].clone().map(|along| cell(at, along)).collect::<Vec<usize>>();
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

    /// Moves the tile that belongs at `home` towards it, until `is_there(its cell, the blank's)`.
    fn place(&mut self, home: usize, is_there: impl Fn(usize, usize) -> bool) -> Result<(), Stop> {
        let from = self.board.tiles.iter().position(|&tile| self.homes[usize::from(tile)] == home);
        let Some(from) = from.filter(|&from| !is_there(from, self.blank())) else { return Ok(()) };
        let placer = TilePlacer::new(&self.board, &self.is_free, [from, home], is_there);
        let (way, expanded) = placer.run(&self.board, &self.homes, self.blank(), self.beam);
        self.slide(&way);
        (self.spend)(expanded)
    }

    /// Puts `tiles` in their homes in the fewest moves that stay within `cells`.
    fn solve_exactly(&mut self, cells: &[usize], tiles: &[u16]) -> Result<(), Stop> {
        const ANY: u16 = u16::MAX;
        let mut start = [ANY; SMALL];
        for (place, &cell) in start.iter_mut().zip(cells) {
            let tile = self.board.tiles[cell];
            *place = if tile == 0 || tiles.contains(&tile) { tile } else { ANY };
        }
        let away = |places: &[u16; SMALL]| {
            let wanted = places.iter().zip(cells).filter(|(tile, _)| ![0, ANY].contains(*tile));
            let to_go = |(&tile, &cell): (&u16, _)| self.apart(cell, self.homes[usize::from(tile)]);
            wanted.map(to_go).sum::<usize>()
        };
        let this = &*self;
        let slides = |&places: &[u16; SMALL]| {
            let blank = places.iter().position(|&tile| tile == 0).unwrap_or_default();
            let is_beside = move |&to: &usize| this.apart(cells[to], cells[blank]) == 1;
            (0..cells.len()).filter(is_beside).map(move |to| {
                let mut next = places;
                next.swap(blank, to);
                (cells[to], next, 1)
            })
        };
        let corner = problem::from_fn(start, slides, |places| away(places) == 0);
        let outcome = engine::astar(&corner, heuristic::from_fn(away)).run();
        let way = outcome.solution().expect("a solvable board stays solvable").actions.clone();
        let expanded = outcome.counts.expanded;
        self.slide(&way);
        (self.spend)(expanded)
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
