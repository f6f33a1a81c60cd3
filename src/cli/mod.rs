//! The `search` program, for any catalog of games.

mod app;
mod args;
mod audit;
mod check;
mod compare;
mod draw;
mod exit;
mod generate;
mod grade;
mod handover;
mod help;
mod interrupt;
mod list;
mod output;
mod play;
mod progress;
mod solve;
mod tables;
mod terminal;
mod trace;
mod verify;
mod view;

use std::ffi::OsString;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;
use std::process::ExitCode;

use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use self::app::App;
use self::args::GameParser;
use self::exit::{Exit, Failure, refuse};
use self::progress::ProgressLine;
use crate::engine::{Algorithm, Cancel, Limits};
use crate::puzzle::{Catalog, Error, Game, Setup};
use crate::solver::OPTIONS;

/// Finds the shortest solution of a puzzle, and shows how the search found it.
#[derive(Parser)]
#[command(name = "search", version, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
#[allow(clippy::large_enum_variant, reason = "there is only ever one")]
enum Command {
    /// Solve puzzles. This is the default command
    Solve(solve::Args),
    /// Solve a puzzle yourself, with undo and hints
    Play(play::Args),
    /// Run several searches on several puzzles, and print tables of the results
    Compare(compare::Args),
    /// Check whether a heuristic is admissible and consistent
    Audit(audit::Args),
    /// Check a search that you wrote in Python, and name its bug
    Check(check::Args),
    /// Grade the heuristics of a class, or a whole assignment
    Grade(grade::Args),
    /// Check a solution, or the order in which a search expands nodes
    Verify(verify::Args),
    /// Make puzzles of a given size and difficulty, or graphs for an exam
    Generate(generate::Args),
    /// Print the frontier, step by step
    Trace(trace::Args),
    /// Write a web page that shows two searches side by side
    View(view::Args),
    /// Draw a board, a graph or a search tree, as SVG or DOT
    Draw(draw::Args),
    /// List the games, their heuristics and options, and the algorithms
    List(list::Args),
    /// List, build or remove the saved tables of pattern databases
    Tables(tables::Args),
    /// Print a script that lets your shell complete commands with the Tab key
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the program on this process's arguments. A crate that adds a game needs no other `main`:
///
/// ```no_run
/// # fn my_game() -> puzzle_search::puzzle::Game { puzzle_search::games::traffic::game() }
/// fn main() -> std::process::ExitCode {
///     puzzle_search::cli::main(puzzle_search::games::catalog().with(my_game()))
/// }
/// ```
#[must_use]
pub fn main(catalog: Catalog) -> ExitCode {
    run(catalog, std::env::args_os()).into()
}

/// Like [`main`], on `arguments` that begin with the program's name. It returns the exit code, but
/// ends the process itself after `--help`, a wrong argument or Ctrl-C.
#[must_use]
pub fn run(catalog: Catalog, arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let mut definition = with_games(Cli::command(), &catalog);
    let arguments: Vec<_> = arguments.into_iter().collect();
    let matches = definition.try_get_matches_from_mut(&arguments).unwrap_or_else(|error| {
        if error.use_stderr() {
            grade::report_failure(&arguments, &error.to_string());
        }
        help::exit(error, with_games(Cli::command(), &catalog), &arguments)
    });
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let matches = innermost(&matches);
    let (setup, progress) = (setup(&catalog, matches), ProgressLine::new().into());
    let mut app =
        App { catalog, setup, progress, cancel: Cancel::default(), withheld: Limits::default() };
    if app.catalog.loader.is_none() {
        let arguments = arguments.clone();
        app.catalog =
            app.catalog.with_loader(move |game, _| Err(handover::hand_over(game, &arguments)));
    }
    if let Ok(Some(name)) = matches.try_get_one::<String>("game") {
        match app.catalog.find(name, Path::new("")) {
            Ok(game) if app.catalog.game(name).is_none() => app.catalog = app.catalog.with(game),
            Ok(_) => {}
            Err(error) => {
                grade::report_failure(&arguments, &error.to_string());
                return Exit::reporting(&error).finish();
            }
        }
    }
    // An exception in a game's own code unwinds to here, so nothing is printed after it.
    let result = catch_unwind(AssertUnwindSafe(|| dispatch(cli, &app, &mut definition)));
    let failure = |panic: Box<dyn std::any::Any + Send>| match panic.downcast::<Error>() {
        Ok(error) => Err(Failure::Puzzle(*error)),
        Err(panic) => resume_unwind(panic),
    };
    let result = result.unwrap_or_else(failure);
    app.progress.without_line(|| Exit::of(result)).finish()
}

fn innermost(matches: &ArgMatches) -> &ArgMatches {
    matches.subcommand().map_or(matches, |(_, inner)| innermost(inner))
}

fn dispatch(cli: Cli, app: &App, definition: &mut clap::Command) -> Result<Exit, Failure> {
    match cli.command {
        None => solve_by_default(&cli.solve, app, definition),
        Some(Command::Solve(args)) => solve::run(&args, app),
        Some(Command::Play(args)) => play::run(&args, app),
        Some(Command::Compare(args)) => compare::run(&args, app),
        Some(Command::Audit(args)) => audit::run(&args, app),
        Some(Command::Check(args)) => check::run(&args, app),
        Some(Command::Verify(args)) => verify::run(&args, app),
        Some(Command::Generate(args)) => generate::run(&args, app),
        Some(Command::Trace(args)) => trace::run(&args, app),
        Some(Command::View(args)) => view::run(&args, app),
        Some(Command::Grade(args)) => grade::run(&args, app),
        Some(Command::Draw(args)) => draw::run(&args, app),
        Some(Command::List(args)) => list::run(&args, app),
        Some(Command::Tables(args)) => tables::run(&args, app),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, definition, "search", &mut script);
            std::io::stdout().write_all(&script)?;
            Ok(Exit::Success)
        }
    }
}

