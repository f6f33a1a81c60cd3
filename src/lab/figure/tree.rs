//! A search as the tree of the nodes that it queues.

use super::{Diagram, Edge, Vertex};
use crate::analysis::trace::{Entry, Node, Recorder};
use crate::engine::{Algorithm, Status, Stop};
use crate::frontier::Priority;
use crate::lab::trace::{DEFAULT_STEPS, Detail, LineBuilder, TracedSearch};
use crate::puzzle::{Amount, AnyPuzzle, Context, Error};
use crate::{Decimal, Problem};

/// No larger tree can be read on a page.
const MOST_NODES: usize = 150;

/// The tree, and whether the search went on beyond it.
pub(super) fn tree(
    puzzle: &AnyPuzzle,
    search: &TracedSearch,
    context: &Context,
) -> Result<(Diagram, bool), Error> {
    let steps = context.limits.max_nodes.unwrap_or(DEFAULT_STEPS);
    let context = context.with_limits(context.limits.clone().max_nodes(steps));
    let builder = LineBuilder::new(puzzle, search, Detail::default());
    let vertex = |recorder: &Recorder<AnyPuzzle>, node: &Node<Decimal>| {
        let (g, h, f) = (Amount::of(node.score.g), Amount::of(node.score.h), search.f(node.score));
        let state = recorder.state(node.state);
        Vertex {
            name: builder.name(recorder, node.state),
            note: match search.method.priority() {
                Some(Priority::Estimate) => format!("h = {h}"),
                Some(Priority::Weighted(_)) => format!("f = {f}"),
                _ if search.method.has_two_frontiers() => format!("f = {f}"),
                _ if search.heuristic.is_some() => format!("{g} + {h} = {f}"),
                _ => format!("g = {g}"),
            },
            board: (!builder.has_places).then(|| state.clone()),
            is_goal: puzzle.is_goal(state),
            ..Vertex::default()
        }
    };

    // Node `n` of the tree has the number `first + n`.
    let (mut tree, mut first, mut turns, mut is_full) = (Diagram::default(), 0, 0, false);
    let answer = search.follow(puzzle, &context, |recorder, entry| {
        let Entry::Step(step) = entry else {
            let roots = recorder.keyed();
            first = roots.first().map_or(0, |(_, root)| root.number);
            let nodes = roots.iter().take(MOST_NODES + 1).map(|(_, root)| vertex(recorder, root));
            tree = Diagram { nodes: nodes.collect(), is_directed: true, ..Diagram::default() };
            turns = 0;
            return true;
        };
        let queued =
            step.successors.iter().filter_map(|next| Some((next.node.as_ref()?, &next.action)));
        is_full = tree.nodes.len() + queued.clone().count() > MOST_NODES;
        if is_full {
            return false;
        }
        let parent = step.node.number - first;
        turns += usize::from(!step.is_copy);
        tree.nodes[parent].turn = (!step.is_copy).then_some(turns);
        for (node, action) in queued {
            // Iterative deepening's `g` is a depth, which says nothing of the move.
            let has_cost = search.method.algorithm != Algorithm::IterativeDeepening;
            let label = match puzzle.name_move(action) {
                name if name != builder.name(recorder, node.state) => name,
                _ if has_cost => Amount::of(node.score.g.0 - step.node.score.g.0).to_string(),
                _ => String::new(),
            };
            // The tree of the goals grows from the right.
            let mut ends = [parent, tree.nodes.len()];
            ends.rotate_left(node.is_backward.into());
            tree.edges.push(Edge { ends, label, is_marked: false });
            tree.nodes.push(vertex(recorder, node));
        }
        let mut on_path = step.is_goal.then_some(parent);
        while let Some(node) = on_path {
            tree.nodes[node].is_marked = true;
            let edge = node.checked_sub(1).map(|edge| &mut tree.edges[edge]);
            on_path = edge.map(|edge| {
                edge.is_marked = true;
                edge.ends[0]
            });
        }
        true
    })?;
    match answer.outcome.status {
        Status::Stopped(Stop::Cancelled) => Err(Stop::Cancelled.into()),
        Status::Unsolvable if tree.nodes.is_empty() => {
            Err(Error::Request("the start leads to no goal, so the search has no tree".into()))
        }
        Status::Stopped(stop) if tree.nodes.is_empty() => Err(stop.into()),
        status => Ok((tree, is_full || matches!(status, Status::Stopped(_)))),
    }
}
