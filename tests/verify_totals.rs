//! `verify`: the output of the Traffic Jam lab, and the totals that a solution states.

#![cfg(feature = "cli")]

mod common;

use common::{Ran, command, run, search};

const TILES: &str = "--board '2 3\n1 0'";
const GRAPH: &str = "puzzles/graph00.json";

fn verify(puzzle: &str, solution: &str) -> Ran {
    run(&mut command(&format!("verify {puzzle} -")), solution)
}

/// The boards of a solution, as rows of cells, and its moves.
fn solution(puzzle: &str) -> (Vec<Vec<Vec<String>>>, Vec<String>) {
    let printed = search(puzzle).stdout;
    let moves: Vec<String> = serde_json::from_value(
        search(&format!("{puzzle} --format json")).records()[0]["moves"].take(),
    )
    .unwrap();
    let board = |text: &str| {
        let rows =
            text.lines().filter(|row| !row.contains(|c: char| c.is_alphabetic() || c == '|'));
        rows.map(|row| row.split_whitespace().map(str::to_owned).collect()).collect()
    };
    (printed.split("\n\n").take(moves.len() + 1).map(board).collect(), moves)
}

/// As the lab prints a solution: no blank lines, a move between two boards, and two totals.
fn as_the_lab_prints(puzzle: &str) -> String {
    let (boards, moves) = solution(puzzle);
    let draw = |rows: &Vec<Vec<String>>| {
        let exit = rows.iter().find_map(|row| row.iter().position(|cell| cell == "0")).unwrap();
        if moves[0].starts_with("car") {
            let rows = rows.iter().map(|row| format!("  {}\n", row.join(" ")));
            format!("{} | |\n{}", "  ".repeat(exit), rows.collect::<String>())
        } else {
            let cells =
                |row: &Vec<String>| row.iter().map(|cell| format!("{cell:3}")).collect::<Vec<_>>();
            rows.iter().map(|row| cells(row).concat().trim_end().to_owned() + "\n").collect()
        }
    };
    let step = |(name, board): (&String, _)| match name.split_once(' ') {
        Some((car, way)) => format!("('{car}', '{way}', (1, 2))\n{}", draw(board)),
        None => format!("{name}\n{}", draw(board)),
    };
    let steps: String = moves.iter().zip(&boards[1..]).map(step).collect();
    let length = moves.len();
    format!("{}{steps}Path of length {length} found\nExpanded {length} nodes.\n", draw(&boards[0]))
}

#[test]
fn what_the_lab_prints_is_accepted_on_boards_of_every_width() {
    for puzzle in [
        "--game traffic --board '- 1 1\n- - 0\n- - 0'",
        "--game traffic --board '- 1 1 -\n- 0 2 -\n- 0 2 -'",
        "--game traffic --board '1 1 2 2 -\n- - - - -\n0 - - - -\n0 - - - -'",
        "puzzles/traffic00.txt",
        TILES,
        "--board '1 2 3\n0 5 6\n4 7 8'",
        "--board '1 2 3 4\n5 6 7 8\n0 10 11 12\n9 13 14 15'",
    ] {
        let printed = as_the_lab_prints(puzzle);
        let ran = verify(&format!("{puzzle} --shortest"), &printed);
        assert_eq!(ran.code, 0, "{printed}{ran:?}");
        for (total, wrong) in [("length ", "length 1"), ("Expanded ", "Expanded -")] {
            let ran = verify(puzzle, &printed.replace(total, wrong));
            assert!(ran.code == 1 && ran.stdout.contains("is wrong: it says"), "{ran:?}");
        }
        let moves: Vec<_> = printed.lines().filter(|line| line.starts_with('(')).collect();
        for list in [moves.join("\n"), format!("[{}]", moves.join(", "))] {
            assert!(moves.is_empty() || verify(puzzle, &list).code == 0, "{list}");
        }
    }
}

