//! Making a [`Solution`] from the states that a search found.
//!
//! Nodes hold no actions, so a path is usually replayed from its first state. That also restores
//! whatever equal states differ in, such as labels. Where a user can count the calls of `successors`,
//! the search keeps its [`Actions`] instead.

use std::mem::needs_drop;

use super::{Limits, MemoryBudget, Solution, Stop, allocated};
use crate::frontier::NodeId;
use crate::model::{Cost, Problem};

/// A solution that no search stored does not keep states that take more than this.
const MOST_STATE_BYTES: usize = 16 << 20;

/// An action and its cost.
pub(super) type Step<P> = (<P as Problem>::Action, <P as Problem>::Cost);

impl<P: Problem> Solution<P> {
    /// The solution that passes through `route`, by the cheapest moves.
    pub(crate) fn along<'a>(
        problem: &P,
        mut route: impl Iterator<Item = &'a P::State> + Clone,
        budget: &MemoryBudget,
    ) -> Result<Self, Stop>
    where
        P::State: 'a,
    {
        let bytes = route.clone().map(|state| state_bytes(problem, state)).sum();
        let first = route.next().ok_or(Stop::Unrepeatable)?.clone();
        let mut solution = Self::with_room(route.clone().count(), Some(bytes), budget)?;
        solution.replay(problem, first, route, |wanted, _, state| state == *wanted)?;
        Ok(solution)
    }

    /// The solution that takes, for each of `steps`, the cheapest action that it `means`. They must
    /// lead from the start to a goal.
    pub(crate) fn by<T>(
        problem: &P,
        steps: impl ExactSizeIterator<Item = T>,
        means: impl Fn(&T, &P::Action) -> bool,
        budget: &MemoryBudget,
    ) -> Result<Self, Stop> {
        let start = problem.start();
        let bytes = state_bytes(problem, &start).saturating_mul(steps.len() + 1);
        let bytes = (bytes <= MOST_STATE_BYTES).then_some(bytes);
        let mut solution = Self::with_room(steps.len(), bytes, budget)?;
        let end = solution.replay(problem, start, steps, |step, action, _| means(step, action))?;
        if problem.is_goal(&end) { Ok(solution) } else { Err(Stop::Unrepeatable) }
    }

    /// The solution that passes through `route` by `steps`, one fewer. It calls no `successors`.
    pub(super) fn of_steps<'a>(
        problem: &P,
        route: impl Iterator<Item = &'a P::State> + Clone,
        steps: impl Iterator<Item = Step<P>>,
        budget: &MemoryBudget,
    ) -> Result<Self, Stop>
    where
        P::State: 'a,
    {
        let bytes = route.clone().map(|state| state_bytes(problem, state)).sum();
        let mut solution = Self::with_room(route.clone().count() - 1, Some(bytes), budget)?;
        solution.states.extend(route.take(solution.states.capacity()).cloned());
        for step in steps {
            solution.push(step)?;
        }
        Ok(solution)
    }

    /// Frees its states, to make room for something else.
    pub(crate) fn drop_states(&mut self) {
        (self.states, self.states_memory) = Default::default();
    }

    /// An empty solution with room for `length` moves. It has room for their states too if the
    /// budget has `state_bytes` left.
    fn with_room(
        length: usize,
        state_bytes: Option<usize>,
        budget: &MemoryBudget,
    ) -> Result<Self, Stop> {
        // A problem does not say what its actions own. A few words is the usual.
        let owned = if needs_drop::<P::Action>() { allocated(32) } else { 0 };
        let actions_memory = budget.hold(length * (size_of::<P::Action>() + owned))?;
        let (mut states, mut actions) = (Vec::new(), Vec::new());
        actions.try_reserve_exact(length)?;
        let states_memory = state_bytes
            .and_then(|bytes| budget.hold(bytes).ok())
            .filter(|_| states.try_reserve_exact(length + 1).is_ok())
            .unwrap_or_default();
        let (cost, optimal, within_factor) = (P::Cost::ZERO, false, None);
        Ok(Self { states, actions, cost, optimal, within_factor, states_memory, actions_memory })
    }

    /// From `state`, makes the cheapest move that `fits` each of `steps`. Returns the last state.
    fn replay<T>(
        &mut self,
        problem: &P,
        mut state: P::State,
        steps: impl Iterator<Item = T>,
        fits: impl Fn(&T, &P::Action, &P::State) -> bool,
    ) -> Result<P::State, Stop> {
        let keeps_states = self.states.capacity() > 0;
        for wanted in steps {
            let mut cheapest = None;
            problem.successors(&state, |action, next, cost| {
                if fits(&wanted, &action, &next)
                    && cheapest.as_ref().is_none_or(|(_, _, least)| cost < *least)
                {
                    cheapest = Some((action, next, cost));
                }
            });
            let (action, next, cost) = cheapest.ok_or(Stop::Unrepeatable)?;
            self.push((action, cost))?;
            let left = std::mem::replace(&mut state, next);
            self.states.extend(keeps_states.then_some(left));
        }
        self.states.extend(keeps_states.then(|| state.clone()));
        Ok(state)
    }

    fn push(&mut self, (action, cost): Step<P>) -> Result<(), Stop> {
        self.cost = self.cost.checked_add(cost).ok_or(Stop::Overflow)?;
        self.actions.push(action);
        Ok(())
    }
}

pub(super) fn state_bytes<P: Problem>(problem: &P, state: &P::State) -> usize {
    size_of::<P::State>() + allocated(problem.heap_bytes(state))
}

/// The step that led to each node, if the [limits](Limits::keeps_actions) ask for that.
pub(super) struct Actions<P: Problem>(Option<Vec<Option<Step<P>>>>);

impl<P: Problem> Actions<P> {
    pub(super) fn new(limits: &Limits) -> Self {
        Self(limits.keeps_actions.then(Vec::new))
    }

    #[inline]
    pub(super) fn are_kept(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn get(&self, node: NodeId) -> Option<&Step<P>> {
        self.0.as_ref()?.get(node.index())?.as_ref()
    }

    /// Notes that `action` now leads to `node` from its parent.
    #[inline]
    pub(super) fn set(
        &mut self,
        node: NodeId,
        action: &P::Action,
        cost: P::Cost,
    ) -> Result<(), Stop> {
        let Some(steps) = &mut self.0 else { return Ok(()) };
        if steps.len() <= node.index() {
            steps.try_reserve(node.index() + 1 - steps.len())?;
            steps.resize(node.index() + 1, None);
        }
        steps[node.index()] = Some((action.clone(), cost));
        Ok(())
    }

    /// Notes that a new path reaches a state that other steps start from. If it is drawn differently
    /// on that path, those steps may refer to the wrong labels, and only a replay gives the right ones.
    #[inline]
    pub(super) fn check_labels(&mut self, problem: &P, old: &P::State, new: &P::State) {
        if self.are_kept() && problem.name(old) != problem.name(new) {
            self.0 = None;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let bytes = |steps: &Vec<_>| size_of::<Option<Step<P>>>() * steps.capacity();
        self.0.as_ref().map_or(0, bytes)
    }
}
