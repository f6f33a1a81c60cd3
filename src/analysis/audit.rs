//! Comparing a heuristic's estimates with the true distances of a [`Space`].
//!
//! ```
//! use puzzle_search::analysis::{Space, audit::Audit};
//! use puzzle_search::{engine::Limits, heuristic, problem};
//!
//! let countdown = problem::from_fn(10, |&left: &u32| left.saturating_sub(2)..left, |&left| left == 0);
//! let limits = Limits::default();
//! let space = Space::enumerate(&countdown, &limits)?;
//! let audit = Audit::new(&countdown, &space, &heuristic::from_fn(|left: &u32| *left), &limits)?;
//! let fault = audit.overestimates().expect("one move can count down two");
//! assert_eq!((*space.state(fault.simplest), fault.states), (2, 9));
//! # Ok::<(), puzzle_search::engine::Stop>(())
//! ```

use super::Space;
pub(crate) use super::space::sample::Lead;
use crate::engine::{Lease, Limits, Stop, Watch};
use crate::model::cost::Ordered;
use crate::model::heuristic::Guarantee;
use crate::model::{Cost, Heuristic, Problem};

/// The share of a fraction that may be rounding error.
const ROUNDING: f64 = 1e-7;
/// What rounding may leave of a difference that should be nothing.
const RESIDUE: f64 = 1e-12;

/// A heuristic's estimate for every state of a space. States go by their numbers in it.
///
/// A dead end, `None`, counts as infinitely far, as an estimate and as a distance.
#[derive(derive_more::Debug)]
#[debug("Audit({:?})", self.space)]
pub struct Audit<'a, P: Problem> {
    space: &'a Space<P>,
    estimates: Vec<Option<P::Cost>>,
    forgives_rounding: bool,
    _lease: Lease,
}

/// The states of which something is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// How many there are.
    pub states: usize,
    /// The number of the one that is nearest a goal; among equals, the lowest.
    pub simplest: usize,
}

/// How near the estimates come to the true distances, over the states where both are finite and
/// the distance is not zero.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Closeness {
    /// The number of those states.
    pub states: usize,
    /// How many of them are estimated exactly.
    pub exact: usize,
    /// Their mean estimate.
    pub mean_estimate: f64,
    /// Their mean distance.
    pub mean_distance: f64,
}

impl<'a, P: Problem> Audit<'a, P> {
    /// Asks `heuristic` about each state, once.
    ///
    /// # Errors
    /// If time or memory runs out, or it is cancelled. The node limit does not apply.
    pub fn new(
        problem: &'a P,
        space: &'a Space<P>,
        heuristic: &impl Heuristic<P>,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let mut watch = Watch::new(&limits.clone().max_nodes(u64::MAX));
        let mut lease = limits.memory.lease();
        lease.resize(space.len() * size_of::<Option<P::Cost>>())?;
        let mut estimates = Vec::new();
        estimates.try_reserve_exact(space.len())?;
        for number in 0..space.len() {
            if watch.is_due(number as u64) {
                watch.look(number as u64)?;
            }
            estimates.push(heuristic.estimate(problem, space.state(number)));
            Stop::if_failed(problem)?;
        }
        Ok(Self { space, estimates, forgives_rounding: false, _lease: lease })
    }

    /// The audit of estimates that are known already, one for each state.
    pub(crate) fn of_estimates(
        space: &'a Space<P>,
        estimates: &[Option<P::Cost>],
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let mut lease = limits.memory.lease();
        lease.resize(size_of_val(estimates))?;
        Ok(Self { space, estimates: estimates.to_vec(), forgives_rounding: false, _lease: lease })
    }

    pub(crate) fn into_estimates(self) -> Vec<Option<P::Cost>> {
        self.estimates
    }

    /// Overlooks a difference of one part in ten million, unless it is between whole numbers.
    #[must_use]
    pub fn forgiving_rounding(self) -> Self {
        Self { forgives_rounding: true, ..self }
    }

    /// The estimate for a state.
    #[must_use]
    pub fn estimate(&self, number: usize) -> Option<P::Cost> {
        self.estimates[number]
    }

