//! From the command line's files to puzzles.

use std::path::{Path, PathBuf};

use super::app::App;
use super::args::InputArgs;
use super::exit::Failure;
use super::interrupt;
use crate::lab::{self, Job};
use crate::puzzle::{AnyPuzzle, Context, Input, InputError};

impl App {
    /// The puzzles of `--board` and of the files, each read when it is asked for, and within the
    /// limits of `context`.
    pub(super) fn jobs<'a>(
        &'a self,
        args: &'a InputArgs,
        context: &Context,
    ) -> Result<impl Iterator<Item = Job> + Send + use<'a>, Failure> {
        if !args.has_puzzle() {
            return Err(Failure::usage(
                "no puzzle was given; name a FILE, or `-` for standard input, or give --board TEXT",
            ));
        }
        let limits = context.limits.clone();
        let board = args.board.iter().map(|text| Ok(Input::from_typed("--board", text)));
        let inputs =
            board.chain(args.files.iter().flat_map(|name| expanded(name)).map(|path| open(&path)));
        let game = args.game.as_ref().and_then(|name| self.catalog.game(name));
        Ok(inputs.flat_map(move |input| {
            let input = input.map(|input| input.within(&limits));
            let all = lab::jobs(&self.catalog, game, &self.setup, std::iter::once(input));
            let (all, picked) = match args.index {
                None => (Some(all), None),
                Some(index) => (None, lab::pick(all, index)),
            };
            all.into_iter().flatten().chain(picked)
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
        match jobs.next() {
            None => Ok((first.source, puzzle)),
            Some(second) => second.puzzle.map_err(Failure::from).and(Err(Failure::usage(
                "this command takes one puzzle, and was given several; pick one with --index N",
            ))),
        }
    }
}

/// The files that `name` stands for. The shells of Windows leave `*` and `?` to the program.
pub(super) fn expanded(name: &Path) -> Vec<PathBuf> {
    let pattern = name.to_str().filter(|text| text.contains(['*', '?']) && !name.exists());
    // A bracket is part of a name there.
    let pattern = pattern.map(|text| text.replace('[', "[[]"));
    let options = glob::MatchOptions {
        case_sensitive: !cfg!(windows),
        require_literal_leading_dot: true,
        ..Default::default()
    };
    let matches = pattern.and_then(|pattern| glob::glob_with(&pattern, options).ok());
    let paths: Vec<_> = matches.into_iter().flatten().flatten().collect();
    if paths.is_empty() { vec![name.to_owned()] } else { paths }
}

/// The file at `path`, or standard input for `-`.
pub(super) fn open(path: &Path) -> Result<Input, InputError> {
    if path == "-" { Ok(Input::from_reader("-", interrupt::Stdin)) } else { Input::open(path) }
}
