//! Playing a puzzle by hand: a menu of moves, undo, hints and the final score.

use std::time::Duration;

use super::generate::or_timeout;
use super::verify::costs::sum;
use super::verify::menu::Move;
use super::verify::path::{End, Path};
use super::verify::{Best, Score};
use crate::engine::{self, Algorithm, Status, Stop};
use crate::model::cost::FIRST_INEXACT;
use crate::puzzle::{
    Amount, AnyPuzzle, AnyState, Context, Direction, Error, Game, Motion, Picture, Request, Role,
    Setup,
};
use crate::{Cost, Problem};

/// How long a player waits for a search, unless the limits say otherwise.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(6);
/// `q` is for quitting.
const LETTERS: &[u8] = b"abcdefghijklmnoprstuvwxyz";

/// One game, from the start to wherever the player has got.
///
/// ```
/// use puzzle_search::games;
/// use puzzle_search::lab::play::{Hint, Session};
/// use puzzle_search::puzzle::{Context, Setup};
///
/// let (game, setup) = (games::fifteen::game(), Setup::default());
/// let mut session = Session::new(&game, &setup, game.parse("0 2\n1 3", &setup)?);
/// assert!(session.choose("d"));
/// let Hint::Route(route) = session.hint(&Context::default())? else { panic!("it is solvable") };
/// assert!(session.choose(&route.choices[0].key) && session.is_solved());
/// # Ok::<(), puzzle_search::puzzle::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Session {
    /// It reads the board again for a hint.
    game: Option<Game>,
    setup: Setup,
    path: Path,
    /// Where the path ended before each move.
    history: Vec<End>,
    /// The last route found. Every end of a cheapest route is the cheapest too, so a player who
    /// follows it does not wait again.
    known: Known,
}

/// A route to a goal. It keeps no states but the first, as those of a large board would fill the memory.
#[derive(Clone, Debug, Default)]
struct Known {
    from: Option<AnyState>,
    moves: Vec<String>,
    is_optimal: bool,
}

impl Known {
    fn states<'a>(&'a self, puzzle: &'a AnyPuzzle) -> impl Iterator<Item = AnyState> + 'a {
        let mut moves = self.moves.iter();
        std::iter::successors(self.from.clone(), move |state| {
            puzzle.state_after(state, moves.next()?)
        })
    }
}

/// A legal move, as the menu offers it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// What to type: `a` to `z` without `q`, then `aa`, `ab` and so on. Where every move is a
    /// direction named by one letter, that name.
    pub key: String,
    /// The move's name.
    pub name: String,
    /// Which way it goes, if it is straight.
    pub motion: Option<Motion>,
    /// What it costs.
    pub cost: Amount,
}

/// What is known about a path from here to a goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Hint {
    /// There is one.
    Route(Route),
    /// It is proven that there is none.
    Unsolvable,
    /// A limit came first.
    Stopped(Stop),
}

/// Moves that lead to a goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// Each move, with the key that it will have when its turn comes.
    pub choices: Vec<Choice>,
    /// Their cost.
    pub cost: Amount,
    /// Whether it is proven that no route is cheaper.
    pub optimal: bool,
}

impl Session {
    /// A game of `puzzle`, which `game` read with `setup`.
    #[must_use]
    pub fn new(game: &Game, setup: &Setup, puzzle: AnyPuzzle) -> Self {
        let (game, mut setup, mut puzzle) = (game.clone(), puzzle.setup(setup), puzzle);
        if let Some((name, value)) = game.played_with.filter(|(name, _)| setup.get(name).is_none())
        {
            setup = setup.with(name, value);
            puzzle = game.parse(&puzzle.write_file(&puzzle.start()), &setup).unwrap_or(puzzle);
        }
        Self { game: Some(game), setup, ..Self::of(puzzle) }
    }

    /// A game of a puzzle that no [`Game`] has read.
    #[doc(hidden)]
    #[must_use]
    pub fn of(puzzle: AnyPuzzle) -> Self {
        let (setup, path) = (Setup::default(), Path::new(puzzle));
        Self { game: None, setup, path, history: Vec::new(), known: Known::default() }
    }

    /// The puzzle.
    #[must_use]
    pub fn puzzle(&self) -> &AnyPuzzle {
        self.path.puzzle()
    }

    /// The board as it is now.
    #[must_use]
    pub fn state(&self) -> &AnyState {
        self.path.state()
    }

    /// The number of moves made, and not undone.
    #[must_use]
    pub fn moves(&self) -> usize {
        self.path.len()
    }

    /// Whether the board is a goal.
    #[must_use]
    pub fn is_solved(&self) -> bool {
        self.path.is_solved()
    }

