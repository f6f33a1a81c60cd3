//! Following a search of any puzzle, one removal at a time.

mod boards;
mod caption;
mod line;
mod observed;
mod order;
mod order_text;
mod recording;
mod replay;

use std::cell::Cell;
use std::sync::Arc;

pub use line::{BackedUp, Line, Meeting, Outlook, Row, Scored, Successor};
pub(crate) use observed::Observed;
pub use order::{Marking, mark_beginning, mark_order};
pub(crate) use order_text::write_order;
pub use replay::Replay;

pub(super) use self::line::LineBuilder;
use super::Record;
use crate::analysis::trace::{Entry, Recorder};
use crate::engine::{Algorithm, Method, Status, Stop};
use crate::frontier::Score;
use crate::puzzle::{
    Amount, Answer, AnyHeuristic, AnyPuzzle, Context, Error, HeuristicSource, Request,
};
use crate::solver::{Advice, PlannedSearch};
use crate::{Decimal, Heuristic, Problem, Repeats};

/// Where a trace is cut, if its limits name no number of nodes.
pub const DEFAULT_STEPS: u64 = 1000;

/// How much each [`Line`] says.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Detail {
    /// List only this many nodes of the frontier, not all.
    pub frontier: Option<usize>,
    /// Draw the board of each node that is removed.
    pub boards: bool,
}

/// Searches `puzzle`, calls `listener` with each line of the trace as it happens, and returns the
/// result. To end it early, cancel the context's limits.
///
/// A request that names no algorithm, heuristic or weight means A* with the puzzle's
/// [teaching heuristic](crate::puzzle::Puzzle::teaching_heuristic).
///
/// ```
/// use puzzle_search::lab::trace::{Detail, Line, trace};
/// use puzzle_search::puzzle::{Context, Request, Setup};
///
/// let tiles = puzzle_search::games::fifteen::game().parse("1 2\n0 3", &Setup::default())?;
/// let mut removed = Vec::new();
/// let record = trace(&tiles, &Request::default(), Detail::default(), &Context::default(), |line| {
///     if let Line::Step(row) = line {
///         removed.push(row.removed.node);
///     }
/// })?;
/// assert_eq!(removed, ["s0", "s2"]);
/// assert_eq!(record.explored, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As [`AnyPuzzle::solve`], and for `anytime`, which has no single frontier to show.
pub fn trace(
    puzzle: &AnyPuzzle,
    request: &Request,
    detail: Detail,
    context: &Context,
    listener: impl FnMut(Line),
) -> Result<Record, Error> {
    Ok(TracedSearch::new(puzzle, request)?.run(puzzle, detail, context, listener)?.0)
}

/// One search to trace, with its algorithm and heuristic chosen.
#[derive(Debug)]
pub struct TracedSearch {
    request: Request,
    pub(crate) method: Method,
    /// `None` for an uninformed algorithm.
    pub(crate) heuristic: Option<HeuristicSource>,
    /// Whether a depth-first search of its puzzle has a transposition table.
    has_table: bool,
}

impl TracedSearch {
    /// The search that `request` names. With no algorithm, heuristic or weight, it is A* with the
    /// puzzle's [teaching heuristic](crate::puzzle::Puzzle::teaching_heuristic).
    ///
    /// # Errors
    /// If the request is wrong, or its algorithm cannot be traced.
    pub fn new(puzzle: &AnyPuzzle, request: &Request) -> Result<Self, Error> {
        request.check()?;
        let PlannedSearch { method, heuristic: source, .. } = request.traced_search(puzzle);
        Self::recorder(puzzle, &method)?;
        let own = puzzle.heuristics().into_iter().find(|info| info.is_called(source.name()));
        let source =
            own.filter(|info| info.name != source.name()).map_or(source, |info| info.name.into());
        let heuristic = method.algorithm.is_informed().then_some(source);
        let mut request = request.clone().algorithm(method.algorithm);
        (request.heuristic, request.order) = (heuristic.clone(), false);
        Ok(Self { request, method, heuristic, has_table: puzzle.repeats() == Repeats::Frequent })
    }

    /// Runs it on the puzzle that it was made for, and calls `listener` with each line. The answer has
    /// the states of the solution.
    ///
    /// # Errors
    /// As [`AnyPuzzle::solve`].
    pub fn run(
        &self,
        puzzle: &AnyPuzzle,
        detail: Detail,
        context: &Context,
        mut listener: impl FnMut(Line),
    ) -> Result<(Record, Answer), Error> {
        let wanted = context.limits.max_nodes.unwrap_or(DEFAULT_STEPS);
        let affordable = affordable_steps(puzzle, context);
        let context = context.with_limits(context.limits.clone().max_nodes(wanted.min(affordable)));

        let mut builder = LineBuilder::new(puzzle, self, detail);
        let mut steps = 0_u64;
        let mut answer = self.follow(puzzle, &context, |recorder, entry| {
            steps += u64::from(matches!(entry, Entry::Step(_)));
            listener(builder.line(recorder, entry));
            true
        })?;
        let is_cut = matches!(answer.outcome.status, Status::Stopped(Stop::Nodes));
        if is_cut && affordable < wanted {
            answer.outcome.status = Status::Stopped(Stop::Memory);
        }
        let mut record = Record::new(puzzle, &answer);
        if is_cut && affordable >= wanted {
            let cause = format!("the trace was cut after step {steps}");
            record = record.with_advice(Advice::to_raise(Stop::Nodes, cause));
        }
        Ok((record, answer))
    }

