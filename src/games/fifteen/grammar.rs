//! Which lines are the rows of a board of tiles, and whether they make one.

use std::collections::HashSet;

use super::arrangement::Arrangement;
use crate::games::notation::{
    Beside, Board, Cell, Fit, Grammar, Look, MAX_SIDE, Role, Row, Splitter, announced_size,
    is_decoration, is_rule, texts_ahead, with_symbols_advice,
};
use crate::puzzle::{Input, InputError, Line};

pub(super) type Size = (usize, usize);

#[derive(Clone, Copy)]
pub(super) struct TileRows {
    splitter: Splitter,
    /// Whether the file writes the blank as `0`, `_`, `-` or `.`. If so, `#` begins a comment, and
    /// a number that is too large is a mistake. If not, either may be the blank.
    has_usual_blank: bool,
}

impl TileRows {
    pub(super) fn for_file(input: &mut Input) -> Self {
        let splitter = Splitter::for_file(input, |cell| tile(cell) == Some(0));
        let strict = Self { splitter, has_usual_blank: true };
        let has_blank = |text: Cell| {
            let (look, row) = strict.read(&text, [None, None]);
            look == Look::Row && row.filled().any(|cell| tile(cell) == Some(0))
        };
        Self { splitter, has_usual_blank: texts_ahead(input).take(2 * MAX_SIDE).any(has_blank) }
    }

    /// The cells of `text`. One word of different digits, as in `406`, is a cell for each.
    fn cells(self, text: &Cell) -> Row {
        let row = without_other_columns(self.splitter.split(text));
        let is_row = |digits: &Row| {
            let distinct: HashSet<_> = digits.cells.iter().filter_map(tile).collect();
            let others = digits.cells.iter().filter(|cell| tile(cell).is_none()).count();
            digits.len() > 2
                && distinct.len() + others == digits.len()
                && others <= usize::from(!self.has_usual_blank)
        };
        let digits = Some(&row).filter(|row| row.filled().count() == 1).cloned();
        digits.map(Row::spelled_out).filter(is_row).unwrap_or(row)
    }

    /// The cells of `text`, if they are numbers and one short mark such as `x` or `#`, and are as
    /// many as in a neighbour or in a square board.
    fn with_other_blank(self, text: &Cell, neighbours: [Option<&Cell>; 2]) -> Option<Row> {
        let row = Some(self).filter(|_| !self.has_usual_blank)?.cells(text);
        let others: Vec<_> = row.filled().filter(|cell| tile(cell).is_none()).collect();
        let is_mark = |text: &str| {
            text.chars().count() == 1
                || text == "##"
                || ["-1", "blank", "empty", "nan", "none"].contains(&&*text.to_lowercase())
        };
        let width = row.filled().count();
        let is_as_wide = |other: &Cell| self.cells(other).filled().count() == width;
        let is_whole = width >= 9 && width.isqrt().pow(2) == width;
        let fits = is_whole || (width > 1 && neighbours.into_iter().flatten().any(is_as_wide));
        (fits && matches!(others[..], [mark] if is_mark(mark.text()))).then_some(row)
    }

    /// The board that `rows` hold. The one cell that is not a tile's number is the blank.
    pub(super) fn arrangement(
        self,
        mut rows: Vec<Row>,
        size: Option<Size>,
    ) -> Result<Arrangement, InputError> {
        // A separator at the end of every row is not a column of blanks.
        while rows.len() > 1
            && rows.iter().all(|row| row.cells.last().is_some_and(Cell::is_unfilled))
        {
            for row in &mut rows {
                row.cells.pop();
            }
        }
        if let [row] = &mut rows[..] {
            // A board on one line may follow its number in a collection.
            let cells = size.map_or(row.len().isqrt().pow(2), |(rows, cols)| rows * cols);
            if row.len() == cells + 1 && cells >= 4 {
                row.cells.remove(0);
            }
        }
        let board = Board::new(rows, size, 4)?;
        if board.rows.min(board.cols) < 2 {
            let message = "expected a board of at least two rows and two columns";
            return Err(board.cells[0].error(message));
        }
        let count = board.cells.len();
        let mut numbers: Vec<_> =
            board.cells.iter().map(|cell| tile(cell).filter(|&tile| tile < count)).collect();
        let may_be_blank =
            |at: &usize| !self.has_usual_blank || board.cells[*at].number().is_none();
        if let Some(blank) = numbers.iter().position(Option::is_none).filter(may_be_blank)
            && !numbers.contains(&Some(0))
        {
            numbers[blank] = Some(0);
        }
        Ok(Arrangement { rows: board.rows, cols: board.cols, tiles: each_once(&board, &numbers)? })
    }
}

