//! Watching a search at work.

use crate::frontier::Score;
use crate::model::Problem;

/// Sees each [`Event`] of a search. Any closure that takes one is an observer, and `()` is the
/// observer that costs nothing.
pub trait Observer<P: Problem> {
    /// Whether it looks at events at all. If not, a search may do its work in a quicker order.
    const IS_WATCHING: bool = true;

    /// Called as `event` happens.
    fn observe(&mut self, event: Event<'_, P>);
}

impl<P: Problem> Observer<P> for () {
    const IS_WATCHING: bool = false;

    #[inline]
    fn observe(&mut self, _: Event<'_, P>) {}
}

impl<P: Problem, F: FnMut(Event<'_, P>)> Observer<P> for F {
    #[inline]
    fn observe(&mut self, event: Event<'_, P>) {
        self(event);
    }
}

/// Something that a search did.
#[non_exhaustive]
pub enum Event<'a, P: Problem> {
    /// The search began, or began again, with only the start in the frontier. With
    /// [several starts](super::BestFirst::starts), each has one.
    #[non_exhaustive]
    Started {
        /// The start.
        state: &'a P::State,
        /// Its estimate, or `None` for a dead end.
        h: Option<P::Cost>,
        /// The bound of this iteration, if the search has iterations.
        bound: Option<P::Cost>,
    },
    /// A node was taken from the frontier and examined. Each one counts as explored.
    #[non_exhaustive]
    Removed {
        /// Its state.
        state: &'a P::State,
        /// The cost of its path; for iterative deepening, the depth.
        g: P::Cost,
        /// Whether it is a goal. Only branch and bound and an anytime search then go on.
        is_goal: bool,
    },
    /// A successor of the node last removed was looked at. Each one counts as generated.
    #[non_exhaustive]
    Generated {
        /// The move that led to it.
        action: &'a P::Action,
        /// Its state.
        state: &'a P::State,
        /// What became of it.
        fate: Fate<P::Cost>,
    },
    /// A node left the frontier without being examined.
    #[non_exhaustive]
    Dropped {
        /// Its state.
        state: &'a P::State,
        /// How many nodes entered the frontier before it.
        number: usize,
    },
    /// The search came back to the last expanded node of its path. RBFS backs up a value to it, and
    /// simulated annealing stays at it.
    #[non_exhaustive]
    Returned {
        /// Its state.
        state: &'a P::State,
        /// The `f` with which it enters the frontier again, or `None` if nothing is left below it.
        f: Option<P::Cost>,
    },
    /// An anytime search found a solution better than any before.
    #[non_exhaustive]
    Improved {
        /// Its cost.
        cost: P::Cost,
        /// No solution costs less than this.
        lower_bound: P::Cost,
    },
    /// The events from here on are of one direction of a [bidirectional](super::bidirectional) search.
    #[non_exhaustive]
    Turned {
        /// Whether it is the backward direction.
        is_backward: bool,
    },
    /// Both directions know the state that came last, and no solution so far is as cheap.
    #[non_exhaustive]
    Met {
        /// That state.
        state: &'a P::State,
        /// The cost of the solution through it.
        cost: P::Cost,
    },
}

/// What became of a successor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fate<C> {
    /// It was put on the frontier.
    Added(Score<C>),
    /// It was in the frontier already, and now has a cheaper path.
    Improved(Score<C>),
    /// It had been expanded, and is in the frontier again with a cheaper path.
    Reopened(Score<C>),
    /// Its `f` or its depth is beyond the bound.
    CutOff(Score<C>),
    /// Simulated annealing did not move to it.
    Rejected(Score<C>),
    /// Its state is known already, so this path, of the given cost, was dropped.
    Duplicate(C),
    /// The heuristic says that no goal can be reached from it.
    DeadEnd,
    /// Its cost does not fit the cost type.
    Overflowed,
}
