//! The table of algorithms. The command line, Python, the playground and the tests all read it.
//!
//! To add an algorithm, write its file in `engine`, and add a row here.

use std::fmt;

use super::Method;
use crate::engine::{
    self, Annealing, Beam, Deepening, DepthLimited, Duplicates, Limits, Observer, Outcome, Search,
    TwoFrontiers,
};
use crate::frontier::Priority;
use crate::model::{Heuristic, Problem};

/// One row of the table of algorithms.
#[derive(Debug)]
#[non_exhaustive]
pub struct AlgorithmInfo {
    /// Its name on the command line, in Python and in results.
    pub name: &'static str,
    /// Its name in a menu or a heading.
    pub title: &'static str,
    /// What books and other libraries call it. For each of these, an error suggests `name`.
    pub other_names: &'static [&'static str],
    /// One line on what it is and what it guarantees.
    pub about: &'static str,
    /// Which heuristics it takes.
    pub heuristic: HeuristicUse,
    /// Whether the problem must have [`goals`](Problem::goals) and `predecessors`.
    pub needs_goals: bool,
    /// Whether it always finds a solution of a finite problem that has one, if it has the time and memory.
    pub is_complete: bool,
    /// Whether it makes random choices, so that nobody can predict its next node.
    pub is_random: bool,
    /// Which node it expands next, for a trace. It is `None` if the algorithm cannot be traced.
    pub next_node: Option<&'static str>,
    kind: Kind,
}

/// Which heuristics an algorithm takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeuristicUse {
    /// None: the algorithm is uninformed.
    None,
    /// Any. By default it gets the puzzle's best.
    Any,
    /// Only one that is known to be consistent. By default it gets none.
    Consistent,
}

/// Where an algorithm keeps its nodes. This decides which options it takes, and how it is traced.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    /// The best-first loop, with a FIFO queue.
    Queue,
    /// The best-first loop, with a LIFO queue.
    Stack,
    /// The best-first loop, with a priority queue.
    Priority(fn(&Method) -> Priority),
    /// A recursive depth-first search.
    Recursive,
    /// One priority queue for each direction.
    TwoFrontiers,
    /// A search with a frontier of its own, which it orders by the selection and then by the priority.
    Tree(Selection, Priority),
    /// Anything else. It takes none of the options of a frontier.
    Other,
}

/// Which nodes of the frontier a [`Kind::Tree`] chooses from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Selection {
    Deepest,
    Shallowest,
    /// All of them. A tie goes to the deepest, and then to the one that was backed up last.
    All,
}

/// Makes the enum, the table and the dispatch from one list of rows. After `=>`, a row makes its
/// search from the method, the problem and the heuristic. A row without that runs the best-first loop.
macro_rules! algorithms {
    ($($variant:ident { about: $about:literal, $($field:ident: $value:expr,)* }
       $(=> |$method:pat_param, $problem:ident, $heuristic:pat_param| $search:expr)?;)*) => {
        /// The algorithms. Each one's function in [`engine`] says what it guarantees, and why.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Algorithm {
            $(#[doc = concat!($about, ".")] $variant,)*
        }

        impl Algorithm {
            /// Every algorithm.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its row in the table.
            #[must_use]
            pub fn info(self) -> &'static AlgorithmInfo {
                const TABLE: &[AlgorithmInfo] =
                    &[$(AlgorithmInfo { about: $about, $($field: $value,)* ..DEFAULTS }),*];
                &TABLE[self as usize]
            }
        }

        impl Method {
            /// Runs the algorithm's search. For an uninformed algorithm, `heuristic` must be zero.
            pub(super) fn dispatch<P: Problem>(
                &self,
                problem: &P,
                heuristic: impl Heuristic<P>,
                limits: &Limits,
                observer: impl Observer<P>,
            ) -> Outcome<P> {
                match self.algorithm {
                    $($(Algorithm::$variant => {
                        let ($method, $problem, $heuristic) = (self, problem, heuristic);
                        $search.limits(limits).observer(observer).run()
                    })?)*
                    _ => self.best_first(problem, &heuristic, limits, observer),
                }
            }
        }
    };
}

/// The fields that a row leaves out.
const DEFAULTS: AlgorithmInfo = AlgorithmInfo {
    name: "",
    title: "",
    other_names: &[],
    about: "",
    heuristic: HeuristicUse::None,
    needs_goals: false,
    is_complete: true,
    is_random: false,
    next_node: None,
    kind: Kind::Other,
};

