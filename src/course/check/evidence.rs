//! What a wrong run shows: its first wrong step, its frontier and what it returned.

use super::bug::Bug;
use super::graph::START;
use super::judge::{Flaw, PathFlaw, Trial};
use super::order::{Frontier, Node, Reason};
use super::rules::Rules;
use super::run::{Cause, Run};
use super::{Fault, Kind, Waiting};
use crate::engine::Algorithm;
use crate::message::counted;
use crate::puzzle::Amount;

/// Of a run that never ends, this many expansions are shown.
const ENDLESS_SHOWN: usize = 12;

/// The fault that `trial` shows.
pub(super) fn fault(bug: Bug, trial: &Trial, rules: Rules) -> Fault {
    let Trial { graph, run, expansions, flaw, .. } = trial;
    let wrong_step = match flaw {
        Some(Flaw::Order(wrong)) => Some(wrong.step),
        Some(Flaw::TooExpensive) if bug.kind == Kind::EarlyGoalTest => Some(expansions.len()),
        _ => None,
    };
    let frontier = Frontier::after(
        graph,
        rules.model(),
        &expansions[..wrong_step.unwrap_or(expansions.len())],
    );
    let has_frontier = wrong_step.is_some() || matches!(flaw, Some(Flaw::GivesUp));
    let waiting = |node: Node| Waiting {
        node: graph.names[node.state].clone(),
        g: Amount::of(if rules.counts_moves() { node.depth } else { node.g }),
        h: rules.is_informed().then(|| Amount::of(node.h)),
        numbers: numbers(&node, rules),
    };
    let evidence = evidence(trial, &frontier, wrong_step.is_some(), rules);
    Fault {
        graph: Some(graph.to_json(rules.is_informed())),
        first_wrong: wrong_step.map(|step| step + 1),
        evidence: match bug.kind {
            Kind::KeepsState => format!(
                "{evidence} It is right on this graph when no earlier call has seen its states."
            )
            .trim()
            .to_owned(),
            _ => evidence,
        },
        expanded: graph.names_of(shown(trial)),
        frontier: frontier.waiting().into_iter().filter(|_| has_frontier).map(waiting).collect(),
        returned: returned(trial),
        trial: Some(trial.clone()),
        ..Fault::of(bug, run)
    }
}

/// What the search returned. Nodes that Python shows only by their addresses are shown by their states.
fn returned(Trial { graph, run, path, .. }: &Trial) -> Option<String> {
    let text = &run.returned.as_ref()?.text;
    Some(match path {
        Some(path) if text.contains(" at 0x") => {
            format!("the path {}", graph.names_of(path).join(" -> "))
        }
        _ => text.clone(),
    })
}

/// The expansions that are shown.
pub(super) fn shown(Trial { run, expansions, flaw, .. }: &Trial) -> &[usize] {
    let is_endless = run.stopped.is_some() || (run.raised.is_some() && expansions.len() > 100);
    let wrong = if let Some(Flaw::Order(wrong)) = flaw { wrong.step + 1 } else { 0 };
    let most = if is_endless { ENDLESS_SHOWN.max(wrong) } else { usize::MAX };
    &expansions[..expansions.len().min(most)]
}

/// What the algorithm orders `node` by.
fn numbers(node: &Node, rules: Rules) -> String {
    let [g, h, f] = [node.g, node.h, node.g + node.h].map(Amount::of);
    match rules.algorithm {
        Algorithm::UniformCost => format!("g = {g}"),
        Algorithm::Greedy => format!("h = {h}"),
        Algorithm::AStar | Algorithm::IdaStar => format!("f = {g} + {h} = {f}"),
        _ => format!("depth {}", node.depth),
    }
}

