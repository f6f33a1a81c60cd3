//! Audits, against distances and faults that are known by other means.

#![cfg(feature = "cli")]

mod common;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use common::{puzzle, sample, search};
use proptest::prelude::*;
use puzzle_search::Problem;
use puzzle_search::analysis::Space;
use puzzle_search::engine::{Cancel, Limits, Stop};
use puzzle_search::lab::audit::{Report, audit};
use puzzle_search::puzzle::{Amount, AnyPuzzle, AnyState, Context, Error, HeuristicSource};
use serde_json::json;

const EIGHT: &str = "8 6 7\n2 5 4\n3 0 1";

fn outside(
    estimate: impl Fn(&AnyPuzzle, &AnyState) -> Option<f64> + Send + Sync + 'static,
) -> HeuristicSource {
    HeuristicSource::from_fn("mine", move |puzzle, state, _| Ok(estimate(puzzle, state)))
}

fn check(puzzle: &AnyPuzzle, heuristic: &HeuristicSource, limits: Limits) -> Report {
    audit(puzzle, heuristic, None, &Context::default().with_limits(limits)).unwrap()
}

/// Whether the moves with these names solve `puzzle`.
fn solves(puzzle: &AnyPuzzle, moves: &[String]) -> bool {
    let mut state = puzzle.start();
    for name in moves {
        let mut found = None;
        puzzle.successors(&state, |action, next, _| {
            if puzzle.name_move(&action) == *name {
                found = Some(next);
            }
        });
        state = found.expect(name);
    }
    puzzle.is_goal(&state)
}

