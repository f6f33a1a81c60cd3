//! The best-first loop, which BFS, DFS, uniform cost, greedy search and A* all run.
//!
//! It is [`textbook::astar`](crate::textbook::astar) with limits, counts and observers, and reads
//! from top to bottom. Beside it, `setup` holds the settings, `proof` says what an ending proves,
//! `prefetch` keeps the loop from waiting for memory, `breadth` is a shortcut for plain BFS, `sharing`
//! runs that on several threads, `conventions` serves other courses' rules, and `costs` and `every` go on past the first goal.

mod breadth;
mod conventions;
mod costs;
mod every;
mod prefetch;
mod proof;
mod setup;
mod sharing;

pub(crate) use self::costs::costs_in_parallel;
pub use self::costs::{Costs, costs_from_start};
pub use self::every::all_shortest_paths;
use self::setup::Revisit;
use super::outcome::{Dropped, is_closer, valid};
use super::solution::Actions;
use super::{
    Counts, Details, Duplicates, Event, Fate, GoalTest, NewNode, NodeStore, Observer, Outcome,
    Slot, Stop, Watch,
};
use crate::frontier::{Frontier, NodeId, Score};
use crate::model::{Cost, Heuristic, Problem};

/// A best-first search, ready to [`run`](Self::run) or to [`step`](Self::step) through.
/// [`bfs`](crate::engine::bfs), [`astar`](crate::engine::astar) and their neighbours make the usual ones.
#[must_use = "a search does nothing until it is run"]
pub struct BestFirst<'p, P: Problem, H, F, O = ()> {
    problem: &'p P,
    heuristic: H,
    frontier: F,
    observer: O,
    duplicates: Duplicates,
    goal_test: GoalTest,
    details: Details,
    watch: Watch,
    nodes: NodeStore<P::State, P::Cost>,
    actions: Actions<P>,
    /// The successors of the node being expanded. It is kept so that no step allocates.
    children: Vec<Child<P>>,
    tally: Tally<P>,
}