algorithms! {
    Bfs {
        about: "Breadth-first search: finds a solution with the fewest moves",
        name: "bfs",
        title: "BFS",
        other_names: &["breadth-first"],
        next_node: Some("the oldest node is next, and f = g"),
        kind: Kind::Queue,
    };
    Dfs {
        about: "Depth-first search: finds some solution, if the state space is finite",
        name: "dfs",
        title: "DFS",
        other_names: &["depth-first"],
        next_node: Some("the newest node is next, and f = g"),
        kind: Kind::Stack,
    };
    IterativeDeepening {
        about: "Iterative deepening: finds a solution with the fewest moves, in little memory",
        name: "iddfs",
        title: "Iterative deepening",
        other_names: &["ids", "dfid", "idfs", "id"],
        next_node: Some("depth first, while the depth f = g is within the bound"),
        kind: Kind::Recursive,
    } => |_, problem, heuristic| Search::new(problem, heuristic, Deepening { by_depth: true });
    UniformCost {
        about: "Uniform-cost search: finds a cheapest solution",
        name: "ucs",
        title: "Uniform cost",
        other_names: &["dijkstra"],
        next_node: Some("the lowest f = g is next"),
        kind: Kind::Priority(|_| Priority::Cost),
    };
    Greedy {
        about: "Greedy best-first search: finds some solution, often quickly",
        name: "greedy",
        title: "Greedy",
        other_names: &["gbfs", "greedy-best-first", "best-first"],
        heuristic: HeuristicUse::Any,
        next_node: Some("the lowest f = h is next"),
        kind: Kind::Priority(|_| Priority::Estimate),
    };
    AStar {
        about: "A*: finds a cheapest solution, if the heuristic is admissible",
        name: "astar",
        title: "A*",
        heuristic: HeuristicUse::Any,
        next_node: Some("the lowest f = g + h is next"),
        kind: Kind::Priority(|_| Priority::Total),
    };
    WeightedAStar {
        about: "Weighted A*: costs at most the weight times the optimum, if the heuristic is admissible",
        name: "wastar",
        title: "Weighted A*",
        other_names: &["wa*", "weighted"],
        heuristic: HeuristicUse::Any,
        next_node: Some("the lowest f = g + W * h is next"),
        kind: Kind::Priority(|method| Priority::Weighted(method.weight)),
    };
    IdaStar {
        about: "IDA*: finds a cheapest solution in little memory, if the heuristic is admissible",
        name: "idastar",
        title: "IDA*",
        other_names: &["ida", "iterative-deepening-a*"],
        heuristic: HeuristicUse::Any,
        next_node: Some("depth first, while f = g + h is within the bound"),
        kind: Kind::Recursive,
    } => |_, problem, heuristic| engine::ida_star(problem, heuristic);
    Anytime {
        about: "Anytime search: finds better and better solutions until the time limit (10 s by default)",
        name: "anytime",
        title: "Anytime",
        heuristic: HeuristicUse::Any,
    } => |_, problem, heuristic| engine::anytime(problem, heuristic);
    Bidirectional {
        about: "Bidirectional search: finds a cheapest solution, if the problem lists its goals and predecessors",
        name: "bidirectional",
        title: "Bidirectional",
        other_names: &["bidi", "bibfs", "bds", "bae*"],
        heuristic: HeuristicUse::Consistent,
        needs_goals: true,
        next_node: Some(
            "in each direction, the lowest f = g + h + (g - h') is next, where h' estimates the cost back to where that direction began",
        ),
        kind: Kind::TwoFrontiers,
    } => |method, problem, heuristic| Search::new(problem, heuristic, TwoFrontiers { is_blind: method.is_blind });
    DepthLimited {
        about: "Depth-limited search: finds some solution, if one is within the depth limit",
        name: "dls",
        title: "Depth-limited",
        is_complete: false,
        next_node: Some("depth first, while the depth f = g is within the limit"),
        kind: Kind::Tree(Selection::Deepest, Priority::Cost),
    } => |method, problem, heuristic| Search::new(problem, heuristic, DepthLimited { depth: method.depth });
    Rbfs {
        about: "Recursive best-first search: finds a cheapest solution in little memory, if the heuristic is admissible",
        name: "rbfs",
        title: "RBFS",
        other_names: &["recursive-best-first"],
        heuristic: HeuristicUse::Any,
        next_node: Some("the lowest f is next, where f is g + h, or the parent's f or a backed-up value if that is higher"),
        kind: Kind::Tree(Selection::All, Priority::Total),
    } => |_, problem, heuristic| engine::rbfs(problem, heuristic);
    BranchAndBound {
        about: "Depth-first branch and bound: finds a cheapest solution, if the heuristic is admissible",
        name: "dfbnb",
        title: "Branch and bound",
        other_names: &["bnb", "dfbb", "depth-first-branch-and-bound"],
        heuristic: HeuristicUse::Any,
        next_node: Some("depth first and the lowest f = g + h first, while f is below the cost of the best solution"),
        kind: Kind::Tree(Selection::Deepest, Priority::Total),
    } => |method, problem, heuristic| engine::branch_and_bound(problem, heuristic).bound(method.bound.unwrap_or(f64::INFINITY));
    Beam {
        about: "Beam search: keeps the lowest estimates of each depth, and may miss every solution",
        name: "beam",
        title: "Beam",
        heuristic: HeuristicUse::Any,
        is_complete: false,
        next_node: Some("one depth after another and the lowest f = h first, with at most K nodes of each depth"),
        kind: Kind::Tree(Selection::Shallowest, Priority::Estimate),
    } => |method, problem, heuristic| Search::new(problem, heuristic, Beam {
        width: method.width,
        is_by_name: method.takes_names(),
        checks_only_path: method.duplicates == Duplicates::Path,
    });
    HillClimbing {
        about: "Hill climbing: moves to the lowest estimate, and may stop at a local minimum",
        name: "hill-climbing",
        title: "Hill climbing",
        other_names: &["hc", "hill", "steepest-ascent", "steepest-descent"],
        heuristic: HeuristicUse::Any,
        is_complete: false,
        next_node: Some("the successor with the lowest f = h is next, if that is lower than the node's own h"),
        kind: Kind::Tree(Selection::Deepest, Priority::Estimate),
    } => |method, problem, heuristic| engine::hill_climbing(problem, heuristic).backtrack(method.backtrack);
    Annealing {
        about: "Simulated annealing: moves at random, and less and less often to a higher estimate",
        name: "annealing",
        title: "Simulated annealing",
        other_names: &["sa"],
        heuristic: HeuristicUse::Any,
        is_complete: false,
        is_random: true,
        next_node: Some("a random successor is next, unless its f = h is higher and it is rejected by chance"),
        kind: Kind::Tree(Selection::Deepest, Priority::Estimate),
    } => |method, problem, heuristic| Search::new(problem, heuristic, Annealing {
        seed: method.seed.into(),
        temperature: method.temperature,
        cooling: method.cooling,
    });
}

