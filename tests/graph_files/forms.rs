//! Edge lists, adjacency lists, matrices, and what other programs write.

use puzzle_search::Problem;

use super::{EDGES, assert_costs, assert_edges, assert_refused, between, read};

#[test]
fn every_form_of_a_weighted_graph() {
    for text in [
        EDGES,
        &EDGES.replace(' ', "\t"),
        &EDGES.replace(' ', ", "),
        &format!("Roads of the county\n% four towns\n4\n5\n{EDGES}END OF INPUT\n"),
        &format!("4 5\n{EDGES}"),
        &format!("town;other;miles\n{}", EDGES.replace(' ', ";").replace('2', "2,0")),
        "Weight,Road,Target,Source\n2,\"High, old\",b,a\n3,,c,b\n4,x,d,c\n6,y,c,a\n1,z,a,d\n,,,\n",
        "a -> b 2\nb -> c 3 # steep\nc -> d 4\na -> c 6\nd -> a 1",
        r#"{"a": {"b": 2, "c": 6}, "b": {"c": 3}, "c": {"d": 4}, "d": {"a": 1}}"#,
        "import heapq\ngraph = {\n 'a': [('b', 2), ('c', 6)],  # it's {\n 'b': [(3, 'c')],\n 'c': (('d', 4),),\n 'd': [['a', 1]],\n}\ndef search():\n    seen = {'a': [1]}\n",
        "roads = Graph(dict(a=dict(b=2, c=6), b=dict(c=3),\n c=dict(d=4), d=dict(a=1)))",
        "edges = [('a', 'b', 2), ('b', 'c', 3), ('c', 'd', 4), ('a', 'c', 6), ('d', 'a', 1)]",
        r#"{"edges": [["a", "b", 2], ["b", "c", 3], ["c", "d", 4], ["a", "c", 6], ["d", "a", 1]]}"#,
    ] {
        assert_costs(text, &between("a", "d", "true"), &[9.0]);
        assert_costs(text, &between("a", "d", "false"), &[1.0]);
        assert_refused(text, &[], &["looks like", "--from NAME, --to NAME, --directed true"]);
        assert_refused(
            text,
            &between("a", "d", "")[..2],
            &["--directed true (one way) or --directed false"],
        );
    }
    assert_costs(EDGES, &between("a", "d,c", "true"), &[5.0]);
    assert_costs("\"New York\" Boston 4\nBoston q' 1", &between("New York", "q'", "true"), &[5.0]);
    assert_costs("Lyon, FR;Nice;4\nNice;Pau;1", &between("Lyon, FR", "Pau", "true"), &[5.0]);
}

#[test]
fn every_form_of_a_graph_without_costs() {
    for text in [
        "1 2\n2 3\n3 1\n",
        "3\n3\n1 2\n2 3\n3 1\n",
        "4 3\n1 2\n2 3\n3 1\n",
        "1|2\n2|3\n3|1\n",
        "from,to\n1,2\n2,3\n3,1\n",
        "id,source,target\n7,1,2\n8,2,3\n9,3,1\n",
        ",source,target\n0,1,2\n1,2,3\n2,3,1\n",
        "{1: [2], 2: [3], 3: [1]}",
        "graph = {'1': set(['2']), '2': {'3'}, '3': ('1',), '4': set()}",
    ] {
        assert_costs(text, &between("1", "3", "true"), &[2.0]);
        assert_costs(text, &between("1", "3", "false"), &[1.0]);
    }
}

