//! One edge on each line: `from to [cost]`, with any delimiter, or under a header.
//!
//! The edges stand together. A line above or below them is a title only if it names no node.

use std::collections::HashSet;
use std::ops::Range;

use super::super::attributes::Attributes;
use super::super::draft::Draft;
use super::super::values::is_number;
use super::super::{COST, node_link};
use super::header::{self, Header};
use super::other_lines::{check_others, counts_the_rest, expected};
use super::rows::Row;
use super::{Form, TextFile, head, positions};
use crate::games::notation::MAX_SIDE;
use crate::input::{InputError, Result};
use crate::puzzle::Setup;

/// Whether most of `rows` are edges such as `S-A 2`.
pub(super) fn is_joined(rows: &[Row<'_>]) -> bool {
    let (joined, others): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.joined().is_some());
    let is_plain = |row: &&Row<'_>| {
        row.joined().is_some_and(|edge| edge.has_plain_ends() || edge.joint != "-")
    };
    let has_data = |row: &&&Row<'_>| {
        matches!(*row.words(), [_, _]) || row.words().last().is_some_and(|last| is_number(last))
    };
    joined.iter().any(is_plain) && joined.len() >= others.iter().filter(has_data).count()
}

pub(super) fn read_joined(file: &TextFile<'_>, mut rows: Vec<Row<'_>>) -> Result<Draft> {
    let mut joints = Vec::new();
    for row in &mut rows {
        let edge = row.joined();
        joints.push(edge.as_ref().map(|edge| edge.joint));
        row.fields = edge.map_or(std::mem::take(&mut row.fields), |edge| edge.fields());
    }
    let (rows, joints): (Vec<_>, Vec<_>) =
        rows.iter().zip(joints).filter(|(row, _)| !row.filled().is_empty()).unzip();
    let joined = rows.iter().zip(&joints).filter(|(_, joint)| joint.is_some());
    let has_costs = has_costs(joined.map(|(row, _)| *row));
    let is_edge = |at: usize| joints[at].is_some() && is_plain_edge(rows[at], has_costs);
    let edges = together(&rows, is_edge, has_costs)?;
    let mut draft = file.draft(Form::EdgeList.description());
    add_plain(&mut draft, &rows[edges.clone()], file.setup)?;
    check_others(&mut draft, &rows[..edges.start], &rows[edges.end..], has_costs)?;

    // Where the arrows differ, they say which edges lead both ways.
    let joints = || joints[edges.clone()].iter().flatten();
    let is_two_way = |joint: &str| joint.starts_with(['<', '↔']);
    let is_one_way: Vec<_> =
        joints().map(|joint| joint.ends_with(['>', '→']) && !is_two_way(joint)).collect();
    let are_mixed = is_one_way.contains(&true) && is_one_way.contains(&false);
    if are_mixed || joints().any(|joint| is_two_way(joint)) {
        draft.set_directions(&is_one_way)?;
    }
    Ok(draft)
}

pub(super) fn read(file: &TextFile<'_>, all: &[Row<'_>], delimiter: char) -> Result<Draft> {
    let TextFile { lines, setup, .. } = *file;
    let may_ask = Form::given(setup).is_none();
    let table = match Header::find(all, delimiter) {
        Some((at, _)) => positions::find(lines, &all[..(at + 2).min(all.len())], false)?,
        None => positions::find(lines, all, may_ask)?,
    };
    let mut draft = file.draft(Form::EdgeList.description());
    draft.has_table_of_positions = table.is_some();
    let table = table.unwrap_or(0..0);
    let is_title = |row: &&Row<'_>| !positions::is_heading(row.text);
    let titles: Vec<_> = all[..table.start].iter().filter(is_title).collect();
    let rest = &all[table.end..];
    let header = Header::find(rest, delimiter);
    let (before, rest) = rest.split_at(header.as_ref().map_or(0, |(at, _)| *at));
    let below = &rest[usize::from(header.is_some())..];
    let rows: Vec<_> = below.iter().filter(|row| !row.filled().is_empty()).collect();

    let (edges, has_costs) = if let Some((_, header)) = header {
        (add_with_header(&mut draft, &rows, &header, delimiter, setup)?, header.names.len() > 2)
    } else {
        let has_costs = has_costs(head(rest).iter());
        let edges = without_header(&rows, has_costs, may_ask)?;
        add_plain(&mut draft, &rows[edges.clone()], setup)?;
        (edges, has_costs)
    };
    if may_ask && !has_costs {
        refuse_lists(&draft, &rows[edges.clone()])?;
    }
    let placed = all[table].iter().map(|row| (row, [0, 1, 2].map(|at| row.words()[at])));
    positions::add(&mut draft, lines, placed.collect())?;
    let above: Vec<_> =
        titles.into_iter().chain(before).chain(rows[..edges.start].iter().copied()).collect();
    check_others(&mut draft, &above, &rows[edges.end..], has_costs)?;
    Ok(draft)
}

