//! Bidirectional search, against Bellman-Ford.

use proptest::prelude::*;
use puzzle_search::engine::{self, Event, Fate, Limits, Status, Stop};
use puzzle_search::heuristic::{self, Guarantee, Zero};
use puzzle_search::{Cost, Decimal, Heuristic, Problem};

use super::{Graph, NODES, bellman_ford, cases, seeded};

/// A graph that can be walked backwards.
struct TwoWay<C>(Graph<C>);

impl<C: Cost> Problem for TwoWay<C> {
    type State = usize;
    type Action = usize;
    type Cost = C;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, node: &usize) -> bool {
        [1, 2].contains(node)
    }

    fn successors(&self, node: &usize, visit: impl FnMut(usize, usize, C)) {
        self.0.successors(node, visit);
    }

    fn goals(&self) -> Option<Vec<usize>> {
        Some(vec![1, 2])
    }

    fn predecessors(&self, node: &usize, mut visit: impl FnMut(usize, usize, C)) {
        for &(from, _, cost) in self.0.edges.iter().filter(|edge| edge.1 == *node) {
            visit(from, from, cost);
        }
    }
}

/// The true distances to each end, each cut off at some height, which keeps them consistent.
struct Capped<C>([[Option<C>; NODES]; 2]);

impl<C: Cost> Heuristic<TwoWay<C>> for Capped<C> {
    type Memo = ();

    fn estimate(&self, _: &TwoWay<C>, node: &usize) -> Option<C> {
        self.0[0][*node]
    }

    fn estimate_back(&self, _: &TwoWay<C>, node: &usize) -> Option<C> {
        self.0[1][*node]
    }

    fn guarantee(&self) -> Guarantee {
        Guarantee::Consistent
    }
}

/// Checks a search of `graph`, whose costs are made `priced`, within each number of nodes.
fn check<C: Cost>(graph: &Graph<u32>, caps: [u32; 2], priced: impl Fn(u32) -> C + Copy) {
    let to_goal = bellman_ford(&[&graph.edges[..], &[(2, 1, 0)]].concat());
    let swapped = |node| if node < 2 { 1 - node } else { node };
    let reversed: Vec<_> =
        graph.edges.iter().map(|&(a, b, cost)| (swapped(b), swapped(a), cost)).collect();
    let from_start = std::array::from_fn(|node| bellman_ford(&reversed)[swapped(node)]);
    let capped = |(all, cap): ([Option<u32>; NODES], u32)| {
        all.map(|one| one.map(|one| priced(one.min(cap))))
    };
    let heuristic = Capped([(to_goal, caps[0]), (from_start, caps[1])].map(capped));
    let edges: Vec<_> =
        graph.edges.iter().map(|&(from, to, cost)| (from, to, priced(cost))).collect();
    let (problem, least) = (TwoWay(Graph::new(&edges)), to_goal[0].map(priced));

    for outcome in [
        engine::bidirectional(&problem, &heuristic).run(),
        engine::bidirectional(&problem, Zero).run(),
    ] {
        assert_eq!(
            outcome.solution().map(|found| (found.cost, found.optimal)),
            least.map(|cost| (cost, true))
        );
        assert_eq!(matches!(outcome.status, Status::Unsolvable), least.is_none());
    }
    for nodes in 0..5 {
        let outcome = engine::bidirectional(&problem, &heuristic)
            .limits(&Limits::default().max_nodes(nodes))
            .run();
        assert!(
            outcome.counts.expanded <= nodes
                && least.is_none_or(|least| outcome.lower_bound <= least)
        );
        assert!(outcome.solution().is_none_or(|found| !found.optimal || Some(found.cost) == least));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn both_ends_find_the_cheapest_path((graph, _) in cases(), caps in prop::array::uniform2(0..12_u32)) {
        check(&graph, caps, |cost| cost);
        check(&graph, caps, |cost| Decimal(f64::from(cost) / 10.0));
        check(&graph, caps, |cost| (0_u32, cost));
    }

    #[test]
    fn the_counts_are_those_of_the_events((graph, estimates) in cases()) {
        let (problem, h) = (TwoWay(graph), heuristic::from_fn(|node: &usize| estimates[*node]));
        let (mut expanded, mut generated, mut reopened) = (0, 0, 0);
        let (mut is_at_goals, mut meetings) = (false, Vec::new());
        let count = |event: Event<'_, TwoWay<u32>>| match event {
            Event::Turned { is_backward, .. } => is_at_goals = is_backward,
            Event::Started { state, .. } => assert_eq!(is_at_goals, *state != 0),
            Event::Removed { .. } => expanded += 1,
            Event::Generated { fate, .. } => {
                generated += 1;
                reopened += u64::from(matches!(fate, Fate::Reopened(_)));
            }
            Event::Met { cost, .. } => meetings.push(cost),
            _ => {}
        };
        let watched = engine::bidirectional(&problem, h).observer(count).run().counts;
        assert_eq!((watched.expanded, watched.generated, watched.reopened), (expanded, generated, reopened));
        assert_eq!(engine::bidirectional(&problem, h).run().counts, watched);
        assert!(meetings.is_sorted_by(|earlier, later| earlier > later));
    }
}

