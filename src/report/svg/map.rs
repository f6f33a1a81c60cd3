//! A grid with a path on it. A cell is ten units.

use super::colours::{GROUND, INK, WALL};
use super::{Drawing, fill, label, rectangle};
use crate::Cost;

/// More would weigh megabytes, and a cell would be smaller than a pixel.
const MOST_CELLS: usize = 512 * 512;
const LONGEST_SIDE: f64 = 560.0;

/// A row and a column.
type Cell = (usize, usize);

pub(super) fn draw(rows: &[String], goal: Cell, path: &[Cell]) -> Option<Drawing> {
    let cols = rows.first().map(String::len).filter(|cols| cols * rows.len() <= MOST_CELLS)?;
    let [width, height] = [cols, rows.len()].map(|cells| 10.0 * cells.to_f64());
    let scale = (LONGEST_SIDE / width.max(height)).min(2.8);
    let centre = |(row, col): Cell| (10.0 * col.to_f64() + 5.0, 10.0 * row.to_f64() + 5.0);

    let walls: String = rows.iter().enumerate().flat_map(|(y, row)| stretches(y, row)).collect();
    let points: Vec<_> =
        path.iter().map(|&at| centre(at)).map(|(x, y)| format!("{x},{y}")).collect();
    // On a large map, the path and its ends stay large enough to see.
    let (line, radius) = ((2.0 / scale).max(3.0), (7.0 / scale).max(4.5));
    let end = |at, letter| {
        let (x, y) = centre(at);
        rectangle([x - radius, y - radius, 2.0 * radius, 2.0 * radius], radius, &fill(INK))
            + &label((x, y), 1.3 * radius, "#fff", letter)
    };
    let whole = [-radius, -radius, width + 2.0 * radius, height + 2.0 * radius];
    let wall = fill(WALL) + r#" shape-rendering="crispEdges""#;
    let stroke = format!(r#"fill="none" stroke="{INK}" stroke-width="{line:.1}""#);
    let shapes = [
        rectangle(whole, radius, &fill(GROUND)),
        format!(r#"<path transform="scale(10)" {wall} d="{walls}"/>"#),
        format!(r#"<polyline {stroke} stroke-linejoin="round" points="{}"/>"#, points.join(" ")),
        end(goal, "G"),
        end(*path.first()?, "S"),
    ];
    Some(Drawing { area: whole, scale, shapes: shapes.concat() })
}

/// Each stretch of wall in row `y`, as a part of a path.
fn stretches(y: usize, row: &str) -> impl Iterator<Item = String> {
    let mut end = 0;
    row.as_bytes().chunk_by(|one, next| one == next).filter_map(move |run| {
        let (x, length) = (end, run.len());
        end += length;
        (run[0] == b'#').then(|| format!("M{x} {y}h{length}v1H{x}z"))
    })
}
