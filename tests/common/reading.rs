//! Reading a text as the program reads a file.

use puzzle_search::puzzle::{AnyPuzzle, Context, Input, InputError, Request};
use puzzle_search::{games, lab};

pub(crate) type Options<'a> = &'a [(&'a str, &'a str)];

/// Each puzzle of `text`, whose game is recognised unless `options` name it.
pub(crate) fn read(text: &str, options: Options<'_>) -> Vec<Result<AnyPuzzle, InputError>> {
    let catalog = games::catalog();
    let (game, options): (Vec<_>, Vec<_>) = options.iter().partition(|(name, _)| *name == "game");
    let game = game.first().map(|(_, name): &(_, &str)| catalog.game(name).unwrap());
    let (setup, input) = (super::setup(&options), Input::from_text("file", text));
    lab::jobs(&catalog, game, &setup, std::iter::once(Ok(input))).map(|job| job.puzzle).collect()
}

/// The proven optimum, or none if there is no solution.
fn cost(puzzle: &AnyPuzzle) -> Option<f64> {
    let answer = puzzle.solve(&Request::default(), &Context::default()).unwrap();
    assert!(answer.outcome.solution().is_none_or(|solution| solution.optimal));
    answer.cost.map(puzzle_search::puzzle::Amount::to_f64)
}

#[track_caller]
pub(crate) fn assert_costs(text: &str, options: Options<'_>, expected: &[f64]) {
    let solved = |puzzle: Result<_, _>| puzzle.map(|puzzle| cost(&puzzle).unwrap_or(f64::INFINITY));
    let costs: Vec<_> = read(text, options).into_iter().map(solved).collect();
    assert_eq!(costs, expected.iter().copied().map(Ok).collect::<Vec<_>>(), "{text}");
}

#[track_caller]
pub(crate) fn assert_refused(text: &str, options: Options<'_>, causes: &[&str]) {
    let results = read(text, options);
    let [Err(error)] = &results[..] else { panic!("{text}\n{results:?}") };
    assert!(causes.iter().all(|cause| error.message().contains(cause)), "{text}\n{error}");
}
