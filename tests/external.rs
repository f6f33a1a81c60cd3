//! `--heuristic-cmd`: a heuristic that another program computes. These need `python3` and `sh`.

#![cfg(all(feature = "cli", unix))]

mod common;

use std::time::Duration;

use common::{Ran, search};
use puzzle_search::engine::{Limits, Status, Stop};
use puzzle_search::lab::external_heuristic;
use puzzle_search::puzzle::{Context, Request};

const TILES: &str = "--board '[[4,1,3],[7,2,6],[5,0,8]]'";

/// Runs `search COMMAND` with `script` as its heuristic.
fn with_script(command: &str, script: &str) -> Ran {
    let program = shlex::try_join(["sh", "-c", script]).unwrap();
    search(&format!("{command} --heuristic-cmd {}", shlex::try_quote(&program).unwrap()))
}

fn assert_refused(script: &str, cause: &str) {
    let ran = with_script(TILES, script);
    assert_eq!(ran.code, 2, "{ran:?}");
    assert!(ran.stderr.contains(cause), "{ran:?}");
    assert!(ran.stderr.contains("the board was [["), "{ran:?}");
    assert!(!ran.stdout.contains("Total moves"), "{ran:?}");
}

#[test]
fn the_python_examples_search_exactly_as_the_built_in_heuristics_do() {
    needs_python!();
    for (name, puzzle) in [("manhattan", TILES), ("blocking", "puzzles/traffic00.txt")] {
        let run = |heuristic| search(&format!("{puzzle} --format json {heuristic}")).records();
        let own = run(format!("--heuristic {name}"));
        let outside = run(format!("--heuristic-cmd 'python3 examples/{name}.py'"));
        for field in ["moves", "expanded", "generated", "start_estimate"] {
            assert_eq!(outside[0][field], own[0][field], "{name}: {field}");
        }
        assert_eq!(outside[0]["optimal"], false, "nothing is known of a program");
    }
}

