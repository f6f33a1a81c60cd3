//! What the integration tests share.

#![allow(dead_code, reason = "each test crate uses only some of this")]

pub(crate) mod reading;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use puzzle_search::games;
use puzzle_search::puzzle::{AnyPuzzle, Setup};

/// What a run of the program printed, and how it ended.
#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Ran {
    /// Standard output as JSON Lines.
    pub(crate) fn records(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// `search` with `arguments`, split as a shell would, in the project's root and with a table
/// cache that is not the user's.
#[cfg(feature = "cli")]
pub(crate) fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_search"));
    command.args(shlex::split(arguments).expect("the quotes are balanced"));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    command.env_remove("CLICOLOR_FORCE");
    command
}

/// Runs `search` with nothing on standard input.
#[cfg(feature = "cli")]
pub(crate) fn search(arguments: &str) -> Ran {
    run(&mut command(arguments), "")
}

/// Runs `command` to its end, with `input` on standard input.
pub(crate) fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the program starts");
    let (mut stdin, input) = (child.stdin.take().expect("it is piped"), input.as_ref().to_vec());
    // The program may end without reading it all.
    let writer = std::thread::spawn(move || stdin.write_all(&input).ok());
    let output = child.wait_with_output().expect("the program ends");
    writer.join().expect("the writer does not panic");
    let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
    let code = output.status.code().expect("no signal killed it");
    Ran { code, stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Whether a test that needs Python can run. Without Python it fails under CI, and elsewhere is
/// reported as skipped.
pub(crate) fn has_python() -> bool {
    if Command::new("python3").arg("--version").output().is_ok_and(|ran| ran.status.success()) {
        return true;
    }
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    assert!(std::env::var_os("CI").is_none(), "{test} needs Python 3, and CI is set");
    // Unlike `eprintln!`, this is not captured by the test runner.
    std::io::stderr().write_all(format!("skipped {test}: needs Python 3\n").as_bytes()).unwrap();
    false
}

/// Ends the test unless it [`has_python`].
#[macro_export]
macro_rules! needs_python {
    () => {
        if !$crate::common::has_python() {
            return;
        }
    };
}

/// The text of a file in `puzzles/`.
pub(crate) fn sample(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles").join(name);
    std::fs::read_to_string(path).expect(name)
}

/// Options as `[("metric", "slides")]`.
pub(crate) fn setup(options: &[(&str, &str)]) -> Setup {
    options.iter().fold(Setup::default(), |setup, (name, value)| setup.with(name, value))
}

/// The puzzle that a built-in game reads from `text`.
pub(crate) fn puzzle(game: &str, text: &str, options: &[(&str, &str)]) -> AnyPuzzle {
    let catalog = games::catalog();
    let read = catalog.game(game).expect(game).parse(text, &setup(options));
    read.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// SIGTERM, SIGKILL and SIGHUP. Under `nohup`, the program ignores SIGHUP, so that is left out.
#[cfg(unix)]
pub(crate) fn fatal_signals() -> Vec<rustix::process::Signal> {
    use rustix::process::Signal;
    let is_ignored = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
    [Signal::TERM, Signal::KILL].into_iter().chain((!is_ignored).then_some(Signal::HUP)).collect()
}
