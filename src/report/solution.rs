//! The result of solving, as text.

use std::io::{self, Write};

use super::{board, counted, optional, printable, printable_lines};
use crate::engine::Algorithm;
use crate::lab::trace::write_order;
use crate::lab::verify::list;
use crate::lab::{ClosestPath, Record, Verdict};
use crate::puzzle::{Amount, AnyPuzzle, AnyState};

/// Beyond this, a solution of `anytime` is printed as its moves: on a 32×32 board it has 60,000.
const MOST_BYTES_OF_BOARDS: usize = 1 << 20;

/// A longer closest path would push the advice off the screen. JSON has all its moves.
const MOST_CLOSEST_MOVES: usize = 100;

/// How much to say about one puzzle.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Detail {
    /// Name the moves in place of drawing the boards.
    pub quiet: bool,
    /// Add every count, the method and the time.
    pub stats: bool,
    /// Draw in ANSI colours.
    pub colour: bool,
}

/// All that `search` prints of one puzzle. `states` are those of its solution, or else of its closest path, if it has kept any.
pub fn write_whole(
    out: &mut dyn Write,
    puzzle: &AnyPuzzle,
    states: &[AnyState],
    record: &Record,
    detail: Detail,
) -> io::Result<()> {
    let boards_only = puzzle.prints_boards_only();
    let bytes = || states.first().map_or(0, |start| puzzle.draw(start).len() * states.len());
    let is = |algorithm: Algorithm| record.algorithm.as_deref() == Some(algorithm.name());
    let is_too_long = is(Algorithm::Anytime) && bytes() > MOST_BYTES_OF_BOARDS;
    // In a local search, the last state matters more than the way to it.
    let shows_last =
        is(Algorithm::Annealing) || (is(Algorithm::HillClimbing) && record.moves.is_none());
    if let Some(last) = states.last().filter(|_| shows_last && !detail.quiet) {
        writeln!(out, "{}\n", board(puzzle, last, detail.colour))?;
    }
    let has_no_boards = shows_last || is_too_long || states.is_empty() || record.moves.is_none();
    let detail = Detail { quiet: detail.quiet || has_no_boards, ..detail };
    let states = if detail.quiet { &[] } else { states };
    let whole = (!states.is_empty()).then(|| puzzle.draw_path(states)).flatten();
    if let Some(whole) = &whole {
        writeln!(out, "{}\n", printable_lines(whole))?;
    } else {
        let mut names = record.moves.iter().flatten().filter(|_| !boards_only);
        for (index, state) in states.iter().enumerate() {
            if let Some(name) = (index > 0).then(|| names.next()).flatten() {
                writeln!(out, "{}", printable(name))?;
            }
            writeln!(out, "{}\n", board(puzzle, state, detail.colour))?;
        }
    }
    if detail.quiet || (!boards_only && (whole.is_some() || record.notation.is_some())) {
        write_moves(out, record)?;
    }
    if let Some(order) = &record.order {
        writeln!(out, "Order: {}", write_order(order))?;
    }
    write_totals(out, record, detail.stats, boards_only)
}

/// The moves on one line.
pub(super) fn write_moves(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    match (&record.notation, record.moves.as_deref().unwrap_or_default()) {
        (_, []) => Ok(()),
        (Some(notation), _) => writeln!(out, "Moves: {}", printable(notation)),
        (None, moves) => writeln!(out, "Moves: {}", list::write(moves)),
    }
}

/// What ends the output for one puzzle. `is_brief` keeps to the Rush Hour assignment's lines.
pub(super) fn write_totals(
    out: &mut dyn Write,
    record: &Record,
    stats: bool,
    is_brief: bool,
) -> io::Result<()> {
    if let Some(remark) = remark(record) {
        let (first, rest) = remark.split_at(1);
        writeln!(out, "{}{rest}.", first.to_uppercase())?;
    }
    if let Some(closest) = record.closest.as_ref().filter(|it| !is_brief && !it.moves.is_empty()) {
        let ClosestPath { moves, cost, estimate } = closest;
        let (shown, rest) = moves.split_at(moves.len().min(MOST_CLOSEST_MOVES));
        let more = optional(" and ", Some(rest.len()).filter(|&count| count > 0), " more");
        writeln!(out, "Closest (cost {cost}, estimate {estimate}): {}{more}", list::write(shown))?;
    }
    if stats {
        if let Some(title) = &record.title {
            writeln!(out, "Title: {}", printable(title))?;
        }
        if let Some(description) = &record.read_as {
            writeln!(out, "Read as {}", printable(description))?;
        }
        writeln!(out, "Method: {}", method(record))?;
        if !record.relaxed.is_empty() {
            writeln!(out, "Relaxed problems: {}", relaxed(record))?;
        }
        if let Some(estimate) = record.start_estimate.filter(|_| record.heuristic.is_some()) {
            writeln!(out, "Start estimate: {estimate}")?;
        }
        writeln!(out, "Time: {:.3} s", record.seconds)?;
        writeln!(out, "Nodes generated: {}", record.generated)?;
        writeln!(out, "Nodes reopened: {}", record.reopened)?;
        writeln!(out, "Peak frontier: {}", record.peak_frontier)?;
    }
    if let Some(cost) = separate_cost(record) {
        writeln!(out, "Total cost: {cost}")?;
    }
    if stats || !is_brief {
        writeln!(out, "Nodes expanded: {}", record.expanded)?;
    }
    if let Some([least, most]) = record.count_range {
        writeln!(out, "Nodes expanded with any ties: {least} to {most}")?;
    }
    if let Some(moves) = &record.moves {
        writeln!(out, "Total moves: {}", moves.len())?;
    }
    writeln!(out, "Total states explored: {}", record.explored)
}

