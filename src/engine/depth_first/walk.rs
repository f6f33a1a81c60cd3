//! One depth-first search below one bound. The algorithm is `Walk::visit` and `Walk::judge`.

#![allow(clippy::inline_always, reason = "IDA* is twice as fast with its whole step inlined")]

use super::Rules;
use super::closest::Trail;
use super::seen::Seen;
use super::subtree::{Entry, Findings};
use super::sweep::Sweep;
use crate::engine::outcome::valid;
use crate::engine::solution::Step;
use crate::engine::{Cancel, Event, Fate, Lease, Limits, Observer, Stop, Watch};
use crate::model::cost::Ordered;
use crate::model::{Cost, Heuristic, Problem, Repeats};

/// The walk recurses this many levels between two looks at how much stack is left.
const LEVELS_A_LOOK: u32 = 64;
/// What the walk may need for that many levels.
const STACK_RESERVE: usize = 1 << 20;
/// It goes on in a new stack of this size when it has less.
const STACK_SEGMENT: usize = 8 << 20;

pub(super) struct Walk<'r, P: Problem, H: Heuristic<P>, O> {
    pub(super) rules: &'r Rules<'r, P, H>,
    pub(super) observer: O,
    pub(super) bound: P::Cost,
    pub(super) watch: Watch,
    /// Expansions in the subtrees that are finished.
    pub(super) spent: u64,
    /// Cancelled when another thread has found a goal before this subtree.
    pub(super) needless: Cancel,
    /// What has come of the current subtree. A route is collected from the goal backwards.
    found: Findings<P>,
    /// The steps of that route, also backwards, if the limits ask for them.
    pub(super) steps: Vec<Step<P>>,
    /// The lowest estimate so far.
    pub(super) least_h: Option<P::Cost>,
    seen: Seen<P>,
    /// The stack segments that the current path has needed.
    segments: usize,
    lease: Lease,
    pub(super) sweep: Sweep<P, H>,
}

impl<'r, P: Problem, H: Heuristic<P>, O: Observer<P>> Walk<'r, P, H, O> {
    /// Searches `node` and everything below it that is within the bound.
    fn visit(&mut self, node: &Entry<P, H>) {
        if self.may_sweep()
            && self.sweep.sizes.suits(node.depth, node.f.to_f64())
            && self.sweeps(node)
        {
            return;
        }
        if self.examine(node) {
            match &node.last {
                Some(last) if !self.remembers() && !O::IS_WATCHING => {
                    self.visit_children_at_once(node, last);
                }
                _ => self.visit_listed_children(node),
            }
        }
        if let Some(Ok(route)) = &mut self.found.ending {
            route.push(node.state.clone());
        } else if let Some(trail) = &mut self.found.closest
            && trail.next_depth == node.depth
        {
            trail.push(node);
        }
    }

    /// Whether nothing but a goal or a limit can make the order of visits matter.
    #[inline]
    fn may_sweep(&self) -> bool {
        let is_free = !O::IS_WATCHING && !P::CAN_FAIL && !self.remembers();
        is_free && Sweep::<P, H>::PAYS
    }

    /// Searches below `node` by a sweep, and returns whether that was possible.
    #[inline(never)]
    fn sweeps(&mut self, node: &Entry<P, H>) -> bool {
        let Self { sweep, watch, needless, .. } = self;
        let before = self.spent + self.found.counts.expanded;
        let may_go_on = |expanded| {
            let last = before + expanded - 1;
            !watch.is_due(last) || (!needless.is_cancelled() && watch.look(last).is_ok())
        };
        let Some((found, h)) = sweep.below(self.rules, self.bound, node, may_go_on) else {
            watch.look_soon();
            return false;
        };
        self.found.append(found);
        if self.least_h.is_none_or(|least| h < least) {
            let mut trail = Trail::new((node.last.as_ref(), &node.state), (node.depth, node.g), h);
            trail.swept_to = Some(self.bound);
            (self.least_h, self.found.closest) = (Some(h), Some(trail));
        }
        true
    }

    /// Counts `node` as explored. Returns false if the search ends there.
    #[inline]
    fn examine(&mut self, node: &Entry<P, H>) -> bool {
        let is_goal = self.rules.problem.is_goal(&node.state);
        if is_goal {
            self.found.ending = Some(Ok(Vec::new()));
        } else if self.watch.is_due(self.spent + self.found.counts.expanded)
            && let Err(stop) = self.check_limits(node)
        {
            self.found.ending = Some(Err(stop));
            return false;
        }
        let counts = &mut self.found.counts;
        counts.expanded += u64::from(!is_goal);
        counts.peak_frontier = counts.peak_frontier.max(u64::from(node.depth) + 1);
        self.observer.observe(Event::Removed { state: &node.state, g: node.g, is_goal });
        !is_goal
    }

