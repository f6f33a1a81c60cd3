//! Enumerating a large space on several threads. The states get the numbers that one thread gives them.

use super::{Space, check_size};
use crate::engine::{Limits, NewNode, Round, Shards, Stop, Watch, valid};
use crate::frontier::NodeId;
use crate::model::Problem;

impl<P: Problem<State: Send + Sync> + Sync> Space<P> {
    /// The same as [`enumerate`](Self::enumerate). A large space takes as many threads as the
    /// [limits](Limits::threads) allow.
    ///
    /// # Errors
    /// As [`enumerate`](Self::enumerate).
    pub fn enumerate_parallel(problem: &P, limits: &Limits) -> Result<Self, Stop> {
        Self::enumerate_with(problem, limits, (!problem.can_fail()).then_some(Self::in_rounds))
    }

    #[allow(clippy::cast_possible_truncation, reason = "shards hold fewer than 2^31 nodes")]
    fn in_rounds(
        &mut self,
        problem: &P,
        watch: &mut Watch,
        goals: &mut Vec<u32>,
    ) -> Result<(), Stop> {
        (self.states, self.nodes) =
            Shards::copy(self.states.first(), |state| problem.heap_bytes(state), &watch.limits)?;
        let numbered = self.graph.targets.len();
        let mut round = Round::new(&self.states, &watch.limits);
        while let Some(parents) =
            self.nodes.get(self.checked().end..).filter(|left| !left.is_empty())
        {
            watch.look(self.checked().end as u64)?;
            round.expand(&mut self.states, parents, &watch.limits, &|states, node, piece| {
                let (state, parent, mut checked) =
                    (&states[node].state, states[node].parent(), Ok(()));
                problem.successors(state, |_, child, cost| {
                    checked = checked.and(valid(cost).map(drop));
                    if child == states[parent].state {
                        piece.push_known(parent, cost);
                    } else {
                        piece.push(NewNode::of(problem, child, 0, node), cost);
                    }
                });
                Ok(Some(checked.map(|()| problem.is_goal(state))))
            })?;
            for piece in round.pieces() {
                let mut size = self.len();
                self.nodes.try_reserve(piece.added.len())?;
                for &(node, _) in &piece.added {
                    self.states[node].g = self.nodes.len() as u32;
                    self.nodes.push(node);
                }
                goals.try_reserve(piece.parents.len())?;
                let mut moves = piece.successors.iter().map(|&(node, cost)| (node.0, cost));
                for parent in &piece.parents {
                    check_size(size, &watch.limits)?;
                    size += parent.added;
                    goals.extend(parent.note?.then_some(self.graph.len() as u32));
                    self.graph.push(moves.by_ref().take(parent.successors))?;
                }
            }
            Stop::if_failed(problem)?;
            self.account()?;
        }
        // The later moves lead to nodes so far, and not to the numbers of states.
        watch.limits.share_out(self.graph.targets[numbered..].chunks_mut(1 << 16), |targets| {
            for to in targets {
                *to = self.states[NodeId(*to)].g;
            }
            watch.limits.check()
        })
    }
}
