//! A search as the rows of a table: each removal, its successors, and the frontier that it leaves.
//!
//! A search's [events](Event) do not include its frontier. A [`Recorder`] keeps a sorted copy, by
//! giving each node that is queued a key which orders it as the real frontier does.
//!
//! ```
//! use puzzle_search::analysis::trace::{Entry, Recorder};
//! use puzzle_search::engine::{Algorithm, Event, Limits, Method};
//! use puzzle_search::{games, heuristic::Zero, puzzle::Setup};
//!
//! let text = r#"{"start": "S", "goals": ["G"], "directed": true,
//!                "edges": [["S", "G", 5], ["S", "A", 1], ["A", "G", 1]]}"#;
//! let graph = games::graph::game().parse(text, &Setup::default())?;
//! let method = Method::new(Algorithm::UniformCost);
//!
//! let mut frontiers = Vec::new();
//! let mut note = |recorder: &Recorder<_>, _: Entry<_>| {
//!     let names = recorder.frontier().map(|node| graph.draw(recorder.state(node.state)));
//!     frontiers.push(names.collect::<String>());
//! };
//! let mut recorder = Recorder::new(&graph, &method).expect("it has a frontier");
//! let observer = |event: Event<'_, _>| recorder.record(&event, &mut note);
//! method.run(&graph, &Zero, &Limits::default(), observer);
//! recorder.finish(&mut note);
//! assert_eq!(frontiers, ["S", "AG", "G", ""]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::BTreeMap;

use ahash::AHashMap;

use crate::engine::{Duplicates, Event, Fate, GoalTest, Kind, Method, Selection};
use crate::frontier::{Key, Ranking, Score};
use crate::model::cost::Ordered;
use crate::{Cost, Problem};

/// One path to a state, in the frontier.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Node<C> {
    /// Nodes are numbered from 0 as they are queued. A cheaper path makes a new node.
    pub number: usize,
    /// The number of its state; see [`Recorder::state`].
    pub state: usize,
    /// The number of the state before it on the path. The start has none.
    pub parent: Option<usize>,
    /// The moves on the path.
    pub depth: usize,
    /// Its `g`, `h` and `f`.
    pub score: Score<C>,
    /// Whether its path is from a goal, in a bidirectional search.
    pub is_backward: bool,
}

/// A part of a trace.
#[non_exhaustive]
pub enum Entry<P: Problem> {
    /// The search began, or began again, with at most the start in the frontier.
    #[non_exhaustive]
    Began {
        /// The bound of this iteration, if the search has iterations.
        bound: Option<P::Cost>,
    },
    /// A node was removed, and all its successors were looked at.
    Step(Step<P>),
}

/// One removal.
#[non_exhaustive]
pub struct Step<P: Problem> {
    /// The node that was removed.
    pub node: Node<P::Cost>,
    /// Its state, with the labels that the successors' actions refer to.
    pub state: P::State,
    /// The move that led to it.
    pub action: Option<P::Action>,
    /// Whether it is a goal. Only branch and bound then goes on.
    pub is_goal: bool,
    /// Whether it was dropped because its state had been expanded, as lazy duplicates are.
    pub is_copy: bool,
    /// Its successors, in the problem's order.
    pub successors: Vec<Successor<P>>,
    /// If the two directions of a bidirectional search met more cheaply than before: the number of the
    /// state, and the cost of the solution through it.
    pub meeting: Option<(usize, P::Cost)>,
    /// The nodes that left the frontier in this step without being examined.
    pub dropped: Vec<Node<P::Cost>>,
    /// The expanded nodes that the search [returned](Event::Returned) to, the deepest first.
    pub returns: Vec<Return<P::Cost>>,
}

/// An expanded node that the search came back to.
#[non_exhaustive]
pub struct Return<C> {
    /// The node as it was expanded.
    pub expanded: Node<C>,
    /// The node as it is in the frontier again, unless nothing is left below it.
    pub node: Option<Node<C>>,
    pub(crate) key: Option<Key<C>>,
}

