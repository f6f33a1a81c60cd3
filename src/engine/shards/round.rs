//! Expands many nodes at once, in three steps. The result is that of one thread.
//!
//! 1. Each thread takes a piece of the nodes, and sorts their successors by shard.
//! 2. Each thread takes a shard, and looks up its successors piece by piece. So the first path to a state wins.
//! 3. Each thread takes a piece again, and puts the results in the order in which the successors were listed.

use std::hash::Hash;
use std::mem::needs_drop;

use super::{MOST_SHARDS, Shards, shard_of};
use crate::engine::{HASHER, Lease, Limits, NewNode, NodeStore, Slot, Stop};
use crate::frontier::NodeId;
use crate::machine::{prefetch, prefetch_owned};

/// Marks a successor whose node is known already.
const KNOWN: u32 = 1 << 31;
/// The successors of one round take about this much. It is enough to repay starting the threads.
const ROUND_BYTES: usize = 4 << 20;
/// A round of fewer parents keeps to one thread, unless they have that many bytes of successors.
const LEAST_SHARED: usize = 1024;
const MOST_PARENTS: usize = 1 << 17;
/// A round has this many pieces for each shard, so that no thread waits long for the last.
const PIECES_A_SHARD: usize = 8;
/// A successor's bucket is asked for this many successors before its turn.
const AHEAD: usize = 32;

/// The memory of a round, which the next one uses again. `T` is a note on each parent, and `X` is a label for each successor.
pub(crate) struct Round<S, C, T, X> {
    pieces: Vec<Piece<S, C, T, X>>,
    /// How many of them the last round has filled.
    used: usize,
    /// How many parents the next round should have.
    size: usize,
    /// Whether a node takes a cheaper path that is found later.
    reroutes: bool,
    /// Limits with no thread to spare.
    alone: Limits,
    lease: Lease,
}

/// The successors of some of a round's parents. Threads write to neighbouring pieces, so each has its own cache lines.
#[repr(align(128))]
pub(crate) struct Piece<S, C, T, X> {
    pub(crate) parents: Vec<Parent<T>>,
    /// Each successor's node, and its label. Until the last step, the node's number is only its shard.
    pub(crate) successors: Vec<(NodeId, X)>,
    /// Those of them that are new, or have a cheaper path.
    pub(crate) added: Vec<(NodeId, X)>,
    by_shard: Vec<Share<S, C>>,
    heap_bytes: usize,
    /// Whether the round ends within this piece, or why it fails.
    is_last: Result<bool, Stop>,
}

/// A node that was expanded.
pub(crate) struct Parent<T> {
    pub(crate) note: T,
    /// How many successors it has, and how many of those are added.
    pub(crate) successors: usize,
    pub(crate) added: usize,
}

/// The successors of one piece in one shard.
#[repr(align(128))]
struct Share<S, C> {
    successors: Vec<(u64, NewNode<S, C>)>,
    /// The node of each, and whether it is added.
    found: Vec<(NodeId, bool)>,
    /// The duplicates of the last round, if states are on the heap. Freeing them in bulk, on another
    /// thread, is slow. So one is freed for each that is allocated, and the allocator uses its memory again.
    duplicates: Vec<S>,
}

/// Lists a node's successors in a piece, and returns a note on it. `None` ends the round before that node.
pub(crate) type List<'a, S, C, T, X> =
    dyn Fn(&Shards<S, C>, NodeId, &mut Piece<S, C, T, X>) -> Result<Option<T>, Stop> + Sync + 'a;

impl<S: Hash, C, T, X> Piece<S, C, T, X> {
    #[inline]
    #[allow(clippy::cast_possible_truncation, reason = "shards are few")]
    pub(crate) fn push(&mut self, node: NewNode<S, C>, label: X) {
        let hash = HASHER.hash_one(&node.state);
        let shard = shard_of(hash, self.by_shard.len());
        self.heap_bytes += node.heap_bytes;
        self.successors.push((NodeId(shard as u32), label));
        let Share { successors, duplicates, .. } = &mut self.by_shard[shard];
        successors.push((hash, node));
        if needs_drop::<S>() {
            duplicates.pop();
            duplicates.last().map(prefetch_owned);
        }
    }

