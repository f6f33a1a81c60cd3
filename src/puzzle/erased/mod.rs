//! A puzzle of any game, as one type.

mod bound;
mod bridge;
mod heuristic;
mod replay;
mod sorting;
mod values;

use std::sync::Arc;

pub(super) use self::bound::{Bound, ErasedHeuristic, Growth};
use self::bridge::ErasedPuzzle;
pub use self::heuristic::{AnyHeuristic, HeuristicSource};
use self::sorting::Sorting;
pub use self::values::{AnyAction, AnyState};
use super::{GameOption, HeuristicInfo, Picture, Puzzle, Setup};
use crate::model::{Amount, Decimal, Problem, Repeats};

/// A [`Puzzle`] whose type is hidden. It is cheap to clone.
///
/// [`solve`](Self::solve) runs code compiled for the puzzle's own types. An `AnyPuzzle` is also a
/// [`Problem`] itself, a few times slower, which is how one copy of each teaching command serves
/// every game. Its methods panic if given a state or an action of another game.
#[derive(Clone, derive_more::Debug)]
#[debug("AnyPuzzle({game:?}, {:?})", self.draw(&self.start()))]
pub struct AnyPuzzle {
    pub(crate) inner: Arc<dyn ErasedPuzzle>,
    game: &'static str,
    /// The options that its file gave.
    options: Setup,
    /// The options that its written files do not need.
    shown: Vec<&'static str>,
    heuristic_in_file: Option<&'static str>,
    read_as: Option<Arc<str>>,
    /// The order of its successors, if a search wants another than the puzzle's own.
    sorting: Option<Sorting>,
    /// Where a search starts, if that is not the puzzle's own start.
    pub(crate) other_start: Option<AnyState>,
    pub(crate) pickle: Option<Pickle>,
}

type Pickle = fn(&AnyPuzzle, &[AnyState]) -> Pickled;

/// States that are Python values, for a heuristic in another process. Each field is JSON.
#[derive(Debug, Default)]
pub struct Pickled {
    /// The teacher's modules, which that process may import.
    pub modules: Arc<str>,
    /// The problem, and how it calls a heuristic.
    pub problem: Arc<str>,
    /// The states.
    pub states: String,
}

impl AnyPuzzle {
    /// Hides the type of `puzzle`.
    pub fn new(puzzle: impl Puzzle) -> Self {
        let (inner, options) = (Arc::new(Arc::new(puzzle)), Setup::default());
        Self {
            inner,
            game: "",
            options,
            shown: Vec::new(),
            heuristic_in_file: None,
            read_as: None,
            sorting: None,
            other_start: None,
            pickle: None,
        }
    }

    /// Notes that its states are Python values, which a Python function gets in place of JSON.
    #[doc(hidden)]
    #[must_use]
    pub fn pickled_by(self, pickle: fn(&Self, &[AnyState]) -> Pickled) -> Self {
        Self { pickle: Some(pickle), ..self }
    }

    /// This puzzle from another start. It must [run user code](Self::runs_user_code), because a
    /// built-in game may know things about its own start.
    pub(crate) fn starting_at(&self, state: &AnyState) -> Self {
        Self { other_start: Some(state.clone()), ..self.clone() }
    }

    /// Notes a rule that the file gave and a drawing does not show, such as the goal of a board
    /// of tiles, as the game's option that says the same.
    #[must_use]
    pub fn with_option(self, name: &str, value: &str) -> Self {
        Self { options: self.options.with(name, value), ..self }
    }

    /// Notes that the [file of a state](Self::write_file) says all that these options did. With them,
    /// it would not read back as that state.
    pub(crate) fn showing_options(mut self, names: &[&'static str]) -> Self {
        self.shown.extend(names);
        self
    }

    /// The options under which its drawings read back as states of this puzzle: `given`, with
    /// which it was read, and [those of its file](Self::with_option). A drawing needs no `--symbols`.
    #[must_use]
    pub fn setup(&self, given: &Setup) -> Setup {
        let given = given.clone().without(GameOption::SYMBOLS.name);
        let given = self.shown.iter().fold(given, |setup, name| setup.without(name));
        self.options.iter().fold(given, |setup, (name, value)| setup.with(name, value))
    }

    /// Notes what its file was read as: the form, the size and the target. `--stats` prints this.
    #[must_use]
    pub fn read_as(self, description: impl Into<String>) -> Self {
        Self { read_as: Some(description.into().into()), ..self }
    }

    /// Its game, and what its file was [read as](Self::read_as).
    #[must_use]
    pub fn description(&self) -> String {
        let game = self.game;
        self.read_as.as_ref().map_or_else(|| game.to_owned(), |form| format!("{game}: {form}"))
    }

    /// Notes that the file names a heuristic. It is not used, and the user is told so.
    #[doc(hidden)]
    #[must_use]
    pub fn with_heuristic_in_file(self, name: &'static str) -> Self {
        Self { heuristic_in_file: Some(name), ..self }
    }

    /// The heuristic that [its file names](Self::with_heuristic_in_file).
    #[must_use]
    pub fn heuristic_in_file(&self) -> Option<&'static str> {
        self.heuristic_in_file
    }

