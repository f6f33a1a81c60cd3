//! A node of the search tree, and how it is expanded.

use std::cmp::Ordering;
use std::rc::Rc;

use crate::engine::Stop;
use crate::model::cost::Ordered;
use crate::{Cost, Problem};

/// A state, and the path by which the search reached it.
pub(super) struct Node<P: Problem> {
    pub(super) state: P::State,
    parent: Option<Rc<Self>>,
    /// The cost of the path from the start. It is also called `g`.
    pub(super) path_cost: P::Cost,
}

/// The children of `node`: one for each action.
pub(super) fn expand<P: Problem>(
    problem: &P,
    node: &Rc<Node<P>>,
) -> Result<Vec<Rc<Node<P>>>, Stop> {
    let mut successors = Vec::new();
    problem.successors(&node.state, |_action, state, cost| successors.push((state, cost)));

    let mut children = Vec::new();
    for (state, cost) in successors {
        let path_cost = node.path_cost.checked_add(cost).ok_or(Stop::Overflow)?;
        children.push(Rc::new(Node { state, parent: Some(node.clone()), path_cost }));
    }
    Ok(children)
}

impl<P: Problem> Node<P> {
    /// The node of the initial state.
    pub(super) fn root(problem: &P) -> Rc<Self> {
        Rc::new(Self { state: problem.start(), parent: None, path_cost: P::Cost::ZERO })
    }

    /// `g + h`.
    pub(super) fn f(&self, h: P::Cost) -> Result<P::Cost, Stop> {
        self.path_cost.checked_add(h).ok_or(Stop::Overflow)
    }

    /// The states from the start to this node.
    pub(super) fn path(&self) -> Vec<P::State> {
        let mut path: Vec<_> = self.ancestors().map(|node| node.state.clone()).collect();
        path.reverse();
        path.push(self.state.clone());
        path
    }

    /// Whether its state is earlier on its own path.
    pub(super) fn is_cycle(&self) -> bool {
        self.ancestors().any(|node| node.state == self.state)
    }

    fn ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(self.parent.as_deref(), |node| node.parent.as_deref())
    }
}

/// Rust would free a path by recursion, and a long path would overflow the stack.
impl<P: Problem> Drop for Node<P> {
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.take().and_then(Rc::into_inner) {
            self.parent = parent.parent.take();
        }
    }
}

/// The result of a depth-first search to a limit.
pub(super) enum Found<P: Problem> {
    /// A goal node.
    Goal(Rc<Node<P>>),
    /// No goal is within the limit. This is the lowest `f` that was above it.
    Cutoff(P::Cost),
    /// No goal is below this node, at any limit.
    Failure,
}

/// A node in a priority queue. The lowest `f` comes out first, then the lowest `h`, then the oldest.
pub(super) struct Entry<P: Problem> {
    priority: (Ordered<P::Cost>, Ordered<P::Cost>, u64),
    pub(super) node: Rc<Node<P>>,
}

impl<P: Problem> Entry<P> {
    /// `number` counts the nodes that were added before it.
    pub(super) fn new(node: Rc<Node<P>>, h: P::Cost, number: u64) -> Result<Self, Stop> {
        Ok(Self { priority: (Ordered(node.f(h)?), Ordered(h), number), node })
    }
}

/// A `BinaryHeap` gives its greatest item first, so the order is reversed.
impl<P: Problem> Ord for Entry<P> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.cmp(&self.priority)
    }
}

impl<P: Problem> PartialOrd for Entry<P> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<P: Problem> PartialEq for Entry<P> {
    fn eq(&self, other: &Self) -> bool {
        self.priority == other.priority
    }
}

impl<P: Problem> Eq for Entry<P> {}
