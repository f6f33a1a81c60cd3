//! Telling a maze or a grid of digits from the boards of other games.

use std::collections::HashSet;

use super::digits::cost;
use super::grammar::GridLines;
use super::lines::{GridLine, PLACE, are_digits, frame, numbers};
use crate::games::notation::{Body, Cell, Finder, texts_ahead};
use crate::games::options::FROM;
use crate::puzzle::{Input, Setup};

/// Whether `input` begins with a maze, or with numbers that repeat as no board of tiles does.
pub(super) fn is_drawn(input: &mut Input, setup: &Setup) -> bool {
    let head: Vec<_> = texts_ahead(input).take(64).collect();
    let found = Finder::new(GridLines).next(input).ok().flatten();
    let Some(Body::Rows(lines)) = found.map(|found| found.body) else { return false };
    if lines.is_empty() {
        false
    } else if are_digits(&lines) {
        // With one number as its start, a table of numbers is an adjacency matrix.
        let starts_at_node =
            setup.get(FROM.name).is_some_and(|start| start.parse::<usize>().is_ok());
        !starts_at_node && is_numeric(&lines[..lines.len().min(64)])
    } else {
        let is_as_long = |text: &&Cell| text.text().trim().len() == lines[0].text().trim().len();
        // Only the top of a long maze is in view.
        let wall = frame(&lines).or(lines[0].own_wall.filter(|_| lines.len() > 64));
        // Two ghosts side by side look like a car.
        let is_pacman = lines[0].text().contains("%%%");
        let is_rush_hour =
            !is_pacman && head.iter().filter(is_as_long).any(|text| has_a_car(text, wall));
        // `S -- G` in DOT, and the list `S: A`, have only the marks of a maze.
        let is_graph = lines.iter().any(|line| line.text().contains(':'))
            || head.iter().any(|text| text.text().contains("graph") && text.text().contains('{'));
        (wall.is_some() || (is_maze(&lines) && !is_graph)) && !is_rush_hour
    }
}

fn has_a_car(text: &Cell, wall: Option<char>) -> bool {
    let marks: Vec<_> = text.text().chars().filter(|mark| !mark.is_whitespace()).collect();
    let is_car = |pair: &[char]| pair[0] == pair[1] && pair[0].is_uppercase();
    marks.windows(2).any(|pair| is_car(pair) && Some(pair[0]) != wall)
}

/// A Rush Hour board has letters too, but each of them twice.
fn is_maze(lines: &[GridLine]) -> bool {
    let count = |test: &dyn Fn(char) -> bool| -> usize {
        lines.iter().map(|line| line.text().matches(test).count()).sum()
    };
    let repeats = |letter: &char| count(&|mark| mark == *letter) > 1;
    let ends: usize = lines.iter().map(|line| line.ends).sum();
    // Some Rush Hour boards have `o` for an empty cell, but no start.
    let places =
        if count(&|mark| "S@".contains(mark)) == 1 { count(&|mark| mark == PLACE) } else { 0 };
    let labels = count(&char::is_alphanumeric).saturating_sub(ends + places);
    count(&|mark| mark == '%') > 2
        || (labels < lines.len().min(2)
            && !['A', 'B', 'E', 'P'].iter().any(repeats)
            && (ends > 0 || count(&|mark| mark == '#') > 2))
}

fn is_numeric(lines: &[GridLine]) -> bool {
    let cells: Vec<_> = lines.iter().flat_map(|line| numbers(line.text())).collect();
    let distinct: HashSet<_> = cells.iter().copied().collect();
    let is_binary = distinct.iter().all(|cell| matches!(cost(cell), Some(0 | 1)));
    let has_ends = distinct.iter().any(|cell| cell.starts_with(['S', '@']));
    // Three columns of numbers are more likely edges.
    let is_terrain = cells.len() > 3 * lines.len() && 10 * distinct.len() < 7 * cells.len();
    // Klotski with a code for each kind of block has this size and so few digits.
    let is_terrain = is_terrain && !(lines.len() == 5 && cells.len() == 20 && distinct.len() <= 5);
    let is_cell =
        |cell: &&str| cost(cell).is_some() || cell.starts_with(['S', 'G', '@', '*', '#', PLACE]);
    lines.len() > 1 && distinct.iter().all(is_cell) && (is_binary || has_ends || is_terrain)
}