impl Algorithm {
    /// Its name on the command line and in results.
    #[must_use]
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// The algorithm called `name`, in which `_` may stand for `-`.
    ///
    /// # Errors
    /// If there is none: a message that suggests the nearest name, or else lists them all.
    pub fn from_name(name: &str) -> Result<Self, String> {
        if let Some(&found) = Self::ALL.iter().find(|one| one.name() == name.replace('_', "-")) {
            return Ok(found);
        }
        let letters = |name: &str| {
            let name = name.to_lowercase().replace('*', "star").replace("search", "");
            name.replace(|letter: char| !letter.is_alphanumeric(), "")
        };
        let likeness = Self::ALL.iter().flat_map(|&one| {
            let AlgorithmInfo { name: own, title, other_names, .. } = one.info();
            let known = [own, title].into_iter().chain(*other_names);
            known.map(move |known| (strsim::jaro(&letters(known), &letters(name)), one))
        });
        if let Some((0.8.., nearest)) = likeness.max_by(|one, other| one.0.total_cmp(&other.0)) {
            return Err(format!("did you mean `{nearest}`?"));
        }
        let names: Vec<_> = Self::ALL.iter().map(|one| one.name()).collect();
        Err(format!("it is one of {}", names.join(", ")))
    }

    /// Whether it uses a heuristic.
    #[must_use]
    pub fn is_informed(self) -> bool {
        self.info().heuristic != HeuristicUse::None
    }

    pub(crate) fn kind(self) -> Kind {
        self.info().kind
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
