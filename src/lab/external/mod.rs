//! Students' code, and heuristics that another program computes, each in a process of its own.

mod batch;
mod command;
mod function;
mod memory;
mod pipes;
mod process;
mod python;

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

pub(crate) use self::batch::Batch;
pub use self::command::prefer_python;
#[cfg(feature = "cli")]
pub(crate) use self::command::pythons;
pub use self::function::named_heuristic;
pub(crate) use self::function::{Function, file_of, is_python, split_function, unnamed};
pub(crate) use self::memory::room_for_children;
use self::pipes::LONGEST_LINE;
use self::process::Process;
pub use self::python::PYTHON_MODULES;
pub(crate) use self::python::{Role, Task, TeachersCode, Work, check_exists};
use crate::engine::{Limits, Stop};
use crate::puzzle::{Error, HeuristicSource};

/// How long the program may take over one board, its own start included.
const PATIENCE: Duration = Duration::from_secs(5);
/// How long it gets to finish once its input is closed.
const GRACE: Duration = Duration::from_millis(500);
/// The same if a limit was reached while it was at work.
const SHORT_GRACE: Duration = Duration::from_millis(100);
const POLL: Duration = Duration::from_millis(5);

/// Starts `command` as a heuristic. It is split into words as the system's shell would, but run
/// without one. `python3` and `python` stand for whichever Python is installed, which also runs a
/// `.py` file that cannot run by itself.
///
/// For each state the program reads one line of JSON, the puzzle's
/// [`to_json`](crate::puzzle::Puzzle::to_json), and writes one line with a number; `inf` is a dead
/// end. If it crashes, hangs, does not flush or writes anything else, the search ends in an
/// [`Error::Heuristic`] that says which, and on what board. It is stopped, with all that it
/// started, when the last clone of the heuristic is dropped.
///
/// # Errors
/// If the program cannot be started.
pub fn external_heuristic(command: &str) -> Result<HeuristicSource, Error> {
    let program = command::start(command)
        .and_then(Program::of)
        .map_err(|error| Error::Request(format!("cannot start `{command}`: {error}")))?;
    let shared = Shared::new(program);
    let name = command.to_owned();
    Ok(HeuristicSource::from_fn(command, move |puzzle, state, limits| {
        let board = puzzle.to_json(state);
        shared.in_turn(limits, |program| {
            if let Some(failure) = &program.failure {
                return Err(failure.clone());
            }
            program.estimate(&board, limits).or_else(|fault| {
                let what = program.explain(fault)?;
                let error = Error::Heuristic(format!("`{name}` {what}; the board was {board}"));
                Err(program.failure.insert(error).clone())
            })
        })?
    }))
}

/// One program for all threads, each of which waits for it only as long as its own limits allow.
struct Shared<P> {
    idle: Mutex<Option<P>>,
    returned: Condvar,
}

impl<P> Shared<P> {
    fn new(program: P) -> Self {
        Self { idle: Mutex::new(Some(program)), returned: Condvar::new() }
    }

    fn in_turn<T>(&self, limits: &Limits, ask: impl FnOnce(&mut P) -> T) -> Result<T, Stop> {
        let lock = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut idle = lock();
        let mut program = loop {
            limits.check()?;
            if let Some(program) = idle.take() {
                break program;
            }
            (idle, _) =
                self.returned.wait_timeout(idle, POLL).unwrap_or_else(PoisonError::into_inner);
        };
        drop(idle);
        let answer = ask(&mut program);
        *lock() = Some(program);
        self.returned.notify_one();
        Ok(answer)
    }
}

struct Program {
    process: Process,
    /// `None` once it is closed.
    input: Option<Box<dyn Write + Send>>,
    /// What the input has had no room for yet.
    unsent: Vec<u8>,
    lines: Receiver<Vec<u8>>,
    /// Whether a search was stopped while it waited for an answer, which is still to come.
    owes_an_answer: bool,
    failure: Option<Error>,
}

/// Why no answer came.
enum Fault {
    Stopped(Stop),
    /// The deadline passed.
    Silent,
    /// The program closed its output.
    Closed,
    /// What the program did wrong.
    Misbehaved(String),
    /// What `serve.py` says went wrong on the next board.
    Reported(String),
}

impl Program {
    fn of(mut process: Process) -> io::Result<Self> {
        let ends = process.child.stdin.take().zip(process.child.stdout.take());
        let (input, output) = ends.ok_or(io::ErrorKind::BrokenPipe)?;
        let (input, lines) = (Some(pipes::nonblocking(input)?), pipes::lines(output)?);
        Ok(Self { process, input, unsent: Vec::new(), lines, owes_an_answer: false, failure: None })
    }

