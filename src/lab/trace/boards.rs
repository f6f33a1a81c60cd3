//! The pictures of many states, small enough to mail.
//!
//! A board is a set of parts: the pieces in a tray, or the lines of a text. Each part is listed
//! once, and each board is only how it differs from the board that it was first reached from.

use ahash::AHashMap;
use serde::Serialize;
use serde_json::json;

use crate::Problem;
use crate::puzzle::{AnyPuzzle, AnyState, Picture, Scenery};

/// A larger map weighs too much. Its states, and a tangle's, are drawn as any other game's are.
const MOST_MAP_CELLS: usize = 2048 * 2048;
const MOST_TERRAIN_CELLS: usize = 512 * 512;

/// The states that a page shows, numbered from 0, which is the start.
#[derive(Serialize)]
pub(crate) struct Boards {
    pub(crate) scenery: Option<Scenery>,
    /// On a map whose cells differ in cost, its drawing, which has them.
    terrain: Option<String>,
    /// The start, for what all boards share: a tray's size and exit.
    start: Picture,
    /// On scenery, each state's node, or its row and column.
    pub(crate) places: Vec<(usize, usize)>,
    /// Whether a board's text is its name.
    named: bool,
    /// Each as JSON: a piece, or a line's number and text.
    parts: Vec<Box<serde_json::value::RawValue>>,
    /// For each state, the state that it differs from, then the parts that only one of them has.
    changes: Vec<Vec<usize>>,
    #[serde(skip)]
    pub(crate) puzzle: AnyPuzzle,
    #[serde(skip)]
    index: Index,
}

#[derive(Default)]
struct Index {
    states: AHashMap<AnyState, usize>,
    /// Each state as it is drawn. An equal state may have other labels.
    drawn: Vec<AnyState>,
    parts: AHashMap<String, usize>,
    /// The last state that another was compared with, and its parts.
    base: Option<(usize, Vec<usize>)>,
    bytes: usize,
    parts_handled: usize,
}

impl Boards {
    pub(super) fn new(puzzle: &AnyPuzzle) -> Self {
        let start = puzzle.start();
        let cells = |rows: &[String]| rows.iter().map(String::len).sum::<usize>();
        let scenery = puzzle.scenery().filter(|scenery| match scenery {
            Scenery::Map { rows, .. } => cells(rows) <= MOST_MAP_CELLS,
            // A drawn node stands for one state.
            Scenery::Graph { .. } => !scenery.is_a_tangle() && !puzzle.visits_nodes(),
        });
        let is_small = matches!(&scenery, Some(Scenery::Map { rows, .. }) if cells(rows) <= MOST_TERRAIN_CELLS);
        let has_costs = |text: &String| text.contains(|c: char| c.is_ascii_digit());
        let mut boards = Self {
            terrain: is_small.then(|| puzzle.draw(&start)).filter(has_costs),
            named: puzzle.own_name(&start).is_some(),
            scenery,
            start: puzzle.picture(&start),
            places: Vec::new(),
            parts: Vec::new(),
            changes: Vec::new(),
            puzzle: puzzle.clone(),
            index: Index::default(),
        };
        boards.number(&start, None);
        boards
    }

    /// The number of `state`, which is added if it is new. `near` is a state that is much like it.
    pub(super) fn number(&mut self, state: &AnyState, near: Option<usize>) -> usize {
        if let Some(&number) = self.index.states.get(state) {
            return number;
        }
        let number = self.add(state, near);
        self.index.states.insert(state.clone(), number);
        number
    }

    /// The numbers of `state` and of its picture. They differ if it is known under other labels.
    pub(super) fn numbers(&mut self, state: &AnyState, near: usize) -> (usize, usize) {
        let known = self.index.drawn.len();
        let number = self.number(state, Some(near));
        let looks_the_same = self.named
            || number == known
            || self.puzzle.picture(state) == self.puzzle.picture(&self.index.drawn[number]);
        (number, if looks_the_same { number } else { self.add(state, Some(near)) })
    }

    fn add(&mut self, state: &AnyState, near: Option<usize>) -> usize {
        if self.scenery.is_some() {
            self.places.push(match self.puzzle.picture(state) {
                Picture::Cell { row, col } => (row, col),
                Picture::Node { index } => (index, 0),
                Picture::Text { .. } | Picture::Tray { .. } | Picture::Visit { .. } => (0, 0),
            });
        } else {
            let base = match (near, self.index.base.take()) {
                (Some(near), Some((last, parts))) if last == near => parts,
                (Some(near), _) => self.parts_of(&self.index.drawn[near].clone()),
                (None, _) => Vec::new(),
            };
            let own = self.parts_of(state);
            let gone = base.iter().filter(|part| own.binary_search(part).is_err());
            let new = own.iter().filter(|part| base.binary_search(part).is_err());
            let change: Vec<_> =
                [near.unwrap_or(0)].into_iter().chain(gone.chain(new).copied()).collect();
            self.index.bytes += 5 * change.len();
            self.changes.push(change);
            self.index.base = near.map(|near| (near, base));
        }
        self.index.drawn.push(state.clone());
        self.index.drawn.len() - 1
    }

    /// Roughly what the boards have taken so far: bytes of the page, and parts to work through.
    pub(super) fn weight(&self) -> (usize, usize) {
        (self.index.bytes, self.index.parts_handled)
    }

    /// The numbers of the parts of `state`, sorted.
    fn parts_of(&mut self, state: &AnyState) -> Vec<usize> {
        let texts: Vec<_> = match self.puzzle.picture(state) {
            Picture::Tray { pieces, .. } => pieces.iter().flat_map(serde_json::to_string).collect(),
            Picture::Text { text } => {
                text.lines().enumerate().map(|line| json!(line).to_string()).collect()
            }
            Picture::Cell { .. } | Picture::Node { .. } | Picture::Visit { .. } => {
                vec![json!((0, self.puzzle.own_name(state))).to_string()]
            }
        };
        self.index.parts_handled += texts.len();
        let number = |text: String| {
            *self.index.parts.entry(text).or_insert_with_key(|text| {
                self.index.bytes += text.len();
                self.parts.push(serde_json::from_str(text).expect("it was written as JSON"));
                self.parts.len() - 1
            })
        };
        let mut numbers: Vec<_> = texts.into_iter().map(number).collect();
        numbers.sort_unstable();
        numbers
    }
}
