//! A trace as a table. Its columns are set beforehand, so that each row can be printed at once.

use std::io::{self, Write};

use super::{printable, printable_lines, solution};
use crate::Problem;
use crate::lab::Record;
use crate::lab::trace::{Line, Outlook, Row, TracedSearch};
use crate::puzzle::{Amount, AnyPuzzle, Error, Request, Scenery};

/// A longer frontier is abbreviated.
pub const FRONTIER_SHOWN: usize = 10;
/// Lists go on in the next line when they reach this width.
const LIST_WIDTH: usize = 32;
const WIDEST_NAME: usize = 24;

/// Each fate, and what the table calls it.
pub(super) const FATES: [(&str, &str); 7] = [
    ("added", "added"),
    ("improved", "improved"),
    ("reopened", "reopened"),
    ("cut_off", "cut off"),
    ("duplicate", "skipped"),
    ("dead_end", "dead end"),
    ("overflowed", "too dear"),
];

/// The columns of the trace of one search.
#[derive(Debug)]
pub struct Table {
    caption: String,
    name_width: usize,
    number_width: usize,
    /// A place's name says which move led there. A board's does not.
    names_moves: bool,
}

impl Table {
    /// The table for `request` on `puzzle`, unless that cannot be traced.
    pub fn new(puzzle: &AnyPuzzle, request: &Request) -> Result<Self, Error> {
        let (caption, scenery) = (TracedSearch::new(puzzle, request)?.caption(), puzzle.scenery());
        let (name_width, number_width) = match &scenery {
            Some(Scenery::Graph { names, edges, .. }) => {
                let longest = names.iter().map(|name| printable(name).chars().count()).max();
                let has_fractions = edges.iter().any(|edge| edge.2.fract() != 0.0);
                (longest.unwrap_or(0).clamp(4, WIDEST_NAME), if has_fractions { 5 } else { 4 })
            }
            Some(Scenery::Map { rows, .. }) => {
                let corner = format!("r{}c{}", rows.len(), rows.first().map_or(0, String::len));
                (corner.len(), 6)
            }
            None if puzzle.names_states() => {
                let start = printable(&puzzle.draw(&puzzle.start())).chars().count();
                ((start + 3).clamp(10, WIDEST_NAME), 4)
            }
            None => (5, 3),
        };
        let caption = printable_lines(&caption);
        let names_moves = scenery.is_none() && !puzzle.names_states();
        Ok(Self { caption, name_width, number_width, names_moves })
    }

    /// One line of the trace.
    pub fn write(&self, out: &mut dyn Write, line: &Line) -> io::Result<()> {
        match line {
            Line::Step(row) => self.write_step(out, row),
            Line::Start { iteration, bound, outlook } => {
                if *iteration == 1 {
                    writeln!(out, "{} Lists show node(f).", self.caption)?;
                }
                if let Some(bound) = bound {
                    write!(out, "\nIteration {iteration}, bound {}", short(*bound))?;
                }
                writeln!(out)?;
                let heads = self.left(["Step", "Node", "g", "h", "f", "From"]);
                write_row(out, &heads, &["Successors".into()], &["Frontier".into()])?;
                write_row(out, &self.left([""; 6]), &[], &frontier(outlook))
            }
        }
    }

