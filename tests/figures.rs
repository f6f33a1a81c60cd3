//! The pictures of `search draw`, against the trace of the same search and against the puzzle's file.

mod common;

use common::{sample, search};
use serde_json::Value;

const EXPANDED: &str = r##"fillcolor="#2f6fc9""##;
const FRONTIER: &str = r##"fillcolor="#f9a825""##;
const CUT_OFF: &str = r##" color="#0f8b8d", "##;
const GREY: &str = r##"fillcolor="#dde2ea""##;
const FORGOTTEN: &str = ",dashed";
const SOLUTION: &str = "penwidth=3";

fn dot(arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("figure.dot");
    assert_eq!(search(&format!("draw {arguments} --output '{}'", path.display())).code, 0);
    std::fs::read_to_string(path).unwrap()
}

/// The labels of the nodes or the edges, by `kind`, whose line has `paint`.
fn labels(dot: &str, kind: &str, paint: &str) -> Vec<String> {
    let lines = dot.lines().filter(|line| line.contains(kind) && line.contains(paint));
    lines.map(|line| line.split('"').nth(1).unwrap().replace("\\n", " ")).collect()
}

fn nodes(dot: &str, paint: &str) -> Vec<String> {
    labels(dot, "shape=box", paint)
}

fn costs(dot: &str, paint: &str) -> Vec<u64> {
    labels(dot, " -> ", paint).iter().map(|label| label.parse().expect(label)).collect()
}

/// Russell and Norvig's figure "Stages in an RBFS search for the shortest route to Bucharest".
#[test]
fn rbfs_has_the_values_of_the_book() {
    let dot = dot("puzzles/romania.json --algorithm rbfs");
    let solution = [
        "(1) Arad f = 366",
        "(2) Sibiu f = 393",
        "(3, 5) Rimnicu f = 413 → 417",
        "(6) Pitesti f = 417",
        "(7) Bucharest f = 418",
    ];
    assert_eq!(nodes(&dot, SOLUTION), solution);
    assert_eq!(costs(&dot, SOLUTION), [140, 80, 97, 101]);
    assert_eq!(nodes(&dot, FORGOTTEN), ["Craiova f = 526", "Pitesti f = 417", "Bucharest f = 450"]);
    assert_eq!(costs(&dot, "style=dashed"), [146, 97, 211]);
    assert!(nodes(&dot, FRONTIER).contains(&"(4) Fagaras f = 415 → 450".to_owned()));

    let svg = search("draw puzzles/romania.json --algorithm rbfs --output -").stdout;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let is_struck_out = |text: &roxmltree::Node<'_, '_>| {
        text.has_tag_name("text") && text.next_sibling().is_some_and(|it| it.has_tag_name("path"))
    };
    let struck_out = svg.descendants().filter(is_struck_out).filter_map(|text| text.text());
    // The last is in the key.
    assert_eq!(struck_out.collect::<Vec<_>>(), ["415", "413", "3"]);
}

#[test]
fn rbfs_backs_up_infinity_from_a_dead_end() {
    let graph = r#"{"start": "S", "goals": ["G"], "directed": true,
        "edges": [["S", "A", 1], ["A", "B", 1], ["S", "G", 5]]}"#;
    let dot = dot(&format!("--board '{graph}' --algorithm rbfs"));
    assert_eq!(nodes(&dot, "∞"), ["(2) A f = 1 → ∞", "(3) B f = 2 → ∞"]);
    assert_eq!(nodes(&dot, FORGOTTEN), ["(3) B f = 2 → ∞"]);
}

