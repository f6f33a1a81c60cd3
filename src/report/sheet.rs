//! A trace as a table for a solution sheet, in Markdown or LaTeX.

use std::io::{self, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::printable;
use super::table::markdown_text;
use super::trace_cells::{frontier_items, short, step_of, successors};
use crate::lab::trace::{Line, Outlook, Row};

/// The markup language of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    /// A Markdown table for each iteration.
    Markdown,
    /// A `tabular` for each iteration or page, to `\input`. It needs no package.
    Latex,
}

/// The trace of one search, written a line at a time.
#[derive(Debug)]
pub(super) struct Sheet {
    markup: Markup,
    caption: String,
    /// About how many lines the table has so far.
    lines: AtomicUsize,
}

/// LaTeX does not break a table across pages, so a longer one is ended and another begun.
const MOST_LINES: usize = 36;
const LETTERS_A_LINE: usize = 16;

const TABULAR: &str = r"\medskip\noindent{\small\setlength{\tabcolsep}{3pt}%
\begin{tabular}{rlrrrlp{0.24\linewidth}p{0.26\linewidth}}
\hline
";
const HEADINGS: [&str; 8] = ["Step", "Node", "g", "h", "f", "From", "Successors", "Frontier"];

impl Sheet {
    pub(super) fn new(caption: &str, markup: Markup) -> Self {
        Self { markup, caption: caption.replace('\n', " "), lines: AtomicUsize::new(0) }
    }

    /// One line of the trace.
    pub(super) fn write(&self, out: &mut dyn Write, line: &Line) -> io::Result<()> {
        let (iteration, bound, outlook) = match line {
            Line::Step(row) => return self.write_step(out, &cells(row)),
            Line::Start { iteration, bound, outlook } => (*iteration, bound, outlook),
        };
        if iteration == 1 {
            writeln!(out, "{}", self.text(&self.caption))?;
        } else {
            self.close_table(out)?;
        }
        if let Some(bound) = bound {
            writeln!(out, "\nIteration {iteration}, bound {}", short(*bound))?;
        }
        self.open_table(out)?;
        let mut first: [String; 8] = Default::default();
        first[7] = frontier(outlook);
        self.write_row(out, &first)
    }

    /// What ends the trace.
    pub(super) fn write_ending(&self, out: &mut dyn Write, totals: &str) -> io::Result<()> {
        self.close_table(out)?;
        let sentences: Vec<_> = totals.lines().map(|line| line.trim_end_matches('.')).collect();
        let gap = if self.markup == Markup::Latex { "\\noindent\n" } else { "" };
        writeln!(out, "\n{gap}{}.", self.text(&sentences.join(". ")))
    }

    fn write_step(&self, out: &mut dyn Write, cells: &[String; 8]) -> io::Result<()> {
        let height = 1 + cells[6].len().max(cells[7].len()) / LETTERS_A_LINE;
        if self.markup == Markup::Latex && self.lines.load(Relaxed) + height > MOST_LINES {
            self.close_table(out)?;
            self.open_table(out)?;
        }
        self.lines.fetch_add(height, Relaxed);
        self.write_row(out, cells)
    }

    fn open_table(&self, out: &mut dyn Write) -> io::Result<()> {
        self.lines.store(0, Relaxed);
        let (opening, rule) = match self.markup {
            Markup::Markdown => ("", "|--:|---|--:|--:|--:|---|---|---|"),
            Markup::Latex => (TABULAR, "\\hline"),
        };
        write!(out, "\n{opening}")?;
        self.write_row(out, &HEADINGS.map(str::to_owned))?;
        writeln!(out, "{rule}")
    }

    fn close_table(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.markup {
            Markup::Markdown => Ok(()),
            Markup::Latex => writeln!(out, "\\hline\n\\end{{tabular}}}}\\par\\medskip"),
        }
    }

    fn write_row(&self, out: &mut dyn Write, cells: &[String; 8]) -> io::Result<()> {
        let mut cells = cells.each_ref().map(|cell| self.text(cell));
        if self.markup == Markup::Markdown {
            return writeln!(out, "| {} |", cells.join(" | "));
        }
        cells[6..].iter_mut().for_each(|list| list.insert_str(0, "\\raggedright "));
        writeln!(out, "{} \\tabularnewline", cells.join(" & "))
    }

    fn text(&self, text: &str) -> String {
        if self.markup == Markup::Markdown {
            return markdown_text(text);
        }
        let escaped = |c: char| match c {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
            '\\' => "\\textbackslash{}".to_owned(),
            '~' => "\\textasciitilde{}".to_owned(),
            '^' => "\\textasciicircum{}".to_owned(),
            '<' => "\\textless{}".to_owned(),
            '>' => "\\textgreater{}".to_owned(),
            '|' => "\\textbar{}".to_owned(),
            '"' => "\\texttt{\\char34}".to_owned(),
            _ => c.to_string(),
        };
        printable(text).chars().map(escaped).collect::<String>().replace("--", "-{}-{}")
    }
}

fn cells(row: &Row) -> [String; 8] {
    let successors = successors(row, |label, items| vec![label.to_owned() + &items.join(", ")]);
    let [g, h, f] = [row.removed.g, row.removed.h, row.removed.f].map(short);
    let (node, parent) = (row.removed.node.clone(), row.parent.clone().unwrap_or_default());
    [step_of(row), node, g, h, f, parent, successors.join("; "), frontier(&row.outlook)]
}

fn frontier(outlook: &Outlook) -> String {
    frontier_items(outlook, outlook.frontier.len()).join(", ")
}
