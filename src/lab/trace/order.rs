//! Checking the order in which a student says that a search examines nodes.

use std::cmp::Ordering;

use serde::Serialize;

use super::line::LineBuilder;
use super::order_text::read_order;
use super::{Detail, Line, Row, Scored, TracedSearch};
use crate::analysis::trace::Entry;
use crate::engine::{
    Algorithm, Convention, Duplicates, Fate, GoalTest, Kind, Method, Selection, Status, Stop,
};
use crate::frontier::TieBreak;
use crate::message::Mention;
use crate::puzzle::{AnyPuzzle, Context, Error, Input, Request, Scenery};

/// Where states have no list of names, an answer is spelled as this many first steps are.
const NAMES_LEARNT: usize = 1000;

/// The result of checking an order, as `verify --order --format json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Marking {
    /// Whether it is the order under the rules in force.
    pub correct: bool,
    /// The first step, from 1, that is wrong, missing or too many.
    pub first_wrong: Option<usize>,
    /// The node that the answer has at that step.
    pub given: Option<String>,
    /// The node that the search examines then.
    pub expected: Option<String>,
    /// For people: why.
    pub reason: Option<String>,
    /// Each convention, and each set of rules, under which the answer is right, as its options.
    /// Those nearest the rules in force come first.
    pub matches: Vec<String>,
    /// The same as data.
    #[serde(skip)]
    pub matching_options: Vec<Mention>,
    /// The method, and the rules in force.
    pub method: String,
}

/// Checks `answer`, a line such as `S A D G`, against the search that `request` names. As for a
/// trace, an empty request means A* with the puzzle's teaching heuristic.
///
/// # Errors
/// As [`trace`](super::trace), if `answer` names no node, and if time or memory runs out.
pub fn mark_order(
    puzzle: &AnyPuzzle,
    request: &Request,
    answer: Input,
    context: &Context,
) -> Result<Marking, Error> {
    let marker = Marker::new(puzzle, request, context)?;
    let known = match &marker.nodes[..] {
        [] => &marker.order(&marker.search.method, NAMES_LEARNT)?,
        nodes => nodes,
    };
    let answer = read_order(answer, known, &marker.places)?;
    // One step more than the answer shows whether the search goes on.
    marker.mark(&answer, answer.len() + 1)
}

/// Like [`mark_order`], for the first nodes of an order that may go on.
///
/// # Errors
/// As [`trace`](super::trace), and if time or memory runs out.
pub fn mark_beginning(
    puzzle: &AnyPuzzle,
    request: &Request,
    names: &[String],
    context: &Context,
) -> Result<Marking, Error> {
    Marker::new(puzzle, request, context)?.mark(names, names.len())
}

struct Marker<'a> {
    puzzle: &'a AnyPuzzle,
    search: TracedSearch,
    context: &'a Context,
    /// The names of all nodes, if it is a graph and they are its states.
    nodes: Vec<String>,
    /// The same names, if its states also have places to visit.
    places: Vec<String>,
}

/// A search before one of its steps.
struct Before {
    frontier: Vec<Scored>,
    /// The names of the nodes that it has given up, each with how.
    dropped: Vec<(String, &'static str)>,
    /// That step, unless the search has ended.
    due: Option<Row>,
}

impl<'a> Marker<'a> {
    fn new(puzzle: &'a AnyPuzzle, request: &Request, context: &'a Context) -> Result<Self, Error> {
        let (nodes, places) = match puzzle.scenery() {
            Some(Scenery::Graph { names, .. }) if puzzle.visits_nodes() => (Vec::new(), names),
            Some(Scenery::Graph { names, .. }) => (names, Vec::new()),
            _ => Default::default(),
        };
        Ok(Self { puzzle, search: TracedSearch::new(puzzle, request)?, context, nodes, places })
    }

    /// Limits that allow so many `steps`. Lazy copies are none.
    fn within(&self, method: &Method, steps: usize) -> Context {
        let share = if method.duplicates == Duplicates::Lazy { 200 } else { 1 };
        self.context.with_limits(self.context.limits.clone().max_nodes(steps as u64 * share))
    }

    /// The first `steps` nodes that `method` examines.
    fn order(&self, method: &Method, steps: usize) -> Result<Vec<String>, Error> {
        let mut request = Request { order: true, ..self.search.request.clone() };
        (request.tie_break, request.duplicates) = (Some(method.tie_break), Some(method.duplicates));
        (request.goal_test, request.convention) = (Some(method.goal_test), method.convention);
        let found = self.puzzle.solve(&request, &self.within(method, steps))?;
        match found.outcome.status {
            Status::Stopped(stop @ (Stop::Time | Stop::Memory | Stop::Cancelled)) => {
                Err(stop.into())
            }
            _ => Ok(found.order.into_iter().flatten().take(steps).collect()),
        }
    }

