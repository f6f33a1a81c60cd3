//! The grammar of boards of labelled pieces: Rush Hour, Traffic Jam and Klotski.

use std::collections::HashSet;

use super::board::usual_length;
use super::comments::is_word;
use super::labelled_line::{Reading, is_label, without_comment};
use super::{Beside, Board, Body, Cell, Finder, Fit, Grammar, Look, MAX_SIDE, Role, Row, Splitter};
use crate::input::{Input, Line, Result};

/// The fewest cells that a line can have and be a whole board.
const SHORTEST_FOLD: usize = 16;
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

type CheckForm = fn(&[Row], [Option<&Line>; 2]) -> Result<()>;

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

    pub(crate) fn next(&mut self, input: &mut Input) -> Result<Option<Board>> {
        let Some(found) = self.finder.next(input)? else { return Ok(None) };
        let rows: Vec<_> = match found.body {
            Body::Rows(rows) => rows.into_iter().map(|reading| reading.row).collect(),
            Body::Object(json) => return Err(json.error(PIECES_IN_JSON)),
        };
        let opening = &found.opening;
        self.opening = found.headings.last().into_iter().chain([opening]).cloned().collect();
        let is_goal = Role::of_board(opening, &found.headings) == Some(Role::Goal);
        if is_goal && self.finder.boards_found() > 1 {
            let message = "this board is labelled as a goal, but this game has no goal board: its goal is the exit";
            return Err(opening.whole_error(message));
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
    fn board(&self, rows: Vec<Row>) -> Result<Board> {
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
        let spelled = |text| without_comment(self.splitter.split(text), |_, _| true).spelled_out();
        let is_plain = |text: &&Cell| !text.text().contains([':', '/']);
        let neighbours: Vec<_> =
            neighbours.into_iter().flatten().filter(is_plain).map(spelled).collect();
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

fn labels(rows: &[Row]) -> HashSet<&str> {
    rows.iter().flat_map(|row| &row.cells).filter(|cell| is_label(cell)).map(Cell::text).collect()
}

/// The rows of `line`, if it is a board's compact rows, one after another.
fn rows_in_line(line: &Row) -> Option<Vec<Row>> {
    if !(3..=MAX_SIDE).contains(&line.len()) {
        return None;
    }
    let rows: Vec<_> =
        line.filled().map(|word| Row { text: word.clone(), cells: word.characters() }).collect();
    let has_gaps = |row: &&Row| row.cells.iter().any(Cell::is_empty);
    let is_board = rows.iter().all(|row| row.len() > 2)
        && 2 * rows.iter().filter(has_gaps).count() > rows.len();
    let text = line.text.text();
    let (is_rule, has_target) = (text.contains('|'), text.contains(['X', 'x', 'A', '0']));
    (is_board && has_target && !is_rule && !line.begins_with_hash()).then_some(rows)
}

/// Whether `lines`, each long enough to be a board, are rather the rows of one wide grid. Few of a
/// grid's rows hold a target, and each whole board does.
fn are_one_grid(lines: &[Row]) -> bool {
    let has_target = |row: &&Row| {
        let count = |label| row.cells.iter().filter(|cell| cell.text() == label).count();
        ["X", "A", "0", "x"].into_iter().any(|label| count(label) > 1)
    };
    lines.len() > 1 && 2 * lines.iter().filter(has_target).count() <= lines.len()
}

/// The cells of a line that is long enough to be a board, without any numbers around them.
fn whole_board(row: Row) -> Option<Row> {
    let mut row = without_comment(row, |_, _| true);
    let longest = row.filled().max_by_key(|cell| cell.text().len())?.clone();
    let is_long = |cell: &&Cell| cell.text().len() >= SHORTEST_FOLD;
    let has_labels = |cell: &Cell| cell.text().contains(char::is_alphanumeric);
    // A rule is not a board, with or without a title in it.
    if !row.filled().any(has_labels) || !row.filled().filter(is_long).all(has_labels) {
        return None;
    }
    // A second long word makes the count wrong, so that it is reported and not dropped.
    let words = row.filled().map(Cell::characters).filter(|word| word.len() >= SHORTEST_FOLD);
    let cells: Vec<_> = words.take(2).flatten().collect();
    if cells.is_empty() {
        let words = row.filled().filter(|cell| is_word(cell.text(), true)).count();
        return (row.len() >= SHORTEST_FOLD && 2 * words < row.filled().count()).then_some(row);
    }
    let pairs = cells.windows(2).filter(|pair| pair[0].text() == pair[1].text()).count();
    let small_letters = ('a'..='z').filter(|&letter| longest.text().contains(letter)).count();
    let is_prose = 8 * pairs < cells.len() && (small_letters > 4 || longest.text().contains('/'));
    let is_alone = row.filled().all(|cell| cell.span == longest.span || cell.number().is_some());
    let is_comment = row.begins_with_hash() && !is_alone;
    row.cells = cells;
    (!is_prose && !is_comment).then_some(row)
}
