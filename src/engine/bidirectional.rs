//! Searching forwards from the start and backwards from the goals.

mod checks;

use self::checks::refused;
use super::mismatch::are_close;
use super::outcome::{Closest, Dropped, is_closer, valid};
use super::solution::Actions;
use super::store::ancestors;
use super::{
    Checker, Counts, Event, Fate, Limits, MismatchOf, NewNode, NodeStore, Observer, Outcome, Slot,
    Solution, Status, Stop, Watch,
};
use crate::frontier::{Frontier, Heap, NodeId, Priority, Score, TieBreak};
use crate::machine::prefetch;
use crate::model::cost::rounded_down;
use crate::model::heuristic::Guarantee;
use crate::model::{Cost, Heuristic, Problem};

const FORWARD: usize = 0;
const BACKWARD: usize = 1;
/// With so many successors, it pays to load their duplicates side by side.
const MANY_CHILDREN: usize = 8;

/// A bidirectional search, ready to `run`. It is made by [`bidirectional`](super::bidirectional),
/// which says what it guarantees.
///
/// The forward and the backward search take turns. For an observer, a [`Score`]'s `h` is the estimate
/// in the node's own direction, and its `f` is the node's priority. No goal is ever removed, so every
/// node that is explored is expanded. If a limit is reached after the two searches have met, that
/// solution is returned without proof.
pub type Bidirectional<'p, P, H, O = ()> = super::Search<'p, P, H, TwoFrontiers, O>;

/// The kind of a [`Bidirectional`] search.
pub struct TwoFrontiers {
    /// Whether the heuristic is zero. Where moves cost one, the search then ends a move sooner: any cheaper
    /// solution would need a move between the two frontiers.
    pub(super) is_blind: bool,
}

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Bidirectional<'_, P, H, O> {
    /// Searches to the end.
    pub fn run(self) -> Outcome<P> {
        let Self { problem, heuristic, limits, observer, kind } = self;
        let Some(goals) = problem.goals() else {
            let stop = if problem.has_failed() { Stop::Failed } else { Stop::OneWay };
            return Outcome::without_search(Status::Stopped(stop));
        };
        let checker = (!problem.has_tested_predecessors()).then(|| Checker::new(problem, &goals));
        let checker = match checker.transpose() {
            Ok(checker) => checker,
            Err(mismatch) => {
                return refused(problem, (Stop::Mismatch, mismatch), Counts::default());
            }
        };
        let end = || End {
            nodes: NodeStore::new(limits.budget()),
            frontier: Heap::new(Priority::Total, TieBreak::LowH),
            next: None,
        };
        let mut search = Search {
            problem,
            heuristic,
            observer,
            watch: Watch::new(&limits),
            ends: [end(), end()],
            best: None,
            closest: None,
            counts_one_more: kind.is_blind && problem.has_unit_costs(),
            children: Vec::new(),
            counts: Counts::default(),
            waiting: 0,
            dropped: Dropped::default(),
            checker,
            mismatch: None,
        };
        let ending = search.begin(goals).and_then(|()| search.take_turns());
        let ending = search.check_result(ending);
        match search.mismatch.take() {
            Some(mismatch) => refused(problem, mismatch, search.counts),
            None => search.outcome(ending),
        }
    }
}

type Step<P> = (<P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);

/// One of the two searches.
struct End<P: Problem> {
    nodes: NodeStore<P::State, P::Cost>,
    frontier: Heap,
    /// The node that it expands next, which has left `frontier`, and its priority.
    next: Option<(NodeId, P::Cost)>,
}

#[inline]
fn prefetch_slots<P: Problem>([forward, backward]: &[End<P>; 2], hash: u64) {
    forward.nodes.prefetch(hash);
    backward.nodes.prefetch(hash);
}

