//! Every set of rules against a model that keeps whole paths in a list, and the marking of orders.

#![cfg(feature = "cli")]

mod common;

use common::{command, puzzle, run, search};
use puzzle_search::engine::{self, Algorithm, Convention, Duplicates, GoalTest};
use puzzle_search::frontier::TieBreak;
use puzzle_search::lab::Record;
use puzzle_search::lab::trace::{Detail, Line, mark_beginning, mark_order, trace};
use puzzle_search::puzzle::{AnyPuzzle, Context, Input, Request};
use serde_json::json;

const NAMES: [char; 7] = ['S', 'G', 'D', 'A', 'K', 'B', 'C'];
const MOST_NODES: u64 = 60;

struct Exam {
    edges: Vec<(char, char, u32)>,
    estimates: [u32; 7],
}

type Rules = (Algorithm, TieBreak, Duplicates, GoalTest);

impl Exam {
    /// Small costs make ties. One graph in three has unit costs, and one in two a weak heuristic.
    fn new(seed: u32) -> Self {
        let mut dice = rand_mt::Mt::new(seed);
        let mut below = |count: u32| dice.next_u32() % count;
        let mut edges = vec![('S', 'D', 1), ('K', 'G', 1)];
        for (from, to) in NAMES.into_iter().flat_map(|from| NAMES.map(|to| (from, to))) {
            let is_new = !edges.iter().any(|edge| (edge.0, edge.1) == (from, to));
            if is_new && below(if (from, to) == ('S', 'G') { 12 } else { 3 }) == 0 {
                edges.push((from, to, if seed.is_multiple_of(3) { 1 } else { below(5) }));
            }
        }
        let estimates = NAMES.map(|name| if name == 'G' { 0 } else { below(2 + seed % 2 * 4) });
        edges.extend(['A', 'B', 'C'].map(|name| ('G', name, 1)));
        Self { edges, estimates }
    }

    fn h(&self, name: char) -> u32 {
        self.estimates[NAMES.iter().position(|&one| one == name).unwrap()]
    }

    fn puzzle(&self) -> AnyPuzzle {
        let estimates: serde_json::Map<_, _> =
            NAMES.map(|name| (name.into(), self.h(name).into())).into_iter().collect();
        let text = json!({"start": "S", "goals": ["G"], "directed": true, "edges": self.edges, "estimates": estimates});
        puzzle("graph", &text.to_string(), &[])
    }

