//! The Fifteen Puzzle, at any size: slide the numbered tiles into order.

mod arrangement;
mod generate;
mod grammar;
mod heuristics;
mod packing;
mod pdb;
mod place_tile;
mod puzzle;
mod read;
mod recipe;
mod row_by_row;
mod rules;
mod slide;

use self::arrangement::{Arrangement, Goal};
use self::packing::{Packing, Wide};
use self::rules::Tiles;
use super::options::{self, option_error};
use crate::puzzle::{AnyPuzzle, Game, GameOption, Input, InputError, Setup};

const GOAL: GameOption = GameOption::new(
    "goal",
    "GOAL",
    "Where the tiles belong: blank-last (the default), blank-first, spiral, a board such as 1,2/3,0, or a file that holds one",
);

/// The game, for a [`Catalog`](crate::puzzle::Catalog).
#[must_use]
pub fn game() -> Game {
    let about = "The Fifteen Puzzle, at any size: slide the tiles into order";
    let game = Game::streaming::<Tiles<u64>, _>("fifteen", about, |setup| {
        let (goal, size) = (goal(setup)?, options::size(setup)?);
        let (is_given, mut reader) = (setup.get(GOAL.name).is_some(), None);
        Ok(move |input: &mut Input| {
            let reader = reader.get_or_insert_with(|| read::Reader::new(input, size, goal.clone()));
            let Some(found) = reader.next(input)? else { return Ok(None) };
            let start = &found.board;
            let in_file = found.goal.filter(|_| !is_given).map(Goal::Given);
            let (own, rows, cols) = (in_file.as_ref().unwrap_or(&goal), start.rows, start.cols);
            let name = goal_name(own);
            let description = format!("a {rows}x{cols} board of tiles; the goal is {name}");
            let puzzle = packed(start, &own.arrangement(rows, cols)?).read_as(description);
            Ok(Some(if in_file.is_some() { puzzle.with_option(GOAL.name, &name) } else { puzzle }))
        })
    });
    let options = [GOAL, options::SIZE, options::STEPS_ONLY, GameOption::SYMBOLS];
    let game = options.into_iter().fold(game, Game::option);
    game.recognised_with(|input, _| read::resembles(input))
        .with_solved_board(|setup| goal_board(setup).map(|board| packed(&board, &board)))
        .with_generator(generate::board)
        .with_small_space(generate::small_space)
}

/// The goal itself: 4x4, unless an option says otherwise.
fn goal_board(setup: &Setup) -> Result<Arrangement, InputError> {
    let goal = goal(setup)?;
    let usual = if let Goal::Given(given) = &goal { (given.rows, given.cols) } else { (4, 4) };
    let (rows, cols) = options::size(setup)?.unwrap_or(usual);
    if rows.min(cols) < 2 {
        return Err(InputError::new("a board of tiles has at least two rows and two columns"));
    }
    goal.arrangement(rows, cols)
}

fn goal(setup: &Setup) -> Result<Goal, InputError> {
    let Some(name) = setup.get(GOAL.name) else { return Ok(Goal::BlankLast) };
    if let Some((_, goal)) = Goal::NAMED.into_iter().find(|(known, _)| *known == name) {
        return Ok(goal);
    }
    // Only the text decides, and never which files exist.
    // A board may have one letter, as its blank.
    let is_board = name.contains([',', ' ', '/'])
        && name.matches(char::is_alphabetic).count() <= usize::from(name.contains([',', ' ']));
    let mut input = if is_board && !name.starts_with("./") && !name.starts_with("../") {
        Input::from_text("--goal", name.replace('/', "\n"))
    } else {
        let expected = " is blank-last, blank-first, spiral, a board or a file";
        Input::open(name)
            .map_err(|error| option_error(&GOAL, format!("{expected}, but {error}")))?
    };
    let found = read::Reader::new(&mut input, None, Goal::BlankLast).next(&mut input);
    let found = input.take_failure().map_or(found, Err);
    let found = found
        .and_then(|found| found.ok_or_else(|| InputError::new("there is no goal board in it")));
    let goal = found.map(|found| found.goal.unwrap_or(found.board));
    goal.map(Goal::Given).map_err(|error| error.in_file(input.name()))
}

/// The value of `--goal` that gives `goal`, such as `spiral` or `1,2/3,0`.
fn goal_name(goal: &Goal) -> String {
    let row = |tiles: &[u16]| tiles.iter().map(u16::to_string).collect::<Vec<_>>().join(",");
    match goal {
        Goal::Given(board) => board.tiles.chunks(board.cols).map(row).collect::<Vec<_>>().join("/"),
        Goal::BlankLast => "blank-last".to_owned(),
        Goal::BlankFirst => "blank-first".to_owned(),
        Goal::Spiral => "spiral".to_owned(),
    }
}

/// The puzzle, with states as small as they can be.
fn packed(start: &Arrangement, goal: &Arrangement) -> AnyPuzzle {
    match start.tiles.len() {
        cells if cells <= u64::MOST_CELLS => AnyPuzzle::new(Tiles::<u64>::new(start, goal)),
        cells if cells <= u128::MOST_CELLS => AnyPuzzle::new(Tiles::<u128>::new(start, goal)),
        _ => AnyPuzzle::new(Tiles::<Wide>::new(start, goal)),
    }
}
