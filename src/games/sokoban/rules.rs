//! The moves of Sokoban. Every legal one is listed: the heuristics detect deadlocks.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use super::floor::{Cell, Cells, SIDE, each_way, place, shifted};
use crate::puzzle::Direction;
use crate::{Problem, Repeats};

pub(super) struct Level {
    pub(super) title: Option<String>,
    /// Its rows, without the player and the boxes that are in reach.
    pub(super) ground: Vec<Vec<u8>>,
    /// Where the player could walk if there were no boxes.
    pub(super) floor: Cells,
    /// Those on the floor, in order.
    pub(super) goals: Vec<Cell>,
    pub(super) boxes: Vec<Cell>,
    pub(super) player: Cell,
    /// Whether each step is a move, and not only each push.
    pub(super) counts_steps: bool,
    pub(super) why_unsolvable: Option<&'static str>,
}

/// Where only pushes count, two positions are equal if the player can walk from one to the other.
#[derive(Clone)]
pub(super) struct Position {
    /// In order.
    pub(super) boxes: SmallVec<[Cell; 12]>,
    pub(super) player: Cell,
    /// The first of the cells that are equivalent to the player's.
    region: Cell,
}

impl PartialEq for Position {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.region == other.region && self.boxes == other.boxes
    }
}

impl Eq for Position {}

impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.region, &self.boxes[..]).hash(hasher);
    }
}

/// The player goes in `direction` onto `cell`, from which a box may be pushed.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) cell: Cell,
    pub(super) direction: Direction,
    pub(super) is_push: bool,
}

impl Level {
    /// The position of these `boxes`, which leave `free` free.
    #[inline]
    fn position(&self, boxes: SmallVec<[Cell; 12]>, player: Cell, free: &Cells) -> Position {
        let first = (!self.counts_steps).then(|| free.around(player).iter().next()).flatten();
        Position { boxes, player, region: first.unwrap_or(player) }
    }

    /// `old` after a box has gone from one cell to another, and the player to a third.
    #[inline]
    fn moved(&self, old: &Position, [from, to, player]: [Cell; 3], free: &mut Cells) -> Position {
        let mut boxes = SmallVec::from_slice(&old.boxes);
        boxes.iter_mut().filter(|cell| **cell == from).for_each(|cell| *cell = to);
        boxes.sort_unstable();
        free.toggle(&[from, to]);
        let next = self.position(boxes, player, free);
        free.toggle(&[from, to]);
        next
    }

    /// The cells without a box, and those from which the player can make a move.
    #[inline]
    fn room(&self, position: &Position) -> (Cells, Cells) {
        let free = self.floor.toggled(&position.boxes);
        let player = position.player;
        let reach =
            if self.counts_steps { Cells::NONE.toggled(&[player]) } else { free.around(player) };
        (free, reach)
    }

    /// The moves, except the pushes that are not `wanted`.
    #[inline]
    pub(super) fn pushes(
        &self,
        position: &Position,
        wanted: impl Fn((Cell, Direction)) -> bool,
        mut visit: impl FnMut(Move, Position, u32),
    ) {
        let (mut free, reach) = self.room(position);
        self.walks(position, &free, &mut visit);
        for (cell, direction) in each_way(&position.boxes) {
            let [behind, to] = [-1, 1].map(|steps| shifted(cell, direction, steps));
            if reach.has(behind) && free.has(to) && wanted((cell, direction)) {
                let next = self.moved(position, [cell, to, cell], &mut free);
                visit(Move { cell, direction, is_push: true }, next, 1);
            }
        }
    }

    /// Where steps count, each is a move, and its own way back.
    #[inline]
    fn walks(&self, from: &Position, free: &Cells, visit: &mut impl FnMut(Move, Position, u32)) {
        for direction in Direction::ALL.into_iter().filter(|_| self.counts_steps) {
            let cell = shifted(from.player, direction, 1);
            if free.has(cell) {
                let next = self.position(SmallVec::from_slice(&from.boxes), cell, free);
                visit(Move { cell, direction, is_push: false }, next, 1);
            }
        }
    }
}

impl Problem for Level {
    type State = Position;
    type Action = Move;
    type Cost = u32;

    fn start(&self) -> Position {
        self.position(self.boxes[..].into(), self.player, &self.floor.toggled(&self.boxes))
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.boxes[..] == self.goals && self.why_unsolvable.is_none()
    }

    fn successors(&self, position: &Position, visit: impl FnMut(Move, Position, u32)) {
        self.pushes(position, |_| true, visit);
    }

    /// The player may end anywhere.
    fn goals(&self) -> Option<Vec<Position>> {
        let free = self.floor.toggled(&self.goals);
        let all = free.iter().map(|player| self.position(self.goals[..].into(), player, &free));
        Some(all.filter(|goal| goal.player == goal.region && self.is_goal(goal)).collect())
    }

    /// A push is undone by a pull, for which the player needs room to step back.
    fn predecessors(&self, position: &Position, mut visit: impl FnMut(Move, Position, u32)) {
        let (mut free, reach) = self.room(position);
        self.walks(position, &free, &mut visit);
        for (to, direction) in each_way(&position.boxes) {
            let [cell, player] = [-1, -2].map(|steps| shifted(to, direction, steps));
            if reach.has(cell) && free.has(player) {
                let before = self.moved(position, [to, cell, player], &mut free);
                visit(Move { cell, direction, is_push: true }, before, 1);
            }
        }
    }

    fn why_unsolvable(&self) -> Option<String> {
        self.why_unsolvable.map(str::to_owned)
    }

    fn has_tested_predecessors(&self) -> bool {
        true
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn repeats(&self) -> Repeats {
        Repeats::Frequent
    }

    fn features(&self, position: &Position, visit: impl FnMut(usize)) {
        let cols = self.ground.iter().map(Vec::len).max().unwrap_or(SIDE);
        let places = position.boxes.iter().map(|&cell| place(cell));
        places.map(|(row, col)| row * cols + col).for_each(visit);
    }

    fn heap_bytes(&self, position: &Position) -> usize {
        if position.boxes.spilled() { size_of_val(&position.boxes[..]) } else { 0 }
    }
}
