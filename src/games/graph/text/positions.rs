//! A table of the nodes' positions, `name x y`, which may stand beside the edges.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::super::attributes::has_word;
use super::super::draft::Draft;
use super::super::position;
use super::super::values::{is_among, is_number};
use super::Form;
use super::rows::{Row, unquoted};
use crate::input::{Line, Result};

/// The name and the two numbers in `S 1 2`, `S,1,2` or `S: (1, 2)`, if the name is not a number.
fn named<'a>(row: &Row<'a>) -> Option<[&'a str; 3]> {
    let is_mark = |mark: char| mark.is_whitespace() || ",;:=|()[]".contains(mark);
    let without_number = |text: &'a str| {
        let (before, last) = text.trim_end_matches(is_mark).rsplit_once(is_mark)?;
        is_number(last).then_some((before, last))
    };
    let (rest, y) = without_number(row.text)?;
    let (name, x) = without_number(rest)?;
    let name = unquoted(name.trim_matches(is_mark));
    name.starts_with(char::is_alphabetic).then_some([name, x, y])
}

/// Adds the nodes of `table`, in which each row has a name and two numbers. The heading says if y,
/// or the latitude, comes first.
pub(super) fn add(
    draft: &mut Draft,
    lines: &[Line],
    table: Vec<(&Row<'_>, [&str; 3])>,
) -> Result<()> {
    let heading = table.first().and_then(|(row, _)| heading_above(lines, row));
    let words = heading.unwrap_or_default().split(|mark: char| !mark.is_alphanumeric());
    let from_end = |names: &[&str]| words.clone().rev().position(|word| is_among(word, names));
    let is_y_first =
        from_end(&["y", "lat", "latitude"]) > from_end(&["x", "lon", "lng", "long", "longitude"]);
    for (row, [name, x, y]) in table {
        let node = draft.declare(&row.name(name)?)?;
        draft.place(node, if is_y_first { position::of(y, x) } else { position::of(x, y) });
    }
    Ok(())
}

fn heading_above<'a>(lines: &'a [Line], row: &Row<'_>) -> Option<&'a str> {
    let above = lines.iter().rev().filter(|line| line.number() < row.line.number());
    above
        .map(Line::text)
        .find(|text| text.contains(char::is_alphabetic))
        .filter(|it| is_heading(it))
}

/// The graph, if `rows` have positions of nodes with names, above or below edges that `read` reads.
pub(super) fn read_named<'a>(
    lines: &[Line],
    rows: &[Row<'a>],
    read: impl Fn(Vec<Row<'a>>) -> Result<Draft>,
) -> Result<Option<Draft>> {
    let are_named = |three: &[Row<'a>]| three.iter().all(|row| named(row).is_some());
    let Some(start) = rows.windows(3).position(are_named) else { return Ok(None) };
    let names: Vec<_> = rows[start..].iter().map_while(named).collect();
    let heading = usize::from(start > 0 && is_heading(rows[start - 1].text));
    let others = rows[..start - heading].iter().chain(&rows[start + names.len()..]);
    let others: Vec<_> = others.map(|row| Row { fields: Vec::new(), ..*row }).collect();
    let is_graph = |draft: &Draft| {
        2 * names.iter().filter(|[name, ..]| draft.has_node(name)).count() > names.len()
            && !draft.names.iter().any(|name| is_number(name))
    };
    let Some(mut draft) = read(others).ok().filter(is_graph) else { return Ok(None) };
    add(&mut draft, lines, rows[start..].iter().zip(names).collect())?;
    draft.has_table_of_positions = true;
    Ok(Some(draft))
}

/// Which of `rows` are positions above an edge list. `may_ask` is false if `--form` is given.
///
/// They begin at the first row of a name and two numbers, and end before a name comes again.
pub(super) fn find<'a>(
    lines: &[Line],
    rows: &[Row<'a>],
    may_ask: bool,
) -> Result<Option<Range<usize>>> {
    let is_position =
        |row: &Row<'_>| matches!(*row.words(), [_, x, y] if is_number(x) && is_number(y));
    let has_a_number =
        |row: &Row<'_>| row.words().len() == 3 && row.words().iter().any(|it| is_number(it));
    let Some(start) = rows.iter().position(has_a_number) else { return Ok(None) };
    let mut names = HashSet::new();
    let is_new = |row: &&Row<'a>| is_position(row) && names.insert(row.words()[0]);
    let count = rows[start..].iter().take_while(is_new).count();
    let (table, below) = rows[start..].split_at(count);
    if count < 2 {
        return Ok(None);
    }
    let edges = || below.iter().map(Row::words).filter(|words| words.len() > 1);
    let seconds: Vec<_> = table.iter().map(|row| row.words()[1]).collect();
    let has_heading = heading_above(lines, &table[0]).is_some();

    let stay_inside = edges()
        .filter(|words| is_number(words[0]) && (words.len() > 2 || is_number(words[1])))
        .all(|words| names.contains(words[0]) && names.contains(words[1]));
    let are_positions = if names.iter().all(|name| !is_number(name)) {
        let seconds: HashSet<_> = seconds.iter().collect();
        let is_count =
            |words: &[&str]| words.len() == 2 && words.iter().all(|word| is_number(word));
        let mut ends =
            edges().filter(|words| !is_count(words)).flat_map(|words| [words[0], words[1]]);
        !ends.any(|end| seconds.contains(&end))
    } else if has_heading || !stay_inside {
        has_heading && stay_inside
    } else {
        // Without a heading, the nodes must count from 0 or 1.
        let numbers = table.iter().map(|row| row.words()[0].parse::<usize>().ok());
        let are_counted =
            [0, 1].into_iter().any(|first| numbers.clone().eq((first..first + count).map(Some)));
        let is_unknown = |second: &&&str| !names.contains(**second);
        let has_fractions =
            seconds.iter().filter(is_unknown).any(|second| second.contains(['.', '-']));
        // The last of a chain of edges leads to a node that is not in the table.
        let unknown = seconds[..count - 1].iter().filter(is_unknown).count();
        let gap = |one: &Row<'_>, two: &Row<'_>| two.line.number() - one.line.number();
        let is_doubtful = match edges().next() {
            Some(_) => {
                !are_like_edges(table, below)
                    || (unknown > 0 && has_a_gap(table))
                    || gap(&table[count - 1], &below[0]) > gap(&table[0], &table[1])
            }
            None => 2 * unknown >= count,
        };
        let edge_count = (count + edges().count()).to_string();
        let counts_all =
            |row: &Row<'_>| matches!(*row.words(), [last] | [_, last] if last == edge_count);
        let is_settled =
            !may_ask || (!below.is_empty() && rows[..start].last().is_some_and(counts_all));
        if !is_settled && are_counted && !has_fractions && count > 2 && is_doubtful {
            let message = "this may be an edge, or the position of a node; put a header `from to cost` above edges, or `node x y` above positions";
            return Err(table[0].error(message));
        }
        are_counted && has_fractions
    };
    let has_edges = edges().any(|words| names.contains(words[0]) || names.contains(words[1]));
    match (are_positions, has_edges) {
        (true, true) => Ok(Some(start..start + count)),
        (true, false) if may_ask => Err(table[0].error(Form::EdgeList.after("this looks like a table of positions, `name x y`, with no edges below it; if these are edges, give "))),
        _ => Ok(None),
    }
}

/// Whether `table`, read as edges, has no loop, no cost of 0, and none of the edges `below`.
fn are_like_edges(table: &[Row<'_>], below: &[Row<'_>]) -> bool {
    let edges: HashSet<_> = table.iter().filter_map(ends).collect();
    edges.iter().all(|[from, to]| from != to)
        && table.iter().all(|row| row.words()[2] != "0")
        && !below.iter().filter_map(ends).any(|edge| edges.contains(&edge))
}

/// Whether `table`, read as edges, skips a node's number.
fn has_a_gap(table: &[Row<'_>]) -> bool {
    let nodes: Option<BTreeSet<usize>> =
        table.iter().filter_map(ends).flatten().map(|name| name.parse().ok()).collect();
    nodes.is_none_or(|nodes| nodes.iter().zip(nodes.iter().skip(1)).any(|(a, b)| a + 1 != *b))
}

fn ends<'a>(row: &Row<'a>) -> Option<[&'a str; 2]> {
    row.words().first_chunk().copied()
}

/// Whether `text` names the columns of positions, even in a comment.
pub(super) fn is_heading(text: &str) -> bool {
    let words = text.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty());
    let last = words.rev().take(2).collect::<Vec<_>>().join(" ");
    (has_word(&last, &["x"]) && has_word(&last, &["y"]))
        || (has_word(text, &["lat", "latitude"])
            && has_word(text, &["lon", "lng", "long", "longitude"]))
}
