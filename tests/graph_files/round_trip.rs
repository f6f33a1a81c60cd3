//! A random graph, in each form and however it is saved, reads back as itself and as nothing else.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use puzzle_search::puzzle::{AnyPuzzle, Scenery};
use serde_json::json;

use super::{between, read};

const NAMES: [[&str; 7]; 4] = [
    ["S", "A", "B", "C", "D", "E", "G"],
    ["0", "1", "2", "3", "4", "5", "6"],
    ["Ayr", "Bude", "Crewe", "Dover", "Ely", "Évry", "Łódź"],
    ["n1", "n2", "n3", "n4", "n5", "n6", "n7"],
];
const TITLES: [&str; 5] = [
    "",
    "# made for the second lab\n",
    "Roads between our towns (second draft)\n\n",
    "Week three: informed search\n",
    "Distances in whole miles\n========\n",
];

#[derive(Clone, Debug)]
struct Graph {
    names: Vec<&'static str>,
    edges: BTreeMap<(usize, usize), f64>,
    is_directed: bool,
}

/// How a file is saved.
#[derive(Clone, Debug)]
struct Style {
    delimiter: &'static str,
    line_end: &'static str,
    title: &'static str,
    no_edge: &'static str,
    has_capitals: bool,
}

/// A graph of 4 to 7 nodes, each of which has an edge.
fn graphs() -> impl Strategy<Value = Graph> {
    let edge = (0..7_usize, 0..7_usize, 1..40_u8);
    let parts =
        (select(&NAMES[..]), 4..8_usize, prop::collection::vec(edge, 7..14), any::<[bool; 2]>());
    parts.prop_map(|(names, count, edges, [is_directed, has_halves])| {
        let edge = |(at, (one, two, cost)): (usize, (usize, usize, u8))| {
            let (from, to) =
                if at + 1 < count { (one % (at + 1), at + 1) } else { (one % count, two % count) };
            let ends = if is_directed { (from, to) } else { (from.min(to), from.max(to)) };
            (from != to).then_some((ends, f64::from(cost) / if has_halves { 2.0 } else { 1.0 }))
        };
        let edges = edges.into_iter().enumerate().filter_map(edge).collect();
        Graph { names: names[..count].to_vec(), edges, is_directed }
    })
}

fn styles() -> impl Strategy<Value = Style> {
    let parts = (
        select(&[" ", "   ", "\t", ",", ", ", ";"][..]),
        select(&["\n", "\r\n", "\r", " \n\n"][..]),
        select(&TITLES[..]),
        select(&["0", "-1", "inf", "-"][..]),
        any::<bool>(),
    );
    parts.prop_map(|(delimiter, line_end, title, no_edge, has_capitals)| Style {
        delimiter,
        line_end,
        title,
        no_edge,
        has_capitals,
    })
}

impl Graph {
    fn cost(&self, from: usize, to: usize) -> Option<f64> {
        self.edges
            .get(&(from, to))
            .or(self.edges.get(&(to, from)).filter(|_| !self.is_directed))
            .copied()
    }

    /// `write(from, to, cost)` for each edge, a line each.
    fn each_edge(&self, write: impl Fn(&str, &str, f64) -> String) -> String {
        self.edges
            .iter()
            .map(|(&(from, to), &cost)| write(self.names[from], self.names[to], cost) + "\n")
            .collect()
    }

    /// `write(number, name)` for each node, a line each.
    fn each_node(&self, write: impl Fn(usize, &str) -> String) -> String {
        self.names.iter().enumerate().map(|(node, name)| write(node, name) + "\n").collect()
    }

    /// `write(name, cost)` for each neighbour of `node`.
    fn neighbours(&self, node: usize, joint: &str, write: impl Fn(&str, f64) -> String) -> String {
        let all = (0..self.names.len())
            .filter_map(|to| Some(write(self.names[to], self.cost(node, to)?)));
        all.collect::<Vec<_>>().join(joint)
    }

