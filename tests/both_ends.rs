//! `--algorithm bidirectional` on the built-in games, and a rough solution of any board of tiles.

#![cfg(feature = "cli")]

mod common;

use common::{command, puzzle, run, search, setup};
use puzzle_search::engine::{Algorithm, Limits};
use puzzle_search::puzzle::{Context, Request};
use puzzle_search::{Problem, games, testkit};
use rand_mt::Mt;

#[test]
fn terrain_and_one_way_edges_are_walked_backwards_at_their_own_cost() {
    let ends = [("from", "0,0"), ("to", "3,2"), ("neighbours", "8")];
    testkit::check(&games::grid::game(), "5 9 1 3\n2 # 7 2\n1 4 1 8", &setup(&ends)).unwrap();
    let free = r#"{"start": "S", "goals": ["G", "H"], "directed": true,
        "edges": [["S", "A", 0], ["A", "S", 0], ["A", "G", 2.5], ["H", "A", 0], ["S", "H", 3], ["X", "G", 0]]}"#;
    testkit::assert_sound(&games::graph::game(), free);
}

#[test]
fn a_trace_has_the_counts_of_solving_and_takes_turns() {
    for arguments in [
        "fifteen02.txt --heuristic manhattan",
        "fifteen01.txt",
        "graph00.json --heuristic table",
        "graph01.json",
        "maze01.txt --heuristic octile",
        "sokoban02.xsb --heuristic matching",
    ] {
        let arguments = format!("puzzles/{arguments} --algorithm bidirectional --format json");
        let (solved, mut events) = (
            search(&arguments).records().remove(0),
            search(&format!("trace {arguments}")).records(),
        );
        let end = events.pop().unwrap();
        for field in ["cost", "expanded", "generated", "peak_frontier", "heuristic"] {
            assert_eq!(end[field], solved[field], "{arguments}");
        }
        assert_eq!(
            (&solved["optimal"], &solved["explored"]),
            (&true.into(), &(events.len() - 1).into())
        );
        assert!(events[1..].iter().enumerate().all(|(at, step)| step["backward"] == (at % 2 == 1)));
        // Each step takes what the frontier of its own end had first.
        assert!(
            events[1..].windows(3).all(|steps| steps[0]["frontier"][0]["node"] == steps[2]["node"]),
            "{arguments}"
        );
        let last = events.iter().rfind(|step| step["meeting"].is_object()).unwrap();
        assert_eq!(last["meeting"]["cost"], solved["cost"]);
    }
}

#[test]
fn what_cannot_go_both_ways_is_told_why() {
    for (arguments, words) in [
        ("traffic00.txt", "needs `goals` and `predecessors`"),
        ("graph01.json --heuristic table", "consistent in both directions, and `table` is not"),
        ("graph00.json --tie-break name", "does not take --tie-break name"),
    ] {
        let ran = search(&format!("puzzles/{arguments} --algorithm bidirectional"));
        assert!(ran.code == 2 && ran.stderr.contains(words), "{ran:?}");
    }
    let stopped = search("puzzles/fifteen05.txt --algorithm bidirectional --max-nodes 99");
    assert!(stopped.code == 3 && stopped.stdout.contains("Nodes expanded: 99"), "{stopped:?}");
    let solved = puzzle("fifteen", "1 2\n3 0", &[]);
    let answer =
        solved.solve(&Request::default().algorithm(Algorithm::Bidirectional), &Context::default());
    assert_eq!(
        answer.unwrap().outcome.solution().map(|found| (found.actions.len(), found.optimal)),
        Some((0, true))
    );
}

fn shuffled((rows, cols): (usize, usize), dice: &mut Mt) -> String {
    let mut tiles: Vec<_> = (0..rows * cols).map(|tile| tile.to_string()).collect();
    for at in 1..tiles.len() {
        tiles.swap(at, dice.next_u32() as usize % (at + 1));
    }
    tiles.chunks(cols).map(|row| row.join(",")).collect::<Vec<_>>().join("/")
}

#[test]
fn a_board_of_any_shape_reaches_any_goal_within_a_bounded_search() {
    let mut dice = Mt::new(1);
    let shapes =
        [(2, 2), (2, 9), (20, 2), (3, 3), (3, 7), (6, 4), (5, 5), (7, 7), (9, 11), (12, 12)];
    for shape in shapes.into_iter().flat_map(|shape| [shape; 3]) {
        let goal = shuffled(shape, &mut dice);
        let boards = std::iter::repeat_with(|| {
            puzzle("fifteen", &shuffled(shape, &mut dice).replace('/', "\n"), &[("goal", &goal)])
        });
        let board = boards.into_iter().find(|board| board.why_unsolvable().is_none()).unwrap();
        let request = Request::default().algorithm(Algorithm::Anytime).heuristic("manhattan");
        let context = Context::default().with_limits(Limits::default().max_nodes(20_000));
        let outcome = board.solve(&request, &context).unwrap().outcome;
        let found = outcome.solution().unwrap_or_else(|| panic!("{shape:?}"));
        assert!(board.is_goal(found.states.last().unwrap()) && outcome.counts.expanded <= 20_000);
        if shape.0 * shape.1 <= 9 {
            let exact = Request::default().algorithm(Algorithm::AStar).heuristic("manhattan");
            let least = board.solve(&exact, &Context::default()).unwrap().outcome.lower_bound;
            assert!(outcome.lower_bound <= least && (!found.optimal || found.cost == least));
        } else {
            assert!(!found.optimal, "{shape:?}");
        }
        assert!(
            shape.0 != shape.1 || shape.0 < 5 || found.cost.0 <= 4.0 * outcome.lower_bound.0,
            "{shape:?}"
        );
    }
}

#[test]
fn a_shuffled_board_is_solved_within_a_node_limit_and_has_no_one_order() {
    let board = "--board 17,16,15,14,13,12,11,10,9/8,7,6,5,4,3,2,1,0";
    let record = search(&format!("{board} --max-nodes 4000 --format json")).records().remove(0);
    assert!(record["cost"].is_number() && record["algorithm"] == "anytime", "{record}");
    let ran = search(r#"--board '{"size": 6, "moves": 100000, "seed": 1}' --order"#);
    assert!(ran.code == 2 && ran.stderr.contains("choose another algorithm"), "{ran:?}");
}

#[test]
fn a_long_solution_is_printed_as_its_moves_with_its_bound_and_reads_back() {
    let board = r#"--board '{"size": 12, "moves": 100000, "seed": 1}'"#;
    let ran = search(&format!("{board} --max-nodes 10000"));
    assert!(
        ran.stdout.starts_with("Moves: ") && ran.stdout.contains("Not proven shortest"),
        "{}",
        &ran.stdout[..200]
    );
    let checked = run(&mut command(&format!("verify {board} - --max-nodes 10")), ran.stdout);
    assert!(checked.stdout.starts_with("Legal, and solved"), "{checked:?}");
}
