//! The states and the moves, and how they are shown and solved.

use smallvec::SmallVec;

use super::{View, Waypoints, heuristics, order};
use crate::engine::{Algorithm, Stop};
use crate::games::notation::read_runs;
use crate::puzzle::{Motion, NamedHeuristic, Picture, Puzzle, Restatement, Scenery, Stage};
use crate::{Decimal, Problem, Repeats};

/// One bit for each place. Up to 128 places need no memory on the heap.
pub(super) type Left = SmallVec<[u64; 2]>;

/// A position, and the places that are left.
#[derive(PartialEq, Eq, Hash)]
pub(in crate::games) struct State {
    pub(super) at: usize,
    pub(super) left: Left,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { at: self.at, left: Left::from_slice(&self.left) }
    }
}

impl State {
    pub(super) fn has_left(&self, place: usize) -> bool {
        self.left[place / 64] >> (place % 64) & 1 == 1
    }

    /// The index of each place that is left.
    pub(super) fn left(&self) -> impl Iterator<Item = usize> {
        self.left.iter().enumerate().flat_map(|(word, &bits)| {
            let rests = std::iter::successors(Some(bits), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * word + rest.trailing_zeros() as usize)
        })
    }
}

impl Problem for Waypoints {
    type State = State;
    /// The action of the grid or the graph.
    type Action = usize;
    type Cost = Decimal;

    fn start(&self) -> State {
        let left = self.places.chunks(64).map(|word| u64::MAX >> (64 - word.len())).collect();
        State { at: self.start, left }
    }

    fn is_goal(&self, state: &State) -> bool {
        state.left.iter().all(|&bits| bits == 0)
            && (self.goals.is_empty() || self.goals.binary_search(&state.at).is_ok())
    }

    fn successors(&self, state: &State, mut visit: impl FnMut(usize, State, Decimal)) {
        self.world.moves(state.at, &mut |action, at, cost| {
            let mut next = State { at, ..state.clone() };
            if let Ok(place) = self.places.binary_search(&at) {
                next.left[place / 64] &= !(1 << (place % 64));
            }
            visit(action, next, Decimal(cost));
        });
    }

    fn why_unsolvable(&self) -> Option<String> {
        self.why_unsolvable.clone()
    }

    fn has_unit_costs(&self) -> bool {
        self.has_unit_costs
    }

    fn repeats(&self) -> Repeats {
        Repeats::Frequent
    }

    fn heap_bytes(&self, state: &State) -> usize {
        if state.left.spilled() { size_of_val(&*state.left) } else { 0 }
    }
}

impl Waypoints {
    fn view(&self, state: &State) -> View<'_> {
        let left = state.left().map(|place| self.places[place]).collect();
        View { at: state.at, left, goals: &self.goals }
    }
}

impl Puzzle for Waypoints {
    fn draw(&self, state: &State) -> String {
        self.world.draw(&self.view(state))
    }

    fn write_file(&self, start: &State) -> String {
        self.world.write_file(&self.view(start))
    }

    fn draw_path(&self, states: &[State]) -> Option<String> {
        let nodes: Vec<_> = states.iter().map(|state| state.at).collect();
        Some(self.world.draw_path(&self.view(states.first()?), &nodes))
    }

    fn name_move(&self, action: &usize) -> String {
        self.world.name_move(*action)
    }

    fn motion(&self, action: &usize) -> Option<Motion> {
        self.world.motion(*action)
    }

    fn read_solution(&self, text: &str) -> Option<Vec<String>> {
        self.motion(&0).and_then(|_| read_runs(self, text))
    }

    fn to_json(&self, state: &State) -> String {
        self.world.to_json(&self.view(state)).to_string()
    }

    fn picture(&self, state: &State) -> Picture {
        self.world.picture(&self.view(state))
    }

    fn scenery(&self) -> Option<Scenery> {
        self.world.scenery()
    }

    fn positions(&self) -> Vec<Option<(f64, f64)>> {
        self.world.positions()
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        heuristics::all()
    }

    /// A* solves the problems of a course. It gets fewer nodes where a spanning tree takes long.
    fn plan(&self) -> Vec<Stage> {
        let nodes = (10_000_000 / (self.places.len() as u64 + 1).pow(2)).clamp(100, 20_000);
        vec![
            Stage::new(Algorithm::AStar, "mst").max_nodes(nodes),
            Stage::new(Algorithm::Anytime, "mst"),
        ]
    }

    fn rough_solution(
        &self,
        effort: u32,
        spend: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Result<Option<Vec<usize>>, Stop> {
        order::quick(self, effort, spend)
    }

    fn restatement(&self) -> Option<Restatement<'_, usize>> {
        let has_orders = self.why_unsolvable.is_none() && !self.places.is_empty();
        has_orders
            .then(|| Restatement::of_method(|limits, spend| order::cheapest(self, limits, spend)))
    }
}
