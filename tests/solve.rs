//! Solving from the command line: output, exit codes, batches, limits and the table cache.

#![cfg(feature = "cli")]

mod common;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use common::{command, run, search};
use serde_json::{Value, json};

const HARD: &str = "puzzles/fifteen05.txt";

fn field(ran: &common::Ran, name: &str) -> Value {
    ran.records().iter().map(|record| record[name].clone()).collect()
}

#[test]
fn rush_hour_prints_what_the_assignment_asks() {
    let rows = ["--B---", "--B---", "XXB---", "--AA--", "------", "------"];
    let escape = puzzle_search::games::rushhour::rushhour(0, &rows).unwrap().unwrap();
    let ran = search(&format!("--game rushhour --heuristic 0 --board '{}'", json!(rows)));
    assert_eq!((ran.code, &ran.stdout), (0, &format!("{escape}\n")));
    assert!(ran.stdout.starts_with("--B---\n--B---\nXXB---\n--AA--\n------\n------\n\n--B---"));
    assert_eq!(search(&format!("--heuristic 0 --board {}", rows.join("/"))).stdout, ran.stdout);
}

#[test]
fn a_printed_solution_reads_back_board_by_board() {
    for file in ["traffic00.txt", "rushhour00.txt", "fifteen01.txt", "klotski01.txt"] {
        let printed = search(&format!("puzzles/{file}")).stdout;
        let moves =
            printed.split("Total moves: ").nth(1).unwrap().lines().next().unwrap().parse().unwrap();
        let again = run(&mut command("--format json --max-nodes 0 -"), &printed);
        assert_eq!(again.records().len(), 1_usize.saturating_add(moves), "{file}");
        assert!(again.stderr.is_empty(), "{}", again.stderr);
    }
}

#[test]
fn a_batch_keeps_its_order_and_ends_in_its_worst_result() {
    let (solved, unsolvable, stopped, bad) = ("1 2 0 3", "2 1 3 0", "8 6 7 2 5 4 3 0 1", "1 1 2 0");
    for (lines, code, statuses) in [
        (vec![solved, solved], 0, json!(["solved", "solved"])),
        (vec![unsolvable, solved], 1, json!(["unsolvable", "solved"])),
        (vec![stopped, unsolvable], 3, json!(["limit", "unsolvable"])),
        (vec![stopped, bad, solved], 2, json!(["limit", "invalid", "solved"])),
    ] {
        let ran = run(
            &mut command("--game fifteen --max-nodes 50 --threads 3 --format json -"),
            lines.join("\n\n"),
        );
        assert_eq!((ran.code, field(&ran, "status")), (code, statuses));
    }
    let ran = search("missing.txt puzzles/traffic00.txt --format json");
    assert_eq!((ran.code, field(&ran, "status")), (2, json!(["invalid", "solved"])));
}

#[test]
fn threads_change_no_result() {
    let boards: String = (0..40)
        .map(|seed| json!({"size": 3, "moves": 99, "seed": seed}).to_string() + "\n")
        .collect();
    let with = |threads| {
        run(&mut command(&format!("--algorithm idastar --threads {threads} -")), &boards).stdout
    };
    assert_eq!(with(1).lines().count(), 40);
    assert_eq!(with(1), with(4));
}

#[test]
fn a_scenario_has_the_lengths_that_its_file_states() {
    let stated = common::sample("field.map.scen");
    let ran = search("--format json puzzles/field.map.scen");
    assert_eq!(ran.records().len(), 4);
    for (record, line) in ran.records().iter().zip(stated.lines().skip(1)) {
        let length: f64 = line.rsplit('\t').next().unwrap().parse().unwrap();
        assert!((record["cost"].as_f64().unwrap() - length).abs() < 1e-6, "{line}");
    }
}

