//! Mistakes in `goals` and `predecessors` give an error, and never a wrong answer.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use puzzle_search::engine::{self, Mismatch, Status, Stop};
use puzzle_search::heuristic::Zero;
use puzzle_search::puzzle::{Context, Error, PatternDatabase};
use puzzle_search::{Heuristic, Problem, problem};

const NODES: usize = 9;
const GOALS: [usize; 2] = [1, 2];

type Edges = Vec<(usize, usize, u32)>;

/// A graph from node 0 to `GOALS`, whose author wrote `backward` and `goals` by hand.
fn graph<'a>(
    forward: &'a Edges,
    backward: &'a Edges,
    goals: &'a [usize],
) -> impl Problem<State = usize, Action = (), Cost = u32> + 'a {
    let out = |&node: &usize| forward.iter().filter(move |it| it.0 == node).map(|it| (it.1, it.2));
    let into =
        |&node: &usize| backward.iter().filter(move |it| it.1 == node).map(|it| (it.0, it.2));
    problem::from_fn(0, move |node| out(node).collect::<Vec<_>>(), |node| GOALS.contains(node))
        .with_predecessors(goals.to_vec(), move |node| into(node).collect::<Vec<_>>())
}

/// The distance from node 0 to the nearest of `goals`.
fn bellman_ford(edges: &Edges, goals: &[usize]) -> Option<u32> {
    let mut costs = [None::<u32>; NODES];
    costs[0] = Some(0);
    for &(from, to, cost) in edges.iter().cycle().take(NODES * edges.len()) {
        costs[to] = costs[to].into_iter().chain(costs[from].map(|g| g + cost)).min();
    }
    goals.iter().filter_map(|&goal| costs[goal]).min()
}

fn table<P: Problem>(problem: &P) -> Result<impl Heuristic<P> + use<P>, Error> {
    PatternDatabase::max(problem, "whole", [P::State::clone], &Context::default())
}

/// `edges` and `GOALS` after one mistake, of the given kind and at the given edge.
fn with_mistake(edges: &Edges, (kind, at, cost): (u8, usize, u32)) -> (Edges, Vec<usize>) {
    let (mut backward, mut goals, edge) = (edges.clone(), GOALS.to_vec(), at % edges.len());
    match kind {
        0 => drop(backward.remove(edge)),
        1 => backward.push((at % NODES, at / NODES % NODES, cost)),
        2 => backward[edge].2 = cost,
        3 => backward.iter_mut().for_each(|edge| edge.2 = 1),
        4 => backward.iter_mut().for_each(|edge| *edge = (edge.1, edge.0, edge.2)),
        5 => drop(goals.remove(at % 2)),
        6 => goals.push(3 + at % (NODES - 3)),
        _ => {}
    }
    (backward, goals)
}

proptest! {
    #![proptest_config(Config { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_search_is_right_or_names_a_real_mistake(
        edges in prop::collection::vec((0..NODES, 0..NODES, 0..9_u32), 1..24),
        mistake in (0..8_u8, 0..1000_usize, 0..20_u32),
    ) {
        let (backward, goals) = with_mistake(&edges, mistake);
        let (problem, least) = (graph(&edges, &backward, &goals), bellman_ford(&edges, &GOALS));
        let cheapest = |all: &Edges, ends| all.iter().filter(|it| (it.0, it.1) == ends).map(|it| it.2).min();

        let outcome = engine::bidirectional(&problem, Zero).run();
        match (&outcome.status, &outcome.mismatch) {
            (Status::Solved(found), None) => assert_eq!((Some(found.cost), found.optimal), (least, true)),
            (Status::Unsolvable, None) => assert_eq!(least, None),
            (Status::Stopped(_), Some(Mismatch::MissingGoal(goal))) => assert!(GOALS.contains(goal) && !goals.contains(goal)),
            (Status::Stopped(_), Some(Mismatch::ExtraGoal(goal))) => assert!(!GOALS.contains(goal) && goals.contains(goal)),
            (Status::Stopped(_), &Some(Mismatch::Move { from, to, forward, backward: back, .. })) => {
                assert_eq!((forward, back), (cheapest(&edges, (from, to)), cheapest(&backward, (from, to))));
                assert_ne!(forward, back);
            }
            other => panic!("{other:?}"),
        }

        match table(&problem) {
            Ok(table) => {
                let outcome = engine::astar(&problem, table).run();
                assert_eq!(outcome.solution().map(|found| found.cost), least);
            }
            Err(error) => assert!(backward != edges || goals != GOALS, "{error}"),
        }
    }
}

