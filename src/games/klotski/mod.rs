//! Klotski: slide the blocks until the 2x2 one is at the bottom centre.

mod read;
mod rules;

use self::rules::Klotski;
use super::notation::LabelledBoards;
use super::options;
use crate::puzzle::{Game, Input};

/// The game, for a [`Catalog`](crate::puzzle::Catalog).
#[must_use]
pub fn game() -> Game {
    let about = "Klotski: get the 2x2 block to the bottom centre";
    let game = Game::streaming::<Klotski, _>("klotski", about, |setup| {
        let (metric, size) = (options::metric(setup), options::size(setup)?);
        let target = setup.get(options::TARGET.name).map(str::to_owned);
        let mut boards = None;
        Ok(move |input: &mut Input| {
            let boards =
                boards.get_or_insert_with(|| LabelledBoards::new(input, read::PIECES, size));
            let Some(board) = boards.next(input)? else { return Ok(None) };
            let puzzle = read::puzzle(&board, metric, target.as_deref())?;
            if read::is_usual(&board) {
                return Ok(Some(puzzle));
            }
            // A row of single blocks could be taken for a title, where the size is unusual.
            let size = format!("{}x{}", board.rows, board.cols);
            Ok(Some(puzzle.with_option(options::SIZE.name, &size)))
        })
    });
    let game = options::FOR_PIECES.into_iter().fold(game, Game::option);
    game.recognised_with(|input, _| read::resembles(input))
}
