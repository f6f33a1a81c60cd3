//! The `blocking` heuristic, as each of the two assignments defines it.

use super::layout::Variant;
use super::rules::Jam;
use super::words::Words;
use crate::Heuristic;
use crate::games::options::Metric;
use crate::heuristic::Guarantee;

/// The vehicles between the target and the exit, plus the target's own moves: the rows that it
/// has to go in Traffic Jam, and just one in Rush Hour or when a slide is one move.
///
/// It is consistent, and so admissible: a move either advances the target, which frees no blocker,
/// or takes one blocker out of the way. Neither lowers the estimate by more than one.
pub(super) struct Blocking {
    /// The vehicles that can ever be in the target's lane.
    candidates: Vec<usize>,
}

impl Blocking {
    pub(super) fn new<W: Words>(jam: &Jam<W>) -> Self {
        let layout = &jam.layout;
        let target = &layout.vehicles[layout.target];
        let can_block = |&index: &usize| {
            let (vehicle, range) = (&layout.vehicles[index], &layout.ranges[index]);
            if vehicle.is_vertical == target.is_vertical {
                index != layout.target && vehicle.lane == target.lane
            } else {
                (*range.start()..range.end() + vehicle.length).contains(&target.lane)
            }
        };
        Self { candidates: (0..layout.vehicles.len()).filter(can_block).collect() }
    }

    /// The cells that the target has to go, and the vehicles in its way.
    #[inline]
    pub(super) fn distance_and_blockers<W: Words>(&self, jam: &Jam<W>, state: &W) -> (u32, u32) {
        let layout = &jam.layout;
        let (target, at) = (&layout.vehicles[layout.target], jam.position(state, layout.target));
        let way_out = match layout.variant {
            Variant::RushHour => at + target.length..layout.cols,
            Variant::TrafficJam => 0..at,
        };
        let is_in_the_way = |&index: &usize| {
            let (vehicle, position) = (&layout.vehicles[index], jam.position(state, index));
            if vehicle.is_vertical == target.is_vertical {
                way_out.contains(&position)
            } else {
                way_out.contains(&vehicle.lane)
                    & (position..position + vehicle.length).contains(&target.lane)
            }
        };
        let blockers = self.candidates.iter().map(|index| u32::from(is_in_the_way(index))).sum();
        (u32::try_from(way_out.len()).expect("a lane is short"), blockers)
    }
}

impl<W: Words> Heuristic<Jam<W>> for Blocking {
    type Memo = ();

    #[inline]
    fn estimate(&self, jam: &Jam<W>, state: &W) -> Option<u32> {
        let (distance, blockers) = self.distance_and_blockers(jam, state);
        Some(match (jam.layout.variant, jam.layout.metric) {
            (Variant::TrafficJam, Metric::Steps) => distance + blockers,
            _ => distance.min(1) + blockers,
        })
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}
