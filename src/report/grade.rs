//! Grades as text, as CSV, and as Gradescope's `results.json`.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use super::{audit, counted, printable, printable_lines, table};
use crate::lab::audit::Dominance;
use crate::lab::grade::{Counterexample, Ending, Grade};

const TRIVIAL: &str = "This heuristic is trivial, so it gets no points. It gives the same estimate to every board that is not a goal, or its estimates are all less than one move.";
const NOT_GRADED: &str = "The autograder could not grade this submission. This is not a mistake in your work. Please tell your teacher.";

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
        let cells = [&grade.submission, &score, status(grade)].into_iter();
        let cells = cells.chain([grade.admissible, grade.consistent].map(answer));
        let cells = cells.chain(against.as_ref().map(|_| dominance));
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
    const COLUMNS: &str = "submission,score,status,admissible,consistent,dominates,dominance,\
        expanded,finished,states,exhaustive,counterexample,error,trivial,file";
    let row = |grade: &Grade| {
        let mut fields = json!(grade);
        // A cell is one line, so that a spreadsheet has a row for each line.
        let line = |text: String| text.lines().map(str::trim).collect::<Vec<_>>().join(" / ");
        let example = grade.counterexample.as_ref().map(|example| explained(example, grade));
        fields["counterexample"] = example.map(line).into();
        fields["error"] = grade.error.clone().map(line).into();
        COLUMNS.split(',').map(|column| table::csv_cell(&fields[column])).collect()
    };
    let header = COLUMNS.split(',').map(str::to_owned).collect();
    table::write_csv(out, std::iter::once(header).chain(grades.iter().map(row)))
}

/// A test for each point of each submission's [score](Grade::score).
#[must_use]
pub fn gradescope(grades: &[Grade]) -> String {
    let mut tests = Vec::new();
    for grade in grades {
        let against = grade.against.as_deref().unwrap_or_default();
        for (check, passed) in grade.marks() {
            let claim = match check {
                "dominates" => format!("strictly dominates {against}"),
                _ => format!("is {check}"),
            };
            let example = grade.counterexamples.iter().find(|example| example.check == check);
            let output = match (&grade.error, example, grade.admissible) {
                _ if passed => extent(grade),
                (Some(error), ..) => error.clone(),
                (_, Some(example), _) => explained(example, grade),
                _ if is_only_trivial(grade) => TRIVIAL.to_owned(),
                (.., Some(true)) => format!("It equals {against} on every board."),
                _ => "This counts only if the heuristic is admissible.".to_owned(),
            };
            tests.push(json!({
                "name": format!("{} {claim}", grade.submission),
                "score": u8::from(passed),
                "max_score": 1,
                "status": if passed { "passed" } else { "failed" },
                "output": output,
            }));
        }
    }
    let output = grades.iter().filter_map(other_file).collect::<Vec<_>>().join("\n");
    gradescope_results(tests, json!({ "output": output, "extra_data": { "grades": grades } }))
}

/// A `results.json` with `tests`, and the other fields of `results`. All its texts are plain text.
pub(super) fn gradescope_results(tests: Vec<Value>, mut results: Value) -> String {
    if tests.is_empty() {
        return gradescope_failure("No submission was graded.");
    }
    results["tests"] = tests.into();
    for key in ["output_format", "test_name_format", "test_output_format"] {
        results[key] = "text".into();
    }
    format!("{results:#}\n")
}

/// The `results.json` of a run that could not grade, through no fault of the submission.
#[must_use]
pub fn gradescope_failure(message: &str) -> String {
    let output = format!("{NOT_GRADED}\n\n{message}");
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
        return format!("Checked on all {states} that can be reached.");
    }
    let doubt = "which can show that a heuristic is wrong, but not that it is right";
    format!("Checked on a sample of {states}, {doubt}.")
}

/// Whether being trivial is what costs it its points.
fn is_only_trivial(grade: &Grade) -> bool {
    grade.trivial == Some(true) && grade.admissible == Some(true)
}

/// Which file was graded, if that is not the one in the submission's name.
fn other_file(grade: &Grade) -> Option<String> {
    let (named, _) = grade.submission.rsplit_once(':')?;
    crate::lab::grade::other_file(Path::new(named), grade.file.as_deref())
}

/// All that a student is told about one heuristic.
#[cfg(feature = "host")]
pub(super) fn in_words(grade: &Grade) -> String {
    let trivial = (grade.trivial == Some(true)).then(|| TRIVIAL.to_owned());
    let verdict = feedback(grade).or(trivial).unwrap_or_else(|| extent(grade));
    other_file(grade).into_iter().chain([verdict]).collect::<Vec<_>>().join("\n")
}

fn feedback(grade: &Grade) -> Option<String> {
    if is_only_trivial(grade) {
        return Some(TRIVIAL.to_owned());
    }
    grade.error.clone().or_else(|| Some(explained(grade.counterexample.as_ref()?, grade)))
}

fn explained(fault: &Counterexample, grade: &Grade) -> String {
    let against = grade.against.as_deref().unwrap_or_default();
    let title = match fault.check {
        "admissible" => "The estimate is too high".to_owned(),
        "consistent" => "The estimate is inconsistent, h(n) > cost + h(n'),".to_owned(),
        "equals" => format!("The estimate is above that of {against}"),
        _ => format!("The estimate is below that of {against}"),
    };
    let boards = audit::boards(&fault.example, Some(against)).into_iter();
    let title = format!("{title} on this board, which is reached from {}:", fault.source);
    boards.fold(title, |text, (board, _, caption)| format!("{text}\n{board}\n{caption}"))
}
