//! Checking a solution that someone else found.
//!
//! `lines` reads the file, and `printed` follows what solving printed. In any other text, `text`
//! finds the steps, and `boards`, `names`, `nodes` or `actions` follows them. `reading` chooses between
//! two ways to read it. `path` holds the moves that were legal, and `menu` those that may come next.
//! `totals` checks the numbers that it states.

mod actions;
mod boards;
pub(crate) mod costs;
mod lines;
pub(crate) mod list;
pub(super) mod menu;
mod names;
mod nodes;
pub(super) mod path;
mod printed;
mod reading;
mod text;
mod totals;

use std::fmt::Display;
use std::sync::OnceLock;
use std::time::Duration;

use serde::Serialize;

use self::costs::is_surely_less;
pub(super) use self::names::direction;
use self::nodes::Nodes;
use self::path::Path;
use self::reading::Reading;
use self::text::Written;
use self::totals::Total;
pub use self::totals::WrongTotal;
use super::generate::or_timeout;
use crate::engine::Cancel;
use crate::model::cost::FIRST_INEXACT;
use crate::puzzle::{
    Amount, AnyAction, AnyPuzzle, AnyState, Context, Error, Game, Input, InputError, Line, Request,
    Setup,
};
use crate::{Cost, Problem};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
/// A few letters can stand for many moves, so the size of the file is no limit.
pub(crate) const MOST_MOVES: usize = 1_000_000;
/// A message quotes no more of a step than this many bytes.
const LONGEST_QUOTE: usize = 80;

/// The result of checking a solution, as `--format json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// Whether every step is legal.
    pub legal: bool,
    /// Whether they are, and also end at a goal.
    pub solved: bool,
    /// The legal moves, and how they compare with the optimum.
    #[serde(flatten)]
    pub score: Score,
    /// The board after the last legal move.
    pub board: String,
    /// The first step that is not legal.
    pub illegal: Option<IllegalStep>,
    /// The totals that it states and that are not true. They are checked only if it is solved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wrong_totals: Vec<WrongTotal>,
}

impl Verification {
    /// Whether it solves the puzzle, and every total that it states is true.
    #[must_use]
    pub fn is_correct(&self) -> bool {
        self.solved && self.wrong_totals.is_empty()
    }
}

/// Some moves, compared with the optimum, which is looked for only if they solve the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The number of moves, under the puzzle's metric.
    pub length: usize,
    /// Their cost.
    pub cost: Amount,
    /// Whether no solution is cheaper; `None` if that is not known.
    pub optimal: Option<bool>,
    /// The cost of the cheapest solution, if it is proven.
    pub optimum: Option<Amount>,
    /// No solution costs less than this.
    pub lower_bound: Option<Amount>,
}

/// A step that the rules do not allow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct IllegalStep {
    /// Its number among the steps as they were written, from 1.
    pub step: usize,
    /// The line on which it begins, from 1. It is not known for every notation of boards.
    pub line: Option<usize>,
    /// The move or the board.
    pub given: String,
    /// For people: what is wrong with it.
    pub reason: String,
    /// The moves that were legal in its place.
    pub legal_moves: Vec<String>,
}

/// Replays `solution` on `puzzle`, which `game` read with `setup`. It may be written as boards,
/// as moves, as a `car,move` table, or as anything that solving prints.
///
/// If it solves the puzzle, the optimum is looked for within the context's limits, or for ten
/// seconds if they have neither a node limit nor a time limit.
///
/// ```
/// use puzzle_search::puzzle::{Amount, Context, Input, Setup};
/// use puzzle_search::{games, lab};
///
/// let (game, setup) = (games::fifteen::game(), Setup::default());
/// let puzzle = game.parse("1 2\n0 3", &setup)?;
/// let solution = Input::from_text("mine", "U, D, R");
/// let found = lab::verify::verify(&game, &setup, &puzzle, solution, &Context::default())?;
/// assert!(found.solved);
/// assert_eq!((found.score.length, found.score.optimum), (3, Some(Amount::Whole(1))));
/// # Ok::<(), puzzle_search::puzzle::Error>(())
/// ```
///
/// # Errors
/// If `solution` cannot be read as one, or the work is cancelled. An illegal step is no error.
pub fn verify(
    game: &Game,
    setup: &Setup,
    puzzle: &AnyPuzzle,
    solution: Input,
    context: &Context,
) -> Result<Verification, Error> {
    Verifier::new(game, setup, puzzle).verify(solution, context)
}

/// Where a puzzle came from, which picks its record out of a batch's.
#[derive(Clone, Copy, Debug)]
struct Origin<'a> {
    source: Option<&'a str>,
    index: usize,
}

