//! Choosing what a [`Request`] leaves open, for solving and for tracing.

use std::time::Duration;

use super::Request;
use crate::engine::{Algorithm, HeuristicUse, Limits, Method};
use crate::puzzle::{AnyPuzzle, HeuristicSource, Stage, ZERO};

/// A stage with nothing left open.
pub(crate) struct PlannedSearch {
    pub(crate) method: Method,
    /// `zero` for an uninformed algorithm.
    pub(crate) heuristic: HeuristicSource,
    pub(super) max_nodes: Option<u64>,
    pub(super) usual_time: Option<Duration>,
    /// Whether it chooses its algorithm.
    pub(super) chooses: bool,
    /// Whether it may begin again with larger tables.
    pub(super) may_grow: bool,
}

impl Request {
    /// The algorithm that it names. Otherwise, if it has a heuristic or an option: A*, or else the
    /// first algorithm that takes all its options.
    pub(crate) fn implied_algorithm(&self) -> Option<Algorithm> {
        if self.algorithm.is_some() || (self.heuristic.is_none() && self.given().next().is_none()) {
            return self.algorithm;
        }
        let takes_all = |&one: &Algorithm| self.refused_by(one).next().is_none();
        let takes_some = |&one: &Algorithm| self.refused_by(one).count() < self.given().count();
        let all = || std::iter::once(Algorithm::AStar).chain(Algorithm::ALL.iter().copied());
        Some(all().find(takes_all).or_else(|| all().find(takes_some)).unwrap_or(Algorithm::AStar))
    }

    /// The searches to run on `puzzle`, in order.
    pub(super) fn searches(&self, puzzle: &AnyPuzzle, limits: &Limits) -> Vec<PlannedSearch> {
        let stages = match self.implied_algorithm() {
            Some(algorithm) => vec![Stage::new(algorithm, default_heuristic(algorithm, puzzle))],
            None => plan(puzzle, limits, self.needs_proof),
        };
        stages.iter().map(|stage| self.planned(puzzle, stage)).collect()
    }

    /// The one search that an observer sees: the first, without the limits of its stage.
    pub(super) fn first_search(&self, puzzle: &AnyPuzzle) -> Option<PlannedSearch> {
        let first =
            self.searches(puzzle, &Limits::default().max_nodes(u64::MAX)).into_iter().next()?;
        Some(PlannedSearch {
            max_nodes: None,
            usual_time: None,
            chooses: false,
            may_grow: false,
            ..first
        })
    }

    /// The search of a trace. With no algorithm named, A* gets the puzzle's teaching heuristic.
    pub(crate) fn traced_search(&self, puzzle: &AnyPuzzle) -> PlannedSearch {
        let algorithm = self.implied_algorithm().unwrap_or(Algorithm::AStar);
        let heuristic = match (self.algorithm, algorithm) {
            (None, Algorithm::AStar) => puzzle.teaching_heuristic(),
            _ => default_heuristic(algorithm, puzzle),
        };
        self.planned(puzzle, &Stage::new(algorithm, heuristic))
    }

    fn planned(&self, puzzle: &AnyPuzzle, stage: &Stage) -> PlannedSearch {
        let given = self.heuristic.as_ref().map(|source| source.on(puzzle));
        let chosen = given.unwrap_or_else(|| stage.heuristic.into());
        PlannedSearch {
            method: self.method(stage.algorithm),
            heuristic: if stage.algorithm.is_informed() { chosen } else { ZERO.into() },
            max_nodes: stage.max_nodes,
            usual_time: stage.usual_time,
            chooses: stage.chooses,
            may_grow: !self.count_range,
        }
    }
}

fn default_heuristic(algorithm: Algorithm, puzzle: &AnyPuzzle) -> &'static str {
    if algorithm.info().heuristic == HeuristicUse::Any { puzzle.best_heuristic() } else { ZERO }
}

/// The puzzle's plan. Under a time limit it includes the search that `anytime` alone would be, so
/// that it finds no less. A puzzle with no heuristic is the exception: a beam then has nothing to go by.
fn plan(puzzle: &AnyPuzzle, limits: &Limits, needs_proof: bool) -> Vec<Stage> {
    let mut stages = puzzle.inner.plan();
    stages.retain(|stage| needs_proof || !stage.is_for_proof);
    if limits.deadline.is_none() && limits.max_nodes.is_none() {
        stages.retain(|stage| stage.usual_time != Some(Duration::ZERO));
    }
    if limits.deadline.is_some() && !needs_proof && puzzle.best_heuristic() != ZERO {
        let anytime = Stage::new(Algorithm::Anytime, puzzle.best_heuristic());
        // The plan's own `anytime` stays after it, in case the best heuristic's table is not ready.
        let own =
            stages.pop_if(|last| last.algorithm == Algorithm::Anytime && last.max_nodes.is_none());
        let own = own.filter(|own| own.heuristic != anytime.heuristic);
        stages.extend(std::iter::once(anytime).chain(own));
    }
    stages
}
