//! Depth-limited search, RBFS, branch and bound, beam search and local search, against plain recursive
//! versions and against the list of all paths.

use proptest::prelude::*;
use puzzle_search::engine::{
    self, Algorithm, Duplicates, Event, Limits, MemoryBudget, Method, Outcome, Status, Stop,
};
use puzzle_search::{Repeats, heuristic, problem};

use crate::{Count, Graph, NODES, bellman_ford, cases, removals, seeded};

type Estimates = [Option<u32>; NODES];

/// Any estimates at all, with many ties.
fn unsound_cases() -> impl Strategy<Value = (Graph<u32>, Estimates)> {
    (cases(), prop::array::uniform9(0..6_u32)).prop_map(|((graph, _), all)| (graph, all.map(Some)))
}

/// The successors of the last node of `path` that are not on it, each with the cost of its edge.
fn extensions(graph: &Graph<u32>, path: &[usize]) -> Vec<(usize, u32)> {
    let new =
        graph.edges.iter().filter(|(from, to, _)| path.last() == Some(from) && !path.contains(to));
    new.map(|&(_, to, cost)| (to, cost)).collect()
}

/// Every path without a cycle that begins with `path`, depth first and by the lowest `rank`.
fn all_paths(graph: &Graph<u32>, path: &[usize], rank: &Estimates) -> Vec<Vec<usize>> {
    let mut next = extensions(graph, path);
    next.sort_by_key(|&(to, _)| rank[to]);
    let longer =
        next.into_iter().flat_map(|(to, _)| all_paths(graph, &[path, &[to]].concat(), rank));
    std::iter::once(path.to_vec()).chain(longer).collect()
}

/// The last nodes of `paths`, up to the first goal.
fn until_goal<'a>(paths: impl Iterator<Item = &'a Vec<usize>>) -> Vec<usize> {
    let ends: Vec<_> = paths.map(|path| path[path.len() - 1]).collect();
    ends.split_inclusive(|&node| node == 1).next().unwrap().to_vec()
}

fn run(
    graph: &Graph<u32>,
    estimates: &Estimates,
    method: &Method,
) -> (Vec<usize>, Outcome<Graph<u32>>) {
    let h = heuristic::from_fn(|node: &usize| estimates[*node]);
    let order = removals(graph, &h, method).into_iter().map(|(node, _)| node).collect();
    (order, method.run(graph, &h, &Limits::default(), ()))
}

fn stop_of(outcome: &Outcome<Graph<u32>>) -> Option<Stop> {
    if let Status::Stopped(stop) = outcome.status { Some(stop) } else { None }
}

