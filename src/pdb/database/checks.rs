//! When a pattern database checks its problem for a mismatch.

use std::collections::VecDeque;

use ahash::AHashSet;

use super::{Abstraction, Backwards};
use crate::engine::{CONFIRMING_NODES, Checker, Costs, Limits, MismatchOf, Stop};
use crate::error::Error;
use crate::model::{Cost, Problem};

/// Checks the goals, the moves from the start, and a cheapest solution if one is found quickly.
pub(super) fn checked_from_the_start<'p, P: Problem>(
    problem: &'p P,
    goals: &[P::State],
    limits: &Limits,
) -> Result<Checker<'p, P>, Error> {
    let mut checker = Checker::new(problem, goals).map_err(|found| refusal(problem, &found))?;
    let (start, mut children) = (problem.start(), Vec::new());
    problem.successors(&start, |_, child, _| children.push(child));
    let result = (children.iter().try_for_each(|child| checker.check_move(&start, child)))
        .and_then(|()| checker.check_cheapest_path(CONFIRMING_NODES, limits));
    match result {
        Ok(()) => Ok(checker),
        Err(found) => Err(match (refusal(problem, &found), checker.stop_for(&found)) {
            (Error::Request(place), stop @ Stop::OneWay) => {
                Error::Request(format!("{stop}: {place}"))
            }
            (error, _) => error,
        }),
    }
}

pub(super) fn refusal<P: Problem>(problem: &P, mismatch: &MismatchOf<P>) -> Error {
    let name = |state: &P::State| match problem.name(state) {
        name if name.is_empty() => "(a state with no `Problem::name`)".to_owned(),
        name => name,
    };
    // A problem that has failed lists no moves, which is no mismatch.
    match Stop::if_failed(problem) {
        Ok(()) => Error::Request(mismatch.describe(name, |_| String::new())),
        Err(stop) => stop.into(),
    }
}

/// Threads take this many states at a time.
const BATCH: usize = 1024;

impl<P: Problem<State: Sync> + Sync, A: Abstraction<P> + Sync> Backwards<'_, P, A> {
    /// The states of `costs`, in order. If there are threads to spare, it leaves out those that plainly agree
    /// with their successors.
    pub(super) fn suspects<'c>(
        &self,
        costs: &'c Costs<Self>,
        limits: &Limits,
    ) -> Result<Vec<&'c P::State>, Stop> {
        let mut states: Vec<_> = costs.iter().map(|(state, _)| state.as_ref()).collect();
        let distance = |state: P::State| costs.to(&Some(state));
        let agrees = |state: &P::State| {
            let (own, mut is_achieved, mut is_least) = (distance(state.clone()), false, true);
            self.problem.successors(state, |_, next, cost| {
                let (paid, is_other) = (self.paid(state, &next, cost), next != *state);
                let through = distance(next).and_then(|rest| rest.checked_add(paid));
                is_achieved |= is_other && through == own;
                is_least &= through >= own;
            });
            is_achieved && is_least
        };
        if !self.problem.can_fail() && limits.spare_threads.count() > 0 {
            limits.share_out(states.chunks_mut(BATCH), |batch| {
                for state in batch {
                    state.take_if(|state| agrees(state));
                }
                limits.check()
            })?;
        }
        Ok(states.into_iter().flatten().collect())
    }
}

impl<P: Problem, A: Abstraction<P>> Backwards<'_, P, A> {
    /// Checks the distance of each of `suspects` against the state's successors. A state that is not in
    /// `costs` counts as a dead end, so the first of those that can be reached are checked too.
    pub(super) fn find_mismatch(
        &self,
        checker: &mut Checker<'_, P>,
        costs: &Costs<Self>,
        suspects: Vec<&P::State>,
        limits: &Limits,
    ) -> Result<Option<MismatchOf<P>>, Stop> {
        let goals: AHashSet<_> = self.goals.iter().collect();
        let distance = |state: &P::State| costs.to(&Some(state.clone()));
        let start = self.abstraction.simplify(&self.problem.start());
        let mut seen: AHashSet<_> =
            distance(&start).is_none().then_some(start).into_iter().collect();
        let mut dead_ends: VecDeque<_> = seen.iter().cloned().collect();
        let mut in_table = suspects.into_iter().cloned();
        while let Some(state) = dead_ends.pop_front().or_else(|| in_table.next()) {
            limits.check()?;
            if goals.contains(&state) {
                continue;
            }
            let through = |next: &P::State, cost| {
                let rest = distance(next);
                if rest.is_none()
                    && (seen.len() as u64) < CONFIRMING_NODES
                    && seen.insert(next.clone())
                {
                    dead_ends.push_back(next.clone());
                }
                rest?.checked_add(self.paid(&state, next, cost))
            };
            let parent = || costs.path_to(&Some(state.clone()))?.into_iter().nth_back(1)?;
            if let Err(found) = checker.check_distance((&state, distance(&state)), through, parent)
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