#[test]
fn each_node_has_its_fate_in_the_trace_and_the_last_solution_is_marked() {
    let methods = ["dfbnb", "dfbnb --heuristic zero", "beam --width 2", "dls --depth 4"];
    let methods = methods.into_iter().chain(["hill-climbing", "hill-climbing --backtrack"]);
    let (mut most_goals, mut totals) = (0, [0; 4]);
    for (method, from) in methods.flat_map(|it| ["Arad", "Lugoj", "Oradea"].map(|from| (it, from)))
    {
        let arguments = format!("puzzles/romania.json --from {from} --algorithm {method}");
        let (events, dot) =
            (search(&format!("trace {arguments} --format json")).records(), dot(&arguments));
        let steps: Vec<_> = events.iter().filter(|it| it["event"] == "step").collect();
        let all = |field| steps.iter().filter_map(move |step| step[field].as_array()).flatten();
        let expected = [
            steps.len(),
            all("successors").filter(|next| next["fate"] == "cut_off").count(),
            all("dropped").count(),
            steps.last().unwrap()["frontier"].as_array().unwrap().len(),
        ];
        let counts = [EXPANDED, CUT_OFF, GREY, FRONTIER].map(|paint| nodes(&dot, paint).len());
        assert_eq!(counts, expected, "{arguments}");
        totals.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
        most_goals = most_goals.max(steps.iter().filter(|step| step["goal"] == true).count());

        let cost = events.last().unwrap()["cost"].as_u64();
        assert_eq!(nodes(&dot, SOLUTION).is_empty(), cost.is_none(), "{arguments}");
        if method.starts_with("dls") {
            assert!(dot.contains("Depth limit 4") && labels(&dot, " -> ", "").concat().is_empty());
            assert!(nodes(&dot, CUT_OFF).iter().all(|label| label.ends_with(" depth 5")));
        } else {
            assert_eq!(costs(&dot, SOLUTION).iter().sum::<u64>(), cost.unwrap_or(0), "{arguments}");
            let has_only_h = nodes(&dot, "").iter().all(|label| label.contains(" h = "));
            assert_eq!(has_only_h, !method.starts_with("dfbnb"), "{arguments}");
        }
    }
    assert!(most_goals > 1 && !totals.contains(&0));
}

#[test]
fn annealing_goes_back_along_its_path_and_marks_the_walk_without_its_cycles() {
    let file: Value = serde_json::from_str(&sample("romania.json")).unwrap();
    let roads: Vec<_> = file["edges"].as_array().unwrap().iter().map(|it| &it[2]).collect();
    let mut rejected = 0;
    for seed in 0..12 {
        let arguments =
            format!("puzzles/romania.json --algorithm annealing --temperature 60 --seed {seed}");
        let (result, dot) = (search(&format!("{arguments} --format json")), dot(&arguments));
        let result = &result.records()[0];
        assert!(costs(&dot, "").iter().all(|&cost| roads.contains(&&cost.into())), "{seed}");
        assert_eq!(costs(&dot, SOLUTION).iter().sum::<u64>(), result["cost"], "{seed}");
        let goal = format!("({}) Bucharest h = 0", result["explored"]);
        assert_eq!(nodes(&dot, SOLUTION).last(), Some(&goal), "{seed}");
        assert_eq!(dot.contains(">rejected<"), !nodes(&dot, CUT_OFF).is_empty());
        rejected += nodes(&dot, CUT_OFF).len();
    }
    assert!(rejected > 0);
    let cold = "--from Timisoara --temperature 3 --cooling 0.3 --max-nodes 10";
    let dot = dot(&format!("puzzles/romania.json --algorithm annealing {cold}"));
    assert!(dot.contains("Restart 1") && dot.matches("Timisoara").count() == 2);
}

#[test]
fn only_a_limit_cuts_a_tree() {
    for (method, is_cut) in [
        ("dls --depth 1", false),
        ("hill-climbing --from Lugoj", false),
        ("beam --width 1 --from Iasi --to Fagaras --heuristic zero", false),
        ("dfbnb --bound 400", false),
        ("dfbnb --heuristic zero --max-nodes 8", true),
        ("rbfs --max-nodes 3", true),
    ] {
        let ran = search(&format!("draw puzzles/romania.json --algorithm {method} --output -"));
        assert_eq!((ran.code, ran.stderr.contains("first part")), (0, is_cut), "{method}");
    }
}