    /// Most rules differ from an answer early, and some take much memory to follow far.
    fn gives(&self, method: &Method, answer: &[String], steps: usize) -> Result<bool, Error> {
        for part in [30, 300].into_iter().filter(|&part| part < steps).chain([steps]) {
            match self.order(method, part) {
                Ok(order) if order == answer[..part.min(answer.len())] => {}
                Ok(_) | Err(Error::Stopped(Stop::Memory)) => return Ok(false),
                Err(error) => return Err(error),
            }
        }
        Ok(true)
    }

    /// Compares `answer` with the first `steps` of the search.
    fn mark(&self, answer: &[String], steps: usize) -> Result<Marking, Error> {
        let key = self.order(&self.search.method, steps)?;
        let mut matches = Vec::new();
        for (options, method) in variants(&self.search.method) {
            matches.extend(self.gives(&method, answer, steps)?.then_some(options));
        }
        let wrong = (0..answer.len().max(key.len())).find(|&at| answer.get(at) != key.get(at));
        let reason = wrong.map(|at| self.explain(answer, at, steps));
        Ok(Marking {
            correct: wrong.is_none(),
            first_wrong: wrong.map(|at| at + 1),
            given: wrong.and_then(|at| answer.get(at).cloned()),
            expected: wrong.and_then(|at| key.get(at).cloned()),
            reason: reason.transpose()?,
            matches: matches.iter().map(ToString::to_string).collect(),
            matching_options: matches,
            method: self.search.caption(),
        })
    }

    /// Why `answer` is wrong at the step `at`, from 0.
    fn explain(&self, answer: &[String], at: usize, steps: usize) -> Result<String, Error> {
        let (method, done) = (&self.search.method, &answer[..at]);
        let Before { frontier, dropped, due } = self.before_step(at, steps)?;
        let Some(due) = due else { return Ok("the search ends before this step".to_owned()) };
        let Scored { node: next, f, .. } = &due.removed;
        let Some(given) = answer.get(at) else {
            let what = if due.goal { "the goal must be listed too" } else { "the search goes on" };
            return Ok(format!("{what}, and {next} is next"));
        };
        let is_unknown = !self.nodes.is_empty() && !self.nodes.contains(given);
        let again = |what| format!("{given} was expanded already, and {what}");
        Ok(match frontier.iter().find(|node| node.node == *given) {
            _ if is_unknown => format!("there is no node {given}"),
            _ if method.has_two_frontiers() => {
                let end = if due.backward == Some(true) { "goal" } else { "start" };
                let turn = format!("it is the turn of the search from the {end}");
                format!("{turn}, and {next} is first there, with f = {f}")
            }
            _ if due.goal && method.goal_test == GoalTest::Generated => {
                format!("the search ends as soon as it generates the goal, {next}")
            }
            Some(_) if method.duplicates == Duplicates::Lazy && done.contains(given) => {
                again("its copy is dropped without being listed")
            }
            Some(queued) => why_later(method, queued, &due.removed),
            None if let Some((_, how)) = dropped.iter().rfind(|(name, _)| name == given) => {
                format!("{given} was {how}")
            }
            None if done.contains(given) => again("is not in the frontier again"),
            None => format!("{given} is not in the frontier yet"),
        })
    }

