//! The lines of a trace, as plain data.

use serde::Serialize;

use super::{Detail, TracedSearch};
use crate::analysis::trace::{Entry, Node, Recorder, Successor as Child};
use crate::engine::{Algorithm, Fate};
use crate::puzzle::{Amount, AnyPuzzle, AnyState};
use crate::{Decimal, Problem};

/// One line of a trace, as `--format json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "nearly every line is a step")]
pub enum Line {
    /// The search began, or began again.
    #[non_exhaustive]
    Start {
        /// The number of the iteration, from 1.
        iteration: u64,
        /// Its bound, if the algorithm has one.
        bound: Option<Amount>,
        /// The start, unless it is a dead end.
        #[serde(flatten)]
        outlook: Outlook,
    },
    /// A node was removed.
    Step(Row),
}

/// One removal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The number of removals so far, this one included.
    pub step: u64,
    /// The node that was removed.
    #[serde(flatten)]
    pub removed: Scored,
    /// The name of the state before it. The start has none.
    pub parent: Option<String>,
    /// The move from that state.
    #[serde(rename = "move")]
    pub action: Option<String>,
    /// Whether it is a goal.
    pub goal: bool,
    /// Whether it is a lazy copy of a state that was expanded already, and so was dropped.
    pub copy: bool,
    /// Of a bidirectional search: whether the step belongs to the backward search. The
    /// frontier is then that search's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backward: Option<bool>,
    /// Where the two searches met in this step, if that was cheaper than before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meeting: Option<Meeting>,
    /// Its board, if the [`Detail`] asks for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
    /// Its successors, in the game's order.
    pub successors: Vec<Successor>,
    /// The nodes that left the frontier in this step without being examined.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<Scored>,
    /// Of RBFS: the values that it backed up after this step, the deepest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub backed_up: Vec<BackedUp>,
    /// The frontier after this step.
    #[serde(flatten)]
    pub outlook: Outlook,
}

/// A node to which RBFS gave the lowest `f` of the successors that it forgot.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BackedUp {
    /// Its name.
    pub node: String,
    /// That value; `None` for infinity, if it has no successors left.
    pub f: Option<Amount>,
}

/// A state that the forward and the backward search have both reached.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Meeting {
    /// Its name.
    pub node: String,
    /// The cost of the solution through it.
    pub cost: Amount,
}

/// The frontier.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outlook {
    /// How many there are.
    pub frontier_size: usize,
    /// As many as the [`Detail`] asks for, the next to be removed first.
    pub frontier: Vec<Scored>,
}

/// A node and its numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scored {
    /// The name of its state: a graph's own, `r2c5` for a cell, and otherwise `s0`, `s1`...
    pub node: String,
    /// The state itself.
    #[serde(skip)]
    pub state: AnyState,
    #[serde(skip)]
    pub(super) depth: usize,
    /// The cost of its path; for iterative deepening and depth-limited search, the depth.
    pub g: Amount,
    /// Its estimate; 0 for an uninformed algorithm.
    pub h: Amount,
    /// `g + h`; but `h` for greedy, beam and local search, `g + weight × h` for weighted A*, the stored
    /// value for RBFS, and for a bidirectional search its priority.
    pub f: Amount,
}

/// One successor of a removed node. It has those numbers that the search computed.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Successor {
    /// The name of its state.
    pub node: String,
    /// The state itself.
    #[serde(skip)]
    pub state: AnyState,
    /// The move that leads to it.
    #[serde(rename = "move")]
    pub action: String,
    /// `added`, `improved`, `reopened`, `cut_off`, `rejected`, `duplicate`, `dead_end` or `overflowed`; see
    /// [`Fate`].
    pub fate: &'static str,
    /// See [`Scored::g`].
    pub g: Option<Amount>,
    /// See [`Scored::h`].
    pub h: Option<Amount>,
    /// See [`Scored::f`].
    pub f: Option<Amount>,
}

/// Turns a recorder's entries into lines, with the puzzle's names for states and moves.
pub(crate) struct LineBuilder<'a> {
    puzzle: &'a AnyPuzzle,
    search: &'a TracedSearch,
    detail: Detail,
    pub(crate) has_places: bool,
    iterations: u64,
    steps: u64,
}

