//! The Rush Hour assignment's `rushhour(heuristic, rows)`. It has its own boards and moves, so it is
//! judged by what it prints: the path, and the number of states explored.

use ahash::AHashMap;
use serde::Serialize;

use super::bug::{self, Bug};
use super::run::{Cause, Run, Session};
use super::{Fault, Kind, Report, Wanted, evidence};
use crate::engine::Algorithm;
use crate::lab::verify::{Verification, verify};
use crate::message::counted;
use crate::puzzle::{AnyPuzzle, Context, Error, Input, Request, Setup};
use crate::{Heuristic, Problem, games};

/// The boards that a check must finish.
const BOARDS: [&str; 7] = [
    // The assignment's example, and a start that is a goal.
    "--B---/--B---/XXB---/--AA--/------/------",
    "------/------/----XX/--AA--/------/------",
    // Greedy search, and A* with a weight, explore fewer states here than A* can.
    "YYY---/---H--/-XXH--/---R--/---R--/---RPP",
    "KKKO--/---O--/XX----/--Q--M/--Q--M/--QUUU",
    "-C--SN/-CGGSN/BBXXS-/LL-IIY/A----Y/A----Y",
    // BFS explores many more, and so does a program that counts the states that it generates.
    "CN--EE/CN-SSU/--KXXU/B-KLLL/BDK---/-D--GG",
    "JJ-NNN/MMM--W/---XXW/VTP---/VTPSSS/---EEE",
];
/// Boards on which greedy search gives a longer path. A tree search may be too slow for them.
const LARGER_BOARDS: [&str; 2] =
    ["------/--AAA-/-XXM-U/--NM-U/--NRR-/--NOOO", "-K-III/-KVM-J/XXVM-J/-HHHDD/------/------"];

/// A "Total states explored" with the blocking heuristic, and what a correct A* can give.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Count {
    /// The rows, with `/` between them.
    pub board: String,
    /// The number that was printed.
    pub explored: u64,
    /// The fewest, with the goal.
    pub least: u64,
    /// The most, if no state is counted twice.
    pub most: u64,
    /// The most, with any rule for repeated states.
    pub most_with_repeats: u64,
}

/// One call, and what it printed.
struct Call<'a> {
    board: &'a str,
    heuristic: u8,
    run: Run,
}

struct Checker<'a> {
    context: &'a Context,
    report: Report,
}

pub(super) fn check(
    mut session: Session<'_>,
    wanted: &Wanted,
    context: &Context,
) -> Result<Report, Error> {
    let mut checker = Checker { context, report: Report::of(Algorithm::AStar, Vec::new(), 0) };
    let calls = |boards: &'static [&str]| {
        let heuristics = 0..=u8::from(!wanted.skips_own_heuristic);
        heuristics.flat_map(move |heuristic| boards.iter().map(move |&board| (board, heuristic)))
    };
    // The first board comes twice, to show whether a count goes on from the call before.
    for (board, heuristic) in
        [(BOARDS[0], 0)].into_iter().chain(calls(&BOARDS)).chain(calls(&LARGER_BOARDS))
    {
        let rows: Vec<_> = board.split('/').collect();
        let run = session.on_board(&rows, heuristic)?.unwrap_or_else(Run::late);
        if run.stopped == Some(Cause::Time) && LARGER_BOARDS.contains(&board) {
            checker.note("It is slow, so it was not checked on the largest boards.");
            break;
        }
        checker.report.runs += 1;
        let call = Call { board, heuristic, run };
        if let Some((mut bug, evidence)) = checker.judge(&call)? {
            if checker.report.runs == 2 && call.run.stopped.is_none() {
                bug = bug::keeps_state();
            }
            let rows = serde_json::json!(rows);
            let text = Some(format!("rushhour({heuristic}, {rows})"));
            checker.report.status = bug.status;
            checker.report.notes.clear();
            checker.report.faults.push(Fault { evidence, call: text, ..Fault::of(bug, &call.run) });
            break;
        }
    }
    checker.report.counts.dedup_by(|a, b| a.board == b.board);
    Ok(checker.report)
}

