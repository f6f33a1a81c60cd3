//! The path to the lowest estimate, which a search without a solution gives.

use std::cell::Cell;

use proptest::prelude::*;
use puzzle_search::engine::{self, Algorithm, Closest, Limits};
use puzzle_search::{Problem, heuristic};

use crate::shortcuts::{scrambled, trees, watch};
use crate::{Graph, cases, methods, seeded};

/// Checks that the actions lead through the states, at the path's cost. Returns the last state.
fn end_of<P: Problem<State: Copy, Action: PartialEq>>(
    problem: &P,
    closest: &Closest<P>,
) -> P::State {
    use puzzle_search::Cost;
    let (mut at, mut total) = (problem.start(), P::Cost::ZERO);
    assert!(
        closest.path.states.len() == closest.path.actions.len() + 1 && closest.path.states[0] == at
    );
    for (wanted, state) in closest.path.actions.iter().zip(&closest.path.states[1..]) {
        let mut step = None;
        problem.successors(&at, |action, next, cost| {
            step = step.or((action == *wanted && next == *state).then_some(cost));
        });
        (at, total) = (*state, total.checked_add(step.unwrap()).unwrap());
    }
    assert_eq!(total, closest.path.cost);
    at
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_closest_state_has_the_lowest_estimate_that_was_asked_for(
        (graph, _) in cases(),
        estimates in prop::array::uniform9(0..20_u32),
        nodes in 0..12_u64,
    ) {
        let graph = Graph { edges: graph.edges.into_iter().filter(|edge| edge.1 != 1).collect(), ..graph };
        let lowest = Cell::new(u32::MAX);
        let h = heuristic::from_fn(|node: &usize| {
            lowest.set(lowest.get().min(estimates[*node]));
            estimates[*node]
        });
        for method in methods().filter(|method| method.algorithm.is_informed()) {
            lowest.set(u32::MAX);
            let closest = method.run(&graph, &h, &Limits::default().max_nodes(nodes), ()).closest.unwrap();
            prop_assert_eq!(estimates[end_of(&graph, &closest)], closest.estimate, "{:?}", method);
            // These two also estimate states that they have no path to.
            let has_every_path = !matches!(method.algorithm, Algorithm::Bidirectional | Algorithm::Anytime);
            prop_assert!(closest.estimate == lowest.get() || !has_every_path, "{method:?}");
            prop_assert!(closest.estimate <= estimates[0], "{method:?}");
        }
    }

    #[test]
    fn astar_gives_the_cheapest_of_the_closest_paths((graph, _) in cases(), estimates in prop::array::uniform9(0..3_u32)) {
        let graph = Graph { edges: graph.edges.into_iter().filter(|edge| edge.1 != 1).collect(), ..graph };
        let costs = engine::costs_from_start(&graph, &Limits::default()).unwrap();
        let best = (0..9).filter_map(|node| Some((estimates[node], costs.to(&node)?))).min();
        let closest = engine::astar(&graph, heuristic::from_fn(|node: &usize| estimates[*node])).run().closest;
        prop_assert_eq!(closest.map(|it| (it.estimate, it.path.cost)), best);
    }
}

proptest! {
    #![proptest_config(proptest::test_runner::Config { cases: 30, ..seeded() })]

    #[test]
    fn the_shortcuts_of_ida_star_keep_the_closest_path(mut tree in trees(), nodes in 2000..20_000_u64) {
        tree.rarity = u64::MAX;
        // Lower estimates are rarer, and never so low that they decide the bound.
        let h = heuristic::from_fn(|node: &u64| 64 - u64::from((scrambled(*node) | 1 << 40).trailing_zeros() / 3));
        let search = || engine::ida_star(&tree, h).limits(&Limits::default().max_nodes(nodes));
        let (quick, plain) = (search().run().closest.unwrap(), search().observer(watch).run().closest.unwrap());
        end_of(&tree, &quick);
        prop_assert_eq!((quick.estimate, quick.path.states), (plain.estimate, plain.path.states));
    }
}
