//! One search, step by step, as the page reads it. It holds all that a trace says.

use ahash::AHashMap;
use serde::Serialize;

use super::TracedSearch;
use super::boards::Boards;
use super::observed::Commentary;
use crate::Decimal;
use crate::analysis::trace::{Entry, Recorder, Return};
use crate::engine::{Duplicates, Fate};
use crate::frontier::{Key, Priority, Score};
use crate::lab::Record;
use crate::puzzle::{Amount, AnyPuzzle};

/// About how many skipped successors take the room of one node.
const SKIPPED_PER_NODE: usize = 8;

/// States have the numbers of the [`Boards`], and nodes are numbered as they are made.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[expect(clippy::struct_excessive_bools, reason = "they are independent fields of the page's data")]
pub(crate) struct Recording {
    pub(crate) record: Record,
    tie_break: &'static str,
    /// Whether a state may be in the frontier more than once, and is expanded only once.
    lazy: bool,
    /// Whether the counts leave out the steps that drop a copy.
    skips_copies: bool,
    /// The rules in force, in words.
    pub(super) rules: String,
    /// The algorithm's title, and which node it expands next.
    pub(super) title: &'static str,
    next_node: String,
    /// Why it stopped, if it did.
    pub(super) cause: Option<String>,
    /// Whether the search went on after the last step that is here.
    pub(crate) cut: bool,
    pub(crate) nodes: Nodes,
    /// The states in the order in which they were first seen, by which a trace calls them.
    seen: Vec<usize>,
    /// For each step, the node that was removed.
    pub(crate) removed: Vec<usize>,
    /// For each step, how many successors were looked at.
    pub(super) generated: Vec<usize>,
    /// A letter for each successor. It is the next node if it was `a`dded, `i`mproved, `r`eopened or
    /// `c`ut off, or rejected (`x`). It is the next in `skipped` if it was `s`kipped, a `d`ead end or `t`oo expensive.
    pub(super) fates: String,
    pub(super) skipped: Vec<usize>,
    /// How many goals a bidirectional search begins from. Their nodes follow the start's.
    goals: usize,
    /// Each step at which its ends met more cheaply than before, the state and the cost.
    meetings: Vec<(usize, usize, Amount)>,
    /// Each step in which a node left the frontier without being examined, and that node.
    dropped: Vec<(usize, usize)>,
    /// Each step in which the search returned to an expanded node, that node, and whether it entered the
    /// frontier again. It is then the next node, after the successors of that step.
    returns: Vec<(usize, usize, bool)>,
    /// The steps that removed a goal.
    pub(super) solutions: Vec<usize>,
    /// Whether the search is bidirectional.
    two_frontiers: bool,
    /// Whether its f is h alone.
    by_estimate: bool,
    /// The steps that dropped a lazy copy.
    copies: Vec<usize>,
    /// For each iteration, the number of steps before it, and its bound.
    pub(super) iterations: Vec<(usize, Option<Amount>)>,
    /// The states of the solution, if they fit the page, and their pictures.
    pub(super) path: Vec<usize>,
    #[serde(rename = "film")]
    pub(super) path_pictures: Vec<usize>,
    /// The estimate of each node of a graph: `None` for a dead end, or one out of reach.
    pub(crate) estimates: Vec<Option<Amount>>,
    /// For a search that ran outside the engine.
    pub(super) commentary: Option<Commentary>,
}

#[derive(Default, Serialize)]
pub(crate) struct Nodes {
    state: Vec<usize>,
    /// The number of the move that led to it; 0 for the start.
    action: Vec<usize>,
    pub(crate) g: Vec<Amount>,
    pub(crate) h: Vec<Amount>,
    /// Of RBFS and of a bidirectional search, whose priority does not follow from those two.
    f: Option<Vec<Amount>>,
    /// Each node whose path gives it other labels than its state has, and its own picture.
    relabelled: Vec<(usize, usize)>,
    /// Those that were queued, in the order in which the frontier would give them back.
    pub(super) order: Vec<usize>,
    /// The same in the recorder's order, each with its key and its picture.
    #[serde(skip)]
    queued: Vec<(Key<Decimal>, usize, usize)>,
}

/// The names of moves, numbered from 1.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Moves {
    names: Vec<String>,
    #[serde(skip)]
    numbers: AHashMap<String, usize>,
}

impl Default for Moves {
    fn default() -> Self {
        Self { names: vec![String::new()], numbers: AHashMap::new() }
    }
}

impl Moves {
    pub(super) fn number(&mut self, name: String) -> usize {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() - 1
        })
    }
}

