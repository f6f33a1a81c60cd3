//! A node, a marker and the node's neighbours on each line: `S: A B` or `S -> A(2), B(5)`.

use std::collections::HashSet;

use super::super::attributes::COST_NAMES;
use super::super::draft::Draft;
use super::super::values::{is_among, is_number};
use super::rows::{Row, closing_quote, unquoted};
use super::{Form, TextFile, head, matrix};
use crate::games::lease;
use crate::games::notation::words;
use crate::input::Result;
use crate::message::{Mention, message};

const MAX_TITLES: usize = 8;
/// What a line takes in memory while it is read, and each byte of its neighbours.
const LINE_BYTES: usize = 160;
const NEIGHBOUR_BYTES: usize = 32;
/// What may stand between a node and its neighbours.
const MARKERS: [&str; 5] = ["-->", "->", "=>", "→", ":"];
/// What a node with no neighbours may have after its marker.
const NO_NEIGHBOURS: [&str; 8] = [
    "no neighbours",
    "no neighbors",
    "no edges",
    "no successors",
    "dead end",
    "nothing",
    "n/a",
    "(goal)",
];
const MAX_WORDS_IN_NAME: usize = 6;

/// A line with a marker.
struct Listing<'a> {
    row: &'a Row<'a>,
    node: &'a str,
    rest: &'a str,
    has_arrow: bool,
}

impl<'a> Listing<'a> {
    fn of(row: &'a Row<'a>) -> Option<Self> {
        let text = row.text.trim();
        let name = text.starts_with(['"', '“']).then(|| closing_quote(text)).flatten().unwrap_or(0);
        let place = |marker| Some((name + text[name..].find(marker)?, marker));
        let (at, marker) = MARKERS.into_iter().filter_map(place).min_by_key(|(at, _)| *at)?;
        let (node, rest) = (text[..at].trim(), &text[at + marker.len()..]);
        let is_name = !node.is_empty() && !text[name..at].contains(['{', '[', '<', '"', ',', ';']);
        // Both ends of an edge may have a colon in them, as in `9:15 9:40 25`.
        let words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let has_colon = |word: &&str| word.trim_end_matches(':').matches(':').count() == 1;
        let is_edge = marker == ":" && words.take(2).filter(has_colon).count() == 2;
        let is_listing = is_name && !is_edge && !rest.starts_with("//");
        let rest = if is_among(rest.trim(), &NO_NEIGHBOURS) { &rest[..0] } else { rest };
        is_listing.then_some(Self { row, node: unquoted(node), rest, has_arrow: marker != ":" })
    }

    fn has_neighbour(&self, test: impl Fn(&str) -> bool) -> bool {
        tokens(self.rest).iter().any(|token| test(token.text))
    }
}

/// A name or a number, and the marks between it and the one before.
#[derive(Clone, Copy)]
struct Token<'a> {
    gap: &'a str,
    text: &'a str,
    is_quoted: bool,
}

/// For each line, each neighbour and what it costs to go there.
type Steps<'a> = Vec<Vec<(&'a str, Option<&'a str>)>>;

fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_mark = |mark: char| mark.is_whitespace() || ",;:=|/()[]{}>→".contains(mark);
    let (mut found, mut rest) = (Vec::<Token<'_>>::new(), text);
    loop {
        let mut after = rest.trim_start_matches(is_mark);
        while let Some(more) = ["-->", "->", "- "].iter().find_map(|it| after.strip_prefix(it)) {
            after = more.trim_start_matches(is_mark);
        }
        let closed = match after.chars().next() {
            None => break,
            Some('"' | '“') => closing_quote(after),
            Some('\'') => after[1..].find('\'').map(|at| at + 2),
            _ => None,
        };
        let word = after.split(is_mark).next().unwrap_or(after);
        let word =
            if after[word.len()..].starts_with('>') { word.trim_end_matches('-') } else { word };
        let (word, more) =
            after.split_at(closed.unwrap_or(word.len()).max(after.ceil_char_boundary(1)));
        let mut gap = &rest[..rest.len() - after.len()];
        // As in `A (cost 2)` or `A (w=2)`.
        let is_label = |last: &mut Token<'_>| {
            is_among(last.text, &COST_NAMES)
                || (last.text == "w" && last.gap.contains('(') && gap == "=")
        };
        if is_number(word) && found.len() > 1 && found.pop_if(is_label).is_some() {
            gap = "(";
        }
        found.push(Token { gap, text: unquoted(word), is_quoted: closed.is_some() });
        rest = more;
    }
    // A node with no neighbours may say so.
    let nothing = ["-", "–", "—", "∅", "none", "null", "nil"];
    found.pop_if(|last| !last.is_quoted && is_among(last.text, &nothing));
    found
}

