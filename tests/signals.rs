//! Signals, and what they leave behind.

#![cfg(all(feature = "cli", unix))]

mod common;

use std::io::{BufRead, BufReader};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

fn start(arguments: &str) -> Child {
    let mut search = common::command(arguments);
    search.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn await_line(stream: impl std::io::Read) -> String {
    let mut line = String::new();
    BufReader::new(stream).read_line(&mut line).unwrap();
    line
}

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
fn anytime_prints_its_best_solution_when_it_is_terminated() {
    let board = r#"--board '{"size": 5, "moves": 9999, "seed": 1}'"#;
    let method = "--algorithm anytime --heuristic manhattan --timeout 10m";
    let mut child = start(&format!("{board} {method} --format json"));
    assert!(await_line(child.stderr.as_mut().unwrap()).contains("found a solution"));
    // As `timeout` does.
    signal(&child, Signal::TERM);
    signal(&child, Signal::TERM);
    let ended = child.wait_with_output().unwrap();
    assert!(String::from_utf8(ended.stdout).unwrap().contains(r#""status":"solved""#));
    assert_eq!(ended.status.code(), Some(130));
}

#[test]
fn termination_ends_a_run_whose_output_nobody_reads() {
    let mut child = start("--algorithm dfs puzzles/fifteen03.txt");
    await_line(child.stdout.as_mut().unwrap());
    signal(&child, Signal::TERM);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

/// `sleep` holds standard error open, so this would not end if it outlived the search.
#[test]
fn an_interrupt_while_waiting_for_input_leaves_no_program_running() {
    let program = "--heuristic-cmd 'sh -c \"read board; echo asked >&2; sleep 600\"'";
    let mut child =
        start(&format!("{program} --threads 3 puzzles/fifteen00.json puzzles/fifteen00.json -"));
    let _open = child.stdin.take();
    await_line(child.stderr.as_mut().unwrap());
    signal(&child, Signal::INT);
    assert_eq!(child.wait_with_output().unwrap().status.signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn ctrl_c_stops_a_shell_loop_after_the_report() {
    needs_python!();
    let search = r#""$0" --board '{"size": 5, "moves": 9999, "seed": 1}' --algorithm anytime \
        --heuristic manhattan --timeout 1m --format json"#;
    let script = format!("for run in 1; do {search}; echo went on; done");
    // A background job ignores SIGINT, and a shell that starts so cannot undo it.
    let undo =
        "import os, signal, sys; signal.signal(2, signal.SIG_DFL); os.execvp('bash', sys.argv[1:])";
    let mut shell = Command::new("python3");
    shell.args(["-c", undo, "bash", "-c", &script, env!("CARGO_BIN_EXE_search")]).process_group(0);
    let mut shell = shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(await_line(shell.stderr.as_mut().unwrap()).contains("found a solution"));
    kill_process_group(Pid::from_child(&shell), Signal::INT).unwrap();
    let printed = String::from_utf8(shell.wait_with_output().unwrap().stdout).unwrap();
    assert!(printed.contains(r#""status":"solved""#) && !printed.contains("went on"), "{printed}");
}

/// `sleep` holds standard error open, so this would not end if it outlived the search.
#[test]
fn no_signal_leaves_a_program_or_its_children_running() {
    for fatal in common::fatal_signals() {
        let program = "--heuristic-cmd 'sh -c \"read board; sleep 600 & echo asked >&2; wait\"'";
        let mut child = start(&format!("{program} puzzles/fifteen00.json"));
        assert_eq!(await_line(child.stderr.as_mut().unwrap()), "asked\n");
        signal(&child, fatal);
        assert!(!child.wait_with_output().unwrap().status.success());
    }
}
