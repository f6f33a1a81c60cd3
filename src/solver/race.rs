//! Which search to run next, in a stage that chooses its algorithm or whose tables grow.
//!
//! The stage runs in rounds of growing effort. Each search begins again, and proves some lower bound.
//! A round belongs to the algorithm that is likely to prove the highest. The others get a small share, in
//! case that is wrong. Effort is counted in nodes, so the choices are the same on every machine.

use crate::Cost;
use crate::engine::Algorithm;
use crate::puzzle::{Backward, Efforts};

/// How many expansions of IDA* take as long as one of A*.
const ASTAR_COST: u64 = 8;
/// The same for bidirectional search, if each move is undone in one way.
const BIDIRECTIONAL_COST: u64 = 2;
/// Each round has at least this many times the effort of the last.
const GROWTH: u64 = 8;
/// It has at most this many times.
const MOST_GROWTH: u64 = 128;
/// Without tables, beginning again gains nothing. So a blind search that leads gets at least this much.
const LEAST_BLIND_EFFORT: u64 = 1 << 18;
/// An algorithm that does not lead gets this part of a round's effort.
const SIDE_SHARE: u64 = 32;

#[derive(Clone, Copy)]
struct Candidate {
    algorithm: Algorithm,
    node_cost: u64,
    /// It does not run with less effort than this.
    least_effort: u64,
    /// The effort of its last search, or 0.
    effort: u64,
    /// By how much that search raised the lower bound above the start's estimate.
    gain: f64,
    /// Whether a search with more effort would run out of memory again.
    is_out_of_memory: bool,
}

/// What to do next.
pub(super) enum Turn {
    /// Build the next larger tables.
    Grow,
    /// Run this algorithm for so many expansions, or to its end.
    Search(Algorithm, Option<u64>),
}

pub(super) struct Race {
    candidates: Vec<Candidate>,
    effort: u64,
    /// The index in `candidates` of the one whose round it is.
    leader: Option<usize>,
    is_new_round: bool,
}

impl Race {
    /// A race among all algorithms. The first round has `effort`.
    pub(super) fn of_all(Efforts { of_tables, backward }: Efforts, effort: u64) -> Self {
        let informed = |algorithm, own| Some((algorithm, own + of_tables, 0));
        let bidirectional = backward.map(|Backward { goals, tries }| {
            (Algorithm::Bidirectional, BIDIRECTIONAL_COST * tries, goals)
        });
        let all = [
            informed(Algorithm::AStar, ASTAR_COST),
            bidirectional,
            informed(Algorithm::IdaStar, 1),
        ];
        Self::new(all.into_iter().flatten(), effort)
    }

    /// Only the tables of `algorithm` grow.
    pub(super) fn of_one(algorithm: Algorithm, effort: u64) -> Self {
        Self::new([(algorithm, 1, 0)].into_iter(), effort)
    }

    /// Each candidate comes with the effort of one expansion, and the effort before the first.
    fn new(candidates: impl Iterator<Item = (Algorithm, u64, u64)>, effort: u64) -> Self {
        let candidate = |(algorithm, node_cost, to_begin)| Candidate {
            algorithm,
            node_cost,
            least_effort: to_begin + node_cost,
            effort: 0,
            gain: 0.0,
            is_out_of_memory: false,
        };
        Self {
            candidates: candidates.map(candidate).collect(),
            effort,
            leader: None,
            is_new_round: false,
        }
    }

    /// Whether `algorithm` searches without the tables.
    pub(super) fn is_blind(&self, algorithm: Algorithm) -> bool {
        algorithm == Algorithm::Bidirectional && self.candidates.len() > 1
    }

    /// `estimate` and `nodes_before_growth` are those of the present tables. It is `None` if no search is left.
    pub(super) fn next(&mut self, estimate: f64, nodes_before_growth: Option<u64>) -> Option<Turn> {
        loop {
            if self.is_new_round {
                let is_blind =
                    self.leader.is_some_and(|at| self.is_blind(self.candidates[at].algorithm));
                let with_tables = self.effort / if is_blind { SIDE_SHARE } else { 1 };
                if nodes_before_growth
                    .is_some_and(|nodes_before_growth| nodes_before_growth <= with_tables)
                {
                    return Some(Turn::Grow);
                }
                self.begin_round(estimate, nodes_before_growth)?;
            }
            for at in self.leader.into_iter().chain(0..self.candidates.len()) {
                let Candidate { algorithm, node_cost, effort: last, is_out_of_memory, .. } =
                    self.candidates[at];
                let leads = self.leader.is_none_or(|leader| leader == at);
                let effort = if leads { self.effort } else { self.effort / SIDE_SHARE };
                let is_due = effort > last && (leads || effort >= GROWTH * last);
                if is_due && !is_out_of_memory && effort >= self.candidates[at].least_effort {
                    self.candidates[at].effort = effort;
                    let is_last = nodes_before_growth.is_none() && self.left().count() == 1;
                    return Some(Turn::Search(algorithm, (!is_last).then_some(effort / node_cost)));
                }
            }
            self.is_new_round = true;
        }
    }

    /// The indices in `candidates` of those that can go on.
    fn left(&self) -> impl Iterator<Item = usize> {
        (0..self.candidates.len()).filter(|&at| !self.candidates[at].is_out_of_memory)
    }

    fn begin_round(&mut self, estimate: f64, nodes_before_growth: Option<u64>) -> Option<()> {
        self.effort = self.effort.checked_mul(GROWTH)?;
        let find = |algorithm| self.left().find(|&at| self.candidates[at].algorithm == algorithm);
        let gain = |at: usize| self.candidates[at].gain;
        // An IDA* that has not finished one iteration may be meeting the same states again and again.
        let tree = find(Algorithm::IdaStar).filter(|&tree| {
            find(Algorithm::AStar).is_none_or(|graph| gain(tree) > 0.0 && gain(tree) >= gain(graph))
        });
        let informed =
            tree.or(self.left().find(|&at| !self.is_blind(self.candidates[at].algorithm)));
        let blind = find(Algorithm::Bidirectional).filter(|&blind| {
            informed.is_none_or(|at| self.likely_gain(blind) > estimate + self.likely_gain(at))
        });
        let leader = blind.or(informed)?;
        let effort = if blind.is_some() { Some(LEAST_BLIND_EFFORT) } else { nodes_before_growth };
        self.effort = effort
            .unwrap_or(0)
            .clamp(self.effort, self.effort.saturating_mul(MOST_GROWTH / GROWTH));
        (self.leader, self.is_new_round) = (Some(leader), false);
        Some(())
    }

    /// The nodes of a search grow exponentially with its bound, so its gain grows with their logarithm.
    fn likely_gain(&self, at: usize) -> f64 {
        let Candidate { node_cost, effort, gain, .. } = self.candidates[at];
        let log = |effort: u64| (effort / node_cost).max(2).ilog2().to_f64();
        gain * log(self.effort) / log(effort)
    }

    /// Notes what the search of `algorithm` gained, and whether it ran out of memory.
    pub(super) fn note(&mut self, algorithm: Algorithm, gain: f64, is_out_of_memory: bool) {
        for candidate in
            self.candidates.iter_mut().filter(|candidate| candidate.algorithm == algorithm)
        {
            (candidate.gain, candidate.is_out_of_memory) = (gain, is_out_of_memory);
        }
    }
}
