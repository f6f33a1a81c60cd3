//! The positions of nodes, in each form that has them.

use std::collections::BTreeMap;

use puzzle_search::Problem;

use super::*;

type Positions = BTreeMap<String, (f64, f64)>;

#[track_caller]
fn graph(text: &str) -> AnyPuzzle {
    read(text, &between("S", "G", "false")).remove(0).unwrap_or_else(|it| panic!("{text}\n{it}"))
}

fn positions_of(puzzle: &AnyPuzzle) -> Positions {
    let Some(Scenery::Graph { names, .. }) = puzzle.scenery() else { panic!("this is no graph") };
    names.into_iter().zip(puzzle.positions()).filter_map(|(name, at)| Some((name, at?))).collect()
}

fn ours(positions: &str) -> String {
    format!(r#"{{"edges": [["S", "A", 1], ["A", "G", 1]], "positions": {positions}}}"#)
}

/// A text in each form. `node` writes a node from its name, x and y, which goes up.
fn forms() -> Vec<String> {
    let form = |before: &str, node: &dyn Fn(&str, f64, f64) -> String, after: &str| {
        let nodes = [("G", 4.0, 0.5), ("S", 0.0, 1.5), ("A", -2.0, 3.0)];
        let nodes: String = nodes.map(|(name, x, y)| node(name, x, y)).concat();
        format!("{before}{}{after}", nodes.trim_end_matches(','))
    };
    let (list, links) = (
        "S A 1\nA G 1\n",
        r#"], "links": [{"source": "S", "target": "A"}, {"source": "A", "target": "G"}]}"#,
    );
    let xml = r#"<edge source="S" target="A"/><edge source="A" target="G"/></graph>"#;
    let gml = r#"edge [ source "S" target "A" ] edge [ source "A" target "G" ] ]"#;
    let keys = r#"<graphml xmlns:y="y"><key id="d0" for="node" attr.name="y"/><key id="d1" for="node" attr.name="x"/><graph edgedefault="undirected">"#;
    let graphml = format!("{xml}</graphml>");
    vec![
        ours(&form("{", &|n, x, y| format!(r#""{n}": [{x}, {y}],"#), "}")),
        ours(&form("{", &|n, x, y| format!("'{n}': ({x}, {y}),"), "}")),
        form("", &|n, x, y| format!("{n} {x} {y}\n"), list),
        form("", &|n, x, y| format!("{n}: ({x}, {y})\n"), list),
        form("city,lat,lon\n", &|n, x, y| format!("{n},{y},{x}\n"), "from,to,km\nS,A,1\nA,G,1"),
        form("# y is north: node x y\n", &|n, x, y| format!("{n} {x} {y}\n"), list),
        form("node;x;y\n", &|n, x, y| format!("{n};{x};{y}\n").replace('.', ","), "S;A;1\nA;G;1"),
        form(
            "graph {",
            &|n, x, y| format!(r#"{n} [pos="{x},{y}!"];"#),
            r#"S -- A [pos="7,7"]; A -- G }"#,
        ),
        form(
            r#"{"nodes": ["#,
            &|n, x, y| format!(r#"{{"id": "{n}", "pos": [{x}, {y}, 9]}},"#),
            links,
        ),
        form(
            r#"{"multigraph": false, "nodes": ["#,
            &|n, x, y| format!(r#"{{"id": "{n}", "x": {x}, "y": {y}}},"#),
            links,
        ),
        form(
            r#"{"nodes": ["#,
            &|n, x, y| format!(r#"{{"id": "{n}", "x": {x}, "y": -{y}}},"#),
            links,
        ),
        form(
            r#"{"nodes": ["#,
            &|n, x, y| {
                format!(r#"{{"data": {{"id": "{n}"}}, "position": {{"x": {x}, "y": -{y}}}}},"#)
            },
            links,
        ),
        form("graph [ ", &|n, x, y| format!(r#"node [ id "{n}" pos {x} pos {y} ] "#), gml),
        form(
            "graph [ ",
            &|n, x, y| {
                format!(r#"node [ id "{n}" LabelGraphics [ x 7 y 7 ] graphics [ x {x} y -{y} ] ] "#)
            },
            gml,
        ),
        form(
            keys,
            &|n, x, y| {
                format!(
                    r#"<node id="{n}"><data key="d0">{y}</data><data key="d1">{x}</data></node>"#
                )
            },
            &graphml,
        ),
        form(
            keys,
            &|n, x, y| {
                format!(
                    r#"<node id="{n}"><data key="g"><y:Geometry x="{}" y="{}" width="30" height="20"/></data></node>"#,
                    x - 15.0,
                    -y - 10.0
                )
            },
            &graphml,
        ),
        form(
            r#"<gexf xmlns:viz="v"><graph>"#,
            &|n, x, y| format!(r#"<node id="{n}"><viz:position x="{x}" y="{y}"/></node>"#),
            &format!("{xml}</gexf>"),
        ),
    ]
}

#[test]
fn each_form_gives_the_same_positions_and_a_written_file_keeps_them() {
    let expected = [("S", (0.0, 1.5)), ("A", (-2.0, 3.0)), ("G", (4.0, 0.5))];
    let expected = Positions::from(expected.map(|(name, at)| (name.to_owned(), at)));
    for text in forms() {
        let puzzle = graph(&text);
        assert_eq!(edges_of(&puzzle), "S-A:1 A-G:1", "{text}");
        assert_eq!(positions_of(&puzzle), expected, "{text}");
        assert_eq!(positions_of(&graph(&puzzle.write_file(&puzzle.start()))), expected, "{text}");
    }
    let options = [("from", "S"), ("visit", "A,G"), ("directed", "false")];
    assert_eq!(positions_of(&read(&forms()[0], &options).remove(0).unwrap()), expected);
}

#[test]
fn a_mistake_in_our_positions_is_refused() {
    let ends = between("S", "G", "false");
    for value in
        ["[1]", "[1, 2, 3]", r#"["1", "2"]"#, "[1e999, 0]", "null", "7", r#"{"x": 1, "y": 2}"#]
    {
        assert_refused(
            &ours(&format!(r#"{{"S": {value}}}"#)),
            &ends,
            &["`S` as two numbers, [x, y]"],
        );
    }
    assert_refused(&ours(r#"{"s": [1, 2]}"#), &ends, &["there is `S`"]);
    assert_refused(&ours(r#"{"S": [1, 2], "S": [3, 4]}"#), &ends, &["two positions"]);
}

#[test]
fn a_node_may_have_no_position() {
    let dot = r#"graph { S [pos="NOUN"]; A [pos="1,2"]; G [pos="1e999,0"]; S -- A -- G }"#;
    for text in [dot, &ours(r#"{"A": [1, 2]}"#)] {
        assert_eq!(positions_of(&graph(text)), [("A".to_owned(), (1.0, 2.0))].into());
    }
}
