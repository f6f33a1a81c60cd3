//! Counting A*'s expansions on a space that is already listed, with no call of the game's code.

use crate::analysis::Space;
use crate::engine::{Limits, Method, Status};
use crate::puzzle::AnyPuzzle;
use crate::{Decimal, Problem, heuristic};

/// A whole space as a problem, whose states are their numbers in it.
struct Listed<'a>(&'a Space<AnyPuzzle>);

impl Problem for Listed<'_> {
    type State = usize;
    type Action = ();
    type Cost = Decimal;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, number: &usize) -> bool {
        self.0.is_goal(*number)
    }

    fn successors(&self, number: &usize, mut visit: impl FnMut((), usize, Decimal)) {
        self.0.moves(*number).for_each(|(next, cost)| visit((), next, cost));
    }
}

/// The nodes that `method` expands with `estimates`, and whether it ran to its end. The moves are in
/// the problem's order, so the count is the problem's own, unless `method` breaks ties by name.
pub(super) fn expansions(
    space: &Space<AnyPuzzle>,
    estimates: &[Option<Decimal>],
    method: &Method,
    limits: &Limits,
) -> (u64, bool) {
    let heuristic = heuristic::from_fn(|&number: &usize| estimates[number]);
    let outcome = method.run_with(&Listed(space), &heuristic, limits, ());
    (outcome.counts.expanded, !matches!(outcome.status, Status::Stopped(_)))
}
