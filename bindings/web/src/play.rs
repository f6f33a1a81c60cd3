//! Playing a puzzle by hand.

use puzzle_search::Problem;
use puzzle_search::lab::play::{Choice, Hint, Session};
use puzzle_search::puzzle::{AnyPuzzle, Context, Direction, Error, Game, Setup};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(untagged)]
pub(crate) enum Action {
    /// Moves a piece by one cell. Without `piece`, it moves the player or the blank.
    Push {
        piece: Option<String>,
        direction: String,
    },
    Choose {
        key: String,
    },
}

/// These need a search, so they are computed only on request.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Extra {
    Hint,
    Score,
}

/// A game that the user plays. A key makes one step, even if the searches count only pushes.
pub(crate) struct Play {
    session: Session,
    pushes: Option<Pushes>,
}

/// The same game with the other value of its play option: only a push is a move.
struct Pushes {
    game: Game,
    setup: Setup,
    session: Session,
    /// Whether the searches count pushes. A hint then does so too.
    is_metric: bool,
}

impl Play {
    pub(crate) fn new(game: &Game, given: &Setup, puzzle: &AnyPuzzle) -> Result<Self, Error> {
        let Some((option, steps)) = game.play_option() else {
            return Ok(Self { session: Session::new(game, given, puzzle.clone()), pushes: None });
        };
        let choices =
            game.options().iter().filter(|it| it.name == option).flat_map(|it| it.choices);
        let pushes = choices.copied().find(|&value| value != steps).unwrap_or(steps);
        let setup = |value| Setup::default().with(option, value);
        let session = |value| {
            let level = game.parse(&puzzle.write_file(&puzzle.start()), &setup(value))?;
            Ok::<_, Error>(Session::new(game, &setup(value), level))
        };
        let is_metric = given.get(option) != Some(steps);
        let pushes = Pushes {
            game: game.clone(),
            setup: setup(pushes),
            session: session(pushes)?,
            is_metric,
        };
        Ok(Self { session: session(steps)?, pushes: Some(pushes) })
    }

    /// The state of the game after `actions`, up to the first illegal one.
    pub(crate) fn after(
        &mut self,
        actions: &[Action],
        extra: Option<Extra>,
        context: &Context,
    ) -> Result<Value, Error> {
        let Self { session, pushes } = self;
        while session.undo() {}
        let taken = |action: &Action| (!session.is_solved()).then(|| action.take(session))?;
        let names: Vec<_> = actions.iter().map_while(taken).collect();
        if let Some(pushes) = pushes {
            pushes.follow(&names.concat());
        }

        let hint = match pushes.as_mut().filter(|pushes| pushes.is_metric) {
            _ if extra != Some(Extra::Hint) => Value::Null,
            Some(pushes) => pushes.hint(session, context)?,
            None => hint(&session.hint(context)?, |first| Some(first.key.clone())),
        };
        let score = |session: &Session| match extra {
            Some(Extra::Score) => session.score(context),
            _ => Ok(None),
        };
        let pushes = pushes.as_ref().map(|Pushes { session, is_metric, .. }| {
            let score = score(session)?;
            Ok::<_, Error>(json!({"count": session.moves(), "score": score, "isMetric": is_metric}))
        });
        let described = |choice: &Choice| {
            let arrow = choice.motion.as_ref().filter(|motion| motion.piece.is_none());
            let direction = arrow.map(|motion| motion.direction.name());
            json!({"key": choice.key, "name": choice.name, "cost": choice.cost, "direction": direction})
        };
        Ok(json!({
            "done": names.len(),
            "moves": session.moves(),
            "isSolved": session.is_solved(),
            "picture": session.puzzle().picture(session.state()),
            "choices": session.choices().iter().map(described).collect::<Vec<_>>(),
            "score": score(session)?,
            "pushes": pushes.transpose()?,
            "hint": hint,
        }))
    }
}

impl Pushes {
    /// Makes the pushes among `steps`, which has a letter for each step from the start.
    fn follow(&mut self, steps: &str) {
        while self.session.undo() {}
        for name in self.session.puzzle().read_solution(steps).unwrap_or_default() {
            self.session.choose(&name);
        }
    }

    /// A hint whose next move is the first step that `walked` must take towards the next push.
    fn hint(&mut self, walked: &Session, context: &Context) -> Result<Value, Error> {
        let here = self.game.parse(&walked.puzzle().write_file(walked.state()), &self.setup)?;
        Ok(hint(&self.session.hint(context)?, |first| {
            let mut push = Vec::new();
            here.successors(&here.start(), |action, _, _| {
                push.extend((here.name_move(&action) == first.name).then_some(action));
            });
            let steps = here.write_solution(&push)?;
            walked.choices().into_iter().find(|step| steps.starts_with(&step.name)).map(|it| it.key)
        }))
    }
}

/// `key_for` gives the key of the move to suggest, from the first move of a solution.
fn hint(hint: &Hint, key_for: impl FnOnce(&Choice) -> Option<String>) -> Value {
    match hint {
        Hint::Route(route) => json!({
            "next": route.choices.first().and_then(key_for),
            "moves": route.choices.len(),
            "optimal": route.optimal,
        }),
        other => json!({"unsolvable": *other == Hint::Unsolvable}),
    }
}

impl Action {
    /// Makes the move if it is legal, and returns its name, or else that of its piece.
    fn take(&self, session: &mut Session) -> Option<String> {
        let is_meant = |choice: &Choice| match self {
            Self::Choose { key } => choice.key == *key,
            Self::Push { direction, .. } => {
                choice.motion.as_ref().is_some_and(|motion| motion.direction.name() == direction)
            }
        };
        if let Self::Push { piece: Some(piece), direction } = self {
            let way = Direction::ALL.into_iter().find(|way| way.name() == direction)?;
            return session.push(piece, way).then(|| piece.clone());
        }
        let choice = session.choices().into_iter().find(is_meant)?;
        session.choose(&choice.key).then_some(choice.name)
    }
}