    /// The legal moves, in the puzzle's order.
    #[must_use]
    pub fn choices(&self) -> Vec<Choice> {
        choices(self.path.menu().moves())
    }

    /// Makes the move whose key or name is `text`, in either case. Returns false if there is none.
    pub fn choose(&mut self, text: &str) -> bool {
        self.chosen(text).cloned().map(|legal| self.history.push(self.path.push(legal))).is_some()
    }

    /// The name of the move that [`choose`](Self::choose) would make.
    #[doc(hidden)]
    #[must_use]
    pub fn name_of(&self, text: &str) -> Option<&str> {
        self.chosen(text).map(|legal| &*legal.name)
    }

    /// Makes the cheapest move whose name is exactly `name`. Returns false if there is none.
    #[doc(hidden)]
    pub fn choose_by_name(&mut self, name: &str) -> bool {
        let legal = self.path.menu().called(name).cloned();
        legal.map(|legal| self.history.push(self.path.push(legal))).is_some()
    }

    fn chosen(&self, text: &str) -> Option<&Move> {
        let (menu, choices) = (self.path.menu(), self.choices());
        let with_key = |key: &str| menu.moves().get(choices.iter().position(|one| one.key == key)?);
        with_key(text)
            .or_else(|| menu.called(text))
            .or_else(|| with_key(&text.to_lowercase()))
            .or_else(|| self.path.named(text))
            .or_else(|| {
                // `0 2` is the action `(0, 2)`.
                let items = |name: &str| {
                    name.replace(|c| "()[],'\"".contains(c), " ")
                        .split_whitespace()
                        .map(str::to_owned)
                        .collect::<Vec<_>>()
                };
                let mut alike = menu.moves().iter().filter(|it| items(&it.name) == items(text));
                alike.next().filter(|_| self.puzzle().runs_user_code() && alike.next().is_none())
            })
    }

    /// The labels of the pieces that a player can [push](Self::push), the target first.
    #[must_use]
    pub fn pieces(&self) -> Vec<String> {
        let Picture::Tray { mut pieces, .. } = self.puzzle().picture(self.state()) else {
            return Vec::new();
        };
        pieces.retain(|piece| matches!(piece.role, Role::Target | Role::Block));
        pieces.sort_by_key(|it| (it.role != Role::Target, it.label.len(), it.label.clone()));
        pieces.into_iter().map(|piece| piece.label).collect()
    }

    /// Moves a piece one cell. Where a slide is one move, pushing on makes the last move longer.
    /// Returns false if the piece cannot go that way.
    pub fn push(&mut self, piece: &str, direction: Direction) -> bool {
        let motion = Some(Motion::new(Some(piece), direction, 1));
        let Some(step) = self.path.menu().cheapest(|legal| legal.motion == motion).cloned() else {
            return false;
        };
        let (puzzle, mut before) = (self.puzzle().clone(), self.path.clone());
        let board = puzzle.draw(&step.next);
        let ends_alike =
            |legal: &Move| legal.next == step.next && puzzle.draw(&legal.next) == board;
        let whole = self.history.last().and_then(|end| {
            before.jump(end.clone());
            before.menu().cheapest(ends_alike).cloned()
        });
        if whole.is_some() {
            self.undo();
        }
        self.history.push(self.path.push(whole.unwrap_or(step)));
        true
    }

    /// Takes back the last move. Returns false at the start.
    pub fn undo(&mut self) -> bool {
        self.history.pop().map(|end| self.path.jump(end)).is_some()
    }

    /// The cheapest path to a goal, or any path if that cannot be proven within the context's limits. If
    /// they have neither a node limit nor a time limit, it takes at most six seconds.
    ///
    /// # Errors
    /// If the puzzle's own method fails.
    pub fn hint(&mut self, context: &Context) -> Result<Hint, Error> {
        if !self.known.states(self.puzzle()).any(|state| state == *self.state()) {
            let context = context.with_limits(or_timeout(&context.limits, DEFAULT_TIMEOUT));
            match self.search(&context)? {
                Ok(known) => self.known = known,
                Err(hint) => return Ok(hint),
            }
        }
        let (mut rest, mut route) = (self.path.clone(), Vec::new());
        let ahead = self.known.states(self.puzzle()).skip_while(|state| state != self.state());
        for wanted in ahead.skip(1) {
            let Some(legal) = rest.menu().cheapest(|legal| legal.next == wanted) else { break };
            let moves = rest.menu().moves();
            let at = moves.iter().position(|one| std::ptr::eq(one, legal));
            route.extend(at.map(|at| choices(moves).swap_remove(at)));
            rest.push(legal.clone());
        }
        let cost = route.iter().map(|choice| choice.cost).fold(Amount::Whole(0), sum);
        Ok(Hint::Route(Route { choices: route, cost, optimal: self.known.is_optimal }))
    }

