//! From a command as it was typed to a running program, on each kind of system.

use std::io;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use super::process::Process;

/// What Python 3 may be called. `py` is its launcher on Windows.
const PYTHONS: [&str; 3] = ["python3", "python", "py"];
static PREFERRED: OnceLock<String> = OnceLock::new();

/// Starts `command`, or else the first of its other spellings that this system has.
pub(super) fn start(command: &str) -> io::Result<Process> {
    let words = split(command, cfg!(windows)).ok_or(io::Error::other("a quote is not closed"))?;
    first_to_start(spellings(&words), None)
}

/// Sets the Python that runs a heuristic's function. Otherwise it is the first on the path. Only
/// the first call counts.
pub fn prefer_python(program: String) {
    PREFERRED.get_or_init(|| program);
}

/// The programs that may be Python, with the likeliest first.
pub(crate) fn pythons() -> impl Iterator<Item = &'static str> {
    PREFERRED.get().map(String::as_str).into_iter().chain(PYTHONS)
}

/// Starts Python with `arguments`. A submission has a `temporary` folder, and what it writes to
/// standard error is dropped.
pub(super) fn start_python(arguments: &[&str], temporary: Option<&Path>) -> io::Result<Process> {
    let words = |python| [&[python], arguments].concat().into_iter().map(str::to_owned).collect();
    first_to_start(pythons().map(words).collect(), temporary)
}

fn first_to_start(spellings: Vec<Vec<String>>, temporary: Option<&Path>) -> io::Result<Process> {
    let mut first_error = None;
    for words in spellings {
        let started = if cfg!(windows) && is_a_stub(&words[0]) {
            Err(io::Error::other("Python is not installed, or not on the PATH"))
        } else {
            let errors = if temporary.is_some() { Stdio::null() } else { Stdio::inherit() };
            let mut command = Command::new(&words[0]);
            // Boards are UTF-8, and Python on Windows would read a pipe in the local code page.
            if std::env::var_os("PYTHONIOENCODING").is_none() {
                command.env("PYTHONIOENCODING", "utf-8");
            }
            Process::start(command.args(&words[1..]).stderr(errors), temporary)
        };
        match started {
            Ok(process) => return Ok(process),
            Err(error) => first_error.get_or_insert(error),
        };
    }
    Err(first_error.unwrap_or(io::Error::other("it is empty")))
}

/// On Windows a backslash is part of a path, and only double quotes group words.
fn split(command: &str, is_windows: bool) -> Option<Vec<String>> {
    if is_windows { Some(winsplit::split(command)) } else { shlex::split(command) }
}

/// `words`, and then the same with each other name of Python, if they name it or a script for it.
fn spellings(words: &[String]) -> Vec<Vec<String>> {
    let Some((program, arguments)) = words.split_first() else { return Vec::new() };
    let path = Path::new(program);
    let for_python = match program.as_str() {
        "python3" | "python" => Some(arguments),
        _ if path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("py")) => {
            path.is_file().then_some(words)
        }
        _ => None,
    };
    let others = PYTHONS.into_iter().filter(|python| python != program);
    let others = others.filter_map(|python| Some([&[python.to_owned()], for_python?].concat()));
    std::iter::once(words.to_vec()).chain(others).collect()
}

/// Windows comes with a `python3` and a `python` that start, but only point to its store.
fn is_a_stub(program: &str) -> bool {
    let mut probe = Command::new(program);
    probe.arg("--version").stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    PYTHONS.contains(&program) && probe.status().is_ok_and(|status| !status.success())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(command: &str) -> Vec<String> {
        spellings(&split(command, false).unwrap()).iter().map(|words| words.join(" ")).collect()
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split(r#"py "C:\My Work\h.py" \\host\o'neil\x.txt"#, true).unwrap();
        assert_eq!(words, ["py", r"C:\My Work\h.py", r"\\host\o'neil\x.txt"]);
        assert_eq!(split(r"a\ b 'c d'", false).unwrap(), ["a b", "c d"]);
    }

    #[test]
    fn python_is_tried_under_each_of_its_names() {
        assert_eq!(spelt("python h.py 2"), ["python h.py 2", "python3 h.py 2", "py h.py 2"]);
        assert_eq!(spelt("examples/blocking.py 2")[1], "python3 examples/blocking.py 2");
        for exact in ["missing.py", "python3.12 h.py", "./python h.py", "node h.js"] {
            assert_eq!(spelt(exact), [exact]);
        }
    }
}
