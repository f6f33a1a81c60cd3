//! The distances between the places, as a matrix.

use crate::Cost;

/// What it costs to go from each stop to each other. Stop 0 is the start, the last stop is the end,
/// and the others are the places. An order lists every stop once, from the start to the end.
pub(super) struct Legs {
    pub(super) stops: usize,
    /// Row by row. It is infinite where there is no path.
    costs: Vec<f64>,
    /// If all costs in the matrix are whole numbers, the fraction that a cost of 1 stands for.
    pub(super) unit: Option<(f64, f64)>,
    /// Whether it costs the same both ways between any two places.
    pub(super) is_symmetric: bool,
}

impl Legs {
    /// `cost(from, to)` is asked only for legs that an order may have.
    pub(super) fn new(places: usize, cost: impl Fn(usize, usize) -> f64) -> Self {
        let (stops, end) = (places + 2, places + 1);
        let leg = |at: usize| {
            let (from, to) = (at / stops, at % stops);
            let is_leg =
                from != to && from != end && to != 0 && (places == 0 || (from, to) != (0, end));
            if is_leg { cost(from, to) } else { f64::INFINITY }
        };
        let mut costs: Vec<_> = (0..stops * stops).map(leg).collect();
        let unit = make_whole(&mut costs);
        let mut legs = Self { stops, costs, unit, is_symmetric: false };
        legs.make_symmetric();
        legs
    }

    #[inline]
    pub(super) fn cost(&self, from: usize, to: usize) -> f64 {
        self.costs[from * self.stops + to]
    }

    pub(super) fn total(&self, order: &[usize]) -> f64 {
        order.windows(2).map(|leg| self.cost(leg[0], leg[1])).sum()
    }

    /// What a `total` of the matrix is in the puzzle's own costs.
    pub(super) fn in_puzzle(&self, total: f64) -> f64 {
        self.unit.map_or(total, |(numerator, denominator)| total * numerator / denominator)
    }

    /// On terrain, the way from a to b costs `height(b) - height(a)` more than the way back. Adding
    /// half a place's height to each leg from it, and taking as much from each leg to it, makes the
    /// two ways equal. No order's total changes.
    fn make_symmetric(&mut self) {
        let places = 1..self.stops - 1;
        let height = |stop| {
            if stop == 1 || !places.contains(&stop) {
                0.0
            } else {
                self.cost(1, stop) - self.cost(stop, 1)
            }
        };
        let leg = |from, to| self.cost(from, to) + (height(from) - height(to)) / 2.0;
        let error = if self.unit.is_some() { 0.0 } else { 1e-14 };
        let is_level = |(a, b)| (leg(a, b) - leg(b, a)).abs() <= error * self.cost(a, b);
        if places.clone().flat_map(|a| (1..a).map(move |b| (a, b))).all(is_level) {
            let all = 0..self.costs.len();
            self.costs = all.map(|at| leg(at / self.stops, at % self.stops)).collect();
            self.is_symmetric = true;
        }
    }
}

/// Divides `costs` by their greatest common divisor and returns it, if they are short decimals.
fn make_whole(costs: &mut [f64]) -> Option<(f64, f64)> {
    let divisor = |scale: f64| {
        let whole = |cost: f64| {
            let scaled = (cost * scale).round();
            #[allow(clippy::float_cmp, reason = "asks whether rounding changes anything at all")]
            scaled.to_whole().filter(|_| scaled / scale == cost && (scale == 1.0 || scaled < 1e11))
        };
        let mut finite = costs.iter().filter(|cost| cost.is_finite());
        Some((
            scale,
            finite.try_fold(0, |all, &cost| Some(gcd(whole(cost)?, all)))?.max(1).to_f64(),
        ))
    };
    let (scale, divisor) = [1.0, 1e3, 1e6].into_iter().find_map(divisor)?;
    for cost in costs {
        *cost = (*cost * scale).round() / divisor;
    }
    Some((divisor, scale))
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