/// One successor of a removed node.
#[non_exhaustive]
pub struct Successor<P: Problem> {
    /// The move that leads to it.
    pub action: P::Action,
    /// The number of its state.
    pub state: usize,
    /// What became of it.
    pub fate: Fate<P::Cost>,
    /// Its node, if it was queued.
    pub node: Option<Node<P::Cost>>,
    pub(crate) key: Option<Key<P::Cost>>,
}

/// Turns the events of one search into [entries](Entry).
pub struct Recorder<P: Problem> {
    method: Method,
    /// A search that is known to be unsolvable does not even queue its start.
    is_unsolvable: bool,
    states: Vec<Known<P>>,
    numbers: AHashMap<P::State, usize>,
    frontier: BTreeMap<Key<P::Cost>, Waiting<P>>,
    /// That of the end whose turn it is not, in a bidirectional search.
    other_frontier: BTreeMap<Key<P::Cost>, Waiting<P>>,
    is_backward: bool,
    /// Whether such a search is still listing its goals.
    is_beginning: bool,
    queued: usize,
    ranking: Ranking,
    /// For a tree search: the key of each node by its number, and the expanded nodes of its path.
    keys: Vec<Key<P::Cost>>,
    path: Vec<Waiting<P>>,
    /// The removal whose successors are still coming.
    open: Option<Step<P>>,
}

struct Known<P: Problem> {
    state: P::State,
    /// The key of its newest node, forwards and backwards.
    keys: [Option<Key<P::Cost>>; 2],
    /// Whether it was expanded, and has not been queued since.
    is_closed: bool,
}

struct Waiting<P: Problem> {
    node: Node<P::Cost>,
    action: Option<P::Action>,
}

impl<P: Problem> Recorder<P> {
    /// A recorder for one search of `problem` by `method`; `None` for `anytime`, whose beams are
    /// not taken from one frontier.
    pub fn new(problem: &P, method: &Method) -> Option<Self> {
        method.algorithm.info().next_node.is_some().then(|| Self {
            method: *method,
            is_unsolvable: method.algorithm.info().is_complete
                && problem.why_unsolvable().is_some(),
            states: Vec::new(),
            numbers: AHashMap::new(),
            frontier: BTreeMap::new(),
            other_frontier: BTreeMap::new(),
            is_backward: false,
            is_beginning: false,
            queued: 0,
            ranking: Ranking::new(
                method.order(),
                method.tie_break,
                method.takes_first_successor_first(),
            ),
            keys: Vec::new(),
            path: Vec::new(),
            open: None,
        })
    }

    /// Takes the search's next event, and calls `listener` with each entry that is now complete.
    /// During the call, the [frontier](Self::frontier) is as that entry left it.
    ///
    /// It knows no names: where ties go by them, call [`record_of`](Self::record_of).
    ///
    /// # Panics
    /// May panic if the events are not all those of one search by this recorder's method.
    pub fn record(&mut self, event: &Event<'_, P>, listener: impl FnMut(&Self, Entry<P>)) {
        self.record_with(|_| String::new(), event, listener);
    }

    /// Like [`record`](Self::record), for any tie rule. `problem` is the one that is searched.
    pub fn record_of(
        &mut self,
        problem: &P,
        event: &Event<'_, P>,
        listener: impl FnMut(&Self, Entry<P>),
    ) {
        self.record_with(|state| problem.name(state), event, listener);
    }

