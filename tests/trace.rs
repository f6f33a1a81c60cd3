//! `search trace` against tables worked by hand.

#![cfg(feature = "cli")]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use common::{command, puzzle, run, sample, search};
use puzzle_search::lab::trace::{Detail, Line, trace};
use puzzle_search::puzzle::{Context, Error, HeuristicSource, Request};
use serde_json::{Value, json};

fn steps(events: &[Value]) -> Vec<&Value> {
    events.iter().filter(|event| event["event"] == "step").collect()
}

#[test]
fn prints_the_table_that_is_worked_by_hand() {
    // Park's estimate is admissible but not consistent, so Bridge and Market are reopened.
    let ran = search("trace puzzles/graph01.json");
    let expected = "\
astar with table: the lowest f = g + h is next.
Ties go to the lower h, then to the older node; a cheaper path reopens a state; the goal test is done when a node leaves the frontier.
The number after a node in a list is its f.

Step  Node       g     h     f  From    Successors                        Frontier
                                                                          Home(3)
   1  Home       0     3     3          added Bridge(5) Park(8)           Bridge(5) Park(8)
   2  Bridge     4     1     5  Home    added Market(6.5)                 Market(6.5) Park(8)
   3  Market     6   0.5   6.5  Bridge  added Work(9.5)                   Park(8) Work(9.5)
   4  Park       1     7     8  Home    reopened Bridge(3.5)              Bridge(3.5) Work(9.5)
   5  Bridge   2.5     1   3.5  Park    reopened Market(5)                Market(5) Work(9.5)
   6  Market   4.5   0.5     5  Bridge  improved Work(8)                  Work(8)
   7  Work       8     0     8  Market  the goal                          empty

Moves: Park, Bridge, Market, Work
Total cost: 8
Nodes expanded: 6
Total moves: 4
Total states explored: 7
";
    assert_eq!((ran.code, ran.stdout.as_str()), (0, expected));
}

#[test]
fn ends_as_solving_does_in_every_game() {
    for arguments in [
        "puzzles/traffic00.txt --heuristic blocking --duplicates lazy",
        "puzzles/rushhour00.txt --algorithm bfs",
        "puzzles/fifteen00.json --algorithm idastar --heuristic displaced",
        "puzzles/klotski00.txt --algorithm greedy --max-nodes 40",
        "puzzles/maze00.txt --neighbours 8 --weight 1.5",
        "puzzles/graph00.json --algorithm iddfs",
    ] {
        let [traced, solved] = ["trace", "solve"]
            .map(|command| search(&format!("{command} {arguments} --format json")));
        let (events, record) = (traced.records(), &solved.records()[0]);
        for field in ["source", "heuristic", "status", "moves", "explored", "expanded", "generated"]
        {
            assert_eq!(events.last().unwrap()[field], record[field], "{field} of {arguments}");
        }
        assert_eq!(steps(&events).len(), record["explored"], "{arguments}");
        assert_eq!(traced.code, solved.code, "{arguments}");
    }
}

#[test]
fn shows_each_iteration_with_its_bound() {
    let events = search("trace puzzles/graph01.json --algorithm idastar --format json").records();
    let starts = events.iter().filter(|event| event["event"] == "start");
    assert_eq!(
        starts.map(|start| start["bound"].clone()).collect::<Value>(),
        json!([3, 5, 6.5, 8])
    );
    assert_eq!(events[1]["successors"][0]["fate"], "cut_off");
    let text = search("trace puzzles/graph01.json --algorithm idastar").stdout;
    assert!(text.contains("\nIteration 3, bound 6.5\n"), "{text}");
}

#[test]
fn marks_the_lazy_copies_that_are_dropped() {
    let events =
        search("trace puzzles/graph00.json --algorithm ucs --duplicates lazy --format json")
            .records();
    let copies = events.iter().filter(|event| event["copy"] == true);
    assert_eq!(copies.map(|step| step["node"].clone()).collect::<Value>(), json!(["B", "E"]));
}

