//! The true distances to each place and to the goals, by Dijkstra's algorithm. They are computed once.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Waypoints, World};
use crate::engine::{Lease, MemoryBudget, Stop};
use crate::{Cost, Decimal};

/// The limits are checked after this many nodes.
const STRIDE: usize = 1 << 14;

type Check<'a> = dyn FnMut() -> Result<(), Stop> + 'a;

/// A distance is infinite where there is no path.
pub(super) struct Distances {
    /// For each place, the distance to it from each node.
    to_places: Vec<Vec<f64>>,
    /// From each node to the nearest goal. It is empty if there is no goal.
    to_goal: Vec<f64>,
    /// For each two places, the shorter of the two ways between them.
    pub(super) between: Vec<Vec<f64>>,
    _lease: Lease,
}

impl Distances {
    pub(super) fn to_place(&self, node: usize, place: usize) -> f64 {
        self.to_places[place][node]
    }

    /// Zero if there is no goal.
    pub(super) fn to_goal(&self, node: usize) -> f64 {
        self.to_goal.get(node).copied().unwrap_or(0.0)
    }
}

impl Waypoints {
    pub(super) fn distances(
        &self,
        budget: &MemoryBudget,
        check: &mut Check<'_>,
    ) -> Result<&Distances, Stop> {
        if let Some(known) = self.distances.get() {
            return Ok(known);
        }
        let (places, mut lease) = (&self.places, budget.lease());
        // A search takes two more rows, and choosing an order takes two more matrices.
        let entries = (places.len() + 3).saturating_mul(self.world.size() + 3 * places.len());
        lease.resize(entries.saturating_mul(size_of::<f64>()))?;
        let mut to = |ends: &[usize]| Ok(search(&*self.world, ends, None, check)?.0);
        let to_places: Vec<Vec<f64>> =
            places.chunks(1).map(&mut to).collect::<Result<_, Stop>>()?;
        let to_goal = if self.goals.is_empty() { Vec::new() } else { to(&self.goals)? };
        let row = |a: usize| {
            (0..places.len())
                .map(|b| to_places[a][places[b]].min(to_places[b][places[a]]))
                .collect()
        };
        let between = (0..places.len()).map(row).collect();
        Ok(self.distances.get_or_init(|| Distances { to_places, to_goal, between, _lease: lease }))
    }
}

/// The nodes after `from` on a cheapest path to any of `ends`.
pub(super) fn path(
    world: &dyn World,
    from: usize,
    ends: &[usize],
    check: &mut Check<'_>,
) -> Result<Vec<usize>, Stop> {
    let (_, next) = search(world, ends, Some(from), check)?;
    let onward = |&node: &usize| next[node].checked_sub(1);
    Ok(std::iter::successors(onward(&from), onward).collect())
}

/// A priority queue of nodes. If all moves cost the same, the keys arrive in order, and it is as fast
/// as the FIFO queue of a breadth-first search.
struct Queue {
    sorted: VecDeque<(u64, usize)>,
    others: BinaryHeap<Reverse<(u64, usize)>>,
}

impl Queue {
    fn push(&mut self, key: u64, node: usize) {
        if self.sorted.back().is_none_or(|last| last.0 <= key) {
            self.sorted.push_back((key, node));
        } else {
            self.others.push(Reverse((key, node)));
        }
    }

    fn pop(&mut self) -> Option<(u64, usize)> {
        match (self.sorted.front(), self.others.peek()) {
            (Some(first), Some(Reverse(other))) if first.0 <= other.0 => self.sorted.pop_front(),
            (_, Some(_)) => self.others.pop().map(|entry| entry.0),
            (_, None) => self.sorted.pop_front(),
        }
    }
}

/// Searches backwards from `ends`, until it comes to `last`. Returns each node's distance, and one
/// more than the next node on its path, or else 0.
fn search(
    world: &dyn World,
    ends: &[usize],
    last: Option<usize>,
    check: &mut Check<'_>,
) -> Result<(Vec<f64>, Vec<usize>), Stop> {
    let (mut distances, mut next) = (Vec::new(), vec![0; world.size()]);
    distances.try_reserve_exact(world.size())?;
    distances.resize(world.size(), f64::INFINITY);
    for &end in ends {
        distances[end] = 0.0;
    }
    let mut queue =
        Queue { sorted: ends.iter().map(|&end| (0, end)).collect(), others: BinaryHeap::new() };
    let mut count = 0_usize;
    while let Some((key, node)) = queue.pop().filter(|entry| Some(entry.1) != last) {
        if count.is_multiple_of(STRIDE) {
            check()?;
        }
        count += 1;
        let distance = Decimal(distances[node]);
        if key == distance.sort_key() {
            world.moves_into(node, &mut |from, cost| {
                if distance.0 < distances[from]
                    && let Some(sum) = distance.checked_add(Decimal(cost))
                    && sum.0 < distances[from]
                {
                    (distances[from], next[from]) = (sum.0, node + 1);
                    queue.push(sum.sort_key(), from);
                }
            });
        }
    }
    Ok((distances, next))
}
