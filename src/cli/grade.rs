//! `search grade`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;

use super::app::{App, expanded};
use super::args::{InputArgs, LimitArgs, TuningArgs, puzzle_number};
use super::exit::{Exit, Failure};
use super::output::{note, warn, write_json};
use crate::engine::Algorithm;
use crate::lab::grade::{Grade, Rubric, grade};
use crate::lab::named_heuristic;
use crate::report;

#[derive(clap::Args)]
#[command(mut_arg("max_nodes", |arg| arg.help(super::audit::SAMPLE_HELP)))]
#[command(mut_arg("timeout", |arg| arg.help("The time limit for each submission [default: 10s, and 1s more for each 10000 boards]")))]
#[command(mut_arg("max_memory", |arg| arg.help("The memory limit for each submission [default: 1GiB]")))]
#[command(mut_arg("weight", |arg| arg.hide(true)))]
pub(super) struct Args {
    /// The heuristics, each as FILE.py:FUNCTION. The file may also be a notebook, a zip or a folder. With * or ? in the path, each student gets a row
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<String>,
    /// The function to use if a submission names only a file
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// The puzzles on which to check them
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    on: Vec<PathBuf>,
    /// Use only puzzle number N of each file. The first is 1
    #[arg(long, value_name = "N", value_parser = puzzle_number)]
    index: Option<NonZeroUsize>,
    /// The game [default: detected from the file]
    #[arg(long)]
    game: Option<String>,
    /// Also check that each heuristic dominates this one (is never lower)
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// The output format. json prints one object on each line, and gradescope prints a results.json
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    tuning: TuningArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Gradescope,
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let is_gradescope = matches!(args.format, Format::Gradescope);
    let grades = catch_unwind(AssertUnwindSafe(|| grades(args, app)));
    match &grades {
        Err(_) if is_gradescope => print_failure("The program `search` crashed."),
        Ok(Err(failure)) if is_gradescope => print_failure(&failure.to_string()),
        _ => {}
    }
    let grades = grades.unwrap_or_else(|panic| resume_unwind(panic))?;
    let written = app.print(|out| {
        if let Some(warning) = grades.iter().find_map(|grade| grade.warning.as_ref()) {
            warn(warning);
        }
        if is_gradescope && grades.len() > 1 {
            let why = "but this one has the tests of all students";
            note(&format!("Gradescope takes one results.json for each student, {why}"));
        }
        match args.format {
            Format::Text => report::grade::write_text(out, &grades),
            Format::Csv => report::grade::write_csv(out, &grades),
            Format::Gradescope => out.write_all(report::grade::gradescope(&grades).as_bytes()),
            Format::Json => grades.iter().try_for_each(|grade| write_json(out, grade)),
        }
    });
    Exit::Success.once_written(written)
}

fn grades(args: &Args, app: &App) -> Result<Vec<Grade>, Failure> {
    let LimitArgs { timeout, max_memory: memory, .. } = args.limits;
    let settings = args.tuning.request()?;
    settings.clone().algorithm(Algorithm::AStar).check()?;
    let against = args.against.as_deref().map(named_heuristic).transpose()?;
    let rubric = Rubric { function: args.function.clone(), against, settings, timeout, memory };

    let context = app.context(&LimitArgs { timeout: None, max_memory: None, ..args.limits });
    let files = puzzle_files(&args.on);
    let input = InputArgs { files, game: args.game.clone(), index: args.index, board: None };
    Ok(grade(&args.submissions, app.jobs(&input, &context)?, &rubric, &context)?)
}

/// `*.txt` in an autograder's folder also matches pip's list of packages. Any other file that holds
/// no puzzle is an error, as the grades would change without it.
fn puzzle_files(given: &[PathBuf]) -> Vec<PathBuf> {
    let is_for_pip = |file: &PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        name.contains("requirements") || name == "constraints.txt"
    };
    let (for_pip, puzzles): (Vec<_>, Vec<_>) =
        given.iter().flat_map(|name| expanded(name)).partition(is_for_pip);
    if puzzles.is_empty() {
        return for_pip;
    }
    for file in for_pip {
        note(&format!("{} is a list of Python packages, and is left out", file.display()));
    }
    puzzles
}

/// Gradescope needs a `results.json` even if the arguments are wrong.
pub(super) fn report_wrong_arguments(arguments: &[OsString], error: &clap::Error) {
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    if error.use_stderr() && has("grade") && (has("gradescope") || has("--format=gradescope")) {
        print_failure(&error.to_string());
    }
}

fn print_failure(message: &str) {
    // The error also goes to standard error, and decides the exit code.
    io::stdout().write_all(report::grade::gradescope_failure(message).as_bytes()).ok();
}