/// It lists its goal, and has no `predecessors`.
struct OneWay(Edges);

impl Problem for OneWay {
    type State = usize;
    type Action = ();
    type Cost = u32;

    fn start(&self) -> usize {
        0
    }

    fn is_goal(&self, node: &usize) -> bool {
        *node == 3
    }

    fn successors(&self, node: &usize, mut visit: impl FnMut((), usize, u32)) {
        self.0.iter().filter(|it| it.0 == *node).for_each(|it| visit((), it.1, it.2));
    }

    fn goals(&self) -> Option<Vec<usize>> {
        Some(vec![3])
    }
}

#[test]
fn goals_alone_do_not_make_moves_reversible() {
    let chain = vec![(0, 1, 1), (1, 2, 1), (2, 3, 1)];
    let both_ways = chain.iter().flat_map(|&(a, b, cost)| [(a, b, cost), (b, a, cost)]).collect();
    for edges in [[&chain[..], &[(0, 3, 9)]].concat(), chain, both_ways] {
        let problem = OneWay(edges);
        let status = engine::bidirectional(&problem, Zero).run().status;
        assert!(matches!(status, Status::Stopped(Stop::OneWay)), "{status:?}");
        let error = table(&problem).err().expect("there is no table").to_string();
        assert!(error.starts_with(&Stop::OneWay.to_string()), "{error}");
    }
}

#[test]
fn the_message_names_the_move_and_both_costs() {
    let (forward, backward) = (vec![(0, 3, 2), (3, 1, 7)], vec![(0, 3, 2), (3, 1, 1)]);
    let outcome = engine::bidirectional(&graph(&forward, &backward, &GOALS), Zero).run();
    assert_eq!(
        outcome.mismatch.unwrap().describe(usize::to_string, |()| "on".to_owned()),
        "the move `on` from 3 to 1 costs 7 in `successors`, but 1 in `predecessors`; give it the same cost in both"
    );
}

/// Far from both ends of a long corridor, long after every move was compared, one step has a cheaper
/// way round it. The predecessors get that wrong.
#[test]
fn a_mistake_deep_in_a_large_space_is_found() {
    const END: u32 = 40_000;
    const DOOR: u32 = 25_000;
    let corridor = |shortcut: Option<u32>| {
        let on = |&at: &u32| [(at + 1, 5)].into_iter().chain((at == DOOR).then_some((at + 2, 3)));
        let back = move |&at: &u32| {
            let shortcut = shortcut.filter(|_| at == DOOR + 2).map(|cost| (DOOR, cost));
            at.checked_sub(1).map(|last| (last, 5)).into_iter().chain(shortcut)
        };
        problem::from_fn(0, on, |&at| at == END).with_predecessors([END], back)
    };
    let outcome = engine::bidirectional(&corridor(Some(3)), Zero).run();
    assert_eq!(outcome.solution().map(|found| found.cost), Some(5 * END - 7));
    assert_eq!(
        table(&corridor(Some(3))).unwrap().estimate(&corridor(Some(3)), &0),
        Some(5 * END - 7)
    );
    for backward in [None, Some(1), Some(4), Some(50)] {
        let (from, to, forward) = (DOOR, DOOR + 2, Some(3));
        let outcome = engine::bidirectional(&corridor(backward), Zero).run();
        assert_eq!(
            outcome.mismatch,
            Some(Mismatch::Move { from, to, action: (), forward, backward })
        );
        assert!(table(&corridor(backward)).is_err());
    }
}

#[test]
fn rounding_is_no_mismatch() {
    let on = |&at: &u32| [(at + 1, 0.1 + 0.2)];
    let back = |&at: &u32| at.checked_sub(1).map(|last| (last, 0.3));
    let line = problem::from_fn(0, on, |&at| at == 500).with_predecessors([500], back);
    assert_eq!(engine::bidirectional(&line, Zero).run().solution().unwrap().actions.len(), 500);
    assert!(table(&line).is_ok());
}
