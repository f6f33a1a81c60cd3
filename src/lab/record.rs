//! A result as plain data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Run;
use crate::engine::{Algorithm, Closest, GoalTest, Held, Method, Status, Stop};
use crate::message::Wording;
use crate::model::cost::FIRST_INEXACT;
use crate::puzzle::{Amount, Answer, AnyPuzzle, Catalog, Error, Setup};
use crate::solver::{Advice, Settings};
use crate::{Cost, Problem};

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
    /// If that was asked for, and its heuristic was chosen from the rules: how the estimate is made, and then
    /// the relaxed problem of each table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub relaxed: Vec<String>,
    /// The game's options that were given, such as `metric`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub rules: BTreeMap<String, String>,
    /// The algorithm.
    pub algorithm: Option<String>,
    /// The heuristic, if the algorithm is informed.
    pub heuristic: Option<String>,
    /// The options that the method used. In JSON each is a field of its own.
    #[serde(flatten)]
    pub settings: Settings,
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
    /// Without a solution, if the algorithm is informed: the path to the lowest estimate that it saw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest: Option<ClosestPath>,
    /// The nodes that were examined, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub order: Option<Vec<String>>,
    /// The fewest and the most nodes expanded with any rule for ties, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count_range: Option<[u64; 2]>,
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
    /// Which limit stopped it: `nodes`, `time`, `memory`, `overflow`, `heuristic`, `depth`, `width`, `bound` or `local-minimum`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
    /// For people: why there is no solution or no proof, and what to try.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The same as data, unless there is no solution or the record was read from JSON.
    #[serde(skip)]
    pub advice: Option<Advice>,
    /// For people: what was wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// What `moves` takes of the memory budget.
    #[serde(skip)]
    pub(crate) memory: Held,
}

/// The path to the state with the lowest estimate that a search saw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClosestPath {
    /// The names of its moves.
    pub moves: Vec<String>,
    /// Their cost.
    pub cost: Amount,
    /// The estimate of the state that they lead to.
    pub estimate: Amount,
}

impl Run {
    /// This run as plain data.
    #[must_use]
    pub fn record(&self) -> Record {
        let Self { job, request, result } = self;
        let mut record = if let (Ok(puzzle), Ok(answer)) = (&job.puzzle, result) {
            Record::new(puzzle, answer)
        } else {
            let method = request.algorithm.map(|algorithm| request.method(algorithm));
            Record {
                heuristic: request.heuristic.as_ref().map(|source| source.name().to_owned()),
                error: result.as_ref().err().map(ToString::to_string),
                ..method.as_ref().map(Record::of).unwrap_or_default()
            }
        };
        match *result {
            Err(Error::Stopped(Stop::Cancelled)) => record.status = Verdict::Interrupted,
            Err(Error::Stopped(stop)) => {
                let advice = Advice::to_raise(stop, format!("{stop} before the search began"));
                let (status, limit) = (Verdict::Limit, Some(limit_name(stop).to_owned()));
                record = Record { status, limit, error: None, ..record.with_advice(advice) };
            }
            _ => {}
        }
        let (source, index) = (job.source.clone(), job.index);
        Record { source, index, game: job.game.map(str::to_owned), ..record }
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
        // A user's problem may know only the costs that it has listed, and the next may be 0.
        if (puzzle.game().is_empty() || puzzle.runs_user_code())
            && (method.algorithm, method.goal_test) == (Algorithm::Bfs, GoalTest::Generated)
        {
            bound = Amount::of((bound.to_f64() - 1.0).max(0.0));
            optimal &= answer.cost == Some(bound);
        }
        // Its costs are added up as floats.
        optimal &= !puzzle.runs_user_code()
            || answer.cost.is_none_or(|cost| cost.to_f64() < FIRST_INEXACT.to_f64());
        let (status, limit, message) = match outcome.status {
            Status::Solved(_) => {
                (Verdict::Solved, answer.limit_after_solution().map(limit_name), None)
            }
            Status::Unsolvable => (Verdict::Unsolvable, None, puzzle.why_unsolvable()),
            Status::Stopped(Stop::Cancelled) => (Verdict::Interrupted, None, None),
            Status::Stopped(stop) => (Verdict::Limit, Some(limit_name(stop)), None),
        };
        let name = |action| puzzle.name_move(action);
        let record = Self {
            index: 1,
            title: puzzle.title(),
            order: answer.order.clone(),
            count_range: answer.count_range,
            notation: solution.and_then(|solution| puzzle.write_solution(&solution.actions)),
            game: Some(puzzle.game().to_owned()),
            heuristic: answer.heuristic.clone(),
            status,
            optimal,
            cost: answer.cost,
            moves: solution.map(|solution| solution.actions.iter().map(name).collect()),
            closest: answer.closest().map(|Closest { path, estimate }| ClosestPath {
                moves: path.actions.iter().map(name).collect(),
                cost: Amount::of(path.cost),
                estimate: Amount::of(*estimate),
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
        };
        Advice::on(puzzle, answer).into_iter().fold(record, Self::with_advice)
    }

    /// Notes the options of its game that `setup` gives.
    #[must_use]
    pub fn with_rules(self, catalog: &Catalog, setup: &Setup) -> Self {
        let game = self.game.as_ref().and_then(|name| catalog.game(name));
        let options = game.into_iter().flat_map(crate::puzzle::Game::options);
        let given = options.filter_map(|it| Some((it.name.into(), setup.get(it.name)?.into())));
        Self { rules: given.collect(), ..self }
    }

    /// Sets the advice, and the message that says it.
    pub(crate) fn with_advice(self, advice: Advice) -> Self {
        Self { message: Some(advice.to_message().to_string()), advice: Some(advice), ..self }
    }

    /// This record, with the options in its message written by `wording`.
    #[must_use]
    pub fn worded(self, wording: Wording) -> Self {
        let message = self.advice.as_ref().map(|advice| advice.to_message().worded(wording));
        Self { message: message.or(self.message), ..self }
    }

    /// A record of nothing but `method`.
    fn of(method: &Method) -> Self {
        let algorithm = Some(method.algorithm.name().to_owned());
        Self { algorithm, settings: Settings::of(method), ..Self::default() }
    }
}

fn limit_name(stop: Stop) -> &'static str {
    match stop {
        Stop::Nodes => "nodes",
        Stop::Time => "time",
        Stop::Memory => "memory",
        Stop::Overflow => "overflow",
        Stop::Depth => "depth",
        Stop::Width => "width",
        Stop::Bound => "bound",
        Stop::LocalMinimum => "local-minimum",
        _ => "heuristic",
    }
}