    /// Whether it is RBFS, whose `f` does not follow from `g` and `h`.
    pub(crate) fn backs_up(&self) -> bool {
        self.method.algorithm == Algorithm::Rbfs
    }

    fn is_uninformed(&self) -> bool {
        self.heuristic.as_ref().is_none_or(|source| source.name() == "zero")
    }

    /// The `f` that is shown: what a priority frontier sorts by, and otherwise `g + h`.
    pub(crate) fn f(&self, score: Score<Decimal>) -> Amount {
        // Without estimates a bidirectional search sorts by twice that, which comes to the same.
        let is_doubled = self.is_uninformed() && self.method.has_two_frontiers();
        let score = if is_doubled { Score { f: score.g, ..score } } else { score };
        Amount::of(self.method.sorts_by().map_or(score.f.0, |priority| priority.value(score)))
    }

    /// Searches to the end, and shows `listener` each entry until it returns false.
    pub(crate) fn follow(
        &self,
        puzzle: &AnyPuzzle,
        context: &Context,
        mut listener: impl FnMut(&Recorder<AnyPuzzle>, Entry<AnyPuzzle>) -> bool,
    ) -> Result<Answer, Error> {
        let context = context.with_limits(context.limits.started());
        let mut request = self.request.clone();

        // A heuristic from outside that has failed calls every state a dead end. It is prepared
        // here, so that the steps which follow from that can be kept from the listener.
        let outside = self.outside(puzzle, &context)?.map(Arc::new);
        if let Some(heuristic) = outside.clone() {
            let name = heuristic.name().to_owned();
            request.heuristic = Some(HeuristicSource::from_fn(name, move |puzzle, state, _| {
                let estimate = heuristic.estimate(puzzle, state);
                heuristic.check().map(|()| estimate.map(|estimate| estimate.0))
            }));
        }

        let is_wanted = Cell::new(true);
        let mut pass_on = |recorder: &Recorder<_>, entry| {
            let is_sound = outside.as_ref().is_none_or(|outside| outside.check().is_ok());
            is_wanted.set(is_wanted.get() && is_sound && listener(recorder, entry));
        };
        let mut recorder = Self::recorder(puzzle, &self.method)?;
        let answer = puzzle.observe(&request, &context, |event| {
            if is_wanted.get() {
                recorder.record_of(puzzle, &event, &mut pass_on);
            }
        })?;
        recorder.finish(pass_on);
        Ok(answer)
    }

    /// The heuristic, if its name is not one of the puzzle's. A misspelt name fails here.
    fn outside(
        &self,
        puzzle: &AnyPuzzle,
        context: &Context,
    ) -> Result<Option<AnyHeuristic>, Error> {
        let is_own = |name: &str| puzzle.heuristics().iter().any(|info| info.is_called(name));
        let source = self.heuristic.as_ref().filter(|source| !is_own(source.name()));
        source.map(|source| puzzle.heuristic(source, context)).transpose()
    }

    fn recorder(puzzle: &AnyPuzzle, method: &Method) -> Result<Recorder<AnyPuzzle>, Error> {
        let why = "cannot be traced, because it has no single frontier; try wastar or greedy";
        let refusal = || Error::Request(format!("{} {why}", method.algorithm));
        Recorder::new(puzzle, method).ok_or_else(refusal)
    }
}

/// A trace remembers every state, to call it by the same name again. An observer cannot stop a
/// search, so this is allowed for beforehand: half of the budget, by the size of the first step.
fn affordable_steps(puzzle: &AnyPuzzle, context: &Context) -> u64 {
    const BYTES_TO_RECORD_A_STATE: usize = 256;
    /// For a problem that may count its calls, and so is not asked.
    const USUAL_SUCCESSORS: usize = 8;
    let mut bytes = BYTES_TO_RECORD_A_STATE;
    if puzzle.runs_user_code() {
        bytes += USUAL_SUCCESSORS * BYTES_TO_RECORD_A_STATE;
    } else {
        puzzle.successors(&puzzle.start(), |_, state, _| {
            bytes += BYTES_TO_RECORD_A_STATE + puzzle.heap_bytes(&state);
        });
    }
    (context.limits.budget().limit() / 2 / bytes) as u64
}
