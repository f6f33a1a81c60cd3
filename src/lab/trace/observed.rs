//! A search that ran outside the engine, of which only the expansions are known. Its frontier is
//! shown as the algorithm would have it after those expansions.

use ahash::AHashMap;
use serde::Serialize;

use super::TracedSearch;
use super::boards::Boards;
use super::recording::{Moves, Recording};
use crate::engine::Algorithm;
use crate::frontier::Score;
use crate::lab::{Record, Verdict};
use crate::puzzle::{Amount, AnyPuzzle, AnyState};
use crate::{Cost, Decimal, Problem};

/// What a search did on a puzzle whose states have names. All texts are for people.
pub(crate) struct Observed {
    /// What stands above the page.
    pub(crate) verdict: String,
    pub(crate) expanded: Vec<String>,
    /// The states of the solution that it returned.
    pub(crate) path: Option<Vec<String>>,
    /// The first wrong step, from 1. Taking the goal is the step after the expansions.
    pub(crate) first_wrong: Option<usize>,
    /// What is wrong at that step, or else at the end.
    pub(crate) evidence: String,
    /// How it ended, in a few words and in a sentence.
    pub(crate) outcome: String,
    pub(crate) ending: String,
}

/// What the page says about such a search.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Commentary {
    verdict: String,
    outcome: String,
    /// A text for the time before each step, and one for the end.
    notes: Vec<String>,
    /// The time at which the fault shows.
    wrong_at: Option<usize>,
}

struct Builder<'a> {
    puzzle: &'a AnyPuzzle,
    search: &'a TracedSearch,
    estimate: &'a dyn Fn(&AnyState) -> f64,
    boards: &'a mut Boards,
    moves: &'a mut Moves,
    recording: Recording,
    /// For each node: its state, its parent, and the cost of its path.
    nodes: Vec<(AnyState, Option<usize>, f64)>,
    /// The node of each name in the frontier.
    waiting: AHashMap<String, usize>,
    /// The place of each node's letter among the fates. A start has none.
    fate_of: AHashMap<usize, usize>,
    expanded: Vec<String>,
    peak_frontier: usize,
}

impl Observed {
    /// The recording, as `search` would make it. `record` is that search's result.
    pub(super) fn record(
        self,
        search: &TracedSearch,
        record: &Record,
        estimate: &dyn Fn(&AnyState) -> f64,
        (boards, moves): (&mut Boards, &mut Moves),
    ) -> Recording {
        let puzzle = &boards.puzzle.clone();
        let recording = Recording::new(search);
        let mut builder = Builder {
            puzzle,
            search,
            estimate,
            boards,
            moves,
            recording,
            nodes: Vec::new(),
            waiting: AHashMap::new(),
            fate_of: AHashMap::new(),
            expanded: Vec::new(),
            peak_frontier: 1,
        };
        let (start, goal) =
            (builder.name(&puzzle.start()), self.path.as_ref().and_then(|path| path.last()));
        let restarts = |name: &String| *name == start && !search.method.has_frontier();
        let (mut notes, mut wrong_at) = (Vec::new(), None);
        builder.begin();
        for (step, name) in self.expanded.iter().enumerate() {
            let is_wrong = self.first_wrong == Some(step + 1);
            wrong_at = wrong_at.or(is_wrong.then_some(notes.len()));
            if step > 0 && restarts(name) {
                builder.begin();
            }
            let later = &self.expanded[step + 1..];
            let later = later.split(restarts).next().unwrap_or_default();
            // A search may ask for successors only to look something up. That is no step.
            if Some(name) != goal && builder.expand(name, later) {
                notes.push(format!("Your search expands {name} next."));
            }
        }
        let expansions = notes.len();
        if let Some(goal) = goal {
            wrong_at = wrong_at.or(self.first_wrong.map(|_| expansions));
            if !builder.waiting.contains_key(goal) {
                builder.follow(self.path.as_deref().unwrap_or_default(), &mut notes);
            }
            builder.recording.solutions.push(builder.recording.removed.len());
            builder.recording.removed.extend(builder.waiting.get(goal));
            builder.recording.generated.push(0);
            notes.push(format!("Your search takes the goal {goal} next."));
        }
        notes.push(self.ending.clone());
        let wrong_at = wrong_at.or((!self.evidence.is_empty()).then_some(notes.len() - 1));
        if let Some(time) = wrong_at {
            // Evidence at the end may say itself what was returned.
            let has_ending = time + 1 == notes.len() && !self.evidence.starts_with("You return");
            notes[time] = if has_ending {
                format!("{} {}", self.ending, self.evidence)
            } else {
                self.evidence
            };
        }
        let notes = notes.iter().map(|note| note.replace(" -> ", " → ")).collect();
        let mut recording = builder.finish(self.path.as_deref(), record);
        recording.commentary =
            Some(Commentary { verdict: self.verdict, outcome: self.outcome, notes, wrong_at });
        recording
    }
}