    fn record_with(
        &mut self,
        name: impl Fn(&P::State) -> String,
        event: &Event<'_, P>,
        mut listener: impl FnMut(&Self, Entry<P>),
    ) {
        match *event {
            Event::Started { state, h, bound } => {
                if !self.is_beginning {
                    self.finish(&mut listener);
                }
                if let Kind::Tree(..) = self.method.algorithm.kind() {
                    self.frontier.clear();
                }
                let state = self.number(state);
                let score = h.and_then(|h| Score::new(P::Cost::ZERO, h));
                if let Some(score) = score.filter(|_| !self.is_unsolvable) {
                    self.queue(state, score, None, None, name);
                }
                self.is_beginning = self.method.has_two_frontiers();
                if !self.is_beginning {
                    listener(self, Entry::Began { bound });
                }
            }
            Event::Turned { is_backward } => {
                if !(self.is_beginning && is_backward) {
                    self.finish(listener);
                }
                self.turn(is_backward);
            }
            Event::Met { state, cost } => {
                let state = self.number(state);
                self.open.iter_mut().for_each(|step| step.meeting = Some((state, cost)));
            }
            Event::Removed { state, is_goal, .. } => {
                self.finish(&mut listener);
                let Method { duplicates, goal_test, .. } = self.method;
                let has_rules = self.method.has_frontier();
                // A goal that was tested as it was generated does not wait for its turn.
                let next = if is_goal && has_rules && goal_test == GoalTest::Generated {
                    let key = self.key(self.numbers[state]).cloned();
                    key.and_then(|key| self.frontier.remove_entry(&key))
                } else {
                    self.frontier.pop_first()
                };
                let (key, Waiting { node, action }) =
                    next.expect("only a frontier node is removed");
                self.ranking.remove(key);
                let was_closed = std::mem::replace(&mut self.states[node.state].is_closed, true);
                let is_copy = was_closed && has_rules && duplicates == Duplicates::Lazy;
                if let Kind::Tree(..) = self.method.algorithm.kind() {
                    self.path.truncate(node.depth);
                    self.path.push(Waiting { node, action: action.clone() });
                }
                self.open = Some(Step {
                    node,
                    state: state.clone(),
                    action,
                    is_goal,
                    is_copy,
                    successors: Vec::new(),
                    meeting: None,
                    dropped: Vec::new(),
                    returns: Vec::new(),
                });
            }
            Event::Generated { action, state, fate } => {
                self.add_successor(action, state, fate, name);
            }
            Event::Dropped { number, .. } => {
                if let (Some(step), Some(gone)) =
                    (&mut self.open, self.frontier.remove(&self.keys[number]))
                {
                    step.dropped.push(gone.node);
                }
            }
            Event::Returned { f, .. } => self.add_return(f),
            Event::Improved { .. } => {}
        }
    }

    /// Calls `listener` with the last step, which no event completes. Call it after the search.
    pub fn finish(&mut self, mut listener: impl FnMut(&Self, Entry<P>)) {
        if std::mem::take(&mut self.is_beginning) {
            self.turn(false);
            listener(self, Entry::Began { bound: None });
        }
        if let Some(step) = self.open.take() {
            listener(self, Entry::Step(step));
        }
    }

    fn turn(&mut self, is_backward: bool) {
        if std::mem::replace(&mut self.is_backward, is_backward) != is_backward {
            std::mem::swap(&mut self.frontier, &mut self.other_frontier);
        }
    }

    fn key(&self, state: usize) -> Option<&Key<P::Cost>> {
        self.states[state].keys[usize::from(self.is_backward)].as_ref()
    }

    /// The frontier, with the next to be removed first. Of a bidirectional search they are those of
    /// the direction that has just had its turn.
    #[must_use]
    pub fn frontier(&self) -> impl ExactSizeIterator<Item = &Node<P::Cost>> {
        self.frontier.values().map(|waiting| &waiting.node)
    }

    /// The state of that number, with the labels of its newest node. States are numbered from 0 as
    /// they are first seen.
    ///
    /// # Panics
    /// If no state has that number.
    #[must_use]
    pub fn state(&self, number: usize) -> &P::State {
        &self.states[number].state
    }

    pub(crate) fn states(&self) -> impl Iterator<Item = &P::State> {
        self.states.iter().map(|known| &known.state)
    }

