//! Threads change nothing in a BFS, an enumeration or a table. Each graph is large enough to be shared.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread::ThreadId;

use puzzle_search::analysis::Space;
use puzzle_search::engine::{self, Limits, MemoryBudget, Outcome, Stop};
use puzzle_search::lab::audit::audit;
use puzzle_search::puzzle::{Abstraction, AnyPuzzle, Context, PatternDatabase, Puzzle};
use puzzle_search::{Heuristic, Problem, problem};

const SIZE: u32 = 60_013;

/// The numbers below `SIZE`. A move multiplies or adds, and can be undone.
struct Ring<const CAN_FAIL: bool = false> {
    goal: u32,
    /// Moves cost from 1 to this.
    dearest: u32,
    /// The moves from this state are listed in one direction only.
    faulty: u32,
    /// The threads that have listed successors, and those that have listed predecessors.
    threads: Arc<[Mutex<HashSet<ThreadId>>; 2]>,
}

fn ring(goal: u32, dearest: u32) -> Ring {
    Ring { goal, dearest, faulty: SIZE, threads: Arc::default() }
}

impl<const CAN_FAIL: bool> Ring<CAN_FAIL> {
    fn list(&self, at: u32, way: usize, mut visit: impl FnMut(u32, u32, u32)) {
        if at.is_multiple_of(64) {
            self.threads[way].lock().unwrap().insert(std::thread::current().id());
        }
        if at.is_multiple_of(512) {
            // On a busy machine, this gives the other threads their turn.
            std::thread::sleep(std::time::Duration::from_micros(100));
        }
        // The two factors are inverses.
        let nexts = [at * 1009, at * 9338, at + 1, at + SIZE - 1, at + 5555, at + SIZE - 5555];
        for (next, nth) in nexts.map(|next| next % SIZE).into_iter().zip(0..) {
            visit(nth, next, 1 + (at + next) % self.dearest);
        }
    }

    /// Whether several threads have listed successors, and predecessors, since the last call.
    fn was_shared(&self) -> [bool; 2] {
        self.threads.each_ref().map(|seen| std::mem::take(&mut *seen.lock().unwrap()).len() > 1)
    }
}

impl<const CAN_FAIL: bool> Problem for Ring<CAN_FAIL> {
    type State = u32;
    type Action = u32;
    type Cost = u32;
    const CAN_FAIL: bool = CAN_FAIL;

    fn start(&self) -> u32 {
        1
    }

    fn is_goal(&self, &at: &u32) -> bool {
        at == self.goal
    }

    fn successors(&self, &at: &u32, visit: impl FnMut(u32, u32, u32)) {
        self.list(at, 0, visit);
    }

    fn goals(&self) -> Option<Vec<u32>> {
        Some(vec![self.goal])
    }

    fn predecessors(&self, &at: &u32, mut visit: impl FnMut(u32, u32, u32)) {
        self.list(at, 1, |nth, before, cost| {
            visit(nth, before, cost + 9 * u32::from(before == self.faulty));
        });
    }

    fn has_unit_costs(&self) -> bool {
        self.dearest == 1
    }

    fn name(&self, at: &u32) -> String {
        at.to_string()
    }
}

fn on(threads: usize) -> Limits {
    Limits::default().threads(threads)
}

#[test]
fn a_bfs_has_the_path_and_the_counts_of_one_thread() {
    let all = Space::enumerate(&ring(SIZE, 1), &on(1)).unwrap();
    let summary = |found: Outcome<Ring>| {
        let path = found.solution().map(|it| (it.actions.clone(), it.cost, it.optimal));
        (
            path,
            matches!(found.status, engine::Status::Unsolvable),
            found.counts,
            found.lower_bound,
            found.closest.map(|it| it.path.states),
        )
    };
    let last = *all.state(all.len() - 1);
    for (goal, dearest, nodes, threads) in [
        (*all.state(31_234), 1, u64::MAX, 2),
        (last, 3, u64::MAX, 5),
        (SIZE, 1, u64::MAX, 2),
        (last, 1, 27_777, 3),
        (*all.state(30_000), 1, 30_000, 2),
    ] {
        let ring = ring(goal, dearest);
        let search = || engine::bfs(&ring).limits(&on(threads).max_nodes(nodes));
        assert_eq!(summary(search().run_parallel()), summary(search().run()));
        assert!(ring.was_shared()[0]);
    }
}

