//! A puzzle's true distances, computed once. Any number of heuristics can be compared with them.

use super::{Answers, Counterexamples, Dominance, Example, Report, Rival, Step};
use crate::analysis::Space;
use crate::analysis::audit::{Audit, Finding, Lead};
use crate::engine::{Algorithm, Limits, Status, Stop};
use crate::heuristic::Guarantee;
use crate::model::cost::FIRST_INEXACT;
use crate::puzzle::{
    Amount, AnyHeuristic, AnyPuzzle, AnyState, Context, Error, HeuristicSource, Request,
};
use crate::{Cost, Decimal, Heuristic, Problem};

/// The most states that are enumerated, unless the context has a node limit.
const MOST_STATES: u64 = 600_000;
/// A sample with fewer exact distances than this is too small to pass a heuristic.
pub(crate) const FEWEST_MEASURED: usize = 100;
/// A heuristic that takes states in bulk is given this many at a time.
const BULK: usize = 8192;

/// The states of a puzzle, or a sample of them, with their distances.
pub(crate) struct TrueDistances {
    pub(crate) puzzle: AnyPuzzle,
    pub(crate) space: Space<AnyPuzzle>,
    pub(crate) exhaustive: bool,
}

/// A heuristic's estimate for each state in `TrueDistances`.
pub(crate) struct Estimates {
    pub(crate) name: String,
    pub(crate) values: Vec<Option<Decimal>>,
    /// Whether it is a built-in game's. Any other may have rounded.
    pub(crate) is_own: bool,
}

impl TrueDistances {
    /// `audited` may help to find a solution, around which to take a sample.
    pub(crate) fn new(
        puzzle: &AnyPuzzle,
        audited: &HeuristicSource,
        context: &Context,
    ) -> Result<Self, Error> {
        let most = context.limits.max_nodes.unwrap_or(MOST_STATES);
        let context = context.with_limits(context.limits.started().max_nodes(most));
        let (space, exhaustive) = match Space::enumerate_parallel(puzzle, &context.limits) {
            Err(Stop::Nodes) => (sample(puzzle, audited, most, &context)?, false),
            whole => (whole?, true),
        };
        Ok(Self { puzzle: puzzle.clone(), space, exhaustive })
    }

    /// Every state that needs an estimate. The successors of a sample do too.
    pub(crate) fn states(&self) -> impl Iterator<Item = &AnyState> {
        (0..self.space.len()).map(|number| self.space.state(number))
    }

    /// How many states are checked.
    pub(crate) fn checked(&self) -> usize {
        self.space.checked().len()
    }

    /// Whether it means anything to find no fault here. If not, no heuristic may pass or earn points.
    pub(crate) fn is_conclusive(&self) -> bool {
        self.exhaustive || self.space.measured().len() >= FEWEST_MEASURED
    }

    /// Asks `heuristic`, which was made of `source`.
    pub(crate) fn estimates(
        &self,
        heuristic: &AnyHeuristic,
        source: &HeuristicSource,
        limits: &Limits,
    ) -> Result<Estimates, Error> {
        let mut values = Vec::new();
        if let Some(in_bulk) = &source.in_bulk {
            for states in self.states().cloned().collect::<Vec<_>>().chunks(BULK) {
                let estimates = in_bulk(&self.puzzle, states, limits)?;
                values.extend(estimates.into_iter().map(|h| h.map(Decimal)));
            }
        } else {
            let audit = Audit::new(&self.puzzle, &self.space, heuristic, limits);
            heuristic.check()?;
            values = audit?.into_estimates();
        }
        let is_own = source.is_own() && !self.puzzle.runs_user_code();
        Ok(Estimates { name: heuristic.name().to_owned(), values, is_own })
    }