/// Refuses `S,A B` or `S,"A,B"`, where the second field is several nodes and begins no edge.
fn refuse_lists(draft: &Draft, edges: &[&Row<'_>]) -> Result<()> {
    let is_list = |row: &&&Row<'_>| {
        let end = row.words()[1];
        let parts = || end.split([' ', ',', ';']).filter(|part| !part.is_empty());
        parts().count() > 1
            && parts().all(|part| draft.has_node(part) || part.len() == 1)
            && parts().any(|part| draft.has_node(part))
    };
    let lists: Vec<_> = edges.iter().filter(is_list).collect();
    let sources: HashSet<_> =
        edges.iter().filter(|_| !lists.is_empty()).map(|row| row.words()[0]).collect();
    let message = "this may be one name or several; write several as in `S: A, B`, or give ";
    let list = lists.into_iter().find(|row| !sources.contains(row.words()[1]));
    list.map_or(Ok(()), |row| Err(row.error_at(row.words()[1], Form::EdgeList.after(message))))
}

fn is_name(field: &str) -> bool {
    let is_mark = matches!(field, "" | "-" | "--" | "–" | "—" | "|" | ":" | "=");
    let has_arrow = field.contains("->") || field.contains('→');
    !(is_mark || has_arrow || field.ends_with(':') || field.starts_with(['{', '[']))
}

/// A cost is a number, or networkx's dict of attributes.
fn is_plain_edge(row: &Row<'_>, has_cost: bool) -> bool {
    let is_cost = |cost: &str| is_number(cost) || cost.starts_with('{');
    match *row.words() {
        [from, to] if !has_cost => is_name(from) && is_name(to),
        [from, to, cost] if has_cost => is_name(from) && is_name(to) && is_cost(cost),
        _ => false,
    }
}

fn has_costs<'a>(rows: impl Iterator<Item = &'a Row<'a>>) -> bool {
    let vote = |row| i64::from(is_plain_edge(row, true)) - i64::from(is_plain_edge(row, false));
    rows.map(vote).sum::<i64>() >= 0
}

