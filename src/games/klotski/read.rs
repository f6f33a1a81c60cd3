//! From a board of labels, or of Toronto's arrows, to a [`Klotski`].

use super::rules::{Klotski, MAX_CELLS};
use crate::Problem;
use crate::games::notation::{
    ARROW_MARKS, Board, Cell, LabelledBoards, Pieces, Row, frame, with_symbols_advice,
};
use crate::games::options::Metric;
use crate::message::{Mention, counted, message};
use crate::puzzle::{AnyPuzzle, Input, InputError, Line, Piece, Role};

/// The rows and columns of nearly every published layout.
const USUAL: (usize, usize) = (5, 4);

pub(super) const PIECES: Pieces = Pieces {
    has_singles: true,
    unfolded: |cells| (cells == USUAL.0 * USUAL.1).then_some(USUAL),
    is_valid: |board| blocks(board).is_ok(),
    is_usual,
    check_form,
};

pub(super) fn is_usual(board: &Board) -> bool {
    (board.rows, board.cols) == USUAL
}

/// A frame with a door is a board like any other. One without would be called unsolvable.
fn check_form(rows: &[Row], _: [Option<&Line>; 2]) -> Result<(), InputError> {
    let has_door = rows.last().is_some_and(|row| !row.cells.iter().all(Cell::is_wall));
    let corner = frame(rows).filter(|corner| !(corner.is_wall() && has_door));
    let fault = "this looks like a frame around the board, which is not read; leave it out";
    corner.map_or(Ok(()), |corner| Err(corner.error(with_symbols_advice(fault))))
}

pub(super) fn puzzle(
    board: &Board,
    metric: Metric,
    target: Option<&str>,
) -> Result<AnyPuzzle, InputError> {
    let (beginning, rows, cols) = (&board.cells[0], board.rows, board.cols);
    if board.cells.len() > MAX_CELLS {
        return Err(beginning.error(format!("a Klotski board may have at most {MAX_CELLS} cells")));
    }
    let mut pieces = blocks(board)?;
    for piece in &mut pieces {
        if target.map_or((piece.rows, piece.cols) == (2, 2), |target| target == piece.label) {
            piece.role = Role::Target;
        }
    }
    let mut targets = pieces.iter().filter(|piece| piece.role == Role::Target);
    let label = match (targets.next(), targets.next()) {
        (None, _) => {
            let wanted = target.map_or("2x2 block".to_owned(), |label| format!("block {label}"));
            return Err(beginning.error(format!("this board has no {wanted} to get out")));
        }
        (_, Some(second)) => {
            let cell = board.at((second.row, second.col));
            let advice = message![Mention::option("target"), " which must get out"];
            return Err(cell.error(message!["this is a second 2x2 block; say with ", advice]));
        }
        (Some(&Piece { cols: width, .. }), None) if (cols - width) % 2 == 1 => {
            let message = format!("a block {width} wide cannot be centred in a board {cols} wide");
            return Err(beginning.error(message));
        }
        (Some(block), None) => block.label.clone(),
    };
    let (count, goal) = (counted(pieces.len(), "block"), "must reach the bottom centre");
    let description =
        format!("a drawing of {count} on a {rows}x{cols} board; block {label} {goal}");
    let places = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let walls = places.filter(|&place| board.at(place).is_wall());
    pieces.extend(walls.map(|place| Piece::new("#", Role::Wall, place, (1, 1))));
    let is_full = pieces.iter().map(|piece| piece.rows * piece.cols).sum::<usize>() == rows * cols;
    let klotski = Klotski::new(rows, cols, pieces, metric);
    if is_full && !klotski.is_goal(&klotski.start()) {
        let fault = "this board has no empty cell; write each as `-`, `.` or `@`";
        return Err(beginning.error(with_symbols_advice(fault)));
    }
    Ok(AnyPuzzle::new(klotski).read_as(description))
}

