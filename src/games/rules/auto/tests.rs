//! Random rules, against a plain reading of them and uniform-cost search.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::Auto;
use super::choice::Chooser;
use crate::engine::{self, Algorithm, Limits, Status};
use crate::games::rules::pruning::{self, Pruning};
use crate::games::rules::{Goal, Rule, Rules};
use crate::heuristic::Guarantee;
use crate::pdb::Automaton;
use crate::puzzle::{AnyPuzzle, Context, Request};
use crate::random::random_numbers;
use crate::{Cost, Heuristic, Problem};

type State = Vec<usize>;
type Random<'a> = &'a mut dyn FnMut(usize) -> usize;

/// A rule or a goal. Each effect is a place, a source, and the new value for each old one.
#[derive(Clone, Debug, Default)]
struct Plain {
    when: BTreeMap<usize, Vec<usize>>,
    same: Vec<(usize, usize)>,
    effects: BTreeMap<usize, (usize, Vec<usize>)>,
    tenths: usize,
}

impl Plain {
    fn holds(&self, state: &State) -> bool {
        self.when.iter().all(|(&place, values)| values.contains(&state[place]))
            && self.same.iter().all(|&(one, other)| state[one] == state[other])
    }

    fn after(&self, state: &State) -> Option<State> {
        let new = |at| self.effects.get(&at).map_or(state[at], |(source, new)| new[state[*source]]);
        self.holds(state).then(|| (0..state.len()).map(new).collect())
    }

    fn rule(&self) -> Rule {
        let mut rule = Rule::new("move").cost(self.tenths.to_f64() / 10.0);
        rule = self.when.iter().fold(rule, |rule, (&place, values)| rule.when_any(place, values));
        rule = self.same.iter().fold(rule, |rule, &(one, other)| rule.same(one, other));
        self.effects.iter().fold(rule, |rule, (&place, (source, new))| {
            if new.iter().all(|&value| value == new[0]) {
                return rule.set(place, new[0]);
            }
            let changed = new.iter().copied().enumerate().filter(|(old, new)| old != new);
            rule.copy_changed(place, *source, changed)
        })
    }

    fn goal(&self) -> Goal {
        let goal =
            self.when.iter().fold(Goal::default(), |goal, (&at, values)| goal.when_any(at, values));
        self.same.iter().fold(goal, |goal, &(one, other)| goal.same(one, other))
    }
}

#[derive(Debug)]
struct Case {
    start: State,
    rules: Vec<Plain>,
    goals: Vec<Plain>,
}

fn random_rule(kind: usize, (places, values): (usize, usize), random: Random) -> Plain {
    let (mut rule, same) = (Plain::default(), (0..values).collect::<Vec<_>>());
    let mut order = (0..places).collect::<Vec<_>>();
    (0..places).for_each(|at| order.swap(at, random(at + 1)));
    let cycle = &order[..2 + random(2)];
    for (at, &place) in cycle.iter().enumerate() {
        let next = cycle[(at + 1) % cycle.len()];
        let swapped = |of: usize| {
            same.iter()
                .map(|&it| if it / 2 == of && it ^ 1 < values { it ^ 1 } else { it })
                .collect()
        };
        let effect = match if kind == 4 { random(6) } else { kind } {
            0 | 1 => (next, same.clone()),
            2 => (next, swapped(random(2))),
            3 => (place, (0..values).map(|old| (old + 1) % values).collect()),
            4 => (place, vec![random(values); values]),
            _ => {
                (random(places), (0..values).map(|old| [old, random(values)][random(2)]).collect())
            }
        };
        rule.effects.insert(place, effect);
    }
    if kind == 1 {
        rule.when.insert(cycle[0], vec![0]);
    } else if random(3) == 0 {
        rule.when.insert(random(places), (0..=random(3)).map(|_| random(values)).collect());
    }
    rule.same.extend((random(8) == 0).then(|| (random(places), random(places))));
    rule
}

