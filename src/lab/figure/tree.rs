//! A search as the tree of the nodes that it queues or cuts off. Each iteration has its own tree.

use std::collections::HashMap;

use super::{Diagram, Edge, Mark, Vertex};
use crate::analysis::trace::{Entry, Node, Recorder, Step, Successor};
use crate::engine::{Algorithm, Fate, Status, Stop};
use crate::frontier::{Priority, Score};
use crate::lab::trace::{DEFAULT_STEPS, Detail, LineBuilder, TracedSearch};
use crate::puzzle::{Amount, AnyPuzzle, Context, Error};
use crate::{Decimal, Problem};

/// No more can be read on a page.
const MOST_NODES: usize = 150;

/// The trees, and whether the search went on beyond them.
pub(super) fn trees(
    puzzle: &AnyPuzzle,
    search: &TracedSearch,
    context: &Context,
) -> Result<(Vec<Diagram>, bool), Error> {
    let steps = context.limits.max_nodes.unwrap_or(DEFAULT_STEPS);
    let context = context.with_limits(context.limits.clone().max_nodes(steps));
    let labels =
        Labels { puzzle, search, lines: LineBuilder::new(puzzle, search, Detail::default()) };
    let (mut trees, mut is_full) = (Vec::<Tree>::new(), false);
    let answer = search.follow(puzzle, &context, |recorder, entry| {
        let drawn: usize = trees.iter().map(|tree| tree.diagram.nodes.len()).sum();
        match (entry, trees.last_mut()) {
            (Entry::Step(step), Some(tree)) => {
                is_full = drawn + step.successors.iter().filter_map(score_of).count() > MOST_NODES;
                if !is_full {
                    tree.grow(&labels, recorder, &step);
                }
            }
            (Entry::Began { bound }, _) if drawn < MOST_NODES => {
                let heading = bound
                    .map(|it| format!("Iteration {}, bound {}", trees.len() + 1, Amount::of(it)));
                trees.push(Tree::new(&labels, recorder, heading.unwrap_or_default()));
            }
            _ => is_full = true,
        }
        !is_full
    })?;
    let is_empty = trees.iter().all(|tree| tree.diagram.nodes.is_empty());
    match answer.outcome.status {
        Status::Stopped(Stop::Cancelled) => Err(Stop::Cancelled.into()),
        Status::Stopped(stop) if is_empty => Err(stop.into()),
        _ if is_empty => {
            Err(Error::Request("the start leads to no goal, so the search has no tree".into()))
        }
        status => {
            let is_cut = is_full || matches!(status, Status::Stopped(_));
            Ok((trees.into_iter().map(|tree| tree.finish(is_cut)).collect(), is_cut))
        }
    }
}

/// The score of a successor that is drawn.
fn score_of(next: &Successor<AnyPuzzle>) -> Option<Score<Decimal>> {
    if let Fate::CutOff(score) = next.fate { Some(score) } else { next.node.map(|node| node.score) }
}

/// What is written on nodes and edges.
struct Labels<'a> {
    puzzle: &'a AnyPuzzle,
    search: &'a TracedSearch,
    lines: LineBuilder<'a>,
}

impl Labels<'_> {
    fn vertex(
        &self,
        recorder: &Recorder<AnyPuzzle>,
        state: usize,
        score: Score<Decimal>,
    ) -> Vertex {
        let Self { puzzle, search, lines } = self;
        let (g, h, f) = (Amount::of(score.g), Amount::of(score.h), search.f(score));
        Vertex {
            name: lines.name(recorder, state),
            note: match search.method.priority() {
                Some(Priority::Estimate) => format!("h = {h}"),
                Some(Priority::Weighted(_)) => format!("f = {f}"),
                _ if search.method.has_two_frontiers() => format!("f = {f}"),
                _ if search.heuristic.is_some() => format!("{g} + {h} = {f}"),
                _ => format!("g = {g}"),
            },
            board: (!lines.has_places).then(|| recorder.state(state).clone()),
            is_goal: puzzle.is_goal(recorder.state(state)),
            mark: Some(Mark::CutOff),
            ..Vertex::default()
        }
    }

    /// The name of the move, or its cost if the move is called as the `node` that it leads to.
    fn edge(&self, next: &Successor<AnyPuzzle>, node: &Vertex, cost: f64) -> String {
        // Iterative deepening's `g` is a depth, which says nothing of the move.
        let has_cost = self.search.method.algorithm != Algorithm::IterativeDeepening;
        match self.puzzle.name_move(&next.action) {
            name if name != node.name => name,
            _ if has_cost => Amount::of(cost).to_string(),
            _ => String::new(),
        }
    }
}

