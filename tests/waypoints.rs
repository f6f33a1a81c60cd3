//! Visiting several places: against brute force, and through each command.

#![cfg(feature = "cli")]

mod common;

use common::{command, puzzle, run, sample, search, setup};
use puzzle_search::engine::{Algorithm, Limits, Status};
use puzzle_search::lab::play::{Hint, Session};
use puzzle_search::puzzle::{AnyPuzzle, Context, Picture, Request, Role, Setup};
use puzzle_search::{Cost, Problem, games, report, testkit};
use rand_mt::Mt64;
use serde_json::{Value, json};

type Edge = (usize, usize, f64);

fn numbers(seed: u64) -> impl FnMut(usize) -> usize {
    let mut twister = Mt64::new(seed);
    move |count| usize::try_from(twister.next_u32()).unwrap() % count
}

/// Floyd-Warshall, and then every order of the places.
fn brute_force(
    size: usize,
    edges: &[Edge],
    start: usize,
    places: &[usize],
    goals: &[usize],
) -> f64 {
    fn best(cost: &[Vec<f64>], at: usize, left: &[usize], goals: &[usize]) -> f64 {
        let first = (0..left.len()).map(|index| {
            let rest = [&left[..index], &left[index + 1..]].concat();
            cost[at][left[index]] + best(cost, left[index], &rest, goals)
        });
        let end = goals.iter().map(|&goal| cost[at][goal]).reduce(f64::min);
        first.reduce(f64::min).or(end).unwrap_or(0.0)
    }
    let mut cost = vec![vec![f64::INFINITY; size]; size];
    for (from, to, own) in edges.iter().copied().chain((0..size).map(|at| (at, at, 0.0))) {
        cost[from][to] = own.min(cost[from][to]);
    }
    for (via, from, to) in
        (0..size.pow(3)).map(|at| (at / size / size, at / size % size, at % size))
    {
        cost[from][to] = cost[from][to].min(cost[from][via] + cost[via][to]);
    }
    best(&cost, start, places, goals)
}

/// Checks the default method and `anytime` against `truth`, and every state with the test kit.
fn assert_solves(game: &str, text: &str, options: &[(&str, &str)], truth: f64) {
    let read = puzzle(game, text, options);
    assert_eq!(read.why_unsolvable().is_some(), truth.is_infinite(), "{text} {options:?}");
    for request in [Request::default(), Request::default().algorithm(Algorithm::Anytime)] {
        let outcome = read.solve(&request, &Context::default()).unwrap().outcome;
        let is_right = match &outcome.status {
            Status::Solved(found) => found.optimal && (found.cost.0 - truth).abs() < 1e-6,
            Status::Unsolvable => truth.is_infinite() && outcome.counts.expanded == 0,
            Status::Stopped(_) => false,
        };
        assert!(is_right, "{outcome:?}, not {truth}\n{text} {options:?}");
    }
    let checked = testkit::check(games::catalog().game(game).unwrap(), text, &setup(options));
    checked.unwrap_or_else(|fault| panic!("{fault}\n{text} {options:?}"));
}

#[test]
fn random_graphs_have_the_cost_of_the_best_order() {
    for seed in 0..120 {
        let mut random = numbers(seed);
        let (is_directed, unit) = (seed % 2 == 0, [1.0, 10.0][random(2)]);
        let pairs = (0..49).map(|at| (at / 7, at % 7)).filter(|(a, b)| is_directed || a <= b);
        let mut edges: Vec<Edge> = Vec::new();
        for (from, to) in pairs {
            edges.extend((random(3) == 0).then(|| (from, to, random(9).to_f64() / unit)));
        }
        // A place may be the start or a goal, and may be named twice.
        let places: Vec<_> = (0..=random(4)).map(|_| random(7)).collect();
        let goals: Vec<_> = (0..random(3)).map(|_| random(7)).collect();
        let nodes: Vec<_> = (0..7).collect();
        let file = json!({
            "start": 0, "visit": places, "goals": goals, "directed": is_directed, "nodes": nodes, "edges": edges,
        });
        let back = edges.iter().filter(|_| !is_directed).map(|&(a, b, cost)| (b, a, cost));
        let both: Vec<_> = edges.iter().copied().chain(back).collect();
        assert_solves("graph", &file.to_string(), &[], brute_force(7, &both, 0, &places, &goals));
    }
}

