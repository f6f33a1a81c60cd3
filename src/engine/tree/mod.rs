//! What depth-limited search, RBFS, branch and bound, beam search, hill climbing and simulated annealing
//! share. Each of them keeps its own frontier, and tells a [`TreeSearch`] what it does. That counts the
//! nodes, keeps the limits, informs the observer and makes the outcome.

mod node;

use std::cell::Cell;
use std::rc::Rc;

use self::node::NodeData;
pub(super) use self::node::{Node, Path, sort};
use super::outcome::{Closest, Dropped, is_closer, valid};
use super::solution::{Step, state_bytes};
use super::{Counts, Event, Fate, Lease, Observer, Outcome, Search, Solution, Status, Stop, Watch};
use crate::frontier::Score;
use crate::model::heuristic::{Guarantee, greater};
use crate::model::{Cost, Heuristic, Problem};

/// A node's reference counts and allocation, and its places in a frontier and a set that may double.
const BYTES_BESIDE_A_NODE: usize = 128;

/// An action, the state that it leads to, and its cost.
pub(super) type Move<P> = (<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);

pub(super) struct TreeSearch<'p, P: Problem, H, O> {
    pub(super) problem: &'p P,
    heuristic: H,
    observer: O,
    watch: Watch,
    lease: Lease,
    counts: Counts,
    dropped: Dropped,
    /// Whether `g` is the number of moves, and not their cost.
    pub(super) counts_moves: bool,
    start_estimate: Option<P::Cost>,
    /// How many nodes have entered the frontier, and how many are in it.
    added: usize,
    waiting: u64,
    counter: Rc<()>,
    /// The node with the lowest estimate.
    pub(super) closest: Option<Node<P>>,
    /// The last goal that was examined.
    goal: Option<Node<P>>,
    /// The lowest `f` of a node that was cut off.
    pub(super) least_cut_off: Option<P::Cost>,
    proven: Option<P::Cost>,
}

impl<'p, P: Problem, H: Heuristic<P>, O: Observer<P>> TreeSearch<'p, P, H, O> {
    /// Runs `algorithm`. It returns `Ok` if it has examined a goal, or else everything that can lead to one.
    pub(super) fn run<K>(
        Search { problem, heuristic, kind, limits, observer }: Search<'p, P, H, K, O>,
        algorithm: fn(&mut Self, &K) -> Result<(), Stop>,
    ) -> Outcome<P> {
        let mut search = Self {
            problem,
            heuristic,
            observer,
            watch: Watch::new(&limits),
            lease: limits.memory.lease(),
            counts: Counts::default(),
            dropped: Dropped::default(),
            counts_moves: false,
            start_estimate: None,
            added: 0,
            waiting: 0,
            counter: Rc::new(()),
            closest: None,
            goal: None,
            least_cut_off: None,
            proven: None,
        };
        let ending = algorithm(&mut search, &kind);
        search.outcome(ending)
    }

    /// Begins, or begins again, with only the start in the frontier. It is `None` if that is a dead end.
    pub(super) fn start(&mut self, bound: Option<P::Cost>) -> Result<Option<Node<P>>, Stop> {
        let state = self.problem.start();
        let h = self.heuristic.estimate(self.problem, &state).map(valid).transpose()?;
        self.observer.observe(Event::Started { state: &state, h, bound });
        (self.start_estimate, self.waiting) = (h, 0);
        let Ok(score) = self.dropped.score(P::Cost::ZERO, h) else { return Ok(None) };
        let start = self.node(state, score, None);
        self.enter(&start);
        Ok(Some(start))
    }

    /// Removes `node` from the frontier, and returns whether it is a goal. If not, it counts as expanded.
    pub(super) fn examine(&mut self, node: &Node<P>) -> Result<bool, Stop> {
        let is_goal = self.problem.is_goal(&node.state);
        Stop::if_failed(self.problem)?;
        if is_goal {
            self.goal = Some(node.clone());
        } else if self.watch.is_due(self.counts.expanded) {
            self.watch.look(self.counts.expanded)?;
            let own = size_of::<NodeData<P>>() + state_bytes(self.problem, &node.state);
            self.lease.resize(Rc::strong_count(&self.counter) * (own + BYTES_BESIDE_A_NODE))?;
        }
        self.counts.peak_frontier = self.counts.peak_frontier.max(self.waiting);
        self.waiting -= 1;
        self.counts.explored += 1;
        self.counts.expanded += u64::from(!is_goal);
        self.observer.observe(Event::Removed { state: &node.state, g: node.score.g, is_goal });
        Ok(is_goal)
    }

    /// The moves from `node`.
    pub(super) fn moves(&self, node: &Node<P>) -> Vec<Move<P>> {
        let mut moves = Vec::new();
        self.heuristic.moves(self.problem, &node.state, |action, state, cost| {
            moves.push((action, state, cost));
        });
        moves
    }

