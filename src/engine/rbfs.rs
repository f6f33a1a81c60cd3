//! Recursive best-first search.

use super::tree::{Node, Path, TreeSearch, sort};
use super::{Observer, Outcome, Search, Stop};
use crate::frontier::Priority;
use crate::model::heuristic::greater;
use crate::model::{Heuristic, Problem};

/// Recursive best-first search (RBFS), as in Russell and Norvig. It stores one path, and the
/// successors of each node on it.
///
/// It goes down while the best successor's `f` is at most that of every alternative above. Otherwise it
/// forgets the successors, and *backs up* their lowest `f` to their parent. So it always expands a node of
/// the lowest `f`, and with an admissible heuristic it finds a cheapest path, as A* does. It skips a state
/// that is on the node's own path, so it ends on every finite problem.
pub fn rbfs<P: Problem, H: Heuristic<P>>(problem: &P, heuristic: H) -> Search<'_, P, H, Rbfs> {
    Search::new(problem, heuristic, Rbfs)
}

/// The kind of an [`rbfs`] search.
pub struct Rbfs;

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Search<'_, P, H, Rbfs, O> {
    /// Searches to the end.
    pub fn run(self) -> Outcome<P> {
        TreeSearch::run(self, search)
    }
}

/// One call of the book's recursive function. The calls are in a vector, so that no path is too deep.
struct Call<P: Problem> {
    /// The node that it has expanded. The first call has none.
    node: Option<Node<P>>,
    successors: Vec<Node<P>>,
    /// The lowest `f` of an alternative above. `None` is infinity.
    f_limit: Option<P::Cost>,
}

fn search<P: Problem>(
    tree: &mut TreeSearch<'_, P, impl Heuristic<P>, impl Observer<P>>,
    _: &Rbfs,
) -> Result<(), Stop> {
    let start = tree.start(None)?.filter(|_| tree.problem.why_unsolvable().is_none());
    let mut calls = vec![Call { node: None, successors: Vec::from_iter(start), f_limit: None }];
    let mut path = Path::with_table(tree.problem);
    while let Some(Call { successors, f_limit, .. }) = calls.last_mut() {
        sort(successors, Priority::Total);
        let lowest = successors.first().map(|best| best.score.f);
        if lowest.is_none_or(|f| f_limit.is_some_and(|limit| f > limit)) {
            back_up(tree, &mut calls, lowest);
            continue;
        }
        let best = successors.remove(0);
        let alternative = successors.first().map(|second| second.score.f);
        let f_limit = alternative.filter(|&f| f_limit.is_none_or(|limit| f < limit)).or(*f_limit);

        tree.prove(best.score.f);
        if tree.examine(&best)? {
            return Ok(());
        }
        path.go_to(&best);
        let mut successors = Vec::new();
        for step in tree.moves(&best) {
            let Some(child) = tree.child(&best, step)? else { continue };
            if path.is_repeat(&child) {
                tree.skip(&child);
            } else {
                // The parent's f may be backed up, from an earlier visit to this child.
                successors.push(tree.add(child.with_f(greater(child.score.f, best.score.f))));
            }
        }
        calls.push(Call { node: Some(best), successors, f_limit });
    }
    Ok(())
}

/// Ends the last call. Its node is an alternative again, with the `lowest` f below it, if there is any.
fn back_up<P: Problem>(
    tree: &mut TreeSearch<'_, P, impl Heuristic<P>, impl Observer<P>>,
    calls: &mut Vec<Call<P>>,
    lowest: Option<P::Cost>,
) {
    let Some(Call { node: Some(node), successors, .. }) = calls.pop() else { return };
    tree.forget(successors);
    if let (Some(f), Some(caller)) = (lowest, calls.last_mut()) {
        caller.successors.insert(0, node.with_f(f));
        tree.return_to(&caller.successors[0], true);
    } else {
        tree.return_to(&node, false);
    }
}
