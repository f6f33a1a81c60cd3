//! An object with `edges` or `links`: our own form, and the JSON that networkx and D3 write.

use std::borrow::Cow;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::attributes::{Attributes, FROM_NAMES, Ids, TO_NAMES, declare_labelled, find_or_declare};
use super::draft::Draft;
use super::estimates::Estimates;
use super::position::{self, Position};
use super::values::{cost_of, is_among, name_of};
use crate::games::notation::{Entries, Json, Pair};
use crate::input::{Input, InputError, Result};
use crate::message::Message;
use crate::puzzle::Setup;

/// Each value is still raw, so that an error can mark it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    #[serde(borrow)]
    start: Option<&'a RawValue>,
    goals: Option<Vec<&'a RawValue>>,
    visit: Option<Vec<&'a RawValue>>,
    directed: Option<bool>,
    #[serde(alias = "links")]
    edges: Option<Vec<&'a RawValue>>,
    estimates: Option<Entries<'a>>,
    positions: Option<Entries<'a>>,
    nodes: Option<Vec<&'a RawValue>>,
    /// In networkx's `adjacency_data`: the neighbours of each of `nodes`.
    adjacency: Option<Vec<Vec<&'a RawValue>>>,
    /// In Cytoscape's JSON.
    elements: Option<Elements<'a>>,
    /// networkx always writes it.
    multigraph: Option<IgnoredAny>,
    #[serde(rename = "graph", alias = "data")]
    _graph: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Elements<'a> {
    #[serde(borrow)]
    nodes: Vec<&'a RawValue>,
    edges: Vec<&'a RawValue>,
}