#[test]
fn a_total_is_checked_in_every_notation() {
    let boards = "2 3\n1 0\n\n2 0\n1 3\n\n0 2\n1 3\n\n1 2\n0 3\n\n1 2\n3 0\n";
    for (puzzle, steps, cost) in [
        (TILES, boards, 4),
        (TILES, "ULDR", 4),
        (TILES, "Moves: U, L, D, R", 4),
        (TILES, "1. up\n2. left\n3. down\n4. right", 4),
        ("--board 'XX----'", "car,move\nX,1\nX,1\nX,1\nX,1", 4),
        (GRAPH, "S -> A -> D -> E -> G", 9),
    ] {
        for (form, right, wrong) in [
            ("Total moves: N", 4, 5),
            ("Minimum number of moves = N", 4, 3),
            ("Solved in N steps.", 4, 40),
            ("Path length: N", 4, 3),
            ("Moves: N", 4, 3),
            ("4 moves, cost N", cost, 5),
            ("cost_of_path: N", cost, 0),
            ("Path found with total cost of N in 0.1 seconds", cost, 8),
            ("Total states explored: N", 4, 3),
            ("Search nodes expanded: N", 1000, 0),
            ("Nodes generated: 1,234; nodes expanded: N", 9, 1),
        ] {
            for (number, code) in [(right, 0), (wrong, 1)] {
                let total = form
                    .replace('N', &number.to_string())
                    .replace(&format!("{number}odes"), "Nodes");
                for text in [format!("{steps}\n{total}\n"), format!("{total}\n{steps}")] {
                    let ran = verify(puzzle, &text);
                    let is_named = ran.stdout.contains(&format!("it says `{total}`"));
                    assert_eq!((ran.code, is_named), (code, code == 1), "{text}\n{ran:?}");
                }
            }
        }
    }
}

#[test]
fn the_numbers_of_a_record_are_checked() {
    let record = search(&format!("{GRAPH} --format json")).records().remove(0);
    for (field, wrong) in [("cost", 8), ("explored", 1), ("expanded", 3), ("generated", 0)] {
        let mut changed = record.clone();
        changed[field] = wrong.into();
        let ran = verify(&format!("{GRAPH} --format json"), &changed.to_string());
        let found = &ran.records()[0];
        assert_eq!((ran.code, &found["solved"]), (1, &true.into()));
        assert_eq!(found["wrong_totals"][0]["given"], format!("\"{field}\": {wrong}"));
    }
}

#[test]
fn a_fraction_is_checked_to_the_digits_that_it_has() {
    let diagonal = "--board 'S..\n...\n..G' --neighbours 8";
    for (cost, code) in [("2.8", 0), ("2.83", 0), ("2.8284271247461903", 0), ("2.9", 1), ("3", 1)] {
        let ran = verify(diagonal, &format!("down-right, down-right\nCost: {cost}"));
        assert_eq!(ran.code, code, "{cost}: {ran:?}");
    }
}

#[test]
fn what_is_counted_another_way_is_no_wrong_total() {
    let pushes = "--game sokoban --metric pushes --board '######\n#@ $.#\n######'";
    for (puzzle, text, code) in [
        ("puzzles/rushhour00.txt", "A+1 B+3 X+4\nTotal moves: 3", 0),
        ("puzzles/rushhour00.txt", "A+1 B+3 X+4\nTotal moves: 8", 0),
        ("puzzles/rushhour00.txt", "A+1 B+3 X+4\nTotal moves: 4", 1),
        (pushes, "rR\nTotal moves: 2", 0),
        (pushes, "rR\nTotal moves: 3", 1),
        (TILES, "U\nCost: 1\nL\nCost: 1\nD\nCost: 1\nR\nCost: 1\nTotal cost: 4", 0),
        (TILES, "ULDR\nMax moves: 100", 0),
        (GRAPH, "S, A, D, E, G\nPath length: 9", 0),
        (GRAPH, "S, A, D, E, G\nPath length: 5", 0),
        (GRAPH, "S, A, D, E, G\nLength: 5", 0),
        (GRAPH, "S, A, D, E, G\nPath length: 6", 1),
        (TILES, "ULDR\nPath of length 5 found", 1),
        (GRAPH, "S, A, D, E, G\nSearch cost: 17 nodes, path cost: 9", 0),
        (GRAPH, "S, A, D, E, G\nSearch cost: 17 nodes, path cost: 8", 1),
        (pushes, "rR\nMoves: 2, Pushes: 1", 0),
        (pushes, "rR\nMoves: 3, Pushes: 1", 1),
    ] {
        let ran = verify(puzzle, text);
        assert_eq!(ran.code, code, "{text}\n{ran:?}");
    }
}

#[test]
fn a_pacman_solution_is_read_with_its_total() {
    let maze = "--board '%%%%%\n%P%.%\n%   %\n%%%%%'";
    for (moves, cost, code) in [
        ("['South', 'East', 'East', 'North']", 4, 0),
        ("['South', 'East', 'East', 'North']", 5, 1),
        ("['South', 'West', 'East', 'North']", 4, 1),
    ] {
        let text = format!("{moves}\nPath found with total cost of {cost} in 0.0 seconds");
        assert_eq!(verify(maze, &text).code, code, "{text}");
    }
}
