//! The whole text of a form whose statements may span lines, and the line that each part came from.

use crate::games::notation::Cell;
use crate::input::{Input, InputError, Line, Result};
use crate::message::Message;

pub(super) struct Source {
    lines: Vec<Line>,
    pub(super) text: String,
}

impl Source {
    /// A text whose errors mark no line.
    pub(super) fn without_lines(text: String) -> Self {
        Self { lines: Vec::new(), text }
    }

    /// Takes all of `input`. The text begins where `first` does.
    pub(super) fn take(input: &mut Input, first: &Cell) -> Result<Self> {
        let lines: Vec<_> =
            input.by_ref().filter(|line| line.number() >= first.line.number()).collect();
        let mut text = Line::joined(&lines);
        let start = text.floor_char_boundary(first.span.start);
        text.replace_range(..start, &" ".repeat(start));
        input.take_failure().map_or(Ok(Self { lines, text }), Err)
    }

    /// An error that marks `part`, which is a slice of the text.
    pub(super) fn error(&self, part: &str, message: impl Into<Message>) -> InputError {
        let at = part.as_ptr().addr() - self.text.as_ptr().addr();
        let before = &self.text[..at.min(self.text.trim_end().len())];
        let column = before.len() - before.rfind('\n').map_or(0, |end| end + 1);
        match self.lines.get(before.matches('\n').count()) {
            Some(line) => line.error(column..column + part.len(), message),
            None => InputError::new(message),
        }
    }
}
