//! Calling a student's code from a search, which has no way to pass an exception up.
//!
//! The first exception is kept here, nothing more is called, and the search ends as failed. Work
//! that calls Python stays on its caller's thread. So one place for each thread is enough, even if
//! a callback starts a search: that one has raised its own exception before the callback returns.
//!
//! The command prints as it goes, so it cannot wait for the end of its work. There, and on any thread
//! with no [`raising`], an exception unwinds the stack, as an [`Error`] that has its traceback.

use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use puzzle_search::Cost;
use puzzle_search::puzzle::Error;
use pyo3::exceptions::{PyException, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyInt;

thread_local! {
    static IS_RAISING: Cell<bool> = const { Cell::new(false) };
    static HAS_FAILED: Cell<bool> = const { Cell::new(false) };
    static EXCEPTION: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// What `call` returns, or `None` if it raises or an earlier one has.
#[inline]
pub(crate) fn attempt<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
    if has_failed() {
        return None;
    }
    let keep = |error| {
        if !IS_RAISING.get() {
            resume_unwind(Box::new(Error::Request(explained(error))));
        }
        if !HAS_FAILED.replace(true) {
            EXCEPTION.set(Some(error));
        }
    };
    Python::attach(call).map_err(keep).ok()
}

#[inline]
pub(crate) fn has_failed() -> bool {
    HAS_FAILED.get()
}

/// What `work` returns, unless a callback raised in it.
pub(crate) fn raising<T>(work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    // A failed search drops its states, whose finalisers may come here again.
    let outer = (HAS_FAILED.replace(false), EXCEPTION.take(), IS_RAISING.replace(true));
    let result = catch_unwind(AssertUnwindSafe(work));
    HAS_FAILED.set(outer.0);
    IS_RAISING.set(outer.2);
    let exception = EXCEPTION.replace(outer.1);
    let result = result.unwrap_or_else(|panic| match panic.downcast::<Error>() {
        Ok(error) => Err(crate::errors::exception(*error)),
        Err(panic) => resume_unwind(panic),
    });
    exception.map_or(result, Err)
}

/// `error` with its traceback.
#[cold]
pub(crate) fn explained(error: PyErr) -> String {
    Python::attach(|py| {
        let (plain, error) = (error.to_string(), error.into_value(py));
        let text =
            py.import("puzzle_search._game").and_then(|it| it.call_method1("explained", (error,)));
        text.map_or(plain, |text| text.to_string())
    })
}

/// `error`, with a line under its traceback where Python has such lines, as it has since 3.11.
#[cold]
pub(crate) fn noted(py: Python<'_>, error: PyErr, note: impl FnOnce() -> String) -> PyErr {
    if error.is_instance_of::<PyException>(py) {
        error.value(py).call_method1("add_note", (note(),)).ok();
    }
    error
}

/// The `repr` of `value`, short enough for a message.
pub(crate) fn shown(value: &Bound<'_, PyAny>) -> String {
    const LONGEST: usize = 300;
    let text = value.repr().map_or_else(|_| format!("<{}>", type_of(value)), |r| r.to_string());
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

pub(crate) fn type_of(value: &Bound<'_, PyAny>) -> String {
    value.get_type().name().map_or_else(|_| "object".to_owned(), |name| name.to_string())
}

/// What is wrong with a cost or an estimate.
#[derive(Clone, Copy)]
pub(crate) enum Flaw {
    IsNone,
    NoNumber,
    Nan,
    Negative,
    TooLarge,
}

impl Flaw {
    pub(crate) fn exception(self, message: String) -> PyErr {
        match self {
            Self::IsNone | Self::NoNumber => PyTypeError::new_err(message),
            Self::Nan | Self::Negative | Self::TooLarge => PyValueError::new_err(message),
        }
    }
}

/// `value` as a cost or an estimate, which is `None` if it is infinite.
#[inline]
pub(crate) fn amount(value: &Bound<'_, PyAny>) -> Result<Option<f64>, Flaw> {
    // The usual number needs no `float` made of it.
    if value.is_exact_instance_of::<PyInt>()
        && let Ok(whole @ 0..) = value.extract::<i64>()
    {
        return Ok(Some(whole.to_f64()));
    }
    match value.extract::<f64>() {
        Ok(f64::INFINITY) => Ok(None),
        Ok(number) if number >= 0.0 => Ok(Some(number.abs())),
        Ok(number) if number < 0.0 => Err(Flaw::Negative),
        Ok(_) => Err(Flaw::Nan),
        Err(_) if value.is_none() => Err(Flaw::IsNone),
        Err(_) if value.is_instance_of::<PyInt>() => Err(Flaw::TooLarge),
        Err(_) => Err(Flaw::NoNumber),
    }
}
