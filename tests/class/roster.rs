//! Every student gets a row.

use super::{Folder, GOOD, assert_says, notebook, rows};
use crate::needs_python;

#[test]
fn every_folder_gets_a_row_whatever_is_in_it() {
    needs_python!();
    let other = format!("{GOOD}# Second try");
    let class = Folder::with(&[
        ("class/ann/lab.py", GOOD),
        ("class/bo/lab.ipynb", &notebook(&[GOOD])),
        ("class/bo/.ipynb_checkpoints/lab-checkpoint.ipynb", &notebook(&[&other])),
        ("class/cy/week 1/lab.py", GOOD),
        ("class/di/LAB.PY", GOOD),
        ("class/ed/my answer.py", GOOD),
        ("class/ed/util.py", "def g(): pass"),
        ("class/flo/", ""),
        ("class/gus/report.pdf", "%PDF"),
        ("class/hal/one.py", GOOD),
        ("class/hal/two.py", &other),
        ("class/kim.py", GOOD),
        ("class/lee.rar", "Rar!\0"),
        ("class/marks.csv", "name,score"),
        ("class/__MACOSX/ann/._lab.py", ""),
    ]);
    class.zip("class/ida/work.zip", r"{'w\\lab.py': GOOD, '__MACOSX/w/._lab.py': ''}");
    class.zip("class/jo.zip", "{'lab.py': GOOD}");
    class.zip("class/ann.zip", "{'lab.py': GOOD}");
    let records = class.grade("'class/*/lab.py:h'");
    assert_eq!(
        rows(&records),
        [
            "class/ann/lab.py:h ok 2 class/ann/lab.py",
            "class/bo/lab.py:h ok 2 class/bo/lab.ipynb",
            "class/cy/lab.py:h ok 2 class/cy/week 1/lab.py",
            "class/di/lab.py:h ok 2 class/di/LAB.PY",
            "class/ed/lab.py:h ok 2 class/ed/my answer.py",
            "class/flo/lab.py:h missing 0 null",
            "class/gus/lab.py:h missing 0 null",
            "class/hal/lab.py:h missing 0 null",
            "class/ida/lab.py:h ok 2 class/ida/work.zip/w/lab.py",
            "class/jo.zip:h ok 2 class/jo.zip/lab.py",
            "class/kim.py:h ok 2 class/kim.py",
            "class/lee.rar:h missing 0 null",
        ]
    );
    assert_says(&records[5], "no file was handed in");
    assert_says(&records[6], "Found: class/gus/report.pdf");
    assert_says(&records[7], "class/hal/one.py, class/hal/two.py");
}

#[test]
fn the_answer_is_found_beside_a_starter_file_an_export_or_an_environment() {
    needs_python!();
    let (starter, book) = ("def h(board):\n    return 0  # To do", notebook(&[GOOD]));
    let class = Folder::with(&[
        ("c/ann/lab.py", starter),
        ("c/ann/lab.ipynb", &book),
        ("c/bo/lab.py", starter),
        ("c/bo/lab (1).py", GOOD),
        ("c/cy/lab.py", starter),
        ("c/cy/example.py", GOOD),
        ("c/di/Work.py", GOOD),
        ("c/di/Work.ipynb", &book),
        ("c/ed/answer.py", GOOD),
        ("c/ed/plot.py", "w = 800\nh = 600"),
    ]);
    let packages = "{f'p/env/lib/{n}.py': '' for n in range(2000)}";
    class
        .zip("c/flo/p.zip", &format!("{{'p/lab.py': GOOD, 'p/env/pyvenv.cfg': '', **{packages}}}"));
    assert_eq!(
        rows(&class.grade("'c/*/lab.py:h'")),
        [
            "c/ann/lab.py:h ok 2 c/ann/lab.ipynb",
            "c/bo/lab.py:h ok 2 c/bo/lab (1).py",
            "c/cy/lab.py:h ok 0 c/cy/lab.py",
            "c/di/lab.py:h ok 2 c/di/Work.py",
            "c/ed/lab.py:h ok 2 c/ed/answer.py",
            "c/flo/lab.py:h ok 2 c/flo/p.zip/p/lab.py",
        ]
    );
}

#[test]
fn another_file_replaces_a_starter_only_if_there_is_no_doubt() {
    needs_python!();
    let starter = "def h(board):\n    return 0\n";
    let mut files = vec![];
    for (student, rest) in [
        ("ann", "from mine import h"),
        ("bo", "from mine import *"),
        ("cy", "import mine\nif mine:\n    h = mine.h"),
    ] {
        files.push((format!("c/{student}/lab.py"), format!("{starter}{rest}")));
        files.push((format!("c/{student}/mine.py"), GOOD.to_owned()));
        files.push((format!("c/{student}/lab (1).py"), "def h(board): return 99".to_owned()));
    }
    for (student, other) in [("di", "lab_example"), ("ed", "test_lab"), ("flo", "Copy of lab")] {
        files.push((format!("c/{student}/lab.py"), format!("{starter}print(dict(h=h))")));
        files.push((format!("c/{student}/{other}.py"), GOOD.to_owned()));
    }
    let class = Folder::with(&[]);
    for (name, text) in &files {
        class.write(name, text);
    }
    let records = class.grade("'c/*/lab.py:h'");
    assert_eq!(
        rows(&records),
        [
            "c/ann/lab.py:h ok 2 c/ann/lab.py",
            "c/bo/lab.py:h ok 2 c/bo/lab.py",
            "c/cy/lab.py:h ok 2 c/cy/lab.py",
            "c/di/lab.py:h missing 0 null",
            "c/ed/lab.py:h missing 0 null",
            "c/flo/lab.py:h ok 2 c/flo/Copy of lab.py",
        ]
    );
    assert_says(&records[3], "c/di/lab.py, c/di/lab_example.py");
}

