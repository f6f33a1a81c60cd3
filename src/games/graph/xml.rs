//! GraphML and GEXF.

use std::collections::{BTreeMap, HashMap};

use roxmltree::Node;

use super::attributes::{Attributes, declare_labelled, node_of};
use super::draft::Draft;
use super::position::{self, Position};
use crate::games::lease;
use crate::games::notation::{Cell, Xml};
use crate::input::{Input, Result};
use crate::puzzle::Setup;

/// What the XML parser takes in memory for each byte of text, at most.
const PARSER_BYTES: usize = 12;

/// The name of the root element, if `text` opens that of a graph.
pub(super) fn root(text: &Cell) -> Option<&'static str> {
    let text = text.text().trim_start();
    let is_opened = |root: &&str| text.starts_with('<') && text.contains(&format!("<{root}"));
    ["graphml", "gexf"].into_iter().find(is_opened)
}

/// Takes the next document of `input`, whose root element is called `root`.
pub(super) fn read(input: &mut Input, root: &str, setup: &Setup) -> Result<Option<Draft>> {
    let Some(xml) = Xml::take(input, root)? else { return Ok(None) };
    let is_gexf = root == "gexf";
    let mut draft =
        Draft::new(if is_gexf { "a GEXF graph" } else { "a GraphML graph" }, input.limits());
    let _lease = lease(&draft.limits, PARSER_BYTES * xml.len())?;
    let document = xml.parse()?;
    let error = |node: Node<'_, '_>, fault: String| xml.line(node).whole_error(fault);
    let needed = |node: Node<'_, '_>, name: &str| {
        error(node, format!("this {} has no `{name}`", node.tag_name().name()))
    };
    let top = document.root_element();
    let mut graphs = top.children().filter(|node| is(*node, "graph"));
    let graph = graphs.next().ok_or_else(|| needed(top, "graph"))?;
    if let Some(second) = graphs.next() {
        return Err(error(second, "this is a second graph; keep one in the file".into()));
    }
    if let Some(edge) = all(graph, "hyperedge").next() {
        return Err(error(edge, "a hyperedge is not read; give each edge two ends".into()));
    }

    let nodes: Vec<_> = all(graph, "node").collect();
    let mut labelled = Vec::new();
    for node in &nodes {
        let id = node.attribute("id").ok_or_else(|| needed(*node, "id"))?;
        labelled.push((id, node.attribute("label").filter(|_| is_gexf).map(str::to_owned)));
    }
    let ids = declare_labelled(&mut draft, &labelled, setup, |at, fault| error(nodes[at], fault))?;

    let of_nodes = keys(top, "node");
    for (node, (id, _)) in nodes.iter().zip(&labelled) {
        draft.place(ids[id], position_of(*node, &of_nodes));
    }

    let (names, defaults) = keys(top, "edge");
    // Gephi writes no weight where it is 1.
    let has_weights = is_gexf && all(graph, "edge").any(|edge| edge.has_attribute("weight"));
    let usual = graph.attribute("edgedefault").or(graph.attribute("defaultedgetype"));
    let (mut attributes, mut is_one_way) = (Attributes::new(setup), Vec::new());
    for edge in all(graph, "edge") {
        let end = |name| {
            let id = edge.attribute(name).ok_or_else(|| needed(edge, name))?;
            node_of(&ids, id).map_err(|fault| error(edge, fault))
        };
        draft.join([end("source")?, end("target")?], 1.into())?;
        let name = |id| names.get(id).copied().unwrap_or(id);
        let data =
            all(edge, "data").filter_map(|it| Some((it.attribute("key")?, Xml::text_in(it))));
        let others = all(edge, "attvalue")
            .filter_map(|it| Some((it.attribute("for")?, it.attribute("value")?.to_owned())));
        let mut values = defaults.clone();
        values.extend(data.chain(others).map(|(id, value)| (name(id), value)));
        values.extend(edge.attribute("label").map(|label| ("label", label.to_owned())));
        if let Some(weight) = edge.attribute("weight").or(has_weights.then_some("1")) {
            values.insert("weight", weight.to_owned());
        }
        attributes.push(values, |fault| xml.line(edge).whole_error(fault))?;
        let direction = edge.attribute(if is_gexf { "type" } else { "directed" }).or(usual);
        is_one_way.push(match direction.map(str::to_lowercase).as_deref() {
            Some("directed" | "true" | "1") => Some(true),
            Some("undirected" | "mutual" | "false" | "0") => Some(false),
            Some(other) => {
                let message = format!("expected `directed` or `undirected`, not `{other}`");
                return Err(error(edge, message));
            }
            None => is_gexf.then_some(false),
        });
    }
    attributes.apply(&mut draft, Some("weight"))?;
    if let Some(is_one_way) = is_one_way.into_iter().collect::<Option<Vec<_>>>() {
        draft.set_directions(&is_one_way)?;
    }
    Ok(Some(draft))
}

fn is(node: Node<'_, '_>, name: &str) -> bool {
    node.tag_name().name() == name
}

fn all<'a, 'b>(within: Node<'a, 'b>, name: &str) -> impl Iterator<Item = Node<'a, 'b>> {
    within.descendants().filter(move |node| is(*node, name))
}

/// The position of `node`: GEXF's `viz:position`, yEd's `y:Geometry`, or attributes such as `x`.
fn position_of(node: Node<'_, '_>, (names, defaults): &Keys<'_>) -> Option<Position> {
    // A node may have a graph in it, with nodes of its own.
    let own = || node.children().filter(|child| !is(*child, "graph"));
    let element = |name| own().find_map(|child| all(child, name).next());
    let pair = |of: Node<'_, '_>, x, y| position::of(of.attribute(x)?, of.attribute(y)?);
    let value = |name: &str| {
        let has_name = |id| names.get(id).unwrap_or(&id).eq_ignore_ascii_case(name);
        let data = own().find(|data| data.attribute("key").is_some_and(has_name));
        data.map(Xml::text_in).or_else(|| defaults.get(name).cloned())
    };
    if let Some(geometry) = element("Geometry") {
        // It gives the top left corner, and y goes down.
        let (left, top) = pair(geometry, "x", "y")?;
        let (width, height) = pair(geometry, "width", "height").unwrap_or_default();
        let centre = (left + width / 2.0, top + height / 2.0);
        return (centre.0.is_finite() && centre.1.is_finite()).then(|| position::flipped(centre));
    }
    (element("position").and_then(|it| pair(it, "x", "y")))
        .or_else(|| position::in_text(&value("pos")?))
        .or_else(|| position::of(&value("x")?, &value("y")?))
}

/// The name for each id, and the default for each name.
type Keys<'a> = (HashMap<&'a str, &'a str>, BTreeMap<&'a str, String>);

/// The attributes that a file declares for each `node` or each `edge`, which `kind` says.
fn keys<'a>(top: Node<'a, '_>, kind: &str) -> Keys<'a> {
    let applies =
        |key: &Node<'_, '_>| key.attribute("for").is_none_or(|it| it == kind || it == "all");
    let groups = all(top, "attributes").filter(|group| group.attribute("class") == Some(kind));
    let (mut names, mut defaults) = (HashMap::new(), BTreeMap::new());
    for key in all(top, "key").filter(applies).chain(groups.flat_map(|it| it.children())) {
        let Some(id) = key.attribute("id") else { continue };
        let name = key.attribute("attr.name").or(key.attribute("title")).unwrap_or(id);
        names.insert(id, name);
        defaults.extend(all(key, "default").map(|default| (name, Xml::text_in(default))));
    }
    (names, defaults)
}
