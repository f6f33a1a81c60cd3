//! `audit`, `trace`, `verify`, `view`, `grade`, `generate` and `draw`.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Cursor;

use puzzle_search::lab::figure::Figure;
use puzzle_search::lab::generate::{new_files, rearranged, seed_of};
use puzzle_search::lab::grade::{Class, Rubric};
use puzzle_search::lab::trace::{Detail, Line, Replay, TracedSearch};
use puzzle_search::lab::verify::Verifier;
use puzzle_search::puzzle::{AnyAction, AnyState, Error, Input, Picture};
use puzzle_search::report::sheet::Markup;
use puzzle_search::report::trace::TraceWriter;
use puzzle_search::report::{self, written};
use puzzle_search::{host, lab};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::CATALOG;
use crate::call::{Call, Method, Methods};
use crate::callback::{attempt, raising};
use crate::errors::{Refusal, as_python, exception, stopped};
use crate::heuristic::HeuristicArg;
use crate::problem::{Value, text};
use crate::puzzle::{self, Puzzle, value, values};
use crate::solving::{Run, json, json_lines};

/// An audit. It becomes a dict.
#[derive(IntoPyObject)]
pub(crate) struct Audit {
    report: String,
    status: &'static str,
    /// For each example, its state, and the one that its step leads to.
    states: BTreeMap<&'static str, Vec<Py<PyAny>>>,
    text: String,
    html: String,
}

/// Compares a heuristic with the true distances.
#[pyfunction]
pub(crate) fn audit(
    puzzle: &Puzzle,
    heuristic: HeuristicArg,
    against: Option<HeuristicArg>,
    call: Call<'_>,
) -> PyResult<Audit> {
    let has_function = heuristic.is_python() || against.iter().any(HeuristicArg::is_python);
    let heuristic = heuristic.source(puzzle)?;
    let against = against.map(|other| other.source(puzzle)).transpose()?;
    let Puzzle { any, source, .. } = puzzle;
    let found = call.run(puzzle.is_python() || has_function, |context| {
        Ok(lab::audit::audit(any, &heuristic, against.as_ref(), context))
    })?;
    let found = found.map_err(|error| match error {
        Error::Stopped(_) => stopped(&report::audit::explained(&error)),
        error => exception(error),
    })?;
    let faults = &found.counterexamples;
    let mut states = BTreeMap::new();
    for (name, example) in [
        ("admissible", &faults.admissible),
        ("consistent", &faults.consistent),
        ("zero_at_goal", &faults.zero_at_goal),
        ("dominates", &faults.dominates),
        ("higher", &found.higher),
    ] {
        let Some(example) = example else { continue };
        let next = example.step.iter().map(|step| &step.state);
        states.insert(name, values(call.py(), any, [&example.state].into_iter().chain(next))?);
    }
    raising(|| {
        let text = written(|out| report::audit::write_whole(out, source, &found));
        let html = report::notebook::audit(any, source, &found);
        Ok(Audit { report: json(&found)?, status: found.status().name(), states, text, html })
    })
}

