//! Choosing a search at run time.

use std::fmt;

use super::{
    BestFirst, Convention, Duplicates, Event, GoalTest, Limits, Observer, Outcome, Progress,
};
use crate::frontier::{ByName, Frontier, Heap, Order, Priority, TieBreak};
use crate::model::cost::rounded_down;
use crate::model::heuristic::Zero;
use crate::model::{Cost, Heuristic, Problem};

/// The textbook algorithms. Each one's function in [`engine`](super) says what it guarantees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// [Breadth-first search](super::bfs).
    Bfs,
    /// [Depth-first search](super::dfs).
    Dfs,
    /// [Iterative deepening](super::iterative_deepening).
    IterativeDeepening,
    /// [Uniform-cost search](super::uniform_cost).
    UniformCost,
    /// [Greedy best-first search](super::greedy).
    Greedy,
    /// [A*](super::astar).
    AStar,
    /// [Weighted A*](super::weighted_astar).
    WeightedAStar,
    /// [IDA*](super::ida_star).
    IdaStar,
    /// [Anytime beam search](super::anytime).
    Anytime,
    /// [Bidirectional search](super::bidirectional), for a problem that names its goals.
    Bidirectional,
}

impl Algorithm {
    /// Every algorithm that works on any problem.
    pub const ALL: &[Self] = &[
        Self::Bfs,
        Self::Dfs,
        Self::IterativeDeepening,
        Self::UniformCost,
        Self::Greedy,
        Self::AStar,
        Self::WeightedAStar,
        Self::IdaStar,
        Self::Anytime,
    ];

    /// Those, and the algorithms that ask more of a problem.
    pub fn every() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().chain([Self::Bidirectional])
    }

    /// Its name on the command line and in results.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::IterativeDeepening => "iddfs",
            Self::UniformCost => "ucs",
            Self::Greedy => "greedy",
            Self::AStar => "astar",
            Self::WeightedAStar => "wastar",
            Self::IdaStar => "idastar",
            Self::Anytime => "anytime",
            Self::Bidirectional => "bidirectional",
        }
    }

    /// Whether it uses a heuristic.
    #[must_use]
    pub fn is_informed(self) -> bool {
        !matches!(self, Self::Bfs | Self::Dfs | Self::IterativeDeepening | Self::UniformCost)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The two priority frontiers, which give the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FrontierKind {
    /// A [`Heap`], for any costs.
    Heap,
    /// [`Buckets`](crate::frontier::Buckets), which refuse all but small whole numbers.
    Buckets,
}

impl FrontierKind {
    /// Both kinds.
    pub const ALL: &[Self] = &[Self::Heap, Self::Buckets];

    /// Its name on the command line.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Heap => "heap",
            Self::Buckets => "buckets",
        }
    }
}

/// An algorithm with its settings. Those that the algorithm has no use for are ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Method {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// What weighted A* multiplies estimates by; 2 by default.
    pub weight: f64,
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
}

impl Method {
    /// `algorithm` with the default settings.
    #[must_use]
    pub fn new(algorithm: Algorithm) -> Self {
        let (tie_break, duplicates, goal_test) = Default::default();
        Self {
            algorithm,
            weight: 2.0,
            tie_break,
            duplicates,
            goal_test,
            frontier: FrontierKind::Heap,
            convention: None,
        }
    }

    /// What its frontier is sorted by, if it has a priority frontier.
    #[must_use]
    pub fn priority(&self) -> Option<Priority> {
        match self.algorithm {
            Algorithm::UniformCost => Some(Priority::Cost),
            Algorithm::Greedy => Some(Priority::Estimate),
            Algorithm::AStar => Some(Priority::Total),
            Algorithm::WeightedAStar => Some(Priority::Weighted(self.weight)),
            _ => None,
        }
    }

    /// Whether it runs the best-first loop.
    pub(crate) fn has_frontier(&self) -> bool {
        self.priority().is_some() || matches!(self.algorithm, Algorithm::Bfs | Algorithm::Dfs)
    }

    /// The order of its frontier, or of its stack.
    pub(crate) fn order(&self) -> Order {
        match self.algorithm {
            Algorithm::Bfs => Order::Fifo,
            Algorithm::Bidirectional => Order::Lowest(Priority::Total),
            _ => self.priority().map_or(Order::Lifo, Order::Lowest),
        }
    }

