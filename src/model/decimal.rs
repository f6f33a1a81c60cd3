//! A cost that adds up as it would on paper.

use std::fmt;

use super::Cost;

/// A floating-point cost for which 0.1 + 0.2 is 0.3.
///
/// With plain floats, two paths of the same cost on paper differ by a rounding error, which breaks
/// ties wrongly and reopens nodes for nothing. Here a sum of short decimals is exact: of up to nine
/// places below a million, six below a billion and three below a trillion. Any other sum is that
/// of `f64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Decimal(pub f64);

impl Decimal {
    /// `result`, which is of `self` and `other`, without the error of rounding if both are short.
    #[inline]
    fn on_paper(self, other: Self, result: f64) -> Self {
        // Whole numbers leave nothing to round.
        #[allow(clippy::cast_possible_truncation, clippy::float_cmp, reason = "it is a quick test")]
        if f64::from(result as i32) == result { Self(result) } else { self.rounded(other, result) }
    }

    fn rounded(self, other: Self, result: f64) -> Self {
        if self.to_whole().and(other.to_whole()).is_some() {
            return Self(result);
        }
        let largest = result.max(self.0);
        let is_short = |value| rounded(value, largest) == Some(value);
        let are_short = is_short(self.0) && is_short(other.0);
        Self(rounded(result, largest).filter(|_| are_short).unwrap_or(result))
    }

    /// Whether it is whole or a short decimal, so that adding to it needs no rounding.
    pub(crate) fn is_short(self) -> bool {
        self.to_whole().is_some() || rounded(self.0, self.0) == Some(self.0)
    }
}

/// `value`, to as many places as numbers up to `largest` can have. An `f64` holds any 15 digits.
#[inline]
fn rounded(value: f64, largest: f64) -> Option<f64> {
    let scale = [1e9, 1e6, 1e3].into_iter().find(|scale| largest * scale < 1e15)?;
    Some((value * scale).round() / scale)
}

impl Cost for Decimal {
    const ZERO: Self = Self(0.0);
    const ONE: Self = Self(1.0);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Some(self.on_paper(other, self.0.checked_add(other.0)?))
    }

    #[inline]
    fn minus(self, other: Self) -> Option<Self> {
        Some(self.on_paper(other, self.0.minus(other.0)?))
    }

    #[inline]
    fn at_most(value: f64) -> Option<Self> {
        Some(Self(value))
    }

    #[inline]
    fn sort_key(self) -> u64 {
        self.0.sort_key()
    }

    #[inline]
    fn to_whole(self) -> Option<u64> {
        self.0.to_whole()
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.0
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
