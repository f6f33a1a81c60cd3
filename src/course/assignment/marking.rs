//! Marking one question for one student.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::question::{Question, Task};
use super::{Finding, Mark};
use crate::course::check::{Report, Status, Wanted, check_function};
use crate::engine::Stop;
use crate::lab::audit::Dominance;
use crate::lab::external::{self, Function, Role, Work};
use crate::lab::grade::{Ending, Grade, Submission, other_file};
use crate::lab::trace::mark_order;
use crate::message::counted;
use crate::puzzle::{Amount, Context, Error, Input};

/// One submission, and how its code is run.
pub(super) struct Student<'a> {
    pub(super) home: &'a Path,
    pub(super) provided: &'a [PathBuf],
    pub(super) hidden: &'a [PathBuf],
    pub(super) most_bytes: u64,
}

impl Student<'_> {
    /// `None` if it was cancelled.
    pub(super) fn mark(&self, question: &Question, context: &Context) -> Option<Mark> {
        let mut mark = Mark {
            name: question.name.clone(),
            is_hidden: question.is_hidden,
            status: Status::Missing,
            score: question.points,
            max_score: question.points,
            remarks: Vec::new(),
            finding: None,
        };
        let (home, wanted) = (self.home.to_owned(), Some(question.file.clone()));
        let work = Work {
            home,
            wanted,
            has_others: true,
            provided: self.provided.to_vec(),
            ..Work::default()
        };
        let submission = Submission {
            path: self.home.join(&question.file),
            function: question.function.clone(),
            work,
        };
        let context = &context.with_limits(context.limits.clone().on_progress(|_| ()));
        let marked = match &question.task {
            _ if !self.home.exists() => {
                Err(Error::Request(format!("There is no {}.", self.home.display())))
            }
            Task::Search { wanted, adapter } => {
                let adapter =
                    adapter.as_ref().map(|(file, function)| (file.as_path(), function.as_str()));
                self.search(
                    &submission,
                    Role::Search(&question.function, adapter),
                    wanted,
                    context,
                    &mut mark,
                )
                .map(|report| mark_search(report, question, &mut mark))
            }
            Task::Heuristic { grader, rubric, tiers } => {
                let grade =
                    grader.grade(&submission, self.hidden, self.most_bytes, rubric, context)?;
                mark_heuristic(grade, question, tiers, &mut mark);
                Ok(())
            }
            Task::Solution(verifier) => {
                self.text(&submission, context, &mut mark).and_then(|text| {
                    let found = verifier.verify(text, context)?;
                    let is_short_enough =
                        !question.requires("optimal") || found.score.optimal != Some(false);
                    mark.status = ok_if(found.is_correct() && is_short_enough);
                    mark.finding = Some(Finding::Solution(Box::new(found)));
                    Ok(())
                })
            }
            Task::Order { puzzle, request } => {
                self.text(&submission, context, &mut mark).and_then(|text| {
                    let found = mark_order(puzzle, request, text, context)?;
                    (mark.status, mark.finding) =
                        (ok_if(found.correct), Some(Finding::Order(Box::new(found))));
                    Ok(())
                })
            }
        };
        match marked {
            Err(Error::Stopped(Stop::Cancelled)) => return None,
            Err(error) => mark.remarks.push(error.to_string()),
            Ok(()) => {}
        }
        Some(Mark { score: if mark.status == Status::Ok { mark.score } else { 0.0 }, ..mark })
    }

    fn start(
        &self,
        submission: &Submission,
        name: &str,
        role: Role<'_>,
        mark: &mut Mark,
    ) -> Result<Function, Error> {
        mark.status = Status::Error;
        let task = external::Task::Grade { work: &submission.work, hidden: self.hidden };
        Function::start(name, &task, role, self.most_bytes)
    }

    fn search(
        &self,
        submission: &Submission,
        role: Role<'_>,
        wanted: &Wanted,
        context: &Context,
        mark: &mut Mark,
    ) -> Result<Report, Error> {
        let mut function =
            self.start(submission, submission.name().trim_end_matches(':'), role, mark)?;
        let report = check_function(&mut function, wanted, context)?;
        let found = function.take_found();
        mark.remarks.extend(other_file(&submission.path, found.file.as_deref()));
        if found.is_missing || found.lacks_function {
            mark.status = Status::Missing;
            return Err(Error::Request(
                report.faults.into_iter().filter_map(|fault| fault.error).collect(),
            ));
        }
        Ok(report)
    }

    /// The student's file. After this, an error means that the answer is wrong.
    fn text(
        &self,
        submission: &Submission,
        context: &Context,
        mark: &mut Mark,
    ) -> Result<Input, Error> {
        let name = submission.path.display().to_string();
        let mut process = self.start(submission, &name, Role::File, mark)?;
        let answer = process.load(&context.limits).and_then(|()| process.ask("", &context.limits));
        let found = process.take_found();
        mark.remarks.extend(other_file(&submission.path, found.file.as_deref()));
        mark.status = if found.is_missing { Status::Missing } else { Status::Wrong };
        // Each character is one byte of the file.
        let text: String = serde_json::from_str(&answer?).unwrap_or_default();
        let bytes: Vec<_> = text.chars().filter_map(|byte| u8::try_from(byte).ok()).collect();
        Ok(Input::from_reader(found.file.unwrap_or(name), Cursor::new(bytes)))
    }
}