#[test]
fn a_graph_that_could_be_misread_is_refused() {
    for (text, cause) in [
        (&*format!("{EDGES}a d\n"), "expected an edge"),
        (&format!("{EDGES}a e\ne d\n"), "expected an edge"),
        (&format!("a E\nE d\n{EDGES}"), "expected an edge"),
        ("a b\nb c\nc d\na Le Mans\nLe Mans d", "quotes around a name"),
        ("{'a': {'d': math.sqrt(2)}}", "expected"),
        ("edges = [('a', 'd', 2)]\nedges += [('a', 'd', 1)]", "second graph"),
        (&format!("a d l0\n{EDGES}"), "expected an edge"),
        (&format!("Old Town d 5\n{EDGES}"), "quotes around a name"),
        (&format!("4\n6\n{EDGES}"), "says 6 edges, but 5 follow"),
        (&EDGES.replace('2', "-2"), "negative"),
        (&EDGES.replace('2', "2,500"), "2.500 or 2500"),
        (&EDGES.replace('a', "A"), "there is `A`"),
        ("source,weight\na,1\nd,2", "a column for each end"),
        ("from,to,cost\n\"a\nb\",d,1\na,d,5", "quote is not closed"),
        ("3 3\n1 2\n2 3\n3 1\n", "may be an edge, or the counts"),
        ("{'a': {'d': 1}, 'd': {'a': 2}}", "give --directed true"),
        ("{'a': ['d', 3]}", "written as the others"),
        ("{'a': ['d'], 'a': []}", "listed twice"),
        ("g = {'a': ['d']}\nplaces = {'a': (1, 2)}", "second graph"),
        ("a d 9007199254740993\na b 0.5", "cannot be kept exact"),
    ] {
        assert_refused(text, &between("a", "d", "false"), &[cause]);
    }
}

#[test]
fn a_dict_of_neighbours_keeps_its_own_order() {
    let puzzle =
        read("{'a': ['b', 'c'], 'b': ['d', 'a'], 'c': ['b']}", &between("b", "d", "false"))
            .remove(0)
            .unwrap();
    let mut names = Vec::new();
    puzzle.successors(&puzzle.start(), |_, node, _| names.push(puzzle.draw(&node)));
    assert_eq!(names, ["d", "a", "c"]);
}

#[test]
fn dimacs_says_which_way_its_edges_lead() {
    let ends = &between("1", "3", "")[..2];
    assert_costs("c a ring\np sp 3 3\na 1 2 4\nc more\na 2 3 5\na 3 1 1\n", ends, &[9.0]);
    assert_costs("p edge 3 3\ne 1 2\ne 2 3\ne 3 1\n", ends, &[1.0]);
    assert_refused("p sp 3 3\na 1 2 4\na 2 3 5\n", ends, &["says 3 edges, but 2 follow"]);
    assert_refused("p sp 3 1\na 1 4 4\n", ends, &["from 1 to 3"]);
}

#[test]
fn adjacency_lists_with_costs_in_the_ways_that_people_write_them() {
    for text in [
        "S: A 2 B 5\nA: G 1.5\nG:",
        "S: A 2, B 5\nA: G 1.5",
        "S -> A(2), B(5)\nA -> G(1.5)\nG -> none",
        "S → A (2); B (5)\nA → G (1.5)",
        "S: A:2 B:5\nA: G:1.5\nG: -",
        "S: A 2, B 5\nA: G 1.5\nB: no neighbours\nG: (goal)",
        "S: A=2, B=5\nA: G=1.5",
        "S: A,2 B,5\nA: G,1.5",
        "S: A-2, B-5\nA: G-1.5",
        "S: (A, 2), (B, 5)\nA: (G, 1.5)",
        "S: [('A', 2), ('B', 5)]\nA: [('G', 1.5)]\nG: []",
        "S: {A: 2, B: 5}\nA: {G: 1.5}",
        "S: A (cost 2), B (cost 5)\nA: G (cost 1.5)",
        "Week 3: informed search\nAdjacency list:\nS: A[2] B[5]\nA: G[1.5]",
    ] {
        assert_edges(text, &between("S", "G", "true"), "S>A:2 S>B:5 A>G:1.5");
    }
    for text in [
        "0: 1(2) 2(5)\n1: 3(4)",
        "0: 1 2, 2 5\n1: 3 4",
        "0 -> 1,2 2,5\n1 -> 3,4",
        "0: (1, 2) (2, 5)\n1: (3, 4)",
        "[[(1, 2), (2, 5)], [(3, 4)]]",
    ] {
        let options = [&between("0", "3", "true")[..], &[("form", "adjacency-list")]].concat();
        assert_edges(text, &options[..3 + usize::from(text.starts_with('['))], "0>1:2 0>2:5 1>3:4");
    }
    let text = "New York: Los Angeles 4, Reno 3\nReno: New York 1";
    let expected = "New York>Los Angeles:4 New York>Reno:3 Reno>New York:1";
    assert_edges(text, &between("New York", "Reno", "true"), expected);
}

