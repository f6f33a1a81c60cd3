//! Solving and comparing, and what shows their results.

use std::io;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use puzzle_search::engine::{self, Solution};
use puzzle_search::heuristic::Guarantee;
use puzzle_search::lab::compare::{Comparison, branching_factor};
use puzzle_search::lab::{Job, Record};
use puzzle_search::puzzle::{Amount, Answer, AnyAction, AnyPuzzle, AnyState};
use puzzle_search::report::comparison::{self, Markup};
use puzzle_search::report::{notebook, solution, written};
use puzzle_search::{Heuristic, Problem};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::call::{Call, Method, Methods};
use crate::errors::as_python;
use crate::heuristic::HeuristicArg;
use crate::problem::{State, Value};
use crate::puzzle::{Puzzle, value, values};
use crate::{CATALOG, callback};

/// The states of a built-in puzzle's solution, kept for drawing it. A very long one has none.
#[pyclass(frozen, module = "puzzle_search._native")]
pub(crate) struct Route(Vec<AnyState>);

/// Makes the states of a solution when they are asked for.
#[pyclass(frozen, module = "puzzle_search._native")]
pub(crate) struct Replay {
    puzzle: AnyPuzzle,
    moves: Vec<String>,
    /// Every `STRIDE`th state, as far as any was asked for.
    checkpoints: Mutex<Vec<AnyState>>,
}

#[pymethods]
impl Replay {
    #[new]
    fn new(puzzle: &Puzzle, moves: Vec<String>) -> Self {
        let checkpoints = Mutex::new(vec![puzzle.any.start()]);
        Self { puzzle: puzzle.any.clone(), moves, checkpoints }
    }

    /// The state after `count` moves.
    fn state<'py>(&self, py: Python<'py>, count: usize) -> PyResult<Bound<'py, PyAny>> {
        let state = py.detach(|| self.after(count));
        let state = state.ok_or_else(|| PyIndexError::new_err("the solution has no such state"))?;
        value(py, &self.puzzle, &state)
    }
}

impl Replay {
    const STRIDE: usize = 256;

    fn after(&self, count: usize) -> Option<AnyState> {
        let mut checkpoints = self.checkpoints.lock().unwrap_or_else(PoisonError::into_inner);
        let nearest = (count / Self::STRIDE).min(checkpoints.len() - 1);
        let mut state = checkpoints[nearest].clone();
        for at in nearest * Self::STRIDE..count {
            state = self.puzzle.state_after(&state, self.moves.get(at)?)?;
            if at + 1 == checkpoints.len() * Self::STRIDE {
                checkpoints.push(state.clone());
            }
        }
        Some(state)
    }
}

/// One run. It becomes a dict.
#[derive(IntoPyObject)]
pub(crate) struct Run {
    record: String,
    branching_factor: Option<f64>,
    /// Those of the solution, or else of the closest path.
    states: Option<Vec<Py<PyAny>>>,
    /// For a problem that is written in Python, the actions themselves.
    actions: Option<Vec<Py<PyAny>>>,
    route: Option<Route>,
}

impl Run {
    pub(crate) fn new(
        py: Python<'_>,
        puzzle: &Puzzle,
        mut record: Record,
        answer: &Answer,
    ) -> PyResult<Self> {
        record.source.clone_from(&puzzle.source);
        record.relaxed = answer.relaxed();
        (record.index, record.game) = (puzzle.index, puzzle.game().map(str::to_owned));
        let record = record.with_rules(&CATALOG, &puzzle.setup).worded(as_python);
        let path = answer.path();
        let actions = path.filter(|_| puzzle.is_python()).map(|found| {
            let own = found.actions.iter().filter_map(|action| action.downcast_ref::<Value>());
            own.map(|action| action.0.clone_ref(py)).collect()
        });
        let kept = path.filter(|found| !found.states.is_empty());
        let states = kept.map(|found| values(py, &puzzle.any, &found.states)).transpose()?;
        let route = path.filter(|_| !puzzle.is_python()).map(|it| Route(it.states.clone()));
        let branching_factor = branching_factor(&record);
        Ok(Self { record: json(&record)?, branching_factor, states, actions, route })
    }
}

/// Searches one puzzle.
#[pyfunction]
pub(crate) fn solve(puzzle: &Puzzle, method: Method, call: Call<'_>) -> PyResult<Run> {
    let calls_python = puzzle.is_python() || method.1.iter().any(HeuristicArg::is_python);
    let request = call.request(puzzle, method)?;
    let (record, answer) = call.run(calls_python, |context| {
        let answer = puzzle.any.solve(&request, context)?;
        Ok((Record::new(&puzzle.any, &answer), answer))
    })?;
    Run::new(call.py(), puzzle, record, &answer)
}

