//! Puzzles, built in or written in Python, and their states as Python values.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use puzzle_search::games::rules::Rules;
use puzzle_search::puzzle::{AnyPuzzle, AnyState, Catalog, Game, Input, Setup};
use puzzle_search::{Problem, lab, report};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;
use pyo3::{PyTraverseError, PyVisit};

use crate::CATALOG;
use crate::call::Call;
use crate::errors::{Refusal, exception};
use crate::problem::{Parts, PyProblem, State};

/// A puzzle, and where it came from. No two of these share a problem that is written in Python, so
/// each can tell the garbage collector that it holds that problem's objects.
#[pyclass(frozen, module = "puzzle_search._native")]
pub(crate) struct Puzzle {
    pub(crate) any: AnyPuzzle,
    #[pyo3(get)]
    pub(crate) source: String,
    #[pyo3(get)]
    pub(crate) index: usize,
    /// The options with which it was read.
    pub(crate) setup: Setup,
}

#[pymethods]
impl Puzzle {
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.any.downcast_ref::<PyProblem>().map_or(Ok(()), |problem| problem.traverse(&visit))
    }

    #[getter]
    pub(crate) fn game(&self) -> Option<&'static str> {
        Some(self.any.game()).filter(|name| !name.is_empty())
    }

    #[getter]
    fn title(&self) -> Option<String> {
        self.any.title()
    }

    #[getter]
    fn read_as(&self) -> String {
        self.any.description()
    }

    #[getter]
    fn best_heuristic(&self) -> &'static str {
        self.any.best_heuristic()
    }

    #[getter]
    fn heuristics(&self) -> Vec<&'static str> {
        self.any.heuristics().iter().map(|info| info.name).collect()
    }

    /// The options under which its drawings read back.
    #[getter]
    fn rules(&self) -> BTreeMap<String, String> {
        let all = self.any.setup(&self.setup);
        all.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect()
    }

    /// The problem itself, if it is written in Python.
    #[getter]
    fn problem(&self, py: Python<'_>) -> Option<Py<PyAny>> {
        self.any.downcast_ref::<PyProblem>().map(|it| it.parts.problem.clone_ref(py))
    }

    fn start<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value(py, &self.any, &self.any.start())
    }

    fn text(&self) -> PyResult<String> {
        crate::callback::raising(|| Ok(report::board(&self.any, &self.any.start(), false)))
    }

    fn html(&self, caption: &str) -> PyResult<String> {
        crate::callback::raising(|| Ok(report::notebook::puzzle(&self.any, caption)))
    }
}

impl Puzzle {
    pub(crate) fn is_python(&self) -> bool {
        self.any.downcast_ref::<PyProblem>().is_some()
    }
}

/// A state as Python sees it: a student's own value, or a board as the lab holds it.
pub(crate) fn value<'py>(
    py: Python<'py>,
    puzzle: &AnyPuzzle,
    state: &AnyState,
) -> PyResult<Bound<'py, PyAny>> {
    static DECODE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    if let Some(own) = state.downcast_ref::<State>() {
        return Ok(own.bind(py).clone());
    }
    // `json.loads` takes twice as long, in looking for white space.
    let decode = DECODE.get_or_try_init(py, || {
        py.import("json")?.call_method0("JSONDecoder")?.getattr("raw_decode").map(Bound::unbind)
    })?;
    decode.bind(py).call1((puzzle.to_json(state),))?.get_item(0)
}

pub(crate) fn values<'a>(
    py: Python<'_>,
    puzzle: &AnyPuzzle,
    states: impl IntoIterator<Item = &'a AnyState>,
) -> PyResult<Vec<Py<PyAny>>> {
    states.into_iter().map(|state| value(py, puzzle, state).map(Bound::unbind)).collect()
}

/// The problem that has these parts. The function `secret` is never sent to another process.
#[pyfunction]
pub(crate) fn own(
    py: Python<'_>,
    name: String,
    parts: Parts,
    secret: Option<Py<PyAny>>,
) -> PyResult<Puzzle> {
    let mut problem = PyProblem::new(py, parts)?;
    problem.secret = secret;
    let any = problem.into_puzzle();
    Ok(Puzzle { any, source: name, index: 1, setup: Setup::default() })
}

/// The puzzle that a `Rules` states.
#[pyfunction]
pub(crate) fn rules(name: String, statement: &str) -> PyResult<Puzzle> {
    let any = Rules::from_json(statement).map_err(PyValueError::new_err)?.into();
    Ok(Puzzle { any, source: name, index: 1, setup: Setup::default() })
}

/// The text of some puzzles, and how to read it.
#[derive(FromPyObject)]
pub(crate) struct Origin<'py> {
    name: String,
    content: Bound<'py, PyAny>,
    folder: PathBuf,
    /// A name, or the package's `Game`.
    game: Option<Bound<'py, PyAny>>,
    rules: Vec<(String, String)>,
}

/// Each puzzle of `origin`, or only puzzle `index`. A bad one is an exception in its place.
#[pyfunction]
pub(crate) fn read(
    origin: Origin<'_>,
    index: Option<NonZeroUsize>,
    call: Call<'_>,
) -> PyResult<Vec<Py<PyAny>>> {
    let py = call.py();
    let Origin { name, content, folder, game: named, rules } = origin;
    let is_python = named.as_ref().is_some_and(|it| !it.is_instance_of::<PyString>());
    let find = |it: Bound<'_, PyAny>| {
        if is_python { crate::game::of(&it) } else { game(&it.to_string()) }
    };
    let (named, setup) = (named.map(find).transpose()?, setup(&rules));
    let input = match content.extract::<String>() {
        Ok(typed) => Input::from_typed(name, &typed),
        Err(_) => Input::from_reader(name, Cursor::new(content.extract::<&[u8]>()?.to_vec())),
    };
    let jobs: Vec<_> = call.run(is_python, |context| {
        let input = input.in_folder(folder).within(&context.limits);
        let all = lab::jobs(&CATALOG, named.as_ref(), &setup, std::iter::once(Ok(input)));
        let all = all.take_while(|_| context.limits.check().is_ok());
        Ok(match index {
            Some(index) => lab::pick(all, index).into_iter().collect(),
            None => all.collect(),
        })
    })?;
    let wrap = |lab::Job { source, index, puzzle, .. }| match puzzle {
        Ok(any) => Ok(Py::new(py, Puzzle { any, source, index, setup: setup.clone() })?.into_any()),
        Err(error) => Ok(exception(error).into_value(py).into_any()),
    };
    jobs.into_iter().map(wrap).collect()
}

pub(crate) fn game(name: &str) -> PyResult<Game> {
    if Catalog::rules_file(name).is_some() {
        return CATALOG.find(name, Path::new("")).map_err(exception);
    }
    CATALOG.game(name).cloned().ok_or_else(|| {
        let names: Vec<_> = CATALOG.games().iter().map(Game::name).collect();
        Refusal::new_err(format!("there is no game `{name}`; there are {}", names.join(", ")))
    })
}

pub(crate) fn setup(rules: &[(String, String)]) -> Setup {
    rules.iter().fold(Setup::default(), |setup, (name, value)| setup.with(name, value))
}
