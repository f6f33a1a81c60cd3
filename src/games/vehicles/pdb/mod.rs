//! The `pdb` heuristic for vehicles: exact distances on boards with fewer vehicles.

mod pattern;
mod table;

use self::pattern::Pattern;
use super::better::Better;
use super::rules::Jam;
use super::words::Words;
use crate::Heuristic;
use crate::engine::{Limits, Stop};
use crate::heuristic::Guarantee;

/// A pattern takes no more vehicles once it would have this many states.
pub(super) const MOST_STATES: usize = 200_000;

/// The sum of the exact distances in two patterns, or `better` where that is greater.
///
/// It is admissible. Taking vehicles away only frees cells, so a real solution also solves each
/// pattern. A vehicle that is in both moves for free in the second, so no move counts twice. Like
/// `better`, it is not consistent.
pub(super) struct PatternDatabase<W> {
    patterns: [Pattern<W>; 2],
    better: Better,
}

impl<W: Words> Heuristic<Jam<W>> for PatternDatabase<W> {
    type Memo = ();

    fn estimate(&self, jam: &Jam<W>, state: &W) -> Option<u32> {
        let [first, second] = &self.patterns;
        // The two entries load while `better` is worked out.
        let projected = (first.project(state), second.project(state));
        let better = self.better.estimate(jam, state)?;
        Some(better.max(first.distance(projected.0)? + second.distance(projected.1)?))
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Admissible
    }
}

impl<W: Words> PatternDatabase<W> {
    /// Each pattern has at most `most` states.
    pub(super) fn new(jam: &Jam<W>, most: usize, limits: &Limits) -> Result<Self, Stop> {
        let mut pays = vec![true; jam.layout.vehicles.len()];
        let (first, is_complete) = grow(jam, &pays, most, limits)?;
        for &vehicle in &first.kept {
            pays[vehicle] = false;
        }
        // If nothing else is in the first board's way, a second has little to add.
        let (second, _) = grow(jam, &pays, if is_complete { 0 } else { most }, limits)?;
        Ok(Self { patterns: [first, second], better: Better::new(jam) })
    }
}

/// Finds the important vehicles. It solves the board of the target alone, adds the first vehicle
/// that stands in that solution's way, and so on, until the board would have over `most` states.
/// Returns the board, and whether its solution has nothing in its way.
fn grow<W: Words>(
    jam: &Jam<W>,
    pays: &[bool],
    most: usize,
    limits: &Limits,
) -> Result<(Pattern<W>, bool), Stop> {
    let (layout, owners) = (&jam.layout, jam.layout.owners());
    let alone = Pattern::solve(jam, vec![layout.target], pays, usize::MAX, limits)?;
    let mut pattern = alone.expect("one vehicle has few states");
    loop {
        let in_the_way = pattern.swept_cells(limits)?.into_iter().filter_map(|cell| owners[cell]);
        let left_out = in_the_way.filter(|vehicle| !pattern.kept.contains(vehicle));
        let Some(next) = left_out.min_by_key(|&vehicle| !pays[vehicle]) else {
            return Ok((pattern, true));
        };
        match Pattern::solve(jam, [&pattern.kept[..], &[next]].concat(), pays, most, limits)? {
            Some(larger) => pattern = larger,
            None => return Ok((pattern, false)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Space;

    /// At full size one table holds all of a 6x6 board, so only smaller ones are really added up.
    #[test]
    fn two_partial_tables_are_admissible() {
        let board = "AB---C\nABD--C\nXXD-EF\nGHHIEF\nGJJIKK\nGLLLMM";
        for (metric, most) in [("steps", 30), ("steps", 300), ("slides", 30), ("slides", 300)] {
            let jam = Jam::parse(board, metric);
            let pdb = PatternDatabase::new(&jam, most, &Limits::default()).unwrap();
            assert!(pdb.patterns[1].kept.len() > 1, "the second table is in use");
            let space = Space::enumerate(&jam, &Limits::default()).unwrap();
            assert!(space.distance(0).is_some());
            assert!(space.guarantee_of(&jam, &pdb) >= Guarantee::Admissible);
        }
    }
}
