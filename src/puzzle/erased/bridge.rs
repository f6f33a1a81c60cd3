//! The bridge from a [`Puzzle`]'s own types to those of `AnyPuzzle`. It only converts.

use std::any::Any;
use std::sync::Arc;

use super::bound::ErasedHeuristic;
use super::{AnyAction, AnyPuzzle, AnyState};
use crate::engine::Stop;
use crate::model::{Amount, Problem, Repeats};
use crate::puzzle::{
    Context, Error, HeuristicInfo, Motion, NamedHeuristic, Picture, Puzzle, Restatement, Scenery,
    Spend, Stage,
};

type Visit<'a> = dyn FnMut(AnyAction, AnyState, Amount) + 'a;

/// Declares the methods of `ErasedPuzzle`, each with what it does for a puzzle `$p` of any type.
/// Those that are `pub` become methods of `AnyPuzzle` too.
macro_rules! erased {
    ($p:ident;
     $(fn $name:ident($($arg:ident: $type:ty),*) -> $result:ty = $body:expr;)*
     $(pub fn $shown:ident($($its_arg:ident: $its_type:ty),*) -> $its_result:ty = $its_body:expr;)*
    ) => {
        pub(crate) trait ErasedPuzzle: Any + Send + Sync {
            $(fn $name(&self, $($arg: $type),*) -> $result;)*
            $(fn $shown(&self, $($its_arg: $its_type),*) -> $its_result;)*
        }

        impl<P: Puzzle> ErasedPuzzle for Arc<P> {
            $(fn $name(&self, $($arg: $type),*) -> $result { let $p = self; $body })*
            $(fn $shown(&self, $($its_arg: $its_type),*) -> $its_result { let $p = self; $its_body })*
        }

        impl AnyPuzzle {$(
            #[doc = concat!("See [`Puzzle::", stringify!($shown), "`].")]
            #[must_use]
            pub fn $shown(&self, $($its_arg: $its_type),*) -> $its_result {
                self.inner.$shown($($its_arg),*)
            }
        )*}
    };
}

erased! { p;
    fn start() -> AnyState = AnyState::new(P::start(p));
    fn is_goal(state: &AnyState) -> bool = P::is_goal(p, state.get());
    fn successors(state: &AnyState, last: Option<&AnyAction>, visit: &mut Visit<'_>) -> () =
        successors(&**p, state, last, visit);
    fn successors_beyond(state: &AnyState, parent: &AnyState, visit: &mut dyn FnMut(AnyState)) -> usize =
        P::successors_beyond(p, state.get(), parent.get(), |_, next, _| visit(AnyState::new(next)));
    fn goals() -> Option<Vec<AnyState>> =
        P::goals(p).map(|all| all.into_iter().map(AnyState::new).collect());
    fn predecessors(state: &AnyState, visit: &mut Visit<'_>) -> () =
        P::predecessors(p, state.get(), |action, from, cost| {
            visit(AnyAction::new(action), AnyState::new(from), Amount::of(cost));
        });
    fn has_tested_predecessors() -> bool = P::has_tested_predecessors(p);
    fn rough_solution(effort: u32, spend: &mut Spend<'_>) -> Result<Option<Vec<String>>, Stop> =
        Ok(P::rough_solution(p, effort, spend)?.map(|all| all.iter().map(|one| P::name_move(p, one)).collect()));
    fn restatement() -> Option<Restatement<'_, String>> =
        P::restatement(p).map(|other| other.named(|action| P::name_move(p, action)));
    fn why_unsolvable() -> Option<String> = P::why_unsolvable(p);
    fn has_unit_costs() -> bool = P::has_unit_costs(p);
    fn repeats() -> Repeats = P::repeats(p);
    fn features(state: &AnyState, visit: &mut dyn FnMut(usize)) -> () =
        P::features(p, state.get(), visit);
    fn heap_bytes(state: &AnyState) -> usize = P::heap_bytes(p, state.get());
    fn has_failed() -> bool = P::has_failed(p);
    fn can_fail() -> bool = P::can_fail(p);
    fn plan() -> Vec<Stage> = P::plan(p);
    fn heuristics() -> Vec<HeuristicInfo> = NamedHeuristic::infos(P::own_heuristics(p));
    fn build(index: usize, context: &Context) -> Result<Box<dyn ErasedHeuristic>, Error> =
        (NamedHeuristic::all(P::own_heuristics(p))[index].build)(p.clone(), context);

    pub fn draw(state: &AnyState) -> String = P::draw(p, state.get());
    pub fn write_file(start: &AnyState) -> String = P::write_file(p, start.get());
    pub fn name_move(action: &AnyAction) -> String = P::name_move(p, action.get());
    pub fn names_states() -> bool = P::names_states(p);
    pub fn title() -> Option<String> = P::title(p);
    pub fn best_heuristic() -> &'static str = P::best_heuristic(p);
    pub fn teaching_heuristic() -> &'static str = P::teaching_heuristic(p);
    pub fn to_json(state: &AnyState) -> String = P::to_json(p, state.get());
    pub fn picture(state: &AnyState) -> Picture = P::picture(p, state.get());
    pub fn scenery() -> Option<Scenery> = P::scenery(p);
    pub fn positions() -> Vec<Option<(f64, f64)>> = P::positions(p);
    pub fn motion(action: &AnyAction) -> Option<Motion> = P::motion(p, action.get());
    pub fn draw_path(states: &[AnyState]) -> Option<String> =
        P::draw_path(p, &states.iter().map(AnyState::get).cloned().collect::<Vec<_>>());
    pub fn prints_boards_only() -> bool = P::prints_boards_only(p);
    pub fn write_solution(actions: &[AnyAction]) -> Option<String> =
        P::write_solution(p, actions.iter().map(AnyAction::get));
    pub fn read_solution(text: &str) -> Option<Vec<String>> = P::read_solution(p, text);
}

impl AnyPuzzle {
    /// The puzzle that it was made of, if that is a `P`.
    #[must_use]
    pub fn downcast_ref<P: Puzzle>(&self) -> Option<&P> {
        (&*self.inner as &dyn Any).downcast_ref::<Arc<P>>().map(|puzzle| &**puzzle)
    }
}

fn successors<P: Puzzle>(p: &P, state: &AnyState, last: Option<&AnyAction>, visit: &mut Visit<'_>) {
    let visit = |action, state, cost| {
        visit(AnyAction::new(action), AnyState::new(state), Amount::of(cost));
    };
    match last {
        Some(last) => p.successors_after(state.get(), last.get(), visit),
        None => Problem::successors(p, state.get(), visit),
    }
}
