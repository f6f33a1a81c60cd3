//! A game: a name, and a way to read its puzzles.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::puzzles::Reader;
use super::{
    AnyPuzzle, Context, Error, GameOption, HeuristicInfo, Input, InputError, Line, NamedHeuristic,
    Puzzle, Puzzles, Setup,
};
use crate::message::{Mention, message};

type MakeBoard = dyn Fn(&Setup) -> Result<AnyPuzzle, InputError> + Send + Sync;
type Generator = dyn Fn(&Setup, u32, &mut dyn FnMut(usize) -> usize, &Context) -> Result<AnyPuzzle, Error>
    + Send
    + Sync;
type Heuristics = dyn Fn() -> Vec<HeuristicInfo> + Send + Sync;
type Resembles = dyn Fn(&mut Input, &Setup) -> bool + Send + Sync;
type MakeReader = dyn Fn(&Setup) -> Result<Box<Reader>, InputError> + Send + Sync;

/// A kind of puzzle that `--game` can name.
#[derive(Clone, derive_more::Debug)]
#[debug("Game({name:?})")]
pub struct Game {
    name: &'static str,
    about: &'static str,
    heuristics: Arc<Heuristics>,
    options: Vec<GameOption>,
    pub(super) resembles: Option<Arc<Resembles>>,
    make_reader: Arc<MakeReader>,
    solved_board: Option<Arc<MakeBoard>>,
    pub(crate) generator: Option<Arc<Generator>>,
    /// For sizes whose puzzles are few enough to list: one from which all can be reached.
    pub(crate) small_space: fn(&Setup) -> Option<AnyPuzzle>,
    usual_moves: Option<u32>,
    pub(crate) played_with: Option<(&'static str, &'static str)>,
    /// Whether its rules are a user's callbacks.
    #[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command asks"))]
    pub(crate) runs_user_code: bool,
    example: Option<Arc<str>>,
}

impl Game {
    /// A game that reads each puzzle from its text: decoded, with LF line ends. That is the whole
    /// file, unless [`Puzzle::begins_another`] cuts it up.
    pub fn new<P: Puzzle>(
        name: &'static str,
        about: &'static str,
        read: fn(&str) -> Result<P, InputError>,
    ) -> Self {
        Self::from_lines(name, about, move |lines, _| read(&Line::joined(lines)))
    }

    /// Like [`new`](Self::new), for a game that has [options](Self::option), or errors that
    /// [mark a cell](Line::error).
    pub fn from_lines<P: Puzzle>(
        name: &'static str,
        about: &'static str,
        read: impl Fn(&[Line], &Setup) -> Result<P, InputError> + Clone + Send + Sync + 'static,
    ) -> Self {
        Self::streaming::<P, _>(name, about, move |setup| {
            let (read, setup) = (read.clone(), setup.clone());
            Ok(move |input: &mut Input| {
                let lines = input.take_puzzle(P::begins_another);
                lines.map(|lines| read(&lines, &setup).map(AnyPuzzle::new)).transpose()
            })
        })
    }

    /// A game that finds its own way through a file. `P` supplies the list of heuristics.
    ///
    /// `make_reader` is called once for each text. The reader takes one puzzle from the text at
    /// each call, and returns `None` at its end. It should take a bad puzzle's lines too, so that
    /// reading can go on.
    pub fn streaming<P: Puzzle, R>(
        name: &'static str,
        about: &'static str,
        make_reader: impl Fn(&Setup) -> Result<R, InputError> + Send + Sync + 'static,
    ) -> Self
    where
        R: FnMut(&mut Input) -> Result<Option<AnyPuzzle>, InputError> + Send + 'static,
    {
        let make_reader = move |setup: &_| Ok(Box::new(make_reader(setup)?) as Box<Reader>);
        let heuristics = || NamedHeuristic::infos(P::heuristics());
        Self::of_parts(name, about, Arc::new(heuristics), Arc::new(make_reader))
    }

