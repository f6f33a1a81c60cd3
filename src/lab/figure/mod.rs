//! What a picture of a puzzle, or of a search's tree, shows. [`report::figure`](crate::report::figure)
//! draws it.

mod tree;

use std::time::Duration;

use self::tree::tree;
use super::trace::TracedSearch;
use crate::analysis::Space;
use crate::puzzle::{
    Amount, AnyPuzzle, AnyState, Context, Error, Picture, Relaxation, Request, Scenery,
};
use crate::{Heuristic, Problem};

const TIME_FOR_TABLES: Duration = Duration::from_secs(10);

/// A puzzle at its start, or the tree of a search.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) puzzle: AnyPuzzle,
    /// `None` for a board or a map.
    pub(crate) diagram: Option<Diagram>,
    /// The relaxed problems to show below a board.
    pub(crate) relaxation: Option<Relaxation>,
    /// Whether the search went on beyond the tree.
    pub is_cut: bool,
}

impl Figure {
    /// The start of `puzzle`. A graph has its costs, and the estimates of the nodes that can be reached.
    /// A puzzle of rules has the relaxed problems with which the default method ends, or has got to after 10 s.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn of_puzzle(puzzle: &AnyPuzzle, context: &Context) -> Result<Self, Error> {
        let mut diagram = Diagram::of_graph(puzzle, &[puzzle.start()]);
        let has_estimates = puzzle.best_heuristic() != "zero" && !puzzle.visits_nodes();
        if let Some(diagram) = diagram.as_mut().filter(|_| has_estimates) {
            let heuristic = puzzle.heuristic(&puzzle.best_heuristic().into(), context)?;
            let space = Space::enumerate(puzzle, &context.limits)?;
            for state in (0..space.len()).map(|number| space.state(number)) {
                if let Picture::Node { index } = puzzle.picture(state) {
                    let h = heuristic.estimate(puzzle, state).map(Amount::of);
                    diagram.nodes[index].note =
                        h.map_or("h = ∞".to_owned(), |h| format!("h = {h}"));
                }
            }
        }
        let mut relaxation = None;
        if puzzle.has_growing_tables() {
            let time = context.limits.timeout.unwrap_or(TIME_FOR_TABLES);
            let context = context.with_limits(context.limits.clone().timeout(time));
            relaxation = puzzle.solve(&Request::for_proof(), &context)?.relaxation;
        }
        Ok(Self { puzzle: puzzle.clone(), diagram, relaxation, is_cut: false })
    }

    /// The nodes that a search queues, each under its parent, for at most 150 nodes. Of a search by
    /// iterations it is the last. An empty request means what it does for a [trace](super::trace::trace).
    ///
    /// # Errors
    /// As a trace.
    pub fn of_search(
        puzzle: &AnyPuzzle,
        request: &Request,
        context: &Context,
    ) -> Result<Self, Error> {
        let (diagram, is_cut) = tree(puzzle, &TracedSearch::new(puzzle, request)?, context)?;
        Ok(Self { puzzle: puzzle.clone(), diagram: Some(diagram), relaxation: None, is_cut })
    }
}

/// Named nodes and labelled edges.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagram {
    pub(crate) nodes: Vec<Vertex>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) is_directed: bool,
    pub(crate) start: usize,
    /// Those of a graph, as its puzzle has them. `None` for a tree.
    pub(crate) positions: Option<Vec<Option<(f64, f64)>>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Vertex {
    pub(crate) name: String,
    /// A second line, such as its numbers.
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
    /// The graph of `puzzle` with `path` marked, if it is a graph. It names the places that are left where `path` begins.
    pub(crate) fn of_graph(puzzle: &AnyPuzzle, path: &[AnyState]) -> Option<Self> {
        let Scenery::Graph { names, edges, directed, goals } = puzzle.scenery()? else {
            return None;
        };
        let index = |state| match puzzle.picture(state) {
            Picture::Node { index } | Picture::Visit { index, .. } => Some(index),
            _ => None,
        };
        let places = match puzzle.picture(path.first()?) {
            Picture::Visit { left, .. } => left,
            _ => Vec::new(),
        };
        let path: Vec<_> = path.iter().filter_map(index).collect();
        // Of several edges between two nodes, a path takes the cheapest.
        let cheapest = |step: &[usize]| {
            let joins = |&at: &usize| {
                let (from, to, _) = edges[at];
                step == [from, to] || (!directed && step == [to, from])
            };
            let joining = (0..edges.len()).filter(joins);
            joining.min_by(|&one, &other| edges[one].2.total_cmp(&edges[other].2))
        };
        let taken: Vec<_> = path.windows(2).filter_map(cheapest).collect();
        let nodes = names.into_iter().enumerate().map(|(node, name)| Vertex {
            name,
            note: if places.contains(&node) { "to visit" } else { "" }.to_owned(),
            is_goal: goals.contains(&node),
            is_marked: path.contains(&node),
            ..Vertex::default()
        });
        let edges = edges.iter().enumerate().map(|(at, &(from, to, cost))| Edge {
            ends: [from, to],
            label: Amount::of(cost).to_string(),
            is_marked: taken.contains(&at),
        });
        let (nodes, edges) = (nodes.collect(), edges.collect());
        let positions = Some(puzzle.positions());
        Some(Self { nodes, edges, is_directed: directed, start: *path.first()?, positions })
    }
}
