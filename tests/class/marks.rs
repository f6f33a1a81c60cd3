//! Which heuristics earn points.

use serde_json::json;

use super::{Folder, GOOD};
use crate::needs_python;

#[test]
fn a_trivial_heuristic_gets_no_points_and_a_weak_one_gets_them() {
    needs_python!();
    let made_of = |estimate: &str| {
        format!("{}\ndef h(b): return {estimate}", GOOD.replace("def h", "def blocking"))
    };
    let class = Folder::with(&[
        ("a.py", &made_of("0")),
        ("b.py", &made_of("min(1, blocking(b))")),
        ("c.py", &made_of("blocking(b) / 1000")),
        ("d.py", &made_of("blocking(b)")),
        ("e.py", &made_of("next(r for r, row in enumerate(b) if '0' in row)")),
    ]);
    let records = class.grade("'*.py:h'");
    let found: Vec<_> = records.iter().map(|one| json!([one["trivial"], one["score"]])).collect();
    assert_eq!(json!(found), json!([[true, 0], [true, 0], [true, 0], [false, 2], [false, 2]]));
    assert!(records.iter().all(|record| record["admissible"] == true));
    for format in ["text", "gradescope"] {
        let ran = class.search(&format!("grade b.py:h --on jam.txt --format {format}"));
        assert!(ran.stdout.contains("This heuristic is trivial"), "{ran:?}");
    }
}

#[test]
fn a_puzzle_on_which_blocking_is_constant_does_not_make_it_trivial() {
    needs_python!();
    let class = Folder::with(&[
        ("open.txt", "AA----\n------\nXX----\n------\n------\n------\n"),
        ("a.py", "def h(board): return int(board[2][5] != 'X')"),
        ("b.py", "def h(board): return 0"),
    ]);
    let records = class.search("grade '*.py:h' --on open.txt --format json").records();
    assert_eq!([&records[0]["score"], &records[1]["score"]], [2, 0], "{records:?}");
}
