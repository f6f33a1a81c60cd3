//! A path across a grid: text mazes, matrices, terrain, and the Moving AI benchmarks.

mod builder;
mod digits;
mod grammar;
mod lines;
mod maze;
mod moving_ai;
mod recognise;
mod rules;

use std::sync::Arc;

use self::builder::MapBuilder;
use self::grammar::GridLines;
use self::lines::are_digits;
use self::rules::{Grid, Map};
use super::lease;
use super::notation::{Body, Finder};
use super::options::{self, FROM, TO, option_error};
use crate::input::{Input, InputError, Result};
use crate::message::{Mention, message};
use crate::puzzle::{AnyPuzzle, Game, GameOption, Setup};

const NEIGHBOURS: GameOption = GameOption::new(
    "neighbours",
    "N",
    "Moves from a cell: 4 (the default for mazes), or 8 with diagonals (for Moving AI files)",
)
.choices(&["4", "8"]);
const WALL: GameOption = GameOption::new(
    "wall",
    "DIGIT",
    "The wall in a grid of digits: 0 or 1, or none if every digit is a cost",
)
.choices(&["0", "1", "none"]);

/// The game, for a [`Catalog`](crate::puzzle::Catalog).
#[must_use]
pub fn game() -> Game {
    let about = "A maze, a matrix, terrain, or a Moving AI map or scenario: walk from S to G";
    let game = Game::streaming::<Grid, _>("grid", about, |setup| {
        let (setup, mut files) = (setup.clone(), moving_ai::Reader::default());
        let (mut is_moving_ai, mut finder) = (None, Finder::new(GridLines));
        Ok(move |input: &mut Input| {
            let is_moving_ai = *is_moving_ai.get_or_insert_with(|| moving_ai::resembles(input));
            let task = if is_moving_ai {
                files.next(input)?
            } else {
                next_drawn(&mut finder, input, &setup)?
            };
            task.map(|task| task.into_puzzle(&setup, is_moving_ai)).transpose()
        })
    });
    let options = [NEIGHBOURS, WALL, FROM, TO, options::STEPS_ONLY, GameOption::SYMBOLS];
    options.into_iter().fold(game, Game::option).recognised_with(|input, setup| {
        let is_place = |option: GameOption| setup.get(option.name).and_then(place).is_some();
        setup.get(WALL.name).is_some()
            || is_place(FROM)
            || is_place(TO)
            || moving_ai::resembles(input)
            || recognise::is_drawn(input, setup)
    })
}

fn next_drawn(
    finder: &mut Finder<GridLines>,
    input: &mut Input,
    setup: &Setup,
) -> Result<Option<GridTask>> {
    let message = "expected a grid as rows or as a list of rows, and not as an object";
    let lines = match finder.next(input)?.map(|found| found.body) {
        None => return Ok(None),
        Some(Body::Rows(lines)) => lines,
        Some(Body::Object(json)) => return Err(json.error(message)),
    };
    let (mut builder, limits) = (MapBuilder::default(), input.limits());
    // A flag and a cost for each cell, in lists that double as they grow.
    let _lease = lease(&limits, 6 * lines.iter().map(|line| line.text.span.len()).sum::<usize>())?;
    let form = if are_digits(&lines) {
        digits::read(&lines, setup, &mut builder)?
    } else {
        maze::read(&lines, &mut builder).map(|()| "a maze")?
    };
    builder.into_task(form, &limits).map(Some)
}

/// A column and a row.
type Place = (usize, usize);

/// The column and the row in `3,4`.
fn place(text: &str) -> Option<Place> {
    let (x, y) = text.trim_matches(['(', ')']).split_once(',')?;
    x.trim().parse().ok().zip(y.trim().parse().ok())
}

/// A map, and the column and row of whichever ends its file gives.
#[derive(Clone)]
struct GridTask {
    /// What messages call it.
    form: &'static str,
    map: Arc<Map>,
    /// The same map for one who starts in water, if it has any.
    water: Option<Arc<Map>>,
    start: Option<Place>,
    goal: Option<Place>,
}

impl GridTask {
    /// The map of the ground or of the water, whichever holds `start`, and the cells of the ends;
    /// or else which end is wrong, and why.
    fn ends(&self, start: Place, goal: Place) -> Result<(Arc<Map>, [u32; 2]), (usize, String)> {
        let maps = || [Some(&self.map), self.water.as_ref()].into_iter().flatten();
        let holding = |(x, y)| maps().find(|map| map.open_cell(x, y).is_ok());
        let map = holding(start).unwrap_or(&self.map);
        let cell = |(x, y)| {
            let cause = "no move leads between ground and water";
            let apart = |_| format!("{x},{y} cannot be reached, because {cause}");
            map.open_cell(x, y).map_err(|fault| holding((x, y)).map_or(fault, apart))
        };
        let start = cell(start).map_err(|fault| (0, fault))?;
        Ok((map.clone(), [start, cell(goal).map_err(|fault| (1, fault))?]))
    }

    fn into_puzzle(self, setup: &Setup, is_moving_ai: bool) -> Result<AnyPuzzle> {
        let end = |option: GameOption, in_file| {
            let Some(text) = setup.get(option.name) else { return Ok(in_file) };
            let fault = || option_error(&option, format!(" is X,Y on a grid, not `{text}`"));
            place(text).map(Some).ok_or_else(fault)
        };
        let ends = [end(FROM, self.start)?, end(TO, self.goal)?];
        let [Some(from), Some(to)] = ends else {
            let [from, to] = [FROM, TO].map(|end| Mention::setting(end.name, "X,Y"));
            let (what, options) = match ends {
                [None, None] => ("start `S` and no goal `G`", message![from, " and ", to]),
                [None, _] => ("start `S`", from.into()),
                _ => ("goal `G`", to.into()),
            };
            let text = format!("this looks like {}, and has no {what}; give ", self.form);
            let message = message![text, options, ": the column and the row, from 0"];
            return Err(InputError::new(message));
        };
        let wrong_end =
            |(end, fault): (usize, _)| option_error(&[FROM, TO][end], format!(" {fault}"));
        let (map, [start, goal]) = self.ends(from, to).map_err(wrong_end)?;
        let has_diagonals = setup.get(NEIGHBOURS.name).map_or(is_moving_ai, |count| count == "8");
        let ((rows, cols), ways) = (map.size(), if has_diagonals { 8 } else { 4 });
        let ends = format!("from {},{} to {},{}", from.0, from.1, to.0, to.1);
        let description =
            format!("{}, {rows}x{cols}, with moves in {ways} directions; {ends}", self.form);
        Ok(AnyPuzzle::new(Grid { map, start, goal, has_diagonals }).read_as(description))
    }
}
