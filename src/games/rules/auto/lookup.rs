//! Reading all tables for one state.
//!
//! Each index is a sum with one term for each place. So one pass over the places adds up a row of terms
//! for each, and gives all indices at once.

use std::sync::Arc;

use super::choice::Sums;
use super::factor::Factor;
use super::factors::Factors;
use super::table::DEAD_END;
use crate::games::rules::operator::Value;
use crate::games::rules::system::{MOST_VALUES, System};
use crate::machine::prefetch;

const LANES: usize = 8;

/// Numbers that are added side by side.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
pub struct Lanes([u32; LANES]);

impl Lanes {
    #[inline(always)]
    fn with(self, other: &Self, join: impl Fn(u32, u32) -> u32) -> Self {
        Self(std::array::from_fn(|lane| join(self.0[lane], other.0[lane])))
    }
}

/// A row for each value. One more keeps the rows of different places apart in the processor's cache.
type Terms = [Lanes; MOST_VALUES + 1];

#[derive(Debug)]
pub(super) struct Lookup {
    places: usize,
    /// The terms of each place for the first lanes, then for the next, and so on.
    terms: Vec<Terms>,
    /// The first lanes are the indices of the tables. Each begins at its table's first entry.
    first: Vec<Lanes>,
    /// For each table, all ones if the next is added to it, and zero if it ends a sum.
    goes_on: Vec<u32>,
    /// The other lanes are for factors whose number has to be looked up.
    others: Vec<Other>,
}

#[derive(Debug)]
struct Other {
    factor: Arc<Factor>,
    /// The tables that have it, and its stride in each.
    uses: Vec<(usize, u32)>,
}

impl Lookup {
    #[allow(clippy::cast_possible_truncation, reason = "the tables have under 2^32 entries")]
    pub(super) fn new(system: &System, factors: &Factors, sums: &Sums) -> Self {
        let places = system.places();
        let goes_on = sums
            .iter()
            .flat_map(|sum| (1..=sum.len()).map(|at| if at < sum.len() { u32::MAX } else { 0 }));
        let (terms, first, others) = (Vec::new(), Vec::new(), Vec::new());
        let mut lookup = Self { places, terms, first, goes_on: goes_on.collect(), others };
        lookup.make_lane(0);
        let mut offset = 0;
        for (table, pattern) in sums.iter().flatten().enumerate() {
            lookup.make_lane(table);
            lookup.first[table / LANES].0[table % LANES] = offset as u32;
            offset += pattern.size(factors);
            for (&number, (factor, stride)) in pattern.factors.iter().zip(pattern.strides(factors))
            {
                let (uses, shared) = (vec![(table, stride as u32)], &factors.all[number]);
                match lookup.others.iter_mut().find(|other| Arc::ptr_eq(&other.factor, shared)) {
                    Some(other) => other.uses.extend(uses),
                    None if factor.numbering.by_sum.is_none() => {
                        lookup.add(table, factor, stride as u32);
                    }
                    None => {
                        lookup.add(lookup.goes_on.len() + lookup.others.len(), factor, 1);
                        lookup.others.push(Other { factor: shared.clone(), uses });
                    }
                }
            }
        }
        lookup
    }

    fn make_lane(&mut self, lane: usize) {
        let rows = self.first.len().max(lane / LANES + 1);
        self.first.resize(rows, Lanes::default());
        self.terms.resize(rows * self.places, [Lanes::default(); _]);
    }

    fn add(&mut self, lane: usize, factor: &Factor, stride: u32) {
        self.make_lane(lane);
        for &(place, values, weight) in &factor.numbering.terms {
            for value in values.iter() {
                self.terms[lane / LANES * self.places + place][usize::from(value)].0
                    [lane % LANES] += weight * stride;
            }
        }
    }

    /// For how many tables it takes about `bytes`.
    pub(super) fn most_tables(system: &System, bytes: usize) -> usize {
        LANES * (bytes / (system.places() * size_of::<Terms>())).max(1)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.terms[..])
    }

    /// About how many expansions of IDA* with few tables take as long as the reading that it adds to one.
    pub(super) fn node_cost(&self) -> usize {
        self.first.len().saturating_sub(1) + self.others.len() / 2
    }

    /// The greatest sum of entries, or `None` for a dead end.
    #[inline]
    pub(super) fn read(&self, entries: &[u8], state: &[Value]) -> Option<u32> {
        self.read_from(entries, self.lanes(0, state), state)
    }

    /// The same, if the first lanes of `state` are known.
    #[inline(always)]
    pub(super) fn read_from(&self, entries: &[u8], first: Lanes, state: &[Value]) -> Option<u32> {
        if self.first.len() == 1 && self.others.is_empty() {
            self.greatest_sum(entries, &first.0)
        } else {
            self.read_many(entries, first, state)
        }
    }

    fn read_many(&self, entries: &[u8], first: Lanes, state: &[Value]) -> Option<u32> {
        let rows = (0..self.first.len())
            .map(|row| if row == 0 { first } else { self.lanes(row, state) }.0);
        let mut lanes: smallvec::SmallVec<[_; 4]> = rows.collect();
        let (indices, sums) = lanes.as_flattened_mut().split_at_mut(self.goes_on.len());
        for (Other { factor, uses }, sum) in self.others.iter().zip(sums) {
            let number = factor.numbering.by_sum.as_ref().and_then(|numbers| numbers.get(sum));
            for &(table, stride) in uses {
                indices[table] =
                    indices[table].wrapping_add(number.map_or(0, |&it| u32::from(it)) * stride);
            }
        }
        self.greatest_sum(entries, indices)
    }

    #[inline]
    pub(super) fn lanes(&self, row: usize, state: &[Value]) -> Lanes {
        let terms = self.terms[row * self.places..][..self.places].iter().zip(state);
        terms.fold(self.first[row], |sum, (terms, &value)| {
            sum.with(&terms[usize::from(value)], u32::wrapping_add)
        })
    }

    /// The first lanes after a move that has written `places`.
    #[inline(always)]
    pub(super) fn updated(
        &self,
        mut lanes: Lanes,
        places: &[usize],
        [old, new]: [&[Value]; 2],
    ) -> Lanes {
        for &place in places {
            let terms = &self.terms[place];
            lanes = lanes.with(&terms[usize::from(new[place])], u32::wrapping_add);
            lanes = lanes.with(&terms[usize::from(old[place])], u32::wrapping_sub);
        }
        lanes
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, entries: &[u8], first: Lanes) {
        for (&index, _) in first.0.iter().zip(&self.goes_on) {
            entries.get(index as usize).map(prefetch);
        }
    }

    #[inline(always)]
    fn greatest_sum(&self, entries: &[u8], indices: &[u32]) -> Option<u32> {
        let (mut sum, mut greatest) = (0, 0);
        for (&index, goes_on) in indices.iter().zip(&self.goes_on) {
            // Only a state that the start cannot reach has an index outside the tables.
            let entry = entries.get(index as usize).map_or(0, |&entry| entry);
            (entry != DEAD_END).then_some(())?;
            sum += u32::from(entry);
            (greatest, sum) = (greatest.max(sum), sum & goes_on);
        }
        Some(greatest)
    }
}
