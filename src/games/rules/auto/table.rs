//! The tables of some patterns: for each relaxed state, its distance from a goal.
//!
//! The bytes are the tables one after another, and then the step, in four bytes, little-endian. An entry
//! is a distance, divided by the step and rounded down.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use super::factors::Factors;
use super::pattern::{Moves, Pattern};
use crate::engine::{Limits, Stop};
use crate::games::cells::bits;
use crate::machine::large_vec;
use crate::{Cost, Decimal};

/// The entry of a state from which no goal can be reached.
pub(super) const DEAD_END: u8 = u8::MAX;
/// The limits are checked after this many states.
const STATES_A_CHECK: usize = 1 << 14;
/// At most so many states are expanded before their predecessors are queued.
const BATCH: usize = 256;
/// Larger costs are scaled down, so that a path of a million moves fits in 32 bits.
const GREATEST_COST: f64 = 4096.0;
/// Where costs must be scaled down, each counts as at most this many times the median.
const MOST_TIMES_MEDIAN: f64 = 64.0;
/// With a larger cost, the distances are not expected to fit in a byte.
const GREATEST_SHORT_COST: u32 = 16;

/// The costs of the operators, as small whole numbers. None is more than its true cost.
pub(super) struct Costs {
    pub(super) whole: Vec<u32>,
    /// What 1 stands for, in millionths.
    pub(super) unit: f64,
}

impl Costs {
    #[allow(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it rounds down")]
    pub(super) fn new(factors: &Factors) -> Self {
        let millionths = |&(_, Decimal(cost)): &(usize, Decimal)| {
            let near = (cost.min(1e9) * 1e6).round();
            if near / 1e6 > cost { near - 1.0 } else { near }
        };
        let mut all: Vec<_> = factors.rules.iter().map(millionths).collect();
        let divisor = |costs: &[f64]| {
            let common = costs.iter().fold(0.0, |mut divisor, &(mut rest)| {
                while rest > 0.0 {
                    (divisor, rest) = (rest, divisor % rest);
                }
                divisor
            });
            f64::max(common, 1.0)
        };
        let scale = |costs: &[f64]| {
            (costs.iter().copied().fold(1.0, f64::max) / divisor(costs) / GREATEST_COST).ceil()
        };
        if scale(&all) > 1.0 {
            // A few very large costs must not leave all others rounded down to nothing.
            let mut positive: Vec<_> = all.iter().copied().filter(|&cost| cost > 0.0).collect();
            positive.sort_unstable_by(f64::total_cmp);
            let most = positive[positive.len() / 2] * MOST_TIMES_MEDIAN;
            all = all.into_iter().map(|cost| cost.min(most)).collect();
        }
        let unit = divisor(&all) * scale(&all);
        Self { whole: all.iter().map(|cost| (cost / unit) as u32).collect(), unit }
    }

    /// Whether the distances are expected to fit in a byte. Otherwise building takes five bytes an entry.
    pub(super) fn are_short(&self) -> bool {
        self.whole.iter().all(|&cost| cost <= GREATEST_SHORT_COST)
    }
}

/// The tables of `patterns`. `name` is for the progress line.
pub(super) fn build(
    patterns: &[&Pattern],
    factors: &Factors,
    limits: &Limits,
    name: Option<&str>,
) -> Result<Vec<u8>, Stop> {
    let costs = Costs::new(factors);
    let is_short = costs.are_short();
    let builder = Builder { patterns, factors, costs: costs.whole, limits, name };
    let size: usize = patterns.iter().map(|pattern| pattern.size(factors)).sum();
    let mut lease = limits.budget().lease();
    lease.resize(size)?;
    let mut bytes = large_vec(size + size_of::<u32>(), || DEAD_END)?;
    let step = match if is_short { builder.fill(&mut bytes) } else { Err(Stop::Overflow) } {
        Err(Stop::Overflow) => {
            lease.resize(size * (1 + size_of::<u32>()))?;
            let mut distances = large_vec(size, || u32::MAX)?;
            builder.fill(&mut distances)?;
            let greatest = distances.iter().filter(|&&it| it != u32::MAX).max();
            let step = greatest.map_or(1, |greatest| greatest / u32::from(DEAD_END) + 1);
            for (entry, distance) in bytes.iter_mut().zip(distances) {
                *entry = u8::try_from(distance / step)
                    .ok()
                    .filter(|_| distance != u32::MAX)
                    .unwrap_or(DEAD_END);
            }
            step
        }
        result => result.map(|()| 1)?,
    };
    bytes[size..].copy_from_slice(&step.to_le_bytes());
    Ok(bytes)
}