#[test]
fn the_first_meeting_is_not_the_end() {
    let graph = TwoWay(Graph::new(&[(0, 3, 5), (3, 1, 5), (0, 4, 3), (4, 5, 3), (5, 1, 3_u32)]));
    assert_eq!(engine::bidirectional(&graph, Zero).run().solution().unwrap().states, [0, 4, 5, 1]);
    let one_way = puzzle_search::problem::from_fn(0, |n: &u32| [n + 1], |&n| n == 9);
    assert!(matches!(
        engine::bidirectional(&one_way, Zero).run().status,
        Status::Stopped(Stop::OneWay)
    ));
}

#[test]
fn the_ends_take_turns_and_reopen_what_an_estimate_hid() {
    let onward = [(4, 5, 100), (5, 6, 1), (6, 7, 1), (7, 8, 1), (8, 1, 1)];
    let graph = TwoWay(Graph::new(&[&[(0, 3, 1_u32), (0, 4, 3), (3, 4, 1)], &onward[..]].concat()));
    let h = heuristic::from_fn(|node: &usize| Some(if *node == 3 { 10 } else { 0 }));
    let (mut is_at_goals, mut orders) = (false, [vec![], vec![]]);
    let note = |event: Event<'_, TwoWay<u32>>| match event {
        Event::Turned { is_backward, .. } => is_at_goals = is_backward,
        Event::Removed { state, .. } => orders[usize::from(is_at_goals)].push(*state),
        _ => {}
    };
    let outcome = engine::bidirectional(&graph, h).observer(note).run();
    assert_eq!((outcome.solution().unwrap().cost, outcome.counts.reopened), (106, 1));
    assert_eq!([&orders[0][..4], &orders[1][..4]], [[0, 4, 3, 4], [1, 2, 8, 7]]);
}

#[test]
fn a_meeting_is_no_proof_if_the_estimates_may_be_inconsistent() {
    let graph = TwoWay(Graph::new(&[(0, 3, 1), (3, 1, 1_u32)]));
    let h = heuristic::from_fn(|_: &usize| Some(0)).admissible();
    let outcome = engine::bidirectional(&graph, h).run();
    assert_eq!(outcome.solution().map(|found| (found.cost, found.optimal)), Some((2, false)));
}

#[test]
fn a_meeting_is_no_proof_if_a_priority_overflowed() {
    // Without estimates, a priority is twice the cost.
    let graph = TwoWay(Graph::new(&[(0, 3, u32::MAX / 3 * 2), (3, 1, 0), (0, 1, 5)]));
    let outcome = engine::bidirectional(&graph, Zero).run();
    assert_eq!(outcome.solution().map(|found| (found.cost, found.optimal)), Some((5, false)));
}
