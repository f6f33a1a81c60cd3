//! A factor: one small part of the state, such as where tile 3 is, and how each rule changes it.

use std::hash::Hash;

use ahash::AHashMap;

use crate::games::rules::operator::{Condition, Effect, Operator, Value, Values};
use crate::games::rules::system::{MOST_VALUES, fingerprint};
use crate::random::random_numbers;

/// The number of one of a factor's states.
pub(super) type Number = u16;
/// In place of a state, where a rule does not apply.
pub(super) const NONE: Number = Number::MAX;
/// A factor is given up when it needs more [work](Factor::work) than this.
const MOST_WORK: usize = 1 << 26;
/// One transition is at least this much work, so that the work also limits the memory.
const WORK_OF_TRANSITION: usize = 64;

/// What a factor keeps of a state: some places, and there only some values. All others look alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Part {
    /// Sorted.
    pub(super) places: Vec<usize>,
    pub(super) distinct: Values,
    /// Whether it follows values that only move about. Otherwise it is known by its places.
    pub(super) is_of_values: bool,
    /// One value stands for all that are not distinct.
    other: Value,
}

/// The states of a part that can be reached from the start, and the moves between them.
#[derive(Debug)]
pub(super) struct Factor {
    pub(super) part: Part,
    /// Sorted, so that every start that reaches the same states gives them the same numbers.
    pub(super) states: Vec<Vec<Value>>,
    /// For each operator, its index in `effects`. Many operators have the same effect on one part.
    pub(super) effect_of: Vec<usize>,
    pub(super) effects: Vec<Transitions>,
    /// For each goal, its index in `goals`.
    pub(super) goal_of: Vec<usize>,
    /// The states that agree with each goal. Many goals look the same in one part.
    pub(super) goals: Vec<Vec<usize>>,
    /// About how many values were read to make it.
    pub(super) work: usize,
    /// Whether every state leads to every other.
    pub(super) is_connected: bool,
    pub(super) numbering: Numbering,
    /// It differs for another part, and for other states.
    pub(super) fingerprint: u128,
}

/// What one operator does to a factor.
#[derive(Debug)]
pub(super) struct Transitions {
    /// The state after each state.
    pub(super) next: Vec<Number>,
    /// The first state that leads to each state, then the second, and so on. It is empty if there is none.
    pub(super) previous: Vec<Vec<Number>>,
    pub(super) changes_any: bool,
}

/// How to find the number of a state. Add up the terms whose place has one of their values.
#[derive(Debug)]
pub(super) struct Numbering {
    pub(super) terms: Vec<(usize, Values, u32)>,
    /// The number for each sum, unless the sum is the number.
    pub(super) by_sum: Option<AHashMap<u32, Number>>,
}

impl Part {
    pub(super) fn new(places: &[usize], distinct: Values, is_of_values: bool) -> Self {
        let other = Values::ALL.without(distinct).iter().next().unwrap_or(0);
        Self { places: places.to_vec(), distinct, is_of_values, other }
    }

    fn relaxed(&self, value: Value) -> Value {
        if self.distinct.has(value) { value } else { self.other }
    }

    fn of(&self, state: &[Value]) -> Vec<Value> {
        self.places.iter().map(|&place| self.relaxed(state[place])).collect()
    }

    pub(super) fn position(&self, place: usize) -> Option<usize> {
        self.places.binary_search(&place).ok()
    }

    /// It holds for the part of every state for which `whole` holds.
    fn condition(&self, whole: &Condition) -> Condition {
        let mut condition = Condition::default();
        for &(place, values) in &whole.tests {
            let Some(position) = self.position(place) else { continue };
            let other = values.without(self.distinct).iter().next().map(|it| self.relaxed(it));
            condition.require(position, values.and(self.distinct).or(other.into_iter().collect()));
        }
        let pairs =
            whole.same.iter().map(|&(one, other)| self.position(one).zip(self.position(other)));
        Condition { same: pairs.flatten().collect(), ..condition }
    }

