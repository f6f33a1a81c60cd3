//! What every command needs from the outside world: the games, and a context to solve them in.

use std::sync::Arc;

use super::args::LimitArgs;
use super::interrupt;
use super::progress::ProgressLine;
use crate::engine::{Cancel, Progress};
use crate::host;
use crate::puzzle::{AnyPuzzle, Catalog, Context, Game, Setup};

pub(super) struct App {
    pub(super) catalog: Catalog,
    /// The values of the games' own options.
    pub(super) setup: Setup,
    pub(super) progress: Arc<ProgressLine>,
    /// Stops all work. Ctrl-C sets it.
    pub(super) cancel: Cancel,
}

impl App {
    pub(super) fn new(setup: Setup, catalog: Catalog) -> Self {
        Self { catalog, setup, progress: Arc::new(ProgressLine::new()), cancel: Cancel::default() }
    }

    /// The context for `args`. From here on, Ctrl-C cancels it and does not end the process.
    pub(super) fn context(&self, args: &LimitArgs) -> Context {
        let limits = host::limits(args.threads, args.max_memory);
        interrupt::watch(self.cancel.clone());
        let progress = self.progress.clone();
        let mut limits = limits.cancelled_by(self.cancel.clone());
        limits = limits.on_progress(move |event| progress.show(event));
        (limits.max_nodes, limits.timeout) = (args.max_nodes, args.timeout);
        Context { limits, tables: host::table_cache() }
    }

    /// A context for searches inside other work. Their solutions are not announced.
    pub(super) fn quiet_context(&self, args: &LimitArgs) -> Context {
        let (context, line) = (self.context(args), self.progress.clone());
        context.with_limits(context.limits.clone().on_progress(move |progress| {
            if !matches!(progress, Progress::Improved { .. }) {
                line.show(progress);
            }
        }))
    }

    pub(super) fn game_of(&self, puzzle: &AnyPuzzle) -> &Game {
        self.catalog.game(puzzle.game()).expect("one of the catalog's games read it")
    }
}
