//! Sets of puzzles, graphs for an exam, pictures and solution sheets.

#![cfg(feature = "cli")]

mod common;

use std::collections::BTreeSet;

use common::{command, run, search};
use serde_json::{Value, json};

fn solved(file: &str, options: &str) -> Vec<Value> {
    run(&mut command(&format!("- --format json {options}")), file).records()
}

#[test]
fn a_set_is_of_different_puzzles_of_one_length_and_grows_with_its_count() {
    for (wanted, moves) in [
        ("--game traffic --size 4x4", 5),
        ("--game fifteen --size 2x3", 9),
        ("--game fifteen", 12),
        ("puzzles/rushhour01.txt", 6),
        ("puzzles/maze01.txt", 3),
        ("--game graph", 3),
    ] {
        let make = |more: &str| search(&format!("generate {wanted} --moves {moves} {more}")).stdout;
        let set = make("--count 8 --seed 'lab 1, é'");
        assert_eq!(set.trim().split("\n\n").collect::<BTreeSet<_>>().len(), 8, "{wanted}");
        let lengths = solved(&set, "--algorithm ucs")
            .into_iter()
            .map(|run| run["moves"].as_array().unwrap().len());
        assert_eq!(lengths.collect::<Vec<_>>(), [moves; 8], "{wanted}");
        assert!(
            set.starts_with(&make("--seed 'lab 1, é'"))
                && set.starts_with(&make("--count 3 --seed 'lab 1, é'"))
        );
        assert_ne!(set, make("--count 8 --seed 'lab 2'"));
    }
}

#[test]
fn too_few_puzzles_are_counted() {
    // A 2×2 board has two at each distance, and a 4×4 board has four at two moves.
    for (wanted, words) in [
        ("--game fifteen --size 2x2 --moves 3 --count 3", "only 2, not 3"),
        ("--game fifteen --moves 2 --count 5", "only 4 different puzzles were found, not 5"),
    ] {
        let ran = search(&format!("generate {wanted}"));
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(words), "{ran:?}");
    }
    assert_eq!(puzzle_search::lab::generate::seed_of("a"), 0xaf63_dc4c_8601_ec8c);
}

#[test]
fn a_graph_is_written_as_it_reads_back() {
    let again = search("generate puzzles/graph01.json --moves 8 --count 1").stdout;
    let timeless = |mut run: Value| {
        run.as_object_mut().map(|run| ["cost", "moves", "reopened"].map(|it| run[it].take()))
    };
    assert_eq!(
        timeless(solved(&again, "").remove(0)),
        timeless(solved(&common::sample("graph01.json"), "").remove(0))
    );
}

#[test]
fn an_exam_graph_makes_its_point() {
    let graphs = search("generate --game graph --count 4 --nodes 9").stdout;
    for rules in ["", "--tie-break name", "--convention aima", "--convention berkeley"] {
        let runs = ["bfs", "dfs", "ucs", "greedy", "astar"]
            .map(|one| solved(&graphs, &format!("--order --algorithm {one} {rules}")));
        for graph in 0..4 {
            let orders: BTreeSet<_> =
                runs.iter().map(|run| run[graph]["order"].to_string()).collect();
            assert_eq!(orders.len(), 5);
        }
    }
    let tricky = search("generate --game graph --exam inconsistent --count 3").stdout;
    for (file, is_consistent) in [(&graphs, true), (&tricky, false)] {
        for audit in run(&mut command("audit - --format json"), file).records() {
            assert_eq!([&audit["admissible"], &audit["consistent"]], [true, is_consistent]);
        }
    }
    for (open, closed) in solved(&tricky, "").iter().zip(solved(&tricky, "--duplicates no-reopen"))
    {
        assert!(open["cost"].as_u64() < closed["cost"].as_u64() && closed["optimal"] == false);
    }
}

#[test]
fn a_tree_has_each_queued_node_and_numbers_those_that_were_examined() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.dot");
    search(&format!("draw puzzles/graph01.json --tree --output '{}'", path.display()));
    let dot = std::fs::read_to_string(path).unwrap();
    let edges = dot.lines().filter(|line| line.contains(" -> "));
    assert_eq!([edges.clone().count(), edges.filter(|it| it.contains("penwidth")).count()], [7, 4]);
    assert!(dot.contains(r#"[label="(5) Bridge\n2.5 + 1 = 3.5""#), "{dot}");

    let svg = search("draw puzzles/graph01.json --output -").stdout;
    assert!(svg.starts_with("<svg ") && svg.contains(">h = 0.5<") && svg.contains(">3.5<"));
    assert_eq!(search("draw puzzles/graph01.json --output x.png").code, 2);
    let cut = search("draw puzzles/fifteen05.txt --tree --max-nodes 3 --output -");
    assert!(cut.code == 0 && cut.stderr.contains("only the first part"));
}

#[test]
fn names_stay_text_in_pictures_and_sheets() {
    let name = r#"<b>&\input{x}|$_%""#;
    let graph = json!({"start": name, "goals": ["G"], "directed": true, "edges": [[name, "G"]]})
        .to_string();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.dot");
    run(&mut command(&format!("draw - --output '{}'", path.display())), &graph);
    assert!(std::fs::read_to_string(path).unwrap().contains(r#""<b>&amp;\\input{x}|$_%\"""#));
    for (arguments, written) in [
        ("draw - --output -", r#">&lt;b&gt;&amp;\input{x}|$_%"<"#),
        ("trace - --format markdown", r#"| 1 | \<b\>\&\\input{x}\|\$\_%" | 0 |"#),
        (
            "trace - --format latex",
            r"1 & \textless{}b\textgreater{}\&\textbackslash{}input\{x\}\textbar{}\$\_\%",
        ),
    ] {
        let ran = run(&mut command(arguments), &graph);
        assert!(ran.stdout.contains(written) && !ran.stdout.contains(name), "{}", ran.stdout);
    }
    let sheet = search("trace puzzles/graph01.json --algorithm idastar --format latex").stdout;
    let count = |words| sheet.matches(words).count();
    assert_eq!([count(r"\begin{tabular}"), count(r"\end{tabular}")], [count("Iteration "); 2]);
}
