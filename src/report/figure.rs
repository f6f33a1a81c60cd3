//! A [`Figure`] as SVG, or as DOT for Graphviz.

use super::{optional, printable_lines, svg};
use crate::Problem;
use crate::lab::figure::{Diagram, Edge, Figure, Vertex};
use crate::puzzle::Error;

/// A larger graph takes long to lay out, and cannot be read.
const MOST_NODES: usize = 150;
const MOST_EDGES: usize = 300;

/// A picture that needs no other file.
///
/// # Errors
/// If a graph has over 150 nodes or 300 edges, or a map over 512 × 512 cells.
pub fn svg(Figure { puzzle, diagram, relaxation, .. }: &Figure) -> Result<String, Error> {
    let start = puzzle.start();
    let drawing = match diagram {
        Some(large) if large.nodes.len() > MOST_NODES || large.edges.len() > MOST_EDGES => {
            let graph = format!("a graph of over {MOST_NODES} nodes or {MOST_EDGES} edges");
            let advice = "write a .dot file, for Graphviz";
            return Err(Error::Request(format!("{graph} is not laid out; {advice}")));
        }
        Some(diagram) => svg::diagram(puzzle, diagram),
        None if let Some(relaxation) = relaxation => {
            svg::relaxed(&puzzle.picture(&start), relaxation)
        }
        None if puzzle.scenery().is_some() => svg::scenery(puzzle, &[start])
            .ok_or_else(|| Error::Request("a map of over 512 × 512 cells is not drawn".into()))?,
        None => {
            svg::board(puzzle, &start, 360.0).unwrap_or_else(|| svg::text(&puzzle.draw(&start)))
        }
    };
    Ok(drawing.document() + "\n")
}

/// A graph or a tree for Graphviz to lay out. A board or a map is one node.
#[must_use]
pub fn dot(Figure { puzzle, diagram, relaxation, .. }: &Figure) -> String {
    let mut nodes = vec![Vertex { board: Some(puzzle.start()), ..Vertex::default() }];
    let problems = relaxation.iter().flat_map(|it| &it.problems);
    nodes.extend(problems.map(|(name, _)| Vertex { name: name.clone(), ..Vertex::default() }));
    let board = Diagram { nodes, ..Diagram::default() };
    let Diagram { nodes, edges, is_directed, positions, .. } = diagram.as_ref().unwrap_or(&board);
    // Graphviz reads entities in a label, and escapes such as `\N`.
    let quoted = |text: &str| {
        printable_lines(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    let node = |(at, Vertex { name, note, board, turn, is_goal, is_marked }): (usize, &Vertex)| {
        let label = match board {
            Some(state) => quoted(&puzzle.draw(state)).replace('\n', "\\l") + "\\l",
            None => quoted(name).replace('\n', "\\n") + if note.is_empty() { "" } else { "\\n" },
        };
        let shape = if board.is_some() { ", shape=box, fontname=\"Courier\"" } else { "" };
        let turn = optional("(", *turn, if board.is_some() { ")\\n" } else { ") " });
        let ring = if *is_goal { ", peripheries=2" } else { "" };
        let fill = if *is_marked { ", style=filled, fillcolor=\"#b5cdf0\"" } else { "" };
        let position = positions.iter().find_map(|all| *all.get(at)?);
        let pos = position.map(|(x, y)| format!(", pos=\"{x:?},{y:?}\"")).unwrap_or_default();
        format!("  n{at} [label=\"{turn}{label}{note}\"{shape}{ring}{fill}{pos}];\n")
    };
    let (kind, joint) = if *is_directed { ("digraph", "->") } else { ("graph", "--") };
    let edge = |Edge { ends: [from, to], label, is_marked }: &Edge| {
        let bold = if *is_marked { ", penwidth=3" } else { "" };
        format!("  n{from} {joint} n{to} [label=\"{}\"{bold}];\n", quoted(label))
    };
    let body: String = nodes.iter().enumerate().map(node).chain(edges.iter().map(edge)).collect();
    format!("{kind} {{\n  rankdir=LR;\n{body}}}\n")
}