#[test]
fn a_file_may_have_the_name_of_one_of_the_graders_modules() {
    needs_python!();
    let class = Folder::with(&[("notebook.ipynb", &notebook(&[GOOD])), ("runner.py", GOOD)]);
    assert_eq!(
        rows(&class.grade("'*.py:h'")),
        ["notebook.ipynb:h ok 2 notebook.ipynb", "runner.py:h ok 2 runner.py"]
    );
}

#[test]
fn a_pattern_that_the_shell_expanded_gives_the_same_rows() {
    needs_python!();
    let book = notebook(&[GOOD]);
    let class = Folder::with(&[
        ("a/ann/lab.py", GOOD),
        ("a/bo/lab.py", GOOD),
        ("a/cy/lab.ipynb", &book),
        ("b/ann_lab.py", GOOD),
        ("b/dan_lab.py", GOOD),
        ("b/cy_lab.ipynb", &book),
        ("b/solution.py", GOOD),
    ]);
    for (pattern, expanded) in
        [("a/*/lab.py", "a/ann/lab.py a/bo/lab.py"), ("b/*_lab.py", "b/ann_lab.py b/dan_lab.py")]
    {
        let quoted = rows(&class.grade(&format!("'{pattern}:h'")));
        assert_eq!(quoted.len(), 3, "{quoted:?}");
        assert_eq!(rows(&class.grade(&format!("{expanded} --function h"))), quoted);
    }
    assert_eq!(class.grade("a/ann/lab.py:h a/bo/lab.py:h").len(), 2);
}

#[test]
fn a_flat_class_has_a_row_for_each_student_and_none_for_data() {
    needs_python!();
    let class = Folder::with(&[
        ("c/ann.py", GOOD),
        ("c/ann.pdf", ""),
        ("c/bo.ipynb", &notebook(&[GOOD])),
        ("c/CY.PY", GOOD),
        ("c/di/lab.py", GOOD),
        ("c/ed.py.txt", GOOD),
        ("c/words.txt", ""),
        ("c/data/words.txt", ""),
    ]);
    assert_eq!(
        rows(&class.grade("'c/*.py:h'")),
        [
            "c/CY.PY:h ok 2 c/CY.PY",
            "c/ann.py:h ok 2 c/ann.py",
            "c/bo.ipynb:h ok 2 c/bo.ipynb",
            "c/di:h ok 2 c/di/lab.py",
            "c/ed.py.txt:h ok 2 c/ed.py.txt",
        ]
    );
}

#[test]
fn patterns_of_several_levels_lose_nobody() {
    needs_python!();
    let class = Folder::with(&[
        ("c/mon/ann/lab.py", GOOD),
        ("c/mon/bo/x.txt", ""),
        ("c/tue/cy/Lab.py", GOOD),
        ("c/tue/di/", ""),
    ]);
    let everyone = [
        "c/mon/ann/lab.py:h ok 2 c/mon/ann/lab.py",
        "c/mon/bo/lab.py:h missing 0 null",
        "c/tue/cy/lab.py:h ok 2 c/tue/cy/Lab.py",
        "c/tue/di/lab.py:h missing 0 null",
    ];
    assert_eq!(rows(&class.grade("'c/*/*/lab.py:h'")), everyone);
    assert_eq!(rows(&class.grade("'c/mon/**/lab.py:h'")), everyone[..2]);
    assert_eq!(rows(&class.grade("'c/mon/*/*.py:h'")), [everyone[0], "c/mon/bo:h missing 0 null"]);
}

#[test]
fn a_zip_stays_in_its_folder_and_within_the_limits() {
    needs_python!();
    let class = Folder::with(&[("c/broken/lab.zip", "not a zip")]);
    let outside = class.path("escaped.py");
    class.zip("c/climbs/a.zip", &format!("{{'../../../lab.py': GOOD, {outside:?}: ''}}"));
    class.zip("c/large/a.zip", "{'lab.py': GOOD, 'zeros': bytes(101 << 20)}");
    class.zip("c/many/a.zip", "{'lab.py': GOOD, **{str(n): '' for n in range(2000)}}");
    let records = class.grade("'c/*/lab.py:h'");
    assert_says(&records[0], "c/broken/lab.zip was not unpacked");
    assert_eq!(records[1]["file"], "c/climbs/a.zip/lab.py");
    assert!(!outside.exists());
    for record in &records[2..] {
        assert_says(record, "the limits are 2000 files and 100 MiB");
    }
}
