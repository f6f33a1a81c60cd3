//! The engine takes its shortcuts only when nobody is watching, so an observer shows the plain way.

use std::cell::RefCell;

use proptest::prelude::*;
use proptest::test_runner::Config;
use puzzle_search::engine::{
    self, BestFirst, Duplicates, Event, GoalTest, Limits, MemoryBudget, Outcome, Status,
};
use puzzle_search::frontier::Fifo;
use puzzle_search::{Heuristic, Problem, Repeats, heuristic};

use crate::{cases, seeded};

/// An endless tree, each node of which is a number that decides all about it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree {
    seed: u64,
    most_children: u64,
    dearest: u64,
    /// One node in this many is a goal.
    pub(crate) rarity: u64,
    /// Nodes are told apart by these bits alone, so that fewer make it a graph.
    mask: u64,
}

pub(crate) fn scrambled(number: u64) -> u64 {
    let product = number.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 8
}

impl Problem for Tree {
    type State = u64;
    type Action = u64;
    type Cost = u64;

    fn start(&self) -> u64 {
        self.seed
    }

    fn is_goal(&self, node: &u64) -> bool {
        scrambled(!node).is_multiple_of(self.rarity)
    }

    fn successors(&self, node: &u64, mut visit: impl FnMut(u64, u64, u64)) {
        for nth in 0..2 + node % (self.most_children - 1) {
            let child = scrambled(node * 64 + nth);
            visit(nth, child & self.mask, 1 + (child >> 30) % self.dearest);
        }
    }

    fn repeats(&self) -> Repeats {
        Repeats::Rare
    }
}

pub(crate) fn trees() -> impl Strategy<Value = Tree> {
    let widths = prop::sample::select(&[2, 3, 5, 12][..]);
    (0..1_u64 << 40, widths, 1..4_u64, 1000..20_000_u64).prop_map(
        |(seed, most_children, dearest, rarity)| Tree {
            seed,
            most_children,
            dearest,
            rarity,
            mask: u64::MAX,
        },
    )
}

pub(crate) fn watch<P: Problem>(_: Event<'_, P>) {}

#[track_caller]
fn assert_alike<P: Problem<Action: PartialEq + std::fmt::Debug>>(
    quick: &Outcome<P>,
    plain: &Outcome<P>,
) {
    let ending = |outcome: &Outcome<P>| match &outcome.status {
        Status::Solved(found) => Ok((found.actions.clone(), found.cost, found.optimal)),
        Status::Stopped(stop) => Err(Some(*stop)),
        Status::Unsolvable => Err(None),
    };
    assert_eq!(ending(quick), ending(plain));
    assert_eq!((quick.counts, quick.lower_bound), (plain.counts, plain.lower_bound));
}

fn within(nodes: Option<u64>) -> Limits {
    nodes.into_iter().fold(Limits::default().threads(2), Limits::max_nodes)
}

proptest! {
    #![proptest_config(Config { cases: 60, ..seeded() })]

    #[test]
    fn sweeps_change_nothing(tree in trees(), nodes in prop::option::of(500..8000_u64)) {
        // One node in 23 is a dead end.
        let h = heuristic::from_fn(|&node: &u64| (node % 23 > 0).then_some((node >> 20) % 3));
        let search = || engine::ida_star(&tree, h).limits(&within(nodes));
        let plain = search().observer(watch).run();
        assert_alike(&search().run(), &plain);
        assert_alike(&search().run_parallel(), &plain);

        let search = || engine::iterative_deepening(&tree).limits(&within(nodes));
        assert_alike(&search().run(), &search().observer(watch).run());
    }

    #[test]
    fn batches_change_nothing(tree in trees(), bits in 8..16_u32, nodes in prop::option::of(0..3000_u64)) {
        let graph = Tree { mask: (1_u64 << bits) - 1, ..tree };
        let search = || engine::bfs(&graph).limits(&within(nodes));
        assert_alike(&search().run(), &search().observer(watch).run());
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn batches_change_nothing_from_several_starts((graph, _) in cases(), nodes in prop::option::of(0..9_u64)) {
        let search = || engine::bfs(&graph).starts([4, 0, 4, 7]).limits(&within(nodes));
        assert_alike(&search().run(), &search().observer(watch).run());
    }

    #[test]
    fn batches_are_only_for_plain_bfs((graph, estimates) in cases(), steps in 0..3) {
        for (&duplicates, &goal_test) in Duplicates::ALL.iter().flat_map(|one| std::iter::repeat(one).zip(GoalTest::ALL)) {
            let search = || engine::bfs(&graph).duplicates(duplicates).goal_test(goal_test).limits(&within(Some(50)));
            let mut begun = search();
            (0..steps).for_each(|_| drop(begun.step()));
            assert_alike(&begun.run(), &search().observer(watch).run());
        }
        let h = heuristic::from_fn(|node: &usize| estimates[*node].filter(|_| *node != 3));
        let pruned = || BestFirst::new(&graph, h, Fifo::default());
        assert_alike(&pruned().run(), &pruned().observer(watch).run());
    }
}

/// Prunes by the whole path, so that many subtrees have no node beyond the bound.
struct Pruning {
    wants_prefetch: bool,
}

impl Heuristic<Tree> for Pruning {
    type Memo = u64;

    fn estimate(&self, _: &Tree, node: &u64) -> Option<u64> {
        Some(1 + (node >> 20) % 4 + u64::from(!node.is_multiple_of(3001)))
    }

    fn update(&self, tree: &Tree, path: &u64, nth: &u64, child: &u64) -> Option<(u64, u64)> {
        Some((self.estimate(tree, child)?, scrambled(path + nth)))
    }

    fn prunes(&self, path: &u64, nth: &u64) -> bool {
        *path > 0 && scrambled(path ^ nth).is_multiple_of(5)
    }

    fn wants_prefetch(&self) -> bool {
        self.wants_prefetch
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, ..seeded() })]

    #[test]
    fn sweeps_prune_the_same_moves(tree in trees(), wants_prefetch: bool) {
        let tree = Tree { rarity: 4 * tree.rarity, ..tree };
        let search = || engine::ida_star(&tree, Pruning { wants_prefetch }).limits(&within(Some(12_000)));
        let (quick, plain) = (search().run(), search().observer(watch).run());
        assert_alike(&quick, &plain);
        let [quick, plain] = [quick, plain].map(|outcome| outcome.closest.map(|it| it.path.actions));
        assert_eq!(quick, plain);
    }
}

