//! The puzzles that a game reads from one text.

use super::{AnyPuzzle, Input, InputError, Line};

/// Takes the next puzzle from a text, or `None` at its end.
pub(super) type Reader = dyn FnMut(&mut Input) -> Result<Option<AnyPuzzle>, InputError> + Send;

/// The puzzles of one text, each read when it is asked for. A bad one is an `Err` in its place,
/// and a text that holds none is one `Err`.
#[derive(derive_more::Debug)]
#[debug("Puzzles({game:?}, {input:?})")]
pub struct Puzzles {
    game: &'static str,
    input: Input,
    reader: Option<Box<Reader>>,
    is_first: bool,
    /// The last result, if it was an error for which no line was taken.
    stuck_on: Option<InputError>,
}

impl Puzzles {
    pub(super) fn new(game: &'static str, input: Input, reader: Box<Reader>) -> Self {
        Self { game, input, reader: Some(reader), is_first: true, stuck_on: None }
    }

    /// The name of their game.
    #[must_use]
    pub fn game(&self) -> &'static str {
        self.game
    }

    pub(super) fn first(&mut self) -> Result<AnyPuzzle, InputError> {
        self.next().unwrap_or_else(|| Err(no_puzzle()))
    }
}

impl Iterator for Puzzles {
    type Item = Result<AnyPuzzle, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let reader = self.reader.as_mut()?;
        let position = |input: &mut Input| input.peek(0).map(Line::number);
        let before = position(&mut self.input);
        let mut read = reader(&mut self.input);
        self.input.end_puzzle();
        // What was read just before the text broke off may be only part of a puzzle.
        if let Some(failure) = self.input.take_failure() {
            (read, self.reader) = (Err(failure), None);
        }
        if std::mem::take(&mut self.is_first) && matches!(read, Ok(None)) {
            (read, self.reader) = (Err(no_puzzle()), None);
        }
        // A reader may have puzzles waiting from lines that it has taken. But one that repeats an
        // error without taking a line would do so for ever.
        let stuck_on = read.as_ref().err().filter(|_| position(&mut self.input) == before).cloned();
        if matches!(read, Ok(None)) || (stuck_on.is_some() && stuck_on == self.stuck_on) {
            self.reader = None;
            return None;
        }
        self.stuck_on = stuck_on;
        let named = read.map_err(|error| error.in_file(self.input.name())).transpose()?;
        Some(named.map(|puzzle| puzzle.of_game(self.game)))
    }
}

pub(super) fn no_puzzle() -> InputError {
    InputError::new("there is no puzzle in it")
}
