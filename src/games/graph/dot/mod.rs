//! Graphviz's DOT. `parser` finds the nodes and edges; this file says what they mean for a search.

mod parser;
mod tokens;

use std::rc::Rc;

use serde_json::Number;

use self::parser::{Edge, Parser};
use self::tokens::{Id, Tokens};
use super::draft::Draft;
use super::source::Source;
use super::{COST, values};
use crate::games::lease;
use crate::games::notation::Cell;
use crate::input::{Input, Result};
use crate::message::{Mention, message};
use crate::puzzle::Setup;

/// The attributes of an edge in which a number only changes the picture.
const DRAWING: &str = "arrowsize class color colorscheme comment constraint decorate fillcolor \
    fontcolor fontsize group headclip headport id labelangle labeldistance labelfloat \
    labelfontcolor labelfontsize layer lhead ltail minlen nojustify penwidth radius samehead \
    sametail showboxes tailclip tailport pos lp xlp head_lp tail_lp";

/// The attributes of an edge that matter to a search. `None` is one that is not set.
#[derive(Clone, Default)]
struct EdgeAttributes<'a> {
    /// Its `label`, or else the attribute that `--cost` names.
    label: Option<Rc<Value<'a>>>,
    weight: Option<Rc<Value<'a>>>,
    /// The name of any other attribute with a number, which may have been meant as the cost.
    other: Option<Rc<Value<'a>>>,
    direction: Option<Direction>,
    is_invisible: Option<bool>,
}

enum Value<'a> {
    Cost(Number),
    /// What the picture shows, and where it is written.
    Text(Box<str>, &'a str),
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    /// Forward in a `digraph`, and both ways in a `graph`.
    Usual,
    Forward,
    Back,
    Both,
}

/// What a [`Value`] takes in memory.
const VALUE_BYTES: usize = 64;

impl<'a> EdgeAttributes<'a> {
    fn set(&mut self, name: &Id<'a>, value: &Id<'a>, cost_name: Option<&str>) {
        let (text, label) = (value.shown(), cost_name.unwrap_or("label"));
        let parsed = || {
            let cost = values::cost(&text, "a cost");
            let text = |_| Value::Text((*text).into(), value.place);
            Some(Rc::new(cost.map_or_else(text, Value::Cost)))
        };
        match &*name.value {
            "dir" => {
                self.direction = Some(match &*text {
                    "forward" => Direction::Forward,
                    "back" => Direction::Back,
                    "both" | "none" => Direction::Both,
                    _ => Direction::Usual,
                });
            }
            "style" => self.is_invisible = Some(text.contains("invis")),
            name if name.eq_ignore_ascii_case(label) => self.label = parsed(),
            _ if cost_name.is_some() => {}
            name if name.eq_ignore_ascii_case("weight") => self.weight = parsed(),
            other if values::is_number(&text) && !DRAWING.split(' ').any(|one| one == other) => {
                self.other = Some(Rc::new(Value::Text(other.into(), name.place)));
            }
            _ => {}
        }
    }

    fn update(&mut self, newer: &Self) {
        self.label = newer.label.clone().or(self.label.take());
        self.weight = newer.weight.clone().or(self.weight.take());
        self.other = newer.other.clone().or(self.other.take());
        self.direction = newer.direction.or(self.direction);
        self.is_invisible = newer.is_invisible.or(self.is_invisible);
    }

    /// The cost, if the edge has one. A label that is a word, such as `north`, only names the edge.
    fn cost(&self, source: &Source) -> Result<Option<Number>> {
        let fault = |text: &str, place| {
            let cause = values::cost(text, "a cost").err().unwrap_or_default();
            Err(source.error(place, format!("this edge has `{text}`: {cause}")))
        };
        let is_word =
            |text: &str| text.starts_with(char::is_alphabetic) && !values::is_infinite(text);
        match (self.label.as_deref(), self.weight.as_deref(), self.other.as_deref()) {
            (Some(Value::Text(text, place)), ..) if !text.is_empty() && !is_word(text) => {
                fault(text, place)
            }
            (Some(Value::Cost(cost)), ..) | (_, Some(Value::Cost(cost)), _) => Ok(Some(cost.clone())),
            (_, Some(Value::Text(text, place)), _) if !text.is_empty() => fault(text, place),
            (Some(Value::Text(text, place)), ..) if text.contains(char::is_numeric) => {
                fault(text, place)
            }
            (.., Some(Value::Text(name, place))) => Err(source.error(
                place,
                message![format!("an edge's cost is its `label` or its `weight`, and not its `{name}`; if that is correct, give "), Mention::setting("cost", &**name)],
            )),
            _ => Ok(None),
        }
    }
}

