//! Spaces, audits and traces of random graphs.

use proptest::prelude::*;
use puzzle_search::analysis::Space;
use puzzle_search::analysis::audit::{Audit, Finding};
use puzzle_search::analysis::trace::{Entry, Recorder};
use puzzle_search::engine::{
    Algorithm, Duplicates, Event, FrontierKind, Limits, MemoryBudget, Method, Stop,
};
use puzzle_search::heuristic::{self, Guarantee};
use puzzle_search::{Heuristic, problem};

use crate::{Graph, NODES, bellman_ford, cases, methods, seeded};

/// The head of each recorded frontier must be what the engine itself removes next.
fn assert_predicts(graph: &Graph<u32>, heuristic: &impl Heuristic<Graph<u32>>, method: &Method) {
    let (mut removed, mut heads, mut generated, mut peak) = (Vec::new(), Vec::new(), 0, 0);
    let (mut stepped, mut numbers) = (Vec::new(), Vec::new());
    let is_lazy = method.duplicates == Duplicates::Lazy;
    let mut note = |recorder: &Recorder<Graph<u32>>, entry: Entry<Graph<u32>>| {
        if let Entry::Step(step) = entry {
            generated += step.successors.len() as u64;
            assert_eq!(step.is_copy, is_lazy && stepped.contains(&step.state), "{method:?}");
            stepped.push(step.state);
            numbers.push(step.node.number);
        }
        peak = peak.max(recorder.frontier().len() as u64);
        let head = recorder.frontier().next();
        heads.extend(head.map(|node| (*recorder.state(node.state), node.score.g)));
    };
    let mut recorder = Recorder::new(graph, method).unwrap();
    let observer = |event: Event<'_, Graph<u32>>| {
        if let Event::Removed { state, g, .. } = event {
            removed.push((*state, g));
        }
        recorder.record(&event, &mut note);
    };
    let counts = method.run(graph, heuristic, &Limits::default().max_nodes(300), observer).counts;
    recorder.finish(&mut note);

    numbers.sort_unstable();
    numbers.dedup();
    assert!(heads.len() <= removed.len() + 1, "{method:?}");
    assert_eq!(heads[..removed.len()], removed, "{method:?}");
    assert_eq!(
        (numbers.len() as u64, generated),
        (counts.explored, counts.generated),
        "{method:?}"
    );
    if !matches!(method.algorithm, Algorithm::IdaStar | Algorithm::IterativeDeepening) {
        assert_eq!(peak, counts.peak_frontier, "{method:?}");
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 150, ..seeded() })]

    /// Small costs make ties, and estimates at random make reopenings.
    #[test]
    fn the_recorded_frontier_predicts_every_removal(
        edges in prop::collection::vec((0..NODES, 0..NODES, 0..5_u32), 8..36),
        estimates in prop::array::uniform9(0..7_u32),
        frontier in prop::sample::select(&[FrontierKind::Heap, FrontierKind::Buckets][..]),
    ) {
        let table = heuristic::from_fn(|node: &usize| estimates[*node]);
        for mut method in methods().filter(|method| {
 let info = method.algorithm.info();
 // `bidirectional.rs` checks the two frontiers of a bidirectional search.
 info.next_node.is_some() && !info.needs_goals }) {
            (method.frontier, method.width) = (frontier, 2);
            assert_predicts(&Graph::new(&edges), &table, &method);
        }
        let mut backtracking = Method::new(Algorithm::HillClimbing);
        backtracking.backtrack = true;
        for method in [backtracking, Method::new(Algorithm::Annealing)] {
            assert_predicts(&Graph::new(&edges), &table, &method);
        }
    }

    #[test]
    fn a_space_has_the_true_distances((graph, _) in cases()) {
        let (space, distances) = (Space::enumerate(&graph, &Limits::default()).unwrap(), bellman_ford(&graph.edges));
        for number in 0..space.len() {
            let node = *space.state(number);
            let moves: Vec<_> = space.moves(number).map(|(to, cost)| (node, *space.state(to), cost)).collect();
            prop_assert!(moves.iter().eq(graph.edges.iter().filter(|edge| edge.0 == node)));
            prop_assert_eq!((space.number(&node), space.distance(number)), (Some(number), distances[node]));
            let way = space.solution(&graph, number).map(|way| (way.states[0], way.cost, way.optimal));
            prop_assert_eq!(way, distances[node].map(|cost| (node, cost, true)));
        }
    }

    #[test]
    fn unit_costs_give_the_ways_of_any_equal_costs((graph, _) in cases()) {
        let [ones, twos] = [1_u32, 2].map(|cost| Graph::new(&graph.edges.iter().map(|edge| (edge.0, edge.1, cost)).collect::<Vec<_>>()));
        let [space, doubled] = [&ones, &twos].map(|graph| Space::enumerate(graph, &Limits::default()).unwrap());
        let distances = bellman_ford(&ones.edges);
        for number in 0..space.len() {
            prop_assert_eq!(space.distance(number), distances[*space.state(number)]);
            prop_assert_eq!(space.solution(&ones, number).map(|way| way.states), doubled.solution(&twos, number).map(|way| way.states));
        }
    }

    #[test]
    fn an_audit_finds_what_a_look_at_each_node_does(
        (graph, admissible) in cases(),
        extras in prop::array::uniform9(prop_oneof![9 => Just(0), 1 => 1..4_u32]),
    ) {
        let (limits, distances) = (Limits::default(), bellman_ford(&graph.edges));
        let space = Space::enumerate(&graph, &limits).unwrap();
        let estimate = |node: &usize| admissible[*node].map(|h| h + extras[*node]);
        let audit = Audit::new(&graph, &space, &heuristic::from_fn(estimate), &limits).unwrap();
        let lower = Audit::new(&graph, &space, &heuristic::from_fn(|node: &usize| admissible[*node]), &limits).unwrap();

        let far = |cost: Option<u32>| cost.map_or(u64::MAX, u64::from);
        let nodes = || (0..space.len()).map(|number| *space.state(number));
        let expected = |test: &dyn Fn(&usize) -> bool| {
            let simplest = nodes().filter(test).min_by_key(|&node| far(distances[node]))?;
            Some((nodes().filter(test).count(), simplest))
        };
        let found = |finding: Option<Finding>| finding.map(|it| (it.states, *space.state(it.simplest)));
        let over = expected(&|node| far(estimate(node)) > far(distances[*node]));
        let steep = expected(&|node| graph.edges.iter().any(|(from, to, cost)| {
            from == node && far(estimate(from)) > far(estimate(to).map(|h| h + cost))
        }));
        prop_assert_eq!(found(audit.overestimates()), over);
        prop_assert_eq!(found(audit.inconsistencies()), steep);
        prop_assert_eq!(found(audit.nonzero_goals()), expected(&|&node| node == 1 && extras[1] > 0));
        prop_assert_eq!(found(audit.above(&lower)), expected(&|node| estimate(node) > admissible[*node]));
        let guarantee = over.map(|_| Guarantee::Unknown).or(steep.map(|_| Guarantee::Admissible));
        prop_assert_eq!(space.guarantee_of(&graph, &heuristic::from_fn(estimate)), guarantee.unwrap_or(Guarantee::Consistent));

        let pairs: Vec<_> = nodes().filter_map(|node| estimate(&node).zip(distances[node])).filter(|pair| pair.1 > 0).collect();
        let mean = |part: fn(&(u32, u32)) -> u32| f64::from(pairs.iter().map(part).sum::<u32>()) / f64::from(pairs.iter().map(|_| 1).sum::<u32>());
        let exact = pairs.iter().filter(|(h, distance)| h == distance).count();
        prop_assert_eq!(
            audit.closeness().map(|near| (near.states, near.exact, near.mean_estimate, near.mean_distance)),
            (!pairs.is_empty()).then(|| (pairs.len(), exact, mean(|pair| pair.0), mean(|pair| pair.1)))
        );
    }
}

