//! Choosing the patterns. Several plans are tried with small tables, and the one with the highest mean
//! estimate is kept. Larger tables follow that plan.

use std::sync::Arc;

use web_time::Instant;

use super::factor::NONE;
use super::factors::Factors;
use super::pattern::{Pattern, Share};
use super::table;
use crate::Cost;
use crate::engine::{Limits, Stop};
use crate::games::rules::operator::Operator;

/// No more tables than this are read for one estimate.
const MOST_TABLES: usize = 64;
/// Tables that are not added gain less from each other, so there are fewer.
const MOST_TABLES_APART: usize = 8;
/// Up to this many factors can be in every pattern.
const MOST_SHARED: usize = 3;
/// A plan is tried again with larger tables if it is this near to the best: the first time, and the second.
const NEAR: [f64; 2] = [0.8, 0.95];
const MOST_TRIED_AGAIN: usize = 4;
/// A second sum is kept if it is this near to the first.
const AS_GOOD: f64 = 0.95;
/// The greatest of several sums is taken to be this many times the best one.
const GAIN_OF_SEVERAL: f64 = 1.05;
/// Pairs of factors are measured only if their tables have no more entries than this in all.
const MOST_ENTRIES_OF_PAIRS: usize = 1 << 20;
/// Tables that are this many times smaller show how long a build will take.
const SAMPLE: usize = 64;
/// The last trial and the tables after it take at least as long as this many sums of the trial.
const TRIAL_AND_NEXT: usize = 10;

/// The tables to add up. The estimate is the greatest of these sums.
pub(super) type Sums = Vec<Vec<Pattern>>;

pub(super) fn entries(sums: &Sums, factors: &Factors) -> usize {
    sums.iter().flatten().map(|pattern| pattern.size(factors)).sum()
}

/// How to make patterns of any size.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plan {
    /// The factors that are in every pattern, because most rules test them.
    shared: Vec<usize>,
    /// For a cost partition, each operator's place. Without one, the greatest entry is the estimate.
    places: Option<Arc<[usize]>>,
    /// The other factors. A pattern begins with the first that is left.
    order: Vec<usize>,
    /// For each two in `order`, what the estimate gains if they are in one pattern. It may be empty.
    gains: Vec<Vec<f64>>,
    division: Division,
    /// Whether the factors are also divided in a second way.
    has_second_sum: bool,
}

/// Which factor joins a pattern next.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Division {
    InOrder,
    Reversed,
    /// The one that gains most.
    ByGains,
}

pub(super) struct Chooser<'a> {
    pub(super) factors: &'a Factors,
    pub(super) limits: &'a Limits,
    /// The most entries of one table.
    pub(super) size: usize,
}

