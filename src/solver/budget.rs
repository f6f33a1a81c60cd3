//! Each stage's part of the user's limits.

use std::time::Duration;

use web_time::Instant;

use super::PlannedSearch;
use crate::engine::{Algorithm, Limits};
use crate::puzzle::AnyPuzzle;

/// How long `anytime` runs when it has neither a time limit nor a node limit.
const ANYTIME_TIMEOUT: Duration = Duration::from_secs(10);
/// The same for a search that nothing else may end: `annealing`, or an incomplete search of a puzzle that is known
/// to be unsolvable. It is in nodes, so that the result is the same on every machine.
const DEFAULT_NODES: u64 = 100_000;
/// The part of a time limit for the stages before `anytime`. It is less than half, because a large
/// search takes time to free its memory, and `anytime` must still get half.
const EXACT_SHARE: f64 = 0.45;

/// The user's limits, with the clock running.
pub(super) struct Budget {
    pub(super) whole: Limits,
    /// When the stages before `anytime` must end.
    exact_deadline: Option<Instant>,
    /// Whether `anytime` is the stage that proves this puzzle's optimum.
    has_restatement: bool,
    is_unsolvable: bool,
}

/// The limits of one stage. A node limit includes the expansions of the earlier stages.
pub(super) struct StageLimits {
    pub(super) search: Limits,
    /// For building its heuristic.
    pub(super) heuristic: Limits,
    /// Like `search`, without a time that the user did not ask for.
    pub(super) without_default_time: Limits,
}

impl Budget {
    pub(super) fn new(puzzle: &AnyPuzzle, whole: Limits) -> Self {
        let now = Instant::now();
        let exact_deadline = (whole.deadline)
            .map(|deadline| now + deadline.saturating_duration_since(now).mul_f64(EXACT_SHARE));
        let has_restatement = exact_deadline.is_some() && puzzle.inner.restatement().is_some();
        Self {
            whole,
            exact_deadline,
            has_restatement,
            is_unsolvable: puzzle.inner.why_unsolvable().is_some(),
        }
    }

    /// Whether there is a time limit, and one of the `later` stages is `anytime`.
    pub(super) fn keeps_time_for(&self, later: &[PlannedSearch]) -> bool {
        self.exact_deadline.is_some() && later.iter().any(is_anytime)
    }

    /// The limits of `stage`, which begins after `spent` expansions.
    pub(super) fn for_stage(
        &self,
        stage: &PlannedSearch,
        later: &[PlannedSearch],
        spent: u64,
    ) -> StageLimits {
        let Limits { deadline, max_nodes, .. } = self.whole;
        let algorithm = stage.method.algorithm;
        let may_not_end = algorithm == Algorithm::Annealing
            || (self.is_unsolvable && !algorithm.info().is_complete);
        let nodes = match (stage.max_nodes, later.first()) {
            // The clock ends the last exact stage, so it needs no node limit.
            (_, Some(next)) if deadline.is_some() && is_anytime(next) && !self.has_restatement => {
                None
            }
            // A stage that usually ends by the clock leaves half of a node limit to the next.
            (None, Some(_)) if deadline.is_none() && stage.usual_time.is_some() => {
                max_nodes.map(|most| most.saturating_sub(spent) / 2)
            }
            _ if may_not_end && deadline.is_none() => {
                stage.max_nodes.or(max_nodes).or(Some(DEFAULT_NODES))
            }
            (nodes, _) => nodes,
        };
        let mut limits = self.whole.clone();
        limits.max_nodes =
            max_nodes.into_iter().chain(nodes.map(|it| it.saturating_add(spent))).min();
        let is_endless = is_anytime(stage) && deadline.is_none() && limits.max_nodes.is_none();
        let has_users_limit = deadline.is_some() || max_nodes.is_some();
        let default_time =
            stage.usual_time.filter(|_| !has_users_limit).or(is_endless.then_some(ANYTIME_TIMEOUT));

        let mut search =
            default_time.map_or(limits.clone(), |time| limits.clone().timeout(time).started());
        let mut heuristic = search.remaining(spent, None);
        if self.keeps_time_for(later) {
            if !is_anytime(stage) || stage.max_nodes.is_some() {
                (search.deadline, limits.deadline) = (self.exact_deadline, self.exact_deadline);
            }
            // A table that all later stages need may take their time too.
            if later.iter().any(|other| other.heuristic.name() != stage.heuristic.name()) {
                heuristic.deadline = self.exact_deadline;
            }
        }
        StageLimits { search, heuristic, without_default_time: limits }
    }
}

pub(super) fn is_anytime(stage: &PlannedSearch) -> bool {
    stage.method.algorithm == Algorithm::Anytime
}

/// Whether `limits` allow more work after `spent` expansions.
pub(super) fn has_room(limits: &Limits, spent: u64) -> bool {
    limits.check().is_ok() && limits.max_nodes != Some(spent)
}

/// One of `parts` equal parts of the nodes and the time that are left in `limits`.
pub(super) fn divided(mut limits: Limits, parts: u32) -> Limits {
    limits.max_nodes = limits.max_nodes.map(|nodes| nodes / u64::from(parts));
    limits.timeout =
        limits.deadline.map(|end| end.saturating_duration_since(Instant::now()) / parts);
    limits
}
