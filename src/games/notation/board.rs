//! A rectangle of cells.

use std::collections::HashMap;
use std::fmt::Write;

use super::{Cell, MAX_SIDE, Row, with_symbols_advice};
use crate::input::{InputError, Result};
use crate::message::{Mention, counted, message};

pub(crate) struct Board {
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// Row by row.
    pub(crate) cells: Vec<Cell>,
    /// Whether the file had it all on one line.
    pub(crate) is_folded: bool,
}

/// The cells of a board that bear one label.
pub(crate) struct Region<'a> {
    pub(crate) label: &'a str,
    /// Row and column, in reading order.
    pub(crate) places: Vec<(usize, usize)>,
}

impl Board {
    /// Checks that `rows` make a rectangle, of `size` if that is given. A lone row of at least
    /// `shortest_fold` cells is a whole board, square unless `size` says otherwise.
    pub(crate) fn new(
        rows: Vec<Row>,
        size: Option<(usize, usize)>,
        shortest_fold: usize,
    ) -> Result<Self> {
        let Some(first) = rows.first() else { return Err(InputError::new("the board is empty")) };
        let is_folded = rows.len() == 1 && (first.len() >= shortest_fold || size.is_some());
        let (height, width) = if is_folded {
            let (count, root) = (first.len(), first.len().isqrt());
            let (height, width) = size.unwrap_or((root, root));
            if height * width != count && root < MAX_SIDE {
                let fault = format!("{count} cells do not make a ");
                let advice = "square board; if it is not square, give ";
                return Err(first.error(match size {
                    Some(_) => format!("{fault}board of {height}x{width}").into(),
                    None => message![fault, advice, Mention::option("size")],
                }));
            }
            (height, count.div_ceil(height))
        } else {
            (rows.len(), usual_length(&rows))
        };
        if height.max(width) > MAX_SIDE {
            return Err(first.error(format!("a board may be at most {MAX_SIDE}x{MAX_SIDE}")));
        }
        if width == 0 {
            return Err(first.error("the board is empty"));
        }
        if let Some(odd) = rows.iter().find(|row| !is_folded && row.len() != width) {
            let cells = counted(odd.len(), "cell");
            let message = format!("this row has {cells}; expected {width}, as in the others");
            return Err(odd.error(message));
        }
        if let Some((rows, cols)) = size.filter(|&size| size != (height, width)) {
            let message = format!("this board is {height}x{width}; expected {rows}x{cols}");
            return Err(first.error(message));
        }
        let cells = rows.into_iter().flat_map(|row| row.cells).collect();
        Ok(Self { rows: height, cols: width, cells, is_folded })
    }

    pub(crate) fn at(&self, (row, col): (usize, usize)) -> &Cell {
        &self.cells[row * self.cols + col]
    }

    /// The labelled cells, by label, in the order in which the labels first appear.
    pub(crate) fn regions(&self) -> Result<Vec<Region<'_>>> {
        let mut regions: Vec<Region<'_>> = Vec::new();
        let mut numbers = HashMap::new();
        for (index, cell) in self.cells.iter().enumerate() {
            if cell.is_empty() || cell.is_wall() {
                continue;
            }
            let number = *numbers.entry(cell.text()).or_insert(regions.len());
            if number == regions.len() {
                regions.push(Region { label: cell.label()?, places: Vec::new() });
            }
            regions[number].places.push((index / self.cols, index % self.cols));
        }
        Ok(regions)
    }

    /// The top left corner and the size of `region`, or else the first cell that keeps it from
    /// being a solid rectangle.
    pub(crate) fn rectangle(&self, region: &Region<'_>) -> Result<[(usize, usize); 2], &Cell> {
        let (top, left) = region.places[0];
        let in_top_row = |(index, place): &(usize, &(usize, usize))| **place == (top, left + index);
        let width = region.places.iter().enumerate().take_while(in_top_row).count();
        let expected = |index: usize| (top + index / width, left + index % width);
        let stray = (0..region.places.len()).find(|&index| region.places[index] != expected(index));
        let count = region.places.len();
        match stray.or((!count.is_multiple_of(width)).then(|| count - 1)) {
            Some(index) => Err(self.at(region.places[index])),
            None => Ok([(top, left), (count / width, width)]),
        }
    }
}

impl Cell {
    /// Its text, if that can name a piece and be drawn and read back.
    pub(crate) fn label(&self) -> Result<&str> {
        const LONGEST: usize = 32;
        let text = self.text();
        let is_odd = |c: char| c.is_control() || c.is_whitespace() || ",;|[](){}\"'".contains(c);
        let is_dashes = text.chars().all(|c| "-._–—−…".contains(c));
        if text.contains(char::REPLACEMENT_CHARACTER) {
            Err(self.error("this is not UTF-8; save the file as UTF-8 text"))
        } else if text.chars().count() > LONGEST {
            Err(self.error(format!("a label may have at most {LONGEST} characters")))
        } else if text.contains(is_odd) || text.starts_with('#') || is_dashes {
            let message = "expected a label, `-` for an empty cell or `#` for a wall";
            Err(self.error(with_symbols_advice(message)))
        } else {
            Ok(text)
        }
    }
}

/// The first cell of a frame, if `rows` have one: a mark all down both sides, except for one exit.
/// Walls may stand there as part of a board, so they are a frame only if they close the top too.
pub(crate) fn frame(rows: &[Row]) -> Option<&Cell> {
    let corner = rows.first()?.cells.first().filter(|cell| !cell.is_empty())?;
    let is_open = |cell: Option<&Cell>| cell.is_none_or(|cell| cell.text() != corner.text());
    let sides = rows.iter().flat_map(|row| [row.cells.first(), row.cells.last()]);
    let top = rows[0].cells.iter().map(Some).filter(|_| corner.is_wall());
    let is_large = rows.len() >= 4 && rows[0].len() >= 4;
    (is_large && sides.chain(top).filter(|&cell| is_open(cell)).count() <= 1).then_some(corner)
}

/// The length that most rows have; among equals, the earliest.
pub(super) fn usual_length(rows: &[Row]) -> usize {
    let votes = |length: &usize| rows.iter().filter(|row| row.len() == *length).count();
    rows.iter().rev().map(Row::len).max_by_key(votes).unwrap_or(0)
}

/// Draws `cells` in rows of `cols`: run together if `compact` and each is one character, and
/// otherwise in columns. Returns the text and the width of a column.
pub(crate) fn draw_cells(cells: &[impl AsRef<str>], cols: usize, compact: bool) -> (String, usize) {
    let width = cells.iter().map(|cell| cell.as_ref().chars().count()).max().unwrap_or(1);
    let mut text = String::new();
    for (index, cell) in cells.iter().enumerate() {
        let gap = match index % cols {
            0 if index > 0 => "\n",
            1.. if !(compact && width == 1) => " ",
            _ => "",
        };
        write!(text, "{gap}{:>width$}", cell.as_ref()).expect("a string takes any text");
    }
    (text, width)
}
