//! Shares one iteration among threads, without changing its result.
//!
//! The top of the tree is cut into subtrees, kept in the order in which one thread would visit
//! them. A solution cancels only the subtrees after its own, and their work is not counted. So
//! the path and the counts are those of one thread.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use super::subtree::{Entry, Findings};
use super::walk::Walk;
use crate::engine::{Cancel, Lease, Stop};
use crate::model::{Heuristic, Problem, Repeats};

/// A search that has expanded fewer nodes than this is over before threads would pay.
const WORTH_SHARING: u64 = 200_000;
/// Subtrees differ widely in size, so it takes many to keep every thread busy.
const SUBTREES: usize = 512;
const DEEPEST_CUT: usize = 64;
/// A level is taken to need up to this many times the memory of the one above.
const ROOM_TO_GROW: usize = 4;

/// A stretch of an iteration.
enum Part<P: Problem, H: Heuristic<P>> {
    Done(Findings<P>),
    Subtree(Subtree<P, H>),
}

struct Subtree<P: Problem, H: Heuristic<P>> {
    above: Vec<P::State>,
    root: Entry<P, H>,
    needless: Cancel,
    findings: OnceLock<Findings<P>>,
}

/// Runs one iteration from `start`.
pub(super) fn iterate<P, H>(walk: &mut Walk<'_, P, H, ()>, start: &Entry<P, H>) -> Findings<P>
where
    P: Problem<State: Send + Sync, Action: Send + Sync> + Sync,
    H: Heuristic<P, Memo: Send + Sync> + Sync,
{
    let has_table = walk.rules.problem.repeats() == Repeats::Frequent;
    if has_table
        || walk.rules.problem.can_fail()
        || walk.watch.limits.max_nodes.is_some()
        || walk.spent < WORTH_SHARING
    {
        return walk.below(&[], start);
    }
    let before = (walk.spent, walk.least_h);
    let found = share(walk);
    if !matches!(found.ending, Some(Err(Stop::Memory))) {
        return found;
    }
    // One thread needs less memory than several.
    (walk.spent, walk.least_h) = before;
    walk.below(&[], start)
}

/// Cuts the iteration into subtrees, and searches them on all threads.
fn share<P, H>(walk: &mut Walk<'_, P, H, ()>) -> Findings<P>
where
    P: Problem<State: Send + Sync, Action: Send + Sync> + Sync,
    H: Heuristic<P, Memo: Send + Sync> + Sync,
{
    // Each thread has a sweep of its own.
    walk.sweep.release();
    let mut lease = walk.watch.limits.memory.lease();
    let parts = cut(walk, &mut lease);
    let subtrees: Vec<_> = parts.iter().filter_map(Part::subtree).collect();
    let (rules, bound, limits) = (walk.rules, walk.bound, &walk.watch.limits);
    let least_h = walk.least_h;
    let (next, sweep, idle_sweeps) = (AtomicUsize::new(0), &walk.sweep, Mutex::new(Vec::new()));
    limits.share_work(|| {
        let index = next.fetch_add(1, Relaxed);
        let Some(subtree) = subtrees.get(index) else { return false };
        let mut walk = Walk::new(rules, limits, ());
        walk.begin_iteration(bound);
        (walk.needless, walk.least_h) = (subtree.needless.clone(), least_h);
        let idle = idle_sweeps.lock().ok().and_then(|mut idle| idle.pop());
        walk.sweep = idle.unwrap_or_else(|| sweep.twin());
        let found = walk.below(&subtree.above, &subtree.root);
        idle_sweeps.lock().map(|mut idle| idle.push(walk.sweep)).ok();
        let goes_on = subtree.findings.get_or_init(|| found).ending.is_none();
        if !goes_on {
            subtrees[index + 1..].iter().for_each(|later| later.needless.cancel());
        }
        goes_on
    });

    let mut total = Findings::default();
    for part in parts {
        total.append(match part {
            Part::Done(found) => found,
            Part::Subtree(subtree) => subtree.findings.into_inner().unwrap_or_else(|| Findings {
                ending: Some(Err(Stop::Cancelled)),
                ..Findings::default()
            }),
        });
    }
    total
}

/// Expands the tree level by level, until it has enough subtrees or `lease` has no room for their paths.
fn cut<P: Problem, H: Heuristic<P>>(
    walk: &mut Walk<'_, P, H, ()>,
    lease: &mut Lease,
) -> Vec<Part<P, H>> {
    let start = Entry::start(walk.rules.problem, &walk.rules.heuristic);
    let mut parts = vec![Part::new(Vec::new(), start)];
    for depth in 1..=DEEPEST_CUT {
        let subtrees = || parts.iter().filter_map(Part::subtree);
        let bytes = |subtree: &Subtree<P, H>| {
            size_of::<P::State>() + walk.rules.problem.heap_bytes(&subtree.root.state)
        };
        let next_level = ROOM_TO_GROW * depth * subtrees().map(bytes).sum::<usize>();
        if subtrees().count() >= SUBTREES || lease.resize(next_level).is_err() {
            break;
        }
        for part in std::mem::take(&mut parts) {
            let Part::Subtree(Subtree { mut above, root, .. }) = part else {
                parts.push(part);
                continue;
            };
            above.push(root.state.clone());
            let (found, children) = walk.split(&above, &root);
            let ends_here = found.ending.is_some();
            parts.push(Part::Done(found));
            if ends_here {
                break;
            }
            parts.extend(children.into_iter().map(|child| Part::new(above.clone(), child)));
        }
    }
    parts
}

impl<P: Problem, H: Heuristic<P>> Part<P, H> {
    fn new(above: Vec<P::State>, root: Entry<P, H>) -> Self {
        Self::Subtree(Subtree {
            above,
            root,
            needless: Cancel::default(),
            findings: OnceLock::new(),
        })
    }

    fn subtree(&self) -> Option<&Subtree<P, H>> {
        match self {
            Self::Subtree(subtree) => Some(subtree),
            Self::Done(_) => None,
        }
    }
}
