//! `search verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::app::{self, App};
use super::args::{InputArgs, LimitArgs, MethodArgs, traced_algorithm};
use super::exit::{Exit, Failure, refuse};
use crate::engine::Stop;
use crate::lab::trace::{Marking, mark_order};
use crate::lab::verify::{Verification, Verifier};
use crate::puzzle::{Error, Game, Input, InputError};
use crate::report::printable;
use crate::report::table::{csv_cell, write_csv};
use crate::report::verify::{in_words, marking_in_words};

#[derive(clap::Args)]
#[group(id = "verifying")]
#[command(
    override_usage = "search verify [OPTIONS] FILE SOLUTION...\n       search verify [OPTIONS] --board TEXT SOLUTION...\n       search verify [OPTIONS] --order FILE ANSWER..."
)]
#[command(mut_arg("files", |files| files.help("The puzzle, and then its solutions. A solution lists boards or moves, or is a car,move CSV. `-` is standard input")))]
#[command(mut_arg("algorithm", |arg| traced_algorithm(arg, "The algorithm, for --order [default: astar]")))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Fail unless each solution is proven shortest. The exit code is then 1
    #[arg(long, conflicts_with = "order")]
    shortest: bool,
    /// Check an order of expansion, such as `S A D G`. An answer with a dot or a slash is read as a file name
    #[arg(long)]
    order: bool,
    /// Match solutions to puzzles by number: ann-17.txt solves puzzle 17 of FILE
    #[arg(long, conflicts_with = "index")]
    numbered: bool,
    /// The output format. json prints one object on each line
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Serialize)]
struct Record<'a> {
    source: &'a str,
    solution: &'a str,
    game: &'a str,
    #[serde(flatten)]
    found: &'a Found,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Found {
    Solution(Verification),
    Order(Marking),
    Unread { error: String },
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let InputArgs { files, board, .. } = &args.input;
    let has_example = files.len() == 1 && app.python_game().and_then(Game::example).is_some();
    let split = files.split_at_checked(usize::from(board.is_none() && !has_example));
    let Some((file, solutions)) = split.filter(|(_, solutions)| !solutions.is_empty()) else {
        return refuse("give a puzzle and a solution: `search verify FILE SOLUTION`");
    };
    if files.iter().filter(|file| *file == "-").count() > 1 {
        let why = "the puzzle and a solution, or two solutions, cannot both be standard input";
        return refuse(why);
    }
    if !args.order && args.method != MethodArgs::default() {
        let why = "without it, a solution is compared with the optimum";
        return refuse(format!("a method needs --order; {why}"));
    }
    let input = InputArgs { files: file.to_vec(), ..args.input.clone() };
    let (context, request) = (app.quiet_context(&args.limits), args.method.request()?);
    let puzzles: Vec<_> = if args.numbered {
        let jobs = app.jobs(&input, &context)?;
        jobs.map(|job| job.puzzle.map(|puzzle| (job.source, puzzle))).collect::<Result<_, _>>()?
    } else {
        vec![app.one_puzzle(&input, &context)?]
    };
    let mut verifiers = Vec::new();
    for ((source, puzzle), index) in puzzles.iter().zip(input.index.map_or(1, usize::from)..) {
        verifiers.push(Verifier::new(app.game_of(puzzle), &app.setup, puzzle).of(source, index));
    }
    let (source, game) = (&puzzles[0].0, puzzles[0].1.game());

    let files = |name: &PathBuf| match typed(name, args.order) {
        Some(_) => vec![name.clone()],
        None => crate::host::matching_paths(name),
    };
    let solutions: Vec<_> = solutions.iter().flat_map(files).collect();
    let mut exit = Exit::Success;
    if args.format == Format::Csv {
        let header = columns(args.order).map(str::to_owned).collect();
        exit = exit.once_written(write_csv(&mut io::stdout(), [header]))?;
    }
    let check = |path: &Path, answer: Option<&str>| {
        let text =
            answer.map_or_else(|| app::open(path), |it| Ok(Input::from_text("answer", it)))?;
        let at = if args.numbered { number_of(path, puzzles.len())? - 1 } else { 0 };
        let text = text.within(&context.limits);
        if args.order {
            mark_order(&puzzles[at].1, &request, text, &context).map(Found::Order)
        } else {
            verifiers[at].verify(text, &context).map(Found::Solution)
        }
    };
    let has_many = solutions.len() > 1;
    for path in &solutions {
        let answer = typed(path, args.order);
        let found = check(path, answer).map_err(|error| match (error, answer) {
            (Error::Input(error), Some(text)) => {
                let advice = format!("if `{text}` is a file, write `./{text}`");
                InputError::new(format!("{}; {advice}", error.message())).in_file("answer").into()
            }
            (error, _) => error,
        });
        // One student's file must not keep the others from their verdicts.
        let found = match found {
            Err(error @ (Error::Input(_) | Error::Stopped(Stop::Memory))) if has_many => {
                Found::Unread { error: error.to_string() }
            }
            found => found?,
        };
        let record = Record { source, solution: &path.to_string_lossy(), game, found: &found };
        exit = exit.max(found.exit(args.shortest));
        let written = app.progress.without_line(|| print(args, &record, has_many));
        // A closed pipe takes no more text, but every verdict still counts.
        exit = exit.once_written(written)?;
    }
    Ok(exit)
}

