//! Puzzles from rules: PSVN files, the builder, published distances, limits and every command.

#![cfg(feature = "cli")]

mod common;

use std::time::Duration;

use common::{command, run, search};
use puzzle_search::engine::{self, Algorithm, Limits, MemoryBudget, Status};
use puzzle_search::games::rules::{self, Auto, Goal, Rule, Rules};
use puzzle_search::puzzle::{
    Answer, AnyPuzzle, Context, Game, Input, Picture, Request, Setup, TableCache,
};
use puzzle_search::{Problem, testkit};

const TILES: &str = "--game examples/rules/tiles.psvn";

fn game(text: &str) -> Result<Game, String> {
    rules::psvn(Input::from_text("x.psvn", text)).map_err(|error| error.to_string())
}

/// Each move from `start`, as `name: state (cost)`.
fn moves(text: &str, start: &str) -> Vec<String> {
    let (puzzle, mut all) =
        (game(text).unwrap().parse(start, &Setup::default()).unwrap(), Vec::new());
    puzzle.successors(&puzzle.start(), |action, next, cost| {
        all.push(format!("{}: {} ({cost})", puzzle.name_move(&action), puzzle.draw(&next)));
    });
    all
}

fn pancakes(stack: &[usize]) -> Rules {
    let flip = |k| (0..k).fold(Rule::new(format!("flip {k}")), |rule, i| rule.copy(i, k - 1 - i));
    Rules::new(stack, [Goal::state(1..=stack.len())], (2..=stack.len()).map(flip)).unwrap()
}

fn hanoi(discs: usize, pegs: usize) -> Rules {
    let mut rules = Vec::new();
    for (disc, from, to) in
        (0..discs * pegs * pegs).map(|at| (at % discs, at / discs % pegs, at / discs / pegs))
    {
        let others = || (0..pegs).filter(|&peg| peg != from && peg != to);
        let rule = Rule::new(format!("{from} to {to}")).when(disc, from).set(disc, to);
        rules.extend(
            (from != to)
                .then(|| (0..disc).fold(rule, |rule, smaller| rule.when_any(smaller, others()))),
        );
    }
    Rules::new(vec![0; discs], [Goal::state(vec![1; discs])], rules).unwrap()
}

fn tiles(rows: &[[usize; 3]; 3]) -> Rules {
    let near = (0..81_usize).map(|at| ((at / 27, at / 9 % 3), (at / 3 % 3, at % 3)));
    let near = near.filter(|(a, b)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1);
    let slides = near.map(|(blank, tile)| {
        Rule::new(format!("{tile:?}")).when(blank, 0).copy(blank, tile).set(tile, 0)
    });
    Rules::on_board(rows, [Goal::state([1, 2, 3, 4, 5, 6, 7, 8, 0])], slides).unwrap()
}

fn solve(rules: Rules, context: &Context) -> Answer {
    AnyPuzzle::from(rules).solve(&Request::default(), context).unwrap()
}

fn proven(answer: &Answer) -> Option<usize> {
    answer.outcome.solution().filter(|found| found.optimal).map(|found| found.actions.len())
}

#[test]
fn psvn_has_named_domains_and_those_that_count_from_one() {
    let text = "; a comment\nDomain Colour 2 Red green # another\n3 colour 3N 2\nRED 3 X => Green 1 - label go Cost 5\n- - 0 =>\n- - 1\nGOAL - - 1";
    assert_eq!(moves(text, "red 3 0"), ["go: green 1 0 (5)", "rule_2: Red 3 1 (1)"]);
    assert_eq!(moves(text, "['GREEN', 3, 1] # as Python prints it"), [""; 0]);
}

#[test]
fn a_psvn_value_may_be_called_like_a_keyword() {
    let text = "DOMAIN c 2 floor goal 2 c c floor floor => floor goal floor goal => goal goal GOAL goal goal";
    assert_eq!(moves(text, "floor goal"), ["rule_2: goal goal (1)"]);
}

