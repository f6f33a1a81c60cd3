//! Splitting a puzzle into factors.
//!
//! Places that exchange values form a group. A group with few states is one factor, as a disc of Hanoi is.
//! In a larger group, each value that only moves about is a factor, as a tile or a pancake is. What is left
//! of each place is a factor too, as a light is. So no value at a place is distinct in two factors.

use std::collections::BTreeMap;
use std::sync::{Arc, PoisonError};

use super::factor::{Factor, NONE, Part};
use crate::games::rules::operator::{
    Effect, Operator, Value, Values, assignments, count_assignments,
};
use crate::games::rules::system::{MOST_RULES, MOST_VALUES, System, fingerprint};
use crate::{Cost, Decimal};

const MOST_STATES_OF_GROUP: usize = 256;
/// Values that have more ways to lie in their group are no factor.
const MOST_ARRANGEMENTS: f64 = 65_000.0;
/// A rule that reads places is replaced by one for each of their values, if that gives no more than this.
const MOST_CASES: usize = 64;
/// No more factors are tried after this much [work](Factor::work), which takes about a second.
const MOST_WORK: usize = 1 << 29;

/// The factors of a puzzle, and the operators that they share.
#[derive(Debug)]
pub(in crate::games::rules) struct Factors {
    pub(super) all: Vec<Arc<Factor>>,
    /// The rules, of which some are split into cases.
    pub(super) operators: Vec<Operator>,
    /// The rule of each operator, in rising order, and its cost.
    pub(super) rules: Vec<(usize, Decimal)>,
    /// The operators that apply in some state of each factor.
    pub(super) usable: Vec<usize>,
    /// The goals with which some state of each factor agrees.
    pub(super) goals: Vec<usize>,
    /// It is the same for puzzles that can share their tables.
    pub(super) fingerprint: u128,
}

impl Factors {
    pub(in crate::games::rules) fn new(system: &System, start: &[Value]) -> Self {
        let whole: Vec<_> = system.operators().cloned().collect();
        let mut all = split(system, &whole, start, true);
        let has_factor = |place| all.iter().any(|factor| factor.part.position(place).is_some());
        let covered: Vec<_> = (0..system.places()).map(has_factor).collect();
        let (mut operators, mut rules) = (Vec::new(), Vec::new());
        for (number, rule) in whole.iter().enumerate() {
            let has_room = operators.len() < MOST_RULES;
            operators.extend(if has_room {
                cases(system, rule, &covered)
            } else {
                vec![rule.clone()]
            });
            rules.resize(operators.len(), (number, system.steps[number].1));
        }
        if operators != whole {
            all = split(system, &operators, start, false);
        }
        let applies = |&at: &usize| all.iter().all(|it| !it.transitions(at).previous.is_empty());
        let usable = (0..operators.len()).filter(applies).collect();
        let agrees = |&goal: &usize| all.iter().all(|it| !it.goal_states(goal).is_empty());
        let goals = (0..system.definition.goals.len()).filter(agrees).collect();
        let parts: Vec<_> = all.iter().map(|factor| factor.fingerprint).collect();
        let costs: Vec<_> = rules.iter().map(|rule| rule.1.sort_key()).collect();
        let fingerprint = fingerprint((parts, &operators, costs, &system.definition.goals));
        Self { all, operators, rules, usable, goals, fingerprint }
    }

    /// It is true of every state that can be reached from the start.
    pub(in crate::games::rules) fn may_reach(&self, state: &[Value]) -> bool {
        self.all.iter().all(|factor| factor.number(state).is_some())
    }

    /// It is true if two rules apply in one state that can be reached.
    pub(in crate::games::rules) fn may_both_apply(&self, one: usize, other: usize) -> bool {
        let cases = |rule| {
            self.rules.partition_point(|it| it.0 < rule)
                ..self.rules.partition_point(|it| it.0 <= rule)
        };
        let both_apply = |one, other| {
            self.all.iter().all(|factor| {
                let mut pairs =
                    factor.transitions(one).next.iter().zip(&factor.transitions(other).next);
                pairs.any(|(&one, &other)| one != NONE && other != NONE)
            })
        };
        cases(one).any(|one| cases(other).any(|other| both_apply(one, other)))
    }
}

