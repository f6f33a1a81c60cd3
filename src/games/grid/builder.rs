//! A map while its cells are read, row by row.

use std::sync::Arc;

use super::GridTask;
use super::lines::{GOALS, GridLine, STARTS};
use super::rules::{MAX_SIDE, Map};
use crate::engine::Limits;
use crate::games::notation::Cell;
use crate::puzzle::InputError;

/// The letters that may mark a start and a goal together.
const PAIRS: [(char, char); 5] = [('S', 'G'), ('S', 'E'), ('A', 'B'), ('P', '.'), ('@', '@')];

#[derive(Default)]
pub(super) struct MapBuilder {
    is_open: Vec<bool>,
    /// Empty, unless it is terrain.
    costs: Vec<u16>,
    rows: usize,
    cols: usize,
    /// The mark and the place of the start, and of the goal.
    ends: [Option<(char, (usize, usize))>; 2],
}

impl MapBuilder {
    /// The column and the row of the next cell.
    pub(super) fn place(&self) -> (usize, usize) {
        (self.is_open.len() - self.rows * self.cols, self.rows)
    }

    pub(super) fn ends(&self) -> impl Iterator<Item = (usize, usize)> {
        self.ends.into_iter().flatten().map(|(_, place)| place)
    }

    /// Makes the next cell the start or the goal, as `mark` says.
    pub(super) fn mark_end(&mut self, mark: char, cell: &Cell) -> Result<(), InputError> {
        let roles =
            [("start", STARTS.contains(&mark)), ("goal", GOALS.contains(&mark) || mark == '.')];
        let place = self.place();
        for (end, (name, is_marked)) in self.ends.iter_mut().zip(roles) {
            if is_marked && end.replace((mark, place)).is_some() {
                return Err(cell.error(format!("this is a second {name}; expected one")));
            }
        }
        match self.ends {
            [Some((start, _)), Some((goal, _))] if !PAIRS.contains(&(start, goal)) => Err(cell
                .error(
                    "expected the start and the goal to be marked S and G, S and E, or A and B",
                )),
            _ => Ok(()),
        }
    }

    pub(super) fn push(&mut self, is_open: bool, row: &GridLine) -> Result<(), InputError> {
        if self.place().0 == MAX_SIDE {
            return Err(row.error(format!("a map may be at most {MAX_SIDE}x{MAX_SIDE}")));
        }
        self.is_open.push(is_open);
        Ok(())
    }

    /// Sets what it costs to enter the last cell.
    pub(super) fn push_cost(&mut self, cost: u16) {
        self.costs.push(cost);
    }

    pub(super) fn end_row(&mut self, row: &GridLine) -> Result<(), InputError> {
        let (length, width) = (self.place().0, self.cols);
        if self.rows > 0 && length != width {
            return Err(row
                .error(format!("this row has {length} cells; expected {width}, as in the first")));
        }
        (self.rows, self.cols) = (self.rows + 1, length);
        Ok(())
    }

    /// `form` is what messages call the map.
    pub(super) fn into_task(
        self,
        form: &'static str,
        limits: &Limits,
    ) -> Result<GridTask, InputError> {
        let at = |x: usize, y: usize| y * self.cols + x;
        let map = Map::new((self.rows, self.cols), |x, y| self.is_open[at(x, y)], limits)?;
        let map =
            if self.costs.is_empty() { map } else { map.with_costs(|x, y| self.costs[at(x, y)])? };
        let [start, goal] = self.ends.map(|end| end.map(|(_, place)| place));
        Ok(GridTask { form, map: Arc::new(map), water: None, start, goal })
    }
}
