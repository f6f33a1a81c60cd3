//! A node of a search tree, and the path that leads to it.

use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use ahash::AHashSet;

use crate::engine::solution::Step;
use crate::frontier::{Priority, Score};
use crate::model::{Problem, Repeats};

/// The table of cheapest paths takes no new state beyond this many.
const TABLE_STATES: usize = 1 << 22;

/// A node is freed when neither the search nor a child refers to it.
pub(in crate::engine) type Node<P> = Rc<NodeData<P>>;

/// Two nodes are equal if their states are, so a set of nodes has each state once.
pub(in crate::engine) struct NodeData<P: Problem> {
    pub(in crate::engine) state: P::State,
    pub(in crate::engine) score: Score<P::Cost>,
    pub(in crate::engine) depth: usize,
    pub(super) parent: Option<Node<P>>,
    /// The move from the parent.
    pub(super) step: Option<Step<P>>,
    /// How many nodes entered the frontier before it.
    pub(super) number: Cell<usize>,
    /// Every node of a search has a clone, so its reference count is their number.
    pub(super) counter: Rc<()>,
}

impl<P: Problem> NodeData<P> {
    /// This node, its parent, and so on to the start.
    pub(in crate::engine) fn ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |node| node.parent.as_deref())
    }

    /// The same node with another `f`.
    pub(in crate::engine) fn with_f(&self, f: P::Cost) -> Node<P> {
        Rc::new(Self {
            state: self.state.clone(),
            score: Score { f, ..self.score },
            depth: self.depth,
            parent: self.parent.clone(),
            step: self.step.clone(),
            number: self.number.clone(),
            counter: self.counter.clone(),
        })
    }
}

impl<P: Problem> PartialEq for NodeData<P> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl<P: Problem> Eq for NodeData<P> {}

impl<P: Problem> Hash for NodeData<P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state.hash(hasher);
    }
}

impl<P: Problem> Drop for NodeData<P> {
    /// Frees the ancestors in a loop, because recursion would overflow the stack on a long path.
    fn drop(&mut self) {
        let mut parent = self.parent.take();
        while let Some(mut unused) = parent.and_then(Rc::into_inner) {
            parent = unused.parent.take();
        }
    }
}

/// Sorts by `priority`, lowest first. Nodes that tie keep their order.
pub(in crate::engine) fn sort<P: Problem>(nodes: &mut [Node<P>], priority: Priority) {
    nodes.sort_by_key(|node| priority.exact(node.score).map(crate::model::cost::Ordered));
}

/// The path from the start to the node that is being expanded.
pub(in crate::engine) struct Path<P: Problem> {
    nodes: Vec<Node<P>>,
    states: AHashSet<Node<P>>,
    /// For each state, the first of the cheapest paths to it so far.
    table: Option<AHashSet<Node<P>>>,
}

impl<P: Problem> Path<P> {
    pub(in crate::engine) fn new() -> Self {
        Self { nodes: Vec::new(), states: AHashSet::new(), table: None }
    }

    /// A path for a search that wants a cheapest solution. It has a transposition table if many paths
    /// of `problem` lead to one state.
    pub(in crate::engine) fn with_table(problem: &P) -> Self {
        Self { table: (problem.repeats() == Repeats::Frequent).then(AHashSet::new), ..Self::new() }
    }

    /// Makes the path end in `node`, whose parent must be on it.
    pub(in crate::engine) fn go_to(&mut self, node: &Node<P>) {
        for left in self.nodes.drain(node.depth..) {
            self.states.remove(&left);
        }
        self.nodes.push(node.clone());
        self.states.insert(node.clone());
    }

    /// The node on the path that has the state of `child`.
    pub(in crate::engine) fn find(&self, child: &Node<P>) -> Option<&Node<P>> {
        self.states.get(child)
    }

    /// Whether the state of `child` is on the path, or the table has another path to it that is as cheap.
    pub(in crate::engine) fn is_repeat(&mut self, child: &Node<P>) -> bool {
        if self.states.contains(child) {
            return true;
        }
        let Some(table) = &mut self.table else { return false };
        match table.get(child) {
            Some(known) if known.score.g <= child.score.g => {
                // RBFS generates the path in the table again, after it has forgotten it.
                return known.score.g < child.score.g || known.parent != child.parent;
            }
            None if table.len() == TABLE_STATES => {}
            _ => drop(table.replace(child.clone())),
        }
        false
    }
}
