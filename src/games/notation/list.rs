//! Boards that are written as lists: where a list opens, and which of its items are rows.

use std::collections::VecDeque;

use serde_json::value::RawValue;

use super::{Cell, Json, Row};
use crate::input::{Input, QUOTES, Result};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
/// A list opens at one of this many first brackets of its line.
const FIRST_BRACKETS: usize = 8;

enum Item {
    Atom(Cell),
    /// With what stands between its brackets, if they are on one line, or else the first.
    List(Cell, Vec<Item>),
}

impl Item {
    fn of(json: &Json, raw: &RawValue) -> Self {
        let Ok(values) = serde_json::from_str::<Vec<&RawValue>>(raw.get()) else {
            return Self::Atom(json.cell(raw).unquoted());
        };
        let [mut text, closer] =
            [0, raw.get().len() - 1].map(|at| json.cell_of(&raw.get()[at..=at]));
        if text.line.number() == closer.line.number() {
            text.span = text.span.end..closer.span.start;
        }
        Self::List(text, values.into_iter().map(|value| Self::of(json, value)).collect())
    }
}

/// The boards of the lists in a file. One list may hold several.
#[derive(Default)]
pub(crate) struct Lists {
    waiting: VecDeque<Vec<Row>>,
}

impl Lists {
    /// The byte of its line at which a list of rows, or one that goes on over several lines, opens
    /// in `text`.
    pub(crate) fn opening(text: &Cell) -> Option<usize> {
        let at = opening(text.text())?;
        let first = text.text()[at + 1..].trim_start().split(CLOSERS).next().unwrap_or_default();
        // As in `(c) The authors (2020)`.
        let is_aside = first.starts_with(char::is_alphabetic) && !first.contains(',');
        (!is_aside && flat_contents(text).is_none()).then_some(text.span.start + at)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// The rows of the next board of the lists taken so far.
    pub(crate) fn next(&mut self) -> Option<Vec<Row>> {
        self.waiting.pop_front()
    }

    /// Takes the list that begins in `text`, which is on the next line, if there is one.
    pub(crate) fn take(&mut self, text: &Cell, input: &mut Input) -> Result<()> {
        let Some(start) = Self::opening(text) else { return Ok(()) };
        // A broken list is skipped to its end, so that its rows are not taken for a board.
        self.add(input, start).inspect_err(|_| {
            let begins_anew = |text: &str| ["[[", "[\"", "{"].iter().any(|it| text.starts_with(it));
            while input.peek(0).is_some_and(|line| !line.is_blank() && !begins_anew(line.text())) {
                input.next();
            }
        })
    }

    /// The boards of the list that is a value of `json`.
    pub(crate) fn in_object(json: &Json, value: &RawValue) -> Result<Self> {
        let (mut lists, opener) = (Self::default(), json.cell(value));
        if !opener.text().starts_with(OPENERS) {
            return Err(opener.error("expected a board, as a list"));
        }
        let list = Json::take_boards(json.lines_from(opener.line.number()), opener.span.start)?;
        lists.queue(&Item::of(&list, list.parse()?));
        Ok(lists)
    }

    /// Queues the boards of the list that opens at byte `start` of the next line.
    fn add(&mut self, input: &mut Input, start: usize) -> Result<()> {
        let list = Json::take_boards(input, start)?;
        let Cell { line, span, .. } = list.cell_of(&list.text()[list.text().len() - 1..]);
        let rest = line.text()[span.end..].split(['#', '/']).next().unwrap_or_default();
        if let Some(extra) = rest.matches(['[', ']', '{', '}']).next() {
            return Err(line.error(line.span_of(extra), "expected nothing more after the list"));
        }
        self.queue(&Item::of(&list, list.parse()?));
        Ok(())
    }

    fn queue(&mut self, item: &Item) {
        let items = match item {
            Item::List(_, items) if !is_row_of_cells(item) => &items[..],
            _ => return self.waiting.push_back(vec![row_of(item)]),
        };
        let are_strings = items.iter().all(|item| matches!(item, Item::Atom(_)));
        if are_strings || items.iter().any(is_row_of_cells) {
            self.waiting.push_back(items.iter().map(row_of).collect());
        } else {
            for board in items {
                self.queue(board);
            }
        }
    }
}

/// Where a list opens in `text`: at a bracket that follows nothing, or code such as `board =` or
/// `rushhour(0,`. The brackets in a title such as `Level 2 (hard)` open none.
fn opening(text: &str) -> Option<usize> {
    if text.trim_start().starts_with('#') {
        return None;
    }
    text.match_indices(OPENERS).take(FIRST_BRACKETS).map(|(at, _)| at).find(|&at| {
        let (before, after) = (text[..at].trim(), text[at + 1..].trim_start());
        let is_java_array = before.ends_with("[]") && text[at..].starts_with('{');
        let follows_code =
            before.is_empty() || before.ends_with(['=', '(', ',', ':', '>']) || is_java_array;
        let is_small = |letter: &char| letter.is_ascii_lowercase() && *letter != 'o';
        let starts_a_word = after.starts_with(char::is_alphabetic)
            && after.chars().take(4).filter(is_small).count() >= 2
            && !["None", "null"].iter().any(|empty| after.starts_with(empty));
        follows_code && !starts_a_word
    })
}

/// The inside of a list of single cells that opens and closes in `text`, which is then one row.
pub(super) fn flat_contents(text: &Cell) -> Option<Cell> {
    let (contents, rest) = text.text()[opening(text.text())? + 1..].split_once(CLOSERS)?;
    let is_flat = !contents.contains(OPENERS) && !rest.contains(OPENERS);
    let words: Vec<_> = Row::of(&text.part(contents)).filled().cloned().collect();
    let has_spaced_rows = contents.split(',').any(|item| {
        let first_word = item.trim().trim_matches(QUOTES).trim().split_once(' ');
        item.trim().starts_with(QUOTES)
            && first_word.is_some_and(|(word, _)| !word.ends_with(QUOTES))
    });
    (is_flat && !are_compact_rows(&words) && !has_spaced_rows).then(|| text.part(contents))
}

/// Whether strings are whole rows, such as `"XXB---"`, and not single cells.
fn are_compact_rows(strings: &[Cell]) -> bool {
    let lengths = || strings.iter().map(|string| string.characters().len());
    let long = lengths().filter(|&length| length > 2).count();
    2 * long > strings.len() && !strings.iter().any(|string| string.text().len() == 1)
}

/// Whether `item` is a list of single cells, and not of rows.
fn is_row_of_cells(item: &Item) -> bool {
    let Item::List(_, items) = item else { return false };
    let cells = row_of(item).cells;
    let is_spaced = |cell: &Cell| Row::of(cell).len() > 1;
    let are_atoms = items.iter().all(|item| matches!(item, Item::Atom(_)));
    are_atoms && !are_compact_rows(&cells) && !cells.iter().any(is_spaced)
}

/// A list inside a row becomes one cell, which every game then refuses.
fn row_of(item: &Item) -> Row {
    match item {
        Item::Atom(string) => Row::of(string).spelled_out(),
        Item::List(text, items) => {
            let cells = items.iter().map(|(Item::Atom(cell) | Item::List(cell, _))| cell.clone());
            Row { text: text.clone(), cells: cells.collect() }
        }
    }
}
