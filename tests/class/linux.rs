//! The isolation of a submission that only Linux gives.

use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::{Folder, GOOD, common, scores};
use crate::needs_python;

#[test]
fn modules_under_a_folder_that_only_its_owner_can_enter_are_imported() {
    needs_python!();
    let folder =
        Folder::with(&[("home/lib/course.py", GOOD), ("ann/lab.py", "from course import h")]);
    fs::set_permissions(folder.path("home"), Permissions::from_mode(0o700)).unwrap();
    let mut command = folder.command("grade ann/lab.py:h --on jam.txt --format json");
    command.env("PYTHONPATH", folder.path("home/lib")).env("TMPDIR", folder.path("home"));
    let ran = common::run(&mut command, "");
    assert_eq!(scores(&ran.records()), [2], "{ran:?}");
}

/// The submission and its child hold a named pipe open, which ends only when both have.
#[test]
fn no_signal_leaves_a_submission_its_children_or_its_copy() {
    needs_python!();
    for signal in common::fatal_signals() {
        let (folder, shared) = (Folder::with(&[]), tempfile::tempdir_in("/tmp").unwrap());
        let pipe = shared.path().join("pipe");
        assert!(Command::new("mkfifo").args(["-m", "666"]).arg(&pipe).status().unwrap().success());
        fs::set_permissions(shared.path(), Permissions::from_mode(0o755)).unwrap();
        let looping = format!(
            "import os, subprocess, time\npipe = open({pipe:?}, 'w')\n\
            subprocess.Popen(['sleep', '600'], stdout=pipe, start_new_session=True)\n\
            print(os.getcwd(), file=pipe, flush=True)\ntime.sleep(600)"
        );
        folder.write("a.py", &looping);
        let mut grade =
            folder.command("grade a.py:h --on jam.txt --timeout 10m --format gradescope");
        let grade = grade.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(fs::File::open(&pipe).unwrap()).lines();
        let copy = lines.next().unwrap().unwrap();
        kill_process(Pid::from_child(&grade), signal).unwrap();
        let printed = grade.wait_with_output().unwrap().stdout;
        assert!(
            signal != Signal::TERM || serde_json::from_slice::<serde_json::Value>(&printed).is_ok()
        );
        assert!(lines.next().is_none());
        while fs::exists(&copy).unwrap() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    }
}
