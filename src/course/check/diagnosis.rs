//! The likely bug behind a wrong run. A bug in the order is named only if it explains every run.

use super::Kind;
use super::bug::{Bug, misses_start, of_endless, of_exception, why_it_gives_up, why_no_path};
use super::graph::START;
use super::judge::{Flaw, Trial};
use super::order::{self, Frontier, Keeps, Model, Reason, WrongStep};
use super::priorities::WRONG_PRIORITIES;
use super::rules::Rules;
use crate::engine::Algorithm;

/// Fewer trees could fit a wrong priority by chance.
const LEAST_TREES: usize = 4;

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
        let trees: Vec<_> =
            trials.iter().filter(|it| it.graph.is_tree() && it.graph.goal != START).collect();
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
