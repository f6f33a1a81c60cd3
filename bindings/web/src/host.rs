//! What the worker does for the engine: it reports progress, and calls the user's Python.

use std::sync::LazyLock;

use puzzle_search::engine::{Limits, MemoryBudget, Progress};
use puzzle_search::puzzle::{Context, Error, HeuristicSource};
use wasm_bindgen::prelude::*;

/// A phone can give this much. The limit of WebAssembly is 4 GiB.
const MEMORY: usize = 768 << 20;
/// The name of the user's own heuristic.
const PYTHON: &str = "mine.py";

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    fn expanded(nodes: u32);
    fn building(name: &str, done: f64);
    /// It is NaN if Python has failed, and the worker then knows why.
    fn estimate(board: &str) -> f64;
    /// The same for a state of a game in Python, by the numbers that `game.py` gave.
    fn estimate_state(puzzle: u32, state: u32) -> f64;
    /// The answer of `game.py`, as JSON. It is empty if the game has raised.
    pub(crate) fn game(function: &str, arguments: &str) -> String;
    /// The answer of `probe.py`.
    pub(crate) fn probe(question: &str) -> String;
}

/// The limits and the tables, which all questions share.
pub(crate) fn context() -> Context {
    static SHARED: LazyLock<Context> = LazyLock::new(|| {
        let limits = Limits::default().memory(MemoryBudget::new(MEMORY));
        Context::default().with_limits(limits.on_progress(|event| match event {
            Progress::Expanded(nodes) => expanded(nodes.try_into().unwrap_or(u32::MAX)),
            Progress::Building { name, done, .. } => building(name, done),
            _ => {}
        }))
    });
    SHARED.clone()
}

pub(crate) fn heuristic(name: &str) -> HeuristicSource {
    if name != PYTHON {
        return name.into();
    }
    HeuristicSource::from_fn(name, |puzzle, state, _| {
        let board = || puzzle.to_json(state);
        let in_python = crate::python::numbers(puzzle, state);
        match in_python.map_or_else(|| estimate(&board()), |(of, state)| estimate_state(of, state))
        {
            failed if failed.is_nan() => {
                Err(Error::Heuristic(format!("The board was {}", board())))
            }
            value => Ok(value.is_finite().then_some(value)),
        }
    })
}
