//! Visiting several places on a grid or a graph, in any order, and then going to a goal if there is one.
//!
//! `rules` has the states and the moves, and `heuristics` the estimates. `order` solves the puzzles
//! that are too large for A*. The grid and the graph are each a [`World`], so the searches are
//! compiled only once for both.

mod distances;
mod heuristics;
mod order;
mod reach;
mod rules;

use std::sync::OnceLock;

use self::distances::Distances;
use super::options::{FROM, TO, VISIT};
use crate::Cost;
use crate::engine::{Limits, MemoryBudget};
use crate::input::{InputError, Result};
use crate::model::cost::FIRST_INEXACT;
use crate::puzzle::{AnyPuzzle, Motion, Picture, Scenery};

/// The most places to visit. A spanning tree of so many takes about a millisecond.
pub(super) const MOST_PLACES: usize = 1024;

/// A grid or a graph, whose cells or nodes have numbers.
pub(super) trait World: Send + Sync {
    /// One more than the highest number of a node.
    fn size(&self) -> usize;
    /// Gives the action, the next node and the cost of each move from `node`.
    fn moves(&self, node: usize, visit: &mut dyn FnMut(usize, usize, f64));
    /// Gives the first node and the cost of each move to `node`.
    fn moves_into(&self, node: usize, visit: &mut dyn FnMut(usize, f64));
    /// Whether a move may have no way back.
    fn is_directed(&self) -> bool;
    /// What a message calls `node`.
    fn name(&self, node: usize) -> String;

    // These are as in `Puzzle`.
    fn name_move(&self, action: usize) -> String;
    fn motion(&self, action: usize) -> Option<Motion>;
    fn draw(&self, view: &View<'_>) -> String;
    fn write_file(&self, start: &View<'_>) -> String;
    fn draw_path(&self, start: &View<'_>, nodes: &[usize]) -> String;
    fn to_json(&self, view: &View<'_>) -> serde_json::Value;
    fn picture(&self, view: &View<'_>) -> Picture;
    fn scenery(&self) -> Option<Scenery>;
    fn positions(&self) -> Vec<Option<(f64, f64)>> {
        Vec::new()
    }
}

/// A state, as nodes.
pub(super) struct View<'a> {
    pub(super) at: usize,
    /// The places that are left.
    pub(super) left: Vec<usize>,
    /// If there are none, a solution may end anywhere.
    pub(super) goals: &'a [usize],
}

pub(super) struct Waypoints {
    world: Box<dyn World>,
    start: usize,
    /// Sorted, as are the goals.
    places: Vec<usize>,
    goals: Vec<usize>,
    /// The cost of the cheapest move.
    least_cost: f64,
    has_unit_costs: bool,
    why_unsolvable: Option<String>,
    distances: OnceLock<Distances>,
    /// For the distances, if a quick solution is the first to need them.
    budget: MemoryBudget,
}

/// The puzzle of visiting the places that are left at `start`. A place counts once. The start and an
/// only goal do not count, because every solution visits them.
pub(super) fn puzzle(world: Box<dyn World>, start: View<'_>, limits: &Limits) -> Result<AnyPuzzle> {
    let View { at: start, left: mut places, goals } = start;
    let mut goals = goals.to_vec();
    for nodes in [&mut places, &mut goals] {
        nodes.sort_unstable();
        nodes.dedup();
    }
    places.retain(|&place| place != start && goals != [place]);
    if places.len() > MOST_PLACES {
        return Err(InputError::new(format!(
            "there may be at most {MOST_PLACES} places to visit, and this has more"
        )));
    }
    let (mut least_cost, mut most_cost, mut all_costs) = (f64::INFINITY, 0.0_f64, 0.0);
    let reached = reach::from(&*world, start, limits, &mut |cost| {
        (least_cost, most_cost, all_costs) =
            (cost.min(least_cost), cost.max(most_cost), all_costs + cost);
    })?;
    if all_costs * (places.len() + 1).to_f64() >= FIRST_INEXACT.to_f64() {
        return Err(InputError::new(
            "these costs are too large to add up exactly on a path through several places; divide them all by the same number",
        ));
    }
    let puzzle = Waypoints {
        why_unsolvable: reach::why_unsolvable(&*world, &reached, &places, &goals, limits)?,
        has_unit_costs: least_cost >= 1.0 && most_cost <= 1.0,
        least_cost: least_cost.min(most_cost),
        world,
        start,
        places,
        goals,
        distances: OnceLock::new(),
        budget: limits.budget().clone(),
    };
    Ok(AnyPuzzle::new(puzzle).showing_options(&[FROM.name, TO.name, VISIT.name]))
}

/// The end of a description, as in "from S through 3 places to G". `goals` is empty if there are none.
pub(super) fn route(puzzle: &AnyPuzzle, start: &str, goals: &str) -> String {
    let count = puzzle.downcast_ref::<Waypoints>().map_or(0, |puzzle| puzzle.places.len());
    let (places, to) =
        (crate::message::counted(count, "place"), if goals.is_empty() { "" } else { " to " });
    format!("from {start} through {places}{to}{goals}")
}
