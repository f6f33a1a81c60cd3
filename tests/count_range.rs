//! The range of A*'s counts, held to a plain A* that breaks ties at random.

mod common;

use puzzle_search::engine::{Algorithm, Convention};
use puzzle_search::puzzle::{AnyPuzzle, Context, Request};
use puzzle_search::{Heuristic, Problem};
use rand_mt::Mt;
use serde_json::json;

/// The Traffic Jam lab's pseudocode: the nodes that it counts, and the states that it expands.
fn lab(puzzle: &AnyPuzzle, heuristic: &str, random: &mut Mt) -> [u64; 2] {
    let heuristic = puzzle.heuristic(&heuristic.into(), &Context::default()).unwrap();
    let (mut frontier, mut visited, mut count) =
        (vec![(0.0, 0, 0.0, puzzle.start())], Vec::new(), 0);
    loop {
        frontier.sort_by(|a, b| (b.0, b.1).partial_cmp(&(a.0, a.1)).unwrap());
        let Some((.., g, state)) = frontier.pop().filter(|node| !puzzle.is_goal(&node.3)) else {
            return [count, visited.len() as u64];
        };
        count += 1;
        if !visited.contains(&state) {
            visited.push(state.clone());
            puzzle.successors(&state, |_, next, cost| {
                if !visited.contains(&next) {
                    let f = g + cost.0 + heuristic.estimate(puzzle, &next).unwrap().0;
                    frontier.push((f, random.next_u32(), g + cost.0, next));
                }
            });
        }
    }
}

fn range(puzzle: &AnyPuzzle, heuristic: &str, convention: Option<Convention>) -> [u64; 2] {
    let mut request = Request::default().algorithm(Algorithm::AStar).heuristic(heuristic);
    (request.count_range, request.convention) = (true, convention);
    puzzle.solve(&request, &Context::default()).unwrap().count_range.unwrap()
}

/// The lowest and the highest of each count in `runs` runs, after checking them against the ranges.
fn extremes(puzzle: &AnyPuzzle, heuristic: &str, runs: usize, random: &mut Mt) -> [[u64; 2]; 2] {
    let counts: Vec<_> = (0..runs).map(|_| lab(puzzle, heuristic, random)).collect();
    [(0, Some(Convention::Swarthmore)), (1, None)].map(|(which, convention)| {
        let all = || counts.iter().map(|both| both[which]);
        let ([least, most], seen) =
            (range(puzzle, heuristic, convention), [all().min().unwrap(), all().max().unwrap()]);
        assert!(
            least <= seen[0] && seen[1] <= most,
            "{seen:?} is outside {least} to {most}, {convention:?}"
        );
        seen
    })
}

#[test]
fn every_rule_for_ties_gives_a_count_in_the_range() {
    let mut random = Mt::new(1);
    for name in ["traffic00.txt", "traffic01.txt"] {
        for heuristic in ["zero", "blocking"] {
            extremes(
                &common::puzzle("traffic", &common::sample(name), &[]),
                heuristic,
                12,
                &mut random,
            );
        }
    }
}

#[test]
fn on_small_graphs_the_lower_end_is_reached() {
    let mut random = Mt::new(2);
    for round in 0..150 {
        let mut below = |count: u32| random.next_u32() % count;
        let edges: Vec<_> = (0..9)
            .map(|_| json!([format!("n{}", below(6)), format!("n{}", below(6)), below(3)]))
            .collect();
        let graph = json!({"start": "n0", "goals": ["n5"], "nodes": ["n0", "n5"], "directed": round % 2 == 0, "edges": edges});
        let puzzle = common::puzzle("graph", &graph.to_string(), &[]);
        let [_, states] = extremes(&puzzle, "zero", 200, &mut random);
        assert_eq!(states[0], range(&puzzle, "zero", None)[0], "{graph}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_search_that_has_no_such_range_is_refused() {
    for (arguments, words) in [
        ("puzzles/graph01.json --heuristic table", "needs a consistent heuristic"),
        ("puzzles/graph00.json --algorithm dfs", "is for astar and ucs"),
        ("puzzles/graph00.json --algorithm ucs --duplicates tree", "is for astar and ucs"),
    ] {
        let ran = common::search(&format!("{arguments} --count-range"));
        assert!(ran.code == 2 && ran.stderr.contains(words), "{ran:?}");
    }
}
