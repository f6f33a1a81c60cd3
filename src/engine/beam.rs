//! Beam search.

use ahash::AHashSet;

use super::tree::{TreeSearch, sort};
use super::{Observer, Outcome, Search, Stop};
use crate::frontier::{Priority, sort_by_name};
use crate::model::{Heuristic, Problem};

/// Beam search: breadth first, but each depth keeps only the `width` nodes with the lowest `h`.
///
/// It may drop every path to a goal, so it guarantees no solution and no cost. It then ends as
/// [`Stop::Width`]. It skips a state that it has kept before, so it ends on every finite problem.
pub fn beam<P: Problem, H: Heuristic<P>>(
    problem: &P,
    heuristic: H,
    width: u32,
) -> Search<'_, P, H, Beam> {
    Search::new(problem, heuristic, Beam { width, is_by_name: false, checks_only_path: false })
}

/// The kind of a [`beam`] search.
pub struct Beam {
    pub(super) width: u32,
    /// Whether ties go by name, and not to the older node.
    pub(super) is_by_name: bool,
    /// Whether it skips only a state on the node's own path.
    pub(super) checks_only_path: bool,
}

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Search<'_, P, H, Beam, O> {
    /// Searches to the end.
    pub fn run(self) -> Outcome<P> {
        TreeSearch::run(self, search)
    }
}

fn search<P: Problem>(
    tree: &mut TreeSearch<'_, P, impl Heuristic<P>, impl Observer<P>>,
    &Beam { width, is_by_name, checks_only_path }: &Beam,
) -> Result<(), Stop> {
    let mut layer = Vec::from_iter(tree.start(None)?);
    let mut reached: AHashSet<_> = layer.iter().cloned().collect();
    let mut has_dropped = false;
    while !layer.is_empty() {
        let mut next = Vec::new();
        for node in &layer {
            if tree.examine(node)? {
                return Ok(());
            }
            for step in tree.moves(node) {
                let Some(child) = tree.child(node, step)? else { continue };
                let is_repeat = if checks_only_path {
                    node.ancestors().any(|above| above.state == child.state)
                } else {
                    !reached.insert(child.clone())
                };
                if is_repeat { tree.skip(&child) } else { next.push(tree.add(child)) }
            }
        }
        if is_by_name {
            sort_by_name(&mut next, |node| tree.problem.name(&node.state));
        }
        sort(&mut next, Priority::Estimate);
        let dropped = next.split_off(next.len().min(width as usize));
        has_dropped |= !dropped.is_empty();
        for node in &dropped {
            reached.remove(node);
        }
        tree.forget(dropped);
        layer = next;
    }
    if has_dropped { Err(Stop::Width) } else { Ok(()) }
}
