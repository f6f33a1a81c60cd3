//! Each game's rules and heuristics, against the assignments, published numbers and brute force.

mod common;

use std::collections::{HashMap, VecDeque};

use common::{puzzle, sample};
use puzzle_search::analysis::Space;
use puzzle_search::engine::{Algorithm, Duplicates, Limits, Status, Stop};
use puzzle_search::frontier::TieBreak;
use puzzle_search::games::rushhour::rushhour;
use puzzle_search::puzzle::{Answer, AnyPuzzle, Context, Request};
use puzzle_search::{Cost, Heuristic, Problem};

/// Solves, and checks that the moves really lead from the start to a goal at the cost given.
fn solve(puzzle: &AnyPuzzle, request: &Request, context: &Context) -> Answer {
    let answer = puzzle.solve(request, context).unwrap();
    if let Some(solution) = answer.outcome.solution() {
        let (mut state, mut cost) = (puzzle.start(), Cost::ZERO);
        for action in &solution.actions {
            let mut named = None;
            puzzle.successors(&state, |legal, next, price| {
                if puzzle.name_move(&legal) == puzzle.name_move(action) {
                    named = Some((next, price));
                }
            });
            let (next, price) = named.expect("the move is legal");
            (state, cost) = (next, price.checked_add(cost).unwrap());
        }
        assert!(puzzle.is_goal(&state));
        assert_eq!(
            (cost, puzzle.draw(&state)),
            (solution.cost, puzzle.draw(solution.states.last().unwrap()))
        );
    }
    answer
}

fn moves(puzzle: &AnyPuzzle, request: &Request) -> usize {
    let answer = solve(puzzle, request, &Context::default());
    let solution = answer.outcome.solution().unwrap();
    assert!(solution.optimal);
    solution.actions.len()
}

/// The estimate of each state of `puzzle`, by `heuristic`.
fn estimator(
    puzzle: &AnyPuzzle,
    heuristic: &str,
) -> impl Fn(&puzzle_search::puzzle::AnyState) -> u64 {
    let heuristic = puzzle.heuristic(&heuristic.into(), &Context::default()).unwrap();
    move |state| heuristic.estimate(puzzle, state).map_or(u64::MAX, |h| h.to_whole().unwrap())
}

fn estimate(game: &str, board: &str, heuristic: &str) -> u64 {
    let puzzle = puzzle(game, board, &[]);
    estimator(&puzzle, heuristic)(&puzzle.start())
}

/// The number in a sample's first line, `# 12 moves`.
fn stated_moves(text: &str) -> usize {
    text.split(' ').nth(1).unwrap().parse().unwrap()
}

#[test]
fn the_assignments_boards_take_their_stated_moves() {
    for (game, file, stated) in [
        ("traffic", "traffic00.txt", 7),
        ("rushhour", "rushhour00.txt", 8),
        ("fifteen", "fifteen00.json", 4),
    ] {
        assert_eq!(moves(&puzzle(game, &sample(file), &[]), &Request::default()), stated);
    }
}

/// The counts are those of the lab's pseudocode, and of a plain BFS, run apart from this crate.
#[test]
fn the_counts_on_the_labs_first_board() {
    let board = puzzle("traffic", &sample("traffic00.txt"), &[]);
    let expanded =
        |request: &Request| solve(&board, request, &Context::default()).outcome.counts.expanded;
    assert_eq!(expanded(&Request::default().algorithm(Algorithm::Bfs)), 101);
    assert_eq!(expanded(&Request::default().heuristic("zero")), 101);
    let mut request = Request::default().heuristic("blocking");
    assert_eq!(expanded(&request), 27);
    request.tie_break = Some(TieBreak::Fifo);
    assert_eq!(expanded(&request), 36);
    request.duplicates = Some(Duplicates::Lazy);
    assert_eq!(expanded(&request), 62);
}