impl<P, H, F, O> BestFirst<'_, P, H, F, O>
where
    P: Problem,
    H: Heuristic<P>,
    F: Frontier<P::Cost>,
    O: Observer<P>,
{
    /// Searches to the end.
    pub fn run(mut self) -> Outcome<P> {
        // The constant keeps the batches from being compiled for other searches.
        if const { size_of::<H>() == 0 && !O::IS_WATCHING && !P::CAN_FAIL } && self.is_plain_bfs() {
            let Err(ending) = self.begin_batches().and_then(|next| self.finish_in_batches(next));
            return self.outcome(ending);
        }
        loop {
            if let Some(outcome) = self.advance(u64::MAX) {
                return outcome;
            }
        }
    }

    /// Examines one node. Returns the outcome once the search is over, and `None` until then.
    pub fn step(&mut self) -> Option<Outcome<P>> {
        self.advance(1)
    }

    /// The work done so far.
    pub fn counts(&self) -> Counts {
        self.tally.counts
    }

    fn advance(&mut self, steps: u64) -> Option<Outcome<P>> {
        if !std::mem::replace(&mut self.tally.has_begun, true) {
            self.tally.ending = self.begin().err().map(Ending::Stopped);
        }
        if self.tally.ending.is_none() {
            self.tally.ending = (0..steps).try_for_each(|_| self.examine_next()).err();
        }
        self.tally.ending.map(|ending| self.outcome(ending))
    }

    /// Puts each start on the frontier.
    fn begin(&mut self) -> Result<(), Stop> {
        self.watch = Watch::new(&self.watch.limits);
        let is_unsolvable = self.tally.starts.is_none() && self.problem.why_unsolvable().is_some();
        let mut starts = self.tally.starts.take().unwrap_or_else(|| vec![self.problem.start()]);
        if self.goal_test == GoalTest::Generated {
            let goal = starts.iter().find(|start| self.problem.is_goal(start));
            self.tally.starts_at_goal = goal.is_some();
            starts = goal.cloned().map_or(starts, |goal| vec![goal]);
        }
        for state in starts {
            if self.nodes.get(&state).is_some() {
                continue;
            }
            let h = self.heuristic.estimate(self.problem, &state).map(valid).transpose()?;
            let least = &mut self.tally.start_estimate;
            *least = least.filter(|least| h.is_none_or(|h| *least < h)).or(h);
            self.observer.observe(Event::Started { state: &state, h, bound: None });
            if !is_unsolvable && let Ok(score) = self.tally.dropped.score(P::Cost::ZERO, h) {
                announce(&mut self.frontier, self.problem, &state);
                let itself = self.nodes.next_id();
                let (start, _) =
                    self.nodes.intern(NewNode::of(self.problem, state, score.g, itself))?;
                self.tally.waiting += 1;
                self.tally.note_estimate(start, score);
                self.frontier.push(start, score)?;
            }
        }
        Ok(())
    }

    /// One turn of the textbook's loop. Any `Ending`, a goal too, leaves the loop through `Err`.
    #[inline]
    fn examine_next(&mut self) -> Result<(), Ending> {
        let node = self.remove().ok_or(Ending::NoNodeLeft)?;
        if self.details.skips_copies && self.drop_if_copy(node) {
            return Ok(());
        }
        let is_goal = match self.goal_test {
            GoalTest::Removed => self.problem.is_goal(&self.nodes[node].state),
            GoalTest::Generated => self.tally.starts_at_goal,
        };
        self.count_removal(node, is_goal)?;
        if is_goal {
            return Err(Ending::Goal(node));
        }
        let Some(goal) = self.expand(node)? else { return Ok(()) };
        self.count_removal(goal, true)?;
        Err(Ending::Goal(goal))
    }

    /// The next node from the frontier, passing over entries that a cheaper path has outdated.
    #[inline]
    fn remove(&mut self) -> Option<NodeId> {
        let peak = &mut self.tally.counts.peak_frontier;
        *peak = self.tally.waiting.max(*peak);
        loop {
            let node = self.frontier.pop()?;
            self.look_ahead();
            if self.duplicates == Duplicates::Lazy || !self.nodes[node].is_closed() {
                self.tally.waiting -= 1;
                self.tally.last_removed = Some(node);
                return Some(node);
            }
        }
    }

    /// Counts a removal, unless it would mean an expansion that the limits forbid.
    #[inline]
    fn count_removal(&mut self, node: NodeId, is_goal: bool) -> Result<(), Stop> {
        let counts = &mut self.tally.counts;
        Stop::if_failed(self.problem)?;
        if !is_goal && self.watch.is_due(counts.expanded) {
            self.watch.look(counts.expanded)?;
            self.nodes.account(self.frontier.bytes() + self.actions.bytes())?;
        }
        counts.explored += 1;
        counts.expanded += u64::from(!is_goal);
        let node = &self.nodes[node];
        self.observer.observe(Event::Removed { state: &node.state, g: node.g, is_goal });
        Ok(())
    }

    /// Closes a node and considers its successors, unless a copy of it was closed already. Returns
    /// the goal among them, if goals are tested as they are generated.
    #[inline]
    fn expand(&mut self, node: NodeId) -> Result<Option<NodeId>, Stop> {
        let original = match self.duplicates {
            Duplicates::Lazy => self.nodes.get(&self.nodes[node].state).unwrap_or(node),
            _ => node,
        };
        if !self.nodes[original].close() {
            return Ok(None);
        }
        self.list_children(node)?;
        if self.frontier.takes_names() {
            self.sort_children()?;
        }
        self.estimate_early();
        let has_goal = self.goal_test == GoalTest::Generated && self.cut_at_goal(node);
        let mut children = std::mem::take(&mut self.children);
        children.drain(..).try_for_each(|child| self.consider(node, child))?;
        self.children = children;
        Ok(has_goal.then(|| NodeId(self.nodes.next_id().0 - 1)))
    }

    /// Lists the successors before any is considered, so that their buckets load side by side. If
    /// nobody is watching, those that are plainly duplicates are left out at once.
    #[inline]
    fn list_children(&mut self, node: NodeId) -> Result<(), Stop> {
        let (nodes, parent) = (&self.nodes, &self.nodes[node]);
        // A search that stops at a successor must know how many came before it.
        let revisit =
            if self.goal_test == GoalTest::Removed { self.revisit() } else { Revisit::ALWAYS };
        let mut generated = 0;
        self.heuristic.moves(
            self.problem,
            &parent.state,
            #[inline(always)]
            |action, state, cost| {
                generated += 1;
                let hash = nodes.hash(&state);
                let known = nodes.find_quickly(hash, &state, parent).filter(|_| !O::IS_WATCHING);
                let g = valid(cost).ok().and_then(|cost| parent.g.checked_add(cost));
                if known.zip(g).is_none_or(|(known, g)| revisit.is_worthwhile(known, g)) {
                    self.children.push(Child { action, state, cost, hash, h: None });
                }
            },
        );
        self.tally.counts.generated += generated;
        self.nodes.reserve(self.children.len(), self.tally.counts.generated)
    }

    /// Puts a successor on the frontier, unless a path to it that is as good is known.
    #[inline]
    fn consider(&mut self, parent: NodeId, child: Child<P>) -> Result<(), Stop> {
        let Child { action, state, cost, hash, h } = child;
        let revisit = self.revisit();
        let Self { problem, nodes, actions, frontier, tally, observer, .. } = self;
        let mut tell = |state: &P::State, fate| {
            observer.observe(Event::Generated { action: &action, state, fate });
            Ok(())
        };

        let Some(g) = nodes[parent].g.checked_add(valid(cost)?) else {
            return tell(&state, tally.dropped.overflow());
        };
        let slot = nodes.find(hash, &state);
        if let Slot::Known(known) = slot
            && (!revisit.is_worthwhile(&nodes[known], g)
                || (self.duplicates == Duplicates::Path && nodes.is_on_path(&state, parent)))
        {
            // Of two moves between the same two states, a solution takes the cheaper.
            if actions.get(known).is_some_and(|step| cost < step.1)
                && nodes[known].parent() == parent
            {
                actions.set(known, &action, cost)?;
            }
            return tell(&state, Fate::Duplicate(g));
        }
        let h = h.or_else(|| self.heuristic.estimate(problem, &state));
        let score = match tally.dropped.score(g, h.map(valid).transpose()?) {
            Ok(score) => score,
            Err(fate) => return tell(&state, fate),
        };
        announce(frontier, *problem, &state);
        if frontier.takes_names() {
            // The name of a large board takes kilobytes, and one node may have thousands of successors.
            nodes.account(frontier.bytes() + actions.bytes())?;
        }
        match slot {
            Slot::Known(known) if !self.duplicates.queues_copies() => {
                let was_closed = nodes[known].is_closed();
                if was_closed {
                    actions.check_labels(problem, &nodes[known].state, &state);
                }
                nodes[known].reroute(parent, g);
                actions.set(known, &action, cost)?;
                // An equal state may have other labels, and the next moves refer to this path's.
                nodes[known].state = state;
                tally.note_estimate(known, score);
                if was_closed {
                    tally.counts.reopened += 1;
                    tally.waiting += 1;
                    frontier.push(known, score)?;
                    tell(&nodes[known].state, Fate::Reopened(score))
                } else {
                    frontier.improve(known, score)?;
                    tell(&nodes[known].state, Fate::Improved(score))
                }
            }
            _ => {
                let node = nodes.add(&slot, hash, NewNode::of(*problem, state, g, parent));
                actions.set(node, &action, cost)?;
                tally.waiting += 1;
                tally.note_estimate(node, score);
                frontier.push(node, score)?;
                tell(&nodes[node].state, Fate::Added(score))
            }
        }
    }

    #[inline]
    fn revisit(&self) -> Revisit {
        Revisit::new(self.duplicates, self.frontier.order(), self.details)
    }
}

