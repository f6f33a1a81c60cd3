//! The tables and the automaton, against plain searches.

use std::collections::{HashMap, HashSet, VecDeque};

use super::partition::{Pattern, partitions};
use super::shape::Shape;
use super::{Broad, Indexed, Size, Small, sequences};
use crate::games::cells::bits;
use crate::games::fifteen::packing::Packing;
use crate::games::fifteen::rules::Tiles;
use crate::games::fifteen::{Arrangement, Goal};
use crate::puzzle::{Context, Direction};
use crate::{Heuristic, Problem};

/// For the cells of the tiles at `homes`, the fewest moves of those tiles, wherever the blank is.
fn distances(goal: &Arrangement, homes: u32) -> HashMap<Vec<usize>, u32> {
    let mut queue = VecDeque::from([(bits(homes).collect::<Vec<_>>(), goal.cells_by_tile()[0], 0)]);
    let (mut seen, mut least) = (HashSet::new(), HashMap::new());
    while let Some((cells, blank, moves)) = queue.pop_front() {
        if seen.insert((cells.clone(), blank)) {
            least.entry(cells.clone()).or_insert(moves);
            for next in Direction::ALL.into_iter().filter_map(|way| goal.neighbour(blank, way)) {
                let after: Vec<_> =
                    cells.iter().map(|&cell| if cell == next { blank } else { cell }).collect();
                if after == cells {
                    queue.push_front((after, next, moves));
                } else {
                    queue.push_back((after, next, moves + 1));
                }
            }
        }
    }
    least
}

/// Walks at random. At each step the estimate, afresh and updated, must pass `check`.
fn walk<T: Packing, H: Heuristic<Tiles<T>>>(
    tiles: &Tiles<T>,
    heuristic: &H,
    check: impl Fn(&T, u32),
) {
    let (mut random, mut state) = (rand_mt::Mt::new(1), tiles.start());
    let mut memo = heuristic.memo(tiles, &state);
    for _ in 0..2000 {
        let mut ways = Vec::new();
        tiles.successors(&state, |slide, next, _| ways.push((slide, next)));
        let (slide, next) = ways.swap_remove(random.next_u32() as usize % ways.len());
        let (updated, after) = heuristic.update(tiles, &memo, &slide, &next).unwrap();
        assert_eq!(heuristic.estimate(tiles, &next), Some(updated));
        check(&next, updated);
        (state, memo) = (next, after);
    }
}

#[test]
fn an_estimate_is_the_greatest_sum_of_true_distances() {
    for (rows, cols, goal) in [
        (3, 3, Goal::BlankLast),
        (3, 3, Goal::Spiral),
        (2, 4, Goal::BlankFirst),
        (4, 2, Goal::Spiral),
    ] {
        let goal = goal.arrangement(rows, cols).unwrap();
        let all = partitions(Shape::new(rows, cols), goal.cells_by_tile()[0], Size::Small);
        let truth: HashMap<_, _> =
            all.concat().into_iter().map(|homes| (homes, distances(&goal, homes))).collect();
        let tiles = Tiles::<u64>::new(&goal, &goal);
        let check = |state: &u64, estimate| {
            let cells = tiles.unpacked(state).cells_by_tile();
            let places = |homes| {
                bits(homes).map(|home| cells[usize::from(goal.tiles[home])]).collect::<Vec<_>>()
            };
            let sum =
                |groups: &Vec<u32>| groups.iter().map(|&homes| truth[&homes][&places(homes)]).sum();
            assert_eq!(all.iter().map(sum).max(), Some(estimate), "{rows}x{cols}");
        };
        let context = Context::default();
        walk(&tiles, &Small::new(&tiles, Size::Small, &context).unwrap(), check);
        walk(&tiles, &Broad::new(&tiles, Size::Small, &context).unwrap(), check);
        walk(&tiles, &Indexed::new(&tiles, Size::Small, &context).unwrap(), check);
    }
}

#[test]
fn every_partition_has_each_tile_once_and_fits_its_heuristic() {
    let shapes = (2..=12).flat_map(|rows| (2..=25 / rows).map(move |cols| Shape::new(rows, cols)));
    let all = shapes.flat_map(|shape| [(shape, Size::Small), (shape, Size::Large)]);
    for (shape, size) in all.chain([(Shape::new(5, 5), Size::Largest)]) {
        let most = match (shape.cells() <= 16, size) {
            (true, Size::Small) => (4, 12, 6),
            (true, _) => (2, 4, 8),
            (false, _) => (6, 24, 6),
        };
        for blank in 0..shape.cells() {
            let all = partitions(shape, blank, size);
            assert!(all.len() <= most.0 && all.concat().len() <= most.1);
            for groups in &all {
                let mut cells: Vec<_> =
                    groups.iter().flat_map(|&homes| bits(homes)).chain([blank]).collect();
                cells.sort_unstable();
                assert!(cells.into_iter().eq(0..shape.cells()) && groups.len() == all[0].len());
                assert!(groups.iter().all(|homes| (1..=most.2).contains(&homes.count_ones())));
            }
            if shape.cells() > 16 {
                let patterns =
                    all.concat().into_iter().map(|homes| Pattern::of(shape, homes, blank).0);
                let entries = |it: Pattern| (it.name(), shape.cells().pow(it.homes.count_ones()));
                assert!(
                    patterns.map(entries).collect::<HashMap<_, _>>().values().sum::<usize>() / 2
                        < 1 << 30
                );
            }
        }
    }
}

/// The counts of states come from a BFS. Without the automaton, there would be several paths to many.
#[test]
fn pruning_leaves_a_shortest_path_to_each_state_and_no_other_short_path() {
    for (rows, cols, exact) in [(2, 2, 14), (2, 3, 14), (3, 3, 8), (3, 4, 11)] {
        let goal = Goal::Spiral.arrangement(rows, cols).unwrap();
        let automaton = sequences::automaton(&goal, Size::Small, &Context::default()).unwrap();
        let tiles = Tiles::<u64>::new(&goal, &goal);
        let (mut seen, mut layer) = (HashSet::from([tiles.start()]), vec![tiles.start()]);
        let mut paths = vec![(tiles.start(), u32::from(tiles.start().blank()))];
        for depth in 1..=15 {
            for state in std::mem::take(&mut layer) {
                tiles.successors(&state, |_, next, _| {
                    layer.extend(seen.insert(next).then_some(next));
                });
            }
            for (state, history) in std::mem::take(&mut paths) {
                tiles.successors(&state, |slide, next, _| {
                    let is_kept = !automaton.prunes(history, slide.way());
                    paths.extend(is_kept.then(|| (next, automaton.next(history, slide.way()))));
                });
            }
            let ends: HashSet<_> = paths.iter().map(|path| path.0).collect();
            assert!(layer.iter().all(|state| ends.contains(state)), "{rows}x{cols}, {depth}");
            assert!(depth > exact || paths.len() == layer.len(), "{rows}x{cols}, {depth}");
        }
    }
}