impl Grammar for TileRows {
    type Row = Row;

    const EXAMPLE: &'static str = "`1 2 0`";
    const MAX_SIDE: usize = MAX_SIDE;

    fn read(&self, whole: &Cell, neighbours: [Option<&Cell>; 2]) -> (Look, Row) {
        if let Some(row) = self.with_other_blank(whole, neighbours) {
            return (Look::Row, row);
        }
        let text = whole.text().split('#').next().unwrap_or_default();
        let labelled = text.split_once([':', '=']).filter(|(label, _)| Role::of(label).is_some());
        let row = self.cells(&whole.part(labelled.map_or(text, |(_, tiles)| tiles)));
        let tiles = row.filled().filter(|cell| tile(cell).is_some()).count();
        let leading = row.filled().take_while(|cell| cell.number().is_some()).count();
        let is_text = |mark: char| mark.is_alphabetic() || mark == '#';
        let look = match row.filled().count() {
            0 if whole.text().contains(is_text) => Look::Comment,
            0 => Look::Blank,
            _ if is_decoration(text) || is_rule(text) => Look::Comment,
            // A lone number is a size or a title, unless the blank stands beside it.
            1 if row.len() != 2 => Look::Title,
            filled if 2 * tiles > filled || leading > 1 => Look::Row,
            _ => Look::Title,
        };
        (look, row)
    }

    fn width(row: &Row) -> usize {
        row.len()
    }

    fn ends_before(&self, board: &[Row], is_apart: bool, next: impl Iterator<Item = Row>) -> bool {
        let is_two_wide = board[board.len() - 1].len() == 2;
        let next: Vec<_> = next.take(if is_apart || is_two_wide { MAX_SIDE } else { 1 }).collect();
        if let Some((rows, 2)) = announced(&board[0])
            && is_two_wide
        {
            // `4 2` is a size if four rows make a board under it. Otherwise it is the first row.
            let sized: Vec<_> = board[1..].iter().chain(&next).take(rows).cloned().collect();
            let is_followed = is_apart || is_complete(&next[..board.len().min(next.len())]);
            if sized.len() == rows && is_complete(&sized) && !(is_complete(board) && is_followed) {
                return board.len() > rows;
            }
        }
        let rows = match board {
            [size, rows @ ..] if rows.first().is_some_and(|row| is_size_of(size, row)) => rows,
            _ => board,
        };
        let count: usize = rows.iter().map(Row::len).sum();
        let seen: HashSet<_> = tiles(rows).collect();
        let (first, has_all) = (&next[..1], is_complete(rows));
        let is_same_width = next[0].len() == rows[0].len();
        let mostly_repeats =
            2 * tiles(first).filter(|tile| seen.contains(tile)).count() > next[0].len();
        if rows.len() == 1 {
            mostly_repeats && count >= 4 || (has_all && !is_same_width && (count > 4 || is_apart))
        } else if is_apart && has_all {
            !is_same_width || tiles(&next).any(|tile| seen.contains(&tile))
        } else if is_apart {
            let repeats = tiles(&next).filter(|tile| seen.contains(tile)).count();
            2 * repeats > tiles(&next).count().min(count)
                || (rows.len() >= rows[0].len() && !is_same_width)
        } else {
            // Numbers that go on from where these end are more of this board, even in a damaged row.
            let goes_on = tiles(first).all(|tile| !seen.contains(&tile));
            has_all
                && !goes_on
                && (!is_same_width
                    || tiles(first).all(|tile| seen.contains(&tile))
                    || is_complete(&next[..rows.len().min(next.len())]))
        }
    }

    fn fit(&self, row: &Row, beside: &Beside<'_, Row>) -> Fit {
        let has_text = row.filled().any(|cell| tile(cell).is_none());
        match (beside.place, beside.rows) {
            (None, _) => Fit::Text,
            (Some(0), [_, first, ..]) if is_size_of(row, first) => Fit::Text,
            (Some(0), [_, rest @ ..]) if announced(row) == Some((rest.len(), 2)) => Fit::Likely,
            // As in `# 1` or `2x3`, which may be titles.
            (Some(0), _) if has_text && row.len() <= 3 => Fit::Likely,
            _ => Fit::Row,
        }
    }

