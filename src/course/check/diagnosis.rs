//! The likely bug behind a wrong run. A bug in the order is named only if it explains every run.

use super::graph::START;
use super::judge::{Flaw, PathFlaw, Trial};
use super::order::{self, Frontier, Keeps, Model, Reason, WrongStep};
use super::priorities::WRONG_PRIORITIES;
use super::rules::Rules;
use super::run::Cause;
use super::{Kind, Status};
use crate::engine::Algorithm;
use crate::message::Mention;

/// Fewer trees could fit a wrong priority by chance.
const LEAST_TREES: usize = 4;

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

/// What all the runs of a search show together.
#[allow(clippy::struct_excessive_bools, reason = "each is a separate finding")]
pub(super) struct Diagnosis {
    rules: Rules,
    /// A wrong order that explains the runs on all trees. Without a model, it is depth first.
    wrong_order: Option<(Option<Model>, Bug)>,
    /// A wrong rule for a cheaper path that explains the order of all runs.
    keeps_first: Option<Model>,
    /// Whether no search goes on once it has generated the goal.
    stops_early: bool,
    /// Whether some search goes back to the start.
    restarts: bool,
    /// Whether some search goes on after it has expanded a goal that is not the start.
    passes_the_goal: bool,
    is_right_on_trees: bool,
    is_right_with_whole_costs: bool,
}

impl Diagnosis {
    pub(super) fn of(trials: &[Trial], rules: Rules) -> Self {
        let trees: Vec<_> = trials.iter().filter(|it| it.graph.is_tree()).collect();
        let trees: Vec<_> = trees.into_iter().filter(|it| it.graph.goal != START).collect();
        let is_in_order =
            |it: &Trial| !matches!(it.flaw, Some(Flaw::Order(_) | Flaw::TooExpensive));
        let has_wrong_priority = |it: &&Trial| match it.flaw {
            Some(Flaw::Order(wrong)) => matches!(wrong.reason, Reason::After(_)),
            _ => false,
        };
        let wrong_order = wrong_orders(rules)
            .filter(|_| trees.len() >= LEAST_TREES && trees.iter().any(has_wrong_priority))
            .find(|(model, _)| trees.iter().all(|trial| fits(trial, *model)));
        let keeps_first = [Keeps::FirstPath, Keeps::FirstPriority]
            .map(|keeps| Model { keeps, ..rules.model() })
            .into_iter()
            .filter(|_| matches!(rules.algorithm, Algorithm::UniformCost | Algorithm::AStar))
            .find(|&model| trials.iter().all(|trial| fits(trial, Some(model))));
        Self {
            rules,
            wrong_order,
            keeps_first,
            stops_early: trees.iter().all(|trial| stops_at_generation(trial, rules)),
            restarts: trees
                .iter()
                .any(|it| it.expansions.iter().skip(2).any(|&state| state == START)),
            passes_the_goal: trees.iter().any(|it| {
                it.expansions.iter().rev().skip(1).any(|&state| state == it.graph.goal)
                    && !is_in_order(it)
            }),
            is_right_on_trees: trees.iter().all(|trial| is_in_order(trial)),
            is_right_with_whole_costs: trials
                .iter()
                .all(|it| it.graph.has_fractions() || is_in_order(it)),
        }
    }

    /// `None` if the run is right, or another graph shows its bug better.
    pub(super) fn bug(&self, trial: &Trial) -> Option<Bug> {
        let flaw = trial.flaw.as_ref()?;
        Some(match flaw {
            Flaw::Order(_) if trial.graph.goal == START && self.passes_the_goal => return None,
            _ if trial.graph.goal == START => misses_start(),
            Flaw::Order(_) | Flaw::TooExpensive if self.wrong_order.is_some() => {
                let (model, bug) = self.wrong_order.clone()?;
                let is_shown = trial.graph.is_tree() && is_forced(trial, model);
                return (is_shown && fits(trial, model)).then_some(bug);
            }
            Flaw::Order(wrong) if wrong.reason == Reason::NotDepthFirst && !self.restarts => {
                return None;
            }
            Flaw::Order(wrong) => self.of_order(trial, wrong.reason),
            Flaw::TooExpensive => self.of_cost(trial),
            Flaw::Stopped(cause) => of_endless(trial, *cause, self.rules),
            Flaw::Raised => of_exception(trial, self.rules),
            Flaw::GivesUp => Bug::new(Kind::MissesSolution, why_it_gives_up(trial)),
            Flaw::NoPath(flaw) => Bug::new(Kind::IllegalPath, why_no_path(trial, flaw)),
        })
    }

