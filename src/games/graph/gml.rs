//! GML: nested lists of keys and values, as in `graph [ node [ id 0 ] edge [ source 0 target 0 ] ]`.

use super::attributes::{Attributes, declare_labelled, node_of};
use super::draft::Draft;
use super::position::{self, Position};
use super::source::Source;
use super::values::is_among;
use crate::games::lease;
use crate::games::notation::Cell;
use crate::input::{Input, Result};
use crate::puzzle::Setup;

/// A node or an edge: its key, and its own keys and values.
#[derive(Default)]
struct Record<'a> {
    key: &'a str,
    values: Vec<(&'a str, &'a str)>,
    /// Those of its list `graphics`. Other lists inside it are left out.
    graphics: Vec<(&'a str, &'a str)>,
}

/// Strings with their quotes, brackets, and words.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        while text.starts_with('#') {
            text = text[text.find('\n')?..].trim_start();
        }
        let length = match text.chars().next()? {
            '[' | ']' => Some(1),
            '"' => text[1..].find('"').map(|end| end + 2),
            _ => text.find(|mark: char| mark.is_whitespace() || "[]\"".contains(mark)),
        };
        let token;
        (token, text) = text.split_at(length.unwrap_or(text.len()));
        Some(token)
    })
}

fn is_key(token: &str) -> bool {
    token.starts_with(char::is_alphabetic) && token.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// Whether the first of `texts` begins `graph [`, with a key after it.
pub(super) fn begins(texts: &[Cell]) -> bool {
    let mut all = texts.iter().take(3).flat_map(|text| tokens(text.text()));
    all.next().is_some_and(|first| first.eq_ignore_ascii_case("graph"))
        && all.next() == Some("[")
        && all.next().is_some_and(is_key)
}

/// Takes all of `input`, in which the graph begins at `first`.
pub(super) fn read(input: &mut Input, first: &Cell, setup: &Setup) -> Result<Draft> {
    let source = Source::take(input, first)?;
    let mut draft = Draft::new("a GML graph", input.limits());
    let _lease = lease(&draft.limits, 12 * source.text.len())?;
    let (records, is_directed) = records(&source, &draft)?;
    let named =
        |key: &'static str| records.iter().filter(move |one| one.key.eq_ignore_ascii_case(key));
    let needed = |record: &Record<'_>, key: &str| {
        source.error(record.key, format!("this {} has no `{key}`", record.key))
    };

    let nodes: Vec<_> = named("node").collect();
    let mut labelled = Vec::new();
    for node in &nodes {
        let id = node.get("id").ok_or_else(|| needed(node, "id"))?;
        labelled.push((id, node.get("label").or(node.get("name")).map(unescaped)));
    }
    let error = |at: usize, fault| source.error(nodes[at].key, fault);
    let ids = declare_labelled(&mut draft, &labelled, setup, error)?;
    nodes.iter().zip(&labelled).for_each(|(node, (id, _))| draft.place(ids[id], node.position()));
    let mut attributes = Attributes::new(setup);
    for edge in named("edge") {
        let end = |key| {
            let id = edge.get(key).ok_or_else(|| needed(edge, key))?;
            node_of(&ids, id).map_err(|fault| source.error(id, fault))
        };
        draft.join([end("source")?, end("target")?], 1.into())?;
        let others =
            edge.values.iter().copied().filter(|(key, _)| !is_among(key, &["source", "target"]));
        attributes.push(others, |fault| source.error(edge.key, fault))?;
    }
    attributes.apply(&mut draft, Some("weight"))?;
    draft.is_directed = Some(is_directed);
    Ok(draft)
}

/// The lists that stand directly in the graph, and whether it is directed.
fn records<'a>(source: &'a Source, draft: &Draft) -> Result<(Vec<Record<'a>>, bool)> {
    let (mut records, mut is_directed, mut depth) = (Vec::<Record<'_>>::new(), false, 0_usize);
    let (mut all, mut is_in_graphics) = (tokens(&source.text), false);
    while let Some(key) = all.next() {
        if key == "]" && depth > 1 {
            depth -= 1;
            draft.limits.check()?;
            continue;
        } else if key == "]" {
            let message = "this comes after the `]` that ends the graph";
            let Some(more) = all.find(|&it| it == "[") else { return Ok((records, is_directed)) };
            return Err(source.error(more, message));
        }
        let Some(value) = all.next().filter(|value| is_key(key) && *value != "]") else {
            return Err(source.error(key, "expected a key and its value, as in `source 1`"));
        };
        match (value, depth, records.last_mut()) {
            ("[", 1, _) => records.push(Record { key, ..Record::default() }),
            ("[", 2, _) => is_in_graphics = key.eq_ignore_ascii_case("graphics"),
            (_, 1, _) if key.eq_ignore_ascii_case("directed") => {
                is_directed = is_among(value, &["1", "true"]);
                if !is_directed && !is_among(value, &["0", "false"]) {
                    return Err(source.error(value, "expected 0 or 1"));
                }
            }
            (_, 2, Some(record)) => record.values.push((key, value.trim_matches('"'))),
            (_, 3, Some(record)) if is_in_graphics => record.graphics.push((key, value)),
            _ => {}
        }
        depth += usize::from(value == "[");
    }
    Err(source.error(&source.text[source.text.len()..], "expected the `]` that ends the graph"))
}

impl<'a> Record<'a> {
    fn get(&self, key: &str) -> Option<&'a str> {
        all(&self.values, key).next()
    }

    /// In `graphics`, y goes down. networkx writes a pair as the same key twice.
    fn position(&self) -> Option<Position> {
        let x_and_y = |values| position::of(all(values, "x").next()?, all(values, "y").next()?);
        let pos = position::in_text(&all(&self.values, "pos").collect::<Vec<_>>().join(" "));
        x_and_y(&self.graphics).map(position::flipped).or(pos).or(x_and_y(&self.values))
    }
}

/// Each value that `key` has.
fn all<'a>(values: &[(&'a str, &'a str)], key: &str) -> impl Iterator<Item = &'a str> {
    values.iter().filter(move |(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| *value)
}

/// GML writes other letters than ASCII's as XML does, such as `&#233;`.
fn unescaped(label: &str) -> String {
    if !label.contains('&') {
        return label.to_owned();
    }
    let xml = format!("<a>{}</a>", label.replace('<', "&lt;"));
    let document = roxmltree::Document::parse(&xml).ok();
    let text = document.as_ref().and_then(|document| document.root_element().text());
    text.unwrap_or(label).to_owned()
}
