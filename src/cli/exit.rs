//! How a command ends.

use std::io::{self, Write};

use crate::engine::Stop;
use crate::lab::Verdict;
use crate::puzzle::{Error, InputError};
use crate::report::diagnostic;

/// The exit status. That of a batch is the greatest status of its puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Success,
    /// Proven unsolvable, or a check failed.
    Negative,
    Limit,
    Invalid,
    Interrupted,
}

/// Why a command could not go on.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Puzzle(#[from] Error),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub(super) fn usage(message: impl Into<String>) -> Self {
        Error::Request(message.into()).into()
    }
}

/// Fails with `message`, which says what is wrong with the command line.
pub(super) fn refuse<T>(message: impl Into<String>) -> Result<T, Failure> {
    Err(Failure::usage(message))
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Error::from(error).into()
    }
}

impl Exit {
    /// The exit of a command that returned `result`, whose failure is reported here.
    pub(super) fn of(result: Result<Self, Failure>) -> Self {
        let exit = match result.or_else(|failure| Self::Success.once_written(Err(failure))) {
            Ok(exit) => exit,
            Err(Failure::Puzzle(error)) => Self::reporting(&error),
            Err(failure) => Self::reporting(&Error::Request(failure.to_string())),
        };
        if super::interrupt::has_happened() { Self::Interrupted } else { exit }
    }

    /// This exit, unless the output could not be written. A user who closes a pipe has all the text
    /// that they wanted, and a failure is still one, so a command with a verdict ends through here.
    pub(super) fn once_written(
        self,
        written: Result<(), impl Into<Failure>>,
    ) -> Result<Self, Failure> {
        match written.map_err(Into::into) {
            Ok(()) => Ok(self),
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(self),
            Err(failure) => Err(failure),
        }
    }

    /// Prints `error` on standard error, and returns the exit that it calls for.
    pub(super) fn reporting(error: &Error) -> Self {
        // If this fails, there is nowhere left to say so.
        writeln!(anstream::stderr(), "{}", diagnostic::render(error)).ok();
        match error {
            Error::Stopped(Stop::Cancelled) => Self::Interrupted,
            Error::Stopped(_) => Self::Limit,
            _ => Self::Invalid,
        }
    }

    /// The exit code. After Ctrl-C on Unix this does not return: the process dies of the signal.
    pub(super) fn finish(self) -> u8 {
        if self == Self::Interrupted {
            io::stdout().flush().ok();
            super::interrupt::die_of_ctrl_c();
        }
        match self {
            Self::Success => 0,
            Self::Negative => 1,
            Self::Invalid => 2,
            Self::Limit => 3,
            Self::Interrupted => super::interrupt::EXIT_CODE,
        }
    }
}

impl From<Verdict> for Exit {
    /// A run is also cut short by a closed pipe, so only `Exit::of` says `Interrupted`.
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Solved => Self::Success,
            Verdict::Unsolvable => Self::Negative,
            Verdict::Limit | Verdict::Interrupted => Self::Limit,
            Verdict::Invalid => Self::Invalid,
        }
    }
}
