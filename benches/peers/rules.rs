//! Puzzles that are given only by their rules: a PSVN file's, or seeded ones.

use std::path::Path;

use puzzle_search::Problem;
use puzzle_search::games::rules::{Goal, Rule, Rules, psvn};
use puzzle_search::puzzle::{AnyPuzzle, Input, Setup};
use rand_mt::Mt;

type Seeded = fn() -> Vec<AnyPuzzle>;

pub(crate) const GAMES: [(&str, Seeded); 7] = [
    ("tiles", tiles),
    ("pancakes15", || pancakes(15)),
    ("pancakes17", || pancakes(17)),
    ("cube", cube),
    ("topspin", top_spin),
    ("hanoi", hanoi),
    ("lights-out", lights_out),
];

pub(crate) fn load(game: &str, starts: Option<&Path>) -> Vec<AnyPuzzle> {
    if let Some((_, seeded)) = GAMES.iter().find(|known| known.0 == game) {
        return seeded();
    }
    let starts = Input::open(starts.expect("a PSVN game needs --file"));
    let read = Input::open(game)
        .and_then(psvn)
        .and_then(|game| game.read(starts?, &Setup::default())?.collect());
    read.unwrap_or_else(|error| panic!("{error}"))
}

/// The ends of `count` long random walks from the first of `goals`.
fn shuffled(goals: &[Vec<usize>], rules: &[Rule], count: usize) -> Vec<AnyPuzzle> {
    let all = || goals.iter().map(Goal::state);
    let solved = Rules::new(&goals[0], all(), rules.to_vec()).expect("the rules are right");
    let mut random = Mt::new(1);
    let puzzle = |_| {
        let end = (0..1000 + random.next_u32() % 2).fold(solved.start(), |state, _| {
            let mut next = Vec::new();
            solved.successors(&state, |_, state, _| next.push(state));
            next.swap_remove(random.next_u32() as usize % next.len())
        });
        Rules::new(solved.values(&end), all(), rules.to_vec())
            .expect("only the start differs")
            .into()
    };
    (0..count).map(puzzle).collect()
}

fn reversal(places: &[usize]) -> Rule {
    let pairs = places.iter().zip(places.iter().rev());
    pairs.fold(Rule::new(format!("{places:?}")), |rule, (&place, &source)| rule.copy(place, source))
}

/// Pairs of cells of a square board that are at most one step apart.
fn neighbours(side: usize) -> impl Iterator<Item = (usize, usize)> {
    let pairs =
        (0..side * side).flat_map(move |one| (0..side * side).map(move |other| (one, other)));
    pairs.filter(move |(a, b)| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) <= 1)
}

fn tiles() -> Vec<AnyPuzzle> {
    let slides = neighbours(4).filter(|(blank, tile)| blank != tile);
    let slides: Vec<_> =
        slides.map(|(blank, tile)| reversal(&[blank, tile]).when(blank, 0)).collect();
    shuffled(&[(0..16).collect()], &slides, 100)
}

fn pancakes(count: usize) -> Vec<AnyPuzzle> {
    let sorted: Vec<_> = (0..count).collect();
    let flips: Vec<_> = (2..=count).map(|top| reversal(&sorted[..top])).collect();
    shuffled(&[sorted], &flips, 20)
}

fn top_spin() -> Vec<AnyPuzzle> {
    let rings: Vec<Vec<_>> =
        (0..12).map(|first| (first..first + 12).map(|at| at % 12).collect()).collect();
    shuffled(&rings, &rings.iter().map(|ring| reversal(&ring[..4])).collect::<Vec<_>>(), 20)
}

/// The 2×2×2 cube, with all six faces turning. A sticker is a corner, and the axis that it faces along.
fn cube() -> Vec<AnyPuzzle> {
    let bit = |sticker: usize, axis: usize| (sticker / 3) >> (axis % 3) & 1;
    let turned = |sticker: usize, axis: usize| {
        let corner = bit(sticker, axis) << axis
            | bit(sticker, axis + 1) << ((axis + 2) % 3)
            | (1 - bit(sticker, axis + 2)) << ((axis + 1) % 3);
        3 * corner + (6 + 2 * axis - sticker % 3) % 3
    };
    let turn = |number: usize| {
        let (axis, side, quarters) = (number % 3, number / 3 % 2, number / 6 + 1);
        let moved = (0..24).filter(|&sticker| bit(sticker, axis) == side);
        let source = |sticker| (0..quarters).fold(sticker, |sticker, _| turned(sticker, axis));
        moved.fold(Rule::new(number.to_string()), |rule, sticker| {
            rule.copy(sticker, source(sticker))
        })
    };
    let colours = (0..24).map(|sticker| 2 * (sticker % 3) + bit(sticker, sticker)).collect();
    shuffled(&[colours], &(0..18).map(turn).collect::<Vec<_>>(), 20)
}

fn hanoi() -> Vec<AnyPuzzle> {
    let all = (0..12 * 16).map(|number| (number / 16, number / 4 % 4, number % 4));
    let moves = all.filter(|(_, from, to)| from != to).map(|(disc, from, to)| {
        let others = || (0..4).filter(|&peg| peg != from && peg != to);
        let rule = Rule::new(format!("{from} to {to}")).when(disc, from).set(disc, to);
        (0..disc).fold(rule, |rule, smaller| rule.when_any(smaller, others()))
    });
    vec![Rules::new([3; 12], [Goal::state([0; 12])], moves).expect("the rules are right").into()]
}

fn lights_out() -> Vec<AnyPuzzle> {
    let presses = (0..25).map(|pressed| {
        let near = neighbours(5).filter(|pair| pair.0 == pressed);
        near.fold(Rule::new(pressed.to_string()), |rule, (_, light)| {
            rule.change(light, [(0, 1), (1, 0)])
        })
    });
    vec![Rules::new([1; 25], [Goal::state([0; 25])], presses).expect("the rules are right").into()]
}
