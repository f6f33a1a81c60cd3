//! `search compare`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::app::{self, App, Written};
use super::args::{ExperimentArgs, InputArgs, LimitArgs};
use super::exit::{Exit, Failure, refuse};
use super::output::{warn, write_json};
use crate::lab::compare::{Added, Comparison, Entry, read_results};
use crate::puzzle::{Error, Input, InputError, Setup};
use crate::report::comparison::{Markup, depth_rows, svg, write_csv, write_tables};
use crate::report::{counted, solution};

#[derive(clap::Args)]
#[command(mut_arg("max_nodes", |arg| arg.help("Stop each run after it expands N nodes [default, unless --timeout is given: 1000000]")))]
#[command(mut_arg("timeout", |arg| arg.help("Stop each run after this time [default, unless --max-nodes is given: 60s]")))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Read results that `--format json` saved, instead of searching. If you also give a puzzle, this is its start: X,Y on a grid, or a node of a graph
    #[arg(id = "results", long = "from", value_name = "RESULTS", num_args = 1..)]
    from: Vec<PathBuf>,
    /// The output format. json prints one line as each run ends
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Give the mean nodes and effective branching factor for each solution length, instead of each puzzle
    #[arg(long)]
    by_depth: bool,
    /// Also plot nodes expanded against solution length. `-` is standard output
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    methods: ExperimentArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
    Csv,
    Json,
}

/// How the writing went, if the results were printed as the runs ended.
type Streamed = Option<Written>;

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let extension = args.plot.as_deref().and_then(Path::extension);
    if let Some(other) = extension.filter(|extension| !extension.eq_ignore_ascii_case("svg")) {
        return refuse(format!("--plot draws SVG; name a .svg file, not a .{}", other.display()));
    }
    let read = [&args.input.files[..], &args.from].concat();
    let plot = args.plot.as_ref().map(|path| app.output(path, &read));
    let plot = plot.transpose()?;
    let mut comparison = Comparison::new(&app.catalog).by_depth(args.by_depth);
    let (exit, streamed) = match args.from.split_first() {
        None => experiment(args, &args.input, app, &mut comparison)?,
        Some((first, more)) => match first.to_str().filter(|text| is_a_start(text, args, app)) {
            // `--from` is the game's option, so any more values were puzzle files.
            Some(place) => {
                let mut input = args.input.clone();
                input.files.extend_from_slice(more);
                let placed = App { setup: app.setup.clone().with("from", place), ..app.clone() };
                experiment(args, &input, &placed, &mut comparison)?
            }
            None => (gather(args, app, &mut comparison)?, None),
        },
    };
    // The experiment was cut short there, and its plot would look complete.
    if let Some(failed @ Err(_)) = streamed {
        return exit.once_written(failed);
    }

    // Neither a closed pipe nor a plot that cannot be written may lose the other's results.
    let write = |out: &mut dyn Write| match args.format {
        Format::Text => write_tables(out, &comparison, Markup::Text),
        Format::Markdown => write_tables(out, &comparison, Markup::Markdown),
        Format::Csv => write_csv(out, &comparison),
        Format::Json if args.by_depth => {
            depth_rows(&comparison).iter().try_for_each(|row| write_json(out, row))
        }
        Format::Json => comparison.records().try_for_each(|run| write_json(out, run)),
    };
    let printed = streamed.unwrap_or_else(|| app.print(write));
    let plot = plot.filter(|_| !comparison.sections().is_empty());
    let plotted = plot.map_or(Ok(()), |file| file.write(svg(&comparison).as_bytes()));
    exit.once_written(plotted)?.once_written(printed)
}

/// Whether `--from TEXT` is the game's option, and names no file of results. Only the command line
/// decides that, and never which files exist.
fn is_a_start(text: &str, args: &Args, app: &App) -> bool {
    let is_number = |part: &str| part.trim().parse::<i64>().is_ok();
    text.split_once(',').is_some_and(|(x, y)| is_number(x) && is_number(y))
        || app.setup.get("to").is_some()
        || (args.input.has_puzzle() && !text.contains(".json"))
}

