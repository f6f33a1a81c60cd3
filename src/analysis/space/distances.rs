//! The distance of each state from a goal: a search over the reversed moves, from all goals at once.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::Graph;
use crate::engine::{Limits, Stop};
use crate::machine::{large_vec, prefetch};
use crate::model::Cost;
use crate::model::cost::Ordered;

/// The limits are checked once for this many states, and a thread takes this many at a time.
const BATCH: usize = 4096;
/// In place of the depth of a state that is not reached.
const UNREACHED: u32 = u32::MAX;

/// For each state, its distance, and the next state on a cheapest way to a goal. A goal and a dead end are their own.
pub(super) type Ways<C> = (Vec<Option<C>>, Vec<u32>);

impl<C: Cost> Graph<C> {
    /// The ways from the states whose moves it has. The moves lead to `states` in all.
    pub(super) fn ways_to(
        &self,
        goals: &[u32],
        states: usize,
        limits: &Limits,
    ) -> Result<Ways<C>, Stop> {
        if self.has_unit_costs() {
            let depths = self.reversed(states, |from, _| from)?.depths(goals, limits)?;
            self.ways_by_depth(&depths, limits)
        } else {
            self.reversed(states, |from, cost| (from, cost))?.dijkstra(goals, self.len(), limits)
        }
    }

    /// `keep` takes the state that a move comes from, and its cost.
    fn reversed<T: Copy>(
        &self,
        states: usize,
        keep: impl Fn(u32, C) -> T,
    ) -> Result<Incoming<T>, Stop> {
        let mut first = large_vec(states + 1, || 0_u32)?;
        self.targets.iter().for_each(|&to| first[to as usize] += 1);
        (1..first.len()).for_each(|state| first[state] += first[state - 1]);
        let mut moves = large_vec(self.targets.len(), || keep(0, C::ZERO))?;
        for (from, number) in (0..self.len()).zip(0_u32..) {
            for (to, cost) in self.moves(from) {
                first[to as usize] -= 1;
                moves[first[to as usize] as usize] = keep(number, cost);
            }
        }
        Ok(Incoming { first, moves })
    }

    /// Of several cheapest ways it takes the one with the lowest next state, as Dijkstra's algorithm does.
    fn ways_by_depth(&self, depths: &[u32], limits: &Limits) -> Result<Ways<C>, Stop> {
        let deepest = depths.iter().filter(|&&depth| depth != UNREACHED).max();
        let mut sums = vec![C::ZERO];
        for depth in 0..deepest.map_or(0, |&depth| depth as usize) {
            sums.push(sums[depth].checked_add(C::ONE).ok_or(Stop::Overflow)?);
        }
        let (mut distances, mut onward) =
            (large_vec(self.len(), || None)?, large_vec(self.len(), || 0)?);
        let batches = distances.chunks_mut(BATCH).zip(onward.chunks_mut(BATCH));
        limits.share_out(
            batches.zip((0_u32..).step_by(BATCH)),
            |((distances, onward), first)| {
                for ((distance, onward), state) in distances.iter_mut().zip(onward).zip(first..) {
                    let depth = depths[state as usize];
                    *distance = sums.get(depth as usize).copied();
                    let nexts = self.moves(state as usize).map(|(to, _)| to);
                    *onward =
                        nexts.filter(|&to| depths[to as usize] < depth).min().unwrap_or(state);
                }
                limits.check()
            },
        )?;
        Ok((distances, onward))
    }
}

/// The moves into each state.
struct Incoming<T> {
    /// Where each state's moves begin, and where the last state's end.
    first: Vec<u32>,
    moves: Vec<T>,
}

impl<T> Incoming<T> {
    #[inline]
    fn of(&self, state: u32) -> &[T] {
        &self.moves[self.first[state as usize] as usize..self.first[state as usize + 1] as usize]
    }
}

impl Incoming<u32> {
    /// Breadth-first search.
    fn depths(self, goals: &[u32], limits: &Limits) -> Result<Vec<u32>, Stop> {
        let mut depths = large_vec(self.first.len() - 1, || UNREACHED)?;
        let mut queue = large_vec(depths.len() + 1, || 0)?;
        for (place, &goal) in queue.iter_mut().zip(goals) {
            (*place, depths[goal as usize]) = (goal, 0);
        }
        let (mut next, mut end) = (0, goals.len());
        while next < end {
            if next.is_multiple_of(BATCH) {
                limits.check()?;
            }
            if let Some(&[soon, .., later]) = queue.get(next + 8..=next + 16) {
                self.of(soon).first().map(prefetch);
                prefetch(&self.first[later as usize]);
            }
            let depth = depths[queue[next] as usize] + 1;
            for &from in self.of(queue[next]) {
                // Written so, it has no branch to mispredict.
                queue[end] = from;
                end += usize::from(depths[from as usize] == UNREACHED);
                depths[from as usize] = depth.min(depths[from as usize]);
            }
            next += 1;
        }
        Ok(depths)
    }
}

impl<C: Cost> Incoming<(u32, C)> {
    /// The ways from the first `states`.
    fn dijkstra(self, goals: &[u32], states: usize, limits: &Limits) -> Result<Ways<C>, Stop> {
        let mut distances = vec![None; states];
        let mut onward: Vec<_> = (0..).take(states).collect();
        let (mut heap, mut overflowed) = (BinaryHeap::new(), Vec::new());
        for &goal in goals {
            distances[goal as usize] = Some(C::ZERO);
            heap.push(Reverse((Ordered(C::ZERO), goal)));
        }
        while let Some(Reverse((Ordered(distance), state))) = heap.pop() {
            if distances[state as usize] != Some(distance) {
                continue;
            }
            if (state as usize).is_multiple_of(BATCH) {
                limits.check()?;
            }
            for &(from, cost) in self.of(state) {
                let known = &mut distances[from as usize];
                match distance.checked_add(cost) {
                    Some(through) if known.is_none_or(|known| through < known) => {
                        (*known, onward[from as usize]) = (Some(through), state);
                        heap.push(Reverse((Ordered(through), from)));
                    }
                    Some(_) => {}
                    None => overflowed.push(from as usize),
                }
            }
        }
        let is_lost = overflowed.iter().any(|&state| distances[state].is_none());
        if is_lost { Err(Stop::Overflow) } else { Ok((distances, onward)) }
    }
}