    /// The order, unless it takes too many nodes.
    fn model(&self, (algorithm, ties, duplicates, test): Rules) -> Option<String> {
        let is_blind = matches!(algorithm, Algorithm::Bfs | Algorithm::Dfs);
        let by_name = matches!(ties, TieBreak::Name | TieBreak::Path);
        let end = |path: &str| path.chars().last().unwrap();
        let (mut frontier, mut closed) = (vec![("S".to_owned(), 0)], Vec::<(char, u32)>::new());
        let mut order = String::new();
        for _ in 0..MOST_NODES {
            let key = |&at: &usize| {
                let (path, g): &(String, u32) = &frontier[at];
                let h = if algorithm.is_informed() { self.h(end(path)) } else { 0 };
                let f = if algorithm == Algorithm::Greedy { h } else { g + h };
                match ties {
                    _ if algorithm == Algorithm::Bfs => (0, 0, String::new(), at),
                    _ if algorithm == Algorithm::Dfs => (0, 0, String::new(), !at),
                    TieBreak::LowH => (f, h, String::new(), at),
                    TieBreak::Lifo => (f, 0, String::new(), !at),
                    TieBreak::Name => (f, 0, end(path).into(), at),
                    TieBreak::Path => (f, 0, path.clone(), at),
                    _ => (f, 0, String::new(), at),
                }
            };
            let Some(next) = (0..frontier.len()).min_by_key(key) else { return Some(order) };
            let (path, g) = frontier.remove(next);
            if duplicates == Duplicates::Lazy && closed.iter().any(|one| one.0 == end(&path)) {
                continue;
            }
            order.push(end(&path));
            if end(&path) == 'G' {
                return Some(order);
            }
            closed.push((end(&path), g));
            let mut moves: Vec<_> = self.edges.iter().filter(|edge| edge.0 == end(&path)).collect();
            if is_blind && by_name {
                moves.sort_by_key(|edge| {
                    if algorithm == Algorithm::Dfs { !u32::from(edge.1) } else { edge.1.into() }
                });
            }
            if (algorithm, ties) == (Algorithm::Dfs, TieBreak::Listed) {
                moves.reverse();
            }
            for &(_, to, cost) in moves {
                let shut = closed.iter().filter(|one| one.0 == to).map(|one| one.1).min();
                let waiting = frontier.iter().find(|one| end(&one.0) == to).map(|one| one.1);
                let is_better = waiting.or(shut).is_none_or(|old| !is_blind && g + cost < old);
                let is_queued = match duplicates {
                    Duplicates::Eager => is_better,
                    Duplicates::NoReopen => is_better && shut.is_none(),
                    Duplicates::Lazy => shut.is_none(),
                    Duplicates::Path => !path.contains(to),
                    _ => true,
                };
                if is_queued && to == 'G' && test == GoalTest::Generated {
                    return Some(order + "G");
                } else if is_queued {
                    let replaces = matches!(duplicates, Duplicates::Eager | Duplicates::NoReopen);
                    frontier.retain(|one| !replaces || end(&one.0) != to);
                    frontier.push((format!("{path}{to}"), g + cost));
                }
            }
        }
        None
    }
}

fn all_rules() -> Vec<Rules> {
    use Algorithm::{AStar, Bfs, Dfs, Greedy, UniformCost};
    let mut all = Vec::new();
    for algorithm in [Bfs, Dfs, UniformCost, Greedy, AStar] {
        for &ties in TieBreak::ALL {
            for &duplicates in Duplicates::ALL {
                all.extend(GoalTest::ALL.iter().map(|&test| (algorithm, ties, duplicates, test)));
            }
        }
    }
    all
}

fn request((algorithm, ties, duplicates, test): Rules) -> Request {
    let mut request = Request::default().algorithm(algorithm);
    (request.tie_break, request.duplicates, request.goal_test) =
        (Some(ties), Some(duplicates), Some(test));
    request
}

#[test]
fn every_set_of_rules_gives_the_models_order_and_claims_only_what_is_true() {
    let context = Context::default().with_limits(engine::Limits::default().max_nodes(MOST_NODES));
    let (mut compared, mut proven) = (0, 0);
    for seed in 0..36 {
        let (exam, puzzle) = (Exam::new(seed), Exam::new(seed).puzzle());
        let optimum = engine::uniform_cost(&puzzle).run().solution().map(|found| found.cost.0);
        for rules in all_rules() {
            let Some(expected) = exam.model(rules) else { continue };
            let (mut request, mut removed) = (request(rules), Vec::new());
            let unwatched = Record::new(&puzzle, &puzzle.solve(&request, &context).unwrap());
            let traced = trace(&puzzle, &request, Detail::default(), &context, |line| {
                if let Line::Step(row) = line {
                    removed.extend((!row.copy).then_some(row.removed.node));
                }
            });
            request.order = true;
            let order = puzzle.solve(&request, &context).unwrap().order.unwrap();
            assert_eq!([order.concat(), removed.concat()], [&*expected; 2], "{seed} {rules:?}");
            let timeless = |mut record: Record| {
                record.seconds = 0.0;
                record
            };
            assert_eq!(timeless(traced.unwrap()), timeless(unwatched.clone()), "{seed} {rules:?}");
            let [cost, bound] = [unwatched.cost, unwatched.lower_bound]
                .map(|it| it.map(puzzle_search::puzzle::Amount::to_f64));
            assert!(
                bound <= optimum && (!unwatched.optimal || cost == optimum),
                "{seed} {rules:?}"
            );
            (compared, proven) = (compared + 1, proven + u32::from(unwatched.optimal));
        }
    }
    assert!(compared > 7000 && proven > 1500, "{compared} {proven}");
}

