//! Files that can be misread, with the right reading or the refusal.

use puzzle_search::puzzle::{Context, Input, Request};
use puzzle_search::{Problem, lab};

use super::{Options, cells, common, read};

/// The optimal cost of each puzzle, or `None` for one that has no solution.
#[track_caller]
fn costs(text: &str, options: Options<'_>) -> Vec<Option<u32>> {
    let puzzles = read(None, text, options).into_iter();
    let cost = |puzzle: Result<puzzle_search::puzzle::AnyPuzzle, _>| {
        let puzzle = puzzle.unwrap_or_else(|error| panic!("{text}\n{error}"));
        let answer = puzzle.solve(&Request::default(), &Context::default()).unwrap();
        answer.cost.map(|cost| cost.to_string().parse().unwrap())
    };
    puzzles.map(cost).collect()
}

#[track_caller]
fn assert_refused(game: Option<&str>, text: &str, options: Options<'_>, cause: &str) {
    let results = read(game, text, options);
    let [Err(error)] = &results[..] else { panic!("{text}\n{results:?}") };
    assert!(error.to_string().contains(cause), "{text}\n{error}");
}

/// A is at the edge already. B must go up one, and then the red car has four to go.
const RED: &str = "----AA\n---B--\nrr-B--\n------\n------\n------\n";

#[test]
fn the_target_is_the_car_on_the_exit_row() {
    for label in ["r", "R", "P", "1"] {
        let text = RED.replace('r', label);
        assert_eq!(costs(&text, &[]), [Some(5)]);
        assert_eq!(costs(&text.replace('\n', ""), &[]), [Some(5)]);
        assert_eq!(costs(&text, &[("target", "A")]), [Some(0)]);
    }
    let list = "car,orientation,col,row,length\nA,H,5,1,2\nB,V,4,2,2\nr,H,1,3,2\n";
    assert_eq!(costs(list, &[]), [Some(5)]);
    // In the boxed game, R is a truck.
    assert_eq!(costs(&RED.replace('A', "R").replace('r', "X"), &[]), [Some(5)]);
}

#[test]
fn a_target_that_is_in_doubt_is_asked_for() {
    for (text, question) in [
        (&*RED.replace('A', "X"), "--target X or --target r"),
        ("---AA\n-----\nZZ---\n-----\n-----", "--target Z or --target A"),
        ("rr---\n-----\nAA---\n-----\n-----", "--target r or --target A"),
        ("r--AA\nr----\n-----\n-----\n-----", "--target r or --target A"),
        ("----AA\n------\nBB-CC-\n------\n------\n------", "--target C or --target A"),
    ] {
        assert_refused(None, text, &[], question);
    }
    let traffic_jam = "0-----\n0-----\n-11---\n------\n------\n------";
    assert_refused(Some("rushhour"), traffic_jam, &[], "--target");
}

#[test]
fn a_row_of_terrain_is_kept_however_many_walls_it_has() {
    let ends = [("from", "0,0"), ("to", "0,4")];
    // The only way down is in the last column: 3 + 4 + 3 moves.
    for middle in ["###2", "# # # 2"] {
        let open = if middle.contains(' ') { "2 2 2 2" } else { "2222" };
        assert_eq!(costs(&[open, open, middle, open, open].join("\n"), &ends), [Some(20)]);
    }
    assert_eq!(costs("S2 #\n# 3\n2 G2", &[]), [None]);
    assert_eq!(costs("222\n#22\n222", &[("from", "0,0"), ("to", "0,2")]), [Some(8)]);
    assert_eq!(costs("#1\nS2 3 G4\n9 9 9\n#2\nS2 5 G4\n9 9 9", &[]), [Some(7), Some(9)]);
}