/// `rule` as one operator for each case, so that a factor of one place can follow it. The cases are the
/// values of the places that it compares, and of those that it copies to a place without a factor.
fn cases(system: &System, rule: &Operator, covered: &[bool]) -> Vec<Operator> {
    let compared = rule.when.same.iter().map(|pair| pair.0);
    let copied =
        rule.effects.iter().filter(|effect| !covered[effect.0]).filter_map(|it| it.1.source());
    let values = |place: usize| {
        let domain = Values::ALL.iter().take(system.definition.domains[place].len());
        (place, rule.when.allowed(place).and(domain.collect()))
    };
    let places = compared
        .chain(copied)
        .map(values)
        .collect::<BTreeMap<_, _>>()
        .into_iter()
        .collect::<Vec<_>>();
    if places.is_empty() || count_assignments(&places) > MOST_CASES {
        return vec![rule.clone()];
    }
    let mut cases = Vec::new();
    assignments(&mut vec![0; system.places()], &places, &mut |state| {
        let mut when = rule.when.clone();
        for &(place, _) in &places {
            when.require(place, Values::of(state[place]));
        }
        for (one, other) in std::mem::take(&mut when.same) {
            when.require(other, Values::of(state[one]));
        }
        cases.extend((!when.is_impossible()).then(|| Operator::new(when, rule.effects.clone())));
    });
    cases
}

/// The factors under `operators`. It `remembers` them only if those are the system's own rules.
fn split(
    system: &System,
    operators: &[Operator],
    start: &[Value],
    remembers: bool,
) -> Vec<Arc<Factor>> {
    let goals = &system.definition.goals;
    let mut work = 0;
    let mut factor = |places: &[usize], distinct, is_of_values, most| {
        (work < MOST_WORK).then_some(())?;
        let part = Part::new(places, distinct, is_of_values);
        let known = || system.auto.factors.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(same) =
            known().get(&part).filter(|known| remembers && known.number(start).is_some())
        {
            work += same.work;
            return Some(same.clone());
        }
        let factor = Arc::new(Factor::new(part, (operators, goals), start, most, &mut work)?);
        if remembers && factor.is_connected {
            known().insert(factor.part.clone(), factor.clone());
        }
        Some(factor)
    };
    let (mut all, kinds) = (Vec::new(), kinds_of_values(operators));
    for group in groups(system.places(), operators) {
        if let Some(whole) = factor(&group, Values::ALL, false, MOST_STATES_OF_GROUP) {
            all.push(whole);
            continue;
        }
        let mut left = Values::ALL;
        for &kind in &kinds {
            let count = group.iter().filter(|&&place| kind.has(start[place])).count();
            let ways =
                (0..count).map(|at| ((group.len() - at) * kind.len()).to_f64() / (at + 1).to_f64());
            if count > 0
                && ways.product::<f64>() <= MOST_ARRANGEMENTS
                && let Some(moving) = factor(&group, kind, true, usize::MAX)
            {
                left = left.without(kind);
                all.push(moving);
            }
        }
        all.extend(group.iter().filter_map(|&place| factor(&[place], left, false, MOST_VALUES)));
    }
    all
}

/// Places between which values are copied. The others are grouped with those that a rule writes with them.
fn groups(places: usize, operators: &[Operator]) -> Vec<Vec<usize>> {
    let effects = operators.iter().flat_map(|operator| &operator.effects);
    let copies = effects.filter_map(|(place, effect)| Some((*place, effect.source()?)));
    let copies: Vec<_> = copies.filter(|(place, source)| place != source).collect();
    let mut is_copied = vec![false; places];
    for &(place, source) in &copies {
        (is_copied[place], is_copied[source]) = (true, true);
    }
    let together = operators.iter().flat_map(|operator| {
        let written = operator.effects.iter().map(|it| it.0).filter(|&place| !is_copied[place]);
        written.clone().zip(written.skip(1))
    });
    components(places, copies.iter().copied().chain(together))
}

/// Values that a rule changes into each other are of one kind.
fn kinds_of_values(operators: &[Operator]) -> Vec<Values> {
    let effects = operators.iter().flat_map(|operator| &operator.effects);
    let changes = effects.filter_map(|(_, effect)| match effect {
        Effect::Change(_, map) => Some(map.iter().map(|&new| usize::from(new)).enumerate()),
        _ => None,
    });
    let kinds = components(MOST_VALUES, changes.flatten().filter(|(old, new)| old != new));
    kinds.into_iter().map(|kind| kind.into_iter().flat_map(Value::try_from).collect()).collect()
}

/// The connected components of a graph, each sorted, in the order of their first nodes.
fn components(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let mut least: Vec<_> = (0..nodes).collect();
    for (one, other) in edges {
        let (kept, lost) = (least[one].min(least[other]), least[one].max(least[other]));
        if kept != lost {
            least.iter_mut().filter(|it| **it == lost).for_each(|it| *it = kept);
        }
    }
    let mut components = BTreeMap::<_, Vec<_>>::new();
    least
        .into_iter()
        .enumerate()
        .for_each(|(node, least)| components.entry(least).or_default().push(node));
    components.into_values().collect()
}