#[test]
fn a_marking_finds_the_first_wrong_step_and_the_rules_that_fit() {
    for (seed, rules) in (0..).zip(all_rules().into_iter().step_by(7)) {
        let (exam, usual) =
            (Exam::new(seed), (rules.0, TieBreak::LowH, Duplicates::Eager, GoalTest::Removed));
        let Some((answer, key)) = exam.model(rules).zip(exam.model(usual)) else { continue };
        let given = Input::from_text("", answer.clone());
        let found =
            mark_order(&exam.puzzle(), &request(usual), given, &Context::default()).unwrap();
        let wrong =
            (0..answer.len().max(key.len())).find(|&at| answer.get(at..=at) != key.get(at..=at));
        assert_eq!(
            (found.first_wrong, found.reason.is_some()),
            (wrong.map(|at| at + 1), wrong.is_some())
        );
        let fitting = all_rules()
            .into_iter()
            .filter(|other| other.0 == rules.0 && exam.model(*other).as_ref() == Some(&answer));
        let options: Vec<_> = fitting
            .map(|(_, ties, duplicates, test)| {
                format!(
                    "--tie-break {} --duplicates {} --goal-test {}",
                    ties.name(),
                    duplicates.name(),
                    test.name()
                )
            })
            .collect();
        let mut listed =
            found.matches.iter().filter(|one| !one.starts_with("--convention")).peekable();
        assert!(listed.peek().is_some() && listed.all(|one| options.contains(one)), "{rules:?}");
    }
}

#[test]
fn a_wrong_step_is_explained() {
    for (options, answer, words) in [
        ("", "S A", "Step 2 is wrong: A and C tie at f = 8, and C has the lower h."),
        ("--tie-break name", "S C", "A comes first by name"),
        ("", "S C G", "G is in the frontier with f = 13, but B has the lower f = 8"),
        ("", "S E", "E is not in the frontier yet"),
        ("", "S C S", "S was expanded already"),
        ("", "S Q", "there is no node Q"),
        ("", "S C B A D E", "Step 7 is wrong: the goal must be listed too"),
        ("", "S C B A D E G F", "Step 8 is wrong: the search ends before this step"),
        ("--algorithm bfs", "S A B C G", "It would be right with:\n  --convention aima\n"),
        ("--algorithm bfs --convention aima", "S A B C D E G", "as soon as it generates the goal"),
        ("--algorithm dfs", "S A", "C entered the frontier after A"),
        ("--algorithm dfs --tie-break listed", "S C", "in the puzzle's order, so A comes before C"),
    ] {
        let ran = search(&format!("verify puzzles/graph00.json --order {options} '{answer}'"));
        assert!(ran.code == 1 && ran.stdout.contains(words), "{answer}: {ran:?}");
    }
}

#[test]
fn an_order_is_read_as_students_type_it() {
    let mut utf16 = vec![0xff, 0xfe];
    utf16.extend("S C B A D E G\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    let typed = [
        "SCBADEG",
        "s, c, b, a, d, e, g.",
        "# Ada\nAnswer: S -> C → B-A – D; E G # I think",
        "['S', 'C', 'B', 'A', 'D', 'E', 'G']",
        "1. S\n2. C\n3) B\n4. A\n5. D\n6. E\n7. G\n",
        "Name: Ada\nOrder: S C B A D E G\nThank you",
        "Name: Ada\nS C B A D E G",
        "Order of expansion: S C B A\nD E G\nPath: S A D E G",
        "**Order:** `S C B A D E G`",
        "* S\n* C\n* B\n* A\n* D\n* E\n* G",
    ];
    for arguments in
        ["graph00.json SCBADEG S-C-B-A-D-E-G 'S C B A D E G.'", "fifteen00.json 'S0 S1 S3 S4 S5'"]
    {
        let ran = run(&mut command(&format!("verify --order puzzles/{arguments}")), "");
        assert_eq!(ran.code, 0, "{ran:?}");
    }
    let missing = run(&mut command("verify --order puzzles/graph00.json 'student one'"), "");
    assert!(missing.code == 2 && missing.stderr.contains("no order in it"), "{missing:?}");
    for answer in typed.map(Vec::from).into_iter().chain([utf16]) {
        let ran = run(&mut command("verify puzzles/graph00.json - --order"), &answer);
        assert_eq!(
            (ran.code, &*ran.stdout),
            (0, "Correct.\n"),
            "{}",
            String::from_utf8_lossy(&answer)
        );
    }
}

