//! The game on a terminal: redrawn in place, with one key for a move.

use std::collections::VecDeque;
use std::time::Duration;

use crossterm::event::KeyCode;

use super::{Command, Ending, NO_UNDO, PROMPT, in_words, menu, warning};
use crate::cli::exit::Failure;
use crate::cli::terminal::{Input, Terminal};
use crate::lab::play::{Choice, Hint, Route, Session};
use crate::puzzle::{Context, Direction, Motion};
use crate::report::{self, colour, printable};

/// The lines of a frame besides the board and the menu.
const OTHER_LINES: usize = 5;
/// How long each board of a solution is shown.
const PACE: Duration = Duration::from_millis(400);
/// How often to look up from the keys, for a search that has ended or a signal.
const GLANCE: Duration = Duration::from_millis(20);

struct Screen<'a> {
    terminal: Terminal,
    session: &'a mut Session,
    /// It reports no progress, which would spoil the frame.
    context: Context,
    /// The beginning of a word, or of a key of several letters.
    typed: String,
    notice: String,
    /// The label of the piece that the arrows push, where there are several.
    picked: Option<String>,
    /// Keys that were pressed during a search.
    waiting: VecDeque<KeyCode>,
}

/// The terminal, if there is one with room for the board.
pub(super) fn open_for(session: &Session) -> Option<Terminal> {
    let (drawing, (cols, rows)) = (session.puzzle().draw(session.state()), Terminal::size());
    let fits = drawing.lines().count() + OTHER_LINES < rows
        && drawing.lines().all(|line| line.chars().count() <= cols);
    (fits && !session.is_solved()).then(Terminal::open).flatten()
}

pub(super) fn play(
    terminal: Terminal,
    session: &mut Session,
    context: &Context,
) -> Result<Ending, Failure> {
    let context = context.with_limits(context.limits.clone().on_progress(|_| {}));
    let (typed, notice) = (String::new(), warning(session).unwrap_or_default());
    let picked = session.pieces().into_iter().next();
    let waiting = VecDeque::new();
    let mut screen = Screen { terminal, session, context, typed, notice, picked, waiting };
    while !screen.session.is_solved() {
        screen.draw()?;
        let Some(key) = screen.next_key()? else { return Ok(Ending::Interrupted) };
        // A word acts on its last letter, so the Enter after it must not wipe the answer.
        if key != KeyCode::Enter {
            screen.notice.clear();
        }
        match screen.press(key) {
            None => {}
            Some(Command::Quit) => return Ok(Ending::Quit),
            Some(Command::Undo) if screen.session.undo() => {}
            Some(Command::Undo) => NO_UNDO.clone_into(&mut screen.notice),
            Some(command) => match screen.think()? {
                Hint::Route(route) if command == Command::Solve => {
                    if let Some(ending) = screen.show(&route)? {
                        return Ok(ending);
                    }
                }
                hint => screen.notice = in_words(&hint),
            },
        }
    }
    Ok(Ending::Solved(0))
}

