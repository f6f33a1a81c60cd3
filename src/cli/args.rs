//! The options that several commands share, so that each means the same in all of them.

use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};

use crate::engine::Algorithm;
use crate::host::{parse_size, parse_time};
use crate::lab::compare::Experiment;
use crate::lab::{external_heuristic, named_heuristic};
use crate::puzzle::{Catalog, Error, HeuristicSource, Request};
use crate::solver::{Effect, OPTIONS, SearchOption};

/// Which puzzles.
#[derive(Clone, Default, PartialEq, clap::Args)]
pub(super) struct InputArgs {
    /// Puzzle files. Each may hold many puzzles. `-` is standard input
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// The puzzle as text, instead of a file. `/` ends a row
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) board: Option<String>,
    /// The game, or a FILE.py or FILE.psvn [default: detected from the file]
    #[arg(long)]
    pub(super) game: Option<String>,
    /// Use only puzzle number N of each file. The first is 1
    #[arg(long, value_name = "N", value_parser = puzzle_number)]
    pub(super) index: Option<NonZeroUsize>,
}

pub(super) fn puzzle_number(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "puzzles are numbered from 1")
}

/// Which search.
#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Method")]
pub(super) struct MethodArgs {
    /// The algorithm [default: the fastest optimal one, or astar if you give a heuristic]
    #[arg(long, value_name = "NAME", value_parser = AlgorithmParser(|_| true))]
    algorithm: Option<Algorithm>,
    #[command(flatten)]
    heuristic: HeuristicArgs,
    #[command(flatten)]
    tuning: TuningArgs,
}

/// Several searches: each algorithm with each heuristic.
#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Method")]
pub(super) struct ExperimentArgs {
    /// The algorithms, separated by commas [default: bfs,astar]
    #[arg(long, value_name = "NAME", value_parser = AlgorithmParser(|_| true), value_delimiter = ',')]
    algorithm: Vec<Algorithm>,
    /// The heuristics, separated by commas. Each is a name or FILE.py:FUNCTION [default: the game's heuristics that need no pattern database]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    heuristic: Vec<String>,
    /// A program to use as a heuristic. It reads each board as a line of JSON, and prints a number
    #[arg(long, value_name = "COMMAND")]
    heuristic_cmd: Vec<String>,
    #[command(flatten)]
    tuning: TuningArgs,
}

/// Which heuristic.
#[derive(Default, PartialEq, clap::Args)]
pub(super) struct HeuristicArgs {
    /// A name from `search list`, or FILE.py:FUNCTION
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// A program to use as the heuristic. It reads each board as a line of JSON, and prints a number
    #[arg(long, value_name = "COMMAND", conflicts_with = "heuristic")]
    heuristic_cmd: Option<String>,
}

/// The values that were given for [`OPTIONS`], each with its place in that table.
#[derive(Default, PartialEq)]
pub(super) struct TuningArgs(Vec<(usize, String)>);

/// What clap calls `option`. It is not the name of a game's option, so a game may use any name.
pub(super) fn id_of(option: &SearchOption) -> String {
    format!("--{}", option.key)
}

/// Hides `arg` if it is an option of another algorithm.
pub(super) fn hidden_unless_for_astar(arg: Arg) -> Arg {
    let option = OPTIONS.iter().find(|option| *arg.get_id() == id_of(option));
    let effect = option.map(|option| option.effect_on(Algorithm::AStar, &Request::default()));
    if effect == Some(Effect::Refused) { arg.hide(true) } else { arg }
}

