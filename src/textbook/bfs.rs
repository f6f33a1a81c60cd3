use std::collections::{HashSet, VecDeque};

use super::{Answer, Node, expand};
use crate::{Problem, engine::Stop};

/// Breadth-first search: always expand the oldest node in the frontier.
///
/// **Its path has the fewest moves.** The frontier is a FIFO queue, so all nodes at depth *d* come
/// out before any node at depth *d* + 1. The first goal that comes out is therefore a nearest one.
/// A state is added only once, because no later path to it is shorter.
///
/// Russell and Norvig test a child for the goal as soon as it is generated. This tests a node when it
/// leaves the frontier, as A* must, so that their counts can be compared.
///
/// # Errors
/// If a path's cost is too large for its type.
pub fn bfs<P: Problem>(problem: &P) -> Result<Answer<P::State>, Stop> {
    let mut frontier = VecDeque::from([Node::root(problem)]);
    let mut reached = HashSet::from([problem.start()]);
    let mut expanded = 0;

    while let Some(node) = frontier.pop_front() {
        if problem.is_goal(&node.state) {
            return Ok(Answer { path: Some(node.path()), expanded });
        }
        expanded += 1;
        for child in expand(problem, &node)? {
            if !reached.contains(&child.state) {
                reached.insert(child.state.clone());
                frontier.push_back(child);
            }
        }
    }
    Ok(Answer { path: None, expanded })
}
