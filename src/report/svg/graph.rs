//! A graph or a tree.

use super::layout::{Measured, Point, arrow};
use super::{Drawing, GROUND, INK, PATH, WALL, board, fill, label, rectangle, text};
use crate::lab::figure::{Diagram, Vertex};
use crate::puzzle::AnyPuzzle;
use crate::report::printable;

pub(super) const FONT: f64 = 14.0;
pub(in crate::report) const LABEL_HEIGHT: f64 = 14.0;
const NOTE_FONT: f64 = 12.0;

pub(in crate::report) fn diagram(puzzle: &AnyPuzzle, diagram: &Diagram) -> Drawing {
    let Diagram { nodes, edges, is_directed, start, positions } = diagram;
    let picture = |state| board(puzzle, state, 66.0).unwrap_or_else(|| text(&puzzle.draw(state)));
    let boards: Vec<_> = nodes.iter().map(|node| node.board.as_ref().map(picture)).collect();
    let size = |(node, board): (&Vertex, &Option<Drawing>)| {
        let (width, height) = board.as_ref().map_or((width_of(&node.name), 14.0), Drawing::size);
        let note_width = width_of(&node.note) * NOTE_FONT / FONT;
        let note_height = if node.note.is_empty() { 0.0 } else { 16.0 };
        ((width.max(note_width) + 20.0).max(32.0), height + note_height + 18.0)
    };
    let sizes: Vec<_> = nodes.iter().zip(&boards).map(size).collect();
    let links: Vec<_> =
        edges.iter().map(|edge| (edge.ends, (width_of(&edge.label) + 4.0, LABEL_HEIGHT))).collect();
    let goals: Vec<_> = (0..nodes.len()).filter(|&node| nodes[node].is_goal).collect();
    let graph = Measured { sizes, links, is_directed: *is_directed, start: *start, goals };
    let layout =
        positions.as_ref().map_or_else(|| graph.in_columns(false), |it| graph.for_slide(it));

    let mut shapes = rectangle(layout.bounds, 8.0, &fill(GROUND));
    let placed = || layout.edges.iter().zip(edges);
    shapes.extend(placed().map(|((points, _), edge)| {
        curve(points, is_directed.then_some(layout.nodes[edge.ends[1]]), edge.is_marked)
    }));
    for (&(_, (x, y)), edge) in placed() {
        let width = width_of(&edge.label) + 4.0;
        let area = [x - width / 2.0, y - LABEL_HEIGHT / 2.0, width, LABEL_HEIGHT];
        shapes += &rectangle(area, 4.0, &fill(GROUND));
        shapes += &label((x, y), FONT - 1.0, INK, &edge.label);
    }
    let drawn = layout.nodes.iter().zip(nodes).zip(&boards);
    shapes.extend(drawn.map(|((&area, node), board)| vertex(area, node, board.as_ref())));
    Drawing { area: layout.bounds, scale: 1.0, shapes }
}

fn vertex(area: [f64; 4], node: &Vertex, board: Option<&Drawing>) -> String {
    let [x, y, width, height] = area;
    let (body, ink) = if node.is_marked { (PATH, "#fff") } else { ("#fff", INK) };
    let (middle, radius) = (x + width / 2.0, if board.is_some() { 10.0 } else { 16.0 });
    let mut shapes =
        rectangle(area, radius, &format!(r#"fill="{body}" stroke="{WALL}" stroke-width="1.3""#));
    if node.is_goal {
        let ring = [x + 3.0, y + 3.0, width - 6.0, height - 6.0];
        shapes += &rectangle(ring, radius - 3.0, &format!(r#"fill="none" stroke="{ink}""#));
    }
    shapes += &match board {
        Some(board) => board.placed((middle - board.size().0 / 2.0, y + 9.0)),
        None => label((middle, y + 16.0), FONT, ink, &node.name),
    };
    if !node.note.is_empty() {
        shapes += &label((middle, y + height - 15.0), NOTE_FONT, ink, &node.note);
    }
    if let Some(turn) = node.turn {
        shapes += &rectangle([x - 6.0, y - 8.0, 20.0, 20.0], 10.0, &fill("#f9a825"));
        shapes += &label((x + 4.0, y + 2.0), NOTE_FONT - 1.0, INK, &turn.to_string());
    }
    shapes
}

/// An edge along `points`, with an arrow if it points at a `target`.
fn curve(points: &[Point], target: Option<[f64; 4]>, is_taken: bool) -> String {
    let (colour, width) = if is_taken { (PATH, 3.5) } else { ("#8391a6", 1.4) };
    let points_text: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    let paint = format!(r#"fill="none" stroke="{colour}" stroke-width="{width}""#);
    let line = format!(r#"<path {paint} d="M{}C{}"/>"#, points_text[0], points_text[1..].join(" "));
    let Some(((x, y), angle)) = target.and_then(|node| arrow(points, node)) else { return line };
    let place = format!("translate({x:.1} {y:.1}) rotate({angle:.0})");
    line + &format!(r#"<path fill="{colour}" transform="{place}" d="M2 0L-11 5.5V-5.5z"/>"#)
}

/// About the room that `text` takes. No font is at hand to measure it.
pub(in crate::report) fn width_of(text: &str) -> f64 {
    let share = |c: char| match c {
        'W' | 'M' | 'w' | 'm' | '\u{1100}'.. => 1.0,
        'A'..='Z' => 0.72,
        _ => 0.6,
    };
    FONT * printable(text).chars().map(share).sum::<f64>()
}
