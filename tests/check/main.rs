//! `search check`, on the correct and the wrong programs beside this file. These need `python3`.

#![cfg(feature = "cli")]

#[path = "../common/mod.rs"]
mod common;

use common::{Ran, search};
use serde_json::{Value, json};

/// The name and the one-line docstring of each function or class in `source`.
fn programs(source: &str) -> Vec<(&str, &str)> {
    let lines: Vec<_> = source.lines().collect();
    let programs = lines.windows(2).filter_map(|pair| {
        let name = pair[0].strip_prefix("def ").or(pair[0].strip_prefix("class "))?;
        let label = pair[1].trim().strip_prefix("\"\"\"")?.strip_suffix("\"\"\"")?;
        Some((name.split(['(', ':']).next()?, label)).filter(|_| !label.ends_with('.'))
    });
    programs.collect()
}

/// The time is ample, so that no verdict depends on the machine's speed.
fn check(program: &str, options: &str) -> Ran {
    let time = if program.ends_with(":sleeps") { "3s" } else { "10m" };
    search(&format!("check tests/check/{program} {options} --timeout {time}"))
}

fn report(program: &str, options: &str) -> Value {
    let ran = check(program, &format!("{options} --format json"));
    let report = ran.records().pop().unwrap_or_else(|| panic!("{ran:?}"));
    assert_eq!((ran.code, &*ran.stderr), (i32::from(report["status"] != "ok"), ""), "{report}");
    report
}

#[test]
fn every_correct_search_is_accepted() {
    needs_python!();
    let all = programs(include_str!("right.py"));
    assert!(all.len() >= 30);
    for (name, algorithm) in all {
        let report = report(&format!("right.py:{name}"), &format!("--algorithm {algorithm}"));
        assert_eq!((&report["status"], &report["faults"]), (&json!("ok"), &json!([])), "{name}");
        assert!(report["runs"].as_u64() > Some(150), "{name}: {report}");
    }
}

#[test]
fn every_wrong_search_gets_its_kind_and_a_small_graph() {
    needs_python!();
    let all = programs(include_str!("wrong.py"));
    assert!(all.len() >= 40);
    for (name, label) in all {
        let [algorithm, status, kind] = label.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{label}")
        };
        let report = report(&format!("wrong.py:{name}"), &format!("--algorithm {algorithm}"));
        let fault = &report["faults"][0];
        assert_eq!(
            (&report["status"], &fault["kind"]),
            (&json!(status), &json!(kind)),
            "{name}: {report}"
        );
        common::puzzle("graph", &fault["graph"].to_string(), &[]);
        // These two are wrong only on a large graph.
        let is_large = ["dfs_with_a_depth_limit", "astar_with_a_short_frontier"].contains(&name);
        assert!(
            is_large || fault["graph"]["edges"].as_array().unwrap().len() <= 7,
            "{name}: {fault}"
        );
    }
}

