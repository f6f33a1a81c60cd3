//! Problems made of closures, with no type to declare.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::{Problem, State};
use crate::model::Cost;

/// What a closure may list as a successor of a state `S`: the next state, which costs 1; `(state,
/// cost)`; or `(action, state, cost)`.
pub trait Successor<S> {
    /// The move; `()` unless one is given.
    type Action: Clone;
    /// Its cost.
    type Cost: Cost;
    /// See [`Problem::has_unit_costs`].
    const HAS_UNIT_COST: bool = false;

    /// The action, the next state and the cost.
    fn into_parts(self) -> (Self::Action, S, Self::Cost);
}

impl<S> Successor<S> for S {
    type Action = ();
    type Cost = u32;
    const HAS_UNIT_COST: bool = true;

    fn into_parts(self) -> ((), S, u32) {
        ((), self, 1)
    }
}

impl<S, C: Cost> Successor<S> for (S, C) {
    type Action = ();
    type Cost = C;

    fn into_parts(self) -> ((), S, C) {
        ((), self.0, self.1)
    }
}

impl<A: Clone, S, C: Cost> Successor<S> for (A, S, C) {
    type Action = A;
    type Cost = C;

    fn into_parts(self) -> Self {
        self
    }
}

/// Makes a problem of a start, a closure that lists a state's [successors](Successor), and a goal
/// test.
///
/// ```
/// use puzzle_search::{engine, heuristic, problem};
///
/// let doubling = problem::from_fn(1, |n: &u32| [2 * n, n + 1], |&n| n == 10);
/// assert_eq!(engine::bfs(&doubling).run().solution().unwrap().states, [1, 2, 4, 5, 10]);
///
/// let moves = |n: &u32| [("double", 2 * n, 3), ("add", n + 1, 1_u32)];
/// let priced = problem::from_fn(1, moves, |&n| n == 10);
/// let not_yet = heuristic::from_fn(|&n: &u32| u32::from(n != 10)).consistent();
/// let outcome = engine::astar(&priced, not_yet).run();
/// assert_eq!(outcome.solution().unwrap().actions, ["add", "add", "add", "add", "double"]);
/// ```
pub fn from_fn<S, F, I, G>(start: S, successors: F, is_goal: G) -> FromFn<S, F, G>
where
    F: Fn(&S) -> I,
    G: Fn(&S) -> bool,
{
    FromFn { start, successors, is_goal }
}

/// Closures as a problem; made by [`from_fn`].
#[derive(Clone, Copy, Debug)]
pub struct FromFn<S, F, G> {
    start: S,
    successors: F,
    is_goal: G,
}

impl<S: State, F, I, G> Problem for FromFn<S, F, G>
where
    F: Fn(&S) -> I,
    I: IntoIterator<Item: Successor<S>>,
    G: Fn(&S) -> bool,
{
    type State = S;
    type Action = <I::Item as Successor<S>>::Action;
    type Cost = <I::Item as Successor<S>>::Cost;

    fn start(&self) -> S {
        self.start.clone()
    }

    fn is_goal(&self, state: &S) -> bool {
        (self.is_goal)(state)
    }

    #[inline]
    fn successors(&self, state: &S, mut visit: impl FnMut(Self::Action, S, Self::Cost)) {
        let all = (self.successors)(state).into_iter().map(Successor::into_parts);
        all.for_each(|(action, next, cost)| visit(action, next, cost));
    }

    fn has_unit_costs(&self) -> bool {
        I::Item::HAS_UNIT_COST
    }
}

impl<S, F, G> FromFn<S, F, G> {
    /// Adds every goal state, and a closure that lists the moves into a state, in the form of
    /// successors. A [bidirectional](crate::engine::bidirectional) search and a
    /// [pattern database](crate::puzzle::PatternDatabase) need them. If every move can be undone at
    /// the same cost, pass the closure for the successors again.
    ///
    /// ```
    /// use puzzle_search::{engine, heuristic::Zero, problem};
    ///
    /// let turns = |hour: &u8| [(hour + 1) % 12, (hour + 11) % 12];
    /// let clock = problem::from_fn(2, turns, |&hour| hour == 9).with_predecessors([9], turns);
    /// assert_eq!(engine::bidirectional(&clock, Zero).run().solution().unwrap().cost, 5);
    /// ```
    pub fn with_predecessors<B, I>(
        self,
        goals: impl IntoIterator<Item = S>,
        predecessors: B,
    ) -> WithPredecessors<S, F, G, B>
    where
        B: Fn(&S) -> I,
    {
        WithPredecessors { forward: self, goals: goals.into_iter().collect(), predecessors }
    }
}

