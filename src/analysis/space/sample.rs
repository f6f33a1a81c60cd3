//! A part of a space that is too large to enumerate.
//!
//! Every tail of a cheapest path is a cheapest path, so one search measures all the states on its
//! solution. The searches start along a known solution, and at the ends of short random walks from
//! states that are measured already. Only the easy ones finish, so the exact distances are mostly
//! those near a goal.
//!
//! The sample then takes in the known solutions, and is filled up with more random walks. Any path
//! among these states that ends at a goal is an upper bound on a distance, and an estimate above it
//! is too high.

use std::collections::VecDeque;

use rand_mt::Mt;

use super::Space;
use crate::engine::{self, Limits, Status, Stop};
use crate::model::cost::Ordered;
use crate::model::{Cost, Heuristic, Problem, heuristic};

const MOST_STATES: usize = 10_000;
const LONGEST_WALK: usize = 16;
const LONGEST_ENDING: usize = 4096;
/// One search may expand this fraction of the effort.
const SEARCHES: u64 = 1000;

/// What is known of a problem before it is sampled.
pub(crate) enum Lead<S> {
    /// The states of a cheapest solution.
    Cheapest(Vec<S>),
    /// The last states of any solution.
    Ending(Vec<S>),
    /// It is proven that there is no solution.
    Unsolvable,
}

impl<S> Lead<S> {
    /// The end of a random walk that met a goal within `steps`. Where goals are many, as in a
    /// large Rush Hour board, this succeeds long before a search does.
    pub(crate) fn by_chance<P: Problem<State = S>>(
        problem: &P,
        steps: u64,
        limits: &Limits,
    ) -> Result<Option<Self>, Stop> {
        let (mut random, mut state, mut ending) = (Mt::new(1), problem.start(), VecDeque::new());
        for _ in 0..steps {
            limits.check()?;
            if problem.is_goal(&state) {
                ending.push_back(state);
                return Ok(Some(Self::Ending(ending.into())));
            }
            let Some((next, _)) = random_move(problem, &state, &mut random) else { break };
            if ending.len() == LONGEST_ENDING {
                ending.pop_front();
            }
            ending.push_back(std::mem::replace(&mut state, next));
        }
        Ok(None)
    }
}

/// Where one of the moves from `state` leads, and how many there are.
fn random_move<P: Problem>(
    problem: &P,
    state: &P::State,
    random: &mut Mt,
) -> Option<(P::State, usize)> {
    let mut children = Vec::new();
    problem.successors(state, |_, child, _| children.push(child));
    let count = children.len();
    (count > 0).then(|| (children.swap_remove(below(count, random)), count))
}

fn below(count: usize, random: &mut Mt) -> usize {
    random.next_u32() as usize % count
}

impl<P: Problem> Space<P> {
    /// Samples around `leads`, with `guide`, which must be admissible. It generates about `effort`
    /// nodes, and gives the same sample every time.
    pub(crate) fn sample(
        problem: &P,
        leads: &[Lead<P::State>],
        guide: &impl Heuristic<P>,
        effort: u64,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let limits = limits.started().max_nodes(effort / SEARCHES);
        let space = Self::empty(&limits);
        let mut sampler = Sampler { problem, guide, space, limits, spent: 0, random: Mt::new(1) };
        let is_unsolvable = matches!(leads[0], Lead::Unsolvable);
        match &leads[0] {
            Lead::Cheapest(route) => sampler.add_cheapest(route)?,
            Lead::Ending(route) => sampler.measure_back_along(route)?,
            Lead::Unsolvable => sampler.add(problem.start(), None)?,
        }
        while sampler.spent < effort && sampler.space.len() < MOST_STATES {
            sampler.limits.check()?;
            let from = sampler.far_from_a_goal();
            let state = sampler.walk(from).pop().expect("a walk has a first state");
            if is_unsolvable {
                sampler.add(state, None)?;
            } else {
                sampler.measure(&state)?;
            }
        }

        sampler.space.exact = sampler.space.len();
        if !is_unsolvable {
            sampler.add_unmeasured(leads, effort / 4)?;
        }

        let Sampler { mut space, limits, .. } = sampler;
        let (mut goals, mut children) = (Vec::new(), Vec::new());
        for (number, _) in (0_u32..).zip(0..space.len()) {
            limits.check()?;
            goals.extend(problem.is_goal(space.state(number as usize)).then_some(number));
            space.expand_next(problem, &mut children)?;
            space.account()?;
        }
        // A measured state's cheapest path is in the sample, so this finds its distance again.
        space.measure_from(&goals, &limits)?;
        Stop::if_failed(problem).map(|()| space)
    }
}

struct Sampler<'a, P: Problem, H> {
    problem: &'a P,
    guide: &'a H,
    space: Space<P>,
    /// The limits of one search.
    limits: Limits,
    /// The nodes generated so far.
    spent: u64,
    random: Mt,
}

