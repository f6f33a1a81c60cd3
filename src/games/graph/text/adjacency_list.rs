//! A node, a marker and the node's neighbours on each line: `S: A B` or `S -> A(2), B(5)`.

use std::collections::HashSet;

use super::super::draft::Draft;
use super::super::values::{is_among, is_number};
use super::neighbours::{self, Listing, tokens};
use super::rows::Row;
use super::{Form, TextFile, head, matrix};
use crate::games::lease;
use crate::games::notation::words;
use crate::message::{Mention, message};
use crate::puzzle::InputError;

const MAX_TITLES: usize = 8;
/// What a line takes in memory while it is read, and each byte of its neighbours.
const LINE_BYTES: usize = 160;
const NEIGHBOUR_BYTES: usize = 32;

/// The lines of `rows` with the marker that most have, if no more lines could be other data.
fn listings<'a>(rows: &'a [Row<'a>]) -> Option<Vec<Listing<'a>>> {
    let marked = |rows: &'a [Row<'a>], has_arrow| {
        rows.iter().filter_map(Listing::of).filter(move |one| one.has_arrow == has_arrow)
    };
    let has_arrow = marked(head(rows), true).count() >= marked(head(rows), false).count();
    let could_be_data = |row: &&Row<'_>| {
        let count = words(row.text, ",;").count();
        let is_numeric = count > 1 && row.text.contains(char::is_numeric);
        Listing::of(row).is_none() && (count == 2 || is_numeric || row.joined().is_some())
    };
    let count = marked(head(rows), has_arrow).count();
    if count == 0 || count < head(rows).iter().filter(could_be_data).count() {
        return None;
    }
    let mut all: Vec<_> = marked(rows, has_arrow).collect();
    // A title, such as `Part 3: informed search`, shares no word with the lines below.
    let is_title = |&at: &usize| {
        let Listing { row, node, .. } = all[at];
        let words: HashSet<_> =
            tokens(row.text).iter().map(|word| word.text).filter(|word| !is_number(word)).collect();
        let shares = |other: &Listing<'_>| {
            tokens(other.row.text).iter().any(|word| words.contains(word.text))
        };
        !has_arrow && node.contains(' ') && !all[at + 1..].iter().any(shares)
    };
    let titles = (0..MAX_TITLES.min(all.len() - 1)).take_while(is_title).count();
    all.drain(..titles);
    Some(all)
}

/// Whether `rows` have markers, and nodes that are listed are neighbours of others.
pub(super) fn resembles(rows: &[Row<'_>]) -> bool {
    listings(rows).is_some_and(|all| {
        let nodes: HashSet<_> = all.iter().map(|one| one.node).collect();
        let is_linked = |one: &&Listing<'_>| {
            tokens(one.rest)
                .iter()
                .any(|token| token.text != one.node && nodes.contains(token.text))
        };
        all.len() > 1 && 3 * all.iter().filter(is_linked).count() >= all.len()
    })
}

/// The graph, if `rows` have markers and are not an edge list.
pub(super) fn read(file: &TextFile<'_>, rows: &[Row<'_>]) -> Result<Option<Draft>, InputError> {
    let Some(all) = listings(rows) else { return Ok(None) };
    let bytes = all.iter().map(|one| LINE_BYTES + NEIGHBOUR_BYTES * one.rest.len()).sum();
    let (_lease, is_given) = (lease(&file.limits, bytes)?, Form::given(file.setup).is_some());
    let heads: HashSet<_> = all.iter().map(|one| one.node).collect();
    // As `A: 0 4 2`, with an entry for each node, and none for its own.
    let is_matrix_row = |(at, one): (usize, &Listing<'_>)| {
        let entries: Vec<_> = one.rest.split_whitespace().collect();
        entries.len() == all.len()
            && !one.has_arrow
            && matrix::is_no_edge(entries[at].trim_end_matches(','))
    };
    let is_matrix = all.len() > 2 && all.iter().enumerate().all(is_matrix_row);
    if !is_given && (is_matrix || is_edge_list(&all, &heads)?) {
        return Ok(None);
    }
    file.limits.check()?;
    let steps = if heads.iter().any(|head| is_number(head)) {
        neighbours::of_numbers(&all, &heads, is_given)?
    } else {
        neighbours::of_names(&all, &heads)?
    };

    let mut draft = file.draft(Form::AdjacencyList.description());
    let (mut has_costs, mut listed) = (None, HashSet::new());
    for (Listing { row, node, .. }, steps) in all.iter().zip(steps) {
        let from = draft.declare(&row.name(node)?)?;
        if !listed.insert(from) && is_number(node) {
            return Err(row.error_at(node, format!("`{node}` is listed twice")));
        }
        let mut seen = HashSet::new();
        for (to, cost) in steps {
            if *has_costs.get_or_insert(cost.is_some()) != cost.is_some() {
                return Err(row.error_at(to, "expected a neighbour that is written as the others are; all have a cost, or none"));
            } else if to == "and" && !heads.contains(to) {
                return Err(row.error_at(to, "put a comma between neighbours, and not `and`"));
            } else if cost.is_none() && is_number(to) && !seen.insert(to) {
                let message =
                    format!("`{to}` is a neighbour twice; write a cost in brackets, as in `2(5)`");
                return Err(row.error_at(to, message));
            }
            let to = draft.declare(&row.name(to)?)?;
            draft.join([from, to], cost.map_or(Ok(1.into()), |cost| row.cost(cost))?)?;
        }
    }
    if let Some(one) = all.iter().find(|one| has_costs == Some(true) && is_estimates(one, &all)) {
        let message = "this looks like estimates; give them with ";
        return Err(one.row.error(message![message, Mention::option("estimates")]));
    }
    check_others(rows, &all, &draft)?;
    draft.lists_neighbours = true;
    Ok(Some(draft))
}

