//! What a picture of a puzzle, or of a search's tree, shows. [`report::figure`](crate::report::figure)
//! draws it.

mod labels;
mod tree;

use std::collections::BTreeSet;
use std::time::Duration;

use self::tree::trees;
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
    /// A graph, or the tree of each iteration of a search. A board or a map has none.
    pub(crate) diagrams: Vec<Diagram>,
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
        let diagrams = diagram.into_iter().collect();
        Ok(Self { puzzle: puzzle.clone(), diagrams, relaxation, is_cut: false })
    }

    /// The nodes that a search queues, cuts off or rejects, each under its parent, for at most 150 nodes in all.
    /// Each iteration has its own tree. An empty request means what it does for a [trace](super::trace::trace).
    ///
    /// # Errors
    /// As a trace.
    pub fn of_search(
        puzzle: &AnyPuzzle,
        request: &Request,
        context: &Context,
    ) -> Result<Self, Error> {
        let (diagrams, is_cut) = trees(puzzle, &TracedSearch::new(puzzle, request)?, context)?;
        Ok(Self { puzzle: puzzle.clone(), diagrams, relaxation: None, is_cut })
    }
}

/// Named nodes and labelled edges.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagram {
    /// What stands above it, such as the bound of an iteration.
    pub(crate) heading: String,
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
    /// What follows the note: the `f` of RBFS, and then each value that was backed up in its place.
    pub(crate) values: Vec<String>,
    /// The board to show in place of the name.
    pub(crate) board: Option<AnyState>,
    /// Each time that it was examined, from 1.
    pub(crate) turns: Vec<usize>,
    pub(crate) is_goal: bool,
    /// Whether it is on the solution. The start of a graph always is.
    pub(crate) is_marked: bool,
    /// What the search did with it. A graph's nodes have none.
    pub(crate) mark: Option<Mark>,
}

impl Vertex {
    /// Its turns as a short list, if it has any.
    pub(crate) fn list_of_turns(&self) -> Option<String> {
        match &self.turns[..] {
            [] => None,
            [first, second, _, _, .., last] => Some(format!("{first}, {second}, …, {last}")),
            all => Some(all.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")),
        }
    }
}

/// What has become of a node of a tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Mark {
    Expanded,
    Frontier,
    BackwardExpanded,
    BackwardFrontier,
    CutOff,
    /// It left the frontier without being expanded, as when a cheaper path replaced it.
    Dropped,
    /// Simulated annealing did not move to it.
    Rejected,
    /// RBFS backed up a value to a node above it.
    Forgotten,
}

impl Mark {
    pub(crate) fn is_in_frontier(self) -> bool {
        matches!(self, Self::Frontier | Self::BackwardFrontier)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Edge {
    pub(crate) ends: [usize; 2],
    pub(crate) label: String,
    pub(crate) is_marked: bool,
    pub(crate) is_dashed: bool,
    /// Whether it is no move, but joins the two nodes of the state where two searches meet.
    pub(crate) is_meeting: bool,
}

impl Diagram {
    /// The marks that the nodes of `trees` have, each once.
    pub(crate) fn marks(trees: &[Self]) -> impl Iterator<Item = Mark> {
        let nodes = trees.iter().flat_map(|tree| &tree.nodes);
        nodes.filter_map(|node| node.mark).collect::<BTreeSet<_>>().into_iter()
    }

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
            ..Edge::default()
        });
        let (nodes, edges) = (nodes.collect(), edges.collect());
        let (start, positions) = (*path.first()?, Some(puzzle.positions()));
        Some(Self { heading: String::new(), nodes, edges, is_directed: directed, start, positions })
    }
}
