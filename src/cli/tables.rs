//! `search tables`.

use bytesize::ByteSize;

use super::app::App;
use super::args::{InputArgs, LimitArgs};
use super::exit::{Exit, Failure, refuse};
use crate::engine::Stop;
use crate::host::table_cache;
use crate::puzzle::{AnyPuzzle, Error, TableCache, TableFile};
use crate::report::table::columns;
use crate::report::{counted, not_built, printable};

/// Tables that grow are built for a search of this many expansions.
const HARD_SEARCH: u64 = 1_000_000;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the tables in the cache folder. This is the default
    List,
    /// Build a heuristic's tables now, for a --size or for some puzzles
    Build(Box<BuildArgs>),
    /// Remove tables. They are built again when they are needed
    Remove {
        /// The names of the tables, or the first letters of the names
        #[arg(value_name = "NAME", required_unless_present = "all")]
        names: Vec<String>,
        /// Remove every table
        #[arg(long, conflicts_with = "names")]
        all: bool,
    },
}

#[derive(clap::Args)]
struct BuildArgs {
    #[command(flatten)]
    input: InputArgs,
    /// The heuristic whose tables to build [default: pdb, or auto for a game of rules]
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let cache = table_cache();
    match &args.action {
        None | Some(Action::List) => {}
        Some(Action::Build(args)) => match build(args, app) {
            Err(Failure::Puzzle(Error::Stopped(stop @ (Stop::Memory | Stop::Time)))) => {
                Exit::reporting(&not_built(stop).into());
                return Ok(Exit::Limit);
            }
            other => other?,
        },
        Some(Action::Remove { names, .. }) => remove(&cache, names)?,
    }
    let tables = files(&cache)?;
    let folder = cache.folder().map_or("no folder".into(), |folder| folder.to_string_lossy());
    let row = |table: &TableFile| vec![table.name.clone(), ByteSize(table.bytes).to_string()];
    let (count, rows) = (counted(tables.len(), "table"), columns(tables.iter().map(row)));
    let listing = format!("{count} in {}\n{rows}", printable(&folder));
    app.print(|out| writeln!(out, "{}", listing.trim_end()))?;
    Ok(Exit::Success)
}

fn files(cache: &TableCache) -> Result<Vec<TableFile>, Failure> {
    cache.files().map_err(|error| Failure::usage(format!("cannot read the cache folder: {error}")))
}

fn build(args: &BuildArgs, app: &App) -> Result<(), Failure> {
    let context = app.context(&args.limits);
    let build = |puzzle: AnyPuzzle| {
        let usual = if puzzle.has_growing_tables() { puzzle.best_heuristic() } else { "pdb" };
        let name = args.heuristic.as_deref().unwrap_or(usual);
        puzzle.heuristic(&name.into(), &context)?.grow_for(HARD_SEARCH, &context)
    };
    if args.input.has_puzzle() {
        for job in app.jobs(&args.input, &context)? {
            build(job.puzzle?)?;
        }
    } else {
        let named = args.input.game.as_ref();
        let games = app.catalog.games().iter();
        let mut games = games.filter(|game| named.is_none_or(|name| name == game.name()));
        let solved = games.find_map(|game| game.solved_board(&app.setup));
        build(solved.ok_or_else(|| Failure::usage("name a FILE whose tables to build"))??)?;
    }
    let Some(error) = context.tables.write_failure() else { return Ok(()) };
    refuse(format!("the tables were built, but cannot be saved: {error}"))
}

/// Removes the tables whose names begin with any of `names`, or all if there are none.
fn remove(cache: &TableCache, names: &[String]) -> Result<(), Failure> {
    let mut tables = files(cache)?;
    let is_called = |table: &TableFile, name: &String| table.name.starts_with(name);
    if let Some(name) = names.iter().find(|name| !tables.iter().any(|it| is_called(it, name))) {
        return refuse(format!("no table is called `{name}`; `search tables` lists them"));
    }
    tables.retain(|table| names.is_empty() || names.iter().any(|name| is_called(table, name)));
    let hint = if cfg!(windows) { "; a search that is running may have it open" } else { "" };
    cache.remove(&tables).or_else(|error| refuse(format!("cannot remove a table: {error}{hint}")))
}
