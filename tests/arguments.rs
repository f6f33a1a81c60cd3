//! What an argument means never depends on which files exist.

#![cfg(feature = "cli")]

mod common;

use common::{command, run, sample};

#[test]
fn a_file_with_the_name_of_a_value_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("graph.json", &sample("graph00.json"));
    let printed = |arguments: &str| {
        let ran = run(command(arguments).current_dir(folder.path()), "");
        assert_eq!(ran.code, 0, "{arguments}: {ran:?}");
        ran.stdout.split("\"seconds\"").next().unwrap().to_owned()
    };
    for (arguments, name, text) in [
        ("compare graph.json --from B --algorithm ucs --format json", "B", ""),
        ("--board 'S G 2' --from S --to G --directed true --estimates S=1,G=0", "S=1,G=0", "S 1"),
        ("verify graph.json --order SCBADEG", "SCBADEG", "S A G"),
        ("--board '1 2 / 0 3' --goal 1,2,0,3", "1,2,0,3", "1 2\n3 0"),
    ] {
        let before = printed(arguments);
        write(name, text);
        assert_eq!(printed(arguments), before);
    }
    write("ada", "S C B A D E G");
    assert_eq!(printed("verify graph.json --order ./ada"), "Correct.\n");
    let typed = run(command("verify graph.json --order ann").current_dir(folder.path()), "");
    assert!(typed.code == 2 && typed.stderr.contains("write `./ann`"), "{typed:?}");
}

#[test]
fn short_help_fits_one_screen_and_long_help_has_the_rest() {
    let help = |arguments: &str| run(command(arguments).env("COLUMNS", "200"), "");
    let top = help("-h").stdout;
    let bare = help("");
    assert_eq!((bare.code, &bare.stderr), (2, &top));

    let long = help("--help").stdout;
    let listed = long.split("Commands:\n").nth(1).unwrap().lines();
    let names = listed.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").collect();
    assert!(names.len() > 10 && names.iter().all(|name| top.contains(name)), "{top}");
    for name in names.into_iter().chain(["", "tables build", "tables remove"]) {
        let (short, long) = (help(&format!("{name} -h")), help(&format!("{name} --help")));
        let text = &short.stdout;
        assert_eq!((short.code, long.code), (0, 0));
        assert!(text.lines().count() <= 24 && text.lines().all(|line| line.len() <= 80), "{text}");
        assert!(text.contains("Examples:") && text.contains(" --help`"), "{text}");
        assert!(long.stdout.contains("Examples:"), "{long:?}");
        assert_eq!(long.stdout, help(&format!("help {name}")).stdout);
    }
    assert!(long.contains("--tie-break") && long.contains("anytime"));
    assert!(!help("view --help").stdout.contains("anytime"));
}

#[test]
fn a_wrong_limit_is_explained() {
    for (option, values, advice) in [
        ("threads", ["0", "all", "1.5", "-1"], "a whole number, 1 or more"),
        ("max-nodes", ["1e6", "1,000", "10k", "-5"], "a whole number in digits"),
        ("max-memory", ["0", "1,5GB", "50%", "-1"], "a size such as"),
    ] {
        for value in values {
            let ran = run(&mut command(&format!("--{option} {value} puzzles/traffic00.txt")), "");
            assert!(ran.code == 2 && ran.stderr.contains(advice), "{ran:?}");
        }
    }
}