/// The expected values are worked out from the boards, by each assignment's definition.
#[test]
fn each_heuristic_on_four_boards() {
    for (game, heuristic, expected) in [
        ("traffic", "blocking", [2, 5, 6, 7]),
        ("rushhour", "blocking", [2, 4, 2, 3]),
        ("fifteen", "displaced", [3, 8, 5, 8]),
        ("fifteen", "manhattan", [4, 8, 10, 20]),
        ("fifteen", "linear-conflict", [4, 8, 10, 20]),
    ] {
        let first =
            if game == "fifteen" { "fifteen00.json".into() } else { format!("{game}00.txt") };
        let files =
            std::iter::once(first).chain((1..4).map(|number| format!("{game}0{number}.txt")));
        let found: Vec<_> = files.map(|file| estimate(game, &sample(&file), heuristic)).collect();
        assert_eq!(found, expected, "{game} {heuristic}");
    }
    assert_eq!(estimate("rushhour", &sample("rushhour00.txt"), "better"), 8);
}

#[test]
fn every_heuristic_finds_the_optimum_of_four_samples_and_none_is_weaker_than_the_last() {
    for (game, number) in ["traffic", "rushhour", "fifteen"]
        .into_iter()
        .flat_map(|game| (1..=4).map(move |n| (game, n)))
    {
        let text = sample(&format!("{game}0{number}.txt"));
        let board = puzzle(game, &text, &[]);
        let is_large = game == "fifteen" && number == 4;
        let names = match game {
            "fifteen" if is_large => &["manhattan", "linear-conflict"][..],
            "fifteen" => &["displaced", "manhattan", "linear-conflict"],
            _ => &["blocking", "better", "pdb"],
        };
        for name in names {
            assert_eq!(
                moves(&board, &Request::default().heuristic(*name)),
                stated_moves(&text),
                "{game} {number} {name}"
            );
        }
        assert!(
            names.iter().map(|name| estimate(game, &text, name)).is_sorted(),
            "{game} {number}"
        );
    }
}

#[test]
fn better_is_never_below_blocking() {
    for (game, file) in
        [("traffic", "traffic00.txt"), ("traffic", "traffic01.txt"), ("rushhour", "rushhour01.txt")]
    {
        for metric in ["steps", "slides"] {
            let board = puzzle(game, &sample(file), &[("metric", metric)]);
            let space = Space::enumerate(&board, &Limits::default()).unwrap();
            let (blocking, better) = (estimator(&board, "blocking"), estimator(&board, "better"));
            assert!((0..space.len()).all(|n| better(space.state(n)) >= blocking(space.state(n))));
        }
    }
}

#[test]
fn every_algorithm_solves_a_small_sample_of_every_game() {
    for (game, board, cheapest) in [
        ("traffic", sample("traffic00.txt"), 7.0),
        ("rushhour", sample("rushhour00.txt"), 8.0),
        ("fifteen", "4 1 2\n5 0 3".into(), 5.0),
        ("klotski", "BAAC\nDAAC\n-EF-\n----".into(), 4.0),
        ("graph", sample("graph00.json"), 9.0),
        ("graph", sample("graph01.json"), 8.0),
        ("grid", sample("maze00.txt"), 14.0),
    ] {
        let board = puzzle(game, &board, &[]);
        for algorithm in algorithms_for(&board) {
            let mut request = Request::default();
            (request.depth, request.backtrack) = (Some(14), Some(true));
            let request = request.adapted_to(algorithm);
            let context = Context::default().with_limits(Limits::default().max_nodes(20_000));
            let context = if algorithm.info().is_complete { Context::default() } else { context };
            let answer = solve(&board, &request, &context);
            let Some(found) = answer.outcome.solution() else {
                let has_stopped = matches!(answer.outcome.status, Status::Stopped(_));
                assert!(has_stopped && !algorithm.info().is_complete, "{game} {algorithm}");
                continue;
            };
            assert!(
                found.cost.0 >= cheapest && answer.outcome.lower_bound.0 <= cheapest,
                "{game} {algorithm}"
            );
            let must_prove =
                ["ucs", "astar", "idastar", "rbfs", "dfbnb"].contains(&algorithm.name());
            assert!(
                (found.optimal || !must_prove) && (found.cost.0 <= cheapest || !found.optimal),
                "{game} {algorithm}"
            );

            // An observed search runs other code, and must do the same work.
            let observed = board.observe(&request, &context, |_| {}).unwrap();
            assert_eq!(observed.outcome.counts, answer.outcome.counts, "{game} {algorithm}");
        }
    }
}

