//! What to try after a search has stopped, as data that each front end writes in its own words.

use super::Answer;
use super::order::MOST_ORDERED;
use crate::engine::{Algorithm, Kind, Status, Stop};
use crate::heuristic::Guarantee;
use crate::message::{Mention, Message, message};
use crate::puzzle::AnyPuzzle;
use crate::{Decimal, Problem, Repeats};

/// Why a result is not a proven optimum, and what to try.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// What happened. It mentions no option.
    pub cause: String,
    /// What to try, with the most useful first.
    pub suggestions: Vec<Suggestion>,
}

/// One thing to try.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suggestion {
    /// Another method.
    Method {
        /// Its algorithm, unless that stays the same.
        algorithm: Option<Algorithm>,
        /// Its heuristic, unless that stays the same.
        heuristic: Option<&'static str>,
        /// Why it may help.
        reason: &'static str,
    },
    /// Raising the limit that was reached.
    RaiseLimit(Stop),
    /// A heuristic that needs less memory.
    OtherHeuristic,
    /// Building the table of this heuristic in advance.
    BuildTable(String),
    /// Letting hill climbing backtrack.
    Backtrack,
    /// Checking the heuristic.
    Audit,
    /// Not asking for the order of the nodes.
    LeaveOutOrder,
}

impl Advice {
    /// `cause`, and the suggestion to raise the limit `stop`.
    pub(crate) fn to_raise(stop: Stop, cause: String) -> Self {
        Self { cause, suggestions: vec![Suggestion::RaiseLimit(stop)] }
    }

    /// The advice for `answer`, if it stopped or depends on an external heuristic.
    pub(crate) fn on(puzzle: &AnyPuzzle, answer: &Answer) -> Option<Self> {
        let counts = answer.outcome.counts;
        let stop = match &answer.outcome.status {
            _ if let Some(stop) = answer.limit_after_solution() => {
                return Some(Self::to_raise(stop, stop.to_string()));
            }
            Status::Solved(solution) if !solution.optimal => {
                let is_strict = answer.optimal_if? == Guarantee::Consistent;
                let property = if is_strict { "consistent" } else { "admissible" };
                let cause = format!("optimal if your heuristic is {property}");
                return Some(Self { cause, suggestions: vec![Suggestion::Audit] });
            }
            Status::Stopped(stop) if *stop != Stop::Cancelled => *stop,
            _ => return None,
        };
        let raise = Suggestion::RaiseLimit(stop);
        let table = answer.heuristic.as_ref().filter(|_| answer.lacked_table);
        let (cause, suggestions) = match (stop, table) {
            // An incomplete algorithm does not ask for this proof.
            _ if let Some(reason) = puzzle.why_unsolvable().filter(|_| table.is_none()) => {
                (format!("{stop}; no search can succeed, because {reason}"), Vec::new())
            }
            (Stop::GaveUp, _) => (stop.to_string(), vec![Suggestion::Audit]),
            (Stop::Nodes, _) if answer.order.is_some() && counts.expanded >= MOST_ORDERED => {
                let cause = format!("{stop}, because an order has at most {MOST_ORDERED} nodes");
                (cause, vec![Suggestion::LeaveOutOrder])
            }
            (Stop::Memory, Some(name)) => {
                (format!("{stop} for the table of {name}"), vec![Suggestion::OtherHeuristic, raise])
            }
            (Stop::Nodes | Stop::Time, Some(name)) => {
                let cause = format!("{stop} before the table of {name} was built");
                (cause, vec![Suggestion::BuildTable(name.clone()), raise])
            }
            // Only a goal is explored and not expanded.
            (Stop::Memory, _) if counts.explored > counts.expanded => {
                (format!("a solution was found, but {stop} in listing its moves"), vec![raise])
            }
            (Stop::Nodes | Stop::Time | Stop::Memory, _) => {
                let anytime =
                    (answer.method.algorithm != Algorithm::Anytime).then_some(Suggestion::Method {
                        algorithm: Some(Algorithm::Anytime),
                        heuristic: None,
                        reason: "which finds a solution that may not be the shortest",
                    });
                let methods = faster_method(puzzle, answer, stop).into_iter().chain(anytime);
                (stop.to_string(), methods.chain([raise]).collect())
            }
            (Stop::Depth | Stop::Width | Stop::Bound, _) => (stop.to_string(), vec![raise]),
            (Stop::LocalMinimum, _) if answer.outcome.start_estimate.is_none() => {
                ("the heuristic says that the start cannot reach a goal".to_owned(), Vec::new())
            }
            (Stop::LocalMinimum, _) if counts.generated == 0 => {
                ("the start has no successor".to_owned(), Vec::new())
            }
            (Stop::LocalMinimum, _) if answer.outcome.start_estimate == Some(Decimal(0.0)) => {
                let cause = "hill climbing needs a heuristic that is above 0 at the start";
                (cause.to_owned(), vec![Suggestion::Backtrack])
            }
            (Stop::LocalMinimum, _) if answer.method.algorithm == Algorithm::HillClimbing => {
                let (algorithm, reason) =
                    (Some(Algorithm::Annealing), "which can move to a higher estimate");
                let annealing = Suggestion::Method { algorithm, heuristic: None, reason };
                (stop.to_string(), vec![Suggestion::Backtrack, annealing])
            }
            _ => (stop.to_string(), Vec::new()),
        };
        Some(Self { cause, suggestions })
    }

