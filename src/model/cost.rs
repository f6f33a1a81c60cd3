//! The types of costs.

use std::cmp::Ordering;
use std::fmt::Debug;

/// The cost of a move or a path: an integer or a float, never negative; or a tuple of two or three
/// costs, which are added part by part and compared in order.
///
/// ```
/// use puzzle_search::{engine, problem};
///
/// // The fewest tolls, and then the fewest miles.
/// let roads = [("A", "C", (1, 10)), ("A", "B", (0, 30)), ("B", "C", (0, 30)), ("A", "C", (0, 70))];
/// let from = |&town: &_| roads.iter().filter(move |road| road.0 == town).map(|road| (road.1, road.2));
/// let outcome = engine::uniform_cost(&problem::from_fn("A", from, |&town| town == "C")).run();
/// assert_eq!(outcome.solution().unwrap().cost, (0, 60));
/// ```
///
/// No value stands for infinity. A sum that does not fit is `None`, and a search that has to drop
/// such a path never goes on to call the problem unsolvable.
pub trait Cost: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The cost of doing nothing.
    const ZERO: Self;
    /// The cost of one move where all moves cost the same.
    const ONE: Self;

    /// The sum, or `None` if this type cannot hold it.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// What `self` is above `other`, or zero; `None` if this type is not a plain number.
    #[inline]
    fn minus(self, other: Self) -> Option<Self> {
        let _ = other;
        None
    }

    /// The greatest cost that is at most `value`; `None` if this type is not a plain number.
    #[inline]
    #[must_use]
    fn at_most(value: f64) -> Option<Self> {
        let _ = value;
        None
    }

    /// An integer that orders non-negative costs exactly as the costs themselves are ordered.
    /// For a tuple it is that of the first part.
    fn sort_key(self) -> u64;

    /// The [`sort_key`](Self::sort_key) of each part. Every value of a type has as many.
    #[inline]
    fn sort_keys(self) -> impl Iterator<Item = u64> {
        std::iter::once(self.sort_key())
    }

    /// Whether no part of it is negative, or not a number.
    #[inline]
    fn is_valid(self) -> bool {
        self >= Self::ZERO
    }

    /// The value, if it is a whole number that a `u64` holds.
    fn to_whole(self) -> Option<u64>;

    /// The nearest `f64`; for a tuple, to its first part.
    fn to_f64(self) -> f64;
}

macro_rules! integer_cost {
    ($($integer:ty)*) => {$(
        #[allow(clippy::cast_lossless, clippy::cast_sign_loss, clippy::cast_precision_loss)]
        impl Cost for $integer {
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$integer>::checked_add(self, other)
            }

            #[inline]
            fn minus(self, other: Self) -> Option<Self> {
                Some(self.max(other) - other)
            }

            #[inline]
            #[allow(clippy::cast_possible_truncation, reason = "rounding down is what is wanted")]
            fn at_most(value: f64) -> Option<Self> {
                Some(value as Self)
            }

            #[inline]
            fn sort_key(self) -> u64 {
                self as u64
            }

            #[inline]
            fn to_whole(self) -> Option<u64> {
                u64::try_from(self).ok()
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

macro_rules! float_cost {
    ($($float:ty)*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            const ONE: Self = 1.0;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| sum.is_finite())
            }

            #[inline]
            fn minus(self, other: Self) -> Option<Self> {
                Some((self - other).max(0.0))
            }

            #[inline]
            #[allow(clippy::cast_possible_truncation, reason = "it is rounded down")]
            fn at_most(value: f64) -> Option<Self> {
                let near = value as Self;
                Some(if near.to_f64() > value { near.next_down() } else { near })
            }

            #[inline]
            fn sort_key(self) -> u64 {
                // Without a sign, IEEE 754 numbers sort as their bits do.
                self.abs().to_bits().into()
            }

            #[inline]
            #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss)]
            #[allow(clippy::cast_precision_loss, clippy::float_cmp)]
            fn to_whole(self) -> Option<u64> {
                // `fract` would be a call to the C library.
                let whole = self as u64;
                (whole != u64::MAX && whole as $float == self).then_some(whole)
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }
        }
    )*};
}

macro_rules! tuple_cost {
    ($($part:ident $index:tt),*) => {
        impl<A: Cost, $($part: Cost),*> Cost for (A, $($part),*) {
            const ZERO: Self = (A::ZERO, $($part::ZERO),*);
            const ONE: Self = (A::ONE, $($part::ZERO),*);

            fn checked_add(self, other: Self) -> Option<Self> {
                Some((self.0.checked_add(other.0)?, $(self.$index.checked_add(other.$index)?),*))
            }

            fn sort_key(self) -> u64 {
                self.0.sort_key()
            }

            fn sort_keys(self) -> impl Iterator<Item = u64> {
                self.0.sort_keys()$(.chain(self.$index.sort_keys()))*
            }

            fn is_valid(self) -> bool {
                self.0.is_valid() $(&& self.$index.is_valid())*
            }

            fn to_whole(self) -> Option<u64> {
                None
            }

            fn to_f64(self) -> f64 {
                self.0.to_f64()
            }
        }
    };
}

integer_cost!(u8 u16 u32 u64 usize i32 i64);
float_cost!(f32 f64);
tuple_cost!(B 1);
tuple_cost!(B 1, C 2);

/// A valid cost, as a key to sort by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ordered<C>(pub(crate) C);

impl<C: Cost> Eq for Ordered<C> {}

impl<C: Cost> PartialOrd for Ordered<C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<C: Cost> Ord for Ordered<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.sort_keys().cmp(other.0.sort_keys())
    }
}

#[inline]
pub(crate) fn has_parts<C: Cost>() -> bool {
    C::ZERO.sort_keys().count() > 1
}

/// From here on, an `f64` cannot tell a whole number from the next.
pub(crate) const FIRST_INEXACT: u64 = 1 << f64::MANTISSA_DIGITS;

/// Whether `cost` is a whole number that may be mistaken for another once it is an `f64`.
pub(crate) fn exceeds_f64_precision(cost: impl Cost) -> bool {
    cost.to_whole().is_some_and(|whole| whole >= FIRST_INEXACT)
}

/// A lower bound as an `f64` that is one too.
pub(crate) fn rounded_down(bound: impl Cost) -> f64 {
    if exceeds_f64_precision(bound) { bound.to_f64().next_down() } else { bound.to_f64() }
}