#[test]
fn psvn_variables_compare_copy_and_choose() {
    let rule = |rule: &str, start| moves(&format!("3 3 3 3N {rule} GOAL 0 0 1"), start);
    assert_eq!(rule("X X - => 2 - -", "1 1 1"), ["rule_1: 2 1 1 (1)"]);
    assert_eq!(rule("X X - => 2 - -", "1 0 1"), [""; 0]);
    assert_eq!(rule("X Y - => Y X -", "1 0 1"), ["rule_1: 0 1 1 (1)"]);
    assert_eq!(
        rule("0 - - => Z Z - LABEL set", "0 1 1"),
        ["set Z=0: 0 0 1 (1)", "set Z=1: 1 1 1 (1)", "set Z=2: 2 2 1 (1)"]
    );
    // In another domain, X is another variable.
    assert_eq!(rule("X - X => - - X", "0 0 2"), ["rule_1: 0 0 2 (1)"]);
    assert_eq!(rule("X - - => - - X", "0 0 2").len(), 3);
}

#[test]
fn a_starred_test_is_not_made_and_a_starred_action_is() {
    for star in ["*", "+", "\\"] {
        let text = format!("2 2 2 1 {star}0 => {star}0 1 GOAL 0 1");
        assert_eq!(moves(&text, "1 1"), ["rule_1: 0 1 (1)"]);
        let puzzle = game(&text).unwrap().parse("1 1", &Setup::default()).unwrap();
        let request = Request::default().algorithm(Algorithm::Bidirectional);
        assert_eq!(proven(&puzzle.solve(&request, &Context::default()).unwrap()), Some(1));
    }
}

#[test]
fn a_psvn_goal_may_be_partial_or_one_of_several() {
    let game = game("3 3 3 3 X Y - => Y X - GOAL A A - GOAL - - 2").unwrap();
    let is_goal =
        |start| game.parse(start, &Setup::default()).map(|it| it.is_goal(&it.start())).unwrap();
    assert_eq!(["1 1 0", "0 1 2", "0 1 1"].map(is_goal), [true, true, false]);
}

#[test]
fn only_rules_that_can_apply_together_get_a_number() {
    let text = "2 3 2\n0 - => 1 - LABEL a\n1 - => 2 - LABEL a\n- 0 => - 1 LABEL a\nGOAL 2 1";
    assert_eq!(moves(text, "0 0"), ["a: 1 0 (1)", "a (2): 0 1 (1)"]);
    assert_eq!(moves(text, "1 1"), ["a: 2 1 (1)"]);
}

#[test]
fn a_slip_in_psvn_is_reported_at_its_line() {
    let head = "3\n3 3 3\n0 - - => 1 - -\n";
    for (rule, complaint) in [
        ("0 - => 1 - -", "expected 3 tests, one for each place, but found 2"),
        ("0 - - - => 1 - -", "but found 4"),
        ("0 - - => 1 -", "expected 3 actions, one for each place, but found 2"),
        ("0 - - => 1 - - -", "expected 3 actions, one for each place, but found 4"),
        ("0 - - => 1 - LABEL a", "expected 3 actions"),
        ("0 - - -> 1 - - LABEL a", "`=>`"),
        ("0 - - -> 1 - -", "`=>`"),
        ("0 - -=> 1 - -", "`=>`"),
        ("0 - 3 => 1 - -", "`3` is not a value of this place; its values are 0 1 2"),
        ("0 - - => 1 - - COST -1", "a cost is a whole number"),
        ("0 - - => 1 - - COST 1.5", "a cost is a whole number"),
        ("0 - - => 1 - - LABEL two words", "unexpected `words`"),
        ("0 - - => 1 - - - LABEL a", "expected 3 actions, one for each place, but found 4"),
        ("GOAL 0 0", "expected 3 values"),
    ] {
        let error = game(&format!("{head}{rule}\n1 - - => 2 - -\nGOAL 2 2 2\n")).unwrap_err();
        assert!(error.contains(complaint) && error.contains("x.psvn:4"), "{rule}: {error}");
    }
    for (text, complaint) in [
        ("", "it has no rules"),
        (head, "it has no GOAL"),
        ("2 2 2\n0 1 => 1 0 LABEL swap two\nGOAL 1 0", "unexpected `two`"),
        ("2 2 2\nGOAL 1 0\n0 1 => 1 0 LABEL swap two", "unexpected `two`"),
        ("2 2 colour GOAL 0 0", "there is no domain `colour`"),
        ("DOMAIN d 2 a A 1 d GOAL a", "the value `A` twice"),
        ("DOMAIN 2 2 a b 1 2 GOAL a", "already"),
        ("1025", "from 1 to 1024"),
        ("1 257", "from 1 to 256"),
        ("3 99 99 99 - - - => A B C GOAL 0 0 0", "at most 65536 rules"),
        ("1 2 GOAL", "expected 1 values"),
    ] {
        assert!(game(text).unwrap_err().contains(complaint), "{text}: {:?}", game(text));
    }
}

