//! Choosing a search at run time.

mod algorithms;

use std::mem::needs_drop;

pub use self::algorithms::{Algorithm, AlgorithmInfo, HeuristicUse};
pub(crate) use self::algorithms::{Kind, Selection};
use super::indirect::Indirect;
use super::{
    BestFirst, Convention, Deepening, Details, Duplicates, FrontierKind, GoalTest, Limits,
    Observer, Outcome, Search,
};
use crate::frontier::{ByName, Frontier, Heap, Order, Priority, TieBreak};
use crate::model::heuristic::{Guarantee, Zero};
use crate::model::{Heuristic, Problem};

/// An algorithm with its settings. Those that the algorithm has no use for are ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Method {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// What weighted A* multiplies estimates by; 2 by default.
    pub weight: f64,
    /// The most moves on a path of depth-limited search; 50 by default.
    pub depth: u32,
    /// Branch and bound looks only for solutions that cost less than this.
    pub bound: Option<f64>,
    /// The nodes that beam search keeps at each depth; 10 by default.
    pub width: u32,
    /// Whether hill climbing backtracks.
    pub backtrack: bool,
    /// The seed of simulated annealing; 1 by default.
    pub seed: u32,
    /// Its first temperature; by default the start's estimate.
    pub temperature: Option<f64>,
    /// What it multiplies the temperature by after each step; 0.995 by default.
    pub cooling: f64,
    /// Which of two nodes with the same priority goes first.
    pub tie_break: TieBreak,
    /// What happens when a state is reached again.
    pub duplicates: Duplicates,
    /// When a node is tested for the goal.
    pub goal_test: GoalTest,
    /// The priority frontier; a heap by default.
    pub frontier: FrontierKind,
    /// The convention that [made it](Convention::method), which also decides what has no setting here.
    pub convention: Option<Convention>,
    /// Whether an informed algorithm is known to get the heuristic `zero`, and may use that to end sooner.
    pub(crate) is_blind: bool,
}

impl Method {
    /// `algorithm` with the default settings.
    #[must_use]
    pub fn new(algorithm: Algorithm) -> Self {
        let (tie_break, duplicates, goal_test) = Default::default();
        Self {
            algorithm,
            weight: 2.0,
            depth: 50,
            bound: None,
            width: 10,
            backtrack: false,
            seed: 1,
            temperature: None,
            cooling: super::annealing::COOLING,
            tie_break,
            duplicates,
            goal_test,
            frontier: FrontierKind::Heap,
            convention: None,
            is_blind: false,
        }
    }

    /// What its frontier is sorted by, if it has one priority queue.
    #[must_use]
    pub fn priority(&self) -> Option<Priority> {
        match self.algorithm.kind() {
            Kind::Priority(priority) => Some(priority(self)),
            _ => None,
        }
    }

    /// The value that a trace calls `f`, if it sorts any nodes by one.
    pub(crate) fn sorts_by(&self) -> Option<Priority> {
        if let Kind::Tree(_, priority) = self.algorithm.kind() {
            Some(priority)
        } else {
            self.priority()
        }
    }

    /// Whether it runs the best-first loop.
    pub(crate) fn has_frontier(&self) -> bool {
        matches!(self.algorithm.kind(), Kind::Queue | Kind::Stack | Kind::Priority(_))
    }

    /// Whether it searches from the goals too.
    pub(crate) fn has_two_frontiers(&self) -> bool {
        matches!(self.algorithm.kind(), Kind::TwoFrontiers)
    }

    /// The order of its frontier, or of its stack.
    pub(crate) fn order(&self) -> Order {
        match self.algorithm.kind() {
            Kind::Queue => Order::Fifo,
            Kind::TwoFrontiers => Order::Lowest(Priority::Total),
            _ => self.priority().map_or(Order::Lifo, Order::Lowest),
        }
    }

    /// Whether it sorts by [names](Problem::name). Without a frontier, the puzzle does the sorting.
    pub(crate) fn takes_names(&self) -> bool {
        match self.algorithm.kind() {
            Kind::Tree(Selection::Shallowest, _) => self.tie_break == TieBreak::Name,
            _ => {
                self.tie_break.is_by_name()
                    && (self.has_frontier() || self.takes_first_successor_first())
            }
        }
    }

    /// Whether it examines a node's successors from the first to the last, if their priorities are equal.
    pub(crate) fn takes_first_successor_first(&self) -> bool {
        match self.algorithm.kind() {
            Kind::Stack => self.tie_break.is_by_name() || self.tie_break == TieBreak::Listed,
            Kind::Tree(..) => !self.algorithm.info().is_random,
            other => matches!(other, Kind::Recursive),
        }
    }

    /// What a heuristic must guarantee for the solution to be optimal, if that is enough.
    pub(crate) fn optimal_with(&self) -> Option<Guarantee> {
        match (self.algorithm.kind(), self.duplicates) {
            (Kind::Recursive, _) => self.algorithm.is_informed().then_some(Guarantee::Admissible),
            (Kind::Tree(_, Priority::Total), _) => Some(Guarantee::Admissible),
            _ if (self.priority(), self.goal_test)
                != (Some(Priority::Total), GoalTest::Removed) =>
            {
                None
            }
            (_, Duplicates::Lazy | Duplicates::NoReopen) => Some(Guarantee::Consistent),
            _ => Some(Guarantee::Admissible),
        }
    }

    /// Whether it needs the [`ByName`] frontier, or sorted successors, which `run_fast` lacks.
    pub(crate) fn needs_ranking(&self) -> bool {
        self.takes_names() || (self.has_frontier() && self.takes_first_successor_first())
    }

