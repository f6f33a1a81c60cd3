//! Large boards: a long solution is found and kept without its boards, and memory stays in its limit.

#![cfg(feature = "cli")]

mod common;

use common::{command, puzzle, run};
use puzzle_search::Problem;
use puzzle_search::engine::{self, Algorithm, Limits, MemoryBudget};
use puzzle_search::lab::Record;
use puzzle_search::puzzle::{Context, Request};

const MIB: usize = 1 << 20;

/// An even number of swaps keeps a board solvable.
fn shuffled(side: usize) -> (Vec<usize>, String) {
    let (mut dice, count) = (rand_mt::Mt::new(7), side * side - 1);
    let mut tiles: Vec<_> = (1..=count).chain([0]).collect();
    for at in (0..count).cycle().take(2 * count) {
        tiles.swap(at, (at + 1 + dice.next_u32() as usize % (count - 1)) % count);
    }
    let row = |row: &[usize]| row.iter().map(usize::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let text = tiles.chunks(side).map(row).collect();
    (tiles, text)
}

fn solves<'a>(mut tiles: Vec<usize>, side: usize, moves: impl Iterator<Item = &'a str>) -> bool {
    let mut blank = tiles.len() - 1;
    for name in moves {
        let to = match name {
            "U" => blank - side,
            "D" => blank + side,
            "L" if !blank.is_multiple_of(side) => blank - 1,
            "R" if !(blank + 1).is_multiple_of(side) => blank + 1,
            _ => return false,
        };
        tiles.swap(std::mem::replace(&mut blank, to), to);
    }
    tiles.pop() == Some(0) && tiles.is_sorted()
}

#[test]
fn a_shuffled_board_is_solved_in_less_memory_than_its_boards_take() {
    // The boards take 110 MB, and a debug build needs longer than the default time.
    let (tiles, text) = shuffled(32);
    let ran = run(&mut command("- --max-memory 32MiB"), text);
    let moves = ran.stdout.lines().find_map(|line| line.strip_prefix("Moves: "));
    assert!(solves(tiles, 32, moves.expect(&ran.stdout).split(", ")));
}

#[test]
fn the_states_that_are_not_kept_can_be_listed() {
    let (tiles, text) = shuffled(12);
    let board = puzzle("fifteen", &text, &[]);
    let solve = |memory| {
        let limits = Limits::default().max_nodes(6000).memory(MemoryBudget::new(memory));
        let request = Request::default().algorithm(Algorithm::Anytime);
        board.solve(&request, &Context::default().with_limits(limits)).unwrap()
    };
    let (roomy, tight) = (solve(64 * MIB), solve(MIB * 2 / 3));
    let (all, none) = (roomy.outcome.solution().unwrap(), tight.outcome.solution().unwrap());
    assert!(none.states.is_empty() && all.states.len() == all.actions.len() + 1);
    assert!(
        board.states_of(none).eq(board.states_of(all))
            && board.states_of(all).eq(all.states.clone())
    );
    let moves = Record::new(&board, &tight).moves.unwrap();
    assert!(solves(tiles, 12, moves.iter().map(String::as_str)));
}

#[test]
fn a_search_keeps_its_moves_if_a_copy_of_its_states_does_not_fit() {
    struct Heavy;
    impl Problem for Heavy {
        type State = u32;
        type Action = u32;
        type Cost = u32;
        fn start(&self) -> u32 {
            0
        }
        fn is_goal(&self, at: &u32) -> bool {
            *at == 600
        }
        fn successors(&self, at: &u32, mut visit: impl FnMut(u32, u32, u32)) {
            visit(*at, at + 1, 1);
        }
        fn heap_bytes(&self, _: &u32) -> usize {
            MIB
        }
    }
    let limits = Limits::default().memory(MemoryBudget::new(700 * MIB));
    let outcome = engine::dfs(&Heavy).limits(&limits).run();
    assert!(outcome.solution().unwrap().actions.iter().copied().eq(0..600));
}

/// Ties are broken by a hash, so this count changes if that hash does.
#[test]
fn a_rough_solution_is_the_same_in_every_build() {
    let (_, text) = shuffled(12);
    let ran = run(&mut command("- --algorithm anytime --max-nodes 60000 --format json"), text);
    assert_eq!(ran.records()[0]["cost"], 3682);
}

#[cfg(target_os = "linux")]
#[test]
fn the_tables_of_a_crowded_board_take_little_memory() {
    // 992 vehicles, each of which has up to 63 positions.
    let cell = |row: usize, col: usize| match (row, col) {
        (0, 0 | 1) => "X".to_owned(),
        (_, 0 | 1) => "-".to_owned(),
        _ if row % 4 < 2 => (row / 4 * 64 + col).to_string(),
        _ => "-".to_owned(),
    };
    let row = |row| (0..64).map(|col| cell(row, col)).collect::<Vec<_>>().join(" ") + "\n";
    let text: String = (0..64).map(row).collect();
    let mut shell = std::process::Command::new("sh");
    // The limit on data is in KiB. The process aborts if what no budget counts exceeds it.
    let script = r#"ulimit -d 20000; exec "$0" - --game rushhour --algorithm bfs --threads 1"#;
    let ran = run(shell.args(["-c", script, env!("CARGO_BIN_EXE_search")]), text);
    assert!(ran.code == 3 && ran.stdout.contains("memory ran out"), "{ran:?}");
}
