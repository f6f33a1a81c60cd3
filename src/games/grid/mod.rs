//! A path across a grid: text mazes, matrices, terrain, and the Moving AI benchmarks.

mod builder;
mod digits;
mod grammar;
mod lines;
mod maze;
mod moving_ai;
mod places;
mod recognise;
mod rules;

use std::sync::Arc;

use self::builder::MapBuilder;
use self::grammar::GridLines;
use self::lines::are_digits;
use self::rules::{Grid, Map};
use super::lease;
use super::notation::{Body, Finder};
use super::options::{self, FROM, TO, VISIT, option_error};
use super::waypoints::{self, View, Waypoints};
use crate::engine::Limits;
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
    let about = "A maze, a matrix, terrain, or a Moving AI map or scenario: walk from S to G, and visit any dots";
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
            task.map(|task| task.into_puzzle(&setup, is_moving_ai, &input.limits())).transpose()
        })
    });
    let options = [NEIGHBOURS, WALL, FROM, TO, VISIT, options::STEPS_ONLY, GameOption::SYMBOLS];
    let game = game.with_heuristics_of::<Waypoints>();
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
        maze::read(&lines, setup.get(TO.name).is_some(), &mut builder).map(|()| "a maze")?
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
    /// The places to visit.
    places: Vec<Place>,
    is_pacman: bool,
}

impl GridTask {
    /// The map of the ground or of the water, whichever holds `start`.
    fn map_of(&self, (x, y): Place) -> Option<&Arc<Map>> {
        [Some(&self.map), self.water.as_ref()]
            .into_iter()
            .flatten()
            .find(|map| map.open_cell(x, y).is_ok())
    }

    /// The cell of `place` on the map of `start`, or what is wrong with it.
    fn cell(&self, start: Place, (x, y): Place) -> Result<u32, String> {
        let cause = "no move leads between ground and water";
        let apart = |_| format!("{x},{y} cannot be reached, because {cause}");
        let map = self.map_of(start).unwrap_or(&self.map);
        map.open_cell(x, y).map_err(|fault| self.map_of((x, y)).map_or(fault, apart))
    }

    fn into_puzzle(self, setup: &Setup, is_moving_ai: bool, limits: &Limits) -> Result<AnyPuzzle> {
        let end = |option: GameOption, in_file| {
            let Some(text) = setup.get(option.name) else { return Ok(in_file) };
            let fault = || option_error(&option, format!(" is X,Y on a grid, not `{text}`"));
            place(text).map(Some).ok_or_else(fault)
        };
        let (from, to) = (end(FROM, self.start)?, end(TO, self.goal)?);
        let given = setup.get(VISIT.name).map(places::parse).transpose()?;
        let places = given.as_ref().unwrap_or(&self.places);
        let has_end = to.is_some() || !places.is_empty();
        let Some(from) = from.filter(|_| has_end) else {
            let [from_option, to] = [FROM, TO].map(|end| Mention::setting(end.name, "X,Y"));
            let (what, options) = match (from, has_end) {
                (None, false) => ("start `S` and no goal `G`", message![from_option, " and ", to]),
                (None, true) => ("start `S`", from_option.into()),
                _ if self.is_pacman => ("dot `.`", to.into()),
                _ => ("goal `G`", to.into()),
            };
            let text = format!("this looks like {}, and has no {what}; give ", self.form);
            let message = message![text, options, ": the column and the row, from 0"];
            return Err(InputError::new(message));
        };
        let cell = |option, place| {
            self.cell(from, place).map_err(|fault| option_error(option, format!(" {fault}")))
        };
        let (start, goal) = (cell(&FROM, from)?, to.map(|to| cell(&TO, to)).transpose()?);
        let map = self.map_of(from).unwrap_or(&self.map).clone();
        let has_diagonals = setup.get(NEIGHBOURS.name).map_or(is_moving_ai, |count| count == "8");
        let ((rows, cols), ways) = (map.size(), if has_diagonals { 8 } else { 4 });
        let form = format!("{}, {rows}x{cols}, with moves in {ways} directions", self.form);
        let [first, last] =
            [Some(from), to].map(|end| end.map(|(x, y)| format!("{x},{y}")).unwrap_or_default());
        let is_pacman = self.is_pacman;
        let grid = Grid { map, start, goal: goal.unwrap_or(start), has_diagonals, is_pacman };
        if places.is_empty() {
            return Ok(AnyPuzzle::new(grid).read_as(format!("{form}; from {first} to {last}")));
        }
        let left =
            places.iter().map(|&place| Ok(cell(&VISIT, place)? as usize)).collect::<Result<_>>()?;
        let goal = goal.map(|goal| goal as usize);
        let view = View { at: start as usize, left, goals: goal.as_slice() };
        let puzzle = waypoints::puzzle(Box::new(places::Cells::new(grid)), view, limits)?;
        // A drawing does not show that it is from a Moving AI map.
        let puzzle = if is_moving_ai && has_diagonals {
            puzzle.with_option(NEIGHBOURS.name, "8")
        } else {
            puzzle
        };
        let route = waypoints::route(&puzzle, &first, &last);
        Ok(puzzle.read_as(format!("{form}; {route}")))
    }
}
