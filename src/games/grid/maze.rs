//! Mazes drawn with marks: walls, open ground, and a letter at each end.
//!
//! A maze that has no mark for open ground uses spaces; in any other, spaces only separate cells.
//! A walled maze with a space in every second column has both.

use super::builder::MapBuilder;
use super::lines::{
    DELIMITERS, GOALS, GROUND, GridLine, PLACE, STARTS, WALLS, frame, is_separator,
};
use crate::games::notation::with_symbols_advice;
use crate::input::Result;

const NEEDS_P: &str = "this may be a Pacman layout, which needs `P` for its start; in any other maze, write all open ground as `.` or all as spaces";

/// Each mark of a row, and where it stands in the row's text.
type Marks<'a> = Box<dyn Iterator<Item = (usize, char)> + 'a>;

/// `has_goal` says whether an option gives one.
pub(super) fn read(lines: &[GridLine], has_goal: bool, builder: &mut MapBuilder) -> Result<()> {
    let has = |marks: &[char]| lines.iter().any(|line| line.text().contains(marks));
    // With no goal, only places to visit make a puzzle.
    let has_goal = has_goal || has(&GOALS) || has(&['P', 'g', 'e']);
    let own_wall = frame(lines).filter(|&wall| wall != PLACE || has_goal);
    let (is_pacman, has_walls) =
        (has(&['P']) && own_wall != Some('P'), has(&WALLS) || own_wall.is_some());
    let is_wall = |mark: char| WALLS.contains(&mark) || Some(mark) == own_wall;
    let is_ground =
        |mark: char| GROUND.contains(&mark) && !(mark == '.' && is_pacman) && !is_wall(mark);
    let has_one_dot = lines.iter().flat_map(|line| line.text().matches('.')).nth(1).is_none();
    // Berkeley's search problems ignore capsules and ghosts. With other walls, `G` may be a goal.
    let has_ghosts = is_pacman && has(&['%']);
    let is_ignored = |mark: char| has_ghosts && "oG1234".contains(mark);
    let has_ground_marks = lines.iter().any(|line| line.text().contains(is_ground));
    let is_delimited = lines.iter().any(|line| line.text().trim().contains(DELIMITERS));
    let lines: Vec<_> = lines.iter().filter(|line| !has_ground_marks || line.marks() > 0).collect();
    let indent = lines.iter().map(|line| line.indent()).min().unwrap_or(0);
    let widest = lines.iter().map(|line| line.text().trim_end().chars().count()).max().unwrap_or(0);

    let mut step = 1;
    if !has_ground_marks && !is_delimited {
        check_no_row_is_lost(&lines, is_wall)?;
        step = cell_width(&lines, indent, widest, is_wall)?;
    }

    let mut stars = Vec::new();
    for line in &lines {
        let text = line.text();
        let marks: Marks<'_> = if has_ground_marks {
            Box::new(text.char_indices().filter(|&(_, mark)| !is_separator(mark)))
        } else if is_delimited {
            Box::new(text.split(DELIMITERS).map(|field| {
                let marks = field.trim_matches(is_separator);
                let is_long = marks.chars().count() > 1;
                let mark = if is_long { '?' } else { marks.chars().next().unwrap_or(' ') };
                (marks.as_ptr().addr() - text.as_ptr().addr(), mark)
            }))
        } else {
            Box::new(text.char_indices().take(widest).skip(indent).step_by(step))
        };
        // CS188 takes the width from the first row, and one of its layouts has a longer wall.
        let may_be_long = has_ghosts && line.text().trim().chars().all(is_wall);
        for (at, mark) in marks {
            if may_be_long && builder.is_row_full() {
                break;
            }
            let cell = || line.text.part(&text[at..text.ceil_char_boundary(at + 1)]);
            let is_wall = is_wall(mark);
            let end = if "sge".contains(mark) { mark.to_ascii_uppercase() } else { mark };
            let is_end = (STARTS.contains(&end) || GOALS.contains(&end)) && !is_wall;
            if is_pacman && mark == '.' && has_one_dot {
                builder.mark_end('.', &cell())?;
            } else if mark == (if is_pacman { '.' } else { PLACE }) && !is_wall {
                builder.mark_place();
            } else if is_end && (!is_pacman || mark == 'P') {
                builder.mark_end(end, &cell())?;
            } else if !(is_wall || is_ground(mark) || mark.is_whitespace() || is_ignored(mark)) {
                let expected = if is_pacman {
                    "`%` for a wall, a space, `P` or `.`; `G`, `o` and 1 to 4 are read only between walls of `%`"
                } else {
                    "`#` for a wall, `.` for open ground, `S` or `G`"
                };
                return Err(cell().error(with_symbols_advice(format!("expected {expected}"))));
            } else if mark == '*' && !has_walls && stars.len() < 2 * super::rules::MAX_SIDE {
                stars.push((builder.place(), cell()));
            }
            builder.push(!is_wall, line)?;
        }
        builder.end_row(line).map_err(|error| {
            let may_lack_pacman = !is_pacman && text.contains(' ') && text.contains('%');
            let is_as_long = text.trim_end().chars().count() == widest;
            if may_lack_pacman && has_ground_marks && is_as_long {
                line.error(NEEDS_P)
            } else {
                error
            }
        })?;
    }

    // With no walls and other marks for ground, stars are a drawn path only if they lead somewhere.
    let places: Vec<_> = stars.iter().map(|(place, _)| *place).chain(builder.ends()).collect();
    let is_loose = |((x, y), _): &&((usize, usize), _)| {
        let is_near = |at: &&(usize, usize)| x.abs_diff(at.0) <= 1 && y.abs_diff(at.1) <= 1;
        places.iter().filter(is_near).count() < 3
    };
    let message = "`*` may be a wall here, or part of a drawn path; write each wall as `#`";
    let star = stars.iter().find(is_loose).filter(|_| has(&['.', '-', '_', ' ']));
    star.map_or(Ok(()), |(_, star)| Err(star.error(message)))
}