/// The kinds are permutations, tiles with a blank, pieces that turn, counters, and anything.
fn random_case(seed: u64) -> Case {
    let random = &mut random_numbers(seed);
    let kind = random(5);
    let size @ (places, values) = [(6, 6), (6, 6), (5, 4), (6, 3), (6, 3)][kind];
    let different = if kind < 2 { [6, 6, 4][random(3)] } else { values };
    let start: State =
        (0..places).map(|at| if kind < 2 { at % different } else { random(values) }).collect();
    let costs: &[_] =
        [&[10][..], &[10], &[0, 10, 10], &[1, 2, 7, 25], &[10, 730, 99_990]][random(5)];
    let count = if kind == 1 { 16 } else { 4 + random(5) };
    let rule = |_| Plain { tenths: costs[random(costs.len())], ..random_rule(kind, size, random) };
    let rules: Vec<_> = (0..count).map(rule).collect();
    let mut goals = Vec::new();
    for _ in 0..=random(4) / 2 {
        let mut end =
            (0..40).fold(start.clone(), |at, _| rules[random(count)].after(&at).unwrap_or(at));
        if random(3) == 0 {
            end.swap(random(places), random(places));
        }
        let is_partial = random(3) == 0;
        let tested = (0..places).filter(|_| !is_partial || random(3) > 0);
        let when = tested.map(|place| (place, vec![end[place]])).collect();
        let same = (is_partial && random(3) == 0)
            .then(|| (random(places), random(places)))
            .into_iter()
            .collect::<Vec<_>>();
        goals.push(Plain { when, same, ..Plain::default() });
    }
    Case { start, rules, goals }
}

impl Case {
    /// With `padding`, the state has that many more places, which nothing changes.
    fn stated(&self, padding: usize) -> Rules {
        let start = self.start.iter().chain(std::iter::repeat_n(&0, padding));
        Rules::new(start, self.goals.iter().map(Plain::goal), self.rules.iter().map(Plain::rule))
            .unwrap()
    }

    fn moves(&self, state: &State) -> Vec<(usize, State)> {
        self.rules
            .iter()
            .enumerate()
            .filter_map(|(at, rule)| Some((at, rule.after(state)?)))
            .collect()
    }

    /// Each state that can be reached, and its distance from a goal in tenths.
    fn distances(&self) -> BTreeMap<State, Option<usize>> {
        let (mut before, mut open) =
            (BTreeMap::from([(self.start.clone(), Vec::new())]), vec![self.start.clone()]);
        while let Some(state) = open.pop() {
            for (rule, next) in self.moves(&state) {
                open.extend((!before.contains_key(&next)).then(|| next.clone()));
                before.entry(next).or_default().push((state.clone(), self.rules[rule].tenths));
            }
        }
        let mut distances: BTreeMap<_, _> =
            before.keys().map(|state| (state.clone(), None)).collect();
        let goals = before.keys().filter(|state| self.goals.iter().any(|goal| goal.holds(state)));
        let mut queue: BinaryHeap<_> = goals.map(|goal| std::cmp::Reverse((0, goal))).collect();
        while let Some(std::cmp::Reverse((distance, state))) = queue.pop() {
            if distances[state].is_none() {
                distances.insert(state.clone(), Some(distance));
                queue.extend(
                    before[state]
                        .iter()
                        .map(|(last, cost)| std::cmp::Reverse((distance + cost, last))),
                );
            }
        }
        distances
    }
}

/// The variable `RULES_CASES` asks for more.
fn cases() -> impl Iterator<Item = Case> {
    (0..std::env::var("RULES_CASES").map_or(100, |count| count.parse().unwrap())).map(random_case)
}

fn numbers(rules: &Rules, state: &<Rules as Problem>::State) -> State {
    rules.values(state).iter().map(|value| value.parse().unwrap()).collect()
}

fn all_states(rules: &Rules) -> Vec<<Rules as Problem>::State> {
    let space = crate::analysis::Space::enumerate(rules, &Limits::default()).unwrap();
    (0..space.len()).map(|number| space.state(number).clone()).collect()
}

