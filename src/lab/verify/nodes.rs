//! Following a way through a graph, whose nodes may be called anything: `Lyon, FR -> q'`.
//!
//! The text is not cut up first. At each point, the longest name that is a legal move is taken.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

use super::list::{SEPARATORS, WRAPPING, quoted};
use super::menu::Menu;
use super::names::ARROWS;
use super::{Legality, Replay};
use crate::Problem;
use crate::puzzle::{AnyPuzzle, Line, Picture, Scenery};

const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// A name, and the text that follows it.
type Cut<'a> = (Cow<'a, str>, &'a str);

/// The names of a graph's nodes.
pub(super) struct Nodes {
    names: HashSet<String>,
    /// The start's node, if a state is more than its node.
    start: Option<String>,
    /// The lengths that they have, in bytes.
    lengths: BTreeSet<usize>,
}

impl Nodes {
    /// `None` unless `puzzle` is a graph whose moves are named for the nodes that they lead to.
    pub(super) fn of(puzzle: &AnyPuzzle) -> Option<Self> {
        let Scenery::Graph { names, .. } = puzzle.scenery()? else { return None };
        let first = match puzzle.picture(&puzzle.start()) {
            Picture::Visit { index, .. } => names.get(index).cloned(),
            _ => None,
        };
        let names: HashSet<_> = names.into_iter().collect();
        let start = Menu::new(puzzle, &puzzle.start());
        let are_moves = start.moves().iter().all(|legal| names.contains(&legal.name));
        are_moves.then(|| Self {
            lengths: names.iter().map(String::len).collect(),
            names,
            start: first,
        })
    }

    /// Whether the first item of the list `text` is a node.
    pub(super) fn lead(&self, text: &str) -> bool {
        let ends_item = |rest: &str| rest.is_empty() || without_separator(rest).is_some();
        self.leading(text).any(|(_, rest)| ends_item(rest.trim_start()))
    }

    /// Each name that `text` begins with, longest first, and what follows it.
    fn leading<'a>(&self, text: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let cuts = self.lengths.range(..=text.len()).rev();
        let cuts = cuts.filter_map(|&length| text.split_at_checked(length));
        cuts.filter(|(name, rest)| ends_word(rest) && self.names.contains(*name))
    }

    /// The nodes that `text` begins with to the letter, in JSON's quotes or bare.
    fn exactly<'a>(&self, text: &'a str) -> Vec<Cut<'a>> {
        let json = quoted(text).filter(|(name, rest)| ends_word(rest) && self.names.contains(name));
        let bare = self.leading(text).map(|(name, rest)| (name.into(), rest));
        json.map(|(name, rest)| (name.into(), rest)).into_iter().chain(bare).collect()
    }

    /// What else may be the first name in `text`: what is in quotes, an item, or a word.
    fn loosely<'a>(&self, text: &'a str) -> Vec<Cut<'a>> {
        // Looking no further than a name could reach keeps a long line linear.
        let reach = 2 * self.lengths.last().unwrap_or(&0) + super::LONGEST_QUOTE;
        let near = &text[..text.floor_char_boundary(reach)];
        let ends_item =
            |&at: &usize| without_separator(&near[at..]).is_some() || near[at..].starts_with(" # ");
        let item =
            &near[..near.char_indices().map(|(at, _)| at).find(ends_item).unwrap_or(near.len())];
        let word = item.split(char::is_whitespace).next().unwrap_or(item);
        let parts = [item, word].into_iter().flat_map(|part| {
            let name = part.trim_end();
            let names = [name.trim_end_matches(WRAPPING), name, name.trim_end_matches([']', ')'])];
            names.map(|name| (name, part.len()))
        });
        let all = in_quotes(near).into_iter().chain(parts);
        all.map(|(name, end)| (name.into(), &text[end..])).collect()
    }
}

impl Replay {
    /// Follows the nodes that `text` lists.
    pub(super) fn follow_nodes(&mut self, nodes: &Nodes, line: &Line, mut text: &str) -> Legality {
        while !self.must_stop()
            && let Some((name, rest)) = self.next_node(nodes, text)
        {
            self.follow_node(nodes, line, &name)?;
            let rest = rest.trim_start();
            text = without_separator(rest).unwrap_or(rest).trim_start();
        }
        Ok(())
    }

    /// Goes to the node called `name`.
    pub(super) fn follow_node(&mut self, nodes: &Nodes, line: &Line, name: &str) -> Legality {
        if !self.may_come_next(nodes, name) {
            return Err(self.refuse(line, name, ""));
        }
        let misspelt = || self.path.named(name).filter(|_| !self.is_first_node(nodes, name));
        if let Some(legal) = self.path.menu().called(name).or_else(misspelt) {
            self.path.push(legal.clone());
            self.steps += 1;
        }
        Ok(())
    }

    fn is_first_node(&self, nodes: &Nodes, name: &str) -> bool {
        self.is_start(name) || (self.steps == 0 && nodes.start.as_deref() == Some(name))
    }

    /// A node's own name is never another's misspelt.
    fn may_come_next(&self, nodes: &Nodes, name: &str) -> bool {
        self.path.menu().called(name).is_some()
            || self.is_first_node(nodes, name)
            || (!nodes.names.contains(name) && self.path.named(name).is_some())
    }

    /// The name that `text` begins with, legal if any is, and what follows it.
    fn next_node<'a>(&self, nodes: &Nodes, mut text: &'a str) -> Option<Cut<'a>> {
        let fits = |(name, _): &&Cut<'a>| self.may_come_next(nodes, name);
        loop {
            let exact = nodes.exactly(text);
            if let Some(legal) = exact.iter().find(fits) {
                return Some(legal.clone());
            }
            // No part of a node's whole name stands for another node.
            let longest = exact.first().map_or(0, |(_, rest)| text.len() - rest.len());
            let loose = nodes.loosely(text);
            let legal = loose.iter().filter(|(name, _)| name.len() > longest).find(fits);
            if let Some(found) = legal.or(exact.first()) {
                return Some(found.clone());
            }
            match without_separator(text).or(text.strip_prefix(WRAPPING)) {
                Some(rest) => text = rest.trim_start(),
                None if text.is_empty() || text.starts_with('#') => return None,
                None => return loose.into_iter().next(),
            }
        }
    }
}

/// What is between the quotes that `text` begins with, and where they end.
pub(super) fn in_quotes(text: &str) -> Option<(&str, usize)> {
    QUOTES.into_iter().find_map(|(open, close)| {
        let inside = text.strip_prefix(open)?;
        let cut = |(at, mark): (usize, &str)| (&inside[..at], open.len_utf8() + at + mark.len());
        inside.match_indices(close).map(cut).find(|&(_, end)| ends_word(&text[end..]))
    })
}

/// What follows the separator or arrow that `text` begins with.
fn without_separator(text: &str) -> Option<&str> {
    text.strip_prefix(SEPARATORS).or_else(|| ARROWS.iter().find_map(|mark| text.strip_prefix(mark)))
}

fn ends_word(rest: &str) -> bool {
    let ends = |c: char| c.is_whitespace() || c == ']' || c == ')';
    rest.is_empty() || rest.starts_with(ends) || without_separator(rest).is_some()
}