    /// The name of the [`Game`](super::Game) that read it; empty if none did.
    #[must_use]
    pub fn game(&self) -> &'static str {
        self.game
    }

    /// Its heuristics, from `zero` to the strongest.
    #[must_use]
    pub fn heuristics(&self) -> Vec<HeuristicInfo> {
        self.inner.heuristics()
    }

    /// Whether its heuristic is made from its rules.
    pub(crate) fn has_growing_tables(&self) -> bool {
        self.inner.plan().iter().any(|stage| stage.chooses)
    }

    /// Whether its rules are a user's callbacks, which can fail and can count their calls.
    pub(crate) fn runs_user_code(&self) -> bool {
        self.inner.can_fail()
    }

    /// The name of a state that is a place, or has a name of its own.
    pub(crate) fn own_name(&self, state: &AnyState) -> Option<String> {
        match self.picture(state) {
            Picture::Node { .. } | Picture::Visit { .. } => Some(self.draw(state)),
            Picture::Text { text } if self.names_states() => Some(text),
            Picture::Cell { row, col } => Some(format!("r{row}c{col}")),
            _ => None,
        }
    }

    /// Whether its moves are the steps of a walk across a map.
    pub(crate) fn is_on_a_map(&self) -> bool {
        let start = self.start();
        match self.picture(&start) {
            Picture::Cell { .. } => true,
            Picture::Tray { .. } => self.draw_path(&[start]).is_some(),
            _ => false,
        }
    }

    /// Whether it is a graph with places to visit, on which many states have the same node.
    pub(crate) fn visits_nodes(&self) -> bool {
        matches!(self.picture(&self.start()), Picture::Visit { .. })
    }

    /// This puzzle, as one that the game called `game` has read.
    pub(super) fn of_game(self, game: &'static str) -> Self {
        Self { game, ..self }
    }

    fn list(
        &self,
        state: &AnyState,
        last: Option<&AnyAction>,
        visit: &mut dyn FnMut(AnyAction, AnyState, Decimal),
    ) {
        self.sorted(&|visit| self.inner.successors(state, last, &mut rounding(visit)), visit);
    }

    /// The successors of `state`, with costs that lose no digit beyond 2^53.
    pub(crate) fn exact_successors(
        &self,
        state: &AnyState,
        mut visit: impl FnMut(AnyAction, AnyState, Amount),
    ) {
        self.inner.successors(state, None, &mut visit);
    }

    /// The states that the puzzle's own [`Problem::successors_beyond`] lists, and what it returns.
    pub(crate) fn states_beyond(
        &self,
        state: &AnyState,
        parent: &AnyState,
    ) -> (Vec<AnyState>, usize) {
        let mut listed = Vec::new();
        let left_out = self.inner.successors_beyond(state, parent, &mut |next| listed.push(next));
        (listed, left_out)
    }
}

impl Problem for AnyPuzzle {
    type State = AnyState;
    type Action = AnyAction;
    type Cost = Decimal;

    fn start(&self) -> AnyState {
        self.other_start.clone().unwrap_or_else(|| self.inner.start())
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        self.inner.is_goal(state)
    }

    fn successors(&self, state: &AnyState, mut visit: impl FnMut(AnyAction, AnyState, Decimal)) {
        self.list(state, None, &mut visit);
    }

    fn successors_after(
        &self,
        state: &AnyState,
        last: &AnyAction,
        mut visit: impl FnMut(AnyAction, AnyState, Decimal),
    ) {
        self.list(state, Some(last), &mut visit);
    }

    fn goals(&self) -> Option<Vec<AnyState>> {
        self.inner.goals()
    }

    fn predecessors(&self, state: &AnyState, visit: impl FnMut(AnyAction, AnyState, Decimal)) {
        self.inner.predecessors(state, &mut rounding(visit));
    }

    fn has_tested_predecessors(&self) -> bool {
        self.inner.has_tested_predecessors()
    }

    fn why_unsolvable(&self) -> Option<String> {
        self.inner.why_unsolvable()
    }

    fn has_unit_costs(&self) -> bool {
        self.inner.has_unit_costs()
    }

    fn repeats(&self) -> Repeats {
        self.inner.repeats()
    }

    fn features(&self, state: &AnyState, mut visit: impl FnMut(usize)) {
        self.inner.features(state, &mut visit);
    }

    fn heap_bytes(&self, state: &AnyState) -> usize {
        state.boxed_bytes() + self.inner.heap_bytes(state)
    }

    fn name(&self, state: &AnyState) -> String {
        match self.picture(state) {
            Picture::Cell { row, col } => format!("{row:9} {col:9}"),
            _ => self.draw(state),
        }
    }

    fn can_fail(&self) -> bool {
        self.runs_user_code()
    }

    fn has_failed(&self) -> bool {
        self.inner.has_failed()
    }
}

fn rounding<A, S>(mut visit: impl FnMut(A, S, Decimal)) -> impl FnMut(A, S, Amount) {
    move |action, next, cost| visit(action, next, Decimal(cost.to_f64()))
}
