//! Searches a whole subtree in no particular order, which is quicker. It changes no result.
//!
//! A walk spends much of its time on branch mispredictions on `f <= bound`, or on
//! waiting for a heuristic's table. But a subtree without a goal gives the same counts in any order.
//! So a sweep expands a batch of one depth at a time. It writes every child, and advances its position
//! only after a child within the bound, which needs no branch. If it meets a goal, or anything else
//! for which the order matters, its result is discarded and the subtree is searched in order.

#![allow(clippy::inline_always, reason = "IDA* is twice as fast with its whole step inlined")]

use std::hint::cold_path;

use super::Rules;
use super::sizes::Sizes;
use super::subtree::{Entry, Findings};
use crate::engine::{Lease, MemoryBudget};
use crate::machine::with_bit_instructions;
use crate::model::{Cost, Heuristic, Problem};

/// Enough for table entries to load side by side, and few enough to stay in the cache.
const BATCH: usize = 64;
/// The nodes that can wait at one depth.
const WIDTH: usize = 256;
const MOST_LEVELS: usize = 128;

struct Waiting<P: Problem, H: Heuristic<P>> {
    state: P::State,
    memo: H::Memo,
    last: P::Action,
    g: P::Cost,
}

/// The place of its parent in the batch, and the move.
type Successor<P> = (usize, <P as Problem>::Action, <P as Problem>::State, <P as Problem>::Cost);

/// The nodes of one depth are the first `count`; the rest are only room.
struct Level<P: Problem, H: Heuristic<P>> {
    nodes: Box<[Waiting<P, H>; WIDTH]>,
    count: usize,
}

pub(super) struct Sweep<P: Problem, H: Heuristic<P>> {
    pub(super) sizes: Sizes,
    levels: Vec<Level<P, H>>,
    /// The successors of a batch, while their table entries load.
    listed: Vec<Successor<P>>,
    lease: Lease,
}

impl<P: Problem, H: Heuristic<P>> Sweep<P, H> {
    /// Whether a node is so cheap to write that a needless write costs less than a branch misprediction.
    /// A node of the 24-puzzle with its tables has 160 bytes.
    pub(super) const PAYS: bool =
        !std::mem::needs_drop::<Waiting<P, H>>() && size_of::<Waiting<P, H>>() <= 176;

    pub(super) fn new(budget: &MemoryBudget) -> Self {
        let (sizes, levels, listed) = Default::default();
        Self { sizes, levels, listed, lease: budget.lease() }
    }

    /// One for another thread, which has learnt as much about the sizes of subtrees.
    pub(super) fn twin(&self) -> Self {
        Self { sizes: self.sizes.clone(), ..Self::new(self.lease.budget()) }
    }

    /// Frees its memory, which the search can do without.
    pub(super) fn release(&mut self) {
        *self = self.twin();
    }

    /// What comes of the subtree of `root` and the lowest estimate below it, or `None` if it must be walked.
    /// `may_go_on` is asked before each batch, with the number of expansions that it will make.
    pub(super) fn below(
        &mut self,
        rules: &Rules<'_, P, H>,
        bound: P::Cost,
        root: &Entry<P, H>,
        may_go_on: impl FnMut(u64) -> bool,
    ) -> Option<(Findings<P>, P::Cost)> {
        let Some((found, least_h)) = self.search(rules, bound, root, may_go_on) else {
            self.sizes.note_failure(root.depth);
            self.levels.iter_mut().for_each(|level| level.count = 0);
            return None;
        };
        self.sizes.note_sweep(root.depth, found.counts.expanded);
        Some((found, least_h))
    }

    fn search(
        &mut self,
        rules: &Rules<'_, P, H>,
        bound: P::Cost,
        root: &Entry<P, H>,
        mut may_go_on: impl FnMut(u64) -> bool,
    ) -> Option<(Findings<P>, P::Cost)> {
        let (Entry { state, memo, g, .. }, action) = (root, root.last.as_ref()?);
        let first =
            || Waiting { state: state.clone(), memo: memo.clone(), last: action.clone(), g: *g };
        let beyond_all = P::Cost::at_most(f64::MAX).filter(|&most| bound < most)?;
        let (mut found, mut least, mut least_h) = (Findings::default(), beyond_all, beyond_all);
        // No node waits above `top`, or as deep as `end`.
        let (mut top, mut depth, mut end) = (0, 0, 1);
        self.make(0, first)?;
        (self.levels[0].nodes[0], self.levels[0].count) = (first(), 1);
        while top < end {
            self.make(depth + 1, first)?;
            let [parents, children] = self.levels.get_disjoint_mut([depth, depth + 1]).ok()?;
            let batch = &parents.nodes[parents.count.saturating_sub(BATCH)..parents.count];
            parents.count -= batch.len();
            found.counts.expanded += batch.len() as u64;
            may_go_on(found.counts.expanded).then_some(())?;
            let Level { nodes, count } = children;
            let mut writer = BatchWriter {
                count,
                bound,
                least: &mut least,
                least_h: &mut least_h,
                found: &mut found,
                listed: &mut self.listed,
            };
            with_bit_instructions(
                &mut **nodes,
                #[inline(always)]
                |nodes| writer.expand(rules, batch, nodes),
            );
            (children.count < WIDTH).then_some(())?;
            end = end.max(depth + 1 + usize::from(children.count > 0));

            // The deepest full batch is next, so that few nodes wait; or else the shallowest node.
            top = (top..end).find(|&level| self.levels[level].count > 0).unwrap_or(end);
            let is_full = |&level: &usize| self.levels[level].count >= BATCH;
            depth = (top..=depth + 1).rfind(is_full).unwrap_or(top);
        }
        found.counts.peak_frontier = u64::from(root.depth) + end as u64;
        if found.counts.generated >= found.counts.expanded {
            // It would not have noticed a node that was cut off at the greatest cost of all.
            found.least_cut_off = Some(Some(least).filter(|&least| least < beyond_all)?);
        }
        Some((found, least_h))
    }

