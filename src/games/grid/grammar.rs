//! Which lines are the rows of a maze, or of a grid of digits.

use super::lines::{DELIMITERS, GridLine, PLACE, WALLS, are_digits};
use super::rules::MAX_SIDE;
use crate::games::notation::{Beside, Cell, Fit, Grammar, Look, announced_size, is_rule};

pub(super) struct GridLines;

impl Grammar for GridLines {
    type Row = GridLine;

    const EXAMPLE: &'static str = "`#S..#G#` or `0 1 1 0`";
    const MAX_SIDE: usize = MAX_SIDE;

    fn read(&self, text: &Cell, neighbours: [Option<&Cell>; 2]) -> (Look, GridLine) {
        let line = GridLine::new(text, None).padded(neighbours);
        let is_plain = line.others == 0 && (line.walls > 0 || !line.text().contains(PLACE));
        if line.is_row() && line.marks() > 1 && is_plain && line.ends <= 1 {
            return (Look::Row, line);
        }
        let around: Vec<_> =
            neighbours.into_iter().flatten().map(|other| GridLine::new(other, None)).collect();
        if let Some(row) = line.with_own_wall(&around) {
            return (Look::Row, row);
        }
        if line.is_title_with_places(&around) {
            return (Look::Title, line);
        }
        let is_twin = |row: &GridLine| {
            let is_as_wide = if line.width > 0 && text.text().contains(DELIMITERS) {
                row.width == line.width
            } else {
                // An editor may have taken the spaces from the end of `  #`.
                let is_indented =
                    line.walls == 1 && line.indent() > row.indent() && line.touches(row);
                is_indented || row.text().chars().count() == text.text().chars().count()
            };
            is_as_wide && row.is_row() && row.ground + row.digits == 0
        };
        // Spaces or commas exactly as wide as the maze are open ground, if that is how the maze
        // writes it.
        let may_be_ground = !["", r#"""""#, "'''"].contains(&text.text());
        let is_in_a_maze = may_be_ground && around.iter().any(is_twin);
        let touching = || {
            let rows = around.iter().filter(|row| row.is_row() || row.terrain_cells().is_some());
            rows.filter(|row| line.touches(row))
        };
        let is_damaged = |row: &GridLine| line.is_damaged(row.width, row.digits > 0);
        let is_like = |row: &&GridLine| {
            is_damaged(row) || (row.digits > 0 && line.digits > 0 && row.width == line.width)
        };
        let is_between_rows = touching().filter(is_like).count() == 2;
        let has_cells = line.marks() > 1 || line.ground > 0 || (line.width > 1 && line.walls == 0);
        let look = if line.marks() == 0 {
            if is_in_a_maze { Look::Row } else { Look::Blank }
        } else if (line.is_row() && (has_cells || is_in_a_maze))
            || line.is_walled_terrain(&around)
            || is_between_rows
        {
            Look::Row
        } else if line.is_comment() && !touching().any(is_damaged) {
            Look::Comment
        } else {
            Look::Title
        };
        (look, line)
    }

    fn width(line: &GridLine) -> usize {
        line.width
    }

    /// After a gap, rows are the next maze's if this one has both its ends and they have one too.
    /// Grids with no ends are told apart by having one shape.
    fn ends_before(
        &self,
        board: &[GridLine],
        is_apart: bool,
        next: impl Iterator<Item = GridLine>,
    ) -> bool {
        if !is_apart {
            return false;
        }
        let ends = |rows: &[GridLine]| -> usize {
            let places = |row: &GridLine| match row.text() {
                text if text.contains('%') => row.ground,
                text if row.others == 0 && row.own_wall.is_none() => text.matches(PLACE).count(),
                _ => 0,
            };
            rows.iter().map(|row| row.ends + places(row)).sum()
        };
        let next: Vec<_> = next.collect();
        if ends(board) > 0 || ends(&next) > 0 {
            return ends(board) >= 2 && ends(&next) > 0;
        }
        let shape = |rows: &[GridLine]| {
            let rows: Vec<_> = rows.iter().filter(|row| !is_rule(row.text())).collect();
            (rows.len(), rows.get(rows.len() / 2).map(|row| row.width))
        };
        let ((height, width), (next_height, next_width)) = (shape(board), shape(&next));
        height.min(next_height) > 2 && (height == next_height || width != next_width)
    }

    fn fit(&self, line: &GridLine, beside: &Beside<'_, GridLine>) -> Fit {
        let (text, rows) = (line.text(), beside.rows);
        let Some(place) = beside.place else {
            let is_damaged = line.is_damaged(beside.width, are_digits(rows));
            return if is_damaged { Fit::Likely } else { Fit::Text };
        };
        if line.width == beside.width && (1..rows.len() - 1).contains(&place) {
            return Fit::Row;
        }
        let has_own_kind = line.walls < line.marks() && (line.digits > 0) != are_digits(rows);
        let is_other_width = line.width != beside.width;
        let has_own_style = line.digits > 0
            && (is_other_width || line.is_numbering())
            && line.is_compact()
            && 2 * rows.iter().filter(|row| row.is_compact()).count() < rows.len();
        let is_size = |(first, second): (usize, usize)| {
            let height =
                rows.iter().filter(|row| row.width == beside.width || row.digits == 0).count();
            let is_exact = [(first, second), (second, first)].contains(&(height, beside.width));
            is_exact
                || 2 * line.width <= beside.width
                || (line.is_compact() && line.width <= 2 && place == 0)
        };
        let is_size =
            is_other_width && line.walls == 0 && announced_size(text).is_some_and(is_size);
        let is_numbering = line.is_numbering() && 2 * line.width < beside.width;
        // The letters of `MAP` or `PAGE` are mostly those of starts and goals.
        let letters = line.others.max(text.matches(PLACE).count());
        let is_all_letters = letters > 0 && line.ends + letters == line.marks();
        let is_a_word = is_other_width && is_all_letters && line.has_a_word();
        let is_foreign = |mark: char| {
            let mut others = rows.iter().map(GridLine::text).filter(|other| !is_rule(other));
            let is_marked = |row: &str| row.contains('.') || row.trim().starts_with(WALLS);
            text.contains(mark) && others.all(|other| !other.contains(mark) && is_marked(other))
        };
        let is_underline = is_rule(text) && ['-', '_', '*'].into_iter().any(is_foreign);
        let is_only_digits = line.digits > 0 && line.walls + line.ground == 0;
        let is_other_kind =
            has_own_kind && line.ends == 0 && (is_other_width || is_only_digits || is_rule(text));
        let is_title = is_other_kind || has_own_style || is_size || is_numbering || is_a_word;
        if is_title || is_underline { Fit::Text } else { Fit::Row }
    }

    fn is_valid(&self, rows: &[GridLine]) -> bool {
        rows.iter().all(|row| row.width == rows[0].width && row.others == 0)
    }

    /// A line outside a maze that walls close at the top and the bottom cannot change a path.
    fn is_usual(&self, rows: &[GridLine]) -> bool {
        let is_wall = |row: &GridLine| row.walls > 0 && row.walls == row.marks();
        let is_closed = rows.first().is_some_and(is_wall) && rows.last().is_some_and(is_wall);
        is_closed && !rows.iter().all(is_wall)
    }
}
