//! The mean work of each method for each solution length, as in Russell and Norvig's table for the 8-puzzle.

use std::collections::BTreeMap;

use super::{Section, branching_factor_of};
use crate::Cost;
use crate::lab::{Record, Verdict};

/// The puzzles whose best solution has one length.
pub(crate) struct Depth {
    pub(crate) length: usize,
    /// Whether all those solutions are proven optimal.
    pub(crate) is_proven: bool,
    pub(crate) puzzles: usize,
    /// One for each column of the section, unless that method has not run on all these puzzles.
    pub(crate) means: Vec<Option<Means>>,
}

/// The means of one method.
pub(crate) struct Means {
    /// The puzzles that it solved within its limits. If it has stopped on any, its means of nodes are lower bounds.
    pub(crate) solved: usize,
    /// The nodes expanded, and the nodes generated.
    pub(crate) nodes: [f64; 2],
    /// The effective branching factor of each of those counts, if it has solved all. The depth is the row's,
    /// so that a longer solution does not look like less work.
    pub(crate) branching_factors: [Option<f64>; 2],
}

impl Section<'_> {
    /// The rows by rising length. A puzzle that no method has solved is in none.
    pub(crate) fn by_depth(&self) -> Vec<Depth> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (_, cells) in &self.rows {
            let solutions = cells.iter().flatten().filter_map(|run| {
                Some((run.cost?.to_f64().sort_key(), !run.optimal, run.moves.as_ref()?.len()))
            });
            if let Some((_, is_unproven, length)) = solutions.min() {
                groups.entry(length).or_default().push((cells, is_unproven));
            }
        }
        let rows = groups.into_iter().map(|(length, group)| {
            let means = |column: usize| {
                let runs: Option<Vec<_>> = group.iter().map(|(cells, _)| cells[column]).collect();
                runs.filter(|runs| runs.iter().all(|run| run.status != Verdict::Invalid))
                    .map(|runs| Means::of(&runs, length))
            };
            Depth {
                length,
                is_proven: group.iter().all(|(_, is_unproven)| !is_unproven),
                puzzles: group.len(),
                means: (0..self.columns.len()).map(means).collect(),
            }
        });
        rows.collect()
    }
}

impl Means {
    fn of(runs: &[&Record], length: usize) -> Self {
        let is_solved = |run: &Record| run.moves.is_some() && run.limit.is_none();
        let counts: [fn(&Record) -> u64; 2] = [|run| run.expanded, |run| run.generated];
        let number = runs.len().to_f64();
        Self {
            solved: runs.iter().filter(|run| is_solved(run)).count(),
            nodes: counts
                .map(|count| runs.iter().map(|run| count(run).to_f64()).sum::<f64>() / number),
            branching_factors: counts.map(|count| {
                let factors = runs
                    .iter()
                    .map(|run| branching_factor_of(count(run), length).filter(|_| is_solved(run)));
                Some(factors.sum::<Option<f64>>()? / number)
            }),
        }
    }
}
