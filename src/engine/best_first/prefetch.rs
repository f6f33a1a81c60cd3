//! The two places where the best-first loop hides its waits for memory. Neither changes a result.

#![allow(clippy::inline_always, reason = "a call costs as much as the step")]

use super::BestFirst;
use crate::engine::Observer;
use crate::engine::store::Node;
use crate::frontier::Frontier;
use crate::machine::prefetch;
use crate::model::{Cost, Heuristic, Problem};

const MOST_PREFETCHED: u32 = 64;

impl<P, H, F, O> BestFirst<'_, P, H, F, O>
where
    P: Problem,
    H: Heuristic<P>,
    F: Frontier<P::Cost>,
    O: Observer<P>,
{
    const HAS_UPDATES: bool = size_of::<H::Memo>() > 0;

    /// Estimates the children while their buckets are on the way, if few of them will turn out to be
    /// duplicates, for which that is wasted.
    #[inline]
    pub(super) fn estimate_early(&mut self) {
        let may_look_ahead = !O::IS_WATCHING && !P::CAN_FAIL;
        if may_look_ahead && self.nodes.is_mostly_new() && self.nodes.outgrows_the_cache() {
            for child in &mut self.children {
                child.h = self.heuristic.estimate(self.problem, &child.state);
            }
        }
    }

    /// Starts loading what later turns will probably read: a node, then its parent, and then the
    /// buckets of the states that it leads to.
    #[inline]
    pub(super) fn look_ahead(&self) {
        let Self { nodes, problem, frontier, .. } = self;
        if !nodes.outgrows_the_cache() {
            return;
        }
        if let Some(node) = frontier.upcoming(6) {
            prefetch(&nodes[node]);
        }
        if let Some(node) = frontier.upcoming(4) {
            prefetch(&nodes[nodes[node].parent()]);
        }
        let is_cheap = problem.is_cheap_to_expand() && !std::mem::needs_drop::<P::State>();
        if is_cheap
            && !P::CAN_FAIL
            && nodes.is_large()
            && let Some(node) = frontier.upcoming(2)
        {
            self.prefetch_descendants(&nodes[node]);
        }
    }

    /// A* expands a child next if its `f` has not risen. So where estimates are quickly updated, this
    /// follows just those children, as IDA* would. Otherwise it follows all for one more move.
    #[inline(never)]
    fn prefetch_descendants(&self, node: &Node<P::State, P::Cost>) {
        let Self { problem, heuristic, nodes, .. } = self;
        let memo = heuristic.memo(problem, &node.state);
        let h = Self::HAS_UPDATES.then(|| heuristic.estimate(problem, &node.state)).flatten();
        let mut left = MOST_PREFETCHED;
        problem.successors(&node.state, |action, child, cost| {
            if child != nodes[node.parent()].state {
                self.prefetch_child((&memo, h), (action, child, cost), &mut left, true);
            }
        });
    }

    #[inline(always)]
    fn prefetch_child(
        &self,
        (memo, h): (&H::Memo, Option<P::Cost>),
        (action, state, cost): (P::Action, P::State, P::Cost),
        left: &mut u32,
        is_first: bool,
    ) {
        self.nodes.prefetch(self.nodes.hash(&state));
        if Self::HAS_UPDATES {
            if let Some((own, memo)) = self.heuristic.update(self.problem, memo, &action, &state)
                && own.checked_add(cost) <= h
                && *left > 0
            {
                *left -= 1;
                self.prefetch_below(&state, &action, (&memo, Some(own)), left);
            }
        } else if is_first {
            self.prefetch_below(&state, &action, (memo, h), left);
        }
    }

    fn prefetch_below(
        &self,
        state: &P::State,
        last: &P::Action,
        known: (&H::Memo, Option<P::Cost>),
        left: &mut u32,
    ) {
        self.problem.successors_after(
            state,
            last,
            #[inline(always)]
            |action, child, cost| self.prefetch_child(known, (action, child, cost), left, false),
        );
    }
}
