//! The settings that every search with a loop of its own has.

use super::{Limits, Observer};
use crate::model::Problem;

/// A search that is ready to `run`. `K` is its kind, and holds the settings of that kind.
#[must_use = "a search does nothing until it is run"]
pub struct Search<'p, P, H, K, O = ()> {
    pub(super) problem: &'p P,
    pub(super) heuristic: H,
    pub(super) kind: K,
    pub(super) limits: Limits,
    pub(super) observer: O,
}

impl<'p, P, H, K> Search<'p, P, H, K> {
    pub(super) fn new(problem: &'p P, heuristic: H, kind: K) -> Self {
        Self { problem, heuristic, kind, limits: Limits::default(), observer: () }
    }
}

impl<'p, P: Problem, H, K, O> Search<'p, P, H, K, O> {
    /// Sets the limits.
    pub fn limits(self, limits: &Limits) -> Self {
        Self { limits: limits.clone(), ..self }
    }

    /// Shows every event to `observer`.
    pub fn observer<N: Observer<P>>(self, observer: N) -> Search<'p, P, H, K, N> {
        let Self { problem, heuristic, kind, limits, .. } = self;
        Search { problem, heuristic, kind, limits, observer }
    }
}
