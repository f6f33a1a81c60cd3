//! Rush Hour: slide the cars and trucks until X touches the right edge.

use std::fmt;

use super::vehicles::{self, Variant};
use crate::engine::Algorithm;
use crate::puzzle::{Context, Error, Game, Request, Setup};

/// The game, for a [`Catalog`](crate::puzzle::Catalog).
#[must_use]
pub fn game() -> Game {
    vehicles::game("rushhour", "Rush Hour: get car X to the right edge", Variant::RushHour)
        .recognised_with(|input, _| vehicles::resembles(input, Variant::RushHour))
}

/// The Rush Hour assignment's entry point: solves the board `rows` by A*, with the blocking
/// heuristic if `heuristic` is 0 and the better one if it is 1.
///
/// It returns the shortest way out, or `None` if there is none.
///
/// ```
/// use puzzle_search::games::rushhour::rushhour;
///
/// let rows = ["--B---", "--B---", "XXB---", "--AA--", "------", "------"];
/// let escape = rushhour(0, &rows)?.expect("this board can be solved");
/// assert!(escape.to_string().ends_with("Total moves: 8\nTotal states explored: 21"));
/// # Ok::<(), puzzle_search::puzzle::Error>(())
/// ```
///
/// # Errors
/// If `rows` are not a board, `heuristic` is neither 0 nor 1, or memory runs out.
pub fn rushhour(heuristic: u8, rows: &[&str]) -> Result<Option<Escape>, Error> {
    let puzzle = game().parse(&serde_json::Value::from(rows).to_string(), &Setup::default())?;
    let request = Request::default().algorithm(Algorithm::AStar).heuristic(&*heuristic.to_string());
    let outcome = puzzle.solve(&request, &Context::default())?.outcome;
    if let crate::engine::Status::Stopped(stop) = outcome.status {
        return Err(stop.into());
    }
    Ok(outcome.solution().map(|solution| Escape {
        boards: solution.states.iter().map(|state| puzzle.draw(state)).collect(),
        moves: solution.actions.len(),
        explored: outcome.counts.explored,
    }))
}

/// What [`rushhour`] found. It displays as the assignment asks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Escape {
    /// Each board from the start to the goal.
    pub boards: Vec<String>,
    /// The number of moves.
    pub moves: usize,
    /// The number of nodes removed from the frontier and examined.
    pub explored: u64,
}

impl fmt::Display for Escape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { boards, moves, explored } = self;
        let boards = boards.join("\n\n");
        write!(f, "{boards}\n\nTotal moves: {moves}\nTotal states explored: {explored}")
    }
}