/// Whether the first of `texts` begins a graph, as `digraph roads {` does.
pub(super) fn begins(texts: &[Cell]) -> bool {
    let lines = texts.iter().take(4).map(Cell::text).filter(|text| !text.is_empty());
    let start = |text: &str| text[..text.floor_char_boundary(500)].to_owned();
    let text = lines.map(start).collect::<Vec<_>>().join("\n");
    // A first line with a mistake in it, such as `digraph my roads {`, is DOT's too.
    let first = texts[0].text().trim();
    let keyword = first.trim_start_matches("strict ").split([' ', '{']).next().unwrap_or_default();
    let has_braces = || {
        let has = |brace| texts.iter().any(|text| text.text().contains(brace));
        (first.ends_with('{') && !first.contains(['=', ':'])) || (has('}') && !has('{'))
    };
    let has_edge = text.contains("->") || text.contains(" -- ");
    if keyword.ends_with("graph") && has_edge && has_braces() {
        return true;
    }
    let source = Source::without_lines(text);
    let Ok(mut tokens) = Tokens::new(&source) else { return false };
    // `Graph` may also be the title of a dict, whose first key has a colon after it.
    let is_dict = |rest: &str| {
        let key = rest.trim_start().trim_start_matches(['"', '\'']);
        let after = key.trim_start_matches(|c: char| c.is_alphanumeric() || " _\"'".contains(c));
        let has_edge = rest.contains("->") || rest.contains("--");
        after.starts_with(':') && first.eq_ignore_ascii_case("graph") && !has_edge
    };
    parser::heading(&mut tokens).is_ok() && tokens.is("{") && !is_dict(tokens.rest)
}

/// Takes all of `input`, in which the graph begins at `first`.
pub(super) fn read(input: &mut Input, first: &Cell, setup: &Setup) -> Result<Draft> {
    let (source, cost_name) = (Source::take(input, first)?, setup.get(COST.name));
    let draft = Draft::new("a DOT graph", input.limits());
    let Parser { mut draft, mut edges, is_directed, lease: _lease, .. } =
        Parser::parse(&source, draft, cost_name, input.limits_of_large())?;
    let _values = lease(&draft.limits, VALUE_BYTES * edges.len())?;
    // An invisible edge only arranges the picture.
    edges.retain(|edge| edge.attributes.is_invisible != Some(true));

    let (mut has_costs, mut without_cost, mut is_one_way) = (false, None, Vec::new());
    for Edge { mut ends, attributes, place } in edges {
        let cost = attributes.cost(&source)?;
        has_costs |= cost.is_some();
        without_cost = without_cost.or(cost.is_none().then_some((ends, place)));
        // An edge leads as the picture shows it.
        let direction = attributes.direction.unwrap_or(Direction::Usual);
        if direction == Direction::Back {
            ends.reverse();
        }
        is_one_way
            .push(direction != Direction::Both && (is_directed || direction != Direction::Usual));
        draft.join(ends, cost.unwrap_or(1.into()))?;
    }
    if let Some((ends, place)) = without_cost.filter(|_| has_costs) {
        let [from, to] = ends.map(|node| &draft.names[node]);
        let name = cost_name.unwrap_or("label");
        let message = format!(
            "the edge from `{from}` to `{to}` has no cost, but others have one; give it a number, as in [{name}=1]"
        );
        return Err(source.error(place, message));
    }
    draft.cost_name = cost_name.filter(|_| has_costs).map(str::to_owned);
    draft.set_directions(&is_one_way)?;
    Ok(draft)
}
