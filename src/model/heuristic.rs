//! Estimates of the cost that remains.

#![allow(clippy::inline_always, reason = "IDA* is twice as fast with its whole step inlined")]

use super::problem::TryFromFn;
use super::{Cost, Problem};

/// What a heuristic guarantees, from least to most. A search relies on this to call its result
/// optimal. [`testkit`](crate::testkit) and `search audit` check it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Guarantee {
    /// Nothing is guaranteed.
    Unknown,
    /// It never overestimates, and never calls a solvable state a dead end.
    Admissible,
    /// It is admissible, and no move lowers the estimate by more than the move costs.
    Consistent,
}

/// An estimate of the cost of the cheapest path from a state to a goal: h(n).
///
/// Most heuristics are closures: see [`from_fn`]. Implement the trait to read the problem's own data.
/// Methods that only matter for large searches are described in [`tuning`](crate::tuning).
pub trait Heuristic<P: Problem> {
    /// Write `type Memo = ();`, unless you [update an estimate from the parent's](crate::tuning).
    type Memo: Clone + Default;

    /// The estimate for `state`, or `None` for a dead end, from which no goal can be reached.
    fn estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost>;

    /// What this heuristic guarantees.
    fn guarantee(&self) -> Guarantee {
        Guarantee::Unknown
    }

    /// The estimate of the cheapest path from the start to `state`, or `None` if there is none. A
    /// [bidirectional](crate::engine::bidirectional) search uses it, and assumes that the
    /// [`guarantee`](Self::guarantee) holds for it too. That is true of the default, which is zero.
    #[inline]
    fn estimate_back(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        let _ = (problem, state);
        Some(P::Cost::ZERO)
    }

    // The rest is for large searches, and is described in `docs/tuning.md`.

    #[doc(hidden)]
    #[inline(always)]
    fn moves(&self, problem: &P, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost))
    where
        Self: Sized,
    {
        problem.successors(state, visit);
    }

    #[doc(hidden)]
    #[inline]
    fn lists_every_move(&self) -> bool {
        false
    }

    #[doc(hidden)]
    fn memo(&self, _problem: &P, _state: &P::State) -> Self::Memo {
        Self::Memo::default()
    }

    #[doc(hidden)]
    #[inline]
    fn update(
        &self,
        problem: &P,
        _parent: &Self::Memo,
        _action: &P::Action,
        child: &P::State,
    ) -> Option<(P::Cost, Self::Memo)> {
        Some((self.estimate(problem, child)?, self.memo(problem, child)))
    }

    #[doc(hidden)]
    #[inline]
    fn prunes(&self, _parent: &Self::Memo, _action: &P::Action) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn wants_prefetch(&self) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn prefetch(&self, _parent: &Self::Memo, _action: &P::Action) {}
}

