use std::collections::{BinaryHeap, HashMap};

use super::{Answer, Entry, Node, expand};
use crate::{Heuristic, Problem, engine::Stop};

/// A*: always expand the node with the lowest `f = g + h`. Here `g` is the cost of the path from the
/// start, and `h` is the heuristic's estimate of the cost that remains.
///
/// **If `h` is admissible (it never overestimates), the path is a cheapest one.** Until the search
/// ends, some node in the frontier lies on a cheapest path. That node's `f` is at most the optimal cost.
/// A goal's `f` is the cost of its path, so a more expensive goal cannot come out first.
///
/// `reached` has the lowest known cost of each state. Many courses keep only a set of expanded
/// states. That is enough only if `h` is consistent. Otherwise a state may be expanded by an
/// expensive path first, and must be expanded again. `search --duplicates lazy` uses such a set.
///
/// # Errors
/// If a path's cost is too large for its type.
pub fn astar<P: Problem>(
    problem: &P,
    heuristic: &impl Heuristic<P>,
) -> Result<Answer<P::State>, Stop> {
    // A priority queue, like Python's `heapq`. The lowest f = g + h comes out first.
    let mut frontier = BinaryHeap::new();
    let mut reached = HashMap::new();
    // `added` numbers the nodes, so that the older node wins a tie.
    let (mut added, mut expanded) = (0, 0);

    // An estimate of `None` means that no goal can be reached from the state.
    let root = Node::root(problem);
    if let Some(h) = heuristic.estimate(problem, &root.state) {
        reached.insert(root.state.clone(), root.path_cost);
        frontier.push(Entry::new(root, h, added)?);
    }

    while let Some(Entry { node, .. }) = frontier.pop() {
        if node.path_cost > reached[&node.state] {
            continue; // A cheaper path to this state was found after this node was added.
        }
        if problem.is_goal(&node.state) {
            return Ok(Answer { path: Some(node.path()), expanded });
        }
        expanded += 1;
        for child in expand(problem, &node)? {
            let known = reached.get(&child.state);
            let is_new_or_cheaper = known.is_none_or(|&cost| child.path_cost < cost);
            if is_new_or_cheaper && let Some(h) = heuristic.estimate(problem, &child.state) {
                reached.insert(child.state.clone(), child.path_cost);
                added += 1;
                frontier.push(Entry::new(child, h, added)?);
            }
        }
    }
    Ok(Answer { path: None, expanded })
}