#[test]
fn a_slip_in_a_built_rule_is_reported_by_its_name() {
    let swap = || Rule::new("swap").copy(0, 1).copy(1, 0);
    for (rule, complaint) in [
        (swap().when(2, 0), "there is no place 2; the places are 0 to 1"),
        (swap().when((0, 1), 0), "needs a start that is a list of rows"),
        (swap().set(0, 1), "it writes the place 0 twice"),
        (swap().cost(-1), "a cost is a number from 0 up"),
        (swap().cost(f64::NAN), "a cost is a number from 0 up"),
        (Rule::new("swap").change(0, [(0, 1), (0, 0)]), "changes one value in two ways"),
        (Rule::new("swap").when(0, 1), "it has no effect"),
    ] {
        let error = Rules::new([1, 0], [Goal::state([0, 1])], [rule]).unwrap_err().to_string();
        assert!(error.starts_with("rule `swap`: ") && error.contains(complaint), "{error}");
    }
    let error =
        |start: &[usize], goal| Rules::new(start, [goal], [swap()]).unwrap_err().to_string();
    assert_eq!(error(&[1, 0], Goal::state([0])), "the goal: it has 1 values, and the start has 2");
    assert!(error(&[0; 1025], Goal::default()).contains("at most 1024 places"));
    assert!(
        error(&(0..257).collect::<Vec<_>>(), Goal::default())
            .contains("at most 256 different values")
    );
}

#[test]
fn published_distances_are_proven() {
    let context = Context::default();
    // The hardest 8-puzzle takes 31 moves, and the hardest stack of 6 pancakes takes 7 flips.
    assert_eq!(proven(&solve(tiles(&[[8, 6, 7], [2, 5, 4], [3, 0, 1]]), &context)), Some(31));
    assert_eq!(proven(&solve(pancakes(&[4, 6, 2, 5, 1, 3]), &context)), Some(7));
    // The distances of the first are too large for a byte. The second is the Frame-Stewart number.
    assert_eq!(proven(&solve(hanoi(9, 3), &context)), Some(511));
    assert_eq!(proven(&solve(hanoi(8, 4), &context)), Some(33));
}

#[test]
fn parity_rules_out_exactly_the_boards_that_have_no_solution() {
    assert!(tiles(&[[2, 1, 3], [4, 5, 6], [7, 8, 0]]).why_unsolvable().is_some());
    let game = game(include_str!("../examples/rules/tiles.psvn")).unwrap();
    for number in 0..720_usize {
        let (mut left, mut rest) = (vec!["_", "1", "2", "3", "4", "5"], number);
        let take = |count| (left.remove(rest % count), rest /= count).0;
        let start = (1..=6).rev().map(take).collect::<Vec<_>>().join(" ");
        let tile_game = puzzle_search::games::fifteen::game();
        let board = format!("{}\n{}", &start[..5], &start[6..]).replace('_', "0");
        let [ours, theirs] = [(&game, start), (&tile_game, board)].map(|(game, text)| {
            game.parse(&text, &Setup::default()).unwrap().why_unsolvable().is_some()
        });
        assert_eq!(ours, theirs, "{number}");
    }
}

#[test]
fn the_test_kit_finds_no_fault() {
    testkit::assert_sound(
        &game(include_str!("../examples/rules/tiles.psvn")).unwrap(),
        "4 5 _ 1 2 3",
    );
    let switches = "3 2 2 3\n0 - - => 1 - - COST 0\n1 - - => 0 - -\n- 0 - => - 1 - COST 4\nX X - => - - Y\nGOAL - 1 2";
    testkit::assert_sound(&game(switches).unwrap(), "0 0 0");
}

#[test]
fn the_engine_takes_rules_and_their_heuristic_directly() {
    let (rules, context) = (pancakes(&[4, 6, 2, 5, 1, 3, 8, 7]), Context::default());
    let small = Auto::new(&rules, &context).unwrap();
    let large = small.larger(&rules, &context).unwrap();
    let [blind, small, large] = [
        engine::bfs(&rules).run(),
        engine::astar(&rules, small).run(),
        engine::astar(&rules, large).run(),
    ];
    assert!(
        blind.counts.expanded > small.counts.expanded
            && small.counts.expanded > large.counts.expanded
    );
    let (shortest, found) = (blind.solution().unwrap(), large.solution().unwrap());
    assert!(found.optimal && found.cost == shortest.cost);
    assert_eq!(rules.values(found.states.last().unwrap()).concat(), "12345678");
}

