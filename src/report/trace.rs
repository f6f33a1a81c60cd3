//! A trace as a table. Its columns are set beforehand, so that each row can be printed at once.

use std::io::{self, Write};

use super::sheet::{Markup, Sheet};
use super::trace_cells::{frontier_items, origin, short, step_of, successors, title};
use super::{optional, printable, printable_lines, solution, written};
use crate::Problem;
use crate::lab::Record;
use crate::lab::trace::{Line, Outlook, Row, TracedSearch};
use crate::puzzle::{AnyPuzzle, Error, Request, Scenery};

/// A longer frontier is abbreviated.
pub const FRONTIER_SHOWN: usize = 10;
/// Lists continue on the next line when they reach this width.
const LIST_WIDTH: usize = 32;
const WIDEST_NAME: usize = 24;

/// Writes the trace of one search, a line at a time.
#[derive(Debug)]
pub struct TraceWriter {
    /// `None` for plain text, which the other fields describe.
    sheet: Option<Sheet>,
    caption: String,
    name_width: usize,
    number_width: usize,
    /// A place's name says which move led there. A board's does not.
    names_moves: bool,
}

impl TraceWriter {
    /// A writer for `request` on `puzzle`, if that can be traced. Without `markup` it writes text.
    pub fn new(
        puzzle: &AnyPuzzle,
        request: &Request,
        markup: Option<Markup>,
    ) -> Result<Self, Error> {
        let (caption, scenery) = (TracedSearch::new(puzzle, request)?.caption(), puzzle.scenery());
        let (name_width, number_width) = match &scenery {
            Some(Scenery::Graph { names, edges, .. }) => {
                let longest = names.iter().map(|name| printable(name).chars().count()).max();
                // The start has the longest list of places to visit.
                let list =
                    puzzle.visits_nodes().then(|| puzzle.draw(&puzzle.start()).chars().count());
                let longest = longest.map(|name| name + list.unwrap_or(0));
                let has_fractions = edges.iter().any(|edge| edge.2.fract() != 0.0);
                (
                    longest.unwrap_or(0).clamp(4, WIDEST_NAME * (1 + usize::from(list.is_some()))),
                    if has_fractions { 5 } else { 4 },
                )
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
        let caption = caption + "\nThe number after a node in a list is its f.";
        let names_moves = scenery.is_none() && !puzzle.names_states();
        let sheet = markup.map(|markup| Sheet::new(&caption, markup, names_moves));
        let caption = printable_lines(&caption);
        Ok(Self { sheet, caption, name_width, number_width, names_moves })
    }

    /// One line of the trace.
    pub fn write(&self, out: &mut dyn Write, line: &Line) -> io::Result<()> {
        if let Some(sheet) = &self.sheet {
            return sheet.write(out, line);
        }
        let (iteration, bound, outlook) = match line {
            Line::Step(row) => return self.write_step(out, row),
            Line::Start { iteration, bound, outlook } => (*iteration, bound, outlook),
        };
        if iteration == 1 {
            writeln!(out, "{}", self.caption)?;
        }
        let title = optional("\n", title(iteration, *bound), "");
        writeln!(out, "{title}")?;
        let heads = self.left(["Step", "Node", "g", "h", "f", "From"]);
        write_row(out, &heads, &["Successors".into()], &["Frontier".into()])?;
        write_row(out, &self.left([""; 6]), &[], &frontier(outlook))
    }

    /// The moves and the totals, which end the trace.
    pub fn write_ending(&self, out: &mut dyn Write, record: &Record) -> io::Result<()> {
        let totals = written(|out| {
            solution::write_moves(out, record)?;
            solution::write_totals(out, record, false, false)
        });
        match &self.sheet {
            Some(sheet) => sheet.write_ending(out, &totals),
            None => write!(out, "\n{totals}"),
        }
    }

    fn write_step(&self, out: &mut dyn Write, row: &Row) -> io::Result<()> {
        let from = origin(row, self.names_moves);
        let [g, h, f] = [row.removed.g, row.removed.h, row.removed.f].map(short);
        let (name, from) = (printable(&row.removed.node), printable(&from));
        let left = self.left([&step_of(row), &name, &g, &h, &f, &from]);
        write_row(out, &left, &successors(row, wrapped), &frontier(&row.outlook))?;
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

/// The successors are in the `mid` column, and the frontier is on the `right`.
fn write_row(out: &mut dyn Write, left: &str, mid: &[String], right: &[String]) -> io::Result<()> {
    let indent = " ".repeat(left.chars().count());
    for index in 0..mid.len().max(right.len()) {
        let [mid, right] = [mid, right].map(|list| list.get(index).map_or("", String::as_str));
        let left = if index == 0 { left } else { &indent };
        writeln!(out, "{}", format!("{left}  {mid:LIST_WIDTH$}  {right}").trim_end())?;
    }
    Ok(())
}

fn frontier(outlook: &Outlook) -> Vec<String> {
    wrapped("", frontier_items(outlook, FRONTIER_SHOWN))
}

/// `items` after `label`, in as many lines as they need. No item is split.
fn wrapped(label: &str, items: Vec<String>) -> Vec<String> {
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
