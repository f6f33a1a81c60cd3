//! A rule in normal form, with numbers for its places and values.

use std::ops::DerefMut;
use std::sync::Arc;

use crate::games::cells::bits;

/// The number of a value.
pub(super) type Value = u8;

/// A set of values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Values([u64; 4]);

impl Values {
    pub(super) const ALL: Self = Self([u64::MAX; 4]);

    pub(super) fn of(value: Value) -> Self {
        std::iter::once(value).collect()
    }

    #[inline]
    pub(super) fn has(self, value: Value) -> bool {
        self.0[usize::from(value / 64)] >> (value % 64) & 1 == 1
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub(super) fn without(self, other: Self) -> Self {
        self.and(Self(other.0.map(|word| !word)))
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub(super) fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Value> {
        let words = self.0.into_iter().zip([0, 64, 128, 192]);
        words.flat_map(|(word, first)| bits(word).flat_map(move |bit| (first + bit).try_into()))
    }

    /// Its value, if it has exactly one.
    pub(super) fn only(self) -> Option<Value> {
        (self.len() == 1).then(|| self.iter().next())?
    }
}

impl FromIterator<Value> for Values {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let mut words = [0; 4];
        for value in values {
            words[usize::from(value / 64)] |= 1 << (value % 64);
        }
        Self(words)
    }
}

/// The tests of a rule or a goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Condition {
    /// The values that a place may have, sorted by place.
    pub(super) tests: Vec<(usize, Values)>,
    /// Pairs of places that must have the same value.
    pub(super) same: Vec<(usize, usize)>,
}

impl Condition {
    pub(super) fn allowed(&self, place: usize) -> Values {
        find(&self.tests, place).copied().unwrap_or(Values::ALL)
    }

    /// Adds the test that `place` has one of `values`.
    pub(super) fn require(&mut self, place: usize, values: Values) {
        match self.tests.binary_search_by_key(&place, |test| test.0) {
            Ok(at) => self.tests[at].1 = self.tests[at].1.and(values),
            Err(at) if values != Values::ALL => self.tests.insert(at, (place, values)),
            Err(_) => {}
        }
    }

    pub(super) fn holds(&self, state: &[Value]) -> bool {
        self.tests.iter().all(|&(place, values)| values.has(state[place])) && self.are_same(state)
    }

    pub(super) fn are_same(&self, state: &[Value]) -> bool {
        self.same.iter().all(|&(one, other)| state[one] == state[other])
    }

    /// Whether `other` is sure to hold wherever this does.
    pub(super) fn implies(&self, other: &Self) -> bool {
        other.tests.iter().all(|&(place, values)| self.allowed(place).without(values).is_empty())
            && other.same.iter().all(|pair| self.same.contains(pair))
    }

    /// Whether some place may have no value at all.
    pub(super) fn is_impossible(&self) -> bool {
        self.tests.iter().any(|test| test.1.is_empty())
    }
}

/// The new value for each old one.
pub(super) type Map = Arc<[Value; 256]>;

pub(super) fn map_of(new: impl Fn(Value) -> Value) -> Map {
    let mut map = [0; 256];
    (0..=Value::MAX).for_each(|old| map[usize::from(old)] = new(old));
    Arc::new(map)
}

/// What a rule writes to one place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Effect {
    Set(Value),
    /// The old value of a place.
    Copy(usize),
    /// The old value of a place, through a map.
    Change(usize, Map),
}

impl Effect {
    /// The place that it reads.
    pub(super) fn source(&self) -> Option<usize> {
        match *self {
            Self::Set(_) => None,
            Self::Copy(source) | Self::Change(source, _) => Some(source),
        }
    }

    /// What it writes if its source has the value `old`.
    pub(super) fn of(&self, old: Value) -> Value {
        match self {
            Self::Set(value) => *value,
            Self::Copy(_) => old,
            Self::Change(_, map) => map[usize::from(old)],
        }
    }

    /// What it can write, if each place has one of the values that `allowed` gives.
    pub(super) fn image(&self, allowed: impl Fn(usize) -> Values) -> Values {
        match *self {
            Self::Set(value) => Values::of(value),
            Self::Copy(source) => allowed(source),
            Self::Change(source, _) => allowed(source).iter().map(|old| self.of(old)).collect(),
        }
    }

    /// The simplest effect that writes the same wherever `when` holds.
    fn simplified(self, when: &Condition) -> Self {
        if let Some(value) = self.image(|place| when.allowed(place)).only() {
            return Self::Set(value);
        }
        let Self::Change(source, _) = self else { return self };
        let allowed = when.allowed(source);
        if allowed.iter().all(|old| self.of(old) == old) {
            return Self::Copy(source);
        }
        Self::Change(source, map_of(|old| if allowed.has(old) { self.of(old) } else { old }))
    }
}

