//! `verify` with `order`, `grade`, `generate` and `draw`.

use std::collections::BTreeMap;

use puzzle_search::host;
use puzzle_search::lab;
use puzzle_search::lab::Job;
use puzzle_search::lab::figure::Figure;
use puzzle_search::lab::grade::Rubric;
use puzzle_search::puzzle::{AnyState, Error, Input, Picture};
use puzzle_search::report::{self, written};
use pyo3::prelude::*;

use crate::callback::raising;
use crate::errors::{Refusal, exception, stopped};
use crate::heuristic::HeuristicArg;
use crate::puzzle::{self, Puzzle, value};
use crate::settings::Settings;
use crate::solving::{json, json_lines};

/// Checks an order of nodes. Returns the finding as JSON and in words.
#[pyfunction]
pub(crate) fn mark_order(
    py: Python<'_>,
    puzzle: &Puzzle,
    method: (Option<String>, Option<HeuristicArg>),
    answer: &[u8],
    settings: Settings,
) -> PyResult<(String, String)> {
    let calls_python = puzzle.is_python() || method.1.iter().any(HeuristicArg::is_python);
    let request = settings.request(puzzle, method.0.as_deref(), method.1)?;
    let answer = Input::from_reader("answer", std::io::Cursor::new(answer.to_vec()));
    let marking = settings.run(py, calls_python, |context| {
        lab::trace::mark_order(&puzzle.any, &request, answer, context)
    })?;
    Ok((json(&marking)?, report::verify::marking_in_words(&marking)))
}

/// The grades, in the format of each extension, and any `warning` for the teacher.
#[pyfunction]
pub(crate) fn grade(
    py: Python<'_>,
    submissions: Vec<String>,
    function: Option<String>,
    puzzles: Vec<Py<Puzzle>>,
    against: Option<HeuristicArg>,
    mut settings: Settings,
) -> PyResult<BTreeMap<&'static str, String>> {
    let first =
        puzzles.first().ok_or_else(|| Refusal::new_err("there is no puzzle to grade on"))?.get();
    let (calls_python, mut rubric) =
        (against.iter().any(HeuristicArg::is_python), Rubric::default());
    rubric.function = function;
    rubric.against = against.map(|other| other.source(first)).transpose()?;
    rubric.settings = settings.request(first, Some("astar"), None)?;
    rubric.timeout = settings.take("timeout", host::parse_time)?;
    rubric.memory = settings.take("max_memory", host::parse_size)?;
    let jobs =
        puzzles.iter().map(Py::get).map(|one| Job::new(&one.source, one.index, one.any.clone()));
    let grades = settings
        .run(py, calls_python, |context| lab::grade::grade(&submissions, jobs, &rubric, context))?;
    Ok(BTreeMap::from([
        (".txt", written(|out| report::grade::write_text(out, &grades))),
        (".csv", written(|out| report::grade::write_csv(out, &grades))),
        (".json", report::grade::gradescope(&grades)),
        ("warning", grades.iter().find_map(|grade| grade.warning.clone()).unwrap_or_default()),
        (".jsonl", json_lines(grades.iter())?),
    ]))
}

/// The files of new puzzles. `wanted` is their moves, their number and the seed.
#[pyfunction]
pub(crate) fn generate(
    py: Python<'_>,
    game: &str,
    rules: Vec<(String, String)>,
    wanted: (Option<u32>, usize, String),
    settings: Settings,
) -> PyResult<Vec<String>> {
    let (game, setup) = (puzzle::game(game)?, puzzle::setup(&rules));
    let (moves, count, seed) =
        (moves(wanted.0.or(game.usual_moves()))?, wanted.1, lab::generate::seed_of(&wanted.2));
    let made = settings.run(py, false, |context| {
        Ok(lab::generate::new_files(game, &setup, moves, count, seed, context))
    })?;
    made.map_err(|error| not_found(error, moves, true))
}

/// A start: as a value, as a drawing and, if it is a place, as the option `from`.
type Start = (Py<PyAny>, String, Option<String>);

/// Other starts for `puzzle`.
#[pyfunction]
pub(crate) fn rearrange(
    py: Python<'_>,
    puzzle: &Puzzle,
    wanted: (Option<u32>, usize, String),
    settings: Settings,
) -> PyResult<Vec<Start>> {
    let (any, moves, seed) = (&puzzle.any, moves(wanted.0)?, lab::generate::seed_of(&wanted.2));
    let states = settings.run(py, puzzle.is_python(), |context| {
        Ok(lab::generate::rearrangements(any, moves, wanted.1, seed, context))
    })?;
    let states = states.map_err(|error| not_found(error, moves, false))?;
    let start = |state: &AnyState| {
        let place = match any.picture(state) {
            Picture::Cell { row, col } => Some(format!("{col},{row}")),
            Picture::Node { .. } => Some(any.draw(state)),
            _ => None,
        };
        Ok((value(py, any, state)?.unbind(), any.draw(state), place))
    };
    raising(|| states.iter().map(start).collect())
}

fn moves(given: Option<u32>) -> PyResult<u32> {
    given.ok_or_else(|| Refusal::new_err("give `moves`, the length of the shortest solution"))
}

fn not_found(error: Error, moves: u32, is_new: bool) -> PyErr {
    match error {
        Error::Stopped(stop) => stopped(&report::not_generated(stop, moves, is_new)),
        error => exception(error),
    }
}

/// A puzzle, or the tree of `method`: as SVG unless it is too large, as DOT, and whether it is cut.
#[pyfunction]
pub(crate) fn draw(
    py: Python<'_>,
    puzzle: &Puzzle,
    method: Option<(Option<String>, Option<HeuristicArg>)>,
    settings: Settings,
) -> PyResult<(Option<String>, String, bool)> {
    let request = method
        .map(|(algorithm, heuristic)| settings.request(puzzle, algorithm.as_deref(), heuristic));
    let request = request.transpose()?;
    settings.run(py, true, |context| {
        let figure = match &request {
            Some(request) => Figure::of_search(&puzzle.any, request, context)?,
            None => Figure::of_puzzle(&puzzle.any, context)?,
        };
        let svg = report::figure::svg(&figure).ok();
        Ok((svg, report::figure::dot(&figure), figure.is_cut))
    })
}
