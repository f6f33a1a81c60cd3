//! Forms that name themselves and number their nodes: DIMACS, Pajek and TGF. Some others get an
//! error that names them.

use std::collections::HashSet;

use super::super::attributes::{Attributes, declare_labelled, find_or_declare, node_of};
use super::super::draft::Draft;
use super::super::values::{is_among, is_number};
use super::other_lines::check_count;
use super::rows::{Row, split, unquoted};
use super::{Form, HEAD_ROWS, TextFile, head};
use crate::input::{InputError, Line, Result};
use crate::puzzle::Setup;

/// How a line begins, in small letters, in each form that is not read.
const UNREAD: [(&str, &str); 11] = [
    ("%%matrixmarket", "a Matrix Market file"),
    (">>graph6<<", "a graph6 file"),
    (">>sparse6<<", "a sparse6 file"),
    ("leda.graph", "a LEDA graph"),
    ("edge_weight_type", "a TSPLIB file"),
    ("node_coord_section", "a TSPLIB file"),
    ("nodedef>", "a GDF graph"),
    ("flowchart ", "a Mermaid diagram"),
    ("graph td", "a Mermaid diagram"),
    ("graph tb", "a Mermaid diagram"),
    ("graph lr", "a Mermaid diagram"),
];

fn unread(lines: &[Line]) -> Option<InputError> {
    lines.iter().take(HEAD_ROWS).find_map(|line| {
        let start_of = |length| line.text().trim_start().get(..length).unwrap_or_default();
        let (_, form) =
            UNREAD.iter().find(|(start, _)| start_of(start.len()).eq_ignore_ascii_case(start))?;
        let advice = "save the graph as an edge list or as GraphML";
        Some(line.whole_error(format!("this is {form}, which is not read; {advice}")))
    })
}

pub(super) fn resembles(lines: &[Line], rows: &[Row<'_>]) -> bool {
    unread(lines).is_some()
        || rows.iter().any(|row| is_dimacs(row) || is_pajek(row))
        || tgf(lines, rows).is_some()
}

/// The graph, if `rows` have one of these forms.
pub(super) fn read(file: &TextFile<'_>, rows: &[Row<'_>]) -> Result<Option<Draft>> {
    let TextFile { lines, setup, .. } = *file;
    unread(lines).map_or(Ok(()), Err)?;
    if let Some(at) = head(rows).iter().position(is_dimacs) {
        read_dimacs(&rows[at..], file.draft("a DIMACS graph")).map(Some)
    } else if let Some(at) = head(rows).iter().position(is_pajek) {
        read_pajek(&rows[at..], file.draft("a Pajek graph"), setup).map(Some)
    } else if let Some((nodes, edges)) = tgf(lines, rows).filter(|_| Form::given(setup).is_none()) {
        read_tgf(file, nodes, edges).map(Some)
    } else {
        Ok(None)
    }
}

/// The first word of `text`, and the rest.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

fn is_dimacs(row: &Row<'_>) -> bool {
    is_among(first_word(row.text).0, &["p"])
        && matches!(split(row.text, ' ')[..], [_, kind, _, edges] if is_among(kind, &["sp", "edge"]) && edges.parse::<usize>().is_ok())
}