/// The steps of each line, where no node is a number. A number is then the cost of the name before it.
fn of_names<'a>(all: &[Listing<'a>], heads: &HashSet<&str>) -> Result<Steps<'a>> {
    let lines: Vec<_> = all.iter().map(|one| tokens(one.rest)).collect();
    // Spaces separate the neighbours, unless commas or costs do. A name may then be several words.
    let parts_names = |token: &Token<'_>| token.gap.contains([',', ';']) || is_number(token.text);
    let has_phrases = lines.iter().any(|line| line.iter().skip(1).any(parts_names));
    let goes_on = |one: &Token<'_>, next: &Token<'_>| {
        !one.is_quoted && !next.is_quoted && next.gap.trim().is_empty()
    };
    let in_one_name = |one: &Token<'_>, next: &Token<'_>| {
        goes_on(one, next) && !is_number(one.text) && !is_number(next.text)
    };
    let phrases = lines.iter().flat_map(|line| line.chunk_by(in_one_name));
    let lone_words: HashSet<_> =
        phrases.filter(|phrase| phrase.len() == 1).map(|phrase| phrase[0].text).collect();
    let is_node = |word: &str| heads.contains(word) || lone_words.contains(word) || word.len() == 1;
    let has_hyphens = heads.iter().any(|head| head.contains('-'));

    let mut steps = Vec::new();
    for (one, mut line) in all.iter().zip(lines.iter().map(Vec::as_slice)) {
        let mut found: Vec<(&str, Option<&str>)> = Vec::new();
        while let [first, rest @ ..] = line {
            let phrase = |count: usize| spanning(one.rest, first.text, line[count - 1].text);
            let following = rest.iter().take(MAX_WORDS_IN_NAME);
            let run = 1 + following.take_while(|next| goes_on(first, next)).count();
            let known = (1..=run).rev().find(|&count| heads.contains(phrase(count)));
            if known.is_none() && is_number(first.text) && !first.is_quoted {
                let Some((_, cost @ None)) = found.last_mut() else {
                    return Err(one.row.error_at(first.text, message!["expected a neighbour before this cost, as in `S: A 2, B 5`; give estimates with ", Mention::option("estimates")]));
                };
                (*cost, line) = (Some(first.text), rest);
                continue;
            }
            if first.gap.contains(':') {
                let message = "expected a cost here; give each node a line of its own";
                return Err(one.row.error_at(first.text, message));
            }
            let is_in_name = |next: &&Token<'_>| has_phrases && !is_number(next.text);
            let words = 1 + line[1..run].iter().take_while(is_in_name).count();
            let count = known.unwrap_or(words);
            let is_doubtful =
                known.is_none() && line[..count].iter().any(|word| is_node(word.text));
            if words > count || (count > 1 && is_doubtful) {
                return Err(one.row.error_at(phrase(words), "this may be one name or several; put quotes around a name with spaces, or commas between names"));
            }
            // As in `A-2`.
            let dashed =
                phrase(count).rsplit_once('-').filter(|(_, cost)| !has_hyphens && is_number(cost));
            found.push(dashed.map_or((phrase(count), None), |(name, cost)| (name, Some(cost))));
            line = &line[count..];
        }
        steps.push(found);
    }
    Ok(steps)
}

/// The part of `text` from its slice `first` to its slice `last`.
fn spanning<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    let start = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    &text[start(first)..start(last) + last.len()]
}

/// The steps of each line, where nodes are numbers. Only the marks can then tell a cost: those
/// between a neighbour and its cost are the same throughout, and differ from those between neighbours.
fn of_numbers<'a>(all: &[Listing<'a>], heads: &HashSet<&str>, may_ask: bool) -> Result<Steps<'a>> {
    let lines: Vec<_> = all.iter().map(|one| tokens(one.rest)).collect();
    let gaps = |first: usize| -> HashSet<_> {
        let tokens = lines.iter().flat_map(|line| line.iter().skip(first).step_by(2));
        tokens.map(|token| token.gap.trim()).collect()
    };
    let (inner, outer) = (gaps(1), gaps(2));
    let is_even = lines.iter().all(|line| line.len() % 2 == 0);
    let opens = |first: &Token<'_>| first.gap.contains('(') || first.gap.matches('[').count() > 1;
    let opens_pair = |line: &Vec<Token<'_>>| line.first().is_none_or(opens);
    let is_cost_mark = |gap: &&str| gap.contains(['(', '[', ':', '=', '/']);
    let are_pairs = is_even
        && inner.len() == 1
        && inner.is_disjoint(&outer)
        && (!outer.is_empty() || inner.iter().any(is_cost_mark) || lines.iter().all(opens_pair));
    if are_pairs {
        let pairs = |line: &Vec<Token<'a>>| {
            line.chunks(2).map(|pair| (pair[0].text, Some(pair[1].text))).collect()
        };
        return Ok(lines.iter().map(pairs).collect());
    }
    let first_gap = lines.iter().find_map(|line| line.get(1)).map(|token| token.gap.trim());
    let may_be_pairs = is_even && may_ask && first_gap == Some("");
    for (one, line) in all.iter().zip(&lines) {
        for (at, token) in line.iter().enumerate() {
            let gap = token.gap.trim();
            let is_no_node = !heads.contains(token.text) || token.text == one.node;
            let has_other_gap = at > 0 && (Some(gap) != first_gap || is_cost_mark(&gap));
            if has_other_gap || (token.text.contains(['-', '.']) && is_no_node) {
                return Err(one.row.error_at(token.text, "expected a neighbour that is written as the others are, as in `0: 1, 2`; or with costs, `0: 1(5), 2(3)`"));
            } else if may_be_pairs && at % 2 == 1 && is_number(token.text) && is_no_node {
                return Err(one.row.error_at(token.text, Form::AdjacencyList.after("this may be a neighbour, or the cost of the one before it; write a cost in brackets, as in `1(5)`, or give ").then(" if there are no costs")));
            }
        }
    }
    Ok(lines.iter().map(|line| line.iter().map(|token| (token.text, None)).collect()).collect())
}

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
        let is_linked =
            |one: &&Listing<'_>| one.has_neighbour(|to| to != one.node && nodes.contains(to));
        all.len() > 1 && 3 * all.iter().filter(is_linked).count() >= all.len()
    })
}