/// Solves, unless a command came too late. After an option, clap takes its name for a file's.
fn solve_by_default(args: &solve::Args, app: &App, all: &clap::Command) -> Result<Exit, Failure> {
    let mut names = args.input.files.iter().filter_map(|file| file.to_str());
    let is_algorithm =
        |name: &&str| Algorithm::from_name(name).is_ok() && !Path::new(name).exists();
    if let Some(name) = names.clone().find(is_algorithm) {
        return refuse(format!("there is no file `{name}`; did you mean `--algorithm {name}`?"));
    }
    if let Some(name) = names.find(|name| all.find_subcommand(name).is_some()) {
        let usage = format!("the command comes first: `search {name} [OPTIONS] ...`");
        return refuse(format!("{usage} (for a file with that name, write ./{name})"));
    }
    solve::run(args, app)
}

/// `command`, with the catalog's games and their options wherever `--game` is taken.
fn with_games(command: clap::Command, catalog: &Catalog) -> clap::Command {
    let mut command = command.mut_subcommands(|inner| with_games(inner, catalog));
    let is_game = |arg: &Arg| arg.get_id() == "game";
    if !command.get_arguments().any(is_game) {
        return command;
    }
    let takes_rules = command.get_name() != "list";
    for option in catalog.games().iter().flat_map(Game::options).filter(|_| takes_rules) {
        // A game's `--width` keeps its name, and that of the search becomes `--search-width`.
        if let Some(other) = OPTIONS.iter().find(|other| other.name() == option.name) {
            let (id, name) = (args::id_of(other), format!("search-{}", option.name));
            command =
                command.mut_args(|arg| if *arg.get_id() == id { arg.long(&name) } else { arg });
        }
        // Games may share a name. A command's own option, such as `compare --from`, comes first.
        if command.get_arguments().all(|arg| arg.get_long() != Some(option.name)) {
            let arg = Arg::new(option.name).long(option.name).value_name(option.value_name);
            command = command.arg(arg.help(option.help).help_heading("Rules"));
        }
    }
    let names = GameParser(catalog.games().iter().map(Game::name).collect());
    command.mut_args(|arg| if is_game(&arg) { arg.value_parser(names.clone()) } else { arg })
}

fn setup(catalog: &Catalog, matches: &ArgMatches) -> Setup {
    let options = catalog.games().iter().flat_map(Game::options);
    options.fold(Setup::default(), |setup, option| {
        match matches.try_get_one::<String>(option.name) {
            Ok(Some(value)) => setup.with(option.name, value),
            _ => setup,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::GameOption;

    #[test]
    fn a_games_option_may_have_the_name_of_a_searchs_option() {
        let game = crate::games::traffic::game().option(GameOption::new("width", "N", ""));
        let catalog = Catalog::default().with(game);
        let definition = with_games(Cli::command(), &catalog);
        let matches =
            definition.get_matches_from(["search", "file", "--width=5", "--search-width=2"]);
        assert_eq!(setup(&catalog, &matches).get("width"), Some("5"));
        assert_eq!(matches.get_one::<String>("--width").unwrap(), "2");
    }
}
