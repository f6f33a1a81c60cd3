//! An experiment's results: puzzles by methods, one table for each measure.

mod plot;

use std::collections::BTreeSet;
use std::io::{self, Write};

pub use self::plot::svg;
use super::{markup_text, printable, table};
use crate::lab::compare::{Comparison, Section, branching_factor};
use crate::lab::{Record, Verdict};
use crate::message::Mention;
use crate::puzzle::Amount;
use crate::solver::OPTIONS;

/// How tables are written for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    /// Aligned columns.
    Text,
    /// Markdown, with a heading for each table.
    Markdown,
    /// A part of an HTML page.
    Html,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Measure {
    Moves,
    Cost,
    Expanded,
    Branching,
    Seconds,
}

const MEASURES: [(Measure, &str); 5] = [
    (Measure::Moves, "Moves"),
    (Measure::Cost, "Cost"),
    (Measure::Expanded, "Nodes expanded"),
    (Measure::Branching, "Effective branching factor"),
    (Measure::Seconds, "Seconds"),
];

/// The tables of each game, and then what their symbols mean.
pub fn write_tables(
    out: &mut dyn Write,
    comparison: &Comparison<'_>,
    markup: Markup,
) -> io::Result<()> {
    let mut gap = "";
    let mut write_block =
        |block: String| writeln!(out, "{}{block}", std::mem::replace(&mut gap, "\n"));
    for section in comparison.sections() {
        let mut cells = section.rows.iter().flat_map(|(_, cells)| cells).flatten();
        let has_costs = cells.any(|run| {
            run.cost != run.moves.as_ref().map(|moves| Amount::Whole(moves.len() as u64))
        });
        let shown = MEASURES.into_iter().filter(|&(one, _)| has_costs || one != Measure::Cost);
        for (measure, title) in shown {
            let title = match &*rules(section.columns[0]) {
                "" => title.to_owned(),
                rules => format!("{title} ({rules})"),
            };
            write_block(one_table(&section, measure, &title, markup))?;
        }
    }
    let notes = notes(comparison).into_iter().map(|note| match markup {
        Markup::Text => printable(&note).into_owned(),
        Markup::Markdown => format!("- {}", table::markdown_text(&note)),
        Markup::Html => format!("<p>{}</p>", markup_text(&note)),
    });
    notes.reduce(|all, note| all + "\n" + &note).map_or(Ok(()), write_block)
}

fn one_table(section: &Section<'_>, measure: Measure, title: &str, markup: Markup) -> String {
    let header = |label: fn(&Record) -> String| {
        std::iter::once(String::new()).chain(section.columns.iter().map(|run| label(run))).collect()
    };
    let puzzles = section.rows.iter().map(|(run, _)| run);
    let of_many: BTreeSet<_> = puzzles.filter(|run| run.index > 1).map(|run| &run.source).collect();
    let rows = section.rows.iter().map(|(Record { source, index, .. }, cells)| {
        let name =
            if of_many.contains(source) { format!("{source} #{index}") } else { source.clone() };
        let cells = cells.iter().map(|run| run.map_or("not run".into(), |run| cell(run, measure)));
        std::iter::once(name).chain(cells).collect()
    });
    match markup {
        Markup::Text => {
            let heuristics = header(|run| run.heuristic.clone().unwrap_or_default());
            let is_informed = section.columns.iter().any(|run| run.heuristic.is_some());
            let headers =
                std::iter::once(header(algorithm)).chain(is_informed.then_some(heuristics));
            format!("{}\n{}", printable(title), table::figures(headers.chain(rows)))
        }
        Markup::Markdown => {
            let table = table::markdown(std::iter::once(header(method)).chain(rows));
            format!("### {}\n\n{table}", table::markdown_text(title))
        }
        Markup::Html => table::html(title, std::iter::once(header(method)).chain(rows)),
    }
}

fn cell(run: &Record, measure: Measure) -> String {
    let more = if matches!(run.status, Verdict::Limit | Verdict::Interrupted) { ">" } else { "" };
    let unproven = if run.optimal { "" } else { "*" };
    let figure = match measure {
        _ if run.status == Verdict::Invalid => None,
        Measure::Moves => run.moves.as_ref().map(|moves| format!("{}{unproven}", moves.len())),
        Measure::Cost => run.cost.map(|cost| format!("{cost}{unproven}")),
        Measure::Expanded => Some(format!("{more}{}", run.expanded)),
        Measure::Branching => branching_factor(run).map(|factor| format!("{factor:.2}")),
        Measure::Seconds => Some(format!("{more}{:.4}", run.seconds)),
    };
    figure
        .unwrap_or_else(|| if run.status == Verdict::Solved { "-" } else { status(run) }.to_owned())
}

