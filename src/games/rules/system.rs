//! The rules and goals that all puzzles of one game share, whatever their start.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use siphasher::sip128::{Hasher128, SipHasher13};

use super::auto::Shared;
use super::backward::Inverses;
use super::matcher::Matcher;
use super::operator::{Condition, Operator, Value};
use super::pruning::Pruning;
use super::vector::Step;
use crate::Decimal;
use crate::games::notation::draw_cells;
use crate::puzzle::{Picture, Piece, Role};

pub(super) const MOST_PLACES: usize = 1024;
pub(super) const MOST_VALUES: usize = 256;
pub(super) const MOST_RULES: usize = 65_536;
pub(super) const MOST_GOALS: usize = 65_536;
/// A picture of a longer list has several rows.
const LONGEST_ROW: usize = 20;

/// What the user gave.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Definition {
    /// The names of each place's values. A rule copies only between places that have the same.
    pub(super) domains: Vec<Arc<[String]>>,
    /// The length of a row, if the places are a board.
    pub(super) cols: Option<usize>,
    /// The same for pictures alone.
    pub(super) picture_cols: Option<usize>,
    /// What a drawing has between two values of a row.
    pub(super) gap: String,
    /// How Python holds each value. Without that, a whole number is a number, and the rest is text.
    pub(super) json: BTreeMap<String, serde_json::Value>,
    pub(super) rules: Vec<(String, Operator, Decimal)>,
    pub(super) goals: Vec<Condition>,
}

/// A definition, ready to be searched. What is derived from it is computed when it is first needed.
#[derive(derive_more::Debug)]
#[debug("System({} rules)", steps.len())]
pub(super) struct System {
    pub(super) definition: Definition,
    /// More than any value in a state.
    pub(super) values: usize,
    pub(super) steps: Vec<(Step, Decimal)>,
    pub(super) applicable: Matcher,
    pub(super) goals: Matcher,
    pub(super) pruning: OnceLock<Pruning>,
    pub(super) inverses: OnceLock<Inverses>,
    pub(super) auto: Shared,
}

/// A number that differs for any other `value`, and is the same in every run.
pub(super) fn fingerprint(value: impl Hash) -> u128 {
    let mut hasher = SipHasher13::new();
    value.hash(&mut hasher);
    hasher.finish128().as_u128()
}

impl System {
    /// A program may state the same rules again for each start. They then share what is derived.
    pub(super) fn shared(definition: Definition) -> Arc<Self> {
        static LAST: Mutex<Option<Arc<System>>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|last| last.definition != definition);
        last.get_or_insert_with(|| Arc::new(Self::new(definition))).clone()
    }

    fn new(definition: Definition) -> Self {
        let values = definition.domains.iter().map(|names| names.len()).max().unwrap_or(1);
        let rules = || definition.rules.iter();
        Self {
            values,
            steps: rules().map(|(_, rule, cost)| (Step::new(rule.clone()), *cost)).collect(),
            applicable: Matcher::new(rules().map(|rule| &rule.1.when), values),
            goals: Matcher::new(definition.goals.iter(), values),
            pruning: OnceLock::new(),
            inverses: OnceLock::new(),
            auto: Shared::default(),
            definition,
        }
    }

    pub(super) fn places(&self) -> usize {
        self.definition.domains.len()
    }

    pub(super) fn operators(&self) -> impl ExactSizeIterator<Item = &Operator> + Clone {
        self.steps.iter().map(|(step, _)| &step.operator)
    }

    pub(super) fn names(&self, state: &[Value]) -> Vec<&str> {
        let places = self.definition.domains.iter().zip(state);
        places.map(|(names, &value)| names[usize::from(value)].as_str()).collect()
    }

    /// `3`, or `(0,3)` on a board.
    pub(super) fn place_name(&self, place: usize) -> String {
        let on_board = |cols| format!("({},{})", place / cols, place % cols);
        self.definition.cols.map_or_else(|| place.to_string(), on_board)
    }

    pub(super) fn draw(&self, names: &[&str]) -> String {
        let Definition { cols, gap, .. } = &self.definition;
        match *cols {
            Some(cols) if gap == " " => draw_cells(names, cols, false).0,
            _ => names
                .chunks(cols.unwrap_or(names.len()))
                .map(|row| row.join(gap))
                .collect::<Vec<_>>()
                .join("\n"),
        }
    }

    /// A board of `names`. A place that has none is a tile with a question mark.
    pub(super) fn picture(&self, names: &[Option<&str>]) -> Picture {
        let rows = names.len().div_ceil(LONGEST_ROW);
        let cols = self
            .definition
            .cols
            .or(self.definition.picture_cols)
            .unwrap_or(names.len().div_ceil(rows));
        let row = |row: &[Option<&str>]| row.iter().map(|it| it.unwrap_or("").to_owned()).collect();
        let mut picture = Picture::of_cells(&names.chunks(cols).map(row).collect::<Vec<_>>());
        if let Picture::Tray { pieces, .. } = &mut picture {
            let unnamed = (0..names.len()).filter(|&place| names[place].is_none());
            pieces.extend(
                unnamed.map(|at| Piece::new("?", Role::Tile, (at / cols, at % cols), (1, 1))),
            );
        }
        picture
    }
}
