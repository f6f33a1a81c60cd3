//! `generate`: every length is checked by a search that shares nothing with the generators.

#![cfg(feature = "cli")]

mod common;

use common::{puzzle, sample, search};
use pathfinding::prelude::bfs;
use puzzle_search::Problem;
use puzzle_search::puzzle::AnyPuzzle;

fn shortest(puzzle: &AnyPuzzle) -> usize {
    let successors = |state: &_| {
        let mut next = Vec::new();
        puzzle.successors(state, |_, child, _| next.push(child));
        next
    };
    bfs(&puzzle.start(), successors, |state| puzzle.is_goal(state)).expect("it is solvable").len()
        - 1
}

fn generate(arguments: &str) -> String {
    // A node limit takes the place of the default time limit, which a busy machine could reach.
    let ran = search(&format!("generate --max-nodes 100000000 {arguments}"));
    assert_eq!((ran.code, &*ran.stderr), (0, ""), "{arguments}");
    ran.stdout
}

#[test]
fn a_new_board_has_the_size_and_the_length_and_is_drawn_as_solving_draws_it() {
    for (game, size, option, lengths) in [
        ("rushhour", "6x6", ("metric", "steps"), &[0, 1, 7, 25][..]),
        ("rushhour", "6x6", ("metric", "slides"), &[1, 9]),
        ("rushhour", "4x7", ("metric", "steps"), &[10]),
        ("rushhour", "12x12", ("metric", "steps"), &[20]),
        ("traffic", "6x6", ("metric", "steps"), &[0, 2, 45]),
        ("traffic", "7x5", ("metric", "slides"), &[8]),
        ("fifteen", "2x2", ("goal", "blank-last"), &[0, 6]),
        ("fifteen", "2x3", ("goal", "blank-first"), &[21]),
        ("fifteen", "3x4", ("goal", "spiral"), &[0, 1, 13]),
        ("fifteen", "4x4", ("goal", "blank-last"), &[12]),
        ("fifteen", "7x7", ("goal", "blank-first"), &[9]),
    ] {
        for &moves in lengths {
            let (name, value) = option;
            let text =
                generate(&format!("--game {game} --size {size} --{name} {value} --moves {moves}"));
            let read = puzzle(game, &text, &[("size", size), option]);
            assert_eq!(shortest(&read), moves, "{text}");
            assert_eq!(read.draw(&read.start()) + "\n", text);
        }
    }
}

#[test]
fn the_seed_alone_decides_the_board() {
    for game in ["rushhour", "traffic", "fifteen"] {
        let board = |more| generate(&format!("--game {game} --moves 16 {more}"));
        assert_eq!(board("--seed 7 --threads 1"), board("--seed 7 --threads 3"));
        assert_ne!(board("--seed 7"), board("--seed 8"));
    }
}

#[test]
fn a_long_solution_of_tiles_is_exact() {
    let board = generate("--game fifteen --moves 44");
    let solved = search(&format!(
        "--format json --algorithm idastar --heuristic manhattan --board '{board}'"
    ));
    assert_eq!(solved.records()[0]["cost"], 44);
}

#[test]
fn any_game_can_be_rearranged() {
    for (game, file, moves) in [
        ("klotski", "klotski00.txt", 3),
        ("grid", "maze00.txt", 5),
        ("rushhour", "rushhour03.txt", 11),
    ] {
        let text = generate(&format!("puzzles/{file} --moves {moves}"));
        assert_eq!(shortest(&puzzle(game, &text, &[])), moves, "{text}");
    }
}

#[test]
fn what_cannot_be_made_ends_with_a_message() {
    for (arguments, code, message) in [
        ("--game fifteen --size 3x3 --moves 32", 2, "the hardest takes 31"),
        ("--game fifteen --size 2x2 --moves 7", 2, "the hardest takes 6"),
        ("--game fifteen --moves 81", 2, "the hardest takes 80"),
        ("--game fifteen --size 1x5 --moves 1", 2, "at least two rows"),
        ("--game fifteen --moves 70 --max-nodes 100", 3, "the node limit"),
        ("--game fifteen --size 2x5 --moves 1 --max-memory 20MiB", 3, "out; try a larger"),
        ("--game fifteen --metric slides --moves 3", 2, "--metric is steps"),
        ("--game rushhour --size 3x3 --moves 20", 3, "there may be none"),
        ("--game rushhour --size 2x6 --moves 2", 2, "at least three rows"),
        ("--game traffic --moves 500 --max-nodes 20000", 3, "found no puzzle of 500 moves"),
        ("--game klotski --moves 5", 2, "give a FILE"),
        ("--board '2 1\n3 0' --moves 1", 2, "parity"),
        ("--moves 5", 2, "name a --game"),
    ] {
        let ran = search(&format!("generate {arguments}"));
        assert_eq!((ran.code, &*ran.stdout), (code, ""), "{arguments}");
        assert!(ran.stderr.contains(message), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn the_graded_samples_take_the_moves_that_they_say() {
    for game in ["rushhour", "traffic", "fifteen"] {
        for name in (1..=5).map(|number| format!("{game}0{number}.txt")) {
            let record = &search(&format!("--format json puzzles/{name}")).records()[0];
            assert_eq!((&record["game"], &record["optimal"]), (&game.into(), &true.into()));
            assert!(sample(&name).starts_with(&format!("# {} moves\n", record["cost"])), "{name}");
        }
    }
}

#[test]
fn a_rule_that_the_new_board_does_not_show_is_named() {
    let made = search("generate --moves 5 --board 'Start:\n1 0 2\n3 4 5\n\nGoal:\n0 1 2\n3 4 5'");
    let (_, options) = made.stderr.trim().split_once("use it with ").expect(&made.stderr);
    let solved = search(&format!("--format json {options} --board '{}'", made.stdout));
    assert_eq!(solved.records()[0]["cost"], 5, "{made:?}");
    assert_eq!(search("generate --moves 2 puzzles/fifteen00.json").stderr, "");
}
