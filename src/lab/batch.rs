//! Solving a stream of puzzles on several threads, with the results in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, RwLock};

use super::Job;
use crate::puzzle::{Answer, Context, Error, Request};

/// How far the threads may run ahead of a slow puzzle. It keeps memory flat on any length of file.
const MOST_WAITING: usize = 1024;
/// Long solutions that are not due may hold this fraction of the memory. Beyond that, one is
/// dropped, and found again in its turn.
const WAITING_SHARE: usize = 8;

/// A job and its result.
#[derive(Debug)]
#[non_exhaustive]
pub struct Run {
    /// The job.
    pub job: Job,
    /// What was asked.
    pub request: Request,
    /// The answer.
    pub result: Result<Answer, Error>,
}

/// Results that wait for an earlier one.
struct Outbox<F> {
    /// The number of the result that is due.
    due: usize,
    waiting: BTreeMap<usize, Run>,
    /// `None` once it has asked to stop.
    deliver: Option<F>,
}

/// Solves each job as its request says, and hands the runs to `deliver` in the order of the jobs,
/// each as soon as those before it are done.
///
/// The threads and the memory of the context's limits are shared by all, and a puzzle that runs
/// out of memory while others run is tried again alone, with a new time limit. No more jobs are begun once the limits are
/// cancelled, or `deliver` breaks.
pub fn solve_all(
    jobs: impl Iterator<Item = (Job, Request)> + Send,
    context: &Context,
    deliver: impl FnMut(Run) -> ControlFlow<()> + Send,
) {
    let mut jobs = jobs.fuse().peekable();
    let first = jobs.next();
    let is_alone = jobs.peek().is_none();
    let inbox = Mutex::new(first.into_iter().chain(jobs).enumerate());
    let batch = Batch {
        context,
        outbox: Mutex::new(Outbox { due: 0, waiting: BTreeMap::new(), deliver: Some(deliver) }),
        delivered: Condvar::new(),
        memory_lock: RwLock::default(),
        begun: AtomicUsize::new(0),
        delivered_count: AtomicUsize::new(0),
    };
    let solve_next = || {
        let next = inbox.lock().ok().filter(|_| !context.limits.cancel.is_cancelled());
        let Some((number, (job, request))) = next.and_then(|mut inbox| inbox.next()) else {
            return false;
        };
        let result = catch_unwind(AssertUnwindSafe(|| batch.solve(number, &job, &request)));
        // A game that panics must not leave the other threads waiting for its result.
        let result = result.unwrap_or_else(|panic| {
            batch.outbox.lock().unwrap_or_else(PoisonError::into_inner).deliver = None;
            batch.delivered.notify_all();
            resume_unwind(panic)
        });
        batch.deliver_in_order(number, Run { job, request, result })
    };
    // Starting threads would take longer than solving one small puzzle.
    if is_alone {
        solve_next();
    } else {
        context.limits.share_work(solve_next);
    }
}

/// The searches that are running side by side.
struct Batch<'a, F> {
    context: &'a Context,
    outbox: Mutex<Outbox<F>>,
    delivered: Condvar,
    /// Shared by all of them, or held by one alone.
    memory_lock: RwLock<()>,
    begun: AtomicUsize,
    /// How many results were delivered. Until then, a long solution holds memory.
    delivered_count: AtomicUsize,
}

impl<F: FnMut(Run) -> ControlFlow<()>> Batch<'_, F> {
    fn solve(&self, number: usize, job: &Job, request: &Request) -> Result<Answer, Error> {
        let delivered_before = self.delivered_count.load(SeqCst);
        self.begun.fetch_add(1, SeqCst);
        let puzzle = job.puzzle.as_ref().map_err(Clone::clone)?;
        let shared = self.memory_lock.read().unwrap_or_else(PoisonError::into_inner);
        let answer = puzzle.solve(request, self.context)?;
        let ran_with_others = self.begun.load(SeqCst) > delivered_before + 1;
        drop(shared);

        let is_cancelled = || self.context.limits.cancel.is_cancelled();
        let could_do_better =
            answer.lacked_memory && !answer.outcome.solution().is_some_and(|found| found.optimal);
        let may_keep = is_cancelled() || self.has_room_for(number, &answer);
        if may_keep && !(ran_with_others && could_do_better) {
            return Ok(answer);
        }
        let first = may_keep.then_some(answer);
        let is_early = |outbox: &mut Outbox<F>| outbox.deliver.is_some() && outbox.due < number;
        drop(self.outbox.lock().map(|outbox| self.delivered.wait_while(outbox, is_early)));
        let _alone = self.memory_lock.write().unwrap_or_else(PoisonError::into_inner);
        first.filter(|_| is_cancelled()).map_or_else(|| puzzle.solve(request, self.context), Ok)
    }

    /// Whether `answer` can wait for its turn, and leave the earlier puzzles their memory.
    fn has_room_for(&self, number: usize, answer: &Answer) -> bool {
        let fits = |outbox: MutexGuard<'_, Outbox<F>>| {
            let waiting = outbox.waiting.values().flat_map(|run| &run.result).chain([answer]);
            let most = self.context.limits.budget().limit() / WAITING_SHARE;
            outbox.due == number || waiting.map(Answer::held_bytes).sum::<usize>() <= most
        };
        answer.held_bytes() == 0 || self.outbox.lock().is_ok_and(fits)
    }

    /// Delivers what is now due. Returns whether to take another job.
    fn deliver_in_order(&self, number: usize, run: Run) -> bool {
        let Ok(mut guard) = self.outbox.lock() else { return false };
        let Outbox { due, waiting, deliver } = &mut *guard;
        waiting.insert(number, run);
        while let Some(run) = waiting.remove(due) {
            *due += 1;
            deliver.take_if(|deliver| deliver(run).is_break());
        }
        self.delivered_count.store(*due, SeqCst);
        self.delivered.notify_all();
        let is_full = |outbox: &mut Outbox<F>| {
            outbox.deliver.is_some() && outbox.waiting.len() >= MOST_WAITING
        };
        self.delivered.wait_while(guard, is_full).is_ok_and(|outbox| outbox.deliver.is_some())
    }
}
