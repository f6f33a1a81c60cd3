//! A small directed graph on which a search is checked.

use serde_json::{Map, Value, json};

use crate::games;
use crate::puzzle::{Amount, AnyPuzzle, Error, Setup};

/// The number of the start.
pub(super) const START: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edge {
    pub(super) from: usize,
    pub(super) to: usize,
    /// More than 0, and a multiple of 1/4, so that sums are exact.
    pub(super) cost: f64,
}

/// It has one goal, no edge from a node to itself, and no two edges with the same ends.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Graph {
    pub(super) names: Vec<String>,
    /// A node's successors are in this order.
    pub(super) edges: Vec<Edge>,
    pub(super) estimates: Vec<f64>,
    pub(super) goal: usize,
    /// Whether Python cannot compare its states with `<`.
    pub(super) is_unordered: bool,
}

impl Graph {
    pub(super) fn names_of(&self, states: &[usize]) -> Vec<String> {
        states.iter().map(|&state| self.names[state].clone()).collect()
    }

    /// Reads edges such as `SA2 AG1` and estimates such as `S3 A1`. A cost of 1 and an estimate of 0
    /// may be left out. `S` is the start, and `G` the goal.
    pub(super) fn written(edges: &str, estimates: &str) -> Self {
        let mut names = vec!["S".to_owned(), "G".to_owned()];
        let mut number = |name: &str| {
            names.iter().position(|known| known == name).unwrap_or_else(|| {
                names.push(name.to_owned());
                names.len() - 1
            })
        };
        let edge = |word: &str| Edge {
            from: number(&word[..1]),
            to: number(&word[1..2]),
            cost: word[2..].parse().unwrap_or(1.0),
        };
        let edges = edges.split_whitespace().map(edge).collect();
        let estimate = |name: &String| {
            let number = estimates.split(' ').find_map(|word| word.strip_prefix(name.as_str()));
            number.and_then(|number| number.parse().ok()).unwrap_or(0.0)
        };
        let estimates = names.iter().map(estimate).collect();
        Self { names, edges, estimates, goal: 1, is_unordered: false }
    }

    /// `count` nodes that are named by [`renamed`](Self::renamed), with estimates of 0.
    pub(super) fn numbered(count: usize, edges: Vec<Edge>, goal: usize) -> Self {
        let (names, estimates) = (vec![String::new(); count], vec![0.0; count]);
        Self { names, edges, estimates, goal, is_unordered: false }.renamed()
    }

