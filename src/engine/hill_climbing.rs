//! Hill climbing.

use super::tree::{Path, TreeSearch, sort};
use super::{Observer, Outcome, Search, Stop};
use crate::frontier::Priority;
use crate::model::{Heuristic, Problem};

/// Hill climbing. It moves to the successor with the lowest `h`, as long as that is lower than the
/// node's own. Of successors that tie, it takes the first.
///
/// It guarantees no solution and no cost, because a state that is not a goal may have no lower
/// successor. It then ends as [`Stop::LocalMinimum`], and that state is the [closest](Outcome::closest).
///
/// ```
/// use puzzle_search::engine::{self, Status, Stop};
/// use puzzle_search::{heuristic, problem};
///
/// let heights = [5_u32, 3, 2, 4, 0];
/// let valley = problem::from_fn(0, |&at: &usize| [at.saturating_sub(1), at + 1], |&at| at == 4);
/// let outcome = engine::hill_climbing(&valley, heuristic::from_fn(|&at: &usize| heights[at])).run();
/// assert!(matches!(outcome.status, Status::Stopped(Stop::LocalMinimum)));
/// assert_eq!(outcome.closest.unwrap().path.states, [0, 1, 2]);
/// ```
pub fn hill_climbing<P: Problem, H: Heuristic<P>>(
    problem: &P,
    heuristic: H,
) -> Search<'_, P, H, HillClimbing> {
    Search::new(problem, heuristic, HillClimbing { backtracks: false })
}

/// The kind of a [`hill_climbing`] search.
pub struct HillClimbing {
    backtracks: bool,
}

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Search<'_, P, H, HillClimbing, O> {
    /// With backtracking, as in MIT's 6.034, it is a depth-first search that tries the successor with
    /// the lowest `h` first. That tries every path without a cycle, so it finds a solution of a finite problem.
    pub fn backtrack(self, backtracks: bool) -> Self {
        Self { kind: HillClimbing { backtracks }, ..self }
    }

    /// Searches to the end.
    pub fn run(self) -> Outcome<P> {
        TreeSearch::run(self, search)
    }
}

fn search<P: Problem>(
    tree: &mut TreeSearch<'_, P, impl Heuristic<P>, impl Observer<P>>,
    &HillClimbing { backtracks }: &HillClimbing,
) -> Result<(), Stop> {
    let mut stack = Vec::from_iter(tree.start(None)?);
    let mut path = Path::new();
    while let Some(node) = stack.pop() {
        if tree.examine(&node)? {
            return Ok(());
        }
        if !backtracks {
            tree.forget(stack.drain(..).rev());
        }
        path.go_to(&node);
        let mut children = Vec::new();
        for step in tree.moves(&node) {
            let Some(child) = tree.child(&node, step)? else { continue };
            if path.is_repeat(&child) { tree.skip(&child) } else { children.push(tree.add(child)) }
        }
        sort(&mut children, Priority::Estimate);
        if backtracks || children.first().is_some_and(|best| best.score.h < node.score.h) {
            stack.extend(children.into_iter().rev());
        } else {
            tree.forget(children);
            tree.closest = Some(node);
        }
    }
    if backtracks { Ok(()) } else { Err(Stop::LocalMinimum) }
}
