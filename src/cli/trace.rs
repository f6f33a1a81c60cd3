//! `search trace`.

use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Write};
use std::time::Duration;

use crossterm::event::KeyCode;
use crossterm::terminal;
use serde::Serialize;

use super::app::App;
use super::args::{InputArgs, LimitArgs, MethodArgs, traced_algorithm};
use super::exit::{Exit, Failure, refuse};
use super::interrupt;
use super::output::write_json;
use super::terminal::{Input, Terminal};
use crate::engine::Progress;
use crate::lab::trace::{self, Detail, Line};
use crate::lab::{Record, Verdict};
use crate::puzzle::Error;
use crate::report::sheet::Markup;
use crate::report::trace::{FRONTIER_SHOWN, TraceWriter};

#[derive(clap::Args)]
#[group(id = "tracing")]
#[command(mut_arg("algorithm", |arg| traced_algorithm(arg, "The algorithm [default: astar]")))]
#[command(mut_arg("max_nodes", |arg| arg.help(format!("Stop the trace after it expands N nodes [default: {}]", trace::DEFAULT_STEPS))))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The output format. json prints one event on each line, with the whole frontier
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Draw the board of each step
    #[arg(long)]
    boards: bool,
    /// Wait for a key before each step. c continues and q quits. If the input is a pipe, wait for a line
    #[arg(long)]
    step: bool,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Markdown,
    Latex,
}

/// The last line of JSON.
#[derive(Serialize)]
#[serde(tag = "event", rename = "end")]
struct End<'a> {
    #[serde(flatten)]
    record: &'a Record,
}

/// What the user wants after a pause.
#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Step,
    Continue,
    Leave(Exit),
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let request = args.method.request()?;
    // The rows themselves show the search's progress. Only the building of a table is silent.
    let context = app.context_with(&args.limits, |it| matches!(it, Progress::Building { .. }));
    let (source, puzzle) = app.one_puzzle(&args.input, &context)?;
    let (markup, frontier) = match args.format {
        Format::Text => (None, Some(FRONTIER_SHOWN)),
        Format::Json => (None, None),
        Format::Markdown => (Some(Markup::Markdown), Some(2 * FRONTIER_SHOWN)),
        Format::Latex => (Some(Markup::Latex), Some(2 * FRONTIER_SHOWN)),
    };
    let table = TraceWriter::new(&puzzle, &request, markup)?;
    if markup.is_some() && args.boards {
        let advice = "`search draw --tree` draws them";
        return refuse(format!("Markdown and LaTeX tables cannot show --boards; {advice}"));
    }
    let detail = Detail { frontier, boards: args.boards };

    let mut out = BufWriter::new(io::stdout().lock());
    let mut input = BufReader::new(interrupt::Stdin);
    let mut show = |line: &Line, mut reply: Reply| {
        if reply == Reply::Step && matches!(line, Line::Step(_)) {
            reply = if io::stdin().is_terminal() { await_key()? } else { await_line(&mut input)? };
        }
        match (reply, args.format) {
            (Reply::Leave(_), _) => {}
            (_, Format::Json) => write_json(&mut out, line)?,
            _ => table.write(&mut out, line)?,
        }
        out.flush().map(|()| reply)
    };

    let mut reply = Ok(if args.step { Reply::Step } else { Reply::Continue });
    let record = trace::trace(&puzzle, &request, detail, &context, |line| {
        if let Ok(going_on @ (Reply::Step | Reply::Continue)) = reply {
            reply = app.progress.without_line(|| show(&line, going_on));
        } else {
            app.cancel.cancel();
        }
    });
    let record = match (reply, record) {
        (Ok(Reply::Leave(exit)), _) => return Ok(exit),
        (Ok(_), record) => Record { source, ..record? },
        // The failure to write is what cancelled the search.
        (Err(error), Ok(Record { status: Verdict::Interrupted, .. }) | Err(Error::Stopped(_))) => {
            return Err(error.into());
        }
        (Err(error), record) => return Exit::from(record?.status).once_written(Err(error)),
    };
    let written = app.print(|out| match args.format {
        Format::Json => write_json(out, &End { record: &record }),
        _ => table.write_ending(out, &record),
    });
    Exit::from(record.status).once_written(written)
}

/// When the lines run out, the trace goes on to its end.
fn await_line(input: &mut impl BufRead) -> io::Result<Reply> {
    let mut line = Vec::new();
    Ok(match (input.read_until(b'\n', &mut line)?, line.trim_ascii()) {
        (0, _) | (_, b"c") => Reply::Continue,
        (_, b"q") => Reply::Leave(Exit::Success),
        _ => Reply::Step,
    })
}

/// The terminal is raw only within this function, and no path out of it skips the restoring.
fn await_key() -> io::Result<Reply> {
    const PROMPT: &str = "any key: step, c: continue, q: quit";
    let mut prompt: Box<dyn Write> =
        if io::stderr().is_terminal() { Box::new(io::stderr()) } else { Box::new(io::sink()) };
    terminal::enable_raw_mode()?;
    let reply = write!(prompt, "{PROMPT}").and_then(|()| read_key());
    terminal::disable_raw_mode()?;
    write!(prompt, "\r{}\r", " ".repeat(PROMPT.len()))?;
    reply
}

fn read_key() -> io::Result<Reply> {
    while !interrupt::has_happened() {
        match Terminal::input(Duration::from_millis(50))? {
            Some(Input::Interrupt) => break,
            Some(Input::Key(KeyCode::Char('c'))) => return Ok(Reply::Continue),
            Some(Input::Key(KeyCode::Char('q') | KeyCode::Esc)) => {
                return Ok(Reply::Leave(Exit::Success));
            }
            Some(Input::Key(_)) => return Ok(Reply::Step),
            Some(Input::Resize) | None => {}
        }
    }
    Ok(Reply::Leave(Exit::Interrupted))
}
