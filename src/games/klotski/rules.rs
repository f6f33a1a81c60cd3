//! The moves of Klotski, its drawing and its heuristics.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::games::cells::distance;
use crate::games::notation::draw_cells;
use crate::games::options::Metric;
use crate::heuristic::Guarantee;
use crate::puzzle::{Direction, Exit, Motion, NamedHeuristic, Picture, Piece, Puzzle, Role};
use crate::{Heuristic, Problem, Repeats};

/// A set of cells is a `u128`.
pub(super) const MAX_CELLS: usize = 128;

pub(super) struct Klotski {
    rows: usize,
    cols: usize,
    metric: Metric,
    /// The blocks at the start: the target, then the others by shape and place.
    blocks: Vec<Piece>,
    /// The cells that each would cover with its corner in cell 0.
    shapes: Vec<u128>,
    walls: Vec<Piece>,
    wall_cells: u128,
    /// The cell of the target's corner at the goal.
    exit: usize,
}

/// Where the blocks are. Those of one shape are kept in the order of their cells, and labels are
/// left out of comparisons, so boards that differ only in labels are one state.
#[derive(Clone)]
pub(super) struct Position {
    corners: SmallVec<[u8; 16]>,
    /// Which of `Klotski::blocks` is at each corner.
    labels: SmallVec<[u8; 16]>,
}

#[derive(Clone)]
pub(super) struct Move {
    label: u8,
    route: SmallVec<[Direction; 8]>,
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.corners == other.corners
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(&self.corners);
    }
}

impl Problem for Klotski {
    type State = Position;
    type Action = Move;
    type Cost = u32;

    fn start(&self) -> Position {
        let corners = self.blocks.iter().map(|block| byte(block.row * self.cols + block.col));
        Position { corners: corners.collect(), labels: (0..self.blocks.len()).map(byte).collect() }
    }

    fn is_goal(&self, position: &Position) -> bool {
        usize::from(position.corners[0]) == self.exit
    }

    /// A breadth-first search for each block: one step, or as far as it can go around corners.
    fn successors(&self, position: &Position, mut visit: impl FnMut(Move, Position, u32)) {
        let occupied = self.bodies(position).fold(self.wall_cells, |all, body| all | body);
        for (slot, body) in self.bodies(position).enumerate() {
            let (block, start) = (&self.blocks[slot], usize::from(position.corners[slot]));
            let corners_fit = (self.rows - block.rows + 1, self.cols - block.cols + 1);
            let mut stops = SmallVec::<[_; 4]>::new();
            stops.push(((start / self.cols, start % self.cols), SmallVec::new()));
            let (mut reached, mut next) = (1_u128 << start, 0);
            while next < stops.len() && (next == 0 || self.metric == Metric::Slides) {
                for direction in Direction::ALL {
                    let Some((row, col)) = direction.step(stops[next].0, corners_fit) else {
                        continue;
                    };
                    let corner = row * self.cols + col;
                    if reached >> corner & 1 == 0
                        && (self.shapes[slot] << corner) & occupied & !body == 0
                    {
                        reached |= 1 << corner;
                        let mut route = stops[next].1.clone();
                        route.push(direction);
                        stops.push(((row, col), route.clone()));
                        let action = Move { label: position.labels[slot], route };
                        visit(action, self.moved(position, slot, corner), 1);
                    }
                }
                next += 1;
            }
        }
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn repeats(&self) -> Repeats {
        Repeats::Frequent
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        if position.corners.spilled() { 2 * position.corners.capacity() + 16 } else { 0 }
    }
}

impl Klotski {
    /// `pieces` must hold exactly one target, which can be centred.
    pub(super) fn new(rows: usize, cols: usize, pieces: Vec<Piece>, metric: Metric) -> Self {
        let (walls, mut blocks): (Vec<_>, Vec<_>) =
            pieces.into_iter().partition(|piece| piece.role == Role::Wall);
        blocks.sort_by_key(|block| {
            (block.role != Role::Target, block.rows, block.cols, block.row, block.col)
        });
        let shape = |block: &Piece| {
            (0..block.rows).map(|row| ((1 << block.cols) - 1) << (row * cols)).sum()
        };
        let wall_cells = walls.iter().map(|wall| 1 << (wall.row * cols + wall.col)).sum();
        let exit = (rows - blocks[0].rows) * cols + (cols - blocks[0].cols) / 2;
        let shapes = blocks.iter().map(shape).collect();
        Self { rows, cols, metric, blocks, shapes, walls, wall_cells, exit }
    }

