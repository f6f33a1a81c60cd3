//! What is written on the nodes and edges of a search's tree.

use super::Vertex;
use crate::analysis::trace::{Recorder, Successor};
use crate::engine::Algorithm;
use crate::frontier::{Priority, Score};
use crate::lab::trace::{Detail, LineBuilder, TracedSearch};
use crate::puzzle::{Amount, AnyPuzzle};
use crate::{Decimal, Problem};

pub(super) struct Labels<'a> {
    puzzle: &'a AnyPuzzle,
    pub(super) search: &'a TracedSearch,
    lines: LineBuilder<'a>,
}

impl<'a> Labels<'a> {
    pub(super) fn new(puzzle: &'a AnyPuzzle, search: &'a TracedSearch) -> Self {
        Self { puzzle, search, lines: LineBuilder::new(puzzle, search, Detail::default()) }
    }

    /// What stands above the tree of an iteration, which is counted from 1.
    pub(super) fn heading(&self, iteration: usize, bound: Option<Decimal>) -> String {
        match (self.search.method.algorithm, bound.map(Amount::of)) {
            (Algorithm::DepthLimited, Some(depth)) => format!("Depth limit {depth}"),
            (_, Some(bound)) => format!("Iteration {iteration}, bound {bound}"),
            _ if iteration > 1 => format!("Restart {}", iteration - 1),
            _ => String::new(),
        }
    }

    /// A node, with the numbers that the algorithm uses.
    pub(super) fn vertex(
        &self,
        recorder: &Recorder<AnyPuzzle>,
        state: usize,
        score: Score<Decimal>,
    ) -> Vertex {
        let Self { puzzle, search, lines } = self;
        let (g, h, f) = (Amount::of(score.g), Amount::of(score.h), search.f(score));
        Vertex {
            name: lines.name(recorder, state),
            note: match search.method.sorts_by() {
                Some(Priority::Estimate) => format!("h = {h}"),
                Some(Priority::Weighted(_)) => format!("f = {f}"),
                _ if search.method.has_two_frontiers() => format!("f = {f}"),
                _ if search.backs_up() => "f =".to_owned(),
                _ if self.counts_moves() => format!("depth {g}"),
                _ if search.heuristic.is_some() => format!("{g} + {h} = {f}"),
                _ => format!("g = {g}"),
            },
            values: Vec::from_iter(search.backs_up().then(|| f.to_string())),
            board: (!lines.has_places).then(|| recorder.state(state).clone()),
            is_goal: puzzle.is_goal(recorder.state(state)),
            ..Vertex::default()
        }
    }

    /// The name of the move, or its cost if the move is called as the `node` that it leads to.
    pub(super) fn edge(&self, next: &Successor<AnyPuzzle>, node: &Vertex, cost: f64) -> String {
        match self.puzzle.name_move(&next.action) {
            name if name != node.name => name,
            _ if self.counts_moves() => String::new(),
            _ => Amount::of(cost).to_string(),
        }
    }

    /// Whether `g` is the depth, which says nothing of a move's cost.
    fn counts_moves(&self) -> bool {
        let algorithm = self.search.method.algorithm;
        matches!(algorithm, Algorithm::IterativeDeepening | Algorithm::DepthLimited)
    }
}
