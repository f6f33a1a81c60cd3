//! One way to read a solution, and the choice between several.

use super::nodes::Nodes;
use super::path::Path;
use super::text::{self, Written};
use super::{IllegalStep, Replay};
use crate::Problem;
use crate::engine::Cancel;
use crate::puzzle::{AnyPuzzle, Error, Line};

/// A solution, followed as far as it is legal.
pub(super) struct Reading {
    pub(super) path: Path,
    /// The number of its steps, as its author would count them.
    pub(super) as_written: usize,
    pub(super) illegal: Option<IllegalStep>,
    pub(super) has_boards: bool,
}

impl From<Path> for Reading {
    fn from(path: Path) -> Self {
        Self { as_written: path.len(), path, illegal: None, has_boards: false }
    }
}

impl Reading {
    pub(super) fn of(
        written: &[Written],
        puzzle: &AnyPuzzle,
        nodes: Option<&Nodes>,
        cancel: &Cancel,
    ) -> Self {
        let mut replay = Replay::new(puzzle, cancel);
        let own = text::in_own_notation(written, puzzle);
        let letters = own.as_ref().and(puzzle.write_solution(&[])).map(|_| text::letters(written));
        let follow = |step| replay.follow(step, nodes);
        let illegal = own.as_deref().unwrap_or(written).iter().try_for_each(follow).err();
        let has_boards = written.iter().all(|step| matches!(step, Written::Board(..)));
        Self { as_written: letters.unwrap_or(replay.steps), path: replay.path, illegal, has_boards }
    }

    /// `lines` as nothing but legal actions of a problem in Python, if that is what they are. An
    /// action may look like a heading or a total, as `1:3` and `cost 2` do.
    pub(super) fn of_actions(lines: &[Line], puzzle: &AnyPuzzle, cancel: &Cancel) -> Option<Self> {
        let is_numbered = |line: &Line| {
            line.text()
                .split_once(") ")
                .is_some_and(|(start, _)| start.trim().parse::<u32>().is_ok())
        };
        (puzzle.runs_user_code() && !lines.iter().any(is_numbered)).then_some(())?;
        let whole = |line: &Line| Written::Moves(line.clone(), line.text().trim().to_owned());
        let reading = Self::of(&lines.iter().map(whole).collect::<Vec<_>>(), puzzle, None, cancel);
        (reading.illegal.is_none() && reading.path.len() > 0).then_some(reading)
    }

    /// This reading of `lines`, or the one as `moves`. A user's `read` may take moves for a board.
    pub(super) fn or_moves(
        self,
        lines: &[Line],
        moves: impl FnOnce() -> Result<Self, Error>,
    ) -> Self {
        let puzzle = self.path.puzzle();
        if !self.has_boards || !puzzle.runs_user_code() {
            return self;
        }
        let start = puzzle.draw(&puzzle.start()) + "\n";
        let is_likely = self.is_solved() || Line::joined(lines).trim_start().starts_with(&start);
        let is_better =
            |moves: &Self| moves.is_solved() || (!is_likely && moves.path.len() >= self.path.len());
        moves().ok().filter(is_better).unwrap_or(self)
    }

    pub(super) fn is_solved(&self) -> bool {
        self.illegal.is_none() && self.path.is_solved()
    }
}
