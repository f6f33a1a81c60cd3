//! The moves of a board, on packed states.

use super::conflicts::Conflicts;
use super::layout::Layout;
use super::track::{Move, Spot, Track};
use super::words::Words;
use crate::games::options::Metric;
use crate::{Problem, Repeats};

/// A board as a search problem. A state holds each vehicle's position in a few bits of `W`.
pub(super) struct Jam<W> {
    pub(super) layout: Layout,
    pub(super) tracks: Vec<Track>,
    /// Each position of each vehicle; `Track::first_spot` says where a vehicle's begin.
    spots: Vec<Spot<W>>,
    /// The walls, and the cell that stands for "off the board".
    barriers: W,
    exit: usize,
    conflicts: Option<Box<Conflicts>>,
}

impl<W: Words> Problem for Jam<W> {
    type State = W;
    type Action = Move;
    type Cost = u32;

    fn start(&self) -> W {
        let mut state = W::zeroed(self.tracks.last().map_or(1, |track| track.field.word + 1));
        for (Track { field, lowest, .. }, car) in self.tracks.iter().zip(&self.layout.vehicles) {
            *state.word_mut(field.word) |= ((car.start - lowest) as u64) << field.shift;
        }
        state
    }

    #[inline]
    fn is_goal(&self, state: &W) -> bool {
        self.position(state, self.layout.target) == self.exit
    }

    #[inline]
    fn successors(&self, state: &W, mut visit: impl FnMut(Move, W, u32)) {
        match &self.conflicts {
            Some(conflicts) if W::MOST == 1 => conflicts
                .successors(state.word(0), |action, next| visit(action, W::from_word(next), 1)),
            _ => self.successors_on_the_board(state, visit),
        }
    }

    #[inline(always)]
    #[allow(clippy::inline_always, reason = "only then does it get BFS's bit instructions")]
    fn successors_beyond(&self, state: &W, from: &W, mut visit: impl FnMut(Move, W, u32)) -> usize {
        let Some(conflicts) = self.conflicts.as_ref().filter(|_| W::MOST == 1) else {
            self.successors_on_the_board(state, visit);
            return 0;
        };
        let visit = |action, next| visit(action, W::from_word(next), 1);
        conflicts.beyond(state.word(0), from.word(0), visit)
    }

    fn why_unsolvable(&self) -> Option<String> {
        let Layout { ranges, vehicles, target, .. } = &self.layout;
        (!ranges[*target].contains(&self.exit)).then(|| {
            let label = &vehicles[*target].label;
            format!("a wall, or a vehicle in its own lane, is between {label} and the exit")
        })
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn repeats(&self) -> Repeats {
        Repeats::Frequent
    }

    fn features(&self, state: &W, visit: impl FnMut(usize)) {
        self.tracks.iter().map(|track| track.spot(state)).for_each(visit);
    }

    fn heap_bytes(&self, state: &W) -> usize {
        if W::IS_BOXED { size_of_val(state.words()) } else { 0 }
    }
}

impl<W: Words> Jam<W> {
    /// Marks the occupied cells, and tries each vehicle against them.
    fn successors_on_the_board(&self, state: &W, mut visit: impl FnMut(Move, W, u32)) {
        let mut occupied = self.barriers.clone();
        for track in &self.tracks {
            let Spot { body, first_cell, .. } = &self.spots[track.spot(state)];
            if W::IS_BOXED {
                (0..track.length)
                    .for_each(|at| occupied.set(usize::from(*first_cell) + at * track.stride));
            } else {
                occupied.add_all(body);
            }
        }
        for (batch, tracks) in self.tracks.chunks(32).enumerate() {
            // Two bits a vehicle say which ways it can go. Collecting them first avoids a branch
            // misprediction for each blocked direction.
            let mut ways = 0_u64;
            for track in tracks.iter().rev() {
                let [first, second] = self.spots[track.spot(state)].next_cells;
                let is_free = |cell: u16| u64::from(!occupied.has(cell.into()));
                ways = ways << 2 | is_free(second) << 1 | is_free(first);
            }
            while ways != 0 {
                let bit = ways.trailing_zeros() as usize;
                ways &= ways - 1;
                self.drive(state, &occupied, batch * 32 + bit / 2, bit % 2, &mut visit);
            }
        }
    }