    /// Lists a successor that needs no lookup.
    #[inline]
    pub(crate) fn push_known(&mut self, node: NodeId, label: X) {
        self.successors.push((NodeId(node.0 | KNOWN), label));
    }
}

impl<S: Eq + Hash + Send + Sync, C: PartialOrd + Send + Sync, T: Send, X: Copy + Send>
    Round<S, C, T, X>
{
    pub(crate) fn new(shards: &Shards<S, C>, limits: &Limits) -> Self {
        let share = |_| Share { successors: Vec::new(), found: Vec::new(), duplicates: Vec::new() };
        let piece = |_| Piece {
            parents: Vec::new(),
            successors: Vec::new(),
            added: Vec::new(),
            by_shard: shards.stores.iter().map(share).collect(),
            heap_bytes: 0,
            is_last: Ok(false),
        };
        let pieces: Vec<_> = (0..PIECES_A_SHARD << shards.bits).map(piece).collect();
        let (alone, lease) = (Limits::default(), limits.memory.lease());
        Self { size: pieces.len(), pieces, used: 0, reroutes: false, alone, lease }
    }

    /// Makes a node take a cheaper path that is found later.
    pub(crate) fn rerouting(self) -> Self {
        Self { reroutes: true, ..self }
    }

    /// Expands the first few of `parents`, adds their new successors to `shards`, and returns how many they are.
    /// It ignores the node limit.
    pub(crate) fn expand(
        &mut self,
        shards: &mut Shards<S, C>,
        parents: &[NodeId],
        limits: &Limits,
        list: &List<'_, S, C, T, X>,
    ) -> Result<usize, Stop> {
        let parents = &parents[..parents.len().min(self.size)];
        let batches = parents.chunks(parents.len().div_ceil(self.pieces.len()));
        // A small round is over before another thread would begin.
        let threads =
            if parents.len() < self.size.min(LEAST_SHARED) { &self.alone } else { limits };
        let pieces = &mut self.pieces[..batches.len()];
        threads.share_out(pieces.iter_mut().zip(batches), |(piece, parents)| {
            piece.clear();
            piece.is_last = piece.fill(shards, parents, limits, list);
            Ok(())
        })?;
        let end = pieces.iter().position(|piece| piece.is_last != Ok(false));
        self.used = end.map_or(pieces.len(), |end| end + 1);
        pieces[self.used - 1].is_last?;

        let bytes: usize = self.pieces().iter().map(Piece::bytes).sum();
        self.lease.resize(2 * bytes.max(ROUND_BYTES))?;
        let fitting = parents.len() as u64 * ROUND_BYTES as u64 / (bytes as u64 + 1);
        self.size = usize::try_from(fitting)
            .unwrap_or(usize::MAX)
            .clamp(self.pieces.len(), MOST_PARENTS.min(8 * self.size));

        let mut columns: Vec<_> =
            shards.stores.iter_mut().map(|store| (store, Vec::new())).collect();
        for piece in &mut self.pieces[..self.used] {
            columns
                .iter_mut()
                .zip(&mut piece.by_shard)
                .for_each(|(column, share)| column.1.push(share));
        }
        let (most_nodes, reroutes) = (KNOWN as usize >> shards.bits, self.reroutes);
        threads.share_out(columns.into_iter(), |(store, shares)| {
            shares.into_iter().try_for_each(|share| share.look_up(store, reroutes))?;
            if store.len() < most_nodes { Ok(()) } else { Err(Stop::Memory) }
        })?;
        threads.share_out(self.pieces[..self.used].iter_mut(), |piece| {
            piece.put_in_order();
            Ok(())
        })?;
        Ok(self.pieces().iter().map(|piece| piece.parents.len()).sum())
    }

    /// The results of the last round, in the order of its parents.
    pub(crate) fn pieces(&self) -> &[Piece<S, C, T, X>] {
        &self.pieces[..self.used]
    }
}

