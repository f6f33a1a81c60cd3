//! A memory limit for work whose states have unknown sizes, such as Python values.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::resident_bytes;
use crate::engine::{Limits, Stop};

/// How often the process is measured.
const PERIOD: Duration = Duration::from_millis(10);

/// `limits`, which also stop the work before the process has grown by more than their budget.
/// `tick` is called each time that the process is measured.
#[must_use]
pub fn watching_growth(limits: Limits, tick: impl Fn() + Send + Sync + 'static) -> Limits {
    let most_bytes = limits.budget().limit() as u64;
    let last = Mutex::new((Instant::now(), Growth::default()));
    limits.checked_by(move || {
        let (measured, growth) = &mut *last.lock().unwrap_or_else(PoisonError::into_inner);
        if measured.elapsed() < PERIOD {
            return Ok(());
        }
        tick();
        let resident = resident_bytes();
        *measured = Instant::now();
        let is_full = resident.is_some_and(|bytes| growth.would_pass(bytes, most_bytes));
        if is_full { Err(Stop::Memory) } else { Ok(()) }
    })
}

/// How the process has grown since the work began.
#[derive(Default)]
struct Growth {
    first: Option<u64>,
    peak: u64,
}

impl Growth {
    /// Whether growing on at this pace would pass `most` bytes before the look after next. Memory
    /// that an earlier run of an experiment left behind, and that is now used again, is no growth.
    fn would_pass(&mut self, resident: u64, most: u64) -> bool {
        let grown = resident.saturating_sub(*self.first.get_or_insert(resident));
        let step = grown.saturating_sub(self.peak);
        self.peak += step;
        step > 0 && grown + 2 * step > most
    }
}
