//! The page's menus, as a request.

use std::collections::BTreeMap;

use puzzle_search::engine::{Algorithm, Convention, Duplicates, GoalTest};
use puzzle_search::frontier::TieBreak;
use puzzle_search::puzzle::{Context, Error, Request};
use serde::Deserialize;

use crate::host;

#[derive(Deserialize)]
pub(crate) struct Method {
    algorithm: String,
    heuristic: Option<String>,
}

/// What both searches obey, as far as each can.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Rules {
    weight: Option<f64>,
    max_nodes: Option<u64>,
    /// The rest, each with one of its [choices](Self::choices).
    #[serde(flatten)]
    chosen: BTreeMap<String, String>,
}

impl Method {
    pub(crate) fn request(&self, rules: &Rules) -> Result<Request, Error> {
        let all: Vec<_> = Algorithm::every().collect();
        let algorithm = named(&all, Algorithm::name, &self.algorithm)?;
        let mut request = Request::default().algorithm(algorithm);
        request.heuristic = self.heuristic.as_deref().map(host::heuristic);
        request.weight = rules.weight.filter(|_| algorithm == Algorithm::WeightedAStar);
        for (rule, choice) in &rules.chosen {
            let stricter = with_rule(request.clone(), rule, choice)?;
            if stricter.check_settings_apply().is_ok() {
                request = stricter;
            }
        }
        Ok(request)
    }
}

impl Rules {
    pub(crate) fn choices() -> BTreeMap<&'static str, Vec<&'static str>> {
        fn names<T: Copy>(all: &[T], name: fn(T) -> &'static str) -> Vec<&'static str> {
            all.iter().copied().map(name).collect()
        }
        BTreeMap::from([
            ("convention", names(Convention::ALL, Convention::name)),
            ("tie-break", names(TieBreak::ALL, TieBreak::name)),
            ("duplicates", names(Duplicates::ALL, Duplicates::name)),
            ("goal-test", names(GoalTest::ALL, GoalTest::name)),
        ])
    }

    /// The choices of each rule that the command refuses for `algorithm`.
    pub(crate) fn refused_by(algorithm: Algorithm) -> BTreeMap<&'static str, Vec<&'static str>> {
        let mut all = Self::choices();
        for (rule, choices) in &mut all {
            choices.retain(|choice| {
                let request = with_rule(Request::default().algorithm(algorithm), rule, choice);
                request.and_then(|request| request.check_settings_apply()).is_err()
            });
        }
        all
    }

    pub(crate) fn limit(&self, context: Context) -> Context {
        match self.max_nodes {
            Some(nodes) => context.with_limits(context.limits.clone().max_nodes(nodes)),
            None => context,
        }
    }
}

fn with_rule(mut request: Request, rule: &str, choice: &str) -> Result<Request, Error> {
    match rule {
        "convention" => {
            request.convention = Some(named(Convention::ALL, Convention::name, choice)?);
        }
        "tie-break" => request.tie_break = Some(named(TieBreak::ALL, TieBreak::name, choice)?),
        "duplicates" => {
            request.duplicates = Some(named(Duplicates::ALL, Duplicates::name, choice)?);
        }
        "goal-test" => request.goal_test = Some(named(GoalTest::ALL, GoalTest::name, choice)?),
        _ => return Err(unknown(rule)),
    }
    Ok(request)
}

fn named<T: Copy>(all: &[T], name: fn(T) -> &'static str, given: &str) -> Result<T, Error> {
    all.iter().copied().find(|&one| name(one) == given).ok_or_else(|| unknown(given))
}

fn unknown(name: &str) -> Error {
    Error::Request(format!("there is no algorithm or rule `{name}`"))
}
