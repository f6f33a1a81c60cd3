//! What is expected of one algorithm, and on which graphs that is fair to ask.

use super::graph::{Edge, Graph, START};
use super::order::{Keeps, Model, Priority};
use crate::Cost;
use crate::engine::Algorithm::{
    self, AStar, Bfs, Dfs, Greedy, IdaStar, IterativeDeepening, UniformCost,
};

/// The algorithms that can be checked.
pub const ALGORITHMS: [Algorithm; 7] =
    [Bfs, Dfs, UniformCost, Greedy, AStar, IterativeDeepening, IdaStar];

/// A graph with more paths is not used, as a correct search may follow each of them.
const MOST_PATHS: usize = 300;
/// Iterative deepening may give up only at a large fixed depth, such as 1000.
const EXPANSIONS_TO_GIVE_UP: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rules {
    pub(super) algorithm: Algorithm,
    /// Whether the search may loop on a cycle.
    pub(super) allows_tree_search: bool,
    /// Whether it need not handle a graph without a solution.
    pub(super) is_solvable: bool,
    /// Whether the search's problem has no costs, as in the Traffic Jam lab.
    pub(super) has_unit_costs: bool,
}

/// An algorithm's name inside a sentence.
pub(super) fn title(algorithm: Algorithm) -> &'static str {
    match algorithm {
        UniformCost => "uniform-cost search",
        Greedy => "greedy search",
        IterativeDeepening => "iterative deepening",
        other => other.info().title,
    }
}

impl Rules {
    pub(super) fn title(self) -> &'static str {
        title(self.algorithm)
    }

    pub(super) fn is_informed(self) -> bool {
        self.algorithm.is_informed()
    }

    pub(super) fn is_iterative(self) -> bool {
        matches!(self.algorithm, IterativeDeepening | IdaStar)
    }

    /// Whether it minimises the number of moves, and not their cost.
    pub(super) fn counts_moves(self) -> bool {
        matches!(self.algorithm, Bfs | IterativeDeepening | Dfs)
    }

    pub(super) fn is_optimal(self) -> bool {
        !matches!(self.algorithm, Dfs | Greedy)
    }

    pub(super) fn cost(self, edge: &Edge) -> f64 {
        if self.counts_moves() { 1.0 } else { edge.cost }
    }

    pub(super) fn cost_of(self, graph: &Graph, path: &[usize]) -> f64 {
        let edges = path.windows(2).filter_map(|ends| graph.edge(ends[0], ends[1]));
        edges.fold(0.0, |sum, edge| sum + self.cost(edge))
    }

    /// The states of a best solution, in a graph that has one.
    pub(super) fn best_path(self, graph: &Graph) -> Vec<usize> {
        let distances = graph.distances(START, |edge| self.cost(edge));
        let is_best = |edge: &&Edge| distances[edge.from] + self.cost(edge) <= distances[edge.to];
        let parent =
            |&to: &usize| Some(graph.edges.iter().filter(is_best).find(|it| it.to == to)?.from);
        let mut path: Vec<_> =
            std::iter::successors(Some(graph.goal), parent).take(graph.len()).collect();
        path.reverse();
        path
    }

    /// The cost of the best solution, or infinity.
    pub(super) fn optimum(self, graph: &Graph) -> f64 {
        graph.distances(START, |edge| self.cost(edge))[graph.goal]
    }

    /// The order in which the algorithm first expands states. DFS has its own rule, and this only
    /// lists its frontier.
    pub(super) fn model(self) -> Model {
        self.model_with(match self.algorithm {
            Bfs | IterativeDeepening => |node| node.depth,
            Dfs => |node| -node.depth,
            Greedy => |node| node.h,
            _ => |node| node.g + node.h,
        })
    }

    pub(super) fn model_with(self, priority: Priority) -> Model {
        Model { priority, keeps: Keeps::Best, is_iterative: self.is_iterative() }
    }

    /// `graph` with the costs and estimates that this algorithm is checked with. A* and IDA* get
    /// consistent estimates. Greedy search gets 0 only at the goal.
    pub(super) fn fitted(self, mut graph: Graph) -> Graph {
        for edge in graph.edges.iter_mut().filter(|_| self.has_unit_costs) {
            edge.cost = 1.0;
        }
        for (node, estimate) in graph.estimates.iter_mut().enumerate() {
            *estimate = match self.algorithm {
                Greedy if node != graph.goal => estimate.max(1.0),
                AStar | IdaStar => *estimate,
                _ => 0.0,
            };
        }
        if self.algorithm != Greedy {
            graph.make_consistent();
        }
        graph
    }

    /// Many more expansions than any correct search needs on `graph`. `None` if a correct one may
    /// not end there, or may take long.
    ///
    /// With any check for repeated states, a search follows no path that has a state twice. Iterative
    /// deepening is a tree search in the textbooks, so it may follow every path within its last bound.
    pub(super) fn most_expansions(self, graph: &Graph) -> Option<usize> {
        if self.is_solvable && !graph.is_solvable() {
            return None;
        } else if !self.is_iterative() {
            let is_simple = |path: &[&Edge]| {
                path.last().is_some_and(|last| path.iter().all(|edge| edge.from != last.to))
            };
            let is_fair = !(self.allows_tree_search && graph.has_cycle());
            return graph
                .count_paths(MOST_PATHS, is_simple)
                .filter(|_| is_fair)
                .map(|n| 200 + 20 * n);
        }
        let optimum = self.optimum(graph);
        if optimum.is_infinite() {
            let is_fair = !self.allows_tree_search && graph.len() <= 3 && !graph.has_cycle();
            return is_fair.then_some(EXPANSIONS_TO_GIVE_UP);
        }
        let cost = |path: &[&Edge]| path.iter().map(|edge| self.cost(edge)).sum::<f64>();
        let paths = graph.count_paths(MOST_PATHS, |path| cost(path) <= optimum + 1.0)?;
        let iterations = usize::try_from(optimum.ceil().to_whole()?).ok()? + 2;
        Some(200 + 4 * paths * iterations)
    }
}
