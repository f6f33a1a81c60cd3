//! Whether one run is right, and if not, what went wrong first.

use super::graph::{Graph, START};
use super::order::{self, Frontier, WrongStep};
use super::rules::Rules;
use super::run::{Cause, Run, Step};
use crate::engine::Algorithm;

/// One run on one graph.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub(super) graph: Graph,
    pub(super) run: Run,
    pub(super) expansions: Vec<usize>,
    /// The states of the returned path, if it is a solution.
    pub(super) path: Option<Vec<usize>>,
    pub(super) flaw: Option<Flaw>,
}

#[derive(Clone, Debug)]
pub(super) enum Flaw {
    Order(WrongStep),
    Stopped(Cause),
    Raised,
    GivesUp,
    NoPath(PathFlaw),
    TooExpensive,
}

/// Why a returned value is no solution.
#[derive(Clone, Debug)]
pub(super) enum PathFlaw {
    /// This item is neither an action nor a state.
    Unknown(String),
    Reversed,
    /// It is a solution, but for the start, which is missing from its states.
    NoStart,
    /// It is the order of expansion.
    Expansions,
    /// At the first state, it goes on with a step to the second, which is no move from there.
    Gap(usize, usize),
    /// It ends at this state.
    Short(usize),
}

impl Trial {
    pub(super) fn new(graph: Graph, run: Run, rules: Rules) -> Self {
        let expansions = run.expansions(rules);
        let mut trial = Self { graph, run, expansions, path: None, flaw: None };
        let answer = trial.answer(rules);
        trial.path = answer.clone().ok().flatten();
        let wrong_step = trial.wrong_step(rules).map(Flaw::Order);
        trial.flaw = wrong_step.or_else(|| trial.wrong_ending(answer.err(), rules));
        trial
    }

    fn wrong_step(&self, rules: Rules) -> Option<WrongStep> {
        let Self { graph, expansions, run, .. } = self;
        let order = match rules.algorithm {
            Algorithm::Dfs => order::depth_first(graph, expansions),
            _ => order::best_first(graph, expansions, rules.model()),
        };
        order.or_else(|| match graph.is_tree() {
            true if rules.is_iterative() => {
                order::iterative(graph, &run.visits(rules), rules.model())
            }
            true => order::no_repeats(graph, expansions),
            false => None,
        })
    }

    fn wrong_ending(&self, no_path: Option<PathFlaw>, rules: Rules) -> Option<Flaw> {
        let Self { graph, run, path, .. } = self;
        if let Some(cause) = run.stopped {
            return Some(Flaw::Stopped(cause));
        }
        if let Some(raised) = &run.raised {
            // An exception of the student's own is one way to say that there is no solution.
            let is_done = self.frontier(rules).waiting().is_empty();
            return (!(raised.is_deliberate && is_done)).then_some(Flaw::Raised);
        }
        match (no_path, path) {
            (Some(flaw), _) => Some(Flaw::NoPath(flaw)),
            (None, None) => graph.is_solvable().then_some(Flaw::GivesUp),
            (None, Some(_)) => {
                let is_too_expensive =
                    rules.is_optimal() && self.cost(rules) > rules.optimum(graph);
                is_too_expensive.then_some(Flaw::TooExpensive)
            }
        }
    }

    /// The algorithm's frontier at the end of the run.
    pub(super) fn frontier(&self, rules: Rules) -> Frontier<'_> {
        Frontier::after(&self.graph, rules.model(), &self.expansions)
    }

    /// The cost of the returned path, as the algorithm counts it.
    pub(super) fn cost(&self, rules: Rules) -> f64 {
        rules.cost_of(&self.graph, self.path.as_deref().unwrap_or_default())
    }

    /// The states of the returned path, or `None` for no solution. The best reading counts.
    fn answer(&self, rules: Rules) -> Result<Option<Vec<usize>>, PathFlaw> {
        let readings = self.run.returned.iter().flat_map(|returned| &returned.readings);
        let answers: Vec<_> = readings.map(|steps| self.read(steps.as_deref())).collect();
        let cost = |path: &[usize]| rules.cost_of(&self.graph, path);
        match answers.iter().flatten().flatten().min_by(|a, b| cost(a).total_cmp(&cost(b))) {
            Some(path) => Ok(Some(path.clone())),
            None => answers.into_iter().min_by_key(Result::is_err).unwrap_or(Ok(None)),
        }
    }

    fn read(&self, steps: Option<&[Step]>) -> Result<Option<Vec<usize>>, PathFlaw> {
        let graph = &self.graph;
        let is_none = |steps: &[Step]| steps.is_empty() && graph.goal != START;
        let Some(steps) = steps.filter(|steps| !is_none(steps)) else { return Ok(None) };
        let known = steps.iter().map(|step| match step {
            Step::Known(from, to) => Ok((*from, *to)),
            Step::Unknown(text) => Err(PathFlaw::Unknown(text.clone())),
        });
        let known = known.collect::<Result<Vec<_>, _>>()?;
        follow(graph, known.iter()).map(Some).map_err(|flaw| {
            let states = known.iter().map(|&(_, to)| to);
            let inner = |state: &usize| *state != START && *state != graph.goal;
            let is_order = states.filter(inner).eq(self.expansions.iter().copied().filter(inner));
            match flaw {
                _ if follow(graph, known.iter().rev()).is_ok() => PathFlaw::Reversed,
                PathFlaw::Gap(at, _) if is_order && at != START => PathFlaw::Expansions,
                flaw => flaw,
            }
        })
    }
}

/// The states that `steps` pass through.
fn follow<'a>(
    graph: &Graph,
    steps: impl Iterator<Item = &'a (Option<usize>, usize)>,
) -> Result<Vec<usize>, PathFlaw> {
    let (mut path, mut at) = (vec![START], START);
    let mut steps = steps.peekable();
    let has_start = steps.next_if_eq(&&(None, START)).is_some()
        || steps.peek().is_none_or(|(from, _)| from.is_some());
    for &(from, to) in steps {
        if from.unwrap_or(at) != at || graph.edge(at, to).is_none() {
            return Err(PathFlaw::Gap(at, to));
        }
        path.push(to);
        at = to;
    }
    match (at == graph.goal, has_start) {
        (true, true) => Ok(path),
        (true, false) => Err(PathFlaw::NoStart),
        (false, _) => Err(PathFlaw::Short(at)),
    }
}
