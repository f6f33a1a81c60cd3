//! Heuristics for an [`AnyPuzzle`]: one of its own, or an external one.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use super::bound::{AnyMemo, Bound, ErasedHeuristic};
use super::{AnyAction, AnyPuzzle, AnyState};
use crate::engine::Limits;
use crate::model::heuristic::Guarantee;
use crate::model::{Decimal, Heuristic, Problem};
use crate::puzzle::{Context, Efforts, Error, Puzzle};

type Estimate = dyn Fn(&AnyPuzzle, &AnyState, &Limits) -> Result<Option<f64>, Error> + Send + Sync;
type InBulk =
    dyn Fn(&AnyPuzzle, &[AnyState], &Limits) -> Result<Vec<Option<f64>>, Error> + Send + Sync;
type Bind = dyn Fn(&AnyPuzzle) -> Option<Box<dyn ErasedHeuristic>> + Send + Sync;

/// Says which heuristic to use, for any puzzle. A name converts into one.
#[derive(Clone, derive_more::Debug)]
#[debug("HeuristicSource({name:?})")]
pub struct HeuristicSource {
    name: String,
    outside: Option<Outside>,
    /// The same for many states, where that is quicker.
    pub(crate) in_bulk: Option<Arc<InBulk>>,
}

#[derive(Clone)]
enum Outside {
    Closure(Arc<Estimate>),
    Compiled(Arc<Bind>),
}

impl HeuristicSource {
    /// A heuristic of your own, called `name` in results. It guarantees nothing, so no search calls
    /// its result optimal; [`audit`](crate::analysis) it to learn more. Where a puzzle has a
    /// heuristic of that name itself, results add ` (external)`.
    ///
    /// `estimate` returns `None` for a dead end. If it can block, it should check the limits. Its
    /// first error ends the search, and is returned in place of the answer.
    pub fn from_fn(
        name: impl Into<String>,
        estimate: impl Fn(&AnyPuzzle, &AnyState, &Limits) -> Result<Option<f64>, Error>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            outside: Some(Outside::Closure(Arc::new(estimate))),
            in_bulk: None,
        }
    }

    /// Like [`from_fn`](Self::from_fn), for a function that gives an estimate for each of many states.
    pub(crate) fn in_bulk(
        name: &str,
        estimates: impl Fn(&AnyPuzzle, &[AnyState], &Limits) -> Result<Vec<Option<f64>>, Error>
        + Clone
        + Send
        + Sync
        + 'static,
    ) -> Self {
        let many = estimates.clone();
        let one = move |puzzle: &AnyPuzzle, state: &AnyState, limits: &Limits| {
            Ok(estimates(puzzle, std::slice::from_ref(state), limits)?[0])
        };
        Self { in_bulk: Some(Arc::new(many)), ..Self::from_fn(name, one) }
    }

    /// Like [`from_fn`](Self::from_fn), for puzzles of the type `P` only. The searches are compiled
    /// for it, as they are for the puzzle's own heuristics, and they trust its guarantee.
    pub fn compiled<P: Puzzle, H>(name: impl Into<String>, heuristic: H) -> Self
    where
        H: Heuristic<P, Memo: Send + Sync + 'static> + Clone + Send + Sync + 'static,
    {
        let bind = move |puzzle: &AnyPuzzle| -> Option<Box<dyn ErasedHeuristic>> {
            let puzzle = (&*puzzle.inner as &dyn Any).downcast_ref::<Arc<P>>()?.clone();
            Some(Box::new(Bound { puzzle, heuristic: heuristic.clone(), growth: None }))
        };
        Self { name: name.into(), outside: Some(Outside::Compiled(Arc::new(bind))), in_bulk: None }
    }

    /// The name that it was given.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn is_own(&self) -> bool {
        self.outside.is_none()
    }

    pub(crate) fn is_own_called(&self, name: &str) -> bool {
        self.is_own() && self.name == name
    }

    pub(crate) fn is_compiled(&self) -> bool {
        matches!(self.outside, Some(Outside::Compiled(_)))
    }

    /// The same heuristic. An external one that has the name of one of `puzzle`'s own gets
    /// another, so that neither a search nor a table of results takes it for that one.
    pub(crate) fn on(&self, puzzle: &AnyPuzzle) -> Self {
        let mut source = self.clone();
        if !self.is_own() && puzzle.heuristics().iter().any(|info| info.is_called(&self.name)) {
            source.name.push_str(" (external)");
        }
        source
    }
}

impl From<&str> for HeuristicSource {
    /// The puzzle's own heuristic of that name.
    fn from(name: &str) -> Self {
        Self { name: name.to_owned(), outside: None, in_bulk: None }
    }
}

/// A heuristic that is ready for one puzzle; made by [`AnyPuzzle::heuristic`].
#[derive(derive_more::Debug)]
#[debug("AnyHeuristic({name:?})")]
pub struct AnyHeuristic {
    name: String,
    kind: Kind,
}

enum Kind {
    Compiled(Box<dyn ErasedHeuristic>),
    Closure { estimate: Arc<Estimate>, limits: Limits, failure: OnceLock<Error> },
}

