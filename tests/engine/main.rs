//! The searches on random graphs, against Bellman-Ford, and on the faults that other solvers shipped.

mod analysis;
mod bidirectional;
mod closest;
mod front_door;
mod frontiers;
mod large;
mod patterns;
mod shortcuts;
mod textbook;
mod threads;
mod tree_searches;
mod work;
mod yen;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzle_search::engine::{
    self, Algorithm, Cancel, Duplicates, Event, Limits, MemoryBudget, Method, Outcome, Status, Stop,
};
use puzzle_search::frontier::TieBreak;
use puzzle_search::heuristic::{self, Zero};
use puzzle_search::{Cost, Decimal, Heuristic, Problem, Repeats};

/// Node 0 is the start, and node 1 the goal.
#[derive(Clone, Debug)]
struct Graph<C> {
    edges: Vec<(usize, usize, C)>,
    repeats: Repeats,
}

impl<C: Cost> Problem for Graph<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, node: &usize) -> bool {
        *node == 1
    }

    fn successors(&self, node: &usize, mut visit: impl FnMut(usize, usize, C)) {
        for (edge, &(from, to, cost)) in self.edges.iter().enumerate() {
            if from == *node {
                visit(edge, to, cost);
            }
        }
    }

    fn goals(&self) -> Option<Vec<usize>> {
        Some(vec![1])
    }

    fn predecessors(&self, node: &usize, mut visit: impl FnMut(usize, usize, C)) {
        for (edge, &(from, to, cost)) in self.edges.iter().enumerate() {
            if to == *node {
                visit(edge, from, cost);
            }
        }
    }

    fn repeats(&self) -> Repeats {
        self.repeats
    }
}

const NODES: usize = 9;

impl<C: Cost> Graph<C> {
    fn new(edges: &[(usize, usize, C)]) -> Self {
        Self { edges: edges.to_vec(), repeats: Repeats::Occasional }
    }

    /// Checks that the solution's actions lead through its states to the goal, at its cost.
    fn replayed_cost(&self, outcome: &Outcome<Self>) -> Option<C> {
        let solution = outcome.solution()?;
        let (mut at, mut cost) = (0, C::ZERO);
        assert_eq!(solution.states.len(), solution.actions.len() + 1);
        for (&edge, &state) in solution.actions.iter().zip(&solution.states[1..]) {
            let (from, to, price) = self.edges[edge];
            assert_eq!((from, to), (at, state));
            (at, cost) = (to, cost.checked_add(price).unwrap());
        }
        assert_eq!((at, cost), (1, solution.cost));
        Some(cost)
    }
}

/// Each node's distance to the goal.
fn bellman_ford(edges: &[(usize, usize, u32)]) -> [Option<u32>; NODES] {
    let mut distances = [None; NODES];
    distances[1] = Some(0);
    for &(from, to, cost) in edges.iter().cycle().take(NODES * edges.len()) {
        let through = distances[to].map(|rest| rest + cost);
        distances[from] = distances[from].into_iter().chain(through).min();
    }
    distances
}

/// A graph with cycles, free edges and parallel edges, and admissible but inconsistent estimates.
fn cases() -> impl Strategy<Value = (Graph<u32>, [Option<u32>; NODES])> {
    let edges = prop::collection::vec((0..NODES, 0..NODES, 0..7_u32), 0..26);
    let repeats = prop::sample::select(&[Repeats::Occasional, Repeats::Frequent][..]);
    (edges, repeats, prop::array::uniform9(0..=4_u32)).prop_map(|(edges, repeats, quarters)| {
        let distances = bellman_ford(&edges);
        let estimate = |node: usize| match distances[node] {
            Some(distance) => Some(distance * quarters[node] / 4),
            None => (quarters[node] > 0).then_some(quarters[node]),
        };
        (Graph { edges, repeats }, std::array::from_fn(estimate))
    })
}

