//! Making a counterexample as small as possible.

use super::graph::{Edge, Graph, START};
use super::judge::Trial;
use super::rules::Rules;
use crate::puzzle::Error;

/// Takes smaller graphs for as long as `still_fails` returns a trial for one. The result has no
/// node, edge or unit of cost that it can do without, unless the time ran out.
pub(super) fn shrink(
    mut trial: Trial,
    rules: Rules,
    mut still_fails: impl FnMut(Graph) -> Result<Option<Trial>, Error>,
) -> Result<Trial, Error> {
    // After a success, the search for the next one goes on from the same place in the list.
    let (mut place, mut failures) = (0, 0);
    let mut candidates = smaller(&trial.graph, rules);
    while failures < candidates.len() {
        place %= candidates.len();
        if let Some(next) = still_fails(candidates[place].clone())? {
            (candidates, failures) = (smaller(&next.graph, rules), 0);
            trial = next;
        } else {
            (place, failures) = (place + 1, failures + 1);
        }
    }
    Ok(still_fails(trial.graph.clone().renamed())?.unwrap_or(trial))
}

/// The graphs that are one change simpler. A graph that has a solution keeps one.
fn smaller(graph: &Graph, rules: Rules) -> Vec<Graph> {
    let mut all = Vec::new();
    let mut add = |change: &dyn Fn(&mut Graph)| {
        let mut changed = graph.clone();
        change(&mut changed);
        all.push(rules.fitted(changed.pruned()));
    };
    let inner = || (0..graph.len()).filter(|&node| node != START && node != graph.goal);
    for node in inner() {
        add(&|it| it.edges.retain(|edge| edge.to != node));
        add(&|it| bypass(it, node));
        add(&|it| {
            it.edges.retain(|edge| edge.to != graph.goal);
            it.names.swap(node, graph.goal);
            it.goal = node;
        });
    }
    for at in 0..graph.edges.len() {
        add(&|it| it.edges = [&graph.edges[..at], &graph.edges[at + 1..]].concat());
    }
    for (at, edge) in graph.edges.iter().enumerate() {
        lower(edge.cost, 1.0).for_each(|cost| add(&|it| it.edges[at].cost = cost));
    }
    for (node, &estimate) in graph.estimates.iter().enumerate() {
        lower(estimate, 0.0).for_each(|value| add(&|it| it.estimates[node] = value));
    }
    // Two numbers often have to fall together.
    add(&|it| it.estimates = graph.estimates.iter().map(|h| (h - 1.0).max(0.0)).collect());
    add(&|it| {
        it.edges.iter_mut().for_each(|edge| edge.cost = (edge.cost / 2.0).ceil().min(edge.cost));
    });
    let is_solvable = graph.is_solvable();
    all.retain(|one| size(one) < size(graph) && (one.is_solvable() || !is_solvable));
    all.dedup();
    all
}

fn size(graph: &Graph) -> (usize, usize, f64) {
    let numbers = graph.edges.iter().map(|edge| edge.cost).chain(graph.estimates.iter().copied());
    (graph.len(), graph.edges.len(), numbers.sum())
}

fn lower(value: f64, least: f64) -> impl Iterator<Item = f64> {
    [least, (value / 2.0).floor(), value - 1.0]
        .into_iter()
        .filter(move |it| (least..value).contains(it))
}

/// Replaces each path through `node` by one edge of the same cost.
fn bypass(graph: &mut Graph, node: usize) {
    let old = graph.clone();
    graph.edges.clear();
    for edge in &old.edges {
        let joined = |next: &Edge| Edge { to: next.to, cost: edge.cost + next.cost, ..*edge };
        if edge.to != node {
            graph.edges.push(*edge);
            continue;
        }
        let is_new = |new: &Edge| new.from != new.to && old.edge(new.from, new.to).is_none();
        graph.edges.extend(old.successors(node).map(joined).filter(is_new));
    }
}