    /// The text of the graph in each form that has a specification, and what that form is called.
    fn formal_texts(&self, style: &Style) -> Vec<(&'static str, String)> {
        let case =
            |word: &str| if style.has_capitals { word.to_uppercase() } else { word.to_owned() };
        let id = |name: &str| self.names.iter().position(|other| *other == name).unwrap() + 1;
        let pick = |directed, undirected| if self.is_directed { directed } else { undirected };
        let mut links = Vec::new();
        for (&(from, to), cost) in &self.edges {
            links.push(
                json!({ "source": self.names[from], "target": self.names[to], "weight": cost }),
            );
        }
        let nodes: Vec<_> = self.names.iter().map(|name| json!({ "id": name })).collect();
        let node_link = |key: &str| {
            format!(
                "{:#}",
                json!({ "directed": self.is_directed, "multigraph": false, "graph": {}, "nodes": nodes, key: links })
            )
        };
        let xml_nodes = self.each_node(|_, name| format!("<node id='{name}'/>"));
        let kind = pick("directed", "undirected");
        let numbered_nodes = self.each_node(|node, name| format!("{} {name}", node + 1));
        let numbered_edges =
            self.each_edge(|from, to, cost| format!("{} {} {cost}", id(from), id(to)));
        vec![
            ("a node-link graph", node_link("links")),
            ("a node-link graph", node_link("edges")),
            (
                "a DOT graph",
                format!(
                    "{} {{\n{}}}",
                    case(pick("digraph", "graph")),
                    self.each_edge(|from, to, cost| format!(
                        "{from} {} {to} [label={cost}]",
                        pick("->", "--")
                    ))
                ),
            ),
            (
                "a GML graph",
                format!(
                    "{} {}\n{}{}]",
                    case("graph [\ndirected"),
                    u8::from(self.is_directed),
                    self.each_node(|node, name| format!(
                        "{} {} label \"{name}\" ]",
                        case("node [ id"),
                        node + 1
                    )),
                    self.each_edge(|from, to, cost| case(&format!(
                        "edge [\nsource {}\ntarget {}\nweight {cost}\n]",
                        id(from),
                        id(to)
                    )))
                ),
            ),
            (
                "a GraphML graph",
                format!(
                    "<?xml version='1.0'?>\n<graphml>\n<key id='k' for='edge' attr.name='{}'/>\n<graph edgedefault='{kind}'>\n{xml_nodes}{}</graph>\n</graphml>",
                    case("weight"),
                    self.each_edge(|from, to, cost| format!(
                        "<edge source='{from}' target='{to}'><data key='k'>{cost}</data></edge>"
                    ))
                ),
            ),
            (
                "a GEXF graph",
                format!(
                    "<gexf>\n<graph defaultedgetype='{kind}'><nodes>\n{xml_nodes}</nodes><edges>\n{}</edges></graph></gexf>",
                    self.each_edge(|from, to, cost| format!(
                        "<edge source='{from}' target='{to}' weight='{cost}'/>"
                    ))
                ),
            ),
            (
                "a Pajek graph",
                format!(
                    "{} {}\n{numbered_nodes}{}\n{numbered_edges}",
                    case("*Vertices"),
                    self.names.len(),
                    case(pick("*Arcs", "*Edges"))
                ),
            ),
            ("a TGF graph", format!("{numbered_nodes}#\n{numbered_edges}")),
        ]
    }

