//! A result as plain data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Run;
use super::advice::{advice, larger};
use crate::Problem;
use crate::engine::{Algorithm, Duplicates, GoalTest, Held, Method, Status, Stop};
use crate::frontier::TieBreak;
use crate::puzzle::{Amount, Answer, AnyPuzzle, Catalog, Error, Setup};

/// How a run ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// A solution was found.
    Solved,
    /// It is proven that there is none.
    Unsolvable,
    /// A limit stopped the search, or it gave up.
    Limit,
    /// It was cancelled.
    Interrupted,
    /// The puzzle or the request was wrong.
    #[default]
    Invalid,
}

/// One run, as `--format json` prints it. Fields that a later version adds are ignored on reading,
/// and those that an earlier one lacked get their defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The name of the puzzle's file.
    pub source: String,
    /// The puzzle's number in that file, from 1.
    pub index: usize,
    /// What the file calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Its game, if that is known.
    pub game: Option<String>,
    /// What its file was read as, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub read_as: Option<String>,
    /// The game's options that were given, such as `metric`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub rules: BTreeMap<String, String>,
    /// The algorithm.
    pub algorithm: Option<String>,
    /// The heuristic, if the algorithm is informed.
    pub heuristic: Option<String>,
    /// The weight of weighted A*.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// The convention, if one was named.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub convention: Option<String>,
    /// The tie rule, unless it is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tie_break: Option<String>,
    /// The rule for duplicates, unless it is the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duplicates: Option<String>,
    /// `generated`, if goals were tested then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal_test: Option<String>,
    /// How it ended.
    pub status: Verdict,
    /// Whether the solution is proven to be the cheapest.
    pub optimal: bool,
    /// The solution's cost.
    pub cost: Option<Amount>,
    /// The names of its moves.
    pub moves: Option<Vec<String>>,
    /// The same in the game's own notation, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notation: Option<String>,
    /// The nodes that were examined, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Vec<String>>,
    /// The heuristic's estimate for the start; `None` for a dead end.
    pub start_estimate: Option<Amount>,
    /// No solution costs less than this.
    pub lower_bound: Option<Amount>,
    /// The cost is proven to be at most this many times the optimum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within_factor: Option<f64>,
    /// See [`Counts`](crate::engine::Counts).
    pub explored: u64,
    /// See [`Counts`](crate::engine::Counts).
    pub expanded: u64,
    /// See [`Counts`](crate::engine::Counts).
    pub generated: u64,
    /// See [`Counts`](crate::engine::Counts).
    pub reopened: u64,
    /// See [`Counts`](crate::engine::Counts).
    pub peak_frontier: u64,
    /// The time taken, tables included.
    pub seconds: f64,
    /// Which limit stopped it: `nodes`, `time`, `memory`, `overflow` or `heuristic`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
    /// For people: why there is no solution, or why it stopped and what to try.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// For people: what was wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What `moves` takes of the memory budget.
    #[serde(skip)]
    pub(crate) memory: Held,
}

impl Run {
    /// This run as plain data.
    #[must_use]
    pub fn record(&self) -> Record {
        let record = match (&self.job.puzzle, &self.result) {
            (Ok(puzzle), Ok(answer)) => Record::new(puzzle, answer),
            (_, result) => Record {
                heuristic: self.request.heuristic.as_ref().map(|source| source.name().to_owned()),
                error: result.as_ref().err().map(ToString::to_string),
                ..self
                    .request
                    .algorithm
                    .map(|algorithm| self.request.method(algorithm))
                    .map(|method| Record::of(&method))
                    .unwrap_or_default()
            },
        };
        let record = match self.result {
            Err(Error::Stopped(Stop::Cancelled)) => {
                Record { status: Verdict::Interrupted, ..record }
            }
            Err(Error::Stopped(stop)) => Record {
                status: Verdict::Limit,
                limit: Some(limit_name(stop).to_owned()),
                message: Some(format!("{stop} before the search began; try {}", larger(stop))),
                error: None,
                ..record
            },
            _ => record,
        };
        let (source, index) = (self.job.source.clone(), self.job.index);
        Record { source, index, game: self.job.game.map(str::to_owned), ..record }
    }
}

