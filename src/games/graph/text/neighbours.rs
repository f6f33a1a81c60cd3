//! One line of an adjacency list: a node, a marker, the neighbours, and perhaps their costs.

use std::collections::HashSet;

use super::super::attributes::COST_NAMES;
use super::super::values::{is_among, is_number};
use super::Form;
use super::rows::{Row, closing_quote, unquoted};
use crate::message::{Mention, message};
use crate::puzzle::InputError;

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
pub(super) struct Listing<'a> {
    pub(super) row: &'a Row<'a>,
    pub(super) node: &'a str,
    pub(super) rest: &'a str,
    pub(super) has_arrow: bool,
}

impl<'a> Listing<'a> {
    pub(super) fn of(row: &'a Row<'a>) -> Option<Self> {
        let text = row.text.trim();
        let name = text.starts_with(['"', '“']).then(|| closing_quote(text)).flatten().unwrap_or(0);
        let found = MARKERS
            .into_iter()
            .filter_map(|marker| Some((name + text[name..].find(marker)?, marker)));
        let (at, marker) = found.min_by_key(|(at, _)| *at)?;
        let (node, rest) = (text[..at].trim(), &text[at + marker.len()..]);
        let is_name = !node.is_empty() && !text[name..at].contains(['{', '[', '<', '"', ',', ';']);
        // Both ends of an edge may have a colon in them, as in `9:15 9:40 25`.
        let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let mut has_colon = || {
            words.next().is_some_and(|word| word.trim_end_matches(':').matches(':').count() == 1)
        };
        let is_edge = marker == ":" && has_colon() && has_colon();
        (is_name && !is_edge && !rest.starts_with("//")).then_some(Self {
            row,
            node: unquoted(node),
            rest: if is_among(rest.trim(), &NO_NEIGHBOURS) { &rest[..0] } else { rest },
            has_arrow: marker != ":",
        })
    }
}

/// A name or a number, and the marks between it and the one before.
#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) gap: &'a str,
    pub(super) text: &'a str,
    is_quoted: bool,
}

/// A neighbour, and what it costs to go there.
type Step<'a> = (&'a str, Option<&'a str>);

pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let is_mark = |mark: char| mark.is_whitespace() || ",;:=|/()[]{}>→".contains(mark);
    let (mut found, mut rest) = (Vec::<Token<'_>>::new(), text);
    loop {
        let mut after = rest.trim_start_matches(is_mark);
        while let Some(more) =
            ["-->", "->", "- "].iter().find_map(|arrow| after.strip_prefix(arrow))
        {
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
    found.pop_if(|last| {
        !last.is_quoted && is_among(last.text, &["-", "–", "—", "∅", "none", "null", "nil"])
    });
    found
}

/// The steps of each line, where no node is a number. A number is then the cost of the name before it.
pub(super) fn of_names<'a>(
    all: &[Listing<'a>],
    heads: &HashSet<&str>,
) -> Result<Vec<Vec<Step<'a>>>, InputError> {
    let lines: Vec<_> = all.iter().map(|one| tokens(one.rest)).collect();
    // Spaces separate the neighbours, unless commas or costs do. A name may then be several words.
    let parts_names = |token: &Token<'_>| token.gap.contains([',', ';']) || is_number(token.text);
    let has_phrases = lines.iter().any(|line| line.iter().skip(1).any(parts_names));
    let goes_on = |one: &Token<'_>, next: &Token<'_>| {
        !one.is_quoted && !next.is_quoted && next.gap.trim().is_empty()
    };
    let phrases = lines.iter().flat_map(|line| {
        line.chunk_by(|one, next| {
            goes_on(one, next) && !is_number(one.text) && !is_number(next.text)
        })
    });
    let lone_words: HashSet<_> =
        phrases.filter(|phrase| phrase.len() == 1).map(|phrase| phrase[0].text).collect();
    let is_node = |word: &str| heads.contains(word) || lone_words.contains(word) || word.len() == 1;
    let has_hyphens = heads.iter().any(|head| head.contains('-'));

    let mut steps = Vec::new();
    for (one, mut line) in all.iter().zip(lines.iter().map(Vec::as_slice)) {
        let mut found: Vec<Step<'a>> = Vec::new();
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
pub(super) fn of_numbers<'a>(
    all: &[Listing<'a>],
    heads: &HashSet<&str>,
    is_given: bool,
) -> Result<Vec<Vec<Step<'a>>>, InputError> {
    let lines: Vec<_> = all.iter().map(|one| tokens(one.rest)).collect();
    let gaps = |first: usize| -> HashSet<_> {
        let tokens = lines.iter().flat_map(|line| line.iter().skip(first).step_by(2));
        tokens.map(|token| token.gap.trim()).collect()
    };
    let (inner, outer) = (gaps(1), gaps(2));
    let is_even = lines.iter().all(|line| line.len() % 2 == 0);
    let opens_pair = |line: &Vec<Token<'_>>| {
        line.first()
            .is_none_or(|first| first.gap.contains('(') || first.gap.matches('[').count() > 1)
    };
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
    let may_be_pairs = is_even && !is_given && first_gap == Some("");
    for (one, line) in all.iter().zip(&lines) {
        for (at, token) in line.iter().enumerate() {
            let gap = token.gap.trim();
            let is_no_node = !heads.contains(token.text) || token.text == one.node;
            if (at > 0 && (Some(gap) != first_gap || is_cost_mark(&gap)))
                || (token.text.contains(['-', '.']) && is_no_node)
            {
                return Err(one.row.error_at(token.text, "expected a neighbour that is written as the others are, as in `0: 1, 2`; or with costs, `0: 1(5), 2(3)`"));
            } else if may_be_pairs && at % 2 == 1 && is_number(token.text) && is_no_node {
                return Err(one.row.error_at(token.text, Form::AdjacencyList.after("this may be a neighbour, or the cost of the one before it; write a cost in brackets, as in `1(5)`, or give ").then(" if there are no costs")));
            }
        }
    }
    Ok(lines.iter().map(|line| line.iter().map(|token| (token.text, None)).collect()).collect())
}