impl Screen<'_> {
    fn draw(&self) -> Result<(), Failure> {
        let (puzzle, state) = (self.session.puzzle(), self.session.state());
        let board = report::board(puzzle, state, false);
        let board = colour::board(&board, &puzzle.picture(state), self.picked.as_deref());
        let mut lines: Vec<_> = board.lines().map(str::to_owned).collect();
        let room = Terminal::size().1.saturating_sub(lines.len() + OTHER_LINES);
        let has_arrows = Direction::ALL.into_iter().any(|way| self.arrow(way).is_some());
        let arrows = match &self.picked {
            Some(label) => format!("arrows push {}   Tab picks   ", printable(label)),
            None => if has_arrows { "arrows move   " } else { "" }.to_owned(),
        };
        let moves = self.session.moves();
        lines.push(String::new());
        lines.extend(in_columns(&menu(self.session), room));
        let status = format!("Moves: {moves}   {arrows}Backspace undo   ? hint   ! solve");
        let prompt = format!("{PROMPT} {}", self.typed);
        lines.extend([String::new(), status, self.notice.clone(), prompt]);
        Ok(self.terminal.draw(&lines)?)
    }

    /// Waits for a key. `None` means that the game was interrupted.
    fn next_key(&mut self) -> Result<Option<KeyCode>, Failure> {
        while self.context.limits.check().is_ok() {
            let pressed = self.waiting.pop_front().map(Input::Key);
            let input = if pressed.is_some() { pressed } else { Terminal::input(GLANCE)? };
            match input {
                Some(Input::Key(key)) => return Ok(Some(key)),
                Some(Input::Interrupt) => break,
                Some(Input::Resize) => self.draw()?,
                None => {}
            }
        }
        Ok(None)
    }

    /// Makes the move that `key` completes, or returns the command.
    fn press(&mut self, key: KeyCode) -> Option<Command> {
        let typed = std::mem::take(&mut self.typed);
        let direction = match key {
            KeyCode::Char('?') => return Some(Command::Hint),
            KeyCode::Char('!') => return Some(Command::Solve),
            KeyCode::Tab | KeyCode::BackTab => return self.pick_next(key == KeyCode::Tab),
            KeyCode::Char(mark) if !mark.is_lowercase() && self.pick_by(mark) => return None,
            KeyCode::Char(letter) => return self.type_letter(&typed, letter.to_ascii_lowercase()),
            KeyCode::Backspace => return typed.is_empty().then_some(Command::Undo),
            KeyCode::Enter if !typed.is_empty() => {
                self.choose(&typed);
                return None;
            }
            KeyCode::Up => Direction::Up,
            KeyCode::Down => Direction::Down,
            KeyCode::Left => Direction::Left,
            KeyCode::Right => Direction::Right,
            _ => return None,
        };
        match (self.arrow(direction), &self.picked) {
            (Some(choice), _) => self.choose(&choice.key),
            (None, Some(label)) if self.session.push(label, direction) => {}
            (None, Some(label)) => {
                self.notice = format!("{} cannot go {}.", printable(label), direction.name());
            }
            (None, None) => self.refuse(direction.name()),
        }
        None
    }

    /// The pieces in turn, from the one after that which is picked, and round to it.
    fn others(&self) -> Vec<String> {
        let mut pieces = self.session.pieces();
        let at = pieces.iter().position(|label| Some(label) == self.picked.as_ref());
        pieces.rotate_left(at.map_or(0, |at| at + 1));
        pieces
    }

    fn pick_next(&mut self, forwards: bool) -> Option<Command> {
        let mut others = self.others().into_iter();
        let next = if forwards { others.next() } else { others.nth_back(1) };
        self.picked = next.or(self.picked.take());
        None
    }

    /// Picks the next piece whose label begins with `mark`, if there is one.
    fn pick_by(&mut self, mark: char) -> bool {
        let found = self.others().into_iter().find(|label| label.starts_with(mark));
        found.map(|label| self.picked = Some(label)).is_some()
    }

    /// A key acts as soon as no longer one begins with it. A letter that is no key may begin a word.
    fn type_letter(&mut self, before: &str, letter: char) -> Option<Command> {
        let text = format!("{before}{letter}");
        let keys = self.session.choices().into_iter().map(|choice| choice.key.to_lowercase());
        let keys: Vec<_> = keys.filter(|key| key.starts_with(&text)).collect();
        let begins_word = Command::WORDS.iter().any(|(word, _)| word.starts_with(&text));
        if let Some(command) = Command::named(&text) {
            return Some(command);
        } else if keys == [&*text] {
            self.choose(&text);
        } else if !keys.is_empty() || begins_word {
            self.typed = text;
        } else if before.is_empty() {
            self.refuse(&text);
        } else {
            return self.type_letter("", letter);
        }
        None
    }

    /// The move that an arrow key makes, where only one thing moves.
    fn arrow(&self, direction: Direction) -> Option<Choice> {
        let motion = Some(Motion::new(None, direction, 1));
        self.session.choices().into_iter().find(|choice| choice.motion == motion)
    }

    fn choose(&mut self, key: &str) {
        if !self.session.choose(key) {
            self.refuse(key);
        }
    }

    fn refuse(&mut self, key: &str) {
        self.notice = format!("`{}` is not a move here.", printable(key));
    }

    /// Finds a hint on another thread, so that this one can hear Ctrl-C.
    fn think(&mut self) -> Result<Hint, Failure> {
        "Thinking...".clone_into(&mut self.notice);
        self.draw()?;
        let Self { session, context, waiting, .. } = self;
        std::thread::scope(|scope| {
            let search = scope.spawn(|| session.hint(context));
            while !search.is_finished() {
                match Terminal::input(GLANCE) {
                    Ok(Some(Input::Key(key))) => waiting.push_back(key),
                    Ok(Some(Input::Interrupt)) | Err(_) => context.limits.cancel.cancel(),
                    Ok(_) => {}
                }
            }
            Ok(search.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
        })
    }

    /// Plays `route` board by board. `None` means that the player took over again.
    fn show(&mut self, route: &Route) -> Result<Option<Ending>, Failure> {
        self.waiting.clear();
        for choice in &route.choices {
            self.notice = format!("Next: {}. Press Space to take over.", printable(&choice.name));
            self.draw()?;
            match Terminal::input(PACE)? {
                Some(Input::Interrupt) => return Ok(Some(Ending::Interrupted)),
                _ if self.context.limits.check().is_err() => return Ok(Some(Ending::Interrupted)),
                Some(Input::Key(KeyCode::Char('q'))) => return Ok(Some(Ending::Quit)),
                Some(Input::Key(KeyCode::Char(' ') | KeyCode::Esc)) => {
                    self.notice.clear();
                    return Ok(None);
                }
                _ => self.choose(&choice.key),
            }
        }
        Ok(Some(Ending::Solved(route.choices.len())))
    }
}

/// `entries` in as few columns as make them fit in `rows` lines.
fn in_columns(entries: &[String], rows: usize) -> Vec<String> {
    let rows = entries.len().div_ceil(entries.len().div_ceil(rows.max(1)).max(1));
    let width = entries.iter().map(|entry| entry.chars().count()).max().unwrap_or(0);
    let line = |row| {
        let cells = entries.iter().skip(row).step_by(rows).map(|entry| format!("{entry:width$}"));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    (0..rows).map(line).collect()
}