#[test]
fn successors_goals_and_predecessors_follow_the_rules() {
    for case in cases() {
        let (rules, reached) = (case.stated(0), case.distances());
        let (mut forwards, mut backwards, mut goals) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for state in all_states(&rules) {
            let (plain, mut moves) = (numbers(&rules, &state), Vec::new());
            rules.successors(&state, |rule, next, _| moves.push((rule, numbers(&rules, &next))));
            assert_eq!(moves, case.moves(&plain), "{case:?}");
            assert_eq!(rules.is_goal(&state), case.goals.iter().any(|goal| goal.holds(&plain)));
            goals.extend(rules.is_goal(&state).then(|| plain.clone()));
            forwards.extend(moves.into_iter().map(|(rule, next)| (plain.clone(), rule, next)));
            rules.predecessors(&state, |rule, before, _| {
                let before = numbers(&rules, &before);
                assert_eq!(case.rules[rule].after(&before).as_ref(), Some(&plain), "{case:?}");
                backwards
                    .extend(reached.contains_key(&before).then(|| (before, rule, plain.clone())));
            });
        }
        assert!(forwards == backwards, "{case:?}");
        let listed = rules.goals().unwrap();
        assert!(listed.iter().all(|state| rules.is_goal(state)));
        assert!(
            goals.is_subset(&listed.iter().map(|state| numbers(&rules, state)).collect()),
            "{case:?}"
        );
    }
}

#[test]
fn every_plan_gives_a_heuristic_that_keeps_its_guarantee() {
    let (mut added, mut rounded, mut informed) = (0, 0, 0);
    for case in cases() {
        let (rules, distances, context) = (case.stated(0), case.distances(), Context::default());
        let states = all_states(&rules);
        let chooser = |size| Chooser { factors: rules.factors(), limits: &context.limits, size };
        let mut plans = chooser(40).candidates();
        plans.push(chooser(40).last_plan(&chooser(40).improved(&plans).unwrap()).unwrap());
        for (plan, size) in plans.iter().zip([40, 250, 8000].into_iter().cycle()) {
            let both = chooser(size).overlapping_sums(plan).filter(|_| size == 250);
            let sums =
                both.as_ref().map_or_else(|| chooser(size).sums(plan), |both| vec![both.concat()]);
            let auto = Auto {
                is_mean: both.is_some(),
                ..Auto::of(&rules, plan, sums, 0, &context).unwrap()
            };
            let is_consistent = auto.guarantee() == Guarantee::Consistent;
            added += usize::from(auto.sums.iter().any(|sum| sum.len() > 1));
            rounded += usize::from(!is_consistent);
            informed +=
                usize::from(auto.estimate(&rules, &rules.start()).is_some_and(|h| h.0 > 0.0));
            for state in &states {
                let (estimate, memo) = (auto.estimate(&rules, state), auto.memo(&rules, state));
                let distance =
                    distances[&numbers(&rules, state)].map(|tenths| tenths.to_f64() / 10.0);
                assert!(
                    distance.is_none_or(|most| estimate.is_some_and(|h| h.0 <= most)),
                    "{case:?}"
                );
                rules.successors(state, |rule, next, cost| {
                    let after = auto.estimate(&rules, &next);
                    assert_eq!(auto.update(&rules, &memo, &rule, &next).map(|it| it.0), after);
                    let most =
                        after.and_then(|after| after.checked_add(cost)).filter(|_| is_consistent);
                    assert!(
                        most.is_none_or(|most| estimate.is_some_and(|h| h <= most)),
                        "{case:?}"
                    );
                });
            }
        }
    }
    assert!(added > 50 && rounded > 10 && informed > 100, "{added} {rounded} {informed}");
}

