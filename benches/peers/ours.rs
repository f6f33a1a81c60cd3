//! This crate's side of each case, through the same calls as the program makes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use puzzle_search::analysis::Space;
use puzzle_search::engine::{Algorithm, Limits};
use puzzle_search::puzzle::{AnyPuzzle, Context, Request, TableCache};

use crate::{Case, Work};

/// The moves and the expansions of each puzzle. They are solved one at a time, so a second
/// thread has to help inside each search.
pub(crate) fn solve(
    case: Case,
    puzzles: &[AnyPuzzle],
    threads: usize,
    cache: Option<&Path>,
) -> impl Iterator<Item = (u64, u64)> {
    let (request, mut context) = (Request::default(), Context::default());
    context.limits = Limits::default().threads(threads);
    context.tables = cache.map_or_else(TableCache::default, TableCache::in_folder);
    let request = match case {
        Case::Bfs => request.algorithm(Algorithm::Bfs),
        Case::BfsLarge => {
            context.limits = context.limits.max_nodes(10_000_000);
            request.algorithm(Algorithm::Bfs)
        }
        Case::Astar => request.heuristic("manhattan"),
        Case::Idastar => request.algorithm(Algorithm::IdaStar).heuristic("manhattan"),
        Case::Bidirectional => request.algorithm(Algorithm::Bidirectional).heuristic("manhattan"),
        Case::PdbLarge => request.algorithm(Algorithm::IdaStar).heuristic("pdb-large"),
        Case::Anytime => {
            context.limits = context.limits.timeout(Duration::from_mins(1));
            request.algorithm(Algorithm::Anytime)
        }
        _ => request,
    };
    puzzles.iter().map(move |puzzle| {
        if case == Case::Space {
            return (
                0,
                Space::enumerate_parallel(puzzle, &context.limits).expect("it fits").len() as u64,
            );
        }
        let outcome = puzzle.solve(&request, &context).expect("the request suits it").outcome;
        let is_proven = outcome.solution().is_none_or(|solution| solution.optimal);
        assert!(
            is_proven || matches!(case, Case::Anytime | Case::Shuffled | Case::Sokoban),
            "the optimum was not proven"
        );
        let moves = outcome.solution().map_or(0, |solution| solution.actions.len());
        (moves as u64, outcome.counts.expanded)
    })
}

pub(crate) fn whole_process() -> Work {
    let mut search = Command::new(env!("CARGO_BIN_EXE_search"));
    search.args([
        "--heuristic",
        "blocking",
        concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/traffic00.txt"),
    ]);
    assert!(search.stdout(Stdio::null()).status().expect("the program starts").success());
    Work::default()
}
