//! `search audit`.

use std::io::Write;

use serde::Serialize;

use super::app::{App, Written};
use super::args::{Format, HeuristicArgs, InputArgs, LimitArgs};
use super::exit::{Exit, Failure};
use super::output::{warn, write_json};
use crate::engine::Stop;
use crate::lab::audit::{Report, Status, audit};
use crate::lab::{Job, named_heuristic};
use crate::puzzle::Error;
use crate::report::audit::{explained, line, write_whole};

pub(super) const SAMPLE_HELP: &str =
    "If there are more than N states, check only a sample [default: 600000]";

#[derive(clap::Args)]
#[command(mut_arg("max_nodes", |arg| arg.help(SAMPLE_HELP)))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    heuristic: HeuristicArgs,
    /// Also check that your heuristic dominates this one (is never lower)
    #[arg(long, value_name = "NAME")]
    against: Option<String>,
    /// The output format. json prints one object on each line
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
}

type Audited = Result<Report, Error>;

/// One line of JSON.
#[derive(Serialize)]
struct Entry<'a> {
    source: &'a str,
    index: usize,
    game: Option<&'a str>,
    status: &'a str,
    #[serde(flatten)]
    report: Option<&'a Report>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let context = app.context(&args.limits);
    let mut jobs = app.jobs(&args.input, &context)?.peekable();
    let heuristic = args.heuristic.source()?;
    let against = args.against.as_deref().map(named_heuristic).transpose()?;

    let (mut exit, mut is_batch) = (Exit::Success, false);
    while !app.cancel.is_cancelled()
        && let Some(job) = jobs.next()
    {
        is_batch |= jobs.peek().is_some();
        let result = job.puzzle.clone().map_err(Error::from).and_then(|puzzle| {
            let heuristic = heuristic.clone().unwrap_or_else(|| puzzle.best_heuristic().into());
            audit(&puzzle, &heuristic, against.as_ref(), &context)
        });
        exit = exit.max(verdict(&result).0);
        let written = app.print(|out| write(out, args, &job, &result, is_batch));
        if written.is_err() {
            exit = exit.once_written(written)?;
            if exit == Exit::Success && jobs.peek().is_some() {
                warn("the output was closed, so the remaining puzzles were not checked");
                exit = Exit::Limit;
            }
            break;
        }
    }
    Ok(exit)
}

/// The exit that `result` calls for, and its `status` in JSON.
fn verdict(result: &Audited) -> (Exit, &'static str) {
    match result {
        Ok(report) => match report.status() {
            status @ Status::Passed => (Exit::Success, status.name()),
            status @ Status::Failed => (Exit::Negative, status.name()),
            status @ Status::Inconclusive => (Exit::Limit, status.name()),
        },
        Err(Error::Stopped(Stop::Cancelled)) => (Exit::Interrupted, "interrupted"),
        Err(Error::Stopped(_)) => (Exit::Limit, "limit"),
        Err(_) => (Exit::Invalid, "invalid"),
    }
}

fn write(out: &mut dyn Write, args: &Args, job: &Job, result: &Audited, is_batch: bool) -> Written {
    let name = if is_batch { format!("{} #{}", job.source, job.index) } else { job.source.clone() };
    if let Err(error) = result {
        let named = Error::Request(format!("{name}: {}", explained(error)));
        Exit::reporting(if matches!(error, Error::Input(_)) { error } else { &named });
    }
    match (args.format, result) {
        (Format::Json, _) => {
            let Job { source, index, game, .. } = job;
            let (status, report) = (verdict(result).1, result.as_ref().ok());
            let error = result.as_ref().err().map(|error| explained(error).to_string());
            write_json(out, &Entry { source, index: *index, game: *game, status, report, error })
        }
        (_, Ok(report)) if !is_batch => write_whole(out, &name, report),
        (_, Ok(report)) if report.passed() => writeln!(out, "{}", line(&name, report)),
        (_, Ok(report)) => write_whole(out, &name, report).and_then(|()| writeln!(out)),
        (_, Err(_)) => Ok(()),
    }
}