    pub(crate) fn report(
        &self,
        own: &Estimates,
        against: Option<&Estimates>,
        limits: &Limits,
    ) -> Result<Report, Error> {
        let Self { space, exhaustive, .. } = self;
        let are_exact =
            || space.measured().filter_map(|at| space.distance(at)).all(Decimal::is_short);
        let audit_of = |estimates: &Estimates| {
            let audit = Audit::of_estimates(space, &estimates.values, limits)?;
            let audit =
                if estimates.is_own && are_exact() { audit } else { audit.forgiving_rounding() };
            refuse_inexact(&audit, space).map(|()| audit)
        };
        let (audit, other) = (audit_of(own)?, against.map(audit_of).transpose()?);
        let example = |found| self.example(&audit, found);
        let beside = |found: Finding, other: &Audit<'_, AnyPuzzle>| {
            let estimate = other.estimate(found.simplest).map(Amount::of);
            Example { against: Some(Rival { estimate }), ..example(found) }
        };
        let counterexamples = Counterexamples {
            admissible: audit.overestimates().map(example),
            consistent: audit.inconsistencies().map(|found| self.with_step(&audit, found)),
            zero_at_goal: audit.nonzero_goals().map(example),
            dominates: other.as_ref().and_then(|other| Some(beside(other.above(&audit)?, other))),
        };
        let higher = other.as_ref().and_then(|other| Some(beside(audit.above(other)?, other)));
        let is_ever_lower = counterexamples.dominates.is_some();
        let dominance = against.map(|_| Dominance::of(is_ever_lower, higher.is_some()));
        let answer = |fault: &Option<_>| {
            (fault.is_some() || self.is_conclusive()).then_some(fault.is_none())
        };
        Ok(Report {
            answers: Answers {
                admissible: answer(&counterexamples.admissible),
                consistent: answer(&counterexamples.consistent),
                zero_at_goal: answer(&counterexamples.zero_at_goal),
            },
            heuristic: own.name.clone(),
            against: against.map(|against| against.name.clone()),
            states: self.checked(),
            exact_distances: space.measured().len(),
            exhaustive: *exhaustive,
            conclusive: self.is_conclusive(),
            solvable: space.measured().any(|at| space.distance(at).is_some()),
            admissible: counterexamples.admissible.is_none(),
            consistent: counterexamples.consistent.is_none(),
            zero_at_goal: counterexamples.zero_at_goal.is_none(),
            dominates: dominance.map(|dominance| dominance != Dominance::None),
            dominance,
            closeness: audit.closeness(),
            higher,
            counterexamples,
        })
    }

    fn example(&self, audit: &Audit<'_, AnyPuzzle>, found: Finding) -> Example {
        let (Self { puzzle, space, .. }, Finding { states, simplest }) = (self, found);
        let actions = space.solution(puzzle, simplest).map(|solution| solution.actions);
        Example {
            states,
            board: puzzle.draw(space.state(simplest)),
            state: space.state(simplest).clone(),
            estimate: audit.estimate(simplest).map(Amount::of),
            distance: space.distance(simplest).map(Amount::of),
            exact: space.measured().contains(&simplest),
            moves: actions.map(|all| all.iter().map(|action| puzzle.name_move(action)).collect()),
            step: None,
            against: None,
        }
    }

    fn with_step(&self, audit: &Audit<'_, AnyPuzzle>, found: Finding) -> Example {
        let Self { puzzle, space, .. } = self;
        let (inconsistent, mut step) = (audit.steep_move(found.simplest), None);
        // The space's own copy of the next state may have its labels swapped.
        puzzle.successors(space.state(found.simplest), |action, next, cost| {
            let taken = space.number(&next).zip(Some(cost));
            if let Some((to, _)) = inconsistent.filter(|_| inconsistent == taken) {
                step.get_or_insert_with(|| Step {
                    name: puzzle.name_move(&action),
                    cost: Amount::of(cost),
                    board: puzzle.draw(&next),
                    state: next.clone(),
                    estimate: audit.estimate(to).map(Amount::of),
                });
            }
        });
        Example { step, ..self.example(audit, found) }
    }
}

/// From 2^53 on, a cost and the next are one `f64`, and an estimate that is too high would pass.
fn refuse_inexact(audit: &Audit<'_, AnyPuzzle>, space: &Space<AnyPuzzle>) -> Result<(), Error> {
    let is_inexact =
        |cost: Option<Decimal>| cost.is_some_and(|cost| cost.0 >= FIRST_INEXACT.to_f64());
    let fault = "an estimate and its distance both reach 2^53, where an audit cannot compare them exactly; scale the costs down";
    let are_both = |at| is_inexact(audit.estimate(at)) && is_inexact(space.distance(at));
    if space.checked().any(are_both) { Err(Error::Request(fault.into())) } else { Ok(()) }
}

/// A sample, for about the work of enumerating `most` states again.
fn sample(
    puzzle: &AnyPuzzle,
    audited: &HeuristicSource,
    most: u64,
    context: &Context,
) -> Result<Space<AnyPuzzle>, Error> {
    /// Of a solution whose states are too many to keep, only so many moves are used.
    const LAST_MOVES: usize = 1000;
    let mut helper = puzzle.heuristic(&puzzle.best_heuristic().into(), context)?;
    if helper.guarantee() < Guarantee::Admissible {
        helper = puzzle.heuristic(&"zero".into(), context)?;
    }
    let search = |algorithm, nodes| {
        // Where the puzzle has no heuristic, the one under audit can still find some solution.
        let is_uninformed = helper.name() == "zero" && algorithm != Algorithm::AStar;
        let source = if is_uninformed { audited.clone() } else { helper.name().into() };
        let request = Request::default().algorithm(algorithm).heuristic(source);
        let quiet = context.limits.clone().max_nodes(nodes).on_progress(|_| ());
        Ok::<_, Error>(match puzzle.solve(&request, &context.with_limits(quiet))?.outcome.status {
            Status::Solved(found) if found.states.is_empty() => {
                let left_out = found.actions.len().saturating_sub(LAST_MOVES);
                Some(Lead::Ending(puzzle.states_of(&found).skip(left_out).collect()))
            }
            Status::Solved(found) if found.optimal => Some(Lead::Cheapest(found.states)),
            Status::Solved(found) => Some(Lead::Ending(found.states)),
            Status::Unsolvable => Some(Lead::Unsolvable),
            Status::Stopped(Stop::Nodes | Stop::GaveUp) => None,
            Status::Stopped(stop) => return Err(stop.into()),
        })
    };
    // Any solution will do, and the cheapest is best.
    let mut leads = Vec::from_iter(search(Algorithm::AStar, most / 20)?);
    if leads.is_empty() {
        leads.extend(Lead::by_chance(puzzle, most, &context.limits)?);
        // A random walk says little about the start, so a short search for a path from there follows.
        leads.extend(search(Algorithm::Greedy, most / if leads.is_empty() { 10 } else { 200 })?);
    }
    if leads.is_empty() {
        leads.push(search(Algorithm::Anytime, most)?.ok_or(Stop::Nodes)?);
    }
    Ok(Space::sample(puzzle, &leads, &helper, most.saturating_mul(2), &context.limits)?)
}
