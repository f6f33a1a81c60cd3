//! What the ending of a best-first search proves.

use super::{BestFirst, Ending};
use crate::engine::{Closest, Duplicates, GoalTest, Observer, Outcome, Status};
use crate::frontier::{Frontier, NodeId, Order, Priority};
use crate::model::cost::{exceeds_f64_precision, has_parts};
use crate::model::heuristic::Guarantee;
use crate::model::{Cost, Heuristic, Problem};

impl<P, H, F, O> BestFirst<'_, P, H, F, O>
where
    P: Problem,
    H: Heuristic<P>,
    F: Frontier<P::Cost>,
    O: Observer<P>,
{
    #[cold]
    pub(super) fn outcome(&self, ending: Ending) -> Outcome<P> {
        let guarantee = self.heuristic.guarantee();
        let mut status = match ending {
            Ending::Goal(goal) => self
                .nodes
                .solution(self.problem, goal, &self.actions)
                .map_or_else(Status::Stopped, Status::Solved),
            Ending::NoNodeLeft => self.tally.dropped.exhausted(guarantee),
            Ending::Stopped(stop) => Status::Stopped(stop),
        };
        if let Status::Solved(solution) = &mut status
            && let Order::Lowest(Priority::Weighted(weight)) = self.frontier.order()
            && self.goal_test == GoalTest::Removed
            && self.can_trust_weighted_order(solution.cost)
        {
            solution.within_factor = Some(weight.max(1.0));
        }
        let proven = self.tally.last_removed.and_then(|node| self.lower_bound(node));
        Outcome::new(
            self.problem,
            status,
            self.tally.counts,
            (self.tally.start_estimate, guarantee),
            proven,
        )
        .with_closest(|| {
            let (node, score) = self.tally.closest?;
            Closest::new(self.nodes.solution(self.problem, node, &self.actions), score.h)
        })
    }

    /// What follows from `node` having come out first: no solution costs less than this.
    fn lower_bound(&self, node: NodeId) -> Option<P::Cost> {
        if self.tally.dropped.is_doubtful(self.heuristic.guarantee()) {
            return None;
        }
        let g = self.nodes[node].g;
        match self.frontier.order() {
            Order::Fifo if !self.problem.has_unit_costs() => None,
            // Every node of this depth was tested when it was generated.
            Order::Fifo if self.goal_test == GoalTest::Generated => g.checked_add(P::Cost::ONE),
            Order::Fifo | Order::Lowest(Priority::Cost) => Some(g),
            Order::Lowest(Priority::Total) if self.can_trust_estimates() => self.f(node),
            Order::Lowest(Priority::Weighted(..=1.0)) if self.can_trust_weighted_order(g) => {
                Some(g)
            }
            _ => None,
        }
    }

    pub(super) fn f(&self, node: NodeId) -> Option<P::Cost> {
        let node = &self.nodes[node];
        node.g.checked_add(self.heuristic.estimate(self.problem, &node.state)?)
    }

    /// A weighted priority is an `f64`, in which a cheaper path may tie with one that costs `g`.
    fn can_trust_weighted_order(&self, g: P::Cost) -> bool {
        self.can_trust_estimates() && !exceeds_f64_precision(g) && !has_parts::<P::Cost>()
    }

    /// Without reopening, admissible is not enough: a state might be closed by an expensive path.
    fn can_trust_estimates(&self) -> bool {
        match self.duplicates {
            Duplicates::Lazy | Duplicates::NoReopen => {
                self.heuristic.guarantee() >= Guarantee::Consistent
            }
            _ => self.heuristic.guarantee() >= Guarantee::Admissible,
        }
    }
}
