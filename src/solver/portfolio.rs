//! The loop over stages, with one budget, one best solution and one lower bound.

use std::time::Duration;

use web_time::Instant;

use super::budget::{Budget, StageLimits, divided, has_room, is_anytime};
use super::steps::{ANYTIME_STEPS, Found, Listener, Work};
use super::{Answer, PlannedSearch, Request};
use crate::engine::{
    Algorithm, Closest, Event, Held, HeuristicUse, Limits, Method, Outcome, Progress, Status, Stop,
};
use crate::model::cost::FIRST_INEXACT;
use crate::model::heuristic::{Guarantee, greater};
use crate::model::{Amount, Cost, Decimal, Heuristic, Problem};
use crate::puzzle::{AnyHeuristic, AnyPuzzle, Context, Error};

impl AnyPuzzle {
    /// Solves the puzzle, with code that is compiled for its own types unless the heuristic is
    /// external. Reaching a limit is not an error: the [`Answer`] says so, and has the counts.
    ///
    /// # Errors
    /// If the request does not suit the puzzle, or an external heuristic fails.
    pub fn solve(&self, request: &Request, context: &Context) -> Result<Answer, Error> {
        request.check()?;
        if request.count_range {
            let context = context.with_limits(context.limits.started());
            let algorithm = request.implied_algorithm().unwrap_or(Algorithm::AStar);
            let request = request.clone().algorithm(algorithm);
            let plain = Request { count_range: false, ..request.clone() };
            let count_range = Some(self.count_range(&plain, &context)?);
            return Ok(Answer { count_range, ..self.run(&request, &context)? });
        }
        self.run(request, context)
    }

    fn run(&self, request: &Request, context: &Context) -> Result<Answer, Error> {
        if request.order
            && let Some(first) = request.first_search(self)
        {
            return self.solve_in_order(request, &first.method, context);
        }
        let context = context.with_limits(context.limits.started());
        Portfolio::run(self, &request.searches(self, &context.limits), &context, None)
    }

    /// Like [`solve`](Self::solve), showing every event to `observer`. It runs one search on one
    /// thread: for an empty request, the first of the puzzle's plan, to its end.
    ///
    /// # Errors
    /// As [`solve`](Self::solve).
    pub fn observe(
        &self,
        request: &Request,
        context: &Context,
        mut observer: impl FnMut(Event<'_, Self>),
    ) -> Result<Answer, Error> {
        request.check()?;
        let context = context.with_limits(context.limits.started());
        Portfolio::run(self, request.first_search(self).as_slice(), &context, Some(&mut observer))
    }
}

pub(super) struct Portfolio<'a, 'l> {
    pub(super) puzzle: &'a AnyPuzzle,
    pub(super) context: &'a Context,
    observer: Option<&'a mut Listener<'l>>,
    /// The best solution so far, or else the last status, with all the counts and the best bound.
    pub(super) best: Answer,
    /// Whether a later solution of the same cost replaces that one.
    is_quick_solution: bool,
}

impl<'a, 'l> Portfolio<'a, 'l> {
    fn run(
        puzzle: &'a AnyPuzzle,
        stages: &[PlannedSearch],
        context: &'a Context,
        observer: Option<&'a mut Listener<'l>>,
    ) -> Result<Answer, Error> {
        let began = Instant::now();
        let Some(first) = stages.first() else {
            return Err(Error::Request(
                "this puzzle has no default method; name an algorithm".into(),
            ));
        };
        let mut limits = context.limits.clone();
        limits.keeps_actions = puzzle.runs_user_code();
        limits.checks_every_node = limits.keeps_actions || !first.heuristic.is_own();
        let budget = Budget::new(puzzle, limits);
        let mut portfolio =
            Self { puzzle, context, observer, best: unsolved(first), is_quick_solution: false };

        let mut heuristic = None;
        for (index, stage) in stages.iter().enumerate() {
            let later = &stages[index + 1..];
            let limits = budget.for_stage(stage, later, portfolio.spent());
            portfolio.run_stage(stage, &limits, &mut heuristic)?;
            let goes_on = match &portfolio.best.outcome.status {
                // No later stage can do better than a search that only lacks a guarantee.
                Status::Solved(_) if portfolio.best.optimal_if.is_some() => false,
                Status::Solved(solution) => !solution.optimal && budget.keeps_time_for(later),
                Status::Stopped(stop) => matches!(stop, Stop::Nodes | Stop::Time | Stop::Memory),
                Status::Unsolvable => false,
            };
            if !goes_on || !has_room(&budget.whole, portfolio.spent()) {
                break;
            }
        }
        let relaxation = heuristic.and_then(|heuristic| heuristic.compiled()?.relaxation());

        let mut answer = Answer { relaxation, ..portfolio.best };
        answer.make_room_for_names(puzzle, budget.whole.budget());
        answer.lacked_memory |= matches!(answer.outcome.status, Status::Stopped(Stop::Memory));
        Ok(Answer { elapsed: began.elapsed(), ..answer })
    }

