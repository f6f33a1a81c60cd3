//! Drawings of a board that are not supported. Each gets its own error, because it would otherwise
//! be misread.

use crate::games::notation::{Cell, PIECES_IN_JSON, Row, frame, with_symbols_advice};
use crate::puzzle::{InputError, Line};

/// Refuses an exit marked `K`, a frame, limits on fuel, and a list of objects.
pub(super) fn check_picture(rows: &[Row], around: [Option<&Line>; 2]) -> Result<(), InputError> {
    const EXIT: &str = "this looks like an exit marked `K`, which is not read; leave it out, call the car P that must leave `X`, and turn the board so that it leaves on the right";
    let is_exit = |cell: &&Cell| cell.text() == "K";
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let has_long_cell = cells().any(|cell| cell.text().len() > 3);
    if let Some(colon) = cells().find(|cell| has_long_cell && cell.text() == ":") {
        return Err(colon.error(PIECES_IN_JSON));
    }
    if let [board] = rows
        && let Some(fuel) = fuel(board)
    {
        return Err(fuel.error("this looks like a limit on a car's fuel, which is not read: cars may move any number of times here; if it is a title, put // before it"));
    }
    if cells().any(|cell| cell.text() == "P") {
        if let Some(line) = around.into_iter().flatten().find(|line| line.text().trim() == "K") {
            return Err(line.whole_error(EXIT));
        }
        let ends = rows.iter().flat_map(|row| [row.cells.first(), row.cells.last()]);
        if let Some(exit) = ends.flatten().find(is_exit)
            && cells().filter(is_exit).count() == 1
        {
            return Err(exit.error(EXIT));
        }
    }
    let fault = "this looks like a frame around the board, which is not read; leave it out";
    frame(rows).map_or(Ok(()), |corner| Err(corner.error(with_symbols_advice(fault))))
}

/// A word such as `B4` after a `board` on one line that has a car B.
fn fuel(board: &Row) -> Option<Cell> {
    let last = board.cells.last()?;
    let after = last.line.text().get(last.span.end..board.text.span.end)?.split('#').next()?;
    let is_fuel = |word: &&str| {
        word.split_at_checked(1).is_some_and(|(car, amount)| {
            car.starts_with(char::is_alphabetic)
                && amount.starts_with(char::is_numeric)
                && amount.parse::<u32>().is_ok()
                && board.cells.iter().any(|cell| cell.text() == car)
        })
    };
    after.split([' ', '\t', ',', ';']).find(is_fuel).map(|word| last.part(word))
}
