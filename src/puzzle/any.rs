//! A puzzle of any game, as one type.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::erased::ErasedPuzzle;
use super::order::Sorting;
use super::{Amount, GameOption, HeuristicInfo, Picture, Puzzle, Setup};
use crate::model::{Decimal, Problem, Repeats};

/// A [`Puzzle`] whose type is hidden. It is cheap to clone.
///
/// [`solve`](Self::solve) runs code compiled for the puzzle's own types. An `AnyPuzzle` is also a
/// [`Problem`] itself, a few times slower, which is how one copy of each teaching command serves
/// every game. Its methods panic if given a state or an action of another game.
#[derive(Clone, derive_more::Debug)]
#[debug("AnyPuzzle({game:?}, {:?})", self.draw(&self.start()))]
pub struct AnyPuzzle {
    pub(super) inner: Arc<dyn ErasedPuzzle>,
    pub(super) game: &'static str,
    /// The options that its file gave.
    pub(super) options: Setup,
    pub(super) heuristic_in_file: Option<&'static str>,
    pub(super) read_as: Option<Arc<str>>,
    /// The order of its successors, if a search wants another than the puzzle's own.
    pub(super) sorting: Option<Sorting>,
}

/// A state of an [`AnyPuzzle`]. It is cheap to clone.
#[derive(derive_more::Debug)]
#[debug("AnyState(..)")]
pub struct AnyState(AssertUnwindSafe<Arc<dyn ErasedState>>);

/// An action of an [`AnyPuzzle`]. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct AnyAction(Arc<dyn Any + Send + Sync>);

impl AnyPuzzle {
    /// Hides the type of `puzzle`.
    pub fn new(puzzle: impl Puzzle) -> Self {
        let (inner, options) = (Arc::new(Arc::new(puzzle)), Setup::default());
        Self { inner, game: "", options, heuristic_in_file: None, read_as: None, sorting: None }
    }

    /// Notes a rule that the file gave and a drawing does not show, such as the goal of a board
    /// of tiles, as the game's option that says the same.
    #[must_use]
    pub fn with_option(self, name: &str, value: &str) -> Self {
        Self { options: self.options.with(name, value), ..self }
    }

    /// The options under which its drawings read back as states of this puzzle: `given`, with
    /// which it was read, and [those of its file](Self::with_option). A drawing needs no `--symbols`.
    #[must_use]
    pub fn setup(&self, given: &Setup) -> Setup {
        let given = given.clone().without(GameOption::SYMBOLS.name);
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

    fn list(
        &self,
        state: &AnyState,
        last: Option<&AnyAction>,
        visit: impl FnMut(AnyAction, AnyState, Decimal),
    ) {
        self.sorted(|visit| self.inner.successors(state, last, &mut rounding(visit)), visit);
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
        self.inner.start()
    }

    fn is_goal(&self, state: &AnyState) -> bool {
        self.inner.is_goal(state)
    }

    fn successors(&self, state: &AnyState, visit: impl FnMut(AnyAction, AnyState, Decimal)) {
        self.list(state, None, visit);
    }

    fn successors_after(
        &self,
        state: &AnyState,
        last: &AnyAction,
        visit: impl FnMut(AnyAction, AnyState, Decimal),
    ) {
        self.list(state, Some(last), visit);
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
        // The state itself lies on the heap, behind two reference counts.
        size_of_val(&**state.0) + 2 * size_of::<usize>() + self.inner.heap_bytes(state)
    }

    fn name(&self, state: &AnyState) -> String {
        match self.picture(state) {
            Picture::Cell { row, col } => format!("{row:9} {col:9}"),
            _ => self.draw(state),
        }
    }

    fn has_failed(&self) -> bool {
        self.inner.has_failed()
    }
}

fn rounding<A, S>(mut visit: impl FnMut(A, S, Decimal)) -> impl FnMut(A, S, Amount) {
    move |action, next, cost| visit(action, next, Decimal(cost.to_f64()))
}

trait ErasedState: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
}

impl<S: Eq + Hash + Any + Send + Sync> ErasedState for S {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl AnyState {
    /// Hides the type of `state`.
    pub fn new(state: impl Eq + Hash + Any + Send + Sync) -> Self {
        // A state never changes, so no panic can leave it half changed.
        Self(AssertUnwindSafe(Arc::new(state)))
    }

    /// The state itself, if it is an `S`.
    #[must_use]
    pub fn downcast_ref<S: Any>(&self) -> Option<&S> {
        (&**self.0 as &dyn Any).downcast_ref()
    }

    pub(super) fn get<S: Any>(&self) -> &S {
        self.downcast_ref().expect("the state belongs to another game")
    }
}

impl AnyAction {
    pub(super) fn new(action: impl Any + Send + Sync) -> Self {
        Self(Arc::new(action))
    }

    /// The action itself, if it is an `A`.
    #[must_use]
    pub fn downcast_ref<A: Any>(&self) -> Option<&A> {
        self.0.downcast_ref()
    }

    pub(super) fn get<A: Any>(&self) -> &A {
        self.downcast_ref().expect("the action belongs to another game")
    }
}

impl Clone for AnyState {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.clone()))
    }
}

impl PartialEq for AnyState {
    fn eq(&self, other: &Self) -> bool {
        (**self.0).equals(&**other.0)
    }
}

impl Eq for AnyState {}

impl Hash for AnyState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (**self.0).hash_into(hasher);
    }
}
