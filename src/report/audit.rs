//! The result of an audit, as text.

use std::io::{self, Write};

use super::{counted, optional, printable, printable_lines};
use crate::engine::Stop;
use crate::lab::audit::{Dominance, Example, FEWEST_MEASURED, Report, Status};
use crate::lab::verify::list;
use crate::message::{Mention, Message, message};
use crate::puzzle::{Amount, AnyState, Error};

/// Everything, under the name of its puzzle.
pub fn write_whole(out: &mut dyn Write, puzzle: &str, report: &Report) -> io::Result<()> {
    write_findings(out, puzzle, report)?;
    for (title, example) in examples(report) {
        writeln!(out, "\n{title}:")?;
        for (drawing, _, caption) in boards(example, report.against.as_deref()) {
            writeln!(out, "{}\n{caption}", printable_lines(drawing))?;
        }
    }
    writeln!(out, "\n{}", conclusion(report))
}

/// A title, and a line for each check.
pub(super) fn write_findings(out: &mut dyn Write, puzzle: &str, report: &Report) -> io::Result<()> {
    let faults = &report.counterexamples;
    let (name, puzzle) = (printable(&report.heuristic), printable(puzzle));
    writeln!(out, "Audit of the heuristic {name} (puzzle: {puzzle})")?;
    let (states, exact) = (report.states, report.exact_distances);
    if report.exhaustive {
        writeln!(out, "States: {states}, all that can be reached")?;
    } else {
        let why = "the state space is too large to list";
        writeln!(out, "States: {states}, a sample with exact distances for {exact}; {why}")?;
    }
    let answer = |fault: &Option<Example>, what: &str| match fault {
        Some(example) => format!("no, {}", what.replace("{}", &counted(example.states, "state"))),
        None if report.exhaustive => "yes".to_owned(),
        None if report.conclusive => "yes, on the sample".to_owned(),
        None => "unknown, with no counterexample".to_owned(),
    };
    writeln!(out, "Admissible: {}", answer(&faults.admissible, "too high on {}"))?;
    let consistent = answer(&faults.consistent, "inconsistent at {}: h(n) > cost + h(n')");
    writeln!(out, "Consistent: {consistent}")?;
    writeln!(out, "Zero at the goal: {}", answer(&faults.zero_at_goal, "not on {}"))?;
    let against = printable(report.against.as_deref().unwrap_or_default());
    if report.dominance == Some(Dominance::Equal) {
        let extent = if report.exhaustive { "" } else { " of the sample" };
        let answer = format!("not strictly; the two are equal on every state{extent}");
        writeln!(out, "Dominates {against}: {answer}")?;
    } else if report.against.is_some() {
        let higher = report.higher.as_ref().map_or(0, |example| example.states);
        let answer = answer(&faults.dominates, "lower on {}");
        writeln!(out, "Dominates {against}: {answer}; higher on {}", counted(higher, "state"))?;
    }
    let Some(close) = report.closeness else {
        return writeln!(out, "Accuracy: no unsolved state has both a solution and an estimate");
    };
    let (estimate, distance) = (close.mean_estimate, close.mean_distance);
    let means = format!("mean estimate {estimate:.2}, mean distance {distance:.2}");
    let (share, states) = (100.0 * estimate / distance, counted(close.states, "unsolved state"));
    writeln!(out, "Accuracy: {means} ({share:.0}%); exact on {} of {states}", close.exact)
}

/// Each example that is worth showing, with its title.
pub(super) fn examples(report: &Report) -> impl Iterator<Item = (String, &Example)> {
    let faults = &report.counterexamples;
    let against = printable(report.against.as_deref().unwrap_or_default());
    // Higher estimates are better only if the heuristic is admissible.
    let higher = if report.admissible { &report.higher } else { &None };
    let examples = [
        ("The simplest board that is overestimated".to_owned(), &faults.admissible),
        ("The simplest move that is inconsistent".to_owned(), &faults.consistent),
        ("A goal whose estimate is not 0".to_owned(), &faults.zero_at_goal),
        (format!("The simplest board where it is below {against}"), &faults.dominates),
        (format!("The simplest board where it is above {against}"), higher),
    ];
    examples.into_iter().filter_map(|(title, example)| Some((title, example.as_ref()?)))
}

