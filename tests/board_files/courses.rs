//! Notations of courses that have a rule or a character that ours lack.

use super::{Options, cells, read};

#[track_caller]
fn refusal(text: &str, options: Options<'_>) -> String {
    let results = read(None, text, options);
    let [Err(error)] = &results[..] else { panic!("{text}\n{results:?}") };
    error.to_string()
}

#[test]
fn a_red_car_called_hash_is_not_dropped() {
    let list = "car,orientation,col,row,length\n#,H,1,3,2\nA,H,1,1,2\nB,H,4,6,3\n";
    assert!(refusal(list, &[]).contains("--symbols"));
    let puzzle = read(None, list, &[("symbols", "#=X")]).remove(0).unwrap();
    assert_eq!(cells(&puzzle)[2].concat(), "XX----");
    assert!(refusal("AA----\n------\n##----\n------\n------\n---BBB", &[]).contains("--target A"));
    // A car that is commented out stays out.
    let puzzle = read(None, &list.replace("#,", "# C,H,1,2,2\nX,"), &[]).remove(0).unwrap();
    assert_eq!(cells(&puzzle)[1].concat(), "------");
}

#[test]
fn limits_on_fuel_are_refused() {
    let board = "...B.....B..AA.B....................";
    assert!(refusal(&format!("{board} B0 A12"), &[]).contains("fuel"));
    for after in ["12 easy", "Q4", "B+3 A+4", "# B4", "// B4"] {
        assert!(read(None, &format!("{board} {after}"), &[])[0].is_ok(), "{after}");
    }
}

#[test]
fn a_list_of_cars_in_json_is_refused_by_name() {
    let car = "  {\n    \"id\" : \"A\",\n    \"x\" : 1,\n    \"orientation\" : \"H\"\n  }";
    let error = read(Some("rushhour"), &format!("[\n{car},\n{car}\n]"), &[]).remove(0).unwrap_err();
    assert!(error.message().contains("pieces in JSON"), "{error}");
}

#[test]
fn spaces_in_every_second_column_are_not_holes_in_walls() {
    let puzzle = read(None, "# # # # #\n# S # G #\n#       #\n# # # # #", &[]).remove(0).unwrap();
    let rows: Vec<_> = cells(&puzzle).iter().map(|row| row.concat()).collect();
    assert_eq!(rows, ["#####", "#S#G#", "#...#", "#####"]);
    for open in [
        "S #   G\n  # #  \n#      ",
        "#   #   #\nS       G\n#   #   #",
        "# # # # #\nS       G\n    #    \n# # # # #",
    ] {
        assert!(refusal(open, &[]).contains("every second column"), "{open}");
    }
}

#[test]
fn a_letter_may_stand_for_a_cost_of_two_digits() {
    let options = [("symbols", "r=2 M=10"), ("from", "0,0"), ("to", "2,1")];
    for text in
        ["rMr\nM1r", "r M r\nM 1 r", r#"["rMr", "M1r"]"#, "[['r', 'M', 'r'], ['M', '1', 'r']]"]
    {
        let puzzle = read(None, text, &options).remove(0).unwrap();
        assert_eq!(cells(&puzzle), [["S2", "10", "2"], ["10", "1", "G2"]], "{text}");
    }
}

#[test]
fn a_refusal_comes_from_the_game_that_the_file_is_for() {
    assert!(refusal("%%%%%%%\n%P ZZ %\n%%% %.%\n%%%%%%%", &[]).contains("`%` for a wall"));
    assert!(refusal("S: A B\nA: G\nB: G", &[]).contains("adjacency list"));
    assert!(!refusal("graph {\nS -- G\n", &[]).contains("maze"));
}
