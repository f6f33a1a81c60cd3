//! Whether a line is a row of labelled pieces.
//!
//! A label is *joined* if the cell beside it or a neighbouring line has it too, and *alone* if not.
//! A vehicle has two cells, so no label of a valid Rush Hour board is alone. Most letters of a
//! title are. The rules are these:
//!
//! - A line with no label alone is a row.
//! - A line with a word in it is a row only if at most one label is alone: that is a typing mistake.
//! - Any other line is a row if most of its cells are joined or empty, or a neighbour is as wide.
//!
//! Klotski has blocks of one cell. There, a line whose style or letter case differs from the other
//! rows is doubtful, and `extent` tries the board with it and without it.

use super::comments::{announced_size, is_decoration, is_rule, is_sentence, is_word};
use super::{Beside, Cell, Fit, Look, MAX_SIDE, Row};

/// The marks of Toronto's Klotski, in which the halves of a block differ.
pub(crate) const ARROW_MARKS: &str = "^v<>12.";

/// A kind of character, such as the small letters.
type Class = fn(char) -> bool;

/// A line, read with its neighbours in view.
#[derive(Clone)]
pub(super) struct Reading {
    /// Without any comment at its end, and one cell for each character if it is compact.
    pub(super) row: Row,
    cells: Count,
    /// How many of its labels a neighbour has too.
    shared: usize,
    has_a_word: bool,
    is_compact: bool,
    /// The characters of its first word, and all its characters, each taken as a row.
    first_word: Count,
    characters: Count,
}

/// How many cells are filled, and how many of those hold a label that is alone.
#[derive(Clone, Copy, Default)]
struct Count {
    filled: usize,
    alone: usize,
}

impl Count {
    fn none_is_alone(self) -> bool {
        self.alone == 0
    }

    /// Whether one wrong cell would explain it. In three cells or fewer, one says too little.
    fn is_row_but_for_one(self) -> bool {
        self.none_is_alone() || (self.alone == 1 && self.filled > 3)
    }

    fn most_are_alone(self) -> bool {
        2 * self.alone > self.filled
    }

    fn most_are_joined(self) -> bool {
        2 * self.alone < self.filled
    }
}

impl From<Row> for Reading {
    fn from(row: Row) -> Self {
        let [cells, first_word, characters] = [Count::default(); 3];
        Self { row, cells, shared: 0, has_a_word: false, is_compact: false, first_word, characters }
    }
}

impl Reading {
    /// `neighbours` are spelled out.
    pub(super) fn new(row: Row, neighbours: &[Row]) -> Self {
        let nearby = || neighbours.iter().flat_map(|row| row.cells.iter().take(2 * MAX_SIDE));
        let is_nearby = |cell: &Cell| nearby().any(|other| other.text() == cell.text());
        let has_arrows = |row: &Row| {
            row.filled().all(|cell| cell.text().chars().all(|mark| ARROW_MARKS.contains(mark)))
        };
        let is_among_arrows = has_arrows(&row) && neighbours.iter().any(has_arrows);
        let belongs = |cells: &[Cell], index: usize| {
            let cell = &cells[index];
            let is_beside =
                |at: usize| cells.get(at).is_some_and(|other| other.text() == cell.text());
            !is_label(cell)
                || is_among_arrows
                || is_beside(index.wrapping_sub(1))
                || is_beside(index + 1)
                || is_nearby(cell)
        };
        let row = without_comment(row, |cells, index| !belongs(cells, index));
        let words = row.filled().count();
        let has_a_word = row.filled().any(|cell| is_word(cell.text(), words > 1));
        let measure = |cells: &[Cell]| {
            let filled = (0..cells.len().min(2 * MAX_SIDE)).filter(|&at| !cells[at].is_unfilled());
            let alone = filled.clone().filter(|&at| !belongs(cells, at)).count();
            Count { filled: filled.count(), alone }
        };
        let first_word = measure(&row.filled().next().map(Cell::characters).unwrap_or_default());
        let characters: Vec<_> =
            row.filled().flat_map(Cell::characters).take(2 * MAX_SIDE).collect();
        let (characters, row) = (measure(&characters), row.spelled_out());
        let labels = row.cells.iter().take(MAX_SIDE).filter(|cell| is_label(cell));
        let shared = labels.filter(|cell| is_nearby(cell)).count();
        let (cells, is_compact) = (measure(&row.cells), row.filled().count() > words);
        Self { row, cells, shared, has_a_word, is_compact, first_word, characters }
    }