/// Its mean distance, 21.97, is published (Reinefeld, 1993). Each tile is in each cell equally
/// often, which makes the mean Manhattan distance 14.
#[test]
fn the_eight_puzzle_has_its_known_size_and_mean_distance() {
    let report = check(&puzzle("fifteen", EIGHT, &[]), &"manhattan".into(), Limits::default());
    assert!(report.exhaustive && report.admissible && report.consistent && report.zero_at_goal);
    assert_eq!(report.states, 181_440);
    let closeness = report.closeness.unwrap();
    assert!((closeness.mean_distance - 21.97).abs() < 0.005, "{closeness:?}");
    assert!((closeness.mean_estimate - 14.0).abs() < 0.001, "{closeness:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Node 0 is the start and node 5 the goal. The edges may be free, parallel or loops.
    #[test]
    fn verdicts_on_graphs_agree_with_floyd_and_warshall(
        mut edges in prop::collection::vec((0..6_usize, 0..6_usize, 0..4_u32), 0..16),
        estimates in prop::array::uniform6(0..4_u32),
    ) {
        edges.extend((0..6).map(|node| (node, node, 1)));
        let mut far = [[f64::INFINITY; 6]; 6];
        for &(from, to, cost) in &edges {
            far[from][to] = if from == to { 0.0 } else { far[from][to].min(cost.into()) };
        }
        for (via, from, to) in (0..216).map(|n| (n / 36, n / 6 % 6, n % 6)) {
            far[from][to] = far[from][to].min(far[from][via] + far[via][to]);
        }
        let is_reached = |node: usize| far[0][node].is_finite();
        let too_high: Vec<_> =
            (0..6).filter(|&n| is_reached(n) && f64::from(estimates[n]) > far[n][5]).collect();
        let is_steep = |&(from, to, cost): &(usize, usize, u32)| {
            is_reached(from) && estimates[from] > cost + estimates[to]
        };

        let named: Vec<_> =
            edges.iter().map(|(from, to, cost)| json!([from.to_string(), to.to_string(), cost])).collect();
        let text = json!({"start": "0", "goals": ["5"], "directed": true, "edges": named});
        let table = outside(move |graph, node| {
            Some(estimates[graph.draw(node).parse::<usize>().unwrap()].into())
        });
        let report = check(&puzzle("graph", &text.to_string(), &[]), &table, Limits::default());

        prop_assert_eq!(report.states, (0..6).filter(|&node| is_reached(node)).count());
        prop_assert_eq!(report.admissible, too_high.is_empty());
        prop_assert_eq!(report.consistent, !edges.iter().any(is_steep));
        prop_assert_eq!(report.zero_at_goal, !is_reached(5) || estimates[5] == 0);
        if let Some(example) = report.counterexamples.admissible {
            let least = too_high.iter().map(|&node| far[node][5]).fold(f64::INFINITY, f64::min);
            prop_assert_eq!(example.states, too_high.len());
            prop_assert_eq!(example.distance, Some(Amount::of(least)));
            prop_assert_eq!(example.moves.unwrap().last().unwrap_or(&example.board).clone(), "5");
        }
    }
}

#[test]
fn a_counterexample_reads_back_and_its_moves_solve_it() {
    for (game, file) in [("traffic", "traffic00.txt"), ("rushhour", "rushhour00.txt")] {
        let three = outside(|puzzle, state| Some(if puzzle.is_goal(state) { 0.0 } else { 3.0 }));
        let report = check(&puzzle(game, &sample(file), &[]), &three, Limits::default());
        let example = report.counterexamples.admissible.unwrap();
        assert_eq!(example.distance, Some(Amount::Whole(1)));
        assert!(solves(&puzzle(game, &example.board, &[]), &example.moves.unwrap()));
    }
}

#[test]
fn calling_a_solvable_board_a_dead_end_is_an_overestimate() {
    let hopeless = outside(|puzzle, state| puzzle.is_goal(state).then_some(0.0));
    let report = check(&puzzle("fifteen", "2 3\n1 0", &[]), &hopeless, Limits::default());
    let example = report.counterexamples.admissible.unwrap();
    assert_eq!((example.states, example.estimate), (11, None));
}

#[test]
fn rounding_is_forgiven_but_a_small_real_excess_is_not() {
    let line = |cost: f64, estimate: f64| {
        let text =
            json!({"start": "S", "goals": ["G"], "directed": true, "edges": [["S", "G", cost]]});
        let mine =
            outside(move |graph, node| Some(if graph.is_goal(node) { 0.0 } else { estimate }));
        let report = check(&puzzle("graph", &text.to_string(), &[]), &mine, Limits::default());
        (report.admissible, report.consistent)
    };
    assert_eq!(line(0.3, 0.1 + 0.2), (true, true));
    assert_eq!(line(0.3, 0.300_01), (false, false));
    assert_eq!(line(1e9, 1e9 + 1.0), (false, false));
}

/// The perfect heuristic is exact on a state only if the sample has its true distance.
#[test]
fn a_sample_has_exact_distances_and_is_the_same_every_time() {
    let tiles = puzzle("fifteen", "6 7 5 4\n3 2 1 0", &[]);
    let space = Space::enumerate(&tiles, &Limits::default()).unwrap();
    let distance = |number| (space.state(number).clone(), space.distance(number).map(|d| d.0));
    let truth: HashMap<_, _> = (0..space.len()).map(distance).collect();
    assert!(truth[&tiles.start()].is_some());
    let asked = Arc::new(Mutex::new(Vec::new()));
    let log = asked.clone();
    let perfect = outside(move |puzzle, state| {
        log.lock().unwrap().push(puzzle.draw(state));
        truth[state]
    });

    // The lower limit leaves too little for A*, so the sample is around a longer solution.
    for (most, is_enough) in [(20_000, true), (3_000, false)] {
        let run = || {
            let report = check(&tiles, &perfect, Limits::default().max_nodes(most));
            (report, std::mem::take(&mut *asked.lock().unwrap()))
        };
        let (report, boards) = run();
        assert!(!report.exhaustive && report.admissible && report.consistent);
        assert_eq!(report.passed(), is_enough, "{report:?}");
        assert!(report.exact_distances > 20, "{report:?}");
        assert_eq!(report.closeness.unwrap().exact, report.exact_distances - 1);
        assert_eq!((report, boards), run());
    }
}

#[test]
fn a_sample_finds_a_fault_on_a_four_by_four_board() {
    let board = "--board '[[5,1,3,4],[2,0,7,8],[9,6,10,12],[13,14,11,15]]' --max-nodes 5000";
    let ran = search(&format!("audit {board} --heuristic displaced --against manhattan"));
    assert_eq!(ran.code, 1, "{ran:?}");
    assert!(ran.stdout.contains("a sample with exact distances"));
    assert!(ran.stdout.contains("Admissible: yes, on the sample"));
    assert!(ran.stdout.contains("Dominates manhattan: no"));
}

#[test]
fn a_large_unsolvable_space_is_sampled_for_consistency() {
    let hopeless = puzzle("fifteen", "2 1 3\n4 5 6\n7 8 0", &[]);
    let report = check(&hopeless, &"manhattan".into(), Limits::default().max_nodes(2_000));
    assert!(!report.exhaustive && report.consistent && report.closeness.is_none());
    assert!(report.states > 20);
}

#[test]
fn a_limit_is_never_a_verdict() {
    let ran = search("audit --board '[[8,6,7],[2,5,4],[3,0,1]]' --max-nodes 5 --format json");
    assert_eq!((ran.code, &ran.records()[0]["status"]), (3, &json!("limit")));
    assert!(ran.records()[0].get("admissible").is_none());

    let cancel = Cancel::default();
    cancel.cancel();
    let context = Context::default().with_limits(Limits::default().cancelled_by(cancel));
    let result = audit(&puzzle("fifteen", EIGHT, &[]), &"zero".into(), None, &context);
    assert_eq!(result, Err(Error::Stopped(Stop::Cancelled)));
}

#[test]
fn dominance_shows_a_board_where_it_is_strict() {
    let run = |one: &str, other: &str| {
        let ran = search(&format!(
            "audit puzzles/traffic00.txt --heuristic {one} --against {other} --format json"
        ));
        (ran.code, ran.records().remove(0))
    };
    let (code, better) = run("better", "blocking");
    assert_eq!((code, &better["dominates"]), (0, &json!(true)));
    let higher = &better["higher"];
    assert!(higher["estimate"].as_u64() > higher["against"]["estimate"].as_u64());

    let (code, worse) = run("blocking", "better");
    assert_eq!((code, &worse["dominates"]), (1, &json!(false)));
    assert_eq!(worse["counterexamples"]["dominates"]["board"], higher["board"]);

    let (code, same) = run("blocking", "0");
    assert_eq!((code, same.get("higher")), (0, None));
}

#[test]
fn equality_is_told_from_strict_dominance() {
    for (pair, dominance, whole, line) in [
        ("better --against blocking", "strict", "blocking: yes; higher on", " dominating blocking"),
        ("blocking --against 0", "equal", "blocking: not strictly; the two", " equal to blocking"),
        ("zero --against blocking", "none", "blocking: no, lower on", "blocking: no, lower on"),
    ] {
        let audit =
            |more| search(&format!("audit puzzles/traffic00.txt {more} --heuristic {pair}"));
        let record = audit("--format json").records().remove(0);
        assert_eq!(record["dominance"], dominance);
        assert_eq!(record["dominates"], dominance != "none");
        assert!(audit("").stdout.contains(whole), "{pair}");
        assert!(audit("puzzles/rushhour00.txt").stdout.contains(line), "{pair}");
    }
}

#[test]
fn an_estimate_too_large_to_compare_exactly_is_no_pass() {
    let audit = |estimate: u64| {
        let graph = json!({
            "start": "S", "goals": ["G"], "directed": true,
            "edges": [["S", "G", 1_u64 << 53]], "estimates": {"S": estimate},
        });
        search(&format!("audit --board '{graph}'"))
    };
    let too_high = audit((1 << 53) + 1);
    assert!(too_high.code == 2 && too_high.stderr.contains("2^53"), "{too_high:?}");
    assert_eq!(audit((1 << 53) - 1).code, 0);
}

#[test]
fn an_inconsistent_heuristic_passes_and_its_move_is_shown() {
    let ran = search("audit puzzles/graph01.json");
    assert_eq!(ran.code, 0);
    assert!(ran.stdout.contains("Admissible: yes\nConsistent: no"), "{ran:?}");
    let step = "Park\nEstimate 7. The move Bridge costs 1.5, and leads to\nBridge\nEstimate 1.";
    assert!(ran.stdout.contains(step), "{ran:?}");
}

#[test]
fn a_program_that_overestimates_fails() {
    needs_python!();
    let run = |per_car: u32| {
        let program = format!("'python3 examples/blocking.py {per_car}'");
        search(&format!("audit puzzles/traffic00.txt --heuristic-cmd {program} --against blocking"))
    };
    assert_eq!(run(1).code, 0);
    let ran = run(2);
    assert_eq!(ran.code, 1);
    assert!(ran.stdout.contains("Estimate 3. The true distance is 2: "), "{ran:?}");
}

#[test]
fn one_bad_file_does_not_stop_the_rest() {
    let ran = search("audit missing.txt puzzles/field.map.scen puzzles/maze00.txt --format json");
    let statuses: Vec<_> = ran.records().iter().map(|record| record["status"].clone()).collect();
    assert_eq!(statuses, ["invalid", "passed", "passed", "passed", "passed", "passed"]);
    assert_eq!(ran.code, 2);
}
