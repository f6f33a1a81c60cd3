//! Checking a student's search, and grading an assignment.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use puzzle_search::course::assignment::{Assignment, students};
use puzzle_search::course::check::{self as checking, Report, Wanted};
use puzzle_search::engine::Stop;
use puzzle_search::puzzle::{Context, Error};
use puzzle_search::report::{self, written};
use puzzle_search::{host, lab};
use pyo3::prelude::*;

use crate::CATALOG;
use crate::call::{Call, named_algorithm};
use crate::callback::attempt;
use crate::errors::{as_python, exception};

/// The function's name, its algorithm, its game, and whether every graph must have a solution.
type Expected = (String, Option<String>, Option<String>, bool);
/// A report as JSON and in words, and its page.
type Checked = (String, String, Option<String>);

/// The name and the source of each module that runs students' code.
#[pyfunction]
pub(crate) fn student_modules() -> Vec<(&'static str, &'static str)> {
    lab::PYTHON_MODULES.to_vec()
}

/// Checks the search that `ask` runs. It takes a question and a time, and returns `None` if it is late.
#[pyfunction]
pub(crate) fn check(ask: Py<PyAny>, expected: Expected, mut call: Call<'_>) -> PyResult<Checked> {
    let wanted = wanted(&expected, &mut call)?;
    call.run(true, |context| {
        let mut student = |question: &str, time: Duration| {
            let answer = attempt(|py| {
                ask.call1(py, (question, time.as_secs_f64()))?.extract::<Option<String>>(py)
            });
            Ok(answer.ok_or(Stop::Cancelled)?.ok_or(Stop::Time)?)
        };
        shown(checking::check(&mut student, &wanted, context)?, &expected.0, context)
    })
}

/// Checks `FILE.py:FUNCTION`, in a process of its own.
#[pyfunction]
pub(crate) fn check_file(
    search: &str,
    adapter: Option<&str>,
    expected: Expected,
    mut call: Call<'_>,
) -> PyResult<Checked> {
    let wanted = wanted(&expected, &mut call)?;
    call.run(false, |context| {
        shown(checking::check_file(search, adapter, &wanted, None, context)?, search, context)
    })
}

fn wanted(
    (name, algorithm, game, is_solvable): &Expected,
    call: &mut Call<'_>,
) -> PyResult<Wanted> {
    let algorithm = algorithm.as_deref().map(named_algorithm).transpose()?;
    let mut wanted = Wanted::new(name, algorithm, game.as_deref()).map_err(exception)?;
    wanted.time = call.take("timeout", host::parse_time)?.unwrap_or(wanted.time);
    (wanted.duplicates, wanted.is_solvable) = (call.tuning()?.duplicates, *is_solvable);
    Ok(wanted)
}

fn shown(found: Report, name: &str, context: &Context) -> Result<Checked, Error> {
    let found = found.worded(as_python);
    let page = found.replay(0, name, context)?.map(|replay| report::page::html(&replay));
    Ok((serde_json::json!(found).to_string(), report::check::in_words(&found), page))
}

/// The results in the format of each extension, and what the teacher should be told.
#[pyfunction]
pub(crate) fn grade_assignment(
    file: PathBuf,
    submissions: Vec<PathBuf>,
    output: Option<PathBuf>,
    mut call: Call<'_>,
) -> PyResult<(BTreeMap<&'static str, String>, Vec<String>)> {
    let memory = call.take("max_memory", host::parse_size)?;
    call.run(false, |context| {
        let homes = students(&submissions, output.as_deref())?;
        let assignment = Assignment::read(&file, homes.len() == 1, &CATALOG, context)?;
        let cards = assignment.grade(&homes, output.as_deref(), memory, context)?;
        if let Some(folder) = &output {
            report::assignment::save_pages(folder, &assignment.title, &cards, context)?;
        }
        let records = cards.iter().map(|card| report::assignment::record(card).to_string() + "\n");
        let files = BTreeMap::from([
            (".txt", written(|out| report::assignment::write_text(out, &cards))),
            (".csv", written(|out| report::assignment::write_csv(out, &cards))),
            (".json", report::assignment::gradescope(&cards)),
            (".jsonl", records.collect()),
        ]);
        let warning = cards.iter().find_map(|card| card.warning.clone());
        Ok((files, assignment.remarks().chain(warning).collect()))
    })
}

/// `page` as a part of a notebook.
#[pyfunction]
pub(crate) fn framed(page: &str) -> String {
    report::page::framed(page)
}