/// Does as [`verify`] for any number of solutions of one puzzle, and looks for the optimum once.
#[derive(Debug)]
pub struct Verifier {
    /// Without one, no boards can be read.
    game: Option<Game>,
    setup: Setup,
    puzzle: AnyPuzzle,
    source: Option<String>,
    index: usize,
    best: OnceLock<Result<Best, Error>>,
}

impl Verifier {
    /// A verifier for `puzzle`, which `game` read with `setup`.
    #[must_use]
    pub fn new(game: &Game, setup: &Setup, puzzle: &AnyPuzzle) -> Self {
        Self { game: Some(game.clone()), setup: setup.clone(), ..Self::of_moves(puzzle) }
    }

    /// A verifier for a puzzle of no game. It reads moves, and no boards.
    #[doc(hidden)]
    #[must_use]
    pub fn of_moves(puzzle: &AnyPuzzle) -> Self {
        let (setup, puzzle) = (Setup::default(), puzzle.clone());
        Self { game: None, setup, puzzle, source: None, index: 1, best: OnceLock::new() }
    }

    /// Says where the puzzle is from, which picks its record out of those of a batch.
    #[must_use]
    pub fn of(self, source: &str, index: usize) -> Self {
        Self { source: Some(source.to_owned()), index, ..self }
    }

    /// Replays one solution.
    ///
    /// # Errors
    /// As [`verify`].
    pub fn verify(&self, solution: Input, context: &Context) -> Result<Verification, Error> {
        let (puzzle, name) = (&self.puzzle, solution.name().to_owned());
        let origin = Origin { source: self.source.as_deref(), index: self.index };
        let lines = lines::read(solution, origin).map_err(|error| error.in_file(&name))?;
        let nodes = Nodes::of(puzzle);
        let (mut totals, steps) =
            totals::split(&lines, |line| text::lists_nodes(line, nodes.as_ref()));
        let is_empty = totals.iter().any(Total::is_no_moves) && puzzle.is_goal(&puzzle.start());
        let follow = |game: Option<&Game>| {
            let written = text::read(&steps, game, &self.setup, puzzle, nodes.as_ref(), is_empty);
            let written = written.map_err(|error| error.in_file(&name))?;
            Ok::<_, Error>(Reading::of(&written, puzzle, nodes.as_ref(), &context.limits.cancel))
        };
        let actions = Reading::of_actions(&lines, puzzle, &context.limits.cancel);
        let Reading { path, as_written, illegal, .. } =
            match (printed::follow(&lines, puzzle), actions) {
                (Some(path), _) => path.into(),
                (_, Some(actions)) if actions.is_solved() => {
                    totals.clear();
                    actions
                }
                (_, actions) => {
                    let usual =
                        follow(self.game.as_ref()).map(|it| it.or_moves(&steps, || follow(None)));
                    let is_needed = !usual.as_ref().is_ok_and(|it| it.has_boards);
                    actions.filter(|_| is_needed).map_or(usual, Ok)?
                }
            };
        context.limits.check()?;
        if path.len() > MOST_MOVES {
            let message = format!("a solution may have at most {MOST_MOVES} moves");
            return Err(InputError::new(message).in_file(&name).into());
        }
        let mut found = judge(&path, illegal, &self.best, context)?;
        if found.solved {
            found.wrong_totals =
                totals.iter().filter_map(|it| it.check(&path, as_written)).collect();
        }
        Ok(found)
    }
}

/// Like [`verify`], for steps that are values and not text. Each takes the cheapest of the legal
/// moves for which `is_meant(step, action, next_state)` holds.
///
/// # Errors
/// If the work is cancelled.
pub fn verify_steps<T: Display>(
    puzzle: &AnyPuzzle,
    steps: impl IntoIterator<Item = T>,
    is_meant: impl Fn(&T, &AnyAction, &AnyState) -> bool,
    context: &Context,
) -> Result<Verification, Error> {
    let mut replay = Replay::new(puzzle, &context.limits.cancel);
    for step in steps {
        context.limits.check()?;
        let menu = replay.path.menu();
        let Some(legal) = menu.cheapest(|legal| is_meant(&step, &legal.action, &legal.next)) else {
            let illegal = replay.refuse(None, &step.to_string(), "");
            return judge(&replay.path, Some(illegal), &OnceLock::new(), context);
        };
        replay.path.push(legal.clone());
        replay.steps += 1;
    }
    judge(&replay.path, None, &OnceLock::new(), context)
}

fn judge(
    path: &Path,
    illegal: Option<IllegalStep>,
    best: &OnceLock<Result<Best, Error>>,
    context: &Context,
) -> Result<Verification, Error> {
    let solved = illegal.is_none() && path.is_solved();
    let score = if solved {
        best.get_or_init(|| Best::of(path.puzzle(), context)).clone()?.score(path)
    } else {
        Score::of(path)
    };
    let (legal, board) = (illegal.is_none(), path.drawing());
    Ok(Verification { legal, solved, score, board, illegal, wrong_totals: Vec::new() })
}