impl Recording {
    pub(super) fn new(search: &TracedSearch) -> Self {
        let method = &search.method;
        Self {
            tie_break: method.tie_break.name(),
            lazy: method.has_frontier() && method.duplicates == Duplicates::Lazy,
            skips_copies: method.details().skips_copies,
            rules: search.rules(),
            title: method.algorithm.info().title,
            next_node: search.next_node(),
            seen: vec![0],
            two_frontiers: method.has_two_frontiers(),
            by_estimate: method.sorts_by() == Some(Priority::Estimate),
            nodes: Nodes {
                f: (method.has_two_frontiers() || search.backs_up()).then(Vec::new),
                ..Nodes::default()
            },
            ..Self::default()
        }
    }

    /// Its size, in nodes.
    pub(super) fn weight(&self) -> usize {
        self.nodes.state.len() + self.skipped.len() / SKIPPED_PER_NODE
    }

    pub(super) fn note(
        &mut self,
        recorder: &Recorder<AnyPuzzle>,
        entry: &Entry<AnyPuzzle>,
        boards: &mut Boards,
        moves: &mut Moves,
    ) {
        let step = match entry {
            Entry::Step(step) => step,
            Entry::Began { bound } => {
                // A goal that is a dead end is seen, though it is not queued.
                let unseen = recorder.states().skip(self.seen.len());
                self.seen.extend(unseen.map(|state| boards.number(state, Some(0))));
                for (key, root) in recorder.keyed() {
                    if root.is_backward {
                        self.goals += 1;
                    } else {
                        self.iterations.push((self.removed.len(), bound.map(Amount::of)));
                    }
                    let state = self.seen[root.state];
                    self.nodes.push((state, state), 0, root.score, Some(key));
                }
                return;
            }
        };
        let (_, parent, near) = self.nodes.queued[step.node.number];
        for next in &step.successors {
            let (letter, score) = match next.fate {
                Fate::Added(score) => ('a', Some(score)),
                Fate::Improved(score) => ('i', Some(score)),
                Fate::Reopened(score) => ('r', Some(score)),
                Fate::CutOff(score) => ('c', Some(score)),
                Fate::Rejected(score) => ('x', Some(score)),
                Fate::Duplicate(_) => ('s', None),
                Fate::DeadEnd => ('d', None),
                Fate::Overflowed => ('t', None),
            };
            self.fates.push(letter);
            let numbers = match self.seen.get(next.state) {
                Some(&state) if score.is_none() => (state, state),
                _ => boards.numbers(recorder.state(next.state), near),
            };
            self.seen.extend((next.state == self.seen.len()).then_some(numbers.0));
            if let Some(score) = score {
                let action = moves.number(boards.puzzle.name_move(&next.action));
                self.nodes.push(numbers, action, score, next.key.as_ref());
            } else {
                self.skipped.push(numbers.0);
            }
        }
        let at = self.removed.len();
        for Return { expanded, node, key } in &step.returns {
            let (_, old, picture) = self.nodes.queued[expanded.number];
            self.returns.push((at, old, node.is_some()));
            if let Some(node) = node {
                let (state, action) = (self.nodes.state[old], self.nodes.action[old]);
                self.nodes.push((state, picture), action, node.score, key.as_ref());
            }
        }
        self.dropped.extend(step.dropped.iter().map(|node| (at, self.nodes.queued[node.number].1)));
        self.solutions.extend(step.is_goal.then_some(at));
        self.meetings.extend(step.meeting.map(|(state, cost)| (at, self.seen[state], short(cost))));
        self.copies.extend(step.is_copy.then_some(at));
        self.removed.push(parent);
        self.generated.push(step.successors.len());
    }

    /// Call this after the last step.
    pub(super) fn sort(&mut self) {
        let mut queued = std::mem::take(&mut self.nodes.queued);
        queued.sort_unstable();
        self.nodes.order = queued.into_iter().map(|(_, node, _)| node).collect();
    }
}

impl Nodes {
    pub(super) fn push(
        &mut self,
        (state, picture): (usize, usize),
        action: usize,
        score: Score<Decimal>,
        key: Option<&Key<Decimal>>,
    ) {
        let node = self.state.len();
        self.state.push(state);
        self.action.push(action);
        self.g.push(short(score.g));
        self.h.push(short(score.h));
        self.f.iter_mut().for_each(|all| all.push(short(score.f)));
        self.relabelled.extend((picture != state).then_some((node, picture)));
        self.queued.extend(key.map(|key| (key.clone(), node, picture)));
    }
}

/// Multiples of √2 with all their digits would double the page.
fn short(cost: Decimal) -> Amount {
    let amount = Amount::of(cost);
    match amount {
        Amount::Real(real) => Amount::Real(amount.to_string().parse().unwrap_or(real)),
        Amount::Whole(_) => amount,
    }
}