    /// What `whole` does to this part, unless that depends on the rest of the state.
    fn operator(&self, whole: &Operator) -> Option<Operator> {
        let mut effects = Vec::new();
        for (place, effect) in &whole.effects {
            let Some(position) = self.position(*place) else { continue };
            // No map leads from a distinct value to another kind, or back, so each kind stays itself.
            effects.push((
                position,
                match effect {
                    Effect::Set(value) => Effect::Set(self.relaxed(*value)),
                    Effect::Copy(source) => Effect::Copy(self.position(*source)?),
                    Effect::Change(source, map) => {
                        Effect::Change(self.position(*source)?, map.clone())
                    }
                },
            ));
        }
        Some(Operator { when: self.condition(&whole.when), effects })
    }
}

impl Factor {
    /// The factor of `part`. It is `None` if there would be over `most_states`, if the part alone does not
    /// decide its next state, or if it is of values and their number changes. Its work is added to `total`.
    pub(super) fn new(
        part: Part,
        (operators, goals): (&[Operator], &[Condition]),
        start: &[Value],
        most_states: usize,
        total: &mut usize,
    ) -> Option<Self> {
        let before = *total;
        *total += WORK_OF_TRANSITION * (operators.len() + goals.len());
        *total += 8 * operators.iter().map(Operator::size).sum::<usize>();
        let (effect_of, operators) = distinct(operators.iter().map(|whole| part.operator(whole)))?;
        let (goal_of, goals) = distinct(goals.iter().map(|whole| Some(part.condition(whole))))?;
        let work_of_state =
            part.places.len().max(WORK_OF_TRANSITION) * (operators.len() + goals.len());
        let most = most_states.min(MOST_WORK / work_of_state).min(NONE.into());
        let (states, effects) =
            reachable(&part, &operators, part.of(start), most, &mut || *total += work_of_state)?;
        let agreeing =
            |goal: &Condition| (0..states.len()).filter(|&it| goal.holds(&states[it])).collect();
        Some(Self {
            is_connected: all_lead_to(
                states.binary_search(&part.of(start)).ok()?,
                states.len(),
                &effects,
            ),
            goals: goals.iter().map(agreeing).collect(),
            numbering: Numbering::new(&part, &states),
            fingerprint: fingerprint((&part, &states)),
            work: *total - before,
            part,
            states,
            effect_of,
            effects,
            goal_of,
        })
    }

    /// About the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let lists: usize = self.effects.iter().map(|effect| 1 + effect.previous.len()).sum();
        let of_state = lists * size_of::<Number>() + self.part.places.len() + 64;
        self.states.len() * of_state
            + (self.effect_of.len() + self.goal_of.len()) * size_of::<usize>()
    }

    pub(super) fn transitions(&self, operator: usize) -> &Transitions {
        &self.effects[self.effect_of[operator]]
    }

    /// The number of the part of `state`, if that is one of its states.
    pub(super) fn number(&self, state: &[Value]) -> Option<usize> {
        let part = || self.part.places.iter().map(|&place| self.part.relaxed(state[place]));
        self.states.binary_search_by(|known| known.iter().copied().cmp(part())).ok()
    }

    /// The states that agree with a goal.
    pub(super) fn goal_states(&self, goal: usize) -> &[usize] {
        &self.goals[self.goal_of[goal]]
    }
}

/// The different ones of `items`, and for each item its index among them. It is `None` if any item is.
fn distinct<T: Clone + Eq + Hash>(
    items: impl Iterator<Item = Option<T>>,
) -> Option<(Vec<usize>, Vec<T>)> {
    let (mut different, mut known) = (Vec::new(), AHashMap::new());
    let index = |item: Option<T>| {
        let new = |item: &T| {
            different.push(item.clone());
            different.len() - 1
        };
        Some(*known.entry(item?).or_insert_with_key(new))
    };
    Some((items.map(index).collect::<Option<_>>()?, different))
}

