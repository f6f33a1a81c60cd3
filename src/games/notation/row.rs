//! Cutting a line into cells.

use std::ops::Range;

use super::MAX_SIDE;
use crate::input::{InputError, Line, QUOTES};
use crate::message::Message;

/// Enough for the largest board on one line. Cells beyond it are not kept, as the row is refused.
const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE + 8;

/// A stretch of a line: one cell of a board, or the text of a whole row.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub(crate) line: Line,
    pub(crate) span: Range<usize>,
    /// Whether it is one of the dashes that a word processor has joined into one character.
    is_dash: bool,
}

/// The cells of one line, or of one list.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// What it was cut from, as far as the end of its first line.
    pub(crate) text: Cell,
    pub(crate) cells: Vec<Cell>,
}

impl Cell {
    pub(crate) fn new(line: &Line, span: Range<usize>) -> Self {
        Self { line: line.clone(), span, is_dash: false }
    }

    pub(crate) fn text(&self) -> &str {
        if self.is_dash { "-" } else { &self.line.text()[self.span.clone()] }
    }

    /// The cell of `part`, which is a slice of its text.
    pub(crate) fn part(&self, part: &str) -> Self {
        Self::new(&self.line, self.line.span_of(part))
    }

    /// Whether nothing at all is written in it.
    pub(crate) fn is_unfilled(&self) -> bool {
        self.text().trim().is_empty()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.is_unfilled()
            || matches!(self.text(), "-" | "." | "_" | "–" | "—" | "−" | "None" | "null")
    }

    pub(crate) fn is_wall(&self) -> bool {
        self.text() == "#"
    }

    /// The whole number in it.
    pub(crate) fn number(&self) -> Option<usize> {
        whole_number(self.text())
    }

    pub(crate) fn error(&self, message: impl Into<Message>) -> InputError {
        self.line.error(self.span.clone(), message)
    }

    /// Its text for a message, cut short if it is long.
    pub(crate) fn quoted(&self) -> String {
        let shown = &self.text()[..self.text().floor_char_boundary(40)];
        format!("`{shown}{}`", if shown.len() < self.text().len() { "…" } else { "" })
    }

    /// Its fields, as CSV has them, up to a `#` comment.
    pub(crate) fn fields(&self, delimiter: u8) -> Vec<Self> {
        let text = self.text().split(" #").next().unwrap_or_default();
        if !text.contains('"') {
            let fields = text.split(char::from(delimiter)).take(MAX_SIDE);
            return fields.map(|field| self.part(field.trim())).collect();
        }
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).delimiter(delimiter);
        let mut reader = builder.from_reader(text.trim_start().as_bytes());
        let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
        let mut end = 0;
        let locate = |field: &str| {
            let field = field.trim().trim_matches('"');
            // A field with a doubled quote in it is not found, and is then unfilled.
            let (start, length) =
                text[end..].find(field).map_or((end, 0), |at| (end + at, field.len()));
            end = start + length;
            self.part(&text[start..end])
        };
        record.iter().take(MAX_SIDE).map(locate).collect()
    }

    /// What stands between its quotes, if it has one at each end.
    pub(crate) fn unquoted(&self) -> Self {
        let inside = self.text().strip_prefix(QUOTES).and_then(|text| text.strip_suffix(QUOTES));
        self.part(inside.unwrap_or(self.text()))
    }

    /// One cell for each character, with `–`, `—` and `…` restored to what was typed.
    pub(crate) fn characters(&self) -> Vec<Self> {
        let mut cells = Vec::new();
        for (offset, character) in self.text().char_indices().take(MAX_CELLS) {
            let start = self.span.start + offset;
            let (count, is_dash) = match character {
                '–' => (2, true),
                '—' | '…' => (3, true),
                _ => (1, self.is_dash),
            };
            let cell =
                Self { is_dash, ..Self::new(&self.line, start..start + character.len_utf8()) };
            cells.extend(std::iter::repeat_n(cell, count));
        }
        cells
    }
}

impl Row {
    /// The words of `whole`. Unfilled fields are kept.
    pub(super) fn of(whole: &Cell) -> Self {
        let text = whole.text();
        let separators: &[char] = if text.contains([',', ';']) { &[',', ';'] } else { &['\t'] };
        let mut cells = Vec::new();
        for field in text.split(separators).take(MAX_CELLS) {
            let before = cells.len();
            let words = field.split(|c: char| c.is_whitespace() || c == '|');
            let words = words.map(|word| word.trim_matches(QUOTES)).filter(|word| !word.is_empty());
            let room = MAX_CELLS.saturating_sub(before);
            cells.extend(words.take(room).map(|word| whole.part(word)));
            if cells.len() == before && field.len() < text.len() && room > 0 {
                cells.push(whole.part(&field[..0]));
            }
        }
        Self { text: whole.clone(), cells }
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The cells in which something is written.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.is_unfilled())
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether it begins as a comment would. It may still be a row that begins with a wall.
    pub(crate) fn begins_with_hash(&self) -> bool {
        self.filled().next().is_some_and(|cell| cell.text().starts_with('#'))
    }

    /// This row with a lone word, such as `XXB---`, taken as one cell for each character.
    pub(crate) fn spelled_out(mut self) -> Self {
        let lone_word = self.filled().next().filter(|_| self.filled().count() == 1);
        if let Some(cells) = lone_word.map(Cell::characters)
            && (self.len() == 1 || cells.len() > 2)
        {
            self.cells = cells;
        }
        self
    }

    /// An error that marks the whole row.
    pub(crate) fn error(&self, message: impl Into<Message>) -> InputError {
        match (self.cells.first(), self.cells.last()) {
            (Some(first), Some(last)) if first.line == last.line => {
                first.line.error(first.span.start..last.span.end, message)
            }
            _ => self.text.line.whole_error(message),
        }
    }
}

/// A spreadsheet or NumPy may have written it as `7.0` or `7.`.
pub(super) fn whole_number(text: &str) -> Option<usize> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

/// The parts of `text` between white space and `separators`.
pub(crate) fn words<'a>(text: &'a str, separators: &str) -> impl Iterator<Item = &'a str> {
    text.split(|mark: char| mark.is_whitespace() || separators.contains(mark))
        .filter(|word| !word.is_empty())
}
