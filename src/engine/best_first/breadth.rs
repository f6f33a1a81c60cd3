//! Plain BFS when nobody is watching. It gives the path and the counts of the general loop.
//!
//! Nodes are numbered as they are queued, so the queue is just the nodes after the current one. And
//! nothing that is found can get ahead of them, so the successors of many can be listed before any
//! is looked up, while their buckets load side by side.

#![allow(clippy::inline_always, reason = "only what is inlined gets the bit instructions")]

use std::convert::Infallible;

use super::{BestFirst, Ending};
use crate::engine::outcome::{Dropped, valid};
use crate::engine::store::Node;
use crate::engine::{Counts, NewNode, Observer, Slot, Stop};
use crate::frontier::{Frontier, NodeId};
use crate::machine::{prefetch, with_bit_instructions};
use crate::model::{Cost, Heuristic, Problem};

/// Successors are looked up once there are this many.
const BATCH: usize = 128;

/// Successors, each with its hash.
type Batch<P> = Vec<(u64, NewNode<<P as Problem>::State, <P as Problem>::Cost>)>;

impl<P, H, F, O> BestFirst<'_, P, H, F, O>
where
    P: Problem,
    H: Heuristic<P>,
    F: Frontier<P::Cost>,
    O: Observer<P>,
{
    #[inline]
    pub(super) fn is_plain_bfs(&self) -> bool {
        (self.tally.is_bfs && !self.tally.has_begun && !self.actions.are_kept())
            && (self.duplicates, self.goal_test) == Default::default()
    }

    /// Expands the starts, which have no parent to go beyond. Returns the next node.
    pub(super) fn begin_batches(&mut self) -> Result<NodeId, Ending> {
        self.begin()?;
        let next = self.nodes.next_id();
        (0..next.0).try_for_each(|_| self.examine_next())?;
        self.tally.counts.peak_frontier = self.tally.counts.peak_frontier.max(self.tally.waiting);
        Ok(next)
    }

    /// Goes on from `next` to the end.
    pub(super) fn finish_in_batches(&mut self, mut next: NodeId) -> Result<Infallible, Ending> {
        let mut batch = Vec::new();
        loop {
            next = self.expand_batch(next, &mut batch)?;
        }
    }

    /// Expands a few nodes, from `first` on. Returns the next node.
    #[inline(never)]
    pub(super) fn expand_batch(
        &mut self,
        first: NodeId,
        batch: &mut Batch<P>,
    ) -> Result<NodeId, Ending> {
        if first == self.nodes.next_id() {
            return Err(Ending::NoNodeLeft);
        }
        let is_goal = self.problem.is_goal(&self.nodes[first].state);
        self.tally.last_removed = Some(first);
        self.count_removal(first, is_goal)?;
        if is_goal {
            return Err(Ending::Goal(first));
        }
        let (next, checked) = with_bit_instructions(
            batch,
            #[inline(always)]
            |batch| self.list_from(first, batch),
        );
        self.tally.last_removed = Some(NodeId(next.0 - 1));
        self.add_new(batch).and(checked)?;
        Ok(next)
    }

    /// Lists the successors of `first`, which is counted, and goes on up to any node that is a goal
    /// or at which a limit is due. Returns the next node, and whether the costs were valid.
    #[inline(always)]
    fn list_from(&mut self, first: NodeId, batch: &mut Batch<P>) -> (NodeId, Result<(), Stop>) {
        let Self { problem, nodes, tally, watch, .. } = self;
        let allowed = watch.until_due(tally.counts.expanded) + 1;
        let mut end = u64::from(nodes.next_id().0).min(u64::from(first.0) + allowed);
        let (mut id, mut generated, mut checked) = (first, 0, Ok(()));
        while id == first
            || (u64::from(id.0) < end && batch.len() < BATCH && !problem.is_goal(&nodes[id].state))
        {
            let parent = &nodes[nodes[id].parent()].state;
            match list_beyond(
                *problem,
                (id, &nodes[id], parent),
                #[inline(always)]
                |child| batch.push((nodes.hash(&child.state), child)),
            ) {
                Ok((all, dropped)) => {
                    generated += all;
                    tally.dropped.merge(dropped);
                }
                Err(stop) => (checked, end) = (Err(stop), 0),
            }
            id = NodeId(id.0 + 1);
        }
        let others = u64::from(id.0 - first.0 - 1);
        tally.counts +=
            Counts { explored: others, expanded: others, generated, ..Counts::default() };
        (id, checked)
    }

    fn add_new(&mut self, batch: &mut Batch<P>) -> Result<(), Stop> {
        let Self { nodes, tally, .. } = self;
        nodes.reserve(batch.len(), tally.counts.generated)?;
        if nodes.outgrows_the_cache() {
            for &(hash, _) in &*batch {
                nodes.prefetch(hash);
            }
        }
        if nodes.is_large() && !nodes.is_mostly_new() {
            for &(hash, _) in &*batch {
                nodes.candidate(hash).map(prefetch);
            }
        }
        let mut peak = tally.counts.peak_frontier;
        for (hash, child) in batch.drain(..) {
            if let vacant @ Slot::Vacant(_) = nodes.find(hash, &child.state) {
                // All nodes after its parent are in the frontier.
                let parent = child.parent;
                peak = peak.max(u64::from(nodes.add(&vacant, hash, child).0 - parent.0));
            }
        }
        tally.counts.peak_frontier = peak;
        Ok(())
    }
}

/// Gives `list` the successors of `node` that may be new. Returns the number of all, and what was lost.
#[inline(always)]
pub(super) fn list_beyond<P: Problem>(
    problem: &P,
    (id, node, parent): (NodeId, &Node<P::State, P::Cost>, &P::State),
    mut list: impl FnMut(NewNode<P::State, P::Cost>),
) -> Result<(u64, Dropped), Stop> {
    let (mut listed, mut dropped, mut checked) = (0, Dropped::default(), Ok(()));
    let left_out = problem.successors_beyond(
        &node.state,
        parent,
        #[inline(always)]
        |_, state, cost| {
            listed += 1;
            match valid(cost).map(|cost| node.g.checked_add(cost)) {
                Ok(Some(_)) if state == *parent => {}
                Ok(Some(g)) => list(NewNode::of(problem, state, g, id)),
                Ok(None) => _ = dropped.overflow::<P::Cost>(),
                Err(stop) => checked = Err(stop),
            }
        },
    );
    checked.map(|()| (listed + left_out as u64, dropped))
}
