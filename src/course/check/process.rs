//! Checking a search in a file, in a process of its own.

use std::path::Path;
use std::time::Duration;

use super::{Report, Status, Wanted, check};
use crate::engine::Stop;
use crate::lab::external::{
    Function, Role, Task, check_exists, is_python, room_for_children, split_function, unnamed,
};
use crate::lab::grade::USUAL_MEMORY;
use crate::puzzle::{Context, Error};

/// A file may import much, or try out its search.
const TIME_TO_LOAD: Duration = Duration::from_secs(10);
const SLOW_TO_LOAD: &str = "Your file took too long to load. Put code that tries out your search under `if __name__ == \"__main__\":`.";

/// Checks `search`, which is `FILE.py:FUNCTION` or `FILE.ipynb:FUNCTION`. An `adapter`, written the
/// same way, is called as `adapter(module, problem, heuristic)`. The search then needs no function.
///
/// The file runs in its own folder, with the user's rights, and what it prints is dropped. It may
/// take 10 s to load, and `memory` bytes: by default 1 GiB. A file that cannot be loaded gets a report too.
///
/// # Errors
/// If a file or its function is not there, or there is no Python, or it is cancelled.
pub fn check_file(
    search: &str,
    adapter: Option<&str>,
    wanted: &Wanted,
    memory: Option<u64>,
    context: &Context,
) -> Result<Report, Error> {
    let parts = |name| split_function(name).filter(|(_, function)| !function.is_empty());
    let adapter = adapter.map(|name| parts(name).ok_or_else(|| unnamed(name))).transpose()?;
    let adapter = adapter.map(|(file, function)| (Path::new(file), function));
    adapter.map(|(file, _)| check_exists(file)).transpose()?;
    let whole_file = (adapter.is_some() && is_python(search)).then_some((search, ""));
    let (file, name) = parts(search).or(whole_file).ok_or_else(|| unnamed(search))?;
    let memory = memory.unwrap_or(USUAL_MEMORY).min(room_for_children().unwrap_or(u64::MAX));
    let mut function =
        Function::start(search, &Task::Run(Path::new(file)), Role::Search(name, adapter), memory)?;
    let report = check_function(&mut function, wanted, context)?;
    match report.faults.first() {
        Some(fault) if function.take_found().lacks_function => {
            Err(Error::Request(fault.error.clone().unwrap_or_default()))
        }
        _ => Ok(report),
    }
}

/// Checks a search whose process has been started.
pub(crate) fn check_function(
    function: &mut Function,
    wanted: &Wanted,
    context: &Context,
) -> Result<Report, Error> {
    let within = |time: Duration| context.limits.clone().timeout(time).started();
    let not_loaded = |status, message: &str, error| {
        Ok(Report::not_loaded(wanted.algorithm, status, message, error))
    };
    match function.load(&within(TIME_TO_LOAD)) {
        Ok(()) => {
            check(&mut |question, time| function.ask(question, &within(time)), wanted, context)
        }
        Err(Error::Heuristic(error)) => {
            not_loaded(Status::Error, "Your file cannot be loaded.", Some(error))
        }
        Err(Error::Stopped(Stop::Time)) => not_loaded(Status::Timeout, SLOW_TO_LOAD, None),
        Err(error) => Err(error),
    }
}
