//! `search [solve]`.

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use anstream::ColorChoice;

use super::app::App;
use super::args::{Format, InputArgs, LimitArgs, MethodArgs};
use super::exit::{Exit, Failure};
use super::output::note;
use crate::engine::Algorithm;
use crate::lab::{self, Record, Run};
use crate::puzzle::{Answer, AnyPuzzle, Request};
use crate::report::solution::{self, Detail};

#[derive(clap::Args)]
#[group(id = "solving")]
#[allow(clippy::struct_excessive_bools, reason = "each is a flag")]
pub(super) struct Args {
    #[command(flatten)]
    pub(super) input: InputArgs,
    /// The output format. json prints one object on each line
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Also print how the file was read, the method, the time and all counts
    #[arg(long)]
    stats: bool,
    /// Also print the nodes in the order in which they are examined
    #[arg(long)]
    order: bool,
    /// Also print the fewest and the most nodes that A* can expand with any rule for ties
    #[arg(long)]
    count_range: bool,
    /// Print the moves, but not the boards
    #[arg(long, short)]
    quiet: bool,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let request =
        Request { order: args.order, count_range: args.count_range, ..args.method.request()? };
    let context = app.context(&args.limits);
    let mut jobs = app.jobs(&args.input, &context)?.peekable();
    let first = jobs.next();
    let is_batch = jobs.peek().is_some();
    let jobs = first.into_iter().chain(jobs).map(|job| {
        let mut request = request.clone();
        if let (Some(source), Ok(puzzle)) = (&mut request.heuristic, &job.puzzle) {
            *source = source.on(puzzle);
        }
        (job, request)
    });
    let mut is_note_due =
        request.heuristic.is_none() && request.algorithm.is_none_or(Algorithm::is_informed);

    let (mut exit, mut written) = (Exit::Success, Ok(()));
    lab::solve_all(jobs, &context, |run| {
        let puzzle = run.job.puzzle.as_ref().ok();
        if let Some(name) = puzzle.and_then(AnyPuzzle::heuristic_in_file).filter(|_| is_note_due) {
            is_note_due = false;
            let advice = format!("to use its heuristic {name}, add `--heuristic {name}`");
            let text = format!("only the board is read from the call; {advice}");
            app.progress.without_line(|| note(&text));
        }
        let read_as = puzzle.filter(|_| args.stats).map(AnyPuzzle::description);
        let relaxed = run.result.iter().filter(|_| args.stats).flat_map(Answer::relaxed).collect();
        let record =
            Record { read_as, relaxed, ..run.record().with_rules(&app.catalog, &app.setup) };
        exit = exit.max(record.status.into());
        written = app.progress.without_line(|| print(args, &run, &record, is_batch));
        if written.is_ok() {
            return ControlFlow::Continue(());
        }
        app.cancel.cancel();
        ControlFlow::Break(())
    });
    exit.once_written(written)
}

fn print(args: &Args, run: &Run, record: &Record, is_batch: bool) -> io::Result<()> {
    if let Err(error) = &run.result {
        Exit::reporting(error);
    }
    let mut out = BufWriter::new(anstream::stdout().lock());
    match args.format {
        Format::Json => writeln!(out, "{}", serde_json::to_string(record)?)?,
        Format::Text if is_batch => writeln!(out, "{}", solution::line(record, args.stats))?,
        Format::Text => {
            if let (Ok(puzzle), Ok(answer)) = (&run.job.puzzle, &run.result) {
                let colour = anstream::AutoStream::choice(&io::stdout()) != ColorChoice::Never;
                let detail = Detail { quiet: args.quiet, stats: args.stats, colour };
                let states = answer.path().map_or(&[][..], |found| &found.states);
                solution::write_whole(&mut out, puzzle, states, record, detail)?;
            }
        }
    }
    out.flush()
}
