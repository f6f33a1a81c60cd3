//! Every node of a search, and an index that finds a node by its state.
//!
//! A large search waits on memory, not on arithmetic. So nodes lie in one vector and refer to
//! each other by 32-bit number, and so does the [index](super::index), which makes a 15-puzzle
//! node about 22 bytes in all.

use std::hash::Hash;
use std::mem::needs_drop;

use super::index::Index;
use super::solution::Actions;
use super::{Lease, MemoryBudget, Solution, Stop, allocated};
use crate::frontier::NodeId;
use crate::machine::{advise_huge_pages, prefetch_owned, release_free_pages};
use crate::model::Problem;

/// The top bit of a node's `link`.
const CLOSED: u32 = 1 << 31;
/// A store of fewer nodes than this fits a processor's own cache.
const SMALL: usize = 1 << 14;
/// A store of more nodes than this fits no cache.
const LARGE: usize = 1 << 17;
/// Large states fill megabytes between two checks of the limits, so they are charged after this many bytes.
const MOST_UNCHARGED: usize = 1 << 18;
/// Hashes every state. Cached tables depend on its seeds, so they must not change.
pub(crate) const HASHER: ahash::RandomState = ahash::RandomState::with_seeds(
    0x243f_6a88_85a3_08d3,
    0x1319_8a2e_0370_7344,
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
);

/// A state, and the best path to it that is known.
pub(crate) struct Node<S, C> {
    pub(crate) state: S,
    pub(crate) g: C,
    /// The parent's number, and the `CLOSED` bit. A start is its own parent.
    link: u32,
}

impl<S, C> Node<S, C> {
    #[inline]
    pub(crate) fn parent(&self) -> NodeId {
        NodeId(self.link & !CLOSED)
    }

    #[inline]
    pub(crate) fn is_closed(&self) -> bool {
        self.link & CLOSED != 0
    }

    /// Returns whether it was open.
    #[inline]
    pub(crate) fn close(&mut self) -> bool {
        let was_open = !self.is_closed();
        self.link |= CLOSED;
        was_open
    }

    /// Gives the node another path, and opens it.
    #[inline]
    pub(crate) fn reroute(&mut self, parent: NodeId, g: C) {
        (self.link, self.g) = (parent.0, g);
    }
}

/// Where a state is in the index.
pub(crate) enum Slot {
    Known(NodeId),
    /// It is not there, and belongs in this bucket.
    Vacant(usize),
}

impl Slot {
    #[inline]
    fn known(self) -> Option<NodeId> {
        if let Self::Known(node) = self { Some(node) } else { None }
    }
}

pub(crate) struct NodeStore<S, C> {
    nodes: Vec<Node<S, C>>,
    index: Index,
    /// The number of nodes at which the vector or the index must grow.
    full_at: usize,
    /// Whether most of the states that were looked for were added, as of the last growth.
    is_mostly_new: bool,
    has_copies: bool,
    /// What the states own on the heap.
    heap_bytes: usize,
    /// The same, when the budget was last charged.
    charged_heap_bytes: usize,
    /// What the search holds besides this store.
    other_bytes: usize,
    lease: Lease,
}

impl<S: Eq + Hash, C> NodeStore<S, C> {
    pub(crate) fn new(budget: &MemoryBudget) -> Self {
        let (nodes, index, lease) = (Vec::new(), Index::empty(), budget.lease());
        Self {
            nodes,
            index,
            full_at: 0,
            is_mostly_new: false,
            has_copies: false,
            heap_bytes: 0,
            charged_heap_bytes: 0,
            other_bytes: 0,
            lease,
        }
    }

    /// Draws on `budget` from the next `account` on.
    pub(crate) fn use_budget(&mut self, budget: &MemoryBudget) {
        self.lease = budget.lease();
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Whether reading a node or a slot is likely to mean waiting for memory.
    #[inline]
    pub(super) fn outgrows_the_cache(&self) -> bool {
        // A duplicate's bucket was used lately, but a new state's may be anywhere.
        self.len() > if self.is_mostly_new { SMALL } else { LARGE }
    }

    /// Whether that wait is for main memory, and long.
    #[inline]
    pub(super) fn is_large(&self) -> bool {
        self.len() > LARGE
    }

    #[inline]
    pub(super) fn is_mostly_new(&self) -> bool {
        self.is_mostly_new
    }

    #[inline]
    #[allow(clippy::unused_self, reason = "which hash is used is the store's own affair")]
    pub(crate) fn hash(&self, state: &S) -> u64 {
        HASHER.hash_one(state)
    }

    /// Starts loading the bucket of a `find` that comes a little later.
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        self.index.prefetch(hash);
    }