    /// The node of one successor, if it is new and its `f` is within the bound.
    #[inline(always)]
    fn admit(
        &mut self,
        parent: &Entry<P, H>,
        action: P::Action,
        state: P::State,
        cost: P::Cost,
    ) -> Option<Entry<P, H>> {
        let Rules { problem, heuristic, .. } = self.rules;
        // A transposition table may drop the one path that pruning leaves.
        if heuristic.prunes(&parent.memo, &action) && problem.repeats() != Repeats::Frequent {
            return None;
        }
        self.found.counts.generated += 1;
        if self.found.ending.is_some() {
            return None;
        }
        let (fate, memo) = self.judge(parent, &action, &state, cost);
        self.observer.observe(Event::Generated { action: &action, state: &state, fate });
        let Fate::Added(score) = fate else { return None };
        Some(Entry {
            state,
            last: Some(action),
            g: score.g,
            f: score.f,
            memo: memo?,
            depth: parent.depth + 1,
        })
    }

    #[inline(always)]
    fn judge(
        &mut self,
        parent: &Entry<P, H>,
        action: &P::Action,
        state: &P::State,
        cost: P::Cost,
    ) -> (Fate<P::Cost>, Option<H::Memo>) {
        let Rules { problem, heuristic, by_depth } = self.rules;
        let Some(g) = parent.g.checked_add(if *by_depth { P::Cost::ONE } else { cost }) else {
            self.found.ending = valid(cost).err().map(Err);
            return (self.found.dropped.overflow(), None);
        };
        if self.remembers() && self.seen.is_repeat(state, g) {
            return (Fate::Duplicate(g), None);
        }
        let (h, memo) = heuristic.update(problem, &parent.memo, action, state).unzip();
        if let Err(stop) = valid(cost).and(h.map(valid).transpose()) {
            self.found.ending = Some(Err(stop));
        }
        if let Some(h) = h.filter(|&h| self.least_h.is_none_or(|least| h < least)) {
            let trail = Trail::new((Some(action), state), (parent.depth + 1, g), h);
            (self.least_h, self.found.closest) = (Some(h), Some(trail));
        }
        match self.found.dropped.score(g, h) {
            Ok(score) if score.f <= self.bound => (Fate::Added(score), memo),
            Ok(score) => {
                self.found.cut_off(score.f);
                (Fate::CutOff(score), None)
            }
            Err(fate) => (fate, None),
        }
    }

    /// With nothing to remember or to show, each child can be searched as it appears.
    #[inline(always)]
    fn visit_children_at_once(&mut self, node: &Entry<P, H>, last: &P::Action) {
        let Rules { problem, heuristic, .. } = self.rules;
        if heuristic.wants_prefetch() {
            problem.successors_after(
                &node.state,
                last,
                #[inline(always)]
                |action, _, _| heuristic.prefetch(&node.memo, &action),
            );
        }
        problem.successors_after(
            &node.state,
            last,
            #[inline(always)]
            |action, state, cost| {
                if let Some(child) = self.admit(node, action, state, cost) {
                    self.descend(&child);
                }
            },
        );
    }

    /// Lists all the children before it searches the first, with `node` on the path meanwhile.
    #[inline(never)]
    fn visit_listed_children(&mut self, node: &Entry<P, H>) {
        if let Err(stop) = self.seen.enter(&node.state) {
            self.found.ending = Some(Err(stop));
        }
        let (children, costs) = self.children(node);
        let last_visited = children.iter().find(|child| {
            if self.found.ending.is_none() {
                self.descend(child);
            }
            self.found.ending.is_some()
        });
        if let (Some(taken), Some(Ok(_))) = (last_visited, &self.found.ending) {
            // Of two moves between the same two states, a solution takes the cheaper.
            let ways = children.iter().zip(costs).filter(|(child, _)| child.state == taken.state);
            let cheapest = ways.min_by_key(|&(_, cost)| Ordered(cost));
            self.steps.extend(cheapest.and_then(|(child, cost)| Some((child.last.clone()?, cost))));
        }
        self.seen.leave(&node.state);
    }

