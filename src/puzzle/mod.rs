//! What a [`Problem`] adds to get every command, and the catalog of those that have.
//!
//! A [`Puzzle`] is one board, with the rules, the drawing and the heuristics of its game. A
//! [`Game`] reads puzzles from text, and a [`Catalog`] holds games. Commands see every puzzle as
//! an [`AnyPuzzle`]. `docs/adding-a-puzzle.md` walks through a whole game.

mod catalog;
mod erased;
mod game;
mod growing;
mod named;
mod picture;
mod puzzles;
mod restatement;
mod setup;
mod stage;

pub use catalog::Catalog;
#[doc(hidden)]
pub use erased::Pickled;
pub use erased::{AnyAction, AnyHeuristic, AnyPuzzle, AnyState, HeuristicSource};
pub use game::Game;
pub(crate) use game::lasting;
pub(crate) use growing::{Backward, Efforts, Growing, Relaxation};
pub(crate) use named::ZERO;
pub use named::{HeuristicInfo, NamedHeuristic};
pub use picture::{Direction, Exit, Motion, Picture, Piece, Role, Scenery};
pub use puzzles::Puzzles;
pub use restatement::Restatement;
pub(crate) use restatement::Spend;
pub use setup::{GameOption, Setup};
pub use stage::Stage;

use crate::engine::{Algorithm, Stop};
use crate::model::Problem;
// A game's author imports all that a game needs from this one module.
pub use crate::{
    error::Error,
    input::{Input, InputError, Line, Place},
    model::Amount,
    pdb::{Abstraction, Context, PatternDatabase, Table, TableCache, TableFile},
    solver::{Answer, Request},
};

/// A problem that people can read, draw, play and solve by name.
///
/// Only [`draw`](Self::draw) and [`name_move`](Self::name_move) are required. Results, audits
/// and `verify` see only the first part of a cost that is a tuple. Methods for special cases are
/// described in [`tuning`](crate::tuning).
pub trait Puzzle:
    Problem<State: Send + Sync + 'static, Action: Send + Sync + 'static> + Send + Sync + Sized + 'static
{
    /// The board as text, with no final line break. The game's reader should read it back.
    fn draw(&self, state: &Self::State) -> String;

    /// What a person calls `action`. The moves from one state need different names.
    fn name_move(&self, action: &Self::Action) -> String;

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
        let infos = self.own_heuristics().into_iter().map(|heuristic| heuristic.info);
        infos.rev().find(|info| !info.needs_table).map_or(named::ZERO, |info| info.name)
    }

    /// What to try, in order, when no method is named. By default, A* with the best heuristic. Under a
    /// time limit, `anytime` follows unless these stages prove an optimum in 45% of the time.
    fn plan(&self) -> Vec<Stage> {
        vec![Stage::new(Algorithm::AStar, self.best_heuristic())]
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

    // The rest is for special cases, and is described in `docs/tuning.md`.

    #[doc(hidden)]
    fn own_heuristics(&self) -> Vec<NamedHeuristic<Self>> {
        Self::heuristics()
    }

    #[doc(hidden)]
    fn teaching_heuristic(&self) -> &'static str {
        self.best_heuristic()
    }

    #[doc(hidden)]
    fn rough_solution(
        &self,
        _effort: u32,
        _spend: &mut dyn FnMut(u64) -> Result<(), Stop>,
    ) -> Result<Option<Vec<Self::Action>>, Stop> {
        Ok(None)
    }

    #[doc(hidden)]
    fn restatement(&self) -> Option<Restatement<'_, Self::Action>> {
        None
    }

    #[doc(hidden)]
    fn write_file(&self, start: &Self::State) -> String {
        self.draw(start)
    }

    #[doc(hidden)]
    fn draw_path(&self, _states: &[Self::State]) -> Option<String> {
        None
    }

    #[doc(hidden)]
    fn positions(&self) -> Vec<Option<(f64, f64)>> {
        Vec::new()
    }

    #[doc(hidden)]
    fn names_states(&self) -> bool {
        false
    }

    #[doc(hidden)]
    fn prints_boards_only(&self) -> bool {
        false
    }
}