#[test]
fn a_wrong_command_line_names_the_fault() {
    for (arguments, fault) in [
        ("--game traffic play puzzles/traffic00.txt", "the command comes first"),
        ("--heuristic manhattan puzzles/traffic00.txt", "it has zero, blocking, better, pdb"),
        ("bfs puzzles/traffic00.txt", "did you mean `--algorithm bfs`"),
        ("--algorithm bfs --heuristic blocking puzzles/traffic00.txt", "bfs takes no heuristic"),
        (
            "--algorithm idastar --duplicates lazy puzzles/traffic00.txt",
            "does not take --duplicates lazy",
        ),
        ("--weight 0.5 puzzles/traffic00.txt", "from 1"),
        ("--metric slides puzzles/fifteen00.json", "--metric is steps"),
        ("--goal spiral puzzles/traffic00.txt", "no option --goal"),
        ("--frontier buckets puzzles/graph01.json", "use the heap"),
        ("--heuristic manhattan puzzles/field.map.scen", "overestimates"),
        ("--max-memory 512 puzzles/traffic00.txt", "give a unit"),
        ("puzzles/field.map", "--from"),
        ("puzzles", "cannot be read"),
        ("--stats", "no puzzle was given"),
    ] {
        let ran = search(arguments);
        assert!(ran.code == 2 && ran.stderr.contains(fault), "{arguments}: {ran:?}");
    }
}

#[test]
fn a_files_name_cannot_command_the_terminal() {
    let ran =
        run(command("puzzles/traffic00.txt").arg("\x1b[2J\nx").env("CLICOLOR_FORCE", "1"), "");
    assert!(ran.stdout.contains(r"\u{1b}[2J\nx #1: invalid"), "{}", ran.stdout);
    assert!(!ran.stderr.contains("\x1b[2J"));
}

#[test]
fn each_limit_stops_with_counts_and_advice() {
    for (limit, name, advice) in [
        ("--max-nodes 1000", "nodes", "--algorithm astar"),
        ("--timeout 50ms", "time", "--timeout"),
        ("--max-memory 2MiB", "memory", "--algorithm idastar"),
    ] {
        let ran = search(&format!("--algorithm bfs {limit} --format json {HARD}"));
        let record = &ran.records()[0];
        assert_eq!(
            (ran.code, &record["status"], &record["limit"]),
            (3, &json!("limit"), &json!(name))
        );
        assert!(record["message"].as_str().unwrap().contains(advice), "{record}");
    }
}

#[test]
fn a_puzzle_that_fits_in_memory_alone_is_solved_beside_others() {
    let arguments = "--algorithm bfs --max-memory 14MiB --format json";
    let alone = search(&format!("{arguments} puzzles/fifteen03.txt"));
    let together =
        search(&format!("{arguments} --threads 3 {}", "puzzles/fifteen03.txt ".repeat(3)));
    assert_eq!((alone.code, together.code, field(&together, "cost")), (0, 0, json!([24, 24, 24])));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command(&"puzzles/traffic00.txt ".repeat(3000));
    let mut child = child.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}

#[cfg(target_os = "linux")]
#[test]
fn the_systems_own_limits_end_in_a_message() {
    let in_shell = |script: &str| {
        let mut shell = std::process::Command::new("sh");
        run(
            shell
                .args(["-c", script, env!("CARGO_BIN_EXE_search")])
                .current_dir(env!("CARGO_MANIFEST_DIR")),
            "",
        )
    };
    let large = r#"'{"size": 20, "moves": 999, "seed": 1}'"#;
    let starved = in_shell(&format!("ulimit -v 150000; exec $0 --algorithm bfs --board {large}"));
    assert!(starved.code == 3 && starved.stdout.contains("memory ran out"), "{starved:?}");
    let full = in_shell("exec $0 puzzles/traffic00.txt > /dev/full");
    assert!(full.code == 2 && full.stderr.contains("cannot write"), "{full:?}");
}