    /// Generates a child. It is `None` for a dead end. Call one of the next four methods with it.
    pub(super) fn child(
        &mut self,
        parent: &Node<P>,
        (action, state, cost): Move<P>,
    ) -> Result<Option<Node<P>>, Stop> {
        self.counts.generated += 1;
        valid(cost)?;
        let h = self.heuristic.estimate(self.problem, &state).map(valid).transpose()?;
        let score =
            match parent.score.g.checked_add(if self.counts_moves { P::Cost::ONE } else { cost }) {
                Some(g) => self.dropped.score(g, h),
                None => Err(self.dropped.overflow()),
            };
        match score {
            Ok(score) => Ok(Some(self.node(state, score, Some((parent, (action, cost)))))),
            Err(fate) => {
                self.observer.observe(Event::Generated { action: &action, state: &state, fate });
                Ok(None)
            }
        }
    }

    /// Notes that `child` enters the frontier.
    pub(super) fn add(&mut self, child: Node<P>) -> Node<P> {
        self.add_in_place_of(&child.clone(), child)
    }

    /// Notes that `child` is skipped as a repeated state.
    pub(super) fn skip(&mut self, child: &Node<P>) {
        self.tell(child, &child.state, Fate::Duplicate(child.score.g));
    }

    /// Notes that `child` is beyond a bound.
    pub(super) fn cut_off(&mut self, child: &Node<P>) {
        let f = child.score.f;
        self.least_cut_off = self.least_cut_off.filter(|&least| least < f).or(Some(f));
        self.tell(child, &child.state, Fate::CutOff(child.score));
    }

    /// Notes that a local search does not move to `child`.
    pub(super) fn reject(&mut self, child: &Node<P>) {
        self.tell(child, &child.state, Fate::Rejected(child.score));
    }

    /// Like [`add`](Self::add), for a `node` that has the state of `child` and another path.
    pub(super) fn add_in_place_of(&mut self, child: &Node<P>, node: Node<P>) -> Node<P> {
        self.tell(child, &node.state, Fate::Added(node.score));
        self.enter(&node);
        node
    }

    /// Notes that `nodes` leave the frontier without being examined.
    pub(super) fn forget(&mut self, nodes: impl IntoIterator<Item = Node<P>>) {
        for node in nodes {
            self.waiting -= 1;
            self.observer.observe(Event::Dropped { state: &node.state, number: node.number.get() });
        }
    }

    /// Notes that the search is back at the expanded `node`, which may enter the frontier again.
    pub(super) fn return_to(&mut self, node: &Node<P>, is_added: bool) {
        let f = is_added.then_some(node.score.f);
        self.observer.observe(Event::Returned { state: &node.state, f });
        if is_added {
            self.enter(node);
        }
    }

    /// Notes that no solution costs less than `bound`, if the heuristic is admissible.
    pub(super) fn prove(&mut self, bound: P::Cost) {
        if self.heuristic.guarantee() >= Guarantee::Admissible {
            self.proven = Some(self.proven.map_or(bound, |known| greater(known, bound)));
        }
    }

    fn node(
        &mut self,
        state: P::State,
        score: Score<P::Cost>,
        origin: Option<(&Node<P>, Step<P>)>,
    ) -> Node<P> {
        let (parent, step) = origin.unzip();
        let node = Rc::new(NodeData {
            state,
            score,
            depth: parent.map_or(0, |parent| parent.depth + 1),
            parent: parent.cloned(),
            step,
            number: Cell::new(0),
            counter: self.counter.clone(),
        });
        if is_closer(score, self.closest.as_ref().map(|known| known.score)) {
            self.closest = Some(node.clone());
        }
        node
    }

    fn enter(&mut self, node: &Node<P>) {
        node.number.set(self.added);
        (self.added, self.waiting) = (self.added + 1, self.waiting + 1);
    }

    fn tell(&mut self, child: &Node<P>, state: &P::State, fate: Fate<P::Cost>) {
        if let Some((action, _)) = &child.step {
            self.observer.observe(Event::Generated { action, state, fate });
        }
    }

    fn path_to(&self, node: &Node<P>) -> Result<Solution<P>, Stop> {
        let (limits, nodes) = (&self.watch.limits, node.ancestors().collect::<Vec<_>>());
        let route = nodes.iter().rev().map(|node| &node.state);
        if !limits.keeps_actions {
            return Solution::along(self.problem, route, limits.budget());
        }
        let steps = nodes.iter().rev().filter_map(|node| node.step.clone());
        Solution::of_steps(self.problem, route, steps, limits.budget())
    }

    fn outcome(mut self, ending: Result<(), Stop>) -> Outcome<P> {
        self.counts.peak_frontier = self.counts.peak_frontier.max(self.waiting);
        // The algorithm has freed its nodes, so the solution can have their memory.
        self.lease.resize(0).ok();
        let guarantee = self.heuristic.guarantee();
        let status = match (&self.goal, ending) {
            (_, Err(stop @ Stop::InvalidCost)) | (None, Err(stop)) => Status::Stopped(stop),
            (Some(goal), _) => self.path_to(goal).map_or_else(Status::Stopped, Status::Solved),
            (None, Ok(())) => self.dropped.exhausted(guarantee),
        };
        let estimate = (self.start_estimate, guarantee);
        let outcome = Outcome::new(self.problem, status, self.counts, estimate, self.proven);
        let closest = || {
            let node = self.closest.as_ref()?;
            Closest::new(self.path_to(node), node.score.h)
        };
        Outcome { stopped_by: ending.err(), ..outcome.with_closest(closest) }
    }
}
