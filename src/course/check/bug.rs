//! A bug, and those that one run shows by how it ends.

use super::graph::START;
use super::judge::{PathFlaw, Trial};
use super::rules::Rules;
use super::run::{Cause, Run};
use super::{Kind, Status};
use crate::message::Mention;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bug {
    pub(super) kind: Kind,
    pub(super) status: Status,
    /// It names no node, so it stays the same while the graph shrinks.
    pub(super) message: String,
    /// The option with which a course can allow it.
    pub(super) allowed_by: Option<Mention>,
}

impl Bug {
    pub(super) fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self { kind, status: Status::Wrong, message: message.into(), allowed_by: None }
    }

    /// Whether it says that a result is wrong, and has no kind.
    pub(super) fn is_vague(&self) -> bool {
        (self.kind, self.status) == (Kind::Other, Status::Wrong)
    }
}

pub(super) fn misses_start() -> Bug {
    Bug::new(
        Kind::MissesStart,
        "Your search fails when the start is a goal; the solution then has no moves.",
    )
}

pub(super) fn keeps_state() -> Bug {
    let message = "Your search keeps something from one call to the next, in a global variable or a default argument.";
    Bug::new(Kind::KeepsState, message)
}

pub(super) fn of_endless(trial: &Trial, cause: Cause, rules: Rules) -> Bug {
    let (message, allowed_by) = match cause {
        Cause::Expansions if rules.is_iterative() && !trial.graph.is_solvable() => (
            "When there is no solution, you raise the bound thousands of times, although every path has already ended.",
            Some(Mention::option("solvable")),
        ),
        Cause::Expansions if rules.is_iterative() => {
            ("You repeat an iteration for ever; the bound does not grow.", None)
        }
        Cause::Expansions if trial.graph.has_cycle() => (
            "You go round a cycle for ever, because a state that is reached again is not recognised.",
            Some(Mention::setting("duplicates", "tree")),
        ),
        Cause::Expansions => {
            ("You expand the same states for ever, although the graph has no cycle.", None)
        }
        _ => return stopped(cause),
    };
    Bug { allowed_by, ..Bug::new(Kind::NeverEnds, message) }
}

/// A run that was stopped, for a cause that its expansions do not show.
pub(super) fn stopped(cause: Cause) -> Bug {
    let (kind, message) = match cause {
        Cause::Queue => (
            Kind::NeverEnds,
            "You call `get` on an empty queue, which waits for ever; a `queue.Queue` counts as true even when it is empty.",
        ),
        Cause::Time => (
            Kind::Other,
            "Your search did not finish in time; it is very slow, or it has a loop that never ends.",
        ),
        Cause::Lines | Cause::Expansions => {
            (Kind::NeverEnds, "Your code has a loop that never ends.")
        }
    };
    Bug { status: Status::Timeout, ..Bug::new(kind, message) }
}

pub(super) fn of_exception(trial: &Trial, rules: Rules) -> Bug {
    let Some(raised) = &trial.run.raised else { return raised_by(&trial.run, "") };
    let compared = raised.text.rsplit_once("' not supported between instances of ");
    let compared = compared.and_then(|(_, types)| types.split_once(" and "));
    match (raised.name.as_deref(), compared) {
        (Some("TypeError"), Some((one, other)))
            if one == other && one != "'NoneType'" && !trial.expansions.is_empty() =>
        {
            Bug::new(
                Kind::ComparesStates,
                "When two priorities are equal, your frontier compares the states or the nodes, which have no order; break ties with something that has one, such as a counter.",
            )
        }
        (Some("RecursionError"), _) if trial.run.calls.len() > 2 * trial.graph.len() => {
            of_endless(trial, Cause::Expansions, rules)
        }
        _ if !trial.graph.is_solvable() && trial.frontier(rules).waiting().is_empty() => {
            let bug = raised_by(&trial.run, " when there is no solution");
            Bug { allowed_by: Some(Mention::option("solvable")), ..bug }
        }
        _ => raised_by(&trial.run, ""),
    }
}

/// A run that raised an exception, or ended its process.
pub(super) fn raised_by(run: &Run, when: &str) -> Bug {
    let line = run.line.map(|line| format!(" at line {line}")).unwrap_or_default();
    let message = match run.raised.as_ref().map(|raised| (raised.name.as_deref(), &raised.text)) {
        Some((Some("SystemExit"), _)) => format!("Your code calls `exit`{line}{when}."),
        Some((Some(name), _)) => format!("Your code raises {name}{line}{when}."),
        Some((None, text)) => text.clone(),
        None => String::new(),
    };
    Bug { status: Status::Error, ..Bug::new(Kind::Other, message) }
}

pub(super) fn why_it_gives_up(Trial { graph, run, expansions, .. }: &Trial) -> &'static str {
    if run.not_a_state.is_some() {
        "You give the goal test something that is not a state, so it is never true."
    } else if run.calls.contains(&(false, graph.goal)) {
        "You reach the goal, but do not return the path; check what each call returns."
    } else if expansions.is_empty() {
        "Your search returns no solution without expanding any state."
    } else {
        "Your search gives up, although a path to the goal exists."
    }
}

pub(super) fn why_no_path(trial: &Trial, flaw: &PathFlaw) -> &'static str {
    match flaw {
        _ if !trial.graph.is_solvable() => "You return a path when there is no solution.",
        PathFlaw::Unknown(_) => {
            "What you return is not a list of actions or of states, and not a node."
        }
        PathFlaw::NoStart => "Your list of states leaves out the start.",
        PathFlaw::Reversed => "Your path is backwards: it goes from the goal to the start.",
        PathFlaw::Expansions => {
            "You return all the nodes that were expanded, and not the path to the goal."
        }
        PathFlaw::Gap(START, _) => "Your path does not begin with a move from the start.",
        PathFlaw::Gap(..) => "Your path has a step that does not follow from the one before it.",
        PathFlaw::Short(_) => "Your path does not end at the goal.",
    }
}