/// Whether `entries` are those of such an object, and not nodes with their neighbours.
pub(super) fn has_our_keys(entries: &[Pair<'_>]) -> bool {
    let has = |name: &str| entries.iter().any(|(key, _)| key.get().trim_matches('"') == name);
    has("edges") || has("goals") || has("directed") || (has("nodes") && has("links"))
}

pub(super) fn read(json: &Json, input: &Input, setup: &Setup) -> Result<Draft> {
    let mut file: File<'_> = json.parse()?;
    if let Some(Elements { nodes, edges }) = file.elements {
        (file.nodes, file.edges) = (Some(nodes), Some(edges));
    }
    let nodes = file.nodes.unwrap_or_default();
    let has_objects = nodes.first().is_some_and(|node| node.get().starts_with('{'));
    let form = if has_objects { "a node-link graph" } else { "a graph in JSON" };
    let mut draft = Draft::new(form, input.limits());
    let (mut labelled, mut positions) = (Vec::new(), Vec::new());
    for (at, node) in nodes.iter().enumerate().filter(|_| has_objects) {
        let pairs = pairs_of(json, node, "a node, such as {\"id\": \"A\"}")?;
        let name = |keys: &[&str]| value_of(&pairs, keys).map(|raw| name_of(json, raw)).transpose();
        positions.push(position_of(node, &pairs, file.multigraph.is_some()));
        // Nodes without ids are named in the links by their places.
        labelled.push(match name(&["id"])? {
            Some(id) => (id, None),
            None => (at.to_string(), name(&["name", "label"])?),
        });
    }
    let labelled: Vec<_> =
        labelled.iter().map(|(id, label)| (id.as_str(), label.clone())).collect();
    let error = |at: usize, fault| json.cell(nodes[at]).error(fault);
    let ids = declare_labelled(&mut draft, &labelled, setup, error)?;
    labelled.iter().zip(positions).for_each(|((id, _), position)| draft.place(ids[id], position));
    let expected = "expected `edges`, or else `adjacency` with a list for each of `nodes`";
    match (file.edges, file.adjacency) {
        (Some(edges), None) => add_edges(&mut draft, json, &edges, &ids, setup)?,
        (None, Some(lists)) if lists.len() == labelled.len() => {
            add_adjacency(&mut draft, json, &lists, &ids, setup)?;
        }
        _ => return Err(json.error(expected)),
    }
    for node in nodes.iter().filter(|_| !has_objects) {
        draft.declare(&name_of(json, node)?)?;
    }

    if file.goals.as_ref().is_some_and(Vec::is_empty) && file.visit.is_none() {
        return Err(json.error("`goals` is empty; expected at least one"));
    }
    let goals = file.goals.unwrap_or_default();
    if let Some(start) = file.start.map(|start| name_of(json, start)).transpose()?
        && goals.iter().any(|goal| name_of(json, goal).is_ok_and(|goal| goal == start))
    {
        draft.declare(&start)?;
    }
    let node = |raw| draft.node(&name_of(json, raw)?).map_err(|fault| json.cell(raw).error(fault));
    let nodes = |list: Vec<_>| list.into_iter().map(node).collect::<Result<_, _>>();
    (draft.start, draft.goals, draft.places) =
        (file.start.map(node).transpose()?, nodes(goals)?, nodes(file.visit.unwrap_or_default())?);
    draft.is_directed = file.directed;
    draft.estimates =
        Estimates::in_object(json, &file.estimates.map_or(Vec::new(), |entries| entries.0))?;
    if let Some(Entries(entries)) = file.positions {
        draft.positions.clear();
        position::read_object(&mut draft, json, &entries)?;
    }
    Ok(draft)
}

/// The position of `node`, whose attributes are `pairs`. In networkx y goes up. In D3 and in
/// Cytoscape it goes down.
fn position_of(node: &RawValue, pairs: &[Pair<'_>], is_networkx: bool) -> Option<Position> {
    let x_and_y = |pairs: &[Pair<'_>]| {
        position::of(value_of(pairs, &["x"])?.get(), value_of(pairs, &["y"])?.get())
    };
    let in_cytoscape = || {
        let Entries(outer) = serde_json::from_str(node.get()).ok()?;
        let Entries(inner) = serde_json::from_str(value_of(&outer, &["position"])?.get()).ok()?;
        x_and_y(&inner).map(position::flipped)
    };
    let pos = value_of(pairs, &["pos"]).and_then(|pos| position::in_text(pos.get()));
    pos.or_else(|| x_and_y(pairs).map(|at| if is_networkx { at } else { position::flipped(at) }))
        .or_else(in_cytoscape)
}

/// Adds `edges`, each a list `[from, to, cost]` or an object. `ids` are the nodes, if those are listed.
pub(super) fn add_edges(
    draft: &mut Draft,
    json: &Json,
    edges: &[&RawValue],
    ids: &Ids<'_>,
    setup: &Setup,
) -> Result<()> {
    const EXPECTED: &str = "an edge as [from, to, cost]";
    let (mut shape, mut attributes) = (None, Attributes::new(setup));
    for edge in edges {
        let error = |fault: String| json.cell(edge).error(fault);
        let (ends, pairs, cost) = if edge.get().starts_with('{') {
            let mut all = pairs_of(json, edge, EXPECTED)?;
            let ends = value_of(&all, &FROM_NAMES).zip(value_of(&all, &TO_NAMES));
            let (from, to) = ends
                .ok_or_else(|| error("expected an edge with a `source` and a `target`".into()))?;
            all.retain(|(_, value)| !std::ptr::eq(*value, from) && !std::ptr::eq(*value, to));
            ([from, to], Some(all), None)
        } else {
            match json.value::<Vec<&RawValue>>(edge, EXPECTED)?[..] {
                [from, to] => ([from, to], None, None),
                [from, to, .., dict] if dict.get().starts_with('{') => {
                    ([from, to], Some(pairs_of(json, dict, EXPECTED)?), None)
                }
                [from, to, cost] => ([from, to], None, Some(cost_of(json, cost, "a cost")?)),
                _ => return Err(error(format!("expected {EXPECTED}"))),
            }
        };
        let own_shape = (pairs.is_some(), cost.is_some());
        if *shape.get_or_insert(own_shape) != own_shape {
            return Err(error(format!("expected {EXPECTED}; all have a cost, or none")));
        }
        let ends = [node(draft, json, ends[0], ids)?, node(draft, json, ends[1], ids)?];
        draft.join(ends, cost.unwrap_or(1.into()))?;
        if let Some(pairs) = pairs {
            attributes.push(texts(&pairs), |fault| json.cell(edge).error(fault))?;
        }
    }
    attributes.apply(draft, Some("weight"))
}

fn add_adjacency(
    draft: &mut Draft,
    json: &Json,
    lists: &[Vec<&RawValue>],
    ids: &Ids<'_>,
    setup: &Setup,
) -> Result<()> {
    let mut attributes = Attributes::new(setup);
    for (from, list) in lists.iter().enumerate() {
        for edge in list {
            let pairs = pairs_of(json, edge, r#"a neighbour, such as {"id": "A", "weight": 2}"#)?;
            let no_id = || json.cell(edge).error("this neighbour has no `id`");
            let to = node(draft, json, value_of(&pairs, &["id"]).ok_or_else(no_id)?, ids)?;
            draft.join([from, to], 1.into())?;
            attributes.push(texts(&pairs), |fault| json.cell(edge).error(fault))?;
        }
    }
    draft.lists_neighbours = true;
    attributes.apply(draft, Some("weight"))
}

fn node(draft: &mut Draft, json: &Json, raw: &RawValue, ids: &Ids<'_>) -> Result<usize> {
    find_or_declare(draft, ids, &name_of(json, raw)?, |fault| json.cell(raw).error(fault))
}

/// The entries of the object `raw`, or of the `data` in it, where Cytoscape has them.
fn pairs_of<'a>(json: &Json, raw: &'a RawValue, expected: &str) -> Result<Vec<Pair<'a>>> {
    let Entries(pairs) = json.value(raw, expected)?;
    let is_named = value_of(&pairs, &["id"]).or(value_of(&pairs, &FROM_NAMES)).is_some();
    match value_of(&pairs, &["data"]).filter(|data| !is_named && data.get().starts_with('{')) {
        Some(data) => json.value(data, expected).map(|Entries(pairs)| pairs),
        None => Ok(pairs),
    }
}

/// The value under one of `keys`. networkx's own keys come before an attribute with a like name.
fn value_of<'a>(pairs: &[Pair<'a>], keys: &[&str]) -> Option<&'a RawValue> {
    let name = |key: &'a RawValue| key.get().trim_matches('"');
    let found = pairs.iter().filter(|(key, _)| is_among(name(key), keys));
    Some(found.min_by_key(|(key, _)| !["id", "source", "target"].contains(&name(key)))?.1)
}

/// The names and values of `pairs`, as [`Attributes`] takes them.
pub(super) fn texts<'a>(pairs: &[Pair<'a>]) -> impl Iterator<Item = (Cow<'a, str>, Cow<'a, str>)> {
    let text = |raw: &'a RawValue| match raw.get() {
        "null" => "".into(),
        quoted if quoted.starts_with('"') => {
            serde_json::from_str::<String>(quoted).unwrap_or_default().into()
        }
        other => other.into(),
    };
    pairs.iter().map(move |&(key, value)| (text(key), text(value)))
}

/// Notes the attributes of an edge that are written as a Python dict, such as `{'weight': 2}`.
pub(super) fn push_dict(
    attributes: &mut Attributes<'_>,
    dict: &str,
    error: impl Fn(Message) -> InputError,
) -> Result<()> {
    let json = Json::take(&mut Input::from_text("", dict), 0)?;
    let is_one_dict = dict.matches('{').count() == json.text().matches('{').count();
    match json.parse() {
        Ok(Entries(pairs)) if is_one_dict => attributes.push(texts(&pairs), error),
        _ => Err(error("expected a dict of attributes, such as {'weight': 2}".into())),
    }
}