/// The entries, and what they were divided by.
pub(super) fn split(bytes: &[u8]) -> (&[u8], u32) {
    bytes
        .split_last_chunk()
        .map_or((&[], 1), |(entries, step)| (entries, u32::from_le_bytes(*step)))
}

/// The mean distance in each table that was built, without dead ends.
pub(super) fn means(patterns: &[&Pattern], factors: &Factors, bytes: &[u8]) -> Vec<f64> {
    let (mut rest, step) = split(bytes);
    let mean = |pattern: &&Pattern| {
        let entries = rest.split_off(..pattern.size(factors)).unwrap_or_default();
        let alive = entries.iter().filter(|&&entry| entry != DEAD_END);
        let (count, sum) = alive.fold((0, 0), |(count, sum), &it| (count + 1, sum + u64::from(it)));
        f64::from(step) * sum.to_f64() / u64::max(count, 1).to_f64()
    };
    patterns.iter().map(mean).collect()
}

/// A type for distances.
trait Distance: Copy + Into<u32> + Send {
    /// Every distance is less. It marks a state that has not been reached.
    const UNREACHED: u32;

    fn of(distance: u32) -> Self;
}

impl Distance for u8 {
    const UNREACHED: u32 = DEAD_END as u32;

    #[inline]
    fn of(distance: u32) -> Self {
        distance.to_le_bytes()[0]
    }
}

impl Distance for u32 {
    const UNREACHED: u32 = Self::MAX;

    #[inline]
    fn of(distance: u32) -> Self {
        distance
    }
}

struct Builder<'a> {
    patterns: &'a [&'a Pattern],
    factors: &'a Factors,
    costs: Vec<u32>,
    limits: &'a Limits,
    name: Option<&'a str>,
}

