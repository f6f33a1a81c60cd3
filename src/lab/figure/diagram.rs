//! A graph to be drawn.

use crate::puzzle::{Amount, AnyPuzzle, AnyState, Picture, Scenery};

/// Named nodes and labelled edges.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagram {
    pub(crate) nodes: Vec<Vertex>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) is_directed: bool,
    pub(crate) start: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Vertex {
    pub(crate) name: String,
    /// A second line, of numbers.
    pub(crate) note: String,
    /// The board to show in place of the name.
    pub(crate) board: Option<AnyState>,
    /// When it was examined, from 1.
    pub(crate) turn: Option<usize>,
    pub(crate) is_goal: bool,
    /// Whether it is the start, or on the solution.
    pub(crate) is_marked: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub(crate) ends: [usize; 2],
    pub(crate) label: String,
    pub(crate) is_marked: bool,
}

impl Diagram {
    /// The graph of `puzzle` with `path` marked, if it is a graph.
    pub(crate) fn of_graph(puzzle: &AnyPuzzle, path: &[AnyState]) -> Option<Self> {
        let Scenery::Graph { names, edges, directed, goals } = puzzle.scenery()? else {
            return None;
        };
        let index = |state| {
            if let Picture::Node { index } = puzzle.picture(state) { Some(index) } else { None }
        };
        let path: Vec<_> = path.iter().filter_map(index).collect();
        // Of several edges between two nodes, a path takes the cheapest.
        let cheapest = |step: &[usize]| {
            let joins = |&at: &usize| {
                let (from, to, _) = edges[at];
                step == [from, to] || (!directed && step == [to, from])
            };
            (0..edges.len())
                .filter(joins)
                .min_by(|&one, &other| edges[one].2.total_cmp(&edges[other].2))
        };
        let taken: Vec<_> = path.windows(2).filter_map(cheapest).collect();
        let nodes = names.into_iter().enumerate().map(|(node, name)| Vertex {
            name,
            is_goal: goals.contains(&node),
            is_marked: path.contains(&node),
            ..Vertex::default()
        });
        let edges = edges.iter().enumerate().map(|(at, &(from, to, cost))| Edge {
            ends: [from, to],
            label: Amount::of(cost).to_string(),
            is_marked: taken.contains(&at),
        });
        Some(Self {
            nodes: nodes.collect(),
            edges: edges.collect(),
            is_directed: directed,
            start: *path.first()?,
        })
    }
}
