//! The result of verifying a solution, as text.

use super::{counted, optional, printable, printable_lines};
use crate::lab::trace::Marking;
use crate::lab::verify::{IllegalStep, Score, Verification, WrongTotal, costs, list};
use crate::puzzle::Amount;

/// What `search verify` prints.
#[must_use]
pub fn in_words(found: &Verification) -> String {
    let Verification { score, board, .. } = found;
    let text = match &found.illegal {
        None if !found.wrong_totals.is_empty() => {
            format!("The moves themselves reach the goal in {}.", beside_optimum(score))
        }
        None if found.solved => format!("Legal, and solved in {}.", beside_optimum(score)),
        None => {
            let moves = counted(score.length, "move");
            let why = format!("every step is legal, but after {moves} this is not the goal");
            format!("Not solved: {why}:\n\n{board}")
        }
        Some(IllegalStep { step, line, given, reason, legal_moves }) => {
            let (line, reason) = (optional(" (line ", *line, ")"), printable(reason));
            let after = optional("\n\nAfter it:\n", given.contains('\n').then_some(given), "");
            let legal =
                if legal_moves.is_empty() { "none".into() } else { list::write(legal_moves) };
            let boards = format!("Before it:\n{board}{after}");
            format!("Step {step}{line} is illegal: {reason}.\n\n{boards}\n\nLegal moves: {legal}")
        }
    };
    let wrong = found.wrong_totals.iter().map(|WrongTotal { line, given, reason }| {
        format!("Line {line} is wrong: it says `{}`, but {reason}.\n", printable(given))
    });
    printable_lines(&(wrong.collect::<String>() + &text))
}

/// What `search verify --order` prints.
#[must_use]
pub fn marking_in_words(marking: &Marking) -> String {
    const MOST_LISTED: usize = 4;
    let Marking { first_wrong, reason, matches, method, .. } = marking;
    let Some((step, reason)) = first_wrong.zip(reason.as_deref()) else {
        return "Correct.".to_owned();
    };
    let wrong = format!("Step {step} is wrong: {}.", printable(reason));
    let mut lines = vec![wrong, format!("The search is {method}")];
    if matches.is_empty() {
        lines.push("No other convention gives this order.".to_owned());
    } else {
        lines.push("It would be right with:".to_owned());
        lines.extend(matches.iter().take(MOST_LISTED).map(|options| format!("  {options}")));
        let more = matches.len().checked_sub(MOST_LISTED).filter(|&more| more > 0);
        lines.extend(more.map(|more| format!("  and {more} more")));
    }
    printable_lines(&lines.join("\n"))
}

/// `9 moves; the optimum is 7, so 2 more than needed`.
pub(crate) fn beside_optimum(score: &Score) -> String {
    let own = length_and_cost(score.length, score.cost);
    let bound = score.lower_bound.unwrap_or(Amount::Whole(0));
    let doubt = format!("the optimum is not proven: it is at least {bound}");
    match (score.optimal, score.optimum) {
        (Some(true), _) => format!("{own}, which is the optimum"),
        (_, Some(optimum)) => {
            let excess = costs::excess(score.cost, optimum);
            format!("{own}; the optimum is {optimum}, so that is {excess} more than needed")
        }
        (Some(false), None) => format!("{own}; there is a shorter way, but {doubt}"),
        (None, None) => format!("{own}; {doubt}"),
    }
}

/// `7 moves`, or `3 moves at a cost of 10` where moves have costs.
pub(crate) fn length_and_cost(length: usize, cost: Amount) -> String {
    let moves = counted(length, "move");
    moves + &optional(" at a cost of ", (cost != Amount::Whole(length as u64)).then_some(cost), "")
}