    fn add_successor(
        &mut self,
        action: &P::Action,
        state: &P::State,
        fate: Fate<P::Cost>,
        name: impl Fn(&P::State) -> String,
    ) {
        let Some(mut step) = self.open.take() else { return };
        let (reached, state) = (state, self.number(state));
        if !matches!(fate, Fate::Duplicate(_)) {
            self.states[state].state.clone_from(reached);
        }
        if let (Fate::Improved(_), Some(key)) =
            (fate, &self.states[state].keys[usize::from(self.is_backward)])
        {
            self.frontier.remove(key);
        }
        let node = match fate {
            Fate::Added(score) | Fate::Improved(score) | Fate::Reopened(score) => {
                Some(self.queue(state, score, Some(&step.node), Some(action.clone()), name))
            }
            _ => None,
        };
        let key = node.and_then(|_| self.key(state).cloned());
        step.successors.push(Successor { action: action.clone(), state, fate, node, key });
        self.open = Some(step);
    }

    /// Queues the last node of the path again, with `f`.
    fn add_return(&mut self, f: Option<P::Cost>) {
        let Some(Waiting { node: expanded, action }) = self.path.pop() else { return };
        let node = f.map(|f| Node {
            number: self.queued,
            score: Score { f, ..expanded.score },
            ..expanded
        });
        let key = node.map(|node| self.insert(node, action, true, |_| String::new()));
        self.open
            .iter_mut()
            .for_each(|step| step.returns.push(Return { expanded, node, key: key.clone() }));
    }

    fn number(&mut self, state: &P::State) -> usize {
        *self.numbers.entry(state.clone()).or_insert_with(|| {
            self.states.push(Known { state: state.clone(), keys: [None, None], is_closed: false });
            self.states.len() - 1
        })
    }

    fn queue(
        &mut self,
        state: usize,
        score: Score<P::Cost>,
        parent: Option<&Node<P::Cost>>,
        action: Option<P::Action>,
        name: impl Fn(&P::State) -> String,
    ) -> Node<P::Cost> {
        let (depth, parent) = (parent.map_or(0, |it| it.depth + 1), parent.map(|it| it.state));
        let (number, is_backward) = (self.queued, self.is_backward);
        let node = Node { number, state, parent, depth, score, is_backward };
        self.insert(node, action, false, name);
        node
    }

    fn insert(
        &mut self,
        node: Node<P::Cost>,
        action: Option<P::Action>,
        has_returned: bool,
        name: impl Fn(&P::State) -> String,
    ) -> Key<P::Cost> {
        let known = &mut self.states[node.state];
        let key = if let Kind::Tree(selection, priority) = self.method.algorithm.kind() {
            let value = priority.exact(node.score).unwrap_or(P::Cost::ZERO);
            let (depth, number) = (node.depth as u64, node.number as u64);
            let turn = if has_returned { (1 << 31) - number } else { (1 << 31) + number };
            let (first, last) = match selection {
                Selection::Deepest => (!depth, turn),
                Selection::Shallowest => (depth, turn),
                Selection::All => (0, (!depth << 32) | turn),
            };
            let is_by_name = selection == Selection::Shallowest && self.method.takes_names();
            let names = Vec::from_iter(is_by_name.then(|| name(&known.state).into()));
            self.keys.push((first, [Ordered(value); 2], names, last));
            self.keys[node.number].clone()
        } else {
            self.ranking.key(node.score, || name(&known.state))
        };
        self.queued += 1;
        (known.keys[usize::from(self.is_backward)], known.is_closed) = (Some(key.clone()), false);
        self.frontier.insert(key.clone(), Waiting { node, action });
        key
    }

    /// The frontier nodes of both directions as they were queued, each with its key.
    #[allow(clippy::type_complexity, reason = "it is a list of pairs")]
    pub(crate) fn keyed(&self) -> Vec<(&Key<P::Cost>, &Node<P::Cost>)> {
        let all = self.frontier.iter().chain(&self.other_frontier);
        let mut all: Vec<_> = all.map(|(key, waiting)| (key, &waiting.node)).collect();
        all.sort_by_key(|(_, node)| node.number);
        all
    }
}
