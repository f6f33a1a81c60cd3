//! What a game tells the [`Finder`](super::Finder) about its own boards.

use super::{Cell, Row};

/// What a line looks like, before it is known which board it is near.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Blank,
    /// It may stand anywhere.
    Comment,
    /// It may stand between boards, and is an error inside one.
    Title,
    Row,
}

/// How likely a line is to be the first or last row of the board beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It is a row, even if the board is then invalid.
    Row,
    /// It is a row, unless the board is usual only without it.
    Likely,
    /// It is text, unless the board is usual only with it.
    Possible,
    /// It is text. If the board is usual only with it, the user must say.
    Unlikely,
    Text,
}

/// The rows that a line stands beside.
pub(crate) struct Beside<'a, R> {
    pub(crate) rows: &'a [R],
    /// The width of most of them.
    pub(crate) width: usize,
    /// The line's own place among `rows`, if it looks like one.
    pub(crate) place: Option<usize>,
    /// Whether it stands directly under one of them, as no title does.
    pub(crate) is_under_a_row: bool,
}

pub(crate) trait Grammar {
    /// A line, as the game reads it. A list gives its rows ready cut.
    type Row: Clone + From<Row>;

    /// An example of a row, for messages.
    const EXAMPLE: &'static str;
    /// The most rows of a board.
    const MAX_SIDE: usize;

    /// Reads `text`, between the nearest lines that are neither blank nor clearly comments.
    fn read(&self, text: &Cell, neighbours: [Option<&Cell>; 2]) -> (Look, Self::Row);

    fn width(row: &Self::Row) -> usize;

    /// The rows of a board that is all on the first of `texts`.
    fn on_one_line(&mut self, texts: impl Iterator<Item = Cell>) -> Option<Vec<Self::Row>> {
        drop(texts);
        None
    }

    /// Whether the rows `next`, which stand together, are no longer part of `board`. They are
    /// apart from it if the gap before them is wider than those between its rows.
    fn ends_before(
        &self,
        board: &[Self::Row],
        is_apart: bool,
        next: impl Iterator<Item = Self::Row>,
    ) -> bool;

    fn fit(&self, row: &Self::Row, beside: &Beside<'_, Self::Row>) -> Fit;

    /// Whether the game could be played on `rows`.
    fn is_valid(&self, rows: &[Self::Row]) -> bool;

    /// Whether valid `rows` have a shape that a stray line is unlikely to have made.
    fn is_usual(&self, rows: &[Self::Row]) -> bool;

    /// Whether the user has named the size. Only a board of that size is valid then.
    fn has_size(&self) -> bool {
        false
    }
}