    /// The children within the bound and, if the limits ask for actions, the costs of their moves.
    fn children(&mut self, node: &Entry<P, H>) -> (Vec<Entry<P, H>>, Vec<P::Cost>) {
        let (mut children, mut costs) = (Vec::new(), Vec::new());
        let problem = self.rules.problem;
        let visit: &mut dyn FnMut(_, _, _) = &mut |action, state, cost| {
            let Some(child) = self.admit(node, action, state, cost) else { return };
            match self.seen.remember(&child.state, child.g) {
                Ok(()) => {
                    children.push(child);
                    costs.extend(self.watch.limits.keeps_actions.then_some(cost));
                }
                Err(stop) => self.found.ending = Some(Err(stop)),
            }
        };
        match &node.last {
            Some(last) => problem.successors_after(&node.state, last, visit),
            None => problem.successors(&node.state, visit),
        }
        (children, costs)
    }

    #[inline]
    fn remembers(&self) -> bool {
        self.rules.problem.repeats() != Repeats::Rare
    }

    #[inline(always)]
    fn descend(&mut self, child: &Entry<P, H>) {
        if child.depth.is_multiple_of(LEVELS_A_LOOK) {
            self.visit_with_room(child);
        } else {
            self.visit(child);
        }
    }

    /// Visits `node` on a new stack if this one is nearly used up, so that no path is too deep.
    #[cold]
    fn visit_with_room(&mut self, node: &Entry<P, H>) {
        if stacker::remaining_stack().is_some_and(|left| left >= STACK_RESERVE) {
            return self.visit(node);
        }
        self.segments += 1;
        match self.charge(node) {
            Ok(()) => stacker::grow(STACK_SEGMENT, || self.visit(node)),
            Err(stop) => self.found.ending = Some(Err(stop)),
        }
        self.segments -= 1;
    }

    #[cold]
    fn check_limits(&mut self, node: &Entry<P, H>) -> Result<(), Stop> {
        if self.needless.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        Stop::if_failed(self.rules.problem)?;
        self.watch.look(self.spent + self.found.counts.expanded)?;
        self.charge(node)
    }

    fn charge(&mut self, node: &Entry<P, H>) -> Result<(), Stop> {
        let owned = self.rules.problem.heap_bytes(&node.state);
        let path = node.depth as usize * 4 * (size_of::<Entry<P, H>>() + owned);
        let bytes = path + self.segments * STACK_SEGMENT + self.seen.bytes(owned);
        self.lease.resize(bytes).or_else(|_| {
            self.sweep.release();
            self.lease.resize(bytes)
        })
    }

    pub(super) fn new(rules: &'r Rules<'r, P, H>, limits: &Limits, observer: O) -> Self {
        Self {
            rules,
            observer,
            bound: P::Cost::ZERO,
            watch: Watch::new(limits),
            spent: 0,
            needless: Cancel::default(),
            found: Findings::default(),
            steps: Vec::new(),
            least_h: None,
            seen: Seen::new(rules.problem.repeats()),
            segments: 0,
            lease: limits.memory.lease(),
            sweep: Sweep::new(&limits.memory),
        }
    }

    pub(super) fn begin_iteration(&mut self, bound: P::Cost) {
        self.bound = bound;
        self.seen.begin_iteration();
    }

    /// Searches everything below `root`, which the states of `above` lead to.
    pub(super) fn below(&mut self, above: &[P::State], root: &Entry<P, H>) -> Findings<P> {
        let mut found = self.along(above, |walk| walk.visit_with_room(root));
        if let Some(Ok(route)) = &mut found.ending {
            route.extend(above.iter().rev().cloned());
            route.reverse();
        }
        found
    }

    /// Examines only `root`, which is the last state of `path`, and returns its children.
    pub(super) fn split(
        &mut self,
        path: &[P::State],
        root: &Entry<P, H>,
    ) -> (Findings<P>, Vec<Entry<P, H>>) {
        let mut children = Vec::new();
        let mut found = self.along(path, |walk| {
            if walk.examine(root) {
                children = walk.children(root).0;
            }
        });
        if let Some(Ok(route)) = &mut found.ending {
            route.extend_from_slice(path);
        }
        (found, children)
    }

    /// Runs `search` with `path` as the current path, and returns what it found.
    fn along(&mut self, path: &[P::State], search: impl FnOnce(&mut Self)) -> Findings<P> {
        match path.iter().try_for_each(|state| self.seen.enter(state)) {
            Ok(()) => search(self),
            Err(stop) => self.found.ending = Some(Err(stop)),
        }
        for state in path {
            self.seen.leave(state);
        }
        let mut found = std::mem::take(&mut self.found);
        if let Some(trail) = &mut found.closest {
            trail.states.extend(path.iter().rev().cloned());
        }
        let goals = u64::from(matches!(found.ending, Some(Ok(_))));
        found.counts.explored = found.counts.expanded + goals;
        self.spent += found.counts.expanded;
        found
    }
}
