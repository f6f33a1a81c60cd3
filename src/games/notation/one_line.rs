//! Boards of labelled pieces that are written on one line.

use super::comments::is_word;
use super::labelled_line::without_comment;
use super::{Cell, MAX_SIDE, Row};

/// The fewest cells that a line can have and be a whole board.
pub(super) const SHORTEST_FOLD: usize = 16;

/// The rows of `line`, if it is a board's compact rows, one after another.
pub(super) fn rows_in_line(line: &Row) -> Option<Vec<Row>> {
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
pub(super) fn are_one_grid(lines: &[Row]) -> bool {
    let has_target = |row: &&Row| {
        let count = |label| row.cells.iter().filter(|cell| cell.text() == label).count();
        ["X", "A", "0", "x"].into_iter().any(|label| count(label) > 1)
    };
    lines.len() > 1 && 2 * lines.iter().filter(has_target).count() <= lines.len()
}

/// The cells of a line that is long enough to be a board, without any numbers around them.
pub(super) fn whole_board(row: Row) -> Option<Row> {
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
