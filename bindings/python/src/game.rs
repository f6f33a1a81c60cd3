//! A problem in Python as a puzzle like any other, and its class as a game of the catalog.

use std::path::Path;
use std::sync::Arc;

use puzzle_search::lab::python_game::{self, Description};
use puzzle_search::puzzle::{
    AnyPuzzle, AnyState, Error, Game, Motion, NamedHeuristic, Pickled, Picture, Puzzle, Scenery,
    Setup, Stage,
};
use puzzle_search::testkit;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::call::Call;
use crate::callback::{attempt, explained};
use crate::problem::{PyProblem, State, Value, text};

/// The game in the file that `name` names, whose path starts at `folder`. This runs the file.
pub(crate) fn load(name: &str, folder: &Path) -> Result<Game, Error> {
    let game = Python::attach(|py| {
        of(&py.import("puzzle_search._game_file")?.call_method1("from_file", (name, folder))?)
    });
    game.map_err(|error| Error::Request(explained(error)))
}

/// The engine's game for the package's `Game`.
pub(crate) fn of(game: &Bound<'_, PyAny>) -> PyResult<Game> {
    let json: String = game.call_method0("description")?.extract()?;
    let description: Description = serde_json::from_str(&json).map_err(std::io::Error::from)?;
    let (name, game) = (game.getattr("name")?.to_string(), Arc::new(game.clone().unbind()));
    Ok(description.game(&name, move |text| {
        let read = Python::attach(|py| {
            let read = game.call_method1(py, "read", (text,))?;
            if let Ok(statement) = read.extract::<String>(py) {
                return Ok(crate::puzzle::rules(String::new(), &statement)?.any);
            }
            PyProblem::new(py, read.extract(py)?).map(PyProblem::into_puzzle)
        });
        read.map_err(explained)
    }))
}

/// The first fault that the test kit finds.
#[pyfunction]
pub(crate) fn check_game(
    game: &Bound<'_, PyAny>,
    text: &str,
    call: Call<'_>,
) -> PyResult<Option<String>> {
    let game = of(game)?;
    call.run(true, |_| {
        Ok(testkit::check(&game, text, &Setup::default()).err().map(|it| it.to_string()))
    })
}

impl PyProblem {
    pub(crate) fn into_puzzle(self) -> AnyPuzzle {
        AnyPuzzle::new(self).pickled_by(pickled)
    }
}

fn pickled(puzzle: &AnyPuzzle, states: &[AnyState]) -> Pickled {
    let pickled = puzzle.downcast_ref::<PyProblem>().and_then(|own| {
        attempt(|py| {
            let module = py.import("puzzle_search._pickling")?;
            let [modules, problem] = if let Some(sent) = own.sent.get() {
                sent.clone()
            } else {
                let given = (&own.parts.problem, &own.parts.style, own.start.bind(py), &own.secret);
                let texts: [String; 2] =
                    module.call_method1("pickled_problem", given)?.extract()?;
                own.sent.get_or_init(|| texts.map(Arc::from)).clone()
            };
            let values = states.iter().filter_map(AnyState::downcast_ref::<State>);
            let values: Vec<_> = values.map(|state| state.bind(py)).collect();
            let states = module.call_method1("pickled_states", (values, &own.secret))?.extract()?;
            Ok(Pickled { modules, problem, states })
        })
    });
    pickled.unwrap_or_default()
}

impl Puzzle for PyProblem {
    fn draw(&self, state: &State) -> String {
        let drawn = attempt(|py| {
            let drawn = self.parts.draw.bind(py).call1((state.bind(py),));
            let drawn = drawn.map_err(|error| self.blame(error, "drawing", state.bind(py)))?;
            if drawn.is_none() {
                let message = "draw returned None; return the text, and do not print it";
                return Err(PyTypeError::new_err(message));
            }
            text(&drawn)
        });
        drawn.unwrap_or_default()
    }

    fn name_move(&self, action: &Value) -> String {
        attempt(|py| text(action.0.bind(py))).unwrap_or_default()
    }

    fn motion(&self, action: &Value) -> Option<Motion> {
        python_game::motion(&self.name_move(action)).filter(|_| self.parts.graph.is_none())
    }

    fn own_heuristics(&self) -> Vec<NamedHeuristic<Self>> {
        self.heuristics.named()
    }

    fn best_heuristic(&self) -> &'static str {
        self.heuristics.best()
    }

    fn plan(&self) -> Vec<Stage> {
        self.heuristics.plan()
    }

    fn to_json(&self, state: &State) -> String {
        let json = |py: Python<'_>| {
            py.import("puzzle_search._game")?.call_method1("as_json", (state.bind(py),))?.extract()
        };
        attempt(json).unwrap_or_default()
    }

    fn picture(&self, state: &State) -> Picture {
        let shapes = attempt(|py| {
            let state = state.bind(py);
            if let Some(labels) = &self.parts.labels {
                let rows = labels
                    .bind(py)
                    .call1((state,))
                    .map_err(|error| self.blame(error, "cells", state))?;
                return Ok(Some(Picture::of_cells(&rows.extract::<Vec<_>>()?)));
            }
            let Some(graph) = &self.parts.graph else { return Ok(None) };
            Ok(Some(Picture::Node {
                index: graph.call_method1(py, "index", (state,))?.extract(py)?,
            }))
        });
        shapes.flatten().unwrap_or_else(|| Picture::Text { text: self.draw(state) })
    }

    fn scenery(&self) -> Option<Scenery> {
        let graph = self.parts.graph.as_ref().filter(|_| self.parts.labels.is_none())?;
        let (names, edges, directed, goals) =
            attempt(|py| graph.call_method0(py, "scenery")?.extract(py))?;
        Some(Scenery::Graph { names, edges, directed, goals })
    }

    fn positions(&self) -> Vec<Option<(f64, f64)>> {
        let positions =
            |graph: &Py<PyAny>| attempt(|py| graph.call_method0(py, "positions")?.extract(py));
        self.parts.graph.as_ref().and_then(positions).unwrap_or_default()
    }

    fn names_states(&self) -> bool {
        self.parts.labels.is_none()
            && (self.parts.graph.is_some() || python_game::is_a_name(&self.draw(&self.start)))
    }

    fn draw_path(&self, states: &[State]) -> Option<String> {
        let names = || states.iter().map(|state| self.draw(state)).collect::<Vec<_>>();
        self.names_states().then(|| names().join(" -> "))
    }
}
