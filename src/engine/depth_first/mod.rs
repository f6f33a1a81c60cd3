//! The depth-first loop, which iterative deepening and IDA* both run.
//!
//! This file raises the bound. `walk` searches below one bound, `seen` skips repeated states,
//! `sweep` is a shortcut through subtrees without a goal, `sizes` chooses those subtrees, `parallel` shares an iteration among threads, and
//! `closest` keeps the path to the lowest estimate.

mod closest;
mod parallel;
mod seen;
mod sizes;
mod subtree;
mod sweep;
mod walk;

use self::subtree::{Entry, Findings};
use self::walk::Walk;
use super::outcome::{Dropped, valid};
use super::{Counts, Event, Limits, Observer, Outcome, Search, Solution, Status, Stop};
use crate::model::heuristic::Guarantee;
use crate::model::{Cost, Heuristic, Problem};

/// A depth-first search to a rising bound, ready to `run`. It is made by
/// [`iterative_deepening`](super::iterative_deepening) or [`ida_star`](super::ida_star).
///
/// It takes more stack as it needs it, so no path is too deep. What else it remembers depends on
/// [`Problem::repeats`].
pub type DepthFirst<'p, P, H, O = ()> = Search<'p, P, H, Deepening, O>;

/// The kind of a [`DepthFirst`] search.
pub struct Deepening {
    /// Whether the bound is on the number of moves, and not on their cost. The heuristic is then zero.
    pub(super) by_depth: bool,
}

/// What every iteration and every thread of one search have in common.
struct Rules<'p, P, H> {
    problem: &'p P,
    heuristic: H,
    by_depth: bool,
}

impl<P: Problem, H: Heuristic<P>> Rules<'_, P, H> {
    /// Searches with a rising bound; `iterate` runs one iteration from the given start.
    fn deepen<O: Observer<P>>(
        &self,
        limits: &Limits,
        observer: O,
        mut iterate: impl FnMut(&mut Walk<'_, P, H, O>, &Entry<P, H>) -> Findings<P>,
    ) -> Outcome<P> {
        let Self { problem, heuristic, by_depth } = self;
        let guarantee = heuristic.guarantee();
        let start = Entry::start(*problem, heuristic);
        let h = heuristic.estimate(problem, &start.state);
        let mut walk = Walk::new(self, limits, observer);
        walk.least_h = h;
        let (mut counts, mut closest) = (Counts::default(), None);
        let mut dropped = Dropped::default();
        let (mut proven, mut last_sizes) = (None, [0_u64; 2]);

        let mut next_bound = match problem.why_unsolvable() {
            Some(_) => None,
            None => dropped.score(P::Cost::ZERO, h).ok().map(|score| score.f),
        };
        let status = loop {
            let Some(bound) = next_bound else { break dropped.exhausted(guarantee) };
            if valid(bound).is_err() {
                break Status::Stopped(Stop::InvalidCost);
            }
            proven = Some(bound);
            let likely = last_sizes[1].saturating_mul(last_sizes[1]) / last_sizes[0].max(1);
            if limits
                .soft_max_nodes
                .is_some_and(|most| counts.expanded.saturating_add(likely) > most)
            {
                break Status::Stopped(Stop::Nodes);
            }
            walk.begin_iteration(bound);
            walk.observer.observe(Event::Started { state: &start.state, h, bound: Some(bound) });
            let findings = iterate(&mut walk, &start);
            counts += findings.counts;
            last_sizes =
                [last_sizes[1].max(findings.counts.expanded / 64), findings.counts.expanded];
            dropped.merge(findings.dropped);
            if let Some(trail) = findings.closest {
                (walk.least_h, closest) = (Some(trail.estimate), Some(trail));
            }
            match findings.ending {
                Some(Ok(route)) => {
                    walk.sweep.release();
                    let (steps, budget) = (walk.steps.into_iter().rev(), &limits.memory);
                    let solution = if steps.len() + 1 == route.len() {
                        Solution::of_steps(*problem, route.iter(), steps, budget)
                    } else {
                        Solution::along(*problem, route.iter(), budget)
                    };
                    break solution.map_or_else(Status::Stopped, Status::Solved);
                }
                Some(Err(stop)) => break Status::Stopped(stop),
                None => next_bound = findings.least_cut_off,
            }
            let bounds = [bound, next_bound.unwrap_or(bound)].map(Cost::to_f64);
            walk.sweep.sizes.note_iteration(bounds, findings.counts.expanded);
        };
        let bounds_the_cost = !by_depth || problem.has_unit_costs();
        let proven = proven.filter(|_| bounds_the_cost && guarantee >= Guarantee::Admissible);
        Outcome::new(*problem, status, counts, (h, guarantee), proven)
            .with_closest(|| closest?.finish(self, limits))
    }
}

impl<P: Problem, H: Heuristic<P>> DepthFirst<'_, P, H> {
    /// Searches to the end, on as many threads as the [limits](Limits::threads) allow. The path
    /// and the counts are those of [`run`](Self::run).
    ///
    /// A search that has a node limit or a transposition table, or can fail, keeps to one thread,
    /// since there its result would depend on which thread came first.
    pub fn run_parallel(self) -> Outcome<P>
    where
        P: Sync,
        P::State: Send + Sync,
        P::Action: Send + Sync,
        H: Sync,
        H::Memo: Send + Sync,
    {
        let Self { problem, heuristic, kind: Deepening { by_depth }, limits, .. } = self;
        Rules { problem, heuristic, by_depth }.deepen(&limits, (), parallel::iterate)
    }
}

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> DepthFirst<'_, P, H, O> {
    /// Searches to the end, on this thread.
    pub fn run(self) -> Outcome<P> {
        let Self { problem, heuristic, kind: Deepening { by_depth }, limits, observer } = self;
        Rules { problem, heuristic, by_depth }
            .deepen(&limits, observer, |walk, start| walk.below(&[], start))
    }
}
