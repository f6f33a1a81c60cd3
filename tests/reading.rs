//! Files as people save and type them give the clean file's puzzle, and bad ones a marked cause.

mod common;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzle_search::puzzle::{Input, InputError, Setup};
use puzzle_search::{Problem, games};

/// Each puzzle in `bytes` as `game: drawing`. Without `game`, it is recognised.
fn read_as(game: Option<&str>, bytes: impl Into<Vec<u8>>) -> Vec<Result<String, InputError>> {
    let (catalog, setup) = (games::catalog(), Setup::default());
    let input = Input::from_reader("file", std::io::Cursor::new(bytes.into()));
    let game = game.map(|name| catalog.game(name).unwrap());
    let jobs = puzzle_search::lab::jobs(&catalog, game, &setup, std::iter::once(Ok(input)));
    let drawn = |puzzle: puzzle_search::puzzle::AnyPuzzle| {
        format!("{}: {} {:?}", puzzle.game(), puzzle.draw(&puzzle.start()), puzzle.scenery())
    };
    jobs.map(|job| job.puzzle.map(drawn)).collect()
}

fn read(text: &str) -> Vec<Result<String, InputError>> {
    read_as(None, text)
}

#[track_caller]
fn assert_all_read_as(clean: &str, forms: &[&str]) {
    let expected = read(clean);
    assert!(expected.iter().all(Result::is_ok), "{expected:?}");
    let wrong: Vec<_> =
        forms.iter().map(|form| (form, read(form))).filter(|(_, got)| *got != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const RUSH: &str = "--B---\n--B---\nXXB---\n--AA--\n------\n------\n";
const TRAFFIC: &str = "1 1 12 12\n0 - - 3\n0 - - 3\n- # 4 4\n";
const TILES: &str = "1 2 3\n4 0 6\n7 5 8\n";

#[test]
fn how_a_file_was_saved_makes_no_difference() {
    let samples =
        ["klotski01.txt", "graph00.json", "maze00.txt", "fifteen00.json"].map(common::sample);
    let lists = [
        "Jam-1\n6\n1 2 h 2\n3 1 v 3\n.\n",
        "car,orientation,col,row,length\nX,H,1,2,2\nA,V,3,1,3\n",
    ];
    for clean in
        [RUSH, TRAFFIC, TILES].into_iter().chain(lists).chain(samples.iter().map(String::as_str))
    {
        let each_line =
            |change: &dyn Fn(&str) -> String| clean.lines().map(change).collect::<String>();
        let forms = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\n\n"),
            clean.replace(' ', "\u{a0}"),
            clean.trim_end().to_owned(),
            format!("\u{feff}{clean}"),
            format!("\n\n{clean}\n\n\n"),
            format!("# from the lab, week 2\n{clean}# the end\n"),
            format!("My favourite puzzle (hard)\n\n{clean}"),
            format!("Puzzle\n{clean}"),
            format!("Level 1\n=======\n{clean}"),
            format!("```\n{clean}```\n"),
            each_line(&|line| format!("    {line}  \n")),
            each_line(&|line| format!("\t{line}\u{200b}\n")),
            clean.replacen('\n', " # a note\n", 1),
        ];
        assert_all_read_as(clean, &forms.each_ref().map(String::as_str));

        // PowerShell's redirect writes UTF-16.
        let units = || "\u{feff}".encode_utf16().chain(clean.encode_utf16());
        assert_eq!(
            read_as(None, units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
            read(clean)
        );
        assert_eq!(
            read_as(None, units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()),
            read(clean)
        );
    }
}

#[test]
fn every_form_of_a_rush_hour_board() {
    assert_all_read_as(
        RUSH,
        &[
            r#"["--B---","--B---","XXB---","--AA--","------","------"]"#,
            "('--B---', '--B---', 'XXB---', '--AA--', '------', '------',)",
            "board = [\n  '--B---',  # top\n  '--B---',\n  'XXB---',\n  '--AA--',\n  '------',\n  '------',\n]",
            r#">>> rushhour(0, ["--B---","--B---","XXB---","--AA--","------","------"])"#,
            ">>> rushhour(0, [“–B—“,”–B—“,”XXB—“,”–AA–“,\n“——“,”——“])",
            "–B—\n–B—\nXXB—\n–AA–\n——\n——",
            "['--B---' '--B---' 'XXB---' '--AA--' '------' '------']",
            "--B--- --B--- XXB--- --AA-- ------ ------",
            r#""--B---","--B---","XXB---","--AA--","------","------""#,
            "--B-----B---XXB-----AA-------------- easy",
            "--B-----B---XXB-----AA--------------",
            "08 ooBoooooBoooXXBoooooAAoooooooooooooo 123",
            "..B...\n..B...\nXXB...\n..AA..\n......\n......",
            "_ _ B _ _ _\n_ _ B _ _ _\nX X B _ _ _\n_ _ A A _ _\n_ _ _ _ _ _\n_ _ _ _ _ _",
            ",,B,,,\n,,B,,,\nX,X,B,,,\n,,A,A,,\n,,,,,\n,,,,,\n",
            "Board,,,,,\n\t\tB\t\t\t\n\t\tB\t\t\t\nX\tX\tB\t\t\t\n\t\tA\tA\t\t\n\t\t\t\t\t\n\t\t\t\t\t\n",
            "-;-;B;-;-;-;\n-;-;B;-;-;-;\nX;X;B;-;-;-;\n-;-;A;A;-;-;\n-;-;-;-;-;-;\n-;-;-;-;-;-;\n;;;;;;\n",
            "6\n--B---\n--B---\n\nXXB---\n# the exit is on the right\n--AA--\n------\n------",
            "Jam-1\n6\n0 2 h 2\n2 3 h 2\n2 0 v 3\n.\n",
        ],
    );
    assert_all_read_as(
        "--A\nXXA\n---",
        &[
            "car,orientation,col,row,length\nX,H,1,2,2\nA,V,3,1,2",
            "Length;Row;Col;Colour;Car;Orientation\n2;2;1;\"dark; red\";X;h\n2;1;3;light blue;\"A\";v\n;;;;;\n",
        ],
    );
}

#[test]
fn every_form_of_a_traffic_board() {
    assert_all_read_as(
        TRAFFIC,
        &[
            "|  |\n  1  1 12 12\n  0  -  -  3\n  0  -  -  3\n  -  #  4  4",
            "[['1', '1', '12', '12'],\n ['0', '-', '-', '3'],\n ['0', '-', '-', '3'],\n ['-', '#', '4', '4']]",
            "[['1' '1' '12' '12']\n ['0' '-' '-' '3']\n ['0' '-' '-' '3']\n ['-' '#' '4' '4']]",
            "['1', '1', '12', '12']\n['0', '-', '-', '3']\n['0', '-', '-', '3']\n['-', '#', '4', '4']",
            "['1', '1', '12', '12', '0', '-', '-', '3', '0', '-', '-', '3', '-', '#', '4', '4']",
            r#"["1 1 12 12", "0 - - 3", "0 - - 3", "- # 4 4"]"#,
            r##"[[1, 1, 12, 12], [0, null, null, 3], [0, "", " ", 3], [None, "#", 4, 4]]"##,
            "1,1,12,12\n0,,,3\n0,,,3\n,#,4,4",
            "1 1 12 12\n0 – – 3\n0 – – 3\n– # 4 4",
        ],
    );
}

#[test]
fn every_form_of_a_tile_board() {
    assert_all_read_as(
        TILES,
        &[
            "3\n 1  2  3\n 4  0  6\n 7  5  8\n",
            "3 3\n1 2 3\n4 _ 6 # the blank\n7 5 8",
            "1,2,3\n4,,6\n7,5,8",
            "1\t2\t3\n4\t-\t6\n7\t5\t8",
            "123\n4.6\n758",
            "123406758",
            "1 2 3 4 0 6 7 5 8",
            "17   1 2 3 4 0 6 7 5 8",
            "id\ttiles\tmoves\n17\t1,2,3,4,0,6,7,5,8\t2",
            "[1, 2, 3, 4, 0, 6, 7, 5, 8]",
            "start = (1, 2, 3,\n         4, 0, 6,\n         7, 5, 8)",
            "((1, 2, 3), (4, 0, 6), (7, 5, 8))",
            "[[1 2 3]\n [4 0 6]\n [7 5 8]]",
            "[[1. 2. 3.]\n [4. 0. 6.]\n [7. 5. 8.]]",
            "array([[1, 2, 3],\n       [4, 0, 6],\n       [7, 5, 8]], dtype=int32)",
            "{\n  \"board\": [\n    [1, 2, 3],\n    [4, 0, 6],\n    [7, 5, 8]\n  ]\n}",
            "{'board': [[1, 2, 3], [4, 0, 6], [7, 5, 8]]}",
            "{“board”: [1, 2, 3, 4, 0, 6, 7, 5, 8]}",
        ],
    );
    // The first row of one board may be a whole smaller one, or look like a size.
    assert_all_read_as(
        "[[1, 2, 3, 0], [4, 5, 6, 7]]",
        &["1 2 3 0\n4 5 6 7", "2 4\n1 2 3 0\n4 5 6 7"],
    );
    assert_all_read_as("[[3, 2], [1, 0], [5, 4]]", &["3 2\n1 0\n5 4", "3 2\n3 2\n1 0\n5 4"]);
    assert_all_read_as("[[1, 2, 3], [4, 5, 0], [6, 7, 8]]", &["1 2 3\n4 5 0\n\n6 7 8"]);
}

/// The board is what Python 3 gives for the lab's shuffle.
#[test]
fn a_recipe_is_shuffled_as_python_does() {
    assert_all_read_as(
        "0 8 1\n7 3 5\n2 6 4",
        &[r#"{"size":3,"moves":1000,"seed":1}"#, r#"{"seed":-1,"size":3,"moves":1000}"#],
    );
    assert_all_read_as("2 3\n1 0", &[r#"{"size":2,"moves":100,"seed":0}"#]);
}

#[test]
fn a_row_that_begins_with_a_wall_is_no_comment() {
    let board = "# - - A\n# - - A\nX X - -\n# # # #";
    assert_eq!(read(board), read("#--A\n#--A\nXX--\n####"));
    assert!(read(board)[0].as_ref().unwrap().contains("#--A\n#--A\nXX--\n####"));
    assert_all_read_as(
        "#####\n#S..#\n#.#G#\n#####",
        &[
            "#####\n#S  #\n# #G#\n#####",
            "# # # # #\n# S . . #\n# . # G #\n# # # # #",
            "#,#,#,#,#\n#,S,,,#\n#,,#,G,#\n#,#,#,#,#",
        ],
    );
}

#[test]
fn a_row_of_spaces_is_open_ground_where_spaces_are() {
    assert_all_read_as("...\nS#G\n...", &["   \nS#G\n   \n"]);
}

#[test]
fn files_of_many_puzzles_keep_each_one() {
    for (one, other) in [
        (RUSH, "XX-A\n---A\n"),
        ("XX-A\n---A\n", "-XXB\n---B\n"),
        (TRAFFIC, TRAFFIC),
        (TILES, TILES),
        (TILES, "2\n1 2\n3 0\n"),
        ("1 2 3 0\n", "1 2 0 3\n"),
        ("ooBoooooBoooAABooooooooooooooooooooo\n", "ooBoooooBoxoAAooCoDoooCoDooooooxoooo\n"),
        ("[[1, 2], [3, 0]]\n", "{\"size\": 2, \"moves\": 5, \"seed\": 1}\n"),
        ("S.#\n..G\n", "G#S\n...\n"),
    ] {
        for between in ["\n", "\n\n# next\n", "Second board\n"] {
            assert_eq!(
                read(&format!("{one}{between}{other}")),
                [read(one), read(other)].concat(),
                "{one}{between}{other}"
            );
        }
    }
}

#[test]
fn one_bad_puzzle_does_not_stop_the_rest() {
    for (good, bad, between) in [
        (RUSH, "--B---\n--B--\nXXB---\n------\n------\n------\n", "\n"),
        (TILES, "1 2 3\n4 4 6\n7 5 8\n", "\n"),
        ("1 2 3 4 0 6 7 5 8\n", "1 2 3 4 0 6 7 5\n", ""),
        ("ooBoooooBoooAABooooooooooooooooooooo\n", "ooBoooooBoooAABoooooooooooooooooooo\n", ""),
        ("ooBoooooBoooAABooooooooooooooooooooo\n", "ooBoooooBoooAABoooooooooooo ooooooooo\n", ""),
        ("[[1, 2], [3, 0]]\n", "[[1, 2], [3]]\n", ""),
    ] {
        let results = read(&[good, bad, good].join(between));
        assert_eq!(
            results.iter().map(Result::is_ok).collect::<Vec<_>>(),
            [true, false, true],
            "{bad}"
        );
    }
}

#[test]
fn an_error_marks_the_cell_and_names_the_cause() {
    let graph = |edges: &str, more: &str| {
        format!(
            "{{\"start\": \"S\", \"goals\": [\"G\"], \"directed\": true,\n\"edges\": [{edges}]{more}}}"
        )
    };
    for (text, line, marked, cause) in [
        ("--B---\n--B--\nXXB---", 2, "--B--", "5 cells; expected 6"),
        ("--B--\n--B---\nXXB---", 1, "--B--", "5 cells; expected 6"),
        ("--B---\n--B---\nXXB---\n--", 4, "--", "2 cells; expected 6"),
        ("X X - -\n# - A\n- - A -", 2, "# - A", "3 cells; expected 4"),
        ("--B---\nhello there\nXXB---\n------", 2, "hello there", "inside a board"),
        ("--B ---\n--B---\nXXB---", 1, "--B ---", "2 cells; expected 6"),
        ("--B---\n--B---\nXXB---\n------ end", 4, "------ end", "2 cells; expected 6"),
        ("BAC\nDAAE\nFAAI\nFJJI\n----", 1, "BAC", "3 cells; expected 4"),
        ("BAAC\nDAAE\nFHHI\nFJJI\nK  L", 5, "K  L", "2 cells; expected 4"),
        (
            "1 0 2\n3 4 5\n6 7 8 and no more text",
            3,
            "6 7 8 and no more text",
            "7 cells; expected 3",
        ),
        (r#"{"board": [[1, 0], [2, 3]], "gaol": 1}"#, 1, "\"gaol\"", "unknown field `gaol`"),
        ("--BB--\n--B---\nXX----", 2, "B", "bent or split"),
        ("AA--AA\n------\nXX----", 1, "A", "bent or split"),
        ("-----Q\n------\nXX----", 1, "Q", "only one cell"),
        ("--BB--\n------\nCC----", 1, "-", "no car X"),
        ("X-----\nX-----\n--BB--", 1, "X", "must be horizontal"),
        ("0 0 -\n1 1 -", 1, "0", "must be vertical"),
        ("1 2 3\n4 0 6\n7 6 8", 3, "6", "tile 6 is here twice; tile 5 is missing"),
        ("1 2 3\n4 0 6\n7 O 8", 3, "O", "tile 5 is missing"),
        ("3\n1 2 3\n4 0 6", 2, "1 2 3", "2x3; expected 3x3"),
        ("[[1, 2, 3],\n [4, 0, 6], [7, 5, 8]", 1, "[", "never closed"),
        ("car,orientation,col,row,length\nX,H,1,1,2\nA,V,2,1,2", 3, "A", "overlaps car X"),
        ("car,orientation,col,row,length\nX,D,1,1,2", 2, "D", "H or V"),
        ("Jam-1\n6\n1 2 h 2\n5 2 h 2\n.", 4, "5", "does not fit"),
        ("BAAC\nBAAC\nD--B", 3, "B", "bent or split"),
        ("#####\n#S?G#\n#####", 2, "?", "expected `#`"),
        ("type octile\nheight 2\nwidth 3\nmap\n...\n..", 6, "..", "2 cells; expected 3"),
        (&graph(r#"["S", "G", -2]"#, ""), 2, "-2", "negative"),
        (&graph(r#"["S", "H", 2]"#, ""), 1, "\"G\"", "no edge has a node called `G`"),
        (&graph(r#"["S", "G", 2]"#, r#", "estimate": {}"#), 2, "\"", "unknown field `estimate`"),
        (&graph(r#"["S", "G", 2]"#, r#", "estimates": {"S": 1, "S": 3}"#), 2, "3", "two estimates"),
        (r#"{"size": 3, "moves": 99999999999, "seed": 1}"#, 1, "99999999999", "10000000"),
        (r#"{"size": 300, "moves": 9, "seed": 1}"#, 1, "300", "from 2 to 64"),
        (&"[".repeat(5000), 1, "[", "nested more than 8"),
    ] {
        let results =
            if text.starts_with("[[[") { read_as(Some("fifteen"), text) } else { read(text) };
        let [Err(error)] = &results[..] else { panic!("{text}: {results:?}") };
        let place = error.place().unwrap_or_else(|| panic!("{text}: {error}"));
        assert_eq!((place.line, &place.text[place.span.clone()]), (line, marked), "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
}

#[test]
fn what_is_no_puzzle_or_two_is_refused() {
    for (bytes, cause) in [
        (&b""[..], "no puzzle"),
        (b"Dear diary,\nnothing happened.", "cannot tell what game"),
        (b"X X 0\n- - 0", "rushhour and as traffic"),
        (b"X\0X\0-\0", "not text"),
        (b"XX\x96\x96\n----", "not UTF-8"),
    ] {
        let results = read_as(None, bytes);
        assert!(
            matches!(&results[..], [Err(error)] if error.message().contains(cause)),
            "{results:?}"
        );
    }
}

#[test]
fn the_largest_boards_are_read_and_larger_ones_refused() {
    let lot = |side: usize| {
        format!(
            "XX{}\n{}",
            "-".repeat(side - 2),
            format!("{}\n", "-".repeat(side)).repeat(side - 1)
        )
    };
    let tiles = |side: usize| {
        (0..side * side)
            .map(|tile| tile.to_string() + if (tile + 1) % side == 0 { "\n" } else { " " })
            .collect::<String>()
    };
    for (game, board) in [("rushhour", &lot as &dyn Fn(usize) -> String), ("fifteen", &tiles)] {
        for side in [16, 25, 32, 36, 64] {
            assert!(
                matches!(&read(&board(side))[..], [Ok(drawn)] if drawn.lines().count() == side),
                "{game} {side}"
            );
        }
        assert!(
            matches!(&read_as(Some(game), board(65))[..], [Err(error)] if error.message().contains("64x64")),
            "{game}"
        );
    }
    let endless = Input::from_reader("file", std::io::repeat(b'-'));
    let error = games::rushhour::game()
        .read(endless, &Setup::default())
        .unwrap()
        .next()
        .unwrap()
        .unwrap_err();
    assert!(error.message().contains("longer than the limit"), "{error}");
}

/// Random pieces on a board, around a target that is always at the top left.
fn lots(
    target: &'static [(usize, usize)],
    label: &'static str,
) -> impl Strategy<Value = Vec<Vec<String>>> {
    let names = prop::sample::select(&["B", "C", "D", "7", "12", "b", "é", "van", "AB", "#"][..]);
    let pieces =
        prop::collection::vec((names, 0..9_usize, 0..9_usize, any::<bool>(), 2..5_usize), 0..14);
    (2..10_usize, 2..10_usize, pieces).prop_map(move |(rows, cols, pieces)| {
        let mut cells = vec![vec!["-".to_owned(); cols]; rows];
        for &(row, col) in target {
            label.clone_into(&mut cells[row][col]);
        }
        for (name, row, col, is_vertical, length) in pieces {
            let body: Vec<_> = (0..length)
                .map(|step| if is_vertical { (row + step, col) } else { (row, col + step) })
                .collect();
            let is_free =
                |&(row, col): &(usize, usize)| row < rows && col < cols && cells[row][col] == "-";
            if body.iter().all(is_free)
                && (name == "#" || !cells.concat().contains(&name.to_owned()))
            {
                for (row, col) in body {
                    name.clone_into(&mut cells[row][col]);
                }
            }
        }
        cells
    })
}

fn assert_reads_back(game: &str, json: &str) {
    let puzzle = common::puzzle(game, json, &[]);
    assert_eq!(puzzle.to_json(&puzzle.start()), json);
    let again = common::puzzle(game, &puzzle.draw(&puzzle.start()), &[]);
    assert_eq!(again.to_json(&again.start()), json);
}

/// Pieces of every form, to be put together at random.
const FRAGMENTS: &[&str] = &[
    "\n",
    "\n",
    "\n\n",
    " ",
    " ",
    ",",
    "\t",
    "-",
    "--",
    "—",
    "XX",
    "A",
    "0",
    "1",
    "2",
    "3",
    "64",
    "99999999999999999999",
    "#",
    "# ",
    ".",
    "S",
    "G",
    "[",
    "]",
    "(",
    "{",
    "}",
    "\"",
    "“",
    "'",
    ":",
    "\\",
    "é",
    "| |",
    "h",
    "v",
    "car,orientation,col,row,length\n",
    "\"board\":",
    "\"size\":",
    "\"edges\":",
    "version 1\n",
    "type octile\nheight 2\nwidth 2\nmap\n",
    "Jam\n6\n",
    "oooooooo",
];

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_drawn_lot_reads_back(rush in lots(&[(0, 0), (0, 1)], "X"), traffic in lots(&[(0, 0), (1, 0)], "0")) {
        assert_reads_back("rushhour", &serde_json::to_string(&rush).unwrap());
        assert_reads_back("traffic", &serde_json::to_string(&traffic).unwrap());
    }

    #[test]
    fn drawn_tiles_read_back((cols, tiles) in (2..7_usize, 2..7_usize).prop_flat_map(|(rows, cols)| {
        (Just(cols), Just((0..rows * cols).collect::<Vec<_>>()).prop_shuffle())
    })) {
        assert_reads_back("fifteen", &serde_json::to_string(&tiles.chunks(cols).collect::<Vec<_>>()).unwrap());
    }

    #[test]
    fn any_text_gives_a_puzzle_or_an_error(parts in prop::collection::vec(prop::sample::select(FRAGMENTS), 0..30)) {
        for game in games::catalog().games().iter().map(|game| Some(game.name())).chain([None]) {
            prop_assert!(!read_as(game, parts.concat()).is_empty());
        }
    }
}
