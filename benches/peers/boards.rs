//! The boards of each case: a file's, or seeded ones.

use std::path::Path;

use puzzle_search::engine::Limits;
use puzzle_search::puzzle::{AnyPuzzle, Context, Game, Input, Request, Setup};
use puzzle_search::{Problem, engine::Algorithm, games};
use rand_mt::Mt;

use crate::Case;

pub(crate) fn load(case: Case, file: Option<&Path>, setup: &Setup) -> Vec<AnyPuzzle> {
    let game = match case {
        Case::Bfs | Case::Lots | Case::Anytime => games::rushhour::game(),
        Case::Sokoban => games::sokoban::game(),
        _ => games::fifteen::game(),
    };
    let own = (case == Case::Sokoban).then_some(Path::new("puzzles/sokoban05.xsb"));
    if let Some(file) = file.or(own) {
        let puzzles = Input::open(file).and_then(|input| game.read(input, setup)?.collect());
        return puzzles.unwrap_or_else(|error| panic!("{error}"));
    }
    match case {
        Case::Bfs => lots(&game, setup, (6, 12), 40, 10),
        Case::Lots => lots(&game, setup, (9, 25), 3, 18),
        Case::Anytime => lots(&game, setup, (12, 44), 1, 24),
        Case::Astar | Case::Plain | Case::PlainUcs | Case::Idastar | Case::Bidirectional => {
            tiles(&game, setup, 4, 10, 170)
        }
        Case::BfsLarge => tiles(&game, setup, 4, 1, 10_000),
        Case::Space => vec![game.parse("[[1,2,3,4,5],[6,7,8,9,0]]", setup).expect("a board")],
        Case::Shuffled => tiles(&game, setup, 32, 1, 10_000_000),
        _ => tiles(&game, setup, 4, 100, 10_000),
    }
}

/// `count` boards, each `shuffles` random moves from the goal.
fn tiles(game: &Game, setup: &Setup, side: u32, count: u32, shuffles: u32) -> Vec<AnyPuzzle> {
    let recipe = |seed| format!(r#"{{"size": {side}, "moves": {shuffles}, "seed": {seed}}}"#);
    (0..count).map(|seed| game.parse(&recipe(seed), setup).expect("a recipe")).collect()
}

/// `count` random lots for which a short search finds a solution of at least `least` moves.
fn lots(
    game: &Game,
    setup: &Setup,
    (side, cars): (usize, usize),
    count: usize,
    least: usize,
) -> Vec<AnyPuzzle> {
    let mut random = Mt::new(1);
    let request = Request::default().algorithm(Algorithm::Anytime).heuristic("better");
    let context = Context::default().with_limits(Limits::default().max_nodes(600));
    let is_hard = |lot: &AnyPuzzle| {
        let outcome = lot.solve(&request, &context).expect("the request suits it").outcome;
        lot.why_unsolvable().is_none()
            && outcome.solution().is_some_and(|found| found.actions.len() >= least)
    };
    let lot = || game.parse(&random_lot(side, cars, &mut random), setup).expect("a lot");
    std::iter::repeat_with(lot).filter(is_hard).take(count).collect()
}

fn random_lot(side: usize, cars: usize, random: &mut Mt) -> String {
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let mut cells = vec!["-".to_owned(); side * side];
    let exit_row = (side - 1) / 2;
    cells[exit_row * side..][..2].fill("X".to_owned());
    let mut placed = 1;
    for _ in 0..100 * cars {
        let (length, is_vertical, lane) = (2 + below(4) / 3, below(2) == 0, below(side));
        let start = below(side - length + 1);
        let cell = |along| if is_vertical { along * side + lane } else { lane * side + along };
        let body = (start..start + length).map(cell);
        if placed < cars
            && (is_vertical || lane != exit_row)
            && body.clone().all(|cell| cells[cell] == "-")
        {
            body.for_each(|cell| cells[cell] = placed.to_string());
            placed += 1;
        }
    }
    cells.chunks(side).map(|row| row.join(" ") + "\n").collect()
}
