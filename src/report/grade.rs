//! Grades as text, as CSV, and as Gradescope's `results.json`.

use std::io::{self, Write};
use std::path::{Component, Path};

use serde_json::json;

use super::{audit, counted, printable, printable_lines, table};
use crate::lab::audit::Dominance;
use crate::lab::grade::{Counterexample, Ending, Grade};

const TRIVIAL: &str = "This heuristic is trivial, so it gets no points. It gives the same estimate to every board that is not a goal, or its estimates are all less than one move.";

/// A table of all grades, and then what to tell each student who has a mistake.
pub fn write_text(out: &mut dyn Write, grades: &[Grade]) -> io::Result<()> {
    let Some(first) = grades.first() else { return Ok(()) };
    let against = first.against.as_ref().map(|name| format!("dominates {name}"));
    let header = ["", "score", "status", "admissible", "consistent"].map(str::to_owned);
    let header = header.into_iter().chain(against.clone()).chain(["expanded".to_owned()]).collect();
    let rows = grades.iter().map(|grade| {
        let answer = |holds: Option<bool>| holds.map_or("-", |it| if it { "yes" } else { "no" });
        let dominance = match grade.dominance {
            Some(Dominance::Strict) => "strict",
            Some(Dominance::Equal) => "equal",
            _ => answer(grade.dominates),
        };
        let score = format!("{}/{}", grade.score, grade.marks().count());
        let more = if grade.finished == Some(false) { ">" } else { "" };
        let expanded = grade.expanded.map_or("-".to_owned(), |nodes| format!("{more}{nodes}"));
        let cells = [
            &grade.submission,
            &score,
            status(grade),
            answer(grade.admissible),
            answer(grade.consistent),
        ];
        let cells = cells.into_iter().chain(against.as_ref().map(|_| dominance));
        cells.map(str::to_owned).chain([expanded]).collect()
    });
    writeln!(out, "{}\n\n{}", table::figures(std::iter::once(header).chain(rows)), extent(first))?;
    for grade in grades {
        let feedback: Vec<_> = other_file(grade).into_iter().chain(feedback(grade)).collect();
        if !feedback.is_empty() {
            let feedback = feedback.join("\n");
            writeln!(out, "\n== {}\n{}", printable(&grade.submission), printable_lines(&feedback))?;
        }
    }
    Ok(())
}

/// One row for each submission.
pub fn write_csv(out: &mut dyn Write, grades: &[Grade]) -> io::Result<()> {
    const FIELDS: [&str; 11] = [
        "submission",
        "score",
        "status",
        "admissible",
        "consistent",
        "dominates",
        "dominance",
        "expanded",
        "finished",
        "states",
        "exhaustive",
    ];
    let row = |grade: &Grade| {
        let record = json!(grade);
        let cell = |field| table::csv_cell(&record[field]);
        // A cell is one line, so that a spreadsheet has a row for each line.
        let line = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join(" / ");
        let example = grade.counterexample.as_ref().map(|example| explained(example, grade));
        let texts = [example, grade.error.clone()].map(|text| line(&text.unwrap_or_default()));
        FIELDS.into_iter().map(cell).chain(texts).chain(["trivial", "file"].map(cell)).collect()
    };
    let header = FIELDS.into_iter().chain(["counterexample", "error", "trivial", "file"]);
    let header = header.map(str::to_owned).collect();
    table::write_csv(out, std::iter::once(header).chain(grades.iter().map(row)))
}

/// A test for each point of each submission's [score](Grade::score).
#[must_use]
pub fn gradescope(grades: &[Grade]) -> String {
    if grades.is_empty() {
        return gradescope_failure("No submission was graded.");
    }
    let mut tests = Vec::new();
    for grade in grades {
        let against = grade.against.as_deref().unwrap_or_default();
        for (check, passed) in grade.marks() {
            let claim = if check == "dominates" {
                format!("strictly dominates {against}")
            } else {
                format!("is {check}")
            };
            let example = grade.counterexamples.iter().find(|example| example.check == check);
            let fault = match (&grade.error, example) {
                _ if passed => None,
                (Some(error), _) => Some(error.clone()),
                (_, Some(example)) => Some(explained(example, grade)),
                _ if is_only_trivial(grade) => Some(TRIVIAL.to_owned()),
                _ if grade.admissible == Some(true) => {
                    Some(format!("It equals {against} on every board."))
                }
                _ => Some("This counts only if the heuristic is admissible.".to_owned()),
            };
            tests.push(json!({
                "name": format!("{} {claim}", grade.submission),
                "score": u8::from(passed),
                "max_score": 1,
                "status": if passed { "passed" } else { "failed" },
                "output": fault.unwrap_or_else(|| extent(grade)),
            }));
        }
    }
    let results = json!({
        "output": grades.iter().filter_map(other_file).collect::<Vec<_>>().join("\n"),
        "output_format": "text",
        "tests": tests,
        "test_name_format": "text",
        "test_output_format": "text",
        "extra_data": { "grades": grades },
    });
    format!("{results:#}\n")
}

/// The `results.json` of a run that could not grade, through no fault of the submission.
#[must_use]
pub fn gradescope_failure(message: &str) -> String {
    let output = format!(
        "The autograder could not grade this submission. This is not a mistake in your work. Please tell your teacher.\n\n{message}"
    );
    format!("{:#}\n", json!({ "score": 0, "output": output, "output_format": "text", "tests": [] }))
}

fn status(grade: &Grade) -> &'static str {
    match grade.status {
        Ending::Ok if is_only_trivial(grade) => "trivial",
        Ending::Ok => "ok",
        Ending::Missing => "missing",
        Ending::Error => "error",
        Ending::Timeout => "timeout",
    }
}

fn extent(grade: &Grade) -> String {
    let states = counted(grade.states, "state");
    if grade.exhaustive {
        format!("Checked on all {states} that can be reached.")
    } else {
        format!(
            "Checked on a sample of {states}, which can show that a heuristic is wrong, but not that it is right."
        )
    }
}

/// Whether being trivial is what costs it its points.
fn is_only_trivial(grade: &Grade) -> bool {
    grade.trivial == Some(true) && grade.admissible == Some(true)
}

/// Which file was graded, if that is not the one in the submission's name.
fn other_file(grade: &Grade) -> Option<String> {
    let (named, _) = grade.submission.rsplit_once(':')?;
    let parts = |path| Path::new(path).components().filter(|part| *part != Component::CurDir);
    let file = grade.file.as_deref().filter(|file| !parts(*file).eq(parts(named)))?;
    Some(format!("The file that was graded is {file}."))
}

fn feedback(grade: &Grade) -> Option<String> {
    if is_only_trivial(grade) {
        return Some(TRIVIAL.to_owned());
    }
    grade.error.clone().or_else(|| Some(explained(grade.counterexample.as_ref()?, grade)))
}

fn explained(
    Counterexample { check, source, example, .. }: &Counterexample,
    grade: &Grade,
) -> String {
    let against = grade.against.as_deref().unwrap_or_default();
    let title = match *check {
        "admissible" => "The estimate is too high".to_owned(),
        "consistent" => "The estimate is inconsistent, h(n) > cost + h(n'),".to_owned(),
        _ => format!("The estimate is below that of {against}"),
    };
    let boards = audit::boards(example, against).into_iter();
    let title = format!("{title} on this board, which is reached from {source}:");
    boards.fold(title, |text, (board, _, caption)| format!("{text}\n{board}\n{caption}"))
}
