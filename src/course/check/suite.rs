//! One check on graphs: run the search, name its bugs, and shrink a counterexample for each.

use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::bug::{self, Bug};
use super::diagnosis::Diagnosis;
use super::graph::Graph;
use super::judge::{Flaw, Trial};
use super::rules::Rules;
use super::run::{Cause, MOST_LINES, Run, Session};
use super::{Fault, Kind, Report, Status, conventions, evidence, samples, shrink};
use crate::engine::Algorithm;
use crate::message::counted;
use crate::puzzle::{Context, Error};

/// No further graph is begun after this share of the time. The rest is for shrinking.
const SHARE_FOR_GRAPHS: f64 = 0.6;
/// An endless loop is shrunk with this limit on lines, and then run once with the full limit.
const LINES_TO_SHRINK: u64 = 20_000;
const MOST_FAULTS: usize = 3;
/// A search that depends on chance is right this many times in a row only very rarely.
const RUNS_WITH_NEW_STATES: usize = 16;

pub(super) struct Suite<'a> {
    session: Session<'a>,
    rules: Rules,
    trials: Vec<Trial>,
    was_cut_short: bool,
}

impl<'a> Suite<'a> {
    pub(super) fn check(
        session: Session<'a>,
        rules: Rules,
        context: &Context,
    ) -> Result<Report, Error> {
        let mut suite = Self { session, rules, trials: Vec::new(), was_cut_short: false };
        suite.run_all()?;
        let faults = suite.faults()?;
        let mut report = Report::of(suite.rules.algorithm, faults, suite.trials.len());
        if report.status == Status::Ok {
            report.notes = suite.notes()?;
            report.matches = conventions::matching(&suite.trials, suite.rules, context)?;
            let is_small = |trial: &&Trial| trial.graph.len() <= 8 && trial.path.is_some();
            report.example = suite
                .trials
                .iter()
                .filter(is_small)
                .max_by_key(|it| it.expansions.len().min(6))
                .cloned();
        }
        Ok(Report { rules: Some(suite.rules), ..report })
    }

    fn trial(&mut self, graph: Graph, most_lines: u64) -> Result<Option<Trial>, Error> {
        let run = self.session.on_graph(&graph, self.rules, most_lines)?;
        Ok(run.map(|run| Trial::new(graph, run, self.rules)))
    }

    /// Runs the search on `graph`, and keeps the trial. Returns whether more graphs can follow.
    fn add(&mut self, graph: Graph, is_required: bool) -> Result<bool, Error> {
        let before = self.session.spent();
        let graph = self.rules.fitted(graph);
        let Some(trial) = self.trial(graph.clone(), MOST_LINES)? else {
            let is_late = self.session.spent() >= 1.0;
            if is_late && is_required && self.trials.iter().all(|trial| trial.flaw.is_none()) {
                self.trials.push(Trial::new(graph, Run::late(), self.rules));
            }
            return Ok(!is_late);
        };
        self.rules.has_unit_costs |= trial.run.has_unit_costs;
        let is_stuck = matches!(trial.run.stopped, Some(Cause::Lines | Cause::Time));
        // A search that is slow on every graph has not failed on the one where the time ran out.
        let is_only_late = trial.run.stopped == Some(Cause::Time) && !is_required && before > 0.5;
        // A queue of buckets may take only whole costs, as the courses' own problems have.
        let is_excused = trial.graph.has_fractions() && trial.run.raised.is_some();
        if !is_only_late && !is_excused {
            self.trials.push(trial);
        }
        Ok(!is_stuck)
    }

    fn run_all(&mut self) -> Result<(), Error> {
        // The second run shows whether the search keeps something from the first.
        for run in 0..2 {
            self.add(samples::line(), true)?;
            match self.trials.get(run).and_then(|trial| trial.flaw.as_ref()) {
                Some(Flaw::Raised | Flaw::Stopped(_) | Flaw::GivesUp) => return Ok(()),
                Some(_) if run == 1 && self.trials[0].flaw.is_none() => return Ok(()),
                _ => {}
            }
        }
        for graph in samples::built() {
            if !self.add(graph, true)? {
                return Ok(());
            }
        }
        let has_priorities = matches!(
            self.rules.algorithm,
            Algorithm::UniformCost | Algorithm::Greedy | Algorithm::AStar
        );
        if has_priorities && !self.trials[0].run.may_compare_states {
            // A search that raises even without a tie sorts states by name, which is a rule for ties.
            let [without_tie, with_tie] = samples::unordered();
            if self.trial(without_tie, MOST_LINES)?.is_some_and(|it| it.run.raised.is_none()) {
                self.add(with_tie, true)?;
            }
        }
        // A few endless runs are enough, and each takes long.
        let loops = self.trials.iter().any(|it| it.run.stopped.is_some() && it.graph.has_cycle());
        for graph in
            samples::further(self.rules).into_iter().filter(|it| !(loops && it.has_cycle()))
        {
            self.was_cut_short = self.session.spent() > SHARE_FOR_GRAPHS;
            if self.was_cut_short || !self.add(graph, false)? {
                self.was_cut_short = true;
                break;
            }
        }
        Ok(())
    }

