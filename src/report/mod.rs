//! Results as text, tables, charts and the web page. Nothing here searches, and nothing writes to
//! a terminal. The wording is for people, and may change.

#![allow(clippy::missing_errors_doc, reason = "every error is the writer's own")]

#[cfg(feature = "host")]
pub mod assignment;
pub mod audit;
pub mod check;
pub(crate) mod colour;
pub mod comparison;
pub mod diagnostic;
pub mod figure;
pub mod grade;
pub mod list;
pub mod notebook;
pub mod page;
#[doc(hidden)]
pub mod play;
pub mod sheet;
pub mod solution;
mod svg;
pub(crate) mod table;
pub mod trace;
mod trace_cells;
pub mod verify;

use std::borrow::Cow;

use crate::engine::Stop;
pub(crate) use crate::message::counted;
use crate::message::{Mention, Message, message};
use crate::puzzle::{AnyPuzzle, AnyState};

/// `text` with its control characters spelled out, so that a file's name or a label can neither
/// send commands to a terminal nor start a line of its own.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    let spelled = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spelled).collect()
}

/// Like [`printable`], for text that is meant to have several lines.
pub(crate) fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Like [`printable`], as the content of an element of HTML or SVG.
fn markup_text(text: &str) -> String {
    // XML has no way to write the first two.
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "?");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Like [`markup_text`], for text that is meant to have several lines.
fn markup_lines(text: &str) -> String {
    text.split('\n').map(markup_text).collect::<Vec<_>>().join("\n")
}

/// The drawing of `state`, safe for a terminal, and with ANSI colours if those are wanted.
#[must_use]
pub fn board(puzzle: &AnyPuzzle, state: &AnyState, has_colour: bool) -> String {
    let text = printable_lines(&puzzle.draw(state));
    if has_colour { colour::board(&text, &puzzle.picture(state), None) } else { text }
}

/// `value` between `before` and `after`, or nothing if there is no value.
fn optional(before: &str, value: Option<impl std::fmt::Display>, after: &str) -> String {
    value.map(|value| format!("{before}{value}{after}")).unwrap_or_default()
}

/// More memory if that ran out, and otherwise more time.
fn more_of(stop: Stop) -> Message {
    match stop {
        Stop::Memory => message!["a larger ", Mention::option("max-memory")],
        _ => message!["a longer ", Mention::option("timeout")],
    }
}

/// Why no puzzle of `moves` moves was made, and what to try. It was a new puzzle or a rearranged one.
#[must_use]
pub fn not_generated(stop: Stop, moves: u32, is_new: bool) -> Message {
    let why = if stop == Stop::GaveUp { "there may be none".into() } else { stop.to_string() };
    let cause = format!("found no puzzle of {}: {why}; ", counted(moves, "move"));
    let [moves, size, nodes] = ["moves", "size", "max-nodes"].map(Mention::option);
    if stop == Stop::Memory {
        // Listing every state takes the same memory for any number of moves.
        message![cause, "try ", more_of(stop), " or a smaller puzzle"]
    } else if is_new {
        message![cause, "try fewer ", moves, ", another ", size, " or ", more_of(stop)]
    } else if stop == Stop::Nodes {
        message![
            cause,
            "without a heuristic, or with a node limit, every state is listed; try fewer ",
            moves,
            ", or raise ",
            nodes
        ]
    } else {
        message![
            cause,
            "try other ",
            moves,
            ", ",
            more_of(stop),
            ", a smaller puzzle or a better heuristic"
        ]
    }
}

/// Why a heuristic's tables were not all built, and what to try. The time or the memory ran out.
#[cfg(feature = "cli")]
pub(crate) fn not_built(stop: Stop) -> Message {
    message![format!("{stop} before all tables were built; try "), more_of(stop)]
}

/// What `write` writes, as a string.
#[allow(clippy::missing_panics_doc, reason = "writing to a vector does not fail")]
pub fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("a vector takes all that is written");
    String::from_utf8_lossy(&bytes).into_owned()
}