    /// The moves made, compared with the optimum, if they solve the puzzle. The limits are a hint's.
    ///
    /// # Errors
    /// If the puzzle's own method fails.
    pub fn score(&self, context: &Context) -> Result<Option<Score>, Error> {
        let context = context.with_limits(or_timeout(&context.limits, DEFAULT_TIMEOUT));
        let best = self.is_solved().then(|| Best::of(self.puzzle(), &context)).transpose()?;
        Ok(best.map(|best| best.score(&self.path)))
    }

    /// A route from here to a goal, or else why there is none.
    fn search(&self, context: &Context) -> Result<Result<Known, Hint>, Error> {
        let whole = context.with_limits(context.limits.started());
        if let Some(here) = self.reread() {
            // Half of the time goes to proof, and the rest to finding any way at all.
            let mut half = context.limits.clone();
            half.timeout = half.timeout.map(|timeout| timeout / 2);
            // A user's heuristic may guarantee nothing, and a proof without it takes too long.
            let request =
                if here.runs_user_code() { Request::default() } else { Request::for_proof() };
            let mut status = here.solve(&request, &context.with_limits(half))?.outcome.status;
            if let Status::Stopped(Stop::Nodes | Stop::Time | Stop::Memory) = status {
                let anytime = Request::default().algorithm(Algorithm::Anytime);
                status = here.solve(&anytime, &whole)?.outcome.status;
            }
            match status {
                Status::Solved(solution) => {
                    let names = solution.actions.iter().map(|action| here.name_move(action));
                    if let Some(known) = self.replay(names, solution.optimal) {
                        return Ok(Ok(known));
                    }
                }
                Status::Unsolvable => return Ok(Err(Hint::Unsolvable)),
                Status::Stopped(stop) => return Ok(Err(Hint::Stopped(stop))),
            }
        }
        let onward = engine::uniform_cost(self.puzzle()).starts([self.state().clone()]);
        Ok(match onward.limits(&whole.limits).run().status {
            Status::Solved(found) => {
                let names = found.actions.iter().map(|action| self.puzzle().name_move(action));
                let is_optimal = found.optimal && found.cost.0 < FIRST_INEXACT.to_f64();
                self.replay(names, is_optimal).ok_or(Hint::Stopped(Stop::Unrepeatable))
            }
            Status::Unsolvable => Err(Hint::Unsolvable),
            Status::Stopped(stop) => Err(Hint::Stopped(stop)),
        })
    }

    /// The board as a puzzle of its own, which the game's quickest method can then solve. The
    /// drawing of a place on a map or a graph does not hold all the rules, so it makes none.
    fn reread(&self) -> Option<AnyPuzzle> {
        if self.puzzle().runs_user_code() {
            return Some(self.puzzle().starting_at(self.state()));
        }
        let file = if self.puzzle().visits_nodes() {
            self.puzzle().write_file(self.state())
        } else {
            self.puzzle().scenery().is_none().then(|| self.path.drawing())?
        };
        let here = self.game.as_ref()?.parse(&file, &self.setup).ok()?;
        (here.draw(&here.start()) == self.path.drawing()).then_some(here)
    }

    /// The route that the moves `names` take from here, if they end at a goal.
    fn replay(&self, names: impl Iterator<Item = String>, is_optimal: bool) -> Option<Known> {
        let known = Known { from: Some(self.state().clone()), moves: names.collect(), is_optimal };
        let end = known.states(self.puzzle()).nth(known.moves.len())?;
        self.puzzle().is_goal(&end).then_some(known)
    }
}

fn choices(moves: &[Move]) -> Vec<Choice> {
    let is_own_key = |legal: &Move| {
        legal.name.len() == 1
            && !legal.name.eq_ignore_ascii_case("q")
            && legal.motion.as_ref().is_some_and(|motion| motion.piece.is_none())
    };
    let are_own_keys = moves.iter().all(is_own_key);
    let entry = |(index, legal): (usize, &Move)| {
        let (name, motion, cost) = (legal.name.clone(), legal.motion.clone(), legal.cost);
        let key = if are_own_keys { name.clone() } else { key(index) };
        Choice { key, name, motion, cost }
    };
    moves.iter().enumerate().map(entry).collect()
}

/// Counts as a spreadsheet names its columns.
fn key(index: usize) -> String {
    let mut key = (index / LETTERS.len()).checked_sub(1).map(key).unwrap_or_default();
    key.push(LETTERS[index % LETTERS.len()].into());
    key
}
