//! Following a list of moves from the start.

use super::{AnyPuzzle, AnyState};
use crate::engine::{Limits, Solution, Stop};
use crate::model::Problem;

impl AnyPuzzle {
    /// The solution that makes the moves called `names`. Each move and the goal are checked.
    pub(crate) fn replayed(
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