fn algorithms_for(board: &AnyPuzzle) -> impl Iterator<Item = Algorithm> {
    Algorithm::ALL.iter().copied().filter(|one| !one.info().needs_goals || board.goals().is_some())
}

#[test]
fn every_algorithm_ends_on_an_unsolvable_board() {
    for (game, board) in [
        ("rushhour", "--A\nXXA\n--A"),
        ("fifteen", "2 1\n3 0"),
        ("klotski", "BAAC\nBAAC\n-DD-"),
        ("grid", "S.#G\n..#."),
    ] {
        let board = puzzle(game, board, &[]);
        for algorithm in algorithms_for(&board) {
            let answer =
                solve(&board, &Request::default().algorithm(algorithm), &Context::default());
            let is_local = matches!(algorithm, Algorithm::HillClimbing | Algorithm::Annealing);
            let is_expected = match answer.outcome.status {
                Status::Stopped(Stop::LocalMinimum | Stop::Nodes) => is_local,
                status => matches!(status, Status::Unsolvable) && !is_local,
            };
            assert!(is_expected, "{game} {algorithm}");
        }
    }
}

#[test]
fn boards_at_the_goal_and_one_move_from_it() {
    for (game, board, expected) in [
        ("rushhour", "-XX\n---", 0),
        ("rushhour", "XX-\n---", 1),
        ("traffic", "0 -\n0 -", 0),
        ("fifteen", "1 2\n3 0", 0),
        ("fifteen", "1 2\n0 3", 1),
    ] {
        let read = puzzle(game, board, &[]);
        for info in read.heuristics() {
            assert_eq!(moves(&read, &Request::default().heuristic(info.name)), expected);
            assert!(estimate(game, board, info.name) <= expected as u64, "{board} {}", info.name);
        }
    }
}

/// Counting conflicts by pairs gives 28 here.
#[test]
fn linear_conflict_does_not_count_a_tile_twice() {
    let board = "3 8 1\n6 5 4\n0 2 7";
    assert_eq!(
        moves(&puzzle("fifteen", board, &[]), &Request::default().heuristic("manhattan")),
        26
    );
    let manhattan = estimate("fifteen", board, "manhattan");
    assert!((manhattan + 2..=26).contains(&estimate("fifteen", board, "linear-conflict")));
}

/// The distance of every board that can reach `goal`, by a BFS that shares nothing with the crate.
fn distances(goal: Vec<usize>, cols: usize) -> HashMap<Vec<usize>, u64> {
    let (mut found, mut queue) = (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal]));
    while let Some(board) = queue.pop_front() {
        let (blank, distance) = (board.iter().position(|&tile| tile == 0).unwrap(), found[&board]);
        let is_next = |cell: &usize| {
            (cell / cols).abs_diff(blank / cols) + (cell % cols).abs_diff(blank % cols) == 1
        };
        for cell in (0..board.len()).filter(is_next) {
            let mut next = board.clone();
            next.swap(cell, blank);
            found.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                distance + 1
            });
        }
    }
    found
}

#[test]
fn parity_agrees_with_exhaustive_search_at_odd_and_even_widths() {
    for cols in [2, 3] {
        let solvable = distances(vec![1, 2, 3, 4, 5, 0], cols);
        for mut number in 0..720 {
            let mut left: Vec<_> = (0..6).collect();
            let pick = |count: usize| {
                let tile = left.remove(number % count);
                number /= count;
                tile
            };
            let tiles: Vec<usize> = (1..=6).rev().map(pick).collect();
            let text = serde_json::to_string(&tiles.chunks(cols).collect::<Vec<_>>()).unwrap();
            assert_eq!(
                puzzle("fifteen", &text, &[]).why_unsolvable().is_none(),
                solvable.contains_key(&tiles),
                "{text}"
            );
        }
    }
}

