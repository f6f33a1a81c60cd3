//! `puzzle_search._native`: Python values in, Python values out. The package beside this folder
//! is the public interface, and `_native.pyi` there says what each function takes.
//!
//! Results cross as the JSON that the command prints, with their states beside it.

#![allow(clippy::needless_pass_by_value, reason = "PyO3 passes arguments by value")]

mod call;
mod callback;
mod course;
mod errors;
mod game;
mod heuristic;
mod patterns;
mod play;
mod problem;
mod puzzle;
mod running;
mod solving;
mod teaching;

use std::sync::LazyLock;

use puzzle_search::puzzle::Catalog;
use pyo3::prelude::*;

static CATALOG: LazyLock<Catalog> =
    LazyLock::new(|| puzzle_search::games::catalog().with_loader(game::load));

/// The compiled part of `puzzle_search`. Nothing in it is public.
#[pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use puzzle_search::engine::Algorithm;
    use puzzle_search::solver::{OPTIONS, SearchOption};
    use pyo3::prelude::*;

    use crate::CATALOG;
    #[pymodule_export]
    use crate::course::{check, check_file, framed, grade_assignment, student_modules};
    #[pymodule_export]
    use crate::errors::{Refusal, Stopped};
    #[pymodule_export]
    use crate::game::check_game;
    #[pymodule_export]
    use crate::patterns::{Patterns, patterns};
    #[pymodule_export]
    use crate::play::Session;
    #[pymodule_export]
    use crate::puzzle::{Puzzle, own, read, rules};
    #[pymodule_export]
    use crate::solving::{
        Replay, Route, compare, draw_solution, k_shortest_paths, solve, tabulate,
    };
    #[pymodule_export]
    use crate::teaching::{
        audit, draw, generate, grade, mark_order, rearrange, trace, verify_steps, verify_text, view,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Nothing is public, so there is no `__all__`.
    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.delattr("__all__")
    }

    type Names = Vec<&'static str>;

    /// Each game's name, description, heuristics and options.
    #[pyfunction]
    fn games() -> Vec<(&'static str, &'static str, Names, Names)> {
        let games = CATALOG.games().iter().map(|game| {
            let heuristics = game.heuristics().iter().map(|info| info.name).collect();
            let options = game.options().iter().map(|option| option.name).collect();
            (game.name(), game.about(), heuristics, options)
        });
        games.collect()
    }

    /// Each algorithm's name, its description, and whether it takes a heuristic.
    #[pyfunction]
    fn algorithms() -> Vec<(&'static str, &'static str, bool)> {
        Algorithm::ALL.iter().map(|one| (one.name(), one.info().about, one.is_informed())).collect()
    }

    type Choices = Vec<(&'static str, &'static str)>;

    /// Each search option's key, help, default and choices, and whether results show it.
    #[pyfunction]
    fn options() -> Vec<(&'static str, &'static str, Option<String>, Choices, bool)> {
        let row = |it: &SearchOption| {
            // A flag is True or False.
            let is_flag = it.value_name.is_empty();
            let choices = if is_flag { Vec::new() } else { it.choices.to_vec() };
            (it.key, it.help, it.default_value().filter(|_| !is_flag), choices, it.changes_results)
        };
        OPTIONS.iter().map(row).collect()
    }

    /// Writes a file whole, or leaves it as it was.
    #[pyfunction]
    fn save(py: Python<'_>, path: PathBuf, content: &[u8]) -> std::io::Result<()> {
        py.detach(|| puzzle_search::host::save(&path, content)).map_err(|error| {
            std::io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
        })
    }

    /// Sets the Python that runs a function in a file.
    #[pyfunction]
    fn prefer_python(program: &Bound<'_, PyAny>) {
        if let Some(program) = program.extract::<String>().ok().filter(|name| !name.is_empty()) {
            puzzle_search::lab::prefer_python(program);
        }
    }

    /// Runs the `search` command, and returns its exit code.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| puzzle_search::cli::run(CATALOG.clone(), arguments))
    }
}
