//! Stating rules in code, and checking them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;

use super::Rules;
use super::operator::{Condition, Effect, Operator, Value, map_of};
use super::system::{Definition, MOST_GOALS, MOST_PLACES, MOST_RULES, MOST_VALUES, System};
use crate::puzzle::InputError;
use crate::{Cost, Decimal};

/// A place of a state: an index from 0, or `(row, column)` on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub enum Place {
    /// An index. On a board, the places are counted row by row.
    Index(usize),
    /// A row and a column.
    Cell(usize, usize),
}

impl From<usize> for Place {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl From<(usize, usize)> for Place {
    fn from((row, col): (usize, usize)) -> Self {
        Self::Cell(row, col)
    }
}

/// The states that count as solved: all that pass its tests.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Goal {
    /// Whether it must test every place.
    is_whole: bool,
    when: Vec<(Place, Vec<String>)>,
    same: Vec<(Place, Place)>,
}

impl Goal {
    /// The one state with these values. On a board, they come row by row.
    pub fn state(values: impl IntoIterator<Item: ToString>) -> Self {
        let goal = Self { is_whole: true, ..Self::default() };
        values.into_iter().enumerate().fold(goal, |goal, (place, value)| goal.when(place, value))
    }

    /// Requires `value` at `place`. Begin with `Goal::default()` to test only some places.
    #[must_use]
    pub fn when(self, place: impl Into<Place>, value: impl ToString) -> Self {
        self.when_any(place, [value])
    }

    /// Requires one of `values` at `place`.
    #[must_use]
    pub fn when_any(
        mut self,
        place: impl Into<Place>,
        values: impl IntoIterator<Item: ToString>,
    ) -> Self {
        self.when.push((place.into(), names(values)));
        self
    }

    /// Requires the same value at both places.
    #[must_use]
    pub fn same(mut self, one: impl Into<Place>, other: impl Into<Place>) -> Self {
        self.same.push((one.into(), other.into()));
        self
    }
}

/// Pairs of an old value and a new one.
type Changes = Vec<(String, String)>;

/// A move: some tests, and then some effects. All effects read the old state.
///
/// A value is anything that can be printed. Two values are the same if they print the same.
#[derive(Clone, Debug, Deserialize)]
pub struct Rule {
    name: String,
    tests: Goal,
    set: Vec<(Place, String)>,
    /// The target, the source, and the index in `changes` of what changes on the way.
    copy: Vec<(Place, Place, usize)>,
    /// Many places may change in the same way.
    changes: Vec<Changes>,
    cost: f64,
}

impl Rule {
    /// A rule that costs 1, with no tests and no effects yet. Solutions call its move `name`.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            tests: Goal::default(),
            set: Vec::new(),
            copy: Vec::new(),
            changes: Vec::new(),
            cost: 1.0,
        }
    }

    /// Applies only if `place` has `value`.
    #[must_use]
    pub fn when(self, place: impl Into<Place>, value: impl ToString) -> Self {
        self.when_any(place, [value])
    }

    /// Applies only if `place` has one of `values`.
    #[must_use]
    pub fn when_any(
        self,
        place: impl Into<Place>,
        values: impl IntoIterator<Item: ToString>,
    ) -> Self {
        Self { tests: self.tests.when_any(place, values), ..self }
    }

    /// Applies only if both places have the same value.
    #[must_use]
    pub fn same(self, one: impl Into<Place>, other: impl Into<Place>) -> Self {
        Self { tests: self.tests.same(one, other), ..self }
    }

    /// Writes `value` to `place`.
    #[must_use]
    #[allow(clippy::needless_pass_by_value, reason = "values are numbers and literals")]
    pub fn set(mut self, place: impl Into<Place>, value: impl ToString) -> Self {
        self.set.push((place.into(), value.to_string()));
        self
    }

    /// Writes the old value of `source` to `place`.
    #[must_use]
    pub fn copy(self, place: impl Into<Place>, source: impl Into<Place>) -> Self {
        self.copy_changed::<u8>(place, source, [])
    }

    /// Replaces the value at `place` by pairs `(old, new)`. Any other value stays.
    #[must_use]
    pub fn change<V: ToString>(
        self,
        place: impl Into<Place>,
        pairs: impl IntoIterator<Item = (V, V)>,
    ) -> Self {
        let place = place.into();
        self.copy_changed(place, place, pairs)
    }

    /// Like [`copy`](Self::copy), and [changes](Self::change) the value on the way.
    #[must_use]
    pub fn copy_changed<V: ToString>(
        mut self,
        place: impl Into<Place>,
        source: impl Into<Place>,
        pairs: impl IntoIterator<Item = (V, V)>,
    ) -> Self {
        let pairs = pairs.into_iter().map(|(old, new)| (old.to_string(), new.to_string()));
        let pairs: Changes = pairs.collect();
        if self.changes.last() != Some(&pairs) {
            self.changes.push(pairs);
        }
        self.copy.push((place.into(), source.into(), self.changes.len() - 1));
        self
    }

    /// Sets the cost, which is 0 or more.
    #[must_use]
    pub fn cost(self, cost: impl Into<f64>) -> Self {
        Self { cost: cost.into(), ..self }
    }

    fn values(&self) -> impl Iterator<Item = &String> {
        let changed = self.changes.iter().flatten().flat_map(|(old, new)| [old, new]);
        let tested = self.tests.when.iter().flat_map(|test| &test.1);
        tested.chain(self.set.iter().map(|it| &it.1)).chain(changed)
    }
}