#[test]
fn random_grids_have_the_cost_of_the_best_order() {
    for seed in 0..60 {
        let mut random = numbers(seed);
        let (is_terrain, has_diagonals) = (seed % 2 == 0, seed % 3 == 0);
        let mut cost = || if is_terrain { random(4) } else { random(4).min(1) };
        let mut costs: Vec<_> = (0..16).map(|_| cost()).collect();
        let (start, goals) = (random(16), (0..random(2)).map(|_| random(16)).collect::<Vec<_>>());
        let places: Vec<_> = (0..=random(3)).map(|_| random(16)).collect();
        for &cell in [start].iter().chain(&goals).chain(&places) {
            costs[cell] = 1 + usize::from(is_terrain);
        }
        let edge = |at: usize| {
            let (a, b) = (at / 16, at % 16);
            let (rows, cols) = ((a / 4).abs_diff(b / 4), (a % 4).abs_diff(b % 4));
            let is_open =
                [a, b, a / 4 * 4 + b % 4, b / 4 * 4 + a % 4].iter().all(|&it| costs[it] > 0);
            let is_near = rows + cols == 1 || (has_diagonals && (rows, cols) == (1, 1));
            (is_open && is_near).then(|| (a, b, costs[b].to_f64() * (rows + cols).to_f64().sqrt()))
        };
        let truth =
            brute_force(16, &(0..256).filter_map(edge).collect::<Vec<_>>(), start, &places, &goals);

        let word = |&cost: &usize| match cost {
            0 => "#".to_owned(),
            _ if is_terrain => cost.to_string(),
            _ => ".".to_owned(),
        };
        let rows = costs.chunks(4).map(|row| row.iter().map(word).collect::<Vec<_>>().join(" "));
        let named = |cells: &[usize]| {
            cells.iter().map(|at| format!("{},{}", at % 4, at / 4)).collect::<Vec<_>>().join(" ")
        };
        let [from, visit, to] = [named(&[start]), named(&places), named(&goals)];
        let ways = if has_diagonals { "8" } else { "4" };
        let options = [
            ("wall", "none"),
            ("neighbours", ways),
            ("from", &from),
            ("visit", &visit),
            ("to", &to),
        ];
        let text = rows.collect::<Vec<_>>().join("\n");
        assert_solves("grid", &text, &options[..4 + goals.len()], truth);
    }
}

#[test]
fn the_shipped_puzzles_are_sound() {
    testkit::assert_sound(&games::grid::game(), &sample("dots00.lay"));
    testkit::assert_sound(&games::graph::game(), &sample("errands.json"));
}

fn record(arguments: &str, input: &str) -> Value {
    let ran = run(&mut command(&format!("{arguments} --format json")), input);
    ran.records().pop().unwrap_or_else(|| panic!("{ran:?}"))
}

#[test]
fn a_maze_full_of_dots_is_proven_and_a_stopped_search_has_a_bound() {
    let proven = record("puzzles/dots01.lay --max-nodes 5000", "");
    assert_eq!((&proven["cost"], &proven["optimal"]), (&json!(113), &json!(true)));
    let stopped = record("puzzles/dots01.lay --algorithm anytime --max-nodes 20", "");
    assert_eq!(stopped["optimal"], false);
    assert!(
        stopped["lower_bound"].as_u64() >= Some(99)
            && stopped["cost"].as_u64() >= proven["cost"].as_u64()
    );
}

#[test]
fn there_may_be_1024_places() {
    let corridor = |dots: usize| {
        let wall = "%".repeat(dots + 3);
        format!("{wall}\n%..P{}%\n{wall}\n", ".".repeat(dots - 2))
    };
    let context = Context::default().with_limits(Limits::default().max_nodes(5));
    let request = Request::default().algorithm(Algorithm::Anytime);
    let answer = puzzle("grid", &corridor(1024), &[]).solve(&request, &context).unwrap();
    assert_eq!(answer.outcome.solution().map(|found| found.actions.len()), Some(1026));
    let refused = games::grid::game().parse(&corridor(1025), &Setup::default()).unwrap_err();
    assert!(refused.to_string().contains("at most 1024 places"));
}

#[test]
fn berkeley_lists_east_before_west() {
    let layout = "%%%%%\n%.P.%\n%%%%%\n";
    assert_eq!(record("- --algorithm bfs", layout)["moves"][0], "left");
    assert_eq!(record("- --algorithm bfs --convention berkeley", layout)["moves"][0], "right");
}

