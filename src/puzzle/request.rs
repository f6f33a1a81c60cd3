//! What a user asks for, and the methods that it comes to for one puzzle.

use std::time::Duration;

use super::named::ZERO;
use super::{AnyPuzzle, Error, HeuristicSource};
use crate::engine::{Algorithm, Convention, Duplicates, FrontierKind, GoalTest, Method};
use crate::frontier::TieBreak;

/// How to solve a puzzle. Whatever is left out, the puzzle chooses.
///
/// A heuristic alone means A*, and a weight weighted A*. An informed algorithm alone gets the
/// puzzle's best heuristic, but `bidirectional` none. An empty request follows the puzzle's [plan](super::Puzzle::plan).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The algorithm.
    pub algorithm: Option<Algorithm>,
    /// The heuristic.
    pub heuristic: Option<HeuristicSource>,
    /// The weight of weighted A*: at least 1.
    pub weight: Option<f64>,
    /// Which of two nodes with the same priority goes first.
    pub tie_break: Option<TieBreak>,
    /// What happens when a state is reached again.
    pub duplicates: Option<Duplicates>,
    /// The priority frontier.
    pub frontier: Option<FrontierKind>,
    /// When a node is tested for the goal.
    pub goal_test: Option<GoalTest>,
    /// What the tie rule, the duplicates rule and the goal test are, where they are not given.
    pub convention: Option<Convention>,
    /// Whether [`solve`](AnyPuzzle::solve) notes the [order](super::Answer::order) of the nodes. It
    /// then runs one search, for at most 100,000 expansions.
    pub order: bool,
}

/// One step of a puzzle's [plan](super::Puzzle::plan). If it stops at its node limit or runs out
/// of memory, the next is tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    algorithm: Algorithm,
    heuristic: &'static str,
    max_nodes: Option<u64>,
    usual_time: Option<Duration>,
}

/// A stage, or a whole request, with nothing left open.
pub(super) struct Attempt {
    pub(super) method: Method,
    pub(super) heuristic: HeuristicSource,
    pub(super) max_nodes: Option<u64>,
    pub(super) usual_time: Option<Duration>,
}

impl Stage {
    /// `algorithm` with the puzzle's heuristic of that name; `zero` for an uninformed one.
    #[must_use]
    pub fn new(algorithm: Algorithm, heuristic: &'static str) -> Self {
        Self { algorithm, heuristic, max_nodes: None, usual_time: None }
    }

    /// Gives way to the next stage after this many expansions.
    #[must_use]
    pub fn max_nodes(self, nodes: u64) -> Self {
        Self { max_nodes: Some(nodes), ..self }
    }

    /// Ends after this long, unless the user has set a limit of time or nodes. With no time at all,
    /// the stage is only for users who have.
    #[must_use]
    pub fn usual_time(self, time: Duration) -> Self {
        Self { usual_time: Some(time), ..self }
    }
}

impl Request {
    /// Asks for `algorithm`.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    /// Asks for `heuristic`.
    #[must_use]
    pub fn heuristic(self, heuristic: impl Into<HeuristicSource>) -> Self {
        Self { heuristic: Some(heuristic.into()), ..self }
    }

    /// Checks what can be checked without a puzzle.
    ///
    /// # Errors
    /// If one part of the request contradicts another.
    pub fn check(&self) -> Result<(), Error> {
        let is_zero = |source: &&HeuristicSource| source.is_own() && source.name() == ZERO;
        let heuristic = self.heuristic.as_ref().filter(|h| !is_zero(h)).map(HeuristicSource::name);
        let fault = match (self.algorithm, heuristic, self.weight) {
            (_, _, Some(weight)) if !(1.0..=1e9).contains(&weight) => {
                format!("the weight must be from 1 to 1000000000, not {weight}")
            }
            (Some(algorithm), _, Some(_)) if algorithm != Algorithm::WeightedAStar => {
                format!("{algorithm} takes no weight; only wastar does")
            }
            (Some(algorithm), Some(name), _) if !algorithm.is_informed() => {
                format!("{algorithm} takes no heuristic; leave out `{name}`, or use astar")
            }
            _ => return Ok(()),
        };
        Err(Error::Request(fault))
    }

