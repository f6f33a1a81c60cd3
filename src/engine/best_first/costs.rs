//! Going on past the first goal, to every state.

use std::collections::BTreeMap;

use super::BestFirst;
use crate::engine::outcome::valid;
use crate::engine::store::ancestors;
use crate::engine::{self, Limits, NewNode, Round, Shards, Stop};
use crate::frontier::{Heap, NodeId};
use crate::model::cost::Ordered;
use crate::model::heuristic::Zero;
use crate::model::{Cost, Problem};

/// Threads share the nodes of one cost, so there must be at least this many on average.
const NODES_A_COST: u64 = 64;

type Dijkstra<'p, P> = BestFirst<'p, P, Zero, Heap>;
/// Does the rest of a search on several threads.
type InRounds<P> = fn(Dijkstra<'_, P>) -> Result<Costs<P>, Stop>;

/// The cost of the cheapest way from the start to every state that can be reached, goal or not.
/// It is Dijkstra's algorithm, run until no node is left.
///
/// ```
/// use puzzle_search::{engine, engine::Limits, problem};
///
/// let clock = problem::from_fn(0, |hour: &u8| [((hour + 1) % 12, 1), ((hour + 5) % 12, 2)], |_| false);
/// let costs = engine::costs_from_start(&clock, &Limits::default())?;
/// assert_eq!((costs.iter().count(), costs.to(&11), costs.to(&12)), (12, Some(5), None));
/// assert_eq!(costs.path_to(&10).unwrap(), [0, 5, 10]);
/// # Ok::<(), engine::Stop>(())
/// ```
///
/// # Errors
/// If a limit is reached first, as one must be in an endless space, or a cost is invalid, or the
/// cost of any path that is tried overflows.
pub fn costs_from_start<P: Problem>(problem: &P, limits: &Limits) -> Result<Costs<P>, Stop> {
    costs_with(problem, limits, None)
}

/// The same, on the threads of `limits`, if those have no node limit. They need more memory than one.
pub(crate) fn costs_in_parallel<P>(problem: &P, limits: &Limits) -> Result<Costs<P>, Stop>
where
    P: Problem<State: Send + Sync> + Sync,
{
    if problem.can_fail() || limits.max_nodes.is_some() {
        return costs_from_start(problem, limits);
    }
    costs_with(problem, limits, Some(in_rounds))
}

fn costs_with<P: Problem>(
    problem: &P,
    limits: &Limits,
    in_rounds: Option<InRounds<P>>,
) -> Result<Costs<P>, Stop> {
    let mut search = engine::uniform_cost(problem).starts([problem.start()]).limits(limits);
    search.begin()?;
    let (mut cost, mut costs) = (P::Cost::ZERO, 0);
    while let Some(node) = search.remove() {
        search.count_removal(node, false)?;
        search.expand(node)?;
        costs += u64::from(std::mem::replace(&mut cost, search.nodes[node].g) != cost);
        let (expanded, waiting) = (search.tally.counts.expanded, search.tally.waiting);
        if let Some(in_rounds) = in_rounds
            && search.watch.is_due(expanded)
            && expanded >= NODES_A_COST * costs
            && limits.wants_shards(search.nodes.len(), waiting.try_into().unwrap_or(usize::MAX))
        {
            return search.check_nothing_was_lost().and_then(|()| in_rounds(search));
        }
    }
    search.check_nothing_was_lost()?;
    let mut order = Vec::new();
    search.nodes.account(search.nodes.len() * size_of::<NodeId>())?;
    order.try_reserve_exact(search.nodes.len())?;
    order.extend(search.nodes.ids());
    Ok(Costs { order, nodes: search.nodes.into() })
}

/// No node can improve another of the same cost, so they are expanded together.
fn in_rounds<P>(mut search: Dijkstra<'_, P>) -> Result<Costs<P>, Stop>
where
    P: Problem<State: Send + Sync> + Sync,
{
    let (problem, limits) = (search.problem, search.watch.limits.clone());
    let (mut nodes, mut order) =
        Shards::copy(&search.nodes, |state| problem.heap_bytes(state), &limits)?;
    let mut queues = BTreeMap::<_, Vec<_>>::new();
    while let Some(node) = search.remove() {
        queues.entry(Ordered(search.nodes[node].g)).or_default().push(order[node.index()]);
    }
    let (mut watch, mut expanded) = (search.watch, search.tally.counts.expanded);
    drop(search.nodes);
    let (mut round, mut is_in_order) = (Round::new(&nodes, &limits).rerouting(), Vec::new());
    let mut is_first = |node: NodeId| {
        is_in_order.resize(is_in_order.len().max(node.index() + 1), false);
        !std::mem::replace(&mut is_in_order[node.index()], true)
    };
    for &node in &order {
        is_first(node);
    }
    while let Some((Ordered(g), queue)) = queues.pop_first() {
        let mut left = &queue[..];
        while !left.is_empty() {
            watch.look(expanded)?;
            nodes.account(4 * size_of_val(&order[..]))?;
            let count = round.expand(&mut nodes, left, &limits, &|nodes, node, piece| {
                let mut checked = Ok(Some(()));
                // A node that has found a cheaper path since was expanded earlier.
                if nodes[node].g == g {
                    problem.successors(&nodes[node].state, |_, child, cost| {
                        match valid(cost).and_then(|cost| g.checked_add(cost).ok_or(Stop::Overflow))
                        {
                            Ok(g) => piece.push(NewNode::of(problem, child, g, node), g),
                            Err(stop) => checked = Err(stop),
                        }
                    });
                }
                checked
            })?;
            (left, expanded) = (&left[count..], expanded + count as u64);
            let added = round.pieces().iter().map(|piece| &piece.added);
            for alike in added.flat_map(|added| added.chunk_by(|one, next| one.1 == next.1)) {
                let queue = queues.entry(Ordered(alike[0].1)).or_default();
                queue.try_reserve(alike.len()).and(order.try_reserve(alike.len()))?;
                let nodes = alike.iter().map(|&(node, _)| node);
                queue.extend(nodes.clone());
                order.extend(nodes.filter(|&node| is_first(node)));
            }
        }
    }
    nodes.account(size_of_val(&order[..]))?;
    Stop::if_failed(problem).map(|()| Costs { nodes, order })
}

/// The cheapest way to each state; made by [`costs_from_start`].
#[derive(derive_more::Debug)]
#[debug("Costs({} states)", self.order.len())]
pub struct Costs<P: Problem> {
    nodes: Shards<P::State, P::Cost>,
    order: Vec<NodeId>,
}

impl<P: Problem> Costs<P> {
    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    /// The cost of the way to `state`, if there is one.
    pub fn to(&self, state: &P::State) -> Option<P::Cost> {
        Some(self.nodes[self.nodes.get(state)?].g)
    }

    /// The states of that way, from the start.
    pub fn path_to(&self, state: &P::State) -> Option<Vec<P::State>> {
        let route: Vec<_> = ancestors(&self.nodes, self.nodes.get(state)?).collect();
        Some(route.into_iter().rev().map(|node| self.nodes[node].state.clone()).collect())
    }

    /// Each state and its cost, in the order in which they were first seen.
    pub fn iter(&self) -> impl Iterator<Item = (&P::State, P::Cost)> {
        self.order.iter().map(|&node| (&self.nodes[node].state, self.nodes[node].g))
    }
}