impl Chooser<'_> {
    /// The plans that are worth trying with larger tables, from the best.
    pub(super) fn first_plans(&self) -> Result<Vec<Plan>, Stop> {
        self.best(&self.candidates(), NEAR[0])
    }

    pub(super) fn candidates(&self) -> Vec<Plan> {
        let (order, tested) = (self.in_goal_order(), self.most_tested());
        let mut plans = Vec::new();
        for shared in (0..=tested.len()).map(|count| &tested[..count]) {
            for places in [None, Some(self.places(shared, false)), Some(self.places(shared, true))]
            {
                let order = order.iter().copied().filter(|it| !shared.contains(it)).collect();
                let plan = Plan {
                    shared: shared.to_vec(),
                    places,
                    order,
                    gains: Vec::new(),
                    division: Division::InOrder,
                    has_second_sum: false,
                };
                plans.extend((!plans.contains(&plan)).then_some(plan));
            }
        }
        plans
    }

    /// The best few of `plans`, and of their variants that divide the factors in another way.
    pub(super) fn improved(&self, plans: &[Plan]) -> Result<Vec<Plan>, Stop> {
        let mut variants = Vec::new();
        for plan in self.best(plans, NEAR[1])? {
            let plan = Plan { gains: self.gains(&plan)?, ..plan };
            let divisions = [Division::InOrder, Division::Reversed, Division::ByGains];
            variants.extend(divisions.map(|division| Plan { division, ..plan.clone() }));
        }
        self.best(&variants, NEAR[1])
    }

    /// The best of `plans`, with a second sum if that is almost as good.
    pub(super) fn last_plan(&self, plans: &[Plan]) -> Result<Plan, Stop> {
        // The trial is of no use without time for the larger tables that follow it.
        self.check_time(&plans[0], TRIAL_AND_NEXT * entries(&self.sums(&plans[0]), self.factors))?;
        let (mean, plan) = self.ranked(plans)?.swap_remove(0);
        let with_second = Plan { has_second_sum: true, ..plan.clone() };
        let second = self.mean(&self.sums(&with_second).split_off(self.sums(&plan).len()))?;
        Ok(if second >= AS_GOOD * mean { with_second } else { plan })
    }

    /// The best few of `plans`, down to the share `near` of the best mean. Plans with the same mean are
    /// probably mirror images, so only the first is kept.
    fn best(&self, plans: &[Plan], near: f64) -> Result<Vec<Plan>, Stop> {
        if plans.len() == 1 {
            return Ok(plans.to_vec());
        }
        let mut ranked = self.ranked(plans)?;
        ranked.dedup_by_key(|(mean, plan)| (mean.to_bits(), plan.shared.len()));
        let least = near * ranked[0].0;
        Ok(ranked
            .into_iter()
            .filter(|it| it.0 >= least)
            .take(MOST_TRIED_AGAIN)
            .map(|it| it.1)
            .collect())
    }

    /// Times a sample of the tables of `plan`, so that tables which cannot be finished do not take the time of the search.
    ///
    /// # Errors
    /// If `entries` would not be built before the deadline.
    pub(super) fn check_time(&self, plan: &Plan, entries: usize) -> Result<(), Stop> {
        let Some(deadline) = self.limits.deadline else { return Ok(()) };
        let sample = Chooser { size: self.size / SAMPLE, ..*self }.sums(plan);
        let (began, sampled) = (Instant::now(), self::entries(&sample, self.factors));
        self.mean(&sample)?;
        let is_late = sampled > 0
            && began + began.elapsed().mul_f64(entries.to_f64() / sampled.to_f64()) > deadline;
        if is_late { Err(Stop::Time) } else { Ok(()) }
    }

    /// The patterns of `plan`.
    pub(super) fn sums(&self, plan: &Plan) -> Sums {
        let gains = if plan.division == Division::ByGains { &plan.gains[..] } else { &[] };
        let mut divisions = vec![self.divide(plan, gains)];
        if plan.has_second_sum {
            // Factors that were together lose the usual gain, so only a large one joins them again.
            let mut positive =
                plan.gains.iter().flatten().filter(|&&gain| gain > 0.0).collect::<Vec<_>>();
            positive.sort_by(|one, other| one.total_cmp(other));
            let usual = positive.get(positive.len() * 3 / 4).map_or(0.0, |&&gain| gain);
            let group = |factor| divisions[0].iter().position(|group| group.contains(factor));
            let groups: Vec<_> = plan.order.iter().map(group).collect();
            let gain = |one: usize, other: usize| {
                let gain = plan.gains.get(one).map_or(0.0, |row| row[other]);
                if groups[one] == groups[other] { (gain - usual).max(0.0) } else { gain }
            };
            let all = 0..plan.order.len();
            let gains: Vec<_> =
                all.clone().map(|one| all.clone().map(|it| gain(one, it)).collect()).collect();
            let second = self.divide(plan, &gains);
            divisions.extend((second != divisions[0]).then_some(second));
        }
        let (mut sums, mut room) =
            (Sums::new(), if plan.places.is_some() { MOST_TABLES } else { MOST_TABLES_APART });
        for groups in divisions {
            let patterns = groups.iter().enumerate().map(|(at, own)| plan.pattern(own, at == 0));
            let patterns: Vec<_> = patterns.filter(|it| self.has_goal(it)).take(room).collect();
            room -= patterns.len();
            match plan.places {
                Some(_) => sums.push(patterns),
                None => sums.extend(patterns.into_iter().map(|pattern| vec![pattern])),
            }
        }
        sums.retain(|sum| !sum.is_empty());
        sums
    }

    /// The first sum of `plan`, and one whose patterns each begin in the middle of one of the first.
    pub(super) fn overlapping_sums(&self, plan: &Plan) -> Option<[Vec<Pattern>; 2]> {
        plan.places.as_ref()?;
        let first = self.sums(plan).into_iter().next()?;
        let own = |pattern: &Pattern| pattern.factors[plan.shared.len()..].to_vec();
        let mut order: Vec<_> = first.iter().flat_map(own).collect();
        order.rotate_left(own(&first[0]).len() / 2);
        let shifted =
            Plan { order, division: Division::InOrder, has_second_sum: false, ..plan.clone() };
        Some([first, self.sums(&shifted).into_iter().next()?])
    }

    /// Divides the factors that are not shared into groups that fit a table.
    fn divide(&self, plan: &Plan, gains: &[Vec<f64>]) -> Vec<Vec<usize>> {
        let factors = |group: &[usize]| group.iter().map(|&at| plan.order[at]).collect::<Vec<_>>();
        let fits =
            |group: &[usize]| plan.pattern(&factors(group), false).fits(self.factors, self.size);
        let gain = |one: usize, group: &[usize]| {
            gains.get(one).map_or(0.0, |row| group.iter().map(|&other| row[other]).sum::<f64>())
        };
        let (mut left, mut groups) = ((0..plan.order.len()).collect::<Vec<_>>(), Vec::new());
        left.retain(|&at| fits(&[at]));
        if plan.division == Division::Reversed {
            left.reverse();
        }
        let usable = left.clone();
        while !left.is_empty() && groups.len() < MOST_TABLES {
            let mut group = vec![left.remove(0)];
            loop {
                // Patterns that are not added may overlap, so the last is filled up.
                let mut choices = if left.is_empty() && plan.places.is_none() {
                    usable.clone()
                } else {
                    left.clone()
                };
                choices.retain(|at| !group.contains(at));
                choices.sort_by(|&one, &other| gain(other, &group).total_cmp(&gain(one, &group)));
                let Some(next) =
                    choices.into_iter().find(|&it| fits(&[&group[..], &[it]].concat()))
                else {
                    break;
                };
                left.retain(|&at| at != next);
                group.push(next);
            }
            groups.push(group);
        }
        // Equal divisions must look equal, so that only one is measured.
        for group in &mut groups {
            group.sort_unstable();
        }
        groups.sort_unstable();
        let mut groups: Vec<_> = groups.iter().map(|group| factors(group)).collect();
        if groups.is_empty() && fits(&[]) {
            groups.push(Vec::new());
        }
        groups
    }

    /// What each two of a plan's factors gain from being in one pattern. It is empty if there are too many.
    fn gains(&self, plan: &Plan) -> Result<Vec<Vec<f64>>, Stop> {
        let count = plan.order.len();
        let pairs: Vec<_> =
            (0..count).flat_map(|one| (0..=one).map(move |other| (one, other))).collect();
        let pattern = |&(one, other): &(usize, usize)| {
            plan.pattern(&[plan.order[one], plan.order[other]][..=usize::from(one != other)], false)
        };
        let patterns: Vec<_> = pairs.iter().map(pattern).collect();
        let entries = patterns.iter().map(|it| {
            it.size(self.factors).max(self.factors.usable.len() + self.factors.goals.len())
        });
        if entries.fold(0, usize::saturating_add) > MOST_ENTRIES_OF_PAIRS
            || !patterns.iter().all(|pattern| pattern.fits(self.factors, usize::MAX))
        {
            return Ok(Vec::new());
        }
        let mut both = vec![vec![0.0; count]; count];
        for (&(one, other), mean) in
            pairs.iter().zip(self.means(&patterns.iter().collect::<Vec<_>>())?)
        {
            (both[one][other], both[other][one]) = (mean, mean);
        }
        let gain = |one: usize, other: usize| {
            let (a, b) = (both[one][one], both[other][other]);
            let gain = both[one][other] - if plan.places.is_some() { a + b } else { a.max(b) };
            // Gains that differ only by rounding must leave the order as it is.
            if one == other { 0.0 } else { (gain * 1e6).round() + 0.0 }
        };
        Ok((0..count).map(|one| (0..count).map(|other| gain(one, other)).collect()).collect())
    }

    /// `plans` with their mean estimates, from the best. Of equals, the earlier is first.
    fn ranked(&self, plans: &[Plan]) -> Result<Vec<(f64, Plan)>, Stop> {
        let (mut ranked, mut measured) = (Vec::new(), Vec::new());
        for plan in plans {
            let sums = self.sums(plan);
            let known = measured.iter().find(|(other, _)| *other == sums);
            let mean = known.map_or_else(|| self.mean(&sums), |&(_, mean)| Ok(mean))?;
            ranked.push((mean, plan.clone()));
            measured.push((sums, mean));
        }
        ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
        Ok(ranked)
    }

    /// About the mean of the greatest of `sums`.
    fn mean(&self, sums: &Sums) -> Result<f64, Stop> {
        let mut means = self.means(&sums.iter().flatten().collect::<Vec<_>>())?.into_iter();
        let best = sums.iter().map(|sum| means.by_ref().take(sum.len()).sum()).fold(0.0, f64::max);
        Ok((best * if sums.len() > 1 { GAIN_OF_SEVERAL } else { 1.0 } * 1e6).round() / 1e6)
    }

    fn means(&self, patterns: &[&Pattern]) -> Result<Vec<f64>, Stop> {
        Ok(table::means(
            patterns,
            self.factors,
            &table::build(patterns, self.factors, self.limits, None)?,
        ))
    }

    /// Whether some state of `pattern` may be no goal. Any other has only zeros in its table.
    fn has_goal(&self, pattern: &Pattern) -> bool {
        pattern
            .factors(self.factors)
            .any(|factor| factor.goals.iter().any(|it| it.len() < factor.states.len()))
    }

    /// The factors that have more than one state, by where the first goal has them.
    fn in_goal_order(&self) -> Vec<usize> {
        let Factors { all, goals, .. } = self.factors;
        let mut order: Vec<_> = (0..all.len()).filter(|&at| all[at].states.len() > 1).collect();
        order.sort_by_cached_key(|&at| {
            let (factor, part) = (&all[at], &all[at].part);
            let solved = goals.first().and_then(|&goal| factor.goal_states(goal).first().copied());
            let position = solved
                .and_then(|it| factor.states[it].iter().position(|&it| part.distinct.has(it)));
            part.places[position.filter(|_| part.is_of_values).unwrap_or(0)]
        });
        order
    }

    /// The factors that most often keep a rule from applying, such as the blank among tiles.
    fn most_tested(&self) -> Vec<usize> {
        let Factors { all, usable, .. } = self.factors;
        let blocking = |at: usize| {
            let blocked = |next: &[_]| next.iter().filter(|&&it| it == NONE).count();
            let blocked: Vec<_> =
                all[at].effects.iter().map(|effect| blocked(&effect.next)).collect();
            let total: usize =
                usable.iter().map(|&operator| blocked[all[at].effect_of[operator]]).sum();
            (total.to_f64() / (all[at].states.len() * usable.len()).to_f64(), at)
        };
        let mut tested: Vec<_> = (0..all.len()).map(blocking).filter(|it| it.0 >= 0.25).collect();
        tested.sort_by(|one, other| other.0.total_cmp(&one.0));
        tested.into_iter().take(MOST_SHARED).map(|it| it.1).collect()
    }

    /// For each operator, the first or the last place that it writes. A place that it does not test is
    /// preferred, and one that is sure to belong to a `shared` factor is avoided.
    fn places(&self, shared: &[usize], is_last: bool) -> Arc<[usize]> {
        let Factors { all, operators, .. } = self.factors;
        let place = |operator: &Operator| {
            let rank = |&place: &usize| {
                let allowed = operator.when.allowed(place);
                let is_shared = shared.iter().map(|&at| &all[at].part).any(|part| {
                    part.position(place).is_some() && allowed.without(part.distinct).is_empty()
                });
                (is_shared, allowed.len() == 1, if is_last { usize::MAX - place } else { place })
            };
            operator.effects.iter().map(|effect| effect.0).min_by_key(rank).unwrap_or(0)
        };
        operators.iter().map(place).collect()
    }
}

impl Plan {
    /// The shared factors and `own`. The shared ones pay only in the first pattern of a sum.
    fn pattern(&self, own: &[usize], is_first: bool) -> Pattern {
        let uncounted = if is_first { 0 } else { self.shared.len() };
        let share = self.places.clone().map(|places| Share { places, uncounted });
        Pattern { factors: [&self.shared, own].concat(), share }
    }
}
