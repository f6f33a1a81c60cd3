//! The options that several commands share, so that each means the same in all of them.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::engine::{Algorithm, Convention, Duplicates, FrontierKind, GoalTest};
use crate::frontier::TieBreak;
use crate::host::{parse_size, parse_time};
use crate::lab::compare::Experiment;
use crate::lab::{external_heuristic, named_heuristic};
use crate::puzzle::{Error, HeuristicSource, Request};

/// Which puzzles.
#[derive(Clone, Default, PartialEq, clap::Args)]
pub(super) struct InputArgs {
    /// Puzzle files, each with one puzzle or many; `-` is standard input
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// The puzzle itself, in place of a file; `/` may end a row
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub(super) board: Option<String>,
    /// The game [default: recognised from the content]
    #[arg(long)]
    pub(super) game: Option<String>,
    /// Take only the Nth puzzle of each file, from 1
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
    /// The algorithm [default: the quickest that proves the optimum; astar if a heuristic is named]
    #[arg(long, value_parser = algorithm())]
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
    /// The algorithms, with commas between [default: bfs,astar]
    #[arg(long, value_parser = algorithm(), value_delimiter = ',')]
    algorithm: Vec<Algorithm>,
    /// The heuristics, by name or as FILE.py:FUNCTION, with commas between [default: the game's that need no table]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    heuristic: Vec<String>,
    /// One more heuristic: a program that reads a board as a line of JSON, and prints its estimate
    #[arg(long, value_name = "COMMAND")]
    heuristic_cmd: Vec<String>,
    #[command(flatten)]
    tuning: TuningArgs,
}

/// Which heuristic.
#[derive(Default, PartialEq, clap::Args)]
pub(super) struct HeuristicArgs {
    /// One of the game's heuristics, which `search list` shows, or FILE.py:FUNCTION
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// A program that reads a board as a line of JSON, and prints its estimate
    #[arg(long, value_name = "COMMAND", conflicts_with = "heuristic")]
    heuristic_cmd: Option<String>,
}

/// The settings of a search, apart from its algorithm and heuristic.
#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Method")]
pub(super) struct TuningArgs {
    /// What wastar multiplies estimates by [default: 2]
    #[arg(long, value_name = "W")]
    weight: Option<f64>,
    /// Which node goes first among equal f; with name or listed, also which successor dfs examines first [default: low-h]
    #[arg(long, value_name = "RULE", value_parser = one_of(TieBreak::ALL, TieBreak::name))]
    tie_break: Option<TieBreak>,
    /// Queue a state again by a cheaper path (eager, the default), if also open (no-reopen), unless closed (lazy), unless on its own path (path), or always (tree)
    #[arg(long, value_name = "POLICY", value_parser = one_of(Duplicates::ALL, Duplicates::name))]
    duplicates: Option<Duplicates>,
    /// Test a node for the goal when it is removed (the default), or generated
    #[arg(long, value_name = "WHEN", value_parser = one_of(GoalTest::ALL, GoalTest::name))]
    goal_test: Option<GoalTest>,
    /// Search and count as aima-python, Berkeley's CS188 or Swarthmore's Traffic Jam lab does; a rule that is given overrides it
    #[arg(long, value_name = "NAME", value_parser = one_of(Convention::ALL, Convention::name))]
    convention: Option<Convention>,
    /// The priority queue; both give the same order [default: heap]
    #[arg(long, value_name = "KIND", value_parser = one_of(FrontierKind::ALL, FrontierKind::name))]
    frontier: Option<FrontierKind>,
}

/// What may be spent.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub(super) struct LimitArgs {
    /// Stop each puzzle after this many expansions
    #[arg(long, value_name = "N")]
    pub(super) max_nodes: Option<u64>,
    /// Stop each puzzle after this long, such as 30s or 5m
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub(super) timeout: Option<Duration>,
    /// The memory for the whole process, such as 4GiB [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub(super) max_memory: Option<u64>,
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N")]
    pub(super) threads: Option<NonZeroUsize>,
}

/// The formats of a command that prints no table.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

impl MethodArgs {
    pub(super) fn request(&self) -> Result<Request, Error> {
        let heuristic = self.heuristic.source()?;
        let request = Request { algorithm: self.algorithm, heuristic, ..self.tuning.request() };
        request.check()?;
        request.check_settings_apply().map(|()| request)
    }
}

impl ExperimentArgs {
    /// This starts the programs of its heuristics.
    pub(super) fn experiment(&self) -> Result<Experiment, Error> {
        let programs = self.heuristic_cmd.iter().map(|command| external_heuristic(command));
        Ok(Experiment {
            algorithms: self.algorithm.clone(),
            heuristics: self
                .heuristic
                .iter()
                .map(|name| named_heuristic(name.trim()))
                .collect::<Result<_, _>>()?,
            more_heuristics: programs.collect::<Result<_, _>>()?,
            settings: self.tuning.request(),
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
    pub(super) fn request(&self) -> Request {
        let Self { weight, tie_break, duplicates, frontier, goal_test, convention } = *self;
        Request {
            weight,
            tie_break,
            duplicates,
            frontier,
            goal_test,
            convention,
            ..Request::default()
        }
    }
}

fn algorithm() -> impl TypedValueParser<Value = Algorithm> {
    static EVERY: LazyLock<Vec<Algorithm>> = LazyLock::new(|| Algorithm::every().collect());
    one_of(&EVERY, Algorithm::name)
}

/// A parser for values that the library defines, and that so cannot derive clap's traits.
fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().copied().map(name)).try_map(move |given| {
        values.iter().copied().find(|&value| name(value) == given).ok_or("unknown value")
    })
}
