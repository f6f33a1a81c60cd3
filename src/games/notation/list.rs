//! Lists as Python, NumPy, JSON, C and Java write them, and as a web page mangles them.

use std::collections::VecDeque;

use serde_json::value::RawValue;

use super::row::QUOTES;
use super::{Cell, Json, Row};
use crate::puzzle::{Input, InputError, Line};

const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
/// A list of boards is three deep, and a call adds a level or two.
const MAX_NESTING: usize = 8;
const MAX_ITEMS: usize = 100_000;

enum Item {
    Atom(Cell),
    /// With what stands between its brackets, if they are on one line, or else the first.
    List(Cell, Vec<Item>),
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
    pub(crate) fn take(&mut self, text: &Cell, input: &mut Input) -> Result<(), InputError> {
        let Some(start) = Self::opening(text) else { return Ok(()) };
        input.next();
        // A broken list is skipped to its end, so that its rows are not taken for a board.
        self.add(text.line.clone(), start, input).inspect_err(|_| {
            while input.peek(0).is_some_and(|line| !line.is_blank() && !begins_anew(line)) {
                input.next();
            }
        })
    }

    /// The boards of the list that is a value of `json`.
    pub(crate) fn in_object(json: &Json, value: &RawValue) -> Result<Self, InputError> {
        let (mut lists, opener) = (Self::default(), json.cell(value));
        if !opener.text().starts_with(OPENERS) {
            return Err(opener.error("expected a board, as a list"));
        }
        let Cell { line, span, .. } = opener;
        let more = &mut json.lines_after(line.number());
        lists.queue(&Parser { line, at: span.start, more, items: 0 }.list(0)?);
        Ok(lists)
    }

    /// Queues the boards of the list that opens at byte `start` of `line`.
    fn add(
        &mut self,
        line: Line,
        start: usize,
        more: &mut dyn Iterator<Item = Line>,
    ) -> Result<(), InputError> {
        let mut parser = Parser { line, at: start, more, items: 0 };
        let list = parser.list(0)?;
        let rest = parser.line.text()[parser.at..].split(['#', '/']).next().unwrap_or_default();
        if let Some(offset) = rest.find(['[', ']', '{', '}']) {
            let at = parser.at + offset;
            return Err(parser.line.error(at..at + 1, "expected nothing more after the list"));
        }
        self.queue(&list);
        Ok(())
    }

    fn queue(&mut self, item: &Item) {
        match item {
            Item::List(_, items) if !is_row_of_cells(item) => {
                let are_strings = items.iter().all(|item| matches!(item, Item::Atom(_)));
                if are_strings || items.iter().any(is_row_of_cells) {
                    self.waiting.push_back(items.iter().map(row_of).collect());
                } else {
                    for board in items {
                        self.queue(board);
                    }
                }
            }
            _ => self.waiting.push_back(vec![row_of(item)]),
        }
    }
}

fn begins_anew(line: &Line) -> bool {
    ["[[", "[\"", "{"].iter().any(|start| line.text().starts_with(start))
}

/// Where a list opens in `text`: at a bracket that follows nothing, or code such as `board =` or
/// `rushhour(0,`. The brackets in a title such as `Level 2 (hard)` open none.
fn opening(text: &str) -> Option<usize> {
    if text.trim_start().starts_with('#') {
        return None;
    }
    text.match_indices(OPENERS).take(MAX_NESTING).map(|(at, _)| at).find(|&at| {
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
        let item = item.trim();
        item.starts_with(QUOTES)
            && item
                .trim_matches(QUOTES)
                .trim()
                .split_once(' ')
                .is_some_and(|(first, _)| !first.ends_with(QUOTES))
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
    items.iter().all(|item| matches!(item, Item::Atom(_)))
        && !are_compact_rows(&cells)
        && !cells.iter().any(is_spaced)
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

struct Parser<'a> {
    line: Line,
    at: usize,
    more: &'a mut dyn Iterator<Item = Line>,
    items: usize,
}

impl Parser<'_> {
    /// Reads from an opening bracket to its partner. Commas are optional, as NumPy prints none.
    fn list(&mut self, depth: usize) -> Result<Item, InputError> {
        let opener = self.take(1);
        if depth >= MAX_NESTING {
            return Err(opener.error(format!("lists are nested more than {MAX_NESTING} deep")));
        }
        let mut items = Vec::new();
        loop {
            let rest = &self.line.text()[self.at..];
            let is_comment = rest.starts_with("//")
                || (rest.starts_with('#') && !rest[1..].starts_with([',', ']', '}']));
            let Some(next) = rest.chars().next().filter(|_| !is_comment) else {
                let unclosed = || opener.error("this list is never closed");
                (self.line, self.at) = (self.more.next().ok_or_else(unclosed)?, 0);
                continue;
            };
            if next.is_whitespace() || next == ',' || next == ';' {
                self.at += next.len_utf8();
                continue;
            }
            if CLOSERS.contains(&next) {
                let inside = Cell::new(&self.line, opener.span.end..self.at);
                self.at += 1;
                let is_on_one_line = opener.line.number() == self.line.number();
                return Ok(Item::List(if is_on_one_line { inside } else { opener }, items));
            }
            self.items += 1;
            if self.items > MAX_ITEMS {
                return Err(opener.error(format!("a list may hold at most {MAX_ITEMS} items")));
            }
            items.push(match next {
                _ if OPENERS.contains(&next) => self.list(depth + 1)?,
                _ if QUOTES.contains(&next) => Item::Atom(self.string(next)?),
                _ => {
                    let ends = |c: char| c.is_whitespace() || ",;[](){}".contains(c);
                    Item::Atom(self.take(rest.find(ends).unwrap_or(rest.len())))
                }
            });
        }
    }

    /// Any quote closes a string: a word processor turns them either way.
    fn string(&mut self, quote: char) -> Result<Cell, InputError> {
        let opener = self.take(quote.len_utf8());
        let rest = &self.line.text()[self.at..];
        let Some((length, closer)) = rest.match_indices(QUOTES).next() else {
            return Err(opener.error("this quote is not closed on its line"));
        };
        let closer = closer.len();
        let contents = self.take(length);
        self.at += closer;
        Ok(contents)
    }

    fn take(&mut self, bytes: usize) -> Cell {
        self.at += bytes;
        Cell::new(&self.line, self.at - bytes..self.at)
    }
}