/// Calls `listener` with each line of a trace: as JSON, as text and HTML, and with the states of its
/// node, its successors, the nodes that it drops and its frontier. Returns the run, and the texts that end the trace.
#[pyfunction]
pub(crate) fn trace(
    puzzle: &Puzzle,
    method: Method,
    detail: (Option<usize>, bool, String),
    listener: Py<PyAny>,
    call: Call<'_>,
) -> PyResult<(Run, (String, String))> {
    let (any, mut wanted) = (&puzzle.any, Detail::default());
    (wanted.frontier, wanted.boards) = (detail.0, detail.1);
    let markup = match &*detail.2 {
        "text" => None,
        "markdown" => Some(Markup::Markdown),
        "latex" => Some(Markup::Latex),
        _ => return Err(PyValueError::new_err(r#"format is "text", "markdown" or "latex""#)),
    };
    let request = call.request(puzzle, method)?;
    let (tables, (record, answer)) = call.run(true, |context| {
        let tables = [
            TraceWriter::new(any, &request, markup)?,
            TraceWriter::new(any, &request, Some(Markup::Html))?,
        ];
        let result = TracedSearch::new(any, &request)?.run(any, wanted, context, |line| {
            attempt(|py| {
                let mut states = Vec::new();
                if let Line::Step(row) = &line {
                    states.push(&row.removed.state);
                    states.extend(row.successors.iter().map(|next| &next.state));
                    states.extend(
                        row.dropped.iter().chain(&row.outlook.frontier).map(|node| &node.state),
                    );
                }
                let [text, html] =
                    tables.each_ref().map(|table| written(|out| table.write(out, &line)));
                listener.call1(py, (json(&line)?, (text, html), values(py, any, states)?))
            });
        })?;
        Ok((tables, result))
    })?;
    let record = record.worded(as_python);
    let ending = tables.map(|table| written(|out| table.write_ending(out, &record))).into();
    Ok((Run::new(call.py(), puzzle, record, &answer)?, ending))
}

/// Checks a solution that is text. Returns the finding as JSON and in words.
#[pyfunction]
pub(crate) fn verify_text(
    puzzle: &Puzzle,
    name: String,
    solution: &[u8],
    call: Call<'_>,
) -> PyResult<(String, String)> {
    let Puzzle { any, setup, .. } = puzzle;
    let game = CATALOG.game(any.game());
    let verifier = game.map_or_else(|| Verifier::of_moves(any), |it| Verifier::new(it, setup, any));
    let input = Input::from_reader(name, Cursor::new(solution.to_vec()));
    let found = call.run(puzzle.is_python(), |context| verifier.verify(input, context))?;
    Ok((json(&found)?, report::verify::in_words(&found)))
}

/// The same for Python values: the `states` after the start, or the `actions` of a problem in Python.
/// An action may be given as it prints, unless the steps are the `letters` of a text.
#[pyfunction]
pub(crate) fn verify_steps(
    puzzle: &Puzzle,
    steps: Vec<Py<PyAny>>,
    reading: &str,
    call: Call<'_>,
) -> PyResult<(String, String)> {
    let is_meant = |Step(step): &Step, action: &AnyAction, next: &AnyState| {
        if reading == "states" {
            return attempt(|py| value(py, &puzzle.any, next)?.eq(step)) == Some(true);
        }
        let prints_alike = |action: &Value| {
            attempt(|py| Ok(text(action.0.bind(py))? == text(step.bind(py))?)) == Some(true)
        };
        action
            .downcast_ref::<Value>()
            .is_some_and(|it| it.equals(step) || (reading == "actions" && prints_alike(it)))
    };
    let found = call.run(true, |context| {
        lab::verify::verify_steps(&puzzle.any, steps.into_iter().map(Step), is_meant, context)
    })?;
    Ok((json(&found)?, report::verify::in_words(&found)))
}

struct Step(Py<PyAny>);

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&attempt(|py| text(self.0.bind(py))).unwrap_or_default())
    }
}

/// The page that shows two searches, and a line on each.
#[pyfunction]
pub(crate) fn view(
    puzzle: &Puzzle,
    methods: Methods,
    call: Call<'_>,
) -> PyResult<(String, String)> {
    let calls_python = puzzle.is_python() || methods.1.iter().any(HeuristicArg::is_python);
    let requests = call.experiment(puzzle, methods)?.pair().map_err(exception)?;
    let replay = call.run(calls_python, |context| {
        Replay::record(&puzzle.source, &puzzle.any, &requests, context)
    })?;
    Ok((report::page::html(&replay), written(|out| report::page::write_summary(out, &replay))))
}

/// Checks an order of nodes. Returns the finding as JSON and in words.
#[pyfunction]
pub(crate) fn mark_order(
    puzzle: &Puzzle,
    method: Method,
    answer: &[u8],
    call: Call<'_>,
) -> PyResult<(String, String)> {
    let calls_python = puzzle.is_python() || method.1.iter().any(HeuristicArg::is_python);
    let request = call.request(puzzle, method)?;
    let answer = Input::from_reader("answer", Cursor::new(answer.to_vec()));
    let marking = call.run(calls_python, |context| {
        lab::trace::mark_order(&puzzle.any, &request, answer, context)
    })?;
    Ok((json(&marking)?, report::verify::marking_in_words(&marking)))
}