    /// A game whose rules are a user's callbacks. No text is recognised as one of its files.
    pub(crate) fn of_user(
        name: &'static str,
        about: &'static str,
        mut heuristics: Vec<HeuristicInfo>,
        example: Option<String>,
        next: impl Fn(&mut Input) -> Result<Option<AnyPuzzle>, InputError>
        + Clone
        + Send
        + Sync
        + 'static,
    ) -> Self {
        heuristics.insert(0, HeuristicInfo::zero());
        let make_reader = move |_: &_| Ok(Box::new(next.clone()) as Box<Reader>);
        let game = Self::of_parts(
            name,
            about,
            Arc::new(move || heuristics.clone()),
            Arc::new(make_reader),
        );
        let game = game.option(GameOption::SYMBOLS).recognised_with(|_, _| false);
        Self { runs_user_code: true, example: example.map(Arc::from), ..game }
    }

    fn of_parts(
        name: &'static str,
        about: &'static str,
        heuristics: Arc<Heuristics>,
        make_reader: Arc<MakeReader>,
    ) -> Self {
        Self {
            name,
            about,
            heuristics,
            options: Vec::new(),
            resembles: None,
            solved_board: None,
            generator: None,
            small_space: |_| None,
            usual_moves: None,
            played_with: None,
            runs_user_code: false,
            example: None,
            make_reader,
        }
    }

    /// Lists the heuristics of `P` too, for a game that reads puzzles of two types.
    pub(crate) fn with_heuristics_of<P: Puzzle>(self) -> Self {
        let own = self.heuristics.clone();
        let more = || P::heuristics().into_iter().map(|heuristic| heuristic.info);
        Self { heuristics: Arc::new(move || own().into_iter().chain(more()).collect()), ..self }
    }

    /// Declares an option, which the command line then accepts and the [`Setup`] holds.
    #[must_use]
    pub fn option(mut self, option: GameOption) -> Self {
        self.options.push(option);
        self
    }

    /// Sets the test for whether the first lines of a text look like this game, even if they have
    /// a mistake in them. The test also sees the options that were given. Without a test, a text
    /// looks like the game if it reads without error.
    #[must_use]
    pub fn recognised_with(
        self,
        resembles: impl Fn(&mut Input, &Setup) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { resembles: Some(Arc::new(resembles)), ..self }
    }

    /// Sets how to make the puzzle that is already solved, for the size and goal in a [`Setup`].
    /// Tables can then be built without a file.
    #[doc(hidden)]
    #[must_use]
    pub fn with_solved_board(
        self,
        make: impl Fn(&Setup) -> Result<AnyPuzzle, InputError> + Send + Sync + 'static,
    ) -> Self {
        Self { solved_board: Some(Arc::new(make)), ..self }
    }

    /// The puzzle that is already solved, if the game [has one](Self::with_solved_board).
    #[must_use]
    pub fn solved_board(&self, setup: &Setup) -> Option<Result<AnyPuzzle, InputError>> {
        let make = self.solved_board.as_ref()?;
        Some(self.check(setup).and_then(|()| make(setup)).map(|puzzle| puzzle.of_game(self.name)))
    }

    /// Sets how to make a puzzle from nothing. Without this, `generate` rearranges a given one.
    ///
    /// `generate(setup, moves, random, context)` returns a puzzle whose shortest solution has
    /// exactly `moves` moves. `random(n)` is a number below `n`; nothing else may decide which
    /// puzzle it is. An impossible request is an [`Error::Request`], and giving up an
    /// [`Error::Stopped`].
    #[must_use]
    pub fn with_generator(
        self,
        generate: impl Fn(
            &Setup,
            u32,
            &mut dyn FnMut(usize) -> usize,
            &Context,
        ) -> Result<AnyPuzzle, Error>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self { generator: Some(Arc::new(generate)), ..self }
    }