impl Record {
    /// The record of `answer`, as puzzle 1 of no file.
    #[must_use]
    pub fn new(puzzle: &AnyPuzzle, answer: &Answer) -> Self {
        let Answer { method, outcome, .. } = answer;
        let (solution, counts) = (outcome.solution(), outcome.counts);
        let mut optimal = solution.is_some_and(|solution| solution.optimal);
        let mut bound = Amount::of(outcome.lower_bound);
        // A problem of no game may know only the costs that it has listed, and the next may be 0.
        if puzzle.game().is_empty()
            && (method.algorithm, method.goal_test) == (Algorithm::Bfs, GoalTest::Generated)
        {
            bound = Amount::of((bound.to_f64() - 1.0).max(0.0));
            optimal &= answer.cost == Some(bound);
        }
        let (status, limit, message) = match outcome.status {
            Status::Solved(_) => (Verdict::Solved, None, None),
            Status::Unsolvable => (Verdict::Unsolvable, None, puzzle.why_unsolvable()),
            Status::Stopped(Stop::Cancelled) => (Verdict::Interrupted, None, None),
            Status::Stopped(stop) => {
                (Verdict::Limit, Some(limit_name(stop)), Some(advice(puzzle, answer, stop)))
            }
        };
        Self {
            index: 1,
            title: puzzle.title(),
            order: answer.order.clone(),
            notation: solution.and_then(|solution| puzzle.write_solution(&solution.actions)),
            game: Some(puzzle.game().to_owned()),
            heuristic: answer.heuristic.clone(),
            status,
            optimal,
            cost: answer.cost,
            moves: solution.map(|solution| {
                solution.actions.iter().map(|action| puzzle.name_move(action)).collect()
            }),
            start_estimate: outcome.start_estimate.map(Amount::of),
            lower_bound: match status {
                Verdict::Unsolvable => None,
                _ if optimal => answer.cost,
                _ => Some(bound),
            },
            within_factor: solution.and_then(|solution| solution.within_factor),
            explored: counts.explored,
            expanded: counts.expanded,
            generated: counts.generated,
            reopened: counts.reopened,
            peak_frontier: counts.peak_frontier,
            seconds: answer.elapsed.as_secs_f64(),
            limit: limit.map(str::to_owned),
            message,
            memory: answer.room_for_names.clone(),
            ..Self::of(method)
        }
    }

    /// Notes the options of its game that `setup` gives.
    #[must_use]
    pub fn with_rules(self, catalog: &Catalog, setup: &Setup) -> Self {
        let game = self.game.as_ref().and_then(|name| catalog.game(name));
        let options = game.into_iter().flat_map(crate::puzzle::Game::options);
        let given = options.filter_map(|option| {
            Some((option.name.to_owned(), setup.get(option.name)?.to_owned()))
        });
        Self { rules: given.collect(), ..self }
    }

    /// Its convention, tie rule, rule for duplicates and goal test, where they are not the default.
    pub(crate) fn settings(&self) -> [Option<String>; 4] {
        // Two of the rules have a value `path`.
        let ties =
            self.tie_break.as_ref().map(|rule| if rule == "path" { "ties by path" } else { rule });
        [
            self.convention.clone(),
            ties.map(str::to_owned),
            self.duplicates.clone(),
            self.goal_test.clone(),
        ]
    }

    /// Whether it stopped because its heuristic's table was not built.
    pub(crate) fn lacked_table(&self) -> bool {
        self.message.as_ref().is_some_and(|message| message.contains(super::advice::NO_TABLE))
    }

    /// A record of nothing but `method`, without the settings that it ignores.
    fn of(method: &Method) -> Self {
        let convention = method.convention.filter(|_| method.has_frontier());
        let has_ties = method.priority().is_some() || method.needs_ranking();
        let goal_test = (method.goal_test != GoalTest::default()).then(|| method.goal_test.name());
        let tie_break = (method.tie_break != TieBreak::default()).then(|| method.tie_break.name());
        let duplicates =
            (method.duplicates != Duplicates::default()).then(|| method.duplicates.name());
        Self {
            algorithm: Some(method.algorithm.name().to_owned()),
            weight: (method.algorithm == Algorithm::WeightedAStar).then_some(method.weight),
            convention: convention.map(|convention| convention.name().to_owned()),
            tie_break: tie_break.filter(|_| has_ties).map(str::to_owned),
            duplicates: duplicates.filter(|_| method.has_frontier()).map(str::to_owned),
            goal_test: goal_test.filter(|_| method.has_frontier()).map(str::to_owned),
            ..Self::default()
        }
    }
}

fn limit_name(stop: Stop) -> &'static str {
    match stop {
        Stop::Nodes => "nodes",
        Stop::Time => "time",
        Stop::Memory => "memory",
        Stop::Overflow => "overflow",
        _ => "heuristic",
    }
}