impl Checker<'_> {
    fn note(&mut self, note: impl Into<String>) {
        let note = note.into();
        if !self.report.notes.contains(&note) {
            self.report.notes.push(note);
        }
    }

    /// The bug that `call` shows, and the evidence.
    fn judge(&mut self, call: &Call<'_>) -> Result<Option<(Bug, String)>, Error> {
        let Call { board, heuristic, run } = call;
        let fault =
            |kind, message: &str, evidence: String| Ok(Some((Bug::new(kind, message), evidence)));
        let puzzle = games::rushhour::game().parse(&board.replace('/', "\n"), &Setup::default())?;
        let is_solved = puzzle.is_goal(&puzzle.start());
        if let Some(cause) = run.stopped {
            return Ok(Some((bug::stopped(cause), evidence::ending(run))));
        } else if run.raised.is_some() {
            let bug = if is_solved { bug::misses_start() } else { bug::raised_by(run, "") };
            return Ok(Some((bug, String::new())));
        }
        let boards = boards_in(&run.output, board);
        let found =
            (!boards.is_empty()).then(|| self.verify(&puzzle, &boards)).transpose()?.flatten();
        let Some(Verification { solved, illegal, score, .. }) = found else {
            let kind = if is_solved { Kind::MissesStart } else { Kind::MissesSolution };
            let start: Vec<_> =
                run.output.lines().take(3).map(|line| format!("{line:.60}")).collect();
            let evidence = if start.is_empty() {
                "It prints nothing.".to_owned()
            } else {
                format!("It prints: {}", start.join(" / "))
            };
            return fault(
                kind,
                "Your program does not print the boards from the start to the goal.",
                evidence,
            );
        };
        if !solved {
            let why = illegal.map_or("The last board is not a goal.".to_owned(), |it| {
                format!("Move {} is illegal: {}.", it.step, it.reason)
            });
            return fault(
                Kind::IllegalPath,
                "The boards that you print are not a solution in which each move slides one vehicle by one square.",
                why,
            );
        }
        let moves = counted(score.length, "move");
        let [Some(stated), Some(explored)] =
            ["moves", "explored"].map(|word| total(&run.output, word))
        else {
            let message =
                "Your program does not print both `Total moves` and `Total states explored`.";
            return fault(Kind::Other, message, String::new());
        };
        if stated != score.length as u64 {
            let evidence = format!("You print {stated}, but your solution has {moves}.");
            return fault(Kind::Other, "Your `Total moves` is not the number of moves.", evidence);
        }
        if let Some(count) =
            self.report.counts.iter().find(|count| *heuristic == 1 && count.board == *board)
        {
            let [blocking, own] = self.report.explored.unwrap_or_default();
            self.report.explored = Some([blocking + count.explored, own.saturating_add(explored)]);
        }
        match score.optimum.filter(|_| score.optimal == Some(false)) {
            Some(optimum) if *heuristic == 0 => {
                let message = "Your solution is not the shortest, so your search is not A*; check that the priority is g + h.";
                fault(
                    Kind::Other,
                    message,
                    format!("It has {moves}, and the shortest has {optimum}."),
                )
            }
            Some(_) => {
                self.report.is_own_heuristic_optimal = false;
                self.note("With heuristic 1, some solutions are not the shortest. So that heuristic is not consistent, and it may not be admissible.");
                Ok(None)
            }
            None if *heuristic == 0 => self.judge_count(&puzzle, board, score.length, explored),
            None => Ok(None),
        }
    }

    /// `None` if they cannot be read as boards.
    fn verify(&self, puzzle: &AnyPuzzle, boards: &[String]) -> Result<Option<Verification>, Error> {
        let input = Input::from_text("output", boards.join("\n\n"));
        match verify(&games::rushhour::game(), &Setup::default(), puzzle, input, self.context) {
            Err(Error::Input(_)) => Ok(None),
            found => found.map(Some),
        }
    }

    fn judge_count(
        &mut self,
        puzzle: &AnyPuzzle,
        board: &str,
        optimum: usize,
        explored: u64,
    ) -> Result<Option<(Bug, String)>, Error> {
        let request = Request::default().algorithm(Algorithm::AStar).heuristic("blocking");
        let [least, most] =
            puzzle.count_range(&request, self.context)?.map(|expanded| expanded + 1);
        let most_with_repeats = paths_within(puzzle, optimum, self.context)?.max(most);
        self.report.counts.push(Count {
            board: board.to_owned(),
            explored,
            least,
            most,
            most_with_repeats,
        });
        let message = if explored + 1 < least {
            "You explore fewer states than A* can. So your priority is not g + h with the blocking heuristic, or you ignore a shorter path to a state in the frontier, or you miscount."
        } else if explored > most_with_repeats {
            "You explore more states than A* can. So the blocking heuristic is too low or not used, or you count states that are only generated."
        } else {
            if explored < least {
                self.note("Its count leaves out the goal. The assignment counts every node that is removed from the frontier.");
            } else if explored > most {
                self.note("It counts some states more than once. That is right if its frontier keeps copies of a state.");
            }
            return Ok(None);
        };
        let evidence = format!(
            "You print {explored}. A correct A* explores {least} to {most} states, or up to {most_with_repeats} if it repeats states."
        );
        Ok(Some((Bug::new(Kind::Other, message), evidence)))
    }
}

