//! Another problem, whose search proves a puzzle's optimum sooner.

use crate::engine::{self, Counts, Limits, Status, Stop, Watch};
use crate::model::cost::rounded_down;
use crate::model::{Decimal, Heuristic, Problem};

/// Another problem, whose cheapest solution costs no more than the puzzle's. `A` is the puzzle's move.
pub struct Restatement<'p, A>(Box<Search<'p, A>>);

type Search<'p, A> = dyn FnOnce(&Limits) -> Finding<A> + 'p;

/// Counts some nodes, and checks the limits.
pub(crate) type Spend<'a> = dyn FnMut(u64) -> Result<(), Stop> + 'a;

pub(crate) struct Finding<A> {
    /// The moves; or else why there are none, which is `None` if there can be none.
    pub(crate) moves: Result<Vec<A>, Option<Stop>>,
    pub(crate) counts: Counts,
    pub(crate) lower_bound: Decimal,
}

impl<'p, A: 'p> Restatement<'p, A> {
    /// `problem` is searched by IDA* with `heuristic`. `moves` turns the goal that is found into the
    /// puzzle's moves, which are checked. If it gives `None`, the goal's cost is only a lower bound.
    ///
    /// Two things are not checked: the bounds of a heuristic that says that it is admissible, and
    /// that the puzzle has no solution if `problem` has none.
    pub fn new<P, H>(
        problem: P,
        heuristic: H,
        moves: impl FnOnce(&P::State) -> Option<Vec<A>> + 'p,
    ) -> Self
    where
        P: Problem<State: Send + Sync, Action: Send + Sync> + Sync + 'p,
        H: Heuristic<P, Memo: Send + Sync> + Sync + 'p,
    {
        Self(Box::new(move |limits| {
            let outcome = engine::ida_star(&problem, heuristic).limits(limits).run_parallel();
            let moves = match outcome.status {
                Status::Solved(found) => {
                    found.states.last().and_then(moves).ok_or(Some(Stop::GaveUp))
                }
                Status::Stopped(stop) => Err(Some(stop)),
                Status::Unsolvable => Err(None),
            };
            let lower_bound = Decimal(rounded_down(outcome.lower_bound));
            Finding { moves, counts: outcome.counts, lower_bound }
        }))
    }

    /// A search of the game's own. `method` is given the limits, and a function that counts some nodes and
    /// checks the limits. It returns the moves of its best solution, which are checked, and a lower bound.
    pub(crate) fn of_method(
        method: impl FnOnce(&Limits, &mut Spend<'_>) -> Result<(Vec<A>, Decimal), Stop> + 'p,
    ) -> Self {
        Self(Box::new(move |limits| {
            let (mut watch, mut counts) = (Watch::new(limits), Counts::default());
            let found = method(limits, &mut |nodes| {
                for _ in 0..nodes {
                    if watch.is_due(counts.expanded) {
                        watch.look(counts.expanded)?;
                    }
                    (counts.expanded, counts.explored) = (counts.expanded + 1, counts.explored + 1);
                }
                if nodes == 0 { watch.limits.check() } else { Ok(()) }
            });
            let lower_bound = found.as_ref().map_or(Decimal(0.0), |found| found.1);
            Finding { moves: found.map(|found| found.0).map_err(Some), counts, lower_bound }
        }))
    }

    pub(crate) fn search(self, limits: &Limits) -> Finding<A> {
        self.0(limits)
    }

    pub(super) fn named(self, name: impl Fn(&A) -> String + 'p) -> Restatement<'p, String> {
        Restatement(Box::new(move |limits| {
            let Finding { moves, counts, lower_bound } = self.0(limits);
            Finding { moves: moves.map(|all| all.iter().map(name).collect()), counts, lower_bound }
        }))
    }
}
