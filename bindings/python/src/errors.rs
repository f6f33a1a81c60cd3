//! The library's errors as exceptions, with options written as keywords. The package raises public ones.

use puzzle_search::engine::Stop;
use puzzle_search::message::{Mention, Message};
use puzzle_search::puzzle::Error;
use puzzle_search::report::diagnostic;
use pyo3::create_exception;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

create_exception!(puzzle_search._native, Refusal, PyException, "A puzzle or a request is wrong.");
create_exception!(puzzle_search._native, Stopped, PyException, "A limit ended the work.");

pub(crate) fn exception(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Stopped(stop) => Stopped::new_err(stop.to_string()),
        Error::Request(message) if message == Stop::Unrepeatable.to_string() => {
            Refusal::new_err(format!(
                "{message}; list the same ones every time, never change a state in place, and give each class in a state __eq__ and __hash__"
            ))
        }
        error => {
            let text = diagnostic::render_with(&error, as_python);
            let text = anstream::adapter::strip_str(&text).to_string();
            Refusal::new_err(text.strip_prefix("error: ").unwrap_or(&text).to_owned())
        }
    }
}

/// The exception for a limit, with `message`.
pub(crate) fn stopped(message: &Message) -> PyErr {
    Stopped::new_err(message.worded(as_python))
}

/// Options as keywords, and a command as a function.
pub(crate) fn as_python(mention: &Mention) -> String {
    let keyword = |(name, value): &(String, Option<String>)| {
        let name = if name == "from" { "from_".to_owned() } else { name.replace('-', "_") };
        match value.as_deref() {
            None => format!("`{name}`"),
            Some("true") => format!("{name}=True"),
            Some("false") => format!("{name}=False"),
            Some(number) if number.parse::<u64>().is_ok_and(|it| it.to_string() == number) => {
                format!("{name}={number}")
            }
            Some(text) => format!("{name}='{}'", text.replace('\\', "\\\\").replace('\'', "\\'")),
        }
    };
    match mention {
        Mention::Options(all) => all.iter().map(keyword).collect::<Vec<_>>().join(", "),
        Mention::Command(name) => format!("{name}()"),
    }
}