fn seeded() -> Config {
    let rng_seed = RngSeed::Fixed(1);
    Config {
        cases: 400,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// Every algorithm with every setting that it has. Annealing, which only a limit ends, is left out.
fn methods() -> impl Iterator<Item = Method> {
    let settings = [TieBreak::LowH, TieBreak::Fifo, TieBreak::Lifo]
        .map(|tie| [(tie, Duplicates::Eager), (tie, Duplicates::Lazy)]);
    Algorithm::ALL.iter().filter(|one| !one.info().is_random).flat_map(move |&algorithm| {
        let count = match algorithm {
            Algorithm::Bfs | Algorithm::Dfs => 2,
            _ if Method::new(algorithm).priority().is_some() => 6,
            _ => 1,
        };
        settings.concat().into_iter().take(count).map(move |setting| {
            let mut method = Method::new(algorithm);
            (method.tie_break, method.duplicates) = setting;
            method
        })
    })
}

fn removals<H: Heuristic<Graph<u32>>>(
    graph: &Graph<u32>,
    h: &H,
    method: &Method,
) -> Vec<(usize, u32)> {
    let mut order = Vec::new();
    method.run(graph, h, &Limits::default(), |event: Event<'_, Graph<u32>>| {
        if let Event::Removed { state, g, .. } = event {
            order.push((*state, g));
        }
    });
    order
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn every_claim_is_true((graph, estimates) in cases()) {
        let least = bellman_ford(&graph.edges)[0];
        let h = heuristic::from_fn(|node: &usize| estimates[*node]).admissible();
        for method in methods() {
            let outcome = method.run(&graph, &h, &Limits::default(), ());
            let (Some(cost), Some(least)) = (graph.replayed_cost(&outcome), least) else {
                let is_proven = matches!(outcome.status, Status::Unsolvable);
                prop_assert!(if is_proven { least.is_none() } else { !method.algorithm.info().is_complete }, "{method:?}");
                continue;
            };
            let solution = outcome.solution().unwrap();
            let must_prove = match method.algorithm {
                Algorithm::UniformCost | Algorithm::IdaStar | Algorithm::Anytime
                | Algorithm::Rbfs | Algorithm::BranchAndBound => true,
                Algorithm::AStar => method.duplicates == Duplicates::Eager,
                _ => false,
            };
            prop_assert!(solution.optimal || !must_prove, "{method:?}");
            prop_assert!(cost == least || !solution.optimal, "{method:?}");
            prop_assert!(outcome.lower_bound <= least, "{method:?}");
            prop_assert!(solution.within_factor.is_none() || cost <= 2 * least, "{method:?}");
        }
    }

    #[test]
    fn a_stopped_search_has_a_true_bound((graph, estimates) in cases(), nodes in 0..6_u64) {
        let least = bellman_ford(&graph.edges)[0];
        let h = heuristic::from_fn(|node: &usize| estimates[*node]).admissible();
        for method in methods() {
            let outcome = method.run(&graph, &h, &Limits::default().max_nodes(nodes), ());
            prop_assert!(outcome.counts.expanded <= nodes, "{method:?}");
            prop_assert!(least.is_none_or(|least| outcome.lower_bound <= least), "{method:?}");
            prop_assert!(least.is_none() || !matches!(outcome.status, Status::Unsolvable), "{method:?}");
        }
    }

    #[test]
    fn blind_searches_by_level_take_the_fewest_moves((graph, _) in cases()) {
        let hops: Vec<_> = graph.edges.iter().map(|&(from, to, _)| (from, to, 1)).collect();
        let fewest = bellman_ford(&hops)[0].map(|moves| moves as usize);
        for outcome in [engine::bfs(&graph).run(), engine::iterative_deepening(&graph).run()] {
            prop_assert_eq!(outcome.solution().map(|found| found.actions.len()), fewest);
        }
    }

    #[test]
    fn astar_with_zero_is_bfs_at_unit_costs((mut graph, _) in cases()) {
        for edge in &mut graph.edges {
            edge.2 = 1;
        }
        let order = |algorithm| removals(&graph, &Zero, &Method::new(algorithm));
        prop_assert_eq!(order(Algorithm::AStar), order(Algorithm::Bfs));
    }

    #[test]
    fn an_observer_sees_what_is_counted((graph, estimates) in cases()) {
        let h = heuristic::from_fn(|node: &usize| estimates[*node]);
        for method in methods().filter(|method| method.algorithm != Algorithm::Anytime) {
            let mut seen = (0, 0);
            let watched = method.run(&graph, &h, &Limits::default(), |event: Event<'_, Graph<u32>>| match event {
                Event::Removed { .. } => seen.0 += 1,
                Event::Generated { .. } => seen.1 += 1,
                _ => {}
            });
            prop_assert_eq!(seen, (watched.counts.explored, watched.counts.generated));
            prop_assert_eq!(watched.counts, method.run(&graph, &h, &Limits::default(), ()).counts);
        }
    }
}