#[test]
fn adjacency_lists_without_costs() {
    for text in [
        "0: 1 2 3\n1: 3",
        "0 -> 1, 2, 3\n1 -> 3",
        "0: [1, 2, 3]\n1: [3]\n2: []",
        "0 1 2 3\n1 3\n2\n3",
        "[[1, 2, 3], [3], [], []]",
        "#lab.py\n# GMT Fri Jan  1 10:00:00 2021\n# \n0 1 2 3\n1 3\n2\n3\n",
        "0 3\n1 {}\n2 {}\n3 {}\n1 1\n3 {}\n2 0\n3 0",
    ] {
        assert_edges(text, &between("0", "3", "true"), "0>1:1 0>2:1 0>3:1 1>3:1");
    }
    assert_edges("0 -> 1 2\n1 -> 2\n2 -> 3", &between("0", "3", "true"), "0>1:1 0>2:1 1>2:1 2>3:1");
    // An edge under both its ends is one edge.
    assert_edges("S: A B\nA: S B\nB: A", &between("S", "B", "false"), "S-A:1 S-B:1 A-B:1");
}

#[test]
fn matrices_with_each_mark_for_no_edge() {
    let numbered = "0>1:2 0>3:9 1>2:3 2>3:1.5";
    let plain = "_ 2 _ 9\n_ _ 3 _\n_ _ _ 1.5\n_ _ _ _";
    for mark in ["0", "-1", "inf", "INF", "∞", "-", "0.000000000000000000e+00"] {
        assert_edges(&plain.replace('_', mark), &between("0", "3", "true"), numbered);
    }
    for text in [
        ",2,,9\n,,3,\n,,,1.5\n,,,",
        "\t2\t\t9\n\t\t3\t\n\t\t\t1.5\n\t\t\t",
        "Roads of the county\n0;2;0;9\n0;0;3;0\n0;0;0;1,5\n0;0;0;0",
        "4\n0 2 0 9\n0 0 3 0\n0 0 0 1.5\n0 0 0 0",
        "0,1,2,3\n0,2,0,9\n0,0,3,0\n0,0,0,1.5\n0,0,0,0",
        ",0,1,2,3\n0,,2,,9\n1,,,3,\n2,,,,1.5\n3,,,,",
        "[[0.  2.  0.  9. ]\n [0.  0.  3.  0. ]\n [0.  0.  0.  1.5]\n [0.  0.  0.  0. ]]",
        "g = [[0, 2, INF, 9],\n [None, 0, 3, math.inf],\n [float('inf'), -1, 0, 1.5],\n [0, 0, 0, 0]]",
    ] {
        assert_edges(text, &between("0", "3", "true"), numbered);
    }
    for text in [
        "  S A G\nS 0 2 9\nA 0 0 3\nG 0 0 0",
        "from/to,S,A,G\nS,,2,9\nA,,,3\nG,,,",
        "S A G\n0 2 9\n0 0 3\n0 0 0",
        "S 0 2 9\nA 0 0 3\nG 0 0 0",
        "S: 0 2 9\nA: 0 0 3\nG: 0 0 0",
        "| | S | A | G |\n|---|---|---|---|\n| S | - | 2 | 9 |\n| A | - | - | 3 |\n| G | - | - | - |",
        "[['', 'S', 'A', 'G'], ['S', 0, 2, 9], ['A', 0, 0, 3], ['G', 0, 0, 0]]",
    ] {
        assert_edges(text, &between("S", "G", "true"), "S>A:2 S>G:9 A>G:3");
    }
    assert_edges(",S,A,G\nS,,x,\nA,,,X\nG,,,", &between("S", "G", "true"), "S>A:1 A>G:1");
    assert_edges("S A G\nS x 2 x\nA x x 3\nG x x x", &between("S", "G", "true"), "S>A:2 A>G:3");
    let reordered = ",G,S,A\nS,9,0,2\nA,3,0,0\nG,0,0,0";
    assert_edges(reordered, &between("S", "G", "true"), "S>G:9 S>A:2 A>G:3");
    assert_edges("0: 0 2 9\n1: 0 0 3\n2: 0 0 0", &between("0", "2", "true"), "0>1:2 0>2:9 1>2:3");
    // With a node as its start, it is no terrain.
    let ends = &between("0", "3", "")[..2];
    assert_refused(
        &plain.replace('_', "0").replace("1.5", "2"),
        ends,
        &["an adjacency matrix", "--directed"],
    );
    // A row of empty cells keeps its place.
    assert_edges(",1,\n,,\n4,,", &between("2", "1", "true"), "0>1:1 2>0:4");
}

