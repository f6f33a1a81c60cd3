//! `search grade`.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::app::App;
use super::args::{InputArgs, LimitArgs, TuningArgs, puzzle_number};
use super::exit::{Exit, Failure};
use super::inputs::expanded;
use super::output::{note, warn};
use crate::engine::Algorithm;
use crate::lab::grade::{Grade, Rubric, grade};
use crate::lab::named_heuristic;
use crate::report;

const EXAMPLES: &str = "\
Each submission runs in a process of its own, with your rights. That is no sandbox.

Examples:
  search grade 'class/*.py:better' --on puzzles/traffic0*.txt --against blocking
  search grade class/*/lab.py --function better --on puzzles/traffic00.txt --format csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("max_nodes", |arg| arg.help("Take a sample of a space with more states than this [default: 600000]")))]
#[command(mut_arg("timeout", |arg| arg.help("The time for each submission [default: 10s, and 1s more for each 10000 boards]")))]
#[command(mut_arg("max_memory", |arg| arg.help("The memory for each submission [default: 1GiB]")))]
#[command(mut_arg("weight", |arg| arg.hide(true)))]
pub(super) struct Args {
    /// The heuristics, each FILE.py:FUNCTION; the file may have * and ? in it
    #[arg(value_name = "SUBMISSION", required = true)]
    submissions: Vec<String>,
    /// The function of each submission that names only a file
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// The puzzles on which to audit them
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    on: Vec<PathBuf>,
    /// Take only the Nth puzzle of each file, from 1
    #[arg(long, value_name = "N", value_parser = puzzle_number)]
    index: Option<NonZeroUsize>,
    /// The game [default: recognised from the content]
    #[arg(long)]
    game: Option<String>,
    /// Also check that each is nowhere below this heuristic
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// How to print the grades; json is one object a line, and gradescope is a results.json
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
    let submissions =
        args.submissions.iter().map(|given| files_of(given, args.function.as_deref()));
    let submissions = submissions.collect::<Result<Vec<_>, _>>()?.concat();
    if matches!(args.format, Format::Gradescope) && submissions.len() > 1 {
        note("Gradescope takes one results.json for each student, and this has the tests of all");
    }
    let LimitArgs { timeout, max_memory: memory, .. } = args.limits;
    let settings = args.tuning.request();
    settings.clone().algorithm(Algorithm::AStar).check()?;
    let against = args.against.as_deref().map(named_heuristic).transpose()?;
    let rubric = Rubric { against, settings, timeout, memory };

    let context = app.context(&LimitArgs { timeout: None, max_memory: None, ..args.limits });
    let input = InputArgs {
        files: args.on.clone(),
        game: args.game.clone(),
        index: args.index,
        board: None,
    };
    let grades = grade(&submissions, app.jobs(&input, &context)?, &rubric, &context)?;
    Exit::Success.once_written(app.progress.without_line(|| print(args.format, &grades)))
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

/// A shell does not expand a pattern that ends in a function's name.
fn files_of(given: &str, function: Option<&str>) -> Result<Vec<String>, Failure> {
    let is_name = |(_, name): &(&str, &str)| !name.contains(['.', '/', '\\']);
    let (pattern, function) = (given.rsplit_once(':').filter(is_name))
        .or(function.map(|name| (given, name)))
        .ok_or_else(|| {
            Failure::usage(format!(
                "`{given}` names no function; write FILE.py:FUNCTION, or give --function"
            ))
        })?;
    let files = expanded(Path::new(pattern));
    if pattern.contains(['*', '?']) {
        for file in passed_over(Path::new(pattern), &files) {
            warn(&format!("{} does not match {pattern}, and is not graded", file.display()));
        }
    }
    Ok(files.iter().map(|file| format!("{}:{function}", file.display())).collect())
}

/// Files that may be a student's work under another name, such as `LAB.PY` or `lab.py.txt`.
fn passed_over(pattern: &Path, files: &[PathBuf]) -> Vec<PathBuf> {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let shares_a_folder = name(pattern).contains(['*', '?']);
    let is_graded = |other: &PathBuf| {
        files
            .iter()
            .any(|file| file == other || (!shares_a_folder && file.parent() == other.parent()))
    };
    let all = expanded(&pattern.with_file_name("*")).into_iter();
    all.filter(|other| name(other).contains(".py") && !is_graded(other)).collect()
}

fn print(format: Format, grades: &[Grade]) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match format {
        Format::Text => report::grade::write_text(&mut out, grades)?,
        Format::Csv => report::grade::write_csv(&mut out, grades)?,
        Format::Gradescope => out.write_all(report::grade::gradescope(grades).as_bytes())?,
        Format::Json => {
            grades.iter().try_for_each(|one| writeln!(out, "{}", serde_json::to_string(one)?))?;
        }
    }
    out.flush()
}
