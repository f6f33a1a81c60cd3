//! Asking a student's search to run once, within the time of the check. `probe.py` answers.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};
use web_time::Instant;

use super::Student;
use super::graph::{Graph, START};
use super::rules::Rules;
use crate::engine::Stop;
use crate::puzzle::{Amount, Error};

/// The lines of Python after which a run is taken to be endless. A correct search needs about a thousand.
pub(super) const MOST_LINES: u64 = 1_500_000;
/// After its time, Python gets this long to say where it was.
const TIME_TO_REPORT: Duration = Duration::from_millis(50);

/// What a search did.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Run {
    /// Whether each call expands a state or tests it, and the state.
    pub(super) calls: Vec<(bool, usize)>,
    pub(super) returned: Option<Returned>,
    pub(super) raised: Option<Raised>,
    pub(super) stopped: Option<Cause>,
    /// The line of the student's file at which it raised or was stopped.
    pub(super) line: Option<usize>,
    /// How many characters it printed. For a board, `output` has the first of them.
    pub(super) printed: u64,
    pub(super) output: String,
    pub(super) has_unit_costs: bool,
    pub(super) may_compare_states: bool,
    /// What it gave to the goal test in place of a state.
    pub(super) not_a_state: Option<String>,
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Returned {
    /// Each path that the value may hold, the likeliest first. `None` means that there is no solution.
    pub(super) readings: Vec<Option<Vec<Step>>>,
    /// The value, as Python shows it.
    pub(super) text: String,
}

/// One item of a returned path.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub(super) enum Step {
    /// The state that an action leaves, and the state that it reaches. A state has only the second.
    Known(Option<usize>, usize),
    Unknown(String),
}

#[derive(Clone, Debug, Deserialize)]
pub(super) struct Raised {
    /// The exception's class. Without one, `text` is a whole message.
    pub(super) name: Option<String>,
    pub(super) text: String,
    /// Whether the student wrote the `raise`, or called `exit`.
    pub(super) is_deliberate: bool,
}

/// Why a run was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Cause {
    Expansions,
    Lines,
    Time,
    /// It waits on an empty `queue.Queue`.
    Queue,
}

impl Run {
    /// A run for which there was no time.
    pub(super) fn late() -> Self {
        Self { stopped: Some(Cause::Time), ..Self::default() }
    }

    /// The calls, without an expansion that repeats the one before it: a search may ask twice. In
    /// iterative deepening, a repeat of the start is a new iteration.
    pub(super) fn visits(&self, rules: Rules) -> Vec<(bool, usize)> {
        let mut last = None;
        let is_kept = |&(is_expansion, state): &(bool, usize)| {
            let is_new = is_expansion && last.replace(state) != Some(state);
            is_new || !is_expansion || (rules.is_iterative() && state == START)
        };
        self.calls.iter().copied().filter(is_kept).collect()
    }

    pub(super) fn expansions(&self, rules: Rules) -> Vec<usize> {
        let visits = self.visits(rules).into_iter();
        visits.filter_map(|(is_expansion, state)| is_expansion.then_some(state)).collect()
    }

    /// Whether every number in it is one of `count` states. Student code could forge an answer.
    fn fits(&self, count: usize) -> bool {
        let steps = self.returned.iter().flat_map(|it| it.readings.iter().flatten().flatten());
        let is_known = |step: &Step| match *step {
            Step::Known(from, to) => from.unwrap_or(to).max(to) < count,
            Step::Unknown(_) => true,
        };
        self.calls.iter().all(|&(_, state)| state < count) && steps.into_iter().all(is_known)
    }
}

/// The student's search, and the time that is left for it.
pub(super) struct Session<'a> {
    student: &'a mut Student<'a>,
    began: Instant,
    time: Duration,
    /// Whether its process has ended, or has not answered.
    is_lost: bool,
    /// The characters that it has printed in all runs.
    pub(super) printed: u64,
}

impl<'a> Session<'a> {
    pub(super) fn new(student: &'a mut Student<'a>, time: Duration) -> Self {
        Self { student, began: Instant::now(), time, is_lost: false, printed: 0 }
    }

    /// The share of the time that has gone. It is 1 if nothing more can be asked.
    pub(super) fn spent(&self) -> f64 {
        if self.is_lost { 1.0 } else { self.began.elapsed().div_duration_f64(self.time).min(1.0) }
    }

    /// Runs the search on `graph`. `None` if there is no time, or the graph is not fair to it.
    pub(super) fn on_graph(
        &mut self,
        graph: &Graph,
        rules: Rules,
        most_lines: u64,
    ) -> Result<Option<Run>, Error> {
        let Some(most_expansions) = rules.most_expansions(graph) else { return Ok(None) };
        let edges = graph.edges.iter().map(|edge| (edge.from, edge.to, Amount::of(edge.cost)));
        let question = json!({
            "names": graph.names,
            "edges": edges.collect::<Vec<_>>(),
            "estimates": graph.estimates.iter().map(|&it| Amount::of(it)).collect::<Vec<_>>(),
            "goal": graph.goal,
            "is_unordered": graph.is_unordered,
            "is_informed": rules.is_informed(),
            "most_expansions": most_expansions,
            "most_lines": most_lines,
        });
        self.ask(question, graph.len())
    }

    /// Calls `rushhour(heuristic, rows)`. `None` if there is no time.
    pub(super) fn on_board(&mut self, rows: &[&str], heuristic: u8) -> Result<Option<Run>, Error> {
        self.ask(json!({"board": rows, "heuristic": heuristic, "most_lines": u32::MAX}), 0)
    }

    fn ask(&mut self, mut question: Value, states: usize) -> Result<Option<Run>, Error> {
        if self.spent() >= 1.0 {
            return Ok(None);
        }
        let left = self.time.saturating_sub(self.began.elapsed());
        question["seconds"] = left.as_secs_f64().into();
        let answer =
            (self.student)(&question.to_string(), left + TIME_TO_REPORT).and_then(|answer| {
                let run = serde_json::from_str::<Run>(&answer).ok().filter(|run| run.fits(states));
                run.ok_or_else(|| Error::Heuristic("It wrote to the check's own pipe".to_owned()))
            });
        self.is_lost = answer.is_err();
        let run = match answer {
            Err(Error::Stopped(Stop::Time)) => Run::late(),
            Err(Error::Heuristic(text)) => {
                let raised = Raised { name: None, text: text + ".", is_deliberate: false };
                Run { raised: Some(raised), ..Run::default() }
            }
            answer => answer?,
        };
        self.printed = self.printed.saturating_add(run.printed);
        Ok(Some(run))
    }
}
