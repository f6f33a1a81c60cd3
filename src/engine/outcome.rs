//! How a search ended.

use std::ops::AddAssign;

use super::{Fate, Held, MemoryBudget, Mismatch, Stop};
use crate::frontier::Score;
use crate::model::cost::Ordered;
use crate::model::heuristic::{Guarantee, greater};
use crate::model::{Cost, Problem};

/// The result of a search, and the work that it took.
#[derive(derive_more::Debug)]
#[non_exhaustive]
pub struct Outcome<P: Problem> {
    /// How it ended.
    pub status: Status<P>,
    /// The work done.
    pub counts: Counts,
    /// The heuristic's estimate for the start, or `None` for a dead end.
    pub start_estimate: Option<P::Cost>,
    /// The search has proven that no solution costs less than this.
    pub lower_bound: P::Cost,
    /// Without a solution: the path to the state with the lowest estimate that the search saw. That
    /// is the start if no estimate was lower. It is `None` if the start is a dead end, or if the path does not fit in memory.
    pub closest: Option<Closest<P>>,
    /// What ended a search that returns its best solution so far.
    pub(crate) stopped_by: Option<Stop>,
    /// The mistake in the problem that stopped a bidirectional search, if one did.
    #[debug(skip)]
    pub mismatch: Option<Mismatch<P::State, P::Action, P::Cost>>,
}

/// The three ways in which a search can end.
#[derive(derive_more::Debug)]
pub enum Status<P: Problem> {
    /// A goal was reached.
    Solved(Solution<P>),
    /// It is proven that no goal can be reached.
    Unsolvable,
    /// Neither is known.
    Stopped(Stop),
}

/// A path from the start to a goal. A long one keeps its share of the memory budget while it lives.
#[derive(derive_more::Debug)]
#[non_exhaustive]
pub struct Solution<P: Problem> {
    /// Every state on the path, from the start to the goal. It is empty if they do not fit the memory
    /// budget, or if the solution is a [rough](crate::puzzle::Puzzle::rough_solution) one whose states take
    /// over 16 MiB. [`AnyPuzzle::states_of`](crate::puzzle::AnyPuzzle::states_of) always lists them.
    #[debug(skip)]
    pub states: Vec<P::State>,
    /// The moves from each state to the next.
    pub actions: Vec<P::Action>,
    /// The sum of the moves' costs.
    pub cost: P::Cost,
    /// Whether it is proven that no solution is cheaper.
    pub optimal: bool,
    /// For weighted A*: the cost is proven to be at most this many times the optimum.
    pub within_factor: Option<f64>,
    #[debug(skip)]
    pub(crate) states_memory: Held,
    #[debug(skip)]
    pub(crate) actions_memory: Held,
}

/// How near a search without a solution came to a goal, by its heuristic.
#[derive(derive_more::Debug)]
#[non_exhaustive]
pub struct Closest<P: Problem> {
    /// The path from the start. It is not a solution, so its last state need not be a goal.
    pub path: Solution<P>,
    /// The estimate of its last state.
    pub estimate: P::Cost,
}

impl<P: Problem> Closest<P> {
    /// `None` if the path could not be made.
    pub(crate) fn new(path: Result<Solution<P>, Stop>, estimate: P::Cost) -> Option<Self> {
        Some(Self { path: path.ok()?, estimate })
    }

    /// The one with the lower estimate, then the cheaper, then the first.
    pub(crate) fn better(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        let key = |one: &Self| (Ordered(one.estimate), Ordered(one.path.cost));
        first.into_iter().chain(second).min_by_key(key)
    }
}

/// Whether a node is closer to a goal than the closest so far: it has a lower `h`, or the same and a lower `g`.
#[inline]
pub(super) fn is_closer<C: Cost>(score: Score<C>, closest: Option<Score<C>>) -> bool {
    closest.is_none_or(|known| score.h <= known.h && (score.h < known.h || score.g < known.g))
}

/// The work that a search did. `docs/counting.md` has the exact rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Nodes removed from the frontier and examined, the goal included.
    pub explored: u64,
    /// Those of them that were not the goal.
    pub expanded: u64,
    /// Successors looked at, duplicates included.
    pub generated: u64,
    /// Expanded states that went back on the frontier by a cheaper path.
    pub reopened: u64,
    /// The largest size of the frontier; for iterative deepening and IDA*, the longest path.
    pub peak_frontier: u64,
}

