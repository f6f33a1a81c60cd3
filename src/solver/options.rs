//! The table of options. The command line, Python, the playground and results all read it.
//!
//! To add an option, add a field to [`Method`], use it in the algorithm, and add a row here.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::engine::{Algorithm, Convention, Duplicates, FrontierKind, GoalTest, Method};
use crate::frontier::TieBreak;
use crate::puzzle::HeuristicSource;

/// One row of the table of options.
#[derive(Debug)]
#[non_exhaustive]
pub struct SearchOption {
    /// Its name in Python and in results, such as `tie_break`.
    pub key: &'static str,
    /// Its name in a menu.
    pub title: &'static str,
    /// What `--help` calls its value. It is empty for a flag, which stands for `true`.
    pub value_name: &'static str,
    /// One line of help.
    pub help: &'static str,
    /// Each value and its meaning. It is empty if the value is a number.
    pub choices: &'static [(&'static str, &'static str)],
    /// The values of a number.
    pub range: Option<RangeInclusive<f64>>,
    /// Whether that must be a whole number.
    pub is_whole: bool,
    /// Whether it can change a path or a count. Only then do results show it.
    pub changes_results: bool,
    /// What it does in a method that has its value. This is asked for any algorithm.
    pub(super) effect: fn(&Method) -> Effect,
    // These read and write its fields in `Request` and `Method`.
    parse: fn(&mut Request, &str) -> Option<()>,
    pub(crate) clear: fn(&mut Request),
    /// Its value in a request, or null.
    pub(super) given: fn(&Request) -> Value,
    pub(super) apply: fn(&Request, &mut Method),
    pub(super) value_in: fn(&Method) -> Value,
}

/// What an option does in one method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// The search uses it.
    Used,
    /// It is accepted, but changes nothing.
    Ignored,
    /// It is an error to give it.
    Refused,
}

