//! The rules of a search problem: as a trait, or [as three closures](from_fn).

mod closures;

use std::hash::Hash;

pub use self::closures::{FromFn, Successor, TryFromFn, WithPredecessors, from_fn, try_from_fn};
use super::Cost;

/// One situation in a problem. Every `Clone + Eq + Hash` type is a state.
///
/// Equal states must have the same future. They may differ in what only matters for display, such
/// as the labels of interchangeable pieces, because a solution is replayed from the start.
pub trait State: Clone + Eq + Hash {}

impl<T: Clone + Eq + Hash> State for T {}

/// A start, a goal test and the moves between states.
///
/// The first three methods are all that a problem needs. The others are optional, and let a
/// search be quicker or prove more.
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
    /// A situation.
    type State: State;
    /// A move, as a solution lists it.
    type Action: Clone;
    /// The price of a move.
    type Cost: Cost;

    /// Whether it [can fail](Self::has_failed). A search then does not look ahead, which could
    /// meet an error in a state that it would never have expanded.
    const CAN_FAIL: bool = false;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// Whether `state` solves the problem.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `visit` with the action, the next state and the cost of each move from `state`,
    /// always in the same order. A search may also call it to look ahead or to replay a path, so
    /// take the work done from the outcome's counts, not from the calls.
    fn successors(
        &self,
        state: &Self::State,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    );

    /// Like [`successors`](Self::successors), for a `state` that `last` has just led to. It may
    /// leave out the move that undoes `last`, and no other. Iterative deepening uses it.
    #[inline]
    fn successors_after(
        &self,
        state: &Self::State,
        last: &Self::Action,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) {
        let _ = last;
        self.successors(state, visit);
    }

    /// Like [`successors`](Self::successors), for a `state` that breadth-first search first reached
    /// from `parent`. It may leave out states that the search must have seen, and returns how many:
    /// `parent`, the successors of `parent`, and the successors of any that `parent` lists before
    /// `state`. Where two moves can be made in either order, that is half of them or more.
    #[inline]
    fn successors_beyond(
        &self,
        state: &Self::State,
        parent: &Self::State,
        visit: impl FnMut(Self::Action, Self::State, Self::Cost),
    ) -> usize {
        let _ = parent;
        self.successors(state, visit);
        0
    }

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

    /// Whether tests such as [`testkit`](crate::testkit)'s have shown that `goals` and
    /// `predecessors` are right. Searches then do not look for a
    /// [`Mismatch`](crate::engine::Mismatch), and list fewer moves.
    #[inline]
    fn has_tested_predecessors(&self) -> bool {
        false
    }

    /// Whether states have few successors, which take nanoseconds to list and may be asked for of
    /// any state. A large A* then lists some in advance, and waits less for memory.
    #[inline]
    fn is_cheap_to_expand(&self) -> bool {
        false
    }

    /// Why no solution exists, if that can be proven without searching.
    fn why_unsolvable(&self) -> Option<String> {
        None
    }

    /// Whether every move costs exactly one. Only then is the path with the fewest moves known to
    /// be the cheapest, so that BFS and iterative deepening can call theirs optimal. They ask when
    /// they end, so it is enough that every move listed until then did.
    fn has_unit_costs(&self) -> bool {
        false
    }

    /// How often different paths meet, which decides what iterative deepening remembers.
    fn repeats(&self) -> Repeats {
        Repeats::Occasional
    }

    /// Calls `visit` with a number below 4096 for each fact that holds in `state`, such as "car 3
    /// is in column 5". `anytime` then prefers states that show a new pair of facts, which helps
    /// greatly where many moves leave the estimate unchanged.
    fn features(&self, state: &Self::State, visit: impl FnMut(usize)) {
        let _ = (state, visit);
    }

    /// What `state` is sorted by where [ties go by name](crate::frontier::TieBreak::Name): whole
    /// numbers by value, and then other names letter by letter. A puzzle has its drawing.
    fn name(&self, state: &Self::State) -> String {
        let _ = state;
        String::new()
    }

    /// The bytes that `state` owns on the heap, so that a memory limit can count them.
    fn heap_bytes(&self, state: &Self::State) -> usize {
        let _ = state;
        0
    }

    /// Whether one of these methods, or the heuristic, has met an error, which the problem keeps
    /// for its caller. The search then ends as [`Stop::Failed`](crate::engine::Stop::Failed), and
    /// claims nothing. [`try_from_fn`] does all this for closures.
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
    /// ends only if no cycle is free, and [`Problem::why_unsolvable`] knows every hopeless start.
    Rare,
    /// Iterative deepening skips a state that is already on its current path.
    Occasional,
    /// Iterative deepening also keeps a bounded transposition table, and runs on one thread.
    Frequent,
}
