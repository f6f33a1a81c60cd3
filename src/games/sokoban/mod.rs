//! Sokoban: push every box onto a goal. Its rules use only what a game in another crate can.

mod corrals;
mod distances;
mod floor;
mod groups;
mod heuristics;
mod level;
mod lurd;
mod marks;
mod puzzle;
mod rules;
mod slc;
mod weights;
mod xsb;

use self::rules::Level;
use crate::message::counted;
use crate::puzzle::{AnyPuzzle, Game, GameOption, Input};

const METRIC: GameOption = GameOption::new(
    "metric",
    "METRIC",
    "What counts as one move: a push of a box (pushes, the default), or any step of the player (steps)",
)
.choices(&["pushes", "steps"]);

/// The game, for a [`Catalog`](crate::puzzle::Catalog).
#[must_use]
pub fn game() -> Game {
    let about = "Sokoban: push every box onto a goal";
    let game = Game::streaming::<Level, _>("sokoban", about, |setup| {
        let counts_steps = setup.get(METRIC.name) == Some("steps");
        let (mut is_slc, mut slc, mut xsb) = (None, slc::Reader::default(), xsb::Reader::default());
        Ok(move |input: &mut Input| {
            let (level, form) = if *is_slc.get_or_insert_with(|| slc::resembles(input)) {
                (slc.next(input)?.as_ref().map(level::level).transpose()?, "an SLC")
            } else {
                (xsb.next(input)?, "an XSB")
            };
            Ok(level.map(|level| puzzle(Level { counts_steps, ..level }, form)))
        })
    });
    game.option(METRIC)
        .option(GameOption::SYMBOLS)
        .played_with(METRIC.name, "steps")
        .recognised_with(|input, _| slc::resembles(input) || xsb::resembles(input))
}

fn puzzle(level: Level, form: &str) -> AnyPuzzle {
    let ((rows, cols), boxes) = (level.size(), counted(level.boxes.len(), "box"));
    AnyPuzzle::new(level)
        .read_as(format!("{form} level of {rows}x{cols} with {boxes}; every box must reach a goal"))
}
