//! An error in a text, and its place.

use std::fmt;

use crate::engine::Stop;
use crate::message::{Mention, Message, message};

/// The result of reading a text.
pub(crate) type Result<T, E = InputError> = std::result::Result<T, E>;

/// What is wrong with a text, and where. [`Line::error`](super::Line::error) makes one that marks
/// a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    message: Message,
    file: Option<String>,
    place: Option<Place>,
    /// The limit that ended the reading, if the text itself is not wrong.
    stop: Option<Stop>,
}

/// A part of one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line's number, from 1.
    pub line: usize,
    /// The number of the part's first character in the line, from 1.
    pub column: usize,
    /// The line, or as much of a long line as is near the part.
    pub text: String,
    /// The part, in bytes of `text`.
    pub span: std::ops::Range<usize>,
}

impl InputError {
    /// An error about the text as a whole. Say what was expected.
    pub fn new(message: impl Into<Message>) -> Self {
        Self(Box::new(Details { message: message.into(), file: None, place: None, stop: None }))
    }

    pub(super) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, name: &str) -> Self {
        self.0.file.get_or_insert_with(|| name.to_owned());
        self
    }

    /// The cause, without the file and the place.
    #[must_use]
    pub fn message(&self) -> &str {
        self.0.message.as_str()
    }

    /// The cause, with the options that it mentions.
    #[must_use]
    pub fn cause(&self) -> &Message {
        &self.0.message
    }

    pub(crate) fn stop(&self) -> Option<Stop> {
        self.0.stop
    }

    /// The file, or the option if the text was typed as an option's value.
    pub(crate) fn origin(&self) -> Option<Message> {
        let file = self.file()?;
        Some(file.strip_prefix("--").map_or(file.into(), |name| Mention::option(name).into()))
    }

    /// The file, the place and the cause.
    pub(crate) fn to_message(&self) -> Message {
        let prefix = match (self.origin(), self.place()) {
            (Some(file), Some(at)) => message![file, format!(":{}:{}: ", at.line, at.column)],
            (None, Some(at)) => format!("line {}, column {}: ", at.line, at.column).into(),
            (Some(file), None) => file.then(": "),
            (None, None) => Message::default(),
        };
        prefix.then(self.cause().clone())
    }

    /// The file that is wrong.
    #[must_use]
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// Where in the file.
    #[must_use]
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl From<Stop> for InputError {
    /// The reading was stopped. It converts to [`Error::Stopped`](crate::puzzle::Error::Stopped).
    fn from(stop: Stop) -> Self {
        let mut error = Self::new(stop.to_string());
        error.0.stop = Some(stop);
        error
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_message().fmt(f)
    }
}
