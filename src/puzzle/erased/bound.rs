//! One of a puzzle's own heuristics, bound to that puzzle, behind the types of `AnyPuzzle`.

use std::any::Any;
use std::sync::Arc;

use super::{AnyAction, AnyPuzzle, AnyState};
use crate::engine::{
    Closest, Held, Limits, MemoryBudget, Method, Outcome, Solution, Status, Stop, allocated,
};
use crate::model::cost::rounded_down;
use crate::model::heuristic::Guarantee;
use crate::model::{Amount, Cost, Decimal, Heuristic};
use crate::puzzle::{Context, Efforts, Error, Puzzle, Relaxation};

/// A memo of any type.
pub(super) type AnyMemo = Arc<dyn Any + Send + Sync>;

pub(crate) trait ErasedHeuristic: Send + Sync {
    /// The outcome, and the solution's cost with no digit lost.
    fn solve(&self, method: &Method, limits: &Limits) -> (Outcome<AnyPuzzle>, Option<Amount>);
    fn guarantee(&self) -> Guarantee;
    fn estimate(&self, state: &AnyState) -> Option<Decimal>;
    fn estimate_back(&self, state: &AnyState) -> Option<Decimal>;
    fn moves(&self, state: &AnyState, visit: &mut dyn FnMut(AnyAction, AnyState, Decimal));
    fn memo(&self, state: &AnyState) -> AnyMemo;
    fn update(&self, memo: &AnyMemo, by: &AnyAction, to: &AnyState) -> Option<(Decimal, AnyMemo)>;
    fn prunes(&self, memo: &AnyMemo, action: &AnyAction) -> bool;
    fn nodes_before_growth(&self) -> Option<u64>;
    fn efforts(&self) -> Option<Efforts>;
    fn grow(&mut self, is_for_anytime: bool, context: &Context) -> Result<(), Error>;
    fn relaxation(&self) -> Option<Relaxation>;
}

pub(crate) struct Bound<P, H> {
    pub(crate) puzzle: Arc<P>,
    pub(crate) heuristic: H,
    pub(crate) growth: Option<Growth<P, H>>,
}

/// The methods of a heuristic that is [`Growing`](crate::puzzle::Growing).
pub(crate) struct Growth<P, H> {
    pub(crate) nodes: fn(&H) -> Option<u64>,
    pub(crate) efforts: fn(&H, &P) -> Efforts,
    pub(crate) grown: fn(&H, &P, &Context) -> Result<H, Error>,
    pub(crate) for_anytime: fn(&H, &P, &Context) -> Result<H, Error>,
    pub(crate) relaxation: fn(&H, &P) -> Relaxation,
}

impl<P, H> ErasedHeuristic for Bound<P, H>
where
    P: Puzzle,
    H: Heuristic<P, Memo: Send + Sync + 'static> + Send + Sync,
{
    fn solve(&self, method: &Method, limits: &Limits) -> (Outcome<AnyPuzzle>, Option<Amount>) {
        erase_outcome(
            &*self.puzzle,
            method.run_fast(&*self.puzzle, &self.heuristic, limits),
            limits,
        )
    }

    fn guarantee(&self) -> Guarantee {
        self.heuristic.guarantee()
    }

    fn estimate(&self, state: &AnyState) -> Option<Decimal> {
        self.heuristic.estimate(&self.puzzle, state.get()).map(decimal)
    }

    fn estimate_back(&self, state: &AnyState) -> Option<Decimal> {
        self.heuristic.estimate_back(&self.puzzle, state.get()).map(decimal)
    }

    fn moves(&self, state: &AnyState, visit: &mut dyn FnMut(AnyAction, AnyState, Decimal)) {
        self.heuristic.moves(&self.puzzle, state.get(), |action, next, cost| {
            visit(AnyAction::new(action), AnyState::new(next), decimal(cost));
        });
    }

    fn memo(&self, state: &AnyState) -> AnyMemo {
        Arc::new(self.heuristic.memo(&self.puzzle, state.get()))
    }

    fn update(&self, memo: &AnyMemo, by: &AnyAction, to: &AnyState) -> Option<(Decimal, AnyMemo)> {
        let (estimate, memo) =
            self.heuristic.update(&self.puzzle, own(memo), by.get(), to.get())?;
        Some((decimal(estimate), Arc::new(memo)))
    }

    fn prunes(&self, memo: &AnyMemo, action: &AnyAction) -> bool {
        self.heuristic.prunes(own(memo), action.get())
    }

    fn nodes_before_growth(&self) -> Option<u64> {
        (self.growth.as_ref()?.nodes)(&self.heuristic)
    }

    fn efforts(&self) -> Option<Efforts> {
        Some((self.growth.as_ref()?.efforts)(&self.heuristic, &self.puzzle))
    }

    fn grow(&mut self, is_for_anytime: bool, context: &Context) -> Result<(), Error> {
        if let Some(growth) = &self.growth {
            let grown = if is_for_anytime { growth.for_anytime } else { growth.grown };
            self.heuristic = grown(&self.heuristic, &self.puzzle, context)?;
        }
        Ok(())
    }

    fn relaxation(&self) -> Option<Relaxation> {
        Some((self.growth.as_ref()?.relaxation)(&self.heuristic, &self.puzzle))
    }
}