#[test]
fn what_order_prints_is_right_both_as_an_order_and_as_a_solution() {
    let names =
        ["New York", "New", "a-b", "Lyon, FR", "q'", "7", "#1", "\"", "Order: x", "é.", "a", "A"];
    let edges: Vec<_> = names.windows(2).collect();
    let folder = tempfile::tempdir().unwrap();
    let graph = folder.path().join("graph.json");
    std::fs::write(
        &graph,
        json!({"start": names[0], "goals": ["A"], "directed": true, "edges": edges}).to_string(),
    )
    .unwrap();
    for file in [graph.to_str().unwrap(), "puzzles/maze00.txt", "puzzles/traffic00.txt"] {
        for style in ["", "--quiet", "--format json"] {
            let printed = search(&format!("'{file}' --algorithm bfs --order {style}")).stdout;
            for check in ["--order --algorithm bfs", "--shortest"] {
                let ran = run(&mut command(&format!("verify '{file}' - {check}")), &printed);
                assert_eq!(ran.code, 0, "{file} {style} {check}: {ran:?}");
            }
        }
    }
}

#[test]
fn an_explicit_rule_overrides_a_convention_and_results_state_them() {
    let records = search("compare puzzles/graph01.json --heuristic table --convention aima --tie-break name --format json").records();
    let rules = |run: &serde_json::Value| {
        json!([run["tie_break"], run["duplicates"], run["goal_test"], run["optimal"]])
    };
    let expected =
        [json!(["name", null, "generated", false]), json!(["name", "no-reopen", null, false])];
    assert_eq!(records.iter().map(rules).collect::<Vec<_>>(), expected);
    assert_eq!(search("puzzles/graph01.json --algorithm idastar --convention aima").code, 2);
}

#[test]
fn numbers_go_by_value_and_a_tree_search_keeps_to_its_limit() {
    let board =
        r#"'{"0": ["10", "x", "9"], "9": ["0"]}' --from 0 --to x --directed true --tie-break name"#;
    assert!(
        search(&format!("--board {board} --algorithm bfs --order"))
            .stdout
            .contains("Order: 0 9 10 x\n")
    );
    let endless =
        search(&format!("--board {board} --algorithm dfs --duplicates tree --max-nodes 60000"));
    assert_eq!(endless.code, 3);
}

#[test]
fn a_start_that_is_a_goal_ends_a_search_that_tests_early() {
    let line = puzzle_search::problem::from_fn(0, |n: &u32| [n + 1], |&n| n == 1 || n == 9);
    let outcome = engine::bfs(&line).starts([0, 9]).goal_test(GoalTest::Generated).run();
    assert_eq!(outcome.solution().unwrap().states, [9]);
}

#[test]
fn iterative_deepening_takes_successors_by_name_if_asked() {
    let board =
        r#"'{"S": ["B", "A"], "B": ["G"]}' --from S --to G --directed true --algorithm iddfs"#;
    for (rule, order) in [
        ("", "S S B A S B G"),
        ("--tie-break name", "S S A B S A B G"),
        ("--tie-break listed", "S S B A S B G"),
    ] {
        assert!(
            search(&format!("--board {board} --order {rule}"))
                .stdout
                .contains(&format!("Order: {order}\n"))
        );
    }
    let marked = search(&format!("verify --board {board} --order 'S S A B S A B G'")).stdout;
    assert!(marked.ends_with("right with:\n  --tie-break name\n"), "{marked}");
}