fn evidence(trial: &Trial, frontier: &Frontier<'_>, has_wrong_step: bool, rules: Rules) -> String {
    let Trial { graph, run, expansions, .. } = trial;
    let name = |state: usize| &graph.names[state];
    let described = |state: usize| match &frontier.nodes[state] {
        Some(node) => format!("{} ({})", name(state), numbers(node, rules)),
        None => name(state).clone(),
    };
    let priced = |path: &[usize]| {
        let cost = Amount::of(rules.cost_of(graph, path));
        let price = if rules.counts_moves() {
            counted(path.len() - 1, "move")
        } else {
            format!("cost {cost}")
        };
        format!(
            "{} ({price})",
            path.iter().map(|&state| name(state).as_str()).collect::<Vec<_>>().join(" -> ")
        )
    };
    let best = || priced(&rules.best_path(graph));
    match &trial.flaw {
        Some(Flaw::Order(wrong)) => {
            let state = expansions[wrong.step];
            let why = match wrong.reason {
                Reason::After(first)
                    if rules.algorithm == Algorithm::Dfs
                        && expansions[..wrong.step].contains(&first) =>
                {
                    format!("but you had taken the goal {} before", name(first))
                }
                Reason::After(first) if rules.algorithm == Algorithm::Dfs => {
                    format!("but {} was added later, and is still waiting", name(first))
                }
                Reason::After(first) if first == graph.goal => {
                    format!("but the goal {} comes first", described(first))
                }
                Reason::After(first) => format!("but {} comes first", described(first)),
                Reason::NotGenerated => "but no expanded node leads to it".to_owned(),
                Reason::Repeated => {
                    "but it was expanded before, and only one path leads to it".to_owned()
                }
                Reason::NoRestart => format!(
                    "which needs a higher bound, but you did not go back to {}",
                    name(START)
                ),
                Reason::NotDepthFirst => {
                    "but its parent is not on the path that you were following".to_owned()
                }
            };
            let node = if rules.algorithm == Algorithm::Dfs {
                name(state).clone()
            } else {
                described(state)
            };
            format!("At step {} you expand {node}, {why}.", wrong.step + 1)
        }
        Some(Flaw::TooExpensive) => {
            let returned = priced(trial.path.as_deref().unwrap_or_default());
            let first = frontier.waiting().first().map(|node| node.state);
            let early = first.filter(|&first| has_wrong_step && first != graph.goal).map(|first| {
                let (step, goal) = (expansions.len() + 1, described(graph.goal));
                format!(
                    "At step {step} you take the goal {goal}, but {} comes first. ",
                    described(first)
                )
            });
            format!(
                "{}You return {returned}, but the best path is {}.",
                early.unwrap_or_default(),
                best()
            )
        }
        Some(Flaw::GivesUp) => {
            let tested =
                run.not_a_state.as_ref().map(|value| format!(" The goal test was given {value}."));
            format!(
                "You return no solution, but there is one: {}.{}",
                best(),
                tested.unwrap_or_default()
            )
        }
        Some(Flaw::NoPath(flaw)) => match flaw {
            PathFlaw::Unknown(item) => format!("{item} is neither an action nor a state."),
            PathFlaw::NoStart => format!("It must begin with {}.", name(START)),
            PathFlaw::Reversed => "It is a solution if it is read from its end.".to_owned(),
            PathFlaw::Expansions => "It has nodes from different branches.".to_owned(),
            PathFlaw::Gap(at, to) => {
                format!("The step to {} is not a move from {}.", name(*to), name(*at))
            }
            PathFlaw::Short(end) => {
                format!("It ends at {}, and the goal is {}.", name(*end), name(graph.goal))
            }
        },
        Some(Flaw::Raised) if graph.is_unordered => {
            "The states of this graph cannot be compared with `<`, like the boards of many puzzles."
                .to_owned()
        }
        Some(Flaw::Stopped(_) | Flaw::Raised) | None => ending(run),
    }
}

/// Where a run was stopped, if it was.
pub(super) fn ending(run: &Run) -> String {
    let Some(cause) = run.stopped else { return String::new() };
    let after = match cause {
        Cause::Expansions => ", after far more expansions than this graph needs",
        Cause::Lines => ", after far more work than this graph needs",
        Cause::Time | Cause::Queue => "",
    };
    let line = run.line.map(|line| format!(" at line {line}")).unwrap_or_default();
    let flood = super::findings::flood(run.printed).map(|text| format!(" {text}"));
    format!("It was stopped{line}{after}.{}", flood.unwrap_or_default())
}
