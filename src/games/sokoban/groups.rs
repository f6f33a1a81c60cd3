//! Deadlocks of a few boxes, all found beforehand by pulling that many boxes off the goals.
//!
//! Removing boxes never makes a level harder. So if some of its boxes could not reach goals even
//! with the rest gone, a position has no solution.

use smallvec::SmallVec;

use super::floor::{Cell, Cells, SIDE, shifted};
use super::rules::{Level, Position};
use crate::engine::{Lease, Limits, Stop};
use crate::games::lease;
use crate::puzzle::Direction;

const LARGEST: usize = 4;
/// Groups are as large as these allow: how many the level has room for, and how many a position has.
const MOST_IN_ALL: usize = 400_000;
const MOST_IN_A_POSITION: usize = 500;

type Group = SmallVec<[Cell; LARGEST]>;

pub(super) struct Groups {
    size: usize,
    /// For each cell, its number among those where a box may stand, and among those of the floor.
    alive: Vec<Option<u16>>,
    floor: Vec<usize>,
    /// `ranks[k][n]` is `n` choose `k + 1`. Their sum over a group's cells numbers the group.
    ranks: Vec<Vec<usize>>,
    count: usize,
    /// For each cell of the player, a bit for each group that can be solved from there.
    solvable: Vec<u64>,
    _lease: Lease,
}

fn choose(all: usize, some: usize) -> usize {
    let next = |ways: usize, taken| ways.saturating_mul(all.saturating_sub(taken)) / (taken + 1);
    (0..some).fold(1, next)
}

impl Groups {
    /// `None` if even pairs would be too many.
    pub(super) fn new(level: &Level, alive: &Cells, limits: &Limits) -> Result<Option<Self>, Stop> {
        let (boxes, places) = (level.boxes.len().max(level.goals.len()), alive.iter().count());
        let fits = |&size: &usize| {
            choose(places, size) <= MOST_IN_ALL && choose(boxes, size) <= MOST_IN_A_POSITION
        };
        // With all the boxes in one group, this would be the whole search.
        let Some(size) = (2..boxes.min(LARGEST + 1)).take_while(fits).last() else {
            return Ok(None);
        };
        let count = choose(places, size).next_multiple_of(64);
        let words = count / 64 * level.floor.iter().count();
        let lease = lease(limits, 8 * words)?;
        let (mut numbers, mut floor) = (vec![None; SIDE * SIDE], vec![0; SIDE * SIDE]);
        alive.iter().zip(0..).for_each(|(cell, number)| numbers[usize::from(cell)] = Some(number));
        level.floor.iter().zip(0..).for_each(|(cell, number)| floor[usize::from(cell)] = number);
        let ranks = (1..=size).map(|some| (0..places).map(|all| choose(all, some)).collect());
        let (ranks, solvable) = (ranks.collect(), vec![0; words]);
        let mut groups =
            Self { size, alive: numbers, floor, ranks, count, solvable, _lease: lease };
        groups.pull_from_goals(level, limits).map(|()| Some(groups))
    }

    fn pull_from_goals(&mut self, level: &Level, limits: &Limits) -> Result<(), Stop> {
        let mut ends = vec![Group::new()];
        for &goal in &level.goals {
            let short = ends.iter().filter(|end| end.len() < self.size);
            let longer = short.map(|end| end.iter().copied().chain([goal]).collect());
            ends.extend(longer.collect::<Vec<_>>());
        }
        for end in ends.iter().filter(|end| end.len() == self.size).collect::<Vec<_>>() {
            let mut waiting: Vec<_> =
                level.floor.toggled(end).iter().map(|player| (end.clone(), player)).collect();
            while let Some((group, player)) = waiting.pop() {
                let number = |cell: Cell| self.alive[usize::from(cell)].map(usize::from);
                let parts = group.iter().zip(&self.ranks).map(|(&at, row)| Some(row[number(at)?]));
                let Some(rank) = parts.sum::<Option<usize>>() else { continue };
                if self.is_solvable(self.floor[usize::from(player)] * self.count + rank) {
                    continue;
                }
                if rank % 1024 == 0 {
                    limits.check()?;
                }
                let free = level.floor.toggled(&group);
                let reach = free.around(player);
                for cell in reach.iter() {
                    let bit = self.floor[usize::from(cell)] * self.count + rank;
                    self.solvable[bit / 64] |= 1 << (bit % 64);
                }
                for (at, way) in (0..self.size).flat_map(|at| Direction::ALL.map(|way| (at, way))) {
                    let [cell, behind] = [1, 2].map(|steps| shifted(group[at], way, steps));
                    if reach.has(cell) && free.has(behind) {
                        let mut pulled = group.clone();
                        pulled[at] = cell;
                        pulled.sort_unstable();
                        waiting.push((pulled, behind));
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn is_solvable(&self, bit: usize) -> bool {
        self.solvable[bit / 64] >> (bit % 64) & 1 == 1
    }

    /// Whether every group of the boxes of `position` can be solved.
    #[inline]
    pub(super) fn allow(&self, position: &Position) -> bool {
        let numbers = position.boxes.iter().map(|&cell| self.alive[usize::from(cell)]);
        let first = self.floor[usize::from(position.player)] * self.count;
        let numbers: Option<SmallVec<[_; 32]>> = numbers.collect();
        numbers.is_some_and(|numbers| self.allow_with(&numbers, self.size, first))
    }

    /// The same, of the groups that take `more` of `numbers`, after those that add up to `bit`.
    fn allow_with(&self, numbers: &[u16], more: usize, bit: usize) -> bool {
        let mut bits =
            numbers.iter().map(|&number| bit + self.ranks[more - 1][usize::from(number)]);
        if more == 1 {
            return bits.all(|bit| self.is_solvable(bit));
        }
        let mut rest = bits.enumerate().skip(more - 1);
        rest.all(|(before, bit)| self.allow_with(&numbers[..before], more - 1, bit))
    }
}
