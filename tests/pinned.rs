//! The paths and counts of the shipped puzzles must not change: teachers make answer keys from them.
//!
//! Each line of `pinned.txt` has the arguments of a run, then the [`FIELDS`] of its result, then the
//! CRC-32 of its moves.

#![cfg(feature = "cli")]

mod common;

const FIELDS: &str =
    "algorithm optimal cost lower_bound explored expanded generated reopened peak_frontier";

#[test]
fn paths_and_counts_are_as_pinned() {
    for line in include_str!("pinned.txt").lines() {
        let (arguments, expected) = line.split_once(" => ").unwrap();
        let record = common::search(&format!("{arguments} --format json")).records().remove(0);
        let fields: Vec<_> = FIELDS.split(' ').map(|field| record[field].to_string()).collect();
        let moves = crc32fast::hash(record["moves"].to_string().as_bytes());
        let found = format!("{} {moves:08x}", fields.join(" ").replace('"', ""));
        assert_eq!(found, expected, "{arguments}");
    }
}
