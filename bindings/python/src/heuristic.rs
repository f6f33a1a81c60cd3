//! A heuristic's name, or a Python function, as a heuristic.

use puzzle_search::engine::Stop;
use puzzle_search::lab::named_heuristic;
use puzzle_search::lab::python_game::PythonPuzzle;
use puzzle_search::puzzle::{AnyPuzzle, HeuristicSource};
use puzzle_search::{Decimal, Heuristic};
use pyo3::prelude::*;

use crate::callback::{Flaw, amount, attempt, noted, shown};
use crate::errors::exception;
use crate::problem::{HEURISTIC, PyProblem, State, Value};
use crate::puzzle::{self, Puzzle};

/// What was passed as a heuristic.
#[derive(FromPyObject)]
pub(crate) enum HeuristicArg {
    Name(String),
    /// What results call a function, and the function.
    Function(String, Py<PyAny>),
}

/// A Python function. It has no guarantees, because nothing is known about it.
#[derive(Clone)]
struct Function {
    name: String,
    function: Value,
}

impl HeuristicArg {
    /// One heuristic for all `puzzles`, from what was passed for each.
    pub(crate) fn for_all(
        all: Vec<Self>,
        puzzles: &[Py<Puzzle>],
    ) -> PyResult<Option<HeuristicSource>> {
        let mut functions = Vec::new();
        for (one, puzzle) in all.into_iter().zip(puzzles.iter().map(Py::get)) {
            match one {
                // As in CS188, the function may be bound to its problem.
                Self::Function(name, function) if puzzle.is_python() => {
                    functions.push((puzzle.any.clone(), name, function));
                }
                other => return other.source(puzzle).map(Some),
            }
        }
        let Some(name) = functions.first().map(|(_, name, _)| name.clone()) else {
            return Ok(None);
        };
        Ok(Some(HeuristicSource::from_fn(name, move |puzzle, state, _| {
            let problem = puzzle.downcast_ref::<PyProblem>().ok_or(Stop::Cancelled)?;
            let is_it =
                |any: &AnyPuzzle| any.downcast_ref().is_some_and(|it| std::ptr::eq(it, problem));
            let found = functions.iter().find(|(any, ..)| is_it(any)).zip(state.downcast_ref());
            let ((_, name, function), state) = found.ok_or(Stop::Cancelled)?;
            Ok(problem.ask(name, function, state).map(|estimate| estimate.0))
        })))
    }

    pub(crate) fn is_python(&self) -> bool {
        matches!(self, Self::Function(..))
    }

    /// The heuristic for `puzzle`, and for every other that is built in if that one is.
    pub(crate) fn source(self, puzzle: &Puzzle) -> PyResult<HeuristicSource> {
        let function = match self {
            Self::Name(name) => return named_heuristic(&name).map_err(exception),
            Self::Function(name, function) => Function { name, function: Value(function) },
        };
        if puzzle.is_python() {
            return Ok(HeuristicSource::compiled::<PyProblem, _>(function.name.clone(), function));
        }
        Ok(HeuristicSource::from_fn(function.name.clone(), move |puzzle, state, _| {
            let estimate = attempt(|py| {
                // The function may have changed the lists that it was given.
                let value = || puzzle::value(py, puzzle, state);
                let board = || value().map(|board| shown(&board)).unwrap_or_default();
                let note =
                    || format!("This was raised in the heuristic, on the board {}.", board());
                let answer = function.function.0.bind(py).call1((value()?,));
                checked(&function.name, &answer.map_err(|error| noted(py, error, note))?, board)
            });
            Ok(estimate.ok_or(Stop::Cancelled)?)
        }))
    }
}

impl PyProblem {
    /// The estimate of `function`, which messages call `name`.
    #[inline]
    fn ask(&self, name: &str, function: &Py<PyAny>, state: &State) -> Option<Decimal> {
        let estimate = attempt(|py| {
            let state = state.bind(py);
            let answer = function.bind(py).call1((state,));
            let answer = answer.map_err(|error| self.blame(error, HEURISTIC, state))?;
            checked(name, &answer, || shown(state))
        });
        estimate.flatten().map(Decimal)
    }
}

impl PythonPuzzle for PyProblem {
    fn estimate(&self, heuristic: usize, state: &State) -> Option<Decimal> {
        let listed = &self.parts.heuristics[heuristic];
        self.ask(&listed.name, &listed.function, state)
    }
}

#[inline]
fn checked(
    name: &str,
    answer: &Bound<'_, PyAny>,
    state: impl FnOnce() -> String,
) -> PyResult<Option<f64>> {
    amount(answer).map_err(|flaw| {
        let fix = match flaw {
            Flaw::IsNone => "is a `return` missing? Return a number, or math.inf for a dead end",
            Flaw::NoNumber => "return one number, the estimated cost from there to a goal",
            Flaw::Nan => "look for inf - inf or 0 * inf, and return math.inf for a dead end",
            Flaw::Negative => {
                "no path has a negative cost, so return 0 or more; is an abs() missing?"
            }
            Flaw::TooLarge => "that is too large for a float; return math.inf for a dead end",
        };
        let (answer, state) = (shown(answer), state());
        flaw.exception(format!("the heuristic {name} returned {answer} for {state}; {fix}"))
    })
}

impl Heuristic<PyProblem> for Function {
    type Memo = ();

    fn estimate(&self, problem: &PyProblem, state: &State) -> Option<Decimal> {
        problem.ask(&self.name, &self.function.0, state)
    }

    fn estimate_back(&self, problem: &PyProblem, state: &State) -> Option<Decimal> {
        let back = problem.parts.heuristic_back.as_ref();
        back.map_or(Some(Decimal(0.0)), |back| problem.ask(&self.name, back, state))
    }
}
