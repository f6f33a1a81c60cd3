//! Running long work as Python expects it: Ctrl-C stops it, other threads go on, progress shows,
//! and it ends before memory does.

use std::panic::resume_unwind;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread::Builder;
use std::time::Duration;

use puzzle_search::engine::{Cancel, Progress, Stop};
use puzzle_search::host;
use puzzle_search::puzzle::{Amount, Context, Error, TableCache};
use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;

use crate::call::Call;
use crate::callback;
use crate::errors::exception;

/// How often signals are looked at.
const TICK: Duration = Duration::from_millis(10);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;
/// What a search, and the callbacks under it, may need of the stack that they are started on.
const STACK_RESERVE: usize = 96 << 10;

static TABLES: LazyLock<TableCache> = LazyLock::new(host::table_cache);

impl Call<'_> {
    /// Does `work` within this call's limits.
    pub(crate) fn run<T: Send>(
        &self,
        calls_python: bool,
        work: impl FnOnce(&Context) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let show = (!self.progress.is_none()).then(|| self.progress.clone().unbind());
        let progress = Arc::new(ProgressState { show, ..ProgressState::default() });
        let (mut context, listener) = (Context::default(), progress.clone());
        context.limits = self.limits()?.on_progress(move |event| listener.note(event));
        context.tables = TABLES.clone();
        if calls_python {
            on_this_thread(progress, context, work)
        } else {
            callback::raising(|| on_other_threads(self.py(), &progress, context, work))
        }
    }
}

/// Works on this thread alone, where a debugger and thread-local data expect callbacks to run.
fn on_this_thread<T>(
    progress: Arc<ProgressState>,
    mut context: Context,
    work: impl FnOnce(&Context) -> Result<T, Error>,
) -> PyResult<T> {
    if stacker::remaining_stack().is_some_and(|left| left < STACK_RESERVE) {
        return Err(PyRecursionError::new_err("too many searches are inside one another"));
    }
    let tick = move || {
        // Other threads get their turn here, even if no callback runs any bytecode.
        Python::attach(|py| py.detach(std::thread::yield_now));
        callback::attempt(|py| progress.tick(py));
    };
    let watched = host::watching_growth(context.limits.clone(), tick);
    context.limits = context.limits.threads(1).checked_by(move || {
        watched.check()?;
        if callback::has_failed() { Err(Stop::Cancelled) } else { Ok(()) }
    });
    callback::raising(|| work(&context).map_err(exception))
}

/// Works on other threads, without the GIL. This one waits, as only it receives signals.
fn on_other_threads<T: Send>(
    py: Python<'_>,
    progress: &ProgressState,
    mut context: Context,
    work: impl FnOnce(&Context) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let cancel = Cancel::default();
    context.limits = context.limits.cancelled_by(cancel.clone());
    let (alive, mut ended) = mpsc::channel::<()>();
    let work = move || {
        let _alive = alive;
        work(&context)
    };
    std::thread::scope(|scope| {
        let worker = Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        let is_at_work = |ended: &mut mpsc::Receiver<()>| {
            py.detach(move || ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout))
        };
        let mut heard = Ok(());
        while heard.is_ok() && is_at_work(&mut ended) {
            heard = progress.tick(py);
        }
        cancel.cancel();
        let result = py.detach(|| worker.join()).unwrap_or_else(|panic| resume_unwind(panic));
        heard.and(result.map_err(exception))
    })
}

/// What the work has reported, from whichever thread.
#[derive(Default)]
struct ProgressState {
    show: Option<Py<PyAny>>,
    expanded: AtomicU64,
    latest: Mutex<String>,
}

impl ProgressState {
    fn note(&self, progress: Progress<'_>) {
        let latest = match progress {
            _ if self.show.is_none() => return,
            Progress::Expanded(more) => {
                self.expanded.fetch_add(more, Relaxed);
                return;
            }
            Progress::Building { name, done, .. } => {
                format!("building {name}: {:.0}%", done * 100.0)
            }
            Progress::Improved { cost, lower_bound, .. } => {
                let (cost, bound) = (Amount::of(cost), Amount::of(lower_bound));
                format!("found a solution of cost {cost}; none costs less than {bound}")
            }
            _ => return,
        };
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner) = latest;
    }

    /// Runs Python's signal handlers, and shows the progress.
    fn tick(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        let Some(show) = &self.show else { return Ok(()) };
        let latest =
            std::mem::take(&mut *self.latest.lock().unwrap_or_else(PoisonError::into_inner));
        show.call1(py, (self.expanded.load(Relaxed), latest)).map(drop)
    }
}
