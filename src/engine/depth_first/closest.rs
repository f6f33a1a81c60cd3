//! The path to the state with the lowest estimate.
//!
//! A walk has no list of its path, so each visit adds its own node as it returns. A sweep has no paths at
//! all. Only its subtree is noted, and that is walked again if the search ends without a solution.

use super::Rules;
use super::subtree::Entry;
use super::walk::Walk;
use crate::engine::{Closest, Limits, Solution, Stop};
use crate::model::{Cost, Heuristic, Problem};

/// A path, from its last state backwards.
pub(super) struct Trail<P: Problem> {
    pub(super) estimate: P::Cost,
    g: P::Cost,
    /// The depth of the node that comes next. It wraps round after the start.
    pub(super) next_depth: u32,
    pub(super) states: Vec<P::State>,
    /// It lacks those above a subtree that another thread has searched.
    actions: Vec<P::Action>,
    /// If the path ends in the root of a sweep, and the estimate is of a state below it: the bound.
    pub(super) swept_to: Option<P::Cost>,
}

impl<P: Problem> Trail<P> {
    /// A path that ends in `state`, which `action` leads to at `depth` and for a total of `g`.
    #[cold]
    pub(super) fn new(
        (action, state): (Option<&P::Action>, &P::State),
        (depth, g): (u32, P::Cost),
        estimate: P::Cost,
    ) -> Self {
        let (states, actions) = (vec![state.clone()], Vec::from_iter(action.cloned()));
        Self { estimate, g, next_depth: depth.wrapping_sub(1), states, actions, swept_to: None }
    }

    #[cold]
    pub(super) fn push<H: Heuristic<P>>(&mut self, node: &Entry<P, H>) {
        self.states.push(node.state.clone());
        self.actions.extend(node.last.clone());
        self.next_depth = self.next_depth.wrapping_sub(1);
    }

    /// The whole path.
    pub(super) fn finish<H: Heuristic<P>>(
        mut self,
        rules: &Rules<'_, P, H>,
        limits: &Limits,
    ) -> Option<Closest<P>> {
        let Rules { problem, heuristic, .. } = rules;
        if let Some(bound) = self.swept_to {
            // A memo may depend on the path.
            let mut actions = self.path(problem, limits).ok()?.actions;
            actions.truncate(actions.len() - self.actions.len());
            actions.extend(self.actions.iter().rev().cloned());
            let (mut root, path) = (Entry::start(*problem, heuristic), self.states.iter().rev());
            for (action, state) in actions.into_iter().zip(path.skip(1)) {
                let (_, memo) = heuristic.update(problem, &root.memo, &action, state)?;
                root = Entry { state: state.clone(), last: Some(action), g: self.g, memo, ..root };
            }
            let mut walk = Walk::new(rules, &Limits::default(), ());
            walk.begin_iteration(bound);
            let below = walk.below(&[], &root).closest?;
            (self.estimate, self.g) = (below.estimate, below.g);
            self.states.splice(..1, below.states);
            self.actions.splice(..1, below.actions);
        }
        Closest::new(self.path(problem, limits), self.estimate)
    }

    fn path(&self, problem: &P, limits: &Limits) -> Result<Solution<P>, Stop> {
        let route = self.states.iter().rev();
        if self.actions.len() + 1 < self.states.len() {
            return Solution::along(problem, route, limits.budget());
        }
        let steps = self.actions.iter().rev().map(|action| (action.clone(), P::Cost::ZERO));
        let path = Solution::of_steps(problem, route, steps, limits.budget())?;
        Ok(Solution { cost: self.g, ..path })
    }
}
