//! The fewest and the most nodes that A* can expand, whatever its rule for ties.
//!
//! With a consistent heuristic, A* expands every state whose f is below the cost C of the best
//! solution, and none whose f is above it. Of those with f = C it needs at least the ones on a best
//! path. If copies count, as in the Traffic Jam lab, the same holds for each copy's own f. Two
//! neighbours make copies in one direction only: from the one that is expanded first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ahash::AHashMap;

use super::{PlannedSearch, Request};
use crate::engine::{Algorithm, Duplicates, GoalTest, Stop};
use crate::message::{Mention, message};
use crate::puzzle::{AnyPuzzle, AnyState, Context, Error};
use crate::{Heuristic, Problem};

/// The memory budget does not count these states.
const MOST_STATES: usize = 1_000_000;
/// Sums of fractions that differ by less than this share are equal.
const ROUNDING: f64 = 1e-9;

struct Node {
    state: AnyState,
    g: f64,
    h: f64,
    /// The successors of a state that may be expanded, each with its cost.
    moves: Option<Vec<(usize, f64)>>,
}

impl AnyPuzzle {
    /// Bounds on the nodes that `request` expands with any rule for ties. Without copies, some rule
    /// reaches the lower one.
    pub(crate) fn count_range(
        &self,
        request: &Request,
        context: &Context,
    ) -> Result<[u64; 2], Error> {
        let refusal = |why: &str| Error::from(message![Mention::option("count-range"), why]);
        let is_a_star = |search: &PlannedSearch| {
            matches!(search.method.algorithm, Algorithm::AStar | Algorithm::UniformCost)
                && !matches!(search.method.duplicates, Duplicates::Path | Duplicates::Tree)
                && search.method.goal_test == GoalTest::Removed
        };
        let search = request.first_search(self).filter(is_a_star);
        let PlannedSearch { method, heuristic, .. } = search.ok_or_else(|| {
            refusal(" is for astar and ucs as graph searches that test a node when it is removed")
        })?;
        let heuristic = self.heuristic(&heuristic, context)?;
        let estimate =
            |state: &AnyState| heuristic.estimate(self, state).map_or(f64::INFINITY, |it| it.0);
        let found = self.within_optimum(estimate, context);
        heuristic.check()?;
        let (nodes, optimum) = match found {
            Err(Stop::Nodes) => {
                return Err(refusal(&format!(" lists at most {MOST_STATES} states")));
            }
            found => found?,
        };
        let is_consistent = |node: &Node| {
            let is_fine = |&(next, cost): &(usize, f64)| !is_less(cost + nodes[next].h, node.h);
            node.moves.iter().flatten().all(is_fine) && !(node.h > 0.0 && self.is_goal(&node.state))
        };
        if !nodes.iter().all(is_consistent) {
            return Err(refusal(" needs a consistent heuristic, and this one is not"));
        }

        let below =
            nodes.iter().filter(|it| it.moves.is_some() && is_less(it.g + it.h, optimum)).count();
        let mut range = [below, nodes.iter().filter(|node| node.moves.is_some()).count()];
        if method.duplicates == Duplicates::Lazy && !method.details().skips_copies {
            let [least, most] = copies(&nodes, optimum);
            range = [least.max(range[0]), most];
        }
        range[0] += fewest_ties(&nodes, optimum, |node| self.is_goal(&node.state));
        Ok(range.map(|count| count as u64))
    }

    /// Every state with f up to the optimum, with its successors, and that optimum. The start is first.
    fn within_optimum(
        &self,
        estimate: impl Fn(&AnyState) -> f64,
        context: &Context,
    ) -> Result<(Vec<Node>, f64), Stop> {
        let new =
            |state: AnyState| Node { g: f64::INFINITY, h: estimate(&state), state, moves: None };
        let mut nodes = vec![Node { g: 0.0, ..new(self.start()) }];
        let mut numbers = AHashMap::from([(self.start(), 0)]);
        // The bits of numbers that are not negative have the order of those numbers.
        let mut frontier = BinaryHeap::from([Reverse((nodes[0].h.to_bits(), 0))]);
        let mut optimum = f64::INFINITY;
        while let Some(Reverse((f, at))) = frontier.pop() {
            context.limits.check()?;
            let (f, state, g) = (f64::from_bits(f), nodes[at].state.clone(), nodes[at].g);
            if f.is_infinite() || is_less(optimum, f) {
                break;
            } else if nodes.len() > MOST_STATES {
                return Err(Stop::Nodes);
            } else if self.is_goal(&state) {
                optimum = optimum.min(g);
            } else if nodes[at].moves.is_none() {
                let mut moves = Vec::new();
                self.successors(&state, |_, next, cost| {
                    let next = *numbers.entry(next).or_insert_with_key(|next| {
                        nodes.push(new(next.clone()));
                        nodes.len() - 1
                    });
                    moves.push((next, cost.0));
                    if g + cost.0 < nodes[next].g {
                        nodes[next].g = g + cost.0;
                        frontier.push(Reverse(((g + cost.0 + nodes[next].h).to_bits(), next)));
                    }
                });
                nodes[at].moves = Some(moves);
            }
        }
        Ok((nodes, optimum))
    }
}

fn is_less(a: f64, b: f64) -> bool {
    a < b * (1.0 - ROUNDING)
}

/// The fewest nodes with f equal to the optimum that lie on a best path, without its goal.
fn fewest_ties(nodes: &[Node], optimum: f64, is_goal: impl Fn(&Node) -> bool) -> usize {
    let (mut frontier, mut is_done) =
        (BinaryHeap::from([Reverse((0, 0))]), vec![false; nodes.len()]);
    while let Some(Reverse((ties, at))) = frontier.pop() {
        let node = &nodes[at];
        if is_goal(node) && !is_less(optimum, node.g) {
            return ties;
        } else if !std::mem::replace(&mut is_done[at], true) {
            let ties = ties + usize::from(!is_less(node.g + node.h, optimum));
            let best = node
                .moves
                .iter()
                .flatten()
                .filter(|&&(next, cost)| !is_less(nodes[next].g, node.g + cost));
            frontier.extend(best.map(|&(next, _)| Reverse((ties, next))));
        }
    }
    0
}

/// The copies that must be removed before a goal is, and those that may be.
fn copies(nodes: &[Node], optimum: f64) -> [usize; 2] {
    let f = |node: usize| nodes[node].g + nodes[node].h;
    // For each two states, those two counts if the first is expanded before the second.
    let mut pairs = AHashMap::<_, [usize; 2]>::new();
    for (from, node) in nodes.iter().enumerate() {
        for &(to, cost) in
            node.moves.iter().flatten().filter(|&&(to, _)| to != from && nodes[to].moves.is_some())
        {
            let (counts, own) = (pairs.entry((from, to)).or_default(), node.g + cost + nodes[to].h);
            counts[0] += usize::from(is_less(own, optimum));
            counts[1] += usize::from(!is_less(optimum, own));
        }
    }
    let has_start = nodes[0].moves.is_some();
    let mut range = [has_start && is_less(f(0), optimum), has_start].map(usize::from);
    for (&(a, b), &forward) in &pairs {
        let backward = pairs.get(&(b, a)).copied();
        if backward.is_none() || a < b {
            let orders = [(a, b, forward), (b, a, backward.unwrap_or_default())];
            let possible =
                orders.into_iter().filter(|&(first, second, _)| !is_less(f(second), f(first)));
            range[0] += possible.clone().map(|(.., counts)| counts[0]).min().unwrap_or(0);
            range[1] += possible.map(|(.., counts)| counts[1]).max().unwrap_or(0);
        }
    }
    range
}
