//! Checks that a puzzle's author calls from one `#[test]`.
//!
//! ```
//! use puzzle_search::{games, testkit};
//!
//! testkit::assert_sound(&games::fifteen::game(), "1 2 3\n0 4 5");
//! ```
//!
//! Give it a board whose whole space is small: every reachable state is looked at.

mod backwards;

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::hash::BuildHasher;

use self::backwards::check_backwards;
pub use self::backwards::check_patterns;
use crate::analysis::Space;
use crate::engine::{Algorithm, Limits, Outcome, Status, Stop};
use crate::heuristic::Guarantee;
use crate::puzzle::{
    AnyAction, AnyHeuristic, AnyPuzzle, AnyState, Context, Error, Game, Request, Setup,
};
use crate::{Cost, Decimal, Heuristic, Problem, Repeats};

/// The largest space that the kit will enumerate.
const MOST_STATES: u64 = 500_000;
/// How many states are drawn and read back.
const READ_BACK: usize = 200;
/// Iterative deepening may take for ever even on a small space, so each search stops here.
const MOST_EXPANSIONS: u64 = 100_000;

/// What is wrong with a puzzle, and on which board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(String);

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}

/// Runs [`check`] on `board`, with no options.
///
/// # Panics
/// With the first fault found.
#[track_caller]
pub fn assert_sound(game: &Game, board: &str) {
    if let Err(fault) = check(game, board, &Setup::default()) {
        panic!("{} is not sound: {fault}", game.name());
    }
}

/// Checks the puzzle that `game` reads from `board`, on every state that can be reached:
///
/// - equal states have equal hashes and have the same moves, which come in a fixed order and have
///   different names;
/// - a drawn board reads back, unless the puzzle has [scenery](crate::puzzle::Puzzle::scenery),
///   whose drawings are only places;
/// - a solution in the game's own notation reads back;
/// - each optional method of [`Problem`] and [`Heuristic`] agrees with the plain ones;
/// - a problem that names its goals names them all, and its predecessors mirror its successors;
/// - each heuristic is as admissible or consistent as it declares, in both directions;
/// - the optimal algorithms, and the default plan, find the true distance.
///
/// # Errors
/// The first fault found.
pub fn check(game: &Game, board: &str, setup: &Setup) -> Result<(), Fault> {
    let puzzle = &game.parse(board, setup).map_err(Error::from)?;
    let space = &enumerate(puzzle)?;
    let kit = Kit { puzzle, space };
    kit.check_states()?;
    if puzzle.scenery().is_none() {
        kit.check_drawings(game, &puzzle.setup(setup))?;
    }
    kit.check_hooks()?;
    let is_two_way = puzzle.goals().is_some();
    if is_two_way {
        check_backwards(puzzle, space, |state| puzzle.draw(state))?;
    }
    let context = Context::default().with_limits(Limits::default().max_nodes(MOST_EXPANSIONS));
    kit.check_answer(&Request::default(), &context)?;
    if let Some(outcome) = puzzle.search_restatement(&context.limits) {
        kit.check_claims(&outcome, "the restatement")?;
    }
    for algorithm in [Algorithm::UniformCost, Algorithm::Bfs, Algorithm::IterativeDeepening] {
        kit.check_answer(&Request::default().algorithm(algorithm), &context)?;
    }
    for info in puzzle.heuristics() {
        let heuristic = match puzzle.heuristic(&info.name.into(), &context) {
            Err(error) if error.is_bad_request() => continue,
            built => built?,
        };
        kit.check_heuristic(&heuristic)?;
        let is_bidirectional = is_two_way && heuristic.guarantee() == Guarantee::Consistent;
        if is_bidirectional {
            kit.check_estimates_back(&heuristic)?;
        }
        let more = is_bidirectional.then_some(Algorithm::Bidirectional);
        for algorithm in [Algorithm::AStar, Algorithm::IdaStar].into_iter().chain(more) {
            let request = Request::default().algorithm(algorithm).heuristic(info.name);
            kit.check_answer(&request, &context)?;
        }
    }
    Ok(())
}

fn enumerate<P: Problem>(problem: &P) -> Result<Space<P>, Fault> {
    Space::enumerate(problem, &Limits::default().max_nodes(MOST_STATES)).map_err(|stop| {
        Fault(format!("{stop} while listing its states: use a board with fewer than {MOST_STATES}, and check that equal states have equal hashes"))
    })
}

struct Kit<'a> {
    puzzle: &'a AnyPuzzle,
    space: &'a Space<AnyPuzzle>,
}