#[cfg(unix)]
#[test]
fn an_interrupt_still_prints_the_counts() {
    let mut child = command(&format!(
        "--algorithm iddfs --threads 2 --format json puzzles/fifteen00.json {HARD}"
    ));
    let mut child = child.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("solved"));
    // Lets the second search begin; it would run for years.
    std::thread::sleep(std::time::Duration::from_millis(500));
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert!(lines.next().unwrap().unwrap().contains(r#""status":"interrupted""#));
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()), Some(2));
}

#[test]
fn a_table_of_an_earlier_layout_is_not_read() {
    let cache = tempfile::tempdir().unwrap();
    let earlier = puzzle_search::puzzle::TableCache::in_folder(cache.path().join("puzzle-search"));
    for (name, bytes) in [("2tiles-0000048", 72), ("6tiles-00001b6", 30_324)] {
        let (name, limits) =
            (format!("fifteen-3x3-blank0-{name}-v1"), puzzle_search::engine::Limits::default());
        earlier.get(&name, &limits, || Ok(vec![0x77; bytes])).unwrap();
    }
    let mut search = command("--quiet --heuristic pdb puzzles/fifteen03.txt");
    assert!(run(search.env("XDG_CACHE_HOME", cache.path()), "").stdout.contains("Total moves: 24"));
    assert_eq!(earlier.files().unwrap().len(), 2 + 3);
}

#[test]
fn the_table_cache_never_changes_a_result() {
    let cache = tempfile::tempdir().unwrap();
    let with_cache =
        |folder: &Path, arguments| run(command(arguments).env("XDG_CACHE_HOME", folder), "");
    let solve =
        |folder: &Path| with_cache(folder, "--quiet --heuristic pdb puzzles/fifteen03.txt").stdout;
    let tables = || {
        let files = std::fs::read_dir(cache.path().join("puzzle-search")).unwrap();
        let mut files: Vec<_> = files
            .map(|file| file.unwrap().path())
            .map(|path| (std::fs::read(&path).unwrap(), path))
            .collect();
        files.sort();
        files
    };
    // Several processes build at once.
    let answers = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| solve(cache.path()))).map(|run| run.join().unwrap())
    });
    let (expected, built) = (&answers[0], tables());
    assert!(
        expected.contains("Total moves: 24") && answers.iter().all(|answer| answer == expected)
    );
    assert_eq!(built.len(), 3);

    let (bytes, path) = &built[0];
    let mut flipped = bytes.clone();
    flipped[bytes.len() - 3] ^= 1;
    for damaged in [&bytes[..bytes.len() / 2], &[], &flipped, &built[1].0] {
        std::fs::write(path, damaged).unwrap();
        assert_eq!(&solve(cache.path()), expected);
        assert!(tables() == built, "the table is built again");
    }
    // A file in place of the folder is a cache that cannot be written, even by root.
    assert_eq!(&solve(path), expected);
    assert_eq!(with_cache(path, "tables build --size 3x3").code, 2);

    assert!(with_cache(cache.path(), "tables").stdout.starts_with("3 tables"));
    assert!(with_cache(cache.path(), "tables remove --all").stdout.starts_with("0 tables"));
    let stopped = with_cache(cache.path(), "tables build --heuristic pdb-large --max-memory 12MiB");
    assert!(stopped.code == 3 && stopped.stderr.contains("a larger --max-memory"), "{stopped:?}");
    assert_eq!(with_cache(cache.path(), "puzzles/fifteen03.txt").code, 0);
    assert!(tables().is_empty(), "a 3x3 board waits for no table, and a stopped build leaves none");
    assert!(with_cache(cache.path(), "tables build --size 3x3").stdout.starts_with("3 tables"));
}

#[test]
fn list_and_completions_know_every_game() {
    let (list, script) = (search("list").stdout, search("completions bash").stdout);
    for game in puzzle_search::games::catalog().games() {
        assert!(list.contains(game.about()) && script.contains(game.name()));
    }
}
