//! Going on past the first goal, along every cheapest path.

use std::collections::BTreeSet;

use super::BestFirst;
use crate::engine::{self, Limits, Status, Stop};
use crate::frontier::{Frontier, Heap, NodeId};
use crate::model::{Cost, Heuristic, Problem};

/// The states and the cost of every cheapest solution, each made when it is asked for.
///
/// A* goes on until `g + h` exceeds the optimum. With an admissible heuristic it has then examined
/// every state of every cheapest path, by a cheapest way. No path repeats a state or passes
/// through a goal.
///
/// ```
/// use puzzle_search::{engine, engine::Limits, heuristic::Zero, problem};
///
/// let streets = problem::from_fn((0, 0), |&(x, y)| [(x + 1, y), (x, y + 1)], |&at| at == (3, 2));
/// assert_eq!(engine::all_shortest_paths(&streets, Zero, &Limits::default())?.count(), 10);
/// # Ok::<(), engine::Stop>(())
/// ```
///
/// # Errors
/// If a limit is reached first, or a cost is invalid.
#[allow(clippy::type_complexity, reason = "it is a list of pairs")]
pub fn all_shortest_paths<P: Problem, H: Heuristic<P>>(
    problem: &P,
    heuristic: H,
    limits: &Limits,
) -> Result<impl Iterator<Item = (Vec<P::State>, P::Cost)> + use<P, H>, Stop> {
    let mut search = engine::astar(problem, heuristic).limits(limits);
    let goals = search.cheapest_goals()?;
    let (ways_in, nodes) = (search.ways_in(&goals)?, search.nodes);

    // A walk backwards from each goal, depth first. An entry is a node and its place on the route.
    let (mut route, mut stack) =
        (Vec::new(), goals.into_iter().map(|goal| (goal, 0)).collect::<Vec<_>>());
    Ok(std::iter::from_fn(move || {
        while let Some((node, place)) = stack.pop() {
            route.truncate(place);
            // Only free moves can lead back to a node of the route.
            let mut as_dear = route.iter().rev().take_while(|&&on| nodes[on].g == nodes[node].g);
            if as_dear.any(|&on| on == node) {
                continue;
            }
            route.push(node);
            if node == NodeId(0) {
                let states = route.iter().rev().map(|&node| nodes[node].state.clone());
                return Some((states.collect(), nodes[route[0]].g));
            }
            let ways = &ways_in[ways_in.partition_point(|&(to, _)| to < node)..];
            let ways = ways.iter().take_while(|&&(to, _)| to == node);
            stack.extend(ways.map(|&(_, from)| (from, place + 1)));
        }
        None
    }))
}

impl<P: Problem, H: Heuristic<P>> BestFirst<'_, P, H, Heap> {
    fn cheapest_goals(&mut self) -> Result<BTreeSet<NodeId>, Stop> {
        self.begin()?;
        let (mut goals, mut least) = (BTreeSet::new(), None);
        while let Some(node) = self.remove()
            && (least.is_none() || self.f(node) <= least)
        {
            let is_goal = self.problem.is_goal(&self.nodes[node].state);
            self.count_removal(node, is_goal)?;
            if is_goal {
                self.nodes[node].close();
                goals.insert(node);
                least = Some(self.nodes[node].g);
            } else {
                self.expand(node)?;
            }
        }
        goals.retain(|&goal| Some(self.nodes[goal].g) == least);
        if goals.is_empty() { self.check_nothing_was_lost().map(|()| goals) } else { Ok(goals) }
    }

    /// Each move that is the last of a cheapest way to its state, as `(to, from)`, in order.
    fn ways_in(&mut self, goals: &BTreeSet<NodeId>) -> Result<Vec<(NodeId, NodeId)>, Stop> {
        let mut ways = Vec::new();
        for from in self.nodes.ids() {
            let nodes = &self.nodes;
            if nodes[from].is_closed() && !goals.contains(&from) {
                self.problem.successors(&nodes[from].state, |_, state, cost| {
                    let is_tight =
                        |&to: &NodeId| nodes[from].g.checked_add(cost) == Some(nodes[to].g);
                    ways.extend(nodes.get(&state).filter(is_tight).map(|to| (to, from)));
                });
                self.watch.limits.check()?;
                self.nodes.account(
                    Frontier::<P::Cost>::bytes(&self.frontier) + 2 * size_of_val(ways.as_slice()),
                )?;
            }
        }
        ways.sort_unstable();
        ways.dedup();
        Stop::if_failed(self.problem).map(|()| ways)
    }

    pub(super) fn check_nothing_was_lost(&self) -> Result<(), Stop> {
        Stop::if_failed(self.problem)?;
        let status = self.tally.dropped.exhausted::<P>(self.heuristic.guarantee());
        if let Status::Stopped(stop) = status { Err(stop) } else { Ok(()) }
    }
}