/// The tree of one iteration. Its nodes are named by their places in `diagram`.
#[derive(Default)]
struct Tree {
    diagram: Diagram,
    /// Each node that was queued, by its number in the search.
    queued: HashMap<usize, usize>,
    /// The newest node of each state, in each direction.
    newest: HashMap<(usize, bool), usize>,
    /// The parent of each node but a root, and the edge to it.
    parents: HashMap<usize, (usize, usize)>,
    /// The goal of the last solution, or its forward and its backward node where two searches met.
    ends: Vec<usize>,
    turns: usize,
}

impl Tree {
    fn new(labels: &Labels<'_>, recorder: &Recorder<AnyPuzzle>, heading: String) -> Self {
        let diagram = Diagram { heading, is_directed: true, ..Diagram::default() };
        let mut tree = Self { diagram, ..Self::default() };
        for (_, root) in recorder.keyed().into_iter().take(MOST_NODES + 1) {
            tree.add(labels.vertex(recorder, root.state, root.score), Some(root));
        }
        // The start, which is state 0, may be a goal.
        tree.meet(0);
        tree.mark_frontier(recorder);
        tree
    }

    /// Notes the solution through `state`, if both directions have reached it.
    fn meet(&mut self, state: usize) {
        let nodes =
            [false, true].map(|is_backward| self.newest.get(&(state, is_backward)).copied());
        self.ends = nodes.into_iter().collect::<Option<_>>().unwrap_or_default();
    }

    fn add(&mut self, vertex: Vertex, queued: Option<&Node<Decimal>>) {
        if let Some(node) = queued {
            self.queued.insert(node.number, self.diagram.nodes.len());
            self.newest.insert((node.state, node.is_backward), self.diagram.nodes.len());
        }
        self.diagram.nodes.push(vertex);
    }

    fn grow(
        &mut self,
        labels: &Labels<'_>,
        recorder: &Recorder<AnyPuzzle>,
        step: &Step<AnyPuzzle>,
    ) {
        let Some(&parent) = self.queued.get(&step.node.number) else { return };
        let is_backward = step.node.is_backward;
        if !step.is_copy {
            self.turns += 1;
            let node = &mut self.diagram.nodes[parent];
            node.turn = Some(self.turns);
            node.mark = Some(if is_backward { Mark::BackwardExpanded } else { Mark::Expanded });
        }
        for (next, score) in step.successors.iter().filter_map(|it| Some((it, score_of(it)?))) {
            let vertex = labels.vertex(recorder, next.state, score);
            let label = labels.edge(next, &vertex, score.g.0 - step.node.score.g.0);
            // The tree of the goals grows from the right.
            let mut ends = [parent, self.diagram.nodes.len()];
            self.parents.insert(ends[1], (parent, self.diagram.edges.len()));
            ends.rotate_left(is_backward.into());
            self.diagram.edges.push(Edge { ends, label, ..Edge::default() });
            self.add(vertex, next.node.as_ref());
        }
        if let Some((state, _)) = step.meeting {
            self.meet(state);
        } else if step.is_goal {
            self.ends = vec![parent];
        }
        self.mark_frontier(recorder);
    }

    /// A queued node that has had no turn is in the frontier, or else it was dropped.
    fn mark_frontier(&mut self, recorder: &Recorder<AnyPuzzle>) {
        let nodes = &mut self.diagram.nodes;
        for &at in self.queued.values() {
            nodes[at].mark = nodes[at].turn.and(nodes[at].mark).or(Some(Mark::Dropped));
        }
        for (_, node) in recorder.keyed() {
            let mark = if node.is_backward { Mark::BackwardFrontier } else { Mark::Frontier };
            self.queued.get(&node.number).into_iter().for_each(|&at| nodes[at].mark = Some(mark));
        }
    }

    /// Marks the solution, unless the search may have found a better one after it `is_cut`.
    fn finish(self, is_cut: bool) -> Diagram {
        let Self { mut diagram, parents, ends, .. } = self;
        for mut node in ends.iter().copied().filter(|_| !is_cut) {
            diagram.nodes[node].is_marked = true;
            while let Some(&(parent, edge)) = parents.get(&node) {
                (diagram.nodes[parent].is_marked, diagram.edges[edge].is_marked) = (true, true);
                node = parent;
            }
        }
        if let [forward, backward] = ends[..] {
            let (ends, label) = ([forward, backward], "meet".to_owned());
            diagram.edges.push(Edge { ends, label, is_marked: !is_cut, is_meeting: true });
        }
        diagram
    }
}