/// Runs the experiment. JSON is printed here, as the runs end.
fn experiment(
    args: &Args,
    input: &InputArgs,
    app: &App,
    comparison: &mut Comparison<'_>,
) -> Result<(Exit, Streamed), Failure> {
    let context = app.context(&args.limits);
    let jobs = app.jobs(input, &context)?;
    let experiment = args.methods.experiment()?;
    let (mut exit, mut written) = (Exit::Success, Ok(()));
    let is_streamed = args.format == Format::Json && !args.by_depth;
    let mut reported = std::collections::BTreeSet::new();
    let (mut memory, mut room) = (context.limits.budget().lease(), Ok(()));
    experiment.run(jobs, &context, |run| {
        let record = run.record().with_rules(&app.catalog, &app.setup);
        exit = exit.max(record.status.into());
        if let Err(error) = &run.result
            && reported.insert(error.to_string())
        {
            app.progress.without_line(|| Exit::reporting(error));
        }
        if is_streamed {
            written = app.print(|out| write_json(out, &record));
        }
        if !is_streamed || args.plot.is_some() {
            comparison.add(record);
            room = memory.resize(comparison.bytes());
        }
        if written.is_ok() && room.is_ok() {
            return ControlFlow::Continue(());
        }
        app.cancel.cancel();
        ControlFlow::Break(())
    })?;
    if room.is_err() {
        let runs = counted(comparison.records().count(), "run");
        app.progress.without_line(|| warn(&format!(
            "memory ran out after {runs}, and the rest are left out; try a larger --max-memory, or --format json without --plot, which keeps no results in memory"
        )));
        exit = exit.max(Exit::Limit);
    }
    Ok((exit, is_streamed.then_some(written)))
}

/// Reads the files of `--from`, and says what is left out of them.
fn gather(args: &Args, app: &App, comparison: &mut Comparison<'_>) -> Result<Exit, Failure> {
    let has_limits = args.limits.max_nodes.is_some() || args.limits.timeout.is_some();
    let has_puzzle = args.input != InputArgs::default() || app.setup != Setup::default();
    if has_limits || has_puzzle || args.methods != ExperimentArgs::default() {
        let why =
            "so it takes no puzzle, rule, method or limit; only --format, --by-depth and --plot";
        return refuse(format!("--from RESULTS runs nothing, {why}"));
    }
    let (mut exit, mut repeats) = (Exit::Success, 0);
    for path in &args.from {
        exit = exit.max(match app::open(path) {
            Ok(input) => gather_one(input, comparison, &mut repeats),
            Err(error) => Exit::reporting(&error.into()),
        });
    }
    if repeats > 0 {
        let repeats = counted(repeats, "repeated run");
        warn(&format!("{repeats} left out; for each, the most complete result is kept"));
    }
    let worst = comparison.records().map(|record| Exit::from(record.status)).max();
    Ok(exit.max(worst.ok_or_else(|| Failure::usage("the files hold no results"))?))
}

fn gather_one(input: Input, comparison: &mut Comparison<'_>, repeats: &mut u64) -> Exit {
    let name = input.name().to_owned();
    let mut entries = read_results(input).peekable();
    if entries.peek().is_none() {
        warn(&format!("{name} holds no run"));
    }
    let (mut exit, mut bad_lines) = (Exit::Success, 0_u64);
    for entry in entries {
        match entry {
            Ok(Entry::Run(record)) => {
                let method = solution::method(&record);
                let run = format!("{method} on {} #{}", record.source, record.index);
                match comparison.add(record) {
                    Added::New => {}
                    Added::Repeat => *repeats += 1,
                    Added::Conflict => exit = Exit::reporting(&conflict(&name, &run)),
                }
            }
            Ok(Entry::CutOff(line)) => {
                warn(&format!("{name}:{line}: a run was cut off, and is left out"));
            }
            Err(error) => {
                bad_lines += 1;
                if bad_lines == 1 {
                    exit = Exit::reporting(&error.into());
                }
            }
        }
    }
    if bad_lines > 1 {
        warn(&format!("{name} has {bad_lines} lines that are not runs, and are left out"));
    }
    exit
}

fn conflict(file: &str, run: &str) -> Error {
    let why = "two puzzles or two heuristics have the same name";
    let message = format!("{run} has two different results, so one is left out; {why}");
    InputError::new(message).in_file(file).into()
}