    /// Whether it goes by [names](Problem::name). Without a frontier, that is left to the puzzle.
    pub(crate) fn takes_names(&self) -> bool {
        !matches!(self.algorithm, Algorithm::Anytime | Algorithm::Bidirectional)
            && self.tie_break.is_by_name()
    }

    /// Whether it is depth first, and examines a node's successors from the first to the last.
    pub(crate) fn takes_first_successor_first(&self) -> bool {
        match self.algorithm {
            Algorithm::Dfs => self.tie_break.is_by_name() || self.tie_break == TieBreak::Listed,
            other => matches!(other, Algorithm::IterativeDeepening | Algorithm::IdaStar),
        }
    }

    /// Whether it needs the [`ByName`] frontier, or sorted successors, which `run_fast` lacks.
    pub(crate) fn needs_ranking(&self) -> bool {
        self.takes_names() || (self.has_frontier() && self.takes_first_successor_first())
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
        match self.algorithm {
            Algorithm::IterativeDeepening => {
                super::iterative_deepening(problem).limits(limits).observer(observer).run()
            }
            Algorithm::IdaStar => {
                super::ida_star(problem, heuristic).limits(limits).observer(observer).run()
            }
            Algorithm::Anytime => {
                super::anytime(problem, heuristic).limits(limits).observer(observer).run()
            }
            Algorithm::Bidirectional => {
                super::bidirectional(problem, heuristic).limits(limits).observer(observer).run()
            }
            _ if self.needs_ranking() => {
                let frontier = ByName::new(self.order(), self.tie_break);
                if self.algorithm.is_informed() {
                    self.finish(BestFirst::new(problem, heuristic, frontier), limits, observer)
                } else {
                    self.finish(BestFirst::new(problem, Zero, frontier), limits, observer)
                }
            }
            _ => self.best_first(problem, heuristic, limits, observer),
        }
    }

    /// Searches as quickly as it can: unobserved, and on several threads where that is possible.
    /// Each better solution of `anytime` is reported to the limits. It knows no names.
    pub(crate) fn run_fast<P, H>(&self, problem: &P, h: &H, limits: &Limits) -> Outcome<P>
    where
        P: Problem<State: Send + Sync, Action: Send + Sync> + Sync,
        H: Heuristic<P, Memo: Send + Sync> + Sync,
    {
        let observer = |event: Event<'_, P>| {
            if let Event::Improved { cost, lower_bound } = event {
                let (cost, lower_bound) = (cost.to_f64(), rounded_down(lower_bound));
                limits.report(Progress::Improved { cost, lower_bound });
            }
        };
        match self.algorithm {
            Algorithm::IterativeDeepening => {
                super::iterative_deepening(problem).limits(limits).run_parallel()
            }
            Algorithm::IdaStar => super::ida_star(problem, h).limits(limits).run_parallel(),
            Algorithm::Anytime => {
                super::anytime(problem, h).limits(limits).observer(observer).run()
            }
            Algorithm::Bidirectional => super::bidirectional(problem, h).limits(limits).run(),
            _ => self.best_first(problem, h, limits, ()),
        }
    }

    fn best_first<P: Problem>(
        &self,
        problem: &P,
        h: &impl Heuristic<P>,
        limits: &Limits,
        observer: impl Observer<P>,
    ) -> Outcome<P> {
        let heap = |priority| {
            Heap::new(priority, self.tie_break).only_buckets(self.frontier == FrontierKind::Buckets)
        };
        match self.priority() {
            Some(Priority::Cost) => {
                self.finish(BestFirst::new(problem, &Zero, heap(Priority::Cost)), limits, observer)
            }
            Some(priority) => {
                self.finish(BestFirst::new(problem, h, heap(priority)), limits, observer)
            }
            None if self.algorithm == Algorithm::Dfs => {
                self.finish(super::dfs(problem), limits, observer)
            }
            None => self.finish(super::bfs(problem), limits, observer),
        }
    }

    fn finish<P: Problem>(
        &self,
        search: BestFirst<'_, P, impl Heuristic<P>, impl Frontier<P::Cost>>,
        limits: &Limits,
        observer: impl Observer<P>,
    ) -> Outcome<P> {
        let search = search.duplicates(self.duplicates).goal_test(self.goal_test);
        search.details(self.details()).limits(limits).observer(observer).run()
    }
}