    fn is_valid(&self, rows: &[Row]) -> bool {
        is_complete(rows)
    }

    fn is_usual(&self, _: &[Row]) -> bool {
        true
    }
}

/// Refuses `rows` that may be the top of a square board whose next row, `below`, was not understood.
/// `1 2 3` and `4 5 6` would otherwise be a board with 6 as its blank.
pub(super) fn check_end(rows: &[Row], below: Option<&Line>) -> Result<(), InputError> {
    let ([first, .., last], Some(below)) = (rows, below) else { return Ok(()) };
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let is_known = |word: &str| cells().any(|cell| cell.text() == word);
    let is_compact = !first.text.text().trim().contains(|mark: char| !mark.is_alphanumeric());
    let mut words = below.text().split(|mark: char| !mark.is_alphanumeric());
    let is_new = |word: &str| {
        let is_old = if is_compact { word.matches(|_| true).all(is_known) } else { is_known(word) };
        !word.is_empty() && !is_old
    };
    // Some write the tiles from 10 to 15 as A to F.
    let is_title = below.text().contains(|it: char| it.is_alphabetic() && !it.is_ascii_hexdigit());
    if rows.len() < first.len()
        && cells().all(|cell| cell.number() > Some(0))
        && below.number() == last.text.line.number() + 1
        && !is_title
        && words.any(is_new)
    {
        return Err(below.whole_error(with_symbols_advice(
            "this may be a row of the board above; write each tile as a number, and the blank as 0",
        )));
    }
    Ok(())
}

fn announced(row: &Row) -> Option<Size> {
    announced_size(row.text.text()).filter(|&(rows, cols)| row.len() == 2 && rows.min(cols) >= 2)
}

/// Whether `line` is a size such as `2 4`, and could not be a row like `first`.
fn is_size_of(line: &Row, first: &Row) -> bool {
    announced(line).is_some_and(|(_, cols)| first.len() != 2 && first.len() >= cols)
}

fn tiles(rows: &[Row]) -> impl Iterator<Item = usize> {
    rows.iter().flat_map(|row| &row.cells).filter_map(tile)
}

/// Whether `rows` hold each tile of a board once, and one more cell, which is not a tile.
fn is_complete(rows: &[Row]) -> bool {
    let count: usize = rows.iter().map(Row::len).sum();
    let mut numbered: Vec<_> = tiles(rows).filter(|tile| (1..count).contains(tile)).collect();
    numbered.sort_unstable();
    count >= 4 && numbered.into_iter().eq(1..count)
}

/// In a table whose columns are tab-separated, the board may be one column, with commas in it.
fn without_other_columns(mut row: Row) -> Row {
    let line = row.text.line.clone();
    let mut boards = line.text().split('\t').filter(|column| column.contains(','));
    if let (Some(board), None) = (boards.next(), boards.next())
        && board.matches(',').count() >= 3
    {
        let span = line.span_of(board);
        row.cells.retain(|cell| span.start <= cell.span.start && cell.span.end <= span.end);
    }
    row
}

pub(super) fn tile(cell: &Cell) -> Option<usize> {
    if cell.is_empty() { Some(0) } else { cell.number() }
}

/// The tile in each cell of `board`, if its `numbers` hold every tile once.
fn each_once(board: &Board, numbers: &[Option<usize>]) -> Result<Vec<u16>, InputError> {
    let (count, last) = (numbers.len(), numbers.len() - 1);
    let mut is_seen = vec![false; count];
    let missing = || (0..count).find(|tile| !numbers.contains(&Some(*tile))).unwrap_or(0);
    let name = |tile| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
    for (cell, number) in board.cells.iter().zip(numbers) {
        let fault = match *number {
            Some(tile) if !std::mem::replace(&mut is_seen[tile], true) => continue,
            Some(tile) => format!("{} is here twice", name(tile)),
            None => format!("expected a tile from 1 to {last} or the blank, not {}", cell.quoted()),
        };
        let fault = format!("{fault}; {} is missing", name(missing()));
        let message = if tile(cell).is_none() { with_symbols_advice(fault) } else { fault.into() };
        return Err(cell.error(message));
    }
    let short = |&tile| u16::try_from(tile).expect("a board has at most 4096 cells");
    Ok(numbers.iter().flatten().map(short).collect())
}
