//! Solving an [`AnyPuzzle`] as a [`Request`] says.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::any_heuristic::Kind;
use super::request::Attempt;
use super::{AnyHeuristic, AnyPuzzle, Context, Error, Request};
use crate::engine::{
    Algorithm, Counts, Event, Held, Limits, MemoryBudget, Method, Outcome, Progress, Solution,
    Status, Stop, allocated,
};
use crate::model::cost::{FIRST_BLURRED, blurs, rounded_down};
use crate::model::heuristic::{Guarantee, greater};
use crate::model::{Cost, Decimal, Heuristic, Problem};

/// How long `anytime` runs when it is given neither a time limit nor a node limit.
const ANYTIME_TIMEOUT: Duration = Duration::from_secs(10);

/// What came of solving a puzzle.
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The method that ran last.
    pub method: Method,
    /// The name of its heuristic, if it is informed.
    pub heuristic: Option<String>,
    /// The outcome. If a plan had several stages, the counts are their sum.
    pub outcome: Outcome<AnyPuzzle>,
    /// The solution's cost, exact even beyond the 2^53 that an `f64` can count to.
    pub cost: Option<Amount>,
    /// The time taken, tables included.
    pub elapsed: Duration,
    /// If it was asked for: the names of the nodes that were examined, with dropped copies left out.
    pub order: Option<Vec<String>>,
    /// Whether any stage ran out of memory.
    pub(crate) lacked_memory: bool,
    /// Whether a limit kept it from getting a table that the cache would have stored.
    pub(crate) lacked_table: bool,
    /// Room to name the solution's moves, and to print them.
    pub(crate) room_for_names: Held,
}

impl Answer {
    /// What it keeps of the memory budget.
    pub(crate) fn held_bytes(&self) -> usize {
        self.room_for_names.bytes()
            + self
                .outcome
                .solution()
                .map_or(0, |found| found.states_memory.bytes() + found.actions_memory.bytes())
    }

    /// Beyond 2^53 an `f64` cannot tell a cost from a bound just below it, so nothing follows.
    fn raise_lower_bound(&mut self, bound: Decimal) {
        if self.cost.is_none_or(|cost| cost.to_f64() < FIRST_BLURRED.to_f64()) {
            self.outcome.raise_lower_bound(bound);
        }
    }

    /// Leases memory for the names of the moves, which every command prints. The states give way to
    /// them. Only a solution whose moves alone exceed the budget is given up.
    fn make_room_for_names(&mut self, puzzle: &AnyPuzzle, budget: &MemoryBudget) {
        /// Naming every move twice would slow a batch down.
        const SAMPLED: usize = 63;
        /// A line of output is copied as it is escaped, and as it grows.
        const COPIES: usize = 4;
        let Status::Solved(solution) = &mut self.outcome.status else { return };
        let bytes = solution.actions.chunks(SAMPLED).map(|alike| {
            let name = puzzle.name_move(&alike[0]);
            let printed = name.len() + r#""","#.len();
            alike.len() * (size_of::<String>() + allocated(name.capacity()) + COPIES * printed)
        });
        let bytes = bytes.sum();
        let room = budget.hold(bytes).or_else(|_| {
            solution.drop_states();
            budget.hold(bytes)
        });
        match room {
            Ok(room) => self.room_for_names = room,
            Err(stop) => (self.outcome.status, self.cost) = (Status::Stopped(stop), None),
        }
    }
}

/// A cost for people to read: a whole number has no decimal point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Amount {
    /// A whole number.
    Whole(u64),
    /// Any other.
    Real(f64),
}

type Listener<'a> = dyn FnMut(Event<'_, AnyPuzzle>) + 'a;