#[test]
fn a_closed_node_is_reopened_under_an_inconsistent_heuristic() {
    let graph = Graph::new(&[(0, 2, 6), (0, 3, 1), (3, 2, 1), (2, 1, 9_u32)]);
    let h = heuristic::from_fn(|node: &usize| if *node == 3 { 10 } else { 0_u32 }).admissible();
    let eager = engine::astar(&graph, h).run();
    assert_eq!((graph.replayed_cost(&eager), eager.counts.reopened), (Some(11), 1));
    let lazy = engine::astar(&graph, h).duplicates(Duplicates::Lazy).run();
    assert_eq!((graph.replayed_cost(&lazy), lazy.solution().unwrap().optimal), (Some(15), false));
}

#[test]
fn a_goal_is_accepted_only_when_it_is_removed_and_within_the_bound() {
    let graph = Graph::new(&[(0, 1, 10.0), (0, 2, 0.25), (2, 1, 0.5)]);
    for outcome in [engine::astar(&graph, Zero).run(), engine::ida_star(&graph, Zero).run()] {
        assert_eq!(graph.replayed_cost(&outcome), Some(0.75));
    }
}

#[test]
fn an_undeclared_heuristic_proves_nothing() {
    let graph = Graph::new(&[(0, 2, 1), (2, 1, 1_u32)]);
    let honest = engine::astar(&graph, heuristic::from_fn(|_: &usize| 0_u32)).run();
    assert!(!honest.solution().unwrap().optimal);
    let gloomy = heuristic::from_fn(|node: &usize| (*node != 2).then_some(0_u32));
    for method in methods().filter(|method| method.algorithm.is_informed()) {
        let status = method.run(&graph, &gloomy, &Limits::default(), ()).status;
        let is_local = method.algorithm == Algorithm::HillClimbing;
        let expected = if is_local { Stop::LocalMinimum } else { Stop::GaveUp };
        assert!(
            matches!(status, Status::Stopped(stop) if stop == expected),
            "{method:?}: {status:?}"
        );
    }
}

#[test]
fn an_overflowing_path_is_neither_a_solution_nor_a_proof() {
    let too_dear = [(0, 2, u64::MAX - 1), (2, 1, 5)];
    let with_a_way = Graph::new(&[too_dear[0], too_dear[1], (0, 1, u64::MAX)]);
    for algorithm in [
        Algorithm::UniformCost,
        Algorithm::AStar,
        Algorithm::IdaStar,
        Algorithm::Anytime,
        Algorithm::Rbfs,
        Algorithm::BranchAndBound,
    ] {
        let (method, limits) = (Method::new(algorithm), Limits::default());
        let status = method.run(&Graph::new(&too_dear), &Zero, &limits, ()).status;
        assert!(matches!(status, Status::Stopped(Stop::Overflow)), "{algorithm}: {status:?}");
        assert_eq!(
            with_a_way.replayed_cost(&method.run(&with_a_way, &Zero, &limits, ())),
            Some(u64::MAX)
        );
    }
}

#[test]
fn a_negative_or_undefined_cost_stops_the_search() {
    for (method, cost) in methods().flat_map(|method| [(method, -1.0), (method, f64::NAN)]) {
        let status = method.run(&Graph::new(&[(0, 1, cost)]), &Zero, &Limits::default(), ()).status;
        assert!(
            matches!(status, Status::Stopped(Stop::InvalidCost)),
            "{method:?} {cost}: {status:?}"
        );
    }
}

#[test]
fn decimals_add_up_as_on_paper() {
    let sum = |terms: &[f64]| {
        terms.iter().try_fold(Decimal::ZERO, |sum, &term| sum.checked_add(Decimal(term)))
    };
    assert_eq!(sum(&[0.1, 0.2]), Some(Decimal(0.3)));
    assert_eq!(sum(&[0.01; 1000]), Some(Decimal(10.0)));
    assert_eq!(sum(&[1e-30, 1e-30]), Some(Decimal(2e-30)));
    assert_eq!(sum(&[f64::MAX, f64::MAX]), None);
}

