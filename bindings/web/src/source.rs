//! A puzzle as the page holds it: a text, and how to read it.

use std::cell::{OnceCell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::sync::LazyLock;

use puzzle_search::engine::{Cancel, Limits, MemoryBudget};
use puzzle_search::heuristic::Guarantee;
use puzzle_search::puzzle::{
    AnyPuzzle, Catalog, Context, Error, Game, GameOption, HeuristicInfo, Input, InputError, Setup,
};
use puzzle_search::{Heuristic, Problem, games, lab, report};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::play::Play;
use crate::{host, mistake, python};

pub(crate) static CATALOG: LazyLock<Catalog> = LazyLock::new(games::catalog);

thread_local! {
    /// A cache: most questions are about the same puzzle as the previous one.
    static LAST: RefCell<Option<(Source, Rc<Read>)>> = const { RefCell::new(None) };
}

/// Empties the cache.
pub(crate) fn forget() {
    LAST.take();
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Source {
    pub(crate) name: String,
    text: String,
    /// The files that it refers to, by name.
    files: BTreeMap<String, String>,
    /// Empty if it is to be recognised.
    game: String,
    /// An option that takes a file has the name of one of `files`.
    options: BTreeMap<String, String>,
    index: NonZeroUsize,
    /// For a game in Python, the code that the worker has run. There is none until the user allows it.
    game_ran: Option<String>,
}

pub(crate) struct Read {
    pub(crate) game: Game,
    pub(crate) setup: Setup,
    pub(crate) puzzle: AnyPuzzle,
    play: OnceCell<RefCell<Play>>,
}

pub(crate) fn is_file(option: &GameOption) -> bool {
    option.value_name == "FILE"
}

impl Read {
    pub(crate) fn play(&self) -> Result<RefMut<'_, Play>, Error> {
        if let Some(play) = self.play.get() {
            return Ok(play.borrow_mut());
        }
        let play = Play::new(&self.game, &self.setup, &self.puzzle)?;
        Ok(self.play.get_or_init(|| play.into()).borrow_mut())
    }

    /// Nothing if the puzzle refuses the heuristic. With no memory to use, no table is built.
    fn offer(&self, info: &HeuristicInfo) -> Option<Value> {
        let cancel = Cancel::default();
        cancel.cancel();
        let limits = Limits::default().memory(MemoryBudget::new(0)).cancelled_by(cancel);
        let context = Context::default().with_limits(limits);
        let is_consistent = match self.puzzle.heuristic(&info.name.into(), &context) {
            Ok(made) => made.guarantee() >= Guarantee::Consistent,
            Err(error) if error.is_bad_request() => return None,
            // The games' pattern databases are only admissible.
            Err(_) => !info.needs_table,
        };
        Some(json!({
            "name": info.name,
            "about": info.about,
            "needsTable": info.needs_table,
            "isConsistent": is_consistent,
        }))
    }
}

impl Source {
    pub(crate) fn read(&self) -> Result<Rc<Read>, InputError> {
        self.read_if_changed().map_err(|(_, error)| error)
    }

    fn has_game_file(&self) -> bool {
        Catalog::game_file(&self.game).is_some()
    }

    /// The game that is named, if any.
    fn named_game(&self) -> Result<Option<Game>, InputError> {
        match &self.game_ran {
            _ if !self.has_game_file() => Ok(CATALOG.game(&self.game).cloned()),
            _ if let Some(text) = self
                .files
                .get(&self.game)
                .filter(|_| Catalog::rules_file(&self.game).is_some()) =>
            {
                games::rules::psvn(Input::from_text(&self.game, text)).map(Some)
            }
            Some(_) => python::game(&self.game).map(Some),
            None => Err(InputError::new("the puzzle can be read after its game has run")),
        }
    }

    /// All that the page shows of the puzzle, or else its mistake.
    pub(crate) fn describe(&self) -> Value {
        let named = self.named_game().ok().flatten();
        let has_more = (named.is_some() || !self.has_game_file())
            && self.jobs(named.as_ref(), &self.setup()).nth(self.index.get()).is_some();
        let goal =
            |game: &Game| game.solved_board(&self.setup())?.ok().map(|it| it.draw(&it.start()));
        let own = named.as_ref().filter(|_| self.has_game_file());
        let example = own.and_then(|game| game.example().map(str::to_owned).or_else(|| goal(game)));
        let about = named.as_ref().map(Game::about);
        let read = match self.read_if_changed() {
            Ok(read) => read,
            Err((game, error)) => {
                let mut mistake = mistake(&error.into());
                // The library names such a text after its option. The page needs the name of the file.
                let option = mistake["file"].as_str().and_then(|name| name.strip_prefix("--"));
                if let Some(file) = option.and_then(|name| self.options.get(name)) {
                    mistake["file"] = json!(file);
                }
                return json!({"game": game, "about": about, "example": example, "hasMore": has_more, "mistake": mistake});
            }
        };
        let (puzzle, start) = (&read.puzzle, read.puzzle.start());
        let heuristics = puzzle.heuristics().into_iter().filter_map(|info| read.offer(&info));
        json!({"game": puzzle.game(), "about": about, "hasMore": has_more, "puzzle": {
            "game": puzzle.game(),
            "options": read.setup.iter().collect::<BTreeMap<_, _>>(),
            "file": puzzle.write_file(&start),
            "board": puzzle.to_json(&start),
            "picture": puzzle.picture(&start),
            "scenery": puzzle.scenery(),
            "drawnAt": report::page::positions(puzzle),
            "heuristics": heuristics.collect::<Vec<_>>(),
            "listsGoals": puzzle.goals().is_some(),
            "teaching": puzzle.teaching_heuristic(),
            "best": puzzle.best_heuristic(),
        }})
    }

    /// An error comes with the game that the text looks like.
    fn read_if_changed(&self) -> Result<Rc<Read>, (Option<&'static str>, InputError)> {
        if let Some((_, read)) = LAST.with_borrow(|last| last.clone().filter(|(it, _)| it == self))
        {
            return Ok(read);
        }
        let given = self.setup();
        let named = self.named_game().map_err(|error| (None, error))?;
        let job = lab::pick(self.jobs(named.as_ref(), &given), self.index)
            .expect("a text is at least one job");
        let puzzle = job.puzzle.map_err(|error| (job.game, error))?;
        let game = named.or_else(|| CATALOG.game(puzzle.game()).cloned());
        let game = game.expect("one of the catalog's games read it");
        let play = OnceCell::new();
        let read = Rc::new(Read { game, setup: puzzle.setup(&given), puzzle, play });
        LAST.set(Some((self.clone(), read.clone())));
        Ok(read)
    }

    fn setup(&self) -> Setup {
        self.options.iter().fold(Setup::default(), |setup, (name, value)| {
            let mut known = CATALOG.games().iter().flat_map(Game::options);
            let takes_file = known.any(|option| option.name == name && is_file(option));
            match self.files.get(value).filter(|_| takes_file) {
                // The line feed says that it is a text, and no path.
                Some(text) => setup.with(name, &format!("{text}\n")),
                None => setup.with(name, value),
            }
        })
    }

    fn jobs<'a>(
        &self,
        game: Option<&'a Game>,
        setup: &'a Setup,
    ) -> impl Iterator<Item = lab::Job> + use<'a> {
        let input = Input::from_typed(&self.name, &self.text).within(&host::context().limits);
        let input =
            self.files.iter().fold(input, |input, (name, text)| input.with_file(name, text));
        lab::jobs(&CATALOG, game, setup, std::iter::once(Ok(input)))
    }
}