impl AnyPuzzle {
    /// Solves the puzzle, with code compiled for its own types unless the heuristic is from
    /// outside. A limit is not an error but an [`Answer`], with its counts.
    ///
    /// # Errors
    /// If the request does not suit the puzzle, or a heuristic from outside fails.
    pub fn solve(&self, request: &Request, context: &Context) -> Result<Answer, Error> {
        request.check()?;
        if request.order && !request.attempts(self).is_empty() {
            return self.solve_in_order(request, context);
        }
        let began = Instant::now();
        let limits = context.limits.started();
        let is_free = limits.deadline.is_none() && limits.max_nodes.is_none();
        let mut attempts = request.attempts(self);
        attempts.retain(|attempt| !is_free || attempt.usual_time != Some(Duration::ZERO));
        let (mut counts, mut lower_bound) = (Counts::default(), Decimal::ZERO);
        let mut lacked_memory = false;
        for (index, attempt) in attempts.iter().enumerate() {
            let next = attempts.get(index + 1);
            let mut share = share_of(&limits, counts.expanded, attempt, next);
            if limits.deadline.is_some() && next.is_some() && self.has_restatement() {
                share = share.remaining(0, attempt.max_nodes);
            }
            let usual_time = attempt.usual_time.filter(|_| is_free);
            let mut answer =
                self.attempt(attempt, usual_time, &context.with_limits(share), None)?;
            counts += answer.outcome.counts;
            lower_bound = greater(lower_bound, answer.outcome.lower_bound);

            let status = &answer.outcome.status;
            lacked_memory |= matches!(status, Status::Stopped(Stop::Memory));
            let gave_way =
                matches!(status, Status::Stopped(Stop::Nodes | Stop::Time | Stop::Memory));
            let may_go_on = limits.check().is_ok() && limits.max_nodes != Some(counts.expanded);
            if !(gave_way && may_go_on && next.is_some()) {
                answer.outcome.counts = counts;
                answer.raise_lower_bound(lower_bound);
                answer.lacked_memory = lacked_memory;
                return Ok(Answer { elapsed: began.elapsed(), ..answer });
            }
        }
        Err(Error::Request("this puzzle has no default method; name an algorithm".into()))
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
        let Some(attempt) = request.attempts(self).into_iter().next() else {
            return self.solve(request, context);
        };
        self.attempt(&attempt, None, context, Some(&mut observer))
    }

    /// Whether its rules are a user's callbacks, which can fail and can count their calls.
    pub(crate) fn runs_user_code(&self) -> bool {
        self.inner.can_fail()
    }

    fn attempt(
        &self,
        Attempt { method, heuristic: source, .. }: &Attempt,
        usual_time: Option<Duration>,
        context: &Context,
        mut observer: Option<&mut Listener<'_>>,
    ) -> Result<Answer, Error> {
        let began = Instant::now();
        let mut limits = context.limits.started();
        limits.is_wary = !source.is_own() || self.inner.can_fail();
        limits.keeps_actions = self.runs_user_code();
        let users_limits = limits.clone();
        let is_endless = method.algorithm == Algorithm::Anytime
            && limits.deadline.is_none()
            && limits.max_nodes.is_none();
        limits.timeout = usual_time.or(is_endless.then_some(ANYTIME_TIMEOUT));
        let limits = limits.started();
        let mut answer = Answer {
            method: *method,
            heuristic: method.algorithm.is_informed().then(|| source.name().to_owned()),
            outcome: Outcome::without_search(Status::Unsolvable),
            cost: None,
            elapsed: Duration::ZERO,
            order: None,
            lacked_memory: false,
            lacked_table: false,
            room_for_names: Held::default(),
        };
        // A board that is plainly unsolvable does not wait for a table.
        let needs_table =
            |info: &super::HeuristicInfo| info.needs_table && info.is_called(source.name());
        if self.why_unsolvable().is_some() && self.heuristics().iter().any(needs_table) {
            return Ok(answer);
        }

        if method.algorithm == Algorithm::Bidirectional && self.goals().is_none() {
            return Err(Error::Request(format!("{}; try astar", Stop::OneWay)));
        }

        let context = Context { limits: limits.clone(), tables: context.tables.noting_misses() };
        let built = self.heuristic(source, &context);
        answer.lacked_table = built.is_err() && context.tables.has_missed();
        let searched = built.and_then(|heuristic| {
            answer.heuristic = answer.heuristic.take().map(|_| heuristic.name().to_owned());
            // Whoever compiles a heuristic in knows what the search asks of it.
            if method.algorithm == Algorithm::Bidirectional
                && heuristic.guarantee() < Guarantee::Consistent
                && !source.is_compiled()
            {
                return Err(Error::Request(format!(
                    "bidirectional needs a heuristic that is known to be consistent towards both ends, and `{}` is not; leave it out, or use astar",
                    heuristic.name()
                )));
            }
            let is_watched = observer.is_some();
            let is_plain = !method.needs_ranking() && self.sorting_for(method).is_none();
            let mut search = |limits: &Limits| match (&heuristic.kind, observer.as_deref_mut()) {
                (Kind::Compiled(compiled), None) if is_plain => compiled.solve(method, limits),
                (_, observer) => self.search_erased(method, &heuristic, limits, observer),
            };
            (answer.outcome, answer.cost) = if method.algorithm == Algorithm::Anytime {
                self.roughly_then(&heuristic, &users_limits, &limits, |rest| {
                    if is_watched { search(rest) } else { self.restating(rest, search) }
                })
            } else {
                search(&limits)
            };
            heuristic.check()
        });
        match searched {
            Ok(()) => {}
            Err(Error::Stopped(_)) if answer.cost.is_some() => {}
            Err(Error::Stopped(stop)) => answer.outcome.status = Status::Stopped(stop),
            Err(error) => return Err(error),
        }
        if let Some(mismatch) = &answer.outcome.mismatch {
            let message =
                mismatch.describe(|state| self.draw(state), |action| self.name_move(action));
            return Err(Error::Request(message));
        }
        answer.make_room_for_names(self, limits.budget());
        match answer.outcome.status {
            Status::Stopped(stop @ (Stop::InvalidCost | Stop::Failed | Stop::Unrepeatable)) => {
                Err(Error::Request(stop.to_string()))
            }
            Status::Stopped(stop @ Stop::UnsupportedPriority) => {
                Err(Error::Request(format!("{stop}; use the heap frontier")))
            }
            _ => Ok(Answer { elapsed: began.elapsed(), ..self.with_weighted_bound(answer) }),
        }
    }