#[test]
fn each_iteration_has_the_bound_and_the_nodes_of_the_trace() {
    for arguments in ["romania.json --algorithm idastar", "graph00.json --algorithm iddfs"] {
        let events = search(&format!("trace puzzles/{arguments} --format json")).records();
        let iterations: Vec<_> = events.chunk_by(|_, next| next["event"] != "start").collect();
        let dot = dot(&format!("puzzles/{arguments}"));
        let trees: Vec<_> = dot.split("subgraph").skip(1).collect();
        assert!(trees.len() > 2 && trees.len() == iterations.len());
        let svg = search(&format!("draw puzzles/{arguments} --output -")).stdout;
        for (tree, events) in trees.iter().zip(iterations) {
            let heading =
                format!("Iteration {}, bound {}", events[0]["iteration"], events[0]["bound"]);
            assert!(tree.contains(&heading) && svg.contains(&heading), "{heading}");
            let steps: Vec<_> = events.iter().filter(|it| it["event"] == "step").collect();
            let successors = steps.iter().flat_map(|step| step["successors"].as_array().unwrap());
            let cut_off = successors.filter(|next| next["fate"] == "cut_off").count();
            let frontier = steps.last().unwrap()["frontier"].as_array().unwrap().len();
            let counts = [EXPANDED, CUT_OFF, FRONTIER].map(|paint| tree.matches(paint).count());
            assert_eq!(counts, [steps.len(), cut_off, frontier], "{heading}");
        }
        assert!(svg.contains(">cut off<") && svg.contains(">solution<"));
    }
}

#[test]
fn all_iterations_together_keep_to_the_limit_on_nodes() {
    let dot = dot("puzzles/fifteen02.txt --algorithm iddfs");
    assert!(dot.matches("subgraph").count() > 2);
    assert!((140..=150).contains(&dot.matches("shape=box").count()));
}

#[test]
fn a_bidirectional_tree_marks_the_meeting_and_a_cheapest_path() {
    let towns = ["Arad", "Zerind", "Neamt", "Craiova", "Eforie", "Lugoj"];
    for (from, to) in towns.iter().flat_map(|from| towns.map(|to| (from, to))) {
        let graph = format!("puzzles/romania.json --from {from} --to {to}");
        let dot = dot(&format!("{graph} --algorithm bidirectional --heuristic zero"));
        let bold = dot.lines().filter(|line| line.contains(" -> ") && line.contains("penwidth"));
        let (meetings, moves): (Vec<_>, Vec<_>) =
            bold.map(|line| line.split('"').nth(1).unwrap()).partition(|label| *label == "meet");
        let cost: u64 = moves.iter().map(|label| label.parse::<u64>().unwrap()).sum();
        let cheapest =
            &search(&format!("{graph} --algorithm ucs --format json")).records()[0]["cost"];
        assert_eq!((meetings.len(), Some(cost)), (1, cheapest.as_u64()), "{graph}");
    }
}

#[test]
fn romania_is_drawn_at_its_positions() {
    let file: Value = serde_json::from_str(&sample("romania.json")).unwrap();
    let (svg, dot) =
        (search("draw puzzles/romania.json --output -").stdout, dot("puzzles/romania.json"));
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let drawn = |name: &str| {
        let text = svg.descendants().find(|it| it.has_tag_name("text") && it.text() == Some(name));
        ["x", "y"].map(|axis| text.unwrap().attribute(axis).unwrap().parse::<f64>().unwrap())
    };
    let (arad, scale) = (drawn("Arad"), (drawn("Eforie")[0] - drawn("Arad")[0]) / (562.0 - 91.0));
    for (name, position) in file["positions"].as_object().unwrap() {
        let [x, y] = [0, 1].map(|axis| position[axis].as_f64().unwrap());
        let [across, down] = drawn(name);
        let error =
            (across - arad[0] - scale * (x - 91.0)).hypot(down - arad[1] + scale * (y - 492.0));
        assert!(scale > 1.0 && error < 0.1, "{name}");
        let line = dot.lines().find(|line| line.contains(name.as_str())).unwrap();
        assert!(line.contains(&format!(r#"pos="{x:?},{y:?}""#)), "{line}");
    }
}
