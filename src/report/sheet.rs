//! A trace as a table for a solution sheet, in Markdown, LaTeX or HTML.

use std::io::{self, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::table::markdown_text;
use super::trace::FRONTIER_SHOWN;
use super::trace_cells::{frontier_items, origin, short, step_of, successors, title};
use super::{markup_lines, printable};
use crate::lab::trace::{Line, Outlook, Row};

/// The markup language of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    /// A Markdown table for each iteration.
    Markdown,
    /// A `tabular` for each iteration or page, to `\input`. It needs no package.
    Latex,
    /// A part of an HTML page, with a table for each iteration. It abbreviates a long frontier.
    Html,
}

/// The trace of one search, written a line at a time.
#[derive(Debug)]
pub(super) struct Sheet {
    markup: Markup,
    caption: String,
    /// Whether a node's move stands after its parent.
    names_moves: bool,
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
/// The classes keep `MathJax` from reading a `$` in a name.
const HTML_OPENING: &str =
    r#"<div class="tex2jax_ignore mathjax_ignore" style="max-height:42em;overflow:auto">"#;
const HEADINGS: [&str; 8] = ["Step", "Node", "g", "h", "f", "From", "Successors", "Frontier"];

impl Sheet {
    pub(super) fn new(caption: &str, markup: Markup, names_moves: bool) -> Self {
        let names_moves = names_moves && markup == Markup::Html;
        Self {
            markup,
            names_moves,
            caption: caption.replace('\n', " "),
            lines: AtomicUsize::new(0),
        }
    }

    /// One line of the trace.
    pub(super) fn write(&self, out: &mut dyn Write, line: &Line) -> io::Result<()> {
        let (iteration, bound, outlook) = match line {
            Line::Step(row) => return self.write_step(out, &self.cells(row)),
            Line::Start { iteration, bound, outlook } => (*iteration, bound, outlook),
        };
        if iteration == 1 {
            let opening = if self.markup == Markup::Html { HTML_OPENING } else { "" };
            writeln!(out, "{opening}{}", self.paragraph(&self.caption))?;
        } else {
            self.close_table(out)?;
        }
        if let Some(title) = title(iteration, *bound) {
            writeln!(out, "\n{}", self.paragraph(&title))?;
        }
        self.open_table(out)?;
        let mut first: [String; 8] = Default::default();
        first[7] = self.frontier(outlook);
        self.write_row(out, &first)
    }

    /// What ends the trace.
    pub(super) fn write_ending(&self, out: &mut dyn Write, totals: &str) -> io::Result<()> {
        self.close_table(out)?;
        let sentences: Vec<_> = totals.lines().map(|line| line.trim_end_matches('.')).collect();
        let ending = self.paragraph(&(sentences.join(". ") + "."));
        match self.markup {
            Markup::Markdown => writeln!(out, "\n{ending}"),
            Markup::Latex => writeln!(out, "\n\\noindent\n{ending}"),
            Markup::Html => writeln!(out, "{ending}</div>"),
        }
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
            Markup::Html => {
                let row = html_row("th", HEADINGS.map(str::to_owned));
                return writeln!(out, "<table><thead>{row}</thead><tbody>");
            }
        };
        write!(out, "\n{opening}")?;
        self.write_row(out, &HEADINGS.map(str::to_owned))?;
        writeln!(out, "{rule}")
    }

    fn close_table(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.markup {
            Markup::Markdown => Ok(()),
            Markup::Html => writeln!(out, "</tbody></table>"),
            Markup::Latex => writeln!(out, "\\hline\n\\end{{tabular}}}}\\par\\medskip"),
        }
    }

    fn write_row(&self, out: &mut dyn Write, cells: &[String; 8]) -> io::Result<()> {
        let mut cells = cells.each_ref().map(|cell| self.text(cell));
        if self.markup == Markup::Markdown {
            return writeln!(out, "| {} |", cells.join(" | "));
        }
        if self.markup == Markup::Html {
            return writeln!(out, "{}", html_row("td", cells));
        }
        cells[6..].iter_mut().for_each(|list| list.insert_str(0, "\\raggedright "));
        writeln!(out, "{} \\tabularnewline", cells.join(" & "))
    }

    fn paragraph(&self, text: &str) -> String {
        let text = self.text(text);
        if self.markup == Markup::Html { format!("<p>{text}</p>") } else { text }
    }

    fn text(&self, text: &str) -> String {
        match self.markup {
            Markup::Markdown => return markdown_text(text),
            Markup::Html => return markup_lines(text),
            Markup::Latex => {}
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

    fn cells(&self, row: &Row) -> [String; 8] {
        let successors = successors(row, |label, items| vec![label.to_owned() + &items.join(", ")]);
        let [g, h, f] = [row.removed.g, row.removed.h, row.removed.f].map(short);
        let mut node = printable(&row.removed.node).into_owned();
        if let (Markup::Html, Some(board)) = (self.markup, &row.board) {
            node = format!("{node}\n{board}");
        }
        let (from, frontier) = (origin(row, self.names_moves), self.frontier(&row.outlook));
        [
            step_of(row),
            node,
            g,
            h,
            f,
            printable(&from).into_owned(),
            successors.join("; "),
            frontier,
        ]
    }

    fn frontier(&self, outlook: &Outlook) -> String {
        let most = if self.markup == Markup::Html { FRONTIER_SHOWN } else { usize::MAX };
        frontier_items(outlook, most).join(", ")
    }
}

/// The numbers are aligned to the right. A cell of several lines is a board.
fn html_row(tag: &str, cells: [String; 8]) -> String {
    let cell = |(column, text): (usize, String)| {
        let side = if matches!(column, 0 | 2..=4) { "right" } else { "left" };
        let board = if text.contains('\n') { ";white-space:pre;font-family:monospace" } else { "" };
        format!(
            r#"<{tag} style="padding:3px 8px;text-align:{side};vertical-align:top{board}">{text}</{tag}>"#
        )
    };
    format!("<tr>{}</tr>", cells.into_iter().enumerate().map(cell).collect::<String>())
}