impl<P: Problem, H: Heuristic<P>> Sampler<'_, P, H> {
    /// Measures states ever farther from the end of `route`, until one is too hard.
    fn measure_back_along(&mut self, route: &[P::State]) -> Result<(), Stop> {
        self.add_cheapest(&route[route.len() - 1..])?;
        let mut back = 2;
        while back <= route.len() && self.measure(&route[route.len() - back])? {
            back += 1 + back / 4;
        }
        Ok(())
    }

    /// Adds the states of `leads`, and then of random walks that generate about `effort` nodes.
    fn add_unmeasured(&mut self, leads: &[Lead<P::State>], effort: u64) -> Result<(), Stop> {
        for lead in leads {
            let (Lead::Ending(route) | Lead::Cheapest(route)) = lead else { continue };
            for state in &route[route.len().saturating_sub(LONGEST_ENDING)..] {
                self.space.intern(self.problem, state.clone())?;
            }
        }
        let (measured, known) = (self.space.exact, self.space.len());
        self.spent = 0;
        // Walks from measured states have the closest bounds, so every other one starts there.
        for starts in [measured, known].into_iter().cycle() {
            if self.spent >= effort || self.space.len() >= MOST_STATES + (known - measured) {
                break;
            }
            self.limits.check()?;
            let from = below(starts, &mut self.random);
            for state in self.walk(from) {
                self.space.intern(self.problem, state)?;
            }
        }
        Ok(())
    }

    /// The farther from a goal of two measured states, as each solution adds many that are near one.
    fn far_from_a_goal(&mut self) -> usize {
        let [one, other] = [(); 2].map(|()| below(self.space.len(), &mut self.random));
        if self.space.distance(one) > self.space.distance(other) { one } else { other }
    }

    /// The states of a short random walk, from the state with this number.
    fn walk(&mut self, from: usize) -> Vec<P::State> {
        let mut states = vec![self.space.state(from).clone()];
        self.spent += 1;
        for step in 0..=below(LONGEST_WALK, &mut self.random) {
            let Some((next, moves)) = random_move(self.problem, &states[step], &mut self.random)
            else {
                break;
            };
            self.spent += moves as u64;
            states.push(next);
        }
        states
    }

    /// Finds the distance of `state` by A*, and returns whether that was within the limit.
    fn measure(&mut self, state: &P::State) -> Result<bool, Stop> {
        if self.space.number(state).is_some() {
            return Ok(true);
        }
        let (problem, guide) = (self.problem, self.guide);
        let guide = heuristic::from_fn(|at: &P::State| guide.estimate(problem, at)).admissible();
        let outcome =
            engine::astar(problem, guide).starts([state.clone()]).limits(&self.limits).run();
        self.spent += outcome.counts.generated;
        match outcome.status {
            Status::Solved(solution) if solution.states.is_empty() => return Err(Stop::Memory),
            Status::Solved(solution) => self.add_cheapest(&solution.states)?,
            Status::Unsolvable => self.add(state.clone(), None)?,
            Status::Stopped(Stop::Nodes) => return Ok(false),
            Status::Stopped(stop) => return Err(stop),
        }
        Ok(true)
    }

    /// Adds every state of a cheapest way to a goal.
    fn add_cheapest(&mut self, route: &[P::State]) -> Result<(), Stop> {
        let mut distance = P::Cost::ZERO;
        for (index, state) in route.iter().enumerate().rev() {
            if let Some(next) = route.get(index + 1) {
                let mut costs = Vec::new();
                self.problem.successors(state, |_, child, cost| {
                    costs.extend((child == *next).then_some(cost));
                });
                let step = costs.into_iter().min_by_key(|&cost| Ordered(cost));
                distance =
                    step.and_then(|step| distance.checked_add(step)).ok_or(Stop::Overflow)?;
            }
            self.add(state.clone(), Some(distance))?;
        }
        Ok(())
    }

    fn add(&mut self, state: P::State, distance: Option<P::Cost>) -> Result<(), Stop> {
        let (_, is_new) = self.space.intern(self.problem, state)?;
        if is_new {
            self.space.distances.push(distance);
        }
        Ok(())
    }
}

#[test]
fn a_sample_has_the_distances_of_the_whole_space_or_upper_bounds() {
    let moves = |n: &u32| [((3 * n + 1) % 499, 2), ((n + 7) % 499, 5), ((n + 7) % 499, 3_u32)];
    let (problem, limits) = (crate::problem::from_fn(0, moves, |&n| n == 200), Limits::default());
    let whole = Space::enumerate(&problem, &limits).expect("it is small");
    let cheapest = whole.solution(&problem, 0).expect("it has a solution").states;
    let by_chance = Lead::by_chance(&problem, 100_000, &limits).expect("there is no limit");
    // The greater effort measures most states, and the lesser only those near the goal.
    for (lead, effort, sizes) in [
        (Lead::Cheapest(cheapest), 30_000, 10..200),
        (by_chance.expect("a walk meets it"), 500_000, 400..500),
    ] {
        let sample = Space::sample(&problem, &[lead], &heuristic::Zero, effort, &limits);
        let sample = sample.expect("there is no limit");
        assert!(sizes.contains(&sample.measured().len()), "{sample:?}");
        assert!(sample.checked().len() > 400, "{sample:?}");
        for number in sample.checked() {
            let distance = whole.number(sample.state(number)).and_then(|at| whole.distance(at));
            let known = sample.distance(number);
            if sample.measured().contains(&number) {
                assert_eq!(known, distance);
            }
            assert!(known.is_none() || known >= distance);
            assert_eq!(sample.solution(&problem, number).map(|way| way.cost), known);
            assert_eq!(sample.moves(number).count(), 3);
        }
    }
}