    /// Refuses a setting that the algorithm would ignore. An experiment does not, as it gives all
    /// its algorithms the same settings.
    ///
    /// # Errors
    /// If it has such a setting.
    pub fn check_settings_apply(&self) -> Result<(), Error> {
        let Some(algorithm) = self.algorithm else { return Ok(()) };
        let method = self.method(algorithm);
        let orders_successors = method.takes_names()
            || (method.tie_break == TieBreak::Listed && method.takes_first_successor_first());
        let rest =
            Self { tie_break: self.tie_break.filter(|_| !orders_successors), ..self.clone() };
        if rest.tunes_a_frontier() && !method.has_frontier() {
            return Err(Error::Request(format!(
                "{algorithm} has {}, so it takes no --tie-break, --duplicates, --goal-test, --convention or --frontier{}",
                if algorithm == Algorithm::Bidirectional {
                    "rules of its own"
                } else {
                    "no frontier"
                },
                if (Method { tie_break: TieBreak::Name, ..method }).takes_names() {
                    ", but for --tie-break name or listed"
                } else {
                    ""
                }
            )));
        }
        Ok(())
    }

    fn tunes_a_frontier(&self) -> bool {
        let Self { tie_break, duplicates, frontier, goal_test, convention, .. } = self;
        tie_break.is_some()
            || duplicates.is_some()
            || frontier.is_some()
            || goal_test.is_some()
            || convention.is_some()
    }

    /// This request, with its heuristic under the name that it has [on](HeuristicSource::on) `puzzle`.
    pub(crate) fn on(&self, puzzle: &AnyPuzzle) -> Self {
        Self { heuristic: self.heuristic.as_ref().map(|source| source.on(puzzle)), ..self.clone() }
    }

    /// `algorithm` with this request's settings.
    pub(crate) fn method(&self, algorithm: Algorithm) -> Method {
        let mut method = self.convention.map_or(Method::new(algorithm), |it| it.method(algorithm));
        method.weight = self.weight.unwrap_or(method.weight);
        method.tie_break = self.tie_break.unwrap_or(method.tie_break);
        method.duplicates = self.duplicates.unwrap_or(method.duplicates);
        method.goal_test = self.goal_test.unwrap_or(method.goal_test);
        if algorithm == Algorithm::Bidirectional { Method::new(algorithm) } else { method }
    }

    /// What to try on `puzzle`, in order.
    pub(super) fn attempts(&self, puzzle: &AnyPuzzle) -> Vec<Attempt> {
        let Self { algorithm, heuristic, weight, .. } = self;
        let algorithm = algorithm
            .or(weight.map(|_| Algorithm::WeightedAStar))
            .or((heuristic.is_some() || self.tunes_a_frontier()).then_some(Algorithm::AStar));
        let stages = match algorithm {
            Some(blind) if !blind.is_informed() || blind == Algorithm::Bidirectional => {
                vec![Stage::new(blind, ZERO)]
            }
            Some(informed) => vec![Stage::new(informed, puzzle.best_heuristic())],
            None => puzzle.inner.plan(),
        };
        stages.iter().map(|stage| self.attempt(puzzle, stage)).collect()
    }

    fn attempt(&self, puzzle: &AnyPuzzle, stage: &Stage) -> Attempt {
        let heuristic = self.on(puzzle).heuristic.unwrap_or_else(|| stage.heuristic.into());
        let mut method = self.method(stage.algorithm);
        // A weight or an outside heuristic may bring fractions, which only a heap can order.
        if stage.algorithm != Algorithm::WeightedAStar && heuristic.is_own() {
            method.frontier = puzzle.inner.frontier();
        }
        method.frontier = self.frontier.unwrap_or(method.frontier);
        Attempt { method, heuristic, max_nodes: stage.max_nodes, usual_time: stage.usual_time }
    }
}
