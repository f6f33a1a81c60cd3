//! The games that a program knows.

use super::puzzles::no_puzzle;
use super::{Game, Input, InputError, Line, Setup};
use crate::message::{Mention, message};

/// A game is recognised from this many lines, counted from the first that is not blank.
const HEAD_LINES: usize = 300;

/// A set of games. [`games::catalog`](crate::games::catalog) holds the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    games: Vec<Game>,
}

impl Catalog {
    /// Adds `game`, in place of any of the same name.
    #[must_use]
    pub fn with(mut self, game: Game) -> Self {
        self.games.retain(|other| other.name() != game.name());
        self.games.push(game);
        self
    }

    /// The games, in the order in which they were added.
    #[must_use]
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The game called `name`.
    #[must_use]
    pub fn game(&self, name: &str) -> Option<&Game> {
        self.games.iter().find(|game| game.name() == name)
    }

    /// The game that `input` is a file of. No line is taken from it.
    ///
    /// # Errors
    /// If it looks like none, or reads as a puzzle of two.
    pub fn recognise(&self, input: &mut Input, setup: &Setup) -> Result<&Game, InputError> {
        setup.translate(input)?;
        let blank = (0..usize::MAX)
            .take_while(|&skip| input.peek(skip).is_some_and(Line::is_blank))
            .count();
        let mut head = || input.head(blank + HEAD_LINES);
        let reads =
            |game: &Game, head| game.read(head, setup).and_then(|mut all| all.first()).is_ok();
        let mut alike: Vec<_> = (self.games.iter())
            .filter(|game| match &game.resembles {
                Some(resembles) => resembles(&mut head(), setup),
                None => reads(game, head()),
            })
            .collect();
        let takes_the_options = |game: &&Game| game.check(setup).is_ok();
        if alike.iter().any(takes_the_options) {
            alike.retain(takes_the_options);
        }
        let fitting: Vec<_> = match alike[..] {
            [only] => return Ok(only),
            _ => alike.iter().copied().filter(|game| reads(game, head())).collect(),
        };
        let names = |games: &mut dyn Iterator<Item = &Game>, joint| {
            games.map(Game::name).collect::<Vec<_>>().join(joint)
        };
        let error = match (&fitting[..], alike.last()) {
            // If none fits, the last one added says what is wrong: later games are more particular.
            ([game], _) | ([], Some(game)) => return Ok(game),
            ([], None) if input.peek(blank).is_none() => {
                input.failure().cloned().unwrap_or_else(no_puzzle)
            }
            ([], None) => input.failure().cloned().unwrap_or_else(|| {
                let games = names(&mut self.games.iter(), ", ");
                InputError::new(message![
                    "cannot tell what game this is; name it with ",
                    Mention::option("game"),
                    format!(" ({games}), or translate its own characters with "),
                    Mention::option("symbols")
                ])
            }),
            (several, _) => {
                let games = names(&mut several.iter().copied(), " and as ");
                InputError::new(message![
                    format!("this reads as {games}; choose one with "),
                    Mention::option("game")
                ])
            }
        };
        Err(error.in_file(input.name()))
    }
}
