//! The heuristics for visiting several places. A distance here is that of a cheapest path, so it
//! goes around walls. A state is a dead end if a distance that it needs does not exist.

use std::sync::{Mutex, PoisonError};

use ahash::AHashMap;

use super::rules::{Left, State};
use super::{Distances, Waypoints};
use crate::heuristic::Guarantee;
use crate::puzzle::{Context, Error, NamedHeuristic};
use crate::{Cost, Decimal, Heuristic};

/// `mst` remembers the trees of this many sets of places.
const MOST_TREES: usize = 1 << 13;

pub(super) fn all() -> Vec<NamedHeuristic<Waypoints>> {
    let with_distances = |name, about, make: fn() -> Estimate| {
        NamedHeuristic::try_new(name, about, move |puzzle: &Waypoints, context: &Context| {
            if puzzle.why_unsolvable.is_some() {
                return Ok(Estimate::Remaining);
            }
            puzzle.distances(context.limits.budget(), &mut || context.limits.check())?;
            Ok::<_, Error>(make())
        })
    };
    vec![
        NamedHeuristic::new("remaining", "with places to visit: how many are left", |_| {
            Estimate::Remaining
        }),
        with_distances(
            "farthest",
            "with places to visit: the distance to the farthest, and on to the goal",
            || Estimate::Farthest,
        ),
        with_distances(
            "mst",
            "with places to visit: a minimum spanning tree of those that are left",
            || Estimate::Mst(Mutex::default()),
        ),
    ]
}

enum Estimate {
    /// The number of places left, times the cost of the cheapest move.
    ///
    /// It is consistent, and so admissible, because one move visits at most one place.
    Remaining,
    /// The longest of the distances to a place that is left and from there to a goal.
    ///
    /// It is admissible, because a solution passes through that place. It is consistent, because a
    /// move shortens no distance by more than its cost. When a move visits the farthest place, the
    /// way from there through any other place is at least as long as the way straight to a goal.
    Farthest,
    /// The distance to the nearest place that is left, plus a minimum spanning tree of those places,
    /// plus the least distance from one of them to a goal.
    ///
    /// It is admissible, because a solution goes to a first place, connects all the places, and goes
    /// on from a last place. It is consistent, because when a move visits a place, the new tree and
    /// the edge to the new nearest place are a spanning tree of the old places. On a directed graph,
    /// an edge of the tree is the shorter of the two ways.
    Mst(Mutex<AHashMap<Left, f64>>),
}

impl Heuristic<Waypoints> for Estimate {
    type Memo = ();

    fn estimate(&self, puzzle: &Waypoints, state: &State) -> Option<Decimal> {
        let (at, count) = (state.at, state.left().count());
        let estimate = match (self, puzzle.distances.get()) {
            (Self::Remaining, _) | (_, None) => {
                (0..count).fold(0.0, |total, _| sum(total, puzzle.least_cost))
            }
            (_, Some(distances)) if count == 0 => distances.to_goal(at),
            (Self::Farthest, Some(distances)) => {
                let through = |place| {
                    sum(distances.to_place(at, place), distances.to_goal(puzzle.places[place]))
                };
                state.left().map(through).fold(0.0, f64::max)
            }
            (Self::Mst(known), Some(distances)) => {
                let mut known = known.lock().unwrap_or_else(PoisonError::into_inner);
                if known.len() == MOST_TREES {
                    known.clear();
                }
                let rest = known.entry(state.left.clone()).or_insert_with(|| {
                    let ends = state.left().map(|place| distances.to_goal(puzzle.places[place]));
                    sum(spanning_tree(distances, state), ends.fold(f64::INFINITY, f64::min))
                });
                let nearest = state.left().map(|place| distances.to_place(at, place));
                sum(nearest.fold(f64::INFINITY, f64::min), *rest)
            }
        };
        estimate.is_finite().then_some(Decimal(estimate))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// The weight of a minimum spanning tree of the places that are left, by Prim's algorithm.
fn spanning_tree(distances: &Distances, state: &State) -> f64 {
    // Each place outside the tree, with its distance to the tree.
    let mut outside: Vec<_> = state.left().map(|place| (place, f64::INFINITY)).collect();
    let (mut newest, mut weight) = (outside.pop().map_or(0, |(place, _)| place), 0.0);
    while !outside.is_empty() {
        let (row, mut nearest) = (&distances.between[newest], (0, f64::INFINITY));
        for (index, (place, distance)) in outside.iter_mut().enumerate() {
            *distance = if row[*place] < *distance { row[*place] } else { *distance };
            if *distance < nearest.1 {
                nearest = (index, *distance);
            }
        }
        (newest, weight) = (outside.swap_remove(nearest.0).0, sum(weight, nearest.1));
    }
    weight
}

/// Adds as the search does.
fn sum(a: f64, b: f64) -> f64 {
    Decimal(a).checked_add(Decimal(b)).map_or(f64::INFINITY, Cost::to_f64)
}
