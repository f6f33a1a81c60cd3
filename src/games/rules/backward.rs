//! Goal states and predecessors, derived from the rules.
//!
//! A rule is undone by copying each value back. A rule may overwrite a value and keep it nowhere. Then
//! every value that the place can have is tried, and kept if the rule does lead from there to the state.

use ahash::AHashSet;

use super::Rules;
use super::matcher::Matcher;
use super::operator::{
    Condition, Effect, Operator, Value, Values, assignments, count_assignments, map_of,
};
use super::system::System;
use super::vector::{Narrow, Step, Vector};
use crate::puzzle::Backward;

/// With more places in all goal states, or more values to try for one rule, the puzzle is not searched backwards.
/// No limit interrupts the listing of either, so it must be quick.
const MOST_PLACES_OF_GOALS: usize = 1 << 22;
const MOST_TRIES: usize = 1 << 12;

/// The inverse of each rule.
#[derive(Debug)]
pub(super) struct Inverses {
    all: Vec<Inverse>,
    applicable: Matcher,
}

#[derive(Debug)]
struct Inverse {
    step: Step,
    /// The places whose old value is lost, with the values that the rule allows there.
    lost: Vec<(usize, Values)>,
    /// Whether it always gives a predecessor, and one to which the rules lead back.
    needs_no_check: bool,
}

impl Inverses {
    fn new(system: &System) -> Self {
        let rules: AHashSet<_> = system.operators().collect();
        let all: Vec<_> = system.operators().map(|rule| Inverse::new(rule, &rules)).collect();
        let applicable = Matcher::new(all.iter().map(|it| &it.step.operator.when), system.values);
        Self { all, applicable }
    }
}

impl Inverse {
    fn new(rule: &Operator, rules: &AHashSet<&Operator>) -> Self {
        let allowed = |place| rule.when.allowed(place);
        let mut when = Condition::default();
        for place in rule.reads().chain(rule.effects.iter().map(|effect| effect.0)) {
            when.require(place, rule.effect_on(place).image(allowed));
        }
        let (mut effects, mut lost) = (Vec::new(), Vec::new());
        for &(place, _) in &rule.effects {
            let keeps_it = |(_, effect): &&(usize, Effect)| {
                effect.source() == Some(place)
                    && effect.image(allowed).len() == allowed(place).len()
            };
            if let Some(value) = allowed(place).only() {
                effects.push((place, Effect::Set(value)));
            } else if let Some((target, effect)) = rule.effects.iter().find(keeps_it) {
                let old = |new| allowed(place).iter().find(|&old| effect.of(old) == new);
                effects.push(match effect {
                    Effect::Copy(_) => (place, Effect::Copy(*target)),
                    _ => (place, Effect::Change(*target, map_of(|new| old(new).unwrap_or(new)))),
                });
            } else {
                lost.push((place, allowed(place)));
            }
        }
        let reading =
            |effects: &[(usize, Effect)]| effects.iter().filter_map(|it| it.1.source()).count();
        let is_exact = lost.is_empty()
            && rule.when.same.is_empty()
            && reading(&effects) == reading(&rule.effects);
        let inverse = Operator::new(when, effects);
        // A rule without tests permutes the states, so repeating it undoes it.
        let can_be_made = rule.when.tests.is_empty() || rules.contains(&inverse);
        Self { step: Step::new(inverse), lost, needs_no_check: is_exact && can_be_made }
    }
}

/// The values that each place may get, if tests are ignored.
fn possible_values(system: &System, start: &[Value]) -> Vec<Values> {
    let mut possible: Vec<_> = start[..system.places()].iter().map(|&it| Values::of(it)).collect();
    loop {
        let before = possible.clone();
        for rule in system.operators() {
            for (place, effect) in &rule.effects {
                let written =
                    effect.image(|source| possible[source].and(rule.when.allowed(source)));
                possible[*place] = possible[*place].or(written);
            }
        }
        if possible == before {
            return possible;
        }
    }
}

impl<S: Vector> Rules<S> {
    fn inverses(&self) -> &Inverses {
        self.system.inverses.get_or_init(|| Inverses::new(&self.system))
    }

    /// `places`, without the values that they cannot get.
    fn to_try(&self, places: impl Iterator<Item = (usize, Values)>) -> Vec<(usize, Values)> {
        let possible = self.possible.get_or_init(|| possible_values(&self.system, &self.start));
        places.map(|(place, values)| (place, values.and(possible[place]))).collect()
    }

    /// A test of the first goal that can never pass, if every goal has one.
    pub(super) fn impossible_test(&self) -> Option<(usize, Values)> {
        let impossible = |goal: &Condition| {
            let possible = self.to_try(goal.tests.iter().copied());
            Some(goal.tests[possible.iter().position(|test| test.1.is_empty())?])
        };
        let mut goals = self.system.definition.goals.iter().map(impossible);
        goals.next()?.filter(|_| goals.all(|test| test.is_some()))
    }

    /// Each place, with the values to try there for `goal`.
    fn places_of(&self, goal: &Condition) -> Vec<(usize, Values)> {
        self.to_try((0..self.system.places()).map(|at| (at, goal.allowed(at))))
    }

    /// The work of a backward search, if the puzzle can have one.
    pub(super) fn backward(&self) -> Option<Backward> {
        let tries = |it: &Inverse| count_assignments(&self.to_try(it.lost.iter().copied()));
        let tries = self.inverses().all.iter().map(tries).fold(1, usize::max);
        let most = MOST_PLACES_OF_GOALS / self.system.places().max(Narrow::PLACES);
        let goals = self.system.definition.goals.iter().try_fold(0, |sum, goal| {
            count_assignments(&self.places_of(goal)).checked_add(sum).filter(|&sum| sum <= most)
        })?;
        (tries <= MOST_TRIES).then_some(Backward { goals: goals as u64, tries: tries as u64 })
    }

    /// The goal states, if the puzzle can be searched backwards. Some that cannot be reached are left out.
    pub(super) fn goal_states(&self) -> Option<Vec<S>> {
        self.backward()?;
        let mut states = Vec::new();
        for goal in &self.system.definition.goals {
            assignments(&mut self.start.clone(), &self.places_of(goal), &mut |state| {
                if goal.holds(state) && self.factors().may_reach(state) {
                    states.push(state.clone());
                }
            });
        }
        Some(states)
    }

    /// Calls `visit` with a rule and a state from which it leads to `state`. Some states that cannot be
    /// reached are left out.
    #[inline]
    pub(super) fn undo(&self, state: &S, mut visit: impl FnMut(usize, S)) {
        let inverses = self.inverses();
        inverses.applicable.each(state, &[], |rule| {
            let Inverse { step, lost, needs_no_check } = &inverses.all[rule];
            let mut before = state.after(step);
            if *needs_no_check {
                return visit(rule, before);
            }
            let forward = &self.system.steps[rule].0;
            assignments(&mut before, &self.to_try(lost.iter().copied()), &mut |before| {
                let leads_here =
                    forward.operator.when.holds(before) && before.after(forward) == *state;
                if leads_here && self.factors().may_reach(before) {
                    visit(rule, before.clone());
                }
            });
        });
    }
}
