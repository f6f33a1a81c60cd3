//! A large BFS on several threads. It gives the path and the counts of [one thread](super::breadth).

#![allow(clippy::inline_always, reason = "only what is inlined gets the bit instructions")]

use std::collections::VecDeque;

use super::breadth::list_beyond;
use super::{BestFirst, Ending};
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
        if const { P::CAN_FAIL } || !self.is_plain_bfs() {
            return self.run();
        }
        let (Ok(ending) | Err(ending)) = self.search_on_threads();
        self.outcome(ending)
    }

    fn search_on_threads(&mut self) -> Result<Ending, Ending> {
        let next = self.begin_batches().and_then(|next| self.search_in_batches(next, true))?;
        let counts = self.tally.counts;
        match self.search_in_rounds(next) {
            // One thread needs less memory than several.
            Err(Stop::Memory) => {
                self.tally.counts = counts;
                self.watch.look_soon();
                Err(self.search_in_batches(next, false).expect_err("only threads make it pause"))
            }
            ending => Ok(ending?),
        }
    }

    /// Goes on from the node `next`, in a copy of the store. Only the path to the last node is copied back.
    fn search_in_rounds(&mut self, next: NodeId) -> Result<Ending, Stop> {
        let (mut shards, mut copies) =
            Shards::copy(&self.nodes, |state| self.problem.heap_bytes(state), &self.watch.limits)?;
        let mut last = copies[next.index() - 1];
        let ending = self.expand_all(&mut shards, copies.split_off(next.index()).into(), &mut last);

        if ending == Err(Stop::Memory) {
            return Err(Stop::Memory);
        }
        let path: Vec<_> = shards
            .ancestors(last)
            .map(|node| (shards[node].state.clone(), shards[node].g))
            .collect();
        drop(shards);
        let last = path.into_iter().try_rfold(NodeId(0), |parent, (state, g)| {
            self.nodes.intern(NewNode::of(self.problem, state, g, parent)).map(|(node, _)| node)
        });
        let last = match last {
            Ok(last) => last,
            // The store is no longer fit to go on from.
            Err(stop) => return Ok(Ending::Stopped(stop)),
        };
        self.tally.last_removed = Some(last);
        Ok(if ending? { Ending::Goal(last) } else { Ending::NoNodeLeft })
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
