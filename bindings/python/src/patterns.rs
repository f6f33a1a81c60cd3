//! Pattern databases of a problem that is written in Python.

use puzzle_search::puzzle::{Abstraction, Context, PatternDatabase, TableCache};
use puzzle_search::{Cost, Heuristic};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::call::Call;
use crate::callback::{attempt, raising, shown};
use crate::problem::{Parts, PyProblem, State};

/// A function that simplifies a state, and perhaps one that says which moves count.
#[derive(FromPyObject)]
pub(crate) struct Pattern(Py<PyAny>, Option<Py<PyAny>>);

impl Abstraction<PyProblem> for Pattern {
    fn simplify(&self, state: &State) -> State {
        let simpler = attempt(|py| {
            let state = state.bind(py);
            State::new(self.0.bind(py).call1((state,))?, || format!("{} simplified", shown(state)))
        });
        simpler.unwrap_or_else(|| state.clone())
    }

    fn pays_for(&self, from: &State, to: &State) -> bool {
        let Some(counts) = &self.1 else { return true };
        attempt(|py| counts.bind(py).call1((from.bind(py), to.bind(py)))?.is_truthy()) == Some(true)
    }
}

#[pyclass(frozen, module = "puzzle_search._native")]
pub(crate) struct Patterns(PyProblem, PatternDatabase<Pattern>);

#[pymethods]
impl Patterns {
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        for Pattern(simplify, pays_for) in self.1.abstractions() {
            visit.call(simplify)?;
            visit.call(pays_for)?;
        }
        self.0.traverse(&visit)
    }

    fn estimate(&self, state: Bound<'_, PyAny>) -> PyResult<f64> {
        let state = State::new(state, || "to be estimated".to_owned())?;
        raising(|| Ok(self.1.estimate(&self.0, &state).map_or(f64::INFINITY, Cost::to_f64)))
    }
}

/// Builds the tables. They are kept nowhere else, as Python hashes text anew in each process.
#[pyfunction]
pub(crate) fn patterns(
    parts: Parts,
    all: Vec<Pattern>,
    additive: bool,
    call: Call<'_>,
) -> PyResult<Patterns> {
    let problem = PyProblem::new(call.py(), parts)?;
    let tables = call.run(true, |context| {
        let mut context: Context = context.clone();
        context.tables = TableCache::default();
        let combined = if additive { PatternDatabase::sum } else { PatternDatabase::max };
        combined(&problem, "python", all, &context)
    })?;
    Ok(Patterns(problem, tables))
}
