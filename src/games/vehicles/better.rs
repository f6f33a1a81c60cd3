//! The `better` heuristic: the cheapest way to clear the blockers, their blockers, and so on.

use smallvec::SmallVec;

use super::blocking::Blocking;
use super::rules::Jam;
use super::words::Words;
use crate::Heuristic;
use crate::games::options::Metric;
use crate::heuristic::Guarantee;

/// Only this many two-way choices are followed in a row, which bounds the work on a large board.
const MOST_CHOICES: u32 = 6;
/// Likewise for the number of demands.
const MOST_DEMANDS: usize = 128;

/// The least that the vehicles must travel, if each only had to get out of the way *at some time*.
///
/// The target must sweep every cell up to the exit. A vehicle that stands on a swept cell must
/// leave it at some time, backwards or forwards; to do so it sweeps more cells, whose vehicles
/// must leave in turn. Every choice of ways is tried, and the cheapest is the estimate. A vehicle
/// is charged once for the farthest that it must go, and for the way back if it must go both ways.
///
/// **It is admissible** in both metrics. A real solution takes each such vehicle off each such cell
/// one way or the other, so it contains one of the choices tried, and moves each vehicle at least
/// as far as that choice charges. Leaving demands out, as is done on large boards, only lowers the
/// charge. If no choice is possible at all, no solution exists. It is not consistent.
///
/// **It is never below `blocking`**, because the target's distance and one move for each blocker
/// are always charged. On the assignment's board it gives 8, the true distance, where `blocking`
/// gives 2: X goes 4 cells, B must go down 3, and for that A must go right 1.
///
/// ```text
/// --B---
/// --B---
/// XXB---
/// --AA--
/// ------
/// ------
/// ```
pub(super) struct Better {
    blocking: Blocking,
    /// For each cell, the vehicles that can ever cover it, and how far along their lane it is.
    visitors: Vec<SmallVec<[Demand; 6]>>,
}

/// `vehicle` must at some time be off the cell that is `along` its lane.
#[derive(Clone, Copy)]
struct Demand {
    vehicle: u16,
    along: u8,
    /// The only way that it can go, if it is pushed by a vehicle in its own lane.
    forward: Option<bool>,
}

/// A vehicle's position, and the lowest and highest that it has been made to reach.
#[derive(Clone, Copy)]
struct Reach {
    at: u8,
    low: u8,
    high: u8,
}

/// The search for the cheapest choice of ways, for one state.
struct Clearing<'a, W> {
    jam: &'a Jam<W>,
    visitors: &'a [SmallVec<[Demand; 6]>],
    reaches: SmallVec<[Reach; 64]>,
    demands: SmallVec<[Demand; 64]>,
    cheapest: u32,
}

impl<W: Words> Heuristic<Jam<W>> for Better {
    type Memo = ();

    fn estimate(&self, jam: &Jam<W>, state: &W) -> Option<u32> {
        let layout = &jam.layout;
        if !layout.ranges[layout.target].contains(&layout.exit()) {
            return None;
        }
        let reach = |vehicle| {
            let at = narrow(jam.position(state, vehicle));
            Reach { at, low: at, high: at }
        };
        let reaches = (0..layout.vehicles.len()).map(reach).collect();
        let (visitors, demands) = (&self.visitors[..], SmallVec::new());
        let mut clearing = Clearing { jam, visitors, reaches, demands, cheapest: u32::MAX };
        clearing.send(layout.target, layout.exit(), 0, 0, MOST_CHOICES);

        let (distance, blockers) = self.blocking.distance_and_blockers(jam, state);
        let floor =
            blockers + if layout.metric == Metric::Steps { distance } else { distance.min(1) };
        (clearing.cheapest != u32::MAX).then_some(clearing.cheapest.max(floor))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}

impl<W: Words> Clearing<'_, W> {
    /// Meets the demands from number `next` on, having charged `cost` so far.
    fn meet(&mut self, mut next: usize, cost: u32, choices_left: u32) {
        while let Some(&Demand { vehicle, along, forward }) = self.demands.get(next) {
            next += 1;
            let (vehicle, along) = (usize::from(vehicle), usize::from(along));
            let (range, Reach { low, high, .. }) =
                (&self.jam.layout.ranges[vehicle], self.reaches[vehicle]);
            let behind = along.checked_sub(self.jam.layout.vehicles[vehicle].length);
            let behind = behind.filter(|to| range.contains(to) && forward != Some(true));
            let ahead = Some(along + 1).filter(|to| range.contains(to) && forward != Some(false));

            let mut ways = [behind, ahead].into_iter().flatten();
            let is_met = ways.any(|to| (usize::from(low)..=usize::from(high)).contains(&to));
            let choices = u32::from(behind.is_some() && ahead.is_some());
            if !is_met && choices <= choices_left {
                for to in [behind, ahead].into_iter().flatten() {
                    self.send(vehicle, to, next, cost, choices_left - choices);
                }
                return;
            }
        }
        self.cheapest = cost;
    }

    /// Makes `vehicle` reach position `to`, and goes on with the demands from number `next`.
    fn send(&mut self, vehicle: usize, to: usize, next: usize, cost: u32, choices_left: u32) {
        let (layout, before) = (&self.jam.layout, self.reaches[vehicle]);
        let after =
            Reach { low: before.low.min(narrow(to)), high: before.high.max(narrow(to)), ..before };
        let cost = cost + after.charge(layout.metric) - before.charge(layout.metric);
        if cost >= self.cheapest {
            return;
        }
        let (mover, demands) = (&layout.vehicles[vehicle], self.demands.len());
        let is_forward = after.high > before.high;
        let swept = if is_forward {
            usize::from(before.high) + mover.length..to + mover.length
        } else {
            to..usize::from(before.low)
        };
        for along in swept.take_while(|_| demands < MOST_DEMANDS) {
            for visitor in &self.visitors[layout.cell(mover, along)] {
                let other = usize::from(visitor.vehicle);
                let from_its_end = usize::from(visitor.along.wrapping_sub(self.reaches[other].at));
                if from_its_end < layout.vehicles[other].length && other != vehicle {
                    let shares_lane = layout.vehicles[other].is_vertical == mover.is_vertical;
                    let forward = shares_lane.then_some(is_forward);
                    self.demands.push(Demand { forward, ..*visitor });
                }
            }
        }
        self.reaches[vehicle] = after;
        self.meet(next, cost, choices_left);
        self.reaches[vehicle] = before;
        self.demands.truncate(demands);
    }
}

impl Reach {
    /// The fewest moves that visit both extremes: out to the nearer, and across to the farther.
    fn charge(self, metric: Metric) -> u32 {
        let (back, forth) = (u32::from(self.at - self.low), u32::from(self.high - self.at));
        match metric {
            Metric::Steps => back + forth + back.min(forth),
            Metric::Slides => back.min(1) + forth.min(1),
        }
    }
}

impl Better {
    pub(super) fn new<W: Words>(jam: &Jam<W>) -> Self {
        let demand =
            |&(vehicle, along): &_| Demand { vehicle, along: narrow(along), forward: None };
        let visitors =
            jam.layout.visitors().iter().map(|all| all.iter().map(demand).collect()).collect();
        Self { blocking: Blocking::new(jam), visitors }
    }
}

#[inline]
#[allow(clippy::cast_possible_truncation, reason = "a lane has at most 64 cells")]
fn narrow(along: usize) -> u8 {
    along as u8
}
