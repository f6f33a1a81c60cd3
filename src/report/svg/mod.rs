//! Boards, maps and graphs as SVG, in the colours of the page. Each has a ground of its own, so it
//! can lie on a light page or a dark one.

pub(super) mod colours;
mod graph;
pub(super) mod layout;
mod map;
mod relaxed;
mod tray;
mod trees;

use self::colours::{GROUND, INK};
pub(super) use self::graph::{LABEL_HEIGHT, diagram, width_of};
pub(super) use self::relaxed::relaxed;
pub(super) use self::trees::trees;
use super::{markup_text, printable};
use crate::Cost;
use crate::lab::figure::Diagram;
use crate::puzzle::{AnyPuzzle, AnyState, Picture, Role, Scenery};

/// Shapes in the area `[left, top, width, height]`, of which each unit is `scale` pixels.
#[derive(Default)]
pub(super) struct Drawing {
    area: [f64; 4],
    scale: f64,
    shapes: String,
}

impl Drawing {
    pub(super) fn document(self) -> String {
        let ([left, top, width, height], (across, down)) = (self.area, self.size());
        let shapes = self.shapes;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="{left:.2} {top:.2} {width:.2} {height:.2}" width="{across:.0}" height="{down:.0}" style="max-width:100%;height:auto" font-family="sans-serif" text-anchor="middle">{shapes}</svg>"#
        )
    }

    fn size(&self) -> (f64, f64) {
        (self.area[2] * self.scale, self.area[3] * self.scale)
    }

    /// As a part of another, with its top left corner at `(x, y)`.
    fn placed(&self, (x, y): (f64, f64)) -> String {
        let Self { area: [left, top, ..], scale, shapes } = self;
        let (x, y) = (x - left * scale, y - top * scale);
        format!(r#"<g transform="translate({x:.1} {y:.1}) scale({scale:.3})">{shapes}</g>"#)
    }
}

/// The tray of `state`, about `side` pixels each way, if its game has trays.
pub(super) fn board(puzzle: &AnyPuzzle, state: &AnyState, side: f64) -> Option<Drawing> {
    let Picture::Tray { rows, cols, pieces, exit } = puzzle.picture(state) else { return None };
    Some(tray::draw((rows, cols), &pieces, exit, &[], side))
}

/// The first tray of `path` with the player's route on it, if the puzzle is a walk across a map.
pub(super) fn walk(puzzle: &AnyPuzzle, path: &[AnyState]) -> Option<Drawing> {
    let start = puzzle.is_on_a_map().then(|| path.first())??;
    let Picture::Tray { rows, cols, pieces, exit } = puzzle.picture(start) else { return None };
    let player = |state| {
        let Picture::Tray { pieces, .. } = puzzle.picture(state) else { return None };
        pieces.iter().rfind(|piece| piece.role == Role::Player).map(|piece| (piece.row, piece.col))
    };
    let route: Vec<_> = path.iter().filter_map(player).collect();
    Some(tray::draw((rows, cols), &pieces, exit, &route, 480.0))
}

/// The puzzle's map or graph, with `path` on it, unless it has none or that is too large to draw.
pub(super) fn scenery(puzzle: &AnyPuzzle, path: &[AnyState]) -> Option<Drawing> {
    let Scenery::Map { rows, goal } = puzzle.scenery().filter(|it| !it.is_a_tangle())? else {
        return Some(diagram(puzzle, &Diagram::of_graph(puzzle, path)?));
    };
    let cell = |state| {
        if let Picture::Cell { row, col } = puzzle.picture(state) { Some((row, col)) } else { None }
    };
    map::draw(&rows, goal, &path.iter().filter_map(cell).collect::<Vec<_>>())
}

/// Lines in a fixed-width font.
pub(super) fn text(lines: &str) -> Drawing {
    let longest = lines.lines().map(|line| printable(line).chars().count()).max().unwrap_or(0);
    let area =
        [0.0, 0.0, 8.5 * longest.to_f64() + 12.0, 17.0 * lines.lines().count().to_f64() + 10.0];
    let line = |(row, line): (usize, &str)| {
        // A space that does not break is never collapsed.
        let (y, line) = (17.0 * row.to_f64() + 18.0, markup_text(line).replace(' ', "\u{a0}"));
        format!(
            r#"<text x="6" y="{y}" font-size="14" font-family="monospace" text-anchor="start" fill="{INK}">{line}</text>"#
        )
    };
    let lines: String = lines.lines().enumerate().map(line).collect();
    Drawing { area, scale: 1.0, shapes: rectangle(area, 6.0, &fill(GROUND)) + &lines }
}

/// `text`, centred on a point.
fn label((x, y): (f64, f64), size: f64, colour: &str, text: &str) -> String {
    // Not every program that shows SVG knows `dominant-baseline`.
    let (baseline, text) = (y + 0.35 * size, markup_text(text));
    let paint = fill(colour);
    format!(r#"<text x="{x:.2}" y="{baseline:.2}" font-size="{size:.2}" {paint}>{text}</text>"#)
}

/// A rectangle with round corners. `paint` is its further attributes.
fn rectangle([x, y, width, height]: [f64; 4], radius: f64, paint: &str) -> String {
    let area = format!(r#"x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}""#);
    format!(r#"<rect {area} rx="{radius:.2}" {paint}/>"#)
}

fn fill(colour: &str) -> String {
    format!(r#"fill="{colour}""#)
}