    /// The bug to report if no graph shows one clearly.
    pub(super) fn last_resort(&self) -> Bug {
        let vague = || Bug::new(Kind::Other, self.out_of_order());
        self.wrong_order.as_ref().map_or_else(vague, |(_, bug)| bug.clone())
    }

    fn out_of_order(&self) -> String {
        format!("Your search does not expand nodes in the order of {}.", self.rules.title())
    }

    /// How the search treats a cheaper path to a node in the frontier.
    fn keeps_first_path(&self) -> Bug {
        let message = match self.keeps_first.map(|model| model.keeps) {
            Some(Keeps::FirstPath) => {
                "You keep the first path to a node in the frontier, although a cheaper path is found later."
            }
            Some(_) => {
                "When a cheaper path to a node in the frontier is found, the node keeps its first priority."
            }
            None => {
                "When a cheaper path to a node in the frontier is found, the node keeps its first parent or path."
            }
        };
        Bug::new(Kind::KeepsFirstPath, message)
    }

    fn of_order(&self, trial: &Trial, reason: Reason) -> Bug {
        let (title, goal) = (self.rules.title(), trial.graph.goal);
        let message = match reason {
            Reason::After(_) if self.keeps_first.is_some_and(|model| fits(trial, Some(model))) => {
                return self.keeps_first_path();
            }
            Reason::NotDepthFirst => {
                let message = "Within one iteration your search is not depth first.";
                return Bug::new(Kind::WrongFrontier, message);
            }
            Reason::NotGenerated => "You expand a state that your search has not reached.".into(),
            Reason::Repeated => format!("You search the same states many times; {title} does not."),
            Reason::NoRestart if !trial.graph.has_fractions() => {
                "You go beyond the bound without starting again from the start.".into()
            }
            Reason::After(first) if first == goal && trial.expansions.contains(&goal) => {
                "You take the goal from the frontier, but your search goes on.".into()
            }
            _ => return self.vague(trial, &self.out_of_order()),
        };
        Bug::new(Kind::Other, message)
    }

    fn of_cost(&self, trial: &Trial) -> Bug {
        let (rules, graph) = (self.rules, &trial.graph);
        let frontier = trial.frontier(rules);
        let has_seen_better =
            frontier.nodes[graph.goal].is_some_and(|it| it.priority < trial.cost(rules));
        let first_paths = Model { keeps: Keeps::FirstPath, ..rules.model() };
        let first_path = Frontier::after(graph, first_paths, &trial.expansions).path_to(graph.goal);
        let handles_repeats_badly = self.is_right_on_trees && !rules.is_iterative();
        match (has_seen_better, rules.counts_moves()) {
            (true, false) if handles_repeats_badly && trial.path == Some(first_path) => {
                self.keeps_first_path()
            }
            (_, false) if self.stops_early && rules.is_iterative() => Bug::new(
                Kind::EarlyGoalTest,
                "You accept a goal whose f is above the bound; a later iteration would find a cheaper path.",
            ),
            (false, false) if self.stops_early => Bug::new(
                Kind::EarlyGoalTest,
                "You stop when the goal is generated; a cheaper path to it is still waiting.",
            ),
            (true, _) if handles_repeats_badly && !graph.has_fractions() => Bug::new(
                Kind::Other,
                "Your search finds the best path but returns another; a worse path may replace a state's parent.",
            ),
            _ => self.vague(trial, "Your search returns a path that is not the best."),
        }
    }