#[inline]
fn announce<P: Problem>(frontier: &mut impl Frontier<P::Cost>, problem: &P, state: &P::State) {
    if frontier.takes_names() {
        frontier.name_next(problem.name(state));
    }
}

struct Child<P: Problem> {
    action: P::Action,
    state: P::State,
    cost: P::Cost,
    hash: u64,
    /// Its estimate, if that is known yet.
    h: Option<P::Cost>,
}

/// How far the search has come.
struct Tally<P: Problem> {
    /// The states to begin from, in place of the problem's start.
    starts: Option<Vec<P::State>>,
    /// Whether [`bfs`](crate::engine::bfs) made the search, so that no heuristic prunes.
    is_bfs: bool,
    has_begun: bool,
    /// Whether a start is a goal, if goals are tested as they are generated.
    starts_at_goal: bool,
    start_estimate: Option<P::Cost>,
    counts: Counts,
    /// The nodes on the frontier, not counting outdated entries.
    waiting: u64,
    dropped: Dropped,
    last_removed: Option<NodeId>,
    /// The node with the lowest estimate.
    closest: Option<(NodeId, Score<P::Cost>)>,
    ending: Option<Ending>,
}

impl<P: Problem> Tally<P> {
    #[inline]
    fn note_estimate(&mut self, node: NodeId, score: Score<P::Cost>) {
        if is_closer(score, self.closest.map(|(_, known)| known)) {
            self.closest = Some((node, score));
        }
    }
}

#[derive(Clone, Copy)]
enum Ending {
    Goal(NodeId),
    NoNodeLeft,
    Stopped(Stop),
}

impl From<Stop> for Ending {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