impl Builder<'_> {
    /// Fills each pattern's part of `entries`, on as many threads as there are to spare.
    fn fill<D: Distance>(&self, mut entries: &mut [D]) -> Result<(), Stop> {
        let (size, done, failure) = (entries.len(), AtomicUsize::new(0), OnceLock::new());
        let mut part = |pattern: &Pattern| entries.split_off_mut(..pattern.size(self.factors));
        let jobs: Vec<_> = self.patterns.iter().filter_map(|&it| Some((it, part(it)?))).collect();
        let jobs = Mutex::new(jobs.into_iter());
        let check = |states| {
            let done = (done.fetch_add(states, Relaxed) + states).to_f64() / size.to_f64();
            self.name
                .map_or_else(|| self.limits.check(), |name| self.limits.building(name, done))?;
            failure.get().copied().map_or(Ok(()), Err)
        };
        let work = || {
            let Some((pattern, table)) = jobs.lock().ok().and_then(|mut jobs| jobs.next()) else {
                return false;
            };
            self.search(pattern, table, &check).map_err(|stop| failure.set(stop)).is_ok()
        };
        // Starting a thread takes longer than filling small tables.
        if size < STATES_A_CHECK {
            while work() {}
        } else {
            self.limits.share_work(work);
        }
        failure.into_inner().map_or(Ok(()), Err)
    }

    /// Uniform-cost search, backwards from the goals. `check` takes the entries dealt with since its last call.
    fn search<D: Distance>(
        &self,
        pattern: &Pattern,
        table: &mut [D],
        check: &(impl Fn(usize) -> Result<(), Stop> + Sync),
    ) -> Result<(), Stop> {
        let moves = Moves::new(pattern, self.factors, &self.costs);
        let (mut lease, mut unreported) = (self.limits.budget().lease(), table.len());
        for (number, goal) in pattern.goals(self.factors).iter().enumerate() {
            pattern.indices(self.factors, goal, |index| table[index] = D::of(0));
            if number % BATCH == BATCH - 1 {
                check(0)?;
            }
        }
        let count = table.iter().filter(|&&entry| entry.into() == 0).count();
        lease.resize(count * size_of::<u32>())?;
        let mut goals = Vec::new();
        goals.try_reserve_exact(count)?;
        goals.extend((0..).zip(&*table).filter(|it| (*it.1).into() == 0).map(|it: (u32, _)| it.0));

        // The states at each distance wait in one of these buckets, which are used in a circle.
        let greatest_cost = self.costs.iter().copied().max().unwrap_or(0);
        let mut buckets = vec![Vec::new(); (greatest_cost as usize + 1).next_power_of_two()];
        let (last, mut distance, mut unchecked) = (buckets.len() - 1, 0, 0);
        let (mut found, mut marks) =
            (vec![(0, 0); moves.len() + BATCH], vec![0; table.len().div_ceil(64)]);
        buckets[0] = goals;
        while let Some(skip) =
            (0..=greatest_cost).find(|skip| !buckets[(distance + skip) as usize & last].is_empty())
        {
            distance += skip;
            if distance >= D::UNREACHED.saturating_sub(2 * greatest_cost) {
                return Err(Stop::Overflow);
            }
            let mut states = std::mem::take(&mut buckets[distance as usize & last]);
            sort(&mut states, &mut marks);
            let mut rest = &states[..];
            while !rest.is_empty() {
                let (taken, lowered) = expand(table, &moves, rest, distance, &mut found);
                (rest, unchecked) = (&rest[taken..], unchecked + taken);
                for &(index, cost) in &found[..lowered] {
                    buckets[(distance + cost) as usize & last].push(index);
                }
                if unchecked >= STATES_A_CHECK {
                    let waiting: usize = buckets.iter().chain([&states]).map(Vec::capacity).sum();
                    lease.resize(2 * waiting * size_of::<u32>() + size_of_val(&marks[..]))?;
                    let reported = unreported.min(std::mem::take(&mut unchecked));
                    unreported -= reported;
                    check(reported)?;
                }
            }
        }
        check(unreported)
    }
}

/// Sorts a long list of different indices, so that their predecessors are near each other in memory. `marks`
/// has a bit for each index, and is all zeros before and after.
#[allow(clippy::cast_possible_truncation, reason = "a table has under 2^32 entries")]
fn sort(indices: &mut Vec<u32>, marks: &mut [u64]) {
    if indices.len() > marks.len() / 16 {
        indices.drain(..).for_each(|index| marks[index as usize / 64] |= 1 << (index % 64));
        for (at, word) in marks.iter_mut().enumerate() {
            indices.extend(bits(std::mem::take(word)).map(|bit| (64 * at + bit) as u32));
        }
    }
}

/// Expands the first of `states` that are still at `distance`, until it has lowered a batch of entries. It
/// writes the index of each to `found`, with the cost of the move. It returns how many it took, and wrote.
#[inline(never)]
fn expand<D: Distance>(
    table: &mut [D],
    moves: &Moves,
    states: &[u32],
    distance: u32,
    found: &mut [(u32, u32)],
) -> (usize, usize) {
    let (mut taken, mut lowered) = (0, 0);
    for &index in states.iter().take(BATCH) {
        if lowered >= BATCH {
            break;
        } else if table[index as usize].into() == distance {
            moves.undo(index, |before, cost| {
                let entry = &mut table[before as usize];
                let (old, new) = ((*entry).into(), distance + cost);
                // No branch depends on the entry, so the processor need not wait for it.
                (*entry, found[lowered]) = (D::of(new.min(old)), (before, cost));
                lowered += usize::from(new < old);
            });
        }
        taken += 1;
    }
    (taken, lowered)
}