fn own<M: Any>(memo: &AnyMemo) -> &M {
    memo.downcast_ref().expect("a memo goes back to the heuristic that made it")
}

fn erase_outcome<P: Puzzle>(
    puzzle: &P,
    outcome: Outcome<P>,
    limits: &Limits,
) -> (Outcome<AnyPuzzle>, Option<Amount>) {
    let exact = outcome.solution().map(|solution| Amount::of(solution.cost));
    let status = match outcome.status {
        Status::Solved(solution) => {
            erase(puzzle, solution, limits.budget()).map_or_else(Status::Stopped, Status::Solved)
        }
        Status::Unsolvable => Status::Unsolvable,
        Status::Stopped(stop) => Status::Stopped(stop),
    };
    let start_estimate = outcome.start_estimate.map(decimal);
    let lower_bound = match &status {
        Status::Solved(solution) if solution.optimal => solution.cost,
        _ => Decimal(rounded_down(outcome.lower_bound)),
    };
    let mismatch = outcome.mismatch.map(|it| it.map(AnyState::new, AnyAction::new, decimal));
    let closest = outcome
        .closest
        .and_then(|it| Closest::new(erase(puzzle, it.path, limits.budget()), decimal(it.estimate)));
    let Outcome { counts, stopped_by, .. } = outcome;
    let outcome =
        Outcome { status, counts, start_estimate, lower_bound, closest, stopped_by, mismatch };
    let cost = outcome.solution().and(exact);
    (outcome, cost)
}

/// Boxes the actions of `solution`, and its states if the budget has room for them too.
fn erase<P: Puzzle>(
    puzzle: &P,
    mut solution: Solution<P>,
    budget: &MemoryBudget,
) -> Result<Solution<AnyPuzzle>, Stop> {
    // Each lies behind two reference counts.
    let boxed = |bytes: usize| size_of::<AnyState>() + allocated(2 * size_of::<usize>() + bytes);
    let action_bytes = solution.actions.len() * boxed(size_of::<P::Action>());
    let actions_memory = budget.hold(action_bytes).or_else(|_| {
        solution.drop_states();
        budget.hold(action_bytes)
    })?;
    let bytes = |state| boxed(size_of::<P::State>()) + allocated(puzzle.heap_bytes(state));
    let states_memory = budget.hold(solution.states.iter().map(bytes).sum()).unwrap_or_else(|_| {
        solution.drop_states();
        Held::default()
    });
    Ok(Solution {
        states: solution.states.into_iter().map(AnyState::new).collect(),
        actions: solution.actions.into_iter().map(AnyAction::new).collect(),
        cost: decimal(solution.cost),
        optimal: solution.optimal,
        within_factor: solution.within_factor,
        states_memory,
        actions_memory,
    })
}

fn decimal(cost: impl Cost) -> Decimal {
    Decimal(cost.to_f64())
}