/// One puzzle of many.
#[must_use]
pub fn line(record: &Record, stats: bool) -> String {
    let title = optional(" (", record.title.as_deref().map(printable), ")");
    let read_as = optional("; read as ", record.read_as.as_deref().map(printable), "");
    let order = optional("\nOrder: ", record.order.as_ref().map(|order| write_order(order)), "");
    let (source, summary) = (printable(&record.source), summary(record, stats));
    let relaxed = optional("\n  ", Some(relaxed(record)).filter(|lines| !lines.is_empty()), "");
    format!("{source} #{}: {summary}{title}{read_as}{relaxed}{order}", record.index)
}

fn relaxed(record: &Record) -> String {
    record.relaxed.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n  ")
}

/// `7 moves, 28 states explored`.
pub(super) fn summary(record: &Record, stats: bool) -> String {
    let mut parts = Vec::new();
    parts.extend(record.moves.as_ref().map(|moves| counted(moves.len(), "move")));
    parts.extend(separate_cost(record).map(|cost| format!("cost {cost}")));
    if record.status != Verdict::Invalid {
        parts.push(format!("{} explored", counted(record.explored, "state")));
    }
    if stats && record.status != Verdict::Invalid {
        let Record { expanded, generated, reopened, peak_frontier, seconds, .. } = record;
        let nodes = format!("{expanded} expanded, {generated} generated, {reopened} reopened");
        let peak = format!("peak frontier {peak_frontier}");
        parts.extend([nodes, peak, method(record), format!("{seconds:.3} s")]);
    }
    parts.extend(
        record.count_range.map(|[least, most]| format!("{least} to {most} expanded with any ties")),
    );
    parts.extend(remark(record));
    parts.join(", ")
}

/// `astar with manhattan`.
pub(crate) fn method(record: &Record) -> String {
    let algorithm = record.algorithm.as_deref().unwrap_or_default();
    let numbers = record.settings.numbers().map(|(key, number)| format!(" ({key} {number})"));
    let numbers = numbers.collect::<Vec<_>>().concat();
    let heuristic = optional(" with ", record.heuristic.as_ref(), "");
    let choices = record.settings.choices().into_iter().flatten();
    let settings = optional(" (", choices.reduce(|all, one| all + ", " + &one), ")");
    printable(&format!("{algorithm}{numbers}{heuristic}{settings}")).into_owned()
}

/// The cost, unless it is just the number of moves.
fn separate_cost(record: &Record) -> Option<Amount> {
    let moves = Amount::Whole(record.moves.as_ref()?.len() as u64);
    record.cost.filter(|&cost| cost != moves)
}

/// What must be said of any result but a proven optimum.
fn remark(record: &Record) -> Option<String> {
    let bound = record.lower_bound.filter(|bound| bound.to_f64() > 0.0);
    let bound = optional(" (no solution costs less than ", bound, ")");
    let reason = |text: &Option<String>| optional(": ", text.as_deref().map(printable), "");
    let factor = optional(", but within ", record.within_factor, " times the optimum");
    Some(match record.status {
        Verdict::Solved if record.optimal => return None,
        Verdict::Solved if record.limit.is_some() => {
            format!("not proven shortest{bound}{}", reason(&record.message))
        }
        Verdict::Solved => match &record.message {
            Some(message) => printable(message).into_owned(),
            None => format!("not proven shortest{factor}{bound}"),
        },
        Verdict::Unsolvable => format!("unsolvable{}", reason(&record.message)),
        Verdict::Limit => format!("stopped{bound}{}", reason(&record.message)),
        Verdict::Interrupted => format!("interrupted{bound}"),
        Verdict::Invalid => format!("invalid{}", reason(&record.error)),
    })
}
