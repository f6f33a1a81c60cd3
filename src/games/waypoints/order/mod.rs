//! Choosing the order of the places. Between two places a cheapest path is best, so the order decides
//! the whole solution. This is the travelling salesman problem.
//!
//! `local` finds a good order. `elimination` proves the optimum in a maze of corridors, and
//! `held_karp` in open space and on any other graph.

mod elimination;
mod held_karp;
mod legs;
mod local;
mod maze;
#[cfg(test)]
mod tests;

use self::legs::Legs;
use self::maze::Maze;
use super::{Distances, Waypoints};
use crate::engine::{Limits, Stop};
use crate::games::lease;
use crate::puzzle::Spend;
use crate::{Cost, Decimal, Problem};

/// For each effort of a quick solution, the rounds of local search for each place.
const QUICK_ROUNDS: [usize; 2] = [0, 20];
/// The rounds for each place before branch and bound, which is much faster if it begins with the optimum.
const THOROUGH_ROUNDS: usize = 100;
/// Neither proof can tell beforehand how long it will take, so both first get a short turn. A turn is
/// pairs of rows for `elimination`, and then spanning trees for `held_karp`.
const TURNS: [(usize, u64); 2] = [(2_000_000, 3_000), (25_000_000, u64::MAX)];

/// The moves of a good solution, or `None` if more `effort` is not worthwhile.
pub(super) fn quick(
    puzzle: &Waypoints,
    effort: u32,
    spend: &mut Spend<'_>,
) -> Result<Option<Vec<usize>>, Stop> {
    let Some(rounds) = QUICK_ROUNDS.get(effort as usize) else { return Ok(None) };
    let legs = legs(puzzle, puzzle.distances(&puzzle.budget, &mut || spend(0))?);
    let mut order = local::greedy(&legs);
    local::improve(&legs, &mut order, rounds * puzzle.places.len(), spend)?;
    walk(puzzle, stops(puzzle, &order), &mut || spend(0)).map(|(moves, _)| Some(moves))
}

/// The moves of the best solution that is found within the limits, and a lower bound.
pub(super) fn cheapest(
    puzzle: &Waypoints,
    limits: &Limits,
    spend: &mut Spend<'_>,
) -> Result<(Vec<usize>, Decimal), Stop> {
    let distances = puzzle.distances(limits.budget(), &mut || spend(0))?;
    let (legs, maze) = (legs(puzzle, distances), Maze::of(puzzle, distances));
    let (mut order, mut bound) = (local::greedy(&legs), 0.0_f64);
    // A solution that was found in time is not lost while its moves are listed.
    let mut check = || if limits.cancel.is_cancelled() { Err(Stop::Cancelled) } else { Ok(()) };
    for (turn, (pairs, trees)) in TURNS.into_iter().enumerate() {
        if let Some(maze) = &maze {
            match elimination::cheapest_walk(maze, pairs, limits.budget().lease(), spend) {
                Ok(Some(nodes)) => {
                    return walk(puzzle, nodes.iter().map(|&node| maze.nodes[node]), &mut check);
                }
                Ok(None) | Err(Stop::Memory) => {}
                Err(_) => break,
            }
        }
        let rounds = if turn == 0 { THOROUGH_ROUNDS * puzzle.places.len() } else { 0 };
        let (Ok(()), Ok(_lease)) = (
            local::improve(&legs, &mut order, rounds, spend),
            lease(limits, held_karp::bytes(&legs)),
        ) else {
            break;
        };
        let mut left = trees;
        let proof = held_karp::prove(&legs, &mut order, &mut |nodes| {
            left = left.checked_sub(nodes).ok_or(Stop::GaveUp)?;
            spend(nodes)
        });
        let Err((stop, proven)) = proof else {
            return walk(puzzle, stops(puzzle, &order), &mut check);
        };
        bound = bound.max(proven);
        if stop != Stop::GaveUp {
            break;
        }
    }
    let (moves, _) = walk(puzzle, stops(puzzle, &order), &mut check)?;
    Ok((moves, Decimal(legs.in_puzzle(bound))))
}

fn legs(puzzle: &Waypoints, distances: &Distances) -> Legs {
    let places = &puzzle.places;
    Legs::new(places.len(), |from, to| {
        let from = from.checked_sub(1).map_or(puzzle.start, |place| places[place]);
        if to > places.len() { distances.to_goal(from) } else { distances.to_place(from, to - 1) }
    })
}

/// The nodes of the places in `order`.
fn stops(puzzle: &Waypoints, order: &[usize]) -> impl Iterator<Item = usize> {
    order[1..order.len() - 1].iter().map(|stop| puzzle.places[stop - 1])
}

/// The moves and the cost of going to each of `nodes` that is a place and is still left, and then to a goal.
fn walk(
    puzzle: &Waypoints,
    nodes: impl Iterator<Item = usize>,
    check: &mut dyn FnMut() -> Result<(), Stop>,
) -> Result<(Vec<usize>, Decimal), Stop> {
    let (mut state, mut moves, mut total) = (puzzle.start(), Vec::new(), Decimal::ZERO);
    for place in
        nodes.filter_map(|node| puzzle.places.binary_search(&node).ok()).map(Some).chain([None])
    {
        let ends = match place {
            Some(place) if state.has_left(place) => &puzzle.places[place..=place],
            None if !puzzle.is_goal(&state) => &puzzle.goals,
            _ => continue,
        };
        for node in super::distances::path(&*puzzle.world, state.at, ends, check)? {
            let mut steps = Vec::new();
            puzzle.successors(&state, |action, next, cost| {
                steps.extend((next.at == node).then_some((action, next, cost)));
            });
            let cheapest = steps.into_iter().min_by(|a, b| a.2.0.total_cmp(&b.2.0));
            let (action, next, cost) = cheapest.ok_or(Stop::Unrepeatable)?;
            (state, total) = (next, total.checked_add(cost).ok_or(Stop::Overflow)?);
            moves.push(action);
        }
    }
    Ok((moves, total))
}
