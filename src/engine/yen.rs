//! The k cheapest solutions, by Yen's algorithm.

use std::collections::BTreeMap;

use ahash::AHashMap;

use super::solution::{Step, state_bytes};
use super::{Lease, Limits, Solution, Status, Stop};
use crate::model::cost::Ordered;
use crate::model::heuristic::{self, Guarantee, greater};
use crate::model::{Cost, Heuristic, Problem};

/// How many nodes the first search of a [`Branch`] may expand. Each later one may expand four times as many.
const FIRST_NODES: u64 = 256;

/// The `k` cheapest solutions that repeat no state, cheapest first. There may be fewer than `k`.
///
/// No path passes through a goal. Two paths differ in their states: of two moves between the same
/// states, a path takes the cheaper. A solution is `optimal` if it is proven that none is cheaper.
///
/// This is Yen's algorithm. Any other path follows a known path to some state, and leaves it there.
/// A* finds the cheapest path that leaves at each state, and the cheapest of all these is the next
/// solution. So the heuristic must be admissible, or a cheap path may be missed. A long search waits
/// while another may give a cheaper path. The limits are for all the searches together.
///
/// ```
/// use puzzle_search::{engine, engine::Limits, heuristic::Zero, problem};
///
/// let doubling = problem::from_fn(2, |n: &u64| [2 * n, n + 1], |&n| n == 8);
/// let paths = engine::k_shortest_paths(&doubling, Zero, 2, &Limits::default())?;
/// assert_eq!((&paths[0].states[..], paths[0].cost), (&[2, 4, 8][..], 2));
/// assert_eq!((&paths[1].states[..], paths[1].cost), (&[2, 3, 4, 8][..], 3));
/// # Ok::<(), engine::Stop>(())
/// ```
///
/// # Errors
/// If a limit is reached first, as one must be in an endless space with fewer than `k` solutions. If
/// a cost is invalid, or the problem has failed. If fewer than `k` are found and it is not proven
/// that there are no more, because a cost overflowed or a heuristic that guarantees nothing ruled out a state.
pub fn k_shortest_paths<P: Problem, H: Heuristic<P>>(
    problem: &P,
    heuristic: H,
    k: usize,
    limits: &Limits,
) -> Result<Vec<Solution<P>>, Stop> {
    let limits = limits.started();
    let (found, queue, lease) = (Vec::new(), BTreeMap::new(), limits.budget().lease());
    let mut yen =
        Yen { problem, limits, found, queue, queued: 0, spent: 0, doubt: None, lease, bytes: 0 };
    if problem.why_unsolvable().is_none() {
        yen.push(P::Cost::ZERO, Branch::new(None, Vec::new()))?;
    }
    while yen.found.len() < k {
        let Some(((Ordered(bound), ..), mut branch)) = yen.queue.pop_first() else {
            yen.doubt.map_or(Ok(()), Err)?;
            break;
        };
        match branch.tail.take() {
            Some(tail) => yen.accept(&branch, tail)?,
            None => yen.search(branch, bound, &heuristic)?,
        }
    }
    Stop::if_failed(problem)?;

    let solution = |path: Path<P>| {
        Solution::of_steps(problem, path.states.iter(), path.steps.into_iter(), yen.limits.budget())
    };
    let mut solutions = yen.found.into_iter().map(solution).collect::<Result<Vec<_>, _>>()?;
    // Rounding errors or an overestimate can put two of them out of order.
    solutions.sort_by_key(|solution| Ordered(solution.cost));
    let cheapest = solutions.first().map(|first| first.cost);
    for solution in &mut solutions {
        if solution.states.is_empty() {
            return Err(Stop::Memory);
        }
        solution.optimal =
            Some(solution.cost) == cheapest && heuristic.guarantee() >= Guarantee::Admissible;
    }
    Ok(solutions)
}

/// A solution that was found.
struct Path<P: Problem> {
    states: Vec<P::State>,
    steps: Vec<Step<P>>,
    /// The cost from the start to each state.
    costs: Vec<P::Cost>,
    /// The index of each state.
    index: AHashMap<P::State, usize>,
}

/// The states and the steps from the state where a [`Branch`] leaves its path, to a goal.
type Tail<P> = (Vec<<P as Problem>::State>, Vec<Step<P>>);

/// The paths that follow a known path to one state, and do not go next to a `banned` state. Every
/// solution that is not yet found is in exactly one branch (Lawler, 1972).
struct Branch<P: Problem> {
    /// The index of the known path, and of the state. `None` is for all paths from the start.
    leaves: Option<(usize, usize)>,
    banned: Vec<P::State>,
    max_nodes: u64,
    /// The end of its cheapest path, once that is known.
    tail: Option<Tail<P>>,
}

impl<P: Problem> Branch<P> {
    fn new(leaves: Option<(usize, usize)>, banned: Vec<P::State>) -> Self {
        Self { leaves, banned, max_nodes: FIRST_NODES, tail: None }
    }
}

/// A lower bound; then whether the cheapest path is still unknown; then the age.
type Priority<C> = (Ordered<C>, bool, u64);

struct Yen<'p, P: Problem> {
    problem: &'p P,
    limits: Limits,
    found: Vec<Path<P>>,
    queue: BTreeMap<Priority<P::Cost>, Branch<P>>,
    queued: u64,
    /// The nodes that all searches have expanded.
    spent: u64,
    /// Why a solution may be missing.
    doubt: Option<Stop>,
    lease: Lease,
    bytes: usize,
}