fn status(run: &Record) -> &'static str {
    match run.status {
        Verdict::Solved => "solved",
        Verdict::Unsolvable => "unsolvable",
        Verdict::Limit => "limit",
        Verdict::Interrupted => "interrupted",
        Verdict::Invalid => "invalid",
    }
}

/// What the symbols in the tables mean, and what was wrong with each invalid run.
fn notes(comparison: &Comparison<'_>) -> BTreeSet<String> {
    let limit = |cause: &str, option| {
        Some(format!(
            "limit: {cause}; {} allows more",
            (comparison.wording)(&Mention::option(option))
        ))
    };
    let note = |run: &Record| match (run.status, run.limit.as_deref()) {
        (Verdict::Solved, _) if !run.optimal => Some("*: not proven optimal".to_owned()),
        (Verdict::Limit, Some("nodes")) => {
            limit(&format!("stopped after {} nodes", run.expanded), "max-nodes")
        }
        // A run that ended before its search began has a message that says why.
        (Verdict::Limit, Some("time")) if run.start_estimate.is_some() => {
            limit("out of time", "timeout")
        }
        (Verdict::Limit, Some("memory")) => limit("out of memory", "max-memory"),
        (Verdict::Limit, _) => run.message.as_ref().map(|why| format!("limit: {why}")),
        (Verdict::Invalid, _) => run.error.as_ref().map(|why| format!("invalid: {why}")),
        _ => None,
    };
    comparison.records().filter_map(note).collect()
}

/// One row for each run, which is what a spreadsheet can sort, filter and pivot.
pub fn write_csv(out: &mut dyn Write, comparison: &Comparison<'_>) -> io::Result<()> {
    fn text(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    type Field = fn(&Record) -> String;
    let fields: [(&str, Field); 24] = [
        ("source", |run| run.source.clone()),
        ("index", |run| run.index.to_string()),
        ("game", |run| text(run.game.as_ref())),
        ("rules", |run| options(run).collect::<Vec<_>>().join(", ")),
        ("algorithm", |run| text(run.algorithm.as_ref())),
        ("heuristic", |run| text(run.heuristic.as_ref())),
        ("weight", |run| text(run.settings.get("weight"))),
        ("tie_break", |run| text(run.settings.get("tie_break"))),
        ("duplicates", |run| text(run.settings.get("duplicates"))),
        ("status", |run| status(run).to_owned()),
        ("limit", |run| text(run.limit.as_ref())),
        ("optimal", |run| run.optimal.to_string()),
        ("moves", |run| text(run.moves.as_ref().map(Vec::len))),
        ("cost", |run| text(run.cost)),
        ("explored", |run| run.explored.to_string()),
        ("expanded", |run| run.expanded.to_string()),
        ("generated", |run| run.generated.to_string()),
        ("reopened", |run| run.reopened.to_string()),
        ("peak_frontier", |run| run.peak_frontier.to_string()),
        ("branching_factor", |run| text(branching_factor(run).map(|b| format!("{b:.4}")))),
        ("seconds", |run| format!("{:.6}", run.seconds)),
        ("error", |run| text(run.error.as_ref())),
        ("goal_test", |run| text(run.settings.get("goal_test"))),
        ("convention", |run| text(run.settings.get("convention"))),
    ];
    // Any other option comes last, so that no column moves.
    let others = OPTIONS.iter().filter(|option| option.changes_results).map(|option| option.key);
    let others = others.filter(|key| fields.iter().all(|(name, _)| name != key));
    let header =
        fields.iter().map(|&(name, _)| name).chain(others.clone()).map(str::to_owned).collect();
    let rows = comparison.records().map(|run| {
        let settings = others.clone().map(|key| text(run.settings.get(key)));
        fields.iter().map(|(_, field)| field(run)).chain(settings).collect()
    });
    table::write_csv(out, std::iter::once(header).chain(rows))
}

/// `traffic, metric slides`.
fn rules(run: &Record) -> String {
    run.game.iter().cloned().chain(options(run)).collect::<Vec<_>>().join(", ")
}

fn options(run: &Record) -> impl Iterator<Item = String> {
    run.rules.iter().map(|(name, value)| format!("{name} {value}"))
}

/// `astar`, or with every setting `wastar (2, lifo, lazy)`.
fn algorithm(run: &Record) -> String {
    let name = run.algorithm.as_deref().unwrap_or_default();
    let numbers = run.settings.numbers().map(|(_, number)| number.to_string());
    let settings: Vec<_> = numbers.chain(run.settings.choices().into_iter().flatten()).collect();
    if settings.is_empty() { name.to_owned() } else { format!("{name} ({})", settings.join(", ")) }
}

/// `astar manhattan`.
fn method(run: &Record) -> String {
    run.heuristic.iter().fold(algorithm(run), |algorithm, name| format!("{algorithm} {name}"))
}
