//! The result of a check, as plain data.

use serde::{Serialize, Serializer};

use super::Count;
use super::bug::Bug;
use super::judge::Trial;
use super::rules::{self, Rules};
use super::run::Run;
use crate::engine::{Algorithm, Convention};
use crate::message::{Message, message};
use crate::puzzle::Amount;

/// How a check, or a question of an assignment, ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// No fault was found.
    Ok,
    /// It has a fault.
    Wrong,
    /// It raised an exception that no kind explains, ended Python, or could not be loaded.
    Error,
    /// It was stopped in a loop that does not search, or was too slow.
    Timeout,
    /// In an assignment: the file or the function was not handed in.
    Missing,
}

/// A kind of bug. `docs/checking.md` describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Kind {
    /// It returns something that is no path from the start to a goal.
    IllegalPath,
    /// It fails where the start is a goal.
    MissesStart,
    /// It gives up where a path exists.
    MissesSolution,
    /// It loops.
    NeverEnds,
    /// It uses a stack for a queue, or the reverse.
    WrongFrontier,
    /// It stops when a goal is generated, and so loses the optimum.
    EarlyGoalTest,
    /// It ignores a cheaper path to a node in the frontier.
    KeepsFirstPath,
    /// It takes g to be the depth.
    CountsMoves,
    /// It takes g to be the last move's cost.
    ForgetsPathCost,
    /// It orders by h alone.
    IgnoresG,
    /// It orders by g alone.
    IgnoresH,
    /// It adds h to the parent's f.
    AccumulatesH,
    /// It raises on a tie between states that have no order.
    ComparesStates,
    /// It gives another answer when it is called again.
    KeepsState,
    /// It is wrong in some other way.
    Other,
}

/// The result of a check, as `check --format json` prints it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What the search should be.
    #[serde(serialize_with = "by_name")]
    pub algorithm: Algorithm,
    /// That of the first fault.
    pub status: Status,
    /// For a correct search: the conventions under which the engine gave the same expansions and paths.
    #[serde(serialize_with = "by_names")]
    pub matches: Vec<Convention>,
    /// The likeliest first.
    pub faults: Vec<Fault>,
    /// For people: what else the student should know. None of it is a fault.
    pub notes: Vec<String>,
    /// The number of graphs or boards that it was run on.
    pub runs: usize,
    /// For the Rush Hour assignment: each count that it printed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<Count>,
    /// For the Rush Hour assignment: the sums of its counts with heuristics 0 and 1, on the same boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explored: Option<[u64; 2]>,
    /// Whether heuristic 1 gave only shortest solutions.
    #[serde(skip)]
    pub(crate) is_own_heuristic_optimal: bool,
    /// A run to show if there is no fault.
    #[serde(skip)]
    pub(super) example: Option<Trial>,
    /// `None` unless it ran on graphs.
    #[serde(skip)]
    pub(super) rules: Option<Rules>,
}

/// One bug, and a counterexample.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Fault {
    /// Its kind.
    pub kind: Kind,
    /// For people: the likely bug.
    pub message: String,
    /// For people: the option with which a course can allow it.
    #[serde(skip)]
    pub advice: Option<Message>,
    /// For people: what the search did wrong on this graph. It may be empty.
    pub evidence: String,
    /// The JSON of a graph file.
    pub graph: Option<serde_json::Value>,
    /// For the Rush Hour assignment: the call, in place of a graph.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// The first wrong step, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_wrong: Option<usize>,
    /// The states that it expanded; only the first, if it was stopped.
    pub expanded: Vec<String>,
    /// The algorithm's frontier at the first wrong step, or when the search gave up.
    pub frontier: Vec<Waiting>,
    /// What it returned, as Python shows it.
    pub returned: Option<String>,
    /// The traceback.
    pub error: Option<String>,
    /// The line of the student's file at which it raised or was stopped.
    pub line: Option<usize>,
    #[serde(skip)]
    pub(super) status: Status,
    #[serde(skip)]
    pub(super) trial: Option<Trial>,
}

/// A node in the frontier.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Waiting {
    /// Its state.
    pub node: String,
    /// The cost of its path; for BFS, DFS and iterative deepening, its depth.
    pub g: Amount,
    /// Its estimate, if the algorithm is informed.
    pub h: Option<Amount>,
    /// For people: what the algorithm orders it by.
    #[serde(skip)]
    pub(crate) numbers: String,
}

impl Report {
    pub(super) fn of(algorithm: Algorithm, faults: Vec<Fault>, runs: usize) -> Self {
        let status = faults.first().map_or(Status::Ok, |fault| fault.status);
        let (matches, notes, counts) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            algorithm,
            status,
            matches,
            faults,
            notes,
            runs,
            counts,
            explored: None,
            is_own_heuristic_optimal: true,
            example: None,
            rules: None,
        }
    }

    pub(super) fn not_loaded(
        algorithm: Algorithm,
        status: Status,
        message: &str,
        error: Option<String>,
    ) -> Self {
        let bug = Bug { status, ..Bug::new(Kind::Other, message) };
        Self::of(algorithm, vec![Fault { error, ..Fault::of(bug, &Run::default()) }], 0)
    }

    /// The algorithm's name inside a sentence.
    pub(crate) fn title(&self) -> &'static str {
        rules::title(self.algorithm)
    }

    /// This report, with the options in its messages written by `wording`.
    #[must_use]
    pub fn worded(mut self, wording: crate::message::Wording) -> Self {
        for fault in &mut self.faults {
            fault.advice = fault.advice.as_ref().map(|advice| advice.worded(wording).into());
        }
        self
    }
}

impl Fault {
    /// Whether the search was stopped, so that `expanded` is only the beginning.
    pub(crate) fn is_stopped(&self) -> bool {
        self.trial.as_ref().is_some_and(|trial| trial.expansions.len() > self.expanded.len())
    }

    /// `bug`, with the traceback of `run` and no counterexample.
    pub(super) fn of(Bug { kind, status, message, allowed_by }: Bug, run: &Run) -> Self {
        let raised = run.raised.as_ref().filter(|raised| raised.name.is_some());
        Self {
            kind,
            message,
            status,
            // The first line repeats the message.
            error: raised.and_then(|it| Some(it.text.split_once('\n')?.1.to_owned())),
            line: run.line,
            advice: allowed_by
                .map(|option| message!["If your course allows this, use ", option, "."]),
            evidence: String::new(),
            graph: None,
            call: None,
            first_wrong: None,
            expanded: Vec::new(),
            frontier: Vec::new(),
            returned: None,
            trial: None,
        }
    }
}

/// What to say about `printed` characters, if they are very many.
pub(super) fn flood(printed: u64) -> Option<String> {
    let millions = printed / 1_000_000;
    (millions > 0).then(|| format!("It printed over {millions} MB, which is not shown."))
}

fn by_name<S: Serializer>(value: &impl std::fmt::Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

fn by_names<S: Serializer>(all: &[Convention], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(all.iter().map(|one| one.name()))
}