/// The first step that is not legal, if there is one.
type Legality = Result<(), IllegalStep>;

/// A solution, as far as it has been followed.
struct Replay {
    path: Path,
    /// The steps as they were written. One may be several moves.
    steps: usize,
    cancel: Cancel,
}

impl Replay {
    fn new(puzzle: &AnyPuzzle, cancel: &Cancel) -> Self {
        Self { path: Path::new(puzzle.clone()), steps: 0, cancel: cancel.clone() }
    }

    fn follow(&mut self, step: &Written, nodes: Option<&Nodes>) -> Legality {
        match (step, nodes) {
            _ if self.must_stop() => Ok(()),
            (Written::Board(line, board), _) => self.follow_board(line.as_ref(), board),
            (Written::Exact(line, name), _) => {
                let legal = self.path.menu().called(name);
                self.path.push(legal.ok_or_else(|| self.refuse(line, name, ""))?.clone());
                self.steps += 1;
                Ok(())
            }
            (Written::Name(line, name), Some(nodes)) => self.follow_node(nodes, line, name),
            (Written::Moves(line, text), Some(nodes)) => self.follow_nodes(nodes, line, text),
            (Written::Moves(line, text), None) if self.path.puzzle().runs_user_code() => {
                self.follow_actions(line, text)
            }
            (Written::Name(line, text) | Written::Moves(line, text), None) => {
                self.follow_moves(line, text)
            }
        }
    }

    fn must_stop(&self) -> bool {
        self.path.len() > MOST_MOVES || self.cancel.is_cancelled()
    }

    /// A path of places may begin with the start, which is no move.
    fn is_start(&self, text: &str) -> bool {
        self.steps == 0 && text == self.path.drawing()
    }

    fn refuse<'a>(&self, line: impl Into<Option<&'a Line>>, text: &str, why: &str) -> IllegalStep {
        let text = &text[..text.floor_char_boundary(LONGEST_QUOTE)];
        self.illegal(line.into(), text, format!("`{text}` is not a legal move here{why}"))
    }

    fn illegal(&self, line: Option<&Line>, given: &str, reason: String) -> IllegalStep {
        let legal_moves = self.path.menu().moves().iter().map(|legal| legal.name.clone()).collect();
        let (step, line, given) = (self.steps + 1, line.map(Line::number), given.to_owned());
        IllegalStep { step, line, given, reason, legal_moves }
    }
}

impl Score {
    fn of(path: &Path) -> Self {
        let (length, cost) = (path.len(), path.cost());
        Self { length, cost, optimal: None, optimum: None, lower_bound: None }
    }
}

/// What a search for the optimum found.
#[derive(Clone, Debug)]
pub(super) struct Best {
    /// A solution, and whether it is proven the cheapest.
    found: Option<(Path, bool)>,
    bound: Amount,
}

impl Best {
    pub(super) fn of(puzzle: &AnyPuzzle, context: &Context) -> Result<Self, Error> {
        let context = context.with_limits(or_timeout(&context.limits, DEFAULT_TIMEOUT));
        let outcome = puzzle.solve(&Request::for_proof(), &context)?.outcome;
        // The search's solution is replayed, so that both costs are added up in the same way.
        let found = outcome.solution().and_then(|found| {
            let mut path = Path::new(puzzle.clone());
            for state in puzzle.states_of(found).skip(1) {
                path.push(path.menu().cheapest(|legal| legal.next == state)?.clone());
            }
            Some((path, found.optimal))
        });
        Ok(Self { found, bound: Amount::of(outcome.lower_bound) })
    }

    /// The score of a path that ends at a goal.
    pub(super) fn score(self, path: &Path) -> Score {
        let Self { found, bound } = self;
        let additions = path.len() + found.as_ref().map_or(path.len(), |(found, _)| found.len());
        let is_beaten_by = |other| is_surely_less(other, path.cost(), additions);
        let meets_bound = bound.to_f64() < FIRST_INEXACT.to_f64() && !is_beaten_by(bound);
        let (optimal, optimum) = match found {
            Some((found, is_proven)) if is_beaten_by(found.cost()) => {
                (Some(false), is_proven.then(|| found.cost()))
            }
            Some((_, true)) => (Some(true), Some(path.cost())),
            _ if meets_bound => (Some(true), Some(path.cost())),
            _ => (None, None),
        };
        Score { optimal, optimum, lower_bound: optimum.or(Some(bound)), ..Score::of(path) }
    }
}
