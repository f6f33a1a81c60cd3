//! The puzzles with their true distances, and one submission checked on them.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use ahash::AHashMap;

use super::listed;
use super::roster::Submission;
use super::trivial::Triviality;
use super::{Counterexample, Ending, Grade, Rubric};
use crate::engine::{Algorithm, Limits, Status, Stop};
use crate::lab::Job;
use crate::lab::audit::{Dominance, Estimates, Example, Report, TrueDistances};
use crate::lab::external::{Batch, Function, Role, Task, TeachersCode, Work};
use crate::message::{Mention, message};
use crate::puzzle::{Context, Error, HeuristicSource};
use crate::{Decimal, Problem};

/// A* is stopped after this many expansions, and in a whole space after ten more for each state.
const MOST_NODES: u64 = 20_000;

/// What all submissions share.
pub(crate) struct Grader {
    puzzles: Vec<Prepared>,
    /// Every board of every puzzle. One in JSON is there only once.
    boards: Vec<Batch>,
    code: TeachersCode,
}

struct Prepared {
    job: Job,
    truth: TrueDistances,
    triviality: Triviality,
    /// For each state, its place in `Grader::boards`.
    boards: Vec<usize>,
    other: Option<Estimates>,
}

impl Grader {
    pub(crate) fn new(
        jobs: impl Iterator<Item = Job>,
        rubric: &Rubric,
        context: &Context,
    ) -> Result<Self, Error> {
        let (mut puzzles, mut places) = (Vec::new(), AHashMap::new());
        let (mut boards, mut code) = (Vec::new(), TeachersCode::default());
        code.reference = rubric.reference().map(|(file, function)| (file.into(), function.into()));
        let mut count = 0;
        for job in jobs {
            let puzzle = job.puzzle.clone()?;
            if puzzle.pickle.is_some() {
                // This comes first, so that no search has left its results in the problem.
                let start = Batch::of_states(&puzzle, &[puzzle.start()]);
                let modules =
                    start.iter().filter_map(|batch| Some(batch.problem.clone()?[0].clone()));
                let known = code.modules.len();
                code.modules.extend(modules);
                if code.modules.len() > known {
                    check_can_be_sent(&start, &code, &context.limits)?;
                }
            }
            let against = rubric.against.as_ref().map(|source| puzzle.heuristic(source, context));
            let against = against.transpose()?.zip(rubric.against.as_ref());
            let too_large = |why: &str| {
                let (source, index) = (&job.source, job.index);
                let cause = format!("{source} #{index} has too many states to list, and {why}");
                let fix = message!["; leave it out, or raise ", Mention::option("max-nodes")];
                Err(message![cause, fix].into())
            };
            let truth = match TrueDistances::new(&puzzle, &"zero".into(), context) {
                Err(Error::Stopped(Stop::Nodes)) => {
                    too_large("no solution was found to start a sample from")
                }
                Ok(truth) if !truth.is_conclusive() => {
                    too_large("its sample is too small to grade on")
                }
                truth => truth,
            }?;
            let other =
                against.map(|(ready, source)| truth.estimates(&ready, source, &context.limits));
            let own = if puzzle.pickle.is_some() {
                boards.extend(Batch::of_states(
                    &puzzle,
                    &truth.states().cloned().collect::<Vec<_>>(),
                ));
                count += truth.space.len();
                (count - truth.space.len()..count).collect()
            } else {
                let mut new = Vec::new();
                let place = |state| {
                    *places.entry(puzzle.to_json(state)).or_insert_with_key(|board| {
                        new.push(board.clone());
                        count += 1;
                        count - 1
                    })
                };
                let own = truth.states().map(place).collect();
                boards.extend(Batch::of_json(&new));
                own
            };
            let triviality = Triviality::new(&truth);
            puzzles.push(Prepared {
                job,
                triviality,
                boards: own,
                other: other.transpose()?,
                truth,
            });
        }
        Ok(Self { puzzles, boards, code })
    }

    /// `None` if it was cancelled.
    pub(crate) fn grade(
        self: &Arc<Self>,
        submitted: &Submission,
        hidden: &[PathBuf],
        most_bytes: u64,
        rubric: &Rubric,
        context: &Context,
    ) -> Option<Grade> {
        let submission = &submitted.name();
        let boards: usize = self.boards.iter().map(|batch| batch.count).sum();
        let usual = Duration::from_secs(10 + boards as u64 / 10_000);
        let (began, time) = (Instant::now(), rubric.timeout.unwrap_or(usual));
        let own =
            context.with_limits(context.limits.clone().timeout(time).on_progress(|_| ()).started());
        let truths = || self.puzzles.iter().map(|one| &one.truth);
        let mut grade = Grade {
            submission: submission.to_owned(),
            against: self.puzzles.iter().find_map(|one| Some(one.other.as_ref()?.name.clone())),
            states: truths().map(TrueDistances::checked).sum(),
            exhaustive: truths().all(|truth| truth.exhaustive),
            ..Grade::default()
        };
        let Submission { work, function, .. } = submitted;
        let mut fault = Ending::Error;
        let task = Task::Grade { work: &Work { code: self.code.clone(), ..work.clone() }, hidden };
        let function = Function::start(submission, &task, Role::Heuristic(function), most_bytes);
        let findings = function.and_then(|mut function| {
            let estimates = function.estimates(&self.boards, &own.limits);
            let found = function.take_found();
            (grade.file, grade.lacks_function) = (found.file, found.lacks_function);
            if found.is_missing {
                fault = Ending::Missing;
            }
            self.examine(submission, function, estimates?, rubric, &own)
        });
        match findings {
            Ok(findings) => self.sum_up(&findings, &mut grade),
            Err(Error::Stopped(Stop::Cancelled)) => return None,
            Err(Error::Stopped(Stop::Time)) => {
                let error = format!("`{submission}` did not finish in {} s", time.as_secs_f64());
                (grade.status, grade.error) = (Ending::Timeout, Some(error));
            }
            Err(error) => (grade.status, grade.error) = (fault, Some(error.to_string())),
        }
        Some(Grade { seconds: began.elapsed().as_secs_f64(), ..grade })
    }

