//! The work inside one stage. Most stages are one search; `anytime` has up to four steps.

use crate::engine::{Counts, Event, Limits, Method, Outcome, Progress, Solution, Status, Stop};
use crate::model::cost::{FIRST_INEXACT, exceeds_f64_precision};
use crate::model::heuristic::Guarantee;
use crate::model::{Amount, Cost, Decimal, Heuristic, Problem};
use crate::puzzle::{AnyHeuristic, AnyPuzzle};

pub(super) type Listener<'a> = dyn FnMut(Event<'_, AnyPuzzle>) + 'a;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Work {
    /// The stage's algorithm.
    Search,
    /// The game's own [quick solutions](crate::puzzle::Puzzle::rough_solution).
    QuickSolutions,
    /// The game's [restatement](crate::puzzle::Puzzle::restatement).
    Restatement,
}

/// The steps of `anytime`: the work, into how many parts it divides the limits that are left, and its
/// own node limit. The first beams are short, so that there is soon a solution to show.
pub(super) const ANYTIME_STEPS: [(Work, u32, Option<u64>); 4] = [
    (Work::QuickSolutions, 1, None),
    (Work::Search, 8, Some(20_000)),
    (Work::Restatement, 2, None),
    (Work::Search, 1, None),
];

/// The result of one step.
pub(super) struct Found {
    pub(super) outcome: Outcome<AnyPuzzle>,
    /// The solution's cost, with no digit lost.
    pub(super) cost: Option<Amount>,
    /// Whether its stage must end here.
    pub(super) is_last: bool,
}

impl From<Outcome<AnyPuzzle>> for Found {
    fn from(outcome: Outcome<AnyPuzzle>) -> Self {
        Self {
            cost: outcome.solution().map(|found| Amount::of(found.cost)),
            outcome,
            is_last: false,
        }
    }
}

impl AnyPuzzle {
    /// Runs `method` once: compiled for the puzzle's own types if possible, and else on `AnyPuzzle`.
    pub(super) fn search(
        &self,
        method: &Method,
        heuristic: &AnyHeuristic,
        limits: &Limits,
        mut observer: Option<&mut Listener<'_>>,
    ) -> Found {
        let sorted = self.sorted_for(method);
        if let Some(compiled) = heuristic.compiled()
            && observer.is_none()
            && sorted.is_none()
            && self.other_start.is_none()
            && !method.needs_ranking()
        {
            let (outcome, cost) = compiled.solve(method, limits);
            return Found { outcome, cost, is_last: false };
        }
        let relay = |event: Event<'_, Self>| {
            if let Some(observer) = &mut observer {
                observer(event);
            }
        };
        let mut found =
            Found::from(method.run_with(sorted.as_ref().unwrap_or(self), heuristic, limits, relay));

        // These costs were added up in `f64`, which may round a sum up beyond 2^53.
        if exceeds_f64_precision(found.outcome.lower_bound) {
            found.outcome.lower_bound = Decimal(FIRST_INEXACT.to_f64());
        }
        if let Status::Solved(solution) = &mut found.outcome.status
            && exceeds_f64_precision(solution.cost)
        {
            found.cost = self.exact_cost(solution).map(Amount::Whole).or(found.cost);
            if found.cost != Some(Amount::Whole(FIRST_INEXACT)) {
                (solution.optimal, solution.within_factor) = (false, None);
            }
        }
        found
    }

    /// Adds up a solution of whole costs again, taking the cheapest of the moves that looked alike.
    fn exact_cost(&self, solution: &mut Solution<Self>) -> Option<u64> {
        if solution.states.is_empty() || self.runs_user_code() {
            return None;
        }
        let mut steps = solution.states.windows(2).zip(&mut solution.actions);
        steps.try_fold(0_u64, |sum, (ends, chosen)| {
            let mut least = None;
            self.exact_successors(&ends[0], |action, state, cost| {
                if let Amount::Whole(cost) = cost
                    && state == ends[1]
                    && least.is_none_or(|least| cost < least)
                {
                    (least, *chosen) = (Some(cost), action);
                }
            });
            sum.checked_add(least?)
        })
    }

    /// The cheapest of the game's own quick solutions, or `None` if it did no such work. The first
    /// has `first_limits`, so that a default time never ends a search that has no solution yet.
    pub(super) fn quick_solutions(
        &self,
        heuristic: &AnyHeuristic,
        first_limits: &Limits,
        limits: &Limits,
    ) -> Option<Found> {
        let estimate = || (heuristic.estimate(self, &self.start()), heuristic.guarantee());
        let mut counts = Counts::default();
        let mut spend = |limits: &Limits, nodes| {
            limits.check()?;
            if limits.max_nodes.is_some_and(|most| counts.expanded + nodes > most) {
                return Err(Stop::Nodes);
            }
            (counts.expanded, counts.explored) = (counts.expanded + nodes, counts.explored + nodes);
            limits.report(Progress::Expanded(nodes));
            Ok(())
        };
        // Only the names are kept, because the states of a large board would fill the memory.
        let (mut best, mut stop): (Option<(Decimal, Vec<String>)>, _) = (None, None);
        for effort in (0..).take_while(|_| self.why_unsolvable().is_none()) {
            let limits = if effort == 0 { first_limits } else { limits };
            let found = self.inner.rough_solution(effort, &mut |nodes| spend(limits, nodes));
            let Ok(Some(names)) = found else {
                stop = found.err();
                break;
            };
            let is_better = |cost: &Decimal| best.as_ref().is_none_or(|best| *cost < best.0);
            let Some(cost) = self.cost_of(&names).filter(is_better) else { continue };
            let (h, guarantee) = estimate();
            let lower_bound =
                h.filter(|_| guarantee >= Guarantee::Admissible).map_or(0.0, Cost::to_f64);
            limits.report(Progress::Improved { cost: cost.0, lower_bound });
            best = Some((cost, names));
            if cost.0 <= lower_bound {
                break;
            }
        }
        let status = match best {
            Some((_, names)) => {
                self.replayed(&names, limits).map_or_else(Status::Stopped, Status::Solved)
            }
            None if stop.is_none() && counts.expanded == 0 => return None,
            None => Status::Stopped(stop.unwrap_or(Stop::GaveUp)),
        };
        let outcome = Outcome::new(self, status, counts, estimate(), None);
        Some(Found { is_last: stop.is_some(), ..outcome.into() })
    }

    fn cost_of(&self, names: &[String]) -> Option<Decimal> {
        if self.has_unit_costs() {
            return Some(Decimal(names.len().to_f64()));
        }
        self.replayed(names, &Limits::default()).ok().map(|solution| solution.cost)
    }

    /// What the game's restatement finds, if it has one.
    pub(crate) fn search_restatement(&self, limits: &Limits) -> Option<Outcome<Self>> {
        let finding = self.inner.restatement()?.search(limits);
        let solution = finding.moves.and_then(|names| self.replayed(&names, limits).map_err(Some));
        let mut outcome = Outcome::without_search(match solution {
            Ok(solution) => Status::Solved(solution),
            Err(stop) => stop.map_or(Status::Unsolvable, Status::Stopped),
        });
        outcome.counts = finding.counts;
        outcome.raise_lower_bound(finding.lower_bound);
        if let Some(solution) = outcome.solution() {
            limits.report(Progress::Improved {
                cost: solution.cost.0,
                lower_bound: outcome.lower_bound.0,
            });
        }
        Some(outcome)
    }
}
