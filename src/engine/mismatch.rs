//! Checking `goals` against `is_goal`, and `predecessors` against `successors`.
//!
//! A proof from a backward search is only as good as those two methods. To compare one move takes
//! two lists of moves, so to compare them all would multiply the work by the branching factor.
//! `docs/algorithms.md` says which are compared, and what can be missed.

use ahash::AHashSet;

use super::indirect::Indirect;
use super::{Limits, Stop};
use crate::model::cost::has_parts;
use crate::model::heuristic::Zero;
use crate::model::{Cost, Problem};

/// Every move is compared until the comparisons have listed this many moves.
const LISTED_MOVES: usize = 20_000;
/// The forward search that confirms a result may always expand this many nodes.
pub(crate) const CONFIRMING_NODES: u64 = 2_000;

/// A place where a problem's backward methods disagree with its forward ones. `S`, `A` and `C` are
/// its state, action and cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch<S, A, C> {
    /// `is_goal` accepts this state, and `goals` does not list it.
    MissingGoal(S),
    /// `goals` lists this state, and `is_goal` does not accept it.
    ExtraGoal(S),
    /// The cheapest move between two states is not the same in both directions.
    Move {
        /// The state before the move.
        from: S,
        /// The state after it.
        to: S,
        /// Its action, from `successors` if that lists the move.
        action: A,
        /// Its cost in `successors` of `from`, if it is there.
        forward: Option<C>,
        /// Its cost in `predecessors` of `to`, if it is there.
        backward: Option<C>,
    },
}

pub(crate) type MismatchOf<P> =
    Mismatch<<P as Problem>::State, <P as Problem>::Action, <P as Problem>::Cost>;

impl<S, A, C: Cost> Mismatch<S, A, C> {
    /// What is wrong and how to correct it, with the names that the two functions give to a state
    /// and to an action. An action's name may be empty.
    pub fn describe(&self, state: impl Fn(&S) -> String, action: impl Fn(&A) -> String) -> String {
        let state = |one| match state(one) {
            drawing if drawing.contains('\n') => format!("\n{drawing}\n"),
            name => format!(" {name} "),
        };
        let number = |cost: C| {
            if has_parts::<C>() { format!("{cost:?}") } else { cost.to_f64().to_string() }
        };
        match self {
            Self::MissingGoal(goal) => format!(
                "the state{}passes `is_goal`, but is not in `goals`; list every goal state",
                state(goal)
            ),
            Self::ExtraGoal(goal) => {
                format!("the state{}is in `goals`, but is_goal denies it", state(goal))
            }
            Self::Move { from, to, action: own, forward, backward } => {
                let name = Some(action(own)).filter(|name| !name.is_empty());
                let name = name.map(|name| format!(" `{name}`")).unwrap_or_default();
                let [there, back] =
                    [forward, backward].map(|cost| cost.map(number).unwrap_or_default());
                let fault = match (forward, backward) {
                    (_, None) => format!(
                        "costs {there} in `successors`, but is not in `predecessors`, which must list every move into a state"
                    ),
                    (None, _) => format!(
                        "costs {back} in `predecessors`, but is not in `successors`; `predecessors` must list only the moves into a state"
                    ),
                    _ => format!(
                        "costs {there} in `successors`, but {back} in `predecessors`; give it the same cost in both"
                    ),
                };
                format!("the move{name} from{}to{}{fault}", state(from), state(to))
            }
        }
    }

    pub(crate) fn map<T, B, D>(
        self,
        state: impl Fn(S) -> T,
        action: impl Fn(A) -> B,
        cost: impl Fn(C) -> D,
    ) -> Mismatch<T, B, D> {
        match self {
            Self::MissingGoal(goal) => Mismatch::MissingGoal(state(goal)),
            Self::ExtraGoal(goal) => Mismatch::ExtraGoal(state(goal)),
            Self::Move { from, to, action: own, forward, backward } => Mismatch::Move {
                from: state(from),
                to: state(to),
                action: action(own),
                forward: forward.map(&cost),
                backward: backward.map(&cost),
            },
        }
    }
}

/// The checks of one problem. Each returns the first mismatch that it finds.
pub(crate) struct Checker<'p, P: Problem> {
    problem: &'p P,
    goals: AHashSet<P::State>,
    /// How many moves the comparisons have listed.
    listed: usize,
}

impl<'p, P: Problem> Checker<'p, P> {
    /// Checks that each of `goals` is one.
    pub(crate) fn new(problem: &'p P, goals: &[P::State]) -> Result<Self, MismatchOf<P>> {
        match goals.iter().find(|goal| !problem.is_goal(goal)) {
            Some(extra) => Err(Mismatch::ExtraGoal(extra.clone())),
            None => Ok(Self { problem, goals: goals.iter().cloned().collect(), listed: 0 }),
        }
    }

    /// Whether it is still cheap to compare every move.
    pub(crate) fn compares_every_move(&self) -> bool {
        self.listed < LISTED_MOVES
    }

    pub(crate) fn is_listed_goal(&self, state: &P::State) -> bool {
        self.goals.contains(state)
    }

