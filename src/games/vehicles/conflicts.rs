//! A faster way to the moves of a small board, which gives the same moves in the same order.
//!
//! Each step that any vehicle could ever take gets a bit, in the order in which moves are tried. A
//! vehicle at a position offers its own two, and rules out those that need a cell that it covers. So
//! one pass over the vehicles finds every legal step, with no look at the board.

#![allow(clippy::inline_always, reason = "a call costs as much as listing the moves")]

use super::layout::{Field, Layout};
use super::track::{Move, Spot, Track};
use super::words::Words;
use crate::games::cells::bits;
use crate::games::options::Metric;

/// A set of steps. Those of one vehicle in one way lie side by side, and end in an impossible one.
type Steps = u128;
const MOST_STEPS: usize = Steps::BITS as usize;
const MOST_SPOTS: usize = MOST_STEPS / 2;
/// This many bits of a state are looked up at once.
const GROUP_BITS: u32 = 6;

pub(super) struct Conflicts {
    /// The vehicles that lie side by side in a state are looked up together, from these bits on.
    shifts: Vec<u32>,
    /// For each value of those bits, the steps that they offer and those that they rule out.
    groups: Vec<[[Steps; 2]; 1 << GROUP_BITS]>,
    /// The steps into a wall, or off the board.
    impossible: Steps,
    ends: [End; MOST_STEPS],
    /// By a state's bit that the last move changed, and whether the state grew as a number: the
    /// steps that BFS has taken in another order.
    stale: [[Steps; 2]; 64],
    slides: bool,
}

/// Where a step leaves its vehicle.
#[derive(Clone, Copy, Default)]
struct End {
    vehicle: u16,
    /// The vehicle's bits of a state, and their new value.
    field: u64,
    value: u64,
}

impl Conflicts {
    /// `None` if the board is too large.
    pub(super) fn new<W: Words>(
        layout: &Layout,
        tracks: &[Track],
        spots: &[Spot<W>],
        barriers: &W,
    ) -> Option<Box<Self>> {
        if W::MOST > 1 || spots.len() > MOST_SPOTS {
            return None;
        }
        let mut ends = [End::default(); MOST_STEPS];
        let (mut by_spot, mut by_cell, mut step) = ([[0; 2]; MOST_SPOTS], [0; 64], 0);
        for ((track, range), vehicle) in tracks.iter().zip(&layout.ranges).zip(0..) {
            let (Field { shift, mask, .. }, last) = (track.field, range.end() - range.start());
            for (way, (distance, change)) in track.steps.into_iter().enumerate() {
                for offset in (0..=last).map(|nth| if distance > 0 { nth } else { last - nth }) {
                    let (spot, value) = (track.first_spot + offset, (offset as u64) << shift);
                    ends[step] =
                        End { vehicle, field: mask << shift, value: value.wrapping_add(change) };
                    by_spot[spot][0] |= 1 << step;
                    by_cell[usize::from(spots[spot].next_cells[way])] |= 1 << step;
                    step += 1;
                }
            }
        }
        let needing = |cells: &W| bits(cells.word(0)).fold(0, |all, cell| all | by_cell[cell]);
        by_spot.iter_mut().zip(spots).for_each(|(steps, spot)| steps[1] = needing(&spot.body));

        let (impossible, slides) = (needing(barriers), layout.metric == Metric::Slides);
        let (shifts, groups, stale) = (Vec::new(), Vec::new(), [[0; 2]; _]);
        let mut conflicts = Box::new(Self { shifts, groups, impossible, ends, stale, slides });
        for (track, range) in tracks.iter().zip(&layout.ranges) {
            let own = &by_spot[track.first_spot..][..range.clone().count()];
            conflicts.add_to_a_group(track.field, own);
            let stale = conflicts.stale_after(track, own);
            bits(track.field.mask << track.field.shift)
                .for_each(|bit| conflicts.stale[bit] = stale);
        }
        Some(conflicts)
    }

