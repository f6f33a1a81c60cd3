//! The heuristic `auto`: pattern databases that are chosen from the rules.
//!
//! `factors` splits the puzzle into small parts. `choice` joins some of them into each `pattern`. `table`
//! finds each pattern's distances, `lookup` reads them, and `explain` says what they are.

#![allow(clippy::inline_always, reason = "IDA* is much faster with its whole step inlined")]

mod choice;
mod explain;
mod factor;
mod factors;
mod lookup;
mod pattern;
mod table;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, PoisonError};

use ahash::AHashMap;

use self::choice::{Chooser, Plan, Sums, entries};
use self::factor::{Factor, Part};
pub(super) use self::factors::Factors;
use self::lookup::{Lanes, Lookup};
use self::pattern::Pattern;
use self::table::{Costs, DEAD_END};
use super::system::{System, fingerprint};
use super::vector::Vector;
use super::{Rules, pruning};
use crate::engine::{Lease, Limits, Stop};
use crate::games::lease;
use crate::heuristic::Guarantee;
use crate::pdb::Automaton;
use crate::puzzle::{Context, Efforts, Error, Growing, Relaxation, Table};
use crate::{Cost, Decimal, Heuristic};

/// The sizes through which the tables grow. Small tables are outgrown early, because all puzzles of a game
/// share the next ones.
const LEVELS: [Level; 5] = [
    Level { entries: 1 << 13, plan_from: 0, nodes: Some(4_000) },
    Level { entries: 1 << 17, plan_from: 1, nodes: Some(32_000) },
    Level { entries: 1 << 21, plan_from: 1, nodes: Some(400_000) },
    Level { entries: 1 << 25, plan_from: 2, nodes: Some(400_000_000) },
    Level { entries: 1 << 29, plan_from: 2, nodes: None },
];
/// From this level on, an automaton of this effort takes a small part of the time of the tables.
const FIRST_LEVEL_WITH_AUTOMATON: usize = 3;
const AUTOMATON_EFFORT: usize = 1 << 24;
/// About the most that it takes to build.
const AUTOMATON_BYTES: usize = 64 << 20;
/// Tables with fewer entries in all are quicker to build than to read from a file.
const LEAST_SAVED: usize = 1 << 20;
const MOST_ENTRIES: usize = 3 << 29;
/// The tables take at most this part of the memory. Building them takes more, and so does the search.
const MEMORY_SHARE: usize = 4;
/// A sum of so many tables is no good guide for `anytime`.
const MANY_TABLES: usize = 5;
/// Its tables have at most so many entries times operators, so that they take about a second.
const MOST_MOVES_FOR_ANYTIME: usize = 1 << 29;
/// How the name of a table begins. The number is the version of its layout.
const NAME: &str = "rules-1-";

struct Level {
    /// The most entries of one table.
    entries: usize,
    /// The level at which the plans for it are compared.
    plan_from: usize,
    /// After so many expansions, the next level is built.
    nodes: Option<u64>,
}

/// Pattern databases that are chosen from the rules.
///
/// Each table holds the exact distances of a relaxed problem, in which only some values are told apart,
/// or only some places are kept. Every move of the puzzle is a move there too, so the table is consistent.
/// Tables are summed only if no two of them count the same move, so their sum is consistent too. If the
/// costs or the distances are too large for a table, they are rounded down, and the heuristic is only admissible.
///
/// It is for the puzzle that it was made for.
#[derive(Debug)]
pub struct Auto {
    system: Arc<System>,
    level: usize,
    sums: Sums,
    lookup: Lookup,
    tables: Table,
    /// Prunes sequences of moves, in a search that is long enough to repay it.
    automaton: Option<Automaton>,
    /// Whether the tables are too large for the processor's cache.
    is_large: bool,
    /// What 1 in a table stands for, in millionths.
    unit: f64,
    guarantee: Guarantee,
    /// Whether some goal agrees with what the factors can reach.
    has_goal: bool,
    /// Whether its one sum is really two, of which it takes the mean.
    is_mean: bool,
    /// The memory of the factors and of `lookup`.
    _lease: Lease,
}

type Plans = Arc<[Plan]>;

/// What the puzzles of one game share. No result depends on it.
#[derive(Debug, Default)]
pub(super) struct Shared {
    factors: Mutex<AHashMap<Part, Arc<Factor>>>,
    /// The plans for the last few fingerprints, at each level.
    plans: Mutex<AHashMap<(u128, usize), Plans>>,
}

impl Auto {
    /// The smallest tables, which take milliseconds to build.
    ///
    /// # Errors
    /// If a limit is reached.
    pub fn new<S: Vector>(rules: &Rules<S>, context: &Context) -> Result<Self, Error> {
        Ok(Self::at_level(rules, 0, context)?)
    }

    /// Tables that are up to 16 times as large. They stop growing at 1.5 GiB, or at a quarter of the memory limit.
    ///
    /// # Errors
    /// If a limit is reached, or if they are unlikely to be ready before the deadline.
    pub fn larger<S: Vector>(&self, rules: &Rules<S>, context: &Context) -> Result<Self, Error> {
        Ok(Self::at_level(rules, (self.level + 1).min(LEVELS.len() - 1), context)?)
    }

