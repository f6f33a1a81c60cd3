//! The lines above and below an edge list: counts, which are checked, and titles, which name no node.

use std::collections::HashSet;

use super::super::draft::Draft;
use super::super::values::is_number;
use super::Form;
use super::rows::Row;
use crate::input::{InputError, Result};
use crate::message::message;

/// Whether `row`, which could be an edge, is `nodes edges` or `nodes edges source` for the `rest`.
///
/// If it is an edge after all, one of its ends has no other edge, so no other path is changed.
pub(super) fn counts_the_rest(row: &Row<'_>, rest: &[&Row<'_>]) -> Result<bool> {
    let words = row.words();
    // The last line may be `start goal`.
    let has_one_more = words.len() == 2 && words[1].parse() == Ok(rest.len().wrapping_sub(1));
    if rest.len() < 2 || (words[1].parse() != Ok(rest.len()) && !has_one_more) {
        return Ok(false);
    }
    let nodes: HashSet<_> =
        rest.iter().flat_map(|edge| [edge.words()[0], edge.words()[1]]).collect();
    let count = words[0].parse().unwrap_or(0);
    let is_source = |source: &&str| source.parse().is_ok_and(|source: usize| source <= count);
    let has_nodes = if has_one_more { count == nodes.len() } else { count >= nodes.len() };
    let agrees = has_nodes && words.get(2).is_none_or(is_source);
    if agrees && (has_one_more || (nodes.contains(words[0]) && nodes.contains(words[1]))) {
        let (source, cost) =
            if words.len() > 2 { (", `nodes edges source`", " cost") } else { ("", "") };
        return Err(row.error(format!(
            "this may be an edge, or the counts of nodes and edges{source}; put a header `from to{cost}` above an edge, or # before counts"
        )));
    }
    Ok(agrees)
}

/// Checks the counts above the edges, and that the other rows are titles.
pub(super) fn check_others(
    draft: &mut Draft,
    above: &[&Row<'_>],
    below: &[&Row<'_>],
    has_costs: bool,
) -> Result<()> {
    let is_counts = |row: &&&Row<'_>| row.words().iter().all(|word| word.parse::<usize>().is_ok());
    let counts = above.iter().filter(is_counts);
    let counts =
        counts.flat_map(|&row| row.words().into_owned().into_iter().map(move |word| (row, word)));
    // The nodes, the edges, and perhaps the start and the goal.
    if let [_, (row, edges), ref ends @ ..] = counts.collect::<Vec<_>>()[..] {
        check_count(row, edges, draft)?;
        if let Some((row, _)) = ends.get(2) {
            return Err(expected(row, has_costs));
        }
        let nodes = ends.iter().map(|(_, name)| draft.declare(name)).collect::<Result<Vec<_>>>()?;
        (draft.start, draft.goals) = (nodes.first().copied(), nodes.into_iter().skip(1).collect());
    }
    let titles = above.iter().filter(|row| !is_counts(row)).map(|row| (row, false));
    let mut others = titles.chain(below.iter().map(|row| (row, true)));
    let stray = others.find(|(row, is_below)| could_be_data(row, *is_below, draft));
    stray.map_or(Ok(()), |(row, _)| Err(expected(row, has_costs)))
}

/// Whether `row`, which is not an edge, names nodes as no title would. It is then an edge with a
/// mistake.
fn could_be_data(row: &Row<'_>, is_below: bool, draft: &Draft) -> bool {
    let is_node = |word: &&str| draft.has_node(word);
    let is_mark = |mark: char| mark.is_whitespace() || "-–>→<:=,;()[]{}\"'".contains(mark);
    let parts =
        |word| if draft.has_node(word) { vec![word] } else { str::split(word, is_mark).collect() };
    let words: Vec<_> =
        row.words().iter().copied().flat_map(parts).filter(|word| !word.is_empty()).collect();
    // The nodes may be listed above the edges, one on each line.
    let Some((last, names)) = words.split_last().filter(|_| is_below || words.len() > 1) else {
        return false;
    };
    let is_named = |word: &&str| is_node(word) && !is_number(word);
    let is_prose = |word: &&str| word.starts_with(char::is_lowercase) && !is_node(word);
    words.iter().all(|word| is_number(word)) && (is_below || words.iter().any(is_node))
        || 2 * words.iter().filter(|word| is_named(word)).count() >= words.len()
        || (words.len() > 1 && words[..2].iter().all(is_node))
        || ((is_named(&words[0]) || is_named(last)) && (is_below || !words.iter().any(is_prose)))
        || (words.len() > 2 && names.iter().any(is_node) && last.contains(char::is_numeric))
}

pub(super) fn check_count(row: &Row<'_>, edges: &str, draft: &Draft) -> Result<()> {
    let found = draft.edge_count();
    let error = || row.error_at(edges, format!("this says {edges} edges, but {found} follow"));
    if edges.parse() == Ok(found) { Ok(()) } else { Err(error()) }
}

/// The error for a `row` that should be an edge.
pub(super) fn expected(row: &Row<'_>, has_costs: bool) -> InputError {
    let cost = if has_costs { " cost" } else { "" };
    let message = format!(
        "expected an edge, `from to{cost}`, like the others; put quotes around a name with spaces, and # before a comment"
    );
    let for_lists = Form::AdjacencyList.after("; for lists of neighbours, give ");
    row.error(if has_costs { message.into() } else { message![message, for_lists] })
}