/// The grades, in the format of each extension, and any `warning` for the teacher.
#[pyfunction]
pub(crate) fn grade(
    submissions: Vec<String>,
    function: Option<String>,
    puzzles: Vec<Py<Puzzle>>,
    against: (Vec<HeuristicArg>, Option<String>),
    mut call: Call<'_>,
) -> PyResult<BTreeMap<&'static str, String>> {
    let (against, against_in) = against;
    let none = || Refusal::new_err("there is no puzzle to grade on");
    let first = puzzles.first().ok_or_else(none)?.get();
    let calls_python = first.is_python() || against.iter().any(HeuristicArg::is_python);
    let mut rubric = Rubric::default();
    (rubric.function, rubric.against_in) = (function, against_in);
    rubric.against = HeuristicArg::for_all(against, &puzzles)?;
    rubric.settings = call.request(first, (Some("astar".to_owned()), None))?;
    rubric.timeout = call.take("timeout", host::parse_time)?;
    rubric.memory = call.take("max_memory", host::parse_size)?;
    let jobs = puzzles.iter().map(Py::get).zip(1..).map(|(one, place)| {
        lab::Job::new(&one.source, if one.is_python() { place } else { one.index }, one.any.clone())
    });
    let class =
        call.run(calls_python, |context| Class::new(&submissions, jobs, &rubric, context))?;
    let grades = call.run(false, |context| Ok(class.grade(&rubric, context)))?;
    Ok(BTreeMap::from([
        (".txt", written(|out| report::grade::write_text(out, &grades))),
        (".csv", written(|out| report::grade::write_csv(out, &grades))),
        (".json", report::grade::gradescope(&grades)),
        ("warning", grades.iter().find_map(|grade| grade.warning.clone()).unwrap_or_default()),
        (".jsonl", json_lines(grades.iter())?),
    ]))
}

/// The moves of each puzzle, the number of puzzles, and the seed.
type Wanted = (Option<u32>, usize, String);

/// The files of new puzzles.
#[pyfunction]
pub(crate) fn generate(
    game: &str,
    rules: Vec<(String, String)>,
    wanted: Wanted,
    call: Call<'_>,
) -> PyResult<Vec<String>> {
    let (game, setup) = (puzzle::game(game)?, puzzle::setup(&rules));
    let moves = moves(wanted.0.or(game.usual_moves()))?;
    let (count, seed) = (wanted.1, seed_of(&wanted.2));
    let made =
        call.run(false, |context| Ok(new_files(&game, &setup, moves, count, seed, context)))?;
    made.map_err(|error| not_found(error, moves, true))
}

/// A start: as a value, as a drawing and, if it is a place, as the option `from`.
type Start = (Py<PyAny>, String, Option<String>);

/// Other starts for `puzzle`, and any warning about them.
#[pyfunction]
pub(crate) fn rearrange(
    puzzle: &Puzzle,
    wanted: Wanted,
    call: Call<'_>,
) -> PyResult<(Vec<Start>, Option<String>)> {
    let (any, moves, seed) = (&puzzle.any, moves(wanted.0)?, seed_of(&wanted.2));
    let make = |context: &_| Ok(rearranged(any, moves, wanted.1, seed, context));
    let states = call.run(puzzle.is_python(), make)?;
    let (states, doubt) = states.map_err(|error| not_found(error, moves, false))?;
    let start = |state: &AnyState| {
        let place = match any.picture(state) {
            Picture::Cell { row, col } => Some(format!("{col},{row}")),
            Picture::Node { .. } => Some(any.draw(state)),
            _ => None,
        };
        let is_visit = matches!(any.picture(state), Picture::Visit { .. });
        let text = if is_visit { any.write_file(state) } else { any.draw(state) };
        Ok((value(call.py(), any, state)?.unbind(), text, place))
    };
    raising(|| Ok((states.iter().map(start).collect::<PyResult<_>>()?, doubt)))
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

/// A figure as SVG unless it is too large, as DOT, and whether it is cut.
type Drawn = (Option<String>, String, bool);

/// A puzzle, or the tree of `method`.
#[pyfunction]
pub(crate) fn draw(puzzle: &Puzzle, method: Option<Method>, call: Call<'_>) -> PyResult<Drawn> {
    let request = method.map(|method| call.request(puzzle, method)).transpose()?;
    call.run(true, |context| {
        let figure = match &request {
            Some(request) => Figure::of_search(&puzzle.any, request, context)?,
            None => Figure::of_puzzle(&puzzle.any, context)?,
        };
        let svg = report::figure::svg(&figure).ok();
        Ok((svg, report::figure::dot(&figure), figure.is_cut))
    })
}