/// Some moves of the ring, for a problem that is made of closures.
fn nexts(at: u32) -> impl Iterator<Item = u32> {
    [at * 1009, at * 9338, at + 1, at + 5555].into_iter().map(|next| next % SIZE)
}

#[test]
fn a_bfs_counts_up_to_an_invalid_cost_as_one_thread_does() {
    let all = Space::enumerate(&problem::from_fn(1, |&at: &u32| nexts(at), |_| false), &on(1));
    let faulty = *all.unwrap().state(40_000);
    let moves = |&at: &u32| nexts(at).map(move |next| (next, if at == faulty { -1 } else { 1 }));
    let ring = problem::from_fn(1, moves, |_| false);
    for threads in [1, 2] {
        let found = engine::bfs(&ring).limits(&on(threads)).run_parallel();
        assert!(matches!(found.status, engine::Status::Stopped(Stop::InvalidCost)));
        assert_eq!(found.counts.expanded, 40_001);
    }
}

#[test]
fn states_on_the_heap_get_the_same_numbers_and_are_all_freed() {
    let token = Arc::new(());
    let moves = |(at, token): &(u32, Arc<()>)| {
        nexts(*at).map(|next| ((next, token.clone()), 1)).collect::<Vec<_>>()
    };
    let ring = problem::from_fn((1, token.clone()), moves, |state| state.0 == 77);
    let before = Arc::strong_count(&token);
    let [one, many] = [1, 2].map(|threads| Space::enumerate_parallel(&ring, &on(threads)).unwrap());
    assert_eq!(Arc::strong_count(&token), before + 2 * SIZE as usize);
    assert!(
        (0..one.len())
            .all(|at| one.state(at) == many.state(at) && one.moves(at).eq(many.moves(at)))
    );
}

#[test]
fn one_thread_goes_on_if_several_run_out_of_memory() {
    // A round takes 8 MiB. So these budgets run out after more and more rounds.
    let (ring, whole) = (ring(SIZE, 1), ring(77, 1));
    let (counts, mut were_shared) = (engine::bfs(&ring).run().counts, [false; 3]);
    for kib in [8192, 9216, 9728, 10_240] {
        let small = on(2).memory(MemoryBudget::new(kib << 10));
        assert_eq!(engine::bfs(&ring).limits(&small).run_parallel().counts, counts);
        were_shared[0] |= ring.was_shared()[0];
        let context = Context::default().with_limits(small);
        PatternDatabase::sum_parallel(&whole, "ring", [Discount], &context).unwrap();
        were_shared[1] |= whole.was_shared()[1];
        let roomy = on(2).memory(MemoryBudget::new((kib + 4096) << 10));
        assert_eq!(Space::enumerate_parallel(&ring, &roomy).unwrap().len(), SIZE as usize);
        were_shared[2] |= ring.was_shared()[0];
    }
    assert_eq!(were_shared, [true; 3]);
}

#[test]
fn a_table_is_repeated_on_one_thread_if_other_work_has_taken_the_rest() {
    for kib in [9728, 10_240] {
        let (ring, is_built) = (ring(77, 1), AtomicBool::new(false));
        let limits = on(2).memory(MemoryBudget::new(kib << 10));
        let goes_on = || {
            std::thread::sleep(std::time::Duration::from_micros(20));
            !is_built.load(Relaxed)
        };
        let built = std::thread::scope(|scope| {
            scope.spawn(|| {
                while goes_on() && ring.threads[1].lock().unwrap().len() < 2 {}
                limits.share_work(goes_on);
            });
            let context = Context::default().with_limits(limits.clone());
            let built = PatternDatabase::sum_parallel(&ring, "ring", [Discount], &context);
            is_built.store(true, Relaxed);
            built
        });
        assert_eq!(built.err().map(|error| error.to_string()), None);
    }
}

