//! `audit`, `trace`, `verify` and `view`.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Cursor;

use puzzle_search::lab;
use puzzle_search::lab::trace::{Detail, Line, Replay, TracedSearch};
use puzzle_search::lab::verify::Verification;
use puzzle_search::puzzle::{AnyAction, AnyState, Error, Input};
use puzzle_search::report::sheet::Markup;
use puzzle_search::report::trace::TraceWriter;
use puzzle_search::report::{self, written};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::callback::{attempt, raising};
use crate::errors::{as_python, exception, stopped};
use crate::heuristic::HeuristicArg;
use crate::problem::{Value, text};
use crate::puzzle::{self, Puzzle, value, values};
use crate::settings::Settings;
use crate::solving::{Run, json};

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
    py: Python<'_>,
    puzzle: &Puzzle,
    heuristic: HeuristicArg,
    against: Option<HeuristicArg>,
    settings: Settings,
) -> PyResult<Audit> {
    let calls_python =
        puzzle.is_python() || heuristic.is_python() || against.iter().any(HeuristicArg::is_python);
    let (heuristic, against) =
        (heuristic.source(puzzle)?, against.map(|other| other.source(puzzle)).transpose()?);
    let Puzzle { any, source, .. } = puzzle;
    let found = settings.run(py, calls_python, |context| {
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
        if let Some(example) = example {
            let next = example.step.iter().map(|step| &step.state);
            states.insert(name, values(py, any, std::iter::once(&example.state).chain(next))?);
        }
    }
    raising(|| {
        let text = written(|out| report::audit::write_whole(out, source, &found));
        let html = report::notebook::audit(any, source, &found);
        Ok(Audit { report: json(&found)?, status: found.status().name(), states, text, html })
    })
}

/// Calls `listener` with each line of a trace: as JSON, as text, and with the states of its node,
/// its successors and its frontier. Returns the run, and the text that ends the trace.
#[pyfunction]
pub(crate) fn trace(
    py: Python<'_>,
    puzzle: &Puzzle,
    method: (Option<String>, Option<HeuristicArg>),
    detail: (Option<usize>, bool, String),
    listener: Py<PyAny>,
    settings: Settings,
) -> PyResult<(Run, String)> {
    let (any, mut wanted) = (&puzzle.any, Detail::default());
    (wanted.frontier, wanted.boards) = (detail.0, detail.1);
    let markup = match &*detail.2 {
        "text" => None,
        "markdown" => Some(Markup::Markdown),
        "latex" => Some(Markup::Latex),
        _ => return Err(PyValueError::new_err(r#"format is "text", "markdown" or "latex""#)),
    };
    let request = settings.request(puzzle, method.0.as_deref(), method.1)?;
    let (table, (record, answer)) = settings.run(py, true, |context| {
        let table = TraceWriter::new(any, &request, markup)?;
        let result = TracedSearch::new(any, &request)?.run(any, wanted, context, |line| {
            attempt(|py| {
                let mut states = Vec::new();
                if let Line::Step(row) = &line {
                    states.push(&row.removed.state);
                    states.extend(row.successors.iter().map(|next| &next.state));
                    states.extend(row.outlook.frontier.iter().map(|node| &node.state));
                }
                let text = written(|out| table.write(out, &line));
                listener.call1(py, (json(&line)?, text, values(py, any, states)?))
            });
        })?;
        Ok((table, result))
    })?;
    let record = record.worded(as_python);
    let ending = written(|out| table.write_ending(out, &record));
    Ok((Run::new(py, puzzle, record, &answer)?, ending))
}

/// Checks a built-in puzzle's solution. Returns the finding as JSON and in words.
#[pyfunction]
pub(crate) fn verify_text(
    py: Python<'_>,
    puzzle: &Puzzle,
    name: String,
    solution: &[u8],
    settings: Settings,
) -> PyResult<(String, String)> {
    let (game, input) = (
        puzzle::game(puzzle.any.game())?,
        Input::from_reader(name, Cursor::new(solution.to_vec())),
    );
    let verify =
        |context: &_| lab::verify::verify(game, &puzzle.setup, &puzzle.any, input, context);
    json_and_text(&settings.run(py, false, verify)?)
}

/// The same for Python values: the states after the start, or the actions of a problem in Python.
#[pyfunction]
pub(crate) fn verify_steps(
    py: Python<'_>,
    puzzle: &Puzzle,
    steps: Vec<Py<PyAny>>,
    are_states: bool,
    settings: Settings,
) -> PyResult<(String, String)> {
    let is_meant = |Step(step): &Step, action: &AnyAction, next: &AnyState| {
        if are_states {
            return attempt(|py| value(py, &puzzle.any, next)?.eq(step)) == Some(true);
        }
        action.downcast_ref::<Value>().is_some_and(|action| action.equals(step))
    };
    json_and_text(&settings.run(py, true, |context| {
        lab::verify::verify_steps(&puzzle.any, steps.into_iter().map(Step), is_meant, context)
    })?)
}

struct Step(Py<PyAny>);

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&attempt(|py| text(self.0.bind(py))).unwrap_or_default())
    }
}

fn json_and_text(found: &Verification) -> PyResult<(String, String)> {
    Ok((json(found)?, report::verify::in_words(found)))
}

/// The page that shows two searches, and a line on each.
#[pyfunction]
pub(crate) fn view(
    py: Python<'_>,
    puzzle: &Puzzle,
    algorithms: Vec<String>,
    heuristics: Vec<HeuristicArg>,
    settings: Settings,
) -> PyResult<(String, String)> {
    let calls_python = puzzle.is_python() || heuristics.iter().any(HeuristicArg::is_python);
    let requests =
        settings.experiment(puzzle, &algorithms, heuristics)?.pair().map_err(exception)?;
    let replay = settings.run(py, calls_python, |context| {
        Replay::record(&puzzle.source, &puzzle.any, &requests, context)
    })?;
    Ok((report::page::html(&replay), written(|out| report::page::write_summary(out, &replay))))
}
