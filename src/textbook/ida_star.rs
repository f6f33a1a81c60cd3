use std::rc::Rc;

use super::{Answer, Found, Node, expand};
use crate::{Heuristic, Problem, engine::Stop};

/// Iterative-deepening A* (IDA*): search depth first, and cut off each path whose `f = g + h` is
/// above a limit. If that finds no goal, raise the limit to the lowest `f` that was cut off, and
/// search again. It keeps only the current path, so it needs very little memory.
///
/// **If `h` is admissible (it never overestimates), the path is a cheapest one.** No node of a
/// cheapest path has an `f` above the optimal cost. An iteration that fails has cut off one of those
/// nodes, so the next limit is still at most the optimal cost. Only a goal within the limit is accepted.
///
/// It recurses once for each move, so a path of many thousands of moves needs
/// [`engine::ida_star`](crate::engine::ida_star).
///
/// # Errors
/// If a path's cost is too large for its type.
pub fn ida_star<P: Problem>(
    problem: &P,
    heuristic: &impl Heuristic<P>,
) -> Result<Answer<P::State>, Stop> {
    let (root, mut expanded) = (Node::root(problem), 0);
    let mut next_limit = heuristic.estimate(problem, &root.state);

    while let Some(f_limit) = next_limit {
        match search(problem, heuristic, &root, f_limit, &mut expanded)? {
            Found::Goal(goal) => return Ok(Answer { path: Some(goal.path()), expanded }),
            Found::Cutoff(lowest_f) => next_limit = Some(lowest_f),
            Found::Failure => next_limit = None,
        }
    }
    Ok(Answer { path: None, expanded })
}

/// Searches depth first from `node`, as far as `f_limit`.
fn search<P: Problem>(
    problem: &P,
    heuristic: &impl Heuristic<P>,
    node: &Rc<Node<P>>,
    f_limit: P::Cost,
    expanded: &mut u64,
) -> Result<Found<P>, Stop> {
    // An estimate of `None` means that no goal can be reached from the state.
    let Some(h) = heuristic.estimate(problem, &node.state) else { return Ok(Found::Failure) };
    let f = node.f(h)?;
    if f > f_limit {
        return Ok(Found::Cutoff(f));
    }
    if problem.is_goal(&node.state) {
        return Ok(Found::Goal(node.clone()));
    }
    *expanded += 1;
    let mut lowest_f = None;
    // A child whose state is already on this path is skipped.
    for child in expand(problem, node)?.iter().filter(|child| !child.is_cycle()) {
        match search(problem, heuristic, child, f_limit, expanded)? {
            Found::Goal(goal) => return Ok(Found::Goal(goal)),
            Found::Cutoff(f) if lowest_f.is_none_or(|lowest| f < lowest) => lowest_f = Some(f),
            Found::Cutoff(_) | Found::Failure => {}
        }
    }
    // If nothing was cut off, a higher limit cannot help.
    Ok(lowest_f.map_or(Found::Failure, Found::Cutoff))
}
