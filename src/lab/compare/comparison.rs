//! Records in rows and columns, whatever order they came in.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::Cost;
use crate::engine::{Algorithm, allocated};
use crate::lab::{Record, Verdict};
use crate::message::Wording;
use crate::puzzle::Catalog;

/// One record for each puzzle and method.
///
/// The order in which they were added makes no difference. Puzzles are sorted by game, rules, file
/// and index, and methods as `search list` has them.
#[derive(Debug)]
pub struct Comparison<'a> {
    catalog: &'a Catalog,
    records: BTreeMap<(Rules, Row, Column), Record>,
    bytes: usize,
    /// How the notes under its tables write an option.
    pub(crate) wording: Wording,
    /// Whether its tables have a row for each solution length, and not for each puzzle.
    pub(crate) is_by_depth: bool,
}

/// The result of [adding](Comparison::add) a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Added {
    /// It is the first for its puzzle and method.
    New,
    /// There was one already. The one that got further is kept.
    Repeat,
    /// There was one already, and both ran to the end with different results, so they were not of
    /// the same puzzle or the same heuristic. Only one is kept.
    Conflict,
}

/// A game, and its options.
type Rules = (Option<String>, BTreeMap<String, String>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    /// The source with its numbers padded, so that `board2` comes before `board10`.
    padded: String,
    source: String,
    index: usize,
}

/// Names that this program does not know come last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Column {
    algorithm: (usize, Option<String>),
    numbers: Vec<(&'static str, u64)>,
    heuristic: (usize, Option<String>),
    choices: Vec<Option<String>>,
}

impl<'a> Comparison<'a> {
    /// An empty one. `catalog` supplies the order of each game's heuristics.
    #[must_use]
    pub fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            records: BTreeMap::new(),
            bytes: 0,
            wording: ToString::to_string,
            is_by_depth: false,
        }
    }

    /// Sets how the notes under its tables write an option. By default, as the command line does.
    #[must_use]
    pub fn worded(self, wording: Wording) -> Self {
        Self { wording, ..self }
    }

    /// Sets whether its tables and its CSV have the means for each solution length, in place of each puzzle.
    #[must_use]
    pub fn by_depth(self, is_by_depth: bool) -> Self {
        Self { is_by_depth, ..self }
    }

    /// Adds `record`.
    pub fn add(&mut self, record: Record) -> Added {
        let Record { game, rules, source, index, .. } = &record;
        let row = Row { padded: padded(source), source: source.clone(), index: *index };
        let key = ((game.clone(), rules.clone()), row, self.column(&record));
        let Some(known) = self.records.get_mut(&key) else {
            self.bytes += bytes_for(&record);
            self.records.insert(key, record);
            return Added::New;
        };
        let added = if conflict(known, &record) { Added::Conflict } else { Added::Repeat };
        if progress(&record) > progress(known) {
            *known = record;
        }
        added
    }

    /// About the memory that it takes to keep the records and to print them.
    #[must_use]
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The records, row by row.
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        self.records.values()
    }

    /// The tables. The record of a puzzle that could not be read has no method, and is in none.
    pub(crate) fn sections(&self) -> Vec<Section<'_>> {
        let runs: Vec<_> = self.records.iter().filter(|(_, run)| run.algorithm.is_some()).collect();
        let mut sections = Vec::new();
        for runs in runs.chunk_by(|((one, ..), _), ((other, ..), _)| one == other) {
            let columns: BTreeMap<_, _> = runs.iter().map(|(key, run)| (&key.2, *run)).collect();
            let rows = runs.chunk_by(|(one, _), (other, _)| one.1 == other.1).map(|row| {
                let cell = |column| row.iter().find(|(key, _)| key.2 == column).map(|run| run.1);
                (row[0].1, columns.keys().map(|&column| cell(column.clone())).collect())
            });
            let rows = rows.collect();
            sections.push(Section { rows, columns: columns.into_values().collect() });
        }
        sections
    }

    fn column(&self, record: &Record) -> Column {
        let rank = |name: &Option<String>, known: Vec<&str>| {
            let place = known.iter().position(|&known| Some(known) == name.as_deref());
            (place.unwrap_or(usize::MAX), name.clone())
        };
        let game = record.game.as_ref().and_then(|name| self.catalog.game(name));
        let heuristics = game.into_iter().flat_map(crate::puzzle::Game::heuristics);
        let algorithms = Algorithm::ALL.iter().map(|one| one.name());
        let numbers = record.settings.numbers().map(|(key, number)| (key, number.sort_key()));
        Column {
            algorithm: rank(&record.algorithm, algorithms.collect()),
            numbers: numbers.collect(),
            heuristic: rank(&record.heuristic, heuristics.map(|info| info.name).collect()),
            choices: record.settings.choices(),
        }
    }
}

/// The table of one game under one set of rules.
pub(crate) struct Section<'a> {
    /// A record from each column, for its method.
    pub(crate) columns: Vec<&'a Record>,
    /// A record from each row, for its puzzle, and the row's cells.
    pub(crate) rows: Vec<(&'a Record, Vec<Option<&'a Record>>)>,
}

/// Whether two records cannot be of the same run. What `anytime` and `dfbnb` find depends on their
/// limits.
fn conflict(one: &Record, other: &Record) -> bool {
    let is_final = |record: &Record| {
        matches!(record.status, Verdict::Solved | Verdict::Unsolvable)
            && record.algorithm.as_deref() != Some(Algorithm::Anytime.name())
            && (record.optimal
                || record.algorithm.as_deref() != Some(Algorithm::BranchAndBound.name()))
    };
    is_final(one)
        && is_final(other)
        && (&one.moves, one.cost, one.expanded) != (&other.moves, other.cost, other.expanded)
}

/// How far a run got. Between equals, the quicker wins.
fn progress(record: &Record) -> impl Ord + use<> {
    let ending = match record.status {
        Verdict::Invalid => 0,
        Verdict::Interrupted => 1,
        Verdict::Limit => 2,
        Verdict::Solved | Verdict::Unsolvable => 3,
    };
    let cost = record.cost.map(|cost| Reverse(cost.to_f64().sort_key()));
    (ending, cost, record.optimal, record.expanded, Reverse(record.seconds.sort_key()))
}

fn padded(source: &str) -> String {
    let characters: Vec<char> = source.chars().collect();
    let mut padded = String::new();
    for run in characters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()) {
        let zeros = if run[0].is_ascii_digit() { 20_usize.saturating_sub(run.len()) } else { 0 };
        padded.extend(std::iter::repeat_n(&'0', zeros).chain(run));
    }
    padded
}

/// About what it takes to keep `record` and to print it, beyond what the record itself leases.
fn bytes_for(record: &Record) -> usize {
    /// Measured on a table of one column, where each record has a row to itself.
    const FIXED: usize = 2560;
    let texts = [&record.heuristic, &record.message, &record.error].into_iter().flatten();
    let closest = record.closest.iter().map(|path| &path.moves);
    let moves = record.moves.iter().chain(closest).flatten().filter(|_| record.memory.bytes() == 0);
    let strings = texts.chain(moves).map(|text| size_of::<String>() + allocated(text.len()));
    FIXED + 10 * record.source.len() + strings.sum::<usize>()
}