    pub(super) fn look(&self, neighbours: &[Row]) -> Look {
        let (row, text) = (&self.row, self.row.text.text());
        let has_twin = neighbours.iter().any(|other| other.len() == row.len());
        let is_row = if row.is_blank() {
            return if has_twin && row.len() > 0 { Look::Row } else { Look::Blank };
        } else if is_decoration(text) {
            return Look::Comment;
        } else if is_rule(text) {
            has_twin
        } else if self.has_a_word {
            let is_joined = self.cells.none_is_alone()
                || (self.cells.is_row_but_for_one() && !is_sentence(text));
            is_joined && !text.contains([':', '(', '/', '!'])
        } else if row.begins_with_hash() && !has_twin {
            self.cells.is_row_but_for_one() && row.len() > 1
        } else {
            !self.cells.most_are_alone()
                || (has_twin && !self.is_foreign(neighbours.iter(), char::is_lowercase))
        };
        let is_comment = row.begins_with_hash() && (!has_twin || self.has_a_word);
        match is_row {
            true => Look::Row,
            false if is_comment => Look::Comment,
            false => Look::Title,
        }
    }

    /// Whether it is enough to show that a board is there.
    pub(super) fn shows_a_board(&self) -> bool {
        !self.cells.most_are_alone() && self.row.cells.iter().any(is_label)
    }

    /// `has_singles` says whether the game has pieces of one cell. If so, most short words are
    /// valid rows, and only their style shows that they are not.
    pub(super) fn fit(&self, beside: &Beside<'_, Self>, has_singles: bool) -> Fit {
        let row = &self.row;
        if row.len() != beside.width {
            return if self.is_damaged_row(beside) { Fit::Row } else { Fit::Text };
        }
        let others = || {
            let all = beside.rows.iter().enumerate();
            all.filter(|(place, _)| Some(*place) != beside.place).map(|(_, other)| other)
        };
        let is_foreign = |class| self.is_foreign(others().map(|other| &other.row), class);
        let in_its_style = others().filter(|other| other.is_compact == self.is_compact).count();
        let has_own_style = beside.width > 2 && 2 * in_its_style < others().count();
        let empties = row.cells.iter().filter(|cell| !is_label(cell) && !cell.is_wall()).count();
        let is_alike = self.cells.most_are_joined() || row.is_blank();
        let classes = [char::is_lowercase, char::is_uppercase, char::is_numeric];
        if has_own_style && (!is_alike || row.begins_with_hash()) {
            Fit::Text
        } else if has_own_style && is_rule(row.text.text()) {
            Fit::Unlikely
        } else if row.cells.iter().all(Cell::is_wall) || (is_alike && is_sentence(row.text.text()))
        {
            Fit::Likely
        } else if row.is_blank() || empties > 1 || (self.cells.none_is_alone() && !has_singles) {
            Fit::Row
        } else if !is_alike && (is_foreign(char::is_lowercase) || self.is_wordy(beside)) {
            Fit::Unlikely
        } else if classes.into_iter().any(is_foreign) {
            Fit::Likely
        } else if (self.cells.is_row_but_for_one() && !has_singles)
            || (!self.cells.most_are_alone() && (empties > 0 || self.shared > 1))
        {
            Fit::Row
        } else {
            Fit::Likely
        }
    }

