//! What the Python package and the playground share for a game that is written in Python. Each has
//! its own way to call the game's code, and makes a [`Puzzle`] of it with these parts.

use serde::Deserialize;

use super::verify::direction;
use crate::engine::Algorithm;
use crate::heuristic::Guarantee;
use crate::puzzle::{
    AnyPuzzle, Game, HeuristicInfo, Input, InputError, Line, Motion, NamedHeuristic, Puzzle, Stage,
    ZERO, lasting,
};
use crate::{Decimal, Heuristic};

/// Uniform-cost search gets this many nodes, before A* with a heuristic that guarantees nothing.
const NODES_FOR_PROOF: u64 = 10_000;
/// It gets this many if the caller has no use for a solution without proof.
const MOST_NODES_FOR_PROOF: u64 = 250_000;
/// A state that is drawn on one line of this many characters needs no other name.
const LONGEST_NAME: usize = 24;

/// A game's class, as `_game.py` in the package describes it.
#[derive(Clone, Debug, Deserialize)]
pub struct Description {
    about: String,
    example: Option<String>,
    heuristics: Heuristics,
}

/// The heuristics that a problem lists. The problem knows each by its place in this list.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<(String, String, Option<String>)>")]
pub struct Heuristics(Vec<(HeuristicInfo, Guarantee)>);

/// A puzzle that calls Python.
pub trait PythonPuzzle: Puzzle<Cost = Decimal> {
    /// The estimate of the heuristic at that place in its [`Heuristics`].
    fn estimate(&self, heuristic: usize, state: &Self::State) -> Option<Decimal>;
}

/// One of a problem's own heuristics. It guarantees what its author has declared. Nothing is declared
/// of an estimate from the start, so that is 0.
#[derive(Clone, Copy)]
struct Listed(usize, Guarantee);

impl Description {
    /// The game that `--game name` chooses. In its files, blank lines separate the puzzles.
    /// `read` takes the text of one, and returns it or the reason to refuse it.
    pub fn game(
        self,
        name: &str,
        read: impl Fn(&str) -> Result<AnyPuzzle, String> + Clone + Send + Sync + 'static,
    ) -> Game {
        let next = move |input: &mut Input| {
            let is_next = |so_far: &[Line], line: &Line| {
                !line.is_blank() && so_far.last().is_some_and(Line::is_blank)
            };
            let Some(mut lines) = input.take_puzzle(is_next) else { return Ok(None) };
            lines.retain(|line| !line.is_blank());
            let text = lines.iter().map(Line::text).collect::<Vec<_>>().join("\n");
            read(&text).map(Some).map_err(|why| refusal(&lines[0], why))
        };
        let infos = self.heuristics.0.into_iter().map(|(info, _)| info).collect();
        Game::of_user(lasting(name), lasting(&self.about), infos, self.example, next)
    }
}

/// A traceback has lines of its own, so it cannot stand above a marked line.
fn refusal(first: &Line, why: String) -> InputError {
    if why.contains('\n') {
        InputError::new(format!("in the puzzle at line {}, {why}", first.number()))
    } else {
        first.whole_error(why)
    }
}

impl From<Vec<(String, String, Option<String>)>> for Heuristics {
    /// Each is a name, a description, and `admissible` or `consistent` if it is declared to be.
    fn from(all: Vec<(String, String, Option<String>)>) -> Self {
        let one = |(name, about, declared): (String, String, Option<String>)| {
            let guarantee = match declared.as_deref() {
                Some("consistent") => Guarantee::Consistent,
                Some("admissible") => Guarantee::Admissible,
                _ => Guarantee::Unknown,
            };
            (HeuristicInfo::new(lasting(&name), lasting(&about)), guarantee)
        };
        Self(all.into_iter().map(one).collect())
    }
}

impl Heuristics {
    /// The value of [`Puzzle::own_heuristics`].
    #[must_use]
    pub fn named<P: PythonPuzzle>(&self) -> Vec<NamedHeuristic<P>> {
        let named = |(at, &(ref info, guarantee)): (usize, &(HeuristicInfo, _))| {
            NamedHeuristic::new(info.name, info.about, move |_| Listed(at, guarantee))
        };
        self.0.iter().enumerate().map(named).collect()
    }

    /// The last that is declared to be admissible, or else the last.
    #[must_use]
    pub fn best(&self) -> &'static str {
        self.declared().or(self.0.last().map(|(info, _)| info.name)).unwrap_or(ZERO)
    }

    /// A* with a heuristic that is declared to be admissible. Any other may be wrong, so a small
    /// puzzle is solved without it.
    #[must_use]
    pub fn plan(&self) -> Vec<Stage> {
        let (blind, informed) =
            (Stage::new(Algorithm::UniformCost, ZERO), Stage::new(Algorithm::AStar, self.best()));
        match self.declared() {
            Some(_) => vec![informed],
            None if self.0.is_empty() => vec![blind],
            None => vec![
                blind.clone().max_nodes(NODES_FOR_PROOF),
                Stage { is_for_proof: true, ..blind.max_nodes(MOST_NODES_FOR_PROOF) },
                informed,
            ],
        }
    }

    fn declared(&self) -> Option<&'static str> {
        let declared = self.0.iter().rfind(|(_, guarantee)| *guarantee > Guarantee::Unknown);
        declared.map(|(info, _)| info.name)
    }
}

impl<P: PythonPuzzle> Heuristic<P> for Listed {
    type Memo = ();

    fn estimate(&self, puzzle: &P, state: &P::State) -> Option<Decimal> {
        puzzle.estimate(self.0, state)
    }

    fn guarantee(&self) -> Guarantee {
        self.1
    }
}

/// The way of an action that prints as a direction, such as `up`, `U` or `North`.
#[must_use]
pub fn motion(name: &str) -> Option<Motion> {
    direction(name).map(|way| Motion::new(None, way, 1))
}

/// Whether `drawing` is short enough to be the name of its state.
#[must_use]
pub fn is_a_name(drawing: &str) -> bool {
    !drawing.contains('\n') && drawing.chars().count() <= LONGEST_NAME
}
