//! Moves as letters with counts, as other solvers print them: `DR2`, `U2L2` or `2U2L`.

use crate::lab::verify::MOST_MOVES;
use crate::puzzle::{Direction, Puzzle};

/// More moves than `verify` takes.
const TOO_MANY: usize = MOST_MOVES + 1;

/// [`Puzzle::read_solution`] for a game in which one thing moves. A count belongs to the letter
/// before it, unless the word begins with one, or only the other reading solves the puzzle.
pub(crate) fn read_runs(puzzle: &impl Puzzle, text: &str) -> Option<Vec<String>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let words = || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_spelled = |word: &str| {
        word.contains(char::is_alphabetic) && word.chars().all(|c| is_digit(c) || way(c).is_some())
    };
    if !text.contains(is_digit) || !words().all(is_spelled) {
        return None;
    }
    let usual = words().flat_map(|word| runs(word, word.starts_with(is_digit)));
    let other = words().flat_map(|word| runs(word, !word.ends_with(is_digit)));
    let (usual, solves) = follow(puzzle, usual);
    let other = (!solves).then(|| follow(puzzle, other));
    Some(other.filter(|(_, solves)| *solves).map_or(usual, |(names, _)| names))
}

fn way(letter: char) -> Option<Direction> {
    Direction::ALL.into_iter().find(|way| way.name().starts_with(letter.to_ascii_lowercase()))
}

/// Each letter of `word`, with its count if it has one.
fn runs(word: &str, counts_come_first: bool) -> Vec<&str> {
    if counts_come_first {
        return word.split_inclusive(char::is_alphabetic).collect();
    }
    let starts = word.match_indices(char::is_alphabetic).map(|(at, _)| at);
    let ends = starts.clone().skip(1).chain([word.len()]);
    starts.zip(ends).map(|(start, end)| &word[start..end]).collect()
}

/// The names of the moves, then any run that cannot be made; and whether they solve the puzzle.
fn follow<'a>(puzzle: &impl Puzzle, runs: impl Iterator<Item = &'a str>) -> (Vec<String>, bool) {
    let (mut state, mut names) = (puzzle.start(), Vec::new());
    for run in runs {
        let (direction, digits) =
            (run.chars().find_map(way), run.trim_matches(char::is_alphabetic));
        let count = if digits.is_empty() { 1 } else { digits.parse().unwrap_or(TOO_MANY) };
        for _ in 0..count.max(1).min(TOO_MANY - names.len()) {
            let mut step = None;
            puzzle.successors(&state, |action, next, _| {
                let leads = puzzle.motion(&action).map(|motion| motion.direction);
                if count > 0 && leads.is_some() && leads == direction {
                    step = Some((puzzle.name_move(&action), next));
                }
            });
            let Some((name, next)) = step else {
                return ([names, vec![run.to_owned()]].concat(), false);
            };
            names.push(name);
            state = next;
        }
    }
    (names, puzzle.is_goal(&state))
}