const HARD_STACK: [usize; 13] = [7, 11, 3, 12, 5, 1, 9, 13, 2, 10, 6, 4, 8];

#[test]
fn tables_grow_with_the_search_and_no_result_depends_on_the_cache() {
    let folder = tempfile::tempdir().unwrap();
    let summary = |threads| {
        let mut context = Context::default().with_limits(Limits::default().threads(threads));
        context.tables = TableCache::in_folder(folder.path());
        let answer = solve(hanoi(10, 4), &context);
        (
            proven(&answer),
            answer.outcome.counts,
            answer.relaxed(),
            context.tables.files().unwrap().len(),
        )
    };
    let first = summary(1);
    assert_eq!((first.0, first.3), (Some(49), 1));
    assert!(first.2[1].ends_with("nothing is left out"), "{:?}", first.2);
    assert_eq!(summary(2), first);
    let easy = solve(pancakes(&[2, 1, 3, 4, 5, 6, 7, 8, 9]), &Context::default()).relaxed();
    assert_eq!(
        easy[..2],
        [
            "h = h1 + h2 + h3; in a sum, only one table counts each move",
            "h1 = 1: only the values 1 to 4 are told apart"
        ]
    );
}

#[test]
fn limits_hold_and_a_solution_comes_with_a_bound() {
    let limited = |limits| Context::default().with_limits(limits);
    let stopped = solve(pancakes(&HARD_STACK), &limited(Limits::default().max_nodes(70)));
    assert!(matches!(stopped.outcome.status, Status::Stopped(engine::Stop::Nodes)));
    assert_eq!(stopped.outcome.counts.expanded, 70);

    // This replaces the default time limit, which a slow machine could reach.
    let patient = || Limits::default().timeout(Duration::from_hours(1));
    let cost = |limits| proven(&solve(pancakes(&HARD_STACK), &limited(limits)));
    assert_eq!(cost(patient().memory(MemoryBudget::new(400 << 10))), cost(patient()));

    let stack: Vec<_> = (0..30).map(|at| at * 7 % 30 + 1).collect();
    let request = Request::default().algorithm(Algorithm::Anytime);
    let context = limited(Limits::default().max_nodes(3000).memory(MemoryBudget::new(16 << 20)));
    let rough = AnyPuzzle::from(pancakes(&stack)).solve(&request, &context).unwrap().outcome;
    assert!(
        rough
            .solution()
            .is_some_and(|found| 10.0 < rough.lower_bound.0 && rough.lower_bound < found.cost),
        "{rough:?}"
    );
}

