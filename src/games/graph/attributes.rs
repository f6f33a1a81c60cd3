//! Finding the cost among the named columns or attributes of the edges.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Number;

use super::draft::Draft;
use super::{COST, values};
use crate::games::options::FROM;
use crate::input::{InputError, Result};
use crate::message::{Mention, Message, message};
use crate::puzzle::Setup;

pub(super) const FROM_NAMES: [&str; 7] =
    ["from", "source", "src", "origin", "node1", "fromnodeid", "tail"];
pub(super) const TO_NAMES: [&str; 8] =
    ["to", "target", "dst", "dest", "destination", "node2", "tonodeid", "head"];
pub(super) const COST_NAMES: [&str; 6] = ["cost", "weight", "distance", "dist", "length", "km"];
/// The names of a column that only numbers or names the edges. That of pandas has none.
pub(super) const ID_NAMES: [&str; 11] =
    ["", "id", "index", "no", "key", "edge", "edge_id", "name", "networkx_key", "unnamed: 0", "#"];
const MAX_ATTRIBUTES: usize = 100;

/// The attributes of all the edges of one graph, each of which may turn out to be the cost.
pub(super) struct Attributes<'a> {
    /// The value of `--cost`.
    wanted: Option<&'a str>,
    columns: BTreeMap<String, Column>,
    edges: usize,
    /// An error that marks the first edge, for an attribute that only later edges have.
    first_lacks: Option<InputError>,
}

#[derive(Default)]
struct Column {
    costs: Vec<Number>,
    has_number: bool,
    /// Why it cannot be the cost.
    fault: Option<InputError>,
}

const LACKS_COST: &str = "this edge has no cost, but others have one; give each edge a cost";

impl<'a> Attributes<'a> {
    pub(super) fn new(setup: &'a Setup) -> Self {
        Self { wanted: setup.get(COST.name), columns: BTreeMap::new(), edges: 0, first_lacks: None }
    }

    /// Notes the names and values of the next edge. `error` marks that edge.
    pub(super) fn push(
        &mut self,
        attributes: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
        error: impl Fn(Message) -> InputError,
    ) -> Result<()> {
        self.first_lacks.get_or_insert_with(|| error(LACKS_COST.into()));
        for (name, value) in attributes {
            let (name, value) = (name.as_ref(), value.as_ref().trim());
            let is_candidate = match self.wanted {
                Some(wanted) => wanted.eq_ignore_ascii_case(name),
                None => !values::is_among(name, &ID_NAMES),
            };
            if !is_candidate || value.is_empty() {
                continue;
            }
            if self.columns.len() > MAX_ATTRIBUTES {
                let fault = format!("the edges have over {MAX_ATTRIBUTES} attributes");
                let option = Mention::setting("cost", "NAME");
                return Err(error(message![fault, "; name their cost with ", option]));
            }
            let column = self.columns.entry(name.to_owned()).or_insert_with(|| Column {
                fault: self.first_lacks.clone().filter(|_| self.edges > 0),
                ..Column::default()
            });
            // `3 km` or `$3` is a cost with a mistake in it, and `A40` or `#f00` is not a cost.
            let is_sign = |mark: char| !mark.is_alphanumeric() && !"#[{".contains(mark);
            column.has_number |= value.trim_start_matches(is_sign).starts_with(char::is_numeric);
            if column.fault.is_none() {
                let fault = |message: String| Some(error(message.into()));
                match values::cost(value, "a cost") {
                    Ok(cost) if column.costs.len() == self.edges => column.costs.push(cost),
                    Ok(_) => column.fault = fault(format!("this edge has `{name}` twice")),
                    Err(cause) => column.fault = fault(format!("`{name}` is `{value}`: {cause}")),
                }
            }
        }
        self.edges += 1;
        for column in self.columns.values_mut().filter(|column| column.costs.len() < self.edges) {
            column.fault.get_or_insert_with(|| error(LACKS_COST.into()));
        }
        Ok(())
    }

    /// Gives the edges of `draft` their costs: the attribute with a usual name for a cost, or else
    /// the only one with numbers. `usual` is the name that the form itself prefers.
    pub(super) fn apply(self, draft: &mut Draft, usual: Option<&str>) -> Result<()> {
        let is_usual = |name: &str| usual.is_some_and(|usual| usual.eq_ignore_ascii_case(name));
        let rank = |name: &str, column: &Column| match name {
            _ if self.wanted.is_some() || is_usual(name) => 3,
            _ if has_word(name, &COST_NAMES) => 2,
            _ => u8::from(column.has_number),
        };
        let best = self.columns.iter().map(|(name, column)| rank(name, column)).max();
        let mut found: Vec<_> = (self.columns.into_iter())
            .filter(|(name, column)| best > Some(0) && Some(rank(name, column)) == best)
            .collect();
        if found.len() > 1 {
            let names: Vec<_> = found.iter().map(|(name, _)| format!("`{name}`")).collect();
            let names = names.join(" or its ");
            let message = format!("the cost of an edge may be its {names}; choose one with ");
            return Err(InputError::new(message![message, Mention::setting("cost", "NAME")]));
        }
        if let Some((name, column)) = found.pop() {
            column.fault.map_or(Ok(()), Err)?;
            draft.set_costs(column.costs);
            draft.cost_name = Some(name);
        }
        Ok(())
    }
}

/// Whether one of the words of `heading`, such as `Distance (km)` or `from_city`, is in `words`.
pub(super) fn has_word(heading: &str, words: &[&str]) -> bool {
    heading.split(|mark: char| !mark.is_alphanumeric()).any(|word| values::is_among(word, words))
}

/// The node of each id in a file.
pub(super) type Ids<'a> = HashMap<&'a str, usize>;

/// Declares nodes that have an id and perhaps a label, and returns the node of each id.
///
/// The labels are the names if all nodes have different ones, unless `--from` is clearly an id.
pub(super) fn declare_labelled<'a>(
    draft: &mut Draft,
    nodes: &[(&'a str, Option<String>)],
    setup: &Setup,
    error: impl Fn(usize, String) -> InputError,
) -> Result<Ids<'a>> {
    let labels: HashSet<_> = nodes.iter().filter_map(|(_, label)| label.as_deref()).collect();
    let is_id = |start: &str| {
        !labels.contains(start)
            && nodes.iter().any(|(id, _)| *id == start)
            && !labels.iter().any(|label| values::is_number(label))
    };
    let has_labels = labels.len() == nodes.len()
        && labels.iter().all(|label| !label.trim().is_empty())
        && !setup.get(FROM.name).is_some_and(is_id);
    let mut found = HashMap::new();
    for (at, (id, label)) in nodes.iter().enumerate() {
        let name = label.as_deref().filter(|_| has_labels).unwrap_or(id);
        let name = values::name(name).map_err(|fault| error(at, fault.into()))?;
        if found.insert(*id, draft.declare(name)?).is_some() {
            return Err(error(at, format!("two nodes have the id `{id}`")));
        }
    }
    Ok(found)
}

/// The node that [`declare_labelled`] gave to `id`.
pub(super) fn node_of(nodes: &Ids<'_>, id: &str) -> Result<usize, String> {
    nodes.get(id).copied().ok_or_else(|| format!("no node has the id `{id}`"))
}

/// The same, but if the file lists no `nodes`, an id is the name of a node.
pub(super) fn find_or_declare(
    draft: &mut Draft,
    nodes: &Ids<'_>,
    id: &str,
    error: impl Fn(String) -> InputError,
) -> Result<usize> {
    if nodes.is_empty() { draft.declare(id) } else { node_of(nodes, id).map_err(error) }
}
