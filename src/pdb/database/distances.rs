//! The table of one pattern: a distance for the hash of each simplified state.

use std::collections::BTreeSet;
use std::hash::Hash;

use crate::engine::{self, Costs, Limits, Stop};
use crate::machine::{large_vec, prefetch};
use crate::model::Problem;
use crate::model::cost::{exceeds_f64_precision, rounded_down};
use crate::pdb::Table;

/// The low bits of a slot number its distance from 1, and the rest are bits of its state's hash.
const DISTANCE_BITS: u64 = 0xffff;
/// The slots of this many states are loaded side by side.
const BATCH: usize = 64;

/// Words of eight bytes: whether it is exact, the number of slots, the slots of a hash table, and
/// each distance that occurs, as an `f64`.
#[derive(Clone)]
pub(super) struct Distances(pub(super) Table);

#[allow(clippy::cast_possible_truncation, reason = "each number is a place in the table")]
impl Distances {
    pub(super) fn bytes<S: Hash, P: Problem<State = Option<S>>>(
        costs: &Costs<P>,
        limits: &Limits,
    ) -> Result<Vec<u8>, Stop> {
        let bits = |cost| rounded_down(cost).abs().to_bits();
        // Neighbours mostly have the same cost.
        let (mut distances, mut last) = (BTreeSet::new(), None);
        distances.extend(
            costs.iter().map(|it| it.1).filter(|&it| last.replace(it) != Some(it)).map(bits),
        );
        // To cap the distances keeps them consistent.
        let distances: Vec<_> = distances.into_iter().take(DISTANCE_BITS as usize).collect();

        let count = costs.len() + costs.len() / 3 + 1;
        let size = 8 * (2 + count + distances.len());
        let mut lease = limits.budget().lease();
        lease.resize(size)?;
        let mut bytes = large_vec(size, || 0)?;
        let (head, rest) = bytes.as_chunks_mut().0.split_at_mut(2);
        let (slots, tail) = rest.split_at_mut(count);
        let mut entries =
            costs.iter().filter_map(|(state, cost)| Some((hash_of(state.as_ref()?), cost)));
        let (mut batch, mut is_exact) = (Vec::new(), true);
        for _ in 0..costs.len().div_ceil(BATCH) {
            batch.extend(entries.by_ref().take(BATCH));
            for &(hash, _) in &batch {
                prefetch(&slots[home(hash, count)]);
            }
            for (hash, cost) in batch.drain(..) {
                let number = distances.partition_point(|&it| it <= bits(cost));
                let (at, known) = probe(hash, count, |at| u64::from_le_bytes(slots[at]));
                // Two states with one hash share the lesser distance.
                is_exact &= known.is_none() && !exceeds_f64_precision(cost);
                slots[at] =
                    (hash << 16 | known.unwrap_or(DISTANCE_BITS).min(number as u64)).to_le_bytes();
            }
        }
        let others = [u64::from(is_exact), count as u64].into_iter().chain(distances);
        head.iter_mut().chain(tail).zip(others).for_each(|(own, word)| *own = word.to_le_bytes());
        Ok(bytes)
    }

    fn word(&self, at: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[at])
    }

    pub(super) fn is_exact(&self) -> bool {
        self.word(0) == 1
    }

    /// `None` for a state that leads to no goal.
    pub(super) fn get(&self, hash: u64) -> Option<f64> {
        let slots = self.word(1) as usize;
        let (_, number) = probe(hash, slots, |at| self.word(2 + at));
        Some(f64::from_bits(self.word(1 + slots + number? as usize)))
    }
}

/// The first slot to try for `hash`.
#[allow(clippy::cast_possible_truncation, reason = "the product is scaled to the table")]
#[inline]
fn home(hash: u64, slots: usize) -> usize {
    ((u128::from(hash) * slots as u128) >> 64) as usize
}

/// The slot of `hash`, and the number of its distance if it is there.
fn probe(hash: u64, slots: usize, slot: impl Fn(usize) -> u64) -> (usize, Option<u64>) {
    let mut at = home(hash, slots);
    while slot(at) != 0 && slot(at) & !DISTANCE_BITS != hash << 16 {
        at = if at + 1 == slots { 0 } else { at + 1 };
    }
    (at, Some(slot(at) & DISTANCE_BITS).filter(|&number| number != 0))
}

/// Where another machine hashes otherwise, its tables have other names.
pub(super) fn hash_of(state: &impl Hash) -> u64 {
    engine::HASHER.hash_one(state)
}
