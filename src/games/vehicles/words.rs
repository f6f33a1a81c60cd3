//! Strings of bits in three widths. They hold both a state and a set of cells.

use std::hash::{Hash, Hasher};

pub(super) trait Words: Clone + Eq + Hash + Send + Sync + 'static {
    /// How many 64-bit words it can have.
    const MOST: usize;
    /// Whether its words are on the heap.
    const IS_BOXED: bool = Self::MOST == usize::MAX;

    fn zeroed(words: usize) -> Self;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];

    #[inline]
    fn from_word(word: u64) -> Self {
        let mut words = Self::zeroed(1);
        *words.word_mut(0) = word;
        words
    }

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.words()[if Self::MOST == 1 { 0 } else { index }]
    }

    #[inline]
    fn word_mut(&mut self, index: usize) -> &mut u64 {
        &mut self.words_mut()[if Self::MOST == 1 { 0 } else { index }]
    }

    #[inline]
    fn has(&self, bit: usize) -> bool {
        self.word(bit / 64) >> (bit % 64) & 1 != 0
    }

    fn set(&mut self, bit: usize) {
        *self.word_mut(bit / 64) |= 1 << (bit % 64);
    }

    #[inline]
    fn add_all(&mut self, other: &Self) {
        self.words_mut().iter_mut().zip(other.words()).for_each(|(own, other)| *own |= other);
    }
}

/// Enough for any board up to 7x7 with the usual number of vehicles.
pub(super) type Narrow = Inline<1>;
/// Enough for the usual 9x9 and 12x12 boards.
pub(super) type Medium = Inline<3>;
pub(super) type Wide = Box<[u64]>;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Inline<const N: usize>([u64; N]);

impl<const N: usize> Hash for Inline<N> {
    /// Unlike an array's, this leaves out the length.
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}

impl<const N: usize> Words for Inline<N> {
    const MOST: usize = N;

    fn zeroed(_: usize) -> Self {
        Self([0; N])
    }

    #[inline]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

impl Words for Wide {
    const MOST: usize = usize::MAX;

    fn zeroed(words: usize) -> Self {
        vec![0; words].into()
    }

    #[inline]
    fn words(&self) -> &[u64] {
        self
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        self
    }
}
