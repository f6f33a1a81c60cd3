//! The lab's dialogue: a board, a menu and a prompt, answered by a line. It works from a pipe.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use super::{Command, Ending, NO_UNDO, PROMPT, are_own_keys, board, in_words, menu, warning};
use crate::cli::app::App;
use crate::cli::exit::Failure;
use crate::cli::interrupt;
use crate::lab::play::{Hint, Route, Session};
use crate::puzzle::Context;
use crate::report::printable;

/// No more of a line than this many bytes is kept.
const LONGEST_ANSWER: u64 = 1024;
const CHOICES: &str = "Type one from the menu, or undo, hint, solve or q.";

pub(super) fn play(session: &mut Session, context: &Context, app: &App) -> Result<Ending, Failure> {
    let (mut out, mut input) = (anstream::stdout(), BufReader::new(interrupt::Stdin));
    if let Some(warning) = warning(session) {
        writeln!(out, "{warning}\n")?;
    }
    while !session.is_solved() {
        let gap = if are_own_keys(&session.choices()) { "" } else { "\n" };
        writeln!(out, "{}\n{gap}{}", board(session), menu(session).join("\n"))?;
        loop {
            if context.limits.check().is_err() {
                return Ok(Ending::Interrupted);
            }
            let Some(answer) = ask(&mut input, &mut out)? else { return Ok(Ending::Quit) };
            let reply = match Command::named(&answer) {
                Some(Command::Quit) => return Ok(Ending::Quit),
                Some(Command::Undo) if session.undo() => break,
                Some(Command::Undo) => NO_UNDO.to_owned(),
                Some(command) => match session.hint(context)? {
                    Hint::Route(route) if command == Command::Solve => {
                        app.progress.without_line(|| show(&route, session, &mut out))?;
                        return Ok(Ending::Solved(route.choices.len()));
                    }
                    hint => in_words(&hint),
                },
                None if answer.is_empty() => continue,
                None if session.choose(&answer) => break,
                None => format!("`{}` is not a move here. {CHOICES}", printable(&answer)),
            };
            app.progress.without_line(|| writeln!(out, "{reply}"))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}\n", board(session))?;
    Ok(Ending::Solved(0))
}

/// The answer to the prompt, or `None` at the end of the input. One from a pipe is echoed, so that
/// the output reads as it would on a terminal.
fn ask(input: &mut impl BufRead, out: &mut impl Write) -> Result<Option<String>, Failure> {
    let is_typed = io::stdin().is_terminal();
    write!(out, "{PROMPT}{}", if is_typed { " " } else { "" })?;
    out.flush()?;
    let mut line = Vec::new();
    let mut read = input.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut line);
    if line.len() as u64 == LONGEST_ANSWER && !line.ends_with(b"\n") {
        read = input.skip_until(b'\n');
    }
    read.map_err(|error| Failure::usage(format!("cannot read a move: {error}")))?;
    let answer = String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
    if !is_typed || line.is_empty() {
        writeln!(out, "{}", format!(" {}", printable(&answer)).trim_end())?;
    }
    Ok((!line.is_empty()).then_some(answer))
}

/// Makes each move of `route`, printing it and the board after it.
fn show(route: &Route, session: &mut Session, out: &mut impl Write) -> io::Result<()> {
    writeln!(out)?;
    for choice in &route.choices {
        session.choose(&choice.key);
        writeln!(out, "{}\n{}\n", printable(&choice.name), board(session))?;
    }
    Ok(())
}