    fn estimate(&mut self, board: &str, limits: &Limits) -> Result<Option<f64>, Fault> {
        if self.owes_an_answer {
            self.answer(limits)?;
        }
        if let Ok(extra) = self.lines.try_recv() {
            let fix = "print one number for each board, and anything else to standard error";
            return misprinted(&format!("`{}` before it was asked; {fix}", text(&extra)?));
        }
        self.unsent.extend(board.bytes().chain(*b"\n"));
        let line = self.answer(limits)?;
        match line.parse::<f64>() {
            Ok(f64::INFINITY) => Ok(None),
            Ok(estimate) if estimate >= 0.0 => Ok(Some(estimate.abs())),
            Ok(estimate) if estimate < 0.0 => misprinted(&format!("a negative number, {line}")),
            _ if line.is_empty() => misprinted("a line with no number"),
            _ => misprinted(&format!("`{line}`, which is not a number")),
        }
    }

    /// Writes as much as the input has room for.
    fn send(&mut self) {
        let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) else { return };
        match input.write(&self.unsent) {
            Ok(sent) => drop(self.unsent.drain(..sent)),
            // If the program has ended, waiting for its answer finds that out.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.unsent.clear(),
            Err(_) => {}
        }
    }

    /// Sends the input, and waits for the next line or the next piece of a long line.
    /// `each_poll` may add input or end the wait.
    fn await_line(
        &mut self,
        limits: &Limits,
        deadline: Option<Instant>,
        mut each_poll: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<Vec<u8>, Fault> {
        self.owes_an_answer = true;
        let is_late = || deadline.is_some_and(|it| Instant::now() > it);
        loop {
            self.send();
            limits.check().map_err(Fault::Stopped)?;
            each_poll(self)?;
            let pause = if self.unsent.is_empty() { POLL } else { POLL / 10 };
            match self.lines.recv_timeout(pause) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::Closed),
                Err(_) if is_late() => return Err(Fault::Silent),
                Err(_) => {}
            }
        }
    }

    /// The answer to the last board.
    fn answer(&mut self, limits: &Limits) -> Result<String, Fault> {
        let line = text(&self.await_line(limits, Some(Instant::now() + PATIENCE), |_| Ok(()))?)?;
        if !self.unsent.is_empty() {
            let fix = "read a line for each answer";
            return misprinted(&format!("`{line}` without reading its input; {fix}"));
        }
        self.owes_an_answer = false;
        Ok(line)
    }

    /// What the program did wrong, unless a limit stopped the search.
    fn explain(&mut self, fault: Fault) -> Result<String, Stop> {
        Ok(match fault {
            Fault::Stopped(stop) => return Err(stop),
            Fault::Misbehaved(what) | Fault::Reported(what) => what,
            Fault::Closed => {
                self.input = None;
                let crash = self.process.end(GRACE).filter(|status| !status.success());
                let ended =
                    "ended without answering; it must keep reading boards until its input ends";
                crash.map_or(ended.into(), |status| format!("crashed ({status})"))
            }
            Fault::Silent => {
                // An answer that was only held in a buffer comes out when the program ends.
                self.input = None;
                match self.lines.recv_timeout(GRACE) {
                    Ok(_) => "answered only when its input was closed; answer each board as it comes, and flush, as in `print(h, flush=True)`".into(),
                    Err(_) => hangs(PATIENCE),
                }
            }
        })
    }
}

fn misprinted<T>(what: &str) -> Result<T, Fault> {
    Err(Fault::Misbehaved(format!("printed {what}")))
}

fn hangs(waited: Duration) -> String {
    format!("hangs: it gave no answer in {} s", waited.as_secs())
}

impl Drop for Program {
    fn drop(&mut self) {
        self.input = None;
        self.process.end(if self.owes_an_answer { SHORT_GRACE } else { GRACE });
    }
}

/// What a line says. Programs on Windows may add a byte order mark, and a carriage return.
fn text(line: &[u8]) -> Result<String, Fault> {
    let text = String::from_utf8_lossy(line).trim_start_matches('\u{feff}').trim().to_owned();
    if line.len() < LONGEST_LINE || line.ends_with(b"\n") {
        return Ok(text);
    }
    let fix = "end each number with a line break";
    misprinted(&format!("a line of over {LONGEST_LINE} bytes, `{text:.40}...`; {fix}"))
}