/// Makes [`Request`] and [`OPTIONS`] from one list of rows.
macro_rules! options {
    ($($key:ident: $type:ty { help: $help:literal, $($field:ident: $value:expr,)* })*) => {
        /// How to solve a puzzle. The puzzle chooses whatever is left out.
        ///
        /// A heuristic alone means A*. An option alone means its algorithm, as a weight means weighted A*. An informed algorithm
        /// alone gets the puzzle's best heuristic, but `bidirectional` gets none. An empty request
        /// follows the puzzle's [plan](crate::puzzle::Puzzle::plan).
        #[derive(Clone, Debug, Default)]
        #[non_exhaustive]
        pub struct Request {
            /// The algorithm.
            pub algorithm: Option<Algorithm>,
            /// The heuristic.
            pub heuristic: Option<HeuristicSource>,
            $(#[doc = concat!($help, ".")] pub $key: Option<$type>,)*
            /// Whether to note the [order](super::Answer::order) of the nodes. Only one search then
            /// runs, for at most 100,000 expansions.
            pub order: bool,
            /// Whether to find the [range](super::Answer::count_range) of the nodes expanded. It is
            /// for A* and uniform cost with a consistent heuristic, and at most a million states.
            pub count_range: bool,
            /// Whether only a proven optimum is of use, so that a time limit adds no `anytime` stage.
            pub(crate) needs_proof: bool,
        }

        /// Every option of a search, apart from the algorithm, the heuristic and the limits.
        pub static OPTIONS: &[SearchOption] = &[$(SearchOption {
            key: stringify!($key),
            help: $help,
            is_whole: <$type>::IS_WHOLE,
            parse: |request, text| OptionValue::parse(text).map(|value| request.$key = Some(value)),
            clear: |request| request.$key = None,
            given: |request| request.$key.to_json(),
            apply: |request, method| method.$key = request.$key.map_or(method.$key, Into::into),
            value_in: |method| method.$key.to_json(),
            $($field: $value,)*
        }),*];
    };
}

options! {
    weight: f64 {
        help: "The weight W of wastar, which sorts by f = g + W * h",
        title: "Weight of weighted A*",
        value_name: "W",
        choices: &[],
        range: Some(1.0..=1e9),
        changes_results: true,
        effect: |method| used_if(method.algorithm == Algorithm::WeightedAStar),
    }
    depth: u32 {
        help: "The most moves on a path of dls",
        title: "Depth limit",
        value_name: "N",
        choices: &[],
        range: Some(0.0..=1e9),
        changes_results: true,
        effect: |method| used_if(method.algorithm == Algorithm::DepthLimited),
    }
    bound: f64 {
        help: "The first bound of dfbnb: it looks only for solutions that cost less",
        title: "First bound of branch and bound",
        value_name: "COST",
        choices: &[],
        range: Some(0.0..=1e15),
        changes_results: true,
        effect: |method| used_if(method.algorithm == Algorithm::BranchAndBound),
    }
    width: u32 {
        help: "The nodes that beam keeps at each depth",
        title: "Beam width",
        value_name: "K",
        choices: &[],
        range: Some(1.0..=1e9),
        changes_results: true,
        effect: |method| used_if(method.algorithm == Algorithm::Beam),
    }
    backtrack: bool {
        help: "Let hill-climbing backtrack: depth first, with the lowest estimate first",
        title: "Backtracking",
        value_name: "",
        choices: &[("false", "stop at a local minimum"), ("true", "try the other successors too")],
        range: None,
        changes_results: true,
        effect: |method| used_if(method.algorithm == Algorithm::HillClimbing),
    }
    seed: u32 {
        help: "The random seed of annealing; the same seed gives the same search",
        title: "Seed of annealing",
        value_name: "N",
        choices: &[],
        range: Some(0.0..=4_294_967_295.0),
        changes_results: true,
        effect: |method| used_if(method.algorithm.info().is_random),
    }
    temperature: f64 {
        help: "The first temperature of annealing; by default, the start's estimate",
        title: "First temperature",
        value_name: "T",
        choices: &[],
        range: Some(0.000_001..=1e15),
        changes_results: true,
        effect: |method| used_if(method.algorithm == Algorithm::Annealing),
    }
    cooling: f64 {
        help: "What annealing multiplies the temperature by after each step",
        title: "Cooling factor",
        value_name: "FACTOR",
        choices: &[],
        range: Some(0.01..=1.0),
        changes_results: true,
        effect: |method| used_if(method.algorithm == Algorithm::Annealing),
    }
    convention: Convention {
        help: "Use one course's rules, so that the counts match; other options override it",
        title: "Convention",
        value_name: "NAME",
        choices: &[
            ("aima", "aima-python, the code of Russell and Norvig"),
            ("berkeley", "Berkeley's CS188"),
            ("swarthmore", "Swarthmore's CS63 lab"),
        ],
        range: None,
        changes_results: true,
        effect: |method| used_if(method.has_frontier()),
    }
    tie_break: TieBreak {
        help: "Which node is expanded first when several have the same f",
        title: "Ties",
        value_name: "RULE",
        choices: &[
            ("low-h", "the node with the lower h, then the older node"),
            ("fifo", "the older node"),
            ("lifo", "the newer node"),
            ("name", "alphabetical order, also in BFS and DFS"),
            ("path", "alphabetical order of the whole path"),
            ("listed", "the older node; in DFS, the first successor"),
        ],
        range: None,
        changes_results: true,
        effect: |method| match method.tie_break {
            _ if method.priority().is_some() || method.needs_ranking() => Effect::Used,
            TieBreak::Listed if method.takes_first_successor_first() => Effect::Ignored,
            _ if method.has_frontier() => Effect::Ignored,
            _ => Effect::Refused,
        },
    }
    duplicates: Duplicates {
        help: "When a state that is reached again is added to the frontier",
        title: "Duplicates",
        value_name: "RULE",
        choices: &[
            ("eager", "if the new path is cheaper"),
            ("lazy", "unless the state was expanded; copies are skipped later"),
            ("no-reopen", "if the new path is cheaper, and the state was not expanded"),
            ("path", "unless the state is on the node's own path"),
            ("tree", "always (tree search)"),
        ],
        range: None,
        changes_results: true,
        effect: |method| match (method.algorithm, method.duplicates) {
            (Algorithm::Beam, Duplicates::Eager | Duplicates::Path) => Effect::Used,
            _ => used_if(method.has_frontier()),
        },
    }
    goal_test: GoalTest {
        help: "When a node is tested for the goal",
        title: "Goal test",
        value_name: "WHEN",
        choices: &[
            ("removed", "when it is removed from the frontier"),
            ("generated", "when it is generated (early goal test)"),
        ],
        range: None,
        changes_results: true,
        effect: |method| used_if(method.has_frontier()),
    }
    frontier: FrontierKind {
        help: "The priority queue; both kinds give the same order",
        title: "Priority queue",
        value_name: "KIND",
        choices: &[("heap", "for any costs"), ("buckets", "for small whole numbers only")],
        range: None,
        changes_results: false,
        effect: |method| used_if(method.has_frontier()),
    }
}

fn used_if(is_used: bool) -> Effect {
    if is_used { Effect::Used } else { Effect::Refused }
}

impl SearchOption {
    /// Its name on the command line, without the dashes before it.
    #[must_use]
    pub fn name(&self) -> String {
        self.key.replace('_', "-")
    }

    /// Its value when it is not given, as a user would type it.
    #[must_use]
    pub fn default_value(&self) -> Option<String> {
        as_text(&(self.value_in)(&Method::new(Algorithm::AStar)))
    }

    /// Gives it the value `text` in `request`.
    ///
    /// # Errors
    /// If that is not one of its values: a message that says what they are.
    pub fn set(&self, request: &mut Request, text: &str) -> Result<(), String> {
        (self.parse)(request, text).ok_or_else(|| {
            let names: Vec<_> = self.choices.iter().map(|&(name, _)| name).collect();
            match &self.range {
                Some(range) if self.is_whole => {
                    format!("it is a whole number from {} to {}", range.start(), range.end())
                }
                Some(_) => "it is a number".to_owned(),
                None => format!("it is one of {}", names.join(", ")),
            }
        })
    }

    /// What the value that `request` gives it does in `algorithm`.
    #[must_use]
    pub fn effect_on(&self, algorithm: Algorithm, request: &Request) -> Effect {
        let mut method = Method::new(algorithm);
        (self.apply)(request, &mut method);
        (self.effect)(&method)
    }
}

/// An option's value as a user would type it.
pub(super) fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Bool(flag) => Some(flag.to_string()),
        _ => value.as_f64().map(|number| number.to_string()),
    }
}

/// The type of an option's value.
trait OptionValue: Copy {
    const IS_WHOLE: bool = false;

    fn parse(text: &str) -> Option<Self>;
    fn to_json(self) -> Value;
}

impl OptionValue for f64 {
    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    /// JSON has no NaN and no infinity, so those are text.
    fn to_json(self) -> Value {
        if self.is_finite() { self.into() } else { self.to_string().into() }
    }
}

impl OptionValue for u32 {
    const IS_WHOLE: bool = true;

    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn to_json(self) -> Value {
        self.into()
    }
}

impl OptionValue for bool {
    fn parse(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn to_json(self) -> Value {
        self.into()
    }
}

impl<T: OptionValue> OptionValue for Option<T> {
    fn parse(text: &str) -> Option<Self> {
        T::parse(text).map(Some)
    }

    fn to_json(self) -> Value {
        self.map_or(Value::Null, T::to_json)
    }
}

macro_rules! named_values {
    ($($type:ty),*) => {$(
        impl OptionValue for $type {
            fn parse(text: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == text)
            }

            fn to_json(self) -> Value {
                self.name().into()
            }
        }
    )*};
}

named_values!(Convention, TieBreak, Duplicates, GoalTest, FrontierKind);
