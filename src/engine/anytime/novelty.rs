//! Which states are unlike all before them, after Lipovetzky and Geffner's width-based search.
//!
//! On a plateau of the heuristic, a beam fills with rearrangements of whatever does not matter. A
//! state is *novel* if two of its features have not yet occurred together at its estimate. There
//! are few such pairs, so a beam that prefers novel states soon leaves any plateau.

use ahash::AHashMap;

use crate::model::{Cost, Problem};

/// Features are numbered below this.
const MOST_FEATURES: usize = 4096;
/// Beyond this many different estimates, no state is novel.
const MOST_ESTIMATES: usize = 256;

#[derive(Default)]
pub(super) struct Novelty {
    /// For each estimate and each feature, the set of those that it has occurred with.
    pairs: AHashMap<u64, Vec<Vec<u64>>>,
    /// The features of the state in hand, as a list and as a set.
    features: Vec<usize>,
    set: Vec<u64>,
    bytes: usize,
}

impl Novelty {
    /// Whether `state` is novel at the estimate `h`. After this, it no longer is.
    pub(super) fn is_novel<P: Problem>(
        &mut self,
        problem: &P,
        state: &P::State,
        h: P::Cost,
    ) -> bool {
        self.features.clear();
        problem.features(state, |feature| {
            self.features.extend((feature < MOST_FEATURES).then_some(feature));
        });
        let Some(&greatest) = self.features.iter().max() else { return false };
        if self.pairs.len() == MOST_ESTIMATES && !self.pairs.contains_key(&h.sort_key()) {
            return false;
        }
        self.set.clear();
        self.set.resize(greatest / 64 + 1, 0);
        for feature in &self.features {
            self.set[feature / 64] |= 1 << (feature % 64);
        }
        let rows = self.pairs.entry(h.sort_key()).or_default();
        self.bytes += lengthen(rows, greatest + 1);
        let mut is_novel = false;
        for &feature in &self.features {
            self.bytes += lengthen(&mut rows[feature], self.set.len());
            for (seen, now) in rows[feature].iter_mut().zip(&self.set) {
                is_novel |= now & !*seen != 0;
                *seen |= now;
            }
        }
        is_novel
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }
}

/// Makes `items` at least `length` long, and returns the bytes that this took.
fn lengthen<T: Default>(items: &mut Vec<T>, length: usize) -> usize {
    let more = length.saturating_sub(items.len());
    items.resize_with(items.len() + more, T::default);
    more * size_of::<T>()
}