#[test]
fn a_faulty_row_does_not_split_a_map_or_leave_it() {
    let ends = [("from", "0,0"), ("to", "1,0")];
    for (text, cause) in [
        ("2345\n2345\n2345\n2xy5\n2345\n2345\n2345", "expected a whole number"),
        ("2345\n2345\n2345\n2##\n2345\n2345\n2345", "3 cells; expected 4"),
        ("2 3 4\n# x y\n2 3 4", "inside a board"),
        ("2 3 4\n2 3 4\n2 3 5\n2 9", "2 cells; expected 3"),
        ("2345\n2 3 4 5\n2 3 4 5", "may be a row or a title"),
        (".ww.\n.S..\n..G.\n####", "expected `#` for a wall"),
        ("  #\n#S  #\n   G#", "cells; expected"),
        ("#S  \n#   \n#\n#  G", "may be a row too"),
    ] {
        assert_refused(Some("grid"), text, &ends, cause);
    }
}

#[test]
fn the_character_all_round_a_maze_is_its_wall() {
    let maze = "WWWWW\nS W G\nW   W\nWWWWW\n";
    assert_eq!(costs(maze, &[]), [Some(6)]);
    assert_eq!(costs(&format!("{maze}\nNext\n{}", maze.replace('W', "=")), &[]), [Some(6); 2]);
    let tall = format!("XXX\nXSX\n{}XGX\nXXX", "X X\n".repeat(400));
    assert_eq!(costs(&tall, &[]), [Some(401)]);
    assert_refused(Some("grid"), "WWWWW\nWS#GW\nW   W\nWWWWW", &[], "--symbols");
}

/// Each box is pushed once.
const LEVEL: &str = "#######\n#.$@$.#\n#######\n";
const ONE_BOX: &str = "#####\n#@$.#\n#####\n";

#[test]
fn weights_of_boxes_are_refused() {
    for text in [
        format!("4 70\n{LEVEL}"),
        format!("4, 70\n\n{LEVEL}"),
        format!("Weights: [4, 70]\nA heavy one\n{LEVEL}"),
        format!("{LEVEL}4 70\n"),
        format!("70\n{ONE_BOX}"),
    ] {
        assert_refused(None, &text, &[], "weights of the boxes");
    }
    let digits = "70 1\n1111111\n1324231\n1111111";
    assert_refused(None, digits, &[("symbols", "1=# 2=$ 3=. 4=@")], "weights of the boxes");
}

#[test]
fn a_size_or_a_number_above_a_level_is_no_weight() {
    for above in ["3 7", "7 3", "12", "; 4 70", "Level 4 70", "#=====#\n12\n#=====#"] {
        assert_eq!(costs(&format!("{above}\n{LEVEL}"), &[]), [Some(2)], "{above}");
    }
    assert_eq!(costs(&format!("1\n{ONE_BOX}\n2\n{ONE_BOX}"), &[]), [Some(1); 2]);
    assert_eq!(costs(&format!("0\n{ONE_BOX}\n1\n{ONE_BOX}"), &[]), [Some(1); 2]);
    assert_eq!(costs(&format!("40\n{LEVEL}\n41\n{ONE_BOX}"), &[]), [Some(2), Some(1)]);
}

#[test]
fn a_level_in_unknown_characters_is_reported_in_its_place() {
    let results = read(None, &format!("{LEVEL}\n#####\n#oo #\n# %x#\n#####\n\n{LEVEL}"), &[]);
    assert_eq!(results.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
}

fn collection(levels: &[(&str, &str)]) -> String {
    let level = |(id, rows): &(&str, &str)| {
        let rows: Vec<_> = rows.lines().map(|row| format!("<L>{row}</L>\n")).collect();
        format!("<Level Id=\"{id}\">\n{}</Level>\n", rows.concat())
    };
    let levels: String = levels.iter().map(level).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n<!DOCTYPE SokobanLevels SYSTEM \"SokobanLev.dtd\">\n\
        <SokobanLevels><Description>\n{ONE_BOX}</Description>\n{levels}</SokobanLevels>\n"
    )
}