impl AnyPuzzle {
    /// Makes a heuristic ready, which may mean building its tables.
    ///
    /// # Errors
    /// If the puzzle has no heuristic of that name, or refuses it, or a limit stops the building.
    pub fn heuristic(
        &self,
        source: &HeuristicSource,
        context: &Context,
    ) -> Result<AnyHeuristic, Error> {
        let context = context.with_limits(context.limits.started());
        if let Some(outside) = source.outside.clone() {
            let kind = match outside {
                Outside::Closure(estimate) => {
                    Kind::Closure { estimate, limits: context.limits, failure: OnceLock::new() }
                }
                Outside::Compiled(bind) => Kind::Compiled(bind(self).ok_or_else(|| {
                    Error::Request(format!("`{}` is for another kind of puzzle", source.name))
                })?),
            };
            return Ok(AnyHeuristic { name: source.on(self).name, kind });
        }
        let infos = self.heuristics();
        let Some(index) = infos.iter().position(|info| info.is_called(&source.name)) else {
            let names: Vec<_> = infos.iter().map(|info| info.name).collect();
            return Err(Error::Request(format!(
                "this {}{}puzzle has no heuristic `{}`; it has {}",
                self.game,
                if self.game.is_empty() { "" } else { " " },
                source.name,
                names.join(", ")
            )));
        };
        let kind = Kind::Compiled(self.inner.build(index, &context)?);
        Ok(AnyHeuristic { name: infos[index].name.to_owned(), kind })
    }
}

impl AnyHeuristic {
    /// Its name in results. An alias is resolved.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The heuristic with its own types, unless it is a closure.
    pub(crate) fn compiled(&self) -> Option<&dyn ErasedHeuristic> {
        match &self.kind {
            Kind::Compiled(typed) => Some(&**typed),
            Kind::Closure { .. } => None,
        }
    }

    /// After how many expansions it should [grow](Self::grow), if its tables can.
    pub(crate) fn nodes_before_growth(&self) -> Option<u64> {
        self.compiled()?.nodes_before_growth()
    }

    /// What the searches of its puzzle cost, if its tables grow.
    pub(crate) fn efforts(&self) -> Efforts {
        self.compiled().and_then(ErasedHeuristic::efforts).unwrap_or_default()
    }

    /// Builds the next larger tables. After an error it keeps those that it had.
    pub(crate) fn grow(&mut self, context: &Context) -> Result<(), Error> {
        match &mut self.kind {
            Kind::Compiled(typed) => typed.grow(false, context),
            Kind::Closure { .. } => Ok(()),
        }
    }

    /// Builds the tables that suit `anytime`, if its tables grow. After an error it keeps those that it had.
    pub(crate) fn grow_for_anytime(&mut self, context: &Context) {
        if let Kind::Compiled(typed) = &mut self.kind {
            typed.grow(true, context).ok();
        }
    }

    /// Grows until it suits a search of so many expansions.
    pub(crate) fn grow_for(&mut self, nodes: u64, context: &Context) -> Result<(), Error> {
        while self
            .nodes_before_growth()
            .is_some_and(|nodes_before_growth| nodes_before_growth < nodes)
        {
            self.grow(context)?;
        }
        Ok(())
    }

    /// Call this after using the heuristic. Once an external one has failed it calls every state
    /// a dead end, so that whatever uses it ends soon, with a result that means nothing.
    ///
    /// # Errors
    /// Its first failure.
    pub fn check(&self) -> Result<(), Error> {
        match &self.kind {
            Kind::Closure { failure, .. } => failure.get().cloned().map_or(Ok(()), Err),
            Kind::Compiled(_) => Ok(()),
        }
    }
}

impl Heuristic<AnyPuzzle> for AnyHeuristic {
    type Memo = Option<AnyMemo>;

    fn estimate(&self, puzzle: &AnyPuzzle, state: &AnyState) -> Option<Decimal> {
        match &self.kind {
            Kind::Compiled(typed) => typed.estimate(state),
            Kind::Closure { failure, .. } if failure.get().is_some() => None,
            Kind::Closure { estimate, limits, failure } => {
                let estimate = estimate(puzzle, state, limits).map_err(|error| failure.set(error));
                estimate.ok()?.map(Decimal)
            }
        }
    }

    fn estimate_back(&self, _: &AnyPuzzle, state: &AnyState) -> Option<Decimal> {
        match &self.kind {
            Kind::Compiled(typed) => typed.estimate_back(state),
            Kind::Closure { .. } => Some(Decimal(0.0)),
        }
    }

    fn moves(
        &self,
        puzzle: &AnyPuzzle,
        state: &AnyState,
        mut visit: impl FnMut(AnyAction, AnyState, Decimal),
    ) {
        match &self.kind {
            Kind::Compiled(typed) => puzzle.sorted(&|visit| typed.moves(state, visit), &mut visit),
            Kind::Closure { .. } => puzzle.successors(state, visit),
        }
    }

    fn guarantee(&self) -> Guarantee {
        match &self.kind {
            Kind::Compiled(typed) => typed.guarantee(),
            Kind::Closure { .. } => Guarantee::Unknown,
        }
    }

    fn memo(&self, _: &AnyPuzzle, state: &AnyState) -> Self::Memo {
        match &self.kind {
            Kind::Compiled(typed) => Some(typed.memo(state)),
            Kind::Closure { .. } => None,
        }
    }

    fn update(
        &self,
        puzzle: &AnyPuzzle,
        parent: &Self::Memo,
        action: &AnyAction,
        child: &AnyState,
    ) -> Option<(Decimal, Self::Memo)> {
        match (&self.kind, parent) {
            (Kind::Compiled(typed), Some(parent)) => {
                typed.update(parent, action, child).map(|(estimate, memo)| (estimate, Some(memo)))
            }
            _ => Some((self.estimate(puzzle, child)?, None)),
        }
    }

    fn prunes(&self, parent: &Self::Memo, action: &AnyAction) -> bool {
        self.compiled().zip(parent.as_ref()).is_some_and(|(typed, memo)| typed.prunes(memo, action))
    }
}