    /// What it guarantees: it is consistent, unless its distances were rounded down.
    #[must_use]
    pub fn guarantee(&self) -> Guarantee {
        self.guarantee
    }

    fn at_level<S: Vector>(
        rules: &Rules<S>,
        level: usize,
        context: &Context,
    ) -> Result<Self, Stop> {
        let (factors, limits) = (rules.factors(), &context.limits);
        let plans = rules.plans(LEVELS[level].plan_from, limits)?;
        let room = room(factors, limits);
        let sizes = (0..=LEVELS[level].entries.ilog2()).rev().map(|bits| 1 << bits);
        let mut choices = sizes.map(|size| Chooser { factors, limits, size }.sums(&plans[0]));
        let mut sums = choices.find(|sums| entries(sums, factors) <= room).unwrap_or_default();
        let mut tables = Lookup::most_tables(&rules.system, room);
        for sum in &mut sums {
            sum.truncate(tables);
            tables -= sum.len();
        }
        sums.retain(|sum| !sum.is_empty());
        Self::of(rules, &plans[0], sums, level, context)
    }

    /// The tables of `sums`, which follow `plan`.
    fn of<S: Vector>(
        rules: &Rules<S>,
        plan: &Plan,
        sums: Sums,
        level: usize,
        context: &Context,
    ) -> Result<Self, Stop> {
        let (factors, limits) = (rules.factors(), &context.limits);
        let family = format!("{NAME}{:032x}", factors.fingerprint);
        let costs = Costs::new(factors);
        let name = format!("{family}-{:032x}", fingerprint((&sums, &costs.whole)));
        let patterns = sums.iter().flatten().collect::<Vec<_>>();
        let build = || table::build(&patterns, factors, limits, Some("auto"));
        context.tables.forget(|other| other.starts_with(NAME) && !other.starts_with(&family));
        let tables = if entries(&sums, factors) < LEAST_SAVED {
            context.tables.keep_in_memory(&name, limits, build)?
        } else {
            let size = patterns.iter().map(|pattern| pattern.size(factors)).fold(0, usize::max);
            context.tables.get(&name, limits, || {
                Chooser { factors, limits, size }.check_time(plan, entries(&sums, factors))?;
                build()
            })?
        };
        let (step, lookup) = (table::split(&tables).1, Lookup::new(&rules.system, factors, &sums));
        let automaton = automaton(&rules.system, level, &family, context)?;
        let mut lease = limits.budget().lease();
        lease.resize(lookup.bytes() + factors.all.iter().map(|it| it.bytes()).sum::<usize>())?;
        Ok(Self {
            system: rules.system.clone(),
            level,
            is_large: tables.len() > 8 << 20,
            lookup,
            _lease: lease,
            sums,
            tables,
            automaton,
            unit: costs.unit * f64::from(step),
            guarantee: if step == 1 { Guarantee::Consistent } else { Guarantee::Admissible },
            is_mean: false,
            has_goal: !factors.goals.is_empty(),
        })
    }

    /// The start's distance in the table of `pattern`, which begins at `offset`.
    fn entry<S: Vector>(
        &self,
        rules: &Rules<S>,
        pattern: &Pattern,
        offset: usize,
    ) -> Option<Decimal> {
        let terms = pattern
            .strides(rules.factors())
            .map(|(factor, stride)| Some(factor.number(&rules.start)? * stride));
        let entry = self.tables[offset + terms.sum::<Option<usize>>()?];
        self.cost((entry != DEAD_END).then_some(u32::from(entry) << u32::from(self.is_mean)))
    }

    #[inline]
    fn cost(&self, sum: Option<u32>) -> Option<Decimal> {
        let sum = sum.filter(|_| self.has_goal)?;
        Some(Decimal(f64::from(if self.is_mean { sum.div_ceil(2) } else { sum }) * self.unit / 1e6))
    }
}

/// The automaton that goes with the tables of `level`, if it pays. `family` begins their names.
fn automaton(
    system: &System,
    level: usize,
    family: &str,
    context: &Context,
) -> Result<Option<Automaton>, Stop> {
    let (steps, limits) = (&system.steps, &context.limits);
    let has_room = limits.budget().limit() >= MEMORY_SHARE * AUTOMATON_BYTES;
    if level < FIRST_LEVEL_WITH_AUTOMATON || !has_room || steps.is_empty() {
        return Ok(None);
    }
    let all: Vec<_> = steps.iter().map(|it| (&it.0.operator, it.1.sort_key())).collect();
    let name = format!("{family}-sequences-{:032x}", fingerprint(all));
    let table = context.tables.keep_in_memory(&name, limits, || {
        let _memory = lease(limits, AUTOMATON_BYTES)?;
        pruning::automaton(system, AUTOMATON_EFFORT, limits)
    })?;
    Ok(Some(Automaton::new(table, steps.len())))
}

