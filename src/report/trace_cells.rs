//! The cells of a trace's table, for text and for markup.

use super::printable;
use crate::lab::trace::{Meeting, Outlook, Row};
use crate::puzzle::Amount;

/// Each thing that can happen to a successor: its name in JSON, and in the table.
const FATES: [(&str, &str); 7] = [
    ("added", "added"),
    ("improved", "improved"),
    ("reopened", "reopened"),
    ("cut_off", "cut off"),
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
    if let Some((_, reason)) = reasons.into_iter().find(|&(holds, _)| holds) {
        return vec![reason.to_owned()];
    }
    let group = |(fate, label): (&str, &str)| {
        let group = row.successors.iter().filter(|next| next.fate == fate);
        let items: Vec<_> = group.map(|next| item(&next.node, next.f)).collect();
        (!items.is_empty()).then(|| list(&format!("{label} "), items))
    };
    let meeting = row.meeting.iter().map(|Meeting { node, cost }| {
        format!("the searches meet at {}: cost {}", printable(node), short(*cost))
    });
    FATES.into_iter().filter_map(group).flatten().chain(meeting).collect()
}

/// Its number, and an arrow if the search is bidirectional.
pub(super) fn step_of(row: &Row) -> String {
    let arrow = row.backward.map_or("", |is_backward| if is_backward { "<" } else { ">" });
    format!("{}{arrow}", row.step)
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