#[test]
fn each_notation_is_recognised() {
    for (text, options, cost) in [
        ("%%%%%%%%\n%.oP1G.%\n%GG 2oo%\n%%%%%%%%", "", 7),
        ("#######\n#. P .#\n#######", "", 6),
        ("%%%%%%%\n%. P .%\n%%%%%%%%", "", 6),
        ("layout: \"\"\"\n%%%\n%.%\n%P%\n%.%\n%%%\n\"\"\"\n", "", 3),
        ("%%%%%%%\n%. P .%\n%%%%%%%", "--to 3,1", 8),
        ("%%%%%%%\n%. P .%\n%%%%%%%", "--visit 2,1", 1),
        ("%%%%%%%\n%  P .%\n%%%%%%%", "--visit '(2, 1), (1, 1)'", 6),
        ("#######\n#o.S.o#\n#..G..#\n#######", "", 9),
        ("oooo\nS..o\no..G", "", 8),
        ("ooo\noSo\nooo", "", 8),
        ("ooooo\noS.Go\nooooo", "", 2),
        ("S1 o5 2\n1 # 1\no2 1 1", "", 9),
        ("A B 1\nB C 2\nB D 4", "--from A --visit C,D --directed false", 9),
        ("1 2 1\n2 3 2", "--from 1 --visit [2,3] --directed true --form edge-list", 3),
        ("Goo\n0 1 0\n0 1 0\n0 0 0", "--from 0,0 --to 2,0 --wall 1", 6),
        ("Goo\n\n0 1 0\n0 1 0\n0 0 0", "--from 0,0 --to 2,0 --wall 1", 6),
        (
            r#"{"start": "A", "directed": true, "edges": [["A", "B, b", 2], ["B, b", "C", 3]]}"#,
            r#"--visit '["C", "B, b"]'"#,
            5,
        ),
    ] {
        assert_eq!(record(&format!("- {options}"), text)["cost"], cost, "{text}");
    }
    let two = "So\n\n####\n#So#\n####\n\n#####\n#S.o#\n#####\n";
    let two = run(&mut command("- --format json"), two).records();
    assert_eq!(two.iter().map(|one| one["cost"].as_u64()).collect::<Vec<_>>(), [Some(1), Some(2)]);
}

#[test]
fn a_mistake_is_named() {
    let huge = r#"{"start": "A", "directed": true, "edges": [["A", "B", 9007199254740993]]}"#;
    for (arguments, input, words) in [
        ("puzzles/maze00.txt --visit 0,0", "", "--visit 0,0 is a wall"),
        ("puzzles/maze00.txt --visit '1,1 99,1'", "", "--visit 99,1 is outside"),
        ("puzzles/maze00.txt --visit 1,1,3,3", "", "`1,1,3,3` is not X,Y"),
        ("puzzles/errands.json --visit Baker,Libary", "", "Library"),
        ("puzzles/dots00.lay --heuristic manhattan", "", "it has zero, remaining, farthest, mst"),
        ("generate --game graph --visit A", "", "--visit needs a FILE"),
        ("- --game grid", "######\n#P..G#\n######", "only between walls of `%`"),
        ("- --visit B", huge, "too large"),
        ("-", "%%%%%%%\n%. S .%\n%%%%%%%", "needs `P`"),
        ("-", "%%%%%\n% P %\n%%%%%", "no dot `.`"),
        ("-", "%%%%%%\n%. P .%\n%%%%%%", "this row has 7 cells"),
    ] {
        let ran = run(&mut command(arguments), input);
        assert!(ran.code == 2 && ran.stderr.contains(words), "{arguments}: {ran:?}");
    }
    let fork = "A B 1\nA C 1";
    let unsolvable = record("- --from A --visit B,C --directed true", fork);
    assert!(unsolvable.to_string().contains("no path leads from B to C, or from C to B"));
}

#[test]
fn verify_reads_what_solving_prints_and_the_compass() {
    let maze = "puzzles/maze00.txt --from 3,1 --visit '1,5 5,1'";
    for arguments in ["puzzles/dots00.lay", "puzzles/errands.json", maze] {
        let printed = search(arguments).stdout;
        assert_eq!(
            record(&format!("verify {arguments} -"), &printed)["optimal"],
            true,
            "{printed}"
        );
    }
    let moves = record("puzzles/dots00.lay", "")["moves"].to_string().replace('"', "'");
    let compass = [("up", "North"), ("down", "South"), ("left", "West"), ("right", "East")];
    let moves = compass.iter().fold(moves, |text, (own, theirs)| text.replace(own, theirs));
    assert_eq!(record("verify puzzles/dots00.lay -", &moves)["optimal"], true);

    let errands = |path| record("verify puzzles/errands.json -", path);
    assert_eq!(errands("Home Square Market Library Baker Home")["cost"], 17);
    let early = errands("Home -> Baker -> Home");
    assert_eq!(
        (&early["solved"], &early["board"]),
        (&json!(false), &json!("Home [Library, Market]"))
    );

    let read = puzzle("grid", &sample("maze00.txt"), &[("from", "3,1"), ("visit", "1,5 5,1")]);
    let found = read.solve(&Request::default(), &Context::default()).unwrap().outcome;
    let boards: Vec<_> = found.solution().unwrap().states.iter().map(|it| read.draw(it)).collect();
    assert_eq!(record(&format!("verify {maze} -"), &boards.join("\n\n"))["optimal"], true);
}

