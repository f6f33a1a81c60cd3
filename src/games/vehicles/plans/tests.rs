//! The search of plans against the true distances of random Rush Hour boards.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Flaw, Plan, PlanSpace, StillNeeded};
use crate::Problem;
use crate::analysis::Space;
use crate::engine::{self, Limits, Status};
use crate::games::options::Metric;
use crate::games::vehicles::better::Better;
use crate::games::vehicles::layout::{Layout, Variant, Vehicle};
use crate::games::vehicles::rules::Jam;
use crate::games::vehicles::words::Wide;

/// A square board with those of `all` that fit, the target first. Each is `[is_vertical, lane,
/// start, length]`, and one of length 1 is a wall.
fn parked(variant: Variant, metric: Metric, side: usize, all: &[[usize; 4]]) -> Layout {
    let mut layout = Layout::empty(variant, metric, (side, side));
    let mut taken = Vec::new();
    for &[way, lane, start, length] in all {
        let vehicle = Vehicle::new(way == 1, lane, start, length);
        let cells: Vec<_> =
            (start..start + length).map(|along| layout.cell(&vehicle, along)).collect();
        if start + length <= side && cells.iter().all(|cell| !taken.contains(cell)) {
            taken.extend(&cells);
            if length == 1 { layout.walls.extend(cells) } else { layout.vehicles.push(vehicle) }
        }
    }
    layout.with_ranges()
}

/// `layout` from the state that is farthest from a goal, and that distance.
fn at_its_hardest(layout: Layout) -> (Layout, usize) {
    let jam = Jam::<Wide>::new(layout);
    let space = Space::enumerate(&jam, &Limits::default()).unwrap();
    let farthest = (0..space.len()).max_by_key(|&number| space.distance(number)).unwrap();
    (jam.starting_at(space.state(farthest)), space.distance(farthest).unwrap() as usize)
}

/// Checks the bound, and any solution, against `distance`. Returns whether there was a solution.
fn is_solved(layout: &Layout, distance: usize, nodes: u64) -> bool {
    let (plans, limits) = (PlanSpace::new(layout), Limits::default().max_nodes(nodes));
    let outcome = engine::ida_star(&plans, StillNeeded).limits(&limits).run();
    assert!(outcome.lower_bound.0 <= distance && !matches!(outcome.status, Status::Unsolvable));
    let finished = outcome.solution().and_then(|found| found.states.last());
    let Some(node) = finished.filter(|node| node.flaw == Flaw::None) else { return false };
    let (jam, moves) =
        (Jam::<Wide>::new(layout.clone()), node.plan.solution(layout.metric).unwrap());
    let end = moves.iter().fold(jam.start(), |state, go| {
        let mut after = None;
        jam.successors(&state, |legal, next, _| {
            if (legal.vehicle, legal.distance) == (go.vehicle, go.distance) {
                after = Some(next);
            }
        });
        after.expect("the move is legal")
    });
    assert!(jam.is_goal(&end));
    assert_eq!((moves.len(), outcome.lower_bound.0), (distance, distance));
    true
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_cheapest_plan_is_a_shortest_solution(
        (variant, target) in prop::sample::select(&[(Variant::RushHour, [0, 2, 4, 2]), (Variant::TrafficJam, [1, 3, 0, 2])][..]),
        metric in prop::sample::select(&[Metric::Steps, Metric::Slides][..]),
        others in prop::collection::vec([0..2_usize, 0..6, 0..5, 2..4], 60),
        wall in [0..1_usize, 0..6, 0..12, 1..2],
    ) {
        let (layout, distance) = at_its_hardest(parked(variant, metric, 6, &[&[target, wall], &others[..]].concat()));
        prop_assert!(is_solved(&layout, distance, 2000) || distance > 9);
    }
}

#[test]
fn a_plan_that_outgrows_its_steps_still_gives_a_bound() {
    // Three long trucks must each go down by 31 cells or 32, and the target goes 62.
    let all =
        [[0, 31, 0, 2], [1, 5, 1, 31], [1, 6, 1, 31], [1, 7, 0, 32], [0, 0, 5, 1], [0, 0, 6, 1]];
    let layout = parked(Variant::RushHour, Metric::Steps, 64, &all);
    let distance = 62 + 31 + 31 + 32;
    assert!(!is_solved(&layout, distance, 100));
    assert_eq!(
        engine::ida_star(&PlanSpace::new(&layout), StillNeeded).run().lower_bound.0,
        distance
    );
}

#[test]
fn a_plan_that_outgrows_its_steps_hides_no_solution_of_as_many_slides() {
    // Each truck gives way by going down one cell, or up thirty.
    let all = [[0, 31, 0, 2], [1, 5, 31, 30], [1, 6, 31, 30], [1, 7, 31, 30]];
    assert!(is_solved(&parked(Variant::RushHour, Metric::Slides, 64, &all), 4, 1000));
}

#[test]
fn a_pause_in_one_slide_can_keep_two_others_whole() {
    fn fewest(plan: &Plan) -> usize {
        let Some(joint) = plan.open_joint() else { return plan.moves(Metric::Slides).count() };
        plan.settle(joint).iter().map(fewest).min().unwrap()
    }
    let mut plan = Plan::default();
    for vehicle in 0..3 {
        plan.drive(vehicle, plan.steps.len(), 0, 2);
    }
    // The others begin before the first vehicle ends, and end after it begins.
    for (first, second) in [(2, 1), (0, 3), (4, 1), (0, 5)] {
        plan.order(first, second);
    }
    assert_eq!(fewest(&plan), 4);
}

/// The variable `PLANS_CASES` asks for more boards.
#[test]
fn plans_agree_with_a_search_of_states_on_boards_of_over_32_vehicles() {
    let count = std::env::var("PLANS_CASES").map_or(24, |count| count.parse().unwrap());
    let (mut random, mut compared) = (crate::random::random_numbers(1), Vec::new());
    for case in 0..count {
        let (side, metric) =
            ([10, 12, 16][case % 3], [Metric::Steps, Metric::Slides][case / 3 % 2]);
        let target = [0, side / 2, side - 4 - random(4), 2];
        let others = (0..side * side * 4 / 3)
            .map(|_| [random(2), random(side), random(side), 2 + random(4) / 3]);
        let all = std::iter::once(target).chain(others.filter(|it| it[..2] != target[..2]));
        let layout = parked(Variant::RushHour, metric, side, &all.collect::<Vec<_>>());
        let (jam, limits) = (
            Jam::<Wide>::new(layout.clone()),
            Limits::default().max_nodes(10 * count.min(2000) as u64),
        );
        let found = engine::astar(&jam, Better::new(&jam)).limits(&limits).run();
        if let Some(found) = found.solution().filter(|_| layout.vehicles.len() > 32) {
            assert!(is_solved(&layout, found.actions.len(), 20_000), "{case}");
            compared.push((found.actions.len(), layout.vehicles.len()));
        }
    }
    compared.sort_unstable();
    println!("{} boards, as moves and vehicles: {compared:?}", compared.len());
    assert!(compared.len() >= count / 4 && compared.last().is_some_and(|it| it.0 >= 7));
}
