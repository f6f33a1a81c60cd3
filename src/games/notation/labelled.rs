//! The grammar of boards of labelled pieces: Rush Hour, Traffic Jam and Klotski.

use std::collections::HashSet;

use super::board::usual_length;
use super::labelled_line::{Reading, is_label};
use super::one_line::{SHORTEST_FOLD, are_one_grid, rows_in_line, whole_board};
use super::{Beside, Board, Body, Cell, Finder, Fit, Grammar, Look, MAX_SIDE, Role, Row, Splitter};
use crate::puzzle::{Input, InputError, Line};

/// How many lines are consulted about whether long lines are whole boards.
const WINDOW: usize = 8;

pub(crate) const PIECES_IN_JSON: &str =
    "this looks like pieces in JSON, which is not read; write the board as rows, such as `XXB---`";

/// What a game tells the reader about its boards.
#[derive(Clone, Copy)]
pub(crate) struct Pieces {
    /// Whether a piece may be one cell.
    pub(crate) has_singles: bool,
    /// The rows and columns of a board of so many cells that is written on one line.
    pub(crate) unfolded: fn(usize) -> Option<(usize, usize)>,
    pub(crate) is_valid: fn(&Board) -> bool,
    pub(crate) is_usual: fn(&Board) -> bool,
    /// Gives a specific error for a form that the game does not read, given the lines next to it.
    pub(crate) check_form: CheckForm,
}

type CheckForm = fn(&[Row], [Option<&Line>; 2]) -> Result<(), InputError>;

pub(crate) struct LabelledBoards {
    finder: Finder<Labelled>,
    grammar: Labelled,
    opening: Vec<Line>,
}

#[derive(Clone, Copy)]
struct Labelled {
    pieces: Pieces,
    size: Option<(usize, usize)>,
    splitter: Splitter,
    was_on_one_line: bool,
}

impl LabelledBoards {
    /// The boards of `input`, which must be of `size` if that is given.
    pub(crate) fn new(input: &mut Input, pieces: Pieces, size: Option<(usize, usize)>) -> Self {
        let splitter = Splitter::for_file(input, Cell::is_empty);
        let grammar = Labelled { pieces, size, splitter, was_on_one_line: false };
        Self { finder: Finder::new(grammar), grammar, opening: Vec::new() }
    }

    /// The line on which the last board opened, after the one above it.
    pub(crate) fn opening(&self) -> &[Line] {
        &self.opening
    }

    pub(crate) fn next(&mut self, input: &mut Input) -> Result<Option<Board>, InputError> {
        let Some(found) = self.finder.next(input)? else { return Ok(None) };
        let rows: Vec<_> = match found.body {
            Body::Rows(rows) => rows.into_iter().map(|reading| reading.row).collect(),
            Body::Object(json) => return Err(json.error(PIECES_IN_JSON)),
        };
        let opening = &found.opening;
        self.opening = found.headings.last().into_iter().chain([opening]).cloned().collect();
        if Role::of_board(opening, &found.headings) == Some(Role::Goal)
            && self.finder.boards_found() > 1
        {
            return Err(opening.whole_error(
                "this board is labelled as a goal, but this game has no goal board: its goal is the exit",
            ));
        }
        (self.grammar.pieces.check_form)(&rows, [found.headings.last(), input.peek(0)])?;
        self.grammar.board(rows).map(Some)
    }

    /// The labels of the first board, row by row, with `None` for other cells. It is for
    /// recognising a game, so the board may have faults. It is `None` if a board begins, but is
    /// too broken even for this.
    pub(crate) fn sample(input: &mut Input, pieces: Pieces) -> Option<Vec<Vec<Option<String>>>> {
        let is_usual = |_: &Board| false;
        let mut finder = Self::new(input, Pieces { is_usual, ..pieces }, None).finder;
        let rows = match finder.next(input).map(|found| found.map(|found| found.body)) {
            Ok(Some(Body::Rows(rows))) => rows,
            Err(_) if finder.boards_found() > 0 => return None,
            Ok(Some(Body::Object(json))) if json.has_pieces() => return None,
            _ => Vec::new(),
        };
        let width = match &rows[..] {
            [only] if only.row.len() >= SHORTEST_FOLD => (pieces.unfolded)(only.row.len())
                .map_or((only.row.len() + 2).isqrt(), |(_, cols)| cols),
            _ => usize::MAX,
        };
        let label = |cell: &Cell| is_label(cell).then(|| cell.text().to_owned());
        let lines = rows.iter().flat_map(|reading| reading.row.cells.chunks(width));
        Some(lines.map(|cells| cells.iter().map(label).collect()).collect())
    }
}