#[test]
fn a_counterexample_has_the_first_wrong_step_and_the_frontier() {
    needs_python!();
    let fault = &report("wrong.py:ucs_tests_on_generation", "--algorithm ucs")["faults"][0];
    assert_eq!(fault["graph"]["edges"], json!([["S", "G", 3], ["S", "A", 1], ["A", "G", 1]]));
    assert_eq!((&fault["first_wrong"], &fault["expanded"]), (&json!(2), &json!(["S"])));
    assert_eq!(
        fault["frontier"],
        json!([{"node": "A", "g": 1, "h": null}, {"node": "G", "g": 3, "h": null}])
    );
    let text = check("wrong.py:ucs_tests_on_generation", "--algorithm ucs").stdout;
    for words in
        ["stop when the goal is generated", "S -> G  cost 3", "best path is S -> A -> G (cost 2)"]
    {
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn each_wrong_order_is_not_one_of_the_engines() {
    needs_python!();
    for name in ["astar_ignores_g", "astar_ignores_h", "astar_counts_moves", "astar_with_a_weight"]
    {
        let fault = &report(&format!("wrong.py:{name}"), "--algorithm astar")["faults"][0];
        let step = usize::try_from(fault["first_wrong"].as_u64().unwrap()).unwrap();
        for rule in ["fifo", "lifo", "low-h"] {
            let solve = format!(
                "--board '{}' --algorithm astar --tie-break {rule} --order --format json",
                fault["graph"]
            );
            let order = search(&solve).records()[0]["order"].as_array().unwrap().clone();
            assert_ne!(
                order.get(..step),
                fault["expanded"].as_array().unwrap().get(..step),
                "{name}: {fault}"
            );
        }
    }
}

#[test]
fn a_correct_search_is_told_its_conventions_and_its_limits() {
    needs_python!();
    let matches = |name, algorithm| {
        report(&format!("right.py:{name}"), &format!("--algorithm {algorithm}"))["matches"].clone()
    };
    assert_eq!(matches("bfs_tests_on_generation", "bfs"), json!(["aima"]));
    assert_eq!(matches("dfs_marks_on_pop", "dfs"), json!(["berkeley", "swarthmore"]));
    assert_eq!(matches("astar_deepest_first", "astar"), json!([]));
    let needs_consistent = |name| {
        check(&format!("right.py:{name}"), "--algorithm astar")
            .stdout
            .contains("needs a consistent heuristic")
    };
    assert!(needs_consistent("astar_closed_set") && !needs_consistent("astar_reopens"));
}

#[test]
fn options_allow_only_what_they_name() {
    needs_python!();
    let status = |name, options| report(&format!("wrong.py:{name}"), options)["status"].clone();
    assert_eq!(status("bfs_without_a_closed_set", "--algorithm bfs --duplicates tree"), "ok");
    assert_eq!(status("dfs_without_a_closed_set", "--algorithm dfs --duplicates tree"), "ok");
    assert_eq!(status("dfs_without_a_closed_set", "--algorithm dfs --solvable"), "wrong");
    assert_eq!(status("bfs_with_a_stack", "--algorithm bfs --duplicates tree"), "wrong");
    assert_eq!(status("bfs_pops_an_empty_list", "--algorithm bfs --solvable"), "ok");
    assert_eq!(status("iddfs_never_gives_up", "--algorithm iddfs --solvable"), "ok");
}

#[test]
fn a_search_that_gets_no_time_is_not_called_correct() {
    needs_python!();
    for program in [
        "right.py:ucs_lazy --algorithm ucs",
        "right.py:dfs_recursive --algorithm dfs",
        "rushhour.py:rushhour",
    ] {
        let ran = search(&format!("check tests/check/{program} --timeout 0 --format json"));
        assert_eq!(ran.records()[0]["status"], "timeout", "{ran:?}");
    }
}

#[test]
fn an_adapter_calls_any_other_interface() {
    needs_python!();
    let folder = tempfile::tempdir().unwrap();
    let adapter = folder.path().join("adapter.py");
    let source = "def call(module, problem, heuristic):\n    return module.best_first(problem, lambda s, g: g + heuristic(s))\n";
    std::fs::write(&adapter, source).unwrap();
    let with =
        |algorithm| format!("--algorithm {algorithm} --adapter '{}:call'", adapter.display());
    assert_eq!(report("right.py", &with("astar"))["status"], "ok");
    assert_eq!(report("right.py", &with("greedy"))["status"], "wrong");
}

#[test]
fn exceptions_and_loops_are_reported_at_their_line() {
    needs_python!();
    let source = include_str!("wrong.py");
    let line_of = |text| source.lines().position(|line| line.contains(text)).unwrap() + 1;
    let raised = &report("wrong.py:raises", "--algorithm bfs")["faults"][0];
    assert_eq!(raised["line"], line_of("problem.children"));
    let traceback = raised["error"].as_str().unwrap();
    assert!(traceback.contains("AttributeError") && !traceback.contains("File \"<"), "{traceback}");
    assert_eq!(
        report("wrong.py:bfs_waits_on_an_empty_queue", "--algorithm bfs")["faults"][0]["line"],
        line_of("Queue().get()")
    );
    let flood = check("wrong.py:prints_for_ever", "--algorithm bfs");
    assert!(
        flood.stdout.len() < 1000 && flood.stdout.contains("MB") && flood.stderr.is_empty(),
        "{flood:?}"
    );
}

#[test]
fn a_wrong_command_is_refused_and_a_broken_file_is_reported() {
    needs_python!();
    for (program, options, words) in [
        ("right.py:ucs_lazy", "", "give the --algorithm"),
        ("right.py:ucs_lazy", "--algorithm wastar", "cannot be checked"),
        ("right.py", "--algorithm ucs", "names no function"),
        ("right.py:ucs", "--algorithm ucs", "has no such function; it has zero"),
        ("absent.py:ucs", "--algorithm ucs", "cannot be read"),
        ("right.py:ucs_lazy", "--algorithm ucs --output tests/check/right.py", "would be lost"),
        ("rushhour.py:rushhour", "--algorithm bfs", "is astar"),
    ] {
        let ran = check(program, options);
        assert!(ran.code == 2 && ran.stderr.contains(words), "{program} {options}: {ran:?}");
    }
    let broken = report("main.rs:f", "--algorithm ucs");
    assert!(
        broken["status"] == "error"
            && broken["faults"][0]["error"].to_string().contains("SyntaxError"),
        "{broken}"
    );
}

#[test]
fn the_page_has_the_students_expansions_beside_the_engines() {
    needs_python!();
    for (name, label) in programs(include_str!("wrong.py")).into_iter().step_by(3) {
        let algorithm = label.split(' ').next().unwrap();
        let page =
            check(&format!("wrong.py:{name}"), &format!("--algorithm {algorithm} --output -"))
                .stdout;
        let data =
            page.split_once(r#"id="data">"#).and_then(|(_, rest)| rest.split_once("</script>"));
        let data: Value = serde_json::from_str(data.expect(name).0).unwrap();
        let (theirs, ours) = (&data["searches"][0], &data["searches"][1]);
        let count = |list: &Value| list.as_array().unwrap().len();
        assert_eq!(count(&theirs["commentary"]["notes"]), count(&theirs["removed"]) + 1, "{name}");
        assert_eq!(count(&theirs["generated"]), count(&theirs["removed"]), "{name}");
        assert!(ours["commentary"].is_null() && ours["record"]["algorithm"] == algorithm, "{name}");
    }
}

#[test]
fn the_rush_hour_assignment_is_told_from_its_imitations() {
    needs_python!();
    for (name, label) in programs(include_str!("rushhour.py")) {
        let (status, words) = label.split_once(": ").unwrap();
        let ran = check(&format!("rushhour.py:{name}"), "--game rushhour");
        assert!(
            ran.code == i32::from(status != "ok") && ran.stdout.contains(words),
            "{name}: {}",
            ran.stdout
        );
    }
    let example = &report("rushhour.py:rushhour", "")["counts"][0];
    assert_eq!([&example["explored"], &example["least"], &example["most"]], [22, 20, 22]);
}
