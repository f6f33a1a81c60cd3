//! The settings of a best-first search.

use super::{BestFirst, Tally};
use crate::engine::outcome::Dropped;
use crate::engine::solution::Actions;
use crate::engine::store::Node;
use crate::engine::{Counts, Details, Duplicates, GoalTest, Limits, NodeStore, Observer, Watch};
use crate::frontier::{Deque, Fifo, Frontier, Order};
use crate::model::heuristic::Zero;
use crate::model::{Cost, Heuristic, Problem};

impl<'p, P: Problem, H: Heuristic<P>, F: Frontier<P::Cost>> BestFirst<'p, P, H, F> {
    /// A search that examines nodes in the order of `frontier`, which must be empty.
    pub fn new(problem: &'p P, heuristic: H, frontier: F) -> Self {
        let limits = Limits::default();
        Self {
            problem,
            heuristic,
            frontier,
            observer: (),
            duplicates: Duplicates::default(),
            goal_test: GoalTest::default(),
            details: Details::default(),
            watch: Watch::new(&limits),
            nodes: NodeStore::new(&limits.memory),
            actions: Actions::new(&limits),
            children: Vec::new(),
            tally: Tally {
                starts: None,
                is_bfs: false,
                has_begun: false,
                starts_at_goal: false,
                start_estimate: None,
                counts: Counts::default(),
                waiting: 0,
                dropped: Dropped::default(),
                last_removed: None,
                closest: None,
                ending: None,
            },
        }
    }
}

impl<'p, P: Problem> BestFirst<'p, P, Zero, Fifo> {
    pub(in crate::engine) fn breadth_first(problem: &'p P) -> Self {
        let mut search = Self::new(problem, Zero, Fifo::default());
        search.tally.is_bfs = true;
        search
    }
}

impl<'p, P: Problem> BestFirst<'p, P, Zero, Deque> {
    /// BFS or DFS, as one compiled search.
    pub(in crate::engine) fn uninformed(problem: &'p P, order: Order) -> Self {
        let mut search = Self::new(problem, Zero, Deque::new(order));
        search.tally.is_bfs = order == Order::Fifo;
        search
    }
}

/// These settings are for a search that has not begun.
impl<'p, P: Problem, H, F, O> BestFirst<'p, P, H, F, O> {
    /// Begins from all of `starts` at once, in place of the problem's start. The solution begins
    /// at whichever of them is best, and the outcome's estimate is the least of theirs.
    ///
    /// ```
    /// use puzzle_search::{engine, problem};
    ///
    /// let line = problem::from_fn(0, |n: &i32| [n - 1, n + 1], |&n| n == 10);
    /// let outcome = engine::bfs(&line).starts([0, 12, 30]).run();
    /// assert_eq!(outcome.solution().unwrap().states, [12, 11, 10]);
    /// ```
    pub fn starts(mut self, starts: impl IntoIterator<Item = P::State>) -> Self {
        self.tally.starts = Some(starts.into_iter().collect());
        self
    }

    /// Sets what happens when a state is reached again.
    pub fn duplicates(self, duplicates: Duplicates) -> Self {
        Self { duplicates, ..self }
    }

    /// Sets when a node is tested for the goal.
    pub fn goal_test(self, goal_test: GoalTest) -> Self {
        Self { goal_test, ..self }
    }

    pub(in crate::engine) fn details(self, details: Details) -> Self {
        Self { details, ..self }
    }

    /// Sets the limits. The clock starts at the first step.
    pub fn limits(mut self, limits: &Limits) -> Self {
        self.nodes.use_budget(&limits.memory);
        self.actions = Actions::new(limits);
        self.watch.limits = limits.clone();
        self
    }

    /// Shows every event to `observer`.
    pub fn observer<N: Observer<P>>(self, observer: N) -> BestFirst<'p, P, H, F, N> {
        let Self { problem, heuristic, frontier, duplicates, watch, nodes, tally, .. } = self;
        let Self { actions, children, goal_test, details, .. } = self;
        BestFirst {
            problem,
            heuristic,
            frontier,
            observer,
            duplicates,
            goal_test,
            details,
            watch,
            nodes,
            actions,
            children,
            tally,
        }
    }
}

/// When a known state goes on the frontier again.
#[derive(Clone, Copy)]
pub(super) struct Revisit {
    if_cheaper: bool,
    if_no_cheaper: bool,
    if_closed: bool,
}

impl Revisit {
    pub(super) const ALWAYS: Self = Self { if_cheaper: true, if_no_cheaper: true, if_closed: true };

    #[inline]
    pub(super) fn new(duplicates: Duplicates, order: Order, details: Details) -> Self {
        let queues_copies = duplicates.queues_copies();
        Self {
            if_cheaper: queues_copies
                || !(details.keeps_first_path || matches!(order, Order::Fifo | Order::Lifo)),
            if_no_cheaper: queues_copies,
            if_closed: !matches!(duplicates, Duplicates::Lazy | Duplicates::NoReopen),
        }
    }

    #[inline]
    pub(super) fn is_worthwhile<S, C: Cost>(self, known: &Node<S, C>, g: C) -> bool {
        (self.if_no_cheaper || (self.if_cheaper && g < known.g))
            && (self.if_closed || !known.is_closed())
    }
}
