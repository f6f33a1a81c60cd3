//! A graph or a tree.

use super::colours::{CARD, EDGE, GROUND, INK, Paint};
use super::layout::{Measured, Point, arrow, centred};
use super::{Drawing, board, fill, label, rectangle, text};
use crate::lab::figure::{Diagram, Edge, Vertex};
use crate::puzzle::AnyPuzzle;
use crate::report::printable;

pub(super) const FONT: f64 = 14.0;
pub(in crate::report) const LABEL_HEIGHT: f64 = 14.0;
const NOTE_FONT: f64 = 12.0;
/// The room before each value of a note.
const VALUE_GAP: f64 = 5.0;
const DASHES: &str = r#" stroke-dasharray="5 3""#;

pub(in crate::report) fn diagram(puzzle: &AnyPuzzle, diagram: &Diagram) -> Drawing {
    let Diagram { nodes, edges, is_directed, start, positions, .. } = diagram;
    let picture = |state| board(puzzle, state, 66.0).unwrap_or_else(|| text(&puzzle.draw(state)));
    let boards: Vec<_> = nodes.iter().map(|node| node.board.as_ref().map(picture)).collect();
    let size = |(node, board): (&Vertex, &Option<Drawing>)| {
        let (width, height) = board.as_ref().map_or((width_of(&node.name), 14.0), Drawing::size);
        let note_width = note_width(&node.note, &node.values);
        let note_height = if node.note.is_empty() { 0.0 } else { 16.0 };
        ((width.max(note_width) + 20.0).max(32.0), height + note_height + 14.0)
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
        curve(
            points,
            (*is_directed && !edge.is_meeting).then_some(layout.nodes[edge.ends[1]]),
            edge,
        )
    }));
    for (&(_, (x, y)), edge) in placed().filter(|(_, edge)| !edge.label.is_empty()) {
        let area = centred((x, y), (width_of(&edge.label) + 4.0, LABEL_HEIGHT));
        shapes += &rectangle(area, 4.0, &fill(GROUND));
        shapes += &label((x, y), FONT - 1.0, INK, &edge.label);
    }
    let drawn = layout.nodes.iter().zip(nodes).zip(&boards);
    shapes.extend(drawn.map(|((&area, node), board)| vertex(area, node, board.as_ref())));
    Drawing { area: layout.bounds, scale: 1.0, shapes }
}

fn vertex(area: [f64; 4], node: &Vertex, board: Option<&Drawing>) -> String {
    let [x, y, width, height] = area;
    let paint = Paint::of(node.mark, node.is_marked);
    let (middle, radius, ink) = (x + width / 2.0, 11.0, paint.text);
    let mut shapes = shape(area, radius, paint);
    if node.is_goal {
        let ring = Paint { body: "none", outline: ink, outline_width: 1.0, ..paint };
        shapes += &shape([x + 3.5, y + 3.5, width - 7.0, height - 7.0], radius - 3.5, ring);
    }
    shapes += &match board {
        Some(board) => board.placed((middle - board.size().0 / 2.0, y + 7.0)),
        None => label((middle, y + 14.0), FONT, ink, &node.name),
    };
    if !node.note.is_empty() {
        shapes += &note((middle, y + height - 13.0), ink, &node.note, &node.values);
    }
    shapes.extend(node.list_of_turns().map(|list| turns((x + 1.0, y - 3.5), &list)));
    shapes
}

/// `text` and then `values`, of which all but the last are struck out.
pub(super) fn note((middle, y): Point, ink: &str, text: &str, values: &[String]) -> String {
    if values.is_empty() {
        return label((middle, y), NOTE_FONT, ink, text);
    }
    let mut x = middle - note_width(text, values) / 2.0 + note_width(text, &[]) - VALUE_GAP / 2.0;
    let mut parts =
        vec![format!(r#"<g text-anchor="end">{}</g>"#, label((x, y), NOTE_FONT, ink, text))];
    for (at, value) in values.iter().enumerate() {
        let (left, width) = (x + VALUE_GAP, note_width(value, &[]));
        parts.push(label((left + width / 2.0, y), NOTE_FONT, ink, value));
        if at + 1 < values.len() {
            let line = format!("M{left:.1} {:.1}l{width:.1} -7", y + 3.5);
            parts.push(format!(r#"<path stroke="{ink}" stroke-width="0.9" d="{line}"/>"#));
        }
        x = left + width;
    }
    parts.concat()
}

fn note_width(text: &str, values: &[String]) -> f64 {
    let width = |text: &str| width_of(text) * NOTE_FONT / FONT;
    width(text) + values.iter().map(|value| VALUE_GAP + width(value)).sum::<f64>()
}

/// The body of a node. `radius` is that of its corners, if they are round.
pub(super) fn shape(area: [f64; 4], radius: f64, paint: Paint) -> String {
    let Paint { body, outline, outline_width, has_corners, is_dashed, .. } = paint;
    let dashes = if is_dashed { DASHES } else { "" };
    let paint =
        format!(r#"fill="{body}" stroke="{outline}" stroke-width="{outline_width}"{dashes}"#);
    rectangle(area, if has_corners { 1.0 } else { radius }, &paint)
}

/// The `list` of a node's places in the order of removal. Its first digit is at `(x, y)`.
pub(super) fn turns((x, y): Point, list: &str) -> String {
    let width = (0.72 * width_of(list) + 8.0).max(19.0);
    let at = (x + (width - 19.0) / 2.0, y);
    rectangle(centred(at, (width, 17.0)), 8.5, &format!(r#"fill="{CARD}" stroke="{INK}""#))
        + &label(at, NOTE_FONT - 1.0, INK, list)
}

/// An edge along `points`, with an arrow if it points at a `target`.
pub(super) fn curve(points: &[Point], target: Option<[f64; 4]>, edge: &Edge) -> String {
    let (colour, width) = if edge.is_marked { (INK, 3.5) } else { (EDGE, 1.6) };
    let dashes = if edge.is_dashed { DASHES } else { "" };
    let points_text: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1} {y:.1}")).collect();
    let paint = format!(r#"fill="none" stroke="{colour}" stroke-width="{width}"{dashes}"#);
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
