//! Move pruning: the sequences of moves that a depth-first search need not make.
//!
//! Every such search skips redundant pairs. One with large tables also has an [`Automaton`] for longer
//! sequences. That module says which sequences are redundant, and why it is safe to skip them.

use std::cell::Cell;

use ahash::AHashMap;

use super::operator::{Condition, Effects, Operator};
use super::system::System;
use crate::engine::{Limits, Stop};
use crate::pdb::{Automaton, Sequences};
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
        let mut earlier = Earlier::default();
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

/// The table of an [`Automaton`] whose moves are the rules. It tries sequences until their sizes add up to `most_tried`.
pub(super) fn automaton(
    system: &System,
    most_tried: usize,
    limits: &Limits,
) -> Result<Vec<u8>, Stop> {
    Automaton::build(
        Longer { system, earlier: Earlier::default(), untried: most_tried.into() },
        limits,
    )
}

struct Longer<'a> {
    system: &'a System,
    earlier: Earlier,
    /// The sizes of the sequences that may still be tried.
    untried: Cell<usize>,
}

impl Sequences for Longer<'_> {
    type Sequence = (Operator, Decimal);

    fn moves(&self) -> usize {
        self.system.steps.len()
    }

    fn starts(&self) -> Vec<(Self::Sequence, Vec<usize>)> {
        vec![((Operator::default(), Decimal::ZERO), vec![0; self.moves()])]
    }

    fn then(&self, (before, cost): &Self::Sequence, next: usize) -> Option<Self::Sequence> {
        let (step, more) = &self.system.steps[next];
        self.untried.update(|left| left.saturating_sub(before.size() + step.operator.size()));
        step.operator.when.same.is_empty().then_some(())?;
        let longer = before.then(&step.operator)?;
        // Rules do not say that a board has only one blank. So only moves that are sure to apply are followed.
        (*before == Operator::default() || longer.when == before.when).then_some(())?;
        Some((longer, cost.checked_add(*more)?))
    }

    fn remember(&mut self, (sequence, cost): &Self::Sequence) -> bool {
        self.earlier.add(sequence.clone(), *cost)
    }

    fn is_full(&self) -> bool {
        self.earlier.size >= MOST_REMEMBERED || self.untried.get() == 0
    }
}

/// Whether `one` writes a place that `other` reads or writes.
fn affects(one: &Operator, other: &Operator) -> bool {
    other.reads().chain(other.effects.iter().map(|it| it.0)).any(|place| one.writes(place))
}

/// The conditions and costs of sequences of moves, by their effects.
#[derive(Default)]
struct Earlier {
    known: AHashMap<Effects, Vec<(Condition, Decimal)>>,
    size: usize,
}

impl Earlier {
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
