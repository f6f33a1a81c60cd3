//! The moves of a board of tiles.

#![allow(clippy::inline_always, reason = "IDA* is twice as fast with its whole step inlined")]

use super::arrangement::{Arrangement, Goal};
use super::packing::Packing;
use super::slide::Slide;
use crate::puzzle::Direction;
use crate::{Problem, Repeats};

/// A board of tiles as a search problem, with states packed into `T`.
pub(super) struct Tiles<T: Packing> {
    pub(super) goal: Arrangement,
    start: T,
    packed_goal: T,
    /// For each cell, the ways in which the blank can leave it.
    exits: Vec<Ways<T, 4>>,
    /// For each step, the ways on from its end that do not undo it.
    onwards: Vec<Ways<T, 3>>,
    why_unsolvable: Option<String>,
}

/// Slides from one cell. They have no tile yet.
struct Ways<T: Packing, const MOST: usize> {
    /// Only `count` of these are real.
    first: [(Slide, T::Swap); MOST],
    count: u16,
    blank: u16,
}

impl<T: Packing> Problem for Tiles<T> {
    type State = T;
    type Action = Slide;
    type Cost = u32;

    fn start(&self) -> T {
        self.start.clone()
    }

    #[inline]
    fn is_goal(&self, state: &T) -> bool {
        *state == self.packed_goal
    }

    #[inline(always)]
    fn successors(&self, state: &T, visit: impl FnMut(Slide, T, u32)) {
        self.exits[usize::from(state.blank())].take(state, visit);
    }

    #[inline(always)]
    fn successors_after(&self, state: &T, last: &Slide, visit: impl FnMut(Slide, T, u32)) {
        self.onwards[last.step()].take(state, visit);
    }

    fn goals(&self) -> Option<Vec<T>> {
        Some(vec![self.packed_goal.clone()])
    }

    /// Every slide can be undone.
    #[inline]
    fn predecessors(&self, state: &T, visit: impl FnMut(Slide, T, u32)) {
        self.successors(state, visit);
    }

    fn has_tested_predecessors(&self) -> bool {
        true
    }

    #[inline]
    fn is_cheap_to_expand(&self) -> bool {
        true
    }

    fn why_unsolvable(&self) -> Option<String> {
        self.why_unsolvable.clone()
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    /// The shortest cycle has twelve moves.
    #[inline]
    fn repeats(&self) -> Repeats {
        Repeats::Rare
    }

    fn heap_bytes(&self, state: &T) -> usize {
        state.heap_bytes()
    }
}

impl<T: Packing, const MOST: usize> Ways<T, MOST> {
    /// The slides that take the blank from its cell to any but `avoided`.
    fn new(board: &Arrangement, blank: usize, avoided: Option<usize>) -> Self {
        let all = Direction::ALL.into_iter().filter_map(|direction| {
            let cell = board.neighbour(blank, direction).filter(|&cell| Some(cell) != avoided)?;
            Some((Slide::new(blank, direction), T::swap(cell, blank)))
        });
        let mut round = all.clone().cycle();
        let ways = std::array::from_fn(|_| round.next().expect("a cell has two neighbours"));
        let short = |number| u16::try_from(number).expect("a board is at most 64x64");
        Self { first: ways, count: short(all.count()), blank: short(blank) }
    }

    #[inline(always)]
    fn take(&self, state: &T, mut visit: impl FnMut(Slide, T, u32)) {
        for ((slide, swap), nth) in self.first.iter().zip(1..) {
            let (tile, next) = state.slid(*swap);
            visit(slide.of(tile), next, 1);
            if nth == self.count {
                break;
            }
        }
    }
}

impl<T: Packing> Tiles<T> {
    /// The cell that the tile leaves, and the one that it enters.
    #[inline]
    pub(super) fn ends(&self, slide: Slide) -> [usize; 2] {
        [self.onwards[slide.step()].blank.into(), slide.blank()]
    }

    pub(super) fn new(start: &Arrangement, goal: &Arrangement) -> Self {
        let cells = goal.tiles.len();
        let after = |slide: Slide| {
            let [from, to] = slide.ends_on(goal).unwrap_or([0, 1]);
            Ways::new(goal, from, Some(to))
        };
        Self {
            goal: goal.clone(),
            start: T::pack(&start.tiles),
            packed_goal: T::pack(&goal.tiles),
            exits: (0..cells).map(|blank| Ways::new(goal, blank, None)).collect(),
            onwards: Slide::all(cells).map(after).collect(),
            why_unsolvable: (!start.can_reach(goal)).then(|| wrong_parity(start)),
        }
    }

    /// `state` as a plain list.
    pub(super) fn unpacked(&self, state: &T) -> Arrangement {
        Arrangement { tiles: (0..self.cells()).map(|cell| state.tile(cell)).collect(), ..self.goal }
    }

    pub(super) fn cells(&self) -> usize {
        self.goal.tiles.len()
    }
}

fn wrong_parity(start: &Arrangement) -> String {
    let is_reachable = |(_, goal): &(&str, Goal)| {
        goal.arrangement(start.rows, start.cols).is_ok_and(|goal| start.can_reach(&goal))
    };
    let others = Goal::NAMED.into_iter().filter(is_reachable).map(|(name, _)| name);
    let fault = "no sequence of moves reaches this goal (wrong parity)";
    match &*others.collect::<Vec<_>>().join(" or ") {
        "" => fault.to_owned(),
        others => format!("{fault}; the tiles can reach the goal {others}"),
    }
}
