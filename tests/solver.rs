//! The tables of algorithms and options, the default method, and advice.

#![cfg(feature = "cli")]

mod common;

use std::time::Duration;

use common::{puzzle, sample, search};
use puzzle_search::engine::{self, Algorithm, Cancel, Limits, MemoryBudget, Status, Stop};
use puzzle_search::lab::Record;
use puzzle_search::message::Mention;
use puzzle_search::puzzle::{
    Amount, AnyPuzzle, Context, Error, HeuristicSource, NamedHeuristic, Puzzle, Setup, Stage,
};
use puzzle_search::solver::{Effect, OPTIONS, Request, Suggestion};
use puzzle_search::{Heuristic, Problem, games, heuristic};

/// A walk along a line with 40 detours at each step. Iterative deepening never ends, and `anytime` ends at once.
struct Line(fn() -> Vec<Stage>);

const LENGTH: u32 = 30;

impl Problem for Line {
    /// The distance walked, and a number that tells the paths apart.
    type State = (u32, u64);
    type Action = u64;
    type Cost = u32;

    fn start(&self) -> (u32, u64) {
        (0, 0)
    }

    fn is_goal(&self, &(at, _): &(u32, u64)) -> bool {
        at == LENGTH
    }

    fn successors(&self, &(at, path): &(u32, u64), mut visit: impl FnMut(u64, (u32, u64), u32)) {
        (0..40).for_each(|way| visit(way, (at + 1, path.wrapping_mul(41).wrapping_add(way)), 1));
    }
}

impl Puzzle for Line {
    fn draw(&self, state: &(u32, u64)) -> String {
        format!("{state:?}")
    }

    fn name_move(&self, way: &u64) -> String {
        way.to_string()
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        let left = heuristic::from_fn(|&(at, _): &(u32, u64)| LENGTH - at).consistent();
        vec![NamedHeuristic::new("left", "", move |_| left)]
    }

    fn plan(&self) -> Vec<Stage> {
        self.0()
    }
}

#[test]
fn under_a_time_limit_the_default_finds_what_anytime_finds() {
    const ENDLESS: Algorithm = Algorithm::IterativeDeepening;
    let plans: [fn() -> Vec<Stage>; 3] = [
        || vec![Stage::new(ENDLESS, "zero")],
        || {
            vec![
                Stage::new(ENDLESS, "zero").max_nodes(u64::MAX / 2),
                Stage::new(ENDLESS, "zero"),
                Stage::new(Algorithm::Anytime, "left"),
            ]
        },
        || vec![Stage::new(Algorithm::Dfs, "zero")],
    ];
    for plan in plans {
        let context =
            Context::default().with_limits(Limits::default().timeout(Duration::from_secs(2)));
        let answer = AnyPuzzle::new(Line(plan)).solve(&Request::default(), &context).unwrap();
        let found = answer.outcome.solution().map(|found| (found.actions.len(), found.optimal));
        assert_eq!(found, Some((30, true)), "{:?}", plan());
    }
}

#[test]
fn every_algorithm_keeps_every_limit_on_a_puzzle() {
    let level = puzzle("sokoban", &sample("sokoban05.xsb"), &[]);
    let cancel = Cancel::default();
    cancel.cancel();
    for &algorithm in Algorithm::ALL {
        for (limits, expected) in [
            (Limits::default().max_nodes(20), Stop::Nodes),
            (Limits::default().timeout(Duration::ZERO), Stop::Time),
            (Limits::default().cancelled_by(cancel.clone()), Stop::Cancelled),
            (Limits::default().memory(MemoryBudget::new(100)), Stop::Memory),
        ] {
            let mut request = Request::default().heuristic("zero");
            request.backtrack = Some(true);
            let request = request.adapted_to(algorithm);
            let outcome =
                level.solve(&request, &Context::default().with_limits(limits)).unwrap().outcome;
            assert!(
                matches!(outcome.status, Status::Stopped(stop) if stop == expected),
                "{algorithm}: {outcome:?}"
            );
            assert!(outcome.counts.expanded <= 20, "{algorithm}");
        }
    }
}

#[test]
fn every_value_of_every_option_is_used_ignored_or_refused_as_the_table_says() {
    let tiles = puzzle("fifteen", &sample("fifteen01.txt"), &[]);
    let context = Context::default().with_limits(Limits::default().max_nodes(300));
    let record = |request: &Request| {
        let mut record = Record::new(&tiles, &tiles.solve(request, &context).unwrap());
        record.seconds = 0.0;
        record
    };
    for option in OPTIONS {
        let number =
            option.range.is_some().then_some(if option.key == "cooling" { "0.5" } else { "3" });
        for value in option.choices.iter().map(|choice| choice.0).chain(number) {
            for &algorithm in Algorithm::ALL {
                let plain = Request::default().algorithm(algorithm);
                let mut request = plain.clone();
                option.set(&mut request, value).unwrap();
                let (effect, case) =
                    (option.effect_on(algorithm, &request), (algorithm, option.key, value));
                assert_eq!(
                    request.check_settings_apply().is_err(),
                    effect == Effect::Refused,
                    "{case:?}"
                );
                let found = record(&request.adapted_to(algorithm));
                if effect == Effect::Used && option.changes_results {
                    let shown = found.settings.get(option.key).or(option.default_value());
                    assert_eq!(shown.as_deref(), Some(value), "{case:?}");
                    let json = serde_json::to_string(&found).unwrap();
                    assert_eq!(
                        serde_json::from_str::<Record>(&json).unwrap().settings,
                        found.settings
                    );
                } else if effect != Effect::Used {
                    assert_eq!(found, record(&plain), "{case:?}");
                }
            }
        }
    }
}

