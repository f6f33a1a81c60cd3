//! Lines that look like edges, but describe the whole graph: `Start: S`, `Goal: G`, `Nodes: S A G`,
//! and titles such as `Exercise 3`.
//!
//! A node may be called `start` or `Lab` too. So each of these needs a word that no option and no
//! other line has.

use std::collections::HashSet;

use super::super::attributes::has_word;
use super::super::draft::Draft;
use super::super::values::{is_among, is_number};
use super::header::Header;
use super::rows::{Row, split};
use super::{head, positions};
use crate::games::options::{FROM, TO};
use crate::input::Result;
use crate::puzzle::Setup;

const START: [&str; 4] = ["start", "starting", "initial", "source"];
const GOAL: [&str; 5] = ["goal", "goals", "end", "target", "destination"];
const NODES: [&str; 2] = ["nodes", "vertices"];
/// What may follow those, as in `Start node: S`.
const NOUNS: [&str; 6] = ["node", "nodes", "state", "states", "vertex", "city"];
const TITLE_WORDS: &str = "graph map exercise problem lab week figure example question homework \
    assignment edges nodes vertices neighbours neighbors neighbour neighbor adjacency directed \
    undirected name author title date course note hint";
/// A file has at most this many titles, and this many statements.
const MAX_LINES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Start,
    Goal,
    Nodes,
}

/// A line that gives the start, the goals or the nodes.
pub(super) struct Statement<'a> {
    row: Row<'a>,
    subject: Subject,
    value: &'a str,
}

fn is_in_word(mark: char) -> bool {
    mark.is_alphanumeric() || mark == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|mark| !is_in_word(mark)).filter(|word| !word.is_empty())
}

/// Whether another of `rows` has the same marks between its words as `own`.
fn is_like_another(own: &Row<'_>, rows: &[Row<'_>]) -> bool {
    fn marks<'a>(row: &Row<'a>) -> impl Iterator<Item = &'a str> {
        row.text.trim().split(is_in_word).filter(|marks| !marks.is_empty()).map(str::trim)
    }
    rows.iter().any(|row| !std::ptr::eq(row, own) && marks(row).eq(marks(own)))
}

/// Whether `name` is a whole field of one of `rows`, before any list of neighbours.
fn is_a_field(name: &str, rows: &[Row<'_>]) -> bool {
    let heads = rows.iter().filter_map(|row| row.text.split([':', '=', '>']).next());
    heads.flat_map(|text| text.split([',', ';', '\t', '|', '"'])).any(|field| field.trim() == name)
}

/// Whether `word` of `own` is in no other of `rows`, and in no option.
fn is_alone(word: &str, own: &Row<'_>, rows: &[Row<'_>], setup: &Setup) -> bool {
    let others = rows.iter().filter(|row| !std::ptr::eq(*row, own)).map(|row| row.text);
    let mut texts = others.chain([FROM, TO].into_iter().filter_map(|end| setup.get(end.name)));
    !texts.any(|text| text.contains(word) && words(text).any(|other| other == word))
}

/// The first word of `row`, its subject and its value, if it is written as a statement is.
fn parts<'a>(row: &Row<'a>, rows: &[Row<'_>]) -> Option<(&'a str, Subject, &'a str)> {
    let text = row.text.trim();
    let (key, value) = text.split_once([':', '=']).or_else(|| {
        let (key, value) = text.split_once([' ', '\t', ',', ';'])?;
        let is_end = is_among(key, &["start", "goal"]) && words(value).count() == 1;
        is_end.then_some((key, value))
    })?;
    let mut key = key.split_whitespace();
    let (first, value) = (key.next()?, value.trim_matches(|mark| " \t,;{}[]".contains(mark)));
    let subjects = [(Subject::Start, &START[..]), (Subject::Goal, &GOAL), (Subject::Nodes, &NODES)];
    let (subject, _) = subjects.into_iter().find(|(_, keys)| is_among(first, keys))?;
    // `start: A 2` is a node with a neighbour, and `start,goal` is a header.
    let is_mixed = words(value).any(is_number) && !words(value).all(is_number);
    let has_cost = || is_mixed && !is_a_field(value, head(rows));
    let is_header = is_among(value, &GOAL) && !text.contains([':', '=']);
    (key.all(|noun| is_among(noun, &NOUNS))
        && !(value.is_empty() || is_header || (has_cost() && subject != Subject::Nodes)))
        .then_some((first, subject, value))
}

