//! The cells of a trace's table, for text and for markup.

use super::printable;
use crate::lab::trace::{BackedUp, Meeting, Outlook, Row};
use crate::puzzle::Amount;

/// Each thing that can happen to a successor: its name in JSON, and in the table.
const FATES: [(&str, &str); 8] = [
    ("added", "added"),
    ("improved", "improved"),
    ("reopened", "reopened"),
    ("cut_off", "cut off"),
    ("rejected", "rejected"),
    ("duplicate", "skipped"),
    ("dead_end", "dead end"),
    ("overflowed", "cost overflow"),
];

/// The successors of `row`. `list` writes each group of them, after its label.
pub(super) fn successors(row: &Row, list: fn(&str, Vec<String>) -> Vec<String>) -> Vec<String> {
    let reasons = [
        (row.goal, "the goal"),
        (row.copy, "dropped: expanded already"),
        (row.successors.is_empty(), "none"),
    ];
    let reason = reasons.into_iter().find(|&(holds, _)| holds).map(|(_, reason)| reason.to_owned());
    let group = |(fate, label): (&str, &str)| {
        let group = row.successors.iter().filter(|next| next.fate == fate);
        let items: Vec<_> = group.map(|next| item(&next.node, next.f)).collect();
        (!items.is_empty()).then(|| list(&format!("{label} "), items))
    };
    let meeting = row.meeting.iter().map(|Meeting { node, cost }| {
        format!("the searches meet at {}: cost {}", printable(node), short(*cost))
    });
    // RBFS drops all the successors of each node that it backs up, so naming those nodes is enough.
    let dropped = (!row.dropped.is_empty() && row.backed_up.is_empty()).then(|| {
        list("dropped ", row.dropped.iter().map(|node| item(&node.node, Some(node.f))).collect())
    });
    let backed_up = row.backed_up.iter().map(|BackedUp { node, f }| {
        format!("backed up {}({})", printable(node), f.map_or("inf".to_owned(), short))
    });
    let groups = FATES.into_iter().filter_map(group).flatten();
    let dropped = dropped.into_iter().flatten();
    reason.into_iter().chain(groups).chain(meeting).chain(dropped).chain(backed_up).collect()
}

/// The line above the table of an iteration, or of a restart of annealing.
pub(super) fn title(iteration: u64, bound: Option<Amount>) -> Option<String> {
    let restart = || (iteration > 1).then(|| format!("Restart {}", iteration - 1));
    bound.map(|bound| format!("Iteration {iteration}, bound {}", short(bound))).or_else(restart)
}

/// Its number, and an arrow if the search is bidirectional.
pub(super) fn step_of(row: &Row) -> String {
    let arrow = row.backward.map_or("", |is_backward| if is_backward { "<" } else { ">" });
    format!("{}{arrow}", row.step)
}

/// Its parent, and its move if that is wanted.
pub(super) fn origin(row: &Row, names_moves: bool) -> String {
    match (&row.parent, &row.action) {
        (Some(parent), Some(action)) if names_moves => format!("{parent} {action}"),
        (parent, _) => parent.clone().unwrap_or_default(),
    }
}

pub(super) fn frontier_items(outlook: &Outlook, most: usize) -> Vec<String> {
    let listed = outlook.frontier.iter().take(most);
    let rest = match outlook.frontier_size - listed.len() {
        0 => (outlook.frontier_size == 0).then(|| "empty".to_owned()),
        more => Some(format!("and {more} more")),
    };
    listed.map(|node| item(&node.node, Some(node.f))).chain(rest).collect()
}

fn item(name: &str, f: Option<Amount>) -> String {
    format!("{}{}", printable(name), f.map(|f| format!("({})", short(f))).unwrap_or_default())
}

/// To three places, unless that would hide a small number.
pub(super) fn short(amount: Amount) -> String {
    match amount {
        Amount::Real(real @ 1.0..1e9) => ((real * 1e3).round() / 1e3).to_string(),
        _ => amount.to_string(),
    }
}
