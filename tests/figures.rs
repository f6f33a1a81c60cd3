//! The pictures of `search draw`, against the trace of the same search and against the puzzle's file.

mod common;

use common::{sample, search};
use serde_json::Value;

const EXPANDED: &str = r##"fillcolor="#2f6fc9""##;
const FRONTIER: &str = r##"fillcolor="#f9a825""##;
const CUT_OFF: &str = r##" color="#0f8b8d", "##;

fn dot(arguments: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("figure.dot");
    assert_eq!(search(&format!("draw {arguments} --output '{}'", path.display())).code, 0);
    std::fs::read_to_string(path).unwrap()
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
