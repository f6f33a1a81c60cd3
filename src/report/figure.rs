//! A [`Figure`] as SVG, or as DOT for Graphviz.

use super::svg::colours::{EDGE, INK, Paint, meaning};
use super::{optional, printable_lines, svg};
use crate::Problem;
use crate::lab::figure::{Diagram, Edge, Figure, Vertex};
use crate::puzzle::{AnyPuzzle, Error};

/// A larger graph takes long to lay out, and cannot be read.
const MOST_NODES: usize = 150;
const MOST_EDGES: usize = 300;

/// A picture that needs no other file.
///
/// # Errors
/// If a graph has over 150 nodes or 300 edges, or a map over 512 × 512 cells.
pub fn svg(Figure { puzzle, diagrams, relaxation, .. }: &Figure) -> Result<String, Error> {
    let start = puzzle.start();
    let drawing = match diagrams.first() {
        Some(large) if large.nodes.len() > MOST_NODES || large.edges.len() > MOST_EDGES => {
            let graph = format!("a graph of over {MOST_NODES} nodes or {MOST_EDGES} edges");
            let advice = "write a .dot file, for Graphviz";
            return Err(Error::Request(format!("{graph} is not laid out; {advice}")));
        }
        Some(graph) if graph.positions.is_some() => svg::diagram(puzzle, graph),
        Some(_) => svg::trees(puzzle, diagrams),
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

/// A graph or a search's trees for Graphviz to lay out. A board or a map is one node.
#[must_use]
pub fn dot(Figure { puzzle, diagrams, relaxation, .. }: &Figure) -> String {
    let mut nodes = vec![Vertex { board: Some(puzzle.start()), ..Vertex::default() }];
    let problems = relaxation.iter().flat_map(|it| &it.problems);
    nodes.extend(problems.map(|(name, _)| Vertex { name: name.clone(), ..Vertex::default() }));
    let board = [Diagram { nodes, ..Diagram::default() }];
    let diagrams = if diagrams.is_empty() { &board } else { &diagrams[..] };

    let mut parts = vec!["  rankdir=LR;\n".to_owned()];
    if diagrams[0].positions.iter().flatten().any(Option::is_some) {
        // `neato -n` then enlarges the picture until the nodes have room.
        parts.push("  overlap=scale;\n  sep=\"+14\";\n".to_owned());
    }
    let mut first = 0;
    for diagram in diagrams {
        let (body, heading) = (statements(puzzle, diagram, first), &diagram.heading);
        parts.push(if heading.is_empty() {
            body
        } else {
            format!("  subgraph cluster_{first} {{\n  label=\"{heading}\";\n{body}  }}\n")
        });
        first += diagram.nodes.len();
    }
    parts.extend(key(diagrams));
    let kind = if diagrams[0].is_directed { "digraph" } else { "graph" };
    format!("{kind} {{\n{}}}\n", parts.concat())
}

/// The nodes and edges of `diagram`, whose nodes are numbered from `first`.
fn statements(puzzle: &AnyPuzzle, diagram: &Diagram, first: usize) -> String {
    let Diagram { nodes, edges, is_directed, positions, .. } = diagram;
    // Graphviz reads entities in a label, and escapes such as `\N`.
    let quoted = |text: &str| {
        printable_lines(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    let node = |(at, node): (usize, &Vertex)| {
        let Vertex { name, note, values, board, is_goal, is_marked, mark, .. } = node;
        let label = match board {
            Some(state) => quoted(&puzzle.draw(state)).replace('\n', "\\l") + "\\l",
            None => quoted(name).replace('\n', "\\n") + if note.is_empty() { "" } else { "\\n" },
        };
        let font = if board.is_some() { ", fontname=\"Courier\"" } else { "" };
        let turn = optional("(", node.list_of_turns(), if board.is_some() { ")\\n" } else { ") " });
        let ring = if *is_goal { ", peripheries=2" } else { "" };
        let Paint { body, text, outline, outline_width, has_corners, is_dashed } =
            Paint::of(*mark, *is_marked);
        let round = if has_corners { "" } else { ",rounded" };
        let style = format!(r#""filled{round}{}""#, if is_dashed { ",dashed" } else { "" });
        let note = format!("{note} {}", values.join(" → "));
        let note = note.trim_end();
        let colours = format!(r#"fillcolor="{body}", fontcolor="{text}", color="{outline}""#);
        let paint = format!("shape=box, style={style}, {colours}, penwidth={outline_width}");
        let position = positions.iter().find_map(|all| *all.get(at)?);
        let pos = position.map(|(x, y)| format!(", pos=\"{x:?},{y:?}\"")).unwrap_or_default();
        format!("  n{} [label=\"{turn}{label}{note}\", {paint}{font}{ring}{pos}];\n", first + at)
    };
    let joint = if *is_directed { "->" } else { "--" };
    let edge = |Edge { ends, label, is_marked, is_dashed, is_meeting }: &Edge| {
        let ([from, to], label) = (ends.map(|end| first + end), quoted(label));
        let (colour, bold) = if *is_marked { (INK, ", penwidth=3") } else { (EDGE, "") };
        let dashes = if *is_dashed { ", style=dashed" } else { "" };
        let dir = if *is_meeting { ", dir=none" } else { "" };
        format!(
            "  n{from} {joint} n{to} [label=\"{label}\", color=\"{colour}\"{bold}{dashes}{dir}];\n"
        )
    };
    nodes.iter().enumerate().map(node).chain(edges.iter().map(edge)).collect()
}

/// The key to the colours of `trees`, as the label of the whole picture.
fn key(trees: &[Diagram]) -> Option<String> {
    let cell = |(Paint { body, text, outline, .. }, words)| {
        format!(
            r#"<td bgcolor="{body}" color="{outline}"><font color="{text}">{words}</font></td>"#
        )
    };
    let marks = Diagram::marks(trees).map(|mark| (Paint::of(Some(mark), false), meaning(mark)));
    let has_solution = trees.iter().flat_map(|tree| &tree.edges).any(|edge| edge.is_marked);
    let solution = has_solution.then(|| (Paint::of(None, true), "solution"));
    let cells: String = marks.chain(solution).map(cell).collect();
    let table = r#"table border="0" cellborder="2" cellspacing="6""#;
    (!cells.is_empty()).then(|| format!("  label=<<{table}><tr>{cells}</tr></table>>;\n"))
}
