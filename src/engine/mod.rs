//! The searches, for any [`Problem`]. To learn how they work, read [`textbook`](crate::textbook).
//!
//! [`BestFirst`] expands whichever node its frontier gives it, so each of the first six functions
//! below is only a choice of frontier. [`DepthFirst`] is iterative deepening, and needs almost no
//! memory. [`Bidirectional`] searches forwards and backwards. [`Anytime`] is a beam search, for problems
//! that are too large to solve optimally. [`depth_limited`], [`rbfs`], [`branch_and_bound`], [`beam`],
//! [`hill_climbing`] and [`annealing`] are one short file each. A [`Method`] chooses among them all at run time.

mod annealing;
mod anytime;
mod beam;
mod best_first;
mod bidirectional;
mod branch_and_bound;
mod depth_first;
mod depth_limited;
mod hill_climbing;
mod index;
mod indirect;
mod limits;
mod method;
mod mismatch;
mod observer;
mod outcome;
mod rbfs;
mod resources;
mod rules;
mod search;
mod shards;
mod solution;
mod stop;
mod store;
mod tree;
mod watch;
mod yen;

pub use annealing::{Annealing, annealing};
pub use anytime::{Anytime, WideningBeams};
pub use beam::{Beam, beam};
pub use best_first::{BestFirst, Costs, all_shortest_paths, costs_from_start};
pub use bidirectional::{Bidirectional, TwoFrontiers};
pub use branch_and_bound::{BranchAndBound, branch_and_bound};
pub use depth_first::{Deepening, DepthFirst};
pub use depth_limited::{DepthLimited, depth_limited};
pub use hill_climbing::{HillClimbing, hill_climbing};
pub use limits::{Cancel, Limits, Progress};
pub use method::{Algorithm, AlgorithmInfo, HeuristicUse, Method};
pub use mismatch::Mismatch;
pub use observer::{Event, Fate, Observer};
pub use outcome::{Closest, Counts, Outcome, Solution, Status};
pub use rbfs::{Rbfs, rbfs};
pub use resources::{Lease, MemoryBudget};
pub use rules::{Convention, Duplicates, FrontierKind, GoalTest};
pub use search::Search;
pub use stop::Stop;
pub use yen::k_shortest_paths;

pub(crate) use best_first::costs_in_parallel;
pub(crate) use method::{Kind, Selection};
pub(crate) use mismatch::{CONFIRMING_NODES, Checker, MismatchOf};
pub(crate) use outcome::valid;
pub(crate) use resources::{Held, allocated};
pub(crate) use rules::Details;
pub(crate) use shards::{Parent, Round, Shards};
pub(crate) use store::{HASHER, NewNode, NodeStore, Slot};
pub(crate) use watch::Watch;

use crate::frontier::{Fifo, Heap, Lifo, Priority, TieBreak};
use crate::model::heuristic::Zero;
use crate::model::{Heuristic, Problem};

/// Breadth-first search. It finds a path with the fewest moves, because it examines every path of
/// one length before any longer one. That path is the cheapest if all moves cost the same.
pub fn bfs<P: Problem>(problem: &P) -> BestFirst<'_, P, Zero, Fifo> {
    BestFirst::breadth_first(problem)
}

/// Depth-first search. It finds a solution of a finite problem, because it visits no state twice,
/// but guarantees nothing about its cost.
pub fn dfs<P: Problem>(problem: &P) -> BestFirst<'_, P, Zero, Lifo> {
    BestFirst::new(problem, Zero, Lifo::default())
}

/// Uniform-cost search (Dijkstra's algorithm). It finds a cheapest path, because it examines
/// paths in order of cost.
pub fn uniform_cost<P: Problem>(problem: &P) -> BestFirst<'_, P, Zero, Heap> {
    BestFirst::new(problem, Zero, Heap::new(Priority::Cost, TieBreak::LowH))
}

