//! Sokoban: its files, its solutions, and its heuristics against exhaustive search.

#![cfg(feature = "cli")]

mod common;

use std::collections::{BTreeSet, HashSet, VecDeque};

use common::{command, puzzle, run, search, setup};
use puzzle_search::puzzle::{Context, Request};
use puzzle_search::{games, testkit};
use rand_mt::Mt;
use serde_json::json;

const LEVEL: &str = "######\n#    #\n# #$ #\n# @ .#\n#    #\n######";

/// A room of five by four with some walls, and boxes, goals and the player anywhere.
fn random_level(dice: &mut Mt, boxes: usize) -> String {
    let mut below = |count: usize| dice.next_u32() as usize % count;
    let mut cells: Vec<_> = (0..20).map(|_| if below(7) == 0 { b'#' } else { b' ' }).collect();
    // Boxes away from the rim make more of the levels solvable.
    for (count, before, after) in [(boxes, " ", "$"), (boxes, " $", ".*"), (1, " .", "@+")] {
        for _ in 0..count {
            let inner = |cell: &usize| {
                after != "$" || (1..4).contains(&(cell % 5)) && (5..15).contains(cell)
            };
            let mut tries = std::iter::repeat_with(|| below(20)).take(999).filter(inner);
            let Some((cell, at)) =
                tries.find_map(|cell| Some((cell, before.find(char::from(cells[cell]))?)))
            else {
                return LEVEL.to_owned();
            };
            cells[cell] = after.as_bytes()[at];
        }
    }
    let rows = cells.chunks(5).map(|row| format!("#{}#\n", String::from_utf8_lossy(row)));
    format!("#######\n{}#######", rows.collect::<String>())
}

/// The least pushes or steps, by trying every step from every position.
fn least(level: &str, counts_steps: bool) -> Option<usize> {
    let marks = level.as_bytes();
    let marked = |some: &str| {
        (0..marks.len()).filter(|&at| some.as_bytes().contains(&marks[at])).collect::<BTreeSet<_>>()
    };
    let (mut queue, mut seen) =
        (VecDeque::from([(*marked("@+").first()?, marked("$*"), 0)]), HashSet::new());
    let (goals, width) = (marked(".*+"), level.find('\n')?.cast_signed() + 1);
    while let Some((player, boxes, spent)) = queue.pop_front() {
        if boxes == goals {
            return Some(spent);
        }
        for way in
            [-width, width, -1, 1].into_iter().filter(|_| !seen.contains(&(player, boxes.clone())))
        {
            let [next, beyond] = [1, 2].map(|steps| player.wrapping_add_signed(steps * way));
            let mut after = boxes.clone();
            let is_push = after.remove(&next);
            if marks[next] == b'#' || (is_push && (marks[beyond] == b'#' || !after.insert(beyond)))
            {
                continue;
            }
            if is_push || counts_steps {
                queue.push_back((next, after, spent + 1));
            } else {
                queue.push_front((next, after, spent));
            }
        }
        seen.insert((player, boxes));
    }
    None
}

#[test]
fn every_heuristic_and_deadlock_test_is_sound_on_random_levels() {
    let (mut dice, mut solvable) = (Mt::new(1), 0);
    for round in 0..40 {
        let (level, counts_steps) = (random_level(&mut dice, 2 + round % 4), round % 10 == 0);
        let options = [("metric", if counts_steps { "steps" } else { "pushes" })];
        let found = puzzle("sokoban", &level, &options)
            .solve(&Request::default(), &Context::default())
            .unwrap();
        let expected = least(&level, counts_steps);
        assert_eq!(
            found.outcome.solution().map(|it| (it.actions.len(), it.optimal)),
            expected.map(|it| (it, true)),
            "\n{level}"
        );
        if expected.is_some() {
            solvable += 1;
            testkit::check(&games::sokoban::game(), &level, &setup(&options)).unwrap();
        }
    }
    assert!(solvable > 7, "{solvable}");
}

#[test]
fn boxes_that_are_frozen_on_their_goals_are_no_deadlock() {
    for level in [
        "######\n#**  #\n#*$. #\n#@   #\n######",
        "#######\n#@$ .*#\n#######",
        "########\n#*#@$ .#\n########",
    ] {
        testkit::assert_sound(&games::sokoban::game(), level);
    }
    let shut_off = puzzle("sokoban", "########\n#.** $@#\n########", &[]);
    let answer =
        shut_off.solve(&Request::default().heuristic("deadlocks"), &Context::default()).unwrap();
    assert_eq!(answer.outcome.start_estimate, None);
}

