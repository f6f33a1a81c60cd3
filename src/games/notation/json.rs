//! A JSON or Python literal in a file, and the line that each of its values came from.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Cell;
use crate::input::{Input, InputError, Line, Literal, Result};
use crate::message::Message;

pub(crate) struct Json {
    lines: Vec<Line>,
    strict: Literal,
}

/// A key and its value.
pub(crate) type Pair<'a> = (&'a RawValue, &'a RawValue);

/// An object's entries in order. A map would keep only the last of two with one key.
pub(crate) struct Entries<'a>(pub(crate) Vec<Pair<'a>>);

impl Json {
    /// The byte of its line at which an object opens in `text`: after nothing, after code such as
    /// `graph =`, or as the first item of a list.
    pub(crate) fn opening(text: &Cell) -> Option<usize> {
        let code = text.text();
        let at = [code.find('{'), code.find("dict(")].into_iter().flatten().min()?;
        let before = code[..at].trim();
        let follows_code = before.is_empty() || before.ends_with(['=', '(']);
        let at = before.strip_suffix('[').map_or(follows_code.then_some(at), |_| code.find('['))?;
        (!before.starts_with('#')).then_some(text.span.start + at)
    }

    /// Takes the lines of the object or list that opens at byte `start` of the next one.
    ///
    /// # Errors
    /// If the text breaks off inside it.
    pub(crate) fn take(input: &mut Input, start: usize) -> Result<Self> {
        let (json, is_closed) = Self::read(Literal::default(), input.by_ref(), start)?;
        if is_closed { Ok(json) } else { input.take_failure().map_or(Ok(json), Err) }
    }

    /// Takes the list of boards or rows that opens at byte `start` of the first of `lines`.
    pub(crate) fn take_boards(lines: impl Iterator<Item = Line>, start: usize) -> Result<Self> {
        let (json, is_closed) = Self::read(Literal::board(), lines, start)?;
        let fault = json.strict.at_open_bracket("this list is never closed");
        if is_closed { Ok(json) } else { Err(json.error_at(fault)) }
    }

    /// Also returns whether the literal was closed before `lines` ended.
    fn read(
        strict: Literal,
        lines: impl Iterator<Item = Line>,
        start: usize,
    ) -> Result<(Self, bool)> {
        let mut json = Self { lines: Vec::new(), strict };
        for (index, line) in lines.enumerate() {
            let pushed = json.strict.push(line.text(), if index == 0 { start } else { 0 }, index);
            json.lines.push(line);
            if pushed.map_err(|fault| json.error_at(fault))? {
                return Ok((json, true));
            }
        }
        Ok((json, false))
    }

    fn error_at(&self, (at, message): (usize, String)) -> InputError {
        self.cell_at(at, at + 1).error(message)
    }

    /// The whole of it. Fields of type `&RawValue` can be parsed later, and marked in errors.
    pub(crate) fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T> {
        serde_json::from_str(self.strict.text()).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            // The translation is one line.
            self.error_at((error.column().saturating_sub(1), cause.into()))
        })
    }

    /// One of its values as a `T`, or an error that says `what` was expected.
    pub(crate) fn value<'a, T: Deserialize<'a>>(&self, raw: &'a RawValue, what: &str) -> Result<T> {
        serde_json::from_str(raw.get())
            .map_err(|_| self.cell(raw).error(format!("expected {what}")))
    }

    /// Where one of its values stands, as far as the end of its first line.
    pub(crate) fn cell(&self, raw: &RawValue) -> Cell {
        self.cell_of(raw.get())
    }

    /// The same for any slice of its [text](Self::text).
    pub(crate) fn cell_of(&self, part: &str) -> Cell {
        let start = part.as_ptr().addr() - self.strict.text().as_ptr().addr();
        self.cell_at(start, start + part.len())
    }

    fn cell_at(&self, start: usize, end: usize) -> Cell {
        let ((index, from), (last, to)) = (self.strict.origin(start), self.strict.origin(end - 1));
        let line = &self.lines[index];
        let to = if last == index { (to + 1).max(from) } else { usize::MAX };
        Cell::new(line, line.text().floor_char_boundary(from)..line.text().ceil_char_boundary(to))
    }

    /// Its lines, from the one with this `number` on.
    pub(crate) fn lines_from(&self, number: usize) -> impl Iterator<Item = Line> {
        self.lines.iter().filter(move |line| line.number() >= number).cloned()
    }

    /// Whether it seems to list the pieces of a board.
    pub(crate) fn has_pieces(&self) -> bool {
        let keys = ["cars", "vehicles", "pieces", "blocks", "orientation", "shape"];
        keys.iter().any(|key| self.text().contains(&format!("\"{key}\"")))
            && !self.text().contains("\"edges\"")
    }

    pub(crate) fn is_list(&self) -> bool {
        self.strict.text().starts_with('[')
    }

    /// An error that marks its first line.
    pub(crate) fn error(&self, message: impl Into<Message>) -> InputError {
        self.first_line().whole_error(message)
    }

    pub(crate) fn first_line(&self) -> &Line {
        &self.lines[0]
    }

    /// All of it, as strict JSON.
    pub(crate) fn text(&self) -> &str {
        self.strict.text()
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Entries<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or a dict")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
