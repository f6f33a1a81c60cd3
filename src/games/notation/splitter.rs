//! Cutting each line of one file into cells, in the same way.

use super::{Cell, MAX_SIDE, Row, list, texts_ahead};
use crate::input::Input;

/// Nothing between two commas is an empty cell in a spreadsheet's export, and padding in a file
/// that has a mark for empty cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Splitter {
    keeps_unfilled: bool,
}

impl Splitter {
    /// The splitter that suits the first lines of `input`. `is_mark` says whether a cell is one of
    /// the game's ways to write an empty one.
    pub(crate) fn for_file(input: &mut Input, is_mark: fn(&Cell) -> bool) -> Self {
        let is_word =
            |cell: &Cell| cell.text().len() > 3 && cell.text().starts_with(char::is_alphabetic);
        let is_marked = |text: Cell| {
            let row = Self::default().split(&text);
            row.len() > 1 && !row.filled().any(is_word) && row.filled().any(is_mark)
        };
        Self { keeps_unfilled: !texts_ahead(input).take(2 * MAX_SIDE).any(is_marked) }
    }

    pub(crate) fn split(self, text: &Cell) -> Row {
        let mut row = Row::of(&list::flat_contents(text).unwrap_or_else(|| text.clone()));
        if !self.keeps_unfilled {
            row.cells.retain(|cell| !cell.is_unfilled());
        }
        row
    }
}
