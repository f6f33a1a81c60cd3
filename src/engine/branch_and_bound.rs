//! Depth-first branch and bound.

use super::tree::{Node, Path, TreeSearch, sort};
use super::{Observer, Outcome, Search, Stop};
use crate::frontier::Priority;
use crate::model::cost::Ordered;
use crate::model::{Cost, Heuristic, Problem};

/// Depth-first branch and bound. It tries the successor with the lowest `f = g + h` first.
///
/// It goes on after a solution, and cuts off each node whose `f` is at least the cost of the best
/// one. With an admissible heuristic no cheaper solution passes through such a node, so the last
/// solution is optimal. At a limit it returns the best so far. It skips a state that is on the node's
/// own path, so it ends on every finite problem. On a large one it may go very deep, unless it has a
/// [`bound`](Search::bound).
pub fn branch_and_bound<P: Problem, H: Heuristic<P>>(
    problem: &P,
    heuristic: H,
) -> Search<'_, P, H, BranchAndBound> {
    Search::new(problem, heuristic, BranchAndBound { bound: f64::INFINITY })
}

/// The kind of a [`branch_and_bound`] search.
pub struct BranchAndBound {
    bound: f64,
}

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Search<'_, P, H, BranchAndBound, O> {
    /// Cuts off each successor whose `f` is at least `bound`. If no solution is left, the search ends as
    /// [`Stop::Bound`].
    pub fn bound(self, bound: f64) -> Self {
        Self { kind: BranchAndBound { bound }, ..self }
    }

    /// Searches to the end.
    pub fn run(self) -> Outcome<P> {
        TreeSearch::run(self, |tree, &BranchAndBound { bound }| {
            let start = tree.start(None)?.filter(|_| tree.problem.why_unsolvable().is_none());
            let (mut stack, mut best) = (Vec::from_iter(start), None);
            let ending = search(tree, bound, &mut stack, &mut best);

            // Any other solution passes through a node that is still on the stack, or was cut off.
            let open = stack.iter().map(|node| node.score.f).chain(tree.least_cut_off);
            open.chain(best).min_by_key(|&f| Ordered(f)).into_iter().for_each(|f| tree.prove(f));
            ending?;
            if best.is_none() && tree.least_cut_off.is_some() { Err(Stop::Bound) } else { Ok(()) }
        })
    }
}

/// `best` is the cost of the best solution so far.
fn search<P: Problem>(
    tree: &mut TreeSearch<'_, P, impl Heuristic<P>, impl Observer<P>>,
    bound: f64,
    stack: &mut Vec<Node<P>>,
    best: &mut Option<P::Cost>,
) -> Result<(), Stop> {
    let mut path = Path::with_table(tree.problem);
    while let Some(node) = stack.pop() {
        if tree.examine(&node).inspect_err(|_| stack.push(node.clone()))? {
            *best = Some(node.score.g);
            tree.forget(stack.extract_if(.., |other| other.score.f >= node.score.g));
            continue;
        }
        path.go_to(&node);
        let mut children = Vec::new();
        for step in tree.moves(&node) {
            let Some(child) = tree.child(&node, step)? else { continue };
            let f = child.score.f;
            if path.is_repeat(&child) {
                tree.skip(&child);
            } else if best.is_some_and(|cost| f >= cost) || f.to_f64() >= bound {
                tree.cut_off(&child);
            } else {
                children.push(tree.add(child));
            }
        }
        sort(&mut children, Priority::Total);
        stack.extend(children.into_iter().rev());
    }
    Ok(())
}