impl Rules {
    /// A puzzle whose state is a list of values. It is solved when any of `goals` holds.
    ///
    /// # Errors
    /// If a rule or a goal is wrong; the message names it. Or if there are over 1,024 places, 256 different values,
    /// 65,536 rules or 65,536 goals.
    pub fn new(
        start: impl IntoIterator<Item: ToString>,
        goals: impl IntoIterator<Item = Goal>,
        rules: impl IntoIterator<Item = Rule>,
    ) -> Result<Self, InputError> {
        Statement::new(vec![names(start)], false, goals, rules).checked().map_err(InputError::new)
    }

    /// Like [`new`](Self::new), for a state that is rows of equal length. It is drawn as a board.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn on_board(
        rows: impl IntoIterator<Item: IntoIterator<Item: ToString>>,
        goals: impl IntoIterator<Item = Goal>,
        rules: impl IntoIterator<Item = Rule>,
    ) -> Result<Self, InputError> {
        let rows = rows.into_iter().map(names).collect();
        Statement::new(rows, true, goals, rules).checked().map_err(InputError::new)
    }

    /// The puzzle that `_statement.py` in the Python package describes.
    #[doc(hidden)]
    pub fn from_json(text: &str) -> Result<Self, String> {
        serde_json::from_str::<Statement>(text).map_err(|error| error.to_string())?.checked()
    }
}

fn names(values: impl IntoIterator<Item: ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

/// A puzzle as it was stated.
#[derive(Deserialize)]
struct Statement {
    rows: Vec<Vec<String>>,
    is_board: bool,
    gap: String,
    json: BTreeMap<String, serde_json::Value>,
    goals: Vec<Goal>,
    rules: Vec<Rule>,
}

/// Turns places and values into numbers.
struct Numbers<'a> {
    statement: &'a Statement,
    values: BTreeMap<&'a str, Value>,
}

impl Statement {
    fn new(
        rows: Vec<Vec<String>>,
        is_board: bool,
        goals: impl IntoIterator<Item = Goal>,
        rules: impl IntoIterator<Item = Rule>,
    ) -> Self {
        let (goals, rules) = (goals.into_iter().collect(), rules.into_iter().collect());
        Self { rows, is_board, gap: " ".into(), json: BTreeMap::new(), goals, rules }
    }

    fn places(&self) -> usize {
        self.rows.iter().map(Vec::len).sum()
    }

    /// Every value: whole numbers by size, and then the others. So the order is the same for every start.
    fn values(&self) -> Vec<&str> {
        let in_goals = self.goals.iter().flat_map(|goal| &goal.when).flat_map(|test| &test.1);
        let all = self
            .rows
            .iter()
            .flatten()
            .chain(in_goals)
            .chain(self.rules.iter().flat_map(Rule::values));
        let mut values =
            all.map(String::as_str).collect::<BTreeSet<_>>().into_iter().collect::<Vec<_>>();
        values.sort_by_key(|name| name.parse::<i64>().ok().ok_or(()));
        values
    }

