//! Heuristics that are admissible only because they say nothing.

use std::sync::OnceLock;

use crate::lab::audit::TrueDistances;
use crate::puzzle::{AnyHeuristic, Context};
use crate::{Decimal, Heuristic};

/// What is needed to tell whether a heuristic is trivial on one puzzle.
pub(super) struct Triviality {
    /// The states that were checked and are not goals.
    states: Vec<usize>,
    cheapest_move: OnceLock<f64>,
    /// The estimates of the game's own heuristics that are trivial here, but for `zero`.
    excused: OnceLock<Vec<Vec<Option<Decimal>>>>,
}

impl Triviality {
    pub(super) fn new(truth: &TrueDistances) -> Self {
        let states = truth.space.measured().filter(|&at| !truth.space.is_goal(at)).collect();
        Self { states, cheapest_move: OnceLock::new(), excused: OnceLock::new() }
    }

    /// Whether `estimates` are the same on every state that is not a goal, or all below the cost of
    /// the cheapest move. A* then learns no more than from the goal test.
    ///
    /// `None` if this puzzle cannot tell: it has no solution, or the estimates are the true distances,
    /// or they are those of one of the game's own heuristics.
    pub(super) fn of(
        &self,
        estimates: &[Option<Decimal>],
        truth: &TrueDistances,
        context: &Context,
    ) -> Option<bool> {
        let values: Vec<_> = self.states.iter().map(|&at| estimates[at]).collect();
        if !self.says_nothing(&values, truth) {
            return Some(false);
        }
        let TrueDistances { puzzle, space, .. } = truth;
        let excused = || {
            let own = puzzle.heuristics().into_iter().filter(|info| !info.needs_table);
            let own = own.filter_map(|info| puzzle.heuristic(&info.name.into(), context).ok());
            let states = || self.states.iter().map(|&at| space.state(at));
            let values = |h: AnyHeuristic| states().map(|it| h.estimate(puzzle, it)).collect();
            let is_zero = |values: &[_]| values.iter().all(|&it| it == Some(Decimal(0.0)));
            let is_excused = |values: &Vec<_>| self.says_nothing(values, truth) && !is_zero(values);
            own.map(values).filter(is_excused).collect()
        };
        let distances = self.states.iter().map(|&at| space.distance(at));
        let cannot_tell = distances.clone().all(|distance| distance.is_none())
            || distances.eq(values.iter().copied())
            || self.excused.get_or_init(excused).contains(&values);
        (!cannot_tell).then_some(true)
    }

    fn says_nothing(&self, values: &[Option<Decimal>], truth: &TrueDistances) -> bool {
        let cheapest = *self.cheapest_move.get_or_init(|| {
            let moves = self.states.iter().flat_map(|&at| truth.space.moves(at));
            moves.map(|(_, cost)| cost.0).fold(f64::INFINITY, f64::min)
        });
        values.windows(2).all(|pair| pair[0] == pair[1])
            || values.iter().all(|value| value.is_some_and(|it| it.0 < cheapest))
    }
}
