//! Closures, several starts, tuples as costs, every path and every cost, and callbacks that fail.

use std::cell::Cell;

use proptest::prelude::*;
use puzzle_search::analysis::{Space, audit::Audit};
use puzzle_search::engine::{self, Algorithm, Limits, Method, Status, Stop};
use puzzle_search::heuristic::{self, Zero};
use puzzle_search::{Problem, problem};

use crate::{Graph, NODES, bellman_ford, cases, methods, seeded};

/// Every way from the end of `path` to `goal` that repeats no node, with its cost.
fn simple_paths(graph: &Graph<u32>, path: &[usize], goal: usize) -> Vec<(u32, Vec<usize>)> {
    let here = path[path.len() - 1];
    if here == goal {
        return vec![(0, path.to_vec())];
    }
    let onward = graph.edges.iter().filter(|(from, to, _)| *from == here && !path.contains(to));
    let paths = onward.flat_map(|&(_, to, cost)| {
        let rests = simple_paths(graph, &[path, &[to]].concat(), goal);
        rests.into_iter().map(move |(rest, path)| (cost + rest, path))
    });
    paths.collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_best_of_several_starts_wins(
        (graph, estimates) in cases(),
        starts in prop::collection::vec(0..NODES, 0..4),
    ) {
        let distances = bellman_ford(&graph.edges);
        let h = heuristic::from_fn(|node: &usize| estimates[*node]).admissible();
        let outcome = engine::astar(&graph, h).starts(starts.clone()).run();
        let least = |table: [Option<u32>; NODES]| starts.iter().filter_map(|&start| table[start]).min();
        prop_assert_eq!(outcome.solution().map(|found| found.cost), least(distances));
        prop_assert_eq!(outcome.start_estimate, least(estimates));
        prop_assert!(outcome.solution().is_none_or(|found| found.optimal && starts.contains(&found.states[0])));
    }

    #[test]
    fn a_tuple_is_ordered_as_the_digits_of_a_number((graph, _) in cases()) {
        let edges = || graph.edges.iter().map(|&(from, to, cost)| (from, to, cost / 3, cost % 3));
        let pairs = Graph::new(&edges().map(|(from, to, a, b)| (from, to, (a, b))).collect::<Vec<_>>());
        let numbers: Vec<_> = edges().map(|(from, to, a, b)| (from, to, 100 * a + b)).collect();
        let least = bellman_ford(&numbers)[0].map(|number| (number / 100, number % 100));
        for mut method in methods() {
            method.weight = 1.0;
            let outcome = method.run(&pairs, &Zero, &Limits::default(), ());
            let is_exact = [Algorithm::UniformCost, Algorithm::AStar, Algorithm::IdaStar, Algorithm::Anytime, Algorithm::Rbfs, Algorithm::BranchAndBound];
            let is_unsolvable = matches!(outcome.status, Status::Unsolvable);
            let is_proven = outcome.solution().map_or(is_unsolvable, |found| found.optimal);
            prop_assert!(is_proven || !is_exact.contains(&method.algorithm), "{method:?}");
            prop_assert!(!is_proven || pairs.replayed_cost(&outcome) == least, "{method:?}");
        }
        prop_assert_eq!(Space::enumerate(&pairs, &Limits::default()).unwrap().distance(0), least);
    }

    #[test]
    fn every_shortest_path_comes_once((graph, estimates) in cases()) {
        let mut expected = simple_paths(&graph, &[0], 1);
        expected.retain(|(cost, _)| Some(*cost) == bellman_ford(&graph.edges)[0]);
        expected.sort();
        expected.dedup();
        let h = heuristic::from_fn(|node: &usize| estimates[*node]).admissible();
        let all = engine::all_shortest_paths(&graph, h, &Limits::default()).unwrap();
        let mut found: Vec<_> = all.map(|(states, cost)| (cost, states)).collect();
        found.sort();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn every_state_has_its_least_cost((graph, _) in cases()) {
        let costs = engine::costs_from_start(&graph, &Limits::default()).unwrap();
        for node in 0..NODES {
            let paths = simple_paths(&graph, &[0], node);
            let least = paths.iter().map(|(cost, _)| *cost).min();
            prop_assert_eq!(costs.to(&node), least);
            prop_assert_eq!(costs.iter().find(|(state, _)| **state == node).map(|(_, cost)| cost), least);
            prop_assert!(least.is_none_or(|least| paths.contains(&(least, costs.path_to(&node).unwrap()))));
        }
    }
}

#[test]
fn going_on_past_a_goal_keeps_limits_and_claims_no_more_than_is_known() {
    let endless = problem::from_fn(0, |n: &u64| [2 * n + 1, 2 * n + 2], |&n| n == 40);
    let limits = Limits::default().max_nodes(1000);
    assert_eq!(engine::costs_from_start(&endless, &limits).err(), Some(Stop::Nodes));
    let all = engine::all_shortest_paths(&endless, Zero, &limits).unwrap();
    assert_eq!(all.collect::<Vec<_>>(), [(vec![0, 1, 4, 9, 19, 40], 5)]);

    // An overestimate lets the goal come out twice.
    let graph = Graph::new(&[(0, 1, 10), (0, 2, 1), (2, 1, 1_u32)]);
    let h = heuristic::from_fn(|&node: &usize| if node == 2 { 9 } else { 0 });
    let all = engine::all_shortest_paths(&graph, h, &limits).unwrap();
    assert_eq!(all.collect::<Vec<_>>(), [(vec![0, 2, 1], 2)]);

    let too_dear = Graph::new(&[(0, 2, 200_u8), (2, 1, 100)]);
    assert_eq!(engine::costs_from_start(&too_dear, &limits).err(), Some(Stop::Overflow));
    assert_eq!(engine::all_shortest_paths(&too_dear, Zero, &limits).err(), Some(Stop::Overflow));
}

#[test]
fn a_tuple_with_a_negative_part_is_no_cost() {
    let status = engine::uniform_cost(&Graph::new(&[(0, 1, (1, -1))])).run().status;
    assert!(matches!(status, Status::Stopped(Stop::InvalidCost)));
}

#[test]
fn only_bare_states_are_known_to_cost_one() {
    let bare = problem::from_fn(1, |n: &u32| [2 * n, n + 1], |&n| n == 10);
    let priced = problem::from_fn(1, |n: &u32| [(2 * n, 5), (n + 1, 1)], |&n| n == 10);
    assert!(engine::bfs(&bare).run().solution().unwrap().optimal);
    assert!(!engine::bfs(&priced).run().solution().unwrap().optimal);
}

/// It can be neither cloned nor printed.
struct Broken(u64);

#[test]
fn an_error_at_any_call_ends_any_search_and_comes_back() {
    let (calls, failing) = (Cell::new(0), Cell::new(0));
    let call = || match calls.replace(calls.get() + 1) {
        number if number == failing.get() => Err(Broken(number)),
        _ => Ok(()),
    };
    let successors = |n: &u32| call().map(|()| [(n + 1) % 9, (n + 3) % 9]);
    let problem = problem::try_from_fn(0, successors, |&n| call().map(|()| n == 7));
    let h = problem.heuristic(|_| call().map(|()| 0)).consistent();
    let limits = Limits::default();
    let check = |search: &dyn Fn() -> Result<(), Stop>| {
        for number in 0.. {
            calls.set(0);
            failing.set(number);
            let ending = search();
            let Err(Broken(caught)) = problem.result(()) else {
                return assert!(ending.is_ok() && number > 5 && calls.get() == number);
            };
            assert_eq!((ending, caught, calls.get()), (Err(Stop::Failed), number, number + 1));
        }
    };
    for &algorithm in Algorithm::ALL.iter().filter(|one| !one.info().needs_goals) {
        let mut method = Method::new(algorithm);
        method.backtrack = true;
        check(&|| match method.run(&problem, &h, &limits, ()).status {
            Status::Stopped(stop) => Err(stop),
            Status::Solved(_) => Ok(()),
            Status::Unsolvable => panic!("{algorithm} claims too much"),
        });
    }
    check(&|| engine::costs_from_start(&problem, &limits).map(drop));
    check(&|| Audit::new(&problem, &Space::enumerate(&problem, &limits)?, &h, &limits).map(drop));
}

/// It fails at once, and goes on for ever all the same.
struct Runaway;

impl Problem for Runaway {
    type State = u64;
    type Action = ();
    type Cost = u64;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    fn successors(&self, n: &u64, mut visit: impl FnMut((), u64, u64)) {
        visit((), n + 1, 1);
    }

    fn has_failed(&self) -> bool {
        true
    }
}

#[test]
fn a_problem_that_has_failed_is_searched_no_further() {
    for method in methods() {
        let outcome = method.run(&Runaway, &Zero, &Limits::default().max_nodes(9), ());
        assert_eq!(outcome.counts.expanded, 0, "{method:?}");
    }
}

#[test]
fn successors_that_change_are_reported() {
    let calls = Cell::new(0);
    let fickle = problem::from_fn(0, |_: &u32| [calls.replace(calls.get() + 1) + 1], |&n| n == 1);
    assert!(matches!(engine::bfs(&fickle).run().status, Status::Stopped(Stop::Unrepeatable)));
}