struct Search<'p, P: Problem, H, O> {
    problem: &'p P,
    heuristic: H,
    observer: O,
    watch: Watch,
    ends: [End<P>; 2],
    /// The cheapest meeting so far: its cost, and its node in each direction.
    best: Option<(P::Cost, [NodeId; 2])>,
    /// The forward node with the lowest estimate.
    closest: Option<(NodeId, Score<P::Cost>)>,
    /// Whether a move of cost one lies between the frontiers.
    counts_one_more: bool,
    /// Each with its hash. It is kept so that no step allocates.
    children: Vec<(Step<P>, u64)>,
    counts: Counts,
    waiting: u64,
    dropped: Dropped,
    /// `None` if the problem needs no checks.
    checker: Option<Checker<'p, P>>,
    mismatch: Option<(Stop, MismatchOf<P>)>,
}

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Search<'_, P, H, O> {
    fn begin(&mut self, goals: Vec<P::State>) -> Result<(), Stop> {
        let is_unsolvable = self.problem.why_unsolvable().is_some();
        for (way, states) in [(FORWARD, vec![self.problem.start()]), (BACKWARD, goals)] {
            self.observer.observe(Event::Turned { is_backward: way == BACKWARD });
            for state in states {
                if self.ends[way].nodes.get(&state).is_some() {
                    continue;
                }
                let score = self.score(way, &state, P::Cost::ZERO)?.ok();
                self.check(|checker, _| checker.check_goal(&state))?;
                self.observer.observe(Event::Started {
                    state: &state,
                    h: score.map(|it| it.h),
                    bound: None,
                });
                let Some(score) = score.filter(|_| !is_unsolvable) else { continue };
                let End { nodes, frontier, .. } = &mut self.ends[way];
                let (hash, itself) = (nodes.hash(&state), nodes.next_id());
                nodes.intern(NewNode::of(self.problem, state, score.g, itself))?;
                frontier.push(itself, score)?;
                self.waiting += 1;
                self.meet(way, itself, hash);
            }
            self.choose_next(way)?;
        }
        Ok(())
    }

    /// It does not end at the first meeting, but when no frontier nodes could do better.
    fn take_turns(&mut self) -> Result<(), Stop> {
        let mut way = FORWARD;
        while let [Some((forward, one)), Some((backward, other))] =
            [self.ends[0].next, self.ends[1].next]
        {
            self.counts.peak_frontier = self.counts.peak_frontier.max(self.waiting);
            // Twice the best cost, against the sum of the two least priorities.
            if self.best.and_then(|(cost, _)| cost.checked_add(cost)).is_some_and(|twice| {
                self.twice_the_bound(one, other).is_none_or(|sum| twice <= sum)
            }) {
                break;
            }
            Stop::if_failed(self.problem)?;
            if self.watch.is_due(self.counts.expanded) {
                self.watch.look(self.counts.expanded)?;
                for End { nodes, frontier, .. } in &mut self.ends {
                    nodes.account(Frontier::<P::Cost>::bytes(frontier))?;
                }
            }
            self.expand(way, [forward, backward][way])?;
            self.choose_next(way)?;
            way = 1 - way;
        }
        Ok(())
    }

    /// From the least priority in each direction.
    #[inline]
    fn twice_the_bound(&self, one: P::Cost, other: P::Cost) -> Option<P::Cost> {
        let sum = one.checked_add(other)?;
        if self.counts_one_more {
            sum.checked_add(P::Cost::ONE)?.checked_add(P::Cost::ONE)
        } else {
            Some(sum)
        }
    }

    #[inline]
    fn choose_next(&mut self, way: usize) -> Result<(), Stop> {
        let node = Frontier::<P::Cost>::pop(&mut self.ends[way].frontier);
        self.ends[way].next = None;
        let Some(node) = node else { return Ok(()) };
        let nodes = &self.ends[way].nodes;
        let (state, g) = (nodes[node].state.clone(), nodes[node].g);
        if nodes.is_large() {
            self.look_ahead(way);
        }
        self.ends[way].next =
            Some((node, self.score(way, &state, g)?.map_err(|_| Stop::Unrepeatable)?.f));
        Ok(())
    }

    /// Starts loading what later turns in this direction will probably read. It changes no result.
    #[inline]
    fn look_ahead(&self, way: usize) {
        let End { nodes, frontier, .. } = &self.ends[way];
        let upcoming =
            |skip| Frontier::<P::Cost>::upcoming(frontier, skip).map(|node| &nodes[node]);
        upcoming(4).map(prefetch);
        let Some(node) = upcoming(1) else { return };
        prefetch(&nodes[node.parent()]);
        if self.problem.is_cheap_to_expand() && !P::CAN_FAIL {
            self.problem.successors(&node.state, |_, next, _| {
                prefetch_slots(&self.ends, nodes.hash(&next));
            });
        }
    }

    #[inline]
    fn expand(&mut self, way: usize, parent: NodeId) -> Result<(), Stop> {
        let Self { problem, observer, ends, counts, .. } = self;
        ends[way].nodes[parent].close();
        let (nodes, mut children) = (&ends[way].nodes, std::mem::take(&mut self.children));
        let (state, g) = (&nodes[parent].state, nodes[parent].g);
        observer.observe(Event::Turned { is_backward: way == BACKWARD });
        observer.observe(Event::Removed { state, g, is_goal: false });
        (counts.explored, counts.expanded) = (counts.explored + 1, counts.expanded + 1);
        self.waiting -= 1;

        let back = &nodes[nodes[parent].parent()].state;
        let list = |action, next: P::State, cost| {
            counts.generated += 1;
            if O::IS_WATCHING || next != *back {
                let hash = nodes.hash(&next);
                prefetch_slots(ends, hash);
                children.push(((action, next, cost), hash));
            }
        };
        if way == FORWARD {
            problem.successors(state, list);
        } else {
            problem.predecessors(state, list);
        }
        ends[way].nodes.reserve(children.len(), counts.generated / 2)?;
        if children.len() >= MANY_CHILDREN && ends[way].nodes.outgrows_the_cache() {
            for &(_, hash) in &children {
                ends[way].nodes.candidate(hash).map(prefetch);
            }
        }
        if self.checker.is_some() {
            children.iter().try_for_each(|((_, _, cost), _)| valid(*cost).map(drop))?;
            self.check_expansion(way, parent, &children)?;
        }
        for ((action, state, cost), hash) in children.drain(..) {
            self.consider(way, parent, (&action, state, valid(cost)?), hash)?;
        }
        self.children = children;
        Ok(())
    }

    /// Queues a state, unless this direction knows a path to it that is as good.
    #[inline]
    fn consider(
        &mut self,
        way: usize,
        parent: NodeId,
        (action, state, cost): (&P::Action, P::State, P::Cost),
        hash: u64,
    ) -> Result<(), Stop> {
        let nodes = &self.ends[way].nodes;
        let slot = nodes.find(hash, &state);
        let scored = match (nodes[parent].g.checked_add(cost), &slot) {
            (None, _) => Err(self.dropped.overflow()),
            (Some(g), &Slot::Known(known)) if nodes[known].g <= g => Err(Fate::Duplicate(g)),
            (Some(g), _) => self.score(way, &state, g)?,
        };
        let End { nodes, frontier, .. } = &mut self.ends[way];
        let (node, fate) = match (scored, &slot) {
            (Err(fate), _) => {
                self.observer.observe(Event::Generated { action, state: &state, fate });
                return Ok(());
            }
            (Ok(score), &Slot::Known(known)) => {
                let was_closed = nodes[known].is_closed();
                nodes[known].reroute(parent, score.g);
                nodes[known].state = state;
                frontier.improve(known, score)?;
                self.counts.reopened += u64::from(was_closed);
                self.waiting += u64::from(was_closed);
                (known, if was_closed { Fate::Reopened(score) } else { Fate::Improved(score) })
            }
            (Ok(score), _) => {
                let node =
                    nodes.add(&slot, hash, NewNode::of(self.problem, state, score.g, parent));
                frontier.push(node, score)?;
                self.waiting += 1;
                (node, Fate::Added(score))
            }
        };
        self.observer.observe(Event::Generated { action, state: &nodes[node].state, fate });
        if let (FORWARD, Ok(score)) = (way, scored)
            && is_closer(score, self.closest.map(|(_, known)| known))
        {
            self.closest = Some((node, score));
        }
        self.meet(way, node, hash);
        Ok(())
    }

    /// Notes the solution through `node`, if the other direction knows its state and none is cheaper.
    #[inline]
    fn meet(&mut self, way: usize, node: NodeId, hash: u64) {
        let (own, others) = (&self.ends[way].nodes[node], &self.ends[1 - way].nodes);
        let Slot::Known(other) = others.find(hash, &own.state) else { return };
        match own.g.checked_add(others[other].g) {
            Some(cost) if self.best.is_none_or(|(best, _)| cost < best) => {
                self.best =
                    Some((cost, if way == FORWARD { [node, other] } else { [other, node] }));
                self.observer.observe(Event::Met { state: &own.state, cost });
            }
            Some(_) => {}
            None => drop(self.dropped.overflow::<P::Cost>()),
        }
    }

    /// The priority is `g + h`, plus by how much the opposite estimate falls short of `g`.
    #[inline]
    #[allow(clippy::type_complexity, reason = "a score, or else a fate, or else a failure")]
    fn score(
        &mut self,
        way: usize,
        state: &P::State,
        g: P::Cost,
    ) -> Result<Result<Score<P::Cost>, Fate<P::Cost>>, Stop> {
        let Self { problem, heuristic, dropped, .. } = self;
        // Costs that cannot be subtracted are searched without estimates.
        let mut both = [Some(P::Cost::ZERO); 2];
        if g.minus(g).is_some() {
            both[FORWARD] = heuristic.estimate(problem, state).map(valid).transpose()?;
            both[BACKWARD] = heuristic.estimate_back(problem, state).map(valid).transpose()?;
        }
        let shortfall = both[1 - way].map(|behind| g.minus(behind).unwrap_or(g));
        Ok(dropped.score(g, shortfall.and(both[way])).and_then(|score| {
            let f = shortfall.and_then(|shortfall| score.f.checked_add(shortfall));
            Ok(Score { f: f.ok_or_else(|| dropped.overflow())?, ..score })
        }))
    }

    #[cold]
    fn outcome(&self, ending: Result<(), Stop>) -> Outcome<P> {
        let guarantee = self.heuristic.guarantee();
        let status = match (self.best, ending) {
            (_, Err(stop @ (Stop::InvalidCost | Stop::Unrepeatable))) | (None, Err(stop)) => {
                Status::Stopped(stop)
            }
            (Some(meeting), _) => {
                self.solution(meeting).map_or_else(Status::Stopped, Status::Solved)
            }
            (None, Ok(())) => self.dropped.exhausted(guarantee),
        };
        let proven = match (&status, ending) {
            _ if guarantee < Guarantee::Consistent || self.dropped.has_overflowed() => None,
            (Status::Solved(solution), Ok(())) => Some(solution.cost),
            (_, Ok(())) => self.best.map(|(cost, _)| cost),
            _ => self.ends[0].next.zip(self.ends[1].next).and_then(|((_, one), (_, other))| {
                P::Cost::at_most(rounded_down(self.twice_the_bound(one, other)?) / 2.0)
            }),
        };
        let estimate = self.heuristic.estimate(self.problem, &self.problem.start());
        let outcome =
            Outcome::new(self.problem, status, self.counts, (estimate, guarantee), proven);
        Outcome { stopped_by: ending.err(), ..outcome }.with_closest(|| {
            let (node, score) = self.closest.filter(|(_, score)| Some(score.h) < estimate)?;
            let actions = Actions::new(&Limits::default());
            Closest::new(self.ends[FORWARD].nodes.solution(self.problem, node, &actions), score.h)
        })
    }

    /// Replays the path through a meeting. It may cost less than the meeting did, if a node on it
    /// was improved later, but never more.
    fn solution(&self, (cost, meeting): (P::Cost, [NodeId; 2])) -> Result<Solution<P>, Stop> {
        let route = route(&self.ends, meeting)?;
        let found =
            Solution::along(self.problem, route.iter().copied(), self.watch.limits.budget())?;
        let is_as_cheap = found.cost <= cost || are_close(found.cost, cost, route.len());
        if is_as_cheap { Ok(found) } else { Err(Stop::Unrepeatable) }
    }
}

/// The states from the start, through `meeting`, to a goal.
fn route<P: Problem>(ends: &[End<P>; 2], meeting: [NodeId; 2]) -> Result<Vec<&P::State>, Stop> {
    let half = |way: usize| {
        let nodes = &ends[way].nodes;
        ancestors(nodes, meeting[way]).map(|node| &nodes[node].state)
    };
    let mut route = Vec::new();
    route.try_reserve_exact(half(FORWARD).count() + half(BACKWARD).count())?;
    route.extend(half(FORWARD));
    route.reverse();
    route.extend(half(BACKWARD).skip(1));
    Ok(route)
}
