//! The general priority frontier.

#![allow(clippy::inline_always, reason = "a call costs as much as the usual push")]

use std::cmp::Reverse;

use priority_queue::PriorityQueue;

use super::{Buckets, Frontier, NodeId, Order, Priority, PushError, Score, TieBreak};
use crate::model::Cost;
use crate::model::cost::has_parts;

type Queue<K> = PriorityQueue<NodeId, Reverse<K>, ahash::RandomState>;

/// The priority frontier for costs of any kind.
///
/// While priorities are small whole numbers that lie close together, it keeps nodes in [`Buckets`], at
/// constant time. From the first that is not, it is a binary heap with decrease-key, at O(log n).
/// The order is the same, as long as a state's estimate never changes.
#[derive(Clone, Debug)]
pub struct Heap {
    buckets: Option<Buckets>,
    only_buckets: bool,
    /// By priority, then estimate (if ties go by it), then turn.
    numbers: Queue<[u64; 3]>,
    /// The same for costs of several parts.
    tuples: Queue<Vec<u64>>,
    priority: Priority,
    tie_break: TieBreak,
    arrivals: u64,
}

impl Heap {
    /// An empty heap that gives back the lowest `priority` first.
    #[must_use]
    pub fn new(priority: Priority, tie_break: TieBreak) -> Self {
        let buckets = Some(Buckets::new(priority, tie_break));
        let (numbers, tuples) = (Queue::with_default_hasher(), Queue::with_default_hasher());
        Self { buckets, only_buckets: false, numbers, tuples, priority, tie_break, arrivals: 0 }
    }

    /// Makes it plain [`Buckets`], so that no search has to be compiled a second time for those.
    pub(crate) fn only_buckets(self, only_buckets: bool) -> Self {
        Self { only_buckets, ..self }
    }

    /// Puts `node` in a bucket, if they are still in use and have a place for it.
    #[inline(always)]
    fn try_buckets<C: Cost>(
        &mut self,
        node: NodeId,
        score: Score<C>,
    ) -> Option<Result<(), PushError>> {
        let buckets = self.buckets.as_mut().filter(|_| !has_parts::<C>())?;
        let (value, tie) =
            (self.priority.exact(score)?, self.tie_break.estimate(self.priority, score));
        // Rounding could give a cheaper path with a fraction the same place as the old one.
        place_of(score.g)?;
        buckets.push_if_dense(node, [place_of(value)?, place_of(tie)?], self.arrivals)
    }

    #[inline(never)]
    fn push_to_heap<C: Cost>(&mut self, node: NodeId, score: Score<C>) -> Result<(), PushError> {
        if let Some(buckets) = self.buckets.as_mut().filter(|_| self.only_buckets) {
            return buckets.push(node, score);
        }
        if let Some(buckets) = self.buckets.take() {
            self.take_over::<C>(buckets)?;
        }
        let exact = self.priority.exact(score);
        let value = exact.map_or_else(|| self.priority.value(score).sort_key(), C::sort_key);
        let tie = self.tie_break.estimate(self.priority, score);
        let turn = self.tie_break.turn(self.arrivals);
        if has_parts::<C>() {
            let parts = exact.into_iter().chain([tie]).flat_map(C::sort_keys);
            return put(
                &mut self.tuples,
                node,
                [value].into_iter().chain(parts).chain([turn]).collect(),
            );
        }
        put(&mut self.numbers, node, [value, tie.sort_key(), turn])
    }

    /// Moves every node to the heap, with turns that keep their order among themselves, and put
    /// them before all later arrivals, or for `Lifo` after them.
    #[cold]
    fn take_over<C: Cost>(&mut self, mut buckets: Buckets) -> Result<(), PushError> {
        let first = if self.tie_break == TieBreak::Lifo { self.arrivals - 1 } else { 0 };
        let mut turn = self.tie_break.turn(first);
        while let Some((node, place)) = buckets.pop_with_place() {
            let [value, tie] = place.map(sort_key_at::<C>);
            put(&mut self.numbers, node, [value, tie, turn])?;
            turn += 1;
        }
        Ok(())
    }
}

/// Whether the sort keys of 0, 1 and 2 lie far apart, as those of floats do.
#[inline]
fn has_sparse_keys<C: Cost>() -> bool {
    C::ONE.to_whole() == Some(1) && C::ONE.sort_key() != 1
}

/// The bucket of `cost`, if it has one.
#[inline]
fn place_of<C: Cost>(cost: C) -> Option<u64> {
    if has_sparse_keys::<C>() { cost.to_whole() } else { Some(cost.sort_key()) }
}

/// The sort key of the cost in the bucket `place`. A cost cannot be made of a number, so it is
/// added up from ones, a binary digit at a time.
fn sort_key_at<C: Cost>(place: u64) -> u64 {
    if !has_sparse_keys::<C>() {
        return place;
    }
    let digits = (0..u64::BITS - place.leading_zeros()).rev();
    let mut digits = digits.map(|digit| if place >> digit & 1 == 1 { C::ONE } else { C::ZERO });
    let cost = digits.try_fold(C::ZERO, |sum, digit| sum.checked_add(sum)?.checked_add(digit));
    cost.expect("it was a cost before").sort_key()
}

/// For a node that is in the frontier already, this changes its key in place.
fn put<K: Ord>(queue: &mut Queue<K>, node: NodeId, key: K) -> Result<(), PushError> {
    queue.try_reserve(1).map_err(|_| PushError::OutOfMemory)?;
    queue.push(node, Reverse(key));
    Ok(())
}

impl<C: Cost> Frontier<C> for Heap {
    #[inline(always)]
    fn push(&mut self, node: NodeId, score: Score<C>) -> Result<(), PushError> {
        self.arrivals += 1;
        self.try_buckets(node, score).unwrap_or_else(|| self.push_to_heap(node, score))
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        match &mut self.buckets {
            Some(buckets) => Frontier::<C>::pop(buckets),
            None if has_parts::<C>() => self.tuples.pop().map(|(node, _)| node),
            None => self.numbers.pop().map(|(node, _)| node),
        }
    }

    #[inline]
    fn order(&self) -> Order {
        Order::Lowest(self.priority)
    }

    #[inline]
    fn upcoming(&self, skip: usize) -> Option<NodeId> {
        Frontier::<C>::upcoming(self.buckets.as_ref()?, skip)
    }

    fn bytes(&self) -> usize {
        // An entry is the item, the key and its hash, a place in a hash table and two heap indices.
        // The table is counted thrice, as it is copied when it doubles.
        let entry = size_of::<(NodeId, [u64; 3], u64)>() + (3 + 2) * size_of::<usize>();
        let parts = (4 + 2 * C::ZERO.sort_keys().count()) * size_of::<u64>();
        self.buckets.as_ref().map_or(0, Frontier::<C>::bytes)
            + (self.numbers.capacity() + self.tuples.capacity()) * entry
            + self.tuples.len() * parts
    }
}