fn ok_if(is_right: bool) -> Status {
    if is_right { Status::Ok } else { Status::Wrong }
}

fn mark_search(mut report: Report, question: &Question, mark: &mut Mark) {
    mark.status = report.status;
    // The course has chosen its options.
    for fault in &mut report.faults {
        fault.advice = None;
    }
    let is_better = report.explored.is_some_and(|[blocking, own]| own <= blocking)
        && report.is_own_heuristic_optimal;
    if report.status == Status::Ok && question.requires("better") && !is_better {
        mark.status = Status::Wrong;
        mark.remarks.push("Heuristic 1 must give shortest solutions, and explore no more states than heuristic 0.".to_owned());
    }
    mark.finding = Some(Finding::Search(Box::new(report)));
}

fn mark_heuristic(mut grade: Grade, question: &Question, tiers: &[(u64, f64)], mark: &mut Mark) {
    // A function that returns 1000 is consistent and dominates, so those need it to be admissible.
    let is_required = |check: &str| match check {
        "admissible" => {
            ["admissible", "consistent", "dominates"].iter().any(|one| question.requires(one))
        }
        "dominates" => question.requires("dominates") || question.requires("equals"),
        other => question.requires(other),
    };
    grade.counterexamples.extend(grade.higher.take());
    grade.counterexamples.retain(|example| is_required(example.check));
    grade.counterexample = grade.counterexamples.first().cloned();
    let is_only_equal = question.requires("dominates") && grade.dominance == Some(Dominance::Equal);
    mark.status = match grade.status {
        Ending::Missing => Status::Missing,
        Ending::Error if grade.lacks_function => Status::Missing,
        Ending::Error => Status::Error,
        Ending::Timeout => Status::Timeout,
        Ending::Ok => {
            ok_if(grade.counterexample.is_none() && grade.trivial != Some(true) && !is_only_equal)
        }
    };
    if let Some(against) = grade.against.as_ref().filter(|_| is_only_equal) {
        mark.remarks
            .push(format!("It equals {against} on every board that this question's puzzles can reach. It must be higher on at least one."));
    }
    if let Some(expanded) = grade.expanded.filter(|_| mark.status == Status::Ok) {
        if !question.requirements.is_empty() {
            mark.remarks
                .push(format!("It meets each requirement: {}.", question.requirements.join(", ")));
        }
        let is_finished = grade.finished == Some(true);
        let more = if is_finished { "" } else { "more than " };
        mark.remarks
            .push(format!("With it, A* expands {more}{} in all.", counted(expanded, "node")));
        let reached = tiers.iter().position(|&(most, _)| is_finished && expanded <= most);
        if let Some(&(most, points)) = tiers[..reached.unwrap_or(tiers.len())].last() {
            mark.remarks
                .push(format!("At most {most} would give a score of {}.", Amount::of(points)));
        }
        match reached {
            Some(tier) => mark.score = tiers[tier].1,
            None => mark.status = ok_if(tiers.is_empty()),
        }
    }
    mark.finding = Some(Finding::Heuristic(Box::new(grade)));
}
