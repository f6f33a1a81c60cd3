//! The moves on a grid, its drawing and its heuristics.

use std::sync::Arc;

use crate::engine::{Lease, Limits, Stop};
use crate::games::lease;
use crate::games::notation::read_runs;
use crate::heuristic::Guarantee;
use crate::message::{Mention, message};
use crate::puzzle::{Direction, Error, Motion, NamedHeuristic, Picture, Puzzle, Scenery};
use crate::{Heuristic, Problem, Repeats};

/// The most rows or columns of a map.
pub(super) const MAX_SIDE: usize = 4096;
/// Every cost and estimate is a whole number of these. Their sums are then exact in an `f64` on
/// any map without terrain, so equally long paths compare equal, and rounding reopens no node.
const GRAIN: f64 = 1.0 / (1 << 28) as f64;
/// √2 rounded up, so that a straight line is never longer than a path.
const DIAGONAL: f64 = (std::f64::consts::SQRT_2 / GRAIN).ceil() * GRAIN;

/// Each move's name, and how it changes the row and the column. The straight ones come first.
const MOVES: [(&str, i32, i32); 8] = [
    ("up", -1, 0),
    ("down", 1, 0),
    ("left", 0, -1),
    ("right", 0, 1),
    ("up-left", -1, -1),
    ("up-right", -1, 1),
    ("down-left", 1, -1),
    ("down-right", 1, 1),
];

/// Cells are numbered row by row, including a border of walls that avoids any test for the edge.
pub(super) struct Map {
    rows: u16,
    cols: u16,
    is_open: Vec<bool>,
    /// What it costs to enter each cell of terrain. On any other map it is empty, and each costs 1.
    costs: Vec<u16>,
    /// The cost of the cheapest open cell.
    least_cost: f64,
    lease: Lease,
}

pub(super) struct Grid {
    pub(super) map: Arc<Map>,
    pub(super) start: u32,
    pub(super) goal: u32,
    pub(super) has_diagonals: bool,
    /// Whether its goal is a dot, so that a heuristic for several dots must work on it too.
    pub(super) is_pacman: bool,
}

impl Map {
    /// A map of `rows` and `cols`, each at most `MAX_SIDE`, given by column and row.
    pub(super) fn new(
        (rows, cols): (usize, usize),
        is_open: impl Fn(usize, usize) -> bool,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let side = |length| u16::try_from(length).expect("a map is at most 4096 each way");
        let lease = lease(limits, (rows + 2) * (cols + 2))?;
        let (is_open, costs) = (bordered((rows, cols), is_open), Vec::new());
        Ok(Self { rows: side(rows), cols: side(cols), is_open, costs, least_cost: 1.0, lease })
    }

