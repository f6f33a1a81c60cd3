//! Partial-order planning. It finds optimal solutions of boards that have too many states to
//! search.
//!
//! In a large board most moves do not matter, and most that do can come in any order. A search of
//! states spends time on both. This one begins with the target's route alone, and adds a step, or
//! an order between two steps, only to repair a collision. A plan without a collision can be
//! carried out.
//!
//! Take any solution. It contains the first plan, and wherever it contains a plan it contains one
//! of that plan's successors. A plan has no more moves than a solution that contains it. So the
//! cheapest finished plan is a cheapest solution. Every step is needed for the target's last step,
//! and so comes before it: no plan moves the target away from the exit again.

mod collision;
mod plan;

use self::collision::Collision;
use self::plan::{Plan, Step};
use super::layout::Layout;
use super::track::Move;
use crate::games::options::Metric;
use crate::heuristic::Guarantee;
use crate::puzzle::Restatement;
use crate::{Heuristic, Problem, Repeats};

pub(super) fn restatement(layout: &Layout) -> Restatement<'_, Move> {
    Restatement::new(PlanSpace::new(layout), StillNeeded, |node| {
        (node.flaw != Flaw::TooLong).then(|| node.plan.solution(layout.metric))?
    })
}

struct PlanSpace<'l> {
    layout: &'l Layout,
    /// For each cell, the vehicles that can cover it, and how far along the lane of each it lies.
    visitors: Vec<Vec<(u16, usize)>>,
}

/// A plan, and what is known of it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct PlanNode {
    plan: Plan,
    moves: usize,
    /// `None` if some collision cannot be repaired.
    still_needed: Option<usize>,
    /// What is repaired next.
    flaw: Flaw,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Flaw {
    /// The target has no route yet.
    Empty,
    Collision(Collision),
    /// In slides: a step that may or may not go on with the slide before it.
    Joint(usize),
    /// It has more steps than a plan can hold. The search ends there, with only a lower bound.
    TooLong,
    None,
}

impl Problem for PlanSpace<'_> {
    type State = PlanNode;
    type Action = ();
    /// The moves, and then one for a plan that is too long, so that it loses a tie with a solution.
    type Cost = (usize, u8);

    fn start(&self) -> PlanNode {
        PlanNode { plan: Plan::default(), moves: 0, still_needed: Some(0), flaw: Flaw::Empty }
    }

    fn is_goal(&self, node: &PlanNode) -> bool {
        matches!(node.flaw, Flaw::None | Flaw::TooLong)
    }

    fn successors(&self, node: &PlanNode, mut visit: impl FnMut((), PlanNode, Self::Cost)) {
        let mut offer = |next: PlanNode| {
            let added = (next.moves - node.moves, u8::from(next.flaw == Flaw::TooLong));
            visit((), next, added);
        };
        match &node.flaw {
            Flaw::Empty => {
                let (layout, mut plan) = (self.layout, Plan::default());
                let target =
                    u16::try_from(layout.target).expect("a board has at most 2048 vehicles");
                plan.drive(target, 0, layout.vehicles[layout.target].start, layout.exit());
                offer(self.node(plan));
            }
            Flaw::Collision(collision) => collision.repairs(&node.plan, |repair| {
                if let Some(plan) = collision.repaired(&node.plan, &repair) {
                    return offer(self.node(plan));
                }
                let cost = collision.cost(&node.plan, &repair, self.layout.metric);
                let (moves, plan) =
                    (node.moves + cost.max(node.still_needed.unwrap_or(0)), node.plan.clone());
                offer(PlanNode { plan, moves, still_needed: Some(0), flaw: Flaw::TooLong });
            }),
            &Flaw::Joint(step) => {
                node.plan.settle(step).into_iter().for_each(|plan| offer(self.node(plan)));
            }
            Flaw::TooLong | Flaw::None => {}
        }
    }

    /// A plan only grows, so none comes up twice on a path.
    fn repeats(&self) -> Repeats {
        Repeats::Rare
    }

    fn heap_bytes(&self, node: &PlanNode) -> usize {
        size_of::<Step>() * node.plan.steps.capacity()
    }
}

impl<'l> PlanSpace<'l> {
    fn new(layout: &'l Layout) -> Self {
        Self { layout, visitors: layout.visitors() }
    }

    /// Any flaw may be repaired first. The search is smallest if that is the collision with the
    /// fewest repairs, where one counts half for each move that it costs beyond the estimate.
    fn node(&self, plan: Plan) -> PlanNode {
        let (metric, collisions) = (self.layout.metric, self.collisions(&plan));
        let mut needs = vec![Some(0); self.layout.vehicles.len()];
        for collision in &collisions {
            let mut least = None;
            collision.repairs(&plan, |repair| {
                least = least.into_iter().chain([collision.cost(&plan, &repair, metric)]).min();
            });
            let need = &mut needs[usize::from(collision.other)];
            *need = need.zip(least).map(|(need, least)| least.max(need));
        }
        let breadth = |collision: &Collision| {
            let (need, mut breadth) = (needs[usize::from(collision.other)].unwrap_or(0), 0_u32);
            collision.repairs(&plan, |repair| {
                let beyond = collision.cost(&plan, &repair, metric).saturating_sub(need);
                breadth += 1 << 16_usize.saturating_sub(beyond);
            });
            breadth
        };
        let joint = || plan.open_joint().filter(|_| metric == Metric::Slides).map(Flaw::Joint);
        let flaw = collisions.into_iter().min_by_key(breadth).map(Flaw::Collision).or_else(joint);
        let (moves, still_needed) = (plan.moves(metric).count(), needs.into_iter().sum());
        PlanNode { plan, moves, still_needed, flaw: flaw.unwrap_or(Flaw::None) }
    }

    fn collisions(&self, plan: &Plan) -> Vec<Collision> {
        let (layout, count) = (self.layout, plan.steps.len());
        let mut routes = vec![count..count; layout.vehicles.len()];
        for (number, step) in plan.steps.iter().enumerate() {
            let route = &mut routes[usize::from(step.vehicle)];
            *route = route.start.min(number)..number + 1;
        }
        let mut collisions = Vec::new();
        for (number, step) in plan.steps.iter().enumerate() {
            let vehicle = &layout.vehicles[usize::from(step.vehicle)];
            let entered = if step.is_forward { step.to + vehicle.length - 1 } else { step.to };
            for &other in &self.visitors[layout.cell(vehicle, entered)] {
                let route = routes[usize::from(other.0)].clone();
                collisions.extend(Collision::find(layout, plan, number, other, route));
            }
        }
        collisions
    }
}

/// For each vehicle, the most expensive of its collisions, at that collision's cheapest repair. It
/// is admissible, since every collision must be repaired, and the price of a repair counts the
/// moves of one vehicle alone.
struct StillNeeded;

impl Heuristic<PlanSpace<'_>> for StillNeeded {
    type Memo = ();

    fn estimate(&self, _: &PlanSpace<'_>, node: &PlanNode) -> Option<(usize, u8)> {
        Some((node.still_needed?, 0))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}

#[cfg(test)]
mod tests;
