//! What the loop does under rules other than the usual. None of it is on the usual path.

use super::BestFirst;
use crate::engine::{Event, Observer, Stop};
use crate::frontier::{Frontier, NodeId, Order, Score, sort_by_name};
use crate::model::{Cost, Heuristic, Problem};

impl<P, H, F, O> BestFirst<'_, P, H, F, O>
where
    P: Problem,
    H: Heuristic<P>,
    F: Frontier<P::Cost>,
    O: Observer<P>,
{
    /// A queue and a stack have no ties, so for them the rule by name orders the successors.
    pub(super) fn sort_children(&mut self) -> Result<(), Stop> {
        if let (Order::Fifo | Order::Lifo, [first, _, ..]) =
            (self.frontier.order(), &self.children[..])
        {
            // Each name is held twice while they are sorted: as it is, and in lower case.
            let names = 2 * self.children.len() * self.problem.name(&first.state).len();
            self.nodes.account(self.frontier.bytes() + self.actions.bytes() + names)?;
            sort_by_name(&mut self.children, |child| self.problem.name(&child.state));
        }
        Ok(())
    }

    /// Whether the state of `node` was expanded already. An observer sees such a copy removed, but
    /// no count includes it.
    pub(super) fn drop_if_copy(&mut self, node: NodeId) -> bool {
        let (nodes, node) = (&self.nodes, &self.nodes[node]);
        let is_copy = nodes.get(&node.state).is_some_and(|original| nodes[original].is_closed());
        if is_copy {
            self.observer.observe(Event::Removed { state: &node.state, g: node.g, is_goal: false });
        }
        is_copy
    }

    /// Drops the successors after the first goal that can be queued, and returns whether there is
    /// one. It cannot be a duplicate, as the search would have ended when it was first met.
    #[cold]
    pub(super) fn cut_at_goal(&mut self, parent: NodeId) -> bool {
        let Self { problem, heuristic, nodes, children, tally, .. } = self;
        let goal = children.iter_mut().position(|child| {
            nodes.get(&child.state).is_none() && problem.is_goal(&child.state) && {
                child.h = heuristic.estimate(problem, &child.state);
                let g = nodes[parent].g.checked_add(child.cost);
                g.zip(child.h).and_then(|(g, h)| Score::new(g, h)).is_some()
            }
        });
        let kept = goal.map_or(children.len(), |at| at + 1);
        tally.counts.generated -= children.drain(kept..).len() as u64;
        goal.is_some()
    }
}
