//! A game's heuristics, by name.

use std::sync::Arc;

use super::erased::{Bound, ErasedHeuristic, Growth};
use super::{Context, Error, Growing, Puzzle};
use crate::model::Heuristic;
use crate::model::heuristic::Zero;

pub(crate) const ZERO: &str = "zero";

/// What can be said of a heuristic without building it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HeuristicInfo {
    /// The value of `--heuristic` that chooses it.
    pub name: &'static str,
    /// Other values that do.
    pub aliases: Vec<&'static str>,
    /// One line for `search list`.
    pub about: &'static str,
    /// Whether it takes a noticeable time to build. `compare` then leaves it out by default.
    pub needs_table: bool,
    /// Games that share a puzzle's type but define it in their own way, each with its own line.
    about_by_game: Vec<(&'static str, &'static str)>,
}

impl HeuristicInfo {
    pub(crate) fn new(name: &'static str, about: &'static str) -> Self {
        Self { name, aliases: Vec::new(), about, needs_table: false, about_by_game: Vec::new() }
    }

    pub(super) fn zero() -> Self {
        Self::new(ZERO, "always 0, so A* becomes uniform-cost search")
    }

    /// Whether `name` chooses this heuristic.
    #[must_use]
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.aliases.contains(&name)
    }

    /// One line on what it is in the game of that name.
    pub(crate) fn about_in(&self, game: &str) -> &'static str {
        self.about_by_game.iter().find(|(name, _)| *name == game).map_or(self.about, |own| own.1)
    }
}

type Build<P> = dyn Fn(Arc<P>, &Context) -> Result<Box<dyn ErasedHeuristic>, Error> + Send + Sync;

/// A heuristic that users can choose by name. The searches are compiled for the puzzle's own
/// types.
#[derive(derive_more::Debug)]
#[debug("{info:?}")]
pub struct NamedHeuristic<P: Puzzle> {
    pub(super) info: HeuristicInfo,
    pub(super) build: Box<Build<P>>,
}

impl<P: Puzzle> NamedHeuristic<P> {
    /// A heuristic that `make` makes for each puzzle.
    pub fn new<H>(
        name: &'static str,
        about: &'static str,
        make: impl Fn(&P) -> H + Send + Sync + 'static,
    ) -> Self
    where
        H: Heuristic<P, Memo: Send + Sync + 'static> + Send + Sync + 'static,
    {
        Self::try_new(name, about, move |puzzle, _| Ok(make(puzzle)))
    }

    /// A heuristic whose making can fail: because it does not suit the puzzle
    /// ([`Error::Request`]), or because the context's limits stop the building of its table.
    pub fn try_new<H>(
        name: &'static str,
        about: &'static str,
        make: impl Fn(&P, &Context) -> Result<H, Error> + Send + Sync + 'static,
    ) -> Self
    where
        H: Heuristic<P, Memo: Send + Sync + 'static> + Send + Sync + 'static,
    {
        Self {
            info: HeuristicInfo::new(name, about),
            build: Box::new(move |puzzle, context| {
                Ok(Box::new(Bound { heuristic: make(&puzzle, context)?, puzzle, growth: None }))
            }),
        }
    }

    /// A heuristic whose tables grow. `make` gives the smallest.
    pub(crate) fn growing<H>(
        name: &'static str,
        about: &'static str,
        make: fn(&P, &Context) -> Result<H, Error>,
    ) -> Self
    where
        H: Heuristic<P, Memo: Send + Sync + 'static> + Growing<P> + Send + Sync + 'static,
    {
        Self {
            info: HeuristicInfo::new(name, about),
            build: Box::new(move |puzzle, context| {
                let growth = Some(Growth {
                    nodes: H::nodes_before_growth,
                    efforts: H::efforts,
                    grown: H::grown,
                    for_anytime: H::for_anytime,
                    relaxation: H::relaxation,
                });
                Ok(Box::new(Bound { heuristic: make(&puzzle, context)?, puzzle, growth }))
            }),
        }
    }

    /// Adds another name.
    #[must_use]
    pub fn alias(mut self, alias: &'static str) -> Self {
        self.info.aliases.push(alias);
        self
    }

    /// Gives it another description in the game of that name.
    pub(crate) fn about_in(mut self, game: &'static str, about: &'static str) -> Self {
        self.info.about_by_game.push((game, about));
        self
    }

    /// Marks it as slow to build; see [`HeuristicInfo::needs_table`].
    #[must_use]
    pub fn needs_table(mut self) -> Self {
        self.info.needs_table = true;
        self
    }

    /// `zero`, then `own`.
    pub(super) fn all(own: Vec<Self>) -> Vec<Self> {
        let zero = Self::new(ZERO, HeuristicInfo::zero().about, |_| Zero);
        std::iter::once(zero).chain(own).collect()
    }

    pub(super) fn infos(own: Vec<Self>) -> Vec<HeuristicInfo> {
        std::iter::once(HeuristicInfo::zero()).chain(own.into_iter().map(|it| it.info)).collect()
    }
}