#[test]
fn a_hint_needs_no_search_through_all_the_sets() {
    let ring: Vec<_> = (0..60).map(|at| format!("n{at} n{} 1", (at + 1) % 60)).collect();
    let places = (1..60).map(|at| format!("n{at}")).collect::<Vec<_>>().join(",");
    let on_ring = [("from", "n0"), ("directed", "false"), ("visit", &places)];
    let open = "type octile\nheight 3\nwidth 3\nmap\n...\n...\n...\n";
    for (name, text, options, first, left) in [
        ("graph", ring.join("\n"), &on_ring[..], "n1", 58),
        ("grid", open.to_owned(), &[("from", "0,0"), ("visit", "2,2 0,1")], "down", 2),
        ("grid", sample("dots01.lay"), &[], "up", 112),
    ] {
        let game = games::catalog().game(name).unwrap().clone();
        let mut session = Session::new(&game, &setup(options), puzzle(name, &text, options));
        assert!(session.choose(first));
        let context = Context::default()
            .with_limits(Limits::default().max_nodes(if name == "graph" { 500 } else { 5000 }));
        let Hint::Route(route) = session.hint(&context).unwrap() else { panic!("{text}") };
        assert_eq!((route.choices.len(), route.optimal), (left, true));
    }
}

fn after(read: &AnyPuzzle, moves: &[&str]) -> puzzle_search::puzzle::AnyState {
    moves.iter().fold(read.start(), |state, name| read.state_after(&state, name).unwrap())
}

#[test]
fn a_state_shows_the_places_that_are_left() {
    let maze = puzzle("grid", &sample("dots00.lay"), &[]);
    let state = after(&maze, &["down", "down", "left", "right"]);
    let expected = json!({"at": [5, 5], "left": [[1, 1], [9, 1], [9, 5]], "goal": null});
    assert_eq!(maze.to_json(&state), expected.to_string());
    let Picture::Tray { pieces, .. } = maze.picture(&state) else { panic!("it is a tray") };
    let dots = pieces.iter().filter(|piece| piece.role == Role::Goal).map(|it| (it.col, it.row));
    assert_eq!(dots.collect::<Vec<_>>(), [(1, 1), (9, 1), (9, 5)]);
    assert_eq!(
        report::notebook::position(&maze, &state, &[]).matches(r#"width="3.60""#).count(),
        3
    );

    let graph = puzzle("graph", &sample("errands.json"), &[]);
    let state = after(&graph, &["Baker", "Home"]);
    let expected = json!({"at": "Home", "left": ["Library", "Market"], "goals": ["Home"]});
    assert_eq!(graph.to_json(&state), expected.to_string());
    assert_eq!(report::notebook::position(&graph, &state, &[]).matches("to visit").count(), 2);
}

#[test]
fn an_order_tells_states_on_one_node_apart() {
    let order = record("puzzles/errands.json --order", "")["order"].clone();
    assert_eq!(order[0], "Home [Baker, Library, Market]");
    assert_eq!(order.as_array().unwrap().last().unwrap(), "Home []");
    let printed = search("puzzles/errands.json --order").stdout;
    assert_eq!(record("verify puzzles/errands.json --order -", &printed)["correct"], true);
}

#[test]
fn a_counterexample_is_drawn_on_the_maze() {
    needs_python!();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.py");
    std::fs::write(&file, "def h(state):\n    return 2 * len(state['left'])\n").unwrap();
    let mut audit = command("audit - --heuristic");
    let ran = run(audit.arg(format!("{}:h", file.display())), "%%%%%%\n%P ..%\n%%%%%%\n");
    assert!(ran.code == 1 && ran.stdout.contains("#..So#"), "{ran:?}");
}

#[test]
fn an_audit_overlooks_the_rounding_of_long_decimals() {
    let roots = "A B 1.4142135623730951\nB C 1.7320508075688772\nC D 3.1622776601683795";
    for name in ["farthest", "mst"] {
        let audit = format!("audit - --directed true --from A --to D --visit C --heuristic {name}");
        assert_eq!(run(&mut command(&audit), roots).code, 0, "{name}");
    }
}

#[test]
fn a_heuristic_for_dots_works_on_a_layout_with_one_dot() {
    let one = puzzle("grid", "%%%%\n%P.%\n%%%%", &[]);
    let left = |state| serde_json::from_str::<Value>(&one.to_json(&state)).unwrap()["left"].take();
    assert_eq!([left(one.start()), left(after(&one, &["right"]))], [json!([[2, 1]]), json!([])]);
}

#[test]
fn an_order_may_list_the_places_of_a_state_in_any_order() {
    let graph = "--board 'S B 1 / B A 1' --directed true --from S --visit A,B --order -";
    for start in ["S [A, B]", "S [B, A]", "S [a,b]"] {
        let marking = record(&format!("verify {graph}"), &format!("{start}, B [A], A []"));
        assert_eq!(marking["correct"], true, "{start}");
    }
}
