//! Rules as a search problem.

#![allow(clippy::inline_always, reason = "IDA* is much faster with its whole step inlined")]

use std::sync::{Arc, OnceLock};

use ahash::AHashSet;

use super::auto::Factors;
use super::operator::{Value, Values};
use super::parity;
use super::pruning::Pruning;
use super::system::System;
use super::vector::{Vector, Wide};
use crate::{Cost, Decimal, Problem, Repeats};

/// A depth-first search that checks for cycles can end in a space of about this many states.
const FEW_STATES: usize = 2000;

/// A puzzle that is given by its rules. See the [module](super) for an example.
///
/// It is a [`Problem`], and has goals and predecessors unless there are too many to list. Convert it
/// into an [`AnyPuzzle`](crate::puzzle::AnyPuzzle) to solve it by the default method.
#[derive(Debug)]
pub struct Rules<S = Wide> {
    pub(super) system: Arc<System>,
    pub(super) start: S,
    /// The values that each place may get.
    pub(super) possible: OnceLock<Vec<Values>>,
    /// The name of each rule's move.
    pub(super) names: OnceLock<Vec<String>>,
    factors: OnceLock<Factors>,
    repeats: OnceLock<Repeats>,
    why_unsolvable: OnceLock<Option<String>>,
}

impl<S: Vector> Rules<S> {
    pub(super) fn starting_at(system: Arc<System>, start: &[Value]) -> Self {
        Self {
            system,
            start: S::new(start),
            possible: OnceLock::new(),
            names: OnceLock::new(),
            factors: OnceLock::new(),
            repeats: OnceLock::new(),
            why_unsolvable: OnceLock::new(),
        }
    }

    /// The value of each place in `state`. On a board, they come row by row.
    pub fn values(&self, state: &S) -> Vec<&str> {
        self.system.names(state)
    }

    pub(super) fn factors(&self) -> &Factors {
        self.factors.get_or_init(|| Factors::new(&self.system, &self.start))
    }

    #[inline(always)]
    fn apply(&self, state: &S, among: &[u64], mut visit: impl FnMut(usize, S, Decimal)) {
        self.system.applicable.each(
            state,
            among,
            #[inline(always)]
            |rule| {
                let (step, cost) = &self.system.steps[rule];
                visit(rule, state.after(step), *cost);
            },
        );
    }

    fn has_few_states(&self) -> bool {
        let mut seen = AHashSet::from([self.start.clone()]);
        let mut open = vec![self.start.clone()];
        while let Some(state) = open.pop().filter(|_| seen.len() <= FEW_STATES) {
            self.successors(&state, |_, next, _| {
                open.extend(seen.insert(next.clone()).then_some(next));
            });
        }
        seen.len() <= FEW_STATES
    }
}

impl<S: Vector> Problem for Rules<S> {
    type State = S;
    /// The number of a rule, from 0.
    type Action = usize;
    type Cost = Decimal;

    fn start(&self) -> S {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        self.system.goals.any(state)
    }

    #[inline]
    fn successors(&self, state: &S, visit: impl FnMut(usize, S, Decimal)) {
        self.apply(state, &[], visit);
    }

    #[inline(always)]
    fn successors_after(&self, state: &S, &last: &usize, visit: impl FnMut(usize, S, Decimal)) {
        let pruning = self.system.pruning.get_or_init(|| Pruning::new(&self.system));
        self.apply(state, pruning.after(last), visit);
    }

    fn goals(&self) -> Option<Vec<S>> {
        self.goal_states()
    }

    #[inline]
    fn predecessors(&self, state: &S, mut visit: impl FnMut(usize, S, Decimal)) {
        self.undo(state, |rule, before| visit(rule, before, self.system.steps[rule].1));
    }

    fn has_tested_predecessors(&self) -> bool {
        true
    }

    fn why_unsolvable(&self) -> Option<String> {
        let never = |(place, values): (usize, Values)| {
            let names = values
                .iter()
                .map(|value| &*self.system.definition.domains[place][usize::from(value)]);
            let (names, place) =
                (names.collect::<Vec<_>>().join(" or "), self.system.place_name(place));
            format!("the goal needs `{names}` at place {place}, and no moves can put that there")
        };
        let parity = || {
            let is_wrong = parity::is_wrong(&self.system, &self.start);
            is_wrong.then(|| {
                "no sequence of moves is a permutation of the parity that the goal needs".to_owned()
            })
        };
        self.why_unsolvable
            .get_or_init(|| self.impossible_test().map(never).or_else(parity))
            .clone()
    }

    fn has_unit_costs(&self) -> bool {
        self.system.steps.iter().all(|step| step.1 == Decimal::ONE)
    }

    /// It is never `Frequent`, because move pruning is not safe with a transposition table.
    #[inline]
    fn repeats(&self) -> Repeats {
        *self.repeats.get_or_init(|| {
            let has_free_move = self.system.steps.iter().any(|step| step.1 == Decimal::ZERO);
            if has_free_move || self.has_few_states() { Repeats::Occasional } else { Repeats::Rare }
        })
    }

    fn features(&self, state: &S, mut visit: impl FnMut(usize)) {
        let System { values, .. } = *self.system;
        if self.system.places() * values <= 4096 {
            (0..self.system.places()).for_each(|at| visit(at * values + usize::from(state[at])));
        }
    }

    fn heap_bytes(&self, state: &S) -> usize {
        state.heap_bytes()
    }
}