/// A tree that notes the nodes that it expands.
struct Noting(Tree, RefCell<Vec<u64>>);

impl Problem for Noting {
    type State = u64;
    type Action = u64;
    type Cost = u64;

    fn start(&self) -> u64 {
        self.0.start()
    }

    fn is_goal(&self, _: &u64) -> bool {
        false
    }

    fn successors(&self, node: &u64, visit: impl FnMut(u64, u64, u64)) {
        self.1.borrow_mut().push(*node);
        self.0.successors(node, visit);
    }

    fn repeats(&self) -> Repeats {
        Repeats::Rare
    }
}

/// The other tests would pass if no sweep were ever made, or if each were given up and walked.
#[test]
fn a_long_search_is_swept_and_little_of_it_twice() {
    let tree = Tree { seed: 1, most_children: 3, dearest: 3, rarity: 1, mask: u64::MAX };
    let tree = Noting(tree, RefCell::default());
    let search = || engine::ida_star(&tree, heuristic::Zero).limits(&within(Some(200_000)));
    let (quick, swept) = (search().run(), tree.1.take());
    let (plain, walked) = (search().observer(watch).run(), tree.1.take());
    assert_alike(&quick, &plain);
    // A walk goes from a node straight to its child, and a sweep to a cousin.
    let is_descent = |pair: &&[u64]| {
        let mut is_child = false;
        tree.0.successors(&pair[0], |_, child, _| is_child |= child == pair[1]);
        is_child
    };
    let descents = [&swept, &walked].map(|order| order.windows(2).filter(is_descent).count());
    assert!(descents[0] < descents[1] / 4, "{descents:?}");
    assert!(swept.len() < walked.len() / 4 * 5, "{}", swept.len());
}

#[test]
fn sweeps_and_threads_do_not_take_the_memory_that_the_path_needs() {
    let tree = Tree { seed: 1, most_children: 3, dearest: 3, rarity: 300_000, mask: u64::MAX };
    let search = |bytes, threads| {
        let limits = Limits::default().memory(MemoryBudget::new(bytes)).threads(threads);
        engine::ida_star(&tree, heuristic::Zero).limits(&limits)
    };
    let plain = search(5 << 10, 1).observer(watch).run();
    assert!(plain.solution().is_some() && plain.counts.expanded > 400_000, "{:?}", plain.counts);
    for bytes in [5, 7, 8, 14, 26].map(|kib| kib << 10) {
        assert_alike(&search(bytes, 1).run(), &plain);
        assert_alike(&search(bytes, 8).run_parallel(), &plain);
    }
}

/// A number that shares its hash with 49 others.
#[derive(Clone, PartialEq, Eq)]
struct Crowded(u32);

impl std::hash::Hash for Crowded {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        (self.0 / 50).hash(hasher);
    }
}

#[test]
fn batches_leave_the_same_bound_when_no_node_is_left() {
    for size in 1..300_u32 {
        let children =
            |at: &u32| [2 * at + 1, 2 * at + 2].into_iter().filter(move |&child| child < size);
        let tree = puzzle_search::problem::from_fn(0, children, |_| false);
        assert_alike(&engine::bfs(&tree).run(), &engine::bfs(&tree).observer(watch).run());
    }
}

#[test]
fn states_that_overfill_a_bucket_are_each_found_once() {
    let onward = |at: &Crowded| [1, 7, 4999].map(|step| Crowded((at.0 + step) % 5000));
    let ring = puzzle_search::problem::from_fn(Crowded(0), onward, |_| false);
    assert_eq!(engine::bfs(&ring).run().counts.expanded, 5000);
    assert_eq!(engine::uniform_cost(&ring).run().counts.expanded, 5000);
}
