//! What a picture of a puzzle, or of a search's tree, shows. [`report::figure`](crate::report::figure)
//! draws it.

mod diagram;
mod tree;

pub(crate) use self::diagram::{Diagram, Edge, Vertex};
use self::tree::tree;
use super::trace::TracedSearch;
use crate::analysis::Space;
use crate::puzzle::{Amount, AnyPuzzle, Context, Error, Picture, Request};
use crate::{Heuristic, Problem};

/// A puzzle at its start, or the tree of a search.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) puzzle: AnyPuzzle,
    /// `None` for a board or a map.
    pub(crate) diagram: Option<Diagram>,
    /// Whether the search went on beyond the tree.
    pub is_cut: bool,
}

impl Figure {
    /// The start of `puzzle`. A graph has its costs, and the estimates of the nodes that can be reached.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn of_puzzle(puzzle: &AnyPuzzle, context: &Context) -> Result<Self, Error> {
        let mut diagram = Diagram::of_graph(puzzle, &[puzzle.start()]);
        if let Some(diagram) = diagram.as_mut().filter(|_| puzzle.best_heuristic() != "zero") {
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
        Ok(Self { puzzle: puzzle.clone(), diagram, is_cut: false })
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
        Ok(Self { puzzle: puzzle.clone(), diagram: Some(diagram), is_cut })
    }
}
