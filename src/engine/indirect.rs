//! A wrapper that lets one compiled search serve every heuristic of a problem.

use crate::model::heuristic::Guarantee;
use crate::model::{Cost, Heuristic, Problem};

type Visit<'a, P> =
    dyn FnMut(<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost) + 'a;

/// The methods of a [`Heuristic`] that need no memo.
trait Estimates<P: Problem>: Sync {
    fn forward(&self, problem: &P, state: &P::State) -> Option<P::Cost>;
    fn backward(&self, problem: &P, state: &P::State) -> Option<P::Cost>;
    fn list_moves(&self, problem: &P, state: &P::State, visit: &mut Visit<'_, P>);
}

impl<P: Problem, H: Heuristic<P> + Sync> Estimates<P> for H {
    fn forward(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        self.estimate(problem, state)
    }

    fn backward(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        self.estimate_back(problem, state)
    }

    fn list_moves(&self, problem: &P, state: &P::State, visit: &mut Visit<'_, P>) {
        self.moves(problem, state, visit);
    }
}

/// Any heuristic for `P`, called through a pointer.
pub(super) struct Indirect<'h, P: Problem> {
    heuristic: &'h dyn Estimates<P>,
    guarantee: Guarantee,
    /// Whether it is known to be zero, and need not be called.
    pub(super) is_zero: bool,
}

impl<'h, P: Problem> Indirect<'h, P> {
    pub(super) fn new(heuristic: &'h (impl Heuristic<P> + Sync)) -> Self {
        Self { heuristic, guarantee: heuristic.guarantee(), is_zero: false }
    }
}

impl<P: Problem> Heuristic<P> for Indirect<'_, P> {
    type Memo = ();

    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        if self.is_zero { Some(P::Cost::ZERO) } else { self.heuristic.forward(problem, state) }
    }

    #[inline]
    fn estimate_back(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        if self.is_zero { Some(P::Cost::ZERO) } else { self.heuristic.backward(problem, state) }
    }

    #[inline]
    fn moves(
        &self,
        problem: &P,
        state: &P::State,
        mut visit: impl FnMut(P::Action, P::State, P::Cost),
    ) {
        self.heuristic.list_moves(problem, state, &mut visit);
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }
}
