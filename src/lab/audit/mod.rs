//! Auditing a heuristic on a puzzle: [`analysis::audit`](crate::analysis::audit), with the boards
//! drawn and the moves named.

mod truth;

use serde::Serialize;

pub(crate) use self::truth::FEWEST_MEASURED;
pub(super) use self::truth::{Estimates, TrueDistances};
use crate::analysis::audit::Closeness;
use crate::puzzle::{Amount, AnyPuzzle, AnyState, Context, Error, HeuristicSource};
use crate::{Heuristic, Problem};

/// What an audit found, as `audit --format json` prints it. In it, an estimate or a distance of
/// `None` is a dead end.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(clippy::struct_excessive_bools, reason = "each is the answer to a question of its own")]
pub struct Report {
    /// The heuristic's name.
    pub heuristic: String,
    /// The name of the heuristic that it was compared with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<String>,
    /// How many states were checked.
    pub states: usize,
    /// For how many of them the true distance is known. For the others, the cost of any solution
    /// that was found is an upper bound.
    pub exact_distances: usize,
    /// Whether those are all that can be reached. A sample can only prove a heuristic wrong.
    pub exhaustive: bool,
    /// Whether enough distances are known for the heuristic to [pass](Self::status). If not, a check
    /// below that is `true` only means that no counterexample was found.
    pub conclusive: bool,
    /// Whether any of them leads to a goal. If none does, any estimate is admissible.
    pub solvable: bool,
    /// Whether no estimate is above the true distance.
    #[serde(skip)]
    pub admissible: bool,
    /// Whether no move lowers the estimate by more than it costs.
    #[serde(skip)]
    pub consistent: bool,
    /// Whether every goal's estimate is zero.
    #[serde(skip)]
    pub zero_at_goal: bool,
    #[serde(flatten)]
    answers: Answers,
    /// Whether no estimate is below the other heuristic's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dominates: Option<bool>,
    /// The same, telling a heuristic that is better from one that is only as good.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dominance: Option<Dominance>,
    /// The accuracy of the estimates.
    pub closeness: Option<Closeness>,
    /// The simplest board for each check that failed.
    pub counterexamples: Counterexamples,
    /// The simplest board whose estimate is above the other heuristic's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub higher: Option<Example>,
}

/// Three checks of a [`Report`] as JSON has them, where an inconclusive audit answers `null`.
#[derive(Clone, Debug, PartialEq, Serialize)]
struct Answers {
    admissible: Option<bool>,
    consistent: Option<bool>,
    zero_at_goal: Option<bool>,
}

/// How a heuristic's estimates compare with another's, on the states that were checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Dominance {
    /// None is lower, and some are higher.
    Strict,
    /// All are the same.
    Equal,
    /// Some are lower.
    None,
}

impl Dominance {
    pub(super) fn of(is_ever_lower: bool, is_ever_higher: bool) -> Self {
        match (is_ever_lower, is_ever_higher) {
            (true, _) => Self::None,
            (false, true) => Self::Strict,
            (false, false) => Self::Equal,
        }
    }
}

/// For each check of a [`Report`] that failed, the counterexample that is nearest a goal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Counterexamples {
    /// Its estimate is too high.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub admissible: Option<Example>,
    /// It is inconsistent on one [`step`](Example::step): h(n) > cost + h(n').
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consistent: Option<Example>,
    /// It is a goal, and its estimate is not zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub zero_at_goal: Option<Example>,
    /// Its estimate is below the other heuristic's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dominates: Option<Example>,
}

/// A board that shows something about a heuristic.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// How many of the states checked show the same.
    pub states: usize,
    /// The board, as its game draws it.
    pub board: String,
    /// The board itself.
    #[serde(skip)]
    pub state: AnyState,
    /// Its estimate.
    pub estimate: Option<Amount>,
    /// The cost of its cheapest solution.
    pub distance: Option<Amount>,
    /// Whether `distance` is exact. If not, it is the cost of the best solution that was found, or
    /// `None` if none was.
    pub exact: bool,
    /// The names of that solution's moves.
    pub moves: Option<Vec<String>>,
    /// The move that is inconsistent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<Step>,
    /// What the other heuristic says of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Rival>,
}

/// A move from an [`Example`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Its name.
    pub name: String,
    /// Its cost.
    pub cost: Amount,
    /// The board that it leads to.
    pub board: String,
    /// That board itself.
    #[serde(skip)]
    pub state: AnyState,
    /// That board's estimate.
    pub estimate: Option<Amount>,
}

/// The other heuristic's estimate for an [`Example`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rival {
    /// Its estimate.
    pub estimate: Option<Amount>,
}

/// The verdict of an audit. Consistency does not count, as A* that reopens nodes does not need it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// Every other check passed.
    Passed,
    /// There is a counterexample.
    Failed,
    /// No counterexample was found, but the sample is too small for that to mean anything.
    Inconclusive,
}

impl Status {
    /// Its name in JSON.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Inconclusive => "inconclusive",
        }
    }
}

impl Report {
    /// The verdict.
    #[must_use]
    pub fn status(&self) -> Status {
        match self.admissible && self.zero_at_goal && self.dominates != Some(false) {
            false => Status::Failed,
            true if self.conclusive => Status::Passed,
            true => Status::Inconclusive,
        }
    }

    /// Whether the verdict is [`Status::Passed`].
    #[must_use]
    pub fn passed(&self) -> bool {
        self.status() == Status::Passed
    }
}

/// Checks `heuristic` on every state that `puzzle` can reach, and whether it dominates `against`.
///
/// A space with more states than the context's node limit, or 600,000 if it has none, is sampled.
///
/// # Errors
/// If a heuristic does not suit the puzzle or fails, an estimate and its distance both reach 2^53,
/// or a limit is reached. [`Stop::Nodes`](crate::engine::Stop::Nodes) means that the space was too large, and no solution was
/// found to take a sample around.
pub fn audit(
    puzzle: &AnyPuzzle,
    heuristic: &HeuristicSource,
    against: Option<&HeuristicSource>,
    context: &Context,
) -> Result<Report, Error> {
    let context = context.with_limits(context.limits.started());
    let ready = |source| {
        let heuristic = puzzle.heuristic(source, &context)?;
        // A program that does not work at all is found out before the long part.
        heuristic.estimate(puzzle, &puzzle.start());
        heuristic.check().map(|()| (heuristic, source))
    };
    let (own, against) = (ready(heuristic)?, against.map(ready).transpose()?);
    let truth = TrueDistances::new(puzzle, heuristic, &context)?;
    let ask = |(heuristic, source)| truth.estimates(&heuristic, source, &context.limits);
    truth.report(&ask(own)?, against.map(ask).transpose()?.as_ref(), &context.limits)
}
