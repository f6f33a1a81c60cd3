//! The pushes that one box needs, if it is alone in the level.

use std::collections::VecDeque;

use super::floor::{Cell, Cells, SIDE, shifted};
use super::rules::{Level, Position};
use crate::engine::{Lease, Limits, Stop};
use crate::games::lease;
use crate::puzzle::Direction;

/// The distance to where a box cannot get.
pub(super) const NEVER: u16 = u16::MAX;

/// A box in a doorway splits the floor, and can be pushed only from the player's side. So a spot is a
/// box's cell together with that side.
pub(super) struct Spots {
    floor: Cells,
    /// For each cell of the floor, its number.
    numbers: Vec<usize>,
    count: usize,
    /// For the numbers of a box's cell and the player's, the first side of the box that is in reach.
    sides: Vec<u8>,
    _lease: Lease,
}

/// For each spot, its distance from each of some ends.
pub(super) struct Distances {
    ends: usize,
    table: Vec<u16>,
    /// The least of each spot's.
    nearest: Vec<u16>,
    _lease: Lease,
}

impl Spots {
    pub(super) fn new(level: &Level, limits: &Limits) -> Result<Self, Stop> {
        let (floor, mut numbers) = (level.floor.clone(), vec![0; SIDE * SIDE]);
        floor.iter().zip(0..).for_each(|(cell, number)| numbers[usize::from(cell)] = number);
        let count = floor.iter().count();
        let lease = lease(limits, count * count)?;
        let mut sides = vec![0; count * count];
        for (cell, sides) in floor.iter().zip(sides.chunks_mut(count)) {
            limits.check()?;
            let free = floor.toggled(&[cell]);
            let is_free = |&side: &Direction| free.has(shifted(cell, side, 1));
            for side in Direction::ALL.into_iter().rev().filter(is_free) {
                for player in free.around(shifted(cell, side, 1)).iter() {
                    sides[numbers[usize::from(player)]] = side as u8;
                }
            }
        }
        Ok(Self { floor, numbers, count, sides, _lease: lease })
    }

    #[inline]
    fn spot(&self, cell: Cell, player: Cell) -> usize {
        let [cell, player] = [cell, player].map(|cell| self.numbers[usize::from(cell)]);
        4 * cell + usize::from(self.sides[cell * self.count + player])
    }

    pub(super) fn to_goals(&self, level: &Level, limits: &Limits) -> Result<Distances, Stop> {
        let beside = |&goal: &Cell| Direction::ALL.map(|side| (goal, shifted(goal, side, 1)));
        self.measure(level.goals.iter().map(beside), -1, limits)
    }

    pub(super) fn after_start(&self, level: &Level, limits: &Limits) -> Result<Distances, Stop> {
        self.measure(level.boxes.iter().map(|&cell| [(cell, level.player); 4]), 1, limits)
    }

    /// A breadth-first search from each end, which is a box and some cells of the player. It pushes
    /// if `way` is 1, and pulls if it is -1.
    fn measure(
        &self,
        ends: impl ExactSizeIterator<Item = [(Cell, Cell); 4]>,
        way: i16,
        limits: &Limits,
    ) -> Result<Distances, Stop> {
        let count = ends.len();
        let lease = lease(limits, 4 * self.count * (count + 1) * size_of::<u16>())?;
        let mut nearest = vec![NEVER; 4 * self.count];
        let mut table = vec![NEVER; 4 * self.count * count];
        for (end, starts) in ends.enumerate() {
            limits.check()?;
            let mut queue = VecDeque::from(starts.map(|(cell, player)| (cell, player, 0)));
            while let Some((cell, player, pushes)) = queue.pop_front() {
                let spot = self.spot(cell, player);
                let is_on_floor = self.floor.has(cell) && self.floor.has(player);
                if !is_on_floor || table[spot * count + end] != NEVER {
                    continue;
                }
                table[spot * count + end] = pushes;
                nearest[spot] = nearest[spot].min(pushes);
                for direction in Direction::ALL {
                    let behind = shifted(cell, direction, -1);
                    if self.floor.has(behind) && self.spot(cell, behind) == spot {
                        let [cell, player] = [cell, behind].map(|at| shifted(at, direction, way));
                        queue.push_back((cell, player, pushes + 1));
                    }
                }
            }
        }
        Ok(Distances { ends: count, table, nearest, _lease: lease })
    }

    /// The sum of each box's distance from its nearest end.
    #[inline]
    pub(super) fn nearest(&self, position: &Position, distances: &Distances) -> Option<usize> {
        let least =
            position.boxes.iter().map(|&cell| distances.nearest[self.spot(cell, position.player)]);
        least.map(|pushes| (pushes != NEVER).then_some(usize::from(pushes))).sum()
    }

    /// The distance from each end of a box on `cell`.
    #[inline]
    pub(super) fn row<'a>(&self, cell: Cell, player: Cell, distances: &'a Distances) -> &'a [u16] {
        &distances.table[self.spot(cell, player) * distances.ends..][..distances.ends]
    }

    /// The cells from which a box can reach some goal, with the player on some side.
    pub(super) fn alive(&self, to_goals: &Distances) -> Cells {
        let rows = self.floor.iter().zip(to_goals.nearest.chunks(4));
        let cells = rows.filter(|(_, row)| row.iter().any(|&pushes| pushes != NEVER));
        Cells::NONE.toggled(&cells.map(|(cell, _)| cell).collect::<Vec<_>>())
    }
}
