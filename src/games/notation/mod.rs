//! The notations in which people write boards, shared by all games.
//!
//! This module decides whether a line is a comment, a title or a row. `comments` removes comments,
//! `finder` collects the lines of each board with the game's `grammar`, and `extent` decides about
//! the doubtful lines. `row` splits a line into cells, `list` and `json` read Python and JSON, and
//! `labelled` is the grammar of Rush Hour and Klotski boards. Every cell keeps its place in the
//! file, so that an error can mark it.
//!
//! A *rule* is a separator line, such as `-----`. A *compact* row has no spaces between its cells.

mod board;
mod comments;
mod extent;
mod finder;
mod grammar;
mod json;
mod labelled;
mod labelled_line;
mod list;
mod role;
mod row;
mod runs;
mod splitter;
mod xml;

pub(super) use board::{Board, draw_cells, frame};
pub(super) use comments::{Comments, announced_size, is_decoration, is_rule, is_word, texts_ahead};
pub(super) use finder::{Body, Finder, Found};
pub(super) use grammar::{Beside, Fit, Grammar, Look};
pub(super) use json::{Entries, Json, Pair};
pub(super) use labelled::{LabelledBoards, PIECES_IN_JSON, Pieces};
pub(super) use labelled_line::ARROW_MARKS;
pub(super) use list::Lists;
pub(super) use role::Role;
pub(super) use row::{Cell, Row, words};
pub(super) use runs::read_runs;
pub(super) use splitter::Splitter;
pub(super) use xml::Xml;

use crate::message::{Mention, Message, message};

/// The most rows or columns of a board of vehicles, tiles or blocks.
pub(super) const MAX_SIDE: usize = 64;

/// `fault`, which is about a character that the game does not know, and how to translate it.
pub(super) fn with_symbols_advice(fault: impl Into<Message>) -> Message {
    let advice = "; to translate a file's own characters, give pairs OLD=NEW with ";
    message![fault, advice, Mention::option("symbols")]
}
