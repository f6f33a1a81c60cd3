//! A solution of any board, by filling in one outer row or column after another (Parberry, 1995).
//!
//! The blank brings each tile home by a nearly shortest way. There are many such ways, and each
//! displaces other tiles, so a beam picks the one that leaves those nearest their own homes.

use std::ops::Range;

use super::arrangement::Arrangement;
use super::errand::{Errand, Style};
use crate::engine::{self, Stop};
use crate::games::cells::distance;
use crate::puzzle::Direction;
use crate::{heuristic, problem};

/// A rest of up to this many cells is solved exactly.
const SMALL: usize = 9;

/// The cells that the blank visits, from where it is, in solving `start`, which must be solvable.
pub(super) fn solve(
    start: &Arrangement,
    goal: &Arrangement,
    style: Style,
    spend: &mut dyn FnMut(u64) -> Result<(), Stop>,
) -> Result<Vec<usize>, Stop> {
    let mut work = Work {
        board: start.clone(),
        homes: goal.cells_by_tile(),
        is_free: vec![true; start.tiles.len()],
        trail: vec![start.cells_by_tile()[0]],
    };
    // What is left is always a rectangle round the blank's home.
    let mut rest = [0..goal.rows, 0..goal.cols];
    while rest[0].len() * rest[1].len() > SMALL {
        let (line, inwards) = work.peel(&mut rest);
        let [.., before, last] = line[..] else { unreachable!("a board is at least two wide") };
        for &cell in &line[..line.len() - 1] {
            work.bring(goal.tiles[cell], cell, |tile, _| tile == cell, style, spend)?;
            work.is_free[cell] = false;
        }
        // The last cell is a dead end. Its tile waits before it, and the one beside it makes way.
        let corner: Vec<_> = [before, last]
            .into_iter()
            .flat_map(|cell| {
                std::iter::successors(Some(cell), |&cell| goal.neighbour(cell, inwards)).take(3)
            })
            .collect();
        if work.board.tiles[last] != goal.tiles[last] {
            let is_ready =
                |tile, blank| (tile == last || tile == corner[4]) && corner.contains(&blank);
            work.bring(goal.tiles[last], last, is_ready, style, spend)?;
            spend(work.settle(&corner, &[goal.tiles[before], goal.tiles[last]]))?;
        }
        work.is_free[last] = false;
    }
    let cells: Vec<_> = (0..goal.tiles.len()).filter(|&cell| work.is_free[cell]).collect();
    spend(work.settle(&cells, &goal.tiles))?;
    Ok(work.trail)
}

struct Work {
    board: Arrangement,
    /// The cell where each tile belongs.
    homes: Vec<usize>,
    /// Whether each cell is still to be filled.
    is_free: Vec<bool>,
    /// Where the blank has been.
    trail: Vec<usize>,
}

impl Work {
    fn apart(&self, one: usize, other: usize) -> usize {
        distance(one, other, self.board.cols)
    }

    fn blank(&self) -> usize {
        self.trail[self.trail.len() - 1]
    }

    /// Takes a shorter side off `rest`. Returns its cells in the order to fill them, and the way in.
    fn peel(&self, rest: &mut [Range<usize>; 2]) -> (Vec<usize>, Direction) {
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
    fn bring(
        &mut self,
        tile: u16,
        home: usize,
        is_there: impl Fn(usize, usize) -> bool,
        style: Style,
        spend: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let from =
            self.board.tiles.iter().position(|&one| one == tile).expect("every tile is there");
        if !is_there(from, self.blank()) {
            let errand = Errand::new(&self.board, &self.is_free, [from, home], is_there);
            let way = errand.run(&self.board, &self.homes, self.blank(), style, spend)?;
            self.slide(&way);
        }
        Ok(())
    }

    /// Puts `tiles` in their homes in the fewest moves that stay within `cells`. Returns the expansions.
    fn settle(&mut self, cells: &[usize], tiles: &[u16]) -> u64 {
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
            // One errand may begin by undoing the end of the last.
            if self.trail.len() > 1 && self.trail[self.trail.len() - 2] == cell {
                self.trail.pop();
            } else {
                self.trail.push(cell);
            }
        }
    }
}
