//! Lines beside the edges: the start, the goal, the nodes, and titles.

use super::{assert_costs, assert_edges, assert_refused, between, read};

const GRAPHS: [&str; 6] = [
    "S: A\nA: G",
    "S: A 1\nA: G 1",
    "S -> A\nA -> G",
    "S A\nA G",
    "S-A 1\nA-G 1",
    "  S A G\nS 0 1 0\nA 0 0 1\nG 0 0 0",
];
const DIRECTED: [(&str, &str); 1] = [("directed", "true")];

#[test]
fn lines_may_give_the_start_and_the_goal() {
    for graph in GRAPHS {
        for ends in [
            "Start: S\nGoal: G",
            "start S\ngoal G",
            "Nodes: S, A, G\nInitial state = S\nGOALS: {G}",
            "Start node: S\nGoal node: G",
        ] {
            for text in [format!("{ends}\n{graph}"), format!("{graph}\n{ends}")] {
                assert_edges(&text, &DIRECTED, "S>A:1 A>G:1");
                assert_costs(&text, &DIRECTED, &[2.0]);
                assert_costs(&text, &between("A", "G", "true"), &[1.0]);
            }
        }
    }
    assert_costs("Start: 0\nGoal: 3, 2\n0: 1\n1: 2\n2: 3", &DIRECTED, &[2.0]);
    assert_refused("Start: s\nS: A\nA: G", &DIRECTED, &["there is `S`"]);
    assert_refused("Nodes: S A\nS: A\nA: G", &DIRECTED, &["`G`, which is not in this list"]);
    assert_refused("Start: S\nGoal: G", &DIRECTED, &["expected a graph"]);
}

#[test]
fn a_node_may_be_called_start_or_lab() {
    for text in ["start: A\nA: goal\ngoal:", "start A\nA goal", "start: A 1\nA: goal 1"] {
        assert_edges(text, &between("start", "goal", "true"), "start>A:1 A>goal:1");
        assert!(read(text, &[("to", "goal"), ("directed", "true")])[0].is_err(), "{text}");
    }
    assert_edges(
        "Lab Hall 3\nHall Gym 2",
        &between("Hall", "Gym", "true"),
        "Lab>Hall:3 Hall>Gym:2",
    );
}

#[test]
fn a_lone_start_or_goal_that_is_written_like_the_edges_is_an_edge() {
    for text in ["Start,A\nA,B\nB,Exit", "Start A\nA B\nB Exit", "Start: A\nA: B\nB: Exit"] {
        assert_refused(text, &[("to", "Exit"), ("directed", "true")], &["--from"]);
        assert_edges(text, &between("B", "Exit", "true"), "Start>A:1 A>B:1 B>Exit:1");
        assert_edges(text, &between("A", "Exit", "true"), "A>B:1 B>Exit:1");
    }
    assert_refused("S,A\nGoal,A", &[("from", "S"), ("directed", "false")], &["--to"]);
    assert_costs("Start: S\nS A\nA G", &[("to", "G"), ("directed", "true")], &[2.0]);
}

#[test]
fn the_name_of_the_start_may_end_in_a_number() {
    for edges in ["Room 1,Room 2,4\nRoom 2,Room 3,1", "\"Room 1\" \"Room 3\" 5"] {
        assert_costs(&format!("Start: Room 1\nGoal: Room 3\n{edges}"), &DIRECTED, &[5.0]);
    }
}

#[test]
fn a_first_edge_for_each_node_in_turn_is_no_table_of_positions() {
    let ends = between("0", "4", "true");
    assert_costs("0 1 4\n1 2 3\n2 5 1\n3 4 2\n0 3 20\n1 3 2", &ends, &[8.0]);
    // Some nodes have no edge here, so only the counts say that these are edges.
    let edges = "0 1 4\n1 2 3\n2 8 1\n3 4 2\n0 3 20\n1 3 2";
    assert_refused(edges, &ends, &["the position of a node"]);
    for counts in ["9\n6", "9 6"] {
        assert_costs(&format!("{counts}\n{edges}"), &ends, &[8.0]);
    }
    for positions in
        ["0 1 4\n1 2 0\n2 5 1\n3 4 2", "0 1 4\n1 2 0\n2 1 1\n3 2 2", "0 3 4\n1 2 3\n2 5 1\n3 4 2"]
    {
        assert_refused(&format!("{positions}\n0 3 20\n1 3 2"), &ends, &["the position of a node"]);
    }
}

#[test]
fn a_title_is_no_edge() {
    for title in [
        "Romania map",
        "Graph 1",
        "Graph G",
        "Problem set 3",
        "Week-3",
        "Source: the textbook",
        "Goal: find a path",
        "Nodes: 3 Edges: 2",
        "Note: be careful",
        "Homework: graphs",
        "Name: Ann\nLab 3 2024",
        "node -> neighbours",
        "Vertices: 3\nEdges:",
    ] {
        for graph in GRAPHS {
            assert_edges(&format!("{title}\n{graph}"), &between("S", "G", "true"), "S>A:1 A>G:1");
        }
        for graph in ["0 1\n1 2", "0 1 1\n1 2 1", "0: 1\n1: 2"] {
            assert_edges(&format!("{title}\n{graph}"), &between("0", "2", "true"), "0>1:1 1>2:1");
        }
    }
}

#[test]
fn a_text_with_only_other_lines_is_refused() {
    let networkx = "#lab.py\n# GMT Fri Jan  1 10:00:00 2021\n# \n";
    for lines in ["P 1 2\nQ 3 4\nR 5 6", "Nodes: P Q", ",,,\n,,,", "\"\"", "[]"] {
        for text in [lines.to_owned(), format!("{networkx}{lines}")] {
            for form in [None, Some("edge-list"), Some("adjacency-list"), Some("matrix")] {
                let mut options = between("S", "G", "true").to_vec();
                options.push(("game", "graph"));
                options.extend(form.map(|form| ("form", form)));
                assert!(matches!(read(&text, &options)[..], [Err(_)]), "{form:?}\n{text}");
            }
        }
    }
}
