//! A game that is written in Python. `page/game.py` keeps its puzzles and states, and numbers them.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use puzzle_search::games::rules::Rules;
use puzzle_search::lab::python_game::{self, Description, Heuristics, PythonPuzzle};
use puzzle_search::puzzle::{
    AnyPuzzle, AnyState, Game, InputError, Motion, NamedHeuristic, Picture, Puzzle, Stage,
};
use puzzle_search::{Decimal, Problem};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::host;

thread_local! {
    /// Whether the game has raised during this question. The worker then knows why.
    pub(crate) static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
}

/// What the game's `read` gave.
#[derive(Deserialize)]
enum Reading {
    Problem(InPython),
    Rules(String),
    Refusal(String),
}

/// One puzzle. Its start is state 0.
#[derive(Deserialize)]
pub(crate) struct InPython {
    number: u32,
    heuristics: Heuristics,
    has_cells: bool,
    has_goals: bool,
    /// Whether any move so far has cost something other than one.
    #[serde(skip)]
    has_prices: AtomicBool,
}

/// The answer of the function `name` in `game.py`, unless the game raises or has raised.
fn call<T: DeserializeOwned>(name: &str, arguments: &serde_json::Value) -> Option<T> {
    let answer = (!HAS_FAILED.get()).then(|| host::game(name, &arguments.to_string()))?;
    serde_json::from_str(&answer).inspect_err(|_| HAS_FAILED.set(true)).ok()
}

/// The game whose code the worker has run.
pub(crate) fn game(name: &str) -> Result<Game, InputError> {
    let description: Option<Description> = call("describe", &serde_json::json!([]));
    let description = description.ok_or_else(|| InputError::new("the game has failed"))?;
    Ok(description.game(name, |text| {
        match call("read", &serde_json::json!([text])).ok_or_else(String::new)? {
            Reading::Problem(problem) => Ok(AnyPuzzle::new(problem)),
            Reading::Rules(statement) => Rules::from_json(&statement).map(AnyPuzzle::from),
            Reading::Refusal(reason) => Err(reason),
        }
    }))
}

/// The number of `puzzle` and of `state`, if the game is in Python.
pub(crate) fn numbers(puzzle: &AnyPuzzle, state: &AnyState) -> Option<(u32, u32)> {
    Some((puzzle.downcast_ref::<InPython>()?.number, *state.downcast_ref()?))
}

impl InPython {
    fn ask<T: DeserializeOwned>(&self, name: &str, state: u32) -> Option<T> {
        call(name, &serde_json::json!([self.number, state]))
    }

    fn list(&self, name: &str, state: u32, mut visit: impl FnMut(String, u32, Decimal)) {
        for (action, next, cost) in
            self.ask::<Vec<(String, u32, f64)>>(name, state).unwrap_or_default()
        {
            self.has_prices.fetch_or(cost.total_cmp(&1.0).is_ne(), Relaxed);
            visit(action, next, Decimal(cost));
        }
    }
}

impl Drop for InPython {
    fn drop(&mut self) {
        host::game("forget", &format!("[{}]", self.number));
    }
}

impl Problem for InPython {
    type State = u32;
    /// How it prints.
    type Action = String;
    type Cost = Decimal;
    const CAN_FAIL: bool = true;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, state: &u32) -> bool {
        self.ask("is_goal", *state) == Some(true)
    }

    fn successors(&self, state: &u32, visit: impl FnMut(String, u32, Decimal)) {
        self.list("successors", *state, visit);
    }

    fn goals(&self) -> Option<Vec<u32>> {
        self.has_goals.then(|| self.ask("goals", 0))?
    }

    fn predecessors(&self, state: &u32, visit: impl FnMut(String, u32, Decimal)) {
        self.list("predecessors", *state, visit);
    }

    fn name(&self, state: &u32) -> String {
        self.draw(state)
    }

    fn has_unit_costs(&self) -> bool {
        !self.has_prices.load(Relaxed)
    }

    fn has_failed(&self) -> bool {
        HAS_FAILED.get()
    }
}

impl Puzzle for InPython {
    fn draw(&self, state: &u32) -> String {
        self.ask("draw", *state).unwrap_or_default()
    }

    fn name_move(&self, name: &String) -> String {
        name.clone()
    }

    fn motion(&self, name: &String) -> Option<Motion> {
        python_game::motion(name)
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

    /// The page shows this as an example of what a heuristic is given.
    fn to_json(&self, state: &u32) -> String {
        self.ask("show", *state).unwrap_or_default()
    }

    fn picture(&self, state: &u32) -> Picture {
        let labels = self.has_cells.then(|| self.ask::<Vec<_>>("labels", *state)).flatten();
        labels.map_or_else(
            || Picture::Text { text: self.draw(state) },
            |rows| Picture::of_cells(&rows),
        )
    }

    fn names_states(&self) -> bool {
        !self.has_cells && python_game::is_a_name(&self.draw(&0))
    }
}

impl PythonPuzzle for InPython {
    fn estimate(&self, heuristic: usize, state: &u32) -> Option<Decimal> {
        call::<Option<f64>>("estimate", &serde_json::json!([self.number, state, heuristic]))?
            .map(Decimal)
    }
}
