//! Searches that are large enough for the engine to change its ways: to prefetch, to estimate
//! early and to index more densely.

use std::cell::Cell;

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use puzzle_search::engine::{self, Event, Limits, MemoryBudget, Progress};
use puzzle_search::{Problem, heuristic, problem, textbook};

/// Three moves that scatter numbers over `0..size`.
fn scattered(size: u64) -> impl Fn(&u64) -> [(u64, u32); 3] {
    move |n| [((3 * n + 1) % size, 2), ((5 * n + 2) % size, 3), ((n + 7) % size, 2)]
}

#[test]
fn the_path_and_the_counts_are_the_textbooks() {
    let problem = problem::from_fn(0, scattered(60_013), |&n| n == 54_321);
    let h = heuristic::from_fn(|&n: &u64| (n % 50 != 3).then_some(u32::from(n % 4 == 2) * 3));
    let (expected, outcome) =
        (textbook::astar(&problem, &h).unwrap(), engine::astar(&problem, h).run());
    assert!(expected.expanded > 10_000 && outcome.counts.reopened > 0);
    assert_eq!(expected.expanded, outcome.counts.expanded);
    assert_eq!(expected.path.unwrap(), outcome.solution().unwrap().states);
}

#[test]
fn a_problem_that_can_fail_is_asked_only_about_what_is_expanded() {
    let (calls, moves) = (Cell::new(0), scattered(1 << 40));
    let successors = |n: &u64| Ok::<_, ()>(moves(n)).inspect(|_| calls.set(calls.get() + 1));
    let problem = problem::try_from_fn(0, successors, |_| Ok(false));
    let outcome = engine::bfs(&problem).limits(&Limits::default().max_nodes(220_000)).run();
    assert_eq!((calls.get(), outcome.counts.expanded), (220_000, 220_000));
}

#[test]
fn a_beam_that_is_too_narrow_at_first_still_ends_with_a_proof() {
    let problem = problem::from_fn(0, scattered(2003), |&n| n == 1234);
    let (least, mut costs) =
        (engine::uniform_cost(&problem).run().solution().unwrap().cost, Vec::new());
    let note = |event: Event<'_, _>| {
        if let Event::Improved { cost, lower_bound, .. } = event {
            assert!(lower_bound <= least);
            costs.push(cost);
        }
    };
    let outcome = engine::anytime(&problem, heuristic::Zero).observer(note).run();
    assert!(outcome.solution().is_some_and(|found| found.optimal && found.cost == least));
    assert!(costs.len() > 1 && costs.is_sorted_by(|earlier, later| earlier > later), "{costs:?}");
    for nodes in (0..outcome.counts.expanded).step_by(97) {
        let limits = Limits::default().max_nodes(nodes);
        let stopped = engine::anytime(&problem, heuristic::Zero).limits(&limits).run();
        assert!(stopped.lower_bound <= least && stopped.counts.expanded <= nodes);
    }
}

/// Dials that can each be turned up, of which only the last opens the lock. The estimate says nothing.
struct Dials;

impl Problem for Dials {
    type State = [u8; 10];
    type Action = ();
    type Cost = u32;

    fn start(&self) -> [u8; 10] {
        [0; 10]
    }

    fn is_goal(&self, dials: &[u8; 10]) -> bool {
        dials[9] == 12
    }

    fn successors(&self, dials: &[u8; 10], mut visit: impl FnMut((), [u8; 10], u32)) {
        for dial in 0..10 {
            let mut next = *dials;
            next[dial] = (next[dial] + 1) % if dial == 9 { 13 } else { 3 };
            visit((), next, 1);
        }
    }

    fn features(&self, dials: &[u8; 10], mut visit: impl FnMut(usize)) {
        dials.iter().zip(0..).for_each(|(&at, dial)| visit(13 * dial + usize::from(at)));
    }
}

#[test]
fn features_lead_a_beam_across_a_plateau() {
    let limits = Limits::default().max_nodes(1500);
    let blind = problem::from_fn(
        Dials.start(),
        |dials: &[u8; 10]| {
            let mut all = Vec::new();
            Dials.successors(dials, |(), next, _| all.push(next));
            all
        },
        |dials| Dials.is_goal(dials),
    );
    let with = engine::anytime(&Dials, heuristic::Zero).limits(&limits).run();
    let without = engine::anytime(&blind, heuristic::Zero).limits(&limits).run();
    assert_eq!(with.solution().map(|found| found.cost), Some(12));
    assert_ne!(without.solution().map(|found| found.cost), Some(12));
}

#[test]
fn a_memory_limit_is_neither_passed_nor_wasted() {
    let endless = problem::from_fn(0, |n: &u64| [2 * n + 1, 2 * n + 2], |_| false);
    let within = |bytes| Limits::default().memory(MemoryBudget::new(bytes));
    for bytes in (8..16).map(|halves| halves << 19) {
        let nodes = engine::bfs(&endless).limits(&within(bytes)).run().counts.generated;
        // A node takes 16 bytes, and from 5 to 11 in the index.
        assert!(
            (bytes / 29..bytes / 20).contains(&nodes.try_into().unwrap()),
            "{nodes} in {bytes}"
        );
    }
    let limits = within(4 << 20);

    // Half of them wait in a heap, at 80 bytes each.
    let priced = problem::from_fn(0, |n: &u64| [(2 * n + 1, 0.5), (2 * n + 2, 0.5)], |_| false);
    let nodes = engine::uniform_cost(&priced).limits(&limits).run().counts.generated;
    assert!(nodes < (4 << 20) / 50, "{nodes}");
}

#[test]
fn progress_adds_up_to_the_work() {
    let heard = Arc::new(AtomicU64::new(0));
    let sum = heard.clone();
    let limits = Limits::default().max_nodes(40_000).on_progress(move |news| {
        if let Progress::Expanded(nodes) = news {
            sum.fetch_add(nodes, Relaxed);
        }
    });
    let _ = engine::dfs(&problem::from_fn(0, |n: &u64| [n + 1], |_| false)).limits(&limits).run();
    // No more than 2^14 expansions pass between two reports.
    assert!((40_000 - (1 << 14)..=40_000).contains(&heard.load(Relaxed)));
}