    fn bodies(&self, position: &Position) -> impl Iterator<Item = u128> {
        self.shapes.iter().zip(&position.corners).map(|(shape, corner)| shape << corner)
    }

    /// `position` with the block in `slot` at `corner`, and its shape's blocks back in order.
    fn moved(&self, position: &Position, mut slot: usize, corner: usize) -> Position {
        let mut next = Position {
            corners: SmallVec::from_slice(&position.corners),
            labels: SmallVec::from_slice(&position.labels),
        };
        next.corners[slot] = byte(corner);
        loop {
            let is_disorder = |first: usize| {
                first > 0
                    && self.shapes.get(first + 1) == self.shapes.get(first)
                    && next.corners[first] > next.corners[first + 1]
            };
            let other = match slot {
                1.. if is_disorder(slot) => slot + 1,
                1.. if is_disorder(slot - 1) => slot - 1,
                _ => return next,
            };
            next.corners.swap(slot, other);
            next.labels.swap(slot, other);
            slot = other;
        }
    }

    fn pieces(&self, position: &Position) -> Vec<Piece> {
        let placed = position.corners.iter().zip(&position.labels).map(|(&corner, &label)| {
            let (row, col) = (usize::from(corner) / self.cols, usize::from(corner) % self.cols);
            Piece { row, col, ..self.blocks[usize::from(label)].clone() }
        });
        placed.chain(self.walls.iter().cloned()).collect()
    }

    /// What is written in each cell.
    fn labels(&self, position: &Position) -> Vec<String> {
        let mut labels = vec!["-".to_owned(); self.rows * self.cols];
        for piece in self.pieces(position) {
            for row in piece.row..piece.row + piece.rows {
                labels[row * self.cols + piece.col..][..piece.cols].fill(piece.label.clone());
            }
        }
        labels
    }
}

/// The target's own moves to the exit and, if `counts_blockers`, one for each block on the exit.
///
/// Both are consistent, and so admissible: a move brings the target one step nearer (or, as a
/// slide, all the way), or takes one block off the exit, and never does both.
struct ToExit {
    counts_blockers: bool,
}

impl Heuristic<Klotski> for ToExit {
    type Memo = ();

    fn estimate(&self, klotski: &Klotski, position: &Position) -> Option<u32> {
        let exit = klotski.exit;
        let steps = distance(position.corners[0].into(), exit, klotski.cols);
        let own = if klotski.metric == Metric::Steps { steps } else { steps.min(1) };
        let is_on_exit =
            |body: &u128| self.counts_blockers && body & (klotski.shapes[0] << exit) != 0;
        Some(byte(own + klotski.bodies(position).skip(1).filter(is_on_exit).count()).into())
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

impl Puzzle for Klotski {
    fn draw(&self, position: &Position) -> String {
        draw_cells(&self.labels(position), self.cols, true).0
    }

    /// `A down`, `N left 2`, or `N down right` around a corner.
    fn name_move(&self, action: &Move) -> String {
        let legs = action.route.chunk_by(PartialEq::eq).map(|leg| match leg.len() {
            1 => format!(" {}", leg[0].name()),
            steps => format!(" {} {steps}", leg[0].name()),
        });
        legs.fold(self.blocks[usize::from(action.label)].label.clone(), |name, leg| name + &leg)
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        let to_exit = |name, about, counts_blockers| {
            NamedHeuristic::new(name, about, move |_| ToExit { counts_blockers })
        };
        vec![
            to_exit("distance", "the big block's own moves to the exit", false),
            to_exit("blocking", "distance, plus the blocks that cover the exit", true),
        ]
    }

    fn to_json(&self, position: &Position) -> String {
        self.labels(position).chunks(self.cols).collect::<serde_json::Value>().to_string()
    }

    fn picture(&self, position: &Position) -> Picture {
        let exit = Some(Exit::new(Direction::Down, self.exit % self.cols, self.blocks[0].cols));
        Picture::Tray { rows: self.rows, cols: self.cols, pieces: self.pieces(position), exit }
    }

    fn motion(&self, Move { label, route }: &Move) -> Option<Motion> {
        let label = &self.blocks[usize::from(*label)].label;
        let is_straight = route.iter().all(|&way| way == route[0]);
        is_straight.then(|| Motion::new(Some(label), route[0], route.len()))
    }
}

fn byte(small: usize) -> u8 {
    u8::try_from(small).expect("a board has at most 128 cells")
}
