//! Heuristics for Sokoban, from weak to strong. Each counts pushes, and every push is a step, so they
//! serve both metrics.

use smallvec::{SmallVec, smallvec};

use super::corrals::forced_pushes;
use super::distances::{Distances, NEVER, Spots};
use super::floor::{Cell, Cells, SIDE, shifted};
use super::groups::Groups;
use super::rules::{Level, Move, Position};
use crate::Heuristic;
use crate::engine::{Limits, Stop};
use crate::games::cells::distance;
use crate::heuristic::Guarantee;
use crate::puzzle::Direction;

/// Each is consistent, and so admissible: it is the exact cost of a relaxed problem, in which every
/// push of the real one is still a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// A box may jump anywhere.
    Misplaced,
    /// A box may go through walls, and share a goal.
    Manhattan,
    /// Each box is alone in the level, and may share a goal. One that can reach none is a dead end.
    Nearest,
    /// Each box is alone, but needs a goal of its own.
    Matching,
    /// The same, and a box that [can never move again](Estimate::is_frozen) must be on a goal.
    Deadlocks,
    /// The same, and [every few boxes](Groups) must be able to reach goals together. It also leaves
    /// out the pushes that [can be made later](super::corrals).
    Corrals,
}

pub(super) struct Estimate {
    kind: Kind,
    spots: Spots,
    to_goals: Distances,
    after_start: Distances,
    alive: Cells,
    groups: Option<Groups>,
}

impl Estimate {
    pub(super) fn new(level: &Level, kind: Kind, limits: &Limits) -> Result<Self, Stop> {
        let spots = Spots::new(level, limits)?;
        let to_goals = spots.to_goals(level, limits)?;
        let after_start = spots.after_start(level, limits)?;
        let alive = spots.alive(&to_goals);
        let groups = if kind == Kind::Corrals { Groups::new(level, &alive, limits)? } else { None };
        Ok(Self { kind, spots, to_goals, after_start, alive, groups })
    }

    #[inline]
    fn towards(&self, ends: &[Cell], distances: &Distances, position: &Position) -> Option<u32> {
        let boxes = position.boxes.iter();
        let apart = |one: Cell, other: Cell| distance(one.into(), other.into(), SIDE);
        let pushes: usize = match self.kind {
            Kind::Misplaced => boxes.filter(|cell| !ends.contains(cell)).count(),
            Kind::Manhattan => {
                boxes.filter_map(|&cell| ends.iter().map(|&end| apart(cell, end)).min()).sum()
            }
            Kind::Nearest => self.spots.nearest(position, distances)?,
            Kind::Matching | Kind::Deadlocks | Kind::Corrals => {
                let rows = boxes.map(|&cell| self.spots.row(cell, position.player, distances));
                return least_matching(&rows.collect::<SmallVec<[_; 32]>>());
            }
        };
        pushes.try_into().ok()
    }

    /// Whether a box that is not on a goal can never move, except to a cell from which it cannot
    /// reach a goal; or such boxes cut a goal off from the player.
    ///
    /// At first all boxes count as frozen. A box is not frozen if, along a row or a column, it has
    /// neither a wall nor a frozen box beside it, and a goal can be reached from one of those two
    /// cells. None of the remaining boxes can be the first to move, so a solvable position is never
    /// called frozen.
    #[inline]
    fn is_frozen(&self, level: &Level, position: &Position) -> bool {
        let mut free = level.floor.toggled(&position.boxes);
        let mut frozen: SmallVec<[Cell; 32]> = SmallVec::from_slice(&position.boxes);
        let mut before = 0;
        while before != frozen.len() {
            before = frozen.len();
            frozen.retain(|&mut cell| {
                let can_move = [Direction::Up, Direction::Left].into_iter().any(|axis| {
                    let [one, other] = [1, -1].map(|way| shifted(cell, axis, way));
                    let is_open = free.has(one) && free.has(other);
                    is_open && (self.alive.has(one) || self.alive.has(other))
                });
                if can_move {
                    free.toggle(&[cell]);
                }
                !can_move
            });
        }
        if frozen.is_empty() {
            return false;
        }
        // They act as walls, so nothing behind them will ever change.
        let reach = free.around(position.player);
        let is_shut_off = |cell: &&Cell| !reach.has(**cell);
        !position.boxes.iter().filter(is_shut_off).eq(level.goals.iter().filter(is_shut_off))
    }
}

impl Heuristic<Level> for Estimate {
    type Memo = ();

    fn estimate(&self, level: &Level, position: &Position) -> Option<u32> {
        let has_lost_group = || self.groups.as_ref().is_some_and(|groups| !groups.allow(position));
        if self.kind >= Kind::Deadlocks && (self.is_frozen(level, position) || has_lost_group()) {
            return None;
        }
        self.towards(&level.goals, &self.to_goals, position)
    }

    fn estimate_back(&self, level: &Level, position: &Position) -> Option<u32> {
        self.towards(&level.boxes, &self.after_start, position)
    }

    fn moves(&self, level: &Level, position: &Position, visit: impl FnMut(Move, Position, u32)) {
        let prunes = self.kind == Kind::Corrals && !level.counts_steps;
        let forced = prunes.then(|| forced_pushes(level, &self.alive, position)).flatten();
        let is_wanted = |push| forced.as_ref().is_none_or(|only| only.contains(&push));
        level.pushes(position, is_wanted, visit);
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// The least sum of one entry in each row and each column, or `None` if every choice has a `NEVER`.
///
/// It is the Hungarian method: each row in turn takes a column, by the cheapest chain of others
/// giving way. Prices on rows and columns keep every link of such a chain from being negative.
#[inline]
fn least_matching(rows: &[&[u16]]) -> Option<u32> {
    const FAR: i32 = i32::MAX / 2;
    #[derive(Clone, Copy)]
    struct Column {
        price: i32,
        holder: Option<usize>,
        /// The cost of the cheapest chain that ends here, and the column before it in that chain.
        gap: i32,
        after: Option<usize>,
        is_reached: bool,
    }
    let unheld = Column { price: 0, holder: None, gap: FAR, after: None, is_reached: false };
    let mut columns: SmallVec<[_; 16]> = smallvec![unheld; rows.first().map_or(0, |row| row.len())];
    let (columns, mut total) = (&mut columns[..], 0);
    for first in 0..rows.len() {
        let (mut row, mut last, mut base) = (first, None, 0);
        let (mut end, length) = loop {
            let mut nearest = (0, FAR);
            for (at, (column, &entry)) in columns.iter_mut().zip(rows[row]).enumerate() {
                let gap = if entry == NEVER { FAR } else { base + i32::from(entry) - column.price };
                if !column.is_reached && gap < column.gap {
                    (column.gap, column.after) = (gap, last);
                }
                if !column.is_reached && column.gap < nearest.1 {
                    nearest = (at, column.gap);
                }
            }
            let (at, gap) = Some(nearest).filter(|&(_, gap)| gap < FAR)?;
            columns[at].is_reached = true;
            let Some(holder) = columns[at].holder else { break nearest };
            (row, last, base) =
                (holder, Some(at), gap - i32::from(rows[holder][at]) + columns[at].price);
        };
        total += length;
        while let Some(before) = columns[end].after {
            (columns[end].holder, end) = (columns[before].holder, before);
        }
        columns[end].holder = Some(first);
        for column in &mut *columns {
            let price = column.price + if column.is_reached { column.gap - length } else { 0 };
            *column = Column { price, holder: column.holder, ..unheld };
        }
    }
    total.try_into().ok()
}