#[test]
fn every_optimal_method_finds_the_cost_of_uniform_cost_search() {
    let (mut unsolvable, mut pruned) = (0, 0);
    let context = Context::default().with_limits(Limits::default().max_nodes(20_000));
    for (case, padding) in cases().zip([0, 0, 30, 0, 70].into_iter().cycle()) {
        let least = case.distances()[&case.start].map(|tenths| tenths.to_f64() / 10.0);
        unsolvable += usize::from(least.is_none());
        let puzzle = AnyPuzzle::from(case.stated(padding));
        let named = [Algorithm::AStar, Algorithm::IdaStar, Algorithm::Bidirectional];
        for algorithm in named.map(Some).into_iter().chain([None]) {
            let request =
                algorithm.map_or_else(Request::default, |one| Request::default().algorithm(one));
            match puzzle.solve(&request, &context).unwrap().outcome.status {
                Status::Solved(found) => {
                    assert!(found.optimal && Some(found.cost.0) == least, "{case:?}");
                }
                Status::Unsolvable => assert_eq!(least, None, "{case:?}"),
                Status::Stopped(_) => assert_eq!(algorithm, Some(Algorithm::IdaStar), "{case:?}"),
            }
        }
        // Without a heuristic, these rely on move pruning and on the early end alone.
        let rules = case.stated(0);
        let mut blind = engine::Method::new(Algorithm::Bidirectional);
        blind.is_blind = true;
        let cost = |outcome: engine::Outcome<Rules>| outcome.solution().map(|found| found.cost.0);
        assert_eq!(
            cost(blind.run_fast(&rules, &crate::heuristic::Zero, &Limits::default())),
            least,
            "{case:?}"
        );
        let tree = engine::ida_star(&rules, crate::heuristic::Zero).limits(&context.limits).run();
        if !matches!(tree.status, Status::Stopped(_)) {
            pruned += 1;
            assert_eq!(cost(tree), least, "{case:?}");
        }
    }
    assert!(unsolvable > 5 && pruned > 40, "{unsolvable} {pruned}");
}

/// Pruning must leave a cheapest path to every state, and not only to a goal.
#[test]
fn move_pruning_keeps_a_cheapest_path_to_every_state() {
    for case in cases() {
        let rules = case.stated(0);
        let distances = |prunes: bool| {
            let (mut cheapest, mut done) = (BTreeMap::new(), BTreeSet::new());
            let mut open = BTreeMap::from([((0, 0), (rules.start(), None))]);
            let mut count = 0;
            while let Some(((tenths, _), (state, last))) = open.pop_first() {
                cheapest.entry(state.to_vec()).or_insert(tenths);
                if cheapest[&state.to_vec()] < tenths || !done.insert((state.to_vec(), last)) {
                    continue;
                }
                let visit = |rule: usize, next, _| {
                    count += 1;
                    open.insert(
                        (tenths + case.rules[rule].tenths, count),
                        (next, prunes.then_some(rule)),
                    );
                };
                match last {
                    Some(last) => rules.successors_after(&state, &last, visit),
                    None => rules.successors(&state, visit),
                }
            }
            cheapest
        };
        assert!(distances(true) == distances(false), "{case:?}");
    }
}

/// So must the automaton, together with the pairs.
#[test]
fn the_automaton_keeps_a_cheapest_path_to_every_state() {
    let mut pruned = 0;
    for case in cases().take(30) {
        let rules = case.stated(0);
        let table = pruning::automaton(&rules.system, 1 << 15, &Limits::default());
        let table = Context::default().tables.get("any", &Limits::default(), || table).unwrap();
        let automaton = Automaton::new(table, case.rules.len());
        let mut distances = |prunes: bool| {
            let (mut cheapest, mut done) = (BTreeMap::new(), BTreeSet::new());
            let mut open = BTreeSet::from([(0, case.start.clone(), None)]);
            while let Some((tenths, state, history)) = open.pop_first() {
                if *cheapest.entry(state.clone()).or_insert(tenths) < tenths
                    || !done.insert((state.clone(), history))
                {
                    continue;
                }
                let (last, before) = history.unzip();
                let pairs = last.map_or(&[][..], |last| {
                    rules.system.pruning.get_or_init(|| Pruning::new(&rules.system)).after(last)
                });
                for (rule, next) in case
                    .moves(&state)
                    .into_iter()
                    .filter(|it| pairs.iter().all(|bits| bits >> it.0 & 1 == 1))
                {
                    if prunes && automaton.prunes(before.unwrap_or(0), rule) {
                        pruned += 1;
                    } else {
                        let history =
                            prunes.then(|| (rule, automaton.next(before.unwrap_or(0), rule)));
                        open.insert((tenths + case.rules[rule].tenths, next, history));
                    }
                }
            }
            cheapest
        };
        assert!(distances(true) == distances(false), "{case:?}");
    }
    assert!(pruned > 100, "{pruned}");
}
