//! Finds the number of a node by the hash of its state.
//!
//! It is a hash table whose buckets are each one cache line, so a lookup is one wait for memory. All
//! entries of a bucket are compared at once, so it is also free of wrong guesses at how many to try.

use std::collections::TryReserveError;

use crate::frontier::NodeId;
use crate::machine::{large_vec, matches, prefetch};

const ENTRIES: usize = 15;
/// It is full at this many entries a bucket. Few buckets have then spilt into the next.
const LOAD: usize = 12;
/// The number of buckets is this times a power of two. A full index then uses 15/16 of the numbers that its bits can hold.
const BUCKETS: usize = 5;
const COUNT_BITS: u32 = 4;

/// An entry is a node's number in its low bits. The bits left over are a *tag*, some of the hash,
/// which spares most looks at wrong nodes. The last word has the number of entries. Its other bits are a
/// Bloom filter of their hashes, because a large index leaves few bits for tags.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Bucket([u32; ENTRIES + 1]);

pub(super) struct Index {
    buckets: Vec<Bucket>,
    tag_bits: u32,
}

impl Index {
    /// An index with room for at least `nodes`.
    pub(super) fn new(nodes: usize) -> Result<Self, TryReserveError> {
        let buckets = large_vec(Self::buckets_for(nodes), Bucket::default)?;
        let numbers = (buckets.len() * LOAD).next_power_of_two();
        Ok(Self { buckets, tag_bits: u32::try_from(numbers).map_or(0, u32::wrapping_neg) })
    }

    /// An index that is to be replaced before a node is added.
    pub(super) fn empty() -> Self {
        Self { buckets: vec![Bucket::default()], tag_bits: 0 }
    }

    fn buckets_for(nodes: usize) -> usize {
        BUCKETS * nodes.div_ceil(BUCKETS * LOAD).next_power_of_two()
    }

    pub(super) fn bytes_for(nodes: usize) -> usize {
        Self::buckets_for(nodes) * size_of::<Bucket>()
    }

    #[inline]
    pub(super) fn room(&self) -> usize {
        self.buckets.len() * LOAD
    }

    /// The first node that was added with such a hash and `is_wanted`, or else the bucket for it.
    #[inline]
    pub(super) fn find(
        &self,
        hash: u64,
        is_wanted: impl Fn(NodeId) -> bool,
    ) -> Result<NodeId, usize> {
        let mut at = self.home(hash);
        loop {
            let (bucket, tag) = (&self.buckets[at], self.tag(hash));
            let count = if bucket.0[ENTRIES] & filter_bit(hash) == 0 { 0 } else { bucket.count() };
            let mut candidates = matches(&bucket.0, self.tag_bits, tag) & ((1 << count) - 1);
            while candidates != 0 {
                let entry = bucket.0[candidates.trailing_zeros() as usize % bucket.0.len()];
                let node = NodeId(entry & !self.tag_bits);
                if is_wanted(node) {
                    return Ok(node);
                }
                candidates &= candidates - 1;
            }
            if bucket.count() < ENTRIES {
                return Err(at);
            }
            at = self.after(at);
        }
    }

    /// The bucket for a node that is known to be new.
    #[inline]
    pub(super) fn vacancy(&self, hash: u64) -> usize {
        let mut at = self.home(hash);
        while self.buckets[at].count() == ENTRIES {
            at = self.after(at);
        }
        at
    }

    #[inline]
    pub(super) fn add(&mut self, at: usize, hash: u64, NodeId(number): NodeId) {
        let entry = self.tag(hash) | number;
        let bucket = &mut self.buckets[at];
        bucket.0[bucket.count()] = entry;
        bucket.0[ENTRIES] = (bucket.0[ENTRIES] + 1) | filter_bit(hash);
    }

    /// Starts loading the bucket of a `find` that comes a little later.
    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets[self.home(hash)]);
    }

    #[inline]
    #[allow(clippy::cast_possible_truncation, reason = "the low bits are the ones wanted")]
    fn home(&self, hash: u64) -> usize {
        ((u64::from(hash as u32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, at: usize) -> usize {
        if at + 1 == self.buckets.len() { 0 } else { at + 1 }
    }

    #[inline]
    fn tag(&self, hash: u64) -> u32 {
        (hash >> 32) as u32 & self.tag_bits
    }
}

impl Bucket {
    #[inline]
    fn count(&self) -> usize {
        self.0[ENTRIES] as usize % (1 << COUNT_BITS)
    }
}

#[inline]
fn filter_bit(hash: u64) -> u32 {
    1 << (COUNT_BITS + u32::from(hash.to_le_bytes()[0]) * (u32::BITS - COUNT_BITS) / 256)
}
