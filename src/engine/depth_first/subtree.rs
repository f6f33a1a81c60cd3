//! The root of a subtree, and the result of searching it.

use super::closest::Trail;
use crate::engine::outcome::Dropped;
use crate::engine::{Counts, Stop};
use crate::model::{Cost, Heuristic, Problem};

/// A node of the search tree.
pub(super) struct Entry<P: Problem, H: Heuristic<P>> {
    pub(super) state: P::State,
    /// The move that led here; the start has none.
    pub(super) last: Option<P::Action>,
    pub(super) g: P::Cost,
    /// `g` plus its estimate. For the start it is zero.
    pub(super) f: P::Cost,
    pub(super) memo: H::Memo,
    pub(super) depth: u32,
}

/// What came of searching a subtree.
pub(super) struct Findings<P: Problem> {
    /// The route to a goal, or a reason to stop; `None` if the subtree has no goal.
    pub(super) ending: Option<Result<Vec<P::State>, Stop>>,
    pub(super) counts: Counts,
    /// The least `f` beyond the bound, which is the next bound.
    pub(super) least_cut_off: Option<P::Cost>,
    pub(super) dropped: Dropped,
    /// The first state with the lowest estimate, if no earlier subtree had one as low.
    pub(super) closest: Option<Trail<P>>,
}

impl<P: Problem, H: Heuristic<P>> Entry<P, H> {
    pub(super) fn start(problem: &P, heuristic: &H) -> Self {
        let state = problem.start();
        let memo = heuristic.memo(problem, &state);
        Self { state, last: None, g: P::Cost::ZERO, f: P::Cost::ZERO, memo, depth: 0 }
    }
}

impl<P: Problem> Findings<P> {
    #[inline]
    pub(super) fn cut_off(&mut self, f: P::Cost) {
        if self.least_cut_off.is_none_or(|least| f < least) {
            self.least_cut_off = Some(f);
        }
    }

    /// Adds the findings of the subtree that comes next, unless the search ends before it.
    pub(super) fn append(&mut self, next: Self) {
        if self.ending.is_none() {
            self.ending = next.ending;
            self.counts += next.counts;
            self.dropped.merge(next.dropped);
            next.least_cut_off.into_iter().for_each(|f| self.cut_off(f));
            let is_closer = |new: &Trail<P>| {
                self.closest.as_ref().is_none_or(|known| new.estimate < known.estimate)
            };
            self.closest = next.closest.filter(is_closer).or(self.closest.take());
        }
    }
}

impl<P: Problem> Default for Findings<P> {
    fn default() -> Self {
        let (counts, dropped) = Default::default();
        Self { ending: None, counts, least_cut_off: None, dropped, closest: None }
    }
}