impl clap::Args for TuningArgs {
    fn augment_args(command: Command) -> Command {
        command.args(OPTIONS.iter().map(|option| {
            let default = option.default_value().map(|value| format!(" [default: {value}]"));
            let arg = Arg::new(id_of(option)).long(option.name()).help_heading("Method");
            if option.value_name.is_empty() {
                let flag = arg.action(ArgAction::Set).num_args(0).default_missing_value("true");
                return flag.help(option.help);
            }
            let arg = arg.value_name(option.value_name).allow_negative_numbers(true);
            let arg = arg.help(option.help.to_owned() + &default.unwrap_or_default());
            let choice = |&(name, about)| PossibleValue::new(name).help(about);
            let choices = PossibleValuesParser::new(option.choices.iter().map(choice));
            if option.choices.is_empty() { arg } else { arg.value_parser(choices) }
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for TuningArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |(place, option): (usize, &SearchOption)| {
            Some((place, matches.get_one::<String>(&id_of(option))?.clone()))
        };
        Ok(Self(OPTIONS.iter().enumerate().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

/// The limits on nodes, time, memory and threads.
#[derive(Default, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Stop each search after it expands N nodes
    #[arg(long, value_name = "N", value_parser = node_count, allow_negative_numbers = true)]
    pub(super) max_nodes: Option<u64>,
    /// Stop after this time, such as 30s or 5m. Each puzzle gets this time
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub(super) timeout: Option<Duration>,
    /// The memory limit of the whole process, such as 4GiB [default: most of the free memory]
    #[arg(long, value_name = "SIZE", value_parser = parse_size, allow_negative_numbers = true)]
    pub(super) max_memory: Option<u64>,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = thread_count, allow_negative_numbers = true)]
    pub(super) threads: Option<NonZeroUsize>,
}

fn node_count(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "write a whole number in digits, such as 1000000")
}

fn thread_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "give a whole number, 1 or more")
}

/// The formats of a command that prints no table.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

impl InputArgs {
    pub(super) fn has_puzzle(&self) -> bool {
        !self.files.is_empty() || self.board.is_some()
    }
}

impl MethodArgs {
    pub(super) fn request(&self) -> Result<Request, Error> {
        let heuristic = self.heuristic.source()?;
        let request = Request { algorithm: self.algorithm, heuristic, ..self.tuning.request()? };
        request.check_settings_apply().map(|()| request)
    }
}

impl ExperimentArgs {
    /// This starts the programs of its heuristics.
    pub(super) fn experiment(&self) -> Result<Experiment, Error> {
        let programs = self.heuristic_cmd.iter().map(|command| external_heuristic(command));
        let named = self.heuristic.iter().map(|name| named_heuristic(name.trim()));
        Ok(Experiment {
            algorithms: self.algorithm.clone(),
            heuristics: named.collect::<Result<_, _>>()?,
            more_heuristics: programs.collect::<Result<_, _>>()?,
            settings: self.tuning.request()?,
        })
    }
}

impl HeuristicArgs {
    /// The heuristic that was asked for, if any. This starts its program.
    pub(super) fn source(&self) -> Result<Option<HeuristicSource>, Error> {
        let external = self.heuristic_cmd.as_deref().map(external_heuristic).transpose()?;
        Ok(external.or(self.heuristic.as_deref().map(named_heuristic).transpose()?))
    }
}

impl TuningArgs {
    pub(super) fn request(&self) -> Result<Request, Error> {
        let mut request = Request::default();
        for (place, text) in &self.0 {
            let option = &OPTIONS[*place];
            let refusal = |why| format!("--{} cannot be `{text}`: {why}", option.name());
            option.set(&mut request, text).map_err(|why| Error::Request(refusal(why)))?;
        }
        Ok(request)
    }
}

/// `--algorithm` for a command that follows a search step by step. It lists only those that it can.
pub(super) fn traced_algorithm(arg: Arg, help: &'static str) -> Arg {
    arg.help(help).value_parser(AlgorithmParser(|one| one.info().next_node.is_some()))
}

/// `--algorithm` for `check`.
pub(super) fn checked_algorithm(arg: Arg) -> Arg {
    arg.value_parser(AlgorithmParser(|one| crate::course::check::ALGORITHMS.contains(one)))
}

/// Reads the name of one of these games, or of a game's file.
#[derive(Clone)]
pub(super) struct GameParser(pub(super) Vec<&'static str>);

impl TypedValueParser for GameParser {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        match value.to_str().filter(|name| Catalog::game_file(name).is_some()) {
            Some(file) => Ok(file.to_owned()),
            None => PossibleValuesParser::new(&self.0).parse_ref(command, arg, value).map_err(
                |mut error| {
                    let mut files =
                        ["py", "psvn"].map(|it| format!("{}.{it}", value.display())).into_iter();
                    if let Some(file) = files.find(|file| std::path::Path::new(file).is_file()) {
                        error.insert(ContextKind::SuggestedValue, ContextValue::String(file));
                    }
                    error
                },
            ),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

/// Reads any algorithm's name. The function picks those that help and completion list.
#[derive(Clone)]
struct AlgorithmParser(fn(&Algorithm) -> bool);

impl TypedValueParser for AlgorithmParser {
    type Value = Algorithm;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Algorithm, clap::Error> {
        Algorithm::from_name.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let listed = Algorithm::ALL.iter().copied().filter(self.0);
        Some(Box::new(listed.map(|one| PossibleValue::new(one.name()).help(one.info().about))))
    }
}
