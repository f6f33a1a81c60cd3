//! The result of checking a student's search, as text.

use serde_json::Value;

use super::{counted, printable, printable_lines, table};
use crate::course::check::{Count, Fault, Report, Status};

/// What `search check` prints.
#[must_use]
pub fn in_words(report: &Report) -> String {
    let mut parts = vec![verdict(report)];
    for (number, fault) in report.faults.iter().enumerate() {
        let also = if number > 0 { "Another fault: " } else { "" };
        parts.extend([format!("{also}{}", heading(fault)), details(fault)]);
    }
    parts.extend(notes(report));
    parts.retain(|part| !part.is_empty());
    printable_lines(&parts.join("\n\n"))
}

/// The first line.
#[doc(hidden)]
#[must_use]
pub fn verdict(report: &Report) -> String {
    let title = report.title();
    match report.status {
        Status::Ok => {
            let runs =
                counted(report.runs, if report.counts.is_empty() { "graph" } else { "call" });
            format!("Correct: this is {title}. It was right on all {runs}.")
        }
        Status::Wrong => format!("Wrong: this is not a correct {title}."),
        Status::Timeout => "Timeout: it did not finish.".to_owned(),
        _ => "Error: it could not finish.".to_owned(),
    }
}

/// The likely bug, with its kind if it has one.
#[doc(hidden)]
#[must_use]
pub fn heading(fault: &Fault) -> String {
    let kind = serde_json::json!(fault.kind);
    let kind = kind.as_str().filter(|&kind| kind != "other").map(|kind| format!(" [{kind}]"));
    format!("{}{}", fault.message, kind.unwrap_or_default())
}

/// The counterexample, and what the search did on it.
#[doc(hidden)]
#[must_use]
pub fn details(fault: &Fault) -> String {
    let mut lines: Vec<_> = fault.graph.iter().flat_map(graph).collect();
    lines.extend(fault.call.iter().map(|call| format!("The call is {call}")));
    if fault.graph.is_some() {
        let expanded =
            if fault.expanded.is_empty() { "nothing".to_owned() } else { fault.expanded.join(" ") };
        let more = if fault.is_stopped() { " ..." } else { "" };
        lines.push(format!("You expand: {expanded}{more}"));
    }
    lines.extend(fault.returned.iter().map(|value| format!("You return: {}", printable(value))));
    if !fault.frontier.is_empty() {
        let nodes: Vec<_> =
            fault.frontier.iter().map(|it| format!("{} ({})", it.node, it.numbers)).collect();
        let when =
            fault.first_wrong.map_or("at the end".to_owned(), |step| format!("before step {step}"));
        lines.push(format!("The frontier {when}: {}", nodes.join(", ")));
    }
    lines.extend(Some(fault.evidence.clone()).filter(|text| !text.is_empty()));
    lines.extend(fault.error.clone());
    lines.extend(fault.advice.as_ref().map(ToString::to_string));
    lines.join("\n")
}

/// The paragraphs that follow the faults.
#[doc(hidden)]
#[must_use]
pub fn notes(report: &Report) -> Vec<String> {
    let names: Vec<_> = report.matches.iter().map(|one| one.name()).collect();
    let matches = (!names.is_empty()).then(|| {
        format!("These conventions give the same expansions and paths: {}.", names.join(", "))
    });
    let notes = report.notes.iter().map(|note| format!("Note: {note}"));
    let explored = report.explored.map(|[blocking, own]| format!("On the same boards, heuristic 1 explores {own} states, and heuristic 0 explores {blocking}."));
    let notes = matches.into_iter().chain(explored).chain(notes).collect::<Vec<_>>().join("\n");
    [counts(&report.counts), notes].into_iter().filter(|part| !part.is_empty()).collect()
}

fn graph(file: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let edges = file["edges"].as_array().map_or(&[][..], Vec::as_slice);
    let mut lines = vec![format!(
        "On this graph, from {} to {}:",
        text(&file["start"]),
        text(&file["goals"][0])
    )];
    lines.extend(
        edges
            .iter()
            .map(|edge| format!("  {} -> {}  cost {}", text(&edge[0]), text(&edge[1]), edge[2])),
    );
    let goal = &file["goals"][0];
    if *goal != file["start"] && edges.iter().all(|edge| edge[1] != *goal) {
        lines.push(format!("  No edge leads to {}.", text(goal)));
    }
    if let Some(estimates) = file["estimates"].as_object() {
        let each: Vec<_> =
            estimates.iter().map(|(name, value)| format!("h({name}) = {value}")).collect();
        lines.push(format!("  {}", each.join(", ")));
    }
    lines
}

fn counts(counts: &[Count]) -> String {
    if counts.is_empty() {
        return String::new();
    }
    let header = ["Total states explored, with heuristic 0", "yours", "A*", "with repeats"]
        .map(str::to_owned);
    let rows = counts.iter().map(|Count { board, explored, least, most, most_with_repeats }| {
        vec![
            board.clone(),
            explored.to_string(),
            format!("{least} to {most}"),
            format!("up to {most_with_repeats}"),
        ]
    });
    table::figures(std::iter::once(header.into()).chain(rows))
}
