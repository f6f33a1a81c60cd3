//! Following a search of any puzzle, one removal at a time.

mod boards;
mod line;
mod order;
mod order_text;
mod recording;
mod replay;
mod search;

pub use line::{Line, Meeting, Outlook, Row, Scored, Successor};
pub use order::{Marking, mark_beginning, mark_order};
pub(crate) use order_text::write_order;
pub use replay::Replay;
pub use search::TracedSearch;

pub(super) use self::line::LineBuilder;
use super::Record;
use crate::Problem;
use crate::analysis::trace::Entry;
use crate::engine::{Status, Stop};
use crate::puzzle::{Answer, AnyPuzzle, Context, Error, Request};
use crate::solver::Advice;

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

impl TracedSearch {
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
