//! A state, in two sizes, and how a rule is applied to each.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::operator::{Effect, Operator, Value};
use crate::State;
use crate::machine::Shuffle;

/// The number of each place's value.
pub trait Vector: State + Default + DerefMut<Target = [Value]> + Send + Sync + 'static {
    /// The state with these values.
    fn new(values: &[Value]) -> Self;

    /// The state that `step` leads to.
    fn after(&self, step: &Step) -> Self;

    /// What it owns on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A state of a puzzle that is given by [`Rules`](super::Rules). [`Rules::values`](super::Rules::values)
/// lists its values.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Wide(SmallVec<[Value; 64]>);

/// A state of up to 32 places, followed by zeros. A rule moves all its values at once.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Narrow([Value; Narrow::PLACES]);

impl Narrow {
    pub(super) const PLACES: usize = 32;

    /// It is not inlined, so that a state without changes can stay in registers.
    #[inline(never)]
    fn changed(&self, mut next: Self, step: &Step) -> Self {
        step.changes.apply(self, &mut next);
        next
    }
}

/// An operator, ready to be applied.
#[derive(Debug)]
pub struct Step {
    pub(super) operator: Operator,
    /// The places that it writes.
    pub(super) written: Vec<usize>,
    /// For a narrow state: the effects that set or copy a value.
    shuffle: Shuffle,
    /// The other effects.
    changes: Operator,
}

impl Step {
    pub(super) fn new(operator: Operator) -> Self {
        let shuffle = Shuffle::new(|place| match operator.effect_on(place) {
            Effect::Set(value) => Err(value),
            Effect::Copy(source) => Ok(source % Narrow::PLACES),
            Effect::Change(..) => Ok(place),
        });
        let changes = operator.effects.iter().filter(|it| matches!(it.1, Effect::Change(..)));
        let changes = Operator { effects: changes.cloned().collect(), ..Operator::default() };
        Self {
            written: operator.effects.iter().map(|it| it.0).collect(),
            operator,
            shuffle,
            changes,
        }
    }
}

impl Vector for Wide {
    fn new(values: &[Value]) -> Self {
        Self(SmallVec::from_slice(values))
    }

    #[inline]
    fn after(&self, step: &Step) -> Self {
        let mut next = self.clone();
        step.operator.apply(self, &mut next);
        next
    }

    fn heap_bytes(&self) -> usize {
        if self.0.spilled() { self.0.capacity() } else { 0 }
    }
}

impl Vector for Narrow {
    fn new(values: &[Value]) -> Self {
        Self(std::array::from_fn(|place| values.get(place).copied().unwrap_or(0)))
    }

    #[inline(always)]
    #[allow(clippy::inline_always, reason = "IDA* is much faster with its whole step inlined")]
    fn after(&self, step: &Step) -> Self {
        let next = Self(step.shuffle.of(&self.0));
        if step.changes.effects.is_empty() { next } else { self.changed(next, step) }
    }
}

impl Clone for Wide {
    /// The derived one would copy one value at a time.
    #[inline]
    fn clone(&self) -> Self {
        Self::new(self)
    }
}

impl Hash for Narrow {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.as_chunks().0.iter().for_each(|&half| hasher.write_u128(u128::from_ne_bytes(half)));
    }
}

macro_rules! slice_of_values {
    ($($vector:ty)*) => {$(
        impl Deref for $vector {
            type Target = [Value];

            #[inline]
            fn deref(&self) -> &[Value] {
                &self.0
            }
        }

        impl DerefMut for $vector {
            #[inline]
            fn deref_mut(&mut self) -> &mut [Value] {
                &mut self.0
            }
        }
    )*};
}

slice_of_values!(Wide Narrow);
