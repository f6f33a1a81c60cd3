//! A node store that several threads fill together.
//!
//! The nodes are divided by hash among *shards*, and each shard is a whole [`NodeStore`]. So a thread that has
//! a shard needs no lock, even to make it grow. A [`Round`] shares out the work.

mod round;

use std::hash::Hash;
use std::ops::{Index, IndexMut};

pub(crate) use self::round::{Parent, Round};
use super::store::Node;
use super::{HASHER, Limits, NewNode, NodeStore, Slot, Stop, allocated};
use crate::frontier::NodeId;

/// A frontier of fewer nodes gives threads too little to do.
const WORTH_SHARING: usize = 1 << 13;
/// A copy of a larger store would take too much of the memory.
const MOST_COPIED: usize = 1 << 21;
const MOST_SHARDS: usize = 64;

/// A node's number is its number in its shard, and then `bits` bits for the shard.
pub(crate) struct Shards<S, C> {
    stores: Vec<NodeStore<S, C>>,
    bits: u32,
}

impl Limits {
    /// Whether a store of so many `nodes`, of which so many are `waiting`, should be copied to [`Shards`] now.
    pub(crate) fn wants_shards(&self, nodes: usize, waiting: usize) -> bool {
        let has_room = nodes <= MOST_COPIED && self.memory.used() <= self.memory.limit() / 4;
        waiting >= WORTH_SHARING && has_room && self.spare_threads.count() > 0
    }
}

impl<S: Eq + Hash, C> From<NodeStore<S, C>> for Shards<S, C> {
    /// One shard, in which the nodes keep their numbers.
    fn from(store: NodeStore<S, C>) -> Self {
        Self { stores: vec![store], bits: 0 }
    }
}

impl<S: Eq + Hash, C> Shards<S, C> {
    /// Shards with a copy of each node of `store`, and the numbers of the copies.
    pub(crate) fn copy(
        store: &NodeStore<S, C>,
        heap_bytes: impl Fn(&S) -> usize,
        limits: &Limits,
    ) -> Result<(Self, Vec<NodeId>), Stop>
    where
        S: Clone,
        C: Copy,
    {
        let count = (2 * (limits.spare_threads.count() + 1)).next_power_of_two().min(MOST_SHARDS);
        let stores = (0..count).map(|_| NodeStore::new(&limits.memory)).collect();
        let (mut shards, mut copies) = (Self { stores, bits: count.ilog2() }, Vec::new());
        for Node { state, g, .. } in store.ids().map(|node| &store[node]) {
            if copies.len().is_multiple_of(1024) {
                limits.check()?;
            }
            let heap_bytes = allocated(heap_bytes(state));
            copies.push(
                shards
                    .intern(NewNode { state: state.clone(), g: *g, parent: NodeId(0), heap_bytes })?
                    .0,
            );
        }
        for (node, &copy) in store.ids().map(|node| &store[node]).zip(&copies) {
            shards[copy].reroute(copies[node.parent().index()], node.g);
        }
        Ok((shards, copies))
    }

    /// Whether it was [copied](Self::copy) for several threads.
    pub(crate) fn is_shared(&self) -> bool {
        self.stores.len() > 1
    }

    /// Its one store, if it was made [from](From) that.
    pub(crate) fn first(&self) -> &NodeStore<S, C> {
        &self.stores[0]
    }

    pub(crate) fn get(&self, state: &S) -> Option<NodeId> {
        let hash = HASHER.hash_one(state);
        let shard = shard_of(hash, self.stores.len());
        let Slot::Known(node) = self.stores[shard].find(hash, state) else { return None };
        Some(self.join(node, shard))
    }

    /// As [`NodeStore::intern`].
    pub(crate) fn intern(&mut self, node: NewNode<S, C>) -> Result<(NodeId, bool), Stop> {
        let shard = if self.bits == 0 {
            0
        } else {
            shard_of(HASHER.hash_one(&node.state), self.stores.len())
        };
        let (node, is_new) = self.stores[shard].intern(node)?;
        Ok((self.join(node, shard), is_new))
    }

    /// Charges the budget for the states, and for `other_bytes` that the search holds beside them.
    pub(crate) fn account(&mut self, other_bytes: usize) -> Result<(), Stop> {
        let share = other_bytes >> self.bits;
        self.stores.iter_mut().try_for_each(|store| store.account(share))
    }

    #[inline]
    #[allow(clippy::cast_possible_truncation, reason = "shards are few")]
    fn join(&self, NodeId(own): NodeId, shard: usize) -> NodeId {
        NodeId(own << self.bits | shard as u32)
    }
}

/// The index takes a bucket from the low half of a hash, and a tag from bit 40 on.
#[inline]
fn shard_of(hash: u64, shards: usize) -> usize {
    (hash >> 32) as usize & (shards - 1)
}

impl<S, C> Index<NodeId> for Shards<S, C> {
    type Output = Node<S, C>;

    #[inline]
    fn index(&self, node: NodeId) -> &Node<S, C> {
        &self.stores[node.index() & (self.stores.len() - 1)][NodeId(node.0 >> self.bits)]
    }
}

impl<S, C> IndexMut<NodeId> for Shards<S, C> {
    #[inline]
    fn index_mut(&mut self, node: NodeId) -> &mut Node<S, C> {
        let shard = node.index() & (self.stores.len() - 1);
        &mut self.stores[shard][NodeId(node.0 >> self.bits)]
    }
}
