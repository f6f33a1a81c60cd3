//! Legal moves, made one after another from a puzzle's start.

use std::collections::HashMap;
use std::sync::Arc;

use super::costs::sum;
use super::menu::{Menu, Move};
use crate::Problem;
use crate::puzzle::{Amount, AnyPuzzle, AnyState, Picture};

/// A node with this many edges is a hub, whose menu is kept for the next visit.
const HUB_EDGES: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Path {
    puzzle: AnyPuzzle,
    end: End,
    menu: Arc<Menu>,
    /// `None` unless the puzzle is a graph. Boards are too many to keep, and two that are one
    /// state may still have their labels swapped.
    hubs: Option<HashMap<AnyState, Arc<Menu>>>,
}

/// All that is kept of the moves so far.
#[derive(Clone, Debug)]
pub(crate) struct End {
    state: AnyState,
    moves: usize,
    cost: Amount,
}

impl Path {
    pub(crate) fn new(puzzle: AnyPuzzle) -> Self {
        let state = puzzle.start();
        let hubs = matches!(puzzle.picture(&state), Picture::Node { .. }).then(HashMap::new);
        let menu = Arc::new(Menu::new(&puzzle, &state));
        Self { puzzle, end: End { state, moves: 0, cost: Amount::Whole(0) }, menu, hubs }
    }

    pub(crate) fn puzzle(&self) -> &AnyPuzzle {
        &self.puzzle
    }

    /// Where it ends.
    pub(crate) fn state(&self) -> &AnyState {
        &self.end.state
    }

    pub(crate) fn is_solved(&self) -> bool {
        self.puzzle.is_goal(self.state())
    }

    pub(crate) fn drawing(&self) -> String {
        self.puzzle.draw(self.state())
    }

    pub(crate) fn len(&self) -> usize {
        self.end.moves
    }

    pub(crate) fn cost(&self) -> Amount {
        self.end.cost
    }

    /// The moves that may come next.
    pub(crate) fn menu(&self) -> &Menu {
        &self.menu
    }

    /// The legal move called `text`. Spaces do not count, nor does case unless it tells two
    /// moves, or two pieces, apart.
    pub(crate) fn named(&self, text: &str) -> Option<&Move> {
        // `a up` must not move `A` just because `a` is blocked.
        let has_twin = |label: &String| {
            self.labels().iter().any(|other| other != label && other.eq_ignore_ascii_case(label))
        };
        let is_clear = |legal: &&Move| !legal.motion.iter().flat_map(|it| &it.piece).any(has_twin);
        self.menu.called(text).or_else(|| self.menu.spelled_like(text).filter(is_clear))
    }

    /// The labels of the pieces on the board.
    pub(super) fn labels(&self) -> Vec<String> {
        match self.puzzle.picture(self.state()) {
            Picture::Tray { pieces, .. } => pieces.into_iter().map(|piece| piece.label).collect(),
            _ => self.menu.moves().iter().filter_map(|legal| legal.motion.clone()?.piece).collect(),
        }
    }

    /// Makes a move of the menu. Returns where the path ended before it.
    pub(crate) fn push(&mut self, legal: Move) -> End {
        let (moves, cost) = (self.end.moves + 1, sum(self.end.cost, legal.cost));
        self.jump(End { state: legal.next, moves, cost })
    }

    /// Goes to `end`. Returns where the path ended before.
    pub(crate) fn jump(&mut self, end: End) -> End {
        let known = self.hubs.as_ref().and_then(|hubs| hubs.get(&end.state)).cloned();
        self.menu = known.unwrap_or_else(|| Arc::new(Menu::new(&self.puzzle, &end.state)));
        if let Some(hubs) = self.hubs.as_mut().filter(|_| self.menu.moves().len() >= HUB_EDGES) {
            hubs.insert(end.state.clone(), self.menu.clone());
        }
        std::mem::replace(&mut self.end, end)
    }
}
