//! The rules of a search problem: as a trait, or [as three closures](from_fn).

mod closures;

use std::hash::Hash;

pub use self::closures::{FromFn, Successor, TryFromFn, WithPredecessors, from_fn, try_from_fn};
use super::Cost;

/// A state of a problem. Every `Clone + Eq + Hash` type is a state.
///
/// Equal states must have the same future. They may differ in what only matters for display, such
/// as the labels of interchangeable pieces, because a solution is replayed from the start.
pub trait State: Clone + Eq + Hash {}

impl<T: Clone + Eq + Hash> State for T {}

/// A start, a goal test and the moves between states.
///
/// The first three methods are all that a problem needs. The other four let a search prove more.
/// Methods that only matter for large searches are described in [`tuning`](crate::tuning).
///
/// ```
/// use puzzle_search::{Problem, engine};
///
/// /// Reach a number from 1 by doubling and by adding one.
/// struct Reach(u32);
///
/// impl Problem for Reach {
///     type State = u32;
///     type Action = &'static str;
///     type Cost = u32;
///
///     fn start(&self) -> u32 {
///         1
///     }
///
///     fn is_goal(&self, number: &u32) -> bool {
///         *number == self.0
///     }
///
///     fn successors(&self, number: &u32, mut visit: impl FnMut(&'static str, u32, u32)) {
///         visit("double", number * 2, 1);
///         visit("add one", number + 1, 1);
///     }
/// }
///
/// let outcome = engine::bfs(&Reach(10)).run();
/// assert_eq!(outcome.solution().unwrap().actions, ["double", "double", "add one", "double"]);
/// ```
pub trait Problem {
    /// A state.
    type State: State;
    /// A move, as a solution lists it.
    type Action: Clone;
    /// The cost of a move.
    type Cost: Cost;

    /// The initial state.
    fn start(&self) -> Self::State;

    /// Whether `state` is a goal.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with the action, the next state and the cost of each move from `state`,
    /// always in the same order. A search may also call it to look ahead or to replay a path, so
    /// take the work done from the outcome's counts, not from the calls.
    fn successors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );

    /// Every goal state. A [bidirectional](crate::engine::bidirectional) search and a
    /// [pattern database](crate::puzzle::PatternDatabase) need these, and
    /// [`predecessors`](Self::predecessors) too.
    fn goals(&self) -> Option<Vec<Self::State>> {
        None
    }

    /// Calls `visit` with each state from which one move leads to `state`, and that move's cost. The
    /// action is only for a trace to show. It is called only if there are [`goals`](Self::goals).
    ///
    /// If every move can be undone at the same cost, say so with the body
    /// `self.successors(state, visit)`. That is never assumed: without this method, a search that
    /// needs it ends as [`Stop::OneWay`](crate::engine::Stop::OneWay).
    fn predecessors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
        let _ = (state, visit);
    }

    /// Why no solution exists, if that can be proven without searching.
    fn why_unsolvable(&self) -> Option<String> {
        None
    }

    /// Whether every move costs exactly one. Only then is the path with the fewest moves known to
    /// be the cheapest, so that BFS and iterative deepening can call theirs optimal. They ask at
    /// the end, so it only has to hold for the moves that were listed until then.
    fn has_unit_costs(&self) -> bool {
        false
    }

    // The rest is for large searches, and is described in `docs/tuning.md`.

    #[doc(hidden)]
    #[inline]
    fn successors_after(
        &self,
        state: &Self::State,
        _last: &Self::Action,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
        self.successors(state, visit);
    }

    #[doc(hidden)]
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "BFS is faster with its whole step inlined")]
    fn successors_beyond(
        &self,
        state: &Self::State,
        _parent: &Self::State,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) -> usize {
        self.successors(state, visit);
        0
    }

    #[doc(hidden)]
    #[inline]
    fn is_cheap_to_expand(&self) -> bool {
        false
    }

    #[doc(hidden)]
    #[inline]
    fn has_tested_predecessors(&self) -> bool {
        false
    }

    #[doc(hidden)]
    fn repeats(&self) -> Repeats {
        Repeats::Occasional
    }

    #[doc(hidden)]
    fn features(&self, _state: &Self::State, _visit: impl FnMut(usize)) {}

    #[doc(hidden)]
    fn name(&self, _state: &Self::State) -> String {
        String::new()
    }

    #[doc(hidden)]
    fn heap_bytes(&self, _state: &Self::State) -> usize {
        0
    }

    #[doc(hidden)]
    const CAN_FAIL: bool = false;

    /// `CAN_FAIL`, for a wrapper that knows it only at run time. Such a problem stays on its caller's thread.
    #[doc(hidden)]
    #[inline]
    fn can_fail(&self) -> bool {
        Self::CAN_FAIL
    }

    #[doc(hidden)]
    #[inline]
    fn has_failed(&self) -> bool {
        false
    }
}

/// How often a problem reaches one state by several paths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repeats {
    /// Cycles are long, so looking for them costs more than it saves. Iterative deepening then
    /// ends only if no cycle costs zero, and [`Problem::why_unsolvable`] knows every unsolvable start.
    Rare,
    /// Iterative deepening skips a state that is already on its current path.
    Occasional,
    /// Iterative deepening also keeps a bounded transposition table, and runs on one thread.
    Frequent,
}
