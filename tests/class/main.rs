//! Grading a class as it really hands work in. These need `python3`.

#![cfg(all(feature = "cli", unix))]

mod assignment;
#[path = "../common/mod.rs"]
mod common;
mod gradescope;
mod isolation;
#[cfg(target_os = "linux")]
mod linux;
mod marks;
mod notebooks;
mod roster;

use std::path::PathBuf;
use std::process::Command;

use common::Ran;
use serde_json::{Value, json};

/// The blocking heuristic, with which A* expands 27 nodes on `jam.txt`.
const GOOD: &str = "
def h(board):
    top = next(r for r, row in enumerate(board) if '0' in row)
    lane = board[top].index('0')
    return top + len({row[lane] for row in board[:top]} - {'-'})
";

/// A temporary folder that has `jam.txt`.
struct Folder(tempfile::TempDir);

impl Folder {
    /// A name that ends in `/` is an empty folder.
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("jam.txt", &common::sample("traffic00.txt"));
        for (name, text) in files {
            folder.write(name, text);
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        std::fs::create_dir_all(self.path(folder)).unwrap();
        if !file.is_empty() {
            std::fs::write(self.path(name), text).unwrap();
        }
    }

    /// `members` is a Python dictionary of names and contents, which may use `GOOD`.
    fn zip(&self, name: &str, members: &str) {
        self.write(name, "");
        let script = format!(
            "import sys, zipfile\nGOOD = sys.argv[2]\nwith zipfile.ZipFile(sys.argv[1], 'w', 8) as z:\n  for one in {members}.items(): z.writestr(*one)"
        );
        let made =
            Command::new("python3").args(["-c", &script]).arg(self.path(name)).arg(GOOD).status();
        assert!(made.unwrap().success());
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = common::command(arguments);
        command.current_dir(&self.0);
        command
    }

    fn search(&self, arguments: &str) -> Ran {
        common::run(&mut self.command(arguments), "")
    }

    fn grade(&self, submissions: &str) -> Vec<Value> {
        let ran =
            self.search(&format!("grade {submissions} --on jam.txt --timeout 5m --format json"));
        assert_eq!(ran.code, 0, "{ran:?}");
        ran.records()
    }
}

/// For each record, its submission, status, score and file.
fn rows(records: &[Value]) -> Vec<String> {
    let cell = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned);
    let row =
        |record: &Value| ["submission", "status", "score", "file"].map(|key| cell(&record[key]));
    records.iter().map(|record| row(record).join(" ")).collect()
}

#[track_caller]
fn assert_says(record: &Value, words: &str) {
    assert!(record["error"].as_str().unwrap_or_default().contains(words), "{record}");
}

fn notebook(code_cells: &[&str]) -> String {
    let cell = |code: &&str| json!({"cell_type": "code", "source": code.split_inclusive('\n').collect::<Vec<_>>()});
    let text = json!({"cell_type": "markdown", "source": "def h(board): return 99"});
    let cells: Vec<_> = code_cells.iter().map(cell).chain([text]).collect();
    json!({"nbformat": 4, "cells": cells}).to_string()
}

fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

fn scores(records: &[Value]) -> Vec<u64> {
    records.iter().map(|record| record["score"].as_u64().unwrap()).collect()
}
