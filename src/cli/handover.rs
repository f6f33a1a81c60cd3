//! Passing a command to the Python package, which can run a game that is written in Python.

use std::ffi::OsString;
use std::process::{Command, Stdio};

use crate::lab::external::pythons;
use crate::puzzle::Error;

/// No module may come from the current folder, which may hold students' files.
const IMPORT: &str = "import sys; sys.path[:] = filter(None, sys.path)
from puzzle_search import assert_sound, __main__ as program";

/// Runs the package's `search` on `arguments`, in place of this process. It returns only if that
/// is not possible. `game` is the file that needs it.
pub(super) fn hand_over(game: &str, arguments: &[OsString]) -> Error {
    let has_package = |python: &&str| {
        let mut probe = Command::new(python);
        probe.args(["-c", IMPORT]).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        probe.status().is_ok_and(|status| status.success())
    };
    let Some(python) = pythons().find(has_package) else {
        return Error::Request(format!(
            "{game} is written in Python, so it needs the Python package puzzle_search, which is missing or too old. Install it with `pip install FILE.whl`, or with `pip install .` in this project's folder. Then run this command again"
        ));
    };
    let mut command = Command::new(python);
    command.args(["-c", &format!("{IMPORT}\nprogram.main()")]).args(arguments.iter().skip(1));
    Error::Request(format!("cannot start {python}: {}", replace_process(&mut command)))
}

#[cfg(unix)]
fn replace_process(command: &mut Command) -> std::io::Error {
    std::os::unix::process::CommandExt::exec(command)
}

#[cfg(not(unix))]
fn replace_process(command: &mut Command) -> std::io::Error {
    // Ctrl-C reaches both processes, and this one must wait for the other.
    super::interrupt::watch(crate::engine::Cancel::default());
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}