#[test]
fn edge_lists_with_joints_columns_and_positions() {
    for text in [
        "S-A 2\nA-G 3",
        "S - A : 2\nA - G : 3",
        "S–A (2)\nA–G (3)",
        "S->A,2\nA->G,3",
        "S, A: 2\nA, G: 3",
        "(S, A, 2),\n(A, G, 3),",
        "S A {'weight': 2, 'lanes': 4}\nA G {'weight': np.float64(3.0), 'lanes': 1}",
        "line,From,To,Minutes\nred,S,A,2\nblue,A,G,3",
        "city1,city2,Distance (km),road\nS,A,2,7\nA,G,3,8",
        "from,to,cost,lat,lon\nS,A,2,51.5,0.1\nA,G,3,52,1",
        "weight,u,v\n2,S,A\n3,A,G",
        "  source target  weight\n0      S      A       2\n1      A      G       3",
        "S 0 0\nA 1.5 -2\nG 4 4\nS A 2\nA G 3",
        "name,x,y\nS,0,0\nA,1,2\nG,4,4\n\nfrom,to,cost\nS,A,2\nA,G,3",
        "3\nS 0 0\nA 1 2\nG 4 4\n2\nS A 2\nA G 3",
        r#"[{"from": "S", "to": "A", "cost": 2}, {"from": "A", "to": "G", "cost": 3}]"#,
        "S 0 0\nA 1 2\nG 4 4\nS-A 2\nA-G 3",
        "S (0, 0)\nA (1, 2)\nG (4, 4)\nS A 2\nA G 3",
        "S: 0 0\nA: 1 2\nG: 4 4\nS: A 2\nA: G 3",
        "S A 2\nA G 3\nnode x y\nS 0 0\nA 1 2\nG 4 4",
        "S\nA\nG\nS A 2\nA G 3",
        r#"[{"origin": "map", "source": "S", "target": "A", "weight": 2}, {"source": "A", "target": "G", "weight": 3}]"#,
        r#"{"directed": true, "nodes": [{"id": "S"}, {"id": "A"}, {"id": "G"}],
            "adjacency": [[{"Id": "G", "weight": 2, "id": "A"}], [{"weight": 3, "id": "G"}], []]}"#,
        "1 S\n2 A\n3 G\n#\n1 2 2\n2 3 3",
    ] {
        assert_edges(text, &between("S", "G", "true"), "S>A:2 A>G:3");
    }
    for text in
        ["id x y\n1 2 1\n2 3 3\n3 1 2\n1 2 7\n2 3 8", "1 0.5 1\n2 3.5 3\n3 1.5 2\n1 2 7\n2 3 8"]
    {
        assert_edges(text, &between("1", "3", "true"), "1>2:7 2>3:8");
    }
    assert_edges(
        "Cluj-Napoca Dej 6\nDej Baia-Mare 9",
        &between("Dej", "Dej", "true"),
        "Cluj-Napoca>Dej:6 Dej>Baia-Mare:9",
    );
    let remark = "# from latitude and longitude\n1 2 7\n2 3 8\n1 3 9";
    assert_edges(remark, &between("1", "3", "true"), "1>2:7 2>3:8 1>3:9");
    assert_edges(
        "9:15 9:40 25\n9:40 9:45 5",
        &between("9:15", "9:45", "true"),
        "9:15>9:40:25 9:40>9:45:5",
    );
    // Four edges in four columns are no matrix.
    let square = ",source,target,weight\n0,0,3,9\n1,1,2,7\n2,1,0,8\n3,2,1,6";
    assert_edges(square, &between("1", "3", "true"), "0>3:9 1>2:7 1>0:8 2>1:6");
    assert_refused(&square[22..], &between("1", "3", "true"), &["needs a header"]);
    assert_edges("S <-> A 2\nA -> G 3", &between("S", "G", "true"), "S>A:2 A>S:2 A>G:3");
    // The nodes, the edges and the start.
    assert_edges(
        "4 3 1\n0 1 5\n1 2 6\n2 3 7",
        &[("to", "3"), ("from", "1"), ("directed", "true")],
        "0>1:5 1>2:6 2>3:7",
    );
    assert_costs("4 3 1\n0 1 5\n1 2 6\n2 3 7", &[("to", "3"), ("directed", "true")], &[13.0]);
}