impl<'a> LineBuilder<'a> {
    pub(crate) fn new(puzzle: &'a AnyPuzzle, search: &'a TracedSearch, detail: Detail) -> Self {
        let has_places = puzzle.own_name(&puzzle.start()).is_some();
        Self { puzzle, search, detail, has_places, iterations: 0, steps: 0 }
    }

    pub(crate) fn line(&mut self, recorder: &Recorder<AnyPuzzle>, entry: Entry<AnyPuzzle>) -> Line {
        let listed = recorder.frontier().take(self.detail.frontier.unwrap_or(usize::MAX));
        let outlook = Outlook {
            frontier_size: recorder.frontier().len(),
            frontier: listed.map(|node| self.scored(recorder, node)).collect(),
        };
        let step = match entry {
            Entry::Step(step) => step,
            Entry::Began { bound } => {
                self.iterations += 1;
                // The limit of depth-limited search is in the caption.
                let bound =
                    bound.filter(|_| self.search.method.algorithm != Algorithm::DepthLimited);
                let (iteration, bound) = (self.iterations, bound.map(Amount::of));
                return Line::Start { iteration, bound, outlook };
            }
        };
        self.steps += 1;
        let meeting =
            |(at, cost)| Meeting { node: self.name(recorder, at), cost: Amount::of(cost) };
        let backed_up = step.returns.iter().filter(|_| self.search.backs_up()).map(|it| BackedUp {
            node: self.name(recorder, it.expanded.state),
            f: it.node.map(|node| Amount::of(node.score.f)),
        });
        Line::Step(Row {
            backed_up: backed_up.collect(),
            dropped: step.dropped.iter().map(|node| self.scored(recorder, node)).collect(),
            step: self.steps,
            removed: Scored { state: step.state.clone(), ..self.scored(recorder, &step.node) },
            parent: step.node.parent.map(|parent| self.name(recorder, parent)),
            action: step.action.map(|action| self.puzzle.name_move(&action)),
            goal: step.is_goal,
            copy: step.is_copy,
            backward: self.search.method.has_two_frontiers().then_some(step.node.is_backward),
            meeting: step.meeting.map(meeting),
            board: self.detail.boards.then(|| self.puzzle.draw(&step.state)),
            successors: step.successors.iter().map(|next| self.successor(recorder, next)).collect(),
            outlook,
        })
    }

    pub(crate) fn name(&self, recorder: &Recorder<AnyPuzzle>, state: usize) -> String {
        let place = self.has_places.then(|| self.puzzle.own_name(recorder.state(state)));
        place.flatten().unwrap_or_else(|| format!("s{state}"))
    }

    fn scored(&self, recorder: &Recorder<AnyPuzzle>, node: &Node<Decimal>) -> Scored {
        let (g, h) = (Amount::of(node.score.g), Amount::of(node.score.h));
        let state = recorder.state(node.state).clone();
        Scored {
            node: self.name(recorder, node.state),
            state,
            depth: node.depth,
            g,
            h,
            f: self.search.f(node.score),
        }
    }

    fn successor(&self, recorder: &Recorder<AnyPuzzle>, next: &Child<AnyPuzzle>) -> Successor {
        let (fate, g, score) = match next.fate {
            Fate::Added(score) => ("added", Some(score.g), Some(score)),
            Fate::Improved(score) => ("improved", Some(score.g), Some(score)),
            Fate::Reopened(score) => ("reopened", Some(score.g), Some(score)),
            Fate::CutOff(score) => ("cut_off", Some(score.g), Some(score)),
            Fate::Rejected(score) => ("rejected", Some(score.g), Some(score)),
            Fate::Duplicate(g) => ("duplicate", Some(g), None),
            Fate::DeadEnd => ("dead_end", None, None),
            Fate::Overflowed => ("overflowed", None, None),
        };
        Successor {
            node: self.name(recorder, next.state),
            state: recorder.state(next.state).clone(),
            action: self.puzzle.name_move(&next.action),
            fate,
            g: g.map(Amount::of),
            h: score.map(|score| Amount::of(score.h)),
            f: score.map(|score| self.search.f(score)),
        }
    }
}