#[test]
fn collections_are_read_with_their_titles_in_every_form() {
    let text = format!(
        "\u{feff}Set: mine\r\n##########\r\n\r\n; 1\r\n'First'\r\n\r\n{LEVEL}\r\n\r\n{}\nTitle: Second\nComment:\n#####\n#@$.#\n#####\nComment-End:\n\nThird\n6#|#4-#|#-#b-#|#-p-.#|#2(2-)#|6#\nFourth\n  {}\n\nSolution\nluurrD\n",
        LEVEL.replace(' ', "_"),
        LEVEL.replace('\n', "  \n  "),
    );
    let records = run(&mut command("- --format json"), text).records();
    let found: Vec<_> = records
        .iter()
        .map(|record| json!([record["game"], record["title"], record["cost"]]))
        .collect();
    assert_eq!(
        found,
        ["1 'First'", "Second", "Third", "Fourth"].map(|title| json!(["sokoban", title, 2]))
    );
}

#[test]
fn no_heading_becomes_a_level_and_no_level_a_heading() {
    const SMALL: &str = "#####\n#@$.#\n#####";
    for (text, titles) in [
        (format!("**********\n\n* * *\n#*#*#\n\n# 1 #\n{SMALL}"), &["1"][..]),
        (format!("Title: Set\n\n{SMALL}\nTitle: A\n\n{SMALL}\nTitle: B"), &["A", "B"]),
        (format!("Title: A\n{SMALL}\nTitle: B\n{SMALL}\nTitle: C\n{SMALL}"), &["A", "B", "C"]),
        (format!("A\n{SMALL}\nComment:\n\nB\n{SMALL}\nComment:\nok\nComment-End:"), &["A", "B"]),
    ] {
        let records = run(&mut command("- --format json"), &text).records();
        assert_eq!(records.iter().map(|it| &it["title"]).collect::<Vec<_>>(), titles, "{text}");
        assert!(records.iter().all(|it| it["game"] == "sokoban" && it["cost"] == 1), "{text}");
    }
}

#[test]
fn the_tables_of_a_large_level_keep_to_the_memory_limit() {
    let level = format!("64#|#@61-#|{}64#", "#-20($.-)-#|#62-#|".repeat(30));
    let ran = run(&mut command("- --game sokoban --heuristic misplaced --max-memory 20MiB"), level);
    assert!(ran.code == 3 && ran.stdout.contains("Nodes expanded: 0"), "{ran:?}");
}

#[test]
fn a_wrong_level_is_refused_where_it_is_wrong() {
    for (level, words) in [
        (LEVEL.replace("#$ #", "#$x#"), "-:3:5"),
        (LEVEL.replace("#$ #", "#$\t#"), "a tab"),
        (LEVEL.replace("#$ #", "#$"), "walk out"),
        (LEVEL.replace("#$ #", "#$@#"), "only one player"),
        (LEVEL.replace('@', " "), "no player"),
        (LEVEL.replace('@', "+"), "1 box and 2 goals"),
        (format!("{LEVEL}\n\n######\n#@$x.#\n######"), "-:9:4"),
        (format!("{LEVEL}\n\n\t{}", LEVEL.replace('\n', "\n\t")), "a tab"),
        ("99#|#@$.95-#|99#".to_owned(), "at most 64x64"),
    ] {
        let ran = run(&mut command("- --game sokoban"), &level);
        assert!(ran.code == 2 && ran.stderr.contains(words), "{level}\n{ran:?}");
    }
}

#[test]
fn a_solution_is_in_lurd_and_verify_reads_it_in_either_metric() {
    for metric in ["pushes", "steps"] {
        let level = format!("puzzles/sokoban02.xsb --metric {metric}");
        for style in ["", "--quiet", "--format json"] {
            let ran = run(
                &mut command(&format!("verify {level} - --shortest")),
                search(&format!("{level} {style}")).stdout,
            );
            assert_eq!(ran.code, 0, "{metric} {style}: {ran:?}");
        }
    }
    for (solution, words) in [
        ("luurrDDD", "letter 8 of the solution,` is not a legal move"),
        ("l2u2rDr", "Not solved"),
        ("luurrDrddllu\nR", "Legal, and solved in 2 moves, which is the optimum"),
        ("LUURRDRDDLLUR", "Legal, and solved in 2 moves"),
        ("u", "`u, letter 1 of the solution,` is not a legal move"),
    ] {
        let ran = run(
            &mut command(&format!("verify --board '{}' -", LEVEL.replace('\n', "/"))),
            solution,
        );
        assert!(ran.stdout.contains(words), "{solution}: {ran:?}");
    }
}

#[test]
fn a_player_walks_step_by_step() {
    let ran = run(&mut command("play --board '######/#@ $.#/######'"), "r\nr\n");
    assert!(
        ran.code == 0 && ran.stdout.contains("#  @*#") && ran.stdout.contains("2 moves"),
        "{ran:?}"
    );
}
