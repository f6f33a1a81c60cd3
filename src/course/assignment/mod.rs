//! Grading a whole assignment, which one TOML file describes. See `docs/assignments.md`.
//!
//! `file` reads the TOML, `question` checks each question before any student's code runs, and
//! `marking` marks one question for one student.

mod file;
mod marking;
mod question;

use std::path::{Path, PathBuf};

use self::file::Source;
use self::question::Question;
use super::check::{Report, Status};
use crate::host::matching_paths;
use crate::lab::grade::{Grade, Privacy, USUAL_MEMORY, in_parallel};
use crate::lab::trace::Marking;
use crate::lab::verify::Verification;
use crate::puzzle::{Catalog, Context, Error};

/// The questions of an assignment, with their puzzles read and their true distances computed.
#[derive(derive_more::Debug)]
#[debug("Assignment({title:?})")]
pub struct Assignment {
    /// Its title, or else the name of its file.
    pub title: String,
    /// The hidden questions whose puzzles are not here.
    left_out: Vec<String>,
    questions: Vec<Question>,
    /// The teacher's files that each student gets.
    provided: Vec<PathBuf>,
    /// The teacher's files that no student's code may read.
    private: Vec<PathBuf>,
}

/// One student's results.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scorecard {
    /// The folder, as it was given.
    pub submission: String,
    /// One for each question, in order.
    pub marks: Vec<Mark>,
    /// For the teacher: what is wrong with the permissions that its code ran with.
    pub warning: Option<String>,
}

/// One student's result on one question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// The question's name.
    pub name: String,
    /// Whether the student is shown only the score.
    pub is_hidden: bool,
    /// `Ok` if the answer meets every requirement. It may still expand too many nodes for all the points.
    pub status: Status,
    /// The points that it got.
    pub score: f64,
    /// The question's points.
    pub max_score: f64,
    /// For people: sentences that come before the finding.
    pub remarks: Vec<String>,
    /// What was found, unless there was nothing to check.
    pub finding: Option<Finding>,
}

/// What checking an answer found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// Of a search.
    Search(Box<Report>),
    /// Of a heuristic. Its counterexamples are only those of the question's requirements.
    Heuristic(Box<Grade>),
    /// Of a solution.
    Solution(Box<Verification>),
    /// Of an order of expansion.
    Order(Box<Marking>),
}

/// The submissions that `given` stand for. Each is a folder, a zip or a file, or a pattern with `*` or
/// `?`. If none is given, it is the current folder. The folder for `pages` is made, and is no student.
///
/// # Errors
/// If that folder cannot be made.
pub fn students(given: &[PathBuf], pages: Option<&Path>) -> Result<Vec<PathBuf>, Error> {
    let homes = given
        .iter()
        .flat_map(|name| matching_paths(name))
        .chain(given.is_empty().then(|| ".".into()));
    let mut homes: Vec<PathBuf> = homes.map(|home| home.components().collect()).collect();
    if let Some(folder) = pages {
        let real = std::fs::create_dir_all(folder).and_then(|()| folder.canonicalize());
        let real = real.map_err(|error| {
            Error::Request(format!("cannot make the folder {}: {error}", folder.display()))
        })?;
        let has_only_pages = |home: &Path| {
            let mut entries = home.read_dir().into_iter().flatten().flatten();
            entries.all(|entry| entry.path().extension().is_some_and(|kind| kind == "html"))
        };
        homes.retain(|home| {
            !(home.canonicalize().is_ok_and(|home| home == real) && has_only_pages(home))
        });
    }
    Ok(homes)
}

impl Scorecard {
    /// The sum of its points.
    #[must_use]
    pub fn score(&self) -> f64 {
        self.marks.iter().fold(0.0, |sum, mark| sum + mark.score)
    }

    /// The sum of the questions' points.
    #[must_use]
    pub fn max_score(&self) -> f64 {
        self.marks.iter().fold(0.0, |sum, mark| sum + mark.max_score)
    }
}

impl Assignment {
    /// Reads the file at `path`, and all that it names. With `is_for_one_student`, a hidden question
    /// whose puzzles are not there is left out, as a student does not have them.
    ///
    /// # Errors
    /// At the line of the first mistake in the file.
    pub fn read(
        path: &Path,
        is_for_one_student: bool,
        catalog: &Catalog,
        context: &Context,
    ) -> Result<Self, Error> {
        let (source, file) = Source::read(path)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let provided = file.files.iter().map(|name| source.existing_file(name));
        let mut assignment = Self {
            title: file.title.unwrap_or(name.into_owned()),
            left_out: Vec::new(),
            questions: Vec::new(),
            provided: provided.collect::<Result<_, _>>()?,
            private: vec![path.to_owned()],
        };
        let mut names = Vec::new();
        for table in &file.question {
            let (name, is_hidden) = (&table.as_ref().name, table.as_ref().hidden);
            if names.contains(name) {
                return Err(source.error(name, "another question has this name"));
            }
            names.push(name.clone());
            match source.puzzle_files(table.as_ref()) {
                Err(_) if is_hidden && is_for_one_student => {
                    assignment.left_out.push(name.as_ref().clone());
                }
                files => assignment.private.extend(files?.into_iter().filter(|_| is_hidden)),
            }
            if !assignment.left_out.contains(name.as_ref()) {
                let question = Question::new(table, &source, catalog, context)?;
                assignment.private.extend(question.reference());
                assignment.questions.push(question);
            }
        }
        Ok(assignment)
    }

    /// For the user: which questions are left out.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        self.left_out.iter().map(|name| {
            format!("the hidden question `{name}` is left out, because its puzzles are not here")
        })
    }

    /// Grades each of the [`students`] `homes` on the threads of the context. Their code runs as
    /// [`grade`](crate::lab::grade::grade) runs it, in at most `memory` bytes: by default 1 GiB.
    /// It cannot read the folder of `pages`, which quote other students' code.
    ///
    /// If it is cancelled, the scorecards that are finished are returned.
    ///
    /// # Errors
    /// If there is no Python. No submission is the cause of one.
    pub fn grade(
        &self,
        homes: &[PathBuf],
        pages: Option<&Path>,
        memory: Option<u64>,
        context: &Context,
    ) -> Result<Vec<Scorecard>, Error> {
        let private: Vec<_> =
            self.private.iter().cloned().chain(pages.map(Path::to_owned)).collect();
        let privacy = Privacy::of_homes(homes, &private, &context.limits)?;
        let scorecard = |home: &PathBuf, most_bytes| {
            let student = marking::Student {
                home,
                provided: &self.provided,
                hidden: &privacy.hidden_from("", home),
                most_bytes,
            };
            let marks = self.questions.iter().map(|question| student.mark(question, context));
            let (submission, warning) = (home.display().to_string(), privacy.warning.clone());
            Some(Scorecard { submission, marks: marks.collect::<Option<_>>()?, warning })
        };
        Ok(in_parallel(homes, memory.unwrap_or(USUAL_MEMORY), context, scorecard))
    }
}
