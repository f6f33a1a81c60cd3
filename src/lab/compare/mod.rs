//! Experiments: several methods on several puzzles.
//!
//! An [`Experiment`] runs them, and a [`Comparison`] arranges their [`Record`]s, which may also
//! come from files by [`read_results`].
//!
//! ```
//! use std::ops::ControlFlow;
//! use puzzle_search::lab::compare::{Comparison, Experiment};
//! use puzzle_search::puzzle::{Context, Input, Setup};
//!
//! let (catalog, setup) = (puzzle_search::games::catalog(), Setup::default());
//! let inputs = [Input::open("puzzles/traffic00.txt")].into_iter();
//! let jobs = puzzle_search::lab::jobs(&catalog, None, &setup, inputs);
//!
//! let mut comparison = Comparison::new(&catalog);
//! Experiment::default().run(jobs, &Context::default(), |run| {
//!     comparison.add(run.record());
//!     ControlFlow::Continue(())
//! })?;
//! assert!(comparison.records().all(|record| record.optimal));
//! # Ok::<(), puzzle_search::puzzle::Error>(())
//! ```

mod by_depth;
mod comparison;
mod experiment;
mod results;

pub use comparison::{Added, Comparison};
pub use experiment::Experiment;
pub use results::{Entry, read_results};

pub(crate) use by_depth::{Depth, Means};
pub(crate) use comparison::Section;

use super::Record;
use crate::Cost;

/// The effective branching factor of a run that found a solution of at least one move.
///
/// It is the `b` of a uniform tree that is as deep as the solution is long, and has as many nodes
/// below its root as the run expanded: `expanded = b + b² + ... + b^moves`. A search that never
/// leaves the solution has 1.
#[must_use]
pub fn branching_factor(record: &Record) -> Option<f64> {
    branching_factor_of(record.expanded, record.moves.as_ref()?.len())
}

fn branching_factor_of(nodes: u64, depth: usize) -> Option<f64> {
    let depth = (depth > 0).then_some(depth.to_f64())?;
    let nodes = nodes.to_f64();
    let tree = |b: f64| match b - 1.0 {
        0.0 => depth,
        growth => b * (depth * b.ln()).exp_m1() / growth,
    };
    // The tree grows with `b`, so bisection finds it.
    let (mut low, mut high) = (0.0, nodes);
    while high - low > 1e-9 * high {
        let middle = f64::midpoint(low, high);
        if tree(middle) < nodes { low = middle } else { high = middle }
    }
    Some(high)
}
