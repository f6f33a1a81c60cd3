//! A puzzle that is given only by its rules. The heuristic and the method are derived from them.
//!
//! A state is a list of values. A [`Rule`] tests some places, and then sets, copies or changes some.
//!
//! ```
//! use puzzle_search::games::rules::{Goal, Rule, Rules};
//! use puzzle_search::puzzle::{AnyPuzzle, Context, Request};
//!
//! let flip = |k| (0..k).fold(Rule::new(format!("flip {k}")), |rule, i| rule.copy(i, k - 1 - i));
//! let pancakes = Rules::new([3, 1, 4, 0, 2], [Goal::state(0..5)], (2..=5).map(flip))?;
//!
//! let answer = AnyPuzzle::from(pancakes).solve(&Request::default(), &Context::default())?;
//! let solution = answer.outcome.solution().unwrap();
//! assert!(solution.optimal && solution.actions.len() == 5);
//! # Ok::<(), puzzle_search::puzzle::Error>(())
//! ```
//!
//! | File | Its job |
//! |---|---|
//! | `builder.rs`, `psvn.rs` | rules in code, and in a file |
//! | `operator.rs`, `system.rs` | rules as numbers |
//! | `problem.rs`, `matcher.rs`, `vector.rs` | successors |
//! | `backward.rs`, `pruning.rs`, `parity.rs` | predecessors, move pruning, and a test for no solution |
//! | `auto/` | the heuristic [`Auto`] |

mod auto;
mod backward;
mod builder;
mod matcher;
mod operator;
mod parity;
mod problem;
mod pruning;
mod psvn;
mod puzzle;
mod system;
mod vector;

pub use auto::Auto;
pub use builder::{Goal, Place, Rule};
pub use problem::Rules;
pub use psvn::psvn;
pub use vector::Wide;
