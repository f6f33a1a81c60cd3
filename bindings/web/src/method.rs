//! The page's menus, from the tables of algorithms and options, and its choices as a request.

use std::collections::BTreeMap;

use puzzle_search::engine::{Algorithm, HeuristicUse};
use puzzle_search::message::Mention;
use puzzle_search::puzzle::{Context, Error};
use puzzle_search::solver::{Effect, OPTIONS, Request, SearchOption};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host;

/// Where a search of a game in Python stops, if the user has set no limit.
const EXPANSIONS_IN_PYTHON: u64 = 20_000;

#[derive(Deserialize)]
pub(crate) struct Method {
    algorithm: String,
    heuristic: Option<String>,
}

/// The limit and the options of both searches. Each takes the options that apply to it.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Rules {
    max_nodes: Option<u64>,
    #[serde(flatten)]
    options: BTreeMap<String, Value>,
}

impl Method {
    pub(crate) fn request(&self, rules: &Rules) -> Result<Request, Error> {
        let unknown =
            |name: &str| Error::Request(format!("there is no algorithm or rule `{name}`"));
        let algorithm =
            Algorithm::from_name(&self.algorithm).map_err(|_| unknown(&self.algorithm))?;
        let mut request = Request::default();
        request.heuristic = self.heuristic.as_deref().map(host::heuristic);
        for (name, value) in &rules.options {
            let option =
                OPTIONS.iter().find(|one| one.name() == *name).ok_or_else(|| unknown(name))?;
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            option.set(&mut request, &text).map_err(|_| unknown(&text))?;
        }
        Ok(request.adapted_to(algorithm))
    }
}

impl Rules {
    pub(crate) fn limit(&self, context: Context, is_python: bool) -> Context {
        match self.max_nodes.or(is_python.then_some(EXPANSIONS_IN_PYTHON)) {
            Some(nodes) => context.with_limits(context.limits.clone().max_nodes(nodes)),
            None => context,
        }
    }
}

/// The algorithms that can be traced.
pub(crate) fn algorithms() -> Vec<Value> {
    let row = |&algorithm: &Algorithm| {
        let info = algorithm.info();
        let unused = offered().map(|option| (option.name(), unused_values(option, algorithm)));
        json!({
            "name": info.name,
            "title": info.title,
            "informed": algorithm.is_informed(),
            "needsConsistent": info.heuristic == HeuristicUse::Consistent,
            "needsGoals": info.needs_goals,
            "isRandom": info.is_random,
            "isChecked": puzzle_search::course::check::ALGORITHMS.contains(&algorithm),
            "ignores": unused.collect::<BTreeMap<_, _>>(),
        })
    };
    Algorithm::ALL.iter().filter(|one| one.info().next_node.is_some()).map(row).collect()
}

/// The options that can change a search.
pub(crate) fn options() -> Vec<Value> {
    let row = |option: &SearchOption| {
        json!({
            "name": option.name(),
            "title": option.title,
            "choices": option.choices,
            "range": option.range.as_ref().map(|range| [range.start(), range.end()]),
            "isWhole": option.is_whole,
            "default": option.default_value(),
        })
    };
    offered().map(row).collect()
}

fn offered() -> impl Iterator<Item = &'static SearchOption> {
    OPTIONS.iter().filter(|option| option.changes_results)
}

/// The choices of `option` that change nothing in `algorithm`. For a number, `*` means all values.
fn unused_values(option: &SearchOption, algorithm: Algorithm) -> Vec<&'static str> {
    let is_unused = |value: &&str| {
        let mut request = Request::default();
        // `*` is not a number, so the default is used.
        option.set(&mut request, value).ok();
        option.effect_on(algorithm, &request) != Effect::Used
    };
    let number = option.range.is_some().then_some("*");
    option.choices.iter().map(|&(name, _)| name).chain(number).filter(is_unused).collect()
}

/// Options as the menus under Rules show them.
pub(crate) fn as_menus(mention: &Mention) -> String {
    let Mention::Options(all) = mention else { return mention.to_string() };
    let choice = |(name, value): &(String, Option<String>)| {
        let title =
            OPTIONS.iter().find(|option| option.name() == *name).map_or(&**name, |it| it.title);
        format!("{title} ({})", value.as_deref().unwrap_or_default())
    };
    all.iter().map(choice).collect::<Vec<_>>().join(", ")
}
