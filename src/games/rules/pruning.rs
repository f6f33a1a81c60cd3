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

/// The work grows with the square of the number of rules. A game with more is not pruned.
const MOST_RULES: usize = 2048;

/// For each rule, a bit for each rule that may follow it.
#[derive(Debug)]
pub(super) struct Pruning(Vec<Vec<u64>>);

impl Pruning {
    pub(super) fn new(system: &System) -> Self {
        let rules: Vec<_> =
            system.steps.iter().map(|(step, cost)| (&step.operator, *cost)).collect();
        if rules.len() > MOST_RULES {
            return Self(Vec::new());
        }
        let mut earlier = Sequences::default();
        earlier.add(Operator::default(), Decimal::ZERO);
        for &(rule, cost) in &rules {
            earlier.add(rule.clone(), cost);
        }
        let mut may_follow = vec![vec![0; rules.len().div_ceil(64)]; rules.len()];
        for (first, &(one, cost)) in rules.iter().enumerate() {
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
struct Sequences(AHashMap<Effects, Vec<(Condition, Decimal)>>);

impl Sequences {
    /// Returns false if an earlier sequence can replace this one.
    fn add(&mut self, sequence: Operator, cost: Decimal) -> bool {
        let alike = self.0.entry(sequence.effects).or_default();
        let is_new =
            !alike.iter().any(|(when, known)| *known <= cost && sequence.when.implies(when));
        alike.extend(is_new.then_some((sequence.when, cost)));
        is_new
    }
}