/// How many columns of text a cell takes, where spaces are ground: 2 if they also separate the cells.
fn cell_width(
    lines: &[&GridLine],
    indent: usize,
    widest: usize,
    is_wall: impl Fn(char) -> bool,
) -> Result<usize> {
    let cells = (widest - indent.min(widest)).div_ceil(2);
    let is_spaced =
        |line: &&GridLine| line.text().chars().skip(indent + 1).step_by(2).all(char::is_whitespace);
    let is_open = |line: &GridLine, cell: usize| {
        !line.text().chars().nth(indent + 2 * cell).is_some_and(&is_wall)
    };
    let [top, middle @ .., bottom] = lines else { return Ok(1) };
    if middle.is_empty() || !lines.iter().all(is_spaced) {
        return Ok(1);
    }
    let ends = (0..cells).flat_map(|cell| [(top, cell), (bottom, cell)]);
    let sides = middle.iter().flat_map(|line| [(line, 0), (line, cells - 1)]);
    let mut openings = ends.chain(sides).filter(|(line, cell)| is_open(line, *cell));
    // An entrance and an exit may be open.
    if cells > 2 && openings.nth(2).is_none() {
        return Ok(2);
    }
    let message = "the spaces in every second column may be open ground, or only separate the cells; write open ground as `.`";
    if cells > 3 { Err(top.error(message)) } else { Ok(1) }
}

/// Where spaces are ground and no wall closes the sides, a blank line or a lone `#` may be a row
/// from which an editor has taken the spaces.
fn check_no_row_is_lost(lines: &[&GridLine], is_wall: impl Fn(char) -> bool) -> Result<()> {
    let gap = |pair: &[&GridLine]| pair[1].text.line.number() - pair[0].text.line.number();
    let is_open = |line: &&GridLine| {
        let marks = line.text().trim();
        !marks.starts_with(&is_wall) || !marks.ends_with(&is_wall)
    };
    let usual = lines.windows(2).map(gap).min().max(Some(1));
    let after_gap =
        lines.windows(2).find(|pair| Some(gap(pair)) > usual && pair.iter().any(is_open));
    let message =
        "the line above this row may be a row too; remove it, or write open ground as `.`";
    after_gap.map_or(Ok(()), |pair| Err(pair[1].error(message)))
}
