//! The options that several games share.

use super::notation::MAX_SIDE;
use crate::input::{InputError, Result};
use crate::message::{Mention, Message, message};
use crate::puzzle::{GameOption, Setup};

pub(super) const METRIC: GameOption = GameOption::new(
    "metric",
    "METRIC",
    "What counts as one move: one cell (steps, the default), or one piece any distance (slides); in Sokoban, pushes (the default) or steps",
)
.choices(&["steps", "slides"]);

/// For games in which every move is one step, so that one command line can serve all games.
pub(super) const STEPS_ONLY: GameOption = METRIC.choices(&["steps"]);

pub(super) const SIZE: GameOption =
    GameOption::new("size", "ROWSxCOLS", "The size of the board, if the file does not give it");

pub(super) const TARGET: GameOption =
    GameOption::new("target", "LABEL", "The vehicle or block that must get out");

pub(super) const FROM: GameOption = GameOption::new(
    "from",
    "PLACE",
    "The start: X,Y on a grid (column and row, from 0), or a node of a graph",
);

pub(super) const TO: GameOption =
    GameOption::new("to", "PLACE", "The goal: X,Y on a grid, or a node of a graph, or several");

pub(super) const VISIT: GameOption = GameOption::new(
    "visit",
    "PLACES",
    "Places to visit in any order, before the goal if there is one: 'X,Y X,Y' on a grid, or A,B,C on a graph",
);

/// The options of Rush Hour, Traffic Jam and Klotski.
pub(super) const FOR_PIECES: [GameOption; 4] = [METRIC, SIZE, TARGET, GameOption::SYMBOLS];

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Metric {
    /// One piece, one cell.
    Steps,
    /// One piece, any distance.
    Slides,
}

pub(super) fn metric(setup: &Setup) -> Metric {
    if setup.get(METRIC.name) == Some("slides") { Metric::Slides } else { Metric::Steps }
}

/// The rows and columns of `--size`. One number is a square.
pub(super) fn size(setup: &Setup) -> Result<Option<(usize, usize)>> {
    let Some(text) = setup.get(SIZE.name) else { return Ok(None) };
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let fault = format!(" is ROWSxCOLS, each from 1 to {MAX_SIDE}, not `{text}`");
    side(rows).zip(side(cols)).map(Some).ok_or_else(|| option_error(&SIZE, fault))
}

/// An error that names `option`, and continues with `fault`.
pub(super) fn option_error(option: &GameOption, fault: impl Into<Message>) -> InputError {
    InputError::new(message![Mention::option(option.name), fault])
}
