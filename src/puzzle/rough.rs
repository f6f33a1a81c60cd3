//! A game's own [rough solutions](super::Puzzle::rough_solution), before the beams of `anytime`.

use super::{Amount, AnyHeuristic, AnyPuzzle, AnyState};
use crate::engine::{Counts, Limits, Outcome, Progress, Solution, Status, Stop};
use crate::model::heuristic::Guarantee;
use crate::model::{Cost, Decimal, Heuristic, Problem};

/// An outcome, and its solution's cost with no digit lost.
pub(super) type Priced = (Outcome<AnyPuzzle>, Option<Amount>);

impl AnyPuzzle {
    /// The better of the rough solutions and of what `search` finds within the limits that are left.
    /// The first rough solution has `users_limits`, so a default time never ends a search that has none.
    pub(super) fn roughly_then(
        &self,
        heuristic: &AnyHeuristic,
        users_limits: &Limits,
        limits: &Limits,
        search: impl FnOnce(&Limits) -> Priced,
    ) -> Priced {
        let estimate = || (heuristic.estimate(self, &self.start()), heuristic.guarantee());
        let mut counts = Counts::default();
        let mut spend = |limits: &Limits, nodes| {
            limits.check()?;
            if limits.max_nodes.is_some_and(|most| counts.expanded + nodes > most) {
                return Err(Stop::Nodes);
            }
            (counts.expanded, counts.explored) = (counts.expanded + nodes, counts.explored + nodes);
            limits.report(Progress::Expanded(nodes));
            Ok(())
        };
        // Only the names are kept, as the states of a large board would fill the memory.
        let mut best: Option<(Decimal, Vec<String>)> = None;
        let mut ending = Ok(());
        for effort in (0..).take_while(|_| self.why_unsolvable().is_none()) {
            let limits = if effort == 0 { users_limits } else { limits };
            let found = self.inner.rough_solution(effort, &mut |nodes| spend(limits, nodes));
            let Ok(Some(names)) = found else {
                ending = found.map(drop);
                break;
            };
            let Some(cost) =
                self.cost_of(&names).filter(|cost| best.as_ref().is_none_or(|best| *cost < best.0))
            else {
                continue;
            };
            let (h, guarantee) = estimate();
            let lower_bound =
                h.filter(|_| guarantee >= Guarantee::Admissible).map_or(0.0, Cost::to_f64);
            limits.report(Progress::Improved { cost: cost.0, lower_bound });
            best = Some((cost, names));
            if cost.0 <= lower_bound {
                ending = Err(Stop::GaveUp);
                break;
            }
        }

        let (mut outcome, mut exact) = match ending {
            Ok(()) => {
                let rest = limits.remaining(counts.expanded, None);
                search(&announcing_below(best.as_ref().map(|best| best.0.0), 0.0, rest))
            }
            Err(stop) => (
                Outcome::new(self, Status::Stopped(stop), Counts::default(), estimate(), None),
                None,
            ),
        };
        outcome.counts += counts;
        if let Some((cost, names)) =
            best.filter(|best| outcome.solution().is_none_or(|found| best.0 < found.cost))
        {
            match self.replayed(&names, limits) {
                Ok(rough) => {
                    (outcome.status, exact) = (Status::Solved(rough), Some(Amount::of(cost)));
                }
                Err(Stop::Memory) if outcome.solution().is_some() => {}
                Err(stop) => (outcome.status, exact) = (Status::Stopped(stop), None),
            }
            outcome.raise_lower_bound(outcome.lower_bound);
        }
        (outcome, exact)
    }

    fn cost_of(&self, names: &[String]) -> Option<Decimal> {
        if self.has_unit_costs() {
            return Some(Decimal(names.len().to_f64()));
        }
        self.replayed(names, &Limits::default()).ok().map(|solution| solution.cost)
    }

    /// Nothing that the game says is taken on trust.
    pub(super) fn replayed(
        &self,
        names: &[String],
        limits: &Limits,
    ) -> Result<Solution<Self>, Stop> {
        let means = |name: &&String, action: &_| self.name_move(action) == **name;
        Solution::by(self, names.iter(), means, limits.budget())
    }

    /// Each state of `solution`, from the start to the goal. If the solution has not kept its
    /// [`states`](Solution::states), they are made one at a time by replaying its moves.
    pub fn states_of<'a>(
        &'a self,
        solution: &'a Solution<Self>,
    ) -> impl Iterator<Item = AnyState> + 'a {
        let mut actions = solution.actions.iter();
        let next = move |state: &_| self.state_after(state, &self.name_move(actions.next()?));
        let replayed =
            std::iter::successors(solution.states.is_empty().then(|| self.start()), next);
        solution.states.iter().cloned().chain(replayed)
    }

    /// The state that the move called `name` leads to from `state`, if there is such a move.
    #[must_use]
    pub fn state_after(&self, state: &AnyState, name: &str) -> Option<AnyState> {
        let mut found = None;
        self.successors(state, |action, next, _| {
            if found.is_none() && self.name_move(&action) == name {
                found = Some(next);
            }
        });
        found
    }
}

/// These limits, for a search that follows one which has found the cost `known` and the bound `proven`.
pub(super) fn announcing_below(known: Option<f64>, proven: f64, limits: Limits) -> Limits {
    let loud = limits.clone();
    limits.on_progress(move |news| match news {
        Progress::Improved { cost, .. } if known.is_some_and(|known| known <= cost) => {}
        Progress::Improved { cost, lower_bound } => {
            loud.report(Progress::Improved { cost, lower_bound: lower_bound.max(proven) });
        }
        _ => loud.report(news),
    })
}