impl AddAssign for Counts {
    /// Adds work that was done before or after this.
    fn add_assign(&mut self, other: Self) {
        self.explored += other.explored;
        self.expanded += other.expanded;
        self.generated += other.generated;
        self.reopened += other.reopened;
        self.peak_frontier = self.peak_frontier.max(other.peak_frontier);
    }
}

impl<P: Problem> Outcome<P> {
    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution<P>> {
        match &self.status {
            Status::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// Puts together what a search found and what it proved. An admissible first estimate is a
    /// lower bound too.
    pub(crate) fn new(
        problem: &P,
        status: Status<P>,
        counts: Counts,
        (start_estimate, guarantee): (Option<P::Cost>, Guarantee),
        proven: Option<P::Cost>,
    ) -> Self {
        if problem.has_failed() {
            return Self { counts, ..Self::without_search(Status::Stopped(Stop::Failed)) };
        }
        let mut outcome = Self { counts, start_estimate, ..Self::without_search(status) };
        if let (None, Some(estimate)) = (outcome.solution(), start_estimate) {
            let path = Solution::along(problem, [problem.start()].iter(), &MemoryBudget::default());
            outcome.closest = Closest::new(path, estimate);
        }
        let estimate = start_estimate.filter(|_| guarantee >= Guarantee::Admissible);
        outcome.raise_lower_bound(estimate.into_iter().chain(proven).fold(P::Cost::ZERO, greater));
        outcome
    }

    pub(crate) fn without_search(status: Status<P>) -> Self {
        let (counts, lower_bound) = (Counts::default(), P::Cost::ZERO);
        Self {
            status,
            counts,
            start_estimate: None,
            lower_bound,
            closest: None,
            stopped_by: None,
            mismatch: None,
        }
    }

    /// If it has no solution, replaces the start by the search's own `closest`, unless that is further.
    pub(super) fn with_closest(mut self, closest: impl FnOnce() -> Option<Closest<P>>) -> Self {
        if let Some(start) = self.closest.take() {
            let estimate = start.estimate;
            self.closest = closest().filter(|own| own.estimate <= estimate).or(Some(start));
        }
        self
    }

    /// Notes a proof that no solution costs less than `bound`. A solution is optimal exactly when
    /// it meets such a bound.
    pub(crate) fn raise_lower_bound(&mut self, bound: P::Cost) {
        self.lower_bound = greater(self.lower_bound, bound);
        if let Status::Solved(solution) = &mut self.status
            && solution.cost <= self.lower_bound
        {
            solution.optimal = true;
            self.lower_bound = solution.cost;
        }
    }
}

/// The paths that a search dropped for other reasons than a better path to the same state. They
/// decide whether running out of nodes proves anything.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dropped {
    dead_end: bool,
    overflow: bool,
}

impl Dropped {
    /// The score of a path that costs `g`, or the fate that keeps it from having one.
    #[inline]
    pub(super) fn score<C: Cost>(&mut self, g: C, h: Option<C>) -> Result<Score<C>, Fate<C>> {
        let Some(h) = h else {
            self.dead_end = true;
            return Err(Fate::DeadEnd);
        };
        Score::new(g, h).ok_or_else(|| self.overflow())
    }

    #[cold]
    pub(super) fn overflow<C>(&mut self) -> Fate<C> {
        self.overflow = true;
        Fate::Overflowed
    }

    pub(super) fn has_overflowed(self) -> bool {
        self.overflow
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.dead_end |= other.dead_end;
        self.overflow |= other.overflow;
    }

    /// Whether a state was ruled out by a heuristic that guarantees nothing.
    pub(super) fn is_doubtful(self, guarantee: Guarantee) -> bool {
        self.dead_end && guarantee < Guarantee::Admissible
    }

    /// What it means that no node is left.
    pub(super) fn exhausted<P: Problem>(self, guarantee: Guarantee) -> Status<P> {
        if self.overflow {
            Status::Stopped(Stop::Overflow)
        } else if self.is_doubtful(guarantee) {
            Status::Stopped(Stop::GaveUp)
        } else {
            Status::Unsolvable
        }
    }
}

/// Passes on a cost or an estimate that a search can rely on. For unsigned types this is free.
#[inline]
pub(crate) fn valid<C: Cost>(cost: C) -> Result<C, Stop> {
    if cost.is_valid() { Ok(cost) } else { Err(Stop::InvalidCost) }
}