    /// The search once `done` nodes are examined.
    fn before_step(&self, done: usize, steps: usize) -> Result<Before, Error> {
        let mut builder = LineBuilder::new(self.puzzle, &self.search, Detail::default());
        let (mut examined, mut frontier, mut next) = (0, Vec::new(), None);
        let (context, mut dropped) = (self.within(&self.search.method, steps), Vec::new());
        self.search.follow(self.puzzle, &context, |recorder, entry| {
            examined += usize::from(matches!(&entry, Entry::Step(step) if !step.is_copy));
            if let (Entry::Step(step), true) = (&entry, examined <= done) {
                let how = if step.returns.is_empty() {
                    "dropped from the frontier"
                } else {
                    "forgotten when its parent was backed up"
                };
                let cut_off =
                    step.successors.iter().filter(|next| matches!(next.fate, Fate::CutOff(_)));
                let cut_off = cut_off.map(|next| (next.state, "cut off"));
                let all = cut_off.chain(step.dropped.iter().map(|node| (node.state, how)));
                dropped.extend(all.map(|(state, how)| (builder.name(recorder, state), how)));
            }
            match (examined >= done).then(|| builder.line(recorder, entry)) {
                Some(Line::Step(row)) if examined > done => next = Some(row),
                // For a student who names the next node, a copy that is about to be dropped is still in the frontier.
                Some(Line::Step(Row { copy: true, .. })) | None => {}
                Some(Line::Step(Row { outlook, .. }) | Line::Start { outlook, .. }) => {
                    frontier = outlook.frontier;
                }
            }
            next.is_none()
        })?;
        Ok(Before { frontier, dropped, due: next })
    }
}

/// Why `due` is removed before `given`, though both are in the frontier.
fn why_later(method: &Method, given: &Scored, due: &Scored) -> String {
    let (next, other, f) = (&due.node, &given.node, due.f);
    let is_by_name = method.tie_break.is_by_name();
    let order = if is_by_name { "in the order of their names" } else { "in the puzzle's order" };
    if method.algorithm == Algorithm::Bfs {
        format!("{next} entered the frontier earlier than {other}; successors are added {order}")
    } else if method.algorithm == Algorithm::Dfs && !method.takes_first_successor_first() {
        format!("{next} entered the frontier after {other}, and the newest node is next")
    } else if let Kind::Tree(selection, _) = method.algorithm.kind() {
        let (its_f, is_rbfs) = (given.f, selection == Selection::All);
        match given.depth.cmp(&due.depth) {
            _ if f.to_f64() < its_f.to_f64() && (is_rbfs || given.depth == due.depth) => {
                format!(
                    "{other} is in the frontier with f = {its_f}, but {next} has the lower f = {f}"
                )
            }
            Ordering::Less if is_rbfs => {
                format!("{other} and {next} tie at f = {f}, and {next} is deeper")
            }
            Ordering::Less => format!(
                "the search expands the deepest node first, and {next} is deeper than {other}"
            ),
            Ordering::Greater => format!(
                "the search expands one depth after another, and {other} is deeper than {next}"
            ),
            Ordering::Equal if is_rbfs => format!(
                "{other} and {next} tie at f = {f}, and {next} was backed up later or comes first {order}"
            ),
            Ordering::Equal => {
                format!("{other} and {next} tie at f = {f}, and {next} comes first {order}")
            }
        }
    } else if method.priority().is_none() {
        let rule = "the search expands the deepest node first";
        format!("{rule}, and takes successors {order}, so {next} comes before {other}")
    } else if f != given.f {
        format!("{other} is in the frontier with f = {}, but {next} has the lower f = {f}", given.f)
    } else {
        let tie = match method.tie_break {
            TieBreak::LowH if due.h != given.h => "has the lower h",
            TieBreak::Lifo => "entered the frontier later",
            TieBreak::Name => "comes first by name",
            TieBreak::Path => "has the path that comes first by name",
            _ => "entered the frontier earlier",
        };
        format!("{other} and {next} tie at f = {f}, and {next} {tie}")
    }
}

/// The same algorithm under each convention, and then under each set of rules.
fn variants(in_force: &Method) -> Vec<(Mention, Method)> {
    if in_force.has_two_frontiers() || in_force.algorithm.info().is_random {
        return Vec::new();
    }
    if !in_force.has_frontier() {
        let by_name = Method { tie_break: TieBreak::Name, ..*in_force };
        let on_path = Method { duplicates: Duplicates::Path, ..*in_force };
        let on_path = (in_force.algorithm == Algorithm::Beam)
            .then(|| (Mention::setting("duplicates", "path"), on_path));
        return [(Mention::setting("tie-break", "name"), by_name)]
            .into_iter()
            .chain(on_path)
            .collect();
    }
    let is_distinct = |tie: &&TieBreak| match tie {
        TieBreak::Fifo | TieBreak::Name => true,
        TieBreak::Listed => in_force.algorithm == Algorithm::Dfs,
        _ => in_force.priority().is_some(),
    };
    // The options alone must give the order, without the convention in force.
    let (mut all, plain) = (Vec::new(), Method { convention: None, ..*in_force });
    for &tie_break in TieBreak::ALL.iter().filter(is_distinct) {
        for &duplicates in Duplicates::ALL {
            for &goal_test in GoalTest::ALL {
                let names = [tie_break.name(), duplicates.name(), goal_test.name()];
                let options = ["tie-break", "duplicates", "goal-test"].into_iter().zip(names);
                let method = Method { tie_break, duplicates, goal_test, ..plain };
                all.push((Mention::settings(options), method));
            }
        }
    }
    let successor_order = |it: &Method| (it.takes_names(), it.takes_first_successor_first());
    all.sort_by_key(|(_, it)| {
        let same_ties = it.tie_break == in_force.tie_break
            || (it.priority().is_none() && successor_order(it) == successor_order(in_force));
        let same = [same_ties, it.duplicates == plain.duplicates, it.goal_test == plain.goal_test];
        same.iter().filter(|same| !**same).count()
    });
    let named = |one: &Convention| {
        (Mention::setting("convention", one.name()), one.method(in_force.algorithm))
    };
    Convention::ALL.iter().map(named).chain(all).collect()
}
