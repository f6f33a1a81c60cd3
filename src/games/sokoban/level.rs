//! From the rows of a level to a [`Level`].

use super::floor::{Cells, SIDE, cell_at, place};
use super::marks::{mark, rows_in, without_delimiters};
use super::rules::Level;
use crate::games::cells::neighbours;
use crate::games::notation::with_symbols_advice;
use crate::message::counted;
use crate::puzzle::{InputError, Line};

/// A level as its file has it.
pub(super) struct Drawing {
    /// The text of each row, and the line that holds it. There is at least one.
    pub(super) rows: Vec<(String, Line)>,
    pub(super) title: Option<String>,
}

impl Drawing {
    /// Each row in the usual marks, without indentation or separators, and its line.
    fn marks(&self) -> Result<Vec<(Vec<u8>, &Line)>, InputError> {
        let has_delimiters = without_delimiters(&self.rows[0].0).is_some();
        let mut rows = Vec::new();
        for (text, line) in &self.rows {
            let is_floor = text.chars().all(|letter| mark(letter) == Some(b' '));
            let own =
                rows_in(text).filter(|_| without_delimiters(text).is_some() == has_delimiters);
            let own = own.or(is_floor.then(Vec::new)).ok_or_else(|| unknown_mark(text, line))?;
            rows.extend(own.into_iter().map(|row| (row, line)));
            if rows.len() > SIDE {
                return Err(too_large(line));
            }
        }
        let indents = rows.iter().map(|(row, _)| row.len() - row.trim_ascii_start().len());
        let indent = indents.min().unwrap_or(0);
        // Walls that close a level touch each other, so spaces between all cells are separators.
        let is_spaced = |row: &[u8]| row.iter().skip(indent + 1).step_by(2).all(|&it| it == b' ');
        let step = if rows.iter().all(|(row, _)| is_spaced(row)) { 2 } else { 1 };
        for (row, line) in &mut rows {
            *row = row.iter().copied().skip(indent).step_by(step).collect();
            if row.len() > SIDE {
                return Err(too_large(line));
            }
        }
        Ok(rows)
    }
}

fn too_large(line: &Line) -> InputError {
    line.whole_error(format!("a level may be at most {SIDE}x{SIDE}"))
}

/// Why `text`, which is on `line`, is not a row.
fn unknown_mark(text: &str, line: &Line) -> InputError {
    let cells = without_delimiters(text).filter(|_| rows_in(text).is_none());
    let unknown = cells.as_deref().unwrap_or(text).chars().find(|&letter| mark(letter).is_none());
    let message = match unknown {
        Some('\t') => "a tab has no fixed width; use spaces".into(),
        Some(_) => with_symbols_advice("expected one of `# @ + $ * .` or a space"),
        None => "expected a row with a wall at each end, written like the first row".into(),
    };
    let span = unknown.and_then(|letter| {
        let at = line.text().find(text)? + text.find(letter)?;
        Some(at..at + letter.len_utf8())
    });
    if let Some(span) = span { line.error(span, message) } else { line.whole_error(message) }
}

/// Checks that `drawing` has one player, a goal for each box, and walls on all sides.
pub(super) fn level(drawing: &Drawing) -> Result<Level, InputError> {
    let (rows, first, title) = (drawing.marks()?, &drawing.rows[0].1, drawing.title.clone());
    let mut ground: Vec<_> = rows.iter().map(|(row, _)| row.clone()).collect();
    let error = |(row, col): (usize, usize), message: &str| {
        let (marks, line) = &rows[row];
        match line.text().rfind(&*String::from_utf8_lossy(marks)).filter(|_| col < marks.len()) {
            Some(start) => line.error(start + col..start + col + 1, message),
            None => line.whole_error(message),
        }
    };
    let with = |some: &[u8]| -> Vec<_> {
        let cells = ground.iter().enumerate().flat_map(|(row, marks)| {
            marks.iter().enumerate().map(move |(col, mark)| (cell_at(row, col), mark))
        });
        cells.filter(|(_, mark)| some.contains(mark)).map(|(cell, _)| cell).collect()
    };
    let (mut boxes, mut goals) = (with(b"$*"), with(b".*+"));
    let no_player = "this level has no player; expected one `@`, or `+` on a goal";
    let player = match with(b"@+")[..] {
        [player] => player,
        [] => return Err(first.whole_error(with_symbols_advice(no_player))),
        [_, second, ..] => return Err(error(place(second), "a level has only one player")),
    };
    if boxes.len() != goals.len() {
        let (boxes, goals) = (counted(boxes.len(), "box"), counted(goals.len(), "goal"));
        let marks = "`*` or `B` is a box on a goal, and `+` or `P` the player on one";
        let fault = format!("this level has {boxes} and {goals}; {marks}");
        return Err(first.whole_error(with_symbols_advice(fault)));
    }
    let floor = Cells::NONE.toggled(&with(b" .$*@+")).around(player);
    let is_outside =
        |(row, col): (usize, usize)| ground.get(row).is_none_or(|marks| col >= marks.len());
    let is_open = |&place: &_| neighbours(place).into_iter().any(is_outside);
    if let Some(gap) = floor.iter().map(place).find(is_open) {
        return Err(error(gap, "the player can walk out here; expected walls on all sides"));
    }

    // Anything that walls separate from the player can only be decoration.
    let is_lost = with(b"$.").iter().any(|&cell| !floor.has(cell));
    let why_unsolvable = is_lost.then_some("walls separate a box or a goal from the player");
    boxes.retain(|&cell| floor.has(cell));
    goals.retain(|&cell| floor.has(cell));
    for cell in floor.iter() {
        ground[place(cell).0][place(cell).1] = if goals.contains(&cell) { b'.' } else { b' ' };
    }
    Ok(Level { title, ground, floor, goals, boxes, player, counts_steps: false, why_unsolvable })
}
