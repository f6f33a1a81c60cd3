//! A cost in a result.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Cost;

/// A cost for people to read: a whole number has no decimal point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Amount {
    /// A whole number.
    Whole(u64),
    /// Any other.
    Real(f64),
}

impl Amount {
    /// `cost`, as a whole number if it is one.
    pub fn of(cost: impl Cost) -> Self {
        cost.to_whole().map_or(Self::Real(cost.to_f64()), Self::Whole)
    }

    /// The nearest `f64`.
    #[must_use]
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Whole(whole) => whole.to_f64(),
            Self::Real(real) => real,
        }
    }
}

impl fmt::Display for Amount {
    /// A fraction is shown to six places, or as many digits if it is very small or large.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Whole(whole) => whole.fmt(f),
            Self::Real(real) if (1e-3..1e15).contains(&real) => ((real * 1e6).round() / 1e6).fmt(f),
            Self::Real(real) => f.pad(&format!("{real:.5e}")),
        }
    }
}
