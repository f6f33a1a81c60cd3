//! `search view`, as far as it can be tested without a browser. `bindings/web/tests` has the rest.

#![cfg(feature = "cli")]

mod common;

use common::{command, run, sample, search};
use serde_json::{Value, json};

/// The recording in a page.
fn data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"id="data">"#).expect("the page has data");
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn methods(options: &str) -> [String; 2] {
    let data = data(&search(&format!("view puzzles/traffic00.txt --output - {options}")).stdout);
    [0, 1].map(|side| {
        let record = &data["searches"][side]["record"];
        let words = ["algorithm", "heuristic"].map(|field| record[field].as_str().unwrap_or(""));
        words.join(" ").trim().to_owned()
    })
}

#[test]
fn pairs_algorithms_with_heuristics() {
    assert_eq!(methods(""), ["bfs", "astar blocking"]);
    assert_eq!(methods("--algorithm bfs"), ["bfs", "astar blocking"]);
    assert_eq!(methods("--heuristic better"), ["bfs", "astar better"]);
    assert_eq!(methods("--heuristic zero,blocking"), ["astar zero", "astar blocking"]);
    assert_eq!(methods("--algorithm dfs"), ["bfs", "dfs"]);
    assert_eq!(methods("--algorithm greedy,ucs --heuristic zero"), ["greedy zero", "ucs"]);
    assert_eq!(methods("--weight 3 --heuristic zero"), ["bfs", "wastar zero"]);
    assert_eq!(
        methods("--algorithm astar,wastar --weight 3 --heuristic zero"),
        ["astar zero", "wastar zero"]
    );
}

#[test]
fn refuses_what_it_cannot_show_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    for (options, cause) in [
        ("--algorithm bfs,dfs,ucs", "make 3"),
        ("--algorithm astar,greedy --heuristic zero,blocking", "make 4"),
        ("--algorithm bfs,dfs --heuristic blocking", "bfs takes no heuristic"),
        ("--algorithm bfs,astar --weight 2", "takes no weight"),
        ("--algorithm anytime", "no single frontier"),
        ("--heuristic manhattan", "has no heuristic `manhattan`"),
        ("puzzles/maze00.txt", "takes one puzzle"),
    ] {
        let ran =
            run(command(&format!("view puzzles/traffic00.txt {options} --output")).arg(&page), "");
        assert_eq!(ran.code, 2, "{options}");
        assert!(ran.stderr.contains(cause), "{options}: {}", ran.stderr);
        assert!(!page.exists(), "{options}");
    }
}

#[test]
fn does_not_write_over_the_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maze.txt");
    std::fs::write(&file, sample("maze00.txt")).unwrap();
    assert_eq!(run(command("view").arg(&file).arg("--output").arg(&file), "").code, 2);
    assert_eq!(std::fs::read_to_string(file).unwrap(), sample("maze00.txt"));
}

#[test]
fn records_what_solving_counts() {
    for file in ["traffic00.txt", "rushhour00.txt", "fifteen00.json", "maze01.txt", "graph01.json"]
    {
        let data = data(&search(&format!("view puzzles/{file} --output -")).stdout);
        for recording in data["searches"].as_array().unwrap() {
            let record = &recording["record"];
            let method = record["heuristic"]
                .as_str()
                .map_or("--algorithm bfs".into(), |name| format!("--heuristic {name}"));
            let solved = &search(&format!("puzzles/{file} {method} --format json")).records()[0];
            let length = |field: &str| recording[field].as_array().unwrap().len();
            assert_eq!(length("removed"), solved["explored"], "{file}");
            assert_eq!(length("path"), solved["moves"].as_array().unwrap().len() + 1, "{file}");
            assert_eq!(
                (&record["generated"], &recording["cut"]),
                (&solved["generated"], &json!(false))
            );
        }
    }
}

#[test]
fn shows_the_first_part_of_a_long_search_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    let mut rows = vec![".".repeat(240); 240];
    rows[0].replace_range(..1, "S");
    rows[239].replace_range(239.., "G");
    let ran = run(command("view - --game grid --output").arg(&page), rows.join("\n"));
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    let line = "bfs: 478 moves, 57600 states explored; the page shows the first 50000 steps\n";
    assert!(ran.stdout.starts_with(line), "{}", ran.stdout);

    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.len() < 4 << 20, "{}", page.len());
    let searches = &data(&page)["searches"];
    assert_eq!([&searches[0]["cut"], &searches[1]["cut"]], [true, false]);
}

#[test]
fn keeps_names_inside_the_data() {
    let name = "</script><img onerror=alert(1)><!--{{nonce}}{{data}}";
    let graph = json!({"start": name, "goals": ["G"], "directed": true, "edges": [[name, "G", 1]]});
    let page = run(&mut command("view - --output -"), graph.to_string()).stdout;
    assert_eq!(data(&page)["boards"]["scenery"]["names"][0], name);
    assert!(!page.contains("<img") && !page.contains("<!--"));
}

#[test]
fn needs_nothing_from_outside() {
    let page = search("view puzzles/graph00.json --output -").stdout;
    assert!(page.contains("default-src 'none'"));
    let page = page.replace("http://www.w3.org/2000/svg", "the name of a namespace");
    for outside in [
        "http:",
        "https:",
        " src=",
        " href=",
        "url(",
        "\nimport ",
        "unsafe-",
        "{{nonce",
        "{{script",
    ] {
        assert!(!page.contains(outside), "{outside}");
    }
}
