//! The keywords of a call, as a request and as limits.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use puzzle_search::engine::{Algorithm, Limits};
use puzzle_search::host;
use puzzle_search::lab::compare::Experiment;
use puzzle_search::solver::{OPTIONS, Request};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::heuristic::HeuristicArg;
use crate::puzzle::Puzzle;

/// An algorithm's name and a heuristic.
pub(crate) type Method = (Option<String>, Option<HeuristicArg>);
/// Several of each.
pub(crate) type Methods = (Vec<String>, Vec<HeuristicArg>);
type Parser<T, E> = fn(&str) -> Result<T, E>;

/// The package's `Call`.
#[derive(FromPyObject)]
pub(crate) struct Call<'py> {
    /// Each as it would be typed after its flag.
    options: BTreeMap<String, String>,
    /// What to call with a line about long work, or `None`.
    pub(crate) progress: Bound<'py, PyAny>,
}

impl<'py> Call<'py> {
    pub(crate) fn py(&self) -> Python<'py> {
        self.progress.py()
    }

    pub(crate) fn request(&self, puzzle: &Puzzle, method: Method) -> PyResult<Request> {
        let (algorithm, heuristic) = method;
        let mut request = self.tuning()?;
        request.algorithm = algorithm.as_deref().map(named_algorithm).transpose()?;
        request.heuristic = heuristic.map(|heuristic| heuristic.source(puzzle)).transpose()?;
        request.check_settings_apply().map_err(exception)?;
        Ok(request)
    }

    pub(crate) fn experiment(&self, puzzle: &Puzzle, methods: Methods) -> PyResult<Experiment> {
        let algorithms = methods.0.iter().map(|name| named_algorithm(name));
        let heuristics = methods.1.into_iter().map(|heuristic| heuristic.source(puzzle));
        let mut experiment = Experiment::default();
        experiment.algorithms = algorithms.collect::<PyResult<_>>()?;
        experiment.heuristics = heuristics.collect::<PyResult<_>>()?;
        experiment.settings = self.tuning()?;
        Ok(experiment)
    }

    pub(crate) fn tuning(&self) -> PyResult<Request> {
        let mut request = Request::default();
        for option in OPTIONS {
            let Some(text) = self.options.get(option.key) else { continue };
            option.set(&mut request, text).map_err(|why| invalid(option.key, text, why))?;
        }
        request.order = self.get("order", str::parse)?.unwrap_or(false);
        request.count_range = self.get("count_range", str::parse)?.unwrap_or(false);
        Ok(request)
    }

    pub(crate) fn limits(&self) -> PyResult<Limits> {
        let threads = |text: &str| text.parse::<NonZeroUsize>().map_err(|_| "it is 1 or more");
        let nodes = |text: &str| text.parse().map_err(|_| "it is a whole number, 0 or more");
        let given = (self.get("threads", threads)?, self.get("max_memory", host::parse_size)?);
        let mut limits = match given {
            (None, None) => usual_limits(),
            (threads, memory) => host::limits(threads, memory),
        };
        if let Some(nodes) = self.get("max_nodes", nodes)? {
            limits = limits.max_nodes(nodes);
        }
        if let Some(time) = self.get("timeout", host::parse_time)? {
            limits = limits.timeout(time);
        }
        Ok(limits)
    }

    /// An option that is then no longer one of these.
    pub(crate) fn take<T>(&mut self, name: &str, parse: Parser<T, String>) -> PyResult<Option<T>> {
        let value = self.get(name, parse);
        self.options.remove(name);
        value
    }

    fn get<T, E: Display>(&self, name: &str, parse: Parser<T, E>) -> PyResult<Option<T>> {
        let parsed = |text: &String| parse(text).map_err(|why| invalid(name, text, why));
        self.options.get(name).map(parsed).transpose()
    }
}

/// The machine's limits. To measure them takes longer than a small search, so calls that are close
/// in time share them.
fn usual_limits() -> Limits {
    static LAST: Mutex<Option<(Instant, Limits)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(measured, _)| measured.elapsed() > Duration::from_secs(1));
    last.get_or_insert_with(|| (Instant::now(), host::limits(None, None))).1.clone()
}

pub(crate) fn named_algorithm(name: &str) -> PyResult<Algorithm> {
    Algorithm::from_name(name).map_err(|why| invalid("algorithm", name, why))
}

fn invalid(name: &str, text: &str, why: impl Display) -> PyErr {
    PyValueError::new_err(format!("{name} cannot be {text:?}: {why}"))
}