    /// Where the bug must be, if the graphs without it show that. Otherwise `message`.
    fn vague(&self, trial: &Trial, message: &str) -> Bug {
        let message = if self.is_right_with_whole_costs && trial.graph.has_fractions() {
            "Your search is right when all costs are whole numbers, but costs can be fractions."
        } else if self.is_right_on_trees && !trial.graph.is_tree() {
            "Your search is right when one path leads to each state, so the bug is in how it handles a state that is reached again."
        } else {
            message
        };
        Bug::new(Kind::Other, message)
    }
}

/// Each wrong order that the algorithm may have.
fn wrong_orders(rules: Rules) -> impl Iterator<Item = (Option<Model>, Bug)> {
    let stack = if rules.is_iterative() {
        Bug::new(
            Kind::Other,
            "Your search goes as deep as DFS; the bound is missing, or starts too high.",
        )
    } else {
        let needs = if rules.counts_moves() { "the oldest" } else { "the lowest priority" };
        let cause = "Your frontier gives the newest node first, like a stack";
        Bug::new(Kind::WrongFrontier, format!("{cause}; {} needs {needs} first.", rules.title()))
    };
    let rows = WRONG_PRIORITIES.iter().filter(move |row| row.0.contains(&rules.algorithm));
    let rows = rows.map(move |&(_, priority, kind, message)| {
        (Some(rules.model_with(priority)), Bug::new(kind, message))
    });
    rows.chain([(None, stack)])
}

/// Whether `model`, or else depth-first search, can give the order of `trial`.
fn fits(Trial { graph, expansions, .. }: &Trial, model: Option<Model>) -> bool {
    match model {
        Some(model) => order::best_first(graph, expansions, model).is_none(),
        None => order::depth_first(graph, expansions).is_none(),
    }
}

/// Whether `model` gives the first wrong step with no tie, so that the graph shows why it is taken.
fn is_forced(Trial { graph, expansions, flaw, .. }: &Trial, model: Option<Model>) -> bool {
    let Some(Flaw::Order(WrongStep { step, reason: Reason::After(first) })) = *flaw else {
        return false;
    };
    model.is_none_or(|model| {
        let nodes = Frontier::after(graph, model, &expansions[..step]).nodes;
        nodes[expansions[step]]
            .zip(nodes[first])
            .is_some_and(|(taken, first)| taken.priority < first.priority)
    })
}

/// Whether a search of a tree expands no new state after the goal's parent, or begins no new iteration.
fn stops_at_generation(Trial { graph, expansions, .. }: &Trial, rules: Rules) -> bool {
    let parent = expansions.iter().position(|&state| graph.edge(state, graph.goal).is_some());
    let (before, after) = expansions.split_at(parent.map_or(expansions.len(), |step| step + 1));
    if rules.is_iterative() {
        return before.last() == Some(&START) || !after.contains(&START);
    }
    after.iter().all(|state| before.contains(state))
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

fn of_endless(trial: &Trial, cause: Cause, rules: Rules) -> Bug {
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

fn of_exception(trial: &Trial, rules: Rules) -> Bug {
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
pub(super) fn raised_by(run: &super::run::Run, when: &str) -> Bug {
    let line = run.line.map(|line| format!(" at line {line}")).unwrap_or_default();
    let message = match run.raised.as_ref().map(|raised| (raised.name.as_deref(), &raised.text)) {
        Some((Some("SystemExit"), _)) => format!("Your code calls `exit`{line}{when}."),
        Some((Some(name), _)) => format!("Your code raises {name}{line}{when}."),
        Some((None, text)) => text.clone(),
        None => String::new(),
    };
    Bug { status: Status::Error, ..Bug::new(Kind::Other, message) }
}

fn why_it_gives_up(Trial { graph, run, expansions, .. }: &Trial) -> &'static str {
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

fn why_no_path(trial: &Trial, flaw: &PathFlaw) -> &'static str {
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
