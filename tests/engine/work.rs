//! How the work is chosen, counted, shared and cut short.

use std::collections::HashSet;
use std::sync::{Barrier, Mutex};

use proptest::prelude::*;
use puzzle_search::engine::{
    self, Algorithm, Cancel, Event, Fate, Limits, MemoryBudget, Method, Status, Stop,
};
use puzzle_search::heuristic::{self, Zero};
use puzzle_search::{Problem, Repeats, problem};

use crate::{Graph, cases, methods, seeded};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_method_is_the_function_of_its_name((graph, estimates) in cases()) {
        let h = heuristic::from_fn(|node: &usize| estimates[*node]);
        for (name, is_informed, outcome) in [
            ("bfs", false, engine::bfs(&graph).run()),
            ("dfs", false, engine::dfs(&graph).run()),
            ("iddfs", false, engine::iterative_deepening(&graph).run()),
            ("ucs", false, engine::uniform_cost(&graph).run()),
            ("greedy", true, engine::greedy(&graph, h).run()),
            ("wastar", true, engine::weighted_astar(&graph, h, 2.0).run()),
            ("idastar", true, engine::ida_star(&graph, h).run()),
        ] {
            let algorithm = *Algorithm::ALL.iter().find(|one| one.name() == name).unwrap();
            let counts = Method::new(algorithm).run(&graph, &h, &Limits::default(), ()).counts;
            prop_assert_eq!((algorithm.is_informed(), counts), (is_informed, outcome.counts), "{}", name);
        }
    }
}

#[test]
fn a_goal_is_no_expansion_and_the_first_of_equal_moves_is_taken() {
    let twins = Graph::new(&[(0, 1, 3), (0, 1, 3_u32)]);
    let exact = heuristic::from_fn(|&node: &usize| if node == 0 { 3 } else { 0 }).consistent();
    for method in methods().filter(|method| method.algorithm != Algorithm::IterativeDeepening) {
        let outcome = method.run(&twins, &exact, &Limits::default().max_nodes(1), ());
        assert_eq!(
            outcome.solution().map(|found| &found.actions[..]),
            Some(&[0][..]),
            "{method:?}"
        );
        // A bidirectional search never removes a goal.
        let explored = if method.algorithm == Algorithm::Bidirectional { 1 } else { 2 };
        assert_eq!(
            (outcome.counts.explored, outcome.counts.generated),
            (explored, 2),
            "{method:?}"
        );
    }
}

#[test]
fn counts_add_up() {
    let graph = Graph::new(&[(0, 2, 6), (0, 3, 1), (3, 2, 1), (2, 1, 9_u32)]);
    let h = heuristic::from_fn(|node: &usize| if *node == 3 { 10 } else { 0_u32 });
    let once = engine::astar(&graph, h).run().counts;
    let mut thrice = once;
    thrice += once;
    thrice += once;
    assert_eq!(
        (thrice.expanded, thrice.reopened, thrice.peak_frontier),
        (12, 3, once.peak_frontier)
    );
}

/// From the start, 40 ways of two moves, of which the cheapest looks worst until its last move.
fn fan() -> Graph<u32> {
    let ways = (2..42).flat_map(|way| [(0, way as usize, way), (way as usize, 1, 100 - 2 * way)]);
    Graph::new(&ways.collect::<Vec<_>>())
}

#[test]
fn a_beam_bounds_the_cost_by_the_best_node_that_it_lost() {
    // The first beam keeps the ways 2 to 17, and finds 17 + 66.
    let stopped = engine::anytime(&fan(), Zero).limits(&Limits::default().max_nodes(17)).run();
    assert_eq!((stopped.solution().map(|found| found.cost), stopped.lower_bound), (Some(83), 18));

    let (mut costs, mut cut_off) = (Vec::new(), 0);
    let note = |event: Event<'_, Graph<u32>>| match event {
        Event::Improved { cost, .. } => costs.push(cost),
        Event::Generated { fate: Fate::CutOff(_), .. } => cut_off += 1,
        _ => {}
    };
    assert!(engine::anytime(&fan(), Zero).observer(note).run().solution().unwrap().optimal);
    assert!(costs == [83, 67, 59] && cut_off > 0, "{costs:?}");
}

#[test]
fn a_beam_that_is_stopped_keeps_its_solution_and_proves_nothing() {
    let graph = Graph::new(&[(0, 1, 5), (0, 2, 1), (2, 3, 1), (3, 1, 1_u32)]);
    let outcome = engine::anytime(&graph, Zero).limits(&Limits::default().max_nodes(2)).run();
    assert_eq!(outcome.solution().map(|found| (found.cost, found.optimal)), Some((5, false)));
}

#[test]
fn a_beam_gives_up_on_a_wrong_way_but_not_on_a_long_one() {
    // Off the road lies an endless tree, which looks better than the road's first step.
    let moves = |&(road, n): &(bool, u64)| match (road, n) {
        (false, 0) => (1..=20).map(|n| (false, n)).chain([(true, 1)]).collect(),
        (false, _) => vec![(false, n % 999_983 * 31 + 21), (false, n % 999_983 * 37 + 22)],
        (true, _) => vec![(true, n + 1)],
    };
    let problem = problem::from_fn((false, 0), moves, |&at| at == (true, 300));
    let h = |&(road, n): &(bool, u64)| {
        if road { 300 - u32::try_from(n).unwrap() } else { 295 + u32::from(n > 20) * 100 }
    };
    let limits = Limits::default().max_nodes(12_000);
    let outcome = engine::anytime(&problem, heuristic::from_fn(h)).limits(&limits).run();
    assert_eq!(outcome.solution().map(|found| found.cost), Some(300));
}

