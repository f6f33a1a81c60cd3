//! Limits outside the search loop: on a long solution, on tables, and on costs beyond 2^53.

#![cfg(feature = "cli")]

mod common;

use std::cell::Cell;
use std::time::Duration;

use common::{command, puzzle, run};
use puzzle_search::Problem;
use puzzle_search::engine::{self, Algorithm, HeuristicUse, Limits, MemoryBudget, Status, Stop};
use puzzle_search::heuristic::Zero;
use puzzle_search::lab::Record;
use puzzle_search::puzzle::{
    Amount, AnyPuzzle, Context, Error, HeuristicSource, NamedHeuristic, Puzzle, Request,
};
use serde_json::json;

const MIB: usize = 1 << 20;

/// A line of states, whose moves are much heavier than its nodes.
struct Corridor(u32);

impl Problem for Corridor {
    type State = u32;
    type Action = [u64; 32];
    type Cost = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, at: &u32) -> bool {
        *at == self.0
    }

    fn successors(&self, at: &u32, mut visit: impl FnMut([u64; 32], u32, u32)) {
        visit([0; 32], at + 1, 1);
    }
}

thread_local!(static BUILDS: Cell<u32> = const { Cell::new(0) });

impl Puzzle for Corridor {
    fn draw(&self, at: &u32) -> String {
        at.to_string()
    }

    fn name_move(&self, _: &[u64; 32]) -> String {
        "on".repeat(50)
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        let endless = |_: &Self, context: &Context| -> Result<Zero, Error> {
            context.tables.get("endless", &context.limits, || {
                BUILDS.set(BUILDS.get() + 1);
                loop {
                    context.limits.check()?;
                    std::thread::sleep(Duration::from_millis(1));
                }
            })?;
            Ok(Zero)
        };
        vec![NamedHeuristic::try_new("endless", "never built", endless).needs_table()]
    }
}

fn within(bytes: usize) -> Context {
    Context::default().with_limits(Limits::default().memory(MemoryBudget::new(bytes)))
}

/// A maze of `side` by `side` whose one path fills half of it.
fn winding(side: usize) -> String {
    let row = |row: usize| match row % 4 {
        1 => "#".repeat(side - 1) + ".",
        3 => ".".to_owned() + &"#".repeat(side - 1),
        _ => ".".repeat(side),
    };
    let rows = (0..side).map(row).collect::<Vec<_>>().join("\n");
    format!("S{}G\n", &rows[1..rows.len() - 1])
}

#[test]
fn a_solution_is_leased_for_as_long_as_it_lives() {
    let (corridor, limits) = (Corridor(20_000), within(8 * MIB).limits);
    let search = || engine::bfs(&corridor).limits(&limits).run();
    let first = search();
    assert!(first.solution().is_some());
    let second = search();
    assert!(matches!(second.status, Status::Stopped(Stop::Memory)));
    drop(first);
    assert!(search().solution().is_some());
}

#[test]
fn any_number_of_short_solutions_can_be_kept() {
    let (corridor, context) = (AnyPuzzle::new(Corridor(5)), within(MIB));
    let solve = |_| corridor.solve(&Request::default(), &context).unwrap();
    let answers: Vec<_> = (0..1000).map(solve).collect();
    assert!(answers.iter().all(|answer| answer.cost.is_some()));
}

#[test]
fn a_path_that_does_not_fit_is_a_memory_limit_at_every_stage() {
    let corridor = AnyPuzzle::new(Corridor(20_000));
    for algorithm in [Algorithm::Bfs, Algorithm::Anytime] {
        let record = |mebibytes| {
            let request = Request::default().algorithm(algorithm);
            Record::new(&corridor, &corridor.solve(&request, &within(mebibytes * MIB)).unwrap())
        };
        // Too little to recover it, to erase its types, and to name its moves.
        for stopped in [4, 8, 14].map(record) {
            assert_eq!((stopped.limit.as_deref(), stopped.cost), (Some("memory"), None));
            assert!(stopped.message.unwrap().starts_with("a solution was found"));
        }
        assert_eq!(record(24).cost, Some(Amount::Whole(20_000)));
    }
}

#[test]
fn a_record_keeps_the_memory_of_its_moves() {
    let (corridor, context) = (AnyPuzzle::new(Corridor(20_000)), within(24 * MIB));
    let record = || Record::new(&corridor, &corridor.solve(&Request::default(), &context).unwrap());
    let kept = record();
    assert_eq!(record().limit.as_deref(), Some("memory"));
    drop(kept);
    assert!(record().optimal);
}

