//! Experiments, their tables, and putting them together from pieces.

#![cfg(feature = "cli")]

mod common;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use common::{Ran, command, run, search};
use puzzle_search::lab::Record;
use puzzle_search::lab::compare::{Entry, branching_factor, read_results};
use puzzle_search::puzzle::Input;
use serde_json::{Value, json};

const FILES: &str = "puzzles/traffic00.txt puzzles/traffic01.txt puzzles/fifteen00.json";
const HARD: &str = "--board '[[0,12,9,13],[15,11,10,14],[3,7,2,5],[4,8,6,1]]'";

fn json_of(arguments: &str) -> String {
    search(&format!("compare --format json {arguments}")).stdout
}

fn from(results: &str, arguments: &str) -> Ran {
    run(&mut command(&format!("compare {arguments} --from -")), results)
}

fn methods(arguments: &str) -> Vec<String> {
    let name = |record: &Value| {
        let parts = ["algorithm", "heuristic"].map(|field| record[field].as_str());
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    search(&format!("compare --format json {arguments}")).records().iter().map(name).collect()
}

/// The words of each line of the tables, but for the times.
fn figures(tables: &str) -> Vec<String> {
    let blocks = tables.split("\n\n").filter(|block| !block.starts_with("Seconds"));
    let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    blocks.flat_map(str::lines).map(words).collect()
}

/// The results for `traffic00.txt` by BFS, as if its file had this name.
fn renamed(source: &str) -> String {
    let line = json_of("puzzles/traffic00.txt --algorithm bfs");
    line.replace("\"puzzles/traffic00.txt\"", &json!(source).to_string())
}

#[test]
fn by_default_bfs_meets_each_heuristic_that_is_cheap_and_suits_the_puzzle() {
    let tiles =
        ["bfs", "astar zero", "astar displaced", "astar manhattan", "astar linear-conflict"];
    assert_eq!(methods("puzzles/fifteen00.json"), tiles);
    let diagonal = ["bfs", "astar zero", "astar euclidean", "astar octile"];
    assert_eq!(methods("puzzles/maze00.txt --neighbours 8"), diagonal);
}

#[test]
fn lists_multiply_and_name_each_method_once() {
    needs_python!();
    let lists =
        "--algorithm greedy,ucs --algorithm astar,ucs --heuristic better,0 --heuristic blocking";
    assert_eq!(
        methods(&format!("puzzles/traffic00.txt {lists}")),
        ["greedy better", "greedy blocking", "ucs", "astar better", "astar blocking"]
    );
    let program = "python3 examples/blocking.py";
    assert_eq!(
        methods(&format!("puzzles/traffic00.txt --heuristic zero --heuristic-cmd '{program}'")),
        ["bfs", "astar zero", &format!("astar {program}")]
    );
    assert_eq!(
        methods("puzzles/traffic00.txt --heuristic better --weight 3"),
        ["bfs", "astar better", "wastar better"]
    );
}

#[test]
fn options_that_would_do_nothing_are_refused() {
    for (arguments, cause) in [
        ("--algorithm bfs,dfs --heuristic better", "bfs takes no heuristic"),
        ("--algorithm astar --weight 2", "takes no weight"),
        ("--plot chart.png", "name a .svg file"),
        ("--from puzzles/graph00.json", "runs nothing"),
    ] {
        let ran = search(&format!("compare puzzles/traffic00.txt {arguments}"));
        assert!(ran.code == 2 && ran.stdout.is_empty() && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn each_run_is_the_one_that_solving_makes() {
    for mut record in search(&format!("compare {FILES} --tie-break fifo --format json")).records() {
        let text = |field: &str| record[field].as_str().unwrap_or("zero").to_owned();
        let [file, algorithm, heuristic] = ["source", "algorithm", "heuristic"].map(text);
        let method = format!("--algorithm {algorithm} --heuristic {heuristic} --tie-break fifo");
        let alone = search(&format!("{file} {method} --format json")).records().remove(0);
        record["seconds"] = alone["seconds"].clone();
        assert_eq!(record, alone);
    }
}

#[test]
fn the_branching_factor_is_that_of_a_uniform_tree() {
    let factor = |depth: usize, expanded: u64| {
        let mut record = Record::default();
        (record.moves, record.expanded) = (Some(vec![String::new(); depth]), expanded);
        branching_factor(&record).map(|factor| format!("{factor:.4}"))
    };
    assert_eq!(factor(3, 3 + 9 + 27).unwrap(), "3.0000");
    assert_eq!(factor(5_000, 5_000).unwrap(), "1.0000");
    assert_eq!(factor(2, 1).unwrap(), "0.6180");
    assert_eq!(factor(1, 0).unwrap(), "0.0000");
    assert_eq!(factor(0, 0), None);
}

#[test]
fn a_blind_search_of_a_hard_board_is_a_marked_cell() {
    let ran = search(&format!("compare {HARD} --algorithm bfs"));
    assert_eq!(ran.code, 3);
    let lines = figures(&ran.stdout);
    assert_eq!(lines[..3], ["Moves (fifteen)", "bfs", "--board limit"]);
    assert!(lines.contains(&"--board >1000000".to_owned()), "{ran:?}");
}

#[test]
fn a_dearer_solution_is_marked_and_costs_get_a_table() {
    let lines = figures(&search("compare puzzles/graph00.json --algorithm bfs,ucs").stdout);
    assert_eq!(lines[3..6], ["Cost (graph)", "bfs ucs", "puzzles/graph00.json 13* 9"]);
    assert_eq!(lines.last().unwrap(), "*: not proven optimal");
}

#[test]
fn a_bad_file_is_reported_once_and_stops_nothing() {
    let ran = search("compare missing.txt puzzles/traffic00.txt --heuristic blocking");
    assert_eq!((ran.code, ran.stderr.matches("error").count()), (2, 2), "{ran:?}");
    assert!(figures(&ran.stdout).contains(&"puzzles/traffic00.txt 101 27".to_owned()));
    assert!(ran.stdout.contains("invalid: missing.txt: cannot be read"));
}

#[test]
fn a_finished_run_is_written_while_the_next_goes_on() {
    let endless =
        format!("compare {HARD} --algorithm greedy,iddfs --heuristic manhattan --timeout 1h");
    let mut child =
        command(&format!("{endless} --format json")).stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let is_running = child.try_wait().unwrap().is_none();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(is_running && first.contains(r#""status":"solved""#), "{first}");
}

#[test]
fn pieces_in_any_order_make_the_direct_table_and_plot() {
    let folder = tempfile::tempdir().unwrap();
    let plot = |name: &str| folder.path().join(name).display().to_string();
    let direct = search(&format!("compare {FILES} --max-nodes 90 --plot '{}'", plot("a.svg")));
    let results = json_of(&format!("{FILES} --max-nodes 90"));
    let backwards = results.lines().rev().collect::<Vec<_>>().join("\r\n\r\n");
    let gathered = from(&format!("\u{feff}{backwards}"), &format!("--plot '{}'", plot("b.svg")));

    assert_eq!((direct.code, gathered.code, &*gathered.stderr), (3, 3, ""));
    assert_eq!(figures(&gathered.stdout), figures(&direct.stdout));
    let [one, other] = ["a.svg", "b.svg"].map(|name| std::fs::read_to_string(plot(name)).unwrap());
    assert_eq!(one, other);
    // A mark for each run, as some method solved each puzzle, and one for each line of the legend.
    let legend = one.matches("fifteen: ").count() + one.matches("traffic: ").count() + 1;
    assert_eq!(one.matches("<circle").count(), results.lines().count() + legend);
}

#[test]
fn files_are_sorted_as_people_count() {
    let ran = from(&["b10", "b9", "a"].map(renamed).concat(), "");
    assert_eq!(figures(&ran.stdout)[2..5], ["a 7", "b9 7", "b10 7"]);
}

#[test]
fn a_line_may_be_cut_anywhere_and_have_the_next_appended() {
    let line = json_of("puzzles/graph01.json --algorithm ucs");
    for cut in 1..line.len() - 1 {
        let text = format!("{}{line}{}", &line[..cut], &line[..cut]);
        let entries: Vec<_> = read_results(Input::from_text("r", text)).collect();
        assert!(
            matches!(entries[..], [Ok(Entry::CutOff(1)), Ok(Entry::Run(_)), Ok(Entry::CutOff(2))]),
            "{cut}: {entries:?}"
        );
    }
    let ran = from(&format!("{line}{}", &line[..40]), "");
    assert_eq!((ran.code, &*ran.stderr), (0, "warning: -:2: a run was cut off, and is left out\n"));
}

#[test]
fn of_a_repeated_run_the_one_that_got_furthest_is_kept() {
    let bfs =
        |limit: u32| json_of(&format!("puzzles/traffic00.txt --algorithm bfs --max-nodes {limit}"));
    let (short, longer, whole) = (bfs(5), bfs(50), bfs(500));
    for (results, kept) in [
        ([&short, &whole, &whole], &whole),
        ([&whole, &longer, &short], &whole),
        ([&short, &longer, &short], &longer),
    ] {
        let ran = from(&results.map(String::as_str).concat(), "--format json");
        assert_eq!(&ran.stdout, kept);
        assert!(ran.stderr.contains("2 repeated runs"), "{ran:?}");
    }
}

#[test]
fn two_puzzles_of_one_name_are_not_merged_silently() {
    let boards = ["[[2,3],[1,0]]", "[[1,2],[0,3]]"];
    let results = boards.map(|board| json_of(&format!("--board {board} --algorithm bfs")));
    let ran = from(&results.concat(), "");
    assert!(ran.code == 2 && ran.stderr.contains("two different results"), "{ran:?}");
}

#[test]
fn other_rules_get_other_tables_and_other_settings_other_columns() {
    let variants = ["", "--metric slides", "--tie-break lifo", "--duplicates lazy"];
    let results = variants.map(|variant| {
        json_of(&format!("puzzles/traffic00.txt --algorithm astar --heuristic blocking {variant}"))
    });
    assert!(["rules", "tie_break", "duplicates"].iter().all(|field| !results[0].contains(field)));
    let ran = from(&results.concat(), "");
    assert_eq!((ran.code, &*ran.stderr), (0, ""));
    assert_eq!(figures(&ran.stdout)[1], "astar astar (lazy) astar (lifo)");
    assert!(ran.stdout.contains("Moves (traffic, metric slides)"));
}

#[test]
fn a_missing_piece_shows() {
    let results = renamed("a") + &json_of("puzzles/traffic00.txt --algorithm ucs");
    assert_eq!(figures(&from(&results, "").stdout)[2], "a 7 not run");
}

#[test]
fn what_is_not_a_run_is_an_error_that_loses_no_run() {
    let ran = from(&format!("job 7 started\n{{\"a\":1}}\n{}", renamed("a")), "");
    assert_eq!((ran.code, &*figures(&ran.stdout)[2]), (2, "a 7"));
    assert!(ran.stderr.contains("-:1:1") && ran.stderr.contains("2 lines"), "{ran:?}");
    assert_eq!(from("", "").code, 2);
}

#[test]
fn from_is_also_the_start_on_a_map() {
    let ends = "--from 3,1 puzzles/maze00.txt --algorithm bfs --format json";
    let (compared, solved) = (search(&format!("compare {ends}")), search(ends));
    assert_eq!(compared.code, 0, "{compared:?}");
    assert_eq!(compared.records()[0]["moves"], solved.records()[0]["moves"]);
    assert_eq!(compared.records()[0]["rules"], json!({"from": "3,1"}));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    let names = [" =1", "+1", "-1", "=SUM(A1)", "@a", "a,\"b\""];
    let csv = from(&names.map(renamed).concat(), "--format csv").stdout;
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let expanded = reader.headers().unwrap().iter().position(|name| name == "expanded").unwrap();
    let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
    let sources: Vec<_> = rows.iter().map(|row| &row[0]).collect();
    assert_eq!(sources, ["' =1", "'+1", "'-1", "'=SUM(A1)", "'@a", "a,\"b\""]);
    assert!(rows.iter().all(|row| &row[expanded] == "101"));
}

#[test]
fn names_stay_text_in_markdown_svg_and_a_terminal() {
    let name = "<b>|*x*&\u{1b}";
    let results = renamed(name).replace("\"bfs\"", &json!(name).to_string());
    let markdown = from(&results, "--format markdown").stdout;
    assert!(markdown.contains(r"| \<b\>\|\*x\*\&\\u{1b} | 7 |"), "{markdown}");

    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("plot.svg");
    let text = from(&results, &format!("--plot '{}'", plot.display())).stdout;
    let svg = std::fs::read_to_string(plot).unwrap();
    assert!(svg.contains("&lt;b&gt;|*x*&amp;") && !(svg + &text).contains('\u{1b}'));
}

#[test]
fn by_depth_gives_the_means_of_the_runs_of_each_length() {
    let boards = search("generate --game fifteen --size 3x3 --moves 6 --count 3 --seed 1").stdout
        + "\n"
        + &search("generate --game fifteen --size 3x3 --moves 14 --count 2 --seed 1").stdout;
    let compare = |options: &str| {
        run(
            &mut command(&format!(
                "compare - --game fifteen --algorithm greedy,astar --heuristic displaced {options}"
            )),
            &boards,
        )
    };
    let (runs, rows) =
        (compare("--format json").records(), compare("--by-depth --format json").records());
    let lengths: Vec<_> = rows.iter().map(|row| json!([row["length"], row["puzzles"]])).collect();
    assert_eq!(json!(lengths), json!([[6, 3], [6, 3], [14, 2], [14, 2]]));
    let text = compare("--by-depth").stdout;
    for row in &rows {
        let length = usize::try_from(row["length"].as_u64().unwrap()).unwrap();
        // Greedy search may find a longer solution.
        let own = runs.iter().filter(|it| {
            it["algorithm"] == row["algorithm"]
                && (it["index"].as_u64() > Some(3)) == (length == 14)
        });
        let generated: Vec<_> = own.map(|it| it["generated"].as_f64().unwrap()).collect();
        let mean = |values: Vec<f64>| values.iter().sum::<f64>() / row["puzzles"].as_f64().unwrap();
        // The b for which b + b² + ... + b^length is the number of nodes, in steps of 0.0001.
        let factor = |nodes: &f64| {
            let mut steps = (10_000..).map(|step| f64::from(step) / 10_000.0);
            steps.find(|b| (0..length).fold(0.0, |sum, _| (sum + 1.0) * b) >= *nodes).unwrap()
        };
        let factor = mean(generated.iter().map(factor).collect());
        assert!((row["generated_branching_factor"].as_f64().unwrap() - factor).abs() < 0.001);
        assert!(text.contains(&format!("{:.1}", mean(generated.clone()))), "{text}");
        assert!((row["generated"].as_f64().unwrap() - mean(generated)).abs() < 1e-9);
    }
}
