//! What makes rules a puzzle: the drawing, the move names, the heuristic and the default method.

use std::sync::Arc;
use std::time::Duration;

use ahash::AHashMap;
use serde_json::Value as Json;

use super::operator::Value;
use super::system::System;
use super::vector::{Narrow, Vector, Wide};
use super::{Auto, Rules};
use crate::engine::Algorithm;
use crate::puzzle::{AnyPuzzle, Direction, Motion, NamedHeuristic, Picture, Puzzle, Stage};

const AUTO: &str = "auto";
/// How long a proof is tried, if the user sets no limit.
const USUAL_TIME: Duration = Duration::from_mins(1);
/// At most so many rules share a name. Comparing more would take too long.
const MOST_ALIKE: usize = 1024;

/// The puzzle, with the smallest type of state that holds it.
pub(super) fn puzzle(system: Arc<System>, start: &[Value]) -> AnyPuzzle {
    let form = format!("{} places and {} rules", start.len(), system.steps.len());
    let puzzle = if start.len() <= Narrow::PLACES {
        AnyPuzzle::new(Rules::<Narrow>::starting_at(system, start))
    } else {
        AnyPuzzle::new(Rules::<Wide>::starting_at(system, start))
    };
    puzzle.read_as(form)
}

impl From<Rules> for AnyPuzzle {
    fn from(rules: Rules) -> Self {
        puzzle(rules.system, &rules.start)
    }
}

impl<S: Vector> Rules<S> {
    /// Each rule's own name. If an earlier rule of that name can apply in the same state, a number follows it.
    fn move_names(&self) -> Vec<String> {
        let rules = &self.system.definition.rules;
        let mut holders: AHashMap<String, Vec<usize>> = AHashMap::new();
        let mut last_number = AHashMap::new();
        let mut name = |rule: usize| {
            let own = &rules[rule].0;
            let number = last_number.entry(own).or_insert(1);
            let mut name = own.clone();
            while holders.get(&name).is_some_and(|others| {
                others.len() >= MOST_ALIKE
                    || others.iter().any(|&other| self.factors().may_both_apply(rule, other))
            }) {
                *number += 1;
                name = format!("{own} ({number})");
            }
            holders.entry(name.clone()).or_default().push(rule);
            name
        };
        (0..rules.len()).map(&mut name).collect()
    }
}

impl<S: Vector> Puzzle for Rules<S> {
    fn draw(&self, state: &S) -> String {
        self.system.draw(&self.values(state))
    }

    fn name_move(&self, &rule: &usize) -> String {
        self.names.get_or_init(|| self.move_names())[rule].clone()
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        let about = "pattern databases that are chosen from the rules, and grow with the search";
        vec![NamedHeuristic::growing(AUTO, about, Auto::new)]
    }

    fn plan(&self) -> Vec<Stage> {
        vec![
            Stage::fastest(AUTO).usual_time(USUAL_TIME),
            Stage { is_for_proof: true, ..Stage::fastest(AUTO) },
            Stage::new(Algorithm::Anytime, AUTO),
        ]
    }

    /// A list of values, or of rows.
    fn to_json(&self, state: &S) -> String {
        let value = |name: &&str| {
            let number = name.parse::<i64>().ok().filter(|number| number.to_string() == *name);
            let given = self.system.definition.json.get(*name).cloned();
            given.or(number.map(Json::from)).unwrap_or_else(|| Json::from(*name))
        };
        let values: Vec<_> = self.values(state).iter().map(value).collect();
        match self.system.definition.cols {
            Some(cols) => values.chunks(cols).collect::<Json>().to_string(),
            None => Json::from(values).to_string(),
        }
    }

    fn picture(&self, state: &S) -> Picture {
        self.system.picture(&self.values(state).into_iter().map(Some).collect::<Vec<_>>())
    }

    fn motion(&self, rule: &usize) -> Option<Motion> {
        let name = self.name_move(rule);
        let way = Direction::ALL.into_iter().find(|way| name.eq_ignore_ascii_case(way.name()))?;
        Some(Motion::new(None, way, 1))
    }
}
