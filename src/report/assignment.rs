//! The results of an assignment: as a table, JSON, CSV, Gradescope's `results.json`, and a page for
//! each student. The last two are for students, so they show only the score of a hidden question.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::{check, grade, markup_lines, markup_text, printable, printable_lines, table, verify};
use crate::course::assignment::{Finding, Mark, Scorecard};
use crate::course::check::Status;
use crate::puzzle::{Amount, Context, Error};

const HIDDEN: &str = "This question is hidden, so only its score is shown.";

/// A row for each student, and then the feedback. In a class, only that on lost points is printed.
pub fn write_text(out: &mut dyn Write, cards: &[Scorecard]) -> io::Result<()> {
    let Some(first) = cards.first() else { return Ok(()) };
    let header = ["", "score"].into_iter().chain(first.marks.iter().map(|mark| mark.name.as_str()));
    let cell = |mark: &Mark| match mark.status {
        Status::Ok => fraction(mark.score, mark.max_score),
        status => name_of(status),
    };
    let rows = cards.iter().map(|card| {
        let total = fraction(card.score(), card.max_score());
        [card.submission.clone(), total].into_iter().chain(card.marks.iter().map(cell)).collect()
    });
    writeln!(
        out,
        "{}",
        table::figures(std::iter::once(header.map(str::to_owned).collect()).chain(rows))
    )?;
    for card in cards {
        let is_shown = |mark: &&Mark| cards.len() == 1 || !is_full(mark);
        for mark in card.marks.iter().filter(is_shown) {
            let title = owner(card, cards) + &heading(mark);
            writeln!(out, "\n== {}\n{}", printable(&title), printable_lines(&feedback(mark)))?;
        }
    }
    Ok(())
}

/// One student's record, as `--format json` prints it.
#[must_use]
pub fn record(card: &Scorecard) -> Value {
    let question = |mark: &Mark| {
        let (score, max_score) = (points(mark.score), points(mark.max_score));
        json!({"name": mark.name, "status": mark.status, "score": score, "max_score": max_score, "hidden": mark.is_hidden, "feedback": feedback(mark)})
    };
    json!({
        "submission": card.submission,
        "score": points(card.score()),
        "max_score": points(card.max_score()),
        "questions": card.marks.iter().map(question).collect::<Vec<_>>(),
    })
}

/// A row for each student, with the score and the status of each question.
pub fn write_csv(out: &mut dyn Write, cards: &[Scorecard]) -> io::Result<()> {
    let names = cards
        .iter()
        .take(1)
        .flat_map(|card| &card.marks)
        .flat_map(|mark| [mark.name.clone(), format!("{} status", mark.name)]);
    let header =
        ["submission", "score", "max_score"].map(str::to_owned).into_iter().chain(names).collect();
    let row = |card: &Scorecard| {
        let marks = card
            .marks
            .iter()
            .flat_map(|mark| [points(mark.score).to_string(), name_of(mark.status)]);
        let totals = [card.score(), card.max_score()].map(|total| points(total).to_string());
        std::iter::once(card.submission.clone()).chain(totals).chain(marks).collect()
    };
    table::write_csv(out, std::iter::once(header).chain(cards.iter().map(row)))
}

/// A test for each question.
#[must_use]
pub fn gradescope(cards: &[Scorecard]) -> String {
    let test = |card: &Scorecard, mark: &Mark| {
        json!({
            "name": owner(card, cards) + &mark.name,
            "score": points(mark.score),
            "max_score": points(mark.max_score),
            "status": if is_full(mark) { "passed" } else { "failed" },
            "output": feedback_for_student(mark),
        })
    };
    let tests = cards.iter().flat_map(|card| card.marks.iter().map(|mark| test(card, mark)));
    grade::gradescope_results(tests.collect(), json!({}))
}

