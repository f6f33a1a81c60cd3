//! A graph's file gives the graph that is meant, or a refusal that names the cause.

#[path = "../common/mod.rs"]
mod common;
mod dot;
mod estimates;
mod forms;
mod other_lines;
mod round_trip;

use puzzle_search::puzzle::{AnyPuzzle, Context, Input, InputError, Request, Scenery};
use puzzle_search::{games, lab};

type Options<'a> = &'a [(&'a str, &'a str)];

/// Each puzzle of `text`, whose game is recognised unless `options` name it.
fn read(text: &str, options: Options<'_>) -> Vec<Result<AnyPuzzle, InputError>> {
    let catalog = games::catalog();
    let (game, options): (Vec<_>, Vec<_>) = options.iter().partition(|(name, _)| *name == "game");
    let game = game.first().map(|(_, name): &(_, &str)| catalog.game(name).unwrap());
    let (setup, input) = (common::setup(&options), Input::from_text("file", text));
    lab::jobs(&catalog, game, &setup, std::iter::once(Ok(input))).map(|job| job.puzzle).collect()
}

fn cost(puzzle: &AnyPuzzle) -> Option<f64> {
    let answer = puzzle.solve(&Request::default(), &Context::default()).unwrap();
    assert!(answer.outcome.solution().is_none_or(|solution| solution.optimal));
    answer.cost.map(puzzle_search::puzzle::Amount::to_f64)
}

#[track_caller]
fn assert_costs(text: &str, options: Options<'_>, expected: &[f64]) {
    let solved = |puzzle: Result<_, _>| puzzle.map(|puzzle| cost(&puzzle).unwrap_or(f64::INFINITY));
    let costs: Vec<_> = read(text, options).into_iter().map(solved).collect();
    assert_eq!(costs, expected.iter().copied().map(Ok).collect::<Vec<_>>(), "{text}");
}

#[track_caller]
fn assert_refused(text: &str, options: Options<'_>, causes: &[&str]) {
    let results = read(text, options);
    let [Err(error)] = &results[..] else { panic!("{text}\n{results:?}") };
    assert!(causes.iter().all(|cause| error.message().contains(cause)), "{text}\n{error}");
}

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