/// The graph, if `rows` have markers and are not an edge list.
pub(super) fn read(file: &TextFile<'_>, rows: &[Row<'_>]) -> Result<Option<Draft>> {
    let Some(all) = listings(rows) else { return Ok(None) };
    let bytes = all.iter().map(|one| LINE_BYTES + NEIGHBOUR_BYTES * one.rest.len()).sum();
    let (_lease, may_ask) = (lease(&file.limits, bytes)?, Form::given(file.setup).is_none());
    let heads: HashSet<_> = all.iter().map(|one| one.node).collect();
    // As `A: 0 4 2`, with an entry for each node, and none for its own.
    let is_matrix_row = |(at, one): (usize, &Listing<'_>)| {
        let entries: Vec<_> = one.rest.split_whitespace().collect();
        let has_no_loop = || matrix::is_no_edge(entries[at].trim_end_matches(','));
        entries.len() == all.len() && !one.has_arrow && has_no_loop()
    };
    let is_matrix = all.len() > 2 && all.iter().enumerate().all(is_matrix_row);
    if may_ask && (is_matrix || is_edge_list(&all, &heads)?) {
        return Ok(None);
    }
    file.limits.check()?;
    let is_numeric = heads.iter().any(|head| is_number(head));
    let steps =
        if is_numeric { of_numbers(&all, &heads, may_ask)? } else { of_names(&all, &heads)? };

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
            && !all.iter().any(|other| other.has_neighbour(|to| to == "h")))
}

/// Whether each line is one edge, such as `S -> A 2`. It is an error if they have two readings.
fn is_edge_list(all: &[Listing<'_>], heads: &HashSet<&str>) -> Result<bool> {
    if let Some(chain) = all.iter().find(|it| it.rest.contains("->") || it.rest.contains('→')) {
        return Err(chain.row.error(Form::AdjacencyList.after("this may be a path, or a node and its neighbours; write each edge of a path on its own line, or give ")));
    }
    let is_edge = |one: &Listing<'_>| one.row.joined().is_some_and(|edge| edge.has_plain_ends());
    let has_two_numbers = |one: &Listing<'_>| {
        let [to, cost] = tokens(one.rest)[..] else { return false };
        let are_whole = [to, cost].iter().all(|token| token.text.parse::<usize>().is_ok());
        are_whole && !cost.gap.contains(['(', '[', ':', '='])
    };
    // A node is listed once, so with two lines it has two edges.
    let is_doubtful = heads.len() == all.len() && all.iter().any(has_two_numbers);
    let are_edges = all.iter().all(is_edge);
    if are_edges && is_doubtful && all.iter().all(has_two_numbers) {
        return Err(all[0].row.error(Form::EdgeList.either(Form::AdjacencyList)));
    }
    Ok(are_edges && !is_doubtful)
}

/// Checks that the rows with no marker are titles, or counts above the lists.
fn check_others(rows: &[Row<'_>], all: &[Listing<'_>], draft: &Draft) -> Result<()> {
    let numbers: HashSet<_> = all.iter().map(|one| one.row.line.number()).collect();
    let (first, last) = (all[0].row.line.number(), all[all.len() - 1].row.line.number());
    for row in rows.iter().filter(|row| !numbers.contains(&row.line.number())) {
        let (words, number) = (tokens(row.text), row.line.number());
        let nodes =
            words.iter().filter(|word| draft.has_node(word.text) && !is_number(word.text)).count();
        let Some(word) = words.first() else { continue };
        let is_count = number < first && words.len() <= 2;
        let is_numeric = !is_count && is_number(word.text);
        let is_node_first = draft.has_node(word.text) && number > last;
        let is_inside = (first..last).contains(&number);
        if is_inside || 2 * nodes >= words.len() || is_numeric || is_node_first {
            return Err(row.error("expected a node and its neighbours, as in `S: A B`, like the others; put # before a comment"));
        }
    }
    Ok(())
}
