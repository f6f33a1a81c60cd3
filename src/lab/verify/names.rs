//! Following moves as people write them: `car4 up 2`, `A,-1`, `U, L`, `ULDR`.

use std::borrow::Cow;

use super::list::{SEPARATORS, WRAPPING};
use super::menu::{Menu, Move};
use super::path::Path;
use super::{Legality, Replay, list};
use crate::puzzle::{Direction, Line, Motion};

pub(super) const ARROWS: [&str; 2] = ["->", "→"];
const MINUSES: [char; 3] = ['-', '−', '–'];

/// A piece's way, in straight legs.
struct Route {
    piece: Option<String>,
    /// The directions that each leg may mean, and its length. A sign means either of two.
    legs: Vec<(Vec<Direction>, usize)>,
}

impl Replay {
    /// Follows `text`, which is one move or several. It is cut up only where it is not a move as a
    /// whole, so a name may hold any character.
    pub(super) fn follow_moves(&mut self, line: &Line, text: &str) -> Legality {
        if self.must_stop() {
            return Ok(());
        }
        let bare = text.trim().trim_matches(WRAPPING);
        let named = self.path.menu().called(text).or_else(|| self.path.named(text.trim()));
        if let Some(legal) = named.or_else(|| self.path.named(bare)) {
            self.path.push(legal.clone());
        } else if bare.is_empty() || self.is_start(bare) {
            return Ok(());
        } else if let Some(route) = Route::read(bare, &self.path) {
            let moves = route.moves(&self.path).map_err(|why| self.refuse(line, bare, &why))?;
            for legal in moves {
                self.path.push(legal);
            }
        } else if let Some(moves) = without_cells(text) {
            return moves.iter().try_for_each(|text| self.follow_moves(line, text));
        } else if let Some(names) = quoted_names(text.trim()) {
            return names.iter().try_for_each(|name| self.follow_moves(line, name));
        } else if let Some(parts) = self.parts(bare) {
            return parts.into_iter().try_for_each(|part| self.follow_moves(line, part));
        } else {
            return Err(self.refuse(line, bare, ""));
        }
        self.steps += 1;
        Ok(())
    }

    /// The moves in `text`, if it looks like several. Each is shorter than it.
    fn parts<'a>(&self, text: &'a str) -> Option<Vec<&'a str>> {
        if text.contains(SEPARATORS) {
            return Some(text.split(SEPARATORS).collect());
        }
        if let Some(arrow) = ARROWS.into_iter().find(|arrow| text.contains(arrow)) {
            return Some(text.split(arrow).collect());
        }
        let words: Vec<_> = text.split_whitespace().collect();
        let is_letters = |word: &str| word.chars().all(|c| "UDLRudlr".contains(c));
        let is_spelled = |word| self.path.menu().moves_one_thing && is_letters(word);
        let begins_with_a_move = |word| {
            self.path.named(word).is_some()
                || word == self.path.drawing()
                || Route::read(word, &self.path).is_some()
                || is_spelled(word)
        };
        match words[..] {
            [word] if is_spelled(word) && word.len() > 1 => Some(word.matches(|_| true).collect()),
            [first, _, ..] if begins_with_a_move(first) => Some(words),
            _ => None,
        }
    }
}

/// The moves in `('car1', 'right', (0, 1))`, as the Traffic Jam lab prints one, or in a list of such.
/// The cell is left out, as the car and the direction decide the move.
fn without_cells(text: &str) -> Option<Vec<String>> {
    let words = text.split(SEPARATORS).map(|word| word.trim_matches(WRAPPING));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let is_index = |word: &str| word.parse::<u8>().is_ok();
    let read = |words: &[&str]| {
        let [car, way, row, col] = words else { return None };
        direction(way).filter(|_| is_index(row) && is_index(col)).map(|_| format!("{car} {way}"))
    };
    let moves: Option<_> = words.chunks(4).map(read).collect();
    moves.filter(|_| text.contains('(') && !words.is_empty())
}

/// The names in a list as solving prints it, if any is in quotes. Each is shorter than `text`.
fn quoted_names(text: &str) -> Option<Vec<Cow<'_, str>>> {
    list::read(text).filter(|names| names.iter().any(|name| matches!(name, Cow::Owned(_))))
}

