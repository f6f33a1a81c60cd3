//! Solutions as other programs write them: a letter for each step, a capital where it pushes.

use std::collections::{HashMap, VecDeque};

use super::floor::{Cell, Cells, shifted};
use super::marks::unpacked;
use super::rules::{Level, Move};
use crate::puzzle::{Direction, Puzzle};

/// `verify` takes no longer solution.
const MOST_STEPS: usize = 2_000_000;

pub(super) fn letter(direction: Direction, is_push: bool) -> char {
    [['u', 'd', 'l', 'r'], ['U', 'D', 'L', 'R']][usize::from(is_push)][direction as usize]
}

/// Between two pushes, the player takes a shortest path.
pub(super) fn write<'a>(level: &Level, moves: impl Iterator<Item = &'a Move>) -> String {
    let mut free = level.floor.toggled(&level.boxes);
    let (mut player, mut text) = (level.player, String::new());
    for &Move { cell, direction, is_push } in moves {
        text.extend(walk(&free, player, shifted(cell, direction, -1)));
        text.push(letter(direction, is_push));
        if is_push {
            free.toggle(&[cell, shifted(cell, direction, 1)]);
        }
        player = cell;
    }
    text
}

fn walk(free: &Cells, from: Cell, to: Cell) -> impl Iterator<Item = char> + use<> {
    // For each cell, the way on. The search is from the end, so that those read forwards.
    let (mut ways, mut queue) = (HashMap::new(), VecDeque::from([to]));
    while let Some(cell) = queue.pop_front().filter(|_| from != to && !ways.contains_key(&from)) {
        for (way, before) in Direction::ALL.map(|way| (way, shifted(cell, way, -1))) {
            if free.has(before) && before != to && !ways.contains_key(&before) {
                ways.insert(before, way);
                queue.push_back(before);
            }
        }
    }
    let mut at = from;
    std::iter::from_fn(move || {
        let way = *ways.get(&at)?;
        at = shifted(at, way, 1);
        Some(letter(way, false))
    })
}

/// The names of the moves, and then any step that cannot be made. People often get the capitals
/// wrong, so the board decides which steps are pushes.
pub(super) fn read(level: &Level, text: &str) -> Option<Vec<String>> {
    let packed = text.replace(|c: char| c.is_whitespace() || c == ',', "");
    let way = |step: char| {
        Direction::ALL.into_iter().find(|&way| letter(way, false) == step.to_ascii_lowercase())
    };
    let steps = unpacked(&packed, MOST_STEPS)?.chars().map(way).collect::<Option<Vec<_>>>()?;
    let mut free = level.floor.toggled(&level.boxes);
    let (mut player, mut names) = (level.player, Vec::new());
    for (direction, number) in steps.into_iter().zip(1..) {
        let [cell, beyond] = [1, 2].map(|steps| shifted(player, direction, steps));
        let is_push = !free.has(cell);
        if !level.floor.has(cell) || (is_push && !free.has(beyond)) {
            let letter = letter(direction, level.floor.has(cell));
            names.push(format!("{letter}, letter {number} of the solution,"));
            break;
        }
        if is_push {
            free.toggle(&[cell, beyond]);
        }
        if is_push || level.counts_steps {
            names.push(level.name_move(&Move { cell, direction, is_push }));
        }
        player = cell;
    }
    Some(names)
}