    /// Visits each place that `vehicle`, which is free to go `way`, can get to in one move.
    #[inline]
    fn drive(
        &self,
        state: &W,
        occupied: &W,
        vehicle: usize,
        way: usize,
        visit: &mut impl FnMut(Move, W, u32),
    ) {
        let track = &self.tracks[vehicle];
        let (step, change) = track.steps[way];
        #[allow(clippy::cast_possible_truncation, reason = "a board has at most 2048 vehicles")]
        let mut action = Move { vehicle: vehicle as u16, distance: 0 };
        let mut next = state.clone();
        loop {
            action.distance += step;
            let word = next.word_mut(track.field.word);
            *word = word.wrapping_add(change);
            let goes_on = self.layout.metric == Metric::Slides
                && !occupied.has(self.spots[track.spot(&next)].next_cells[way].into());
            if !goes_on {
                return visit(action, next, 1);
            }
            visit(action, next.clone(), 1);
        }
    }

    pub(super) fn new(layout: Layout) -> Self {
        let off_board = layout.rows * layout.cols;
        let set_of = |cells: &mut dyn Iterator<Item = usize>| {
            let mut set = W::zeroed(layout.cell_words());
            cells.for_each(|cell| set.set(cell));
            set
        };
        let (mut tracks, mut spots) = (Vec::new(), Vec::new());
        for (index, field) in layout.fields().into_iter().enumerate() {
            let (vehicle, range) = (&layout.vehicles[index], &layout.ranges[index]);
            let (lowest, is_forward_first) = (*range.start(), vehicle.is_vertical);
            let (forth, back) = ((1, 1 << field.shift), (-1, u64::MAX << field.shift));
            let steps = if is_forward_first { [forth, back] } else { [back, forth] };
            let (length, first_spot) = (vehicle.length, spots.len());
            let stride = if vehicle.is_vertical { layout.cols } else { 1 };
            tracks.push(Track { field, lowest, first_spot, length, stride, steps });
            for position in range.clone() {
                let behind = (position > lowest).then(|| position - 1);
                let ahead = (position < *range.end()).then(|| position + vehicle.length);
                let ends = if is_forward_first { [ahead, behind] } else { [behind, ahead] };
                let cell = |along: Option<usize>| {
                    let cell = along.map_or(off_board, |along| layout.cell(vehicle, along));
                    u16::try_from(cell).expect("a board has at most 4096 cells")
                };
                let mut cells = layout.cells(index, position);
                let body = if W::IS_BOXED { W::zeroed(0) } else { set_of(&mut cells) };
                let (first_cell, next_cells) = (cell(Some(position)), ends.map(cell));
                spots.push(Spot { body, first_cell, next_cells });
            }
        }
        let barriers = set_of(&mut layout.walls.iter().copied().chain([off_board]));
        let conflicts = Conflicts::new(&layout, &tracks, &spots, &barriers);
        Self { tracks, spots, barriers, exit: layout.exit(), conflicts, layout }
    }

    /// The board with `state` as its start.
    pub(super) fn starting_at(&self, state: &W) -> Layout {
        let mut layout = self.layout.clone();
        for (index, vehicle) in layout.vehicles.iter_mut().enumerate() {
            vehicle.start = self.position(state, index);
        }
        layout
    }

    #[inline]
    pub(super) fn position(&self, state: &W, vehicle: usize) -> usize {
        let track = &self.tracks[vehicle];
        track.lowest + track.offset(state)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Variant, read::Reader, words::Narrow};
    use super::*;
    use crate::analysis::Space;
    use crate::engine::Limits;
    use crate::puzzle::{Input, Setup};

    impl Jam<Narrow> {
        pub(crate) fn parse(board: &str, metric: &str) -> Self {
            let reader = Reader::new(Variant::RushHour, &Setup::default().with("metric", metric));
            Self::new(reader.unwrap().next(&mut Input::from_text("", board)).unwrap().unwrap())
        }
    }

    #[test]
    fn the_quick_way_gives_the_same_moves() {
        let board = "AAC-BB\n--CDDD\nXX-EG-\n-FFEG-\n-H-E-#\n-H-III";
        for metric in ["steps", "slides"] {
            let jam = Jam::parse(board, metric);
            assert!(jam.conflicts.is_some());
            let space = Space::enumerate(&jam, &Limits::default()).unwrap();
            for state in (0..space.len()).map(|number| space.state(number)) {
                let (mut quick, mut plain) = (Vec::new(), Vec::new());
                let entry = |go: Move, next: Narrow| (go.vehicle, go.distance, next.word(0));
                jam.successors(state, |go, next, _| quick.push(entry(go, next)));
                jam.successors_on_the_board(state, |go, next, _| plain.push(entry(go, next)));
                assert_eq!(quick, plain);
            }
        }
    }
}
