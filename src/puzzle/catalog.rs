//! The games that a program knows.

use std::path::Path;
use std::sync::Arc;

use super::puzzles::no_puzzle;
use super::{Error, Game, Input, InputError, Line, Setup};
use crate::message::{Mention, message};

/// A game is recognised from this many lines, counted from the first that is not blank.
const HEAD_LINES: usize = 300;

type ReadRules = fn(Input) -> Result<Game, InputError>;
type Loader = dyn Fn(&str, &Path) -> Result<Game, Error> + Send + Sync;

/// A set of games. [`games::catalog`](crate::games::catalog) holds the built-in ones.
#[derive(Clone, Default, derive_more::Debug)]
pub struct Catalog {
    pub(crate) games: Vec<Game>,
    #[debug(skip)]
    pub(crate) loader: Option<Arc<Loader>>,
    /// Makes a game of a `.psvn` file.
    pub(crate) read_rules: Option<ReadRules>,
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

    /// Sets how a game in Python is loaded: from its name, and the folder at which that path starts.
    #[doc(hidden)]
    #[must_use]
    pub fn with_loader(
        self,
        load: impl Fn(&str, &Path) -> Result<Game, Error> + Send + Sync + 'static,
    ) -> Self {
        Self { loader: Some(Arc::new(load)), ..self }
    }

    /// The file of a game's name that is `FILE.py` or `FILE.py:CLASS`.
    #[doc(hidden)]
    #[must_use]
    pub fn python_file(name: &str) -> Option<&Path> {
        let is_python = |file: &&Path| has_extension(file, "py");
        let before_class = name.rsplit_once(':').map(|(file, _)| file);
        [Some(name), before_class].into_iter().flatten().map(Path::new).find(is_python)
    }

    /// The file of a game's name that is `FILE.psvn`.
    #[doc(hidden)]
    #[must_use]
    pub fn rules_file(name: &str) -> Option<&Path> {
        Some(Path::new(name)).filter(|file| has_extension(file, "psvn"))
    }

    /// The file that a game's name gives, if it is no built-in game.
    #[doc(hidden)]
    #[must_use]
    pub fn game_file(name: &str) -> Option<&Path> {
        Self::python_file(name).or(Self::rules_file(name))
    }

    /// The game called `name`. If that is a file, whose path starts at `folder`, it is read or run.
    #[doc(hidden)]
    pub fn find(&self, name: &str, folder: &Path) -> Result<Game, Error> {
        match (self.game(name), &self.loader, self.read_rules) {
            (Some(game), ..) => Ok(game.clone()),
            (None, Some(load), _) if Self::python_file(name).is_some() => load(name, folder),
            (None, _, Some(read)) if Self::rules_file(name).is_some() => {
                Ok(read(Input::open(folder.join(name))?)?)
            }
            _ => {
                let names = self.games.iter().map(Game::name).collect::<Vec<_>>().join(", ");
                Err(Error::Request(format!("there is no game `{name}`; the games are {names}")))
            }
        }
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
        if input.head(blank + HEAD_LINES).any(|line| defines_a_game(&line)) {
            let option = Mention::setting("game", input.name());
            let cause = "this is the code of a game, and not a puzzle; to run it, give ";
            return Err(InputError::new(message![cause, option]).in_file(input.name()));
        }
        if has_extension(Path::new(input.name()), "psvn") {
            let option = Mention::setting("game", input.name());
            let cause =
                "these are the rules of a game, and not a puzzle; give a file of starts, and ";
            return Err(InputError::new(message![cause, option]).in_file(input.name()));
        }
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

fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether `line` is Python that only a game's file has.
fn defines_a_game(line: &Line) -> bool {
    let code = line.text().trim_start();
    let is_subclass =
        ["(ps.Problem", "(ps.Rules", "(puzzle_search.Problem", "(puzzle_search.Rules"]
            .iter()
            .any(|it| code.contains(it));
    code.starts_with("def read(cls") || (code.starts_with("class ") && is_subclass)
}
