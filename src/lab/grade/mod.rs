//! Grading many students' heuristics on the same puzzles.
//!
//! The true distances are computed once, and each function is asked about each board once. It runs
//! in a process of its own, in a copy of its folder that has no other submission, and never as root.
//! **That is no sandbox**: see `docs/grading.md`.

mod grader;
mod listed;
mod privacy;
mod roster;
mod trivial;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use serde::Serialize;

pub(crate) use self::grader::Grader;
pub(crate) use self::privacy::Privacy;
pub(crate) use self::roster::Submission;
pub(crate) use self::roster::other_file;
use super::Job;
use super::audit::{Dominance, Example};
use super::external::{file_of, room_for_children, split_function};
use crate::Cost;
use crate::puzzle::{Context, Error, HeuristicSource, Request};

/// The bytes that a student's processes may hold, unless another limit is given.
pub(crate) const USUAL_MEMORY: u64 = 1 << 30;

/// What is asked of every submission.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rubric {
    /// The function of each submission that names only a file.
    pub function: Option<String>,
    /// The heuristic that each should dominate.
    pub against: Option<HeuristicSource>,
    /// The rules of the A* whose expansions are counted. Its algorithm and heuristic are not used.
    pub settings: Request,
    /// The time for one submission: by default 10 s, and 1 s more for each 10,000 boards.
    pub timeout: Option<Duration>,
    /// The bytes that one submission's processes may hold: by default 1 GiB, and never more than a
    /// container has room for. It needs the feature `host`.
    pub memory: Option<u64>,
    /// A* is not stopped before it has expanded this many nodes.
    pub(crate) most_expanded: u64,
    /// `FILE.py:FUNCTION` or `FILE.py:CLASS METHOD` of `against`, if its name does not say that.
    #[doc(hidden)]
    pub against_in: Option<String>,
}

impl Rubric {
    /// The file and the function of the reference solution.
    pub(crate) fn reference(&self) -> Option<(&Path, &str)> {
        let name =
            self.against_in.as_deref().or(self.against.as_ref().map(HeuristicSource::name))?;
        file_of(name).zip(split_function(name).map(|(_, function)| function))
    }
}

/// Whether a submission gave all its estimates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// It did, though they may be wrong.
    #[default]
    Ok,
    /// It raised, exited, returned something that is no estimate, or took too much memory.
    Error,
    /// It took too long.
    Timeout,
    /// Nothing that was submitted can be graded, or it is not clear which file is meant.
    Missing,
}

/// One submission on all puzzles, as `grade --format json` prints it. Unless its status is `Ok`,
/// nothing was found.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Grade {
    /// Its name, as it was given or as a pattern would give it.
    pub submission: String,
    /// The file that was graded, which may have another name or lie in a zip.
    pub file: Option<String>,
    /// How it ended.
    pub status: Ending,
    /// A point for being admissible, one for being consistent too, and one for being admissible and
    /// strictly above the heuristic that it was compared with. A trivial heuristic gets none.
    pub score: u32,
    /// Whether, on every puzzle, it gives one estimate to all states that are not goals, or only
    /// estimates below the cost of the cheapest move.
    pub trivial: Option<bool>,
    /// Whether no estimate is above the true distance.
    pub admissible: Option<bool>,
    /// Whether no move lowers the estimate by more than it costs.
    pub consistent: Option<bool>,
    /// The name of the heuristic that it was compared with.
    pub against: Option<String>,
    /// Whether no estimate is below that one's.
    pub dominates: Option<bool>,
    /// The same, telling a heuristic that is better from one that is only as good.
    pub dominance: Option<Dominance>,
    /// The nodes that A* expands with it, on all puzzles together.
    pub expanded: Option<u64>,
    /// Whether each of those searches ran to its end.
    pub finished: Option<bool>,
    /// How many states were to be checked.
    pub states: usize,
    /// Whether those are all that can be reached, and no sample.
    pub exhaustive: bool,
    /// The first of `counterexamples`.
    pub counterexample: Option<Counterexample>,
    /// One for each check that failed, the most serious first, from the first puzzle that has one.
    #[serde(skip)]
    pub counterexamples: Vec<Counterexample>,
    /// A board on which it is above the other heuristic, whose `check` is `equals`.
    #[serde(skip)]
    pub(crate) higher: Option<Counterexample>,
    /// Whether the error is that the file has no such function.
    #[serde(skip)]
    pub(crate) lacks_function: bool,
    /// For people: what went wrong, with the traceback and the board.
    pub error: Option<String>,
    /// The time taken.
    pub seconds: f64,
    /// For the teacher: what is wrong with the permissions that it ran with.
    #[serde(skip)]
    pub warning: Option<String>,
}

impl Grade {
    /// Each check of the score, and whether it is met. A function that returns 1000 is consistent, and
    /// above any other, so those two count only if it is admissible. Nothing counts if it is trivial.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (&'static str, bool)> {
        let is_sound = self.admissible == Some(true) && self.trivial != Some(true);
        let beats = is_sound && self.dominance == Some(Dominance::Strict);
        [("admissible", is_sound), ("consistent", is_sound && self.consistent == Some(true))]
            .into_iter()
            .chain(self.against.as_ref().map(|_| ("dominates", beats)))
    }
}