/// One puzzle of many.
#[must_use]
pub fn line(puzzle: &str, report: &Report) -> String {
    let extent = if report.exhaustive { "all" } else { "a sample of" };
    let not = |holds: bool| if holds { "" } else { "not " };
    let mut parts = vec![
        format!("{}admissible", not(report.admissible)),
        format!("{}consistent", not(report.consistent)),
        format!("{}zero at the goal", not(report.zero_at_goal)),
    ];
    if let Some((against, dominance)) = report.against.as_ref().zip(report.dominance) {
        let higher = report.higher.as_ref().map_or(0, |example| example.states);
        parts.push(match dominance {
            Dominance::Strict => format!("dominating {against} (higher on {higher})"),
            Dominance::Equal => format!("equal to {against}"),
            Dominance::None => format!("not dominating {against} (higher on {higher})"),
        });
    }
    if report.status() == Status::Inconclusive {
        parts = vec!["not decided: the audit is inconclusive".to_owned()];
    }
    let (name, states) = (&report.heuristic, counted(report.states, "state"));
    printable(&format!("{puzzle}: on {extent} {states}, {name} is {}", parts.join(", ")))
        .into_owned()
}

/// A drawing, its state and what is said under it.
type Board<'a> = (&'a str, &'a AnyState, String);

/// The one or two boards of `example`.
pub(super) fn boards<'a>(example: &'a Example, against: Option<&str>) -> Vec<Board<'a>> {
    let own = estimate(example.estimate);
    let first = |caption| (&*example.board, &example.state, caption);
    if let Some(step) = &example.step {
        let (name, cost, next) = (printable(&step.name), step.cost, estimate(step.estimate));
        return vec![
            first(format!("Estimate {own}. The move {name} costs {cost}, and leads to")),
            (&step.board, &step.state, format!("Estimate {next}.")),
        ];
    }
    let other = example.against.as_ref().map(|other| estimate(other.estimate));
    let other = optional(&format!("; {} says ", printable(against.unwrap_or_default())), other, "");
    let truth = match example.distance.zip(example.moves.as_ref()) {
        None if example.exact => "It has no solution.".to_owned(),
        None => "Its true distance is not known.".to_owned(),
        Some((_, moves)) if moves.is_empty() => {
            "It is solved already, so its true distance is 0.".to_owned()
        }
        Some((distance, moves)) => {
            let at_most = if example.exact { "" } else { "at most " };
            format!("The true distance is {at_most}{distance}: {}", list::write(moves))
        }
    };
    vec![first(format!("Estimate {own}{other}. {truth}"))]
}

fn estimate(value: Option<Amount>) -> String {
    value.map_or_else(|| "inf (a dead end)".to_owned(), |value| value.to_string())
}

pub(super) fn conclusion(report: &Report) -> String {
    match report.status() {
        Status::Failed => "Failed.".to_owned(),
        Status::Inconclusive => format!(
            "Inconclusive. The true distance is known for only {}, and a sample needs {FEWEST_MEASURED}. Audit a smaller puzzle, or raise the node limit.",
            counted(report.exact_distances, "state")
        ),
        Status::Passed if !report.solvable => {
            "Passed. No goal can be reached, so every heuristic passes.".to_owned()
        }
        Status::Passed if report.consistent => "Passed.".to_owned(),
        Status::Passed => {
            "Passed. It is not consistent, so A* is optimal only if it reopens nodes.".to_owned()
        }
    }
}

/// Why an audit has no result, and what to try.
#[must_use]
pub fn explained(error: &Error) -> Message {
    match error {
        Error::Stopped(Stop::Nodes) => message![
            "the state space is too large to list, and a sample needs a solution, but none was found; try a smaller puzzle, or a larger ",
            Mention::option("max-nodes")
        ],
        Error::Stopped(stop @ (Stop::Memory | Stop::Time)) => {
            let (more, option) = (super::more_of(*stop), Mention::option("max-nodes"));
            message![
                format!("{stop}; try "),
                more,
                ", or a smaller ",
                option,
                " to take a sample sooner"
            ]
        }
        _ => error.to_message(),
    }
}