/// A course's graph search: the path, the states whose successors it asks for, and the copies that
/// it drops. With `keeps_first`, no state is queued twice.
fn course_search<S: Copy + Eq>(
    (start, goal): (S, S),
    successors: impl Fn(S) -> Vec<(S, u32)>,
    priority: impl Fn(S, u32, i64) -> i64,
    keeps_first: bool,
) -> (Vec<S>, u64, u64) {
    let (mut frontier, mut closed) = (vec![(0, vec![start], 0)], Vec::new());
    let (mut pushed, mut dropped) = (0, 0);
    while let Some(next) = (0..frontier.len()).min_by_key(|&at| frontier[at].0) {
        let (_, path, g) = frontier.remove(next);
        let state = path[path.len() - 1];
        if state == goal {
            return (path, closed.len() as u64, dropped);
        } else if closed.contains(&state) {
            dropped += 1;
            continue;
        }
        closed.push(state);
        for (to, cost) in successors(state) {
            let waits = frontier.iter().any(|node| node.1.last() == Some(&to));
            if !(closed.contains(&to) || keeps_first && waits) {
                pushed += 1;
                frontier.push((
                    priority(to, g + cost, pushed),
                    [&path[..], &[to]].concat(),
                    g + cost,
                ));
            }
        }
    }
    (Vec::new(), closed.len() as u64, dropped)
}

fn priority_of(algorithm: Algorithm, g: u32, h: u32, turn: i64) -> i64 {
    match algorithm {
        Algorithm::Bfs => turn,
        Algorithm::Dfs => -turn,
        Algorithm::UniformCost => g.into(),
        Algorithm::Greedy => h.into(),
        _ => (g + h).into(),
    }
}

fn under(convention: Convention, algorithm: Algorithm, puzzle: &AnyPuzzle) -> Record {
    let mut request = Request::default().algorithm(algorithm);
    request.convention = Some(convention);
    let context = Context::default();
    let record = Record::new(puzzle, &puzzle.solve(&request, &context).unwrap());
    let traced = trace(puzzle, &request, Detail::default(), &context, drop).unwrap();
    assert_eq!((&traced.moves, traced.explored), (&record.moves, record.explored));
    assert_eq!(record.settings.get("convention").as_deref(), Some(convention.name()));
    record
}

#[test]
fn each_convention_gives_the_path_and_the_count_of_its_course() {
    use Algorithm::{AStar, Bfs, Dfs, Greedy, UniformCost};
    let (mut copies, mut first_paths) = (0, 0);
    for seed in 0..150 {
        let (exam, puzzle) = (Exam::new(seed), Exam::new(seed).puzzle());
        let model = |algorithm, keeps_first| {
            let edges =
                |from| exam.edges.iter().filter(|e| e.0 == from).map(|e| (e.1, e.2)).collect();
            let priority = |node, g, turn| priority_of(algorithm, g, exam.h(node), turn);
            let (path, calls, dropped) = course_search(('S', 'G'), edges, priority, keeps_first);
            (path.iter().skip(1).collect::<String>(), calls, dropped)
        };
        let ours = |convention, algorithm| {
            let record = under(convention, algorithm, &puzzle);
            (record.moves.unwrap_or_default().concat(), record.expanded)
        };
        for algorithm in [Bfs, Dfs, UniformCost, Greedy, AStar] {
            let (path, calls, dropped) = model(algorithm, false);
            assert_eq!(ours(Convention::Berkeley, algorithm), (path.clone(), calls), "{seed}");
            assert_eq!(ours(Convention::Swarthmore, algorithm), (path, calls + dropped), "{seed}");
            copies += dropped;
        }
        let (path, calls, _) = model(Greedy, true);
        assert_eq!(ours(Convention::Aima, Greedy), (path.clone(), calls), "{seed}");
        let cheaper = request((Greedy, TieBreak::Fifo, Duplicates::NoReopen, GoalTest::Removed));
        let other = Record::new(&puzzle, &puzzle.solve(&cheaper, &Context::default()).unwrap());
        first_paths += u32::from(other.moves.unwrap_or_default().concat() != path);
    }
    assert!(copies > 100 && first_paths > 0, "{copies} {first_paths}");
}

