//! The part of a map or graph that can be reached, as an undirected graph.

use std::collections::BTreeMap;

use ahash::AHashMap;

use crate::games::waypoints::{Distances, Waypoints};

/// A larger graph is not copied. It would hardly be all corridors.
const MOST_NODES: usize = 25_000;
const MOST_MOVES: usize = 4 * MOST_NODES;

/// An undirected graph, whose node 0 is the start.
pub(super) struct Maze {
    pub(super) edges: Vec<(usize, usize, f64)>,
    /// For each node that is a place, what it costs to finish from there.
    pub(super) places: Vec<Option<f64>>,
    /// The number that each node has in the puzzle.
    pub(super) nodes: Vec<usize>,
}

impl Maze {
    /// `None` if the puzzle is too large, or its edges cannot be made undirected.
    ///
    /// On terrain, a move costs more than the move back by a difference of heights. An edge then costs
    /// the mean of both. A walk costs that much, plus half the height of its last node.
    pub(super) fn of(puzzle: &Waypoints, distances: &Distances) -> Option<Self> {
        let (mut nodes, mut numbers) = (vec![puzzle.start], AHashMap::from([(puzzle.start, 0)]));
        let (mut costs, mut from) = (BTreeMap::new(), 0);
        while let Some(&node) = nodes.get(from) {
            puzzle.world.moves(node, &mut |_, next, cost| {
                let to = *numbers.entry(next).or_insert(nodes.len());
                nodes.extend((to == nodes.len()).then_some(next));
                let least = costs.entry((from, to)).or_insert(cost);
                *least = cost.min(*least);
            });
            from = (nodes.len() <= MOST_NODES && costs.len() <= MOST_MOVES).then_some(from + 1)?;
        }
        let (mut heights, mut edges) = (vec![None; nodes.len()], Vec::new());
        for (&(from, to), &there) in costs.iter().filter(|((from, to), _)| from != to) {
            let back = *costs.get(&(to, from))?;
            if from < to {
                let height = heights[from].unwrap_or(0.0) + (there - back);
                heights[to].replace(height).is_none_or(|known| known.eq(&height)).then_some(())?;
                edges.push((from, to, there.midpoint(back)));
            }
        }
        let finish = |(node, height): (&usize, Option<f64>)| {
            puzzle.places.binary_search(node).ok()?;
            Some(distances.to_goal(*node) + height? / 2.0)
        };
        Some(Self { edges, places: nodes.iter().zip(heights).map(finish).collect(), nodes })
    }
}