    /// The likeliest first.
    fn faults(&mut self) -> Result<Vec<Fault>, Error> {
        let rules = self.rules;
        let Some(first) = self.trials.iter().position(|trial| trial.flaw.is_some()) else {
            return Ok(Vec::new());
        };
        if self.keeps_state(first)? {
            let small = shrink::shrink(self.trials[first].clone(), rules, |graph| {
                let is_right_when_new = self.is_right_with_new_states(&graph)?;
                Ok(self
                    .trial(graph, MOST_LINES / 4)?
                    .filter(|it| is_right_when_new && it.flaw.is_some()))
            })?;
            return Ok(vec![evidence::fault(bug::keeps_state(), &small, rules)]);
        }
        let diagnosis = Diagnosis::of(&self.trials, rules);
        let mut faults = Vec::new();
        for (bug, trial) in ranked(&self.trials, &diagnosis) {
            let shows_it = |trial: &Trial| diagnosis.bug(trial).as_ref() == Some(&bug);
            let is_stuck = trial.run.stopped == Some(Cause::Lines);
            let most_lines = if is_stuck { LINES_TO_SHRINK } else { MOST_LINES / 4 };
            let small = shrink::shrink(trial.clone(), rules, |graph| {
                Ok(self.trial(graph, most_lines)?.filter(shows_it))
            })?;
            let small = if is_stuck && small.graph != trial.graph {
                self.trial(small.graph, MOST_LINES)?.filter(shows_it).unwrap_or(trial)
            } else {
                small
            };
            faults.push(evidence::fault(bug, &small, rules));
        }
        Ok(faults)
    }

    /// Whether the trial at `failed` is wrong only because of earlier calls.
    fn keeps_state(&mut self, failed: usize) -> Result<bool, Error> {
        let Trial { graph, run, .. } = self.trials[failed].clone();
        if failed == 1 || matches!(run.stopped, Some(Cause::Lines | Cause::Time)) {
            return Ok(failed == 1 && run.stopped != Some(Cause::Time));
        }
        for _ in 0..RUNS_WITH_NEW_STATES {
            if !self.is_right_with_new_states(&graph)? {
                // What is kept may not depend on the states, as a counter does not.
                let again = self.trial(self.trials[0].graph.clone(), MOST_LINES)?;
                return Ok(failed > 0
                    && again.is_some_and(|it| {
                        it.flaw.is_some() && it.run.stopped != Some(Cause::Time)
                    }));
            }
        }
        Ok(self.trial(graph, MOST_LINES)?.is_some_and(|trial| trial.flaw.is_some()))
    }

    /// Whether the search is right on `graph` with names that no earlier call has had.
    fn is_right_with_new_states(&mut self, graph: &Graph) -> Result<bool, Error> {
        static NEXT_SUFFIX: AtomicU64 = AtomicU64::new(0);
        let (mut new, suffix) = (graph.clone(), NEXT_SUFFIX.fetch_add(1, Relaxed));
        new.names = graph.names.iter().map(|name| format!("{name}_{suffix}")).collect();
        Ok(self.trial(new, MOST_LINES / 4)?.is_some_and(|trial| trial.flaw.is_none()))
    }

    /// What a correct search should know about itself.
    fn notes(&mut self) -> Result<Vec<String>, Error> {
        let rules = self.rules;
        let reopening = match rules.algorithm {
            Algorithm::AStar | Algorithm::IdaStar => {
                self.trial(samples::inconsistent(), MOST_LINES)?
            }
            _ => None,
        };
        let any = |holds: fn(&Trial) -> bool| self.trials.iter().any(holds);
        let repeats = |it: &Trial| {
            (1..it.expansions.len()).any(|at| it.expansions[..at].contains(&it.expansions[at]))
        };
        let notes = [
            (
                reopening.is_some_and(|trial| trial.cost(rules) > rules.optimum(&trial.graph)),
                "It does not reopen an expanded state, so it needs a consistent heuristic. With one that is only admissible, its path may not be the cheapest.",
            ),
            (
                !rules.is_iterative() && any(repeats),
                "It asks for the successors of some states more than once. That is allowed, but it takes longer, and some courses count it.",
            ),
            (
                any(|it| it.run.raised.is_some()),
                "When there is no solution, it raises an exception or exits. Most courses expect None or an empty list.",
            ),
        ];
        let notes = notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note.to_owned());
        let graphs = counted(self.trials.len(), "graph");
        let slow =
            self.was_cut_short.then(|| format!("It is slow, so there was time for only {graphs}."));
        Ok(notes.chain(super::findings::flood(self.session.printed)).chain(slow).collect())
    }
}

/// Each bug with its smallest graph. One that fails more graphs comes first. A vague one is often
/// the effect of another, so it is listed only if it fails far more graphs than any other.
fn ranked(trials: &[Trial], diagnosis: &Diagnosis) -> Vec<(Bug, Trial)> {
    let mut groups: Vec<(Bug, Vec<&Trial>)> = Vec::new();
    for (bug, trial) in trials.iter().filter_map(|trial| Some((diagnosis.bug(trial)?, trial))) {
        match groups.iter_mut().find(|(known, _)| *known == bug) {
            Some((_, group)) => group.push(trial),
            None => groups.push((bug, vec![trial])),
        }
    }
    if groups.is_empty() {
        groups.push((
            diagnosis.last_resort(),
            trials.iter().filter(|trial| trial.flaw.is_some()).collect(),
        ));
    }
    groups.sort_by_key(|(bug, group)| Reverse(group.len() * if bug.is_vague() { 1 } else { 4 }));
    let mut ranked: Vec<(Bug, Trial)> = Vec::new();
    for (bug, group) in groups {
        let is_known = |(known, _): &(Bug, _)| {
            (known.kind, known.status) == (bug.kind, bug.status)
                || (known.kind, bug.kind) == (Kind::IllegalPath, Kind::MissesSolution)
                || bug.is_vague()
        };
        let smallest =
            group.into_iter().min_by_key(|it| (!it.graph.is_solvable(), it.graph.edges.len()));
        if !ranked.iter().any(is_known) && ranked.len() < MOST_FAULTS {
            ranked.extend(smallest.map(|trial| (bug, trial.clone())));
        }
    }
    ranked
}
