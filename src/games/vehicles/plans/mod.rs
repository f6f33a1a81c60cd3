//! A lot as a search among plans, which proves the optimum of lots that have far too many states.
//!
//! In a large lot most moves do not matter, and most that do can come in any order. A search of
//! states pays for both. This one begins with the target's route alone, and adds a step, or an order
//! between two steps, only to mend a clash. A plan without a clash can be carried out.
//!
//! Take any solution. It contains the first plan, and wherever it contains a plan it contains one of
//! that plan's successors. A plan has no more moves than a solution that contains it. So the
//! cheapest finished plan is a cheapest solution. Every step is there for the sake of the target's
//! last one, and so comes before it: no plan moves the target away from the exit again.

mod clash;
mod plan;

use self::clash::Clash;
use self::plan::{Plan, Step};
use super::lot::Lot;
use super::track::Move;
use crate::games::options::Metric;
use crate::heuristic::Guarantee;
use crate::puzzle::Restatement;
use crate::{Heuristic, Problem, Repeats};

pub(super) fn restatement(lot: &Lot) -> Restatement<'_, Move> {
    Restatement::new(Plans::new(lot), StillNeeded, |draft| {
        (draft.flaw != Flaw::TooLong).then(|| draft.plan.solution(lot.metric))?
    })
}

struct Plans<'l> {
    lot: &'l Lot,
    /// For each cell, the vehicles that can cover it, and how far along the lane of each it lies.
    visitors: Vec<Vec<(u16, usize)>>,
}

/// A plan, and what is known of it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Draft {
    plan: Plan,
    moves: usize,
    /// `None` if some clash cannot be mended.
    still_needed: Option<usize>,
    /// What is mended next.
    flaw: Flaw,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Flaw {
    /// The target has no route yet.
    Empty,
    Clash(Clash),
    /// In slides: a step that may or may not go on with the slide before it.
    Joint(usize),
    /// It has outgrown the room for steps. The search ends there, with only a lower bound.
    TooLong,
    None,
}

impl Problem for Plans<'_> {
    type State = Draft;
    type Action = ();
    /// The moves, and then one for a plan that is too long, so that it loses a tie with a solution.
    type Cost = (usize, u8);

    fn start(&self) -> Draft {
        Draft { plan: Plan::default(), moves: 0, still_needed: Some(0), flaw: Flaw::Empty }
    }

    fn is_goal(&self, draft: &Draft) -> bool {
        matches!(draft.flaw, Flaw::None | Flaw::TooLong)
    }

    fn successors(&self, draft: &Draft, mut visit: impl FnMut((), Draft, Self::Cost)) {
        let mut offer = |next: Draft| {
            let added = (next.moves - draft.moves, u8::from(next.flaw == Flaw::TooLong));
            visit((), next, added);
        };
        match &draft.flaw {
            Flaw::Empty => {
                let (lot, mut plan) = (self.lot, Plan::default());
                let target = u16::try_from(lot.target).expect("a lot has at most 2048 vehicles");
                plan.drive(target, 0, lot.vehicles[lot.target].start, lot.exit());
                offer(self.draft(plan));
            }
            Flaw::Clash(clash) => clash.repairs(&draft.plan, |repair| {
                offer(clash.mended(&draft.plan, &repair).map_or_else(
                    || {
                        let price = clash.price(&draft.plan, &repair, self.lot.metric);
                        let moves = draft.moves + price.max(draft.still_needed.unwrap_or(0));
                        Draft { moves, still_needed: Some(0), flaw: Flaw::TooLong, ..draft.clone() }
                    },
                    |plan| self.draft(plan),
                ));
            }),
            &Flaw::Joint(step) => {
                draft.plan.settle(step).into_iter().for_each(|plan| offer(self.draft(plan)));
            }
            Flaw::TooLong | Flaw::None => {}
        }
    }

    /// A plan only grows, so none comes up twice on a path.
    fn repeats(&self) -> Repeats {
        Repeats::Rare
    }

    fn heap_bytes(&self, draft: &Draft) -> usize {
        size_of::<Step>() * draft.plan.steps.capacity()
    }
}

impl<'l> Plans<'l> {
    fn new(lot: &'l Lot) -> Self {
        Self { lot, visitors: lot.visitors() }
    }

    /// Any flaw may be mended first. The search is least if that is the clash with the fewest
    /// repairs, where one counts half for each move that it costs beyond the estimate.
    fn draft(&self, plan: Plan) -> Draft {
        let (metric, clashes) = (self.lot.metric, self.clashes(&plan));
        let mut needs = vec![Some(0); self.lot.vehicles.len()];
        for clash in &clashes {
            let mut least = None;
            clash.repairs(&plan, |repair| {
                least = least.into_iter().chain([clash.price(&plan, &repair, metric)]).min();
            });
            let need = &mut needs[usize::from(clash.other)];
            *need = need.zip(least).map(|(need, least)| least.max(need));
        }
        let breadth = |clash: &Clash| {
            let (need, mut breadth) = (needs[usize::from(clash.other)].unwrap_or(0), 0_u32);
            clash.repairs(&plan, |repair| {
                let beyond = clash.price(&plan, &repair, metric).saturating_sub(need);
                breadth += 1 << 16_usize.saturating_sub(beyond);
            });
            breadth
        };
        let joint = || plan.open_joint().filter(|_| metric == Metric::Slides).map(Flaw::Joint);
        let flaw = clashes.into_iter().min_by_key(breadth).map(Flaw::Clash).or_else(joint);
        Draft {
            moves: plan.moves(metric).count(),
            still_needed: needs.into_iter().sum(),
            flaw: flaw.unwrap_or(Flaw::None),
            plan,
        }
    }

    fn clashes(&self, plan: &Plan) -> Vec<Clash> {
        let (lot, count) = (self.lot, plan.steps.len());
        let mut routes = vec![count..count; lot.vehicles.len()];
        for (number, step) in plan.steps.iter().enumerate() {
            let route = &mut routes[usize::from(step.vehicle)];
            *route = route.start.min(number)..number + 1;
        }
        let mut clashes = Vec::new();
        for (number, step) in plan.steps.iter().enumerate() {
            let vehicle = &lot.vehicles[usize::from(step.vehicle)];
            let entered = if step.is_forward { step.to + vehicle.length - 1 } else { step.to };
            clashes.extend(self.visitors[lot.cell(vehicle, entered)].iter().filter_map(|&other| {
                Clash::find(lot, plan, number, other, routes[usize::from(other.0)].clone())
            }));
        }
        clashes
    }
}

/// For each vehicle, the dearest of its clashes, at that clash's cheapest repair. It is admissible,
/// since every clash must be mended, and the price of a repair counts the moves of one vehicle alone.
struct StillNeeded;

impl Heuristic<Plans<'_>> for StillNeeded {
    type Memo = ();

    fn estimate(&self, _: &Plans<'_>, draft: &Draft) -> Option<(usize, u8)> {
        Some((draft.still_needed?, 0))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}

#[cfg(test)]
mod tests;
