//! What is said to a player.

use super::verify::{beside_optimum, length_and_cost};
use super::{counted, printable};
use crate::Problem;
use crate::lab::play::{Choice, Hint, Session};
use crate::lab::verify::Score;

/// The last line of a game, in which the player was `shown` some of the moves.
#[must_use]
pub fn solved(score: &Score, shown: usize) -> String {
    let help = (shown > 0).then(|| format!(" You were shown {}.", counted(shown, "move")));
    format!("Puzzle solved in {}.{}", beside_optimum(score), help.unwrap_or_default())
}

/// Whether the moves are typed by their names, and so listed on one line.
#[must_use]
pub fn are_own_keys(choices: &[Choice]) -> bool {
    choices.first().is_some_and(|choice| choice.motion.is_some() && choice.key == choice.name)
}

/// `a: car0 down` for each move, or the one line `moves: U, L`.
#[must_use]
pub fn menu(session: &Session) -> Vec<String> {
    let choices = session.choices();
    if choices.is_empty() {
        return vec!["There is no legal move.".to_owned()];
    }
    if are_own_keys(&choices) {
        let names: Vec<_> = choices.iter().map(|choice| printable(&choice.name)).collect();
        return vec![format!("moves: {}", names.join(", "))];
    }
    let has_costs = !session.puzzle().has_unit_costs();
    let entry = |Choice { key, name, cost, .. }: &Choice| {
        let note = if has_costs { format!(" (cost {cost})") } else { String::new() };
        format!("{key}: {}{note}", printable(name))
    };
    choices.iter().map(entry).collect()
}

/// What to say before the first move.
#[must_use]
pub fn warning(session: &Session) -> Option<String> {
    let reason = session.puzzle().why_unsolvable()?;
    Some(format!("This puzzle cannot be solved: {}.", printable(&reason)))
}

/// A hint, as one line.
#[must_use]
pub fn in_words(hint: &Hint) -> String {
    match hint {
        Hint::Route(route) => {
            let first = match route.choices.first() {
                Some(Choice { key, name, .. }) if key != name => format!("{key}: {name}"),
                other => other.map(|choice| choice.key.clone()).unwrap_or_default(),
            };
            let doubt = if route.optimal { "" } else { ", not proven shortest" };
            let rest = length_and_cost(route.choices.len(), route.cost);
            format!("Hint: {} ({rest} to go{doubt})", printable(&first))
        }
        Hint::Unsolvable => "There is no way to the goal from here.".to_owned(),
        Hint::Stopped(stop) => format!("No way to the goal was found: {stop}."),
    }
}
