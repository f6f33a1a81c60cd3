//! `search generate`.

use std::io::{self, Write};

use super::app::App;
use super::args::{InputArgs, LimitArgs};
use super::exit::{Exit, Failure, refuse};
use super::output::note;
use crate::Problem;
use crate::engine::Stop;
use crate::lab::generate;
use crate::puzzle::{AnyPuzzle, AnyState, Error, Game, Setup};
use crate::report::{not_generated, printable_lines};

#[derive(clap::Args)]
#[group(id = "generating")]
#[command(mut_arg("files", |files| files.num_args(1).help("Rearrange this puzzle's pieces. Without it, the puzzle is new")))]
#[command(mut_arg("game", |game| game.help("The game. It is required if you give no puzzle")))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The length of the shortest solution. It is required, except for graphs
    #[arg(long, value_name = "N")]
    moves: Option<u32>,
    /// Make N different puzzles. They are printed as one file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: Option<u32>,
    /// The random seed: any number or text. The same seed gives the same puzzles
    #[arg(long, value_name = "TEXT", default_value = "1", allow_hyphen_values = true)]
    seed: String,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let (input, count) = (&args.input, args.count.unwrap_or(1) as usize);
    let seed = generate::seed_of(&args.seed);
    let game = input.game.as_ref().and_then(|name| app.catalog.game(name));
    let is_new = !input.has_puzzle() && game.and_then(Game::example).is_none();
    let usual = game.filter(|_| is_new).and_then(Game::usual_moves);
    let Some(moves) = args.moves.or(usual) else {
        return refuse("give the length of the shortest solution, as --moves N");
    };
    let context = app.quiet_context(&args.limits);
    let board = if is_new {
        let game = game.ok_or_else(|| Failure::usage("name a --game, or a FILE to rearrange"))?;
        generate::new_files(game, &app.setup, moves, count, seed, &context)
    } else {
        let (_, puzzle) = app.one_puzzle(input, &context)?;
        let state =
            generate::rearranged(&puzzle, moves, count, seed, &context).and_then(|(all, doubt)| {
                all.iter().try_for_each(|state| check_reads_back(app, &puzzle, state))?;
                doubt.inspect(|text| app.progress.without_line(|| note(text)));
                Ok(all)
            });
        let unseen = as_typed(&puzzle.setup(&Setup::default()));
        if state.is_ok() && !unseen.is_empty() {
            let why = "the board does not show all the file's rules";
            app.progress.without_line(|| note(&format!("{why}; use it with {unseen}")));
        }
        // One start of a graph is only named.
        let write = if args.count.is_some() { AnyPuzzle::write_file } else { AnyPuzzle::draw };
        state.map(|all| all.iter().map(|state| write(&puzzle, state)).collect())
    };
    app.progress.without_line(|| match board {
        Err(Error::Stopped(stop)) if stop != Stop::Cancelled => {
            Exit::reporting(&not_generated(stop, moves, is_new).into());
            Ok(Exit::Limit)
        }
        board => {
            writeln!(io::stdout(), "{}", printable_lines(&board?.join("\n\n")))?;
            Ok(Exit::Success)
        }
    })
}

/// A game in Python may draw a state in a way that its `read` does not take.
fn check_reads_back(app: &App, puzzle: &AnyPuzzle, state: &AnyState) -> Result<(), Error> {
    let Some(game) = app.python_game() else { return Ok(()) };
    let text = puzzle.write_file(state);
    let fault = match game.parse(&text, &Setup::default()) {
        Ok(read) if read.start() == *state => return Ok(()),
        Ok(_) => "gives another state".to_owned(),
        Err(error) => {
            format!("refuses it ({})", error.message().lines().last().unwrap_or_default())
        }
    };
    let fix = if puzzle.runs_user_code() {
        "give the game a `draw` of the whole puzzle, which `read` reads back"
    } else {
        "let `read` take the values as they are drawn here"
    };
    Err(Error::Request(format!(
        "a new puzzle is drawn as below, but `read` {fault}; {fix}\n{text}"
    )))
}

/// The options, in the quotes that every system's shell takes.
fn as_typed(setup: &Setup) -> String {
    let option = |(name, value): (&str, &str)| {
        let is_plain = value.chars().all(char::is_alphanumeric);
        if is_plain { format!("--{name} {value}") } else { format!("--{name} {value:?}") }
    };
    setup.iter().map(option).collect::<Vec<_>>().join(" ")
}
