//! Running a stage that chooses its algorithm, or whose tables grow.

use std::time::Duration;

use web_time::Instant;

use super::PlannedSearch;
use super::portfolio::Portfolio;
use super::race::{Race, Turn};
use super::steps::Work;
use crate::engine::{Algorithm, Limits, Method, Status, Stop};
use crate::puzzle::{AnyHeuristic, Error, ZERO};
use crate::{Cost, Heuristic, Problem};

/// IDA* gets an exact node limit up to this. A larger one would keep it on one thread.
const MOST_EXACT_NODES: u64 = 1_000_000;
/// Larger tables are taken to need this many times as long as the last.
const SLOWER_BUILD: u32 = 10;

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
            Race::of_all(puzzle.goals().is_some(), first_effort, heuristic.node_cost())
        } else {
            Race::of_one(stage.method.algorithm, first_effort)
        };
        let mut last_build = Duration::ZERO;
        loop {
            let estimate = heuristic.estimate(puzzle, &puzzle.start()).map_or(0.0, Cost::to_f64);
            let (algorithm, nodes) = match race.next(estimate, nodes_before_growth) {
                Some(Turn::Search(algorithm, nodes)) => (algorithm, nodes),
                Some(Turn::Grow) => {
                    // Tables that cannot be finished would take the time of the search.
                    let began = Instant::now();
                    let has_time =
                        limits.deadline.is_none_or(|end| began + SLOWER_BUILD * last_build < end);
                    let has_grown = has_time && heuristic.grow(&context).is_ok();
                    (nodes_before_growth, last_build) =
                        (heuristic.nodes_before_growth().filter(|_| has_grown), began.elapsed());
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
