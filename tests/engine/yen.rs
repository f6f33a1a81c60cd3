//! The k shortest paths, against a list of all paths and against `pathfinding`.

use std::cell::Cell;
use std::collections::BTreeMap;

use puzzle_search::problem;

use super::*;

/// The least cost of each list of states that repeats none and ends at its first goal.
fn every_path(
    edges: &[(usize, usize, u32)],
    is_goal: impl Fn(usize) -> bool,
) -> BTreeMap<Vec<usize>, u32> {
    let (mut paths, mut stack) = (BTreeMap::new(), vec![(vec![0], 0)]);
    while let Some((path, cost)) = stack.pop() {
        let last = path[path.len() - 1];
        if is_goal(last) {
            let known = paths.entry(path).or_insert(cost);
            *known = cost.min(*known);
            continue;
        }
        let onward = edges.iter().filter(|(from, to, _)| *from == last && !path.contains(to));
        stack.extend(onward.map(|&(_, to, step)| ([&path[..], &[to]].concat(), cost + step)));
    }
    paths
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_cheapest_paths_come_once_and_in_order(
        edges in prop::collection::vec((0..7_usize, 0..7_usize, 0..5_u32), 0..40),
        other_goal in 0..12_usize,
        k in 0..30_usize,
    ) {
        let is_goal = |node| node == 6 || node == other_goal;
        let moves = |node: &usize| {
            let own = edges.iter().enumerate().filter(|(_, edge)| edge.0 == *node);
            own.map(|(edge, &(_, to, cost))| (edge, to, cost)).collect::<Vec<_>>()
        };
        let graph = problem::from_fn(0, moves, |&node| is_goal(node));
        let mut all = every_path(&edges, is_goal);
        let mut costs: Vec<_> = all.values().copied().collect();
        costs.sort_unstable();
        costs.truncate(k);

        let found = engine::k_shortest_paths(&graph, Zero, k, &Limits::default()).unwrap();
        prop_assert_eq!(&found.iter().map(|path| path.cost).collect::<Vec<_>>(), &costs);
        for path in found {
            prop_assert_eq!(all.remove(&path.states), Some(path.cost));
            prop_assert_eq!(path.optimal, path.cost == costs[0]);
            let taken = || path.actions.iter().map(|&edge| edges[edge]);
            prop_assert!(taken().map(|edge| [edge.0, edge.1]).eq(path.states.array_windows().copied()));
            prop_assert_eq!(taken().map(|edge| edge.2).sum::<u32>(), path.cost);
        }
    }

    #[test]
    fn an_inconsistent_heuristic_loses_no_path((graph, estimates) in cases()) {
        let mut costs: Vec<_> = every_path(&graph.edges, |node| node == 1).into_values().collect();
        costs.sort_unstable();
        costs.truncate(6);
        let h = heuristic::from_fn(|node: &usize| estimates[*node]).admissible();
        let found = engine::k_shortest_paths(&graph, h, 6, &Limits::default()).unwrap();
        prop_assert_eq!(found.iter().map(|path| path.cost).collect::<Vec<_>>(), costs);
    }

    /// No two paths cost the same here, because `pathfinding` 4.17 can miss a path after a tie.
    #[test]
    fn the_paths_are_those_of_pathfinding(ends in prop::collection::vec((0..7_usize, 0..7_usize), 0..30)) {
        let edges: Vec<_> = ends.iter().zip(0..).map(|(&(from, to), at)| (from, to, 1_u32 << at)).collect();
        let moves = |node: &usize| {
            let own = edges.iter().filter(|edge| edge.0 == *node);
            own.map(|&(_, to, cost)| (to, cost)).collect::<Vec<_>>()
        };
        let ours = engine::k_shortest_paths(&Graph::new(&edges), Zero, 8, &Limits::default()).unwrap();
        let ours: Vec<_> = ours.into_iter().map(|path| (path.states, path.cost)).collect();
        prop_assert_eq!(ours, pathfinding::prelude::yen(&0, moves, |&node| node == 1, 8));
    }
}

#[test]
fn an_endless_branch_does_not_hide_the_other_paths() {
    // No path leads back from beyond 10.
    let doubling = problem::from_fn(1, |n: &u64| [(2 * n, 2), (n + 1, 1)], |&n| n == 10);
    let limits = Limits::default().max_nodes(50_000);
    let found = engine::k_shortest_paths(&doubling, Zero, 4, &limits).unwrap();
    assert_eq!(found.iter().map(|path| path.cost).collect::<Vec<_>>(), [6, 6, 7, 7]);
    assert_eq!(engine::k_shortest_paths(&doubling, Zero, 99, &limits).err(), Some(Stop::Nodes));
}

#[test]
fn limits_are_for_all_the_searches_together() {
    let streets =
        |&(x, y): &(u8, u8)| [(x + 1, y), (x, y + 1)].into_iter().filter(|at| at.0.max(at.1) < 9);
    let town = problem::from_fn((0, 0), streets, |&at| at == (8, 8));
    let stop = |k, limits: Limits| engine::k_shortest_paths(&town, Zero, k, &limits).err();
    assert_eq!(stop(1, Limits::default().max_nodes(100)), None);
    assert_eq!(stop(500, Limits::default().max_nodes(100)), Some(Stop::Nodes));
    let small = || Limits::default().memory(MemoryBudget::new(1 << 20));
    assert_eq!((stop(1, small()), stop(10_000, small())), (None, Some(Stop::Memory)));
    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(stop(2, Limits::default().cancelled_by(cancel)), Some(Stop::Cancelled));
}

#[test]
fn a_short_list_is_given_only_if_it_is_complete() {
    let limits = Limits::default();
    let graph = Graph::new(&[(0, 1, 1_u8), (0, 2, 200), (2, 1, 100)]);
    assert_eq!(engine::k_shortest_paths(&graph, Zero, 1, &limits).unwrap().len(), 1);
    assert_eq!(engine::k_shortest_paths(&graph, Zero, 2, &limits).err(), Some(Stop::Overflow));
    let h = heuristic::from_fn(|&node: &usize| (node != 2).then_some(0));
    assert!(!engine::k_shortest_paths(&graph, h, 1, &limits).unwrap()[0].optimal);
    assert_eq!(engine::k_shortest_paths(&graph, h, 2, &limits).err(), Some(Stop::GaveUp));
}

#[test]
fn an_error_at_any_call_comes_back() {
    for failing in 0.. {
        let calls = Cell::new(0);
        let call = || if calls.replace(calls.get() + 1) == failing { Err(failing) } else { Ok(()) };
        let successors = |n: &u32| call().map(|()| [(n + 1) % 9, (n + 3) % 9]);
        let ring = problem::try_from_fn(0, successors, |&n| call().map(|()| n == 7));
        let h = ring.heuristic(|_| call().map(|()| 0)).consistent();
        let ending = engine::k_shortest_paths(&ring, h, 5, &Limits::default());
        let Err(caught) = ring.result(()) else {
            return assert!(ending.is_ok_and(|paths| paths.len() == 5) && failing > 50);
        };
        assert_eq!((ending.err(), caught, calls.get()), (Some(Stop::Failed), failing, failing + 1));
    }
}
