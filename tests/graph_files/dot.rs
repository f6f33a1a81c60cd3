//! DOT is read as Graphviz reads it.

use std::time::Duration;

use puzzle_search::engine::{Cancel, Limits, MemoryBudget, Stop};
use puzzle_search::games;
use puzzle_search::puzzle::{Error, Input};

use super::{assert_costs, assert_edges, assert_refused, between, common};

const ENDS: [(&str, &str); 2] = [("from", "a"), ("to", "b")];

#[test]
fn an_edge_leads_as_it_is_drawn() {
    let ends = &between("a", "d", "")[..2];
    for (text, cost) in [
        (
            "digraph { a -> b [label=2]; b -> c [weight=3]; c -> d [label=\"4\", weight=9]; d -> a [label=1] }",
            9.0,
        ),
        ("// roads\nGraph \"my map\"\n{\n rankdir=LR\n a -- b -- c -- d\n}", 3.0),
        ("digraph { edge [label=5]; {rank=same; a, é}; a -> {é 007} [label=.5]; é -> d }", 5.5),
        (
            "digraph { a -> d [label=<<b>7</b>>]; a -> d [style=invis]; a:n -> b [label=north, weight=1] }",
            7.0,
        ),
        ("digraph { a -> b; d -> b [dir=both]; d -> a }", 2.0),
        ("digraph { a -> d [dir=back]; b -> a [dir=back]; b -> d }", 2.0),
        ("graph { d -- a [dir=forward]; b -- a; b -- d }", 2.0),
        ("strict graph { a -- d [label=1]; d -- a [label=6] }", 6.0),
    ] {
        assert_costs(text, ends, &[cost]);
    }
    assert_refused("digraph { a -> d }", &[], &["DOT", "--from NAME, --to NAME"]);
    assert_refused("digraph { a -> d [label=\"3 km\"] }", ends, &["`3 km`"]);
    assert_refused("digraph { a -> d [label=\"3 km\", weight=1] }", ends, &["`3 km`"]);
    assert_refused("digraph { a -> d [cost=3] }", ends, &["not its `cost`"]);
    assert_refused("digraph {\n a -> -> d\n}", ends, &["expected a node"]);
    assert_refused(&format!("digraph {}", "{".repeat(9000)), ends, &["nested"]);
}

#[test]
fn statements_give_the_edges_that_graphviz_makes() {
    for (body, edges) in [
        ("a ->\n b,\n c", "a>b:1 a>c:1"),
        ("a\n,\nb -> c", "a>c:1 b>c:1"),
        ("{a b} -> c -> {d; e}", "a>c:1 b>c:1 c>d:1 c>e:1"),
        // A subgraph is a set, in the order in which the nodes were made.
        ("b; a -> {c b c}", "a>b:1 a>c:1"),
        ("a -> {b -> {c}}", "b>c:1 a>b:1 a>c:1"),
        ("subgraph s {b} a -> subgraph s {c}", "a>b:1 a>c:1"),
        ("{subgraph s {c}} a -> subgraph s {b}", "a>b:1"),
        ("edge [label=2] subgraph s {edge [label=5]} a -> b subgraph s {b -> c}", "a>b:2 b>c:5"),
        ("subgraph s {} edge [label=3] subgraph s {a -> b}", "a>b:3"),
        ("a:p:n -> \"b\":s [label=1; color=red][label=\"1\" + \"2\"]", "a>b:12"),
        ("a -> b [key=k, label=2] a -> b [key=k, label=3] a -> b [label=4]", "a>b:3 a>b:4"),
        ("<a> -> b -> \"x\\\ny\" -> \"\\\"\" -> -.5", "a>b:1 b>xy:1 xy>\":1 \">-.5:1"),
        ("a /* -> c */ -> // d\n# e\n b [label=\"}\\\\\", label=2]; NODE [label=9]", "a>b:2"),
        ("a -> b [label=north, penwidth=2]", "a>b:1"),
    ] {
        assert_edges(&format!("Title\ndigraph {{\n{body}\n}}\nThe end"), &ENDS, edges);
    }
    let strict = "strict graph { a -- b [label=2]; edge [label=7]; b -- a; b -- c }";
    assert_edges(strict, &ENDS, "a-b:2 b-c:7");
}

#[test]
fn no_edge_costs_1_by_mistake() {
    for (attributes, cause) in [
        ("", "from `a` to `c` has no cost"),
        ("[label=\"\"]", "has no cost"),
        ("[label=nine]", "has no cost"),
        ("[lable=9]", "not its `lable`"),
        ("[label=\"∞\"]", "`∞`"),
        ("[label=inf]", "`inf`"),
        ("[label=-2]", "negative"),
        ("[label=<1<br/>2>]", "`1 2`"),
        ("[label=3km]", "put it in quotes"),
    ] {
        assert_refused(
            &format!("digraph {{ a -> b [label=3]; a -> c {attributes} }}"),
            &ENDS,
            &[cause],
        );
    }
    assert_refused("digraph { a -> b [lable=9] }", &ENDS, &["not its `lable`"]);
}

#[test]
fn a_slip_is_refused() {
    for (text, cause) in [
        ("graph { a -> b }", "those of a `graph` are `--`"),
        ("strict graph { a -- b; b -- a [key=2] }", "another `key`"),
        ("digraph my roads {\na -> b\n}", "expected `{`"),
        ("digraph roads\na -> b\n}", "expected `{`"),
        ("diagraph roads {\na -> b\n}", "expected `graph`"),
        ("digraph { a -> b", "expected a statement or `}`"),
        ("digraph { a -> b [bold] }", "expected `=`"),
        ("digraph { a -> \"b }", "never closed"),
        ("digraph { a -> b /* }", "never closed"),
        ("digraph { a -> b }\nb -> c }", "after the `}`"),
    ] {
        assert_refused(text, &ENDS, &[cause]);
    }
}

#[test]
fn limits_stop_a_short_text_that_makes_many_edges() {
    let group =
        |count: usize| (0..count).map(|node| node.to_string()).collect::<Vec<_>>().join(" ");
    let text = |count| format!("digraph {{ a; b; {{{0}}} -> {{{0}}} }}", group(count));
    let cancel = Cancel::default();
    cancel.cancel();
    for (limits, stop) in [
        (Limits::default().timeout(Duration::ZERO), Stop::Time),
        (Limits::default().memory(MemoryBudget::new(1 << 20)), Stop::Memory),
        (Limits::default().cancelled_by(cancel), Stop::Cancelled),
    ] {
        let input = Input::from_text("file", text(1000)).within(&limits);
        let read = games::graph::game().read(input, &common::setup(&ENDS)).unwrap().next();
        assert_eq!(read.unwrap().map_err(Error::from).err(), Some(Error::Stopped(stop)));
    }
    assert_refused(&text(1500), &ENDS, &["at most 2000000 edges"]);
}