#[test]
fn tile_tables_never_overestimate_on_the_whole_8_puzzle() {
    for (goal, tiles) in
        [("blank-last", [1, 2, 3, 4, 5, 6, 7, 8, 0]), ("spiral", [1, 2, 3, 8, 0, 4, 7, 6, 5])]
    {
        let truth = distances(tiles.to_vec(), 3);
        assert_eq!(truth.len(), 181_440);
        let board = puzzle("fifteen", &format!("{tiles:?}"), &[("goal", goal)]);
        let space = Space::enumerate(&board, &Limits::default()).unwrap();
        let [manhattan, small, large] =
            ["manhattan", "pdb", "pdb-large"].map(|name| estimator(&board, name));
        for state in (0..space.len()).map(|number| space.state(number)) {
            let rows: Vec<Vec<usize>> = serde_json::from_str(&board.to_json(state)).unwrap();
            let distance = truth[&rows.concat()];
            assert!((manhattan(state)..=distance).contains(&small(state)), "{rows:?}");
            // One table holds all eight tiles, so it is exact.
            assert_eq!(large(state), distance);
        }
    }
}

#[test]
fn tile_tables_agree_with_linear_conflict_in_every_width_of_state() {
    let context = Context::default();
    for (size, goal) in
        [("3x4", "spiral"), ("4x4", "blank-first"), ("4x4", "spiral"), ("6x3", "blank-last")]
    {
        let setup = common::setup(&[("size", size), ("goal", goal)]);
        let solved = puzzle_search::games::fifteen::game().solved_board(&setup).unwrap().unwrap();
        let mut walk = vec![solved.start()];
        for step in 0..26 {
            let mut fresh = Vec::new();
            solved.successors(&walk[step], |_, next, _| {
                fresh.extend((!walk.contains(&next)).then_some(next));
            });
            walk.push(fresh[step * step / 3 % fresh.len()].clone());
        }
        let board = puzzle("fifteen", &solved.draw(&walk[26]), &[("goal", goal)]);
        let cost = |name| {
            solve(
                &board,
                &Request::default().algorithm(Algorithm::IdaStar).heuristic(name),
                &context,
            )
            .cost
        };
        assert_eq!(cost("pdb"), cost("linear-conflict"), "{size} {goal}");
    }
}

/// Huarong Pass is known to take 81 slides, or 116 steps.
#[test]
fn the_classic_klotski_takes_its_published_moves() {
    for (metric, published) in [("slides", 81), ("steps", 116)] {
        let board = puzzle("klotski", "aXXb\naXXb\ncddE\ncFGE\nH--I", &[("metric", metric)]);
        assert_eq!(moves(&board, &Request::default()), published);
    }
}

#[test]
fn a_diagonal_cuts_no_corner_and_rounding_reopens_nothing() {
    let cost = |maze: &str| {
        solve(
            &puzzle("grid", maze, &[("neighbours", "8")]),
            &Request::default(),
            &Context::default(),
        )
    };
    assert_eq!(cost("S#\n.G").cost.unwrap().to_string(), "2");
    assert_eq!(cost("S.\n.G").cost.unwrap().to_string(), "1.414214");
    let cell = |at: usize| match at {
        0 => 'S',
        14_399 => 'G',
        _ if (at * at / 7).is_multiple_of(6) && at > 400 && at < 14_000 => '#',
        _ => '.',
    };
    let maze: Vec<String> =
        (0..120).map(|row| (0..120).map(|col| cell(row * 120 + col)).collect()).collect();
    let outcome = cost(&maze.join("\n")).outcome;
    assert!(outcome.solution().is_some() && outcome.counts.reopened == 0);
}