fn blocks(board: &Board) -> Result<Vec<Piece>, InputError> {
    let marks = || board.cells.iter().map(Cell::text);
    if marks().all(|mark| ARROW_MARKS.contains(mark))
        && (marks().any(|mark| "^<".contains(mark) && !mark.is_empty())
            || marks().filter(|&mark| mark == "2").count() > 4)
    {
        return blocks_of_arrows(board);
    }
    // Where no cell is marked as we would, a board that can be played has one of these.
    let stand_in = ["@", "0"].into_iter().find(|&mark| marks().any(|other| other == mark));
    let empty = stand_in.filter(|_| !board.cells.iter().any(Cell::is_empty));
    let mut regions = board.regions()?;
    regions.retain(|region| Some(region.label) != empty);
    // There are four kinds of block, and a 5x4 board that is nearly full has more blocks than that.
    let filled: usize = regions.iter().map(|region| region.places.len()).sum();
    // The blocks of one kind may happen to make a rectangle, so digits are taken for codes even then.
    let may_be_codes = regions.iter().any(|region| board.rectangle(region).is_err())
        || regions.iter().all(|region| region.label.parse::<u8>().is_ok());
    if is_usual(board) && regions.len() <= 4 && filled >= 14 && may_be_codes {
        return Err(board.cells[0].error(
            "this looks like Klotski coded by kind of block, which is not read; give each block a label of its own, as in `BAAC`",
        ));
    }
    let block = |region: &_| {
        let [corner, size] = board.rectangle(region).map_err(|stray| {
            let expected = "expected one rectangle, with a label of its own";
            stray.error(format!("block {} is bent or split; {expected}", stray.text()))
        })?;
        Ok(Piece::new(board.at(corner).text(), Role::Block, corner, size))
    };
    regions.iter().map(block).collect()
}

/// In Toronto's notation `1` is the large block, `2` a single one, and the halves of the others
/// are `<>`, or `^` over `v`. The large block is called A here, and the others follow.
fn blocks_of_arrows(board: &Board) -> Result<Vec<Piece>, InputError> {
    let mut labels = ('B'..='Z').chain('a'..='z').chain('α'..='ω').chain('а'..='я');
    let (mut blocks, mut is_taken) = (Vec::new(), vec![false; board.cells.len()]);
    for (index, cell) in board.cells.iter().enumerate() {
        let (row, col) = (index / board.cols, index % board.cols);
        let shape: &[&str] = match cell.text() {
            _ if is_taken[index] || cell.is_empty() => continue,
            "1" => &["11", "11"],
            "2" => &["2"],
            "<" | ">" => &["<>"],
            _ => &["^", "v"],
        };
        for (down, marks) in shape.iter().enumerate() {
            for (right, mark) in marks.matches(|_| true).enumerate() {
                let at = index + down * board.cols + right;
                let fits = row + down < board.rows && col + right < board.cols;
                if !fits || board.cells[at].text() != mark || is_taken[at] {
                    let shape = shape.join("` over `");
                    return Err(cell.error(format!("this block is incomplete; expected `{shape}`")));
                }
                is_taken[at] = true;
            }
        }
        let is_first_large =
            cell.text() == "1" && !blocks.iter().any(|block: &Piece| block.label == "A");
        let label = if is_first_large { Some('A') } else { labels.next() };
        let label = label.ok_or_else(|| cell.error("there are too many blocks to name"))?;
        blocks.push(Piece::new(label, Role::Block, (row, col), (shape.len(), shape[0].len())));
    }
    Ok(blocks)
}

/// Whether some label covers a 2x2 square and nothing else.
pub(super) fn resembles(input: &mut Input) -> bool {
    let rows = LabelledBoards::sample(input, PIECES).unwrap_or_default();
    let count = |label| rows.iter().flatten().filter(|other| *other == label).count();
    rows.windows(2).any(|pair| {
        pair[0].windows(2).zip(pair[1].windows(2)).any(|(top, bottom)| {
            top[0].is_some() && top[0] == top[1] && top == bottom && count(&top[0]) == 4
        })
    })
}