#[test]
fn a_space_has_the_numbers_and_distances_of_one_thread() {
    for dearest in [1, 3] {
        let ring = ring(77, dearest);
        let [one, many] =
            [1, 3].map(|threads| Space::enumerate_parallel(&ring, &on(threads)).unwrap());
        assert!(ring.was_shared()[0] && one.len() == many.len());
        for at in 0..one.len() {
            assert_eq!(
                (one.state(at), one.distance(at), Some(at)),
                (many.state(at), many.distance(at), many.number(one.state(at)))
            );
            assert!(one.moves(at).eq(many.moves(at)));
        }
        let just_too_few = on(2).max_nodes(one.len() as u64 - 1);
        assert_eq!(Space::enumerate_parallel(&ring, &just_too_few).err(), Some(Stop::Nodes));
    }
}

impl<const CAN_FAIL: bool> Puzzle for Ring<CAN_FAIL> {
    fn draw(&self, at: &u32) -> String {
        at.to_string()
    }

    fn name_move(&self, nth: &u32) -> String {
        nth.to_string()
    }
}

#[test]
fn an_audit_keeps_a_users_callbacks_on_its_own_thread() {
    let own = ring(77, 1);
    let callbacks =
        Ring::<true> { goal: 77, dearest: 1, faulty: SIZE, threads: own.threads.clone() };
    let puzzle = AnyPuzzle::new(callbacks);
    let report =
        audit(&puzzle, &"zero".into(), None, &Context::default().with_limits(on(2))).unwrap();
    assert!(report.exhaustive && !own.was_shared()[0]);
}

#[test]
fn a_space_that_is_listed_on_one_thread_checks_its_limits_there() {
    let caller = std::thread::current().id();
    let limits = on(2).checked_by(move || {
        std::thread::yield_now();
        if std::thread::current().id() == caller { Ok(()) } else { Err(Stop::Failed) }
    });
    let callbacks = Ring::<true> { goal: 77, dearest: 1, faulty: SIZE, threads: Arc::default() };
    assert_eq!(Space::enumerate(&ring(77, 1), &limits).err(), None);
    assert_eq!(Space::enumerate_parallel(&AnyPuzzle::new(callbacks), &limits).err(), None);
}

/// The whole ring, in which some moves are free.
struct Discount;

impl Abstraction<Ring> for Discount {
    fn simplify(&self, &at: &u32) -> u32 {
        at
    }

    fn pays_for(&self, from: &u32, to: &u32) -> bool {
        !from.is_multiple_of(8) || from < to
    }
}

#[test]
fn a_table_has_the_distances_and_the_errors_of_one_thread() {
    let table = |ring: &Ring, threads| {
        let context = Context::default().with_limits(on(threads));
        PatternDatabase::sum_parallel(ring, "ring", [Discount], &context)
    };
    let ring = ring(77, 3);
    let [one, many] = [1, 2].map(|threads| table(&ring, threads).unwrap());
    assert_eq!(ring.was_shared(), [true; 2]);
    assert!((0..SIZE).all(|at| one.estimate(&ring, &at) == many.estimate(&ring, &at)));

    let faulty = Ring {
        faulty: (1..SIZE).step_by(8).max_by_key(|at| one.estimate(&ring, at)).unwrap(),
        ..ring
    };
    let [one, many] = [1, 2].map(|threads| table(&faulty, threads).unwrap_err().to_string());
    assert!(one == many && one.contains(&faulty.faulty.to_string()), "{one}\n{many}");
}
