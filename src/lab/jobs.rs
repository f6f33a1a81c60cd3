//! The puzzles of many files, as one stream.

use std::num::NonZeroUsize;

use crate::message::message;
use crate::puzzle::{AnyPuzzle, Catalog, Game, Input, InputError, Setup};

/// A puzzle, or what stood in its place, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Job {
    /// The name of its file.
    pub source: String,
    /// Its number in that file, from 1.
    pub index: usize,
    /// Its game, if that is known.
    pub game: Option<&'static str>,
    /// The puzzle.
    pub puzzle: Result<AnyPuzzle, InputError>,
}

impl Job {
    /// `puzzle`, which results call number `index` of `source`.
    pub fn new(source: impl Into<String>, index: usize, puzzle: AnyPuzzle) -> Self {
        let game = Some(puzzle.game()).filter(|name| !name.is_empty());
        Self { source: source.into(), index, game, puzzle: Ok(puzzle) }
    }
}

/// Every puzzle of `inputs`, each read when it is asked for. Without a `game`, each input's is
/// recognised. An input that cannot be read is one job, which holds the error.
pub fn jobs<'a>(
    catalog: &'a Catalog,
    game: Option<&'a Game>,
    setup: &'a Setup,
    inputs: impl Iterator<Item = Result<Input, InputError>> + 'a,
) -> impl Iterator<Item = Job> + 'a {
    inputs.flat_map(move |input| {
        let source = input.as_ref().map_or_else(|e| e.file().unwrap_or_default(), Input::name);
        let source = source.to_owned();
        let puzzles = input.and_then(|mut input| {
            game.map_or_else(|| catalog.recognise(&mut input, setup), Ok)?.read(input, setup)
        });
        let game = puzzles.as_ref().map_or(game.map(Game::name), |puzzles| Some(puzzles.game()));
        let failure = puzzles.as_ref().err().map(|error| Err(error.clone().in_file(&source)));
        let all = puzzles.into_iter().flatten().chain(failure);
        all.zip(1..).map(move |(puzzle, index)| Job { source: source.clone(), index, game, puzzle })
    })
}

/// Puzzle `index` of `jobs`, which are those of one file, or else a job that says why there is
/// none. Nothing after it is read.
pub fn pick(jobs: impl Iterator<Item = Job>, index: NonZeroUsize) -> Option<Job> {
    let last = jobs.take(index.get()).last()?;
    let count = last.index;
    let missing = format!("there is no puzzle {index}; the last is {count}");
    let message = match &last.puzzle {
        _ if count == index.get() => return Some(last),
        Err(_) if count == 1 => return Some(last),
        Err(error) => message![missing, ": ", error.cause().clone()],
        Ok(_) => missing.into(),
    };
    let puzzle = Err(InputError::new(message).in_file(&last.source));
    Some(Job { index: index.get(), puzzle, ..last })
}
