//! The whole terminal, borrowed: single keys in, frames out, and given back however the game ends.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use crossterm::cursor::{MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};

pub(super) struct Terminal {
    has_colour: bool,
}

pub(super) enum Input {
    Key(KeyCode),
    /// Ctrl-C, which is no signal while the terminal is borrowed.
    Interrupt,
    Resize,
}

impl Terminal {
    /// `None` if the output is not a terminal that can redraw.
    pub(super) fn open() -> Option<Self> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if is_dumb || !io::stdout().is_terminal() {
            return None;
        }
        terminal::enable_raw_mode().ok()?;
        let borrowed = Self { has_colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never };
        // A panic's message must come after the screen is given back, or it would vanish with it.
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        execute!(io::stdout(), EnterAlternateScreen, terminal::DisableLineWrap).ok()?;
        Some(borrowed)
    }

    /// Its columns and rows.
    pub(super) fn size() -> (usize, usize) {
        let (cols, rows) = terminal::size().unwrap_or_default();
        (cols.into(), rows.into())
    }

    /// Replaces the screen with as many of the last `lines` as fit, and leaves the cursor after them.
    pub(super) fn draw(&self, lines: &[String]) -> io::Result<()> {
        let mut frame = Vec::new();
        for (line, row) in lines[lines.len().saturating_sub(Self::size().1)..].iter().zip(0..) {
            let plain = anstream::adapter::strip_str(line).to_string();
            let line = if self.has_colour { line } else { &plain };
            queue!(frame, MoveTo(0, row), Clear(ClearType::UntilNewLine), Print(line))?;
        }
        queue!(frame, Clear(ClearType::FromCursorDown))?;
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }

    /// What the player does within `time`, if anything.
    pub(super) fn input(time: Duration) -> io::Result<Option<Input>> {
        let end = Instant::now() + time;
        while event::poll(end.saturating_duration_since(Instant::now()))? {
            let Some(input) = meaning(&event::read()?) else { continue };
            if matches!(input, Input::Interrupt) {
                super::interrupt::note_key();
            }
            return Ok(Some(input));
        }
        Ok(None)
    }
}

/// Windows also reports each key's release, and reports `AltGr` as Ctrl with Alt.
fn meaning(event: &Event) -> Option<Input> {
    let both = KeyModifiers::CONTROL | KeyModifiers::ALT;
    match event {
        Event::Key(key) if key.is_release() => None,
        Event::Key(key) if key.modifiers & both == KeyModifiers::CONTROL => match key.code {
            KeyCode::Char('c') => Some(Input::Interrupt),
            KeyCode::Char('d') => Some(Input::Key(KeyCode::Char('q'))),
            // Some terminals send these for Backspace and Enter.
            KeyCode::Char('h') => Some(Input::Key(KeyCode::Backspace)),
            KeyCode::Char('j') => Some(Input::Key(KeyCode::Enter)),
            _ => None,
        },
        Event::Key(key) => Some(Input::Key(key.code)),
        Event::Resize(..) => Some(Input::Resize),
        _ => None,
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // If the terminal is gone, there is nothing left to restore.
        execute!(io::stdout(), terminal::EnableLineWrap, LeaveAlternateScreen, Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

#[test]
fn a_key_counts_once_and_also_with_alt_gr() {
    use event::KeyEventKind::{Press, Release};
    let key = |modifiers, kind| {
        meaning(&Event::Key(event::KeyEvent::new_with_kind(KeyCode::Char('?'), modifiers, kind)))
    };
    assert!(key(KeyModifiers::NONE, Release).is_none());
    assert!(key(KeyModifiers::CONTROL, Press).is_none());
    assert!(key(KeyModifiers::CONTROL | KeyModifiers::ALT, Press).is_some());
}