    /// This graph with the start `S`, the goal `G`, and the others `A`, `B`... in order.
    pub(super) fn renamed(mut self) -> Self {
        let letters = || ('A'..='Z').filter(|letter| !"GS".contains(*letter));
        let more = (2..).flat_map(|round| letters().map(move |letter| format!("{letter}{round}")));
        let mut names = letters().map(String::from).chain(more);
        for (node, name) in self.names.iter_mut().enumerate() {
            *name = match node {
                START => "S".to_owned(),
                _ if node == self.goal => "G".to_owned(),
                _ => names.next().unwrap_or_default(),
            };
        }
        self
    }

    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    pub(super) fn successors(&self, node: usize) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| edge.from == node)
    }

    pub(super) fn edge(&self, from: usize, to: usize) -> Option<&Edge> {
        self.successors(from).find(|edge| edge.to == to)
    }

    /// The cheapest cost from `source` to each node by Bellman-Ford, or infinity.
    pub(super) fn distances(&self, source: usize, cost: impl Fn(&Edge) -> f64) -> Vec<f64> {
        let mut distances = vec![f64::INFINITY; self.len()];
        distances[source] = 0.0;
        let improves = |edge: &&Edge, all: &[f64]| all[edge.from] + cost(edge) < all[edge.to];
        while let Some(edge) = self.edges.iter().find(|edge| improves(edge, &distances)) {
            distances[edge.to] = distances[edge.from] + cost(edge);
        }
        distances
    }

    /// Whether a path of no or more edges leads from `source` to each node.
    pub(super) fn reached_from(&self, source: usize) -> Vec<bool> {
        self.distances(source, |_| 0.0).into_iter().map(f64::is_finite).collect()
    }

    pub(super) fn is_solvable(&self) -> bool {
        self.reached_from(START)[self.goal]
    }

    pub(super) fn has_cycle(&self) -> bool {
        self.edges.iter().any(|edge| self.reached_from(edge.to)[edge.from])
    }

    /// Whether at most one path leads to each node.
    pub(super) fn is_tree(&self) -> bool {
        let mut has_parent = vec![false; self.len()];
        has_parent[START] = true;
        self.edges.iter().all(|edge| !std::mem::replace(&mut has_parent[edge.to], true))
    }

    pub(super) fn has_fractions(&self) -> bool {
        self.edges.iter().any(|edge| edge.cost.fract() > 0.0)
    }

    /// Lowers the estimates until they are consistent.
    pub(super) fn make_consistent(&mut self) {
        self.estimates[self.goal] = 0.0;
        while let Some(edge) = self.edges.iter().find(|edge| self.falls_too_fast(edge)) {
            self.estimates[edge.from] = edge.cost + self.estimates[edge.to];
        }
    }

    fn falls_too_fast(&self, edge: &Edge) -> bool {
        self.estimates[edge.from] > edge.cost + self.estimates[edge.to]
    }

    /// The number of paths from the start whose every beginning `is_allowed`, or `None` if there
    /// are more than `most`.
    pub(super) fn count_paths(
        &self,
        most: usize,
        is_allowed: impl Fn(&[&Edge]) -> bool,
    ) -> Option<usize> {
        let (mut paths, mut count) = (vec![Vec::<&Edge>::new()], 0);
        while let Some(path) = paths.pop() {
            count = Some(count + 1).filter(|&count| count <= most)?;
            let edges = self.successors(path.last().map_or(START, |edge| edge.to));
            let longer = edges.map(|edge| [&path[..], &[edge]].concat());
            paths.extend(longer.filter(|path| is_allowed(path)));
        }
        Some(count)
    }

    /// This graph without the nodes that cannot be reached, apart from the goal.
    pub(super) fn pruned(self) -> Self {
        let is_reached = self.reached_from(START);
        let kept: Vec<_> = (0..self.len()).filter(|&n| is_reached[n] || n == self.goal).collect();
        let number = |node: usize| kept.partition_point(|&other| other < node);
        let edges = self.edges.iter().filter(|edge| is_reached[edge.from]);
        Self {
            edges: edges.map(|e| Edge { from: number(e.from), to: number(e.to), ..*e }).collect(),
            names: kept.iter().map(|&node| self.names[node].clone()).collect(),
            estimates: kept.iter().map(|&node| self.estimates[node]).collect(),
            goal: number(self.goal),
            ..self
        }
    }

    /// The JSON of a graph file.
    pub(super) fn to_json(&self, with_estimates: bool) -> Value {
        let name = |node: usize| &self.names[node];
        let edges =
            self.edges.iter().map(|e| json!([name(e.from), name(e.to), Amount::of(e.cost)]));
        let mut file = json!({
            "start": name(START),
            "goals": [name(self.goal)],
            "directed": true,
            "edges": edges.collect::<Vec<_>>(),
        });
        let is_alone = |&node: &usize| self.edges.iter().all(|e| e.from != node && e.to != node);
        let alone: Vec<_> = (0..self.len()).filter(is_alone).map(name).collect();
        if !alone.is_empty() {
            file["nodes"] = json!(alone);
        }
        if with_estimates {
            let estimates = self.estimates.iter().map(|&estimate| json!(Amount::of(estimate)));
            file["estimates"] =
                self.names.iter().cloned().zip(estimates).collect::<Map<_, _>>().into();
        }
        file
    }

    /// This graph as the game `graph` reads it.
    pub(super) fn to_puzzle(&self, with_estimates: bool) -> Result<AnyPuzzle, Error> {
        let file = self.to_json(with_estimates).to_string();
        Ok(games::graph::game().parse(&file, &Setup::default())?)
    }
}