#[test]
fn a_text_with_two_readings_is_refused_until_the_form_is_given() {
    let ends = between("0", "2", "true");
    let with = |form| [&ends[..], &[("form", form)]].concat();
    for text in ["0 2 7\n2 0 1\n7 1 0", "[[0, 2, 7], [2, 0, 1], [7, 1, 0]]"] {
        assert_refused(text, &ends, &["an edge list or an adjacency matrix", "--form matrix"]);
        assert_costs(text, &with("matrix"), &[3.0]);
        assert_costs(text, &with("edge-list"), &[7.0]);
    }
    for text in ["0 1 3\n1 0 2\n2 1 3\n3 0 2", "0 -> 1 3\n1 -> 0 2\n2 -> 1 3\n3 -> 0 2"] {
        assert_refused(text, &ends, &["an edge list or an adjacency list", "--form edge-list"]);
        assert_costs(text, &with("adjacency-list"), &[2.0]);
        assert_costs(text, &with("edge-list"), &[f64::INFINITY]);
    }
    assert_refused("Week 3 2024\n0 2 7\n2 0 1\n7 1 0", &ends, &["--form matrix"]);
    // No matrix of three rows has a node 3, and a tuple is an edge.
    assert_costs("1 2 4\n2 3 5\n1 3 10", &between("1", "3", "true"), &[9.0]);
    assert_costs("[(0, 1, 4), (1, 2, 5), (0, 2, 10)]", &ends, &[9.0]);
    assert_edges("0 1\n0 2\n2 0", &ends, "0>1:1 0>2:1 2>0:1");
    // As a matrix these have loops, and as edges they have nothing unusual.
    for text in ["0 1 4\n1 2 5\n0 2 10", "3 3\n0 1 4\n1 2 5\n0 2 10", "[[0,1,4],[1,2,5],[0,2,10]]"]
    {
        assert_edges(text, &ends, "0>1:4 1>2:5 0>2:10");
    }
    for text in ["0 1 1\n1 1 0\n1 0 0", "1 0 1\n0 1 1\n1 1 1", "0 1 1\n1 0 1\n0 1 1"] {
        assert_refused(text, &ends, &["--form matrix"]);
    }
}