#[test]
fn long_work_of_ones_own_keeps_to_the_limits() {
    let cancel = Cancel::default();
    let limits =
        Limits::default().memory(MemoryBudget::new(7)).cancelled_by(cancel.clone()).threads(3);
    // This returns only if all three threads come.
    let (meeting, threads) = (Barrier::new(3), Mutex::new(HashSet::new()));
    limits.share_work(|| {
        threads.lock().unwrap().insert(std::thread::current().id());
        meeting.wait();
        false
    });
    cancel.cancel();
    assert_eq!(threads.into_inner().unwrap().len(), 3);
    assert_eq!((limits.budget().limit(), limits.building("table", 0.5)), (7, Err(Stop::Cancelled)));
}

/// A tree that notes the threads on which it is searched.
struct Tree(Mutex<HashSet<std::thread::ThreadId>>);

impl Problem for Tree {
    type State = u32;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> u32 {
        0
    }

    fn is_goal(&self, n: &u32) -> bool {
        *n == 500_000
    }

    fn successors(&self, n: &u32, mut visit: impl FnMut((), u32, u32)) {
        if n.is_multiple_of(64) {
            self.0.lock().unwrap().insert(std::thread::current().id());
        }
        visit((), 2 * n + 1, 1);
        visit((), 2 * n + 2, 1);
    }

    fn repeats(&self) -> Repeats {
        Repeats::Rare
    }
}

#[test]
fn an_iteration_is_shared_unless_that_could_change_its_result() {
    let threads = |limits: Limits| {
        let tree = Tree(Mutex::default());
        let outcome = engine::iterative_deepening(&tree).limits(&limits.threads(2)).run_parallel();
        assert!(matches!(outcome.status, Status::Solved(_)));
        tree.0.into_inner().unwrap().len()
    };
    assert!(threads(Limits::default()) > 1);
    assert_eq!(threads(Limits::default().max_nodes(u64::MAX)), 1);
}

#[test]
fn buckets_give_their_memory_back() {
    // The frontier never holds more than one node, though each has a priority of its own.
    let line = problem::from_fn(0, |n: &u32| [n + 1], |_| false);
    let limits = Limits::default().memory(MemoryBudget::new(12 << 20)).max_nodes(100_000);
    let status = engine::uniform_cost(&line).limits(&limits).run().status;
    assert!(matches!(status, Status::Stopped(Stop::Nodes)));
}

#[test]
fn states_with_equal_hashes_are_told_apart() {
    #[derive(Clone, PartialEq, Eq)]
    struct Twin(u32);
    impl std::hash::Hash for Twin {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }
    let line = problem::from_fn(Twin(0), |at: &Twin| [Twin(at.0 + 1)], |at| at.0 == 100);
    assert_eq!(engine::bfs(&line).run().solution().map(|found| found.cost), Some(100));
}

#[test]
fn weighted_astar_proves_its_factor() {
    let graph = Graph::new(&[(0, 2, 1), (2, 1, 1_u32)]);
    for (weight, is_optimal) in [(2.0, false), (1.0, true)] {
        let outcome = engine::weighted_astar(&graph, Zero, weight).run();
        let found = outcome.solution().unwrap();
        assert_eq!((found.within_factor, found.optimal), (Some(weight), is_optimal));
    }
}

/// Streets that lead right or down, to the corner of a square. A state is said to own `.2` bytes.
struct Streets(Repeats, u32, usize);

impl Problem for Streets {
    type State = (u32, u32);
    type Action = ();
    type Cost = u32;

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    fn is_goal(&self, at: &(u32, u32)) -> bool {
        *at == (self.1, self.1)
    }

    fn successors(&self, &(x, y): &(u32, u32), mut visit: impl FnMut((), (u32, u32), u32)) {
        visit((), (x + 1, y), 1);
        visit((), (x, y + 1), 1);
    }

    fn repeats(&self) -> Repeats {
        self.0
    }

    fn heap_bytes(&self, _: &(u32, u32)) -> usize {
        self.2
    }
}

#[test]
fn deepening_remembers_as_much_as_it_is_told_to() {
    let work = |repeats| {
        let outcome = engine::iterative_deepening(&Streets(repeats, 4, 0)).run();
        assert_eq!((outcome.solution().unwrap().cost, outcome.counts.peak_frontier), (8, 9));
        outcome.counts.expanded
    };
    // Before the last iteration: every path of each length, or only every state.
    assert_eq!(work(Repeats::Rare), work(Repeats::Occasional));
    assert!((502..502 + 511).contains(&work(Repeats::Rare)));
    assert!((120..120 + 45).contains(&work(Repeats::Frequent)));
}

#[test]
fn what_states_own_counts_against_the_memory_limit() {
    let limits = Limits::default().memory(MemoryBudget::new(100 << 20));
    for algorithm in [Algorithm::Bfs, Algorithm::IterativeDeepening] {
        // It passes about 1,800 states.
        for (owned, fits) in [(10_000, true), (200_000, false)] {
            let streets = Streets(Repeats::Frequent, 30, owned);
            let outcome = Method::new(algorithm).run(&streets, &Zero, &limits, ());
            assert_eq!(outcome.solution().is_some(), fits, "{algorithm} {owned}");
        }
    }
}