/// The most entries of all tables.
fn room(factors: &Factors, limits: &Limits) -> usize {
    let bytes_of_entry = if Costs::new(factors).are_short() { 1 } else { 5 };
    MOST_ENTRIES.min(limits.budget().limit() / MEMORY_SHARE / bytes_of_entry)
}

impl<S: Vector> Rules<S> {
    /// The plans that are worth keeping after a trial at a level, from the best. A trial at level 2 costs
    /// more than that level's own tables, so only larger tables wait for it.
    fn plans(&self, level: usize, limits: &Limits) -> Result<Plans, Stop> {
        const MOST_KEPT: usize = 64;
        let (factors, size) = (self.factors(), LEVELS[level].entries);
        let known = || self.system.auto.plans.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(plans) = known().get(&(factors.fingerprint, level)) {
            return Ok(plans.clone());
        }
        let chooser = Chooser { factors, limits, size };
        let plans = Plans::from(match level {
            0 => chooser.first_plans()?,
            1 => chooser.improved(&self.plans(0, limits)?)?,
            _ => vec![chooser.last_plan(&self.plans(1, limits)?)?],
        });
        let mut known = known();
        if known.len() == MOST_KEPT {
            known.clear();
        }
        known.insert((factors.fingerprint, level), plans.clone());
        Ok(plans)
    }
}

impl<S: Vector> Heuristic<Rules<S>> for Auto {
    /// A state, the indices of its first tables, and the automaton's state.
    type Memo = (S, Lanes, u32);

    #[inline]
    fn estimate(&self, _: &Rules<S>, state: &S) -> Option<Decimal> {
        self.cost(self.lookup.read(&self.tables, state))
    }

    fn memo(&self, _: &Rules<S>, state: &S) -> Self::Memo {
        (state.clone(), self.lookup.lanes(0, state), 0)
    }

    #[inline(always)]
    fn update(
        &self,
        _: &Rules<S>,
        parent: &Self::Memo,
        &rule: &usize,
        child: &S,
    ) -> Option<(Decimal, Self::Memo)> {
        let lanes =
            self.lookup.updated(parent.1, &self.system.steps[rule].0.written, [&parent.0, child]);
        Some((
            self.cost(self.lookup.read_from(&self.tables, lanes, child))?,
            (child.clone(), lanes, self.automaton.as_ref().map_or(0, |it| it.next(parent.2, rule))),
        ))
    }

    #[inline(always)]
    fn prunes(&self, parent: &Self::Memo, &rule: &usize) -> bool {
        self.automaton.as_ref().is_some_and(|automaton| automaton.prunes(parent.2, rule))
    }

    #[inline]
    fn wants_prefetch(&self) -> bool {
        self.is_large
    }

    #[inline(always)]
    fn prefetch(&self, (state, lanes, _): &Self::Memo, &rule: &usize) {
        let step = &self.system.steps[rule].0;
        self.lookup.prefetch(
            &self.tables,
            self.lookup.updated(*lanes, &step.written, [state, &state.after(step)]),
        );
    }

    fn guarantee(&self) -> Guarantee {
        self.guarantee
    }
}

impl<S: Vector> Growing<Rules<S>> for Auto {
    fn nodes_before_growth(&self) -> Option<u64> {
        LEVELS[self.level].nodes
    }

    fn efforts(&self, rules: &Rules<S>) -> Efforts {
        Efforts { of_tables: self.lookup.node_cost() as u64, backward: rules.backward() }
    }

    fn grown(&self, rules: &Rules<S>, context: &Context) -> Result<Self, Error> {
        self.larger(rules, context)
    }

    /// A sum of many small tables ignores all conflicts between the factors of different tables, so a beam meets
    /// plateaus. Two sums with overlapping patterns ignore fewer. Their mean is admissible, as both are.
    fn for_anytime(&self, rules: &Rules<S>, context: &Context) -> Result<Self, Error> {
        let (factors, limits) = (rules.factors(), &context.limits);
        let plan = &rules.plans(LEVELS[self.level].plan_from, limits)?[0];
        let of_level = |level: usize| {
            Chooser { factors, limits, size: LEVELS[level].entries }.overlapping_sums(plan)
        };
        let moves = |sums: &Sums| entries(sums, factors).saturating_mul(factors.usable.len());
        let mut choices = [2, 1, 0]
            .into_iter()
            .filter_map(|level| of_level(level).map(|both| vec![both.concat()]));
        let chosen = choices.find(|sums| {
            moves(sums) <= MOST_MOVES_FOR_ANYTIME && entries(sums, factors) <= room(factors, limits)
        });
        Ok(match chosen.filter(|sums| sums[0].len() >= 2 * MANY_TABLES) {
            Some(sums) => {
                Self { is_mean: true, ..Self::of(rules, plan, sums, LEVELS.len() - 1, context)? }
            }
            None => Self::at_level(rules, self.level.max(2), context)?,
        })
    }

    fn relaxation(&self, rules: &Rules<S>) -> Relaxation {
        let entry = |pattern: &Pattern, offset| self.entry(rules, pattern, offset);
        rules.relaxation(&self.sums, self.is_mean, entry)
    }
}