/// `p sp nodes arcs`, then `a from to cost` for each arc; or `p edge`, then `e one other`. A line
/// of `c` is a comment.
fn read_dimacs(rows: &[Row<'_>], mut draft: Draft) -> Result<Draft> {
    let problem = split(rows[0].text, ' ');
    let is_directed = *draft.is_directed.insert(problem[1].eq_ignore_ascii_case("sp"));
    let count = problem[2].parse::<usize>().unwrap_or(0);
    for row in &rows[1..] {
        let node = |field: &str| match field.parse::<usize>() {
            Ok(node @ 1..) if node <= count => Ok(node.to_string()),
            _ => Err(row.error_at(field, format!("expected a node from 1 to {}", problem[2]))),
        };
        match (&split(row.text, ' ')[..], is_directed) {
            ([] | ["c" | "C", ..], _) => {}
            (["a" | "A", from, to, cost], true) | (["e" | "E", from, to, cost], false) => {
                draft.add_edge([&node(from)?, &node(to)?], row.cost(cost)?)?;
            }
            (["e" | "E", from, to], false) => {
                draft.add_edge([&node(from)?, &node(to)?], 1.into())?;
            }
            (_, true) => return Err(row.error("expected an arc, `a from to cost`")),
            (_, false) => return Err(row.error("expected an edge, `e one other`")),
        }
    }
    check_count(&rows[0], problem[3], &draft).map(|()| draft)
}

fn is_pajek(row: &Row<'_>) -> bool {
    first_word(row.text).0.eq_ignore_ascii_case("*vertices")
}

/// `*Vertices`, with `number label` for each; then `*Arcs` or `*Edges`, with `from to [weight]`.
fn read_pajek(rows: &[Row<'_>], mut draft: Draft, setup: &Setup) -> Result<Draft> {
    let rows: Vec<_> = rows[1..].iter().filter(|row| !row.text.trim().is_empty()).collect();
    let count = rows.iter().take_while(|row| !row.text.trim_start().starts_with('*')).count();
    let label =
        |row: &Row<'_>| split(first_word(row.text).1, ' ').first().map(|label| (*label).to_owned());
    let nodes: Vec<_> =
        rows[..count].iter().map(|row| (first_word(row.text).0, label(row))).collect();
    let ids = declare_labelled(&mut draft, &nodes, setup, |at, fault| rows[at].error(fault))?;
    let (mut are_arcs, mut is_one_way) = (false, Vec::new());
    for row in &rows[count..] {
        match split(row.text, ' ')[..] {
            [section, ..] if is_among(section, &["*arcs", "*edges"]) => {
                are_arcs = is_among(section, &["*arcs"]);
            }
            [section, ..] if section.starts_with('*') => {
                let fault = "this part of a Pajek file is not read; expected `*Arcs` or `*Edges`";
                return Err(row.error(fault));
            }
            [from, to, ref rest @ ..] if is_number(from) && is_number(to) => {
                let mut node =
                    |id| find_or_declare(&mut draft, &ids, id, |fault| row.error_at(id, fault));
                let ends = [node(from)?, node(to)?];
                draft.join(ends, rest.first().map_or(Ok(1.into()), |weight| row.cost(weight))?)?;
                is_one_way.push(are_arcs);
            }
            _ => return Err(row.error("expected an edge, `from to weight`")),
        }
    }
    draft.set_directions(&is_one_way).map(|()| draft)
}

/// The nodes and the edges, if a line of `#` alone separates rows with different ids from edges
/// between those ids.
fn tgf<'a, 'b>(lines: &[Line], rows: &'a [Row<'b>]) -> Option<(&'a [Row<'b>], &'a [Row<'b>])> {
    let is_hash = |line: &&Line| line.text().trim() == "#";
    lines.iter().filter(is_hash).take(8).find_map(|hash| {
        let (nodes, edges) =
            rows.split_at(rows.partition_point(|row| row.line.number() < hash.number()));
        let (from, rest) = first_word(edges.first()?.text);
        let is_title = |row: &&Row<'_>| is_number(from) && !is_number(first_word(row.text).0);
        let nodes = &nodes[nodes.iter().take_while(is_title).count()..];
        let mut ids = HashSet::new();
        let are_nodes = nodes.iter().all(|row| ids.insert(first_word(row.text).0));
        // `S A 2` is an edge, where `1 Town 1` is a node.
        let is_edge = |row: &Row<'_>| {
            matches!(split(row.text, ' ')[..], [from, to, cost] if is_number(cost) && (is_number(to) || !is_number(from)))
        };
        let has_edge = ids.contains(from) && ids.contains(first_word(rest).0);
        (are_nodes && has_edge && !nodes.iter().any(is_edge)).then_some((nodes, edges))
    })
}

/// `id [label]` for each node, and `from to [label]` for each edge.
fn read_tgf(file: &TextFile<'_>, nodes: &[Row<'_>], edges: &[Row<'_>]) -> Result<Draft> {
    let (mut draft, setup) = (file.draft("a TGF graph"), file.setup);
    let parts: Vec<_> = nodes.iter().map(|row| first_word(row.text)).collect();
    let ids: HashSet<_> = parts.iter().map(|(id, _)| id).collect();
    let has_no_label = |row: &Row<'_>| row.text.split_whitespace().count() == 2;
    let has_id_as_label = parts.iter().any(|(id, label)| id != label && ids.contains(label));
    if has_id_as_label && edges.iter().all(has_no_label) {
        let message =
            Form::EdgeList.after("this may be an edge, or a node and its label in TGF; give ");
        return Err(nodes[0].error(message.then(", or put quotes around the labels")));
    }
    let labelled: Vec<_> =
        parts.iter().map(|&(id, label)| (id, Some(unquoted(label).to_owned()))).collect();
    let ids = declare_labelled(&mut draft, &labelled, setup, |at, fault| nodes[at].error(fault))?;
    let mut attributes = Attributes::new(setup);
    for row in edges.iter().filter(|row| !row.text.trim().is_empty()) {
        let (from, rest) = first_word(row.text);
        let (to, label) = first_word(rest);
        let node = |id| node_of(&ids, id).map_err(|fault| row.error_at(id, fault));
        draft.join([node(from)?, node(to)?], 1.into())?;
        attributes.push([("label", label)], |fault| row.error(fault))?;
    }
    attributes.apply(&mut draft, None).map(|()| draft)
}
