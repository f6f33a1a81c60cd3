//! A map while its cells are read, row by row.

use std::sync::Arc;

use super::GridTask;
use super::lines::{GOALS, GridLine, STARTS};
use super::rules::{MAX_SIDE, Map};
use crate::engine::Limits;
use crate::games::notation::Cell;
use crate::games::waypoints::MOST_PLACES;
use crate::input::Result;

/// The letters that may mark a start and a goal together.
const PAIRS: [(char, char); 5] = [('S', 'G'), ('S', 'E'), ('A', 'B'), ('P', '.'), ('@', '@')];

#[derive(Default)]
pub(super) struct MapBuilder {
    is_open: Vec<bool>,
    /// What it costs to enter each cell. It is empty unless the map is terrain.
    pub(super) costs: Vec<u16>,
    rows: usize,
    cols: usize,
    /// The mark and the place of the start, and of the goal.
    ends: [Option<(char, (usize, usize))>; 2],
    /// The places to visit. It keeps only enough of them to tell that there are too many.
    places: Vec<(usize, usize)>,
}

impl MapBuilder {
    /// The column and the row of the next cell.
    pub(super) fn place(&self) -> (usize, usize) {
        (self.is_open.len() - self.rows * self.cols, self.rows)
    }

    /// Whether this row has as many cells as the first.
    pub(super) fn is_row_full(&self) -> bool {
        self.rows > 0 && self.place().0 == self.cols
    }

    /// The start, the goal and the places to visit.
    pub(super) fn ends(&self) -> impl Iterator<Item = (usize, usize)> {
        self.ends.into_iter().flatten().map(|(_, place)| place).chain(self.places.iter().copied())
    }

    /// Makes the next cell a place to visit.
    pub(super) fn mark_place(&mut self) {
        self.places.extend((self.places.len() < 2 * MOST_PLACES).then_some(self.place()));
    }

    /// Makes the next cell the start or the goal, as `mark` says.
    pub(super) fn mark_end(&mut self, mark: char, cell: &Cell) -> Result<()> {
        let roles =
            [("start", STARTS.contains(&mark)), ("goal", GOALS.contains(&mark) || mark == '.')];
        let place = self.place();
        for (end, (name, is_marked)) in self.ends.iter_mut().zip(roles) {
            if is_marked && end.replace((mark, place)).is_some() {
                return Err(cell.error(format!("this is a second {name}; expected one")));
            }
        }
        let message = "expected the start and the goal to be marked S and G, S and E, or A and B";
        let [Some((start, _)), Some((goal, _))] = self.ends else { return Ok(()) };
        if PAIRS.contains(&(start, goal)) { Ok(()) } else { Err(cell.error(message)) }
    }

    pub(super) fn push(&mut self, is_open: bool, row: &GridLine) -> Result<()> {
        if self.place().0 == MAX_SIDE {
            return Err(row.error(format!("a map may be at most {MAX_SIDE}x{MAX_SIDE}")));
        }
        self.is_open.push(is_open);
        Ok(())
    }

    pub(super) fn end_row(&mut self, row: &GridLine) -> Result<()> {
        let (length, width) = (self.place().0, self.cols);
        if self.rows > 0 && length != width {
            let message = format!("this row has {length} cells; expected {width}, as in the first");
            return Err(row.error(message));
        }
        (self.rows, self.cols) = (self.rows + 1, length);
        Ok(())
    }

    /// `form` is what messages call the map.
    pub(super) fn into_task(self, form: &'static str, limits: &Limits) -> Result<GridTask> {
        let at = |x: usize, y: usize| y * self.cols + x;
        let map = Map::new((self.rows, self.cols), |x, y| self.is_open[at(x, y)], limits)?;
        let map =
            if self.costs.is_empty() { map } else { map.with_costs(|x, y| self.costs[at(x, y)])? };
        let [start, goal] = self.ends.map(|end| end.map(|(_, place)| place));
        let (map, is_pacman) = (Arc::new(map), matches!(self.ends[0], Some(('P', _))));
        Ok(GridTask { form, map, water: None, start, goal, places: self.places, is_pacman })
    }
}
