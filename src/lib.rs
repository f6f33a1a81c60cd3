//! State-space search that a student can read, and that is quick enough for real puzzles.
//!
//! Describe a [`Problem`], guide it with a [`Heuristic`], and hand it to one of the searches in
//! [`engine`]:
//!
//! ```
#![doc = include_str!("../examples/knight.rs")]
//! ```
//!
//! | Module | Its job |
//! |---|---|
//! | [`textbook`] | BFS, A* and IDA*, each on one screen: read these first |
//! | [`problem`] | the rules, as a trait or as three closures |
//! | [`heuristic`] | estimates, and what they guarantee |
//! | [`frontier`] | the order in which nodes are examined |
//! | [`engine`] | the searches, their limits and their outcomes |
//! | [`analysis`] | whole state spaces and true distances |
//! | [`puzzle`] | what a problem adds to become a game of the `search` program |
//! | [`solver`] | solving a puzzle: options, the default method and advice |
//! | [`message`] | messages that mention options |
//! | [`lab`] | what one does with any puzzle |
//! | [`course`] | checking a student's search, and grading an assignment |
//! | [`report`] | results as text, tables, charts and a web page |
//! | [`tuning`] | optional methods for large searches |
//! | [`testkit`] | checks for a puzzle of your own |
//! | [`games`] | Rush Hour, Traffic Jam, the Fifteen Puzzle, Klotski, Sokoban, graphs, grids, and puzzles from rules |
//! | `host` | this machine's memory, cores and files; it needs the feature `host` |
//! | `cli` | the program; it needs the default feature `cli` |
//!
//! The only other crate in the API is `serde`, through which results and pictures serialise.

pub mod analysis;
#[cfg(feature = "cli")]
pub mod cli;
pub mod course;
pub mod engine;
mod error;
pub mod frontier;
pub mod games;
#[cfg(feature = "host")]
pub mod host;
mod input;
pub mod lab;
mod machine;
pub mod message;
mod model;
mod pdb;
pub mod puzzle;
mod random;
pub mod report;
pub mod solver;
pub mod testkit;
pub mod textbook;

#[doc = include_str!("../docs/tuning.md")]
pub mod tuning {}

pub use frontier::Frontier;
pub use model::{Cost, Decimal, Heuristic, Problem, Repeats, State, heuristic, problem};

/// Compiles the tutorial's code.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/adding-a-puzzle.md")]
struct Tutorial;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
