//! What every command needs from the outside world: the games, the puzzles and a context.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::args::{InputArgs, LimitArgs};
use super::exit::{Failure, refuse};
use super::interrupt;
use super::output::OutputFile;
use super::progress::ProgressLine;
use crate::engine::{Cancel, Limits, Progress};
use crate::host;
use crate::lab::{self, Job};
use crate::puzzle::{AnyPuzzle, Catalog, Context, Game, Input, InputError, Setup};

/// Whether the output could be written.
pub(super) type Written = io::Result<()>;

#[derive(Clone)]
pub(super) struct App {
    pub(super) catalog: Catalog,
    /// The values of the games' own options.
    pub(super) setup: Setup,
    pub(super) progress: Arc<ProgressLine>,
    /// Stops all work. Ctrl-C sets it.
    pub(super) cancel: Cancel,
    /// Its threads are kept from a game in Python, until that reads a puzzle which calls no Python.
    pub(super) withheld: Limits,
}

impl App {
    /// The context for `args`. From here on, Ctrl-C cancels it and does not end the process.
    pub(super) fn context(&self, args: &LimitArgs) -> Context {
        self.context_with(args, |_| true)
    }

    /// A context for searches inside other work. Their solutions are not announced.
    pub(super) fn quiet_context(&self, args: &LimitArgs) -> Context {
        self.context_with(args, |event| !matches!(event, Progress::Improved { .. }))
    }

    /// A context that shows only the progress that is `wanted`.
    pub(super) fn context_with(&self, args: &LimitArgs, wanted: fn(&Progress) -> bool) -> Context {
        let context = self.context_on_all_threads(args, wanted);
        if self.python_game().is_none() {
            return context;
        }
        // Python runs on one thread at a time, and the size of its values is unknown.
        self.withheld.spare_threads.take_all(&context.limits.spare_threads);
        context.with_limits(host::watching_growth(context.limits.clone().threads(1), || ()))
    }

    /// A context for running students' code in other processes. The memory limit is for those.
    pub(super) fn context_for_class(&self, args: &LimitArgs) -> Context {
        self.context_on_all_threads(&LimitArgs { max_memory: None, ..*args }, |_| true)
    }

    fn context_on_all_threads(&self, args: &LimitArgs, wanted: fn(&Progress) -> bool) -> Context {
        interrupt::watch(self.cancel.clone());
        let line = self.progress.clone();
        let limits = host::limits(args.threads, args.max_memory).cancelled_by(self.cancel.clone());
        let mut limits = limits.on_progress(move |event| {
            if wanted(&event) {
                line.show(event);
            }
        });
        (limits.max_nodes, limits.timeout) = (args.max_nodes, args.timeout);
        Context { limits, tables: host::table_cache() }
    }

    /// Sends what `write` writes to standard output, without the progress line.
    pub(super) fn print(&self, write: impl FnOnce(&mut dyn Write) -> Written) -> Written {
        self.progress.without_line(|| {
            let mut out = BufWriter::new(io::stdout().lock());
            write(&mut out).and_then(|()| out.flush())
        })
    }

    /// The game that `--game` has loaded from a Python file.
    pub(super) fn python_game(&self) -> Option<&Game> {
        self.catalog.games().iter().find(|game| game.runs_user_code)
    }

    /// The file that an option names for output. It may be none of the command's own inputs.
    pub(super) fn output<'p>(
        &self,
        path: &'p Path,
        inputs: &[PathBuf],
    ) -> Result<OutputFile<'p>, Failure> {
        let code = self.catalog.games().iter().find_map(|game| Catalog::game_file(game.name()));
        let inputs: Vec<_> = inputs.iter().cloned().chain(code.map(Path::to_owned)).collect();
        OutputFile::new(path, &inputs, &self.setup)
    }

    pub(super) fn game_of(&self, puzzle: &AnyPuzzle) -> &Game {
        self.catalog.game(puzzle.game()).expect("one of the catalog's games read it")
    }

    /// The puzzles of `--board` and of the files, each read when it is asked for, and within the
    /// limits of `context`.
    pub(super) fn jobs<'a>(
        &'a self,
        args: &'a InputArgs,
        context: &Context,
    ) -> Result<impl Iterator<Item = Job> + Send + use<'a>, Failure> {
        let example = self.python_game().and_then(Game::example).filter(|_| !args.has_puzzle());
        if !args.has_puzzle() && example.is_none() {
            let advice = "name a FILE, or `-` for standard input, or give --board TEXT";
            return refuse(format!("no puzzle was given; {advice}"));
        }
        let limits = context.limits.clone();
        let board = args.board.iter().map(|text| Ok(Input::from_typed("--board", text)));
        let board = board.chain(example.map(|text| Ok(Input::from_text("example", text))));
        let files =
            args.files.iter().flat_map(|name| host::matching_paths(name)).map(|path| open(&path));
        let game = args.game.as_ref().and_then(|name| self.catalog.game(name));
        Ok(board.chain(files).flat_map(move |input| {
            let input = input.map(|input| input.within(&limits));
            let all = lab::jobs(&self.catalog, game, &self.setup, std::iter::once(input));
            let (all, picked) = match args.index {
                None => (Some(all), None),
                Some(index) => (None, lab::pick(all, index)),
            };
            let threads = limits.spare_threads.clone();
            all.into_iter().flatten().chain(picked).inspect(move |job| {
                if job.puzzle.as_ref().is_ok_and(|puzzle| !puzzle.runs_user_code()) {
                    threads.take_all(&self.withheld.spare_threads);
                }
            })
        }))
    }

    /// The puzzle of a command that takes only one, with its source.
    pub(super) fn one_puzzle(
        &self,
        args: &InputArgs,
        context: &Context,
    ) -> Result<(String, AnyPuzzle), Failure> {
        let mut jobs = self.jobs(args, context)?;
        let first = jobs.next().ok_or_else(|| Failure::usage("no puzzle was given"))?;
        let puzzle = first.puzzle?;
        let Some(second) = jobs.next() else { return Ok((first.source, puzzle)) };
        second.puzzle?;
        refuse("this command takes one puzzle, and was given several; pick one with --index N")
    }
}

/// The file at `path`, or standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Input, InputError> {
    if path == "-" { Ok(Input::from_reader("-", interrupt::Stdin)) } else { Input::open(path) }
}