/// Runs each method on built-in puzzles, or on one that is written in Python. Each run comes with
/// the place of its puzzle in the list.
#[pyfunction]
pub(crate) fn compare(
    puzzles: Vec<Py<Puzzle>>,
    methods: Methods,
    call: Call<'_>,
) -> PyResult<Vec<(usize, Run)>> {
    let Some(first) = puzzles.first().map(Py::get) else { return Ok(Vec::new()) };
    let calls_python = first.is_python() || methods.1.iter().any(HeuristicArg::is_python);
    let experiment = call.experiment(first, methods)?;
    let jobs = puzzles.iter().enumerate().map(|(at, one)| Job::new("", at, one.get().any.clone()));
    let runs = call.run(calls_python, |context| {
        let mut runs = Vec::new();
        experiment.run(jobs, context, |run| {
            let is_over = run.result.is_err() || callback::has_failed();
            let record = run.record();
            runs.push(run.result.map(|answer| (run.job.index, record, answer)));
            if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        runs.into_iter().collect::<Result<Vec<_>, _>>()
    })?;
    let converted = |(at, record, answer): (usize, _, _)| {
        Ok((at, Run::new(call.py(), puzzles[at].get(), record, &answer)?))
    };
    runs.into_iter().map(converted).collect()
}

/// The cost, the moves and the states of a solution.
type Path<'py> = (Bound<'py, PyAny>, Vec<Bound<'py, PyAny>>, Vec<Py<PyAny>>);

/// The `k` cheapest solutions.
#[pyfunction]
pub(crate) fn k_shortest_paths<'py>(
    puzzle: &Puzzle,
    k: usize,
    heuristic: Option<HeuristicArg>,
    call: Call<'py>,
) -> PyResult<Vec<Path<'py>>> {
    let (py, any) = (call.py(), &puzzle.any);
    let calls_python = puzzle.is_python() || heuristic.iter().any(HeuristicArg::is_python);
    let given = heuristic.map(|one| one.source(puzzle)).transpose()?;
    let paths = call.run(calls_python, |context| {
        let mut heuristic =
            any.heuristic(given.as_ref().unwrap_or(&any.best_heuristic().into()), context)?;
        if given.is_none() && heuristic.guarantee() < Guarantee::Admissible {
            heuristic = any.heuristic(&"zero".into(), context)?;
        }
        let paths = engine::k_shortest_paths(any, &heuristic, k, &context.limits);
        heuristic.check().and(paths.map_err(Into::into))
    })?;
    let action = |action: &AnyAction| match action.downcast_ref::<Value>() {
        Some(own) => own.0.bind(py).clone(),
        None => PyString::new(py, &any.name_move(action)).into_any(),
    };
    let path = |found: &Solution<AnyPuzzle>| {
        let cost = match Amount::of(found.cost) {
            Amount::Whole(whole) => whole.into_bound_py_any(py),
            other => other.to_f64().into_bound_py_any(py),
        };
        Ok((cost?, found.actions.iter().map(action).collect(), values(py, any, &found.states)?))
    };
    paths.iter().map(path).collect()
}

/// The states of a solution.
#[derive(FromPyObject)]
pub(crate) enum States<'py> {
    BuiltIn(Bound<'py, Route>),
    Own(Vec<Bound<'py, PyAny>>),
}

/// A run as the command prints it, and as HTML.
#[pyfunction]
pub(crate) fn draw_solution(
    puzzle: &Puzzle,
    record: &str,
    states: States<'_>,
) -> PyResult<(String, String)> {
    let own = |value| State::new(value, || "in the solution".to_owned()).map(AnyState::new);
    let states = match states {
        States::BuiltIn(route) => route.get().0.clone(),
        States::Own(values) => values.into_iter().map(own).collect::<PyResult<_>>()?,
    };
    let (record, detail) = (read_record(record)?, solution::Detail::default());
    callback::raising(|| {
        let text = written(|out| solution::write_whole(out, &puzzle.any, &states, &record, detail));
        let solution = if record.moves.is_some() { &states[..] } else { &[] };
        Ok((text, notebook::solution(&puzzle.any, solution, &record)))
    })
}

/// Runs in the format that a file's extension names.
#[pyfunction]
pub(crate) fn tabulate(records: Vec<String>, extension: &str, by_depth: bool) -> PyResult<String> {
    let mut all = Comparison::new(&CATALOG).worded(as_python).by_depth(by_depth);
    for record in &records {
        all.add(read_record(record)?);
    }
    let advice = "name a .txt, .md, .csv, .jsonl, .html or .svg file";
    Ok(match extension {
        ".txt" => written(|out| comparison::write_tables(out, &all, Markup::Text)),
        ".md" => written(|out| comparison::write_tables(out, &all, Markup::Markdown)),
        ".csv" => written(|out| comparison::write_csv(out, &all)),
        ".json" | ".jsonl" if by_depth => json_lines(comparison::depth_rows(&all).iter())?,
        ".json" | ".jsonl" => json_lines(all.records())?,
        ".html" => notebook::comparison(&all),
        ".svg" => comparison::svg(&all),
        _ => return Err(PyValueError::new_err(advice)),
    })
}

pub(crate) fn json_lines(all: impl Iterator<Item = impl serde::Serialize>) -> PyResult<String> {
    all.map(|one| Ok(json(&one)? + "\n")).collect()
}

pub(crate) fn json(value: &impl serde::Serialize) -> PyResult<String> {
    Ok(serde_json::to_string(value).map_err(io::Error::from)?)
}

fn read_record(json: &str) -> PyResult<Record> {
    Ok(serde_json::from_str(json).map_err(io::Error::from)?)
}