#[test]
fn a_program_is_started_once_and_reads_the_board_as_the_lab_holds_it() {
    let script = r#"echo started >&2; while read -r board; do echo "$board" >&2; echo 0; done"#;
    let ran = with_script("puzzles/fifteen00.json puzzles/traffic00.txt --threads 1", script);
    assert_eq!(ran.code, 0, "{ran:?}");
    assert_eq!(ran.stderr.matches("started").count(), 1);
    assert!(ran.stderr.contains("\n[[2,3],[1,0]]\n"));
    assert!(ran.stderr.contains(r#"[["1","1","2","2","3","-"],["0","-","-","-","3","-"],"#));
}

#[test]
fn a_fraction_is_kept_whatever_space_is_around_it() {
    let ran = with_script(
        "puzzles/fifteen00.json --format json",
        r"while read -r board; do printf ' 0.25 \r\n'; done",
    );
    assert_eq!(ran.records()[0]["start_estimate"], 0.25);
    assert_eq!(ran.records()[0]["cost"], 4);
}

#[test]
fn dead_ends_on_a_programs_word_do_not_prove_a_puzzle_unsolvable() {
    let ran = with_script(&format!("{TILES} --format json"), "while read -r b; do echo inf; done");
    assert_eq!((ran.code, &ran.records()[0]["status"]), (3, &"limit".into()));
}

#[test]
fn a_wrong_answer_is_named_with_its_board() {
    let always = |answer: &str| format!("while read -r board; do echo {answer}; done");
    assert_refused(&always("-1"), "printed a negative number, -1");
    assert_refused(&always("-inf"), "printed a negative number");
    assert_refused(&always("None"), "printed `None`, which is not a number");
    assert_refused(&always("nan"), "printed `nan`, which is not a number");
    assert_refused(&always(""), "printed a line with no number");
}

#[test]
fn a_crash_is_named_with_the_board_that_caused_it() {
    let script = "read -r first; echo 1; read -r second; exit 7";
    assert_refused(script, "crashed (exit status: 7); the board was [[4,1,3],[7,0,6],[5,2,8]]");
    assert_refused("read -r board; echo 1", "ended without answering");
}

#[test]
fn a_program_that_does_not_flush_is_told_to() {
    assert_refused("cat >/dev/null; echo 1", "flush=True");
}

/// `sleep` holds standard error open, so this would not end if it outlived the search.
#[test]
fn a_program_that_hangs_is_stopped_with_all_that_it_started() {
    assert_refused("sleep 600; echo 1", "hangs");
}

#[test]
fn the_time_limit_holds_while_a_program_thinks() {
    let ran = with_script(&format!("{TILES} --timeout 0.1 --format json"), "sleep 600");
    assert_eq!((ran.code, &ran.records()[0]["limit"]), (3, &"time".into()));
}

#[test]
fn a_command_that_cannot_start_says_why() {
    for (command, cause) in
        [("./no-such-program", "No such file"), ("python3 'x", "quote"), (" ", "empty")]
    {
        let error = external_heuristic(command).unwrap_err().to_string();
        assert!(error.starts_with("cannot start") && error.contains(cause), "{error}");
    }
}

#[test]
fn no_shell_reads_the_command() {
    let heuristic = external_heuristic("echo $HOME; true").unwrap();
    let puzzle = common::puzzle("fifteen", "2 3\n1 0", &[]);
    let error = puzzle.solve(&Request::default().heuristic(heuristic), &Context::default());
    assert!(error.unwrap_err().to_string().contains("printed `$HOME; true`"));
}

#[test]
fn every_command_reports_a_failing_program_once() {
    for command in ["audit", "compare --algorithm astar,greedy"] {
        let ran = with_script(&format!("{command} {TILES}"), "read -r board; exit 1");
        assert_eq!((ran.code, ran.stderr.matches("crashed").count()), (2, 1), "{ran:?}");
    }
}

/// Each ends only if the search does, and leaves no `sleep` that holds standard error open.
#[test]
fn no_program_holds_a_search_past_its_time_limit() {
    let boards = "puzzles/fifteen05.txt ".repeat(4);
    for script in [
        "sleep 600 & while :; do echo 0; done",
        "sleep 600 & while :; do printf 0; done",
        "sleep 600 & while read -r board; do echo 0; done",
        "exec <&-; sleep 600",
    ] {
        let ran = with_script(&format!("{boards} --timeout 0.2 --threads 3"), script);
        assert!(matches!(ran.code, 2 | 3), "{script}: {ran:?}");
    }
}

#[test]
fn a_board_that_is_larger_than_a_pipe_waits_for_no_program() {
    let name = "n".repeat(300_000);
    let text = serde_json::json!({"start": name, "goals": ["G"], "directed": true, "edges": [[name, "G", 1]]});
    let graph = common::puzzle("graph", &text.to_string(), &[]);
    let solve = |command, milliseconds| {
        let limits = Limits::default().timeout(Duration::from_millis(milliseconds));
        let request = Request::default().heuristic(external_heuristic(command).unwrap());
        graph.solve(&request, &Context::default().with_limits(limits))
    };
    let deaf = solve("sleep 600", 100).unwrap();
    assert!(matches!(deaf.outcome.status, Status::Stopped(Stop::Time)));
    let error = solve("sh -c 'sleep 0.3; echo 0; sleep 600'", 60_000).unwrap_err().to_string();
    assert!(error.contains("printed `0`"), "{error:.200}");
    let patient = "sh -c 'while read -r board; do echo 0; done'";
    assert!(solve(patient, 60_000).unwrap().cost.is_some());
}

#[test]
fn a_line_without_an_end_is_not_a_number() {
    assert_refused("read -r board; while :; do printf 0; done", "a line of over 512 bytes");
}

#[test]
fn a_byte_order_mark_is_not_part_of_the_number() {
    let script = r"printf '\357\273\277'; while read -r board; do printf '0\r\n'; done";
    assert_eq!(with_script("puzzles/fifteen00.json", script).code, 0);
}

#[test]
fn a_python_file_is_a_command() {
    needs_python!();
    let ran = search(&format!("{TILES} --heuristic-cmd examples/manhattan.py"));
    assert_eq!(ran.code, 0, "{ran:?}");
}
