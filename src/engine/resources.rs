//! What searches that run side by side share: memory and threads.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};
use std::thread::Builder;

use super::Stop;

const MOST_THREADS: usize = 1024;
/// A result smaller than this is not leased, so that a caller can keep any number of usual ones.
const SMALL_RESULT: usize = 16 << 10;
/// The pages of a result larger than this are worth giving back to the system.
const LARGE_RESULT: usize = 4 << 20;

/// An amount of memory. Clones draw on the same amount, so one budget can cover a whole process.
#[derive(Clone, Debug)]
pub struct MemoryBudget {
    limit: usize,
    used: Arc<AtomicUsize>,
}

impl MemoryBudget {
    /// A budget of `bytes`.
    #[must_use]
    pub fn new(bytes: usize) -> Self {
        Self { limit: bytes, used: Arc::default() }
    }

    /// The size of the whole budget, in bytes.
    #[must_use]
    pub fn limit(&self) -> usize {
        self.limit
    }

    pub(super) fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// A share of the budget, empty at first.
    #[must_use]
    pub fn lease(&self) -> Lease {
        Lease { budget: self.clone(), bytes: 0 }
    }

    /// Sets `bytes` aside for a result, which outlives the search that found it.
    pub(crate) fn hold(&self, bytes: usize) -> Result<Held, Stop> {
        if bytes < SMALL_RESULT {
            return Ok(Held::default());
        }
        let mut lease = self.lease();
        lease.resize(bytes)?;
        Ok(Held(Some(Arc::new(ResultLease(lease)))))
    }
}

impl Default for MemoryBudget {
    /// No limit but the allocator's.
    fn default() -> Self {
        Self::new(usize::MAX)
    }
}

/// A share of a [`MemoryBudget`], given back when it is dropped.
#[derive(Debug)]
pub struct Lease {
    budget: MemoryBudget,
    bytes: usize,
}

impl Lease {
    pub(super) fn budget(&self) -> &MemoryBudget {
        &self.budget
    }

    /// Changes this share to `bytes`.
    ///
    /// # Errors
    /// [`Stop::Memory`] if the budget has too little left. The share then stays as it was.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes == self.bytes {
            return Ok(());
        }
        let MemoryBudget { limit, used } = &self.budget;
        let resized =
            |used: usize| (used - self.bytes).checked_add(bytes).filter(|all| all <= limit);
        used.fetch_update(Relaxed, Relaxed, resized).map_err(|_| Stop::Memory)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.budget.used.fetch_sub(self.bytes, Relaxed);
    }
}

/// The memory of a result, leased for as long as any clone lives. Make it the result's last field,
/// so that it is dropped after what it pays for. It makes no two results unequal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Held(Option<Arc<ResultLease>>);

impl Held {
    pub(crate) fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |lease| lease.0.bytes)
    }
}

impl PartialEq for Held {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Debug)]
struct ResultLease(Lease);

impl Drop for ResultLease {
    fn drop(&mut self) {
        if self.0.bytes >= LARGE_RESULT {
            crate::machine::release_free_pages();
        }
    }
}

/// What an allocation of `bytes` takes: an allocator rounds up, and keeps a header.
#[inline]
pub(crate) fn allocated(bytes: usize) -> usize {
    if bytes == 0 { 0 } else { bytes.next_multiple_of(16) + 16 }
}

/// How many more threads may be started. Whoever has run out of work lends a thread to those who
/// have not, so a batch's last hard puzzle gets them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpareThreads(Arc<AtomicIsize>);

impl SpareThreads {
    pub(crate) fn new(count: usize) -> Self {
        Self(Arc::new(AtomicIsize::new(count.min(MOST_THREADS).cast_signed())))
    }

    /// Moves all spare threads of `other` here.
    #[cfg(feature = "cli")]
    pub(crate) fn take_all(&self, other: &Self) {
        self.0.fetch_add(other.0.swap(0, Relaxed), Relaxed);
    }

    pub(crate) fn count(&self) -> usize {
        self.0.load(Relaxed).max(0).cast_unsigned()
    }

    fn take(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |spare| (spare > 0).then(|| spare - 1)).is_ok()
    }

    /// Calls `work` until it returns false: on this thread, and on each thread that is or becomes
    /// spare meanwhile.
    pub(crate) fn share(&self, work: &(dyn Fn() -> bool + Sync)) {
        let is_running_out = AtomicBool::new(false);
        let finish_and_lend = || {
            while work() {}
            is_running_out.store(true, Relaxed);
            self.0.fetch_add(1, Relaxed);
        };
        std::thread::scope(|scope| {
            loop {
                while !is_running_out.load(Relaxed) && self.take() {
                    // If the system has no thread to give, the work is only slower.
                    if Builder::new().spawn_scoped(scope, finish_and_lend).is_err() {
                        break;
                    }
                }
                if !work() {
                    break;
                }
            }
            self.0.fetch_add(1, Relaxed);
        });
        self.0.fetch_sub(1, Relaxed);
    }
}