/// The last number in `path`, which must be that of one of `count` puzzles.
fn number_of(path: &Path, count: usize) -> Result<usize, InputError> {
    let name = path.to_string_lossy();
    let number = name.rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
    let number = number.and_then(|digits| digits.parse().ok());
    number.filter(|number| (1..=count).contains(number)).ok_or_else(|| {
        let rule = "the last number in its name should be the number of its puzzle";
        InputError::new(format!("{rule}, from 1 to {count}")).in_file(&name)
    })
}

/// The order that `argument` spells, unless it is a file's name or a pattern for some. Only its text
/// decides that.
fn typed(argument: &Path, is_order: bool) -> Option<&str> {
    let text = argument.to_str().filter(|&text| is_order && text != "-")?;
    let is_pattern = text.contains(['*', '?']) && !text.contains([' ', ',']);
    (!is_pattern && !text.trim_end_matches('.').contains(['.', '/', '\\'])).then_some(text)
}

impl Found {
    fn exit(&self, must_be_shortest: bool) -> Exit {
        let passed = match self {
            Self::Solution(found) => {
                found.is_correct() && (!must_be_shortest || found.score.optimal == Some(true))
            }
            Self::Order(marking) => marking.correct,
            Self::Unread { .. } => return Exit::Invalid,
        };
        if passed { Exit::Success } else { Exit::Negative }
    }
}

fn columns(are_orders: bool) -> impl Iterator<Item = &'static str> {
    const ORDERS: &str = "solution,correct,first_wrong,given,expected,reason,matches,error";
    const SOLUTIONS: &str =
        "solution,legal,solved,length,cost,optimum,optimal,illegal,error,wrong_totals";
    if are_orders { ORDERS } else { SOLUTIONS }.split(',')
}

fn print(args: &Args, record: &Record<'_>, has_many: bool) -> io::Result<()> {
    let name = if has_many { format!("{}: ", printable(record.solution)) } else { String::new() };
    let text = match (args.format, record.found) {
        (Format::Csv, _) => {
            let fields = serde_json::to_value(record)?;
            let cell = |column| match column {
                "illegal" => csv_cell(&fields[column]["reason"]),
                "wrong_totals" => csv_cell(&fields[column][0]["reason"]),
                "matches" => csv_cell(&fields[column][0]),
                _ => csv_cell(&fields[column]),
            };
            return write_csv(&mut io::stdout(), [columns(args.order).map(cell).collect()]);
        }
        (Format::Json, _) => serde_json::to_string(record)?,
        (Format::Text, Found::Solution(found)) => name + &in_words(found),
        (Format::Text, Found::Order(marking)) => name + &marking_in_words(marking),
        (Format::Text, Found::Unread { error }) => printable(error).into_owned(),
    };
    let gap = if has_many && text.contains('\n') { "\n" } else { "" };
    writeln!(io::stdout(), "{text}{gap}")
}
