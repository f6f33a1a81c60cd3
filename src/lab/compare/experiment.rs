//! Which methods an experiment tries on each puzzle.

use std::ops::ControlFlow;
use std::time::Duration;

use crate::engine::Algorithm;
use crate::lab::{Job, Run, solve_all};
use crate::message::{Mention, message};
use crate::puzzle::{AnyPuzzle, Context, Error, HeuristicSource, Request};
use crate::solver::{Effect, OPTIONS};

/// The limit of each run, if none is set. It counts nodes, so that a table is the same everywhere.
const MOST_NODES: u64 = 1_000_000;
/// The limit behind that one, for nodes that are very slow.
const LONGEST: Duration = Duration::from_mins(1);

/// The methods to compare: each uninformed algorithm, and each informed one with each heuristic.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Experiment {
    /// If this is empty: BFS and A*, and weighted A* if the settings have a weight.
    pub algorithms: Vec<Algorithm>,
    /// If this is empty: those of each puzzle's own that need no table, and that it does not refuse.
    pub heuristics: Vec<HeuristicSource>,
    /// Heuristics to try as well as those.
    pub more_heuristics: Vec<HeuristicSource>,
    /// The [options](OPTIONS). Each algorithm gets those that it takes.
    pub settings: Request,
}

impl Experiment {
    /// Runs every method on every job, and delivers the runs as [`solve_all`] does. A job that
    /// holds no puzzle is one run.
    ///
    /// If the context limits neither nodes nor time, each run gets a million nodes and a minute.
    ///
    /// # Errors
    /// If a heuristic or a weight is given that no algorithm would use. Nothing is then run.
    pub fn run(
        &self,
        jobs: impl Iterator<Item = Job> + Send,
        context: &Context,
        deliver: impl FnMut(Run) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        self.check()?;
        let mut limits = context.limits.clone();
        if limits.max_nodes.is_none() && limits.timeout.is_none() {
            limits = limits.max_nodes(MOST_NODES).timeout(LONGEST);
        }
        let runs = jobs.flat_map(|job| {
            let algorithms = self.algorithms().into_iter().map(Some);
            let requests = match &job.puzzle {
                Ok(puzzle) => self.requests(algorithms, &self.heuristics(puzzle, context)),
                Err(_) => vec![Request::default()],
            };
            requests.into_iter().map(move |request| (job.clone(), request))
        });
        solve_all(runs, &context.with_limits(limits), deliver);
        Ok(())
    }

    fn check(&self) -> Result<(), Error> {
        let algorithms = self.algorithms();
        // An algorithm that does not take them is left to say so.
        let taker = |takes: &dyn Fn(Algorithm) -> bool| {
            algorithms.iter().copied().find(|&one| takes(one)).unwrap_or(algorithms[0])
        };
        for option in self.settings.given().filter(|option| option.range.is_some()) {
            let accepts = |one| option.effect_on(one, &self.settings) != Effect::Refused;
            let mut alone = self.settings.clone().algorithm(taker(&accepts));
            let others = OPTIONS.iter().filter(|other| other.key != option.key);
            others.for_each(|other| (other.clear)(&mut alone));
            Request { heuristic: None, ..alone }.check()?;
        }
        let informed = Request::default().algorithm(taker(&Algorithm::is_informed));
        let mut named = self.heuristics.iter().chain(&self.more_heuristics);
        named.try_for_each(|heuristic| informed.clone().heuristic(heuristic.clone()).check())
    }

    fn algorithms(&self) -> Vec<Algorithm> {
        if self.algorithms.is_empty() {
            return [Algorithm::Bfs, Algorithm::AStar].into_iter().chain(self.implied()).collect();
        }
        each_once(self.algorithms.clone(), |algorithm| algorithm.name().to_owned())
    }

    /// The algorithm that the settings need, if A* does not take them.
    fn implied(&self) -> Option<Algorithm> {
        let settings = Request { algorithm: None, ..self.settings.clone() };
        settings.implied_algorithm().filter(|&one| one != Algorithm::AStar)
    }

    fn heuristics(&self, puzzle: &AnyPuzzle, context: &Context) -> Vec<HeuristicSource> {
        let own = puzzle.heuristics();
        let mut chosen: Vec<_> = self.heuristics.iter().map(|source| source.on(puzzle)).collect();
        if chosen.is_empty() {
            let cheap = own.iter().filter(|info| !info.needs_table).map(|info| info.name.into());
            chosen.extend(cheap.filter(|source| {
                !puzzle.heuristic(source, context).is_err_and(|error| error.is_bad_request())
            }));
        }
        chosen.extend(self.more_heuristics.iter().map(|source| source.on(puzzle)));
        each_once(chosen, |source| {
            let info = own.iter().find(|info| info.is_called(source.name()));
            info.map_or(source.name(), |info| info.name).to_owned()
        })
    }

    /// The two methods of a [`Replay`](crate::lab::trace::Replay). A single method is shown next to
    /// BFS, and no method at all means A* with the puzzle's teaching heuristic.
    ///
    /// # Errors
    /// As [`run`](Self::run), and if the algorithms and heuristics make more than two methods.
    pub fn pair(&self) -> Result<[Request; 2], Error> {
        self.check()?;
        let usual = [self.implied()];
        let named = self.algorithms.iter().copied().map(Some);
        let algorithms = named.chain(usual.into_iter().filter(|_| self.algorithms.is_empty()));
        let heuristics = [&self.heuristics[..], &self.more_heuristics].concat();
        let plain = |algorithm| self.requests([algorithm], &[]).remove(0);
        match &self.requests(algorithms, &heuristics)[..] {
            [bfs] if bfs.algorithm == Some(Algorithm::Bfs) => Ok([bfs.clone(), plain(None)]),
            [only] => Ok([plain(Some(Algorithm::Bfs)), only.clone()]),
            [left, right] => Ok([left.clone(), right.clone()]),
            many => {
                let cause = "a page shows two methods, and these algorithms and heuristics make";
                let cause = format!("{cause} {}; ", many.len());
                Err(message![cause, Mention::Command("compare"), " takes more"].into())
            }
        }
    }

    /// Each algorithm, with each of `heuristics` if it takes one.
    fn requests(
        &self,
        algorithms: impl IntoIterator<Item = Option<Algorithm>>,
        heuristics: &[HeuristicSource],
    ) -> Vec<Request> {
        let mut requests = Vec::new();
        for algorithm in algorithms {
            let settings = self.settings.adapted_to(algorithm.unwrap_or(Algorithm::AStar));
            let request = Request { algorithm, heuristic: None, ..settings };
            if heuristics.is_empty() || algorithm.is_some_and(|named| !named.is_informed()) {
                requests.push(request);
            } else {
                requests.extend(heuristics.iter().map(|h| request.clone().heuristic(h.clone())));
            }
        }
        requests
    }
}

fn each_once<T>(mut items: Vec<T>, name: impl Fn(&T) -> String) -> Vec<T> {
    let mut seen = std::collections::BTreeSet::new();
    items.retain(|item| seen.insert(name(item)));
    items
}
