//! A pattern: the board with only some of the vehicles, solved exactly from every state.

use std::collections::VecDeque;

use super::table::{DistanceTable, FARTHEST, STATE_BITS};
use crate::engine::{self, Limits, Status, Stop};
use crate::games::options::Metric;
use crate::games::vehicles::layout::{Field, Layout};
use crate::games::vehicles::rules::Jam;
use crate::games::vehicles::track::Move;
use crate::games::vehicles::words::Words;
use crate::{Cost, Problem, heuristic, problem};

/// States, each with its distance.
type Queue = VecDeque<(u64, u8)>;

pub(super) struct Pattern<W> {
    /// Which of the real board's vehicles it keeps, in their order there.
    pub(super) kept: Vec<usize>,
    /// Whether each of those pays for its moves here. The others are only in the way.
    pays: Vec<bool>,
    small: Jam<W>,
    /// For each kept vehicle, its field in a real state, and its shift in a state of this board.
    fields: Vec<(Field, u32)>,
    table: DistanceTable,
}

impl<W: Words> Pattern<W> {
    /// Solves the board of the vehicles `kept`, or returns `None` if it has over `most` states.
    pub(super) fn solve(
        jam: &Jam<W>,
        mut kept: Vec<usize>,
        pays: &[bool],
        most: usize,
        limits: &Limits,
    ) -> Result<Option<Self>, Stop> {
        kept.sort_unstable();
        let small = Jam::new(jam.layout.keeping(&kept));
        let last = small.tracks[kept.len() - 1].field;
        if last.word > 0 || last.shift + last.mask.count_ones() > STATE_BITS {
            return Ok(None);
        }
        let real = kept.iter().map(|&vehicle| jam.tracks[vehicle].field);
        let fields = real.zip(small.tracks.iter().map(|track| track.field.shift)).collect();
        let pays = kept.iter().map(|&vehicle| pays[vehicle]).collect();
        let mut pattern = Self { kept, pays, small, fields, table: DistanceTable::new(limits) };
        let Some(goals) = pattern.enumerate(most, limits)? else { return Ok(None) };
        pattern.measure(goals, limits)?;
        Ok(Some(pattern))
    }

    /// Enters every reachable state, and returns the goals among them.
    fn enumerate(&mut self, most: usize, limits: &Limits) -> Result<Option<Queue>, Stop> {
        // Steps reach all that slides do, with fewer successors.
        let steps = Jam::<W>::new(Layout { metric: Metric::Steps, ..self.small.layout.clone() });
        let start = steps.start().word(0);
        let (mut queue, mut goals, mut moves) = (VecDeque::from([start]), Queue::new(), Vec::new());
        self.table.insert(start)?;
        while let Some(state) = queue.pop_front() {
            if self.table.len() > most {
                return Ok(None);
            }
            if self.table.len().is_multiple_of(64) {
                limits
                    .building("the vehicles' tables", self.table.len().to_f64() / most.to_f64())?;
            }
            if steps.is_goal(&W::from_word(state)) {
                goals.push_back((state, 0));
            }
            self.list_moves(&steps, state, &mut moves);
            for &(_, next) in &moves {
                if self.table.insert(next)? {
                    queue.push_back(next);
                }
            }
        }
        Ok(Some(goals))
    }

    /// Breadth-first search from the goals, with free moves put at the front of the queue. Every
    /// move can be undone, so the distance from a goal is the distance to one.
    fn measure(&mut self, mut queue: Queue, limits: &Limits) -> Result<(), Stop> {
        for &(goal, _) in &queue {
            self.table.lower(goal, 0);
        }
        let mut moves = Vec::new();
        while let Some((state, distance)) = queue.pop_front() {
            if queue.len().is_multiple_of(256) {
                limits.check()?;
            }
            self.list_moves(&self.small, state, &mut moves);
            for &(action, next) in &moves {
                let pays = self.pays[usize::from(action.vehicle)];
                let through = (distance + u8::from(pays)).min(FARTHEST);
                match (self.table.lower(next, through), pays) {
                    (true, true) => queue.push_back((next, through)),
                    (true, false) => queue.push_front((next, through)),
                    (false, _) => {}
                }
            }
        }
        Ok(())
    }

    /// Lists the moves from `state`, and starts loading the entry of each.
    #[inline]
    fn list_moves(&self, jam: &Jam<W>, state: u64, moves: &mut Vec<(Move, u64)>) {
        moves.clear();
        jam.successors(&W::from_word(state), |action, next, _| {
            self.table.prefetch(next.word(0));
            moves.push((action, next.word(0)));
        });
    }

    /// What a real state is in this board. It also starts loading that state's entry.
    #[inline]
    pub(super) fn project(&self, state: &W) -> u64 {
        let part = |(field, shift): &(Field, u32)| {
            (state.word(field.word) >> field.shift & field.mask) << shift
        };
        let projected = self.fields.iter().map(part).sum();
        self.table.prefetch(projected);
        projected
    }

    /// The distance of a projected state, or `None` if no goal can be reached from it.
    #[inline]
    pub(super) fn distance(&self, projected: u64) -> Option<u32> {
        self.table.distance(projected).map(u32::from)
    }

    /// The cells that the vehicles sweep in one cheapest solution, in order, with repeats.
    pub(super) fn swept_cells(&self, limits: &Limits) -> Result<Vec<usize>, Stop> {
        let remaining = heuristic::from_fn(|state: &W| self.distance(state.word(0)));
        let own_limits = Limits::default().memory(limits.budget().clone());
        // Only the moves that lie on cheapest solutions.
        let onward = |state: &W| {
            let (distance, mut moves) = (self.distance(state.word(0)), Vec::new());
            self.small.successors(state, |action, next, cost| {
                let price = u32::from(self.pays[usize::from(action.vehicle)]);
                if self.distance(next.word(0)).map(|rest| rest + price) == distance {
                    moves.push((action, next, cost));
                }
            });
            moves
        };
        let cheapest = problem::from_fn(self.small.start(), onward, |at| self.small.is_goal(at));
        let outcome = engine::greedy(&cheapest, remaining).limits(&own_limits).run();
        if matches!(outcome.status, Status::Stopped(Stop::Memory)) {
            return Err(Stop::Memory);
        }
        let Some(solution) = outcome.solution() else { return Ok(Vec::new()) };
        let swept = solution.states.windows(2).zip(&solution.actions).flat_map(|(pair, action)| {
            let vehicle = usize::from(action.vehicle);
            let [from, to] = [&pair[0], &pair[1]].map(|state| self.small.position(state, vehicle));
            (from.min(to)..=from.max(to)).flat_map(move |at| self.small.layout.cells(vehicle, at))
        });
        Ok(swept.collect())
    }
}