#[test]
fn the_cost_is_one_of_the_named_columns() {
    let text = "from,to,minutes,fare\nS,G,20,3";
    let with = |name| [&between("S", "G", "true")[..], &[("cost", name)]].concat();
    assert_refused(text, &with("")[..3], &["its `fare` or its `minutes`", "--cost NAME"]);
    for (name, cost) in [("Minutes", 20.0), ("fare", 3.0), ("none", 1.0)] {
        assert_costs(text, &with(name), &[cost]);
    }
    assert_refused(text, &with("km"), &["nothing called `km`"]);
    assert_costs("digraph { S -> G [label=9, len=4] }", &with("len"), &[4.0]);
}

#[test]
fn what_would_be_false_edges_is_refused_by_name() {
    for (text, cause) in [
        ("4 3 1\n1 2 5\n2 3 6\n3 4 2", "`nodes edges source`"),
        ("Ayr 1 2\nBude 5 3\nCrewe 9 9", "a table of positions"),
        ("x y\n1 5\n2 7\n3 1", "a table of positions"),
        ("1 40 25\n2 13 60\n3 77 18\n1 2 5\n2 3 6", "or the position of a node"),
        ("a b\nb c\n#\nb a", "a node and its label in TGF"),
        ("4 3\n1 2\n2 3\n3 4\n1 4", "or the counts of nodes and edges"),
        ("1 0 0\n2 1 0\n3 1 1\n4 0 1\n1 2 5\n2 3 6", "or the position of a node"),
        ("1 A\n2 B\n3 C\n1 2\n2 3", "nodes and their labels"),
        ("{1: [0, 2, 0], 2: [0, 0, 3], 3: [0, 0, 0]}", "an adjacency matrix in a dict"),
        ("{'graph': [[1, 2], [3, 4]]}", "under a key"),
        ("from,to,price\n1,3,$3", "`price` is `$3`"),
        ("S 2\nA 1\nG 1\nS A\nA G", "a table of estimates"),
        ("S 5\nA 3\nG 0", "a table of estimates"),
        ("%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 5\n2 3 1", "Matrix Market"),
        ("graph TD\n1 --> 2\n2 --> 3", "Mermaid"),
        ("0 1 0 2\n1 0 3\n0 3 0 1\n2 0 1 0", "has 3 cells, and others have 4"),
        ("0 1 0 2\n1 0 l 0\n0 3 0 1\n2 0 1 0", "expected a cost"),
        ("0 1 0 2\n1 0 -3 0\n0 3 0 1\n2 0 1 0", "negative"),
        ("1 2 5 7\n2 3 6 7", "needs a header"),
        ("1: 2 9 3 8\n2: 3 7", "may be a neighbour, or the cost"),
        ("1: 2(9), 3, 4\n2: 3(7)", "written as the others"),
        ("S: A 2, B\nA: G 1", "all have a cost, or none"),
        ("S: A, B\nA: B G", "one name or several"),
        ("S: A B\nA: G\nS: 5", "give estimates with --estimates"),
        ("S: A, B; A: G", "a line of its own"),
        ("S: A and B\nA: G", "not `and`"),
        ("S: A 2\nA: G 3\nh: S 5, A 3", "looks like estimates"),
        ("S\tA B\nA\tG\nB\tG", "one name or several"),
        ("node,next\nS,\"A,B\"\nA,G", "one name or several"),
        ("S: A B\nA G\nB: G", "a node and its neighbours"),
        ("S -> A -> G\nA -> B", "may be a path"),
        ("S A B\nA C\nB C\nC G", "expected an edge"),
        ("S-A 2\nS A 3\nA G 4", "expected an edge"),
        ("1 2 {'weight': 2}\n2 3 {}", "has no cost, but others have one"),
        ("from,to,minutes,line\n1,2,4,red\n2,3,four,red", "`minutes` is `four`"),
        (r#"{"source": {"0": 1, "1": 2}, "target": {"0": 2, "1": 3}}"#, "pandas"),
        ("{1: {1: 0, 2: 4, 3: 0}, 2: {1: 4, 2: 0, 3: 1}, 3: {1: 0, 2: 1, 3: 0}}", "pandas"),
        ("graph [ node [ id 1 ] edge [ source 1 target 3 ] ]", "no node has the id `3`"),
        ("graph [ node [ id 1 ]", "expected the `]`"),
        ("<graphml><graph><hyperedge/></graph></graphml>", "hyperedge"),
    ] {
        assert_refused(text, &between("1", "3", "true"), &[cause]);
    }
}

#[test]
fn each_edge_may_have_its_own_direction_and_a_default_cost() {
    let graphml = r#"<graphml><key id="k" for="edge" attr.name="weight"><default>4</default></key>
        <graph edgedefault="directed"><node id="S"/><node id="A"/><node id="R &amp; D"/>
        <edge source="S" target="A" directed="false"/>
        <edge source="A" target="R &amp; D"><data key="k">1</data></edge></graph></graphml>"#;
    let gexf = r#"<gexf><graph><nodes><node id="0" label="S"/><node id="1" label="A"/>
        <node id="2" label="R &amp; D"/></nodes><edges><edge source="0" target="1" weight="4"/>
        <edge source="1" target="2" type="directed"/></edges></graph></gexf>"#;
    let pajek = "*Vertices 3\n1 S\n2 A\n3 \"R & D\"\n*Edges\n1 2 4\n*Arcs\n2 3";
    for text in [graphml, gexf, pajek] {
        assert_edges(text, &[("from", "S"), ("to", "A")], "S>A:4 A>S:4 A>R & D:1");
    }
    let gml = "graph [ directed 1 node [ id 7 label \"Orl&#233;ans\" graphics [ id 9 ] ] edge [ source 7 target 7 value 2 ] ]";
    assert_edges(gml, &[("from", "Orléans"), ("to", "Orléans")], "Orléans>Orléans:2");
    let multigraph = "{'S': {'A': {0: {'weight': 5}, 1: {'weight': 2}}}, 'A': {'S': {0: {'weight': 5}, 1: {'weight': 2}}}}";
    assert_edges(multigraph, &between("S", "A", "false"), "S-A:5 S-A:2");
}

#[test]
fn a_node_with_no_edges_is_written_and_read_again() {
    let puzzle = read("S: A\nA: S\nG:", &between("S", "G", "true")).remove(0).unwrap();
    assert_costs(&puzzle.write_file(&puzzle.start()), &[], &[f64::INFINITY]);
}

#[test]
fn the_description_has_the_form_the_size_and_the_ends() {
    let described = |text, to, directed| {
        read(text, &between("0", to, directed)).remove(0).unwrap().description()
    };
    let matrix = "0 3 0 9\n3 0 4 0\n0 4 0 2\n9 0 2 0";
    assert_eq!(
        described(matrix, "3", "true"),
        "graph: an adjacency matrix with 4 nodes and 8 directed edges; from 0 to 3"
    );
    assert_eq!(
        described("to,from,km\n0,1,4", "0,1", "false"),
        "graph: an edge list with 2 nodes and 1 undirected edge, whose cost is `km`; from 0 to 0 or 1"
    );
}

#[test]
fn a_cost_in_a_list_with_no_marker_is_no_node() {
    let [from, to, directed] = between("s", "g", "true");
    for text in ["s,a:1,g:9\na,g:2\ng", "s a(1) g(9)\na g(2)\ng", "s a 1 g 9\na g 2\ng"] {
        assert_refused(text, &[from, to, directed, ("form", "adjacency-list")], &["`S: A 2, B 5`"]);
    }
}
