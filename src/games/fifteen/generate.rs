//! Making a board of tiles whose shortest solution has an exact length.
//!
//! A small board is picked from its whole space. For any other, a walk of that many moves from the
//! goal shows that they are enough, and solving its last board shows whether fewer would do. The
//! walk is a beam that keeps the boards which look farthest away. It starts one board wide, which
//! gives the most natural boards, and widens each time that a shorter path back is found.

use std::cmp::Reverse;

use super::arrangement::Arrangement;
use super::heuristics::{LinearConflict, Manhattan};
use super::packing::{Packing, Wide};
use super::rules::Tiles;
use super::{goal_board, packed};
use crate::engine::{Limits, Status, Stop};
use crate::lab::generate::states_at;
use crate::puzzle::{AnyPuzzle, Context, Error, Request, Setup};
use crate::{Heuristic, Problem};

/// A board of up to this many cells has under two million states.
const ENUMERABLE: usize = 10;
/// A board of up to this many cells can be solved however poor its estimate is.
const SOLVABLE: usize = 16;
/// The most cells in all the boards of a beam.
const BEAM_CELLS: usize = 1 << 18;
/// The most moves that any board needs when the blank belongs in a corner, by its shorter and
/// longer side (OEIS A151944).
const HARDEST: [((usize, usize), u32); 6] =
    [((2, 6), 80), ((2, 7), 108), ((2, 8), 140), ((3, 4), 53), ((3, 5), 84), ((4, 4), 80)];

pub(super) fn small_space(setup: &Setup) -> Option<AnyPuzzle> {
    let goal = goal_board(setup).ok()?;
    (goal.tiles.len() <= ENUMERABLE).then(|| packed(&goal, &goal))
}

/// A board that takes exactly `moves` moves, of the size and for the goal in `setup`.
pub(super) fn board(
    setup: &Setup,
    moves: u32,
    random: &mut dyn FnMut(usize) -> usize,
    context: &Context,
) -> Result<AnyPuzzle, Error> {
    let goal = goal_board(setup)?;
    let cells = goal.tiles.len();
    let puzzle_of = |tiles| packed(&Arrangement { tiles, ..goal }, &goal);
    if cells <= ENUMERABLE {
        let state =
            states_at(&Tiles::<u64>::new(&goal, &goal), moves, 1, random, &context.limits)?[0];
        return Ok(puzzle_of((0..cells).map(|cell| state.tile(cell)).collect()));
    }
    let (rows, cols, blank) = (goal.rows, goal.cols, goal.cells_by_tile()[0]);
    let hardest = HARDEST.into_iter().find(|(sides, _)| *sides == (rows.min(cols), rows.max(cols)));
    let is_in_corner = [0, cols - 1, cells - cols, cells - 1].contains(&blank);
    if let Some((_, most)) = hardest.filter(|&(_, most)| is_in_corner && moves > most) {
        let message =
            format!("no {rows}x{cols} board takes {moves} moves; the hardest takes {most}");
        return Err(Error::Request(message));
    }

    let (tiles, mut spent) = (Tiles::<Wide>::new(&goal, &goal), 0);
    for round in 0..u32::MAX {
        let width = 2_usize.saturating_pow(round).min(BEAM_CELLS / cells);
        let (estimate, end) = walk(&tiles, moves, width, random, &context.limits, &mut spent)?;
        let puzzle = puzzle_of(end.into());
        if estimate == moves {
            return Ok(puzzle);
        }
        // The work of a proof grows quickly with the error of the estimate.
        if cells > SOLVABLE && moves - estimate > round {
            continue;
        }
        let context = context.with_limits(context.limits.remaining(spent, None));
        let outcome = puzzle.solve(&Request::for_proof(), &context)?.outcome;
        spent += outcome.counts.expanded;
        match outcome.status {
            _ if outcome.lower_bound.0 >= moves.into() => return Ok(puzzle),
            Status::Solved(solution) if solution.cost.0 < moves.into() => {}
            Status::Stopped(stop) => return Err(stop.into()),
            _ => return Err(context.limits.check().err().unwrap_or(Stop::Time).into()),
        }
    }
    Err(Stop::GaveUp.into())
}

/// The board that looks farthest after `moves` moves from the goal, and its admissible estimate.
fn walk(
    tiles: &Tiles<Wide>,
    moves: u32,
    width: usize,
    random: &mut dyn FnMut(usize) -> usize,
    limits: &Limits,
    spent: &mut u64,
) -> Result<(u32, Wide), Stop> {
    let heuristic = LinearConflict(Manhattan::new(&tiles.goal));
    let mut beam = vec![(0, tiles.start(), None)];
    for _ in 0..moves {
        limits.check()?;
        *spent += beam.len() as u64;
        if limits.max_nodes.is_some_and(|most| *spent > most) {
            return Err(Stop::Nodes);
        }
        let mut next = Vec::new();
        for (_, board, last) in &beam {
            let visit = |slide, child: Wide, _| {
                next.push((heuristic.estimate(tiles, &child).unwrap_or(0), child, Some(slide)));
            };
            match last {
                Some(last) => tiles.successors_after(board, last, visit),
                None => tiles.successors(board, visit),
            }
        }
        next.sort_by(|one, other| one.1.cmp(&other.1));
        next.dedup_by(|one, other| one.1 == other.1);
        (1..next.len()).for_each(|index| next.swap(index, random(index + 1)));
        next.sort_by_key(|(estimate, ..)| Reverse(*estimate));
        next.truncate(width);
        beam = next;
    }
    let (estimate, board, _) = beam.swap_remove(0);
    Ok((estimate, board))
}
