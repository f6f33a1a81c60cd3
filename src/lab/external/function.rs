//! A function in a Python file or a notebook. `serve.py` calls it in a process of its own: a heuristic
//! for many boards at a time, and a search for one question at a time.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::memory::{MemoryLimit, room_for_children};
use super::python::{self, Found, Role, Task};
use super::{Batch, Fault, GRACE, PATIENCE, Program, Shared, hangs};
use crate::engine::{Limits, Stop};
use crate::puzzle::{AnyPuzzle, AnyState, Error, HeuristicSource};

/// A file may import much before its function is called.
const PATIENCE_TO_LOAD: Duration = Duration::from_secs(30);
/// The runner writes no longer line.
const LONGEST_LINE: usize = 1 << 23;

/// The heuristic that `name` stands for: `FILE.py:FUNCTION`, `FILE.ipynb:FUNCTION`, or else one of
/// a puzzle's own.
///
/// The file runs in its own folder. The function is called with each board as [`to_json`](crate::puzzle::Puzzle::to_json) gives it,
/// or with the state itself for a game in Python, and returns a number, or infinity for a dead end. What its file prints goes to standard error. If
/// it raises, hangs or returns anything else, the search ends in an [`Error::Heuristic`] that has
/// the board and the traceback.
///
/// # Errors
/// If it names a file that is not there, or no function in it, or there is no Python.
pub fn named_heuristic(name: &str) -> Result<HeuristicSource, Error> {
    if !is_python(name) && file_of(name).is_none() {
        return Ok(name.into());
    }
    let (file, function) = split_function(name).ok_or_else(|| unnamed(name))?;
    let most_bytes = room_for_children().unwrap_or(u64::MAX);
    let (task, role) = (Task::Run(Path::new(file)), Role::Heuristic(function));
    let function = Function::start(name, &task, role, most_bytes)?;
    let shared = Arc::new(Shared::new(function));
    let many = move |puzzle: &AnyPuzzle, states: &[AnyState], limits: &Limits| {
        let boards = Batch::of_states(puzzle, states);
        shared.in_turn(limits, |function| function.estimates(&boards, limits))?
    };
    Ok(HeuristicSource::in_bulk(name, many))
}

/// The error for a `name` that should be `FILE.py:FUNCTION`.
pub(crate) fn unnamed(name: &str) -> Error {
    Error::Request(format!("`{name}` names no function; write FILE.py:FUNCTION"))
}

pub(crate) fn is_python(file: &str) -> bool {
    let ending = Path::new(file).extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("py") || ending.eq_ignore_ascii_case("ipynb")
}

/// The two parts of `FILE:FUNCTION`. A path on Windows has a colon too.
pub(crate) fn split_function(name: &str) -> Option<(&str, &str)> {
    name.rsplit_once(':').filter(|(_, function)| !function.contains(['.', '/', '\\']))
}

/// The file of a heuristic's name, if it is `FILE.py:FUNCTION`.
pub(crate) fn file_of(name: &str) -> Option<&Path> {
    name.rsplit_once(':').filter(|(file, _)| is_python(file)).map(|(file, _)| Path::new(file))
}

/// A running function.
pub(crate) struct Function {
    name: String,
    program: Program,
    /// This comes after the program, so that it is removed after the program has ended.
    _temporary: Option<TempDir>,
    memory: MemoryLimit,
    /// A submission may take as long as the limits allow. Anything else has a deadline for each answer.
    is_submission: bool,
    found: Option<Found>,
    /// The line that is coming.
    line: Vec<u8>,
    is_loaded: bool,
    /// How many estimates are still to come, also for a search that has stopped waiting for them.
    owed: usize,
    /// The problem of the last pickled states.
    problem: Option<[Arc<str>; 2]>,
}

impl Function {
    /// Starts a process for `task`. Errors call it `name`.
    pub(crate) fn start(
        name: &str,
        task: &Task<'_>,
        role: Role<'_>,
        most_bytes: u64,
    ) -> Result<Self, Error> {
        let (program, temporary) = python::start(task, role)?;
        Ok(Self {
            name: name.to_owned(),
            memory: MemoryLimit::new(program.process.child.id(), most_bytes),
            program,
            _temporary: temporary,
            is_submission: matches!(task, Task::Grade { .. }),
            found: None,
            line: Vec::new(),
            is_loaded: false,
            owed: 0,
            problem: None,
        })
    }

    /// What the process has reported about the submission.
    pub(crate) fn take_found(&mut self) -> Found {
        self.found.replace(Found::default()).unwrap_or_default()
    }

