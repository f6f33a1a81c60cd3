//! Puzzles and results as parts of an HTML page, such as a notebook shows under a cell. None has a
//! script or a style sheet, and users' text stays text.

use super::comparison::{self, Markup};
use super::svg::Drawing;
use super::{audit, counted, markup_text, solution, svg, written};
use crate::Problem;
use crate::lab::Record;
use crate::lab::audit::Report;
use crate::lab::compare::Comparison;
use crate::puzzle::{AnyPuzzle, AnyState};

/// Of a longer solution, the middle is left out.
const MOST_BOARDS: usize = 40;
/// Fewer boards are shown if they would weigh more than this many bytes.
const MOST_BYTES: usize = 400_000;
/// A drawing in text is cut to this many lines, each of this many characters.
const MOST_TEXT: (usize, usize) = (64, 400);

/// The start of `puzzle`, above `caption`.
#[must_use]
pub fn puzzle(puzzle: &AnyPuzzle, caption: &str) -> String {
    whole(&figure(&picture(puzzle, &puzzle.start(), 200.0), caption))
}

/// `state`, above `lines` of text.
#[doc(hidden)]
#[must_use]
pub fn position(puzzle: &AnyPuzzle, state: &AnyState, lines: &[String]) -> String {
    let lines: Vec<_> = lines.iter().map(|line| markup_text(line)).collect();
    whole(&format!("{}<p>{}</p>", picture(puzzle, state, 240.0), lines.join("<br>")))
}

/// The result of one search. `states` are those of its solution, if it has one.
#[must_use]
pub fn solution(puzzle: &AnyPuzzle, states: &[AnyState], record: &Record) -> String {
    let (method, summary) = (solution::method(record), solution::summary(record, false));
    let heading = format!("<p><b>{}</b>: {}</p>", markup_text(&method), markup_text(&summary));
    let pictures = match states {
        [] => picture(puzzle, &puzzle.start(), 120.0),
        _ if puzzle.scenery().is_some() => svg::scenery(puzzle, states)
            .map_or_else(|| text(&puzzle.draw_path(states).unwrap_or_default()), Drawing::document),
        _ if let Some(walk) = svg::walk(puzzle, states) => walk.document(),
        _ => boards(puzzle, states, record.moves.as_deref().unwrap_or_default()),
    };
    whole(&(heading + &pictures))
}

/// An audit of `puzzle`, which is called `name`.
#[must_use]
pub fn audit(puzzle: &AnyPuzzle, name: &str, report: &Report) -> String {
    let findings = written(|out| audit::write_findings(out, name, report));
    let (title, checks) = findings.split_once('\n').unwrap_or_default();
    let checks: Vec<_> = checks.lines().map(markup_text).collect();
    let mut html = format!("<p><b>{}</b><br>{}</p>", markup_text(title), checks.join("<br>"));
    for (title, example) in audit::examples(report) {
        let boards = audit::boards(example, report.against.as_deref()).into_iter();
        let boards = boards.map(|(_, state, said)| figure(&picture(puzzle, state, 150.0), &said));
        let (title, boards) = (markup_text(&title), row(&boards.collect::<String>()));
        html.extend(["<p><b>", &title, "</b></p>", &boards]);
    }
    whole(&format!("{html}<p><b>{}</b></p>", audit::conclusion(report)))
}

/// The tables of `comparison`, and its plot if there is more than one length to plot.
#[must_use]
pub fn comparison(comparison: &Comparison<'_>) -> String {
    let tables = written(|out| comparison::write_tables(out, comparison, Markup::Html));
    let mut runs = comparison.records().filter(|run| run.moves.is_some());
    let first = runs.next().map(|run| (&run.source, run.index));
    let has_several = runs.any(|run| Some((&run.source, run.index)) != first);
    let plot = if has_several { comparison::svg(comparison) } else { String::new() };
    let plot = plot.replacen("<svg ", r#"<svg style="max-width:100%;height:auto" "#, 1);
    whole(&(row(&tables) + &plot))
}

/// Each board of a solution, above the move that led to it.
fn boards(puzzle: &AnyPuzzle, states: &[AnyState], moves: &[String]) -> String {
    let frame = |number: usize| {
        let led_here = number.checked_sub(1).and_then(|before| moves.get(before));
        let caption = led_here.map_or("start".to_owned(), |name| format!("{number}. {name}"));
        figure(&picture(puzzle, &states[number], 108.0), &caption)
    };
    let shown = (MOST_BYTES / frame(0).len()).clamp(2, MOST_BOARDS).min(states.len());
    let (head, left_out) = (shown.div_ceil(2), states.len() - shown);
    let gap =
        (left_out > 0).then(|| figure("", &format!("… {} …", counted(left_out, "more move"))));
    let tail = (head + left_out..states.len()).map(frame);
    row(&(0..head).map(frame).chain(gap).chain(tail).collect::<String>())
}

fn picture(puzzle: &AnyPuzzle, state: &AnyState, side: f64) -> String {
    svg::board(puzzle, state, side)
        .or_else(|| svg::scenery(puzzle, std::slice::from_ref(state)))
        .map_or_else(|| text(&puzzle.draw(state)), Drawing::document)
}

fn text(drawing: &str) -> String {
    let (most_lines, longest) = MOST_TEXT;
    let short = |line: &str| match line.char_indices().nth(longest) {
        Some((end, _)) => markup_text(&line[..end]) + "…",
        None => markup_text(line),
    };
    let more = drawing.lines().nth(most_lines).map(|_| "…".to_owned());
    let lines: Vec<_> = drawing.lines().take(most_lines).map(short).chain(more).collect();
    let style = "margin:0;padding:6px 10px;border:1px solid #8888;border-radius:6px;\
                 width:fit-content;max-width:100%;overflow:auto;white-space:pre;background:none";
    format!("<pre style=\"{style}\">{}</pre>", lines.join("\n"))
}

fn figure(picture: &str, caption: &str) -> String {
    let caption = format!(r#"<div style="font-size:90%">{}</div>"#, markup_text(caption));
    format!(r#"<div style="max-width:100%">{picture}{caption}</div>"#)
}

fn row(items: &str) -> String {
    let style = "display:flex;flex-wrap:wrap;gap:10px 16px;align-items:flex-end;margin:6px 0";
    format!(r#"<div style="{style}">{items}</div>"#)
}

/// The classes keep a notebook from taking a name between two dollars for mathematics.
fn whole(html: &str) -> String {
    format!(r#"<div class="tex2jax_ignore mathjax_ignore">{html}</div>"#)
}
