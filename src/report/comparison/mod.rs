//! An experiment's results: puzzles by methods, one table for each measure.

mod by_depth;
mod plot;

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::iter::once;

use serde_json::json;

#[doc(hidden)]
pub use self::by_depth::{DepthRow, depth_rows};
pub use self::plot::svg;
use super::{markup_text, optional, printable, table};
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

/// What a table shows of a run, if the run has it.
type Measure = fn(&Record) -> Option<String>;

/// Each table's title and measure.
const MEASURES: [(&str, Measure); 5] = [
    ("Moves", |run| Some(format!("{}{}", run.moves.as_ref()?.len(), unproven(run)))),
    ("Cost", |run| Some(format!("{}{}", run.cost?, unproven(run)))),
    ("Nodes expanded", |run| Some(format!("{}{}", more(run), run.expanded))),
    ("Effective branching factor", |run| Some(format!("{:.2}", branching_factor(run)?))),
    ("Seconds", |run| Some(format!("{}{:.4}", more(run), run.seconds))),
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
        let tables = if comparison.is_by_depth { by_depth::tables } else { by_puzzle };
        tables(&section, markup).into_iter().try_for_each(&mut write_block)?;
    }
    let notes = notes(comparison).into_iter().map(|note| match markup {
        Markup::Text => printable(&note).into_owned(),
        Markup::Markdown => format!("- {}", table::markdown_text(&note)),
        Markup::Html => format!("<p>{}</p>", markup_text(&note)),
    });
    notes.reduce(|all, note| all + "\n" + &note).map_or(Ok(()), write_block)
}

/// The tables of one game, with a row for each puzzle.
fn by_puzzle(section: &Section<'_>, markup: Markup) -> Vec<String> {
    let mut cells = section.rows.iter().flat_map(|(_, cells)| cells).flatten();
    let length = |run: &Record| Some(Amount::Whole(run.moves.as_ref()?.len() as u64));
    let has_costs = cells.any(|run| run.cost != length(run));
    let puzzles = section.rows.iter().map(|(run, _)| run);
    let of_many: BTreeSet<_> = puzzles.filter(|run| run.index > 1).map(|run| &run.source).collect();
    let table = |(title, measure)| {
        let rows = section.rows.iter().map(|(Record { source, index, .. }, cells)| {
            let name = if of_many.contains(source) {
                format!("{source} #{index}")
            } else {
                source.clone()
            };
            let cells =
                cells.iter().map(|run| run.map_or("not run".into(), |run| cell(run, measure)));
            once(name).chain(cells).collect()
        });
        one_table(section, title, &[""], rows, markup)
    };
    MEASURES.into_iter().filter(|&(title, _)| has_costs || title != "Cost").map(table).collect()
}

/// `rows` under a column for each method, after the `first` columns.
fn one_table(
    section: &Section<'_>,
    title: &str,
    first: &[&str],
    rows: impl Iterator<Item = Vec<String>>,
    markup: Markup,
) -> String {
    let rules = Some(rules(section.columns[0])).filter(|rules| !rules.is_empty());
    let title = &(title.to_owned() + &optional(" (", rules, ")"));
    let header = |label: fn(&Record) -> String| -> Vec<_> {
        let first = first.iter().map(|&name| name.to_owned());
        first.chain(section.columns.iter().map(|run| label(run))).collect()
    };
    match markup {
        Markup::Text => {
            let mut heuristics = header(|run| run.heuristic.clone().unwrap_or_default());
            heuristics[..first.len()].fill(String::new());
            let is_informed = section.columns.iter().any(|run| run.heuristic.is_some());
            let headers = once(header(algorithm)).chain(is_informed.then_some(heuristics));
            format!("{}\n{}", printable(title), table::figures(headers.chain(rows)))
        }
        Markup::Markdown => {
            let table = table::markdown(once(header(method)).chain(rows));
            format!("### {}\n\n{table}", table::markdown_text(title))
        }
        Markup::Html => table::html(title, once(header(method)).chain(rows)),
    }
}

fn cell(run: &Record, measure: Measure) -> String {
    match measure(run).filter(|_| run.status != Verdict::Invalid) {
        Some(figure) => figure,
        None if run.status == Verdict::Solved => "-".to_owned(),
        None => table::csv_cell(&json!(run.status)),
    }
}

fn more(run: &Record) -> &'static str {
    if matches!(run.status, Verdict::Limit | Verdict::Interrupted) { ">" } else { "" }
}

fn unproven(run: &Record) -> &'static str {
    if run.optimal { "" } else { "*" }
}

/// What the symbols in the tables mean, and what was wrong with each invalid run.
fn notes(comparison: &Comparison<'_>) -> BTreeSet<String> {
    let limit = |cause: &str, option| {
        let option = (comparison.wording)(&Mention::option(option));
        Some(format!("limit: {cause}; {option} allows more"))
    };
    let note = |run: &Record| match (run.status, run.limit.as_deref()) {
        (Verdict::Solved, _) if !run.optimal && !comparison.is_by_depth => {
            Some("*: not proven optimal".to_owned())
        }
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
    let more = comparison.is_by_depth.then(|| by_depth::notes(comparison));
    comparison.records().filter_map(note).chain(more.into_iter().flatten()).collect()
}

/// One row for each run, which is what a spreadsheet can sort, filter and pivot; or else one for each length and method.
pub fn write_csv(out: &mut dyn Write, comparison: &Comparison<'_>) -> io::Result<()> {
    const COLUMNS: &str = "source,index,game,rules,algorithm,heuristic,weight,tie_break,duplicates,\
        status,limit,optimal,moves,cost,explored,expanded,generated,reopened,peak_frontier,\
        branching_factor,seconds,error,goal_test,convention";
    if comparison.is_by_depth {
        return by_depth::write_csv(out, comparison);
    }
    // Any other option comes last, so that no column moves.
    let others = OPTIONS.iter().filter(|option| option.changes_results).map(|option| option.key);
    let others = others.filter(|key| COLUMNS.split(',').all(|name| name != *key));
    let columns = COLUMNS.split(',').chain(others);
    let row = |run: &Record| {
        let fields = json!(run);
        let cell = |column| match column {
            "rules" => options(run).collect::<Vec<_>>().join(", "),
            "moves" => optional("", run.moves.as_ref().map(Vec::len), ""),
            "cost" => optional("", run.cost, ""),
            "branching_factor" => {
                branching_factor(run).map(|b| format!("{b:.4}")).unwrap_or_default()
            }
            "seconds" => format!("{:.6}", run.seconds),
            _ if OPTIONS.iter().any(|it| it.key == column) => {
                optional("", run.settings.get(column), "")
            }
            _ => table::csv_cell(&fields[column]),
        };
        columns.clone().map(cell).collect()
    };
    let header = columns.clone().map(str::to_owned).collect();
    table::write_csv(out, once(header).chain(comparison.records().map(row)))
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