#[test]
fn berkeley_goes_north_south_east_west_on_a_map() {
    let rows =
        ["%%%%%%%%%", "%   %   %", "% %   % %", "%   P   %", "% %% %% %", "%.      %", "%%%%%%%%%"];
    let maze = puzzle("grid", &rows.join("\n"), &[]);
    let steps = |(row, col): (usize, usize)| {
        let around = [(row - 1, col), (row + 1, col), (row, col + 1), (row, col - 1)];
        let open = around.into_iter().filter(|&(row, col)| rows[row].as_bytes()[col] != b'%');
        open.map(|cell| (cell, 1)).collect()
    };
    for algorithm in [Algorithm::Bfs, Algorithm::Dfs, Algorithm::UniformCost, Algorithm::AStar] {
        let priority = |(row, col): (usize, usize), g, turn| {
            let h = u32::try_from(row.abs_diff(5) + col.abs_diff(1)).unwrap();
            priority_of(algorithm, g, h, turn)
        };
        let (path, calls, _) = course_search(((3, 4), (5, 1)), steps, priority, false);
        let name = |two: &[(usize, usize)]| match (two[0], two[1]) {
            (from, to) if from.0 != to.0 => ["up", "down"][usize::from(to > from)],
            (from, to) => ["left", "right"][usize::from(to > from)],
        };
        let record = under(Convention::Berkeley, algorithm, &maze);
        assert_eq!(record.moves.unwrap(), path.windows(2).map(name).collect::<Vec<_>>());
        assert_eq!(record.expanded, calls, "{algorithm}");
    }
}

#[test]
fn names_go_by_the_alphabet_and_only_then_by_case() {
    let board =
        r#"'{"s": ["Goal", "b", "é", "C", "B", "a", "Z"]}' --from s --to é --directed true"#;
    for algorithm in ["bfs", "dfs", "ucs"] {
        let ran =
            search(&format!("--board {board} --algorithm {algorithm} --tie-break name --order"));
        assert!(ran.stdout.contains("Order: s a B b C Goal Z é\n"), "{ran:?}");
    }
}

#[test]
fn a_marking_never_denies_that_a_waiting_node_is_on_the_frontier() {
    let (context, mut copies) = (Context::default(), 0);
    for (seed, algorithm) in (0..12).zip([Algorithm::UniformCost, Algorithm::Dfs].iter().cycle()) {
        let puzzle = Exam::new(seed).puzzle();
        let request = request((*algorithm, TieBreak::Fifo, Duplicates::Lazy, GoalTest::Removed));
        let mut order = Vec::new();
        let check = |line| {
            let Line::Step(row) = line else { return };
            if row.copy || row.goal {
                return;
            }
            order.push(row.removed.node);
            for waiting in row.outlook.frontier {
                let answer = [&order[..], std::slice::from_ref(&waiting.node)].concat();
                let reason = mark_beginning(&puzzle, &request, &answer, &context).unwrap().reason;
                let reason = reason.unwrap_or_default();
                assert!(!reason.contains("not in the frontier"), "{seed} {answer:?}: {reason}");
                copies += u32::from(reason.contains("its copy is dropped"));
            }
        };
        trace(&puzzle, &request, Detail::default(), &context, check).unwrap();
    }
    assert!(copies > 10, "{copies}");
}