    /// The first node that such a `find` will compare. It does not read that node.
    #[inline]
    pub(super) fn candidate(&self, hash: u64) -> Option<&Node<S, C>> {
        self.index.find(hash, |_| true).ok().map(|node| &self[node])
    }

    /// The oldest node that holds `state`.
    #[inline]
    pub(crate) fn find(&self, hash: u64, state: &S) -> Slot {
        self.index
            .find(hash, |node| self[node].state == *state)
            .map_or_else(Slot::Vacant, Slot::Known)
    }

    /// The node of `state`, a successor of `parent`, if finding it means no wait for memory. In a
    /// large store only the way back is that quick, and the bucket is loaded for a later `find`.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "a call costs as much as the step")]
    pub(crate) fn find_quickly(
        &self,
        hash: u64,
        state: &S,
        parent: &Node<S, C>,
    ) -> Option<&Node<S, C>> {
        if !self.outgrows_the_cache() {
            return self.find(hash, state).known().map(|known| &self[known]);
        }
        let back = Some(&self[parent.parent()]).filter(|back| back.state == *state);
        if back.is_none() {
            self.prefetch(hash);
        }
        back
    }

    /// The oldest node that holds `state`, for callers that are in no hurry.
    pub(crate) fn get(&self, state: &S) -> Option<NodeId> {
        self.find(self.hash(state), state).known()
    }

    /// Makes room for `more` nodes, after `lookups` of states in all. Any `Slot::Vacant` from before
    /// is then void.
    #[inline]
    pub(crate) fn reserve(&mut self, more: usize, lookups: u64) -> Result<(), Stop> {
        if needs_drop::<S>() && self.heap_bytes > self.charged_heap_bytes + MOST_UNCHARGED {
            self.account(self.other_bytes)?;
        }
        if self.len() + more <= self.full_at {
            return Ok(());
        }
        self.is_mostly_new = self.len() > 1000 && 5 * self.len() as u64 > 2 * lookups;
        self.grow(self.len() + more)
    }

    /// Adds a node, for which room was reserved, at what `find` returned for its state. If that
    /// was `Slot::Known`, the node is a copy that `find` will never return.
    #[inline]
    pub(crate) fn add(&mut self, slot: &Slot, hash: u64, node: NewNode<S, C>) -> NodeId {
        let NodeId(id) = self.next_id();
        if let Slot::Vacant(at) = *slot {
            self.index.add(at, hash, NodeId(id));
        } else {
            self.has_copies = true;
        }
        self.heap_bytes += node.heap_bytes;
        self.nodes.push(Node { state: node.state, g: node.g, link: node.parent.0 });
        NodeId(id)
    }

    /// Adds `node` unless its state is known. Returns that state's node, and whether it is new.
    #[inline]
    pub(crate) fn intern(&mut self, node: NewNode<S, C>) -> Result<(NodeId, bool), Stop> {
        if self.len() == self.full_at {
            self.grow(self.len() + 1)?;
        }
        let hash = self.hash(&node.state);
        Ok(match self.find(hash, &node.state) {
            Slot::Known(known) => (known, false),
            vacant @ Slot::Vacant(_) => (self.add(&vacant, hash, node), true),
        })
    }

