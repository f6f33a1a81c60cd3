//! Each proof on its own. In a whole search, local search has usually found the optimum already, which
//! would hide a proof that rules out too much.

use super::*;
use crate::games::{graph, grid};
use crate::puzzle::{AnyPuzzle, Setup};
use crate::random::random_numbers;

/// The least total of any order, by dynamic programming over the sets of places.
fn optimum(puzzle: &Waypoints, distances: &Distances) -> f64 {
    let (places, count) = (&puzzle.places, puzzle.places.len());
    let rest = |known: &[Vec<f64>], left: usize, node| {
        let first = (0..count).filter(|place| left >> place & 1 == 1);
        let totals =
            first.map(|place| distances.to_place(node, place) + known[left ^ 1 << place][place]);
        totals.reduce(f64::min).unwrap_or(distances.to_goal(node))
    };
    let mut known = Vec::new();
    for left in 0..1 << count {
        known.push(places.iter().map(|&node| rest(&known, left, node)).collect());
    }
    rest(&known, (1 << count) - 1, puzzle.start)
}

/// Mazes, terrain, diagonal moves, and graphs with whole, decimal or other costs.
fn random_puzzle(seed: usize) -> AnyPuzzle {
    let (mut random, setup) = (random_numbers(seed as u64), Setup::default());
    if seed % 7 < 4 {
        let size = 7 * (3 + random(3));
        let mut cells: Vec<_> = (0..size).map(|_| if random(5) == 0 { "#" } else { "" }).collect();
        for mark in ["o"; 10].into_iter().chain(["G"; 1].repeat(random(2))).chain(["S"]) {
            cells[random(size)] = mark;
        }
        let mut word = |mark: &&str| match *mark {
            mark if mark != "#" && seed.is_multiple_of(7) => format!("{mark}{}", 1 + random(6)),
            "" => ".".to_owned(),
            mark => mark.to_owned(),
        };
        let rows =
            cells.chunks(7).map(|row| row.iter().map(&mut word).collect::<Vec<_>>().join(" "));
        let setup = setup.with("neighbours", if seed % 7 == 1 { "8" } else { "4" });
        return grid::game().parse(&rows.collect::<Vec<_>>().join("\n"), &setup).unwrap();
    }
    let unit = [1.0, 0.25, std::f64::consts::PI][random(3)];
    let edges: Vec<_> =
        (0..30).map(|at| (at % 12, random(12), unit * random(9).to_f64())).collect();
    let mut file = serde_json::json!({
        "start": 0, "visit": [1, 2, 3, 4, 5, 6, 7, 8, 9], "goals": &[10, 0, 3][..random(4)], "edges": edges,
    });
    file["directed"] = (seed % 7 > 4).into();
    graph::game().parse(&file.to_string(), &setup).unwrap()
}

fn for_each_puzzle(check: impl Fn(&Waypoints, &Distances) -> Option<f64>) -> usize {
    let agrees = |seed| {
        let any = random_puzzle(seed);
        let puzzle = any.downcast_ref::<Waypoints>().filter(|it| it.why_unsolvable.is_none())?;
        let distances = puzzle.distances(&puzzle.budget, &mut || Ok(())).unwrap();
        let (found, truth) = (check(puzzle, distances)?, optimum(puzzle, distances));
        assert!(
            (found - truth).abs() < 1e-9,
            "{found}, not {truth}\n{}",
            any.write_file(&any.start())
        );
        Some(())
    };
    (0..350).filter_map(agrees).count()
}

#[test]
fn branch_and_bound_finds_the_optimum_from_a_poor_order() {
    let checked = for_each_puzzle(|puzzle, distances| {
        let legs = legs(puzzle, distances);
        let (mut order, mut left) = (local::greedy(&legs), 100_u64);
        let stopped = held_karp::prove(&legs, &mut order.clone(), &mut |nodes| {
            left.checked_sub(nodes).map(|rest| left = rest).ok_or(Stop::Nodes)
        });
        held_karp::prove(&legs, &mut order, &mut |_| Ok(())).unwrap();
        assert!(stopped.err().is_none_or(|(_, bound)| bound <= legs.total(&order) + 1e-9));
        Some(legs.in_puzzle(legs.total(&order)))
    });
    assert!(checked > 200, "{checked}");
}

#[test]
fn elimination_finds_the_optimum() {
    let checked = for_each_puzzle(|puzzle, distances| {
        let (maze, lease) = (Maze::of(puzzle, distances)?, puzzle.budget.lease());
        let nodes = elimination::cheapest_walk(&maze, 50_000, lease, &mut |_| Ok(())).unwrap()?;
        Some(walk(puzzle, nodes.iter().map(|&node| maze.nodes[node]), &mut || Ok(())).unwrap().1.0)
    });
    assert!(checked > 100, "{checked}");
}