    /// Why a search that met `mismatch` stops. A problem that did not define `predecessors` has no
    /// move into any goal.
    pub(crate) fn stop_for(&self, mismatch: &MismatchOf<P>) -> Stop {
        let Mismatch::Move { to, backward: None, .. } = mismatch else { return Stop::Mismatch };
        let mut stop = Stop::OneWay;
        for state in self.goals.iter().chain([to]) {
            self.problem.predecessors(state, |_, _, _| stop = Stop::Mismatch);
        }
        stop
    }

    /// Checks that `state` is listed if it is a goal.
    pub(crate) fn check_goal(&self, state: &P::State) -> Result<(), MismatchOf<P>> {
        if self.problem.is_goal(state) && !self.is_listed_goal(state) {
            return Err(Mismatch::MissingGoal(state.clone()));
        }
        Ok(())
    }

    /// Compares the cheapest move from `from` to `to` in the two directions.
    pub(crate) fn check_move(
        &mut self,
        from: &P::State,
        to: &P::State,
    ) -> Result<(), MismatchOf<P>> {
        if from == to {
            return Ok(());
        }
        let (mut there, mut back) = (None, None);
        let mut keep = |cheapest: &mut Option<(_, P::Cost)>, is_it: bool, action, cost| {
            self.listed += 1;
            if is_it && cheapest.as_ref().is_none_or(|(_, least)| cost < *least) {
                *cheapest = Some((action, cost));
            }
        };
        let problem = self.problem;
        problem.successors(from, |action, next, cost| keep(&mut there, next == *to, action, cost));
        problem.predecessors(to, |action, last, cost| keep(&mut back, last == *from, action, cost));
        let [forward, backward] = [&there, &back].map(|one| one.as_ref().map(|(_, cost)| *cost));
        let do_agree = forward.zip(backward).is_some_and(|(one, other)| are_close(one, other, 1));
        match there.or(back) {
            Some((action, _)) if !do_agree => Err(Mismatch::Move {
                from: from.clone(),
                to: to.clone(),
                action,
                forward,
                backward,
            }),
            _ => Ok(()),
        }
    }

    /// Checks each state and move of a path, up to its first goal.
    pub(crate) fn check_path<'a>(
        &mut self,
        path: impl IntoIterator<Item = &'a P::State>,
    ) -> Result<(), MismatchOf<P>>
    where
        P::State: 'a,
    {
        let mut last = None;
        for state in path {
            last.replace(state).map_or(Ok(()), |from| self.check_move(from, state))?;
            if self.is_listed_goal(state) {
                break;
            }
            self.check_goal(state)?;
        }
        Ok(())
    }

    /// Checks a cheapest solution, if uniform-cost search finds one in `nodes` expansions. If it
    /// passes, the backward methods describe that solution too, so they hide no cheaper one.
    pub(crate) fn check_cheapest_path(
        &mut self,
        nodes: u64,
        limits: &Limits,
    ) -> Result<(), MismatchOf<P>> {
        let limits = limits.clone().max_nodes(nodes.max(CONFIRMING_NODES)).on_progress(|_| ());
        // A* with zero is uniform-cost search, and is compiled already.
        let outcome = super::astar(self.problem, &Indirect::new(&Zero)).limits(&limits).run();
        outcome.solution().map_or(Ok(()), |solution| self.check_path(&solution.states))
    }

    /// Checks the `distance` that a backward search gave to `state`, with one list of successors.
    /// Some move must achieve it, and no move may do better. `through` gives the distance by way of
    /// a successor that the search has expanded, and `parent` the state by which it came.
    pub(crate) fn check_distance(
        &mut self,
        (state, distance): (&P::State, Option<P::Cost>),
        mut through: impl FnMut(&P::State, P::Cost) -> Option<P::Cost>,
        parent: impl FnOnce() -> Option<P::State>,
    ) -> Result<(), MismatchOf<P>> {
        let (mut is_achieved, mut suspects) = (false, Vec::new());
        self.problem.successors(state, |_, next, cost| {
            let Some(through) = through(&next, cost).filter(|_| next != *state) else { return };
            if distance.is_some_and(|distance| are_close(distance, through, 1)) {
                is_achieved = true;
            } else if distance.is_none_or(|distance| through < distance) {
                suspects.push(next);
            }
        });
        suspects.extend((!is_achieved).then(parent).flatten());
        suspects.iter().try_for_each(|next| self.check_move(state, next))
    }
}

/// Whether two sums of `terms` costs are equal, or are floats that differ only by rounding.
pub(super) fn are_close<C: Cost>(one: C, other: C, terms: usize) -> bool {
    let rounding = if size_of::<C>() <= size_of::<f32>() { 1e-6 } else { 1e-12 };
    let is_float = C::at_most(0.5).is_some_and(|half| half > C::ZERO);
    let (a, b) = (one.to_f64(), other.to_f64());
    one == other || (is_float && (a - b).abs() <= a.max(b) * rounding * terms.to_f64())
}
