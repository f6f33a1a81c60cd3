//! States as the lines that `serve.py` reads.

use std::sync::Arc;

use serde_json::value::RawValue;

use crate::puzzle::{AnyPuzzle, AnyState, Pickled};

const STATES_A_LINE: usize = 200;

/// Some states, on one line.
#[derive(Debug)]
pub(crate) struct Batch {
    pub(super) line: String,
    pub(crate) count: usize,
    /// For pickled states, the teacher's modules and the problem. They are sent first.
    pub(crate) problem: Option<[Arc<str>; 2]>,
}

impl Batch {
    /// `states`: as JSON, or pickled if they are Python values.
    pub(crate) fn of_states(puzzle: &AnyPuzzle, states: &[AnyState]) -> Vec<Self> {
        let Some(pickle) = puzzle.pickle else {
            let boards: Vec<_> = states.iter().map(|state| puzzle.to_json(state)).collect();
            return Self::of_json(&boards);
        };
        let batch = |some: &[AnyState]| {
            let Pickled { modules, problem, states } = pickle(puzzle, some);
            Self { line: states + "\n", count: some.len(), problem: Some([modules, problem]) }
        };
        states.chunks(STATES_A_LINE).map(batch).collect()
    }

    /// `boards`, of which each is JSON.
    pub(crate) fn of_json(boards: &[String]) -> Vec<Self> {
        let batch = |some: &[String]| Self {
            line: format!("[{}]\n", some.join(",")),
            count: some.len(),
            problem: None,
        };
        boards.chunks(STATES_A_LINE).map(batch).collect()
    }

    /// The JSON of state number `at` in `batches`. A pickled state has none.
    pub(super) fn board(batches: &[Self], mut at: usize) -> Option<&str> {
        for batch in batches {
            if at < batch.count {
                let boards: Vec<&RawValue> = serde_json::from_str(&batch.line).ok()?;
                return Some(boards.get(at)?.get());
            }
            at -= batch.count;
        }
        None
    }
}