impl Kit<'_> {
    fn states(&self) -> impl Iterator<Item = &AnyState> {
        (0..self.space.len()).map(|number| self.space.state(number))
    }

    fn moves(&self, state: &AnyState) -> Vec<(AnyAction, AnyState, Decimal)> {
        let mut moves = Vec::new();
        self.puzzle.successors(state, |action, next, cost| moves.push((action, next, cost)));
        moves
    }

    fn require(&self, holds: bool, state: &AnyState, fault: impl Display) -> Result<(), Fault> {
        if holds { Ok(()) } else { Err(Fault(format!("{fault}, at\n{}", self.puzzle.draw(state)))) }
    }

    fn check_states(&self) -> Result<(), Fault> {
        let hasher = std::hash::RandomState::new();
        let mut by_drawing = HashMap::new();
        for state in self.states() {
            // Two states that are equal but hash differently were both listed.
            if let Some(twin) = by_drawing.insert(self.puzzle.draw(state), state) {
                let hashes_agree = twin != state || hasher.hash_one(twin) == hasher.hash_one(state);
                self.require(hashes_agree, state, "equal states hash differently")?;
                self.require(false, state, "unequal states are drawn alike")?;
            }
            // A user's `cells` may raise.
            drop(self.puzzle.picture(state));
            let (moves, again) = (self.moves(state), self.moves(state));
            let is_repeatable = moves.iter().map(|it| &it.1).eq(again.iter().map(|it| &it.1));
            self.require(is_repeatable, state, "the moves differ from one call to the next")?;
            let names: HashSet<_> = moves.iter().map(|it| self.puzzle.name_move(&it.0)).collect();
            self.require(names.len() == moves.len(), state, "two moves have the same name")?;

            for (_, next, _) in &moves {
                let twin = self.space.number(next).map(|number| self.space.state(number));
                let future = |state| {
                    let moves = self.moves(state).into_iter().map(|(_, to, g)| (to, g.sort_key()));
                    (self.puzzle.is_goal(state), moves.collect::<HashSet<_>>())
                };
                let is_alike = twin.is_some_and(|twin| future(twin) == future(next));
                let fault = "equal states have different moves, or only one is a goal";
                self.require(is_alike, next, fault)?;
            }
        }
        Ok(())
    }

    fn check_drawings(&self, game: &Game, setup: &Setup) -> Result<(), Fault> {
        for state in self.states().step_by(self.space.len().div_ceil(READ_BACK)) {
            let drawing = self.puzzle.draw(state);
            let fault = match game.parse(&drawing, setup).map(|read| read.draw(&read.start())) {
                Ok(same) if same == drawing => continue,
                Ok(other) => format!("a drawing reads back as\n{other}\ninstead of as itself"),
                Err(error) => format!("a drawing does not read back ({error})"),
            };
            self.require(false, state, fault)?;
        }
        Ok(())
    }

    fn check_hooks(&self) -> Result<(), Fault> {
        let is_right = self.space.distance(0).is_none() || self.puzzle.why_unsolvable().is_none();
        self.require(is_right, self.space.state(0), "why_unsolvable rejects a solvable board")?;
        let has_unit_costs = self.puzzle.has_unit_costs();
        for state in self.states() {
            for (action, next, cost) in self.moves(state) {
                let has_right_cost = !has_unit_costs || cost == Decimal::ONE;
                let fault = format_args!("has_unit_costs is true, but a move costs {cost}");
                self.require(has_right_cost, state, fault)?;
                self.check_after(state, (&action, &next, cost))?;
            }
            self.check_beyond(state)?;
        }
        Ok(())
    }

    fn after(&self, state: &AnyState, last: &AnyAction) -> Vec<(AnyState, Decimal)> {
        let mut listed = Vec::new();
        self.puzzle.successors_after(state, last, |_, child, cost| listed.push((child, cost)));
        listed
    }

    /// A move that is left out must lead back, or to where other moves lead as cheaply.
    fn check_after(
        &self,
        state: &AnyState,
        (action, next, cost): (&AnyAction, &AnyState, Decimal),
    ) -> Result<(), Fault> {
        let has_other_way = |child: &AnyState, more: Decimal| {
            let is_as_good = |end: &AnyState, total: f64| {
                end == child && total <= (cost.0 + more.0) * (1.0 + 1e-9)
            };
            self.moves(state).iter().any(|(first, middle, Decimal(cost))| {
                is_as_good(middle, *cost)
                    || self
                        .after(middle, first)
                        .iter()
                        .any(|(end, more)| is_as_good(end, cost + more.0))
            })
        };
        let may_prune = self.puzzle.repeats() != Repeats::Frequent;
        let mut listed = self.after(next, action).into_iter().peekable();
        let agrees = self.moves(next).into_iter().all(|(_, child, more)| {
            listed.next_if(|it| it.0 == child && it.1 == more).is_some()
                || child == *state
                || (may_prune && has_other_way(&child, more))
        });
        let fault = "successors_after differs from successors by more than it may";
        self.require(agrees && listed.next().is_none(), next, fault)
    }

    fn check_beyond(&self, parent: &AnyState) -> Result<(), Fault> {
        let after = |state| self.moves(state).into_iter().map(|it| it.1).collect::<Vec<_>>();
        let children = after(parent);
        let mut seen: HashSet<_> = children.iter().chain([parent]).cloned().collect();
        for child in &children {
            let ((listed, left_out), all) =
                (self.puzzle.states_beyond(child, parent), after(child));
            let mut rest = listed.iter().peekable();
            let agrees =
                all.iter().all(|next| rest.next_if_eq(&next).is_some() || seen.contains(next));
            let fault =
                "successors_beyond differs from successors by more than it may, or than it says";
            let is_complete = rest.len() == 0 && listed.len() + left_out == all.len();
            self.require(agrees && is_complete, child, fault)?;
            seen.extend(all);
        }
        Ok(())
    }

    fn check_heuristic(&self, heuristic: &AnyHeuristic) -> Result<(), Fault> {
        let (puzzle, name) = (self.puzzle, heuristic.name());
        let distance = |state: &AnyState| self.space.distance(self.space.number(state)?);
        for state in self.states().filter(|state| heuristic.estimate(puzzle, state).is_some()) {
            let mut is_kept = distance(state).is_none() || puzzle.is_goal(state);
            heuristic.moves(puzzle, state, |_, next, cost| {
                let both = distance(&next).zip(distance(state));
                is_kept |= both.is_some_and(|(rest, all)| cost.0 + rest.0 <= all.0 * (1.0 + 1e-6));
            });
            let fault = format_args!("{name}: moves leaves out every cheapest way");
            self.require(is_kept, state, fault)?;
            let memo = heuristic.memo(puzzle, state);
            for (action, next, _) in self.moves(state) {
                let updated = heuristic.update(puzzle, &memo, &action, &next);
                let agrees = |next: &AnyState, updated: &Option<(Decimal, _)>| {
                    let estimate = updated.as_ref().map(|(estimate, _)| *estimate);
                    let fault = format_args!("{name}: update disagrees with estimate");
                    self.require(estimate == heuristic.estimate(puzzle, next), next, fault)
                };
                agrees(&next, &updated)?;
                // A second step shows whether the memo that `update` returned is right.
                if let Some(((_, memo), (action, last, _))) = updated.zip(self.moves(&next).pop()) {
                    agrees(&last, &heuristic.update(puzzle, &memo, &action, &last))?;
                }
            }
        }
        let fault = match self.space.guarantee_of(puzzle, heuristic) {
            found if heuristic.guarantee() <= found => return Ok(()),
            Guarantee::Unknown => "admissible, and overestimates",
            _ => "consistent, and is not",
        };
        Err(Fault(format!("{name} is declared {fault}; `search audit` shows where")))
    }

    fn check_estimates_back(&self, heuristic: &AnyHeuristic) -> Result<(), Fault> {
        let back = |state: &AnyState| heuristic.estimate_back(self.puzzle, state).map(Cost::to_f64);
        for (number, state) in self.states().enumerate() {
            let rises_slowly = |(_, next, cost): &(_, AnyState, Decimal)| {
                let both = back(state).zip(back(next));
                both.is_some_and(|(here, there)| there <= (here + cost.0) * (1.0 + 1e-9))
            };
            let holds = (number > 0 || back(state) == Some(0.0))
                && self.moves(state).iter().all(rises_slowly);
            let fault = format_args!("{}: estimate_back is not consistent", heuristic.name());
            self.require(holds, state, fault)?;
        }
        Ok(())
    }

    /// Whatever a search claims must be true.
    fn check_answer(&self, request: &Request, context: &Context) -> Result<(), Fault> {
        let answer = self.puzzle.solve(request, context)?;
        if let Some(found) = answer.outcome.solution()
            && let Some(text) = self.puzzle.write_solution(&found.actions)
        {
            let names = found.actions.iter().map(|action| self.puzzle.name_move(action)).collect();
            let reads_back = self.puzzle.read_solution(&text) == Some(names);
            let fault = format_args!("the solution `{text}` does not read back");
            self.require(reads_back, self.space.state(0), fault)?;
        }
        self.check_claims(&answer.outcome, answer.method.algorithm)
    }

    fn check_claims(&self, outcome: &Outcome<AnyPuzzle>, by: impl Display) -> Result<(), Fault> {
        let is_right = match (&outcome.status, self.space.distance(0)) {
            (Status::Stopped(Stop::Unrepeatable), _) => false,
            (_, Some(least)) if outcome.lower_bound.0 > least.0 * (1.0 + 1e-6) => false,
            // Sums of fractions depend a little on their order.
            (Status::Solved(found), Some(least)) => {
                !found.optimal || (found.cost.0 - least.0).abs() <= least.0 * 1e-6
            }
            (Status::Unsolvable, None) | (Status::Stopped(_), _) => true,
            _ => false,
        };
        self.require(is_right, self.space.state(0), format_args!("{by} gives a wrong answer"))
    }
}