/// Methods that only call the same method of `H`.
macro_rules! forward {
    ($($name:ident($($arg:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(&self, $($arg: $type),*) -> $result {
            H::$name(self, $($arg),*)
        }
    )*};
}

impl<P: Problem, H: Heuristic<P>> Heuristic<P> for &H {
    type Memo = H::Memo;

    forward! {
        estimate(problem: &P, state: &P::State) -> Option<P::Cost>;
        estimate_back(problem: &P, state: &P::State) -> Option<P::Cost>;
        moves(problem: &P, state: &P::State, visit: impl FnMut(P::Action, P::State, P::Cost)) -> ();
        guarantee() -> Guarantee;
        lists_every_move() -> bool;
        memo(problem: &P, state: &P::State) -> H::Memo;
        update(problem: &P, memo: &H::Memo, by: &P::Action, to: &P::State) -> Option<(P::Cost, H::Memo)>;
        prunes(parent: &H::Memo, action: &P::Action) -> bool;
        wants_prefetch() -> bool;
        prefetch(parent: &H::Memo, action: &P::Action) -> ();
    }
}

/// The heuristic that is always zero. It is consistent, because no move costs less than zero.
#[derive(Clone, Copy, Debug, Default)]
pub struct Zero;

impl<P: Problem> Heuristic<P> for Zero {
    type Memo = ();

    #[inline]
    fn estimate(&self, _: &P, _: &P::State) -> Option<P::Cost> {
        Some(P::Cost::ZERO)
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }

    #[inline]
    fn lists_every_move(&self) -> bool {
        true
    }
}

/// Makes a heuristic of a closure that returns a cost, or an `Option` of one with `None` for a
/// dead end. It guarantees nothing until [`admissible`](FromFn::admissible) or
/// [`consistent`](FromFn::consistent) says otherwise.
///
/// ```
/// use puzzle_search::heuristic;
///
/// let distance_to_ten = heuristic::from_fn(|at: &u32| at.abs_diff(10)).consistent();
/// ```
pub fn from_fn<F>(estimate: F) -> FromFn<F> {
    FromFn { estimate, guarantee: Guarantee::Unknown }
}

/// A closure as a heuristic; made by [`from_fn`].
#[derive(Clone, Copy, Debug)]
pub struct FromFn<F> {
    estimate: F,
    guarantee: Guarantee,
}

impl<F> FromFn<F> {
    /// Declares [`Guarantee::Admissible`].
    #[must_use]
    pub fn admissible(self) -> Self {
        Self { guarantee: Guarantee::Admissible, ..self }
    }

    /// Declares [`Guarantee::Consistent`].
    #[must_use]
    pub fn consistent(self) -> Self {
        Self { guarantee: Guarantee::Consistent, ..self }
    }
}

impl<P, F, R> Heuristic<P> for FromFn<F>
where
    P: Problem,
    F: Fn(&P::State) -> R,
    R: Into<Option<P::Cost>>,
{
    type Memo = ();

    #[inline]
    fn estimate(&self, _: &P, state: &P::State) -> Option<P::Cost> {
        (self.estimate)(state).into()
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    #[inline]
    fn lists_every_move(&self) -> bool {
        true
    }
}

impl<S, F, G, E> TryFromFn<S, F, G, E> {
    /// A heuristic for this problem, whose error ends the search in the same way. As for
    /// [`from_fn`], the estimate is a cost or an `Option` of one.
    pub fn heuristic<R: Into<Option<<Self as Problem>::Cost>>>(
        &self,
        estimate: impl Fn(&S) -> Result<R, E>,
    ) -> FromFn<impl Fn(&S) -> Option<<Self as Problem>::Cost>>
    where
        Self: Problem,
    {
        from_fn(move |state: &S| self.attempt(|| estimate(state))?.into())
    }
}

/// The greater of two estimates. It keeps whatever both of them guarantee: the greater of two
/// lower bounds is a lower bound, and a move lowers it by no more than it lowers one of them.
pub fn max<A, B>(first: A, second: B) -> Max<A, B> {
    Max(first, second)
}

/// The greater of two heuristics; made by [`max`].
#[derive(Clone, Copy, Debug)]
pub struct Max<A, B>(A, B);

impl<P: Problem, A: Heuristic<P>, B: Heuristic<P>> Heuristic<P> for Max<A, B> {
    type Memo = (A::Memo, B::Memo);

    #[inline]
    fn estimate(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        Some(greater(self.0.estimate(problem, state)?, self.1.estimate(problem, state)?))
    }

    fn estimate_back(&self, problem: &P, state: &P::State) -> Option<P::Cost> {
        Some(greater(self.0.estimate_back(problem, state)?, self.1.estimate_back(problem, state)?))
    }

    fn guarantee(&self) -> Guarantee {
        self.0.guarantee().min(self.1.guarantee())
    }

    /// Each list has the first move of a cheapest solution, but the moves that are in both lists may
    /// not. So it takes the shorter list.
    #[inline]
    fn moves(
        &self,
        problem: &P,
        state: &P::State,
        mut visit: impl FnMut(P::Action, P::State, P::Cost),
    ) {
        if self.0.lists_every_move() {
            return self.1.moves(problem, state, visit);
        } else if self.1.lists_every_move() {
            return self.0.moves(problem, state, visit);
        }
        let (mut first, mut second) = (Vec::new(), Vec::new());
        self.0.moves(problem, state, |action, next, cost| first.push((action, next, cost)));
        self.1.moves(problem, state, |action, next, cost| second.push((action, next, cost)));
        for (action, next, cost) in std::cmp::min_by_key(first, second, Vec::len) {
            visit(action, next, cost);
        }
    }

    #[inline]
    fn lists_every_move(&self) -> bool {
        self.0.lists_every_move() && self.1.lists_every_move()
    }

    /// Each keeps the same solution: the first of the cheapest.
    #[inline]
    fn prunes(&self, (of_first, of_second): &Self::Memo, action: &P::Action) -> bool {
        self.0.prunes(of_first, action) || self.1.prunes(of_second, action)
    }

    #[inline]
    fn wants_prefetch(&self) -> bool {
        self.0.wants_prefetch() || self.1.wants_prefetch()
    }

    #[inline]
    fn prefetch(&self, (of_first, of_second): &Self::Memo, action: &P::Action) {
        self.0.prefetch(of_first, action);
        self.1.prefetch(of_second, action);
    }

    fn memo(&self, problem: &P, state: &P::State) -> Self::Memo {
        (self.0.memo(problem, state), self.1.memo(problem, state))
    }

    #[inline]
    fn update(
        &self,
        problem: &P,
        (of_first, of_second): &Self::Memo,
        action: &P::Action,
        child: &P::State,
    ) -> Option<(P::Cost, Self::Memo)> {
        let (first, first_memo) = self.0.update(problem, of_first, action, child)?;
        let (second, second_memo) = self.1.update(problem, of_second, action, child)?;
        Some((greater(first, second), (first_memo, second_memo)))
    }
}

#[inline]
pub(crate) fn greater<C: Cost>(a: C, b: C) -> C {
    if a < b { b } else { a }
}
