//! A step into a cell where another vehicle may be at the time, and every way to repair that.

use std::ops::{Range, RangeInclusive};

use super::plan::{MOST_STEPS, Plan};
use crate::games::options::Metric;
use crate::games::vehicles::layout::Layout;

/// A *moment* of the other vehicle is the time before one of its steps, and has that step's number.
/// Its last moment is the end of its route.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Collision {
    step: usize,
    pub(super) other: u16,
    /// The other's position at its first moment, and its route.
    start: usize,
    route: Range<usize>,
    /// Its nearest position on each side at which it is out of the way, if it can get there.
    clear: [Option<usize>; 2],
    /// Those in which the step may fall.
    moments: RangeInclusive<usize>,
}

pub(super) enum Repair {
    /// The step falls in these moments, in which the other is out of the way.
    Wait(RangeInclusive<usize>),
    /// It falls in this moment, in which the other makes way by going to a position. It comes back
    /// afterwards, unless its route was over.
    Detour { moment: usize, to: usize },
}

impl Collision {
    /// The collision, if there is one, of a `step` into the cell `along` the lane of an `other`
    /// vehicle.
    pub(super) fn find(
        layout: &Layout,
        plan: &Plan,
        step: usize,
        (other, along): (u16, usize),
        route: Range<usize>,
    ) -> Option<Self> {
        let (mover, is_forward) = (plan.steps[step].vehicle, plan.steps[step].is_forward);
        let [mover, vehicle] = [mover, other].map(|index| &layout.vehicles[usize::from(index)]);
        let mut clear = [along.checked_sub(vehicle.length), Some(along + 1)]
            .map(|side| side.filter(|side| layout.ranges[usize::from(other)].contains(side)));
        if mover.is_vertical == vehicle.is_vertical {
            // In one lane, only a vehicle ahead is in the way, and it cannot get behind.
            let is_ahead =
                if is_forward { vehicle.start > mover.start } else { vehicle.start < mover.start };
            is_ahead.then_some(())?;
            clear[usize::from(!is_forward)] = None;
        }
        let first = route.clone().find(|&own| !plan.precedes(own, step)).unwrap_or(route.end);
        let last = (first..route.end).find(|&own| plan.precedes(step, own)).unwrap_or(route.end);
        let collision =
            Self { step, other, start: vehicle.start, route, clear, moments: first..=last };
        (first..=last).any(|moment| collision.is_blocked(plan, moment)).then_some(collision)
    }

    fn position(&self, plan: &Plan, moment: usize) -> usize {
        if moment == self.route.start { self.start } else { plan.steps[moment - 1].to }
    }

    fn is_blocked(&self, plan: &Plan, moment: usize) -> bool {
        let ([low, high], at) = (self.clear, self.position(plan, moment));
        low.is_none_or(|low| at > low) && high.is_none_or(|high| at < high)
    }

    /// Every solution that contains the plan contains one of these too, as the step falls in some moment.
    pub(super) fn repairs(&self, plan: &Plan, mut visit: impl FnMut(Repair)) {
        let (mut clear_since, last) = (None, *self.moments.end());
        for moment in self.moments.clone() {
            if self.is_blocked(plan, moment) {
                let ways_out = self.clear.into_iter().flatten();
                ways_out.for_each(|to| visit(Repair::Detour { moment, to }));
                clear_since = None;
            } else {
                let first = *clear_since.get_or_insert(moment);
                if moment == last || self.is_blocked(plan, moment + 1) {
                    visit(Repair::Wait(first..=moment));
                }
            }
        }
    }

    /// The moves that a repair adds to those of the other vehicle.
    pub(super) fn cost(&self, plan: &Plan, repair: &Repair, metric: Metric) -> usize {
        let &Repair::Detour { moment, to } = repair else { return 0 };
        let (from, comes_back) = (self.position(plan, moment), moment < self.route.end);
        if metric == Metric::Steps {
            return from.abs_diff(to) * (1 + usize::from(comes_back));
        }
        // Going out is free if it prolongs a slide. Coming back is a slide, and the route's next step
        // begins another unless it goes the same way. Whether that step began one was counted before.
        let goes_that_way = |step: usize| plan.steps[step].is_forward == (from < to);
        let out = usize::from(moment == self.route.start || !goes_that_way(moment - 1));
        if comes_back {
            out + 1 + usize::from(goes_that_way(moment)) - usize::from(plan.begins_a_slide(moment))
        } else {
            out
        }
    }

    /// The repaired plan, or `None` if it would be too long.
    pub(super) fn repaired(&self, plan: &Plan, repair: &Repair) -> Option<Plan> {
        let (mut repaired, mut step, mut end) = (plan.clone(), self.step, self.route.end);
        let (first, last) = match *repair {
            Repair::Wait(ref moments) => moments.clone().into_inner(),
            Repair::Detour { moment, to } => {
                let (from, added) =
                    (self.position(plan, moment), self.cost(plan, repair, Metric::Steps));
                (plan.steps.len() + added < MOST_STEPS).then_some(())?;
                let turn = repaired.drive(self.other, moment, from, to);
                if moment < end {
                    repaired.drive(self.other, turn, to, from);
                }
                (step, end) = (if step < moment { step } else { step + added }, end + added);
                (turn, turn)
            }
        };
        if first > self.route.start {
            repaired.order(first - 1, step);
        }
        if last < end {
            repaired.order(step, last);
        }
        Some(repaired)
    }
}