    /// The same for the forms that people type.
    fn typed_texts(&self, style: &Style) -> Vec<(&'static str, String)> {
        let gap = style.delimiter;
        let case =
            |word: &str| if style.has_capitals { word.to_uppercase() } else { word.to_owned() };
        let row = |from: usize, gap: &str, none: &str| {
            let entry = |to| self.cost(from, to).map_or(case(none), |cost| cost.to_string());
            (0..self.names.len()).map(entry).collect::<Vec<_>>().join(gap)
        };
        let plain = self.each_edge(|from, to, cost| format!("{from}{gap}{to}{gap}{cost}"));
        let header = |names: &str| case(&names.replace(' ', gap)) + "\n";
        let positions =
            self.each_node(|node, name| format!("{name}{gap}{}{gap}{node}", 3 * node + 1));
        let listed = |marker: &str, joint: &str, write: fn(&str, f64) -> String| {
            self.each_node(|node, name| {
                format!("{name}{marker} {}", self.neighbours(node, joint, write))
            })
        };
        let dict = |write: fn(&str, f64) -> String| {
            let lists = self.each_node(|node, name| {
                format!("'{name}': {{{}}},", self.neighbours(node, ", ", write))
            });
            format!("roads = {{\n{lists}}}")
        };
        let side =
            self.each_node(|node, name| format!("{name}{gap}{}", row(node, gap, style.no_edge)));
        let bare = self.each_node(|node, _| row(node, gap, style.no_edge));

        let mut all = vec![
            ("an edge list", plain.clone()),
            ("an edge list", format!("{}\n{}\n{plain}", self.names.len(), self.edges.len())),
            ("an edge list", header("from to cost") + &plain),
            (
                "an edge list",
                header("source target line minutes")
                    + &self
                        .each_edge(|from, to, cost| format!("{from}{gap}{to}{gap}red{gap}{cost}")),
            ),
            ("an edge list", self.each_edge(|from, to, cost| format!("{from}-{to}{gap}{cost}"))),
            ("an edge list", self.each_edge(|from, to, cost| format!("{from} -> {to}: {cost}"))),
            (
                "an edge list",
                self.each_edge(|from, to, cost| {
                    format!("{from}{gap}{to}{gap}{{'weight': {cost}}}")
                }),
            ),
            ("a table of positions and an edge list", header("node x y") + &positions + &plain),
            ("an adjacency list", listed(":", gap, |to, cost| format!("{to}({cost})"))),
            ("an adjacency list", listed(" ->", ", ", |to, cost| format!("{to}:{cost}"))),
            ("an adjacency matrix", format!("{gap}{}\n{side}", self.names.join(gap))),
            ("an adjacency matrix", format!("{}\n{bare}", self.names.join(gap))),
            ("an adjacency matrix", side),
            (
                "a list of edges",
                format!(
                    "[\n{}]",
                    self.each_edge(|from, to, cost| format!("('{from}', '{to}', {cost}),"))
                ),
            ),
            ("a dict of neighbours", dict(|to, cost| format!("'{to}': {cost}"))),
            ("a dict of neighbours", dict(|to, cost| format!("'{to}': {{'weight': {cost}}}"))),
        ];
        if self.names[0] == "0" {
            let rows = self.each_node(|node, _| format!("[{}],", row(node, ", ", "0")));
            all.extend([
                ("an adjacency matrix", bare),
                ("an adjacency matrix", format!("g = [\n{rows}]")),
            ]);
        }
        all
    }
}

/// The nodes, and each way along an edge.
type Contents = (BTreeSet<String>, BTreeSet<(String, String, String)>);

fn contents(names: &[impl ToString], edges: &[(usize, usize, f64)], is_directed: bool) -> Contents {
    let back = edges.iter().filter(|_| !is_directed).map(|&(from, to, cost)| (to, from, cost));
    let way = |(from, to, cost): (usize, usize, f64)| {
        (names[from].to_string(), names[to].to_string(), cost.to_string())
    };
    (
        names.iter().map(ToString::to_string).collect(),
        edges.iter().copied().chain(back).map(way).collect(),
    )
}

fn contents_of(puzzle: &AnyPuzzle) -> Option<(usize, Contents)> {
    let Scenery::Graph { names, edges, directed, .. } = puzzle.scenery()? else { return None };
    Some((edges.len(), contents(&names, &edges, directed)))
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 100, ..Config::default() })]

    #[test]
    fn each_form_reads_back_as_the_same_graph(graph in graphs(), style in styles()) {
        let edges: Vec<_> = graph.edges.iter().map(|(&(from, to), &cost)| (from, to, cost)).collect();
        let expected = (edges.len(), contents(&graph.names, &edges, graph.is_directed));
        let options = between(graph.names[0], graph.names[3], if graph.is_directed { "true" } else { "false" });
        for (form, text) in [graph.typed_texts(&style), graph.formal_texts(&style)].concat() {
            let text = format!("{}{text}", style.title).replace('\n', style.line_end);
            let mut found = read(&text, &options);
            // Only a plain table of numbers can have two readings.
            let is_plain = graph.names[0] == "0" && form == "an edge list";
            if is_plain && found[0].as_ref().is_err_and(|error| error.message().contains("--form edge-list")) {
                found = read(&text, &[&options[..], &[("form", "edge-list")]].concat());
            }
            let [Ok(puzzle)] = &found[..] else { panic!("\n{text}\n{found:?}") };
            prop_assert_eq!(contents_of(puzzle), Some(expected.clone()), "\n{}", text);
            prop_assert!(puzzle.description().starts_with(&format!("graph: {form} with")), "\n{}\n{}", text, puzzle.description());
            // With no options, it lacks its start. No other game may take it then.
            let alone = read(&text, &[]);
            prop_assert!(alone.iter().all(Result::is_err), "\n{}\n{:?}", text, alone);
        }
    }
}
