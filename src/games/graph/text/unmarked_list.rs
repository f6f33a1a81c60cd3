//! Adjacency lists with no marker after the node, as networkx writes them: `S A B`.

use std::collections::HashSet;

use super::super::attributes::Attributes;
use super::super::draft::Draft;
use super::super::node_link;
use super::super::values::is_number;
use super::rows::Row;
use super::{Form, TextFile, is_from_networkx};
use crate::input::Result;

/// `rows` without the titles at either end, which are several words that name no node.
fn without_titles<'a, 'b>(rows: &'a [Row<'b>]) -> Vec<&'a Row<'b>> {
    let mut rows: Vec<_> = rows.iter().filter(|row| !row.filled().is_empty()).collect();
    let is_title = |rows: &[&Row<'_>], at: usize| {
        let words = rows[at].words();
        let is_named_again = |word: &&str| {
            rows.iter().enumerate().any(|(other, row)| other != at && row.fields.contains(word))
        };
        (2..20).contains(&words.len()) && !is_number(words[0]) && !words.iter().any(is_named_again)
    };
    for _ in 0..8 {
        if rows.len() > 2 && is_title(&rows, 0) {
            rows.remove(0);
        } else if rows.len() > 2 && is_title(&rows, rows.len() - 1) {
            rows.pop();
        } else {
            break;
        }
    }
    rows
}

/// Whether `rows` are lists such as `S A B`, with no marker: each node begins exactly one line,
/// no line names a node twice, and some node has several neighbours.
pub(super) fn has_evidence(rows: &[Row<'_>]) -> bool {
    let mut heads = HashSet::new();
    let mut all_heads = rows.iter().filter_map(|row| row.words().first().copied());
    if !all_heads.all(|head| heads.insert(head)) || heads.len() < 3 {
        return false;
    }
    let rows = without_titles(rows);
    let is_listing = |row: &&Row<'_>| {
        let mut seen = HashSet::new();
        row.words().iter().all(|word| heads.contains(word) && seen.insert(*word))
    };
    rows.iter().all(is_listing) && rows.iter().any(|row| row.words().len() > 2)
}

/// Reads lists with no marker. In a file from networkx, each node has one.
pub(super) fn read(file: &TextFile<'_>, rows: &[Row<'_>]) -> Result<Draft> {
    let is_complete = is_from_networkx(file.lines);
    let mut draft = file.draft(Form::AdjacencyList.description());
    let heads: HashSet<_> = rows.iter().filter_map(|row| row.words().first().copied()).collect();
    let may_have_titles = is_complete || has_evidence(rows);
    let rows = if may_have_titles { without_titles(rows) } else { rows.iter().collect() };
    let mut listed = HashSet::new();
    for row in rows {
        let words = row.words();
        let Some((node, neighbours)) = words.split_first() else { continue };
        let from = draft.declare(&row.name(node)?)?;
        if !listed.insert(from) && is_complete {
            let message = format!("`{node}` is listed twice; put quotes around a name with spaces");
            return Err(row.error_at(node, message));
        }
        for to in neighbours {
            if is_complete && !heads.contains(to) {
                return Err(row.error_at(to, format!("`{to}` has no line of its own; in a networkx adjacency list, each node has one; put quotes around a name with spaces")));
            }
            // As in `S,A:2` or `S A 2`.
            let last_part = to.trim_end_matches(')').rsplit([':', '=', '(']).next().unwrap_or(to);
            if is_number(last_part) && !heads.contains(to) && (last_part != *to || !is_number(node))
            {
                return Err(row.error_at(to, "this looks like a cost; write each node with `:` before its neighbours, as in `S: A 2, B 5`"));
            }
            let to = draft.declare(&row.name(to)?)?;
            draft.join([from, to], 1.into())?;
        }
    }
    draft.lists_neighbours = true;
    Ok(draft)
}

/// The graph, if `rows` are networkx's multiline adjacency list: a node and the number of its
/// neighbours, and then a line for each of those, with a dict of attributes.
pub(super) fn read_multiline(file: &TextFile<'_>, rows: &[Row<'_>]) -> Result<Option<Draft>> {
    let is_neighbour = |row: &Row<'_>| matches!(*row.words(), [_, dict] if dict.starts_with('{'));
    let count = |row: &Row<'_>| row.words().last().and_then(|count| count.parse::<usize>().ok());
    if !rows.windows(2).any(|pair| is_neighbour(&pair[1]) && count(&pair[0]).is_some()) {
        return Ok(None);
    }
    let mut draft = file.draft("a multiline adjacency list");
    let mut attributes = Attributes::new(file.setup);
    let is_title = |row: &&Row<'_>| count(row).is_none() && !row.text.contains('{');
    let mut rows = rows.iter().filter(|row| !row.filled().is_empty()).skip_while(is_title);
    while let Some(row) = rows.next() {
        let (&[node, _], Some(count)) = (&*row.words(), count(row)) else {
            return Err(row.error("expected a node and the number of its neighbours; put quotes around a name with spaces"));
        };
        let from = draft.declare(&row.name(node)?)?;
        for _ in 0..count {
            let next = rows.next();
            let Some(edge) = next.filter(|next| is_neighbour(next)) else {
                let each = "each as `name {'weight': 2}`";
                let message = format!("expected {count} neighbours of `{node}`, {each}");
                return Err(next.unwrap_or(row).error(message));
            };
            let to = draft.declare(&edge.name(edge.words()[0])?)?;
            draft.join([from, to], 1.into())?;
            node_link::push_dict(&mut attributes, edge.words()[1], |fault| edge.error(fault))?;
        }
    }
    attributes.apply(&mut draft, Some("weight")).map(|()| Some(draft))
}
