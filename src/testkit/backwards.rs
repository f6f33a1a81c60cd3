//! Checks of a problem that is searched backwards, and of its abstractions.

use super::{Fault, enumerate};
use crate::analysis::Space;
use crate::engine::{Checker, Mismatch, MismatchOf};
use crate::puzzle::{Abstraction, PatternDatabase, Puzzle};
use crate::{Cost, Problem};

fn moves<P: Problem>(problem: &P, state: &P::State, is_backward: bool) -> Vec<(P::State, P::Cost)> {
    let mut all = Vec::new();
    let note = |_, next, cost| all.push((next, cost));
    if is_backward {
        problem.predecessors(state, note);
    } else {
        problem.successors(state, note);
    }
    all
}

pub(super) fn check_backwards<P: Problem>(
    problem: &P,
    space: &Space<P>,
    draw: impl Fn(&P::State) -> String,
) -> Result<(), Fault> {
    let fault = |mismatch: MismatchOf<P>| {
        let what = match mismatch {
            Mismatch::ExtraGoal(_) => "goals lists a state that is not a goal",
            Mismatch::MissingGoal(_) => "goals leaves one out",
            Mismatch::Move { .. } => "predecessors does not mirror successors",
        };
        Fault(format!("{what}: {}", mismatch.describe(&draw, |_| String::new())))
    };
    let mut checker = Checker::new(problem, &problem.goals().unwrap_or_default()).map_err(fault)?;
    for state in (0..space.len()).map(|number| space.state(number)) {
        checker.check_goal(state).map_err(fault)?;
        for (next, _) in moves(problem, state, false) {
            checker.check_move(state, &next).map_err(fault)?;
        }
        for (last, _) in moves(problem, state, true) {
            checker.check_move(&last, state).map_err(fault)?;
        }
    }
    Ok(())
}

/// Checks the abstractions of `patterns`, on every state that `puzzle` can reach: each move is still one
/// when it is simplified, and none is paid for twice in a sum. The heuristic is then consistent.
///
/// # Errors
/// The first fault found.
pub fn check_patterns<P: Puzzle, A: Abstraction<P>>(
    puzzle: &P,
    patterns: &PatternDatabase<A>,
) -> Result<(), Fault> {
    let space = enumerate(puzzle)?;
    check_backwards(puzzle, &space, |state| puzzle.draw(state))?;
    for state in (0..space.len()).map(|number| space.state(number)) {
        for (next, cost) in moves(puzzle, state, false) {
            let fault = |what: &str| {
                Fault(format!("{what}, from\n{}\nto\n{}", puzzle.draw(state), puzzle.draw(&next)))
            };
            let mut paid = 0.0;
            for (number, abstraction) in patterns.abstractions().enumerate() {
                let [from, to] = [state, &next].map(|state| abstraction.simplify(state));
                if from == to {
                    continue;
                }
                let back = moves(puzzle, &to, true).into_iter();
                let prices = back.filter(|(before, price)| *before == from && *price <= cost);
                let Some(price) = prices.map(|(_, price)| price.to_f64()).reduce(f64::min) else {
                    let lack = "has no such move, or only a more expensive one";
                    return Err(fault(&format!("pattern {number} {lack}")));
                };
                paid += if abstraction.pays_for(&from, &to) { price } else { 0.0 };
            }
            if patterns.is_sum() && paid > cost.to_f64() {
                return Err(fault("the patterns are added up, but two of them pay for this move"));
            }
        }
    }
    Ok(())
}