    /// This map as terrain.
    pub(super) fn with_costs(mut self, cost: impl Fn(usize, usize) -> u16) -> Result<Self, Stop> {
        self.lease.resize(3 * self.is_open.len())?;
        self.costs = bordered(self.size(), cost);
        let open = self.costs.iter().zip(&self.is_open).filter(|(_, is_open)| **is_open);
        self.least_cost = open.map(|(&cost, _)| cost).min().map_or(1.0, f64::from);
        Ok(self)
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.rows.into(), self.cols.into())
    }

    /// Each open cell of terrain, and what it costs to enter it.
    pub(super) fn costs(&self) -> impl Iterator<Item = (usize, u16)> {
        self.costs.iter().copied().enumerate().filter(|&(cell, _)| self.is_open[cell])
    }

    /// The cell in column `x` and row `y`, or what is wrong with it.
    pub(super) fn open_cell(&self, x: usize, y: usize) -> Result<u32, String> {
        let (rows, cols) = self.size();
        if x >= cols || y >= rows {
            let size = format!("{cols} wide and {rows} high");
            return Err(format!("{x},{y} is outside the map, which is {size}"));
        }
        let cell = (y + 1) * (cols + 2) + x + 1;
        let open = u32::try_from(cell).ok().filter(|_| self.is_open[cell]);
        open.ok_or_else(|| format!("{x},{y} is a wall"))
    }

    /// The row and the column of `cell`.
    pub(super) fn place(&self, cell: u32) -> (u32, u32) {
        let stride = u32::from(self.cols) + 2;
        (cell / stride - 1, cell % stride - 1)
    }

    /// The rows as text, with each of `marks` on its cell. With `shows_costs`, terrain has its
    /// numbers, and a mark stands before one.
    pub(super) fn drawn(
        &self,
        marks: impl IntoIterator<Item = (u32, u8)>,
        shows_costs: bool,
    ) -> Vec<String> {
        let mut cells: Vec<_> =
            self.is_open.iter().map(|&open| if open { b'.' } else { b'#' }).collect();
        marks.into_iter().for_each(|(cell, mark)| cells[cell as usize] = mark);
        let (rows, cols) = self.size();
        let width =
            self.costs.iter().max().filter(|_| shows_costs).map(|most| most.to_string().len() + 1);
        let text = |y: usize| {
            let row = (1..=cols).map(|x| y * (cols + 2) + x);
            let Some(width) = width else {
                return row.map(|cell| char::from(cells[cell])).collect();
            };
            let words = row.map(|cell| match cells[cell] {
                b'#' => format!("{:>width$}", "#"),
                b'.' => format!("{:>width$}", self.costs[cell]),
                mark => format!("{:>width$}", format!("{}{}", char::from(mark), self.costs[cell])),
            });
            words.collect::<Vec<_>>().join(" ")
        };
        (1..=rows).map(text).collect()
    }
}

/// The value of each cell, by column and row, inside a border of defaults.
fn bordered<T: Clone + Default>(
    (rows, cols): (usize, usize),
    value: impl Fn(usize, usize) -> T,
) -> Vec<T> {
    let mut cells = vec![T::default(); (rows + 2) * (cols + 2)];
    for (y, row) in cells.chunks_mut(cols + 2).skip(1).take(rows).enumerate() {
        row[1..=cols].iter_mut().enumerate().for_each(|(x, cell)| *cell = value(x, y));
    }
    cells
}

impl Problem for Grid {
    type State = u32;
    /// A place in `MOVES`.
    type Action = usize;
    type Cost = f64;

    fn start(&self) -> u32 {
        self.start
    }

    fn is_goal(&self, cell: &u32) -> bool {
        *cell == self.goal
    }

    #[inline]
    fn successors(&self, cell: &u32, mut visit: impl FnMut(usize, u32, f64)) {
        let stride = i32::from(self.map.cols) + 2;
        let shifted = |down: i32, right: i32| cell.wrapping_add_signed(down * stride + right);
        let is_open = |down, right| self.map.is_open[shifted(down, right) as usize];
        let count = if self.has_diagonals { 8 } else { 4 };
        for (number, &(_, down, right)) in MOVES.iter().enumerate().take(count) {
            // A diagonal cuts no corner.
            if is_open(down, right) && is_open(down, 0) && is_open(0, right) {
                let (next, length) =
                    (shifted(down, right), if number < 4 { 1.0 } else { DIAGONAL });
                let cost = self.map.costs.get(next as usize);
                visit(number, next, cost.map_or(length, |&cost| length * f64::from(cost)));
            }
        }
    }

    fn goals(&self) -> Option<Vec<u32>> {
        Some(vec![self.goal])
    }

    /// A move can always be undone, but on terrain it costs what its last cell does.
    fn predecessors(&self, cell: &u32, mut visit: impl FnMut(usize, u32, f64)) {
        let price = self.map.costs.get(*cell as usize).map_or(1.0, |&cost| f64::from(cost));
        self.successors(cell, |number, from, _| {
            visit(number, from, if number < 4 { price } else { DIAGONAL * price });
        });
    }

    fn has_tested_predecessors(&self) -> bool {
        true
    }

    fn has_unit_costs(&self) -> bool {
        !self.has_diagonals && self.map.costs.is_empty()
    }

    fn repeats(&self) -> Repeats {
        Repeats::Frequent
    }
}

