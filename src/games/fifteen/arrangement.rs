//! A board of tiles as a plain list, the goals, and which boards can reach which.

use std::collections::HashSet;

use crate::games::cells::distance;
use crate::puzzle::{Direction, InputError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Arrangement {
    pub(super) rows: usize,
    pub(super) cols: usize,
    /// Row by row, each number from 0, the blank, exactly once.
    pub(super) tiles: Vec<u16>,
}

#[derive(Clone, Debug)]
pub(super) enum Goal {
    BlankLast,
    BlankFirst,
    /// Clockwise from the top left corner, with the blank last.
    Spiral,
    Given(Arrangement),
}

impl Goal {
    pub(super) const NAMED: [(&str, Self); 3] = [
        ("blank-last", Self::BlankLast),
        ("blank-first", Self::BlankFirst),
        ("spiral", Self::Spiral),
    ];

    pub(super) fn arrangement(&self, rows: usize, cols: usize) -> Result<Arrangement, InputError> {
        let count = rows * cols;
        let cells_in_order: Vec<_> = match self {
            Self::Given(goal) if (goal.rows, goal.cols) == (rows, cols) => return Ok(goal.clone()),
            Self::Given(Arrangement { rows: height, cols: width, .. }) => {
                let fault = format!("the board is {rows}x{cols}, but the goal is {height}x{width}");
                return Err(InputError::new(fault));
            }
            Self::BlankLast => (0..count - 1).collect(),
            Self::BlankFirst => (1..count).collect(),
            Self::Spiral => spiral(rows, cols),
        };
        let mut tiles = vec![0; count];
        for (&cell, tile) in cells_in_order[..count - 1].iter().zip(1..) {
            tiles[cell] = tile;
        }
        Ok(Arrangement { rows, cols, tiles })
    }
}

fn spiral(rows: usize, cols: usize) -> Vec<usize> {
    let turns = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let (mut place, mut cells) = ((0, 0), vec![0]);
    let mut taken = HashSet::from([place]);
    for turn in turns.into_iter().cycle().take(rows + cols + 2) {
        while let Some(next) = turn.step(place, (rows, cols)).filter(|&next| taken.insert(next)) {
            place = next;
            cells.push(next.0 * cols + next.1);
        }
    }
    cells
}

impl Arrangement {
    /// The cell of each tile.
    pub(super) fn cells_by_tile(&self) -> Vec<usize> {
        let mut cells = vec![0; self.tiles.len()];
        self.tiles.iter().enumerate().for_each(|(cell, &tile)| cells[usize::from(tile)] = cell);
        cells
    }

    /// The cell next to `cell` in `direction`.
    pub(super) fn neighbour(&self, cell: usize, direction: Direction) -> Option<usize> {
        let next = direction.step((cell / self.cols, cell % self.cols), (self.rows, self.cols));
        next.map(|(row, col)| row * self.cols + col)
    }

    /// Every move swaps two cells and takes the blank one step, so it flips both the parity of
    /// the permutation and that of the blank's distance from home. They must agree at the start.
    /// That is also enough (Johnson and Story, 1879).
    pub(super) fn can_reach(&self, goal: &Self) -> bool {
        let homes = goal.cells_by_tile();
        let mut wanted: Vec<_> = self.tiles.iter().map(|&tile| homes[usize::from(tile)]).collect();
        let mut swaps = 0;
        for cell in 0..wanted.len() {
            while wanted[cell] != cell {
                let other = wanted[cell];
                wanted.swap(cell, other);
                swaps += 1;
            }
        }
        (swaps + distance(self.cells_by_tile()[0], homes[0], self.cols)).is_multiple_of(2)
    }
}