/// `up` or `U`, in either case.
pub(in crate::lab) fn direction(word: &str) -> Option<Direction> {
    use Direction::{Down, Left, Right, Up};
    let is_it =
        |name: &str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1]);
    let compass = [("north", Up), ("south", Down), ("west", Left), ("east", Right)];
    let point = compass.into_iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
    Direction::ALL.into_iter().find(|way| is_it(way.name())).or(point.map(|(_, way)| way))
}

impl Route {
    fn read(text: &str, path: &Path) -> Option<Self> {
        if path.menu().moves_one_thing {
            let legs = legs(text.split_whitespace()).filter(|legs| legs.len() == 1)?;
            return Some(Self { piece: None, legs });
        }
        let is_gap = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
        let words = text.split(is_gap).map(|word| word.trim_matches(WRAPPING));
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        if words.len() > 2 && words[0].eq_ignore_ascii_case("car") {
            words.remove(0);
        }
        let (name, legs) = match words[..] {
            [joined] => {
                let (name, amount) =
                    joined.split_at(joined.rfind(|c| c == '+' || MINUSES.contains(&c))?);
                (name, vec![signed(amount)?])
            }
            [name, amount] if signed(amount).is_some() => (name, vec![signed(amount)?]),
            // In `D up, D left` the second `D` is a piece, so only one leg may have separators.
            [name, ref rest @ ..] => {
                let is_list = text.contains(SEPARATORS);
                (name, legs(rest.iter().copied()).filter(|legs| !is_list || legs.len() == 1)?)
            }
            [] => return None,
        };
        Some(Self { piece: Some(label(name, path)?), legs })
    }

    /// The route cell by cell, or as one move if the rules allow that. The error goes on from
    /// "is not a legal move here".
    fn moves(&self, path: &Path) -> Result<Vec<Move>, String> {
        let one_cell = |way| Some(Motion::new(self.piece.as_deref(), way, 1));
        let mut steps: Vec<Move> = Vec::new();
        for (directions, cells) in &self.legs {
            let mut directions = directions.clone();
            for _ in 0..*cells {
                let here = steps.last().map_or(path.state(), |step| &step.next);
                let menu = Menu::new(path.puzzle(), here);
                let step = |way| menu.moves().iter().find(|legal| legal.motion == one_cell(way));
                directions.retain(|&way| step(way).is_some());
                match (&directions[..], steps.len()) {
                    (&[way], _) => steps.extend(step(way).cloned()),
                    ([], 0) => return Err(String::new()),
                    ([], 1) => return Err(": the way is blocked after 1 cell".to_owned()),
                    ([], gone) => return Err(format!(": the way is blocked after {gone} cells")),
                    _ => return Err(": this piece can go two ways, so name a direction".to_owned()),
                }
            }
        }
        let end = &steps.last().ok_or_else(String::new)?.next;
        let slide = path.menu().cheapest(|legal| legal.next == *end);
        Ok(slide.map_or(steps, |slide| vec![slide.clone()]))
    }
}

/// `down 2 right`.
fn legs<'a>(words: impl Iterator<Item = &'a str>) -> Option<Vec<(Vec<Direction>, usize)>> {
    let (mut words, mut legs) = (words.peekable(), Vec::new());
    while let Some(word) = words.next() {
        let cells = words.next_if(|word| word.parse::<usize>().is_ok());
        legs.push((vec![direction(word)?], cells.map_or(Ok(1), str::parse).ok()?));
    }
    Some(legs)
}

/// `-2`: two cells left or up. A spreadsheet may have written it as `-2.0`.
pub(super) fn signed(amount: &str) -> Option<(Vec<Direction>, usize)> {
    let amount = amount.strip_suffix(".0").unwrap_or(amount);
    Some(match amount.strip_prefix(MINUSES) {
        Some(cells) => (vec![Direction::Left, Direction::Up], cells.parse().ok()?),
        None => (vec![Direction::Right, Direction::Down], amount.parse().ok()?),
    })
}

/// The label that `name` stands for, with or without `car` before it.
fn label(name: &str, path: &Path) -> Option<String> {
    let labels = path.labels();
    let is_prefixed = name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("car"));
    let names = [name, if is_prefixed { &name[3..] } else { name }];
    let exact = labels.iter().find(|label| names.contains(&label.as_str()));
    let alike =
        labels.iter().find(|label| names.iter().any(|name| label.eq_ignore_ascii_case(name)));
    // A piece that is not on the board is kept, so that the whole move is called illegal.
    exact.or(alike).cloned().or_else(|| (!labels.is_empty()).then(|| name.to_owned()))
}
