//! A good order, by iterated local search. It proves nothing.

use super::{Legs, Spend};
use crate::Cost;
use crate::engine::Stop;
use crate::random::random_numbers;

/// A new leg from a stop is tried only to this many of its nearest stops.
const NEAREST: usize = 10;
/// A random change cuts the order within this many legs.
const CHANGE_SPAN: usize = 40;

/// The nearest place that is left, again and again. On a directed graph it takes only a place from
/// which most others can be reached, so its total is finite if any order's is.
pub(super) fn greedy(legs: &Legs) -> Vec<usize> {
    let end = legs.stops - 1;
    let unreachable = |from| (1..end).filter(|&to| legs.cost(from, to).is_infinite()).count();
    let mut left: Vec<_> = (1..end).map(|place| (unreachable(place), place)).collect();
    let mut order = vec![0];
    while let Some(&at) = order.last()
        && let Some(next) = (0..left.len()).min_by(|&a, &b| {
            let cost = |index: usize| legs.cost(at, left[index].1);
            left[a].0.cmp(&left[b].0).then(cost(a).total_cmp(&cost(b)))
        })
    {
        order.push(left.remove(next).1);
    }
    order.push(end);
    order
}

/// Improves `best` until no small change helps. Then, `rounds` times, it changes the order at random,
/// improves it again, and keeps it unless it is worse than the best by over two average legs.
/// Each round counts as one node.
pub(super) fn improve(
    legs: &Legs,
    best: &mut Vec<usize>,
    rounds: usize,
    spend: &mut Spend<'_>,
) -> Result<(), Stop> {
    let nearest = |from| {
        let mut all: Vec<_> = (1..legs.stops).collect();
        all.sort_by(|&a, &b| legs.cost(from, a).total_cmp(&legs.cost(from, b)));
        all.truncate(NEAREST);
        all
    };
    let mut search = LocalSearch {
        legs,
        nearest: (0..legs.stops).map(nearest).collect(),
        order: best.clone(),
        index: vec![0; legs.stops],
        waiting: best.clone(),
        least_gain: 1e-12 * legs.total(best).max(1e-3),
    };
    let (mut random, span) = (random_numbers(rounds as u64), CHANGE_SPAN.min(legs.stops - 1));
    let mut kept = best.clone();
    for _ in 0..=rounds {
        if legs.total(&search.order).is_finite() {
            search.descend();
        }
        let (total, least) = (legs.total(&search.order), legs.total(best));
        if total < least {
            best.clone_from(&search.order);
        }
        if total <= least + 2.0 * least / legs.stops.to_f64() {
            kept.clone_from(&search.order);
        }
        spend(1)?;

        // A double bridge: three parts in a row, A B C, become C B A.
        let first = random(legs.stops - span);
        let mut cuts = [(); 4].map(|()| first + random(span));
        cuts.sort_unstable();
        let [a, b, c, d] = cuts.map(|cut| cut + 1);
        search.order = [&kept[..a], &kept[c..d], &kept[b..c], &kept[a..b], &kept[d..]].concat();
        search.waiting = cuts.iter().flat_map(|&cut| [kept[cut], kept[cut + 1]]).collect();
    }
    Ok(())
}

struct LocalSearch<'a> {
    legs: &'a Legs,
    nearest: Vec<Vec<usize>>,
    order: Vec<usize>,
    /// Where each stop is in `order`.
    index: Vec<usize>,
    /// The stops whose legs have changed since they were looked at.
    waiting: Vec<usize>,
    /// A smaller gain may be a rounding error.
    least_gain: f64,
}

impl LocalSearch<'_> {
    fn descend(&mut self) {
        self.renumber(0, self.order.len() - 1);
        while let Some(stop) = self.waiting.pop() {
            let at = self.index[stop];
            if let Some([a, b]) = self.reversal(at) {
                self.wake(&[a, b]);
                self.order[a + 1..=b].reverse();
                self.renumber(a, b);
            } else if let Some([a, b, c]) = self.exchange(at) {
                self.wake(&[a, b, c]);
                self.order[a + 1..=c].rotate_left(b - a);
                self.renumber(a, c);
            }
        }
    }

    fn wake(&mut self, cuts: &[usize]) {
        self.waiting.extend(cuts.iter().flat_map(|&cut| &self.order[cut..=cut + 1]));
    }

    fn renumber(&mut self, first: usize, last: usize) {
        (first..=last).for_each(|at| self.index[self.order[at]] = at);
    }

    /// The cost between the stops at two indexes.
    fn cost(&self, from: usize, to: usize) -> f64 {
        self.legs.cost(self.order[from], self.order[to])
    }

    /// The indexes of the stops that are nearest to the one at `at`.
    fn near(&self, at: usize) -> impl Iterator<Item = usize> {
        self.nearest[self.order[at]].iter().map(|&stop| self.index[stop])
    }

    /// 2-opt: two legs to cut, so that it is cheaper to walk the part between them backwards.
    fn reversal(&self, at: usize) -> Option<[usize; 2]> {
        let cuts = self.near(at).filter(|_| self.legs.is_symmetric).flat_map(|other| {
            let [a, b] = [at.min(other), at.max(other)];
            [[a, b], [a.wrapping_sub(1), b.wrapping_sub(1)]]
        });
        cuts.filter(|&[a, b]| a < b && b + 1 < self.order.len()).find(|&[a, b]| {
            let before = self.cost(a, a + 1) + self.cost(b, b + 1);
            before - self.cost(a, b) - self.cost(a + 1, b + 1) > self.least_gain
        })
    }

    /// 3-opt: three legs to cut, so that it is cheaper to exchange the two parts between them.
    fn exchange(&self, a: usize) -> Option<[usize; 3]> {
        // The gain of going from `from` to the stop after `to`.
        let gain = |from: usize, to: usize| self.cost(from, from + 1) - self.cost(from, to + 1);
        let seconds = self.near(a).map(|after| after - 1).filter(|_| a + 1 < self.order.len());
        seconds.filter(|&b| gain(a, b) > 0.0).find_map(|b| {
            let is_cyclic =
                |&c: &usize| [a < b, b < c, c < a].iter().filter(|is| **is).count() == 2;
            let mut thirds = self.near(b).map(|after| after - 1).filter(is_cyclic);
            let c = thirds.find(|&c| gain(a, b) + gain(b, c) + gain(c, a) > self.least_gain)?;
            let mut cuts = [a, b, c];
            cuts.sort_unstable();
            Some(cuts)
        })
    }
}
