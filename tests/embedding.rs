//! What a binding to another language stands on.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use puzzle_search::engine::{Algorithm, Limits, Status, Stop};
use puzzle_search::lab::audit::audit;
use puzzle_search::lab::trace::{Detail, Line, TracedSearch};
use puzzle_search::lab::verify::verify_steps;
use puzzle_search::puzzle::{
    AnyAction, AnyPuzzle, AnyState, Context, Error, HeuristicSource, Puzzle, Request, Setup,
};
use puzzle_search::{Problem, games, heuristic};

/// Spell a number from 0, by adding digits. Only one way in ten to the power of its length does.
struct Spell(u64);

impl Problem for Spell {
    type State = u64;
    type Action = u64;
    type Cost = u32;

    fn start(&self) -> u64 {
        0
    }

    fn is_goal(&self, number: &u64) -> bool {
        *number == self.0
    }

    fn successors(&self, number: &u64, mut visit: impl FnMut(u64, u64, u32)) {
        (0..10).filter(|_| *number < self.0).for_each(|digit| visit(digit, number * 10 + digit, 1));
    }
}

impl Puzzle for Spell {
    fn draw(&self, number: &u64) -> String {
        number.to_string()
    }

    fn name_move(&self, digit: &u64) -> String {
        format!("add {digit}")
    }

    fn names_states(&self) -> bool {
        true
    }
}

/// The digits that are missing, or a dead end.
fn digits_left(goal: u64) -> impl Fn(&u64) -> Option<u32> + Clone {
    move |&number| (0..19).find(|&digits| goal / 10_u64.pow(digits) == number)
}

fn compiled(goal: u64) -> HeuristicSource {
    HeuristicSource::compiled::<Spell, _>(
        "mine",
        heuristic::from_fn(digits_left(goal)).consistent(),
    )
}

#[test]
fn a_compiled_heuristic_is_trusted_and_kept_to_its_own_kind_of_puzzle() {
    let (request, context) = (Request::default().heuristic(compiled(907)), Context::default());
    let outcome = AnyPuzzle::new(Spell(907)).solve(&request, &context).unwrap().outcome;
    let found = outcome.solution().unwrap();
    assert_eq!((found.optimal, outcome.counts.expanded), (true, 3));
    assert_eq!(found.states[2].downcast_ref(), Some(&90_u64));
    assert_eq!(found.actions[0].downcast_ref::<u8>(), None);

    let tiles = games::fifteen::game().parse("1 2\n0 3", &Setup::default()).unwrap();
    assert!(matches!(tiles.solve(&request, &context), Err(Error::Request(_))));
}

#[test]
fn a_limit_of_ones_own_is_asked_before_each_expansion_under_an_outside_heuristic() {
    let asked = AtomicU64::new(0);
    let check = move || if asked.fetch_add(1, Relaxed) < 100 { Ok(()) } else { Err(Stop::Memory) };
    let context = Context::default().with_limits(Limits::default().checked_by(check));
    let request =
        Request::default().heuristic(HeuristicSource::from_fn("", |_, _, _| Ok(Some(0.0))));
    let outcome = AnyPuzzle::new(Spell(123_456)).solve(&request, &context).unwrap().outcome;
    assert!(matches!(outcome.status, Status::Stopped(Stop::Memory)));
    assert_eq!(outcome.counts.expanded, 100);
}

#[test]
fn a_puzzle_without_a_heuristic_is_sampled_along_the_one_under_audit() {
    let (goal, limits) = (314_159_265_358, Limits::default().max_nodes(2000));
    let context = Context::default().with_limits(limits);
    let found = audit(&AnyPuzzle::new(Spell(goal)), &compiled(goal), None, &context).unwrap();
    assert!(found.admissible && !found.exhaustive && found.states > 1);
}

#[test]
fn a_trace_has_the_states_and_calls_them_by_their_drawings() {
    let (request, mut rows) = (Request::default().algorithm(Algorithm::Bfs), Vec::new());
    let note = |line| {
        if let Line::Step(row) = line {
            rows.push((row.removed.node, row.removed.state));
        }
    };
    let puzzle = AnyPuzzle::new(Spell(1));
    TracedSearch::new(&puzzle, &request)
        .unwrap()
        .run(&puzzle, Detail::default(), &Context::default(), note)
        .unwrap();
    assert_eq!(rows, [0_u64, 1].map(|number| (number.to_string(), AnyState::new(number))));
}

#[test]
fn steps_that_are_values_are_verified() {
    let is_meant =
        |digit: &u64, action: &AnyAction, _: &AnyState| action.downcast_ref() == Some(digit);
    let verify = |digits: &[u64]| {
        let puzzle = AnyPuzzle::new(Spell(42));
        verify_steps(&puzzle, digits.iter().copied(), is_meant, &Context::default()).unwrap()
    };
    assert_eq!(
        [&[4, 2][..], &[0, 4, 2]].map(|way| verify(way).score.optimal),
        [Some(true), Some(false)]
    );
    assert_eq!(
        verify(&[4, 12]).illegal.map(|step| (step.step, step.given)),
        Some((2, "12".into()))
    );
}

#[cfg(all(unix, feature = "host"))]
#[test]
fn saving_through_a_link_replaces_the_file_and_keeps_the_link() {
    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    puzzle_search::host::save(&file, b"old").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    puzzle_search::host::save(&link, b"new").unwrap();
    assert_eq!((link.is_symlink(), std::fs::read(&file).unwrap()), (true, b"new".to_vec()));
}