/// The states that `operators` lead to from `start`, sorted, and what each operator does to them.
fn reachable(
    part: &Part,
    operators: &[Operator],
    start: Vec<Value>,
    most: usize,
    on_expansion: &mut dyn FnMut(),
) -> Option<(Vec<Vec<Value>>, Vec<Transitions>)> {
    let count = |state: &[Value]| state.iter().filter(|&&value| part.distinct.has(value)).count();
    let (first_count, mut child) = (count(&start), start.clone());
    let (mut numbers, mut states) = (AHashMap::from([(start.clone(), 0)]), vec![start]);
    let mut next = vec![Vec::new(); operators.len()];
    for parent in 0.. {
        let Some(state) = states.get(parent).cloned() else { break };
        on_expansion();
        for (operator, next) in operators.iter().zip(&mut next) {
            if !operator.when.holds(&state) {
                next.push(None);
                continue;
            }
            child.copy_from_slice(&state);
            operator.apply(&state, &mut child);
            for value in &mut child {
                *value = part.relaxed(*value);
            }
            let number = numbers.get(&child).copied().unwrap_or(states.len());
            if number == states.len() {
                (number < most && (!part.is_of_values || count(&child) == first_count))
                    .then_some(())?;
                numbers.insert(child.clone(), number);
                states.push(child.clone());
            }
            next.push(Some(number));
        }
    }
    let mut order: Vec<_> = (0..states.len()).collect();
    order.sort_unstable_by_key(|&state| &states[state]);
    let mut rank = vec![NONE; states.len()];
    order.iter().zip(0..NONE).for_each(|(&state, number)| rank[state] = number);
    let renumbered = |next: Vec<Option<usize>>| {
        order.iter().map(|&it| next[it].map_or(NONE, |it| rank[it])).collect()
    };
    let mut room = MOST_WORK / WORK_OF_TRANSITION / states.len();
    let effects = next.into_iter().map(|next| Transitions::new(renumbered(next), &mut room));
    let effects = effects.collect::<Option<_>>()?;
    states.sort_unstable();
    Some((states, effects))
}

fn all_lead_to(target: usize, states: usize, effects: &[Transitions]) -> bool {
    let (mut leads, mut open) = (vec![false; states], vec![target]);
    while let Some(state) = open.pop() {
        if !std::mem::replace(&mut leads[state], true) {
            let previous = effects.iter().flat_map(|effect| &effect.previous).map(|it| it[state]);
            open.extend(previous.filter(|&it| it != NONE).map(usize::from));
        }
    }
    !leads.contains(&false)
}

impl Transitions {
    /// It is `None` if it needs more lists of previous states than there is `room` for.
    fn new(next: Vec<Number>, room: &mut usize) -> Option<Self> {
        let moves = || (0..NONE).zip(next.iter().copied()).filter(|&(_, to)| to != NONE);
        let (mut previous, mut found) = (Vec::new(), vec![0; next.len()]);
        for (from, to) in moves().map(|(from, to)| (from, usize::from(to))) {
            if found[to] == previous.len() {
                *room = room.checked_sub(1)?;
                previous.push(vec![NONE; next.len()]);
            }
            previous[found[to]][to] = from;
            found[to] += 1;
        }
        Some(Self { previous, changes_any: moves().any(|(from, to)| from != to), next })
    }
}

impl Numbering {
    fn new(part: &Part, states: &[Vec<Value>]) -> Self {
        // A fact is a value at one of the part's places.
        fn facts(state: &[Value]) -> impl Iterator<Item = usize> {
            state
                .iter()
                .enumerate()
                .map(|(position, &value)| position * MOST_VALUES + usize::from(value))
        }
        let mut holders = vec![0_usize; part.places.len() * MOST_VALUES];
        states.iter().flat_map(|state| facts(state)).for_each(|fact| holders[fact] += 1);
        let term = |fact: usize, weight| {
            let (others, value) = (Values::ALL.without(part.distinct), fact.to_le_bytes()[0]);
            (
                part.places[fact / MOST_VALUES],
                if others.has(value) { others } else { Values::of(value) },
                weight,
            )
        };
        // Usually each state has a value at some place that no other state has there.
        let own = |(state, number): (&Vec<_>, _)| {
            Some(term(facts(state).find(|&fact| holders[fact] == 1)?, number))
        };
        if let Some(terms) = states.iter().zip(0..).map(own).collect() {
            return Self { terms, by_sum: None };
        }
        let mut random = random_numbers(0);
        loop {
            let weights: Vec<_> =
                holders.iter().map(|_| random(u32::MAX as usize).try_into().unwrap_or(0)).collect();
            let sum = |state: &Vec<_>| {
                facts(state).fold(0_u32, |sum, fact| sum.wrapping_add(weights[fact]))
            };
            let by_sum: AHashMap<_, _> = states.iter().map(sum).zip(0..NONE).collect();
            if by_sum.len() == states.len() {
                let facts = (0..holders.len()).filter(|&fact| holders[fact] > 0);
                let terms = facts.map(|fact| term(fact, weights[fact])).collect();
                return Self { terms, by_sum: Some(by_sum) };
            }
        }
    }
}
