//! Simulated annealing.

use super::tree::{Path, TreeSearch};
use super::{Observer, Outcome, Search, Stop};
use crate::model::{Cost, Heuristic, Problem};
use crate::random::random_numbers;

/// What the temperature is multiplied by after each step, unless [`cooling`](Search::cooling) is set.
pub(super) const COOLING: f64 = 0.995;
/// The search begins again when the temperature has fallen to this part of the first.
const COLDEST: f64 = 0.001;
/// A probability is compared with one of this many random numbers.
const RANDOM_VALUES: usize = 1 << 30;

/// Simulated annealing on the estimate. The same `seed` gives the same search.
///
/// Each step picks a successor at random. The search moves there if `h` does not rise. If `h` rises by
/// Δ, it moves with the probability e^(−Δ/T). The temperature T falls after each step. When it is cold,
/// the search begins again from the start, and cools half as fast. The solution is the walk without its cycles.
///
/// It guarantees no solution and no cost, and only a goal ends it, so **give it a limit**.
pub fn annealing<P: Problem, H: Heuristic<P>>(
    problem: &P,
    heuristic: H,
    seed: u64,
) -> Search<'_, P, H, Annealing> {
    Search::new(problem, heuristic, Annealing { seed, temperature: None, cooling: COOLING })
}

/// The kind of an [`annealing`] search.
pub struct Annealing {
    pub(super) seed: u64,
    pub(super) temperature: Option<f64>,
    pub(super) cooling: f64,
}

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Search<'_, P, H, Annealing, O> {
    /// Sets the first temperature. By default it is the start's estimate, or 1 if that is zero.
    pub fn temperature(mut self, temperature: f64) -> Self {
        self.kind.temperature = Some(temperature);
        self
    }

    /// Sets what the temperature is multiplied by after each step; 0.995 by default.
    pub fn cooling(mut self, cooling: f64) -> Self {
        self.kind.cooling = cooling;
        self
    }

    /// Searches until a goal or a limit is reached.
    pub fn run(self) -> Outcome<P> {
        TreeSearch::run(self, search)
    }
}

fn search<P: Problem>(
    tree: &mut TreeSearch<'_, P, impl Heuristic<P>, impl Observer<P>>,
    &Annealing { seed, temperature, mut cooling }: &Annealing,
) -> Result<(), Stop> {
    let (mut random, mut path) = (random_numbers(seed), Path::new());
    'restart: loop {
        let mut node = tree.start(None)?.ok_or(Stop::LocalMinimum)?;
        let estimate = Some(node.score.h.to_f64()).filter(|&h| h > 0.0);
        let first_temperature = temperature.or(estimate).unwrap_or(1.0);
        let mut part = 1.0;
        while part > COLDEST {
            if tree.examine(&node)? {
                return Ok(());
            }
            path.go_to(&node);
            let mut moves = tree.moves(&node);
            match (moves.len(), node.depth) {
                (0, 0) => return Err(Stop::LocalMinimum),
                (0, _) => continue 'restart,
                _ => {}
            }
            let temperature = part * first_temperature;
            part *= cooling;
            if let Some(child) = tree.child(&node, moves.swap_remove(random(moves.len())))? {
                let rise = child.score.h.to_f64() - node.score.h.to_f64();
                if random(RANDOM_VALUES).to_f64() / RANDOM_VALUES.to_f64()
                    < (-rise / temperature).exp()
                {
                    // A move back to a state on the path takes the cycle out of the path.
                    node =
                        tree.add_in_place_of(&child, path.find(&child).unwrap_or(&child).clone());
                    continue;
                }
                tree.reject(&child);
            }
            tree.return_to(&node, true);
        }
        cooling = cooling.sqrt();
    }
}
