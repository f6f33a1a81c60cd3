//! What can go wrong, apart from a search's own outcome.

use crate::engine::Stop;
use crate::input::InputError;
use crate::message::Message;

/// Why a puzzle could not be worked on.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a puzzle.
    #[error(transparent)]
    Input(InputError),
    /// What was asked for does not exist, or does not suit this puzzle.
    #[error("{0}")]
    Request(String),
    /// The same, when the message mentions an option or a command.
    #[error("{0}")]
    Options(Message),
    /// An external heuristic failed.
    #[error("{0}")]
    Heuristic(String),
    /// A limit ended the work.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        error.stop().map_or(Self::Input(error), Self::Stopped)
    }
}

impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self::Options(message)
    }
}

impl Error {
    /// Whether the request was wrong: it is [`Request`](Self::Request) or [`Options`](Self::Options).
    #[must_use]
    pub fn is_bad_request(&self) -> bool {
        matches!(self, Self::Request(_) | Self::Options(_))
    }

    /// All that it says, with the options that it mentions.
    #[must_use]
    pub fn to_message(&self) -> Message {
        match self {
            Self::Input(error) => error.to_message(),
            Self::Options(message) => message.clone(),
            other => other.to_string().into(),
        }
    }
}
