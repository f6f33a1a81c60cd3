//! A large BFS on several threads. It gives the path and the counts of [one thread](super::breadth).

#![allow(clippy::inline_always, reason = "only what is inlined gets the bit instructions")]

use std::collections::VecDeque;
use std::convert::Infallible;

use super::breadth::list_beyond;
use super::{BestFirst, Ending};
use crate::engine::store::ancestors;
use crate::engine::{Counts, NewNode, Outcome, Parent, Round, Shards, Stop};
use crate::frontier::{Frontier, NodeId};
use crate::machine::with_bit_instructions;
use crate::model::Problem;
use crate::model::heuristic::Zero;

impl<P, F> BestFirst<'_, P, Zero, F>
where
    P: Problem<State: Send + Sync> + Sync,
    F: Frontier<P::Cost>,
{
    /// Searches to the end. A large BFS with the usual rules takes as many threads as the
    /// [limits](crate::engine::Limits::threads) allow. The path and the counts are those of [`run`](Self::run).
    pub fn run_parallel(mut self) -> Outcome<P> {
        if const { P::CAN_FAIL } || self.problem.can_fail() || !self.is_plain_bfs() {
            return self.run();
        }
        let Err(ending) = self.search_on_threads();
        self.outcome(ending)
    }

    fn search_on_threads(&mut self) -> Result<Infallible, Ending> {
        let (mut next, mut batch) = (self.begin_batches()?, Vec::new());
        while !self.watch.is_due(self.tally.counts.expanded)
            || !self.watch.limits.wants_shards(self.nodes.len(), self.nodes.len() - next.index())
        {
            next = self.expand_batch(next, &mut batch)?;
        }
        let before = (self.tally.counts, self.tally.dropped);
        if let Some(ending) = self.search_in_rounds(next) {
            return Err(ending);
        }
        (self.tally.counts, self.tally.dropped) = before;
        self.watch.look_soon();
        self.finish_in_batches(next)
    }

    /// Goes on from the node `next`, in a copy of the store. Only the path to the last node is copied back.
    /// `None` means that one thread must do this instead: it needs less memory, and counts exactly up to an invalid cost.
    fn search_in_rounds(&mut self, next: NodeId) -> Option<Ending> {
        let heap_bytes = |state: &_| self.problem.heap_bytes(state);
        let (mut shards, mut copies) =
            Shards::copy(&self.nodes, heap_bytes, &self.watch.limits).ok()?;
        let mut last = copies[next.index() - 1];
        let is_goal =
            self.expand_all(&mut shards, copies.split_off(next.index()).into(), &mut last);
        if matches!(is_goal, Err(Stop::Memory | Stop::InvalidCost)) {
            return None;
        }
        let path: Vec<_> = ancestors(&shards, last)
            .map(|node| (shards[node].state.clone(), shards[node].g))
            .collect();
        drop(shards);
        let last = path.into_iter().try_rfold(NodeId(0), |parent, (state, g)| {
            self.nodes.intern(NewNode::of(self.problem, state, g, parent)).map(|(node, _)| node)
        });
        self.tally.last_removed = last.ok().or(self.tally.last_removed);
        Some(match (last, is_goal) {
            (Err(stop), _) | (_, Err(stop)) => Ending::Stopped(stop),
            (Ok(last), Ok(true)) => Ending::Goal(last),
            (Ok(_), Ok(false)) => Ending::NoNodeLeft,
        })
    }

    /// Returns whether `last`, the last node that is removed from `queue`, is a goal.
    fn expand_all(
        &mut self,
        shards: &mut Shards<P::State, P::Cost>,
        mut queue: VecDeque<NodeId>,
        last: &mut NodeId,
    ) -> Result<bool, Stop> {
        let Self { problem, tally, watch, .. } = self;
        let (problem, mut round) = (*problem, Round::new(shards, &watch.limits));
        while let Some(&first) = queue.front() {
            *last = first;
            if problem.is_goal(&shards[first].state) {
                tally.counts.explored += 1;
                return Ok(true);
            }
            watch.look(tally.counts.expanded)?;
            shards.account(2 * queue.len() * size_of::<NodeId>())?;
            let allowed = watch.limits.max_nodes.unwrap_or(u64::MAX) - tally.counts.expanded;
            let (parents, _) = queue.as_slices();
            let parents = &parents[..parents.len().min(allowed.try_into().unwrap_or(usize::MAX))];
            let expanded = round.expand(shards, parents, &watch.limits, &|shards, id, piece| {
                let node = &shards[id];
                if problem.is_goal(&node.state) {
                    return Ok(None);
                }
                let parent = &shards[node.parent()].state;
                with_bit_instructions(
                    piece,
                    #[inline(always)]
                    |piece| {
                        list_beyond(
                            problem,
                            (id, node, parent),
                            #[inline(always)]
                            |child| piece.push(child, ()),
                        )
                        .map(Some)
                    },
                )
            })?;
            *last = parents[expanded - 1];
            let mut counts = Counts {
                explored: expanded as u64,
                expanded: expanded as u64,
                ..Counts::default()
            };
            let mut waiting = queue.len();
            queue.drain(..expanded);
            for piece in round.pieces() {
                queue.try_reserve(piece.added.len())?;
                queue.extend(piece.added.iter().map(|&(node, ())| node));
                for &Parent { note: (generated, dropped), added, .. } in &piece.parents {
                    waiting = waiting - 1 + added;
                    counts.peak_frontier = counts.peak_frontier.max(waiting as u64);
                    counts.generated += generated;
                    tally.dropped.merge(dropped);
                }
            }
            tally.counts += counts;
        }
        Ok(false)
    }
}