/// Writes a page of feedback for each student into `folder`. It has the name of the submission and
/// `.html`, and a number if that is another's page or a submission.
pub fn save_pages(
    folder: &Path,
    title: &str,
    cards: &[Scorecard],
    context: &Context,
) -> Result<(), Error> {
    // Some file systems ignore letter case.
    let key = |path: &Path| path.canonicalize().map(|real| real.to_string_lossy().to_lowercase());
    let mut taken: Vec<_> = cards.iter().flat_map(|card| key(card.submission.as_ref())).collect();
    for card in cards {
        let own = Path::new(&card.submission)
            .file_name()
            .map_or("feedback".into(), |name| name.to_string_lossy());
        let mut path = folder.join(format!("{own}.html"));
        for number in 2..=taken.len() + 1 {
            if !key(&path).is_ok_and(|key| taken.contains(&key)) {
                break;
            }
            path = folder.join(format!("{own} ({number}).html"));
        }
        let saved = crate::host::save(&path, page(title, card, context)?.as_bytes());
        saved
            .map_err(|error| Error::Request(format!("cannot write {}: {error}", path.display())))?;
        taken.extend(key(&path));
    }
    Ok(())
}

/// One student's feedback, as a web page that needs no other file. It replays each wrong search.
fn page(title: &str, card: &Scorecard, context: &Context) -> Result<String, Error> {
    const STYLE: &str = ":root{color-scheme:light dark}body{max-width:75rem;margin:auto;padding:1rem;font:16px/1.4 system-ui,sans-serif}pre{white-space:pre-wrap;overflow-wrap:anywhere}h2{margin-top:2rem;font-size:1.2rem}";
    let (title, student) = (markup_text(title), markup_text(&card.submission));
    let mut html = vec![
        format!(
            "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\"><title>{title}: {student}</title><style>{STYLE}</style>"
        ),
        format!("<h1>{title}: {}</h1><p>{student}</p>", fraction(card.score(), card.max_score())),
    ];
    for mark in &card.marks {
        html.push(format!(
            "<h2>{}</h2><pre>{}</pre>",
            markup_text(&heading(mark)),
            markup_lines(&feedback_for_student(mark))
        ));
        if let Some(Finding::Search(report)) =
            mark.finding.as_ref().filter(|_| !mark.is_hidden && mark.status != Status::Ok)
        {
            let replay =
                report.faults.first().map(|_| report.replay(0, &mark.name, context)).transpose()?;
            html.extend(
                replay.flatten().map(|replay| super::page::framed(&super::page::html(&replay))),
            );
        }
    }
    Ok(html.join("\n") + "\n</html>\n")
}

fn feedback(mark: &Mark) -> String {
    let finding = mark.finding.as_ref().map(|finding| match finding {
        Finding::Search(report) => check::in_words(report),
        Finding::Heuristic(found) => grade::in_words(found),
        Finding::Solution(found) => verify::in_words(found),
        Finding::Order(found) => verify::marking_in_words(found),
    });
    mark.remarks.iter().cloned().chain(finding).collect::<Vec<_>>().join("\n")
}

fn feedback_for_student(mark: &Mark) -> String {
    if mark.is_hidden { HIDDEN.to_owned() } else { feedback(mark) }
}

fn is_full(mark: &Mark) -> bool {
    mark.status == Status::Ok && mark.score >= mark.max_score
}

/// What says whose question it is, if there are several students.
fn owner(card: &Scorecard, all: &[Scorecard]) -> String {
    if all.len() > 1 { format!("{}: ", card.submission) } else { String::new() }
}

fn heading(mark: &Mark) -> String {
    format!("{} ({})", mark.name, fraction(mark.score, mark.max_score))
}

/// Sums of fractions, such as 0.1 + 0.2, are rounded.
fn points(sum: f64) -> Amount {
    Amount::of((sum * 1e6).round() / 1e6)
}

fn fraction(score: f64, max_score: f64) -> String {
    format!("{}/{}", points(score), points(max_score))
}

fn name_of(status: Status) -> String {
    table::csv_cell(&json!(status))
}
