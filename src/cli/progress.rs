//! A line on standard error that shows long work going on.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::engine::Progress;
use crate::puzzle::Amount;

/// Work that is over by then shows nothing.
const QUIET_FOR: Duration = Duration::from_millis(400);

pub(super) struct ProgressLine {
    /// `None` unless standard error is a terminal.
    bar: Option<ProgressBar>,
    began: Instant,
    expanded: AtomicU64,
}

impl ProgressLine {
    pub(super) fn new() -> Self {
        let style = || ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
        let bar = io::stderr().is_terminal().then(|| ProgressBar::no_length().with_style(style()));
        Self { bar, began: Instant::now(), expanded: AtomicU64::new(0) }
    }

    pub(super) fn show(&self, progress: Progress<'_>) {
        match progress {
            Progress::Expanded(more) => {
                let expanded = self.expanded.fetch_add(more, Relaxed) + more;
                self.set(|| format!("searching: {} nodes expanded", HumanCount(expanded)));
            }
            Progress::Building { name, done } => {
                self.set(|| format!("building {name}: {:.0}%", done * 100.0));
            }
            Progress::Improved { cost, lower_bound } => self.without_line(|| {
                let (cost, bound) = (Amount::of(cost), Amount::of(lower_bound));
                let seconds = self.began.elapsed().as_secs_f64();
                let found = format!("{seconds:.1} s: found a solution of cost {cost}");
                writeln!(io::stderr(), "{found}; none costs less than {bound}").ok();
            }),
        }
    }

    fn set(&self, message: impl FnOnce() -> String) {
        if let Some(bar) = &self.bar
            && self.began.elapsed() > QUIET_FOR
        {
            bar.set_message(format!("{} s, {}", self.began.elapsed().as_secs(), message()));
        }
    }

    /// Takes the line away while `print` runs. It comes back with the next progress.
    pub(super) fn without_line<T>(&self, print: impl FnOnce() -> T) -> T {
        let Some(bar) = self.bar.as_ref().filter(|bar| !bar.message().is_empty()) else {
            return print();
        };
        bar.set_message("");
        let printed = bar.suspend(print);
        // An empty line is still drawn as spaces, which would push later text aside.
        eprint!("\r");
        printed
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