impl<S, C, T, X: Copy> Piece<S, C, T, X> {
    fn clear(&mut self) {
        self.parents.clear();
        self.successors.clear();
        self.added.clear();
        self.by_shard.iter_mut().for_each(|share| share.successors.clear());
        self.heap_bytes = 0;
    }

    fn bytes(&self) -> usize {
        self.successors.len() * size_of::<(u64, NewNode<S, C>, X)>() + self.heap_bytes
    }

    /// Returns whether the round ends here.
    fn fill(
        &mut self,
        shards: &Shards<S, C>,
        parents: &[NodeId],
        limits: &Limits,
        list: &List<'_, S, C, T, X>,
    ) -> Result<bool, Stop> {
        for (at, &parent) in parents.iter().enumerate() {
            if at.is_multiple_of(64) {
                limits.check()?;
            }
            if needs_drop::<S>()
                && let Some(&[next, _, soon, ..]) = parents.get(at + 2..)
            {
                prefetch_owned(&shards[soon].state);
                prefetch(&shards[shards[soon].parent()]);
                prefetch_owned(&shards[shards[next].parent()].state);
            }
            let before = self.successors.len();
            let Some(note) = list(shards, parent, self)? else { return Ok(true) };
            self.parents.push(Parent {
                note,
                successors: self.successors.len() - before,
                added: 0,
            });
        }
        Ok(false)
    }

    fn put_in_order(&mut self) {
        let (bits, mut taken, mut added) = (self.by_shard.len().ilog2(), [0; MOST_SHARDS], 0);
        self.added.extend(&self.successors);
        let mut successors = self.successors.iter_mut();
        for parent in &mut self.parents {
            for (node, label) in successors.by_ref().take(parent.successors) {
                if node.0 & KNOWN != 0 {
                    node.0 ^= KNOWN;
                    continue;
                }
                let (NodeId(own), is_new) = self.by_shard[node.index()].found[taken[node.index()]];
                taken[node.index()] += 1;
                node.0 |= own << bits;
                self.added[added + parent.added] = (*node, *label);
                parent.added += usize::from(is_new);
            }
            added += parent.added;
        }
        self.added.truncate(added);
    }
}

impl<S: Eq + Hash, C: PartialOrd> Share<S, C> {
    fn look_up(&mut self, store: &mut NodeStore<S, C>, reroutes: bool) -> Result<(), Stop> {
        store.reserve(self.successors.len(), u64::MAX / 2)?;
        self.found.clear();
        self.duplicates.clear();
        self.successors.iter().take(AHEAD).for_each(|&(hash, _)| store.prefetch(hash));
        let mut successors = self.successors.drain(..);
        while let Some((hash, node)) = successors.next() {
            // The bucket is loaded first, then the node that it names, and then what both states own.
            let coming = |skip: usize| successors.as_slice().get(skip);
            if let Some(&(hash, _)) = coming(AHEAD - 1) {
                store.prefetch(hash);
            }
            coming(AHEAD / 2).and_then(|&(hash, _)| store.candidate(hash)).map(prefetch);
            if needs_drop::<S>()
                && let Some((hash, node)) = coming(AHEAD / 4)
                && let Some(known) = store.candidate(*hash)
            {
                prefetch_owned(&known.state);
                prefetch_owned(&node.state);
            }
            self.found.push(match store.find(hash, &node.state) {
                Slot::Known(known) if reroutes && node.g < store[known].g => {
                    store[known].reroute(node.parent, node.g);
                    (known, true)
                }
                Slot::Known(known) => {
                    if needs_drop::<S>() {
                        self.duplicates.push(node.state);
                    }
                    (known, false)
                }
                vacant @ Slot::Vacant(_) => (store.add(&vacant, hash, node), true),
            });
        }
        Ok(())
    }
}