    /// An estimate for each board.
    pub(crate) fn estimates(
        &mut self,
        boards: &[Batch],
        limits: &Limits,
    ) -> Result<Vec<Option<f64>>, Error> {
        if let Some(failure) = &self.program.failure {
            return Err(failure.clone());
        }
        let (stale, mut estimates) = (self.owed, Vec::new());
        if let Err(fault) = self.exchange(boards, &mut estimates, limits) {
            let is_exact = matches!(fault, Fault::Reported(_));
            let what = self.explain(fault)?;
            // Python may not have sent all its answers yet.
            let place =
                if is_exact { "The board was" } else { "It was on this board, or one soon after:" };
            let board = estimates.len().checked_sub(stale).and_then(|at| Batch::board(boards, at));
            let board = board.filter(|_| self.is_loaded).map(|board| format!("\n{place} {board}"));
            let failure = format!("`{}` {what}{}", self.name, board.unwrap_or_default());
            return Err(self.program.failure.insert(Error::Heuristic(failure)).clone());
        }
        self.program.owes_an_answer = false;
        Ok(estimates.split_off(stale))
    }

    /// Waits until the file is loaded.
    pub(crate) fn load(&mut self, limits: &Limits) -> Result<(), Error> {
        self.estimates(&[], limits).map(drop)
    }

    /// The answer of a loaded search or file to `question`. After an error, nothing more can be asked.
    pub(crate) fn ask(&mut self, question: &str, limits: &Limits) -> Result<String, Error> {
        self.program.unsent = format!("{question}\n").into_bytes();
        match self.next_line(limits, None, |_| {}) {
            Ok(answer) => {
                self.program.owes_an_answer = false;
                Ok(answer)
            }
            Err(fault) => {
                let cause = self.explain(fault)?;
                Err(Error::Heuristic(format!("`{}` {cause}", self.name)))
            }
        }
    }

    /// What the function did wrong, unless a limit was reached.
    fn explain(&mut self, fault: Fault) -> Result<String, Stop> {
        Ok(match fault {
            Fault::Stopped(stop) => return Err(stop),
            Fault::Misbehaved(what) | Fault::Reported(what) => what,
            Fault::Silent => hangs(self.patience()),
            Fault::Closed => match self.program.process.end(GRACE) {
                Some(status) => format!("ended Python ({status})"),
                None => "ended Python".to_owned(),
            },
        })
    }

    fn patience(&self) -> Duration {
        if self.is_loaded { PATIENCE } else { PATIENCE_TO_LOAD }
    }

    /// Sends `boards`. `estimates` gets those that were still owed, and then one for each board.
    fn exchange(
        &mut self,
        boards: &[Batch],
        estimates: &mut Vec<Option<f64>>,
        limits: &Limits,
    ) -> Result<(), Fault> {
        let wanted = self.owed + boards.iter().map(|batch| batch.count).sum::<usize>();
        let mut batches = boards.iter();
        while !self.is_loaded || estimates.len() < wanted {
            let deadline = (!self.is_submission).then(|| Instant::now() + self.patience());
            let (mut sent, mut problem) = (0, self.problem.clone());
            let line = self.next_line(limits, deadline, |program| {
                while program.unsent.is_empty()
                    && let Some(batch) = batches.next()
                {
                    if let Some([modules, own]) =
                        batch.problem.as_ref().filter(|_| problem != batch.problem)
                    {
                        program.unsent =
                            format!("{{\"modules\":{modules},\"problem\":{own}}}\n").into();
                        problem.clone_from(&batch.problem);
                    }
                    program.unsent.extend(batch.line.as_bytes());
                    sent += batch.count;
                    program.send();
                }
            });
            (self.owed, self.problem) = (self.owed + sent, problem);
            let line = line?;
            self.is_loaded = true;
            for word in line.split_whitespace() {
                let estimate =
                    word.parse::<f64>().ok().filter(|&it| it >= 0.0).ok_or_else(garbled)?;
                self.owed = self.owed.checked_sub(1).ok_or_else(garbled)?;
                estimates.push(estimate.is_finite().then_some(estimate.abs()));
            }
        }
        Ok(())
    }

    /// The next line that is neither a report nor a failure. `feed` may add input during the wait.
    fn next_line(
        &mut self,
        limits: &Limits,
        deadline: Option<Instant>,
        mut feed: impl FnMut(&mut Program),
    ) -> Result<String, Fault> {
        loop {
            self.line.extend(self.program.await_line(limits, deadline, |program| {
                feed(program);
                if self.memory.is_passed() {
                    program.process.end(Duration::ZERO);
                    let most = self.memory.most_bytes >> 20;
                    return Err(Fault::Misbehaved(format!("took more than {most} MiB of memory")));
                }
                Ok(())
            })?);
            if !self.line.ends_with(b"\n") && self.line.len() < LONGEST_LINE {
                continue;
            }
            let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).into_owned();
            if let Some(report) = line.strip_prefix(['!', '?']) {
                self.found.get_or_insert_default().lacks_function = line.starts_with('?');
                return Err(Fault::Reported(serde_json::from_str(report).map_err(|_| garbled())?));
            }
            match line.strip_prefix('#').filter(|_| self.found.is_none()) {
                Some(found) => {
                    self.found = Some(serde_json::from_str(found).map_err(|_| garbled())?);
                }
                None => return Ok(line),
            }
        }
    }
}

fn garbled() -> Fault {
    Fault::Misbehaved("wrote to the search's own pipe".to_owned())
}