/// The length of the path to the goal if there were no walls, and every cell were as cheap as the
/// cheapest. Each is consistent, and so admissible, because it obeys the triangle inequality and
/// measures no move above its cost.
#[derive(Clone, Copy)]
enum Distance {
    /// In a straight line.
    Euclidean,
    /// By straight and diagonal moves.
    Octile,
    /// By straight moves. It would measure a diagonal as 2, so it is refused where those exist.
    Manhattan,
}

impl Distance {
    #[inline]
    fn between(self, grid: &Grid, cell: u32, end: u32) -> f64 {
        let (at, goal) = (grid.map.place(cell), grid.map.place(end));
        let (rows, cols) = (f64::from(at.0.abs_diff(goal.0)), f64::from(at.1.abs_diff(goal.1)));
        let length = match self {
            Self::Euclidean => ((rows * rows + cols * cols).sqrt() / GRAIN).floor() * GRAIN,
            Self::Octile => (rows - cols).abs() + DIAGONAL * rows.min(cols),
            Self::Manhattan => rows + cols,
        };
        length * grid.map.least_cost
    }
}

impl Heuristic<Grid> for Distance {
    type Memo = ();

    #[inline]
    fn estimate(&self, grid: &Grid, cell: &u32) -> Option<f64> {
        Some(self.between(grid, *cell, grid.goal))
    }

    fn estimate_back(&self, grid: &Grid, cell: &u32) -> Option<f64> {
        Some(self.between(grid, *cell, grid.start))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

impl Puzzle for Grid {
    fn draw(&self, cell: &u32) -> String {
        let walker = if *cell == self.goal { b'@' } else { b'S' };
        self.map.drawn([(self.goal, b'G'), (*cell, walker)], true).join("\n")
    }

    fn name_move(&self, number: &usize) -> String {
        MOVES[*number].0.to_owned()
    }

    fn read_solution(&self, text: &str) -> Option<Vec<String>> {
        read_runs(self, text)
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        let manhattan = |grid: &Self, _: &_| {
            if grid.has_diagonals {
                let message =
                    "manhattan overestimates where diagonals are allowed; use octile, or ";
                return Err(Error::from(message![message, Mention::setting("neighbours", "4")]));
            }
            Ok(Distance::Manhattan)
        };
        let distance =
            |name, about, kind: Distance| NamedHeuristic::new(name, about, move |_| kind);
        let about = "rows plus columns to the goal; 4-way only";
        vec![
            distance("euclidean", "the straight-line distance to the goal", Distance::Euclidean),
            distance("octile", "the distance with diagonal moves and no walls", Distance::Octile),
            NamedHeuristic::try_new("manhattan", about, manhattan),
        ]
    }

    fn best_heuristic(&self) -> &'static str {
        if self.has_diagonals { "octile" } else { "manhattan" }
    }

    fn to_json(&self, cell: &u32) -> String {
        let [at, goal] = [*cell, self.goal].map(|cell| self.map.place(cell)).map(|(y, x)| [x, y]);
        let mut state = serde_json::json!({ "at": at, "goal": goal });
        if self.is_pacman {
            state["left"] = (at != goal).then_some(goal).into_iter().collect();
        }
        state.to_string()
    }

    fn picture(&self, cell: &u32) -> Picture {
        let (row, col) = self.map.place(*cell);
        Picture::Cell { row: row as usize, col: col as usize }
    }

    fn scenery(&self) -> Option<Scenery> {
        let (row, col) = self.map.place(self.goal);
        Some(Scenery::Map { rows: self.map.drawn([], false), goal: (row as usize, col as usize) })
    }

    fn motion(&self, number: &usize) -> Option<Motion> {
        Some(Motion::new(None, *Direction::ALL.get(*number)?, 1))
    }

    fn draw_path(&self, cells: &[u32]) -> Option<String> {
        let ends =
            [(self.goal, b'G'), (self.start, if self.start == self.goal { b'@' } else { b'S' })];
        Some(self.map.drawn(cells.iter().map(|&cell| (cell, b'*')).chain(ends), true).join("\n"))
    }
}
