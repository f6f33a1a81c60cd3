//! Pictures of a lot that are not read. Each is refused by name, as it would otherwise be misread.

use crate::games::notation::{Cell, OWN_SYMBOLS, Row, frame};
use crate::puzzle::{InputError, Line};

/// Refuses an exit marked `K`, and a frame.
pub(super) fn check_picture(rows: &[Row], around: [Option<&Line>; 2]) -> Result<(), InputError> {
    const EXIT: &str = "this looks like an exit marked `K`, which is not read; leave it out, call the car P that must leave `X`, and turn the board so that it leaves on the right";
    let is_exit = |cell: &&Cell| cell.text() == "K";
    let cells = || rows.iter().flat_map(|row| &row.cells);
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
    frame(rows).map_or(Ok(()), |corner| {
        Err(corner.error(format!(
            "this looks like a frame round the lot, which is not read; leave it out{OWN_SYMBOLS}"
        )))
    })
}