    /// The one compiled copy of the searches that serves every game's observers and outside heuristics.
    fn search_erased(
        &self,
        method: &Method,
        heuristic: &AnyHeuristic,
        limits: &Limits,
        mut observer: Option<&mut Listener<'_>>,
    ) -> (Outcome<Self>, Option<Amount>) {
        let relay = |event: Event<'_, Self>| {
            if let Event::Improved { cost, lower_bound } = event {
                let lower_bound = rounded_down(within_precision(lower_bound));
                limits.report(Progress::Improved { cost: cost.0, lower_bound });
            }
            if let Some(observer) = &mut observer {
                observer(event);
            }
        };
        let puzzle = Self { sorting: self.sorting_for(method), ..self.clone() };
        let mut outcome = method.run(&puzzle, heuristic, limits, relay);
        outcome.lower_bound = within_precision(outcome.lower_bound);
        let Status::Solved(solution) = &mut outcome.status else { return (outcome, None) };
        let mut cost = Amount::of(solution.cost);
        if blurs(solution.cost) {
            cost = self.exact_cost(solution).map_or(cost, Amount::Whole);
            if cost != Amount::Whole(FIRST_BLURRED) {
                (solution.optimal, solution.within_factor) = (false, None);
            }
        }
        (outcome, Some(cost))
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

    /// Turns weighted A*'s factor into a lower bound.
    fn with_weighted_bound(&self, mut answer: Answer) -> Answer {
        if let Some(solution) = answer.outcome.solution()
            && let Some(factor) = solution.within_factor
        {
            let least = solution.cost.0 / factor;
            // The margin keeps a rounding error from lifting a whole number to the next.
            let least = if self.has_unit_costs() { (least - 1e-6).ceil() } else { least };
            answer.raise_lower_bound(Decimal(least));
        }
        answer
    }
}

/// What a bound proves that was added up in `f64`, which may round a sum up beyond 2^53.
fn within_precision(bound: Decimal) -> Decimal {
    if blurs(bound) { Decimal(FIRST_BLURRED.to_f64()) } else { bound }
}

/// The limits for one attempt, after `spent` expansions. Before a last resort to `anytime`, a
/// time limit takes the place of the attempt's node limit: half of what is left goes to proof. A
/// stage that usually ends by the clock leaves half of a node limit to the next.
fn share_of(limits: &Limits, spent: u64, attempt: &Attempt, next: Option<&Attempt>) -> Limits {
    match (limits.deadline, next) {
        (Some(deadline), Some(next)) if next.method.algorithm == Algorithm::Anytime => {
            let half = deadline.saturating_duration_since(Instant::now()) / 2;
            limits.remaining(spent, None).timeout(half)
        }
        (None, Some(_)) if attempt.max_nodes.is_none() && attempt.usual_time.is_some() => {
            limits.remaining(spent, limits.max_nodes.map(|most| most.saturating_sub(spent) / 2))
        }
        _ => limits.remaining(spent, attempt.max_nodes),
    }
}

impl Amount {
    /// `cost`, as a whole number if it is one.
    pub fn of(cost: impl Cost) -> Self {
        cost.to_whole().map_or(Self::Real(cost.to_f64()), Self::Whole)
    }

    /// The nearest `f64`.
    #[must_use]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole.to_f64(),
            Self::Real(real) => real,
        }
    }
}

impl fmt::Display for Amount {
    /// A fraction is shown to six places, or as many digits if it is very small or large.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) if (1e-3..1e15).contains(&real) => ((real * 1e6).round() / 1e6).fmt(f),
            Self::Real(real) => f.pad(&format!("{real:.5e}")),
        }
    }
}