    /// Enters what a vehicle offers and rules out at each of its `own` spots.
    fn add_to_a_group(&mut self, Field { shift, mask, .. }: Field, own: &[[Steps; 2]]) {
        let end = shift + mask.count_ones();
        let known = self.shifts.last().copied().filter(|&first| end <= first + GROUP_BITS);
        let first = known.unwrap_or_else(|| {
            self.shifts.push(shift);
            self.groups.push([[0; 2]; _]);
            shift
        });
        for (all, value) in self.groups.last_mut().into_iter().flatten().zip(0_u64..) {
            let offset = usize::try_from(value >> (shift - first) & mask).ok();
            if let Some([offers, forbids]) = offset.and_then(|offset| own.get(offset)) {
                *all = [all[0] | offers, all[1] | forbids];
            }
        }
    }

    /// After a vehicle has gone back, and after it has gone forth, these steps lead nowhere new:
    /// - those of an earlier vehicle that keep out of its lane, as the two moves can be swapped;
    /// - its way back, and in slides its way on, as one move leads there from where it was.
    fn stale_after(&self, track: &Track, own: &[[Steps; 2]]) -> [Steps; 2] {
        let spots = own.len();
        let in_its_lane = own.iter().fold(0, |all, [_, ruled_out]| all | ruled_out);
        let earlier = (1 << (2 * track.first_spot)) - 1;
        let way = |way: usize| ((1 << spots) - 1) << (2 * track.first_spot + way * spots);
        let forth = usize::from(track.steps[1].0 > 0);
        [forth, 1 - forth].map(|opposite| {
            earlier & !in_its_lane | if self.slides { way(0) | way(1) } else { way(opposite) }
        })
    }

    #[inline(always)]
    pub(super) fn successors(&self, state: u64, visit: impl FnMut(Move, u64)) {
        let (offered, free) = self.survey(state);
        self.take(state, self.moves(offered, free), visit);
    }

    /// As [`Problem::successors_beyond`](crate::Problem::successors_beyond).
    #[inline(always)]
    pub(super) fn beyond(&self, state: u64, parent: u64, visit: impl FnMut(Move, u64)) -> usize {
        let (offered, free) = self.survey(state);
        let taken = self.stale[(state ^ parent).trailing_zeros() as usize % 64];
        let left_out = self.moves(offered, free & taken[usize::from(state > parent)]);
        self.take(state, self.moves(offered, free) & !left_out, visit);
        left_out.count_ones() as usize
    }

    /// The steps from where the vehicles are, and all steps into a free cell.
    #[inline(always)]
    fn survey(&self, state: u64) -> (Steps, Steps) {
        let (mut offered, mut ruled_out) = (0, self.impossible);
        for (shift, steps) in self.shifts.iter().zip(&self.groups) {
            let [value, ..] = (state >> shift).to_le_bytes();
            let [offers, forbids] = steps[usize::from(value) % steps.len()];
            (offered, ruled_out) = (offered | offers, ruled_out | forbids);
        }
        (offered, !ruled_out)
    }

    /// The last step of each move. A slide is a run of free steps, which an addition's carry clears.
    #[inline(always)]
    fn moves(&self, offered: Steps, free: Steps) -> Steps {
        free & if self.slides { !(free + offered) } else { offered }
    }

    #[inline(always)]
    #[allow(clippy::cast_possible_truncation, reason = "an offset has a few bits")]
    fn take(&self, state: u64, mut moves: Steps, mut visit: impl FnMut(Move, u64)) {
        while moves != 0 {
            let End { vehicle, field, value } = self.ends[moves.trailing_zeros() as usize];
            moves &= moves - 1;
            let offset = |state: u64| ((state & field) >> field.trailing_zeros()) as i16;
            let distance = offset(value) - offset(state);
            visit(Move { vehicle, distance }, state & !field | value);
        }
    }
}
