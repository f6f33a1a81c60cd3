//! Ctrl-C and SIGTERM. The first asks the work to stop and report; a second ends the process at once.

use std::io::{self, Read};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::thread::{Builder, sleep};
use std::time::{Duration, Instant};

use crate::engine::Cancel;

/// As shells report a program that Ctrl-C has killed.
pub(super) const EXIT_CODE: u8 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static BY_CTRL_C: AtomicBool = AtomicBool::new(false);
/// Whether Ctrl-C came as a key, so that the terminal sent no signal.
static BY_KEY: AtomicBool = AtomicBool::new(false);
static AWAITING_INPUT: AtomicBool = AtomicBool::new(false);

/// What other threads get to print their counts in, while one waits for input.
const MOMENT: Duration = Duration::from_millis(100);
/// After SIGTERM the process ends within this long, even if nobody takes its output.
const TIME_TO_REPORT: Duration = Duration::from_secs(5);

/// From now on, an interrupt sets `cancel`.
pub(super) fn watch(cancel: Cancel) {
    let mut first: Option<Instant> = None;
    // Without a handler an interrupt still ends the process, only without the counts.
    listen(move |is_termination| {
        BY_CTRL_C.fetch_or(!is_termination, SeqCst);
        if let Some(first) = first {
            if !is_repeated(is_termination, first.elapsed()) {
                leave();
            }
            return;
        }
        first = Some(Instant::now());
        INTERRUPTED.store(true, SeqCst);
        cancel.cancel();
        Builder::new().spawn(move || leave_if_stuck(is_termination)).ok();
    });
}

/// `timeout` sends its signal twice: to the process, and to its group. A person is slower.
fn is_repeated(is_termination: bool, since_first: Duration) -> bool {
    since_first < if is_termination { Duration::from_secs(1) } else { MOMENT }
}

/// Neither a read nor a write can be cancelled.
fn leave_if_stuck(is_termination: bool) {
    sleep(MOMENT);
    if AWAITING_INPUT.load(SeqCst) {
        leave();
    }
    if is_termination {
        sleep(TIME_TO_REPORT);
        leave();
    }
}

fn leave() {
    die_of_ctrl_c();
    std::process::exit(EXIT_CODE.into());
}

/// Records a Ctrl-C that was read as a key, from a terminal in raw mode.
pub(super) fn note_key() {
    BY_KEY.store(true, SeqCst);
    BY_CTRL_C.store(true, SeqCst);
}

/// After Ctrl-C, ends the process by SIGINT. A shell stops its loop or script only for a program
/// that died of the signal, and not for one that exited with 130.
pub(super) fn die_of_ctrl_c() {
    #[cfg(unix)]
    if BY_CTRL_C.load(SeqCst) {
        if BY_KEY.load(SeqCst) {
            // The terminal would have sent it to the shell's script too.
            rustix::process::kill_current_process_group(rustix::process::Signal::INT).ok();
        }
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGINT).ok();
    }
}

/// Calls `handler` for each interrupt, with whether it is SIGTERM. SIGHUP is left to `nohup`.
#[cfg(unix)]
fn listen(handler: impl FnMut(bool) + Send + 'static) {
    use signal_hook::consts::{SIGINT, SIGTERM};
    // The signals are caught only once there is a thread to receive them.
    let (caught, wait) = std::sync::mpsc::channel::<()>();
    let hear = move || {
        let signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]);
        drop(caught);
        signals.map(|mut signals| signals.forever().map(|one| one == SIGTERM).for_each(handler))
    };
    Builder::new().spawn(hear).ok();
    wait.recv().ok();
}

#[cfg(windows)]
fn listen(mut handler: impl FnMut(bool) + Send + 'static) {
    ctrlc::set_handler(move || handler(false)).ok();
}

pub(super) fn has_happened() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// Standard input, on which Ctrl-C does not wait for a line that may never come.
pub(super) struct Stdin;

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        AWAITING_INPUT.store(true, SeqCst);
        let read = if has_happened() {
            Err(io::Error::other("interrupted"))
        } else {
            io::stdin().read(buffer)
        };
        AWAITING_INPUT.store(false, SeqCst);
        read
    }
}
