//! Running a stage that chooses its algorithm, or whose tables grow.

use super::PlannedSearch;
use super::portfolio::Portfolio;
use super::race::{Race, Turn};
use super::steps::Work;
use crate::engine::{Algorithm, Limits, Method, Status, Stop};
use crate::puzzle::{AnyHeuristic, Error, ZERO};
use crate::{Cost, Heuristic, Problem};

/// IDA* gets an exact node limit up to this. A larger one would keep it on one thread.
const MOST_EXACT_NODES: u64 = 1_000_000;

impl Portfolio<'_, '_> {
    /// Runs the searches that a [`Race`] asks for, until one ends by itself.
    pub(super) fn run_race(
        &mut self,
        stage: &PlannedSearch,
        heuristic: &mut AnyHeuristic,
        limits: &Limits,
    ) -> Result<(), Error> {
        let (puzzle, context) = (self.puzzle, self.context.with_limits(limits.clone()));
        let (zero, mut nodes_before_growth) =
            (puzzle.heuristic(&ZERO.into(), &context)?, heuristic.nodes_before_growth());
        let first_effort = nodes_before_growth.unwrap_or(MOST_EXACT_NODES);
        let mut race = if stage.chooses {
            Race::of_all(heuristic.efforts(), first_effort)
        } else {
            Race::of_one(stage.method.algorithm, first_effort)
        };
        loop {
            let estimate = heuristic.estimate(puzzle, &puzzle.start()).map_or(0.0, Cost::to_f64);
            let (algorithm, nodes) = match race.next(estimate, nodes_before_growth) {
                Some(Turn::Search(algorithm, nodes)) => (algorithm, nodes),
                Some(Turn::Grow) => {
                    let has_grown = heuristic.grow(&context).is_ok();
                    nodes_before_growth = heuristic.nodes_before_growth().filter(|_| has_grown);
                    continue;
                }
                None => return Ok(()),
            };
            let is_exact =
                |&nodes: &u64| algorithm != Algorithm::IdaStar || nodes <= MOST_EXACT_NODES;
            let mut own = limits.remaining(self.spent(), nodes.filter(is_exact));
            // The first round compares the algorithms, so each must use all its nodes.
            own.soft_max_nodes = nodes.filter(|&nodes| nodes > first_effort);
            let mut method = if stage.chooses { Method::new(algorithm) } else { stage.method };
            method.is_blind = race.is_blind(algorithm);
            let informed = (!method.is_blind).then_some(&*heuristic);
            let found = puzzle.search(&method, informed.unwrap_or(&zero), &own, None);

            let status = &found.outcome.status;
            let has_ended = match status {
                Status::Solved(solution) => solution.optimal || found.outcome.stopped_by.is_none(),
                Status::Stopped(stop) => !matches!(stop, Stop::Nodes | Stop::Memory),
                Status::Unsolvable => true,
            };
            let lacks_memory = match status {
                Status::Solved(_) => own.max_nodes != Some(found.outcome.counts.expanded),
                other => matches!(other, Status::Stopped(Stop::Memory)),
            };
            // With larger tables, it may fit.
            let is_out_of_memory =
                lacks_memory && (method.is_blind || nodes_before_growth.is_none());
            race.note(
                algorithm,
                found.outcome.lower_bound.0 - informed.map_or(0.0, |_| estimate),
                is_out_of_memory,
            );
            self.merge(&method, informed.map(AnyHeuristic::name), found, Work::Search);
            let is_proven = self.best.outcome.solution().is_some_and(|found| found.optimal);
            if has_ended || is_proven || limits.max_nodes == Some(self.spent()) {
                return Ok(());
            }
        }
    }
}
