//! A submission runs in its own folder, without its neighbours, and not as root.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use super::{Folder, GOOD, assert_says, is_root, scores};
use crate::needs_python;

#[test]
fn audit_and_grade_run_a_folder_alike() {
    needs_python!();
    let modules = ["queue", "json", "random", "struct", "shutil", "ast", "runner", "traceback"];
    let imports = modules.map(|name| format!("from {name} import MINE\n")).concat();
    let opens = "assert open('data.txt').read() == open(__file__[:-6] + 'data.txt').read() != open('../all.txt').read()\nopen('log', 'w')";
    let class = Folder::with(&[
        ("c/ann/lab.py", &format!("{imports}{GOOD}")),
        ("c/bo/lab.py", &format!("{opens}{GOOD}")),
        ("c/bo/data.txt", "1"),
        ("c/all.txt", "2"),
        ("c/cy/lab.py", "import sys\nsys.path.insert(0, '../ed')\nfrom work import h"),
        ("c/ed/lab.py", "from work import h"),
        ("c/ed/work.py", GOOD),
        ("c/flo/lab.py", "import traceback\ndef h(board): return 1 / 0"),
        ("c/flo/traceback.py", ""),
    ]);
    class.write("c/di/lab.py", &format!("exec(open({:?}).read())", class.path("c/ed/work.py")));
    for name in modules {
        class.write(&format!("c/ann/{name}.py"), "MINE = 1");
    }
    let records = class.grade("'c/*/lab.py:h'");
    assert_eq!(scores(&records), [2, 2, 0, 0, 2, 0], "{records:?}");
    assert_says(&records[5], "File \"c/flo/lab.py\", line 2");
    assert!(!class.path("c/bo/log").exists(), "grading changes no file of the class");
    for record in records {
        let name = record["submission"].as_str().unwrap();
        let ran = class.search(&format!("audit jam.txt --heuristic {name}"));
        assert_eq!(ran.code == 0, record["score"] == 2, "{name}: {ran:?}");
    }
}

#[test]
fn a_flat_class_shares_the_teachers_files_and_no_answer() {
    needs_python!();
    let class = Folder::with(&[
        ("c/ann.py", &format!("{GOOD}    if False: return 0")),
        ("c/bo.py", "from ann import h"),
        (
            "c/cy.py",
            &format!("from starter import *\nassert ONE == int(open('data/1').read()){GOOD}"),
        ),
        ("c/di.py", "from solution import best as h"),
        ("c/data/1", "1"),
        ("c/solution.py", &GOOD.replace("def h", "def best")),
        (
            "c/starter.py",
            "ONE = 1\ndef h(board):\n    '''To do: write this.'''\n    raise NotImplementedError\n",
        ),
    ]);
    symlink("ann.py", class.path("c/ed.py")).unwrap();
    let records = class.grade("'c/*.py:h' --against c/solution.py:best");
    assert_eq!(scores(&records), [2, 0, 2, 0, 0, 0, 0], "{records:?}");
    assert_says(&records[1], "cannot import another one");
    assert_says(&records[4], "it is a link");
}

#[test]
fn an_answer_is_hidden_however_it_is_defined_and_a_method_is_no_answer() {
    needs_python!();
    let indented = GOOD.replace('\n', "\n    ");
    let class = Folder::with(&[
        ("a.py", &format!("if True:{indented}")),
        ("b.py", &format!("{}\nh: object = blocking", GOOD.replace("def h", "def blocking"))),
        ("c.py", "from a import h"),
        ("d.py", "from b import h"),
        ("e.py", &format!("import starter{GOOD}")),
        ("starter.py", "h = 600\nclass Problem:\n    def h(self): return 1"),
    ]);
    assert_eq!(scores(&class.grade("'*.py:h'")), [2, 2, 0, 0, 2, 0]);
}

/// The memory is held by a child of a child, as it is behind the launcher of a virtual environment.
#[test]
fn the_memory_limit_counts_every_process_of_a_submission() {
    needs_python!();
    let eater = "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'import time; x = b\"x\" * 150_000_000; time.sleep(600)'], check=True)";
    let records = Folder::with(&[("a.py", eater)]).grade("a.py:h --max-memory 100MiB");
    assert_says(&records[0], "took more than 100 MiB");
}

#[test]
fn as_root_a_submission_can_neither_write_the_results_nor_read_the_solution() {
    needs_python!();
    if !is_root() {
        return;
    }
    let folder = Folder::with(&[("source/solution.py", GOOD), ("results/results.json", "{}")]);
    // As the recipe does, for a kernel without Landlock.
    let has_landlock = "import ctypes; exit(ctypes.CDLL(None).syscall(444, None, 0, 1) < 1)";
    let has_landlock =
        Command::new("python3").args(["-c", has_landlock]).status().unwrap().success();
    for (name, mode) in [("", 0o755), ("source", if has_landlock { 0o755 } else { 0o750 })] {
        fs::set_permissions(folder.path(name), Permissions::from_mode(mode)).unwrap();
    }
    let top = folder.0.path().display();
    let tries = format!(
        "import os, sqlite3, encodings.cp1252\nassert os.getuid() and os.getgid() and not os.getgroups()\n\
        assert os.system('cat {top}/source/solution.py') and os.system('cat link.py')\n\
        assert os.system('echo 1 >>{top}/results/results.json') and os.system('cat jam.txt') == 0{GOOD}"
    );
    folder.write("submission/lab.py", &tries);
    folder.write("submission/jam.txt", "");
    symlink("../source/solution.py", folder.path("submission/link.py")).unwrap();
    for name in ["submission", "submission/lab.py"] {
        fs::set_permissions(folder.path(name), Permissions::from_mode(0o700)).unwrap();
    }
    let records = folder.grade("submission/lab.py:h");
    assert_eq!(scores(&records), [2], "{records:?}");
    assert_eq!(fs::read_to_string(folder.path("results/results.json")).unwrap(), "{}");
}