#[test]
fn max_keeps_the_weaker_guarantee() {
    let graph = Graph::new(&[(0, 1, 5_u32)]);
    let both = heuristic::max(heuristic::from_fn(|_: &usize| 3_u32).admissible(), Zero);
    assert_eq!(both.estimate(&graph, &0), Some(3));
    assert_eq!(Heuristic::<Graph<u32>>::guarantee(&both), heuristic::Guarantee::Admissible);
}

/// Counting up from 0 by ones, or by `ways` different steps, to `goal`.
struct Count {
    goal: u64,
    ways: u64,
}

impl Problem for Count {
    type State = u64;
    type Action = ();
    type Cost = u64;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, number: &u64) -> bool {
        *number == self.goal
    }

    fn successors(&self, number: &u64, mut visit: impl FnMut((), u64, u64)) {
        (1..=self.ways)
            .for_each(|step| visit((), number.wrapping_mul(self.ways).wrapping_add(step), 1));
    }
}

#[test]
fn a_deep_path_does_not_overflow_the_stack() {
    let line = Count { goal: 200_000, ways: 1 };
    let exact = heuristic::from_fn(|number: &u64| 200_000 - number).consistent();
    assert_eq!(engine::ida_star(&line, exact).run().solution().unwrap().cost, 200_000);
    assert_eq!(engine::dfs(&line).run().solution().unwrap().cost, 200_000);
}

#[test]
fn every_limit_stops_every_algorithm_and_is_no_proof() {
    let (on, back) = (
        |&(x, y): &(i64, i64)| [(x + 1, y), (x, y + 1)],
        |&(x, y): &(i64, i64)| [(x - 1, y), (x, y - 1)],
    );
    let endless = puzzle_search::problem::from_fn((0, 0), on, |&at| at == (-1, -1))
        .with_predecessors([(-1, -1)], back);
    let cancel = Cancel::default();
    cancel.cancel();
    for &algorithm in Algorithm::ALL {
        for (limits, expected) in [
            (Limits::default().max_nodes(500), Stop::Nodes),
            (Limits::default().timeout(std::time::Duration::ZERO), Stop::Time),
            (Limits::default().cancelled_by(cancel.clone()), Stop::Cancelled),
            (Limits::default().memory(MemoryBudget::new(100)), Stop::Memory),
        ] {
            let mut method = Method::new(algorithm);
            method.backtrack = true;
            let outcome = method.run(&endless, &Zero, &limits, ());
            assert!(
                matches!(outcome.status, Status::Stopped(stop) if stop == expected),
                "{algorithm}: {outcome:?}"
            );
        }
    }
}

#[test]
fn a_search_gives_its_memory_back() {
    let budget = MemoryBudget::new(1 << 20);
    let outcome = engine::bfs(&Count { goal: u64::MAX, ways: 3 })
        .limits(&Limits::default().memory(budget.clone()))
        .run();
    assert!(
        matches!(outcome.status, Status::Stopped(Stop::Memory)) && outcome.counts.expanded > 1000
    );
    assert_eq!(budget.lease().resize(1 << 20), Ok(()));
}

#[test]
fn each_step_examines_one_node() {
    let tree = Count { goal: 6, ways: 2 };
    let mut search = engine::bfs(&tree);
    for explored in 1..=6 {
        assert!(search.step().is_none());
        assert_eq!(search.counts().explored, explored);
    }
    assert_eq!(search.step().unwrap().solution().unwrap().states, [0, 2, 6]);
}

#[test]
fn threads_change_neither_the_path_nor_the_counts() {
    let tree = Count { goal: 300_000, ways: 3 };
    let alone = engine::iterative_deepening(&tree).run();
    for threads in [1, 3] {
        let shared = engine::iterative_deepening(&tree)
            .limits(&Limits::default().threads(threads))
            .run_parallel();
        assert_eq!(shared.counts, alone.counts);
        assert_eq!(shared.solution().unwrap().states, alone.solution().unwrap().states);
    }
}