    fn checked(&self) -> Result<Rules, String> {
        let values = self.values();
        for (count, most, what) in [
            (self.places(), MOST_PLACES, "places"),
            (values.len(), MOST_VALUES, "different values"),
            (self.rules.len(), MOST_RULES, "rules"),
            (self.goals.len(), MOST_GOALS, "goals"),
        ] {
            if count > most {
                return Err(format!(
                    "a puzzle has at most {most} {what}, and this one has {count}"
                ));
            }
        }
        if self.places() == 0 {
            return Err("the start is empty".into());
        }
        if self.goals.is_empty() {
            return Err("a puzzle needs a goal".into());
        }
        let cols = self.rows[0].len();
        if let Some(row) = self.rows.iter().position(|row| row.len() != cols) {
            let length = self.rows[row].len();
            return Err(format!(
                "row {row} of the start has {length} values, and row 0 has {cols}"
            ));
        }
        let numbers = Numbers {
            statement: self,
            values: values.iter().copied().zip(0..=Value::MAX).collect(),
        };
        let rule = |rule: &Rule| {
            let operator =
                numbers.operator(rule).map_err(|fault| format!("rule `{}`: {fault}", rule.name))?;
            Ok((rule.name.clone(), operator, Decimal(rule.cost.abs())))
        };
        let goal = |(at, goal): (usize, &Goal)| {
            let which =
                if self.goals.len() > 1 { format!("goal {}", at + 1) } else { "the goal".into() };
            numbers.condition(goal, true).map_err(|fault| format!("{which}: {fault}"))
        };
        let domain: Arc<[String]> = names(&values).into();
        let definition = Definition {
            domains: vec![domain; self.places()],
            cols: self.is_board.then_some(cols),
            picture_cols: None,
            gap: if self.gap.is_empty() && values.iter().any(|name| name.chars().count() != 1) {
                " "
            } else {
                &self.gap
            }
            .to_owned(),
            json: self.json.clone(),
            rules: self.rules.iter().map(rule).collect::<Result<_, String>>()?,
            goals: self.goals.iter().enumerate().map(goal).collect::<Result<_, _>>()?,
        };
        let start: Vec<_> = self.rows.iter().flatten().map(|name| numbers.value(name)).collect();
        Ok(Rules::starting_at(System::shared(definition), &start))
    }
}

impl Numbers<'_> {
    fn value(&self, name: &str) -> Value {
        self.values[name]
    }

    fn place(&self, place: Place) -> Result<usize, String> {
        let Statement { rows, is_board, .. } = self.statement;
        let (places, cols) = (self.statement.places(), rows[0].len());
        match place {
            Place::Index(index) if index < places => Ok(index),
            Place::Index(_) => {
                Err(format!("there is no place {place}; the places are 0 to {}", places - 1))
            }
            Place::Cell(..) if !is_board => {
                Err(format!("the place {place} needs a start that is a list of rows"))
            }
            Place::Cell(row, col) if row < rows.len() && col < cols => Ok(row * cols + col),
            Place::Cell(..) => {
                let last = Place::Cell(rows.len() - 1, cols - 1);
                Err(format!("there is no place {place}; the places are (0, 0) to {last}"))
            }
        }
    }

    fn condition(&self, tests: &Goal, is_goal: bool) -> Result<Condition, String> {
        let (given, places) = (tests.when.len(), self.statement.places());
        if tests.is_whole && given != places {
            return Err(format!("it has {given} values, and the start has {places}"));
        }
        let mut condition = Condition::default();
        for (place, values) in &tests.when {
            if values.is_empty() && is_goal {
                return Err(format!("it allows no value at place {place}"));
            }
            condition
                .require(self.place(*place)?, values.iter().map(|it| self.value(it)).collect());
        }
        for &(one, other) in &tests.same {
            condition.same.push((self.place(one)?, self.place(other)?));
        }
        Ok(condition)
    }

    fn operator(&self, rule: &Rule) -> Result<Operator, String> {
        if !(rule.cost.is_finite() && rule.cost.is_valid()) {
            return Err(format!("a cost is a number from 0 up, not {}", rule.cost));
        } else if rule.set.is_empty() && rule.copy.is_empty() {
            return Err("it has no effect; give it `set`, `copy` or `change`".into());
        }
        let mut effects = BTreeMap::new();
        let mut write = |place, effect| match effects.insert(self.place(place)?, effect) {
            Some(_) => Err(format!("it writes the place {place} twice")),
            None => Ok(()),
        };
        for (place, value) in &rule.set {
            write(*place, Effect::Set(self.value(value)))?;
        }
        let map = |pairs: &Changes| {
            let new: BTreeMap<_, _> =
                pairs.iter().map(|it| (self.value(&it.0), self.value(&it.1))).collect();
            if new.len() < pairs.len() {
                return Err("it changes one value in two ways");
            }
            Ok((!new.is_empty()).then(|| map_of(|old| *new.get(&old).unwrap_or(&old))))
        };
        let maps = rule.changes.iter().map(map).collect::<Result<Vec<_>, _>>()?;
        for &(place, source, changes) in &rule.copy {
            let (source, map) = (self.place(source)?, maps[changes].clone());
            write(place, map.map_or(Effect::Copy(source), |map| Effect::Change(source, map)))?;
        }
        Ok(Operator::new(self.condition(&rule.tests, false)?, effects))
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Index(index) => index.fmt(f),
            Self::Cell(row, col) => write!(f, "({row}, {col})"),
        }
    }
}
