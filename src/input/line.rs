//! One line of a text, with its number.

use std::ops::Range;
use std::sync::Arc;

use super::{InputError, Place, Symbols};
use crate::message::Message;

/// One line of a text, without its line end. It is cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(super) number: usize,
    pub(super) text: Arc<str>,
    /// The text in the file, if `--symbols` has changed it.
    pub(super) written: Option<Arc<str>>,
}

impl Line {
    /// Its number, from 1.
    #[must_use]
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its text.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The line before [`--symbols`](crate::puzzle::GameOption::SYMBOLS) translated it. Titles are
    /// read from this.
    #[must_use]
    pub fn as_written(&self) -> Self {
        let text = self.written.as_ref().unwrap_or(&self.text).clone();
        Self { number: self.number, text, written: None }
    }

    pub(super) fn translated(&self, symbols: &Symbols) -> Self {
        let written = self.as_written().text;
        let text = symbols.translate(&written).into();
        Self { number: self.number, text, written: Some(written) }
    }

    /// Whether it holds only white space.
    #[must_use]
    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub(crate) fn joined(lines: &[Self]) -> String {
        lines.iter().fold(String::new(), |text, line| text + line.text() + "\n")
    }

    /// An error that marks the bytes `span` of this line.
    pub fn error(&self, span: Range<usize>, message: impl Into<Message>) -> InputError {
        const MARGIN: usize = 200;
        let edge = |byte: usize| self.text.floor_char_boundary(byte);
        let start = edge(span.start);
        let end = edge(span.end.clamp(start, start + MARGIN));
        let (from, to) = (edge(start.saturating_sub(MARGIN)), edge(end + MARGIN));
        InputError::new(message).at(Place {
            line: self.number,
            column: self.text[..start].chars().count() + 1,
            text: self.text[from..to].to_owned(),
            span: start - from..end - from,
        })
    }

    /// An error that marks all that this line holds.
    pub fn whole_error(&self, message: impl Into<Message>) -> InputError {
        self.error(self.span_of(self.text.trim()), message)
    }

    /// Where `part`, which is a slice of [`text`](Self::text), lies in it.
    #[must_use]
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        start..start + part.len()
    }
}