#[test]
fn every_command_stops_at_a_path_that_does_not_fit() {
    let maze = winding(401);
    for (arguments, code, says) in [
        ("", 3, "in listing its moves"),
        ("--format json", 3, r#""limit":"memory""#),
        ("compare", 3, "out of memory"),
        ("view --algorithm bfs,dfs -o -", 0, r#""limit":"memory""#),
    ] {
        let limits = "--max-nodes 100000 --max-memory 14MiB --game grid -";
        let ran = run(&mut command(&format!("{arguments} {limits}")), &maze);
        assert!(ran.code == code && ran.stdout.contains(says), "{arguments}: {}", ran.stderr);
    }
    assert_eq!(run(&mut command("--max-memory 40MiB --game grid -"), &maze).code, 0);
}

#[test]
fn a_limit_that_ends_the_reading_is_no_fault_of_the_file() {
    let maze = winding(1001);
    for command_name in ["", "--format json", "compare", "audit", "trace", "view -o -"] {
        let ran = run(&mut command(&format!("{command_name} --max-memory 1MiB -")), &maze);
        let said = ran.stdout + &ran.stderr;
        assert!(ran.code == 3 && said.contains("memory"), "{command_name}: {said}");
        assert!(!said.contains("invalid"), "{command_name}: {said}");
    }
}

#[test]
fn long_solutions_that_fit_one_by_one_are_all_found_on_many_threads() {
    // The first takes longest, so the others are ready before their turn.
    let mazes = [401, 201, 201, 201, 201].map(winding).join("\n");
    let ran = run(&mut command("--max-memory 30MiB --threads 2 --game grid -"), mazes);
    assert_eq!((ran.code, ran.stdout.matches(" moves, ").count()), (0, 5), "{ran:?}");
}

#[test]
fn compare_keeps_no_more_runs_than_fit() {
    let boards = "[[1,2],[0,3]]\n".repeat(2000);
    let with = |format| {
        let arguments = format!("compare --algorithm bfs --max-memory 4MiB --format {format} -");
        run(&mut command(&arguments), &boards)
    };
    let (kept, streamed) = (with("csv"), with("json"));
    assert!(kept.code == 3 && kept.stderr.contains("memory ran out after"), "{}", kept.stderr);
    assert!((500..2000).contains(&kept.stdout.lines().count()));
    assert_eq!((streamed.code, streamed.records().len()), (0, 2000));
}

#[test]
fn a_table_that_ran_out_of_time_is_built_again_only_with_much_more() {
    let (corridor, context) = (AnyPuzzle::new(Corridor(3)), Context::default());
    let solve = |milliseconds| {
        let limits = Limits::default().timeout(Duration::from_millis(milliseconds));
        let request = Request::default().heuristic("endless");
        Record::new(&corridor, &corridor.solve(&request, &context.with_limits(limits)).unwrap())
    };
    for record in [100, 100, 50].map(solve) {
        assert_eq!(record.limit.as_deref(), Some("time"));
        assert!(record.message.unwrap().contains("`search tables build --heuristic endless"));
    }
    assert_eq!(BUILDS.get(), 1);
    solve(1500);
    assert_eq!(BUILDS.get(), 2);
}

#[test]
fn a_batch_without_its_table_says_how_to_build_it() {
    let cache = tempfile::tempdir().unwrap();
    let boards = "puzzles/fifteen05.txt ".repeat(4);
    for (name, times) in [("solve", 4), ("compare --algorithm astar", 1)] {
        let mut search = command(&format!("{name} --timeout 50ms --heuristic pdb-large {boards}"));
        let ran = run(search.env("XDG_CACHE_HOME", cache.path()), "");
        let advice = "`search tables build --heuristic pdb-large FILE` with the same game options";
        let advice = ran.stdout.matches(advice).count();
        assert!((ran.code, advice) == (3, times) && !ran.stdout.contains("anytime"), "{ran:?}");
    }
}

#[test]
fn a_path_is_not_optimal_because_a_float_cannot_tell_it_from_a_cheaper_one() {
    let outside = HeuristicSource::from_fn("outside", |_, _, _| Ok(Some(0.0)));
    for least in [1 << 53, (1 << 53) + 3, (1 << 60) + 255_u64] {
        let detour = json!([["S", "G", least + 1], ["S", "A", least], ["A", "G", 0]]);
        let parallel = json!([["S", "G", least + 1], ["S", "G", least]]);
        let crumbs = json!([
            ["S", "A", least - 1],
            ["A", "B", 1],
            ["B", "G", 1],
            ["S", "C", least],
            ["C", "G", 0]
        ]);
        for edges in [detour, parallel, crumbs] {
            let text = json!({"start": "S", "goals": ["G"], "directed": true, "edges": edges});
            let graph = puzzle("graph", &text.to_string(), &[]);
            for &algorithm in Algorithm::ALL.iter().filter(|&&one| one != Algorithm::HillClimbing) {
                let mut own = Request::default().algorithm(algorithm);
                own.weight = (algorithm == Algorithm::WeightedAStar).then_some(1.0);
                let mut answers = vec![graph.solve(&own, &Context::default())];
                answers.push(graph.observe(&own, &Context::default(), |_| {}));
                if algorithm.info().heuristic == HeuristicUse::Any {
                    answers.push(graph.solve(&own.heuristic(outside.clone()), &Context::default()));
                }
                for answer in answers {
                    let record = Record::new(&graph, &answer.unwrap());
                    let (Some(Amount::Whole(cost)), Some(Amount::Whole(bound))) =
                        (record.cost, record.lower_bound)
                    else {
                        panic!("{record:?}")
                    };
                    let claims = record.optimal || record.within_factor.is_some();
                    let is_true = cost == least || (cost == least + 1 && !claims);
                    assert!(is_true && bound <= least, "{edges}: {record:?}");
                }
            }
        }
    }
}