#[test]
fn abbreviates_a_long_frontier_only_in_text() {
    let events = search("trace puzzles/traffic00.txt --format json").records();
    let last = *steps(&events).last().unwrap();
    let waiting = last["frontier"].as_array().unwrap().len();
    assert_eq!(last["frontier_size"], waiting);
    assert_eq!(events.last().unwrap()["heuristic"], "blocking");
    let text = search("trace puzzles/traffic00.txt").stdout;
    assert!(text.contains(&format!("and {} more", waiting - 10)), "{text}");
}

#[test]
fn cuts_a_long_trace_and_says_so() {
    let ran = search("trace puzzles/klotski00.txt --algorithm bfs");
    assert_eq!(ran.code, 3);
    assert!(ran.stdout.contains("the trace was cut after step 1000;"));
    assert!(ran.stdout.contains("\n1000  s999 ") && !ran.stdout.contains("\n1001 "));
}

#[test]
fn draws_boards_on_request() {
    let events = search("trace --board '1 2\n0 3' --game fifteen --boards --format json").records();
    let tiles =
        |step: &Value| step["board"].as_str().unwrap().replace([' ', '\n', '0', '_', '-', '.'], "");
    assert_eq!(steps(&events).into_iter().map(tiles).collect::<Vec<_>>(), ["123", "123"]);
    assert_ne!(events[1]["board"], events[2]["board"]);
    assert!(!search("trace puzzles/traffic00.txt").stdout.contains("1 1 2 2 3"));
    assert!(search("trace puzzles/traffic00.txt --boards").stdout.contains("1 1 2 2 3"));
}

#[test]
fn steps_by_the_lines_of_a_pipe() {
    let stepped =
        |input| run(&mut command("trace puzzles/graph01.json --step --format json"), input);
    let quit = stepped("\n\r\nq\n");
    assert_eq!((quit.code, steps(&quit.records()).len()), (0, 2));
    assert_eq!(steps(&stepped("\nc\nq\n").records()).len(), 7);
    assert_eq!(steps(&stepped("\n").records()).len(), 7);
}

#[test]
fn prints_each_step_before_the_next_and_ends_quietly_at_a_closed_pipe() {
    let mut command =
        command("trace puzzles/klotski00.txt --step --format json --max-nodes 9000000");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut keys, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    assert!(lines.next().unwrap().unwrap().contains(r#""event":"start""#));
    writeln!(keys).unwrap();
    assert!(lines.next().unwrap().unwrap().contains(r#""step":1,"#));
    drop((keys, lines));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn shows_no_step_for_a_hopeless_board() {
    let ran = search("trace --game fifteen --board '2 1\n3 0' --format json");
    let events = ran.records();
    assert_eq!((ran.code, events.len(), &events[0]["frontier"]), (1, 2, &json!([])));
}

#[test]
fn refuses_anytime_before_printing() {
    let ran = search("trace puzzles/traffic00.txt --algorithm anytime");
    assert_eq!((ran.code, ran.stdout.as_str()), (2, ""));
    assert!(ran.stderr.contains("no single frontier"), "{}", ran.stderr);
}

#[test]
fn keeps_names_from_commanding_the_terminal() {
    let graph =
        r#"{"start":"\u001b[2J","goals":["G"],"directed":true,"edges":[["\u001b[2J","G",1]]}"#;
    let ran = run(&mut command("trace - --boards"), graph);
    assert!(!ran.stdout.contains('\u{1b}') && !ran.stderr.contains('\u{1b}'));
    assert!(format!("{}{}", ran.stdout, ran.stderr).contains("[2J"));
}

#[test]
fn shows_no_step_after_a_heuristic_has_failed() {
    let graph = puzzle("graph", &sample("graph01.json"), &[]);
    let broken =
        HeuristicSource::from_fn("broken", |graph, node, _| match graph.draw(node).as_str() {
            "Bridge" => Err(Error::Heuristic("it broke".into())),
            _ => Ok(Some(0.0)),
        });
    let (request, mut lines) = (Request::default().heuristic(broken), Vec::new());
    let result =
        trace(&graph, &request, Detail::default(), &Context::default(), |line| lines.push(line));
    assert_eq!(result, Err(Error::Heuristic("it broke".into())));
    assert!(matches!(lines[..], [Line::Start { .. }]), "{lines:?}");
}