#[test]
fn a_name_from_a_book_suggests_ours() {
    for (given, ours) in [
        ("ids", "iddfs"),
        ("A*", "astar"),
        ("IDA*", "idastar"),
        ("dijkstra", "ucs"),
        ("BFS", "bfs"),
        ("uniform_cost_search", "ucs"),
        ("bidirectonal", "bidirectional"),
    ] {
        let ran = search(&format!("--algorithm '{given}' puzzles/traffic00.txt"));
        assert!(
            ran.code == 2 && ran.stderr.contains(&format!("did you mean `{ours}`?")),
            "{ran:?}"
        );
    }
    assert!(Algorithm::from_name("quantum").unwrap_err().contains("bfs, dfs, iddfs"));
}

#[test]
fn advice_is_data_that_a_front_end_words() {
    let tiles = puzzle("fifteen", &sample("fifteen05.txt"), &[]);
    let context = Context::default().with_limits(Limits::default().max_nodes(10));
    let answer = tiles.solve(&Request::default().algorithm(Algorithm::Bfs), &context).unwrap();
    let record = Record::new(&tiles, &answer).worded(|_| "X".to_owned());
    assert_eq!(
        record.advice.unwrap().suggestions.last(),
        Some(&Suggestion::RaiseLimit(Stop::Nodes))
    );
    let message = record.message.unwrap();
    assert!(message.ends_with("a larger X") && !message.contains("--"), "{message}");
}

#[test]
fn text_from_a_file_is_never_taken_for_an_option() {
    let setup = Setup::default().with("from", "--to").with("to", "B").with("directed", "true");
    let error =
        Error::from(games::graph::game().parse("A B 1\nB C 2", &setup).unwrap_err()).to_message();
    assert!(error.as_str().contains("--to"), "{error}");
    assert_eq!(error.mentions().collect::<Vec<_>>(), [&Mention::option("from")]);
}

#[test]
fn a_result_says_what_an_external_heuristic_must_be() {
    let jam = puzzle("traffic", &sample("traffic00.txt"), &[]);
    let message = |algorithm, option: Option<(usize, &str)>| {
        let mut request = Request::default()
            .algorithm(algorithm)
            .heuristic(HeuristicSource::from_fn("mine", |_, _, _| Ok(Some(0.0))));
        if let Some((row, value)) = option {
            OPTIONS[row].set(&mut request, value).unwrap();
        }
        Record::new(&jam, &jam.solve(&request, &Context::default()).unwrap())
            .advice
            .map(|advice| advice.cause)
    };
    let row = |key| OPTIONS.iter().position(|option| option.key == key).unwrap();
    assert_eq!(message(Algorithm::AStar, None).unwrap(), "optimal if your heuristic is admissible");
    assert_eq!(
        message(Algorithm::AStar, Some((row("duplicates"), "lazy"))).unwrap(),
        "optimal if your heuristic is consistent"
    );
    assert_eq!(message(Algorithm::AStar, Some((row("goal_test"), "generated"))), None);
    assert_eq!(message(Algorithm::Greedy, None), None);
}

/// It keeps only the move of this number. On a [`Line`] any one move is enough.
struct Only(u64);

impl Heuristic<Line> for Only {
    type Memo = ();

    fn estimate(&self, _: &Line, _: &(u32, u64)) -> Option<u32> {
        Some(0)
    }

    fn moves(&self, line: &Line, state: &(u32, u64), mut visit: impl FnMut(u64, (u32, u64), u32)) {
        line.successors(state, |way, next, cost| {
            if way == self.0 {
                visit(way, next, cost);
            }
        });
    }
}

#[test]
fn the_maximum_of_heuristics_keeps_the_pruning_of_one() {
    fn generated(heuristic: impl Heuristic<Line>) -> Option<u64> {
        let outcome = engine::astar(&Line(Vec::new), heuristic)
            .limits(&Limits::default().max_nodes(100))
            .run();
        outcome.solution().map(|_| outcome.counts.generated)
    }
    assert_eq!(generated(heuristic::max(Only(1), heuristic::Zero)), Some(30));
    assert_eq!(generated(heuristic::max(heuristic::Zero, Only(1))), Some(30));
    // No move is in both lists.
    assert_eq!(generated(heuristic::max(Only(1), Only(2))), Some(30));
}

#[test]
fn a_heuristic_that_a_limit_stopped_proves_nothing() {
    let text = r#"{"start": "S", "goals": ["G"], "directed": true,
                   "edges": [["S", "G", 10], ["S", "A", 1], ["A", "G", 1]]}"#;
    let graph = puzzle("graph", text, &[]);
    let record = |slow_node: &'static str| {
        let heuristic = HeuristicSource::from_fn("slow", move |graph, node, _| {
            if graph.draw(node) == slow_node { Err(Stop::Time.into()) } else { Ok(Some(0.0)) }
        });
        let answer = graph.solve(&Request::default().heuristic(heuristic), &Context::default());
        Record::new(&graph, &answer.unwrap())
    };
    let (solved, stopped) = (record("A"), record("G"));
    assert_eq!((solved.cost, solved.message), (Some(Amount::Whole(10)), None));
    assert_eq!(
        (stopped.limit.as_deref(), stopped.start_estimate),
        (Some("time"), Some(Amount::Whole(0)))
    );
}
