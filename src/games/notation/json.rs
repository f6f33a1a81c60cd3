//! A JSON object or a Python dict in a file, with the way back from each value to its line.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Cell;
use super::python::Translation;
use crate::message::Message;
use crate::puzzle::{Input, InputError, Line};

pub(crate) struct Json {
    lines: Vec<Line>,
    strict: Translation,
}

/// An object's entries in order. A map would keep only the last of two with one key.
pub(crate) struct Entries<'a>(pub(crate) Vec<(&'a RawValue, &'a RawValue)>);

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
    pub(crate) fn take(input: &mut Input, mut start: usize) -> Result<Self, InputError> {
        let mut json = Self { lines: Vec::new(), strict: Translation::default() };
        for line in input.by_ref() {
            let is_closed =
                json.strict.push_line(line.text(), std::mem::take(&mut start), json.lines.len());
            json.lines.push(line);
            if is_closed {
                return Ok(json);
            }
        }
        input.take_failure().map_or(Ok(json), Err)
    }

    /// The whole of it. Fields of type `&RawValue` can be parsed later, and marked in errors.
    pub(crate) fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, InputError> {
        serde_json::from_str(self.strict.text()).map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            // The translation is one line.
            let at = error.column().saturating_sub(1);
            self.cell_at(at, at + 1).error(cause)
        })
    }

    /// One of its values as a `T`, or an error that says `expected`.
    pub(crate) fn value<'a, T: Deserialize<'a>>(
        &self,
        raw: &'a RawValue,
        expected: &str,
    ) -> Result<T, InputError> {
        serde_json::from_str(raw.get())
            .map_err(|_| self.cell(raw).error(format!("expected {expected}")))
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

    /// The lines after that of this `number`.
    pub(crate) fn lines_after(&self, number: usize) -> impl Iterator<Item = Line> {
        self.lines.iter().filter(move |line| line.number() > number).cloned()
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