/// The rows from the first edge to the last, which must all be edges.
fn together(
    rows: &[&Row<'_>],
    is_edge: impl Fn(usize) -> bool,
    has_costs: bool,
) -> Result<Range<usize>> {
    let mut edges = (0..rows.len()).filter(|&at| is_edge(at));
    let Some(first) = edges.next() else {
        let message = "expected a graph: an edge list (`S A 2`), an adjacency list (`S: A B`) or a square matrix; more columns need a header, such as `from,to,cost,road`";
        let widest = rows.iter().rev().max_by_key(|row| row.text.contains(char::is_numeric));
        return Err(widest.map_or(InputError::new(message), |row| row.error(message)));
    };
    let last = edges.next_back().unwrap_or(first);
    let stray = (first..last).find(|&at| !is_edge(at));
    stray.map_or(Ok(first..last + 1), |stray| Err(expected(rows[stray], has_costs)))
}

/// Which of `rows` are the edges of a list that has no header.
fn without_header(rows: &[&Row<'_>], has_costs: bool, may_ask: bool) -> Result<Range<usize>> {
    if let Some(row) = rows.iter().take(3).find(|row| header::lacks_an_end(row)) {
        return Err(row.error("expected a column for each end of an edge, such as `from,to,cost`"));
    }
    let is_edge = |at: usize| is_plain_edge(rows[at], has_costs);
    let has_numbers = |row: &Row<'_>, count| {
        row.words().iter().take(2).filter(|end| is_number(end)).count() == count
    };
    // Two words beside edges between numbers are a title.
    let numeric = rows.iter().position(|row| !has_numbers(row, 0)).unwrap_or(0)
        ..rows.iter().rposition(|row| !has_numbers(row, 0)).map_or(0, |at| at + 1);
    let is_numeric =
        numeric.len() > 2 && numeric.clone().all(|at| !is_edge(at) || has_numbers(rows[at], 2));
    let mut edges =
        together(rows, |at| is_edge(at) && (!is_numeric || numeric.contains(&at)), has_costs)?;

    if let Some(at) = edges.clone().take(3).find(|&at| has_numbers(rows[at], 2))
        && counts_the_rest(rows[at], &rows[at + 1..edges.end])?
    {
        edges.start = at + 1;
    }
    let has_heading = is_numeric && positions::is_heading(rows[edges.start.saturating_sub(1)].text);
    let table = other_table(&rows[edges.clone()], has_heading).filter(|_| may_ask && !has_costs);
    let Some(table) = table else { return Ok(edges) };
    let fault = format!("this looks like a table of {table}, and not like edges");
    Err(rows[edges.start].error(Form::EdgeList.after(fault + "; if these are edges, give ")))
}

/// What `rows` of two columns list, if that is not edges. `has_heading` is whether `x y` is above.
fn other_table(rows: &[&Row<'_>], has_heading: bool) -> Option<&'static str> {
    let kinds = |row: &Row<'_>| [0, 1].map(|column| is_number(row.words()[column]));
    let named = rows.iter().take_while(|row| kinds(row) == [true, false]).count();
    // A header may stand beside the estimates, and so may edges between names.
    let values: Vec<_> = rows.iter().filter(|row| kinds(row) != [false, false]).collect();
    let mut seen = HashSet::new();
    let is_estimate =
        |row: &&&Row<'_>| kinds(row) == [false, true] && seen.insert(row.words()[0].to_owned());
    let are_numbered = rows[named..].iter().all(|row| kinds(row) == [true, true]);
    if has_heading {
        Some("positions")
    } else if values.len() > 1 && values.iter().all(is_estimate) {
        Some("estimates")
    } else if named > 1 && named < rows.len() && are_numbered {
        Some("nodes and their labels, as TGF has above a line of #")
    } else {
        None
    }
}

fn add_plain(draft: &mut Draft, edges: &[&Row<'_>], setup: &Setup) -> Result<()> {
    let mut attributes = Attributes::new(setup);
    let has_dicts = edges[0].words().get(2).is_some_and(|cost| cost.starts_with('{'));
    for row in edges {
        let words = row.words();
        let cost = match words.get(2) {
            Some(dict) if has_dicts => {
                node_link::push_dict(&mut attributes, dict, |fault| row.error_at(dict, fault))?;
                1.into()
            }
            Some(cost) => row.cost(cost)?,
            None => 1.into(),
        };
        draft.add_edge([&row.name(words[0])?, &row.name(words[1])?], cost)?;
    }
    attributes.apply(draft, Some("weight"))
}

fn add_with_header(
    draft: &mut Draft,
    rows: &[&Row<'_>],
    header: &Header<'_>,
    delimiter: char,
    setup: &Setup,
) -> Result<Range<usize>> {
    let count = header.names.len();
    // pandas prints a number before each row, under no heading.
    let has_index = |(at, row): (usize, &&Row<'_>)| {
        row.filled().len() == count + 1 && row.fields[0].parse() == Ok(at)
    };
    let skipped = usize::from(delimiter == ' ' && rows.iter().enumerate().take(3).all(has_index));
    let is_header = |row: &Row<'_>| row.filled() == header.names;
    let is_edge = |at: usize| {
        let fields = rows[at].filled().get(skipped..).unwrap_or_default();
        let has = |at: usize, test: fn(&str) -> bool| fields.get(at).is_some_and(|it| test(it));
        is_header(rows[at])
            || ((fields.len() == count || (fields.len() < count && delimiter != ' '))
                && header.ends.into_iter().all(|column| has(column, is_name))
                && (setup.get(COST.name).is_some()
                    || header.cost.is_none_or(|column| has(column, is_number))))
    };
    // A name with a line break in it is two halves of a line, and neither is a title.
    if let Some(row) = rows.iter().find(|row| row.text.matches('"').count() % 2 == 1) {
        return Err(row.error("this quote is not closed on its line"));
    }
    let edges = together(rows, is_edge, count > 2)?;
    let mut attributes = Attributes::new(setup);
    for row in rows[edges.clone()].iter().filter(|row| !is_header(row)) {
        let fields = &row.fields[skipped..];
        let [from, to] = header.ends.map(|column| row.name(fields[column]));
        draft.add_edge([&from?, &to?], 1.into())?;
        let others =
            header.names.iter().zip(fields).enumerate().filter(|(at, _)| !header.ends.contains(at));
        attributes.push(others.map(|(_, pair)| pair), |fault| row.error(fault))?;
    }
    attributes.apply(draft, None).map(|()| edges)
}

/// Whether `rows` are edges that share their nodes, or more of them than a board has rows.
pub(super) fn resembles(mut rows: Vec<Row<'_>>) -> bool {
    rows.retain(|row| !row.filled().is_empty());
    if is_joined(&rows) {
        // Cells such as `AA--BB` are not edges.
        for row in &mut rows {
            let has_spaces = row.text.contains(" -- ");
            let edge =
                row.joined().filter(|edge| edge.cost.is_some() || edge.joint != "--" || has_spaces);
            row.fields = edge.map(|edge| edge.fields()).unwrap_or_default();
        }
    }
    let has_costs = has_costs(rows.iter());
    let edges: Vec<_> = rows.iter().filter(|row| is_plain_edge(row, has_costs)).collect();
    let ends = || edges.iter().map(|row| [row.words()[0], row.words()[1]]);
    let is_like_cells = |ends: &[&str; 2]| {
        ends[0] == ends[1] || ends.iter().any(|end| !end.contains(char::is_alphanumeric))
    };
    let distinct: HashSet<_> = ends().flatten().collect();
    let has_letters = 2 * distinct.iter().filter(|name| is_number(name)).count() < distinct.len();
    let are_shared = 10 * distinct.len() < 14 * edges.len() || edges.len() > MAX_SIDE;
    // Numbers in paragraphs are boards of tiles.
    let gaps: HashSet<_> =
        edges.windows(2).map(|pair| pair[1].line.number() - pair[0].line.number()).collect();
    let has_dicts = edges.iter().any(|row| row.text.contains('{'));
    has_dicts
        || (2 * edges.len() > rows.len()
            && 4 * ends().filter(is_like_cells).count() < edges.len()
            && if has_letters { are_shared || has_costs } else { are_shared && gaps.len() == 1 })
}
