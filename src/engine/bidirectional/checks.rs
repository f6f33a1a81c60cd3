//! When a bidirectional search checks its problem for a mismatch.

use super::{End, FORWARD, Search, Step, route};
use crate::engine::{Checker, Counts, MismatchOf, Observer, Outcome, Status, Stop};
use crate::frontier::NodeId;
use crate::model::{Cost, Heuristic, Problem};

/// The outcome of a search that met a mismatch. It claims nothing.
#[cold]
pub(super) fn refused<P: Problem>(
    problem: &P,
    (stop, mismatch): (Stop, MismatchOf<P>),
    counts: Counts,
) -> Outcome<P> {
    // A problem that has failed lists no moves, which is no mismatch.
    let mismatch = (!problem.has_failed()).then_some(mismatch);
    let stop = if mismatch.is_some() { stop } else { Stop::Failed };
    Outcome { counts, mismatch, ..Outcome::without_search(Status::Stopped(stop)) }
}

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Search<'_, P, H, O> {
    /// Runs `check` if the problem needs checks, and keeps the mismatch that it finds.
    pub(super) fn check(
        &mut self,
        check: impl FnOnce(&mut Checker<'_, P>, &[End<P>; 2]) -> Result<(), MismatchOf<P>>,
    ) -> Result<(), Stop> {
        let Some(checker) = &mut self.checker else { return Ok(()) };
        let Err(mismatch) = check(checker, &self.ends) else { return Ok(()) };
        Err(self.mismatch.insert((checker.stop_for(&mismatch), mismatch)).0)
    }

    /// Checks a node that is being expanded. No cheapest solution leaves a goal or returns to the
    /// start, so such moves need not agree.
    #[inline(never)]
    pub(super) fn check_expansion(
        &mut self,
        way: usize,
        node: NodeId,
        children: &[(Step<P>, u64)],
    ) -> Result<(), Stop> {
        let start = self.problem.start();
        self.check(|checker, ends| {
            let nodes = &ends[way].nodes;
            let (state, parent) = (&nodes[node].state, nodes[node].parent());
            for ((_, child, _), _) in children {
                let (from, to) = if way == FORWARD { (state, child) } else { (child, state) };
                if way == FORWARD {
                    checker.check_goal(child)?;
                }
                if checker.compares_every_move() && *to != start && !checker.is_listed_goal(from) {
                    checker.check_move(from, to)?;
                }
            }
            if way == FORWARD || parent == node {
                return Ok(());
            }
            let through = |next: &P::State, cost| {
                let next = &nodes[nodes.get(next).filter(|_| *next != start)?];
                next.g.checked_add(cost).filter(|_| next.is_closed())
            };
            let parent = || Some(nodes[parent].state.clone());
            checker.check_distance((state, Some(nodes[node].g)), through, parent)
        })
    }

    /// Checks the solution that was found and, if the search ran to its end, the cheapest one.
    pub(super) fn check_result(&mut self, ending: Result<(), Stop>) -> Result<(), Stop> {
        if self.checker.is_none() || self.mismatch.is_some() {
            return ending;
        }
        if let Some((_, meeting)) = self.best {
            self.check(|checker, ends| {
                checker.check_path(route(ends, meeting).unwrap_or_default())
            })?;
        }
        ending?;
        let (nodes, limits) = (self.counts.expanded, self.watch.limits.clone());
        self.check(|checker, _| checker.check_cheapest_path(nodes, &limits))
    }
}
