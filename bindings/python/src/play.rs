//! Playing a puzzle by hand.

use puzzle_search::lab::play::{self, Hint};
use puzzle_search::report::{self, notebook};
use pyo3::prelude::*;

use crate::CATALOG;
use crate::call::Call;
use crate::callback::raising;
use crate::puzzle::{Puzzle, value};

/// One game.
#[pyclass(module = "puzzle_search._native")]
pub(crate) struct Session {
    session: play::Session,
    /// The garbage collector is not told of this, so it never clears what the session uses.
    puzzle: Py<Puzzle>,
}

#[pymethods]
impl Session {
    #[new]
    fn new(puzzle: Py<Puzzle>) -> PyResult<Self> {
        let Puzzle { any, setup, .. } = puzzle.get();
        let session = raising(|| {
            Ok(match CATALOG.game(any.game()) {
                Some(game) => play::Session::new(game, setup, any.clone()),
                None => play::Session::of(any.clone()),
            })
        })?;
        Ok(Self { session, puzzle })
    }

    fn state<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        value(py, self.session.puzzle(), self.session.state())
    }

    fn is_solved(&self) -> PyResult<bool> {
        raising(|| Ok(self.session.is_solved()))
    }

    /// The names of the legal moves.
    fn names(&self) -> Vec<String> {
        self.session.choices().into_iter().map(|choice| choice.name).collect()
    }

    /// The name of the move that has this key or name.
    fn name_of(&self, text: &str) -> PyResult<Option<String>> {
        raising(|| Ok(self.session.name_of(text).map(str::to_owned)))
    }

    /// Makes the move of that name. If the problem raises, the game stays as it was.
    fn choose(&mut self, name: &str) -> PyResult<()> {
        let mut after = self.session.clone();
        raising(|| Ok(after.choose_by_name(name)))?;
        self.session = after;
        Ok(())
    }

    fn undo(&mut self) -> PyResult<bool> {
        raising(|| Ok(self.session.undo()))
    }

    /// A hint in words, and the names of the moves that lead to a goal.
    fn hint(&mut self, call: Call<'_>) -> PyResult<(String, Vec<String>)> {
        let hint = call.run(self.puzzle.get().is_python(), |context| self.session.hint(context))?;
        let names = match &hint {
            Hint::Route(route) => route.choices.iter().map(|choice| choice.name.clone()).collect(),
            _ => Vec::new(),
        };
        Ok((report::play::in_words(&hint), names))
    }

    /// The board above the legal moves or the score, as text and as HTML.
    fn shown(&self, shown_moves: usize, call: Call<'_>) -> PyResult<(String, String)> {
        let (session, puzzle) = (&self.session, self.session.puzzle());
        call.run(self.puzzle.get().is_python(), |context| {
            let lines = match session.score(context)? {
                Some(score) => vec![report::play::solved(&score, shown_moves)],
                None => report::play::warning(session)
                    .into_iter()
                    .chain(report::play::menu(session))
                    .collect(),
            };
            let text = format!(
                "{}\n\n{}",
                report::board(puzzle, session.state(), false),
                lines.join("\n")
            );
            Ok((text, notebook::position(puzzle, session.state(), &lines)))
        })
    }
}