/// Whether `one` is a line such as `h: S 5, A 2`, where no other line has a node like `h`.
fn is_estimates(one: &Listing<'_>, all: &[Listing<'_>]) -> bool {
    is_among(one.node, &["heuristic", "heuristics", "estimates", "h(n)"])
        || (one.node == "h"
            && all.iter().filter(|other| other.node.starts_with(char::is_lowercase)).count() == 1
            && !all.iter().any(|other| tokens(other.rest).iter().any(|to| to.text == "h")))
}

/// Whether each line is one edge, such as `S -> A 2`. It is an error if they have two readings.
fn is_edge_list(all: &[Listing<'_>], heads: &HashSet<&str>) -> Result<bool, InputError> {
    if let Some(chain) = all.iter().find(|one| one.rest.contains("->") || one.rest.contains('→'))
    {
        return Err(chain.row.error(Form::AdjacencyList.after("this may be a path, or a node and its neighbours; write each edge of a path on its own line, or give ")));
    }
    let is_edge = |one: &Listing<'_>| one.row.joined().is_some_and(|edge| edge.has_plain_ends());
    let has_two_numbers = |one: &Listing<'_>| match tokens(one.rest)[..] {
        [to, cost] => {
            !cost.gap.contains(['(', '[', ':', '='])
                && [to, cost].iter().all(|token| token.text.parse::<usize>().is_ok())
        }
        _ => false,
    };
    // A node is listed once, so with two lines it has two edges.
    let is_doubtful = heads.len() == all.len() && all.iter().any(has_two_numbers);
    match (all.iter().all(is_edge), is_doubtful) {
        (true, true) if all.iter().all(has_two_numbers) => {
            Err(all[0].row.error(Form::EdgeList.either(Form::AdjacencyList)))
        }
        (are_edges, _) => Ok(are_edges && !is_doubtful),
    }
}

/// Checks that the rows with no marker are titles, or counts above the lists.
fn check_others(rows: &[Row<'_>], all: &[Listing<'_>], draft: &Draft) -> Result<(), InputError> {
    let numbers: HashSet<_> = all.iter().map(|one| one.row.line.number()).collect();
    let (first, last) = (all[0].row.line.number(), all[all.len() - 1].row.line.number());
    for row in rows.iter().filter(|row| !numbers.contains(&row.line.number())) {
        let (words, number) = (tokens(row.text), row.line.number());
        let nodes =
            words.iter().filter(|word| draft.has_node(word.text) && !is_number(word.text)).count();
        let is_count = number < first && words.len() <= 2;
        let is_numeric = !is_count && words.first().is_some_and(|word| is_number(word.text));
        let is_node_first =
            words.first().is_some_and(|word| draft.has_node(word.text)) && number > last;
        if !words.is_empty()
            && ((first..last).contains(&number)
                || 2 * nodes >= words.len()
                || is_numeric
                || is_node_first)
        {
            return Err(row.error("expected a node and its neighbours, as in `S: A B`, like the others; put # before a comment"));
        }
    }
    Ok(())
}
