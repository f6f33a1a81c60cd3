//! The rules of a traced search, in words.

use super::TracedSearch;
use crate::engine::{Algorithm, Duplicates, GoalTest, Kind, Method};
use crate::frontier::TieBreak;

impl TracedSearch {
    /// Which node is expanded next.
    pub(super) fn next_node(&self) -> String {
        let Method { algorithm, weight, width, depth, bound, backtrack, .. } = self.method;
        let order = match algorithm {
            Algorithm::Dfs if self.method.takes_first_successor_first() => {
                "the deepest node is next, and f = g"
            }
            Algorithm::Bidirectional if self.is_uninformed() => {
                "in each direction, the lowest f = g is next"
            }
            Algorithm::HillClimbing if backtrack => "depth first, and the lowest f = h first",
            _ => algorithm.info().next_node.unwrap_or_default(),
        };
        let order =
            order.replace("W *", &format!("{weight} *")).replace(" K ", &format!(" {width} "));
        match (algorithm, bound) {
            (Algorithm::DepthLimited, _) => format!("{order} of {depth}"),
            (Algorithm::BranchAndBound, Some(bound)) => format!("{order}, and below {bound}"),
            _ => order,
        }
    }

    /// The method, and the rule by which it picks the next node.
    pub(crate) fn caption(&self) -> String {
        let (algorithm, order) = (self.method.algorithm, self.next_node());
        let with = self.heuristic.as_ref().map(|source| format!(" with {}", source.name()));
        format!("{algorithm}{}: {order}.\n{}", with.unwrap_or_default(), self.rules())
    }

    /// The rules in which courses differ, as a sentence.
    pub(super) fn rules(&self) -> String {
        let Method { tie_break, duplicates, goal_test, .. } = self.method;
        if self.method.has_two_frontiers() {
            let bound = if self.is_uninformed() { "sum" } else { "mean" };
            return format!(
                "The forward and backward searches take turns; ties go to the lower h, then to the older node; the search ends when a solution costs no more than the {bound} of their lowest f values."
            );
        }
        if let Kind::Tree(..) = self.method.algorithm.kind() {
            return self.rules_of_tree();
        }
        if !self.method.has_frontier() {
            let order = if tie_break.is_by_name() { "alphabetical" } else { "the puzzle's" };
            return format!("Successors are tried in {order} order.");
        }
        let has_ties = self.method.priority().is_some();
        let ties = match tie_break {
            TieBreak::Name | TieBreak::Path if !has_ties => {
                "Successors are tried in alphabetical order"
            }
            TieBreak::Listed if self.method.algorithm == Algorithm::Dfs => {
                "The first successor is expanded first"
            }
            _ if !has_ties => "Successors are added in the puzzle's order",
            TieBreak::LowH => "Ties go to the lower h, then to the older node",
            TieBreak::Fifo | TieBreak::Listed => "Ties go to the older node",
            TieBreak::Lifo => "Ties go to the newer node",
            TieBreak::Name => "Ties are broken in alphabetical order",
            TieBreak::Path => "Ties are broken in alphabetical order of the paths",
        };
        let details = self.method.details();
        let duplicates = match duplicates {
            _ if details.keeps_first_path => "no state is added twice",
            _ if details.skips_copies => {
                "copies of a state are added, but are later dropped and not counted"
            }
            Duplicates::Eager | Duplicates::NoReopen if !has_ties => "no state is added twice",
            Duplicates::Eager => "a cheaper path reopens a state",
            Duplicates::NoReopen => "no state is reopened",
            Duplicates::Lazy => "copies of a state are added, but no state is expanded twice",
            Duplicates::Path => "only a state on the node's own path is skipped",
            Duplicates::Tree => "no state is skipped",
        };
        let moment =
            if goal_test == GoalTest::Generated { "is generated" } else { "leaves the frontier" };
        format!("{ties}; {duplicates}; the goal test is done when a node {moment}.")
    }

    fn rules_of_tree(&self) -> String {
        let Method { algorithm, duplicates, seed, temperature, cooling, .. } = self.method;
        let order = if self.method.takes_names() { "alphabetical" } else { "the puzzle's" };
        let ties = match algorithm {
            Algorithm::Annealing => {
                let first =
                    temperature.map_or("the start's estimate".to_owned(), |it| it.to_string());
                return format!(
                    "The seed is {seed}; the temperature begins at {first}, and is multiplied by {cooling} after each step; a move back to a state on the path removes the cycle from g."
                );
            }
            Algorithm::DepthLimited => format!("Successors are tried in {order} order"),
            Algorithm::Rbfs => format!(
                "Ties go to the deeper node, then to the one that was backed up last, then by {order} order"
            ),
            Algorithm::Beam if !self.method.takes_names() => "Ties go to the older node".to_owned(),
            _ => format!("Ties are broken in {order} order"),
        };
        let skipped = match algorithm {
            Algorithm::Beam if duplicates != Duplicates::Path => "a state that was kept before",
            Algorithm::Rbfs | Algorithm::BranchAndBound if self.has_table => {
                "a state on the node's own path, or with another path that is as cheap,"
            }
            _ => "a state on the node's own path",
        };
        format!("{ties}; {skipped} is skipped.")
    }
}
