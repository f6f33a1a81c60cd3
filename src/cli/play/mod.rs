//! `search play`: `dialogue` talks to the player line by line, and `screen` in place.

mod dialogue;
mod screen;

use std::io::{self, IsTerminal, Write};

use super::app::App;
use super::args::{InputArgs, LimitArgs};
use super::exit::{Exit, Failure};
use crate::lab::play::Session;
use crate::report;
use crate::report::play::{are_own_keys, in_words, menu, solved, warning};

const PROMPT: &str = "Select move (or q to quit):";
const NO_UNDO: &str = "There is no move to undo.";

#[derive(clap::Args)]
#[group(id = "playing")]
#[command(mut_arg("files", |files| files.num_args(1).help("The puzzle file. `-` is standard input")))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Type each move as a line, and print each board
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    limits: LimitArgs,
}

/// What a player can ask for, besides a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Undo,
    Hint,
    Solve,
    Quit,
}

/// How a game ended.
enum Ending {
    /// At the goal. This many of the moves were shown, and not the player's.
    Solved(usize),
    Quit,
    Interrupted,
}

pub(super) fn run(args: &Args, app: &App) -> Result<Exit, Failure> {
    let context = app.quiet_context(&args.limits);
    let (source, puzzle) = app.one_puzzle(&args.input, &context)?;
    let mut session = Session::new(app.game_of(&puzzle), &app.setup, puzzle);
    // Keys can be read from the terminal even after the puzzle was piped in.
    let has_keys = !args.plain && (io::stdin().is_terminal() || source == "-");
    let terminal = has_keys.then(|| screen::open_for(&session)).flatten();
    let ending = match terminal {
        Some(terminal) => {
            let ending = screen::play(terminal, &mut session, &context)?;
            writeln!(anstream::stdout(), "{}\n", board(&session))?;
            ending
        }
        None => dialogue::play(&mut session, &context, app)?,
    };
    let shown = match ending {
        Ending::Solved(shown) => shown,
        Ending::Quit => return Ok(Exit::Success),
        Ending::Interrupted => return Ok(Exit::Interrupted),
    };
    if let Some(score) = session.score(&context)? {
        app.print(|out| writeln!(out, "{}", solved(&score, shown)))?;
    }
    Ok(Exit::Success)
}

impl Command {
    const WORDS: [(&str, Self); 5] = [
        ("undo", Self::Undo),
        ("hint", Self::Hint),
        ("solve", Self::Solve),
        ("q", Self::Quit),
        ("quit", Self::Quit),
    ];

    fn named(text: &str) -> Option<Self> {
        let found = Self::WORDS.into_iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        found.map(|(_, command)| command)
    }
}

/// The board, in colours that `anstream` removes where they are not wanted.
fn board(session: &Session) -> String {
    report::board(session.puzzle(), session.state(), true)
}