/// Whether `row` begins or ends with a word that titles have, and names no node.
fn is_title(row: &Row<'_>, rows: &[Row<'_>], setup: &Setup) -> bool {
    let all: Vec<_> = words(row.text).filter(|word| !is_number(word)).take(20).collect();
    let is_usual = |word: &&str| TITLE_WORDS.split(' ').any(|one| one.eq_ignore_ascii_case(word));
    // `Graph G` may have a node `G`.
    let own = if all.len() == 2 && has_word(all[0], &["graph"]) { &all[..1] } else { &all };
    let cut = Row { fields: split(row.text, ' '), ..*row };
    all.first().into_iter().chain(all.last()).any(is_usual)
        && !row.text.trim().trim_end_matches([',', ';']).contains([',', ';', '\t', '|'])
        && Header::of(&cut, ' ').is_none()
        && !positions::is_heading(row.text)
        && own.iter().all(|word| is_alone(word, row, rows, setup))
}

/// Takes the statements and the titles out of `rows`.
pub(super) fn take<'a>(rows: &mut Vec<Row<'a>>, setup: &Setup) -> Vec<Statement<'a>> {
    let found = rows.iter().enumerate().filter_map(|(at, row)| Some((at, parts(row, rows)?)));
    let mut found: Vec<_> = (found.take(MAX_LINES))
        .filter(|(at, (key, ..))| is_alone(key, &rows[*at], rows, setup))
        .collect();
    // A start with no goal, or a goal with no start, is an edge if it is written as the edges are.
    let subjects: Vec<_> = found.iter().map(|(_, (_, subject, _))| *subject).collect();
    found.retain(|&(at, (_, subject, value))| {
        let (option, other) = match subject {
            Subject::Start => (FROM, Subject::Goal),
            Subject::Goal => (TO, Subject::Start),
            Subject::Nodes => return true,
        };
        subjects.contains(&other)
            || setup.get(option.name) == Some(value)
            || words(value).all(|word| is_alone(word, &rows[at], rows, setup))
            || !is_like_another(&rows[at], rows)
    });
    let mut statements = Vec::new();
    for (at, (_, subject, value)) in found {
        statements.push(Statement { row: rows.remove(at - statements.len()), subject, value });
    }
    let titles = head(rows).iter().take(MAX_LINES.min(rows.len().saturating_sub(1)));
    let titles = titles.take_while(|row| is_title(row, rows, setup)).count();
    rows.drain(..titles);
    statements
}

impl Statement<'_> {
    /// Checks this against the edges in `draft`, and gives it the start, the goals or the nodes.
    pub(super) fn apply(&self, draft: &mut Draft) -> Result<()> {
        let Self { row, subject, value } = self;
        let names = match value {
            name if draft.has_node(name) => vec![*name],
            several if several.contains([':', '=']) => Vec::new(),
            several => split(several, if several.contains(',') { ',' } else { ' ' }),
        };
        // `Source: the textbook` and `Nodes: 5` are titles. `Start: s` is a mistake for `S`.
        let is_about_nodes = match names[..] {
            [_] if *subject == Subject::Nodes => false,
            [name] => draft.names.iter().any(|node| node.eq_ignore_ascii_case(name)),
            _ => 2 * names.iter().filter(|name| draft.has_node(name)).count() > names.len(),
        };
        if !is_about_nodes {
            return Ok(());
        } else if *subject == Subject::Nodes {
            let listed: HashSet<_> = names.iter().copied().collect();
            if let Some(name) = draft.names.iter().find(|name| !listed.contains(name.as_str())) {
                let message = format!("an edge has a node `{name}`, which is not in this list");
                return Err(row.error(message));
            }
            return names.iter().try_for_each(|name| draft.declare(&row.name(name)?).map(drop));
        }
        let node = |name| draft.node(name).map_err(|fault| row.error_at(name, fault));
        let nodes = names.into_iter().map(node).collect::<Result<Vec<_>, _>>()?;
        match (subject, &nodes[..]) {
            (Subject::Goal, _) => draft.goals.extend(nodes),
            // Where a node is called `goal`, this line may be an edge. `--from` must then decide.
            (_, [_]) if draft.names.iter().any(|name| is_among(name, &GOAL)) => {}
            (_, &[start]) if draft.start.is_none() => draft.start = Some(start),
            _ => return Err(row.error(
                "expected one start, as in `Start: S`; if this line is about a node, put quotes around its name",
            )),
        }
        Ok(())
    }
}