    /// Sets a puzzle from which every puzzle under a [`Setup`] can be reached, if they are few enough
    /// to list. Many different ones are then picked from that list, and not generated one by one.
    #[doc(hidden)]
    #[must_use]
    pub fn with_small_space(self, small_space: fn(&Setup) -> Option<AnyPuzzle>) -> Self {
        Self { small_space, ..self }
    }

    /// Sets the length of a generated puzzle for which none is given.
    #[doc(hidden)]
    #[must_use]
    pub fn with_usual_moves(self, moves: u32) -> Self {
        Self { usual_moves: Some(moves), ..self }
    }

    /// Sets an option under which a person plays, unless they have set it themselves: for a game
    /// whose search takes larger moves than a key would.
    #[doc(hidden)]
    #[must_use]
    pub fn played_with(self, option: &'static str, value: &'static str) -> Self {
        Self { played_with: Some((option, value)), ..self }
    }

    /// The option and the value that [`played_with`](Self::played_with) set.
    #[doc(hidden)]
    #[must_use]
    pub fn play_option(&self) -> Option<(&'static str, &'static str)> {
        self.played_with
    }

    /// The [length](Self::with_usual_moves) of a generated puzzle, if none need be given.
    #[must_use]
    pub fn usual_moves(&self) -> Option<u32> {
        self.usual_moves
    }

    /// A new puzzle, if the game [can make one](Self::with_generator).
    pub(crate) fn generate(
        &self,
        setup: &Setup,
        moves: u32,
        random: &mut dyn FnMut(usize) -> usize,
        context: &Context,
    ) -> Option<Result<AnyPuzzle, Error>> {
        let generate = self.generator.as_ref()?;
        let checked = self.check(setup).map_err(Error::from);
        let made = checked.and_then(|()| generate(setup, moves, random, context));
        Some(made.map(|puzzle| puzzle.of_game(self.name)))
    }

    /// The value of `--game` that chooses it.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// One line for `search list`.
    #[must_use]
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The text of the puzzle that a game in Python gives for a user who has none.
    #[doc(hidden)]
    #[must_use]
    pub fn example(&self) -> Option<&str> {
        self.example.as_deref()
    }

    /// Its heuristics, from `zero` to the strongest.
    #[must_use]
    pub fn heuristics(&self) -> Vec<HeuristicInfo> {
        (self.heuristics)()
    }

    /// Its options.
    #[must_use]
    pub fn options(&self) -> &[GameOption] {
        &self.options
    }

    /// The puzzles in `input`, read one at a time.
    ///
    /// # Errors
    /// If `setup` has an option that this game lacks, or a value that it refuses.
    pub fn read(&self, mut input: Input, setup: &Setup) -> Result<Puzzles, InputError> {
        self.check(setup)?;
        setup.translate(&mut input)?;
        Ok(Puzzles::new(self.name, input, (self.make_reader)(setup)?))
    }

    pub(crate) fn check(&self, setup: &Setup) -> Result<(), InputError> {
        for (name, value) in setup.iter() {
            let Some(option) = self.options.iter().find(|option| option.name == name) else {
                return Err(InputError::new(message![
                    self.name,
                    " has no option ",
                    Mention::option(name)
                ]));
            };
            if !option.choices.is_empty() && !option.choices.contains(&value) {
                let choices = option.choices.join(" or ");
                let game = self.name;
                return Err(InputError::new(message![
                    Mention::option(name),
                    format!(" is {choices} for {game}, not `{value}`")
                ]));
            }
        }
        Ok(())
    }

    /// The first puzzle in `text`.
    ///
    /// # Errors
    /// If `text` or `setup` is wrong.
    pub fn parse(&self, text: &str, setup: &Setup) -> Result<AnyPuzzle, InputError> {
        self.read(Input::from_text("board", text), setup)?.first()
    }
}

/// `text`, for as long as the process runs. Each different text is kept only once.
pub(crate) fn lasting(text: &str) -> &'static str {
    static KEPT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let text = kept.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
    kept.insert(text);
    text
}
