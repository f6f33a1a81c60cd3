//! Following a solution that is written as one board after another.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::names::direction;
use super::{Legality, Replay};
use crate::Problem;
use crate::puzzle::{AnyPuzzle, Game, GameOption, Input, InputError, Line, Setup};

/// A board as the game draws it, whatever notation it was written in.
pub(super) type Drawing = Result<String, InputError>;
/// Each with its first line, if that is known.
type Boards = Vec<(Option<Line>, Drawing)>;

impl Replay {
    pub(super) fn follow_board(&mut self, line: Option<&Line>, board: &Drawing) -> Legality {
        let unreadable = |error: &InputError| format!("this is not a board: {}", error.message());
        let board = board.as_ref().map_err(|error| self.illegal(line, "", unreadable(error)))?;
        let (menu, puzzle) = (self.path.menu(), self.path.puzzle());
        let Some(legal) = menu.cheapest(|legal| puzzle.draw(&legal.next) == *board) else {
            let reason = match self.steps {
                _ if *board == self.path.drawing() => "this board is the same as the one before",
                0 => "this board is not one move from the puzzle's start",
                _ => "no legal move leads to this board",
            };
            return Err(self.illegal(line, board, reason.to_owned()));
        };
        self.path.push(legal.clone());
        self.steps += 1;
        Ok(())
    }
}

/// The boards in `lines`; none if they hold no board of this size. `puzzle` was read with `given`.
/// If that has `--symbols`, the boards may be in those characters, or in the game's usual ones.
pub(super) fn read(lines: &[Line], game: &Game, given: &Setup, puzzle: &AnyPuzzle) -> Boards {
    let (setup, name) = (puzzle.setup(given), GameOption::SYMBOLS.name);
    let usual = read_with(lines, game, &setup, puzzle);
    let Some(symbols) = given.get(name) else { return usual };
    let mut openings = vec![puzzle.draw(&puzzle.start())];
    puzzle.successors(&puzzle.start(), |_, next, _| openings.push(puzzle.draw(&next)));
    if matches!(usual.first(), Some((_, Ok(board))) if openings.contains(board)) {
        return usual;
    }
    let translated = read_with(lines, game, &setup.with(name, symbols), puzzle);
    if translated.is_empty() { usual } else { translated }
}

/// The game's reader knows every notation, but may need blank lines between boards, or take only
/// one. So they are also read by counting rows, and the reading that finds more boards is kept.
fn read_with(lines: &[Line], game: &Game, setup: &Setup, puzzle: &AnyPuzzle) -> Boards {
    let start = puzzle.draw(&puzzle.start());
    // A move between two boards may have as many words as a row has cells.
    let names_a_move = |line: &&Line| {
        let mut words = line.text().split(|c: char| !c.is_alphabetic());
        !puzzle.runs_user_code()
            && words
                .any(|word| word.len() > 1 && direction(word).is_some() && !start.contains(word))
    };
    let lines = &lines.iter().filter(|line| !names_a_move(line)).cloned().collect::<Vec<_>>();
    let read = |lines: &[Line]| {
        let boards =
            game.read(Input::from_text("", Line::joined(lines)), setup).into_iter().flatten();
        boards.map(|board| board.map(|board| board.draw(&board.start())))
    };
    let by_reader: Vec<_> = read(lines).map(|board| (None, board)).collect();

    // A title or a move's name has letters that the board lacks.
    let letters: HashSet<_> = start.chars().collect();
    let is_row = |text: &str| {
        text.contains(|c: char| !c.is_whitespace() && !"|=,;".contains(c))
            && text.chars().all(|c| !c.is_alphabetic() || letters.contains(&c))
    };
    let height = start.lines().filter(|text| is_row(text)).count().max(1);
    let rows: Vec<_> = lines.iter().filter(|line| is_row(line.text())).cloned().collect();
    let placed = |rows: &[Line]| {
        let first = rows[0].clone();
        read(rows).map(move |board| (Some(first.clone()), board))
    };
    let by_rows: Vec<_> = rows.chunks(height).flat_map(placed).collect();

    let fits = |board: &&String| board.lines().count() == start.lines().count();
    let merit = |boards: &[(_, Drawing)]| {
        let fitting = boards.iter().flat_map(|(_, board)| board).filter(fits).count();
        (fitting, Reverse(boards.len()))
    };
    // Counting rows passes over a board with strange labels, which the reader must not lose.
    let is_whole = by_reader.len() <= by_rows.len() || merit(&by_rows).0 > merit(&by_reader).0;
    let best = if is_whole && merit(&by_rows) >= merit(&by_reader) { by_rows } else { by_reader };
    if merit(&best).0 == 0 { Vec::new() } else { best }
}
