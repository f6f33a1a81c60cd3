//! Which node an algorithm may expand next. Every rule here accepts any way to break ties.
//!
//! The rules are about the first expansion of each state. A search may ask for a state's successors
//! again, because it keeps copies, or to find a cost or an action. That never changes which state
//! is new next: with a consistent heuristic, no later path to an expanded state is cheaper.

use super::graph::{Graph, START};

/// A state, and the path to it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub(super) state: usize,
    pub(super) parent: Option<usize>,
    pub(super) depth: f64,
    pub(super) g: f64,
    pub(super) h: f64,
    /// The cost of the last move, and of the one before it.
    pub(super) last_costs: [f64; 2],
    pub(super) parent_h: f64,
    /// The sums of g and of h over the nodes of the path.
    pub(super) sum_of_g: f64,
    pub(super) sum_of_h: f64,
    pub(super) priority: f64,
}

pub(super) type Priority = fn(&Node) -> f64;

/// What becomes of a node in the frontier when a better path to its state is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Keeps {
    Best,
    FirstPath,
    /// The path is replaced, but the node does not move up.
    FirstPriority,
}

/// A best-first search, right or wrong.
#[derive(Clone, Copy, Debug)]
pub(super) struct Model {
    pub(super) priority: Priority,
    pub(super) keeps: Keeps,
    /// Iterative deepening first expands a node when its bound covers the node's whole path.
    pub(super) is_iterative: bool,
}

/// The first expansion that is not allowed.
#[derive(Clone, Copy, Debug)]
pub(super) struct WrongStep {
    /// The number of expansions before it.
    pub(super) step: usize,
    pub(super) reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// No expanded node leads to it.
    NotGenerated,
    /// This state must come before it.
    After(usize),
    /// It was expanded before, and nothing leads to it again.
    Repeated,
    /// It is beyond the last bound, and no new iteration has begun.
    NoRestart,
    /// Its parent is not on the path that the search was following.
    NotDepthFirst,
}

/// The best known node of each state, as expansions go on.
pub(super) struct Frontier<'a> {
    graph: &'a Graph,
    model: Model,
    pub(super) nodes: Vec<Option<Node>>,
    pub(super) is_expanded: Vec<bool>,
}

impl<'a> Frontier<'a> {
    /// The frontier after `expansions`.
    pub(super) fn after(graph: &'a Graph, model: Model, expansions: &[usize]) -> Self {
        let h = graph.estimates[START];
        let mut start = Node { h, parent_h: h, sum_of_h: h, ..Node::default() };
        start.priority =
            (model.priority)(&start).max(if model.is_iterative { h } else { f64::MIN });
        let (mut nodes, is_expanded) = (vec![None; graph.len()], vec![false; graph.len()]);
        nodes[START] = Some(start);
        let mut frontier = Self { graph, model, nodes, is_expanded };
        for &state in expansions {
            frontier.expand(state);
        }
        frontier
    }

    /// The goal is never expanded here, because a search must end when it is next.
    fn expand(&mut self, state: usize) {
        let is_new = !self.is_expanded[state] && state != self.graph.goal;
        let Some(parent) = self.nodes[state].filter(|_| is_new) else { return };
        self.is_expanded[state] = true;
        for edge in self.graph.successors(state).filter(|edge| !self.is_expanded[edge.to]) {
            let (g, h) = (parent.g + edge.cost, self.graph.estimates[edge.to]);
            let mut node = Node {
                state: edge.to,
                parent: Some(state),
                depth: parent.depth + 1.0,
                g,
                h,
                last_costs: [edge.cost, parent.last_costs[0]],
                parent_h: parent.h,
                sum_of_g: parent.sum_of_g + g,
                sum_of_h: parent.sum_of_h + h,
                priority: 0.0,
            };
            let least = if self.model.is_iterative { parent.priority } else { f64::MIN };
            node.priority = (self.model.priority)(&node).max(least);
            self.nodes[edge.to] = Some(match (self.nodes[edge.to], self.model.keeps) {
                (None, _) => node,
                (Some(old), Keeps::Best) if node.priority < old.priority => node,
                (Some(old), Keeps::FirstPriority) if g < old.g => {
                    Node { priority: old.priority, ..node }
                }
                (Some(old), _) => old,
            });
        }
    }

    /// The nodes that are generated and not expanded, the lowest priority first.
    pub(super) fn waiting(&self) -> Vec<Node> {
        let nodes = self.nodes.iter().flatten().filter(|node| !self.is_expanded[node.state]);
        let mut nodes: Vec<_> = nodes.copied().collect();
        nodes.sort_by(|a, b| a.priority.total_cmp(&b.priority));
        nodes
    }

    /// The states from the start to `state`, if it is generated.
    pub(super) fn path_to(&self, state: usize) -> Vec<usize> {
        let nodes = std::iter::successors(self.nodes[state], |node| self.nodes[node.parent?]);
        let mut path: Vec<_> = nodes.map(|node| node.state).collect();
        path.reverse();
        path
    }
}

