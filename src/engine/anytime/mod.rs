//! Better and better solutions, for problems too large to solve exactly.

mod beams;
mod novelty;

use self::beams::Beams;
use super::outcome::{Closest, Dropped};
use super::{Counts, Event, Observer, Outcome, Progress, Search, Solution, Status, Stop, Watch};
use crate::model::cost::rounded_down;
use crate::model::heuristic::{Guarantee, greater};
use crate::model::{Cost, Heuristic, Problem};

const FIRST_WIDTH: usize = 16;
/// After each beam, A* may spend this fraction of the beam's work on raising the lower bound.
const PROOF_SHARE: u64 = 16;

/// An anytime search, ready to `run`. It is made by [`anytime`](super::anytime).
///
/// It runs beam searches of doubling width, each of which must beat the best solution so far, and
/// between them a short A*. With an admissible heuristic both give lower bounds, and it ends by
/// itself once a bound meets the solution, as it must when a beam is wide enough to lose nothing.
/// At a limit it returns the best solution that it has, so **give it a limit**. An observer sees each
/// better solution, and the events of the beams.
pub type Anytime<'p, P, H, O = ()> = Search<'p, P, H, WideningBeams, O>;

/// The kind of an [`Anytime`] search.
pub struct WideningBeams;

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Anytime<'_, P, H, O> {
    /// Searches until the optimum is proven or a limit is reached.
    pub fn run(self) -> Outcome<P> {
        let (problem, heuristic, observer) = (self.problem, &self.heuristic, self.observer);
        let guarantee = heuristic.guarantee();
        let h = heuristic.estimate(problem, &problem.start());
        let (counts, dropped) = (Counts::default(), Dropped::default());
        let watch = Watch::new(&self.limits);
        let beams = Beams { problem, heuristic, observer, watch, counts, dropped, closest: None };
        let mut rounds = Rounds { beams, best: None, lower_bound: P::Cost::ZERO };

        let ending = if problem.why_unsolvable().is_some() {
            Ok(())
        } else {
            match rounds.beams.dropped.score(P::Cost::ZERO, h) {
                Ok(score) => rounds.widen(score.f),
                Err(_) => Ok(()),
            }
        };
        let status = match (rounds.best, ending) {
            (Some(solution), _) => Status::Solved(solution),
            (None, Ok(())) => rounds.beams.dropped.exhausted(guarantee),
            (None, Err(stop)) => Status::Stopped(stop),
        };
        let Beams { counts, closest, .. } = rounds.beams;
        Outcome::new(problem, status, counts, (h, guarantee), Some(rounds.lower_bound))
            .with_closest(|| closest)
    }
}

struct Rounds<'a, P: Problem, H, O> {
    beams: Beams<'a, P, H, O>,
    best: Option<Solution<P>>,
    lower_bound: P::Cost,
}

impl<P: Problem, H: Heuristic<P>, O: Observer<P>> Rounds<'_, P, H, O> {
    /// Runs wider and wider beams, until nothing better can be found.
    fn widen(&mut self, start_estimate: P::Cost) -> Result<(), Stop> {
        self.prove(Some(start_estimate));
        let mut width = FIRST_WIDTH;
        while self.best_cost().is_none_or(|cost| cost > self.lower_bound) {
            let before = self.beams.counts.expanded;
            let sweep = self.beams.sweep(width, self.best_cost())?;
            sweep.found.into_iter().for_each(|status| self.offer(status));
            let Some(least_lost) = sweep.least_lost else {
                self.prove(self.best_cost());
                break;
            };
            self.prove(Some(least_lost));

            let spent = self.beams.counts.expanded;
            let limits =
                self.beams.watch.limits.remaining(spent, Some((spent - before) / PROOF_SHARE));
            let exact =
                super::astar(self.beams.problem, self.beams.heuristic).limits(&limits).run();
            self.beams.counts += exact.counts;
            self.beams.closest = Closest::better(self.beams.closest.take(), exact.closest);
            self.prove(Some(exact.lower_bound));
            if matches!(exact.status, Status::Unsolvable) {
                break;
            }
            self.offer(exact.status);
            width = width.saturating_mul(2);
        }
        Ok(())
    }

    fn best_cost(&self) -> Option<P::Cost> {
        self.best.as_ref().map(|solution| solution.cost)
    }

    /// Notes that no solution but the one in hand costs less than `bound`, by the heuristic.
    fn prove(&mut self, bound: Option<P::Cost>) {
        if let Some(bound) = bound
            && self.beams.heuristic.guarantee() >= Guarantee::Admissible
        {
            let bound = self.best_cost().filter(|&cost| cost < bound).unwrap_or(bound);
            self.lower_bound = greater(self.lower_bound, bound);
        }
    }

    fn offer(&mut self, status: Status<P>) {
        if let Status::Solved(solution) = status
            && self.best_cost().is_none_or(|cost| solution.cost < cost)
        {
            let (cost, lower_bound) = (solution.cost, self.lower_bound);
            self.beams.observer.observe(Event::Improved { cost, lower_bound });
            let (cost, lower_bound) = (cost.to_f64(), rounded_down(lower_bound));
            self.beams.watch.limits.report(Progress::Improved { cost, lower_bound });
            self.best = Some(solution);
        }
    }
}