    /// The details of its convention that apply under its other rules.
    pub(crate) fn details(&self) -> Details {
        let convention = self.convention.filter(|_| self.has_frontier());
        let is_berkeley = convention == Some(Convention::Berkeley);
        Details {
            skips_copies: is_berkeley && self.duplicates == Duplicates::Lazy,
            // aima-python replaces a frontier node only for a lower priority, and h cannot fall.
            keeps_first_path: convention == Some(Convention::Aima)
                && (self.algorithm, self.duplicates) == (Algorithm::Greedy, Duplicates::NoReopen),
            is_east_first: is_berkeley,
        }
    }

    /// Searches on this thread and shows every event to `observer`, which may be `()`. An
    /// uninformed algorithm ignores `heuristic`.
    pub fn run<P: Problem, H: Heuristic<P>>(
        &self,
        problem: &P,
        heuristic: &H,
        limits: &Limits,
        observer: impl Observer<P>,
    ) -> Outcome<P> {
        if self.algorithm.is_informed() {
            self.run_with(problem, heuristic, limits, observer)
        } else {
            self.run_with(problem, &Zero, limits, observer)
        }
    }

    /// Like [`run`](Self::run). For an uninformed algorithm, `heuristic` must be zero.
    pub(crate) fn run_with<P: Problem>(
        &self,
        problem: &P,
        heuristic: &impl Heuristic<P>,
        limits: &Limits,
        observer: impl Observer<P>,
    ) -> Outcome<P> {
        if self.has_frontier() && self.needs_ranking() {
            let frontier = ByName::new(self.order(), self.tie_break);
            return self.finish(BestFirst::new(problem, heuristic, frontier), limits, observer);
        }
        self.dispatch(problem, heuristic, limits, observer)
    }

    /// Like [`run_with`](Self::run_with), with no observer, and on several threads where that is
    /// possible. It ignores names.
    ///
    /// To keep the build short, each search is compiled once for a problem, and calls its heuristic
    /// [indirectly](Indirect). Only a heuristic that is updated from the parent's estimate is so
    /// fast that this matters, and A* and IDA* are compiled for each of those.
    pub(crate) fn run_fast<P, H>(&self, problem: &P, heuristic: &H, limits: &Limits) -> Outcome<P>
    where
        P: Problem<State: Send + Sync, Action: Send + Sync> + Sync,
        H: Heuristic<P, Memo: Send + Sync> + Sync,
    {
        if const { size_of::<H::Memo>() > 0 } {
            if self.algorithm == Algorithm::IdaStar {
                return super::ida_star(problem, heuristic).limits(limits).run_parallel();
            }
            // A state on the heap costs more to copy than to estimate.
            if const { !needs_drop::<P::State>() }
                && let Some(heap) = self.heap()
            {
                return self.finish(BestFirst::new(problem, heuristic, heap), limits, ());
            }
        }
        if self.algorithm == Algorithm::Bfs {
            let search = BestFirst::uninformed(problem, self.order());
            return self.ruled(search, limits).run_parallel();
        }
        let mut heuristic = Indirect::new(heuristic);
        heuristic.is_zero = self.is_blind || !self.algorithm.is_informed();
        let by_depth = self.algorithm == Algorithm::IterativeDeepening;
        if by_depth || self.algorithm == Algorithm::IdaStar {
            return Search::new(problem, heuristic, Deepening { by_depth })
                .limits(limits)
                .run_parallel();
        }
        self.dispatch(problem, heuristic, limits, ())
    }

    fn best_first<P: Problem>(
        &self,
        problem: &P,
        heuristic: impl Heuristic<P>,
        limits: &Limits,
        observer: impl Observer<P>,
    ) -> Outcome<P> {
        match self.heap() {
            Some(heap) => self.finish(BestFirst::new(problem, heuristic, heap), limits, observer),
            None => self.finish(BestFirst::uninformed(problem, self.order()), limits, observer),
        }
    }

    fn heap(&self) -> Option<Heap> {
        let heap = Heap::new(self.priority()?, self.tie_break);
        Some(heap.only_buckets(self.frontier == FrontierKind::Buckets))
    }

    fn finish<P: Problem>(
        &self,
        search: BestFirst<'_, P, impl Heuristic<P>, impl Frontier<P::Cost>>,
        limits: &Limits,
        observer: impl Observer<P>,
    ) -> Outcome<P> {
        self.ruled(search, limits).observer(observer).run()
    }

    fn ruled<'p, P: Problem, H, F>(
        &self,
        search: BestFirst<'p, P, H, F>,
        limits: &Limits,
    ) -> BestFirst<'p, P, H, F> {
        let search = search.duplicates(self.duplicates).goal_test(self.goal_test);
        search.details(self.details()).limits(limits)
    }
}

impl Convention {
    /// `algorithm` under this convention.
    #[must_use]
    pub fn method(self, algorithm: Algorithm) -> Method {
        let (duplicates, goal_test) = match (self, algorithm) {
            (Self::Aima, Algorithm::Bfs) => (Duplicates::Eager, GoalTest::Generated),
            (Self::Aima, Algorithm::Dfs) => (Duplicates::Eager, GoalTest::Removed),
            (Self::Aima, _) => (Duplicates::NoReopen, GoalTest::Removed),
            (Self::Berkeley | Self::Swarthmore, _) => (Duplicates::Lazy, GoalTest::Removed),
        };
        let (tie_break, convention) = (TieBreak::Fifo, Some(self));
        Method { tie_break, duplicates, goal_test, convention, ..Method::new(algorithm) }
    }
}