    /// The states whose estimate is above their distance. An admissible heuristic has none.
    #[must_use]
    pub fn overestimates(&self) -> Option<Finding> {
        self.find(|number| self.exceeds(self.estimate(number), self.space.distance(number)))
    }

    /// The states that have a [steep move](Self::steep_move). A consistent heuristic has none.
    #[must_use]
    pub fn inconsistencies(&self) -> Option<Finding> {
        self.find(|number| self.steep_move(number).is_some())
    }

    /// The first of a state's [moves](Space::moves) that lowers the estimate by more than it costs.
    #[must_use]
    pub fn steep_move(&self, number: usize) -> Option<(usize, P::Cost)> {
        self.space.moves(number).find(|&(to, cost)| {
            let through = self.estimate(to).and_then(|rest| rest.checked_add(cost));
            self.exceeds(self.estimate(number), through)
        })
    }

    /// The goals whose estimate is not zero.
    #[must_use]
    pub fn nonzero_goals(&self) -> Option<Finding> {
        self.find(|number| {
            self.space.is_goal(number) && self.differ(self.estimate(number), Some(P::Cost::ZERO))
        })
    }

    /// The states where this estimate is above that of `other`, an audit of the same space. If
    /// there are none, `other` dominates.
    #[must_use]
    pub fn above(&self, other: &Self) -> Option<Finding> {
        let judge = if other.forgives_rounding { other } else { self };
        self.find(|number| judge.exceeds(self.estimate(number), other.estimate(number)))
    }

    /// The most that the heuristic could correctly guarantee.
    #[must_use]
    pub fn guarantee(&self) -> Guarantee {
        if self.overestimates().is_some() {
            Guarantee::Unknown
        } else if self.inconsistencies().is_some() {
            Guarantee::Admissible
        } else {
            Guarantee::Consistent
        }
    }

    /// How near the estimates come, if there is any state to judge by.
    #[must_use]
    pub fn closeness(&self) -> Option<Closeness> {
        let (mut states, mut exact, mut estimates, mut distances) = (0, 0, 0.0, 0.0);
        for number in self.space.measured() {
            if let Some(estimate) = self.estimate(number)
                && let Some(distance) = self.space.distance(number)
                && distance > P::Cost::ZERO
            {
                states += 1;
                exact += usize::from(!self.differ(Some(estimate), Some(distance)));
                estimates += estimate.to_f64();
                distances += distance.to_f64();
            }
        }
        let [mean_estimate, mean_distance] =
            [estimates, distances].map(|sum| sum / states.to_f64());
        (states > 0).then_some(Closeness { states, exact, mean_estimate, mean_distance })
    }

    fn find(&self, is_true_of: impl Fn(usize) -> bool) -> Option<Finding> {
        let mut states = 0;
        let found = self.space.checked().filter(|&at| is_true_of(at)).inspect(|_| states += 1);
        let simplest = found.min_by_key(|&at| {
            let distance = self.space.distance(at);
            (distance.is_none(), distance.map(Ordered))
        })?;
        Some(Finding { states, simplest })
    }

    fn exceeds(&self, value: Option<P::Cost>, bound: Option<P::Cost>) -> bool {
        let Some(bound) = bound else { return false };
        let Some(value) = value else { return true };
        let is_within = value <= bound
            || self.forgives_rounding
                && value.to_whole().and(bound.to_whole()).is_none()
                && value.to_f64() <= bound.to_f64() * (1.0 + ROUNDING) + RESIDUE;
        !is_within
    }

    fn differ(&self, one: Option<P::Cost>, other: Option<P::Cost>) -> bool {
        self.exceeds(one, other) || self.exceeds(other, one)
    }
}

impl<P: Problem> Space<P> {
    /// The most that `heuristic` could correctly guarantee on this space.
    pub fn guarantee_of(&self, problem: &P, heuristic: &impl Heuristic<P>) -> Guarantee {
        Audit::new(problem, self, heuristic, &Limits::default())
            .map_or(Guarantee::Unknown, |audit| audit.guarantee())
    }
}