    /// The cause and the suggestions, as one sentence.
    #[must_use]
    pub fn to_message(&self) -> Message {
        let suggestions =
            Message::join(self.suggestions.iter().map(Suggestion::to_message), "; or ");
        match self.suggestions[..] {
            [] => self.cause.as_str().into(),
            _ => message![&self.cause, "; try ", suggestions],
        }
    }
}

impl Suggestion {
    /// The words that follow "try".
    #[must_use]
    pub fn to_message(&self) -> Message {
        match self {
            Self::Method { algorithm, heuristic, reason } => {
                let algorithm = algorithm.map(|one| ("algorithm", one.name()));
                let options =
                    algorithm.into_iter().chain(heuristic.map(|name| ("heuristic", name)));
                message![Mention::settings(options), ", ", *reason]
            }
            Self::RaiseLimit(Stop::Nodes) => message!["a larger ", Mention::option("max-nodes")],
            Self::RaiseLimit(Stop::Time) => message!["a longer ", Mention::option("timeout")],
            Self::RaiseLimit(Stop::Depth) => message!["a larger ", Mention::option("depth")],
            Self::RaiseLimit(Stop::Width) => message!["a larger ", Mention::option("width")],
            Self::RaiseLimit(Stop::Bound) => message!["a larger ", Mention::option("bound")],
            Self::Backtrack => message!["again with ", Mention::option("backtrack")],
            Self::RaiseLimit(_) => {
                message!["a larger ", Mention::option("max-memory"), ", if the machine has it"]
            }
            Self::OtherHeuristic => message!["another ", Mention::option("heuristic")],
            Self::BuildTable(name) => {
                let command = format!("`search tables build --heuristic {name} FILE`");
                message![command, " with the same game options, which builds it once"]
            }
            Self::Audit => message![Mention::Command("audit"), ", which checks the heuristic"],
            Self::LeaveOutOrder => message!["again without ", Mention::option("order")],
        }
    }
}

/// The method that is most likely to get further than that of `answer`, and still prove an optimum.
fn faster_method(puzzle: &AnyPuzzle, answer: &Answer, stop: Stop) -> Option<Suggestion> {
    let (algorithm, best, heuristics) =
        (answer.method.algorithm, puzzle.best_heuristic(), puzzle.heuristics());
    let rank = |name: &str| heuristics.iter().position(|info| info.name == name);
    let paths_meet = puzzle.repeats() == Repeats::Frequent;
    let is_recursive = matches!(algorithm.kind(), Kind::Recursive | Kind::Tree(..));
    let (algorithm, heuristic, reason) = if is_recursive && paths_meet && stop != Stop::Memory {
        (Some(Algorithm::AStar), Some(best), "which searches no state twice")
    } else if !is_recursive
        && !paths_meet
        && stop == Stop::Memory
        && algorithm != Algorithm::Anytime
    {
        (Some(Algorithm::IdaStar), None, "which needs almost no memory")
    } else if !algorithm.is_informed() && rank(best) > Some(0) {
        (Some(Algorithm::AStar), Some(best), "which expands fewer nodes")
    } else if answer.heuristic.as_deref().and_then(rank).or(Some(0)) < rank(best) {
        (None, Some(best), "which is stronger")
    } else {
        let next = heuristics.get(rank(best).filter(|&at| heuristics[at].needs_table)? + 1)?;
        (answer.heuristic.as_deref() == Some(best) && stop != Stop::Memory).then_some(())?;
        (Some(algorithm), Some(next.name), "which has a larger table")
    };
    Some(Suggestion::Method { algorithm, heuristic, reason })
}
