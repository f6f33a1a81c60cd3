//! What the program that Cargo builds does with a game in Python. The package's tests run such games.

#![cfg(all(unix, feature = "cli"))]

mod common;

use std::os::unix::fs::PermissionsExt;

use common::{command, run, search};

#[test]
fn a_game_s_file_is_not_read_as_a_puzzle() {
    for name in ["pancakes", "missionaries", "ice"] {
        let ran = search(&format!("examples/{name}.py"));
        assert_eq!((ran.code, &*ran.stdout), (2, ""));
        assert!(ran.stderr.contains(&format!("--game examples/{name}.py")), "{ran:?}");
    }
}

#[test]
fn the_command_goes_to_a_python_that_has_the_package() {
    let folder = tempfile::tempdir().unwrap();
    let python = |name: &str, script: &str| {
        let path = folder.path().join(name);
        std::fs::write(&path, format!("#!/bin/sh\n{script}")).unwrap();
        std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    };
    let search = |arguments| run(command(arguments).env("PATH", folder.path()), "typed\n");

    python("python3", "exit 1");
    let ran = search("grade h.py:h --game mine.py --on a.txt --format gradescope");
    assert_eq!(ran.code, 2);
    assert!(ran.stderr.contains("pip install") && ran.stdout.contains("pip install"), "{ran:?}");

    python(
        "python",
        r#"shift 2; [ $# = 0 ] || { read -r line; printf '%s|' "$line" "$@"; exit 3; }"#,
    );
    let ran = search("play --game mine.py:Mine --board '3 1'");
    assert_eq!((ran.code, &*ran.stdout), (3, "typed|play|--game|mine.py:Mine|--board|3 1|"));
}