#[test]
fn a_graph_proves_only_what_its_estimates_allow() {
    let graph = |edges: &str, estimates: &str| {
        let text = format!(
            r#"{{"start": "S", "goals": ["G"], "directed": true, "edges": [{edges}], "estimates": {{{estimates}}}}}"#
        );
        puzzle("graph", &text, &[])
    };
    let result = |graph: &AnyPuzzle, request: &Request| {
        let answer = solve(graph, request, &Context::default());
        (answer.cost.unwrap().to_string(), answer.outcome.solution().unwrap().optimal)
    };
    let misleading =
        graph(r#"["S", "G", 5], ["S", "A", 0.1], ["A", "G", 0.2]"#, r#""S": 0, "A": 9"#);
    assert_eq!(result(&misleading, &Request::default().heuristic("table")), ("5".into(), false));
    assert_eq!(result(&misleading, &Request::default()), ("0.3".into(), true));

    // These differ by less than an `f64` can tell.
    let huge = graph(
        r#"["S", "G", 9007199254740993], ["S", "A", 1], ["A", "G", 9007199254740991]"#,
        r#""S": 9007199254740992, "A": 9007199254740991"#,
    );
    assert_eq!(result(&huge, &Request::default()), ("9007199254740992".into(), true));
    assert_eq!(
        result(&huge, &Request::default().algorithm(Algorithm::Greedy)),
        ("9007199254740993".into(), false)
    );
}

#[test]
fn anytime_solves_a_shuffled_5x5() {
    let board = puzzle("fifteen", r#"{"size": 5, "moves": 10000, "seed": 1}"#, &[]);
    let request = Request::default().algorithm(Algorithm::Anytime).heuristic("linear-conflict");
    let answer = solve(
        &board,
        &request,
        &Context::default().with_limits(Limits::default().max_nodes(30_000)),
    );
    let found = answer.outcome.solution().unwrap();
    assert!(!found.optimal && answer.outcome.lower_bound >= answer.outcome.start_estimate.unwrap());
}

#[test]
fn the_assignments_entry_point() {
    let rows = ["--B---", "--B---", "XXB---", "--AA--", "------", "------"];
    let [blocking, better] = [0, 1].map(|heuristic| rushhour(heuristic, &rows).unwrap().unwrap());
    assert_eq!((blocking.moves, better.moves), (8, 8));
    assert!(better.explored < blocking.explored);
    assert_eq!(rushhour(0, &["--A", "XXA", "--A"]), Ok(None));
    assert!(rushhour(2, &rows).is_err() && rushhour(0, &["XX-", "--"]).is_err());
}

/// Forty idle cars make far more states than the limit allows, and no estimate hides them.
#[test]
fn a_large_lot_is_proven_by_its_plans() {
    let small = sample("rushhour01.txt");
    let rows = small.lines().skip(1).map(|row| row.chars().flat_map(|cell| [cell, ' ']).collect());
    let rows = rows.chain(["# ".repeat(6)].into_iter().cycle().take(14));
    let idle = |row: usize| format!("a{row} a{row} - - b{row} b{row} - - ");
    let large: Vec<_> =
        rows.zip(0..).map(|(row, nth): (String, _)| idle(nth) + "# " + &row).collect();
    for metric in ["steps", "slides"] {
        let [small, large] =
            [&small, &large.join("\n")].map(|lot| puzzle("rushhour", lot, &[("metric", metric)]));
        let request = Request::default().algorithm(Algorithm::Anytime).heuristic("zero");
        let context = Context::default().with_limits(Limits::default().max_nodes(4000));
        let answer = solve(&large, &request, &context);
        let found = answer.outcome.solution().unwrap();
        let least = moves(&small, &Request::default().algorithm(Algorithm::Bfs));
        assert_eq!((found.actions.len(), found.optimal), (least, true), "{metric}");
    }
}
