//! BFS, A* and IDA* as a textbook prints them, with the names of Russell and Norvig, *Artificial
//! Intelligence: A Modern Approach*, chapter 3. Read these first. Each is one short file, and its
//! comment says why it is correct.
//!
//! They have no limits and no optimisations. The [`engine`](crate::engine) has both, and a test
//! checks that it finds the same paths with the same counts.
//!
//! ```
//! use puzzle_search::{heuristic::Zero, problem, textbook};
//!
//! let doubling = problem::from_fn(1, |n: &u32| [2 * n, n + 1], |&n| n == 10);
//! let answer = textbook::astar(&doubling, &Zero)?;
//! assert_eq!((answer.path.unwrap(), answer.expanded), (vec![1, 2, 4, 5, 10], 9));
//! # Ok::<(), puzzle_search::engine::Stop>(())
//! ```

mod astar;
mod bfs;
mod ida_star;
mod node;

pub use astar::astar;
pub use bfs::bfs;
pub use ida_star::ida_star;
use node::{Entry, Found, Node, expand};

/// What a search found, and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<S> {
    /// Every state from the start to a goal, or `None` if no goal can be reached.
    pub path: Option<Vec<S>>,
    /// The number of nodes that were expanded.
    pub expanded: u64,
}
