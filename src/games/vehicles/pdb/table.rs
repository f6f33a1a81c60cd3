//! The distances of one pattern.

use crate::engine::{Lease, Limits, Stop};
use crate::machine::{large_vec, prefetch};

/// An entry has a state in its high bits, and its distance in the low byte.
pub(super) const STATE_BITS: u32 = 55;
const VACANT: u64 = u64::MAX;
/// The distance of a state from which no goal can be reached.
const NO_WAY: u8 = u8::MAX;
/// Longer distances are stored as this, which is still a lower bound.
pub(super) const FARTHEST: u8 = NO_WAY - 1;

/// A hash table from states to distances, eight bytes an entry, so that a look-up is one read.
pub(super) struct DistanceTable {
    entries: Vec<u64>,
    len: usize,
    lease: Lease,
}

impl DistanceTable {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { entries: vec![VACANT; 256], len: 0, lease: limits.budget().lease() }
    }

    #[inline]
    #[allow(clippy::cast_possible_truncation, reason = "the shift leaves only an index")]
    fn home(&self, state: u64) -> usize {
        let mixed = (state ^ state >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> (u64::BITS - self.entries.len().ilog2())) as usize
    }

    #[inline]
    pub(super) fn prefetch(&self, state: u64) {
        prefetch(&self.entries[self.home(state)]);
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The distance of a state that was inserted, or `None` if no goal can be reached from it.
    #[inline]
    pub(super) fn distance(&self, state: u64) -> Option<u8> {
        let [.., distance] = self.entries[self.find(state)].to_be_bytes();
        (distance != NO_WAY).then_some(distance)
    }

    /// Where `state` is, or would go.
    #[inline]
    fn find(&self, state: u64) -> usize {
        let mut at = self.home(state);
        while self.entries[at] >> 8 != state && self.entries[at] != VACANT {
            at = (at + 1) & (self.entries.len() - 1);
        }
        at
    }

    /// Adds `state`, with no way to a goal yet. Returns whether it is new.
    #[inline]
    pub(super) fn insert(&mut self, state: u64) -> Result<bool, Stop> {
        let at = self.find(state);
        if self.entries[at] != VACANT {
            return Ok(false);
        }
        self.entries[at] = state << 8 | u64::from(NO_WAY);
        self.len += 1;
        if 2 * self.len > self.entries.len() {
            self.double()?;
        }
        Ok(true)
    }

    /// Returns whether `distance` is less than what `state` had.
    #[inline]
    pub(super) fn lower(&mut self, state: u64, distance: u8) -> bool {
        let (at, entry) = (self.find(state), state << 8 | u64::from(distance));
        let is_less = entry < self.entries[at];
        if is_less {
            self.entries[at] = entry;
        }
        is_less
    }

    #[cold]
    fn double(&mut self) -> Result<(), Stop> {
        let slots = 2 * self.entries.len();
        // As much again covers the old table, and the queues of states.
        self.lease.resize(2 * slots * size_of::<u64>())?;
        let old = std::mem::replace(&mut self.entries, large_vec(slots, || VACANT)?);
        for entry in old.into_iter().filter(|&entry| entry != VACANT) {
            let at = self.find(entry >> 8);
            self.entries[at] = entry;
        }
        Ok(())
    }
}