#[test]
fn a_collection_gives_each_level_with_its_title_or_its_line() {
    let text = collection(&[("A &amp; B", LEVEL), ("bad", "#####\n#@?.#\n#####"), ("3", ONE_BOX)]);
    let results = read(None, &text, &[]);
    let [Ok(first), Err(error), Ok(third)] = &results[..] else { panic!("{results:?}") };
    assert_eq!([first.title().unwrap(), third.title().unwrap()], ["A & B", "3"]);
    let place = error.place().unwrap();
    assert_eq!((place.line, &place.text[place.span.clone()]), (15, "?"));

    let text = collection(&[("1", LEVEL)]);
    assert_eq!(costs(&text.repeat(2), &[]), [Some(2); 2]);
    assert_eq!(costs(&text.replace('$', "o"), &[("symbols", "o=$")]), [Some(2)]);
    assert_refused(None, &text.replace("</Level>", ""), &[], "not valid XML");
    assert_refused(None, &format!("<SokobanLevels>{}", "<a>".repeat(99_999)), &[], "nested");
}

#[test]
fn a_bad_board_in_a_list_does_not_lose_the_rest() {
    let results = read(None, "[[[1, 2], [3, 0]], [[1, 1], [3, 0]], [[1, 2], [0, 3]]]", &[]);
    assert_eq!(results.iter().map(Result::is_ok).collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn klotski_coded_by_kind_is_refused_by_name() {
    // In the second, the blocks of each kind happen to make one rectangle.
    for text in ["3 1 1 3\n3 1 1 3\n3 2 2 3\n3 4 4 3\n4 0 0 4", "2113\n2113\n2443\n2443\n0000"] {
        assert_refused(None, text, &[], "coded by kind");
    }
    // Four blocks with a letter each. A must go down one row.
    assert_eq!(costs("DDDD\nB--C\nBAAC\nBAAC\nB--C", &[]), [Some(1)]);
}

#[test]
fn the_one_cell_that_is_no_tile_is_the_blank() {
    for blank in ["x", "#", "##", "9", "99", "-1"] {
        let text = format!("1 2 3\n4 5 6\n{blank} 7 8\n");
        assert_eq!(costs(&text, &[]), [Some(2)]);
        assert_eq!(costs(&text.repeat(2), &[]), [Some(2); 2]);
        assert_eq!(costs(&format!("2x3\n1 2\n{blank} 3"), &[]), [Some(1)]);
    }
    // The first two rows are not a board of their own.
    assert_eq!(cells(read(None, "1 2 3\n4 5 7\n\n6 0 8", &[])[0].as_ref().unwrap()).len(), 3);
    assert_refused(None, "1 2 3\n4 x y\n7 8 6", &[], "--symbols");
    assert!(read(None, "1 2\n0 3\n\n1 2\n33 3", &[])[1].is_err());
}

#[test]
fn the_top_of_a_board_of_tiles_is_not_taken_for_a_board() {
    for text in [
        "1 2 3 4\n5 6 7 8\n9 A B C\nD E 0 F",
        "1234\n5678\n9ABC\nDE0F",
        "123\n456\n 78",
        "1 2 3\n4 5 6\n[] 7 8",
    ] {
        let results = read(None, text, &[]);
        assert!(results.iter().all(Result::is_err), "{text}\n{results:?}");
    }
    for between in ["", "\n", "Board 7\n", "-----\n"] {
        let text = format!("1 2 3\n4 6 5\n{between}1 2 3\n6 4 5\n");
        assert_eq!(costs(&text, &[]), [Some(1), Some(2)], "{text}");
    }
}

#[test]
fn a_batch_may_hold_the_tiles_in_order() {
    for next in ["1 0 2 3 # one move", "1 _ 2 3", "this one is harder\n1 0 2 3"] {
        let text = format!("0 1 2 3\n{next}");
        assert_eq!(costs(&text, &[("goal", "blank-first")]), [Some(0), Some(1)], "{text}");
    }
}

#[test]
fn a_typed_goal_may_have_a_letter_as_its_blank() {
    assert_eq!(costs("1 2\n3 x", &[("goal", "1 2/x 3")]), [Some(1)]);
}

#[test]
fn a_word_above_a_map_is_its_title() {
    for title in ["MAP", "MAPS", "BAD"] {
        assert_eq!(costs(&format!("{title}\nS.#.G\n....."), &[]), [Some(6)], "{title}");
        assert_eq!(costs(&format!("{title}\nS2 3 4 G5\n9 9 9 9"), &[]), [Some(12)], "{title}");
    }
    assert_refused(Some("grid"), "SOG\n...\n#..", &[], "--symbols");
}

#[test]
fn symbols_translate_numbers_as_numpy_writes_them() {
    let rows = [[2.0, -1.0, 3.0], [0.0, -1.0, 0.0], [0.0, 0.0, 0.0]];
    for end in [".0", ".000000000000000000e+00"] {
        let text = rows.map(|row| row.map(|cell| format!("{cell}{end}")).join(" ")).join("\n");
        assert_eq!(costs(&text, &[("symbols", "2=S 3=G -1=# 0=.")]), [Some(6)], "{text}");
    }
    assert_eq!(costs("S2 0.0 G2\n2.0 10.0 2.0", &[("symbols", "0=#")]), [Some(16)]);
}

#[test]
fn a_refusal_for_an_unknown_character_suggests_symbols() {
    for (game, text, symbols, cost) in [
        ("sokoban", "OOOOO\nORBSO\nOOOOO", "O=# R=@ B=$ S=.", 1),
        ("sokoban", "#####\n#&oX#\n#####", "&=@ o=$ X=.", 1),
        ("grid", "I.T\n..F", "I=S F=G T=#", 3),
        ("grid", "S2 -1 G2\n2 2 2", "-1=#", 8),
        ("grid", "🙂🧱🏁\n⬜⬜⬜", "🙂=S 🧱=# 🏁=G ⬜=.", 4),
        ("rushhour", "0000\nXX00\n0000\n0000", "0=-", 2),
    ] {
        assert_refused(Some(game), text, &[], "--symbols");
        assert_eq!(costs(text, &[("symbols", symbols)]), [Some(cost)]);
    }
}

#[test]
fn symbols_leave_titles_and_drawings_alone() {
    let options = [("symbols", "T=. .=- B=$")];
    let puzzle =
        read(None, "Title: Two Boxes.\n#######\n#@.BT.#\n#######", &options).remove(0).unwrap();
    assert_eq!(puzzle.title().unwrap(), "Two Boxes.");
    let (drawing, setup) = (puzzle.draw(&puzzle.start()), puzzle.setup(&common::setup(&options)));
    let again = puzzle_search::games::sokoban::game().parse(&drawing, &setup).unwrap();
    assert_eq!(cells(&again), cells(&puzzle));
    for (symbols, cause) in
        [("B", "not one pair"), ("B=$,T=.", "not one pair"), ("B=$ B=.", "twice")]
    {
        assert_refused(None, LEVEL, &[("symbols", symbols)], cause);
    }
}

#[test]
fn verify_reads_boards_in_either_characters() {
    let (options, game) = ([("symbols", "0=- r=X")], puzzle_search::games::rushhour::game());
    let own = "0000\nrr00\n0000\n0000\n\n0000\n0rr0\n0000\n0000\n\n0000\n00rr\n0000\n0000\n";
    let (puzzle, setup) = (read(None, own, &options).remove(0).unwrap(), common::setup(&options));
    for solution in [own, &own.replace('0', "-").replace('r', "X")] {
        let solution = Input::from_text("solution", solution);
        let found = lab::verify::verify(&game, &setup, &puzzle, solution, &Context::default());
        let found = serde_json::to_value(found.unwrap()).unwrap();
        assert_eq!((&found["optimal"], &found["cost"]), (&true.into(), &2.into()), "{found}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn stats_say_what_a_file_was_read_as() {
    for (file, description) in [
        (
            "rushhour00.txt",
            "rushhour: a drawing of 3 vehicles on a 6x6 board; car X must reach the right edge",
        ),
        ("fifteen00.json", "fifteen: a 2x2 board of tiles; the goal is blank-last"),
    ] {
        let ran = common::search(&format!("--stats puzzles/{file}"));
        assert!(ran.stdout.contains(&format!("Read as {description}\n")), "{ran:?}");
        let ran = common::search(&format!("--stats --format json puzzles/{file}"));
        assert_eq!(ran.records()[0]["read_as"], description);
    }
    let batch = common::search("--stats puzzles/maze00.txt puzzles/sokoban00.xsb").stdout;
    assert_eq!(batch.matches("; read as ").count(), 2, "{batch}");
}
