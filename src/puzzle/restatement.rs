//! A puzzle [in other terms](super::Puzzle::restatement), by which `anytime` may prove its optimum.

use web_time::Instant;

use super::rough::{Priced, announcing_below};
use super::{Amount, AnyPuzzle};
use crate::engine::{self, Counts, Limits, Outcome, Progress, Status, Stop};
use crate::model::cost::rounded_down;
use crate::model::{Decimal, Heuristic, Problem};

/// The beams go first, so that there is soon something to show: for an eighth of the limits, and
/// at most this many expansions.
const HEAD_START: u64 = 20_000;

/// Another problem, whose cheapest solution costs no more than the puzzle's. `A` is the puzzle's move.
pub struct Restatement<'p, A>(Box<Search<'p, A>>);

type Search<'p, A> = dyn FnOnce(&Limits) -> Finding<A> + 'p;

struct Finding<A> {
    /// The moves; or else why there are none, which is `None` if there can be none.
    moves: Result<Vec<A>, Option<Stop>>,
    counts: Counts,
    lower_bound: Decimal,
}

impl<'p, A: 'p> Restatement<'p, A> {
    /// `problem` is searched by IDA* with `heuristic`. `moves` turns the goal that is found into the
    /// puzzle's moves, which are checked. If it gives `None`, the goal's cost is only a lower bound.
    ///
    /// The rest is taken on trust: the bounds of a heuristic that says that it is admissible, and
    /// that the puzzle has no solution if `problem` has none.
    pub fn new<P, H>(
        problem: P,
        heuristic: H,
        moves: impl FnOnce(&P::State) -> Option<Vec<A>> + 'p,
    ) -> Self
    where
        P: Problem<State: Send + Sync, Action: Send + Sync> + Sync + 'p,
        H: Heuristic<P, Memo: Send + Sync> + Sync + 'p,
    {
        Self(Box::new(move |limits| {
            let outcome = engine::ida_star(&problem, heuristic).limits(limits).run_parallel();
            let moves = match outcome.status {
                Status::Solved(found) => {
                    found.states.last().and_then(moves).ok_or(Some(Stop::GaveUp))
                }
                Status::Stopped(stop) => Err(Some(stop)),
                Status::Unsolvable => Err(None),
            };
            let lower_bound = Decimal(rounded_down(outcome.lower_bound));
            Finding { moves, counts: outcome.counts, lower_bound }
        }))
    }

    pub(super) fn named(self, name: impl Fn(&A) -> String + 'p) -> Restatement<'p, String> {
        Restatement(Box::new(move |limits| {
            let Finding { moves, counts, lower_bound } = self.0(limits);
            Finding { moves: moves.map(|all| all.iter().map(name).collect()), counts, lower_bound }
        }))
    }
}

impl AnyPuzzle {
    /// The best that comes of `search` and of the restatement, which gets half of the limits.
    pub(super) fn restating(
        &self,
        limits: &Limits,
        mut search: impl FnMut(&Limits) -> Priced,
    ) -> Priced {
        if !self.has_restatement() {
            return search(limits);
        }
        let is_open = |(outcome, _): &Priced| {
            let is_settled = match &outcome.status {
                Status::Solved(solution) => solution.optimal,
                Status::Stopped(stop) => {
                    !matches!(stop, Stop::Nodes | Stop::Time | Stop::Memory | Stop::GaveUp)
                }
                Status::Unsolvable => true,
            };
            !is_settled
                && limits.check().is_ok()
                && limits.max_nodes != Some(outcome.counts.expanded)
        };
        let mut best = search(&divided(limits.clone(), 8).remaining(0, Some(HEAD_START)));
        if is_open(&best) {
            let half = divided(limits.remaining(best.0.counts.expanded, None), 2);
            if let Some(outcome) = self.search_restated(&half) {
                let cost = outcome.solution().map(|found| Amount::of(found.cost));
                let known = best.1.map(Amount::to_f64);
                best = better(best, (outcome, cost));
                if let Some(cost) = cost.map(Amount::to_f64) {
                    let lower_bound = best.0.lower_bound.0;
                    announcing_below(known, 0.0, half)
                        .report(Progress::Improved { cost, lower_bound });
                }
            }
        }
        if is_open(&best) {
            let (rest, Outcome { lower_bound, .. }) =
                (limits.remaining(best.0.counts.expanded, None), &best.0);
            let again = search(&announcing_below(best.1.map(Amount::to_f64), lower_bound.0, rest));
            best = better(best, again);
        }
        best
    }

    pub(crate) fn has_restatement(&self) -> bool {
        self.inner.restatement().is_some()
    }

    /// What the restatement alone finds, if there is one.
    pub(crate) fn search_restated(&self, limits: &Limits) -> Option<Outcome<Self>> {
        let Finding { moves, counts, lower_bound } = self.inner.restatement()?.0(limits);
        let mut outcome = Outcome::without_search(
            match moves.and_then(|names| self.replayed(&names, limits).map_err(Some)) {
                Ok(solution) => Status::Solved(solution),
                Err(stop) => stop.map_or(Status::Unsolvable, Status::Stopped),
            },
        );
        outcome.counts = counts;
        outcome.raise_lower_bound(lower_bound);
        Some(outcome)
    }
}

/// One of so many equal parts of the nodes and the time that are left.
fn divided(mut limits: Limits, parts: u32) -> Limits {
    limits.max_nodes = limits.max_nodes.map(|nodes| nodes / u64::from(parts));
    limits.timeout =
        limits.deadline.map(|end| end.saturating_duration_since(Instant::now()) / parts);
    limits
}

/// The cheaper solution, or else the later ending, with the work and the proofs of both.
fn better(earlier: Priced, later: Priced) -> Priced {
    let start_estimate = earlier.0.start_estimate;
    let keeps = earlier
        .0
        .solution()
        .is_some_and(|kept| later.0.solution().is_none_or(|found| kept.cost <= found.cost));
    let (mut best, (other, _)) = if keeps { (earlier, later) } else { (later, earlier) };
    best.0.counts += other.counts;
    best.0.start_estimate = start_estimate;
    best.0.raise_lower_bound(other.lower_bound);
    best
}
