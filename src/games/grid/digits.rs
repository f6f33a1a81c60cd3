//! Grids of numbers: a matrix of 0 and 1, or terrain with the cost of entering each cell.

use super::WALL;
use super::builder::MapBuilder;
use super::lines::{GOALS, GridLine, PLACE, STARTS, is_separator, numbers};
use crate::Cost;
use crate::games::notation::with_symbols_advice;
use crate::input::Result;
use crate::message::{Mention, message};
use crate::puzzle::Setup;

const PLACES: [(&str, &str); 2] = [("from", "X,Y"), ("to", "X,Y")];

/// `S7` is the start, on a cell that costs 7, `o7` is a place to visit, and `*7` is on a drawn path.
fn parts(word: &str) -> (Option<char>, &str) {
    let is_mark =
        |mark: &char| STARTS.contains(mark) || GOALS.contains(mark) || ['*', PLACE].contains(mark);
    let mark = word.chars().next().filter(is_mark);
    (mark, &word[mark.map_or(0, char::len_utf8)..])
}

/// A spreadsheet or NumPy may have written it as `7.0` or `7.0e+00`.
pub(super) fn cost(text: &str) -> Option<u16> {
    text.parse().ok().or_else(|| text.parse::<f64>().ok()?.to_whole()?.try_into().ok())
}

/// Returns what messages call the grid.
pub(super) fn read(
    lines: &[GridLine],
    setup: &Setup,
    builder: &mut MapBuilder,
) -> Result<&'static str> {
    let (wall, beginning) = (setup.get(WALL.name), &lines[0]);
    let (mut larger, mut zeros, mut end_has_cost) = (0, 0, false);
    for (mark, number) in lines.iter().flat_map(|line| numbers(line.text())).map(parts) {
        larger += usize::from(cost(number) > Some(1));
        zeros += usize::from(cost(number) == Some(0));
        end_has_cost |= mark.is_some() && !number.is_empty();
    }
    let is_terrain = larger > 0 || end_has_cost || wall == Some("none");
    let with_wall = |text: &str, wall| message![text, Mention::setting(WALL.name, wall)];
    if wall.is_none() && !is_terrain {
        let text = "this looks like a maze of 0 and 1, and does not say which is the wall; give ";
        let mut message = with_wall(text, "0").then(with_wall(" or ", "1"));
        if lines.iter().all(|line| line.ends == 0) && setup.get("from").is_none() {
            message = message.then(", and ").then(Mention::settings(PLACES));
        }
        return Err(beginning.error(message));
    } else if wall != Some("none") && (1..=2).contains(&larger) && zeros > 2 && !end_has_cost {
        let text = "the few numbers above 1 may mark the start and the goal, or be costs; write S and G for the start and the goal, or give ";
        return Err(beginning.error(with_wall(text, "none").then(" for costs")));
    } else if wall == Some("1") && is_terrain {
        let text = " is for a maze of 0 and 1, and this has other numbers too";
        return Err(beginning.error(with_wall("", "1").then(text)));
    }

    let has_other_walls = lines[1..].iter().any(|line| line.walls > 0);
    if lines[0].is_numbering() && lines[0].walls == 1 && !has_other_walls {
        return Err(beginning.error(with_wall("this may be a row that begins with a wall, or a comment; begin a comment with //, or write this wall as 0 and give ", "0")));
    }
    let numbered = || lines.iter().filter(|line| line.digits > 0);
    let is_compact = 2 * numbered().filter(|line| line.is_compact()).count() > numbered().count();
    if let Some(line) = numbered().find(|line| line.is_compact() != is_compact) {
        return Err(line.error("this may be a row or a title; separate its cells as in the other rows, or put // before it"));
    }

    // An empty column of a spreadsheet is not part of the grid, but one empty field is.
    let holes = |line: &GridLine| -> Vec<usize> {
        let fields = line.text().trim_end_matches(is_separator).split([',', ';']);
        fields.zip(0..).filter(|(field, _)| field.trim().is_empty()).map(|(_, at)| at).collect()
    };
    let filled = || lines.iter().filter(|line| line.marks() > 0);
    if let Some((one, other)) = filled().zip(filled().skip(1)).find(|(a, b)| holes(a) != holes(b)) {
        let line = if holes(one).len() < holes(other).len() { other } else { one };
        return Err(line.error("this row has an empty field; expected a number, or `#` for a wall"));
    }

    let wall = wall.and_then(|wall| wall.parse().ok());
    for line in lines {
        for word in numbers(line.text()) {
            let (cell, (mark, number)) = (|| line.text.part(word), parts(word));
            match mark {
                Some(PLACE) => builder.mark_place(),
                Some('*') | None => {}
                Some(end) => builder.mark_end(end, &cell())?,
            }
            let cost = match (cost(number), number) {
                (Some(cost), _) => Some(cost).filter(|&cost| wall != Some(cost) || mark.is_some()),
                (None, "#") => None,
                (None, "") if !is_terrain => Some(1),
                (None, "") => {
                    let [from, to] = PLACES.map(|(end, place)| Mention::setting(end, place));
                    let text =
                        "this mark replaces the cost of its cell; put the number here and give ";
                    let both = ", or write both, as in `S1 4 G2`";
                    return Err(cell().error(message![text, from, " and ", to, both]));
                }
                _ => {
                    let text = format!("expected a whole number from 0 to {}", u16::MAX);
                    return Err(cell().error(with_symbols_advice(text + ", or `#` for a wall")));
                }
            };
            builder.push(cost.is_some(), line)?;
            builder.costs.extend(is_terrain.then_some(cost.unwrap_or(0)));
        }
        builder.end_row(line)?;
    }
    Ok(if is_terrain { "terrain" } else { "a maze of 0 and 1" })
}