    /// Makes a level, if it is new.
    fn make(&mut self, level: usize, filler: impl Fn() -> Waiting<P, H>) -> Option<()> {
        if level == self.levels.len() {
            (level < MOST_LEVELS).then_some(())?;
            let listed = self.listed.capacity() * size_of::<Successor<P>>();
            self.lease.resize((level + 1) * WIDTH * size_of::<Waiting<P, H>>() + listed).ok()?;
            let nodes: Box<[_]> = std::iter::repeat_with(filler).take(WIDTH).collect();
            self.levels.push(Level { nodes: nodes.try_into().ok()?, count: 0 });
        }
        Some(())
    }
}

/// Where the next child is written, and what is noted of those beyond the bound.
struct BatchWriter<'a, P: Problem> {
    /// It is `WIDTH` or more once the sweep must be given up.
    count: &'a mut usize,
    bound: P::Cost,
    /// The least `f` beyond the bound.
    least: &'a mut P::Cost,
    least_h: &'a mut P::Cost,
    found: &'a mut Findings<P>,
    listed: &'a mut Vec<Successor<P>>,
}

impl<P: Problem> BatchWriter<'_, P> {
    /// Adds the successors of `batch` that are within the bound to `children`.
    #[inline(always)]
    fn expand<H: Heuristic<P>>(
        &mut self,
        rules: &Rules<'_, P, H>,
        batch: &[Waiting<P, H>],
        children: &mut [Waiting<P, H>; WIDTH],
    ) {
        let (Rules { problem, heuristic, by_depth }, bound) = (rules, self.bound);
        // Where moves cost one, the second test spares one for each child.
        let needs_order = |node: &Waiting<P, H>| {
            problem.is_goal(&node.state) || node.g.checked_add(P::Cost::ONE).is_none()
        };
        let (mut generated, mut count, mut least) = (0, *self.count, *self.least);
        let mut least_h = *self.least_h;
        let mut add = std::convert::identity(
            #[inline(always)]
            |node: &Waiting<P, H>, last, state, cost: P::Cost| {
                generated += 1;
                let g = node.g.checked_add(if *by_depth { P::Cost::ONE } else { cost });
                let Some(g) = g.filter(|_| cost.is_valid()) else {
                    cold_path();
                    return count = WIDTH;
                };
                let Some((h, memo)) = heuristic.update(problem, &node.memo, &last, &state) else {
                    self.found.dropped.score(g, None).ok();
                    return;
                };
                let Some(f) = g.checked_add(h).filter(|_| h.is_valid()) else {
                    cold_path();
                    return count = WIDTH;
                };
                children[count % WIDTH] = Waiting { state, memo, last, g };
                count += usize::from(f <= bound);
                // Written so, it is one branch, and hardly ever taken.
                if (f <= bound) != (f < least) {
                    cold_path();
                    least = f;
                }
                if h < least_h {
                    cold_path();
                    least_h = h;
                }
            },
        );
        if heuristic.wants_prefetch() {
            if batch.iter().any(needs_order) {
                return *self.count = WIDTH;
            }
            let listed = &mut *self.listed;
            for (parent, node) in batch.iter().enumerate() {
                problem.successors_after(
                    &node.state,
                    &node.last,
                    #[inline(always)]
                    |action, state, cost| {
                        let is_pruned = heuristic.prunes(&node.memo, &action);
                        heuristic.prefetch(&node.memo, &action);
                        listed.push((parent, action, state, cost));
                        listed.truncate(listed.len() - usize::from(is_pruned));
                    },
                );
            }
            for (parent, action, state, cost) in listed.drain(..) {
                add(&batch[parent], action, state, cost);
            }
        } else {
            for node in batch {
                if needs_order(node) {
                    return *self.count = WIDTH;
                }
                problem.successors_after(
                    &node.state,
                    &node.last,
                    #[inline(always)]
                    |action, state, cost| {
                        if !heuristic.prunes(&node.memo, &action) {
                            add(node, action, state, cost);
                        }
                    },
                );
            }
        }
        self.found.counts.generated += generated;
        (*self.count, *self.least, *self.least_h) = (count, least, least_h);
    }
}