    /// Whether it has a word, and is not simply a compact row in the board's own small letters.
    fn is_wordy(&self, beside: &Beside<'_, Self>) -> bool {
        let rows = beside.rows.iter().map(|other| &other.row);
        self.has_a_word && (!self.is_compact || self.is_foreign(rows, char::is_uppercase))
    }

    /// Whether it has characters of a `class` that few of `others` have.
    fn is_foreign<'a>(&self, others: impl Iterator<Item = &'a Row>, class: Class) -> bool {
        let has_class = |row: &Row| row.cells.iter().any(|cell| cell.text().contains(class));
        let labelled = others.filter(|row| row.cells.iter().any(is_label));
        let count = |(some, all), row| (some + usize::from(has_class(row)), all + 1);
        let (some, all) = labelled.fold((0, 0), count);
        has_class(&self.row) && 3 * some < all.max(1)
    }

    /// Whether a line of another width is a row with a cell too few or too many, or with a space
    /// or some text in it.
    fn is_damaged_row(&self, beside: &Beside<'_, Self>) -> bool {
        let (row, width, text) = (&self.row, beside.width, self.row.text.text());
        let (first_word, characters) = (self.first_word, self.characters);
        let is_near = characters.filled.abs_diff(width) <= 2 && characters.filled > 1;
        let is_in_capitals = !text.contains(char::is_lowercase);
        // A title shares a letter with the board by chance, but rarely a third of its letters.
        let shares_labels = 3 * (characters.filled - characters.alone) >= characters.filled;
        let rows = || beside.rows.iter();
        let is_a_name = !self.cells.is_row_but_for_one()
            && self.is_foreign(rows().map(|other| &other.row), char::is_lowercase);
        let is_a_size =
            announced_size(text).is_some_and(|(rows, cols)| cols == width || rows == width);
        let has_digits = |other: &&Self| {
            other.is_compact && other.row.cells.iter().any(|cell| cell.number().is_some())
        };
        let is_a_number = text.trim().trim_matches(['.', ')', ':']).parse::<u32>().is_ok()
            && rows().filter(has_digits).count() < 2;
        if is_a_size || is_a_number || (is_sentence(text) && first_word.filled != width) {
            false
        } else if row.begins_with_hash() {
            beside.place.is_some() && 2 * row.len() > width
        } else {
            is_rule(text)
                || (beside.place.is_some() && !self.cells.most_are_alone() && !is_a_name)
                || (first_word.filled == width && first_word.is_row_but_for_one())
                || (is_near && characters.is_row_but_for_one())
                || (is_near && is_in_capitals && (beside.is_under_a_row || shares_labels))
        }
    }
}

/// Klotski's `@` is an empty cell.
pub(super) fn is_label(cell: &Cell) -> bool {
    !cell.is_empty() && !cell.is_wall() && cell.text() != "@"
}

/// Cuts `row` at a `#` that is not a wall: one after a compact row, or one that words follow.
/// `is_stray` says whether a cell is not part of the board.
pub(super) fn without_comment(mut row: Row, is_stray: impl Fn(&[Cell], usize) -> bool) -> Row {
    let cells = &row.cells;
    let is_compact = |first: &Cell| {
        let is_label = !first.text().contains(['-', '.', '_', '–', '—']) && !is_stray(cells, 0);
        first.characters().len() > 2 && !is_label
    };
    let begins_comment = |&at: &usize| {
        let tail = || (at + 1..cells.len()).take_while(|&next| !cells[next].is_wall());
        cells[at].text().starts_with('#')
            && (!cells[at].is_wall()
                || (at == 1 && is_compact(&cells[0]))
                || (tail().any(|next| is_word(cells[next].text(), true))
                    && tail().any(|next| is_stray(cells, next))))
    };
    if let Some(at) = (1..cells.len()).find(begins_comment) {
        row.cells.truncate(at);
    }
    row
}