impl Labelled {
    fn board(&self, rows: Vec<Row>) -> Result<Board, InputError> {
        let unfolded =
            if let [only] = &rows[..] { (self.pieces.unfolded)(only.len()) } else { None };
        Board::new(rows, self.size.or(unfolded), SHORTEST_FOLD)
    }

    fn passes(&self, readings: &[Reading], test: fn(&Board) -> bool) -> bool {
        let rows = readings.iter().map(|reading| reading.row.clone()).collect();
        self.board(rows).is_ok_and(|board| test(&board))
    }
}

impl Grammar for Labelled {
    type Row = Reading;

    const EXAMPLE: &'static str = "`XXB---`";
    const MAX_SIDE: usize = MAX_SIDE;

    fn read(&self, text: &Cell, neighbours: [Option<&Cell>; 2]) -> (Look, Reading) {
        let row = self.splitter.split(text);
        if row.cells.is_empty() {
            return (Look::Blank, row.into());
        }
        let spelled = |text| without_any_comment(self.splitter.split(text)).spelled_out();
        let neighbours: Vec<_> = neighbours
            .into_iter()
            .flatten()
            .filter(|text| !text.text().contains([':', '/']))
            .map(spelled)
            .collect();
        let reading = Reading::new(row, &neighbours);
        (reading.look(&neighbours), reading)
    }

    fn width(reading: &Reading) -> usize {
        reading.row.len()
    }

    fn on_one_line(&mut self, mut texts: impl Iterator<Item = Cell>) -> Option<Vec<Reading>> {
        let line = self.splitter.split(&texts.next()?);
        if let Some(rows) = rows_in_line(&line) {
            return Some(rows.into_iter().map(Into::into).collect());
        }
        let mut long = vec![whole_board(line)?];
        if !self.was_on_one_line {
            let next: Vec<_> =
                texts.take(WINDOW - 1).map(|text| self.splitter.split(&text)).collect();
            // One empty row may be a rule between boards, but two are a part of a wide grid.
            let is_empty_row = |row: &Row| {
                let cells = row.clone().spelled_out().cells;
                cells.len() == long[0].len() && cells.iter().all(Cell::is_empty)
            };
            if next.windows(2).any(|pair| pair.iter().all(is_empty_row)) {
                return None;
            }
            long.extend(next.into_iter().filter_map(whole_board));
        }
        self.was_on_one_line = !are_one_grid(&long);
        self.was_on_one_line.then(|| vec![long.swap_remove(0).into()])
    }

    fn ends_before(
        &self,
        board: &[Reading],
        is_apart: bool,
        next: impl Iterator<Item = Reading>,
    ) -> bool {
        if !is_apart {
            return false;
        }
        // Banners and titles above the board may look like rows too.
        let telling = board.iter().filter(|reading| reading.shows_a_board());
        let width = usual_length(&telling.map(|reading| reading.row.clone()).collect::<Vec<_>>());
        let rows = board.iter().map(|reading| reading.row.clone());
        let board: Vec<_> = rows.filter(|row| row.len().abs_diff(width) < 2).collect();
        let next: Vec<_> = next.map(|reading| reading.row).collect();
        let ([.., _, last], [first, _, ..]) = (&board[..], &next[..]) else { return false };
        // A label that comes again, and does not simply run on across the gap, is another board's.
        let runs_on = |label: &str| {
            let mut columns = last.cells.iter().zip(&first.cells);
            columns.any(|(above, below)| above.text() == label && below.text() == label)
        };
        let comes_again = |label: &&str| !runs_on(label) && !matches!(*label, "o" | "x");
        usual_length(&next) != width
            || board.len().min(next.len()) >= width.max(4)
            || labels(&board).intersection(&labels(&next)).any(comes_again)
    }

    fn fit(&self, reading: &Reading, beside: &Beside<'_, Reading>) -> Fit {
        reading.fit(beside, self.pieces.has_singles)
    }

    fn is_valid(&self, rows: &[Reading]) -> bool {
        self.passes(rows, self.pieces.is_valid)
    }

    fn is_usual(&self, rows: &[Reading]) -> bool {
        self.passes(rows, self.pieces.is_usual)
    }

    fn has_size(&self) -> bool {
        self.size.is_some()
    }
}

fn without_any_comment(row: Row) -> Row {
    super::labelled_line::without_comment(row, |_, _| true)
}

fn labels(rows: &[Row]) -> HashSet<&str> {
    rows.iter().flat_map(|row| &row.cells).filter(|cell| is_label(cell)).map(Cell::text).collect()
}
