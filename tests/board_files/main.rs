//! A board, in each form and however it is saved, is read as itself and as no other game.

#[path = "../common/mod.rs"]
mod common;
mod courses;
mod forms;
mod samples;

use puzzle_search::puzzle::{AnyPuzzle, Input, InputError};
use puzzle_search::{Problem, games, lab};

type Options<'a> = &'a [(&'a str, &'a str)];

/// Each puzzle of `text`. Without a `game`, it is recognised.
fn read(
    game: Option<&str>,
    text: &str,
    options: Options<'_>,
) -> Vec<Result<AnyPuzzle, InputError>> {
    let (catalog, setup) = (games::catalog(), common::setup(options));
    let (game, input) =
        (game.map(|name| catalog.game(name).unwrap()), Input::from_text("file", text));
    lab::jobs(&catalog, game, &setup, std::iter::once(Ok(input))).map(|job| job.puzzle).collect()
}

/// The cells of its drawing, row by row. Only in Sokoban is a space a cell.
fn cells(puzzle: &AnyPuzzle) -> Vec<Vec<String>> {
    let drawing = puzzle.draw(&puzzle.start());
    let row = |line: &str| match puzzle.game() {
        game if game != "sokoban" && line.contains(' ') => {
            line.split_whitespace().map(String::from).collect()
        }
        _ => line.chars().map(String::from).collect(),
    };
    drawing.lines().filter(|line| !line.contains('|')).map(row).collect()
}
