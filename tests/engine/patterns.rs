//! Pattern databases, against exhaustive search.

use puzzle_search::analysis::Space;
use puzzle_search::engine::Limits;
use puzzle_search::heuristic::Guarantee;
use puzzle_search::puzzle::{Abstraction, Context, PatternDatabase, Puzzle, TableCache};
use puzzle_search::{Heuristic, Problem, testkit};

/// Tiles on two rows of three. Those that a pattern forgets are all 9.
struct Six;

type Board = [u8; 6];

impl Problem for Six {
    type State = Board;
    type Action = usize;
    type Cost = u32;

    fn start(&self) -> Board {
        [4, 1, 2, 5, 0, 3]
    }

    fn is_goal(&self, board: &Board) -> bool {
        *board == [1, 2, 3, 4, 5, 0]
    }

    fn goals(&self) -> Option<Vec<Board>> {
        Some(vec![[1, 2, 3, 4, 5, 0]])
    }

    fn predecessors(&self, board: &Board, visit: impl FnMut(usize, Board, u32)) {
        self.successors(board, visit);
    }

    fn successors(&self, board: &Board, mut visit: impl FnMut(usize, Board, u32)) {
        let gap = board.iter().position(|&tile| tile == 0).unwrap();
        for cell in (0..6_usize)
            .filter(|cell| (cell / 3).abs_diff(gap / 3) + (cell % 3).abs_diff(gap % 3) == 1)
        {
            let mut next = *board;
            next.swap(gap, cell);
            visit(cell, next, 1);
        }
    }
}

impl Puzzle for Six {
    fn draw(&self, board: &Board) -> String {
        format!("{board:?}")
    }

    fn name_move(&self, cell: &usize) -> String {
        cell.to_string()
    }
}

/// It keeps these tiles, and perhaps pays only for them.
struct Keep(&'static [u8], bool);

impl Abstraction<Six> for Keep {
    fn simplify(&self, board: &Board) -> Board {
        board.map(|tile| if tile == 0 || self.0.contains(&tile) { tile } else { 9 })
    }

    fn pays_for(&self, from: &Board, to: &Board) -> bool {
        !self.1
            || from.iter().zip(to).any(|(before, after)| before != after && self.0.contains(before))
    }
}

#[test]
fn patterns_are_consistent_and_a_whole_one_is_exact() {
    let (context, space) =
        (Context::default(), Space::enumerate(&Six, &Limits::default()).unwrap());
    let halves = |is_thrifty| [Keep(&[1, 2, 3], is_thrifty), Keep(&[4, 5], is_thrifty)];
    let sum = PatternDatabase::sum(&Six, "sum", halves(true), &context).unwrap();
    let max = PatternDatabase::max(&Six, "max", halves(false), &context).unwrap();
    for patterns in [&sum, &max] {
        assert_eq!(testkit::check_patterns(&Six, patterns), Ok(()));
        assert_eq!(space.guarantee_of(&Six, patterns), Guarantee::Consistent);
        assert_eq!(patterns.estimate(&Six, &Six.start()), Some(5));
    }
    let whole = PatternDatabase::max(&Six, "whole", [|board: &Board| *board], &context).unwrap();
    assert!(
        (0..space.len())
            .all(|number| whole.estimate(&Six, space.state(number)) == space.distance(number))
    );
    assert_eq!(whole.estimate(&Six, &[2, 1, 3, 4, 5, 0]), None);

    let twice = PatternDatabase::sum(&Six, "twice", halves(false), &context).unwrap();
    assert!(
        testkit::check_patterns(&Six, &twice).unwrap_err().to_string().contains("two of them pay")
    );
    let mixed = |board: &Board| [board[3], board[1], board[2], board[0], board[4], board[5]];
    let wrong = PatternDatabase::max(&Six, "wrong", [mixed], &context).unwrap();
    assert!(
        testkit::check_patterns(&Six, &wrong).unwrap_err().to_string().contains("no such move")
    );
}

#[test]
fn a_table_is_kept_between_runs_and_changes_its_name_with_its_pattern() {
    let folder = tempfile::tempdir().unwrap();
    let estimate = |tiles, limits| {
        let mut context = Context::default().with_limits(limits);
        context.tables = TableCache::in_folder(folder.path());
        let patterns = PatternDatabase::max(&Six, "six", [Keep(tiles, true)], &context);
        patterns.ok().and_then(|patterns| patterns.estimate(&Six, &Six.start()))
    };
    let no_time = || Limits::default().timeout(std::time::Duration::ZERO);
    assert_eq!(estimate(&[1, 2], no_time()), None);
    assert_eq!(estimate(&[1, 2], Limits::default()), Some(2));
    assert_eq!(estimate(&[1, 2], no_time()), Some(2));
    assert_eq!(estimate(&[3], Limits::default()), Some(1));
}
