//! Chooses a point for each node that has no position, so that nodes which are more edges apart are
//! further apart. It minimises the stress by stochastic gradient descent, from several random starts.

use super::geometry::{Point, Size, around, between, distance, is_left};
use super::{Measured, Points};
use crate::Cost;
use crate::random::random_numbers;

/// The length of an edge that goes across, and of one that goes down. Names are wider than high.
const EDGE: Size = (1.7, 1.0);
/// The width of the picture, for a height of 1.
const SHAPE: f64 = 1.5;
const ROUNDS: usize = 40;
/// All starts together move about so many pairs of nodes in a round.
const PAIRS: usize = 8000;

impl Measured {
    /// The points for `positions`, which are as a puzzle has them. Positions that are all the same say nothing.
    pub(in crate::report) fn points(&self, positions: &[Option<Point>]) -> Points {
        let count = self.sizes.len();
        let given = normalised(positions).filter(|given| given.len() == count);
        let are_given = given.is_some();
        let fixed = given.unwrap_or_else(|| vec![None; count]);
        if let Some(centres) = fixed.iter().copied().collect() {
            return Points { centres, are_given };
        }
        let mut pairs = self.pairs();
        let mut random = random_numbers(1);
        let starts = (PAIRS / pairs.len().max(1)).clamp(2, 30);
        let tries = (0..starts).map(|_| descend(&fixed, &mut pairs, &mut random));
        let scored =
            tries.map(|(centres, stress)| (self.crossings(&centres).to_f64() + stress, centres));
        let (_, mut centres) =
            scored.min_by(|one, other| one.0.total_cmp(&other.0)).unwrap_or_default();
        if !are_given {
            // The start is to the left of the goal, and above it.
            let goal = self.goals.first().filter(|&&goal| goal != self.start);
            let (start, goal) = (centres[self.start], goal.map_or((0.0, 0.0), |&at| centres[at]));
            let scale = (EDGE.0.copysign(goal.0 - start.0), EDGE.1.copysign(goal.1 - start.1));
            centres.iter_mut().for_each(|(x, y)| (*x, *y) = (*x * scale.0, *y * scale.1));
        }
        Points { centres, are_given }
    }

    /// Each pair of nodes, with the number of edges between them.
    fn pairs(&self) -> Vec<([usize; 2], f64)> {
        let from = |a: usize| {
            let hops = self.hops(&[a]);
            (0..a).map(move |b| ([a, b], f64::from(hops[b].min(6))))
        };
        (0..self.sizes.len()).flat_map(from).collect()
    }

    /// How many edges each node is from the nearest of `ends`, whichever way they go.
    pub(super) fn hops(&self, ends: &[usize]) -> Vec<i32> {
        const UNREACHED: i32 = 1 << 20;
        let mut hops = vec![UNREACHED; self.sizes.len()];
        ends.iter().for_each(|&end| hops[end] = 0);
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (from, to) in self.links.iter().flat_map(|&([a, b], _)| [(a, b), (b, a)]) {
                has_changed |= hops[from] + 1 < hops[to];
                hops[to] = hops[to].min(hops[from] + 1);
            }
        }
        hops
    }

    fn crossings(&self, centres: &[Point]) -> usize {
        let parts = |[a, b]: [usize; 2], [c, d]: [usize; 2]| {
            let side = |node: usize| is_left(centres[a], centres[b], centres[node]);
            a != c && a != d && b != c && b != d && side(c) != side(d)
        };
        let earlier = |(at, &(one, _)): (usize, &(_, _))| {
            self.links[..at]
                .iter()
                .filter(|&&(other, _)| parts(one, other) && parts(other, one))
                .count()
        };
        self.links.iter().enumerate().map(earlier).sum()
    }
}

/// `positions` around the origin, with y downwards, at a scale where an edge is about 1 long.
fn normalised(positions: &[Option<Point>]) -> Option<Vec<Option<Point>>> {
    let finite = |at: &Option<Point>| at.filter(|(x, y)| x.is_finite() && y.is_finite());
    // The difference of two halves cannot overflow.
    let halves: Vec<_> =
        positions.iter().map(|at| finite(at).map(|(x, y)| (x / 2.0, -y / 2.0))).collect();
    let [left, top, width, height] = around(halves.iter().flatten().copied());
    let (longest, side) = (width.max(height), positions.len().to_f64().sqrt());
    let scaled = |from_edge: f64, length: f64| (from_edge - length / 2.0) / longest * side;
    let scaled = |(x, y): Point| (scaled(x - left, width), scaled(y - top, height));
    (longest > 0.0).then(|| halves.iter().map(|at| at.map(scaled)).collect())
}

/// Points from one random start, and their mean stress. If none is fixed, they fill a rectangle.
fn descend(
    fixed: &[Option<Point>],
    pairs: &mut [([usize; 2], f64)],
    random: &mut impl FnMut(usize) -> usize,
) -> (Vec<Point>, f64) {
    let mut anywhere = || random(2001).to_f64() / 1000.0 - 1.0;
    let mut centres: Vec<_> =
        fixed.iter().map(|at| at.unwrap_or_else(|| (anywhere(), anywhere()))).collect();
    (1..pairs.len()).for_each(|at| pairs.swap(at, random(at + 1)));
    let is_free = fixed.iter().all(Option::is_none);
    let half_side = 0.5 * fixed.len().to_f64().sqrt();
    let shape = (SHAPE * EDGE.1 / EDGE.0).sqrt();
    let mut stress = 0.0;
    for round in 0..ROUNDS {
        let left = 1.0 - round.to_f64() / ROUNDS.to_f64();
        let rate = 0.02 + 20.0 * left.powi(6);
        stress = 0.0;
        for &([a, b], hops) in &*pairs {
            // Far nodes need not be in proportion, so that a long path can bend.
            let wanted = hops + (hops.sqrt() - hops) * (1.0 - left * left);
            let now = distance(centres[a], centres[b]).max(1e-6);
            let weight = if now < 1.0 { 1.0 } else { 1.0 / (hops * hops) };
            stress += weight * (now - wanted) * (now - wanted);
            let share = (rate * weight).min(1.0) * (now - wanted) / now / 2.0;
            let moved = |node: usize, to: usize| {
                fixed[node].unwrap_or(between(centres[node], centres[to], share))
            };
            (centres[a], centres[b]) = (moved(a, b), moved(b, a));
        }
        // The rectangle shrinks to its size.
        let room = half_side * (1.0 + 2.0 * left * left);
        let (across, down) = (room * shape, room / shape);
        for (x, y) in centres.iter_mut().filter(|_| is_free) {
            (*x, *y) = (x.clamp(-across, across), y.clamp(-down, down));
        }
    }
    (centres, stress / fixed.len().to_f64())
}
