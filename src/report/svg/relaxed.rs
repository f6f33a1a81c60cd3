//! A start, and below it the same start in each relaxed problem of a heuristic.

use super::graph::FONT;
use super::{Drawing, GROUND, INK, fill, label, rectangle, tray, width_of};
use crate::Cost;
use crate::puzzle::{Picture, Relaxation};

const MARGIN: f64 = 16.0;
const CELL: f64 = 36.0;
const LINE: f64 = 20.0;
/// Boards lie side by side until a row is this wide.
const WIDTH: f64 = 900.0;
/// A caption has room for at least so many characters on a line.
const LEAST_CHARACTERS: usize = 30;

pub(in crate::report) fn relaxed(start: &Picture, relaxation: &Relaxation) -> Drawing {
    let heading = format!("The start, with {}", relaxation.summary);
    let problems: Vec<_> =
        relaxation.problems.iter().map(|(words, it)| captioned(words, it, 0.0)).collect();
    let (cell_width, cell_height) = problems
        .iter()
        .map(Drawing::size)
        .fold((0.0, 0.0), |most, size| (size.0.max(most.0), size.1.max(most.1)));
    let across = (1..=problems.len())
        .take_while(|&count| count.to_f64() * cell_width <= WIDTH)
        .count()
        .max(1);
    let first = captioned(&heading, start, across.to_f64() * cell_width - 2.0 * MARGIN);
    let (width, top) = first.size();
    let mut shapes = first.placed((0.0, 0.0));
    for (at, problem) in problems.iter().enumerate() {
        let (row, col) = ((at / across).to_f64(), (at % across).to_f64());
        let left = (width - across.to_f64() * cell_width) / 2.0 + col * cell_width;
        shapes += &problem
            .placed((left + (cell_width - problem.size().0) / 2.0, top + row * cell_height));
    }
    let area =
        [0.0, 0.0, width, top + problems.len().div_ceil(across).to_f64() * cell_height + MARGIN];
    Drawing { area, scale: 1.0, shapes: rectangle(area, 6.0, &fill(GROUND)) + &shapes }
}

/// `picture` with `words` below it. It is at least `least_width` wide, and has a margin.
fn captioned(words: &str, picture: &Picture, least_width: f64) -> Drawing {
    let Picture::Tray { rows, cols, pieces, .. } = picture else { return super::text(words) };
    let board =
        Drawing { scale: CELL / 10.0, ..tray::draw((*rows, *cols), pieces, None, &[], 0.0) };
    let room = board.size().0.max(least_width).max(width_of(&"n".repeat(LEAST_CHARACTERS)));
    let mut lines: Vec<String> = Vec::new();
    for word in words.split(' ') {
        match lines.last_mut().filter(|line| width_of(&format!("{line} {word}")) <= room) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    let (width, below) = (room + 2.0 * MARGIN, MARGIN + board.size().1);
    let line = |(at, line): (usize, &String)| {
        label((width / 2.0, below + LINE * (at.to_f64() + 0.8)), FONT, INK, line)
    };
    let shapes = board.placed(((width - board.size().0) / 2.0, MARGIN))
        + &lines.iter().enumerate().map(line).collect::<String>();
    Drawing {
        area: [0.0, 0.0, width, below + LINE * (lines.len().to_f64() + 0.3)],
        scale: 1.0,
        shapes,
    }
}
