//! A graph's file gives the graph that is meant, or a refusal that names the cause.

#[path = "../common/mod.rs"]
mod common;
mod dot;
mod estimates;
mod forms;
mod other_lines;
mod positions;
mod round_trip;

use common::reading::{Options, assert_costs, assert_refused, read};
use puzzle_search::puzzle::{AnyPuzzle, Scenery};

const EDGES: &str = "a b 2\nb c 3\nc d 4\na c 6\nd a 1\n";

fn between<'a>(from: &'a str, to: &'a str, directed: &'a str) -> [(&'a str, &'a str); 3] {
    [("from", from), ("to", to), ("directed", directed)]
}

/// The edges of `puzzle` in order, as `a>b:2` if they are directed and as `a-b:2` if not.
fn edges_of(puzzle: &AnyPuzzle) -> String {
    let Some(Scenery::Graph { names, edges, directed, .. }) = puzzle.scenery() else {
        panic!("this is no graph: {}", puzzle.description())
    };
    let joint = if directed { '>' } else { '-' };
    let edge = |&(from, to, cost): &(usize, usize, f64)| {
        format!("{}{joint}{}:{cost}", names[from], names[to])
    };
    edges.iter().map(edge).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_edges(text: &str, options: Options<'_>, expected: &str) {
    let found: Vec<_> = read(text, options)
        .iter()
        .map(|one| one.as_ref().map(edges_of).map_err(ToString::to_string))
        .collect();
    assert_eq!(found, [Ok(expected.to_owned())], "{text}");
}
