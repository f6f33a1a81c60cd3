//! What a search may spend, and how it is stopped and followed from outside.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::resources::SpareThreads;
use super::{MemoryBudget, Stop};

/// A switch that stops every search which was given a clone of it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops the searches within a few milliseconds, with [`Stop::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    #[must_use]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A progress event.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// This many more nodes were expanded.
    Expanded(u64),
    /// A table is being built.
    #[non_exhaustive]
    Building {
        /// What the table is.
        name: &'a str,
        /// How much of it is done, from 0 to 1.
        done: f64,
    },
    /// An anytime search has a better solution.
    #[non_exhaustive]
    Improved {
        /// Its cost.
        cost: f64,
        /// No solution costs less than this.
        lower_bound: f64,
    },
}

type Listener = dyn Fn(Progress<'_>) + Send + Sync;
type Check = dyn Fn() -> Result<(), Stop> + Send + Sync;

/// The limits of a search. By default there are none, and it runs on one thread.
///
/// ```
/// use std::time::Duration;
/// use puzzle_search::engine::{Limits, MemoryBudget};
///
/// let limits = Limits::default()
///     .max_nodes(1_000_000)
///     .timeout(Duration::from_secs(30))
///     .memory(MemoryBudget::new(1 << 30));
/// ```
#[derive(Clone, Default, derive_more::Debug)]
pub struct Limits {
    pub(crate) max_nodes: Option<u64>,
    pub(crate) timeout: Option<Duration>,
    /// When a timeout that is already running ends.
    pub(crate) deadline: Option<Instant>,
    pub(crate) memory: MemoryBudget,
    pub(crate) cancel: Cancel,
    pub(crate) spare_threads: SpareThreads,
    /// Whether to check the limits before every expansion, because user callbacks can be slow.
    pub(crate) checks_every_node: bool,
    /// Whether a forward search stores actions, so that it calls `successors` once for each expansion
    /// and never to replay its solution.
    pub(crate) keeps_actions: bool,
    /// IDA* begins no iteration that is likely to end beyond this many expansions. Unlike `max_nodes`,
    /// this lets it use all threads.
    pub(crate) soft_max_nodes: Option<u64>,
    #[debug(skip)]
    listener: Option<Arc<Listener>>,
    #[debug(skip)]
    own_check: Option<Arc<Check>>,
}

impl Limits {
    /// Expands at most this many nodes.
    #[must_use]
    pub fn max_nodes(self, nodes: u64) -> Self {
        Self { max_nodes: Some(nodes), ..self }
    }

    /// Gives each search this long.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Takes memory from `budget`.
    #[must_use]
    pub fn memory(self, budget: MemoryBudget) -> Self {
        Self { memory: budget, ..self }
    }

    /// Stops when `cancel` is cancelled.
    #[must_use]
    pub fn cancelled_by(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Allows this many threads in all, which clones of these limits share.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { spare_threads: SpareThreads::new(threads.saturating_sub(1)), ..self }
    }

    /// Calls `listener` every few milliseconds, from whichever thread is at work.
    #[must_use]
    pub fn on_progress(self, listener: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    /// Adds a limit of your own. `check` is called with the others, from whichever thread is at
    /// work, and its error stops the search. A search may ask again on its way out, and go on
    /// if the error has passed.
    #[must_use]
    pub fn checked_by(self, check: impl Fn() -> Result<(), Stop> + Send + Sync + 'static) -> Self {
        Self { own_check: Some(Arc::new(check)), ..self }
    }

    /// The budget from which long work of your own should lease its memory.
    #[must_use]
    pub fn budget(&self) -> &MemoryBudget {
        &self.memory
    }

    /// Lets long work of your own, such as building a table, ask whether it may go on.
    ///
    /// # Errors
    /// If it was cancelled, or the time of the search that it belongs to is up.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.is_cancelled() {
            Err(Stop::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Time)
        } else {
            self.own_check.as_ref().map_or(Ok(()), |check| check())
        }
    }

    /// Reports that the share `done` of the table `name` is built, then [checks](Self::check).
    ///
    /// # Errors
    /// As [`check`](Self::check).
    pub fn building(&self, name: &str, done: f64) -> Result<(), Stop> {
        self.report(Progress::Building { name, done });
        self.check()
    }

    /// Calls `work` until it returns false: on this thread, and on as many others as the limits
    /// have to spare. Each call should take a small piece of the work.
    pub fn share_work(&self, work: impl Fn() -> bool + Sync) {
        self.spare_threads.share(&work);
    }

    /// Calls `work` for each of `items`, on the same threads. After an error it begins no more of them.
    pub(crate) fn share_out<I: Iterator + Send>(
        &self,
        items: I,
        work: impl Fn(I::Item) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let (items, failure) = (Mutex::new(items), OnceLock::new());
        self.share_work(|| {
            let item = items
                .lock()
                .ok()
                .and_then(|mut items| items.next())
                .filter(|_| failure.get().is_none());
            item.is_some_and(|item| work(item).map_err(|stop| failure.set(stop)).is_ok())
        });
        failure.into_inner().map_or(Ok(()), Err)
    }

    pub(crate) fn report(&self, progress: Progress<'_>) {
        if let Some(listener) = &self.listener {
            listener(progress);
        }
    }

    /// These limits with the clock running. Everything given the result shares one deadline.
    pub(crate) fn started(&self) -> Self {
        let due = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let deadline = self.deadline.into_iter().chain(due).min();
        Self { timeout: None, deadline, ..self.clone() }
    }

    /// These limits for a part of the work that begins after `spent` expansions, and may take
    /// `share` more.
    pub(crate) fn remaining(&self, spent: u64, share: Option<u64>) -> Self {
        let left = self.max_nodes.map(|max| max.saturating_sub(spent));
        Self { max_nodes: left.into_iter().chain(share).min(), ..self.clone() }
    }
}