    /// `built` is the last stage's heuristic, which this one uses again or replaces.
    fn run_stage(
        &mut self,
        stage: &PlannedSearch,
        limits: &StageLimits,
        built: &mut Option<AnyHeuristic>,
    ) -> Result<(), Error> {
        let searched = match self.prepare(stage, limits, built) {
            Ok(Some(heuristic)) if is_anytime(stage) => {
                let context =
                    self.context.with_limits(divided(limits.heuristic.clone(), 2).started());
                heuristic.grow_for_anytime(&context);
                self.run_steps(stage, heuristic, limits)
            }
            Ok(Some(heuristic))
                if stage.chooses
                    || (stage.may_grow && heuristic.nodes_before_growth().is_some()) =>
            {
                self.run_race(stage, heuristic, &limits.search)
            }
            Ok(Some(heuristic)) => self.run_steps(stage, heuristic, limits),
            Ok(None) => Ok(()),
            Err(Error::Stopped(stop)) => {
                let stopped = Outcome::without_search(Status::Stopped(stop));
                self.merge(
                    &stage.method,
                    Some(stage.heuristic.name()),
                    stopped.into(),
                    Work::Search,
                );
                Ok(())
            }
            Err(error) => Err(error),
        };
        match searched {
            // A limit stopped an external heuristic.
            Err(Error::Stopped(_)) if self.best.cost.is_some() => {}
            Err(Error::Stopped(stop)) => self.best.outcome.status = Status::Stopped(stop),
            other => other?,
        }
        let Self { puzzle, best, .. } = self;
        if let Some(mismatch) = &best.outcome.mismatch {
            let text =
                mismatch.describe(|state| puzzle.draw(state), |action| puzzle.name_move(action));
            return Err(Error::Request(text));
        }
        match best.outcome.status {
            Status::Stopped(stop @ (Stop::InvalidCost | Stop::Failed | Stop::Unrepeatable)) => {
                return Err(Error::Request(stop.to_string()));
            }
            Status::Stopped(stop @ Stop::UnsupportedPriority) => {
                return Err(Error::Request(format!("{stop}; use the heap frontier")));
            }
            Status::Stopped(Stop::Memory) => best.lacked_memory = true,
            _ => {}
        }
        Ok(())
    }

