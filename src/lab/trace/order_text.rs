//! An order of nodes as text: as `--order` prints it, and as students type it.

use std::collections::BTreeSet;
use std::iter::once;

use serde::Deserialize;

use crate::lab::verify::list;
use crate::puzzle::{Input, InputError};

const MOST_STEPS: usize = 10_000;
/// A line whose heading has one of these words is no part of an order.
const REMARKS: [&str; 9] =
    ["name", "student", "id", "email", "date", "course", "path", "cost", "solution"];

/// `S A "New York" G`.
pub(crate) fn write_order(names: &[String]) -> String {
    let word = |name: &String| {
        let has_gap = name.is_empty() || name.contains(is_gap);
        if has_gap { list::in_quotes(name) } else { list::write(std::slice::from_ref(name)) }
    };
    names.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;-–—>→⇒=[](){}'\"“”‘’.*`•".contains(c)
}

/// The names in `input`: a record's `order`, or those under a heading that has the word "order", or
/// else all but comments and remarks. They are spelled as in `nodes`. `places` are the
/// nodes of a graph that has places to visit.
pub(super) fn read_order(
    mut input: Input,
    nodes: &[String],
    places: &[String],
) -> Result<Vec<String>, InputError> {
    #[derive(Deserialize)]
    struct Object {
        order: Vec<String>,
    }
    let text = with_places_in_order(&input.rest()?, places);
    let names = serde_json::from_str(&text)
        .map_or_else(|_| typed_names(&text, nodes), |object: Object| object.order);
    let fault = if names.len() > MOST_STEPS {
        format!("an order may have at most {MOST_STEPS} steps")
    } else if names.iter().any(|name| nodes.contains(name)) {
        return Ok(names);
    } else {
        let example = write_order(&nodes[..nodes.len().min(3)]);
        format!("there is no order in it; expected names such as `{example}`")
    };
    Err(InputError::new(fault).in_file(input.name()))
}

/// `text`, with the set in each `Home [Bank, Shop]` written as the puzzle writes it.
fn with_places_in_order(text: &str, places: &[String]) -> String {
    let number = |name: &str| {
        let exact = places.iter().position(|place| place == name.trim());
        exact.or_else(|| places.iter().position(|place| place.eq_ignore_ascii_case(name.trim())))
    };
    let in_order = |part: &str| {
        let (before, list) = part.strip_suffix(']')?.rsplit_once('[')?;
        let numbers = list.split(',').map(number).collect::<Option<BTreeSet<_>>>()?;
        let names: Vec<_> = numbers.into_iter().map(|number| &*places[number]).collect();
        Some(format!("{before}[{}]", names.join(", ")))
    };
    text.split_inclusive(']').map(|part| in_order(part).unwrap_or_else(|| part.into())).collect()
}

fn typed_names(text: &str, nodes: &[String]) -> Vec<String> {
    let is_node = |line: &str| leading_node(line.trim(), nodes).is_some();
    let is_comment =
        |line: &&str| ["#", "%", "//"].iter().any(|mark| line.trim().starts_with(mark));
    let headed = |line| {
        let (heading, rest) = str::split_once(line, ':')?;
        let heading = heading.to_lowercase();
        let is_words = heading.chars().all(|c| c.is_alphanumeric() || " *()".contains(c));
        (is_words && (!is_node(line) || heading == "order")).then_some((heading, rest))
    };
    let lines = text.lines().filter(|line| is_node(line) || !is_comment(line));
    let lines: Vec<_> = lines.map(|line| headed(line).unwrap_or((String::new(), line))).collect();
    let goes_on = |(heading, line): &&(String, &str)| {
        (heading.is_empty() || heading.starts_with("step"))
            && names_on(line, nodes).first().is_none_or(|name| nodes.contains(name))
    };
    let is_remark = |heading: &str| heading.split(' ').any(|word| REMARKS.contains(&word));
    let kept: Vec<_> = match lines.iter().position(|(heading, _)| heading.contains("order")) {
        Some(at) => once(&lines[at]).chain(lines[at + 1..].iter().take_while(goes_on)).collect(),
        None => lines.iter().filter(|(heading, _)| !is_remark(heading)).collect(),
    };
    let names: Vec<_> =
        kept.iter().flat_map(|(_, line)| names_on(line, nodes)).take(MOST_STEPS + 1).collect();
    // `SADG`.
    let letters = |word: &str| -> Option<Vec<_>> {
        word.matches(|_| true).map(|one| leading_node(one, nodes).cloned()).collect()
    };
    match &names[..] {
        [word] if !nodes.contains(word) => letters(word).unwrap_or(names),
        _ => names,
    }
}

fn names_on(line: &str, nodes: &[String]) -> Vec<String> {
    let (mut rest, mut names) = (line, Vec::new());
    while let Some(first) = rest.chars().next().filter(|_| names.len() <= MOST_STEPS) {
        if let Some((name, after)) = list::quoted(rest).filter(|(name, _)| nodes.contains(name)) {
            names.push(name);
            rest = after;
        } else if let Some(node) = leading_node(rest, nodes) {
            names.push(node.clone());
            rest = &rest[node.len()..];
        } else if is_gap(first) {
            rest = &rest[first.len_utf8()..];
        } else if first == '#' {
            break;
        } else {
            let word;
            (word, rest) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
            // `1. S` is a numbered list, unless 1 is a node.
            if !(word.parse::<u32>().is_ok() && rest.starts_with(['.', ')'])) {
                names.push(word.to_owned());
            }
        }
    }
    names
}

/// The longest of `nodes` that is a whole word, or several, at the start of `text`. Case counts only
/// between names that differ in nothing else.
fn leading_node<'a>(text: &str, nodes: &'a [String]) -> Option<&'a String> {
    let leads = |node: &&String| {
        let Some((head, rest)) = text.split_at_checked(node.len()) else { return false };
        let is_whole_word = !node.is_empty() && rest.chars().next().is_none_or(is_gap);
        is_whole_word && head.eq_ignore_ascii_case(node)
    };
    nodes.iter().filter(leads).max_by_key(|node| (node.len(), text.starts_with(node.as_str())))
}
