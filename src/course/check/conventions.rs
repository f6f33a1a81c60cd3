//! The conventions under which the engine does just what a student's search did.

use super::judge::Trial;
use super::rules::Rules;
use crate::engine::Convention;
use crate::puzzle::{Context, Error, Request};

/// The engine's search for `rules`.
pub(super) fn request(rules: Rules, convention: Option<Convention>) -> Request {
    let heuristic = rules.is_informed().then(|| "table".into());
    Request { heuristic, convention, ..Request::default() }.algorithm(rules.algorithm)
}

/// Those that give the same expansions and the same path in every trial that found one. Iterative
/// deepening has no conventions.
pub(super) fn matching(
    trials: &[Trial],
    rules: Rules,
    context: &Context,
) -> Result<Vec<Convention>, Error> {
    let mut matching = if rules.is_iterative() { Vec::new() } else { Convention::ALL.to_vec() };
    for Trial { graph, expansions, path, .. } in trials {
        let Some(path) = path.as_ref().filter(|_| !matching.is_empty()) else { continue };
        let (puzzle, order) = (
            graph.to_puzzle(rules.is_informed())?,
            graph.names_of(&[expansions, &[graph.goal][..]].concat()),
        );
        let mut kept = Vec::new();
        for convention in matching {
            let answer = puzzle
                .solve(&Request { order: true, ..request(rules, Some(convention)) }, context)?;
            let states = answer
                .outcome
                .solution()
                .iter()
                .flat_map(|it| &it.states)
                .map(|it| puzzle.draw(it))
                .collect::<Vec<_>>();
            kept.extend(
                (answer.order.as_ref() == Some(&order) && states == graph.names_of(path))
                    .then_some(convention),
            );
        }
        matching = kept;
    }
    Ok(matching)
}
