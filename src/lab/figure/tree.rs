//! A search as the tree of the nodes that it queues, cuts off or rejects. Each iteration has its own tree.

use std::collections::HashMap;

use super::labels::Labels;
use super::{Diagram, Edge, Mark, Vertex};
use crate::Decimal;
use crate::analysis::trace::{Entry, Node, Recorder, Return, Step, Successor};
use crate::engine::{Algorithm, Fate, Status, Stop};
use crate::frontier::Score;
use crate::lab::trace::{DEFAULT_STEPS, TracedSearch};
use crate::puzzle::{Amount, AnyPuzzle, Context, Error};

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
    let labels = Labels::new(puzzle, search);
    let (mut trees, mut is_full) = (Vec::<Tree>::new(), false);
    let answer = search.follow(puzzle, &context, |recorder, entry| {
        let drawn: usize = trees.iter().map(|tree| tree.diagram.nodes.len()).sum();
        match (entry, trees.last_mut()) {
            (Entry::Step(step), Some(tree)) => {
                is_full = drawn + step.successors.iter().filter_map(drawn_as).count() > MOST_NODES;
                if !is_full {
                    tree.grow(&labels, recorder, &step);
                }
            }
            (Entry::Began { bound }, _) if drawn < MOST_NODES => {
                trees.push(Tree::new(&labels, recorder, labels.heading(trees.len() + 1, bound)));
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
            let is_cut = match status {
                // These are ends of the algorithm itself, and not limits.
                Status::Stopped(Stop::Depth | Stop::Width | Stop::Bound | Stop::LocalMinimum) => {
                    is_full
                }
                Status::Stopped(_) => true,
                _ => is_full || answer.outcome.stopped_by.is_some(),
            };
            Ok((trees.into_iter().map(|tree| tree.finish(is_cut)).collect(), is_cut))
        }
    }
}

/// The score and the mark of a successor that is drawn.
fn drawn_as(next: &Successor<AnyPuzzle>) -> Option<(Score<Decimal>, Mark)> {
    match next.fate {
        Fate::CutOff(score) => Some((score, Mark::CutOff)),
        Fate::Rejected(score) => Some((score, Mark::Rejected)),
        _ => next.node.map(|node| (node.score, Mark::Frontier)),
    }
}

/// The tree of one iteration. Its nodes are named by their places in `diagram`.
#[derive(Default)]
struct Tree {
    diagram: Diagram,
    /// The state of each node.
    states: Vec<usize>,
    /// Each node that was queued, by its number in the search. It has a new number each time.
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
            let at = tree.add(labels.vertex(recorder, root.state, root.score), root.state);
            tree.queue(at, root);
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

    fn add(&mut self, vertex: Vertex, state: usize) -> usize {
        self.diagram.nodes.push(vertex);
        self.states.push(state);
        self.states.len() - 1
    }

    fn queue(&mut self, at: usize, node: &Node<Decimal>) {
        self.queued.insert(node.number, at);
        self.newest.insert((node.state, node.is_backward), at);
    }

    /// `node`, its parent, and so on to its root.
    fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |node| Some(self.parents.get(node)?.0))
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
            node.turns.push(self.turns);
            node.mark = Some(if is_backward { Mark::BackwardExpanded } else { Mark::Expanded });
        }
        let is_a_walk = labels.search.method.algorithm == Algorithm::Annealing;
        for (next, (score, mark)) in
            step.successors.iter().filter_map(|it| Some((it, drawn_as(it)?)))
        {
            let vertex = Vertex { mark: Some(mark), ..labels.vertex(recorder, next.state, score) };
            let label = labels.edge(next, &vertex, score.g.0 - step.node.score.g.0);
            let known = is_a_walk.then(|| self.walked_to(parent, next.state, &label)).flatten();
            let at = known.unwrap_or_else(|| {
                let at = self.add(vertex, next.state);
                self.parents.insert(at, (parent, self.diagram.edges.len()));
                // The tree of the goals grows from the right.
                let ends = if is_backward { [at, parent] } else { [parent, at] };
                self.diagram.edges.push(Edge { ends, label, ..Edge::default() });
                at
            });
            next.node.iter().for_each(|node| self.queue(at, node));
        }
        for Return { expanded, node, .. } in &step.returns {
            let Some(&at) = self.queued.get(&expanded.number) else { continue };
            if let Some(node) = node {
                self.queue(at, node);
            }
            if labels.search.backs_up() {
                self.back_up(at, node.map(|node| Amount::of(node.score.f)));
            }
        }
        if let Some((state, _)) = step.meeting {
            self.meet(state);
        } else if step.is_goal {
            self.ends = vec![parent];
        }
        self.mark_frontier(recorder);
    }

    /// The node that a random walk comes to again, by the move `label` from `parent` to `state`.
    /// A move to a state on the path goes back to that node, as the search takes the cycle out.
    fn walked_to(&self, parent: usize, state: usize, label: &str) -> Option<usize> {
        let edges = self.diagram.edges.iter();
        let children = edges.filter(|edge| edge.ends[0] == parent && edge.label == label);
        let mut nodes = self.ancestors(parent).chain(children.map(|edge| edge.ends[1]));
        nodes.find(|&node| self.states[node] == state)
    }

    /// Gives a node the value `f`, where `None` is infinity, and forgets all that is below it.
    fn back_up(&mut self, at: usize, f: Option<Amount>) {
        self.diagram.nodes[at].values.push(f.map_or("∞".to_owned(), |f| f.to_string()));
        for below in at + 1..self.states.len() {
            if self.ancestors(below).any(|node| node == at) {
                self.diagram.nodes[below].mark = Some(Mark::Forgotten);
                self.diagram.edges[self.parents[&below].1].is_dashed = true;
            }
        }
    }

    /// A node that has left the frontier in any other way than by its turn was dropped.
    fn mark_frontier(&mut self, recorder: &Recorder<AnyPuzzle>) {
        let nodes = &mut self.diagram.nodes;
        for node in nodes.iter_mut().filter(|node| node.mark.is_some_and(Mark::is_in_frontier)) {
            node.mark = Some(Mark::Dropped);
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
            diagram.edges.push(Edge {
                ends,
                label,
                is_marked: !is_cut,
                is_dashed: true,
                is_meeting: true,
            });
        }
        diagram
    }
}