impl Builder<'_> {
    fn name(&self, state: &AnyState) -> String {
        self.puzzle.own_name(state).unwrap_or_default()
    }

    /// Begins the search, or an iteration. What the last iteration left waiting was cut off.
    fn begin(&mut self) {
        self.recording.iterations.push((self.recording.removed.len(), None));
        self.expanded.clear();
        for (_, node) in self.waiting.drain() {
            if let Some(&at) = self.fate_of.get(&node) {
                self.recording.fates.replace_range(at..=at, "c");
            }
        }
        self.add(self.puzzle.start(), None, 0, 0.0);
    }

    fn add(&mut self, state: AnyState, parent: Option<usize>, action: usize, g: f64) {
        let (number, h) = (self.boards.number(&state, Some(0)), (self.estimate)(&state));
        let score = Score { g: Decimal(g), h: Decimal(h), f: Decimal(g + h) };
        self.recording.nodes.push((number, number), action, score, None);
        self.waiting.insert(self.name(&state), self.nodes.len());
        self.peak_frontier = self.peak_frontier.max(self.waiting.len());
        self.nodes.push((state, parent, g));
    }

    /// Returns whether `name` was in the frontier. `later` are the expansions that follow.
    fn expand(&mut self, name: &str, later: &[String]) -> bool {
        let Some(parent) = self.waiting.remove(name) else { return false };
        self.expanded.push(name.to_owned());
        let (state, _, g) = self.nodes[parent].clone();
        let algorithm = self.search.method.algorithm;
        let mut successors = Vec::new();
        self.puzzle
            .successors(&state, |action, next, cost| successors.push((action, next, cost.0)));
        self.recording.removed.push(parent);
        self.recording.generated.push(successors.len());
        for (action, next, cost) in successors {
            let (name, g) = (
                self.name(&next),
                g + if algorithm == Algorithm::IterativeDeepening { 1.0 } else { cost },
            );
            let is_better = |old: usize| {
                !matches!(algorithm, Algorithm::Bfs | Algorithm::Dfs) && g < self.nodes[old].2
            };
            let fate = match (self.waiting.get(&name), self.expanded.contains(&name)) {
                (Some(&old), _) if is_better(old) => 'i',
                (None, false) => 'a',
                (None, true) if later.contains(&name) => 'r',
                _ => 's',
            };
            self.recording.fates.push(fate);
            if fate == 's' {
                self.recording.skipped.push(self.boards.number(&next, Some(0)));
            } else {
                self.fate_of.insert(self.nodes.len(), self.recording.fates.len() - 1);
                let action = self.moves.number(self.puzzle.name_move(&action));
                self.add(next, Some(parent), action, g);
            }
        }
        true
    }

    /// Expands the states of a path that a search returned without expanding them.
    fn follow(&mut self, path: &[String], notes: &mut Vec<String>) {
        for name in &path[..path.len() - 1] {
            if self.expand(name, &[]) {
                notes.push(format!("Your path goes through {name}."));
            }
        }
    }

    fn finish(self, path: Option<&[String]>, own: &Record) -> Recording {
        let mut order: Vec<_> = (0..self.nodes.len()).collect();
        match self.search.method.algorithm {
            Algorithm::Bfs => {}
            Algorithm::Dfs | Algorithm::IterativeDeepening | Algorithm::IdaStar => order.reverse(),
            _ => {
                let f = |&node: &usize| {
                    let (g, h) = (self.nodes[node].2, (self.estimate)(&self.nodes[node].0));
                    self.search
                        .f(Score { g: Decimal(g), h: Decimal(h), f: Decimal(g + h) })
                        .to_f64()
                };
                order.sort_by(|a, b| f(a).total_cmp(&f(b)));
            }
        }
        let (mut states, mut cost) = (vec![self.puzzle.start()], 0.0);
        for name in path.iter().flat_map(|path| &path[1..]) {
            let last = states[states.len() - 1].clone();
            self.puzzle.successors(&last, |_, next, step| {
                if self.name(&next) == *name {
                    states.push(next);
                    cost += step.to_f64();
                }
            });
        }
        let mut recording = self.recording;
        recording.path = path
            .map(|_| states.iter().map(|state| self.boards.number(state, Some(0))).collect())
            .unwrap_or_default();
        recording.path_pictures.clone_from(&recording.path);
        recording.nodes.order = order;
        recording.title = "Your search";
        recording.rules = "Only your expansions can be seen. The frontier is the one that the algorithm has after them.".into();
        let explored = recording.removed.len() as u64;
        recording.record = Record {
            status: if path.is_some() { Verdict::Solved } else { Verdict::Limit },
            optimal: false,
            cost: path.map(|_| Amount::of(cost)),
            moves: path.map(|path| path[1..].to_vec()),
            explored,
            expanded: explored - u64::from(path.is_some()),
            generated: recording.fates.len() as u64,
            reopened: recording.fates.matches('r').count() as u64,
            peak_frontier: self.peak_frontier as u64,
            settings: crate::solver::Settings::default(),
            ..own.clone()
        };
        recording
    }
}