/// The nodes that A* as a tree search may remove: the paths whose f never exceeds `optimum`.
fn paths_within(puzzle: &AnyPuzzle, optimum: usize, context: &Context) -> Result<u64, Error> {
    let blocking = puzzle.heuristic(&"blocking".into(), context)?;
    let (mut paths, mut total) = (AHashMap::from([(puzzle.start(), 1_u64)]), 1_u64);
    for left in (1..optimum).rev() {
        let mut longer = AHashMap::new();
        for (state, &count) in &paths {
            total = total.saturating_add(count);
            puzzle.successors(state, |_, next, _| {
                if blocking
                    .estimate(puzzle, &next)
                    .is_some_and(|h| h.0 <= crate::Cost::to_f64(left))
                {
                    let sum: &mut u64 = longer.entry(next).or_default();
                    *sum = sum.saturating_add(count);
                }
            });
        }
        paths = longer;
    }
    let last = paths.values().fold(0, |sum: u64, &count| sum.saturating_add(count));
    Ok(if optimum == 0 { 1 } else { total.saturating_add(last) })
}

/// The boards in `output`. A row is a line that has only `-` and the letters of `start`, apart from
/// digits, spaces and punctuation. A line may have several rows, as a printed list does.
fn boards_in(output: &str, start: &str) -> Vec<String> {
    const SIDE: usize = 6;
    let cells =
        |line: &str| line.chars().filter(|&c| c.is_alphabetic() || c == '-').collect::<String>();
    let is_rows = |cells: &String| {
        cells.len().is_multiple_of(SIDE) && cells.chars().all(|c| start.contains(c))
    };
    // A longer line of dashes is a rule between boards.
    let is_rule = |cells: &String| cells.len() > SIDE && cells.chars().all(|c| c == '-');
    // A label such as `Step 3:` may stand before a board.
    let lines = output.lines().map(|line| cells(line.rsplit(':').next().unwrap_or(line)));
    let all: String = lines.filter(|cells| is_rows(cells) && !is_rule(cells)).collect();
    let rows: Vec<_> = (0..all.len()).step_by(SIDE).map(|at| &all[at..at + SIDE]).collect();
    // The row with X is the third of its board.
    let third_rows = (2..rows.len().saturating_sub(3)).filter(|&at| rows[at].contains('X'));
    third_rows.map(|at| rows[at - 2..at + 4].join("\n")).collect()
}

/// The first number after the last `word` in `output`, on the same line or the next.
fn total(output: &str, word: &str) -> Option<u64> {
    let lower = output.to_lowercase();
    let after = lower.rsplit_once(word)?.1.trim_start_matches(|c: char| !c.is_alphanumeric());
    after.split(|c: char| !c.is_ascii_digit() && c != ',').next()?.replace(',', "").parse().ok()
}
