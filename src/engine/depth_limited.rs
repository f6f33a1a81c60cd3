//! Depth-limited search.

use super::tree::{Path, TreeSearch};
use super::{Observer, Outcome, Search, Stop};
use crate::model::heuristic::Zero;
use crate::model::{Cost, Heuristic, Problem};

/// Depth-limited search: depth first, on paths of at most `depth` moves.
///
/// It finds a solution if one has at most that many moves, because it skips only a state that is on
/// the node's own path. The solution may not be the shortest. Without one it ends as [`Stop::Depth`],
/// unless no node was cut off. For an observer, `g` is the depth.
pub fn depth_limited<P: Problem>(problem: &P, depth: u32) -> Search<'_, P, Zero, DepthLimited> {
    Search::new(problem, Zero, DepthLimited { depth })
}

/// The kind of a [`depth_limited`] search.
pub struct DepthLimited {
    pub(super) depth: u32,
}

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Search<'_, P, H, DepthLimited, O> {
    /// Searches to the end.
    pub fn run(self) -> Outcome<P> {
        TreeSearch::run(self, search)
    }
}

fn search<P: Problem>(
    tree: &mut TreeSearch<'_, P, impl Heuristic<P>, impl Observer<P>>,
    &DepthLimited { depth }: &DepthLimited,
) -> Result<(), Stop> {
    tree.counts_moves = true;
    let mut stack = Vec::from_iter(tree.start(P::Cost::at_most(depth.into()))?);
    let mut path = Path::new();
    while let Some(node) = stack.pop() {
        if tree.examine(&node)? {
            return Ok(());
        }
        path.go_to(&node);
        let mut children = Vec::new();
        for step in tree.moves(&node) {
            let Some(child) = tree.child(&node, step)? else { continue };
            if path.is_repeat(&child) {
                tree.skip(&child);
            } else if child.depth > depth as usize {
                tree.cut_off(&child);
            } else {
                children.push(tree.add(child));
            }
        }
        stack.extend(children.into_iter().rev());
    }
    let Some(too_deep) = tree.least_cut_off else { return Ok(()) };
    if tree.problem.has_unit_costs() {
        tree.prove(too_deep);
    }
    Err(Stop::Depth)
}