/// Greedy best-first search. It expands the node with the lowest h, and so guarantees nothing
/// about the cost.
pub fn greedy<P: Problem, H: Heuristic<P>>(problem: &P, heuristic: H) -> BestFirst<'_, P, H, Heap> {
    BestFirst::new(problem, heuristic, Heap::new(Priority::Estimate, TieBreak::LowH))
}

/// A*. With an admissible heuristic it finds a cheapest path: some node of that path is always
/// in the frontier with `g + h` at most its cost, and so comes out before any more expensive goal.
pub fn astar<P: Problem, H: Heuristic<P>>(problem: &P, heuristic: H) -> BestFirst<'_, P, H, Heap> {
    BestFirst::new(problem, heuristic, Heap::new(Priority::Total, TieBreak::LowH))
}

/// Weighted A*. With an admissible heuristic its path costs at most `weight` times the optimum,
/// by A*'s argument with every estimate inflated that much.
pub fn weighted_astar<P: Problem, H: Heuristic<P>>(
    problem: &P,
    heuristic: H,
    weight: f64,
) -> BestFirst<'_, P, H, Heap> {
    BestFirst::new(problem, heuristic, Heap::new(Priority::Weighted(weight), TieBreak::LowH))
}

/// Iterative deepening. Like [`bfs`] it finds a path with the fewest moves, because it tries each
/// depth in turn.
pub fn iterative_deepening<P: Problem>(problem: &P) -> DepthFirst<'_, P, Zero> {
    Search::new(problem, Zero, Deepening { by_depth: true })
}

/// IDA*. With an admissible heuristic it finds a cheapest path, because the bound only ever rises
/// to the least `g + h` that exceeded it, which cannot be above the optimum.
pub fn ida_star<P: Problem, H: Heuristic<P>>(problem: &P, heuristic: H) -> DepthFirst<'_, P, H> {
    Search::new(problem, heuristic, Deepening { by_depth: false })
}

/// Anytime beam search. It finds better and better solutions until a limit stops it; see
/// [`Anytime`] for what it proves.
pub fn anytime<P: Problem, H: Heuristic<P>>(problem: &P, heuristic: H) -> Anytime<'_, P, H> {
    Search::new(problem, heuristic, WideningBeams)
}

/// A search from the start and from the [goals](Problem::goals) at once. With [`Zero`] it is
/// bidirectional uniform cost, and otherwise BAE* (Sadhukhan, 2012).
///
/// Each direction orders its nodes by `g + h + (g - h')`, where `h'` estimates the cost back to where
/// it began. If the estimates [in both directions](Heuristic::estimate_back) are consistent, it
/// finds a cheapest path: a path through a frontier node of each direction costs at least the mean of their
/// priorities, and the search goes on until its best meeting costs no more than that.
///
/// It checks `goals` and [`predecessors`](Problem::predecessors) against the forward methods as it
/// goes, and stops at a [`Mismatch`].
///
/// ```
/// use puzzle_search::engine::{self, Status, Stop};
/// use puzzle_search::{games, heuristic::Zero, problem, puzzle::Setup};
///
/// let tiles = games::fifteen::game().parse("8 6 7\n2 5 4\n3 0 1", &Setup::default())?;
/// let outcome = engine::bidirectional(&tiles, Zero).run();
/// assert_eq!(outcome.solution().map(|found| (found.actions.len(), found.optimal)), Some((31, true)));
///
/// let counting = problem::from_fn(0, |n: &u32| [n + 1], |&n| n == 9);
/// assert!(matches!(engine::bidirectional(&counting, Zero).run().status, Status::Stopped(Stop::OneWay)));
/// # Ok::<(), puzzle_search::puzzle::InputError>(())
/// ```
pub fn bidirectional<P: Problem, H: Heuristic<P>>(
    problem: &P,
    heuristic: H,
) -> Bidirectional<'_, P, H> {
    Search::new(problem, heuristic, TwoFrontiers { is_blind: false })
}
