//! The legal moves from one state, and finding one of them by name.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::costs::is_less;
use super::list::is_unseen;
use crate::puzzle::{Amount, AnyAction, AnyPuzzle, AnyState, Motion};

/// A legal move, and where it leads.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub(crate) action: AnyAction,
    pub(crate) name: String,
    pub(crate) motion: Option<Motion>,
    pub(crate) cost: Amount,
    pub(crate) next: AnyState,
}

/// Once it is made, no question by name takes longer for there being many moves.
#[derive(Debug)]
pub(crate) struct Menu {
    moves: Vec<Move>,
    /// Whether a direction alone is a move, as with tiles.
    pub(super) moves_one_thing: bool,
    /// The cheapest move of each name. A graph may have two edges to one node.
    by_name: OnceLock<HashMap<String, usize>>,
    /// The same by [`folded`] names, with `None` where two names fold alike.
    by_folded: OnceLock<HashMap<String, Option<usize>>>,
}

impl Menu {
    pub(super) fn new(puzzle: &AnyPuzzle, state: &AnyState) -> Self {
        let mut moves = Vec::new();
        puzzle.exact_successors(state, |action, next, cost| {
            let (name, motion) = (puzzle.name_move(&action), puzzle.motion(&action));
            moves.push(Move { action, name, motion, cost, next });
        });
        let moves_one_thing = moves.iter().flat_map(|m| &m.motion).any(|way| way.piece.is_none());
        Self { moves, moves_one_thing, by_name: OnceLock::new(), by_folded: OnceLock::new() }
    }

    /// The moves, in the puzzle's order.
    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The first of the cheapest moves that pass `test`.
    pub(crate) fn cheapest(&self, mut test: impl FnMut(&Move) -> bool) -> Option<&Move> {
        let passing = self.moves.iter().filter(|legal| test(legal));
        passing.reduce(|best, legal| if is_less(legal.cost, best.cost) { legal } else { best })
    }

    /// The move whose name is exactly `name`.
    pub(crate) fn called(&self, name: &str) -> Option<&Move> {
        Some(&self.moves[*self.by_name().get(name)?])
    }

    /// The move whose name differs from `text` at most in case and spaces, if only one does.
    pub(super) fn spelled_like(&self, text: &str) -> Option<&Move> {
        let by_folded = self.by_folded.get_or_init(|| {
            let mut index = HashMap::new();
            for (name, &at) in self.by_name() {
                index.entry(folded(name)).and_modify(|twin| *twin = None).or_insert(Some(at));
            }
            index
        });
        Some(&self.moves[(*by_folded.get(&folded(text))?)?])
    }

    fn by_name(&self) -> &HashMap<String, usize> {
        self.by_name.get_or_init(|| {
            let mut index = HashMap::new();
            for (at, legal) in self.moves.iter().enumerate() {
                let best = index.entry(legal.name.clone()).or_insert(at);
                if is_less(legal.cost, self.moves[*best].cost) {
                    *best = at;
                }
            }
            index
        })
    }
}

fn folded(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace() || is_unseen(c), "").to_lowercase()
}