#[test]
fn every_command_takes_a_psvn_game() {
    let board = format!("{TILES} --board '4 5 _ 1 2 3'");
    let solved = search(&format!("{board} --format json")).records().remove(0);
    assert_eq!(
        (&solved["cost"], &solved["heuristic"], &solved["optimal"]),
        (&21.into(), &"auto".into(), &true.into())
    );
    let moves: Vec<_> =
        solved["moves"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
    assert_eq!(run(&mut command(&format!("verify {board} -")), moves.join(" ")).code, 0);
    for (arguments, expected) in [
        (format!("{board} --stats --quiet"), "h1 = 21: only the values 1 to 5 are told apart"),
        (format!("compare {board}"), "auto"),
        (format!("audit {board} --heuristic auto"), "360"),
        (format!("trace {board}"), "astar with auto"),
        (format!("draw {board} --output -"), "h1 = 21: only"),
        (format!("view {board} --output -"), "<html"),
        (format!("list {TILES}"), "auto"),
        (format!("tables build {TILES}"), "table"),
        (format!("generate {TILES} --moves 21"), "4 5 _ 1 2 3"),
    ] {
        let ran = search(&arguments);
        assert!(ran.code == 0 && ran.stdout.contains(expected), "{arguments}: {ran:?}");
    }
    let played = run(&mut command(&format!("play {TILES} --board '1 2 3 4 _ 5'")), "right\n");
    assert!(played.stdout.contains("solved in 1 move"), "{played:?}");
}

#[test]
fn each_line_is_a_start_and_a_bad_one_is_marked() {
    let ran = run(
        &mut command(&format!("{TILES} - --format json")),
        "1 2 3 4 _ 5\n\n# next\n1 2 3\n1 2 3 4 5 9\n2,1,3,4,5,_\n",
    );
    let statuses: Vec<_> =
        ran.records().iter().map(|record| record["status"].to_string()).collect();
    assert_eq!(statuses.concat(), r#""solved""invalid""invalid""unsolvable""#);
    assert!(
        ran.stderr.contains("one line of 6 values, and this line has 3")
            && ran.stderr.contains("`9` is not a value")
    );
    assert!(
        search("examples/rules/tiles.psvn").stderr.contains("--game examples/rules/tiles.psvn")
    );
}

#[test]
fn a_goal_that_needs_a_value_which_cannot_come_is_explained() {
    let switches = (0..39).map(|at| Rule::new("on").set(at, 1));
    let rules = Rules::new([0; 40], [Goal::default().when(39, 1)], switches).unwrap();
    assert_eq!(
        rules.why_unsolvable().unwrap(),
        "the goal needs `1` at place 39, and no moves can put that there"
    );
    // The other places have 2^39 combinations.
    assert!(rules.goals().unwrap().is_empty());
}

#[test]
fn one_very_large_cost_leaves_the_estimates_of_the_others() {
    let flip = |k: usize| (0..k).fold(Rule::new(k.to_string()), |rule, i| rule.copy(i, k - 1 - i));
    let flips = (2..8).map(flip).chain([flip(8).cost(1e9)]);
    let rules = Rules::new([4, 6, 2, 5, 1, 3, 7, 8], [Goal::state(1..=8)], flips).unwrap();
    let outcome = solve(rules, &Context::default()).outcome;
    assert!(
        outcome.start_estimate.unwrap().0 >= 4.0 && outcome.solution().unwrap().actions.len() == 7
    );
}

#[test]
fn size_gives_the_pictures_of_a_psvn_game_their_rows() {
    let game = game(include_str!("../examples/rules/tiles.psvn")).unwrap();
    let read = |size| game.parse("1 2 3 4 5 _", &Setup::default().with("size", size));
    let puzzle = read("2x3").unwrap();
    assert!(matches!(puzzle.picture(&puzzle.start()), Picture::Tray { rows: 2, cols: 3, .. }));
    assert_eq!(puzzle.draw(&puzzle.start()), "1 2 3 4 5 _");
    assert!(read("3x3").unwrap_err().to_string().contains("must have 6 cells"));
}

/// The rules of `pancakes`, with `switches` more places. One rule turns them all on, and each flip turns them off.
fn pancakes_with_switches(stack: &[usize], switches: usize) -> Rules {
    let all = |rule, value| {
        (stack.len()..stack.len() + switches).fold(rule, |rule: Rule, place| rule.set(place, value))
    };
    let flip = |k| (0..k).fold(Rule::new(format!("flip {k}")), |rule, i| rule.copy(i, k - 1 - i));
    let rules = (2..=stack.len()).map(|k| all(flip(k), 0)).chain([all(Rule::new("on"), 1)]);
    let off = || std::iter::repeat_n(0, switches);
    let goal = Goal::state((1..=stack.len()).chain(off()));
    Rules::new(stack.iter().copied().chain(off()), [goal], rules).unwrap()
}

#[test]
fn the_default_method_does_not_begin_backwards_where_that_is_slow() {
    let stack = [4, 8, 2, 10, 6, 1, 9, 3, 7, 5];
    let [quick, slow] =
        [1, 8].map(|switches| solve(pancakes_with_switches(&stack, switches), &Context::default()));
    assert_eq!((proven(&quick), proven(&slow)), (Some(10), Some(10)));
    // With 8 switches, undoing a flip has 256 cases. So bidirectional search must not get its usual nodes.
    assert!(slow.outcome.counts.expanded + 500 < quick.outcome.counts.expanded);
}

#[test]
fn fewer_goal_states_are_listed_if_the_states_are_long() {
    let goals = |places: usize| {
        let rules = (0..17).map(|place| Rule::new(place.to_string()).set(place, 1));
        let goal = Goal::default().when(places - 1, 0);
        Rules::new(vec![0; places], [goal], rules).unwrap().goals().map(|all| all.len())
    };
    assert_eq!((goals(32), goals(33)), (Some(1 << 17), None));
}
