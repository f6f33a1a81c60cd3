//! Every state that can be reached, and its true distance from a goal.

mod distances;
mod graph;
mod parallel;
pub(super) mod sample;

use std::ops::Range;

use smallvec::SmallVec;

use self::graph::Graph;
use crate::engine::{
    Lease, Limits, MemoryBudget, NewNode, NodeStore, Shards, Solution, Stop, Watch, valid,
};
use crate::frontier::NodeId;
use crate::model::Problem;

/// The states that can be reached from the start, passing through goals too, and the moves
/// between them. They are numbered breadth-first, so the start is 0.
#[derive(derive_more::Debug)]
#[debug("Space({} states)", self.len())]
pub struct Space<P: Problem> {
    /// A node's `g` is its state's number.
    states: Shards<P::State, u32>,
    /// The node of each state.
    nodes: Vec<NodeId>,
    graph: Graph<P::Cost>,
    /// A [sample](Self::sample) holds the neighbours of its states too. They are numbered last,
    /// and have neither moves nor a distance.
    distances: Vec<Option<P::Cost>>,
    /// How many of `distances` are exact. In a sample, each of the rest is the cost of the best
    /// solution that is known, and so an upper bound; `None` there means that none is known.
    exact: usize,
    /// The next state on a cheapest way to a goal. A goal and a dead end are their own.
    onward: Vec<u32>,
    lease: Lease,
}

/// Expands the states that are left, and adds to the goals.
type InRounds<P> = fn(&mut Space<P>, &P, &mut Watch, &mut Vec<u32>) -> Result<(), Stop>;

impl<P: Problem> Space<P> {
    /// Enumerates the space of `problem`. The node limit is a limit on its states.
    ///
    /// # Errors
    /// If a limit is reached first, or a cost is negative or overflows.
    pub fn enumerate(problem: &P, limits: &Limits) -> Result<Self, Stop> {
        Self::enumerate_with(problem, limits, None)
    }

    /// It continues with `in_rounds`, once threads would pay.
    fn enumerate_with(
        problem: &P,
        limits: &Limits,
        in_rounds: Option<InRounds<P>>,
    ) -> Result<Self, Stop> {
        let mut watch = Watch::new(limits);
        let mut space = Self::empty(limits);
        space.intern(problem, problem.start())?;
        let (mut goals, mut children) = (Vec::new(), Vec::new());
        for number in 0_u32.. {
            if number as usize == space.len() {
                break;
            }
            check_size(space.len(), limits)?;
            if watch.is_due(number.into()) {
                watch.look(number.into())?;
                space.account()?;
                let waiting = space.len() - number as usize;
                if let Some(in_rounds) =
                    in_rounds.filter(|_| limits.wants_shards(space.len(), waiting))
                {
                    match in_rounds(&mut space, problem, &mut watch, &mut goals) {
                        // One thread needs less memory than several.
                        Err(Stop::Memory) => {
                            drop(space);
                            return Self::enumerate(problem, &watch.limits);
                        }
                        result => result?,
                    }
                    break;
                }
            }
            if problem.is_goal(space.state(number as usize)) {
                goals.try_reserve(1)?;
                goals.push(number);
            }
            space.expand_next(problem, &mut children)?;
            Stop::if_failed(problem)?;
        }
        space.account()?;
        space.measure_from(&goals, &watch.limits)?;
        space.exact = space.len();
        Ok(space)
    }

    fn empty(limits: &Limits) -> Self {
        Self {
            states: NodeStore::new(&limits.memory).into(),
            nodes: Vec::new(),
            graph: Graph::new(),
            distances: Vec::new(),
            exact: 0,
            onward: Vec::new(),
            lease: limits.memory.lease(),
        }
    }

    /// The number of `state`, and whether it is new.
    fn intern(&mut self, problem: &P, state: P::State) -> Result<(u32, bool), Stop> {
        let next = u32::try_from(self.len()).map_err(|_| Stop::Memory)?;
        let (node, is_new) = self.states.intern(NewNode::of(problem, state, next, NodeId(0)))?;
        if is_new {
            self.nodes.try_reserve(1)?;
            self.nodes.push(node);
        }
        Ok((self.states[node].g, is_new))
    }

