//! Move pruning: the pairs of moves that a depth-first search need not make.
//!
//! Sequences of moves are ordered by length, and then by the numbers of their rules. A pair is pruned if
//! an earlier sequence applies wherever it does, leads to the same state, and costs no more. The
//! first cheapest solution in that order then has no pruned pair, and no cycle (Burch and Holte, 2012).
//! A search that drops duplicate states could lose that solution, so only a tree search prunes.

use ahash::AHashMap;

use super::operator::{Condition, Effects, Operator};
use super::system::System;
use crate::{Cost, Decimal};

/// Pairs are compared until the sizes of their rules add up to this. Later pairs are not pruned.
const MOST_WORK: usize = 1 << 25;
/// Sequences are remembered until their sizes add up to this, which takes about 16 MB.
const MOST_REMEMBERED: usize = 1 << 19;

/// For each rule, a bit for each rule that may follow it.
#[derive(Debug)]
pub(super) struct Pruning(Vec<Vec<u64>>);

impl Pruning {
    pub(super) fn new(system: &System) -> Self {
        let rules: Vec<_> =
            system.steps.iter().map(|(step, cost)| (&step.operator, *cost)).collect();
        let mut earlier = Sequences::default();
        earlier.add(Operator::default(), Decimal::ZERO);
        for &(rule, cost) in &rules {
            earlier.add(rule.clone(), cost);
        }
        let (mut may_follow, mut work) = (Vec::new(), 0);
        let all_sizes: usize = rules.iter().map(|rule| rule.0.size()).sum();
        for (first, &(one, cost)) in rules.iter().enumerate() {
            work += all_sizes + rules.len() * one.size();
            if work > MOST_WORK {
                break;
            }
            may_follow.push(vec![0; rules.len().div_ceil(64)]);
            for (second, &(other, more)) in rules.iter().enumerate() {
                let is_needed = if first != second && !affects(one, other) && !affects(other, one) {
                    first < second
                } else if let Some(cost) = cost.checked_add(more)
                    && one.when.same.is_empty()
                    && other.when.same.is_empty()
                {
                    one.then(other).is_some_and(|both| earlier.add(both, cost))
                } else {
                    true
                };
                may_follow[first][second / 64] |= u64::from(is_needed) << (second % 64);
            }
        }
        Self(may_follow)
    }

    /// The rules that may follow `rule`, as a [`Matcher`](super::matcher::Matcher) takes them.
    #[inline]
    pub(super) fn after(&self, rule: usize) -> &[u64] {
        self.0.get(rule).map_or(&[], Vec::as_slice)
    }
}

/// Whether `one` writes a place that `other` reads or writes.
fn affects(one: &Operator, other: &Operator) -> bool {
    other.reads().chain(other.effects.iter().map(|it| it.0)).any(|place| one.writes(place))
}

/// The conditions and costs of sequences of moves, by their effects.
#[derive(Default)]
struct Sequences {
    known: AHashMap<Effects, Vec<(Condition, Decimal)>>,
    size: usize,
}

impl Sequences {
    /// Returns false if an earlier sequence can replace this one.
    fn add(&mut self, sequence: Operator, cost: Decimal) -> bool {
        /// Many sequences may have the same effects, and comparing them all would take too long.
        const MOST_COMPARED: usize = 64;
        let mut alike = self.known.get(&sequence.effects).into_iter().flatten().take(MOST_COMPARED);
        let is_new = !alike.any(|(when, known)| *known <= cost && sequence.when.implies(when));
        if is_new && self.size < MOST_REMEMBERED {
            self.size += sequence.size();
            self.known.entry(sequence.effects).or_default().push((sequence.when, cost));
        }
        is_new
    }
}
