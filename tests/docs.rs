//! Runs every `console` block of the manual, and compares what it prints.
//!
//! In the expected output, `[..]` stands for any text within a line, and `...` for any lines.

#![cfg(all(unix, feature = "cli"))]

mod common;

use std::path::Path;
use std::process::Command;

/// Each command of `page`, with the lines that should follow it.
fn transcripts(page: &str) -> Vec<(&str, Vec<&str>)> {
    let mut found: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => found.push((command, Vec::new())),
                None => found.last_mut().expect("a block begins with a command").1.push(line),
            }
        }
    }
    found
}

#[test]
fn the_manual_shows_real_output() {
    check_commands(|command| !command.contains(".py"));
}

#[test]
fn the_manual_shows_real_output_of_python_heuristics() {
    needs_python!();
    // A game in Python needs the package, whose own tests run those commands.
    check_commands(|command| command.contains(".py") && !command.contains("pancakes.py"));
}

fn check_commands(is_chosen: fn(&str) -> bool) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    // The commands run in a folder of their own, which has the samples and an empty `target`.
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("target")).unwrap();
    for linked in ["puzzles", "examples"] {
        std::os::unix::fs::symlink(root.join(linked), folder.path().join(linked)).unwrap();
    }
    let programs = Path::new(env!("CARGO_BIN_EXE_search")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());

    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|file| file.unwrap().path());
    let pages = docs.filter(|file| file.extension().is_some_and(|kind| kind == "md"));
    for page in pages.chain([root.join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        for (command, expected) in transcripts(&text) {
            if !is_chosen(command) {
                continue;
            }
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]).current_dir(&folder);
            shell.env("PATH", &path).env("XDG_CACHE_HOME", folder.path()).env("NO_COLOR", "1");
            let printed = common::run(&mut shell, "").stdout;
            let lines: Vec<_> = printed.trim_end().lines().map(str::trim_end).collect();
            assert!(lines_match(&expected, &lines), "{}: $ {command}\n{printed}", page.display());
        }
    }
}

fn lines_match(expected: &[&str], lines: &[&str]) -> bool {
    match (expected, lines) {
        (["...", rest @ ..], _) => (0..=lines.len()).any(|skip| lines_match(rest, &lines[skip..])),
        ([pattern, rest @ ..], [line, more @ ..]) => {
            line_matches(pattern.trim_end(), line) && lines_match(rest, more)
        }
        _ => lines.is_empty() && expected.iter().all(|line| line.is_empty()),
    }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((head, rest)) = pattern.split_once("[..]") else { return pattern == line };
    line.strip_prefix(head).is_some_and(|tail| {
        (0..=tail.len()).filter_map(|skip| tail.get(skip..)).any(|end| line_matches(rest, end))
    })
}
