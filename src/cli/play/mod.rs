//! `search play`: what is said to the player. `dialogue` says it line by line, and `screen` in place.

mod dialogue;
mod screen;

use std::io::{self, IsTerminal, Write};

use super::app::App;
use super::args::{InputArgs, LimitArgs};
use super::exit::{Exit, Failure};
use crate::Problem;
use crate::lab::play::{Choice, Hint, Session};
use crate::report::verify::{beside_optimum, length_and_cost};
use crate::report::{self, counted, printable};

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
        let help = (shown > 0).then(|| format!(" You were shown {}.", counted(shown, "move")));
        let (length, help) = (beside_optimum(&score), help.unwrap_or_default());
        app.print(|out| writeln!(out, "Puzzle solved in {length}.{help}"))?;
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

/// Whether the moves are typed by their names, and so listed on one line.
fn are_own_keys(choices: &[Choice]) -> bool {
    choices.first().is_some_and(|choice| choice.motion.is_some() && choice.key == choice.name)
}

/// `a: car0 down` for each move, or the one line `moves: U, L`.
fn menu(session: &Session) -> Vec<String> {
    let choices = session.choices();
    if choices.is_empty() {
        return vec!["There is no legal move.".to_owned()];
    }
    if are_own_keys(&choices) {
        let names: Vec<_> = choices.iter().map(|choice| printable(&choice.name)).collect();
        return vec![format!("moves: {}", names.join(", "))];
    }
    let has_costs = !session.puzzle().has_unit_costs();
    let entry = |Choice { key, name, cost, .. }: &Choice| {
        let note = if has_costs { format!(" (cost {cost})") } else { String::new() };
        format!("{key}: {}{note}", printable(name))
    };
    choices.iter().map(entry).collect()
}

/// What to say before the first move.
fn warning(session: &Session) -> Option<String> {
    let reason = session.puzzle().why_unsolvable()?;
    Some(format!("This puzzle cannot be solved: {}.", printable(&reason)))
}

fn in_words(hint: &Hint) -> String {
    match hint {
        Hint::Route(route) => {
            let first = match route.choices.first() {
                Some(Choice { key, name, .. }) if key != name => format!("{key}: {name}"),
                other => other.map(|choice| choice.key.clone()).unwrap_or_default(),
            };
            let doubt = if route.optimal { "" } else { ", not proven shortest" };
            let rest = length_and_cost(route.choices.len(), route.cost);
            format!("Hint: {} ({rest} to go{doubt})", printable(&first))
        }
        Hint::Unsolvable => "There is no way to the goal from here.".to_owned(),
        Hint::Stopped(stop) => format!("No way to the goal was found: {stop}."),
    }
}
