//! Depth-limited search, RBFS, branch and bound, beam search and local search, through the commands.

#![cfg(feature = "cli")]

mod common;

use common::search;
use serde_json::{Value, json};

const ALGORITHMS: [&str; 6] = ["dls", "rbfs", "dfbnb", "beam", "hill-climbing", "annealing"];

fn result(arguments: &str) -> (i32, Value) {
    let ran = search(&format!("{arguments} --format json"));
    (ran.code, ran.records().pop().unwrap())
}

#[test]
fn rbfs_backs_up_the_values_of_the_figure_in_russell_and_norvig() {
    let events = search("trace puzzles/romania.json --algorithm rbfs --format json").records();
    let steps = events.iter().filter(|event| event["event"] == "step");
    let rows: Vec<_> = steps.map(|step| json!([step["f"], step["backed_up"][0]["f"]])).collect();
    let figure = json!([
        [366, null],
        [393, null],
        [413, 417],
        [415, 450],
        [417, null],
        [417, null],
        [418, null]
    ]);
    assert_eq!(json!(rows), figure);
    assert!(search("trace puzzles/romania.json --algorithm rbfs").stdout.contains("Fagaras(450)"));
}

#[test]
fn each_keeps_its_limit_in_every_game_and_ends_as_its_trace_does() {
    for puzzle in [
        "puzzles/traffic00.txt",
        "puzzles/fifteen01.txt",
        "puzzles/klotski00.txt",
        "puzzles/sokoban00.xsb",
        "puzzles/maze00.txt",
        "puzzles/romania.json",
    ] {
        for algorithm in ALGORITHMS {
            let heuristic = if algorithm == "dls" { "" } else { "--heuristic zero" };
            let arguments = format!("{puzzle} --algorithm {algorithm} {heuristic} --max-nodes 60");
            let ((code, solved), (_, traced)) =
                (result(&arguments), result(&format!("trace {arguments}")));
            for field in ["status", "moves", "explored", "expanded", "generated", "closest"] {
                assert_eq!(solved[field], traced[field], "{arguments}: {field}");
            }
            assert!(solved["expanded"].as_u64().unwrap() <= 60, "{arguments}");
            assert_eq!(code, if solved["moves"].is_null() { 3 } else { 0 }, "{arguments}");
            assert!(code == 0 || solved["limit"].is_string(), "{arguments}");
        }
    }
}

#[test]
fn an_incomplete_search_names_what_ended_it() {
    // The lowest estimate leads to A, which has no way on.
    let graph = r#"--board '{"start":"S","goals":["G"],"directed":true,
        "edges":[["S","A",1],["S","B",2],["B","G",3]],"estimates":{"S":4,"A":1,"B":3,"G":0}}'"#;
    for (options, limit, advice) in [
        ("--depth 1", "depth", "--depth"),
        ("--width 1", "width", "--width"),
        ("--bound 5", "bound", "--bound"),
        ("--algorithm hill-climbing", "local-minimum", "--backtrack"),
    ] {
        let (code, record) = result(&format!("{graph} {options}"));
        assert_eq!(
            (code, &record["status"], &record["limit"]),
            (3, &json!("limit"), &json!(limit))
        );
        assert!(record["message"].as_str().unwrap().contains(advice), "{record}");
    }
    for options in ["--depth 2", "--width 2", "--bound 6", "--backtrack", "--seed 3"] {
        assert_eq!(
            result(&format!("{graph} {options}")).1["moves"],
            json!(["B", "G"]),
            "{options}"
        );
    }
}

#[test]
fn a_stopped_search_gives_the_path_to_the_lowest_estimate() {
    // After Arad and Sibiu, the lowest straight-line distance is that of Fagaras.
    let closest = json!({"moves": ["Sibiu", "Fagaras"], "cost": 239, "estimate": 176});
    for algorithm in ["astar", "greedy", "wastar", "rbfs", "dfbnb", "hill-climbing"] {
        let arguments = format!("puzzles/romania.json --algorithm {algorithm} --max-nodes 2");
        assert_eq!(result(&arguments).1["closest"], closest, "{algorithm}");
        assert!(
            search(&arguments).stdout.contains("Closest (cost 239, estimate 176): Sibiu, Fagaras")
        );
    }
    for arguments in ["--algorithm bfs --max-nodes 2", "--algorithm astar"] {
        assert!(result(&format!("puzzles/romania.json {arguments}")).1.get("closest").is_none());
    }
}

#[test]
fn the_cause_of_a_stop_is_the_true_one() {
    for (arguments, limit, cause) in [
        ("puzzles/romania.json --algorithm dfbnb --max-nodes 4", "nodes", "--max-nodes"),
        (
            "puzzles/romania.json --algorithm hill-climbing --heuristic zero",
            "local-minimum",
            "needs a heuristic",
        ),
        (
            "--game sokoban --board '#####/#$ .#/# @ #/#####' --algorithm hill-climbing",
            "local-minimum",
            "the start cannot reach a goal",
        ),
        ("--board '2 1 3 / 4 5 6 / 7 8 0' --algorithm dls", "nodes", "no search can succeed"),
    ] {
        let record = result(arguments).1;
        assert!(
            record["limit"] == limit && record["message"].to_string().contains(cause),
            "{record}"
        );
    }
}

#[test]
fn a_local_search_prints_only_the_board_at_which_it_ends() {
    let stuck = search("--board '2 3 / 1 0' --algorithm hill-climbing --heuristic zero").stdout;
    assert!(stuck.starts_with("2 3\n1 "), "{stuck}");
    let solved = search("--board '2 3 / 1 0' --algorithm annealing").stdout;
    assert!(solved.starts_with("1 2\n3 ") && solved.matches("\n\n").count() == 1, "{solved}");
}

#[test]
fn a_seed_fixes_the_walk_of_annealing() {
    let walk = |seed| {
        let arguments = format!("puzzles/romania.json --algorithm annealing --seed {seed} --order");
        result(&arguments).1["order"].clone()
    };
    assert_eq!(walk(7), walk(7));
    assert_ne!(walk(7), walk(8));
}

#[test]
fn a_wrong_order_is_told_the_rule_of_its_algorithm() {
    for (options, order, reason) in [
        ("--width 2", "Arad Zerind", "Zerind was dropped from the frontier"),
        ("--width 2", "Arad Sibiu Fagaras", "one depth after another"),
        ("--depth 1", "Arad Zerind Oradea", "Oradea was cut off"),
        ("--algorithm rbfs", "Arad Sibiu Rimnicu Pitesti", "Pitesti was forgotten"),
        ("--algorithm dfbnb", "Arad Sibiu Timisoara", "the deepest node first"),
        ("--algorithm rbfs", "Arad Timisoara", "f = 447, but Sibiu has the lower f = 393"),
    ] {
        let ran = search(&format!("verify puzzles/romania.json {options} --order '{order}'"));
        assert!(ran.code == 1 && ran.stdout.contains(reason), "{}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn an_option_is_refused_by_another_algorithm_and_outside_its_range() {
    for options in [
        "--algorithm bfs --depth 3",
        "--width 0",
        "--depth 1.5",
        "--cooling 2",
        "--depth 2 --width 2",
    ] {
        assert_eq!(search(&format!("puzzles/romania.json {options}")).code, 2, "{options}");
    }
}