/// A board on which a check fails.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// `admissible`, `dominates` or `consistent`.
    pub check: &'static str,
    /// The file of the puzzle from which it is reached.
    pub source: String,
    /// The puzzle's number in that file, from 1.
    pub index: usize,
    /// The board, and what is wrong.
    #[serde(flatten)]
    pub example: Example,
}

/// Grades each of `submissions`, which are `FILE.py:FUNCTION`, on the threads of the context. Its
/// node limit says which spaces are sampled, as for an [audit](super::audit::audit).
///
/// The file may be a notebook, a zip or a folder. With `*` or `?` in its path, every student gets a
/// grade, also one whose work the pattern does not match.
///
/// If it is cancelled, the grades that are finished are returned.
///
/// # Errors
/// If there is no Python, a job holds no puzzle, or a puzzle cannot be audited or has too small a
/// sample. No submission is the cause of one.
pub fn grade(
    submissions: &[String],
    jobs: impl Iterator<Item = Job>,
    rubric: &Rubric,
    context: &Context,
) -> Result<Vec<Grade>, Error> {
    Ok(Class::new(submissions, jobs, rubric, context)?.grade(rubric, context))
}

/// The two halves of [`grade`], for a caller that runs them under different limits.
#[doc(hidden)]
#[derive(derive_more::Debug)]
#[debug("Class(..)")]
pub struct Class {
    submissions: Vec<Submission>,
    privacy: Privacy,
    grader: Arc<Grader>,
}

impl Class {
    /// Finds the submissions and the true distances.
    ///
    /// # Errors
    /// As [`grade`].
    pub fn new(
        submissions: &[String],
        jobs: impl Iterator<Item = Job>,
        rubric: &Rubric,
        context: &Context,
    ) -> Result<Self, Error> {
        let submissions = roster::submissions(submissions, rubric.function.as_deref())?;
        let reference = Vec::from_iter(rubric.reference().map(|(file, _)| file.to_owned()));
        let privacy = Privacy::of(&submissions, &reference, &context.limits)?;
        Ok(Self { submissions, privacy, grader: Arc::new(Grader::new(jobs, rubric, context)?) })
    }

    /// Runs the submissions.
    #[must_use]
    pub fn grade(&self, rubric: &Rubric, context: &Context) -> Vec<Grade> {
        let Self { submissions, privacy, grader } = self;
        let memory = rubric.memory.unwrap_or(USUAL_MEMORY);
        in_parallel(submissions, memory, context, |submission, memory| {
            let hidden = privacy.hidden_from(&submission.function, &submission.work.home);
            let grade = grader.grade(submission, &hidden, memory, rubric, context);
            grade.map(|grade| Grade { warning: privacy.warning.clone(), ..grade })
        })
    }
}

/// Calls `grade` for each of `submissions` on the threads of the context, with the bytes that its
/// processes may hold: `wanted`, if there is room. It returns `None` if it is cancelled.
pub(crate) fn in_parallel<S: Sync, G: Send + Sync>(
    submissions: &[S],
    wanted: u64,
    context: &Context,
    grade: impl Fn(&S, u64) -> Option<G> + Sync,
) -> Vec<G> {
    let (memory, at_once) = shares_of(room_for_children(), wanted);
    let (running, ended) = (Mutex::new(0), Condvar::new());
    let lock = || running.lock().unwrap_or_else(PoisonError::into_inner);
    // An exception in a game's own code unwinds, and must reach the caller from any thread.
    let (next, panic) = (AtomicUsize::new(0), Mutex::new(None));
    let grade = |submission| {
        let is_full = |running: &mut u64| *running >= at_once;
        *ended.wait_while(lock(), is_full).unwrap_or_else(PoisonError::into_inner) += 1;
        let grade = catch_unwind(AssertUnwindSafe(|| grade(submission, memory)));
        *lock() -= 1;
        ended.notify_one();
        grade.unwrap_or_else(|cause| {
            *panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(cause);
            next.store(submissions.len(), Relaxed);
            None
        })
    };
    let grades: Vec<_> = submissions.iter().map(|_| OnceLock::new()).collect();
    context.limits.share_work(|| {
        let at = next.fetch_add(1, Relaxed);
        let done = at.to_f64() / submissions.len().to_f64();
        let goes_on = at < submissions.len() && context.limits.building("the grades", done).is_ok();
        let grade = goes_on.then(|| grade(&submissions[at])).flatten();
        grade.is_some_and(|grade| grades[at].set(grade).is_ok())
    });
    if let Some(cause) = panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
        resume_unwind(cause);
    }
    grades.into_iter().filter_map(OnceLock::into_inner).collect()
}

/// The bytes for each submission, and how many may run at once, so that all fit in `room`. The limit
/// does not depend on the number of threads, so no grade does.
fn shares_of(room: Option<u64>, wanted: u64) -> (u64, u64) {
    let room = room.unwrap_or(u64::MAX).max(1);
    let each = wanted.clamp(1, room);
    (each, room / each)
}

#[test]
fn submissions_that_run_at_once_fit_in_the_container() {
    assert_eq!(shares_of(Some(280), 1024), (280, 1));
    assert_eq!(shares_of(Some(3000), 1024), (1024, 2));
    assert!(shares_of(None, 1024).1 > 1000);
}