pub(super) type Effects = Vec<(usize, Effect)>;

/// Tests and effects. All effects read the old state.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Operator {
    pub(super) when: Condition,
    /// Sorted by the place that is written. Each can change that place.
    pub(super) effects: Effects,
}

impl Operator {
    /// `effects` must write different places.
    pub(super) fn new(when: Condition, effects: impl IntoIterator<Item = (usize, Effect)>) -> Self {
        let changes = |(place, effect): &(usize, Effect)| match *effect {
            Effect::Set(value) => when.allowed(*place) != Values::of(value),
            Effect::Copy(source) => source != *place,
            Effect::Change(..) => true,
        };
        let effects = effects.into_iter().map(|(place, effect)| (place, effect.simplified(&when)));
        let mut effects: Vec<_> = effects.filter(changes).collect();
        effects.sort_unstable_by_key(|effect| effect.0);
        Self { when, effects }
    }

    /// What `place` has afterwards.
    pub(super) fn effect_on(&self, place: usize) -> Effect {
        find(&self.effects, place).cloned().unwrap_or(Effect::Copy(place))
    }

    pub(super) fn writes(&self, place: usize) -> bool {
        find(&self.effects, place).is_some()
    }

    /// About how much time and memory it takes, as a number of plain tests and effects.
    pub(super) fn size(&self) -> usize {
        let effects =
            self.effects.iter().map(|it| if matches!(it.1, Effect::Change(..)) { 16 } else { 1 });
        1 + self.when.tests.len() + self.when.same.len() + effects.sum::<usize>()
    }

    /// The places that it tests or copies from. Some may be listed twice.
    pub(super) fn reads(&self) -> impl Iterator<Item = usize> {
        let compared = self.when.same.iter().flat_map(|&pair| <[usize; 2]>::from(pair));
        let sources = self.effects.iter().filter_map(|effect| effect.1.source());
        self.when.tests.iter().map(|test| test.0).chain(compared).chain(sources)
    }

    /// Writes its effects to `new`, which is a copy of `old`.
    #[inline]
    pub(super) fn apply(&self, old: &[Value], new: &mut [Value]) {
        for (place, effect) in &self.effects {
            new[*place] = effect.of(effect.source().map_or(0, |source| old[source]));
        }
    }

    /// This operator and then `next`, as one. Neither may compare places.
    pub(super) fn then(&self, next: &Self) -> Option<Self> {
        let mut when = self.when.clone();
        for &(place, values) in &next.when.tests {
            match self.effect_on(place) {
                Effect::Set(value) => values.has(value).then_some(())?,
                Effect::Copy(source) => when.require(source, values),
                Effect::Change(source, map) => {
                    let passing =
                        Values::ALL.iter().filter(|&old| values.has(map[usize::from(old)]));
                    when.require(source, passing.collect());
                }
            }
        }
        let joined = |second: &Effect| match (second.source().map(|it| self.effect_on(it)), second)
        {
            (None, _) => second.clone(),
            (Some(first), Effect::Copy(_)) => first,
            (Some(first), _) => match first.source() {
                None => Effect::Set(second.of(first.of(0))),
                Some(source) => Effect::Change(source, map_of(|old| second.of(first.of(old)))),
            },
        };
        let kept = self.effects.iter().filter(|effect| !next.writes(effect.0)).cloned();
        let effects = next.effects.iter().map(|(place, effect)| (*place, joined(effect)));
        (!when.is_impossible()).then(|| Self::new(when, effects.chain(kept)))
    }
}

fn find<T>(sorted: &[(usize, T)], place: usize) -> Option<&T> {
    sorted.binary_search_by_key(&place, |item| item.0).ok().map(|at| &sorted[at].1)
}

/// Calls `visit` with each way to give every one of `places` one of its values in `state`.
pub(super) fn assignments<S: DerefMut<Target = [Value]>>(
    state: &mut S,
    places: &[(usize, Values)],
    visit: &mut dyn FnMut(&S),
) {
    fn fill<S: DerefMut<Target = [Value]>>(
        state: &mut S,
        places: &[(usize, Values)],
        visit: &mut dyn FnMut(&S),
    ) {
        let [(place, values), rest @ ..] = places else { return visit(state) };
        for value in values.iter() {
            state[*place] = value;
            fill(state, rest, visit);
        }
    }
    // Otherwise all ways to fill the earlier places would be tried in vain.
    if places.iter().all(|place| !place.1.is_empty()) {
        fill(state, places, visit);
    }
}

/// How many [`assignments`] there are, or `usize::MAX` if more.
pub(super) fn count_assignments(places: &[(usize, Values)]) -> usize {
    places.iter().fold(1, |count, place| count.saturating_mul(place.1.len()))
}