    /// Notes the moves of the first state that has none noted. `children` is scratch space.
    fn expand_next(
        &mut self,
        problem: &P,
        children: &mut Vec<(P::State, P::Cost)>,
    ) -> Result<(), Stop> {
        let state = self.state(self.graph.len());
        problem.successors(state, |_, child, cost| children.push((child, cost)));
        let moves = children
            .drain(..)
            .map(|(child, cost)| Ok((self.intern(problem, child)?.0, valid(cost)?)));
        let moves = moves.collect::<Result<SmallVec<[_; 16]>, Stop>>()?;
        self.graph.push(moves.into_iter())
    }

    /// Charges for the moves three times: as held, while they double, and reversed in `measure_from`.
    fn account(&mut self) -> Result<(), Stop> {
        self.states.account(0)?;
        let per_state = 3 * size_of::<usize>() + size_of::<Option<P::Cost>>();
        self.lease.resize(3 * self.graph.bytes() + self.len() * per_state)
    }

    /// Finds the distances of the states whose moves are noted. It takes threads only if listing the states did.
    fn measure_from(&mut self, goals: &[u32], limits: &Limits) -> Result<(), Stop> {
        let alone = limits.clone().threads(1);
        let limits = if self.states.is_shared() { limits } else { &alone };
        (self.distances, self.onward) = self.graph.ways_to(goals, self.len(), limits)?;
        Ok(())
    }

    /// The number of states, which is at least one.
    #[must_use]
    #[allow(clippy::len_without_is_empty, reason = "it always holds the start")]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The state with this number.
    ///
    /// # Panics
    /// If there is none.
    #[must_use]
    pub fn state(&self, number: usize) -> &P::State {
        &self.states[self.nodes[number]].state
    }

    /// The number of `state`, if it can be reached.
    pub fn number(&self, state: &P::State) -> Option<usize> {
        self.states.get(state).map(|node| self.states[node].g as usize)
    }

    /// Where each move from a state leads, and what it costs, in the problem's order.
    pub fn moves(&self, number: usize) -> impl Iterator<Item = (usize, P::Cost)> {
        self.graph.moves(number).map(|(to, cost)| (to as usize, cost))
    }

    /// The cost of the cheapest way from a state to a goal, or `None` if there is none.
    #[must_use]
    pub fn distance(&self, number: usize) -> Option<P::Cost> {
        self.distances[number]
    }

    /// Whether a [checked](Self::checked) state is a goal. The problem is not asked again.
    pub(crate) fn is_goal(&self, number: usize) -> bool {
        self.distances[number].is_some() && self.onward[number] as usize == number
    }

    /// A cheapest way from a state to a goal, if there is one.
    pub fn solution(&self, problem: &P, number: usize) -> Option<Solution<P>> {
        self.distance(number)?;
        let onward = |&at: &usize| Some(self.onward[at] as usize).filter(|&next| next != at);
        let route = std::iter::successors(Some(number), onward).map(|at| self.state(at));
        let solution = Solution::along(problem, route, &MemoryBudget::default()).ok()?;
        Some(Solution { optimal: true, ..solution })
    }

    /// The numbers of the states whose exact distances are known: all, unless this is a sample.
    pub(crate) fn measured(&self) -> Range<usize> {
        0..self.exact
    }

    /// The numbers of the states whose moves are known. Those beyond the [measured](Self::measured)
    /// ones have an upper bound in place of a distance.
    pub(crate) fn checked(&self) -> Range<usize> {
        0..self.graph.len()
    }
}

fn check_size(states: usize, limits: &Limits) -> Result<(), Stop> {
    let is_too_large = limits.max_nodes.is_some_and(|most| states as u64 > most);
    if is_too_large { Err(Stop::Nodes) } else { Ok(()) }
}
