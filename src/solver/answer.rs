//! The result of solving a puzzle.

use std::time::Duration;

use crate::engine::{
    Algorithm, Closest, Held, MemoryBudget, Method, Outcome, Solution, Status, Stop, allocated,
};
use crate::model::Amount;
use crate::model::heuristic::Guarantee;
use crate::puzzle::{AnyPuzzle, Relaxation};

/// The result of solving a puzzle.
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The method that found the solution, or else the one that ran last.
    pub method: Method,
    /// The name of its heuristic, if it is informed.
    pub heuristic: Option<String>,
    /// The outcome. If a plan had several stages, the counts are their sum.
    pub outcome: Outcome<AnyPuzzle>,
    /// The solution's cost, exact even beyond the 2^53 that an `f64` can count to.
    pub cost: Option<Amount>,
    /// The time taken, tables included.
    pub elapsed: Duration,
    /// If it was asked for: the names of the nodes that were examined, with dropped copies left out.
    pub order: Option<Vec<String>>,
    /// If it was asked for: with any rule for ties, the search expands at least the first number of
    /// nodes, and at most the second.
    pub count_range: Option<[u64; 2]>,
    /// If the solution is optimal on a condition: what its external heuristic must guarantee.
    pub(crate) optimal_if: Option<Guarantee>,
    /// Whether any stage ran out of memory.
    pub(crate) lacked_memory: bool,
    /// Whether a limit kept it from getting a table that the cache would have stored.
    pub(crate) lacked_table: bool,
    /// The relaxed problems of its last tables, if they were chosen for it.
    pub(crate) relaxation: Option<Relaxation>,
    /// Room to name the solution's moves, and to print them.
    pub(crate) room_for_names: Held,
}

impl Answer {
    /// If its heuristic was chosen from the rules: a line on how the estimate is made, and then one on the
    /// relaxed problem of each table.
    #[must_use]
    pub fn relaxed(&self) -> Vec<String> {
        let used = self.relaxation.iter().filter(|_| self.heuristic.is_some());
        let lines =
            used.flat_map(|it| [&it.summary].into_iter().chain(it.problems.iter().map(|it| &it.0)));
        lines.cloned().collect()
    }

    /// Its solution, or else the [closest](Outcome::closest) path of an informed search.
    #[must_use]
    pub fn path(&self) -> Option<&Solution<AnyPuzzle>> {
        self.outcome.solution().or(self.closest().map(|closest| &closest.path))
    }

    /// The closest path of an informed search that has no solution.
    pub(crate) fn closest(&self) -> Option<&Closest<AnyPuzzle>> {
        let is_wanted = self.heuristic.is_some() && self.outcome.solution().is_none();
        self.outcome.closest.as_ref().filter(|_| is_wanted)
    }

    /// The limit that ended branch and bound after it had found a solution, and before it had proven one optimal.
    pub(crate) fn limit_after_solution(&self) -> Option<Stop> {
        let is_unproven = !self.outcome.solution()?.optimal;
        let is_wanted = is_unproven && self.method.algorithm == Algorithm::BranchAndBound;
        self.outcome.stopped_by.filter(|&stop| is_wanted && stop != Stop::Cancelled)
    }

    /// What it keeps of the memory budget.
    pub(crate) fn held_bytes(&self) -> usize {
        let path = self.outcome.solution().or(self.outcome.closest.as_ref().map(|it| &it.path));
        self.room_for_names.bytes()
            + path.map_or(0, |found| found.states_memory.bytes() + found.actions_memory.bytes())
    }

    /// Leases memory for the names of the moves, which every command prints. The states are dropped if
    /// that is needed. The solution or the closest path is dropped only if its moves alone exceed the budget.
    pub(super) fn make_room_for_names(&mut self, puzzle: &AnyPuzzle, budget: &MemoryBudget) {
        /// Naming every move twice would slow a batch down.
        const SAMPLED: usize = 63;
        /// A line of output is copied as it is escaped, and as it grows.
        const COPIES: usize = 4;
        let ((Status::Solved(solution), _) | (_, Some(Closest { path: solution, .. }))) =
            (&mut self.outcome.status, &mut self.outcome.closest)
        else {
            return;
        };
        let bytes = solution.actions.chunks(SAMPLED).map(|alike| {
            let name = puzzle.name_move(&alike[0]);
            let printed = name.len() + r#""","#.len();
            alike.len() * (size_of::<String>() + allocated(name.capacity()) + COPIES * printed)
        });
        let bytes = bytes.sum();
        let room = budget.hold(bytes).or_else(|_| {
            solution.drop_states();
            budget.hold(bytes)
        });
        match room {
            Ok(room) => self.room_for_names = room,
            Err(_) if self.outcome.solution().is_none() => self.outcome.closest = None,
            Err(stop) => (self.outcome.status, self.cost) = (Status::Stopped(stop), None),
        }
    }
}