/// Best-first search: each new state has the lowest priority in the frontier.
pub(super) fn best_first(graph: &Graph, expansions: &[usize], model: Model) -> Option<WrongStep> {
    let mut frontier = Frontier::after(graph, model, &[]);
    expansions.iter().enumerate().find_map(|(step, &state)| {
        let reason = match (frontier.nodes[state], frontier.waiting().first()) {
            (None, _) if expansions[..step].contains(&graph.goal) => {
                Some(Reason::After(graph.goal))
            }
            (None, _) => Some(Reason::NotGenerated),
            (Some(node), Some(best)) if !frontier.is_expanded[state] => {
                (best.priority < node.priority).then_some(Reason::After(best.state))
            }
            _ => None,
        };
        frontier.expand(state);
        reason.map(|reason| WrongStep { step, reason })
    })
}

/// Depth-first search: each new state is a successor of the latest node that has any left. A
/// successor that was generated before may be expanded there, or skipped.
pub(super) fn depth_first(graph: &Graph, expansions: &[usize]) -> Option<WrongStep> {
    let (mut is_generated, mut is_expanded) = (vec![false; graph.len()], vec![false; graph.len()]);
    is_generated[START] = true;
    // The successors of each node on the path, and whether each was new then.
    let mut levels = vec![vec![(START, true)]];
    let mut has_taken_goal = false;
    for (step, &state) in expansions.iter().enumerate() {
        let has_state = |level: &Vec<(usize, bool)>| level.iter().any(|&(one, _)| one == state);
        let depth = levels.iter().rposition(has_state).map_or(0, |at| at + 1);
        let mut deeper = levels[depth..].iter().rev().flatten();
        let skipped = deeper.find(|&&(one, was_new)| was_new && !is_expanded[one]);
        let reason = match skipped {
            _ if is_expanded[state] => None,
            _ if has_taken_goal => Some(Reason::After(graph.goal)),
            _ if !is_generated[state] => Some(Reason::NotGenerated),
            skipped => skipped.map(|&(one, _)| Reason::After(one)),
        };
        if let Some(reason) = reason {
            return Some(WrongStep { step, reason });
        }
        if !std::mem::replace(&mut is_expanded[state], true) {
            levels.truncate(depth);
        }
        has_taken_goal |= state == graph.goal;
        let generate = |to: usize| (to, !std::mem::replace(&mut is_generated[to], true));
        levels.push(graph.successors(state).map(|edge| edge.to).map(generate).collect());
    }
    None
}

/// On a tree, a search with a frontier has no reason to go through a subtree again, as iterative
/// deepening and recursive best-first search do. It may look again at a path that it is following.
pub(super) fn no_repeats(tree: &Graph, expansions: &[usize]) -> Option<WrongStep> {
    let is_new = |step: &usize| !expansions[..*step].contains(&expansions[*step]);
    let step = (0..expansions.len()).filter(|step| !is_new(step)).find(|&step| {
        let (before, state) = (&expansions[..step], expansions[step]);
        let is_suspect = before[1..].contains(&START)
            || before.iter().filter(|&&earlier| earlier == state).count() > 1;
        let (last, next) = ((0..step).rfind(is_new), (step..expansions.len()).find(is_new));
        let leads_to = |other: usize| tree.reached_from(state)[expansions[other]];
        is_suspect && next.is_some_and(|next| !leads_to(next)) && !last.is_some_and(leads_to)
    });
    step.map(|step| WrongStep { step, reason: Reason::Repeated })
}

/// On a tree, iterative deepening goes depth first, and begins again before it expands a node of a
/// higher priority. `visits` say whether each call expands a state or tests it. A search that
/// remembers successors shows where it is only by its tests.
pub(super) fn iterative(tree: &Graph, visits: &[(bool, usize)], model: Model) -> Option<WrongStep> {
    let mut frontier = Frontier::after(tree, model, &[]);
    let (mut step, mut last, mut bound) = (0, START, None);
    let (mut has_restarted, mut has_jumped) = (false, false);
    for &(is_expansion, state) in visits {
        let node = frontier.nodes[state]?;
        has_restarted |= state == START;
        has_jumped =
            node.parent.is_some_and(|it| has_jumped || !frontier.path_to(last).contains(&it));
        last = state;
        if is_expansion && !frontier.is_expanded[state] && state != START {
            if !has_restarted && bound.is_some_and(|bound| node.priority > bound) {
                return Some(WrongStep { step, reason: Reason::NoRestart });
            } else if has_jumped {
                return Some(WrongStep { step, reason: Reason::NotDepthFirst });
            }
            (bound, has_restarted) = (Some(node.priority), false);
        }
        if is_expansion {
            frontier.expand(state);
            step += 1;
        }
    }
    None
}