    /// The number that the next node will get.
    #[inline]
    #[allow(clippy::cast_possible_truncation, reason = "`grow` keeps numbers below 2^31")]
    pub(crate) fn next_id(&self) -> NodeId {
        NodeId(self.nodes.len() as u32)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = NodeId> + use<S, C> {
        (0..).map(NodeId).take(self.len())
    }

    /// Whether `state` is that of `node` or of an ancestor.
    #[cold]
    pub(super) fn is_on_path(&self, state: &S, node: NodeId) -> bool {
        ancestors(self, node).any(|up| self[up].state == *state)
    }

    /// The solution that ends in `goal`, leased from this store's budget.
    pub(super) fn solution<P: Problem<State = S>>(
        &self,
        problem: &P,
        goal: NodeId,
        actions: &Actions<P>,
    ) -> Result<Solution<P>, Stop> {
        let (length, budget, mut route) =
            (ancestors(self, goal).count(), self.lease.budget(), Vec::new());
        let _held = budget.hold(length * size_of::<NodeId>())?;
        route.try_reserve_exact(length)?;
        route.extend(ancestors(self, goal));
        let states = route.iter().rev().map(|&node| &self[node].state);
        if !actions.are_kept() {
            return Solution::along(problem, states, budget);
        }
        let steps = route.iter().rev().skip(1).filter_map(|&node| actions.get(node).cloned());
        Solution::of_steps(problem, states, steps, budget)
    }

    /// Charges the budget for this store and for `other_bytes` that the search holds beside it.
    pub(crate) fn account(&mut self, other_bytes: usize) -> Result<(), Stop> {
        self.other_bytes = other_bytes;
        self.charge(self.nodes.capacity(), self.index.room())
    }

    fn charge(&mut self, nodes: usize, indexed: usize) -> Result<(), Stop> {
        let own = nodes * size_of::<Node<S, C>>() + Index::bytes_for(indexed);
        self.charged_heap_bytes = self.heap_bytes;
        self.lease.resize(own + self.heap_bytes + self.other_bytes)
    }

    #[cold]
    fn grow(&mut self, wanted: usize) -> Result<(), Stop> {
        let (mut room, mut capacity) = (self.index.room(), self.nodes.capacity());
        let is_index_full = wanted > room || capacity == 0;
        if is_index_full {
            // A small index is cheap, and is made with room to spare so that it is seldom made again.
            room = if wanted < SMALL { 4 * wanted.max(64) } else { wanted };
        }
        if wanted > capacity {
            // Large vectors grow by less, so that little of the budget lies unused.
            capacity = match wanted {
                ..SMALL => 4 * wanted.max(64),
                SMALL..0x10_0000 => 2 * wanted,
                _ => wanted + wanted / 4,
            };
        }
        if wanted > CLOSED as usize / 4 * 3 {
            return Err(Stop::Memory);
        }
        if self.charge(capacity, room).is_err() {
            // Near the limit, the vector keeps little spare room.
            capacity = wanted + wanted / 32;
            self.charge(capacity, room)?;
            self.nodes.shrink_to(capacity);
        }
        if capacity > self.nodes.capacity() {
            self.nodes.try_reserve_exact(capacity - self.nodes.len())?;
            advise_huge_pages(&self.nodes);
        }
        if is_index_full {
            self.rebuild_index(room)?;
        }
        if self.len() > 4 * LARGE {
            // What the vectors have outgrown would otherwise stay with the process.
            release_free_pages();
        }
        self.full_at = capacity.min(self.index.room());
        Ok(())
    }

    /// Indexes the nodes afresh. The old index goes first, so the two never take memory together.
    fn rebuild_index(&mut self, room: usize) -> Result<(), Stop> {
        const AHEAD: usize = 32;
        self.index = Index::empty();
        self.index = Index::new(room)?;

        // Each node's bucket is asked for that many nodes before its turn.
        let mut hashes = [0; AHEAD];
        let mut waiting = self.ids();
        for number in 0..self.len() + AHEAD {
            let hash = &mut hashes[number % AHEAD];
            if number >= AHEAD
                && let Some(node) = waiting.next()
            {
                // A tree search has many copies of a state, which would pile up behind the first.
                if !self.has_copies || self.find(*hash, &self[node].state).known().is_none() {
                    self.index.add(self.index.vacancy(*hash), *hash, node);
                }
            }
            if let Some(later) = self.nodes.get(number + AHEAD / 2) {
                prefetch_owned(&later.state);
            }
            if let Some(node) = self.nodes.get(number) {
                *hash = self.hash(&node.state);
                self.prefetch(*hash);
            }
        }
        Ok(())
    }
}

/// `node`, its parent, and so on to a start.
pub(super) fn ancestors<S, C>(
    nodes: &impl std::ops::Index<NodeId, Output = Node<S, C>>,
    node: NodeId,
) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(node), |&node| Some(nodes[node].parent()).filter(|&up| up != node))
}

/// What `NodeStore::add` needs to know.
pub(crate) struct NewNode<S, C> {
    pub(crate) state: S,
    pub(crate) g: C,
    pub(crate) parent: NodeId,
    pub(crate) heap_bytes: usize,
}

impl<S, C> NewNode<S, C> {
    /// A node of `problem`. A start is its own parent.
    #[inline]
    pub(crate) fn of<P: Problem<State = S>>(problem: &P, state: S, g: C, parent: NodeId) -> Self {
        let heap_bytes = allocated(problem.heap_bytes(&state));
        Self { state, g, parent, heap_bytes }
    }
}

impl<S, C> std::ops::Index<NodeId> for NodeStore<S, C> {
    type Output = Node<S, C>;

    #[inline]
    fn index(&self, node: NodeId) -> &Node<S, C> {
        &self.nodes[node.index()]
    }
}

impl<S, C> std::ops::IndexMut<NodeId> for NodeStore<S, C> {
    #[inline]
    fn index_mut(&mut self, node: NodeId) -> &mut Node<S, C> {
        &mut self.nodes[node.index()]
    }
}
