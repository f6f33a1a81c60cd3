//! The forms in which courses hand puzzles out give the puzzle that is meant, or a named refusal.

mod common;

use common::reading::{assert_costs, assert_refused, read};
use puzzle_search::Problem;
use puzzle_search::puzzle::{Context, Request};

/// The large block must go down once, after J and K have stepped aside.
const KLOTSKI: &str = "BCDE\nBFGE\nHAAI\nHAAI\n-JK-\n";
/// B must go down three, after C has gone right one; then X has four to go.
const LOT: &str = "--B---\n--B---\nXXB---\n--CC--\n------\n------\n";

#[test]
fn klotski_with_other_marks_for_an_empty_cell() {
    for mark in ["-", "@", "0"] {
        assert_costs(&KLOTSKI.replace('-', mark), &[], &[3.0]);
    }
    assert_costs(&KLOTSKI.replace('\n', "").replace('-', "@"), &[], &[3.0]);
    assert_costs("^22^\nv22v\n^11^\nv11v\n.22.\n", &[], &[3.0]);
    assert_costs("<><>\n<><>\n2112\n2112\n2..2\n", &[], &[1.0]);
    // Beside a usual mark, `@` is a block like any other.
    assert_costs(&KLOTSKI.replace('J', "@"), &[], &[3.0]);
    assert_refused(&KLOTSKI.replace('-', "?").replacen('?', "!", 1), &[], &["no empty cell"]);
    assert_refused("^11^\n211v\n<>22\n2222\n2..2\n", &[], &["incomplete", "`^` over `v`"]);
}

#[test]
fn a_title_or_a_comment_is_no_row() {
    for heading in
        ["No.7", "Easy", "# Drawn by me", "# by A B\n# by A C", "(c) Us (2020)", "/*\nKLMN\n*/"]
    {
        assert_costs(&format!("{heading}\n{KLOTSKI}"), &[], &[3.0]);
    }
    let licence = "# Copyright 2020\n#\n# You may use this file\n# You may copy this file\n";
    for heading in [licence, &licence.replace("# ", ""), "HARDER", "Lot 1\n-------", "// XX----"] {
        assert_costs(&format!("{heading}\n{LOT}"), &[], &[8.0]);
    }
}

#[test]
fn a_line_that_may_be_a_row_or_a_title_is_settled_by_the_size() {
    let text = format!("WORM\n{KLOTSKI}");
    assert_refused(&text, &[], &["--size 6x4 if it is a row", "--size 5x4 if not"]);
    for (size, rows) in [("6x4", 6), ("5x4", 5)] {
        let puzzle = read(&text, &[("size", size)]).remove(0).unwrap();
        assert_eq!(puzzle.draw(&puzzle.start()).lines().count(), rows);
    }
    assert_refused("WORM\nBCDE\nFAAG\nFAAG\n-HH-\nSTUV", &[("size", "5x4")], &["put //"]);
    assert_refused(&format!("Puzzle\n------\n{LOT}"), &[], &["--size 7x6"]);
    // A row of single blocks, or an empty one, is kept where the board needs it.
    assert_costs("Level\nBCDE\nFGHI\nJAAK\nJAAK\n----\n", &[], &[1.0]);
}

#[test]
fn a_lot_on_one_line_is_for_car_a() {
    let line = |rows: [&str; 6]| rows.concat().replace('-', "o");
    let text = line(["XX----", "------", "---AA-", "------", "------", "------"]);
    assert_costs(&text, &[], &[1.0]);
    assert_costs(&text, &[("target", "X")], &[4.0]);
    let puzzle = read(&text, &[]).remove(0).unwrap();
    assert_eq!(puzzle.setup(&common::setup(&[])).get("target"), Some("A"));
    assert_costs(&line(["---AA-", "------", "XX----", "------", "------", "------"]), &[], &[4.0]);
}