    fn examine(
        self: &Arc<Self>,
        submission: &str,
        function: Function,
        estimates: Vec<Option<f64>>,
        rubric: &Rubric,
        context: &Context,
    ) -> Result<Vec<Finding>, Error> {
        let asked = Arc::new((estimates, Mutex::new(function)));
        // The function has answered, so the time that is left is only for counting nodes.
        let untimed = Limits::default().cancelled_by(context.limits.cancel.clone());
        let on_puzzle = |(at, prepared): (usize, &Prepared)| {
            let Prepared { truth, triviality, boards, other, .. } = prepared;
            let values = boards.iter().map(|&board| asked.0[board].map(Decimal)).collect();
            let own = Estimates { name: submission.to_owned(), values, is_own: false };
            let report = truth.report(&own, other.as_ref(), &untimed)?;
            let is_trivial =
                triviality.of(&own.values, truth, &context.with_limits(untimed.clone()));

            // Only beyond a sample does the search ask for more than is known.
            let (grader, asked) = (self.clone(), asked.clone());
            let heuristic = HeuristicSource::from_fn(submission, move |puzzle, state, limits| {
                let Prepared { truth, boards, .. } = &grader.puzzles[at];
                if let Some(number) = truth.space.number(state) {
                    return Ok(asked.0[boards[number]]);
                }
                let mut function = asked.1.lock().unwrap_or_else(PoisonError::into_inner);
                Ok(function
                    .estimates(&Batch::of_states(puzzle, std::slice::from_ref(state)), limits)?[0])
            });
            let request = rubric.settings.clone().algorithm(Algorithm::AStar).heuristic(heuristic);
            let most = MOST_NODES + if truth.exhaustive { 10 * boards.len() as u64 } else { 0 };
            let limited = context
                .with_limits(context.limits.clone().max_nodes(most.max(rubric.most_expanded)));
            let method = request.method(Algorithm::AStar);
            let (expanded, finished) =
                if truth.exhaustive && truth.puzzle.runs_user_code() && !method.takes_names() {
                    listed::expansions(&truth.space, &own.values, &method, &limited.limits)
                } else {
                    match truth.puzzle.solve(&request, &limited).map(|answer| answer.outcome) {
                        Ok(it) => (it.counts.expanded, !matches!(it.status, Status::Stopped(_))),
                        Err(Error::Stopped(Stop::Time)) => (0, false),
                        Err(error) => return Err(error),
                    }
                };
            untimed.check()?;
            Ok(Finding { report, is_trivial, expanded, finished })
        };
        self.puzzles.iter().enumerate().map(on_puzzle).collect()
    }

    fn sum_up(&self, findings: &[Finding], grade: &mut Grade) {
        let reports = || findings.iter().map(|finding| &finding.report);
        let first = |check, example: fn(&Report) -> &Option<Example>| {
            reports().zip(&self.puzzles).find_map(|(report, Prepared { job, .. })| {
                let (source, index) = (job.source.clone(), job.index);
                Some(Counterexample { check, source, index, example: example(report).clone()? })
            })
        };
        let [too_high, lower, inconsistent] = [
            first("admissible", |report| &report.counterexamples.admissible),
            first("dominates", |report| &report.counterexamples.dominates),
            first("consistent", |report| &report.counterexamples.consistent),
        ];
        grade.admissible = Some(too_high.is_none());
        grade.consistent = Some(inconsistent.is_none());
        if grade.against.is_some() {
            grade.higher = first("equals", |report| &report.higher);
            grade.dominates = Some(lower.is_none());
            grade.dominance = Some(Dominance::of(lower.is_some(), grade.higher.is_some()));
        }
        let verdicts = findings.iter().filter_map(|finding| finding.is_trivial);
        grade.trivial = Some(verdicts.reduce(|a, b| a && b).unwrap_or(false));
        grade.score = grade.marks().map(|(_, is_met)| u32::from(is_met)).sum();
        grade.expanded = Some(findings.iter().map(|finding| finding.expanded).sum());
        grade.finished = Some(findings.iter().all(|finding| finding.finished));
        grade.counterexamples = [too_high, lower, inconsistent].into_iter().flatten().collect();
        grade.counterexample = grade.counterexamples.first().cloned();
    }
}

/// Refuses a game in Python whose `states` no submission could receive.
fn check_can_be_sent(states: &[Batch], code: &TeachersCode, limits: &Limits) -> Result<(), Error> {
    let mut trial = Function::start("grade", &Task::Trial(code), Role::Heuristic(""), u64::MAX)?;
    trial.estimates(states, limits).map(drop).map_err(|error| match error {
        Error::Heuristic(why) => Error::Request(format!(
            "a submission's process cannot load this problem or its states: {why}"
        )),
        other => other,
    })
}

/// One submission on one puzzle.
struct Finding {
    report: Report,
    /// `None` if this puzzle cannot tell.
    is_trivial: Option<bool>,
    expanded: u64,
    finished: bool,
}