impl<P: Problem> Yen<'_, P> {
    fn push(&mut self, bound: P::Cost, branch: Branch<P>) -> Result<(), Stop> {
        let tail = branch.tail.iter().flat_map(|(states, _)| states);
        self.reserve(2 * size_of::<Branch<P>>() + self.bytes_of(tail.chain(&branch.banned)))?;
        self.queued += 1;
        self.queue.insert((Ordered(bound), branch.tail.is_none(), self.queued), branch);
        Ok(())
    }

    fn bytes_of<'s>(&self, states: impl Iterator<Item = &'s P::State>) -> usize
    where
        P::State: 's,
    {
        states.map(|state| state_bytes(self.problem, state) + size_of::<Step<P>>()).sum()
    }

    fn reserve(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes += bytes;
        self.lease.resize(self.bytes)
    }

    /// Looks for the cheapest path of `branch`, and queues the branch again unless it has none.
    fn search(
        &mut self,
        mut branch: Branch<P>,
        bound: P::Cost,
        heuristic: &impl Heuristic<P>,
    ) -> Result<(), Stop> {
        let problem = self.problem;
        let root = branch.leaves.map(|(path, at)| (&self.found[path], at));
        let before = root.map_or(P::Cost::ZERO, |(path, at)| path.costs[at]);
        let start = root.map_or_else(|| problem.start(), |(path, at)| path.states[at].clone());
        let rest = Rest { problem, start, root, banned: &branch.banned };
        let has_dead_end = std::cell::Cell::new(false);
        // A closure prunes no moves. A move that a cheapest solution does not need may be needed here.
        let estimate = heuristic::from_fn(|state: &P::State| {
            let estimate = heuristic.estimate(problem, state);
            has_dead_end.set(has_dead_end.get() || estimate.is_none());
            estimate
        });
        let limits = self.limits.remaining(self.spent, Some(branch.max_nodes));
        let outcome = super::astar(&rest, estimate.admissible()).limits(&limits).run();
        self.spent += outcome.counts.expanded;
        if has_dead_end.get() && heuristic.guarantee() < Guarantee::Admissible {
            self.doubt = Some(Stop::GaveUp);
        }
        let (least, tail) = match outcome.status {
            Status::Solved(found) if found.states.is_empty() => return Err(Stop::Memory),
            Status::Solved(found) => (Some(found.cost), Some((found.states, found.actions))),
            Status::Stopped(Stop::Nodes) if outcome.counts.expanded == branch.max_nodes => {
                (Some(outcome.lower_bound), None)
            }
            Status::Stopped(Stop::Overflow) => (None, None),
            Status::Stopped(stop) => return Err(stop),
            Status::Unsolvable => return Ok(()),
        };
        let Some(least) = least.and_then(|least| before.checked_add(least)) else {
            self.doubt = Some(Stop::Overflow);
            return Ok(());
        };
        (branch.tail, branch.max_nodes) = (tail, branch.max_nodes.saturating_mul(4));
        self.push(greater(bound, least), branch)
    }

    /// Takes the cheapest path of `branch` as the next solution, and divides its other paths into new branches.
    fn accept(&mut self, branch: &Branch<P>, (mut states, mut steps): Tail<P>) -> Result<(), Stop> {
        let first = branch.leaves.map_or(0, |(_, at)| at);
        if let Some((root, _)) = branch.leaves {
            let root = &self.found[root];
            states.splice(..0, root.states[..first].iter().cloned());
            steps.splice(..0, root.steps[..first].iter().cloned());
        }
        self.reserve(3 * self.bytes_of(states.iter()))?;
        let mut costs = vec![P::Cost::ZERO];
        for (at, &(_, cost)) in steps.iter().enumerate() {
            costs.push(costs[at].checked_add(cost).ok_or(Stop::Overflow)?);
        }
        for at in first..steps.len() {
            let mut banned = if at == first { branch.banned.clone() } else { Vec::new() };
            banned.push(states[at + 1].clone());
            self.push(costs[steps.len()], Branch::new(Some((self.found.len(), at)), banned))?;
        }
        let index = states.iter().cloned().zip(0..).collect();
        self.found.push(Path { states, steps, costs, index });
        Ok(())
    }
}

/// The problem of finding the [`Tail`] of a [`Branch`].
struct Rest<'a, P: Problem> {
    problem: &'a P,
    start: P::State,
    /// The known path, and the index of `start` in it.
    root: Option<(&'a Path<P>, usize)>,
    banned: &'a [P::State],
}

impl<P: Problem> Problem for Rest<'_, P> {
    type State = P::State;
    type Action = Step<P>;
    type Cost = P::Cost;

    const CAN_FAIL: bool = P::CAN_FAIL;

    fn start(&self) -> P::State {
        self.start.clone()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.problem.is_goal(state)
    }

    fn successors(&self, state: &P::State, mut visit: impl FnMut(Step<P>, P::State, P::Cost)) {
        let banned = if *state == self.start { self.banned } else { &[] };
        self.problem.successors(state, |action, next, cost| {
            let is_behind = |(path, at): (&Path<P>, usize)| {
                path.index.get(&next).is_some_and(|&index| index <= at)
            };
            if !self.root.is_some_and(is_behind) && !banned.contains(&next) {
                visit((action, cost), next, cost);
            }
        });
    }

    fn name(&self, state: &P::State) -> String {
        self.problem.name(state)
    }

    fn heap_bytes(&self, state: &P::State) -> usize {
        self.problem.heap_bytes(state)
    }

    fn has_failed(&self) -> bool {
        self.problem.has_failed()
    }
}