    fn write_step(&self, out: &mut dyn Write, row: &Row) -> io::Result<()> {
        let from = match (&row.parent, &row.action) {
            (Some(parent), Some(action)) if self.names_moves => format!("{parent} {action}"),
            (parent, _) => parent.clone().unwrap_or_default(),
        };
        let [g, h, f] = [row.removed.g, row.removed.h, row.removed.f].map(short);
        let (name, from) = (printable(&row.removed.node), printable(&from));
        let left = self.left([&step_of(row), &name, &g, &h, &f, &from]);
        write_row(out, &left, &successors(row), &frontier(&row.outlook))?;
        if let Some(board) = &row.board {
            for line in printable_lines(board).lines() {
                writeln!(out, "      {line}")?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// The columns that take only one line.
    fn left(&self, [step, node, g, h, f, from]: [&str; 6]) -> String {
        let Self { name_width: name, number_width: number, .. } = *self;
        let origin = if self.names_moves { 18 } else { name };
        format!("{step:>4}  {node:name$} {g:>number$} {h:>number$} {f:>number$}  {from:origin$}")
    }
}

/// What ends a trace.
pub fn write_ending(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    writeln!(out)?;
    solution::write_moves(out, record)?;
    solution::write_totals(out, record, false, false)
}

fn write_row(
    out: &mut dyn Write,
    left: &str,
    successors: &[String],
    frontier: &[String],
) -> io::Result<()> {
    let indent = " ".repeat(left.chars().count());
    for index in 0..successors.len().max(frontier.len()) {
        let [middle, right] =
            [successors, frontier].map(|list| list.get(index).map_or("", String::as_str));
        let left = if index == 0 { left } else { &indent };
        writeln!(out, "{}", format!("{left}  {middle:LIST_WIDTH$}  {right}").trim_end())?;
    }
    Ok(())
}

/// Why a row lists no successor, if it lists none.
pub(super) fn in_place_of_successors(row: &Row) -> Option<&'static str> {
    let reasons = [
        (row.goal, "the goal"),
        (row.copy, "dropped: expanded already"),
        (row.successors.is_empty(), "none"),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

fn successors(row: &Row) -> Vec<String> {
    if let Some(reason) = in_place_of_successors(row) {
        return vec![reason.to_owned()];
    }
    let group = |(fate, label): (&str, &str)| {
        let group = row.successors.iter().filter(|next| next.fate == fate);
        wrapped(&format!("{label} "), group.map(|next| item(&next.node, next.f)))
    };
    FATES.into_iter().flat_map(group).chain(meeting_of(row)).collect()
}

/// Its number, and an arrow if the search has two ends.
pub(super) fn step_of(row: &Row) -> String {
    format!(
        "{}{}",
        row.step,
        row.backward.map_or("", |is_backward| if is_backward { "<" } else { ">" })
    )
}

pub(super) fn meeting_of(row: &Row) -> Option<String> {
    row.meeting
        .as_ref()
        .map(|it| format!("the ends meet at {}: cost {}", printable(&it.node), short(it.cost)))
}

fn frontier(outlook: &Outlook) -> Vec<String> {
    wrapped("", frontier_items(outlook, FRONTIER_SHOWN))
}

pub(super) fn frontier_items(outlook: &Outlook, most: usize) -> impl Iterator<Item = String> {
    let listed = outlook.frontier.iter().take(most);
    let rest = match outlook.frontier_size - listed.len() {
        0 => (outlook.frontier_size == 0).then(|| "empty".to_owned()),
        more => Some(format!("and {more} more")),
    };
    listed.map(|node| item(&node.node, Some(node.f))).chain(rest)
}

pub(super) fn item(name: &str, f: Option<Amount>) -> String {
    format!("{}{}", printable(name), f.map(|f| format!("({})", short(f))).unwrap_or_default())
}

/// `items` after `label`, in as many lines as they need. No item is split.
fn wrapped(label: &str, items: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            Some(line) if line.chars().count() + item.chars().count() < LIST_WIDTH => {
                line.extend([" ", &item]);
            }
            Some(_) => lines.push(format!("{}{item}", " ".repeat(label.len()))),
            None => lines.push(format!("{label}{item}")),
        }
    }
    lines
}

/// To three places, unless that would hide a small number.
pub(super) fn short(amount: Amount) -> String {
    match amount {
        Amount::Real(real) if (1.0..1e9).contains(&real) => {
            ((real * 1e3).round() / 1e3).to_string()
        }
        _ => amount.to_string(),
    }
}