    /// Checks that the stage suits the puzzle, and builds its heuristic. It returns `None` for a
    /// board that is known to be unsolvable, if the heuristic would need a table.
    fn prepare<'h>(
        &mut self,
        stage: &PlannedSearch,
        limits: &StageLimits,
        built: &'h mut Option<AnyHeuristic>,
    ) -> Result<Option<&'h mut AnyHeuristic>, Error> {
        let (puzzle, source, algorithm) = (self.puzzle, &stage.heuristic, stage.method.algorithm);
        if algorithm.info().is_complete
            && puzzle.why_unsolvable().is_some()
            && puzzle
                .heuristics()
                .iter()
                .any(|info| info.needs_table && info.is_called(source.name()))
        {
            return Ok(None);
        }
        if algorithm.info().needs_goals && puzzle.goals().is_none() {
            return Err(Error::Request(format!(
                "{algorithm} search needs `goals` and `predecessors`, and this problem does not have them, or has too many to list; try astar"
            )));
        }
        self.best.lacked_table = false;
        let same = built.take().filter(|last| last.name() == source.name());
        let heuristic = if let Some(same) = same {
            same
        } else {
            let tables = self.context.tables.noting_misses();
            let context = Context { limits: limits.heuristic.clone(), tables };
            let made = puzzle.heuristic(source, &context);
            made.inspect_err(|_| self.best.lacked_table = context.tables.has_missed())?
        };
        // The author of a compiled heuristic is trusted to know what the search needs.
        if algorithm.info().heuristic == HeuristicUse::Consistent
            && heuristic.guarantee() < Guarantee::Consistent
            && !source.is_compiled()
        {
            return Err(Error::Request(format!(
                "{algorithm} needs a heuristic that is known to be consistent in both directions, and `{}` is not; leave it out, or use astar",
                heuristic.name()
            )));
        }
        Ok(Some(built.insert(heuristic)))
    }

    fn run_steps(
        &mut self,
        stage: &PlannedSearch,
        heuristic: &AnyHeuristic,
        limits: &StageLimits,
    ) -> Result<(), Error> {
        let puzzle = self.puzzle;
        let [quick, .., search] = ANYTIME_STEPS;
        let steps: &[_] = match self.observer {
            _ if !is_anytime(stage) => &[search],
            None if puzzle.inner.restatement().is_some() => &ANYTIME_STEPS,
            _ => &[quick, search],
        };
        for &(work, parts, max_nodes) in steps {
            let share = |limits: &Limits| {
                let part = divided(limits.remaining(self.spent(), None), parts);
                self.announcing_improvements(part.remaining(0, max_nodes).started())
            };
            let own = share(&limits.search);
            let found = match work {
                Work::Search => Some(puzzle.search(
                    &stage.method,
                    heuristic,
                    &own,
                    self.observer.as_deref_mut(),
                )),
                Work::QuickSolutions => {
                    puzzle.quick_solutions(heuristic, &share(&limits.without_default_time), &own)
                }
                Work::Restatement => puzzle.search_restatement(&own).map(Found::from),
            };
            let Some(found) = found else { continue };
            let is_last = found.is_last;
            self.merge(&stage.method, Some(heuristic.name()), found, work);
            let is_open = match &self.best.outcome.status {
                Status::Solved(solution) => !solution.optimal,
                Status::Stopped(stop) => {
                    matches!(stop, Stop::Nodes | Stop::Time | Stop::Memory | Stop::GaveUp)
                }
                Status::Unsolvable => false,
            };
            if is_last || !is_open || !has_room(&limits.search, self.spent()) {
                break;
            }
        }
        heuristic.check()?;
        let is_exact = self.best.cost.is_some_and(is_exact_as_f64);
        let is_the_users = !stage.heuristic.is_own() || puzzle.runs_user_code();
        let has_ended = self.best.outcome.stopped_by.is_none();
        if is_exact && has_ended && is_the_users && heuristic.guarantee() == Guarantee::Unknown {
            self.best.optimal_if = stage.method.optimal_with();
        }
        Ok(())
    }

    /// Keeps the cheaper solution, or else the later status, with the counts and bounds of both.
    pub(super) fn merge(
        &mut self,
        method: &Method,
        heuristic: Option<&str>,
        found: Found,
        work: Work,
    ) {
        let Found { outcome: mut other, cost, .. } = found;
        let best = &mut self.best;
        let replaces = best.outcome.solution().is_none_or(|kept| {
            other.solution().is_some_and(|new| {
                new.cost < kept.cost || (new.cost == kept.cost && self.is_quick_solution)
            })
        });
        if replaces {
            if work == Work::Restatement {
                other.start_estimate = best.outcome.start_estimate;
            }
            // The estimates of two heuristics cannot be compared.
            if other.solution().is_none()
                && (other.closest.is_none() || best.heuristic.as_deref() == heuristic)
            {
                other.closest = Closest::better(best.outcome.closest.take(), other.closest);
            }
            std::mem::swap(&mut best.outcome, &mut other);
            (best.method, best.cost) = (*method, cost);
            best.heuristic =
                heuristic.filter(|_| method.algorithm.is_informed()).map(str::to_owned);
            self.is_quick_solution = work == Work::QuickSolutions;
        }
        best.outcome.counts += other.counts;

        // Weighted A*'s factor is a lower bound too. The margin stops a rounding error from raising it.
        let by_factor = best.outcome.solution().and_then(|it| Some(it.cost.0 / it.within_factor?));
        let rounded =
            |least: f64| if self.puzzle.has_unit_costs() { (least - 1e-6).ceil() } else { least };
        let bound = greater(other.lower_bound, Decimal(by_factor.map_or(0.0, rounded)));
        if best.cost.is_none_or(is_exact_as_f64) {
            best.outcome.raise_lower_bound(bound);
        }
    }

    /// `limits` that report a solution only if it is better than the best so far, with the best bound.
    fn announcing_improvements(&self, limits: Limits) -> Limits {
        let (known, proven) = (self.best.cost.map(Amount::to_f64), self.best.outcome.lower_bound.0);
        let listener = limits.clone();
        limits.on_progress(move |progress| match progress {
            Progress::Improved { cost, .. } if known.is_some_and(|known| known <= cost) => {}
            Progress::Improved { cost, lower_bound } => {
                listener.report(Progress::Improved { cost, lower_bound: lower_bound.max(proven) });
            }
            _ => listener.report(progress),
        })
    }

    pub(super) fn spent(&self) -> u64 {
        self.best.outcome.counts.expanded
    }
}

/// From 2^53 on, an `f64` cannot tell a cost from a bound just below it.
fn is_exact_as_f64(cost: Amount) -> bool {
    cost.to_f64() < FIRST_INEXACT.to_f64()
}

/// The answer before any search. Only a board that is known to be unsolvable keeps it.
fn unsolved(stage: &PlannedSearch) -> Answer {
    Answer {
        method: stage.method,
        heuristic: stage.method.algorithm.is_informed().then(|| stage.heuristic.name().to_owned()),
        outcome: Outcome::without_search(Status::Unsolvable),
        cost: None,
        elapsed: Duration::ZERO,
        order: None,
        count_range: None,
        optimal_if: None,
        lacked_memory: false,
        lacked_table: false,
        relaxation: None,
        room_for_names: Held::default(),
    }
}