#[test]
fn rounding_is_forgiven_only_on_request_and_never_between_whole_numbers() {
    let limits = Limits::default();
    for (distance, estimate, is_forgiven) in [
        (0.3, 0.1 + 0.2, true),
        (0.3, 0.300_001, false),
        (0.0, 1e-15, true),
        (1e9, 1e9 + 1.0, false),
        (1e9, 1e9 + 0.5, true),
    ] {
        let graph = Graph::new(&[(0, 1, distance)]);
        let space = Space::enumerate(&graph, &limits).unwrap();
        let h = heuristic::from_fn(|&node: &usize| if node == 0 { estimate } else { 0.0 });
        let audit = Audit::new(&graph, &space, &h, &limits).unwrap();
        assert!(audit.overestimates().is_some());
        assert_eq!(audit.forgiving_rounding().overestimates().is_none(), is_forgiven, "{estimate}");
    }
}

#[test]
fn a_space_keeps_to_its_limits() {
    let size = |states: u32, limits: Limits| {
        let ring = problem::from_fn(0, |n: &u32| [(n + 1) % states; 20], |&n| n == 1);
        Space::enumerate(&ring, &limits).map(|space| space.len())
    };
    let nodes = Limits::default().max_nodes(10);
    assert_eq!((size(10, nodes.clone()), size(11, nodes)), (Ok(10), Err(Stop::Nodes)));
    // 20 moves of 4 bytes are held three times over.
    let memory = || Limits::default().memory(MemoryBudget::new(1 << 20));
    assert_eq!((size(2400, memory()), size(4000, memory())), (Ok(2400), Err(Stop::Memory)));

    let too_dear = Graph::new(&[(0, 2, 200_u8), (2, 1, 100)]);
    assert_eq!(Space::enumerate(&too_dear, &Limits::default()).err(), Some(Stop::Overflow));
    let length = |last: u32| {
        let line =
            problem::from_fn(0, |&n: &u32| (n < last).then_some((n + 1, 1_u8)), |&n| n == last);
        Space::enumerate(&line, &Limits::default()).map(|space| space.distance(0))
    };
    assert_eq!((length(255), length(256)), (Ok(Some(255)), Err(Stop::Overflow)));
}
