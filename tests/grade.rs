//! Heuristics that are functions in Python files: in any command, and a whole class of them.

#![cfg(feature = "cli")]

mod common;

use common::{Ran, command, run};
use serde_json::{Value, json};

const BLOCKING: &str = "
def h(board):
    top = next(r for r, row in enumerate(board) if '0' in row)
    lane = board[top].index('0')
    return top + PER_CAR * len({row[lane] for row in board[:top]} - {'-'})
";

/// Runs `search` in a folder that has these files and `jam.txt`.
fn search_among(files: &[(&str, &str)], arguments: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let jam = common::sample("traffic00.txt");
    for (name, text) in files.iter().chain(&[("jam.txt", &*jam)]) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let ran = run(command(arguments).current_dir(&folder), "");
    assert_eq!(
        folder.path().read_dir().unwrap().count(),
        files.len() + 1,
        "nothing is left behind"
    );
    ran
}

fn blocking(per_car: u8) -> String {
    format!("PER_CAR = {per_car}\n{BLOCKING}")
}

#[test]
fn a_function_works_in_every_command_whatever_its_file_prints() {
    needs_python!();
    let noisy = "\u{feff}import os\r\nfrom helper import h as quiet\r\nprint(5)\r\nos.write(1, b'6')\r\n\
        def h(board):\r\n    print(7)\r\n    return quiet(board)\r\nif __name__ == '__main__':\r\n    input()\r\n";
    let helper = blocking(1);
    let files = [("my lab.py", noisy), ("helper.py", &helper), ("json.py", "raise SystemExit")];
    for (name, words) in [
        ("solve", "Nodes expanded: 27"),
        ("trace", "Nodes expanded: 27"),
        ("compare", "101           27"),
        ("audit --against blocking", "equal on every state"),
        ("view --output -", r#""expanded":27"#),
        ("draw --output -", "7 + 0 = 7"),
    ] {
        let ran = search_among(&files, &format!("{name} jam.txt --heuristic 'my lab.py:h'"));
        assert!(
            ran.code == 0 && ran.stdout.contains(words) && ran.stderr.starts_with("5\n67\n"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_mistake_shows_the_students_traceback_and_the_board() {
    needs_python!();
    let late = "def h(board):\n    return 1 // (board[0][0] != '0')\n";
    let ran = search_among(&[("a.py", late)], "audit jam.txt --heuristic a.py:h");
    for words in ["a.py\", line 2, in h", "ZeroDivisionError", r#"The board was [["0","#] {
        assert!(
            ran.code == 2 && ran.stderr.contains(words) && !ran.stderr.contains("<string>"),
            "{ran:?}"
        );
    }
    for (name, words) in [
        ("a.py:g", "no such function; it has h"),
        ("a.py", "write FILE.py:FUNCTION"),
        ("b.py:h", "b.py cannot be read"),
    ] {
        let ran = search_among(&[("a.py", late)], &format!("jam.txt --heuristic {name}"));
        assert!(ran.code == 2 && ran.stderr.contains(words), "{ran:?}");
    }
}

#[test]
fn each_submission_gets_its_record_whatever_the_others_do() {
    needs_python!();
    let (good, double) = (blocking(1), blocking(2));
    let class = [
        ("a.py", &*good, "ok", ""),
        ("b.py", &double, "ok", ""),
        ("c.py", "def h(board): return 0", "ok", ""),
        ("d.py", "def h(board): pass", "error", "is a `return` missing"),
        ("e.py", "def h(board): return -1", "error", "returned -1"),
        ("f.py", "def h(board): exit()", "error", "SystemExit"),
        ("g.py", "import os\ndef h(board): os._exit(0)", "error", "ended Python"),
        ("h.py", "def h(board) return", "error", "SyntaxError"),
        ("i.py", "h = input()", "error", "EOFError"),
        ("j.py", "def h(board):\n  while True: print('x' * 9999)", "timeout", "did not finish"),
        ("k.py", "import time\nall = b'x' * 150_000_000\ntime.sleep(60)", "error", "100 MiB"),
        ("l.py", "def h(board): return h(board)", "error", "RecursionError"),
    ];
    let files = class.map(|(name, text, ..)| (name, text));
    let arguments = "grade '*.py:h' z.py --function h --on jam.txt jam.txt --against blocking --timeout 6s --max-memory 100MiB --format json";
    let ran = search_among(&files, arguments);
    let records = ran.records();
    assert_eq!((ran.code, &*ran.stderr, records.len()), (0, "", class.len() + 1));
    for (record, (name, _, status, words)) in
        records.iter().zip(class.into_iter().chain([("z.py", "", "error", "cannot be read")]))
    {
        assert_eq!(
            (&record["submission"], &record["status"]),
            (&json!(format!("{name}:h")), &json!(status))
        );
        assert!(record["error"].as_str().unwrap_or_default().contains(words), "{record}");
    }
    let found = |at: usize| {
        let fields = ["admissible", "consistent", "dominance", "states"];
        json!([fields.map(|field| &records[at][field]), records[at]["counterexample"]["check"]])
    };
    assert_eq!(found(0), json!([[true, true, "equal", 534], null]));
    assert_eq!(found(1), json!([[false, false, "strict", 534], "admissible"]));
    assert_eq!(found(2), json!([[true, true, "none", 534], "dominates"]));
    assert_eq!([0, 1, 2, 3].map(|at| &records[at]["score"]), [2, 0, 0, 0]);
    assert_eq!([&records[0]["expanded"], &records[2]["expanded"]], [2 * 27, 2 * 101]);
}

#[test]
fn a_sheet_and_gradescope_get_the_same_grades_and_a_name_stays_text() {
    needs_python!();
    let (good, double) = (blocking(1), blocking(2));
    let grade = |format| {
        search_among(
            &[("=1+1.py", &good), ("b.py", &double)],
            &format!("grade =1+1.py:h b.py:h --on jam.txt --format {format}"),
        )
    };
    let sheet = grade("csv");
    let rows: Vec<_> = sheet.stdout.lines().collect();
    assert!(rows.len() == 3 && rows[1].starts_with("'=1+1.py:h,2,ok,true,true,,,27,"), "{rows:?}");

    let results: Value = serde_json::from_str(&grade("gradescope").stdout).unwrap();
    let tests = results["tests"].as_array().unwrap();
    assert_eq!(tests.iter().map(|test| &test["score"]).collect::<Vec<_>>(), [1, 1, 0, 0]);
    assert!(tests[2]["output"].as_str().unwrap().contains("\nEstimate 3. The true distance is 2"));
    assert_eq!([&results["test_name_format"], &results["test_output_format"]], ["text"; 2]);
}

#[test]
fn a_sample_says_so_and_the_search_goes_beyond_it() {
    needs_python!();
    let tiles = "8 6 7\n2 5 4\n3 0 1\n";
    let files = [("a.py", include_str!("../examples/heuristics.py")), ("tiles.txt", tiles)];
    let arguments = "grade a.py:manhattan --on tiles.txt --max-nodes 20000 --format json";
    let graded = search_among(&files, arguments);
    let solved =
        search_among(&files, "tiles.txt --algorithm astar --heuristic manhattan --format json");
    let record = &graded.records()[0];
    assert_eq!(json!([record["exhaustive"], record["score"]]), json!([false, 2]));
    assert_eq!(record["expanded"], solved.records()[0]["expanded"]);
}

#[test]
fn a_sample_that_is_too_small_gives_no_marks() {
    needs_python!();
    let arguments = "grade a.py:h --on jam.txt --max-nodes 200";
    let ran = search_among(&[("a.py", &blocking(1))], arguments);
    assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains("too small"), "{ran:?}");
}

#[test]
fn many_solutions_each_get_a_verdict() {
    let best = "car4 up, car6 left, car5 down, car3 down, car2 right, car1 right, car0 up";
    let long = format!("car0 down, car0 up, {best}");
    let files = [("a.sol", best), ("b.sol", &long), ("c.sol", "")];
    for (arguments, code) in [
        ("a.sol b.sol", 0),
        ("a.sol --shortest", 0),
        ("b.sol a.sol --shortest", 1),
        ("c.sol a.sol", 2),
    ] {
        let ran = search_among(&files, &format!("verify jam.txt {arguments} --format json"));
        let verdicts = ran.records();
        assert_eq!((ran.code, verdicts.len()), (code, arguments.matches(".sol").count()));
        assert_eq!(verdicts.last().unwrap()["optimum"], 7);
    }
}

#[test]
fn only_an_admissible_heuristic_that_is_higher_somewhere_gets_every_point() {
    needs_python!();
    let good = blocking(1);
    let files = [
        ("a.py", &*good),
        ("b.py", "def h(board): return 0"),
        ("c.py", "def h(board): return 1000"),
    ];
    let ran =
        search_among(&files, "grade '*.py:h' --on jam.txt --against zero --format gradescope");
    let results: Value = serde_json::from_str(&ran.stdout).unwrap();
    let scores: Vec<_> =
        results["tests"].as_array().unwrap().iter().map(|test| &test["score"]).collect();
    assert_eq!(scores, [1, 1, 1, 0, 0, 0, 0, 0, 0]);
}

#[test]
fn no_student_is_lost_to_a_name_or_harmed_by_anothers() {
    needs_python!();
    let ann = "from statistics import mean\ndef h(board): return mean([0])";
    let files = [("ann.py", ann), ("statistics.py", "def h(board): return 0"), ("bo.py.txt", ann)];
    let ran = search_among(&files, "grade '*.py:h' --on jam.txt --format json");
    assert_eq!(ran.records().iter().map(|record| &record["status"]).collect::<Vec<_>>(), ["ok"; 3]);
    let ran = search_among(&files[2..], "grade bo.py.txt:h --on jam.txt --format json");
    assert_eq!(ran.records()[0]["status"], "ok");
}

#[test]
fn a_search_that_is_cut_short_keeps_the_audit() {
    needs_python!();
    let arguments = "grade a.py:h --on jam.txt --duplicates tree --format json";
    let ran = search_among(&[("a.py", "def h(board): return 0")], arguments);
    let record = &ran.records()[0];
    assert_eq!(
        json!([record["status"], record["admissible"], record["finished"]]),
        json!(["ok", true, false])
    );
}

#[test]
fn without_python_nobody_is_graded() {
    let ran = run(
        command("grade examples/heuristics.py:blocking --on puzzles/traffic00.txt").env("PATH", ""),
        "",
    );
    assert!(
        cfg!(windows) || (ran.code == 2 && ran.stderr.contains("cannot start Python")),
        "{ran:?}"
    );
}

#[test]
fn each_students_solution_is_held_against_their_own_puzzle() {
    let files = [
        ("boards.txt", "1 2\n0 3\n\n1 0\n3 2\n"),
        ("ann-1.sol", "Name: Ann Lee\nright.\nThat is one move."),
        ("bo-002.sol", "right"),
        ("cy-3.sol", "down"),
    ];
    let ran = search_among(&files, "verify boards.txt '*.sol' --numbered --format csv");
    let rows: Vec<_> = ran.stdout.lines().collect();
    assert_eq!((ran.code, rows[1]), (2, "ann-1.sol,true,true,1,1,1,true,,,"), "{ran:?}");
    assert!(
        rows[2].starts_with("bo-002.sol,false,false") && rows[3].contains("from 1 to 2"),
        "{ran:?}"
    );
}
