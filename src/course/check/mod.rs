//! Checking a search that a student wrote in Python, and naming its bug.
//!
//! The search runs on small graphs that record what it expands. Each expansion is judged by what the
//! algorithm allows, so any rule for ties and for repeated states passes. See `docs/checking.md`.
//!
//! | File | Its job |
//! |---|---|
//! | `suite` | the steps of one check |
//! | `samples`, `graph`, `rules` | the graphs, and which are fair to an algorithm |
//! | `run`, `process` | calling the student's code |
//! | `judge`, `order` | whether one run is right |
//! | `bug`, `diagnosis`, `priorities` | the likely bug |
//! | `shrink`, `evidence`, `findings`, `replay` | showing it |
//! | `rushhour` | the Rush Hour assignment, which is judged by what it prints |

mod bug;
mod conventions;
mod diagnosis;
mod evidence;
mod findings;
mod graph;
mod judge;
mod order;
mod priorities;
mod process;
mod replay;
mod rules;
mod run;
mod rushhour;
mod samples;
mod shrink;
mod suite;

use std::time::Duration;

pub use self::findings::{Fault, Kind, Report, Status, Waiting};
pub use self::process::check_file;
#[cfg(feature = "host")]
pub(crate) use self::process::check_function;
pub use self::rules::ALGORITHMS;
use self::rules::Rules;
use self::run::Session;
pub use self::rushhour::Count;
use self::suite::Suite;
use crate::engine::{Algorithm, Duplicates};
use crate::message::{Mention, Message, message};
use crate::puzzle::{Context, Error};

/// The time of one check, unless another is given.
const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// The share of the time that the student's code gets. The rest is for starting Python and reporting.
const STUDENTS_SHARE: f64 = 0.75;

/// Gives a question to `probe.py`, waits at most so long, and returns its answer. It fails with
/// [`Stop::Time`](crate::engine::Stop::Time) if none comes, and with [`Error::Heuristic`] if Python ends.
#[doc(hidden)]
pub type Student<'a> = dyn FnMut(&str, Duration) -> Result<String, Error> + 'a;

/// What a search should be.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Wanted {
    /// One of [`ALGORITHMS`].
    pub algorithm: Algorithm,
    /// With `Tree`, the search need not end on a cycle. Every other rule is always accepted.
    pub duplicates: Option<Duplicates>,
    /// Whether it is given only graphs that have a solution.
    pub is_solvable: bool,
    /// Whether it is the Rush Hour assignment's `rushhour(heuristic, rows)`.
    pub is_rushhour: bool,
    /// Whether that is called only with heuristic 0.
    pub(crate) skips_own_heuristic: bool,
    /// The time of the whole check: by default 2 s.
    pub time: Duration,
}

impl Wanted {
    /// The search called `function`, which should be `algorithm`. It is the Rush Hour assignment if
    /// it or the `game` is called `rushhour`, and then needs no algorithm.
    ///
    /// # Errors
    /// If the algorithm is missing, or it or the game cannot be checked.
    pub fn new(
        function: &str,
        algorithm: Option<Algorithm>,
        game: Option<&str>,
    ) -> Result<Self, Error> {
        let is_rushhour = game.unwrap_or(function) == "rushhour";
        let names = || Message::join(ALGORITHMS.map(Algorithm::name), ", ");
        let fault = match algorithm.or(is_rushhour.then_some(Algorithm::AStar)) {
            _ if !is_rushhour && game.is_some_and(|game| game != "graph") => message![
                "a search is checked on graphs, so leave out ",
                Mention::option("game"),
                "; only the Rush Hour assignment has the game rushhour"
            ],
            None => message![
                "give the ",
                Mention::option("algorithm"),
                " that the search should be: ",
                names()
            ],
            Some(other) if is_rushhour && other != Algorithm::AStar => {
                format!("the Rush Hour assignment is astar, not {other}").into()
            }
            Some(algorithm) if ALGORITHMS.contains(&algorithm) => {
                return Ok(Self {
                    algorithm,
                    duplicates: None,
                    is_solvable: false,
                    is_rushhour,
                    skips_own_heuristic: false,
                    time: DEFAULT_TIME,
                });
            }
            Some(other) => message![format!("{other} cannot be checked; these can: "), names()],
        };
        Err(fault.into())
    }
}

/// Checks the search that `student` runs.
///
/// # Errors
/// If it is cancelled. Nothing that the student's code does is an error.
#[doc(hidden)]
pub fn check<'a>(
    student: &'a mut Student<'a>,
    wanted: &Wanted,
    context: &Context,
) -> Result<Report, Error> {
    let session = Session::new(student, wanted.time.mul_f64(STUDENTS_SHARE));
    if wanted.is_rushhour {
        return rushhour::check(session, wanted, context);
    }
    let allows_tree_search = wanted.duplicates == Some(Duplicates::Tree);
    Suite::check(
        session,
        Rules {
            algorithm: wanted.algorithm,
            allows_tree_search,
            is_solvable: wanted.is_solvable,
            has_unit_costs: false,
        },
        context,
    )
}