/// The book's function. It returns the backed-up value, or `Err` at the goal.
fn recursive_rbfs(
    (graph, estimates): (&Graph<u32>, &Estimates),
    (path, g, f): (&[usize], u32, u32),
    limit: u32,
    order: &mut Vec<usize>,
) -> Result<u32, ()> {
    order.extend(path.last());
    if path.last() == Some(&1) {
        return Err(());
    }
    let scored = |(to, cost): (usize, u32)| Some((f.max(g + cost + estimates[to]?), to, g + cost));
    let mut next: Vec<_> = extensions(graph, path).into_iter().filter_map(scored).collect();
    loop {
        next.sort_by_key(|one| one.0);
        let Some(&(f, to, g)) = next.first().filter(|best| best.0 <= limit && best.0 < u32::MAX)
        else {
            return Ok(next.first().map_or(u32::MAX, |best| best.0));
        };
        let limit = next.get(1).map_or(limit, |second| limit.min(second.0));
        next[0].0 =
            recursive_rbfs((graph, estimates), (&[path, &[to]].concat(), g, f), limit, order)?;
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn depth_limited_search_lists_the_short_paths((graph, _) in cases(), depth in 0..6_u32) {
        let all = all_paths(&graph, &[0], &[None; NODES]);
        let is_short = |path: &&Vec<usize>| path.len() <= depth as usize + 1;
        let mut method = Method::new(Algorithm::DepthLimited);
        method.depth = depth;
        let (order, outcome) = run(&graph, &[None; NODES], &method);
        prop_assert_eq!(&order, &until_goal(all.iter().filter(is_short)));
        let is_cut_off = order.last() != Some(&1) && !all.iter().all(|path| is_short(&path));
        prop_assert_eq!(stop_of(&outcome), is_cut_off.then_some(Stop::Depth));
    }

    #[test]
    fn rbfs_expands_what_the_recursive_function_does((mut graph, estimates) in prop_oneof![cases(), unsound_cases()]) {
        graph.repeats = Repeats::Occasional;
        let mut expected = Vec::new();
        if let Some(h) = estimates[0] {
            recursive_rbfs((&graph, &estimates), (&[0], 0, h), u32::MAX, &mut expected).ok();
        }
        prop_assert_eq!(run(&graph, &estimates, &Method::new(Algorithm::Rbfs)).0, expected);
    }

    #[test]
    fn branch_and_bound_finds_the_optimum_if_that_is_below_its_bound((graph, estimates) in cases(), bound in 1..12_u32) {
        let least = bellman_ford(&graph.edges)[0];
        let h = heuristic::from_fn(|node: &usize| estimates[*node]).admissible();
        let outcome = engine::branch_and_bound(&graph, h).bound(bound.into()).run();
        prop_assert_eq!(graph.replayed_cost(&outcome), least.filter(|&least| least < bound));
        prop_assert!(outcome.solution().is_none_or(|found| found.optimal));
        prop_assert!(least.is_none_or(|least| least < bound || stop_of(&outcome) == Some(Stop::Bound)));
    }

    #[test]
    fn a_beam_keeps_the_lowest_estimates_of_each_depth((graph, estimates) in unsound_cases(), width in 1..4_u32, is_path: bool) {
        let (mut layer, mut kept, mut has_dropped) = (vec![vec![0]], Vec::new(), false);
        while !layer.is_empty() {
            kept.extend(layer.clone());
            let mut next: Vec<Vec<usize>> = Vec::new();
            for (path, (to, _)) in layer.iter().flat_map(|path| extensions(&graph, path).into_iter().map(move |one| (path, one))) {
                if is_path || kept.iter().chain(&next).all(|known| known.last() != Some(&to)) {
                    next.push([&path[..], &[to]].concat());
                }
            }
            next.sort_by_key(|path| estimates[path[path.len() - 1]]);
            has_dropped |= next.len() > width as usize;
            next.truncate(width as usize);
            layer = next;
        }
        let mut method = Method::new(Algorithm::Beam);
        (method.width, method.duplicates) = (width, if is_path { Duplicates::Path } else { Duplicates::Eager });
        let (order, outcome) = run(&graph, &estimates, &method);
        prop_assert_eq!(&order, &until_goal(kept.iter()));
        prop_assert_eq!(stop_of(&outcome), (order.last() != Some(&1) && has_dropped).then_some(Stop::Width));
    }

    #[test]
    fn hill_climbing_follows_the_first_path_by_estimate((graph, estimates) in unsound_cases()) {
        let all = all_paths(&graph, &[0], &estimates);
        let mut method = Method::new(Algorithm::HillClimbing);
        let falls = |(depth, path): &(usize, &Vec<usize>)| {
            path.len() == depth + 1 && path.is_sorted_by(|one, next| estimates[*next] < estimates[*one])
        };
        let descent = until_goal(all.iter().enumerate().take_while(falls).map(|(_, path)| path));
        let (order, outcome) = run(&graph, &estimates, &method);
        prop_assert_eq!(&order, &descent);
        prop_assert_eq!(stop_of(&outcome), (order.last() != Some(&1)).then_some(Stop::LocalMinimum));
        prop_assert!(outcome.closest.is_none_or(|closest| closest.path.states == descent));

        method.backtrack = true;
        let (order, outcome) = run(&graph, &estimates, &method);
        prop_assert_eq!((order, stop_of(&outcome)), (until_goal(all.iter()), None));
    }

    #[test]
    fn annealing_returns_a_path_without_a_cycle_and_never_a_proof((graph, estimates) in unsound_cases(), seed: u64) {
        let h = heuristic::from_fn(|node: &usize| estimates[*node]);
        let search = || engine::annealing(&graph, h, seed).cooling(0.8).limits(&Limits::default().max_nodes(300)).run();
        let (outcome, again) = (search(), search());
        prop_assert_eq!(outcome.counts, again.counts);
        if graph.replayed_cost(&outcome).is_some() {
            prop_assert!(all_paths(&graph, &[0], &estimates).contains(&outcome.solution().unwrap().states));
        } else {
            let has_move = graph.edges.iter().any(|edge| edge.0 == 0);
            prop_assert_eq!(stop_of(&outcome), Some(if has_move { Stop::Nodes } else { Stop::LocalMinimum }));
        }
    }
}

#[test]
fn annealing_moves_up_with_the_probability_of_the_formula() {
    let two = problem::from_fn(0, |&at: &u32| [1 - at], |_| false);
    let (mut tries, mut moves) = (0.0, 0.0);
    let count = |event: Event<'_, _>| {
        if let Event::Generated { state: 1, fate, .. } = event {
            tries += 1.0;
            moves += f64::from(matches!(fate, engine::Fate::Added(_)));
        }
    };
    let search = engine::annealing(&two, heuristic::from_fn(|at: &u32| 1 + 3 * at), 7);
    let limits = Limits::default().max_nodes(20_000);
    search.temperature(2.0).cooling(1.0).limits(&limits).observer(count).run();
    assert!((moves / tries - (-1.5_f64).exp()).abs() < 0.01, "{moves} of {tries}");
}

#[test]
fn a_long_path_overflows_no_stack() {
    let line = Count { goal: 200_000, ways: 1 };
    let exact = heuristic::from_fn(|number: &u64| 200_000 - number);
    for name in ["dls", "rbfs", "dfbnb", "beam", "hill-climbing"] {
        let mut method = Method::new(Algorithm::from_name(name).unwrap());
        method.depth = 200_000;
        assert_eq!(
            method.run(&line, &exact, &Limits::default(), ()).solution().unwrap().cost,
            200_000
        );
    }
}

#[test]
fn rbfs_and_depth_limited_search_free_the_nodes_that_they_leave() {
    let tree = Count { goal: 50_000, ways: 3 };
    let limits = Limits::default().memory(MemoryBudget::new(20_000));
    for outcome in [
        engine::rbfs(&tree, heuristic::Zero).limits(&limits).run(),
        engine::depth_limited(&tree, 10).limits(&limits).run(),
    ] {
        assert!(outcome.solution().is_some() && outcome.counts.expanded > 1000, "{outcome:?}");
    }
}
