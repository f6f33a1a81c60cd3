//! Gradescope always gets a `results.json`.

use serde_json::Value;

use super::{Folder, GOOD, common, notebook};
use crate::needs_python;

/// The score, as Gradescope's specification defines it.
fn score(results: &Value) -> u64 {
    let tests = results["tests"].as_array().unwrap();
    assert!(results["score"].is_number() || !tests.is_empty(), "{results}");
    let of_tests = || tests.iter().map(|test| test["score"].as_u64().unwrap()).sum();
    results["score"].as_u64().unwrap_or_else(of_tests)
}

#[test]
fn a_list_of_packages_is_no_puzzle_and_a_notebook_stands_for_the_file() {
    needs_python!();
    let folder = Folder::with(&[
        ("requirements.txt", "numpy\n"),
        ("submission/Lab 1.ipynb", &notebook(&[GOOD])),
    ]);
    let ran = folder.search("grade submission/lab.py:h --on '*.txt' --format gradescope");
    let results = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((ran.code, score(&results)), (0, 2), "{ran:?}");
    assert_eq!(results["output"], "The file that was graded is submission/Lab 1.ipynb.");
}

#[test]
fn whatever_goes_wrong_the_results_say_so() {
    needs_python!();
    let folder = Folder::with(&[("lab.py", GOOD), ("notes.txt", "Dear class")]);
    for (arguments, has_python, words) in [
        ("lab.py:h --on notes.txt", true, "notes.txt"),
        ("lab.py:h --on jam.txt --against nothing", true, "nothing"),
        ("lab.py --on jam.txt", true, "names no function"),
        ("lab.py:h --on jam.txt --timeout soon", true, "soon"),
        ("lab.py:h --on jam.txt", false, "cannot start Python"),
    ] {
        let mut command = folder.command(&format!("grade {arguments} --format gradescope"));
        let ran = common::run(if has_python { &mut command } else { command.env("PATH", "") }, "");
        let results = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!((ran.code, score(&results)), (2, 0));
        assert!(results["output"].as_str().unwrap().contains(words), "{results}");
    }
}