/// Closures as a problem that can be searched backwards; made by [`FromFn::with_predecessors`].
#[derive(Clone, Debug)]
pub struct WithPredecessors<S, F, G, B> {
    forward: FromFn<S, F, G>,
    goals: Vec<S>,
    predecessors: B,
}

impl<S: State, F, I, G, B, J> Problem for WithPredecessors<S, F, G, B>
where
    F: Fn(&S) -> I,
    I: IntoIterator<Item: Successor<S>>,
    G: Fn(&S) -> bool,
    B: Fn(&S) -> J,
    J: IntoIterator<Item = I::Item>,
{
    type State = S;
    type Action = <I::Item as Successor<S>>::Action;
    type Cost = <I::Item as Successor<S>>::Cost;

    fn start(&self) -> S {
        self.forward.start()
    }

    fn is_goal(&self, state: &S) -> bool {
        self.forward.is_goal(state)
    }

    #[inline]
    fn successors(&self, state: &S, visit: impl FnMut(Self::Action, S, Self::Cost)) {
        self.forward.successors(state, visit);
    }

    fn goals(&self) -> Option<Vec<S>> {
        Some(self.goals.clone())
    }

    #[inline]
    fn predecessors(&self, state: &S, mut visit: impl FnMut(Self::Action, S, Self::Cost)) {
        let all = (self.predecessors)(state).into_iter().map(Successor::into_parts);
        all.for_each(|(action, last, cost)| visit(action, last, cost));
    }

    fn has_unit_costs(&self) -> bool {
        self.forward.has_unit_costs()
    }
}

/// Like [`from_fn`], for closures that can fail. The first error ends the search, no closure is
/// called again, and [`result`](TryFromFn::result) gives the error back.
///
/// ```
/// use puzzle_search::{engine, problem};
///
/// let next_page = ["1", "2", "three", "4"];
/// let links = |&page: &usize| next_page[page].parse().map(|next: usize| [next]);
/// let book = problem::try_from_fn(0, links, |&page| Ok(page == 4));
/// let pages_left = book.heuristic(|&page| Ok(4 - u32::try_from(page).unwrap())).consistent();
///
/// let result = book.result(engine::astar(&book, pages_left).run());
/// assert_eq!(result.unwrap_err(), "three".parse::<usize>().unwrap_err());
/// ```
pub fn try_from_fn<S, F, I, G, E>(start: S, successors: F, is_goal: G) -> TryFromFn<S, F, G, E>
where
    F: Fn(&S) -> Result<I, E>,
    G: Fn(&S) -> Result<bool, E>,
{
    let closures = FromFn { start, successors, is_goal };
    TryFromFn { closures, has_failed: AtomicBool::new(false), error: Mutex::new(None) }
}

/// Closures that can fail, as a problem; made by [`try_from_fn`].
#[derive(Debug)]
pub struct TryFromFn<S, F, G, E> {
    closures: FromFn<S, F, G>,
    has_failed: AtomicBool,
    error: Mutex<Option<E>>,
}

impl<S, F, G, E> TryFromFn<S, F, G, E> {
    /// `outcome`, unless a closure failed in getting it. The problem can then be searched again.
    ///
    /// # Errors
    /// The first error of any closure since the last call.
    pub fn result<T>(&self, outcome: T) -> Result<T, E> {
        self.has_failed.store(false, Relaxed);
        self.error.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(outcome), Err)
    }

    pub(in crate::model) fn attempt<T>(&self, call: impl FnOnce() -> Result<T, E>) -> Option<T> {
        let keep = |error| {
            self.error.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(error);
            self.has_failed.store(true, Relaxed);
        };
        (!self.has_failed.load(Relaxed)).then(call)?.map_err(keep).ok()
    }
}

impl<S: State, F, I, G, E> Problem for TryFromFn<S, F, G, E>
where
    F: Fn(&S) -> Result<I, E>,
    I: IntoIterator<Item: Successor<S>>,
    G: Fn(&S) -> Result<bool, E>,
{
    type State = S;
    type Action = <I::Item as Successor<S>>::Action;
    type Cost = <I::Item as Successor<S>>::Cost;
    const CAN_FAIL: bool = true;

    fn start(&self) -> S {
        self.closures.start.clone()
    }

    fn is_goal(&self, state: &S) -> bool {
        self.attempt(|| (self.closures.is_goal)(state)) == Some(true)
    }

    fn successors(&self, state: &S, mut visit: impl FnMut(Self::Action, S, Self::Cost)) {
        let all = self.attempt(|| (self.closures.successors)(state)).into_iter().flatten();
        all.map(Successor::into_parts).for_each(|(action, next, cost)| visit(action, next, cost));
    }

    fn has_unit_costs(&self) -> bool {
        I::Item::HAS_UNIT_COST
    }

    fn has_failed(&self) -> bool {
        self.has_failed.load(Relaxed)
    }
}