#[test]
fn a_lot_in_a_form_that_is_not_read_is_refused_by_name() {
    for (text, name) in [
        ("..A.\nPPA.K\n....\n....", "exit marked `K`"),
        ("K..PP\n ..A.\n ..A.\n ....", "exit marked `K`"),
        (" K\n.PA.\n.PA.\n....\nXX..", "exit marked `K`"),
        ("4 4\n2\n.PA.\n.PA.\n....\nXX..\n K", "exit marked `K`"),
        ("######\n#--A-#\n#XXA--\n#----#\n#----#\n######", "frame"),
        ("######\n#--A-#\n#XXA-#\n#----#\n#----#\n######", "frame"),
        ("******\n*--A-*\n*XXA-*\n*----*\n*----*\n******", "frame"),
        ("X,H,1,2,2\nA,V,3,1,2", "without a header"),
        ("1 2 h 2\n3 1 v 3\n0 0 h 2", "without a header"),
        (r#"{"size": 6, "cars": [{"x": 0, "y": 2, "length": 2}]}"#, "pieces in JSON"),
        (r#"[{"x": 0, "y": 2, "orientation": "h"}]"#, "pieces in JSON"),
    ] {
        assert_refused(text, &[], &[name]);
    }
    assert_costs("+----+\n|--A-|\n|XXA-\n|----|\n|----|\n+----+", &[], &[4.0]);
    let goal = read(&format!("Start:\n{LOT}\nGoal:\n{LOT}"), &[]).remove(1).unwrap_err();
    assert!(goal.message().contains("labelled as a goal"), "{goal}");
}

#[test]
fn the_assignments_call_names_a_heuristic() {
    let rows = serde_json::to_string(&LOT.lines().collect::<Vec<_>>()).unwrap();
    for (text, name) in [
        (format!("rushhour(1,\n{rows})"), Some("1")),
        (format!(">>> rushhour(0, {rows})"), Some("0")),
        (rows, None),
    ] {
        assert_eq!(read(&text, &[]).remove(0).unwrap().heuristic_in_file(), name, "{text}");
    }
}

#[test]
fn tiles_between_slashes_and_with_comments() {
    for text in [
        "1 2 3/4 0 6/7 5 8",
        "123 / 406 / 758",
        "1,2,3/4,0,6/7,5,8 // two",
        "// 9 9\n1 2 3 // a\n/* 1 1 */ 4 0 6\n7 5 8",
    ] {
        assert_costs(text, &[], &[2.0]);
    }
    assert_refused("1 2\n3 0\n/* left open\n1 2\n0 3", &[("game", "graph")], &["never closed"]);
}

#[test]
fn a_labelled_start_and_goal_are_one_puzzle() {
    let (start, goal) = ("1 2 3\n4 0 6\n7 5 8\n", "1 2 3\n0 4 6\n7 5 8\n");
    let (one, other) = ("[[1, 2, 3], [4, 0, 6], [7, 5, 8]]", "[1, 2, 3, 0, 4, 6, 7, 5, 8]");
    for text in [
        format!("Start\n{start}Goal\n{goal}"),
        format!("Goal state:\n{goal}\nInitial state:\n{start}"),
        format!("Enter your start:\n{start}Goal (blank on the left):\n{goal}"),
        format!("# start\n{start}\n# final state\n{goal}"),
        format!("{start}\nTarget:\n-------\n{goal}"),
        format!("puzzle = {one}\ngoalState = {other}\n"),
        format!("{{\"initial_state\": {one},\n \"goal_state\": {other}}}"),
        format!("{{'board': {one}, 'goal': {other}}}"),
        "start: 1 2 3 4 0 6 7 5 8\ngoal: 123046758".to_owned(),
    ] {
        assert_costs(&text, &[], &[1.0]);
        assert_costs(&text, &[("goal", "blank-last")], &[2.0]);
    }
    assert_costs(&format!("easy = {one}\nhard = {other}\ngoal = {other}"), &[], &[1.0, 0.0]);
    assert_costs(
        &format!("Start\n{start}Goal\n{goal}Start\n{start}Goal\n{start}"),
        &[],
        &[1.0, 0.0],
    );
    assert_costs(&format!("{start}\n{goal}"), &[], &[2.0, 3.0]);
    assert_costs(&format!("First\n{start}\nFinal puzzle\n{goal}"), &[], &[2.0, 3.0]);
    assert_costs(&format!("Goal: be quick\n{start}"), &[], &[2.0]);
    assert_costs(start, &[("goal", "1,2,3/0,4,6/7,5,8")], &[1.0]);
    assert_refused(&format!("Start\n{start}Goal\n1 2 3\n4 4 6\n7 5 8"), &[], &["twice"]);
    let late =
        read(&format!("{}Goal\n{goal}", format!("{start}\n").repeat(100)), &[]).pop().unwrap();
    assert!(late.unwrap_err().message().contains("too far below"));
}

#[test]
fn every_board_that_is_two_wide_is_kept() {
    let mut boards = vec![Vec::new()];
    for tile in 0..6 {
        let with_tile = |board: Vec<usize>| {
            (0..=board.len()).map(move |at| [&board[..at], &[tile], &board[at..]].concat())
        };
        boards = boards.into_iter().flat_map(with_tile).collect();
    }
    let row = |pair: &[usize]| format!("{} {}", pair[0], pair[1]);
    let drawn: Vec<_> = boards
        .iter()
        .map(|board| board.chunks(2).map(row).collect::<Vec<_>>().join("\n"))
        .collect();
    for (before, between) in [("", "\n\n"), ("3 2\n", "\n\n"), ("", "\n"), ("", "\n\n7\n")] {
        let text =
            drawn.iter().map(|board| format!("{before}{board}")).collect::<Vec<_>>().join(between);
        let puzzles = read(&text, &[]).into_iter().map(Result::unwrap);
        assert_eq!(
            puzzles.map(|puzzle| puzzle.draw(&puzzle.start())).collect::<Vec<_>>(),
            drawn,
            "{before:?} {between:?}"
        );
    }
}

/// The way goes round the wall: two down, two right and two up.
const MAZE: &str = "#####\n#S#G#\n# # #\n#   #\n#####\n";

#[test]
fn mazes_with_other_marks() {
    for [wall, start, goal] in
        [["#", "S", "E"], ["#", "A", "B"], ["%", "P", "."], ["*", "S", "G"], ["%", "S", "G"]]
    {
        let text = MAZE.replace('#', wall).replace('S', start).replace('G', goal);
        assert_costs(&text, &[], &[6.0]);
        assert_costs(&format!("Maze 1\n{text}\n{text}"), &[], &[6.0, 6.0]);
        let list = format!(
            "maze = {}",
            serde_json::to_string_pretty(&text.lines().collect::<Vec<_>>()).unwrap()
        );
        assert_costs(&list, &[], &[6.0]);
    }
    assert_costs("S**\n..*\n..G", &[], &[4.0]);
    assert_costs("%%%%%\n%P. %\n%  .%\n%%%%%", &[], &[3.0]);
    assert_costs("%%%%%\n%P.G%\n%%%%%", &[], &[1.0]);
    assert_refused("S.*.\n....\n.*.G", &[], &["may be a wall"]);
    assert_refused("#####\n#S B#\n#####", &[], &["S and G, S and E, or A and B"]);
    assert_refused("#####\n#S  #\n#####", &[], &["looks like a maze", "--to X,Y"]);
}

#[test]
fn a_matrix_needs_to_be_told_its_wall() {
    let ends = [("from", "0,0"), ("to", "2,0")];
    for text in [
        "010\n010\n000",
        "3 3\n0 1 0\n0 1 0\n0 0 0",
        "0,1,0\n0,1,0\n0,0,0",
        "grid = [[0, 1, 0],\n[0, 1, 0], [0, 0, 0]]",
        "[0, 1, 0]\n[0, 1, 0]\n[0, 0, 0]",
    ] {
        assert_costs(text, &[ends[0], ends[1], ("wall", "1")], &[6.0]);
        assert_costs(
            &text.replace('0', "x").replace('1', "0").replace('x', "1"),
            &[ends[0], ends[1], ("wall", "0")],
            &[6.0],
        );
        assert_refused(text, &ends, &["--wall 0 or --wall 1"]);
        assert_refused(text, &[], &["maze of 0 and 1", "--wall", "--from X,Y"]);
    }
    let saved = "0 1 0\n0 1 0\n0 0 0".replace('0', "0.000e+00").replace('1', "1.000e+00");
    assert_costs(&saved, &[ends[0], ends[1], ("wall", "1")], &[6.0]);
    assert_costs("S 1 G\n0 1 0\n0 0 0", &[("wall", "1")], &[6.0]);
    assert_refused("2 1 3\n0 1 0\n0 0 0", &ends, &["may mark the start", "--wall none"]);
}

#[test]
fn terrain_costs_what_each_cell_entered_does() {
    let ends = [("from", "0,0"), ("to", "3,0")];
    assert_costs("5993\n2222", &ends, &[11.0]);
    assert_costs("5 100 9 3\n2 # 2 2", &ends, &[112.0]);
    assert_costs("5093\n2222", &ends, &[9.0]);
    assert_costs("5093\n2222", &[ends[0], ends[1], ("wall", "0")], &[11.0]);
    assert_refused("5993\n2222", &[], &["looks like terrain", "--from X,Y and --to X,Y"]);
    assert_refused("S 9 9 G\n2 2 2 2", &[], &["replaces the cost of its cell"]);
    let terrain = read("5993\n2222", &ends).remove(0).unwrap();
    assert_costs(&terrain.draw(&terrain.start()), &[], &[11.0]);
}

#[test]
fn no_row_or_cell_of_a_grid_is_dropped() {
    let ends = [("from", "0,0"), ("to", "2,0"), ("game", "grid")];
    for (text, cause) in [
        ("1 X X 1\n2 3 3 1\n3 4 1 1", "expected a whole number"),
        ("2 3 3 1\n3 4 1 1\n1 inf nan 1", "expected a whole number"),
        ("about 2,3,3,1\n3,4,1,1\n1,2,2,1", "expected a whole number"),
        ("#DIV/0!,3,3,1\n3,4,1,1\n1,2,2,1", "expected a whole number"),
        ("0 3 2\n2 3 4\nO O O", "expected a whole number"),
        ("S.#.G\n..#..\n.www.", "expected `#` for a wall"),
        ("#####\n#o.x#\n#####", "expected `#` for a wall"),
        ("1,,1,1\n2,5,,1\n,4,1,1", "an empty field"),
        ("S #\n  #\n#\n G#", "may be a row too"),
    ] {
        assert_refused(text, &ends, &[cause]);
    }
    assert_costs("S#G\n # \n   \n", &[], &[6.0]);
    assert_costs("S # G\n  #  \n     \n", &[], &[8.0]);
    assert_costs("My own hills\n,1,2,3\n,4,5,6", &ends, &[5.0]);
}

#[test]
fn the_grid_heuristics_stay_admissible_on_terrain() {
    use puzzle_search::engine::Algorithm;
    for (text, neighbours) in
        [("7939\n3835\n4443", "4"), ("7939\n3835\n4443", "8"), ("9919\n0009\n9902", "8")]
    {
        let puzzle = read(text, &[("from", "0,0"), ("to", "3,2"), ("neighbours", neighbours)])
            .remove(0)
            .unwrap();
        let solve = |request: Request| puzzle.solve(&request, &Context::default()).unwrap();
        let least = solve(Request::default().algorithm(Algorithm::UniformCost)).cost.unwrap();
        for name in ["euclidean", "octile", puzzle.best_heuristic()] {
            let answer = solve(Request::default().heuristic(name));
            assert_eq!(answer.cost, Some(least));
            assert!(answer.outcome.start_estimate.unwrap().0 <= least.to_f64());
        }
    }
}

#[test]
fn moving_ai_files_follow_their_format() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("pond.map");
    std::fs::write(&map, "type octile\nheight 3\nwidth 4\nmap\n.SWW\nTG@W\n..OW\n").unwrap();
    let line = |columns: &str| format!("0\t{}\t{columns}\t0\n", map.display());
    // No corner of the tree is cut, swamp is ground, and water is crossed from water.
    assert_costs(
        &format!("version 1\n{}{}", line("4 3 0 0 0 2"), line("4 3 2 0 3 2")),
        &[],
        &[4.0, 3.0],
    );
    assert_costs(&line("0 0 0 2"), &[], &[4.0]);
    assert_costs(&format!("version 1.0\n{}", line("8 6 0 0 3 0")), &[], &[3.0]);
    assert_refused(&format!("version 1\n{}", line("4 3 0 0 3 0")), &[], &["ground and water"]);
    assert_refused(&format!("version 1\n{}", line("0 0 0 2")), &[], &["width, height"]);
    assert_refused(&format!("version 2\n{}", line("4 3 0 0 0 2")), &[], &["version 1"]);
}

/// From a to d costs 2 + 3 + 4 along the arrows, and 1 against the last one.
#[cfg(feature = "cli")]
#[test]
fn index_picks_one_puzzle_and_wildcards_pick_files() {
    let run = |arguments: &str| {
        common::run(&mut common::command(arguments), "1 2\n0 3\n\n1 1\n2 3\n\n0 2\n1 3\n")
    };
    let third = run("--index 3 --format json -");
    assert_eq!(
        third
            .records()
            .iter()
            .map(|record| (record["index"].as_u64(), record["cost"].as_u64()))
            .collect::<Vec<_>>(),
        [(Some(3), Some(2))]
    );
    assert_eq!(run("trace --index 1 -").code, 0);
    let beyond = run("--index 4 -");
    assert!(beyond.code == 2 && beyond.stderr.contains("the last is 3"), "{beyond:?}");
    assert_eq!(common::search("--format json 'puzzles/maze0?.t*'").records().len(), 2);
    assert_eq!(common::search("'puzzles/none*'").code, 2);
}
