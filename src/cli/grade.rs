//! `search grade`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};

use super::app::App;
use super::args::{InputArgs, LimitArgs, TuningArgs, puzzle_number};
use super::exit::{Exit, Failure, refuse};
use super::output::{note, warn, write_json};
use crate::course::assignment::{Assignment, Scorecard, students};
use crate::engine::Algorithm;
use crate::host::matching_paths;
use crate::lab::grade::{Grade, Rubric, grade};
use crate::lab::named_heuristic;
use crate::puzzle::{Context, Error, Game};
use crate::report;

#[derive(clap::Args)]
#[command(mut_arg("max_nodes", |arg| arg.help(super::audit::SAMPLE_HELP)))]
#[command(mut_arg("timeout", |arg| arg.help("The time limit for each submission [default: 10s, and 1s more for each 10000 boards]")))]
#[command(mut_arg("max_memory", |arg| arg.help("The memory limit for each submission [default: 1GiB]")))]
#[command(mut_args(super::args::hidden_unless_for_astar))]
pub(super) struct Args {
    /// Heuristics as FILE.py:FUNCTION, or students' folders. The file may also be a notebook, a zip or a folder. With * or ? in the path, each student gets a row. With --assignment, each is a student's folder or zip [default: this folder]
    #[arg(value_name = "SUBMISSION", required_unless_present = "assignment")]
    submissions: Vec<String>,
    /// Grade all the questions of this TOML file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["function", "on", "index", "game", "against", "max_nodes", "timeout"])]
    assignment: Option<PathBuf>,
    /// With --assignment, write a page of feedback for each student into this folder
    #[arg(long, short, value_name = "FOLDER", requires = "assignment", conflicts_with = "on")]
    output: Option<PathBuf>,
    /// The function to use if a submission names only a file
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// The puzzles on which to check them
    #[arg(long, value_name = "FILE", num_args = 1.., required_unless_present_any = ["assignment", "game"])]
    on: Vec<PathBuf>,
    /// Use only puzzle number N of each file. The first is 1
    #[arg(long, value_name = "N", value_parser = puzzle_number)]
    index: Option<NonZeroUsize>,
    /// The game, or a FILE.py that has one [default: detected from the file]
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
    if let Some(file) = &args.assignment {
        return run_assignment(file, args, app);
    }
    let grades = for_gradescope(args, || grades(args, app))?;
    let written = app.print(|out| {
        remark(args, grades.iter().map(|grade| grade.warning.as_deref()));
        match args.format {
            Format::Text => report::grade::write_text(out, &grades),
            Format::Csv => report::grade::write_csv(out, &grades),
            Format::Gradescope => out.write_all(report::grade::gradescope(&grades).as_bytes()),
            Format::Json => grades.iter().try_for_each(|grade| write_json(out, grade)),
        }
    });
    Exit::Success.once_written(written)
}

fn run_assignment(file: &Path, args: &Args, app: &App) -> Result<Exit, Failure> {
    let context = app.context_for_class(&args.limits);
    let (title, cards) = for_gradescope(args, || scorecards(file, args, app, &context))?;
    let written = app.print(|out| {
        remark(args, cards.iter().map(|card| card.warning.as_deref()));
        match args.format {
            Format::Text => report::assignment::write_text(out, &cards),
            Format::Csv => report::assignment::write_csv(out, &cards),
            Format::Gradescope => out.write_all(report::assignment::gradescope(&cards).as_bytes()),
            Format::Json => {
                cards.iter().try_for_each(|card| write_json(out, &report::assignment::record(card)))
            }
        }
    });
    if let Some(folder) = &args.output {
        report::assignment::save_pages(folder, &title, &cards, &context)?;
        app.progress.without_line(|| {
            note(&format!(
                "wrote {} in {}",
                report::counted(cards.len(), "page"),
                folder.display()
            ));
        });
    }
    Exit::Success.once_written(written)
}

/// The assignment's title, and each student's results.
fn scorecards(
    file: &Path,
    args: &Args,
    app: &App,
    context: &Context,
) -> Result<(String, Vec<Scorecard>), Failure> {
    if args.tuning != TuningArgs::default() || app.setup.iter().next().is_some() {
        return refuse("with --assignment, the rules of each question are in its file");
    }
    let given: Vec<_> = args.submissions.iter().map(PathBuf::from).collect();
    let homes = students(&given, args.output.as_deref())?;
    let is_for_one_student = homes.len() == 1 && !matches!(args.format, Format::Gradescope);
    let assignment = Assignment::read(file, is_for_one_student, &app.catalog, context)?;
    assignment.remarks().for_each(|remark| note(&remark));
    let cards =
        assignment.grade(&homes, args.output.as_deref(), args.limits.max_memory, context)?;
    Ok((assignment.title, cards))
}

/// Does `work`. Gradescope needs a `results.json` even if that fails.
fn for_gradescope<T>(args: &Args, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    let result = catch_unwind(AssertUnwindSafe(work));
    match (&result, args.format) {
        (Err(panic), Format::Gradescope) => print_failure(
            &panic.downcast_ref().map_or("The program `search` crashed.".into(), Error::to_string),
        ),
        (Ok(Err(failure)), Format::Gradescope) => print_failure(&failure.to_string()),
        _ => {}
    }
    result.unwrap_or_else(|panic| resume_unwind(panic))
}

/// Tells the teacher what is wrong with the run. There is one of `warnings` for each student.
fn remark<'a>(args: &Args, warnings: impl ExactSizeIterator<Item = Option<&'a str>>) {
    if matches!(args.format, Format::Gradescope) && warnings.len() > 1 {
        note(
            "Gradescope takes one results.json for each student, but this one has the tests of all students",
        );
    }
    warnings.flatten().take(1).for_each(warn);
}

fn grades(args: &Args, app: &App) -> Result<Vec<Grade>, Failure> {
    let LimitArgs { timeout, max_memory: memory, .. } = args.limits;
    let settings = args.tuning.request()?;
    settings.clone().algorithm(Algorithm::AStar).check()?;
    let against = args.against.as_deref().map(named_heuristic).transpose()?;
    let rubric = Rubric {
        function: args.function.clone(),
        against,
        settings,
        timeout,
        memory,
        ..Rubric::default()
    };

    let context = app.context_for_class(&LimitArgs { timeout: None, ..args.limits });
    let files = puzzle_files(&args.on);
    if files.is_empty() && app.python_game().and_then(Game::example).is_none() {
        return refuse("give the puzzles to grade on, as --on FILE");
    }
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
        given.iter().flat_map(|name| matching_paths(name)).partition(is_for_pip);
    if puzzles.is_empty() {
        return for_pip;
    }
    for file in for_pip {
        note(&format!("{} is a list of Python packages, and is left out", file.display()));
    }
    puzzles
}

/// Gradescope needs a `results.json` even if the command cannot begin.
pub(super) fn report_failure(arguments: &[OsString], message: &str) {
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    if has("grade") && (has("gradescope") || has("--format=gradescope")) {
        print_failure(message);
    }
}

fn print_failure(message: &str) {
    // The error also goes to standard error, and decides the exit code.
    io::stdout().write_all(report::grade::gradescope_failure(message).as_bytes()).ok();
}
