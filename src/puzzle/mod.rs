//! What a [`Problem`] adds to get every command, and the catalog of those that have.
//!
//! A [`Puzzle`] is one board, with the rules, the drawing and the heuristics of its game. A
//! [`Game`] reads puzzles from text, and a [`Catalog`] holds games. Commands see every puzzle as
//! an [`AnyPuzzle`]. `docs/adding-a-puzzle.md` walks through a whole game.

mod any;
mod any_heuristic;
mod bound;
mod catalog;
mod context;
mod erased;
mod error;
mod game;
mod input;
mod named;
mod order;
mod pattern;
mod picture;
mod puzzles;
mod request;
mod restatement;
mod rough;
mod solve;
mod symbols;
mod tables;

pub use any::{AnyAction, AnyPuzzle, AnyState};
pub use any_heuristic::{AnyHeuristic, HeuristicSource};
pub use catalog::Catalog;
pub use context::Context;
pub use error::{Error, InputError, Place};
pub use game::{Game, GameOption, Setup};
pub use input::{Input, Line};
pub use named::{HeuristicInfo, NamedHeuristic};
pub(crate) use order::MOST_ORDERED;
pub use pattern::{Abstraction, PatternDatabase};
pub use picture::{Direction, Exit, Motion, Picture, Piece, Role, Scenery};
pub use puzzles::Puzzles;
pub use request::{Request, Stage};
pub use restatement::Restatement;
pub use solve::{Amount, Answer};
pub use tables::{Table, TableCache, TableFile};

use crate::engine::{Algorithm, FrontierKind, Stop};
use crate::model::Problem;

/// A problem that people can read, draw, play and solve by name.
///
/// Only [`draw`](Self::draw) and [`name_move`](Self::name_move) are required. Results, audits
/// and `verify` see only the first part of a cost that is a tuple.
pub trait Puzzle:
    Problem<State: Send + Sync + 'static, Action: Send + Sync + 'static> + Send + Sync + Sized + 'static
{
    /// The board as text, with no final line break. The game's reader should read it back.
    fn draw(&self, state: &Self::State) -> String;

    /// A file that holds this puzzle, with `start` as its start. By default, the drawing.
    fn write_file(&self, start: &Self::State) -> String {
        self.draw(start)
    }

    /// What a person calls `action`. The moves from one state need different names.
    fn name_move(&self, action: &Self::Action) -> String;

    /// Whether a drawing is one short line, by which a trace can call the state. If not, states
    /// are called `s0`, `s1` and so on.
    fn names_states(&self) -> bool {
        false
    }

    /// What its file calls it. Results show this beside its number.
    fn title(&self) -> Option<String> {
        None
    }

    /// Whether `line` begins another puzzle, after the lines `so_far` of this one, which are not
    /// all blank. By default a file holds one puzzle. [`Game::streaming`] does not ask.
    #[must_use]
    fn begins_another(so_far: &[Line], line: &Line) -> bool {
        let _ = (so_far, line);
        false
    }

    /// The `moves` from the start, on one line, in a notation of the game's own. By default a
    /// solution is printed as the [names](Self::name_move) of its moves.
    fn write_solution<'a>(&self, moves: impl Iterator<Item = &'a Self::Action>) -> Option<String> {
        let _ = moves;
        None
    }

    /// The names of the moves from the start that `text` spells, or `None` if it is in no
    /// notation of the game's own. `verify` checks each, so a step that makes no sense
    /// can be listed as it was written.
    fn read_solution(&self, text: &str) -> Option<Vec<String>> {
        let _ = text;
        None
    }

    /// The game's heuristics, weakest first. Every game also gets `zero`.
    #[must_use]
    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        Vec::new()
    }

    /// The heuristic for an informed algorithm that was given none. By default, the last of
    /// [`heuristics`](Self::heuristics) that needs no table.
    fn best_heuristic(&self) -> &'static str {
        let infos = Self::heuristics().into_iter().map(|heuristic| heuristic.info);
        infos.rev().find(|info| !info.needs_table).map_or(named::ZERO, |info| info.name)
    }

    /// The heuristic to show beside BFS in a lecture. By default, the best.
    fn teaching_heuristic(&self) -> &'static str {
        self.best_heuristic()
    }

    /// What to try, in order, when no method is named. By default, A* with the best heuristic.
    fn plan(&self) -> Vec<Stage> {
        vec![Stage::new(Algorithm::AStar, self.best_heuristic())]
    }

    /// The moves of some solution, by a method of the game's own that needs no search of the whole
    /// space. `anytime` asks with `effort` 0, 1, 2 and so on, and keeps the cheapest answer, which
    /// it checks. After the first `None` it goes on with its beams.
    ///
    /// # Errors
    /// Call `spend` every few milliseconds with the nodes expanded since, and pass its error on.
    fn rough_solution(
        &self,
        effort: u32,
        spend: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Result<Option<Vec<Self::Action>>, Stop> {
        let _ = (effort, spend);
        Ok(None)
    }

    /// The puzzle in other terms, in which it is quicker to search, such as plans in place of boards.
    /// `anytime` gives that search half of its limits, and takes its solution and its lower bound.
    /// As `anytime` then does the proving, the stage before it keeps its node limit under a time limit.
    fn restatement(&self) -> Option<Restatement<'_, Self::Action>> {
        None
    }

    /// The priority frontier to use when none is named. The default is as quick as any.
    fn frontier(&self) -> FrontierKind {
        FrontierKind::Heap
    }

    /// The board as an external heuristic receives it. By default, a list of rows, each a list of
    /// the words in that line of the drawing.
    fn to_json(&self, state: &Self::State) -> String {
        let drawing = self.draw(state);
        let rows = drawing.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
        rows.collect::<serde_json::Value>().to_string()
    }

    /// The board as shapes, for the browser and for colour. By default, the drawing.
    fn picture(&self, state: &Self::State) -> Picture {
        Picture::Text { text: self.draw(state) }
    }

    /// The fixed map or graph on which every state is a place, if there is one.
    fn scenery(&self) -> Option<Scenery> {
        None
    }

    /// Which way `action` goes, if it is straight. Arrow keys and `car,move` files use this.
    fn motion(&self, action: &Self::Action) -> Option<Motion> {
        let _ = action;
        None
    }

    /// One drawing of a whole solution, to be printed in place of each board on it.
    fn draw_path(&self, states: &[Self::State]) -> Option<String> {
        let _ = states;
        None
    }

    /// Whether a printed solution is only its boards and totals, with no move named.
    fn prints_boards_only(&self) -> bool {
        false
    }
}
