//! The relaxed problems of the tables, in words and as pictures.

use std::collections::BTreeSet;

use super::choice::Sums;
use super::factor::Part;
use super::pattern::Pattern;
use crate::Decimal;
use crate::games::rules::Rules;
use crate::games::rules::operator::Values;
use crate::games::rules::vector::Vector;
use crate::puzzle::{Amount, Picture, Relaxation};

impl<S: Vector> Rules<S> {
    /// `entry` gives the start's distance in a pattern's table, from where that table begins.
    pub(super) fn relaxation(
        &self,
        sums: &Sums,
        is_mean: bool,
        entry: impl Fn(&Pattern, usize) -> Option<Decimal>,
    ) -> Relaxation {
        let mut next = 1;
        let numbers = |sum: &Vec<Pattern>| {
            next += sum.len();
            (next - sum.len()..next)
                .map(|table| format!("h{table}"))
                .collect::<Vec<_>>()
                .join(" + ")
        };
        let formula = match &sums.iter().map(numbers).collect::<Vec<_>>()[..] {
            [] => "h = 0, because no small table gives a higher estimate".to_owned(),
            [one] if is_mean => format!("h = ({one}) / 2"),
            [one] => format!("h = {one}"),
            several => format!("h = max({})", several.join(", ")),
        };
        let is_added = !is_mean && sums.iter().any(|sum| sum.len() > 1);
        let summary =
            formula + if is_added { "; in a sum, only one table counts each move" } else { "" };
        let mut offset = 0;
        let problem = |(pattern, number): (&Pattern, usize)| {
            let distance =
                entry(pattern, offset).map_or("∞".to_owned(), |it| Amount::of(it).to_string());
            offset += pattern.size(self.factors());
            (
                format!("h{number} = {distance}: {}", self.words(pattern)),
                self.relaxed_start(pattern),
            )
        };
        Relaxation { summary, problems: sums.iter().flatten().zip(1..).map(problem).collect() }
    }

    fn words(&self, pattern: &Pattern) -> String {
        let (system, factors) = (&self.system, self.factors());
        if pattern.factors.len() == factors.all.iter().filter(|it| it.states.len() > 1).count()
            && (0..system.places())
                .all(|at| distinct(factors.all.iter().map(|it| &it.part), at).has(self.start[at]))
        {
            return "nothing is left out".to_owned();
        }
        let (mut values, mut places) = (BTreeSet::new(), BTreeSet::new());
        for part in pattern.factors(factors).map(|factor| &factor.part) {
            let names = &system.definition.domains[part.places[0]];
            let own = part.distinct.iter().map(usize::from).filter(|&value| value < names.len());
            if part.is_of_values {
                values.extend(
                    own.map(|value| (names[value].parse::<i64>().ok(), value, &names[value])),
                );
            } else {
                places.extend(part.places.iter().copied());
            }
        }
        let values =
            values.iter().map(|&(number, _, name)| (number, name.clone())).collect::<Vec<_>>();
        let places = places
            .iter()
            .map(|&at| (at.try_into().ok(), system.place_name(at)))
            .collect::<Vec<_>>();
        let by_rows =
            if system.definition.cols.is_some() && places.len() > 2 { ", row by row," } else { "" };
        // A value may lie in several groups of places, which never exchange it.
        let has_twin = |part: &&Part| {
            part.is_of_values
                && (factors.all.iter().enumerate()).any(|(at, it)| {
                    it.part.distinct == part.distinct && !pattern.factors.contains(&at)
                })
        };
        let group = pattern.factors(factors).map(|factor| &factor.part).find(has_twin);
        let within = group.map_or(String::new(), |part| {
            format!(
                ", among the places that exchange values with place {}",
                system.place_name(part.places[0])
            )
        });
        match (list(&values), list(&places)) {
            (Some(one), None) if values.len() == 1 => {
                format!("only the value {one} is told apart from the rest{within}")
            }
            (Some(values), None) => format!("only the values {values} are told apart{within}"),
            (Some(values), Some(places)) => format!(
                "only the values {values}, and the contents of places {places}, are told apart{within}"
            ),
            (None, Some(one)) if places.len() == 1 => format!("only place {one} is kept"),
            (None, places) => {
                format!("only places {}{by_rows} are kept", places.unwrap_or_default())
            }
        }
    }

    fn relaxed_start(&self, pattern: &Pattern) -> Picture {
        // What never changes, such as a wall, is in every relaxed problem.
        let fixed =
            self.factors().all.iter().filter(|factor| factor.states.len() == 1).map(|it| &**it);
        let parts = pattern.factors(self.factors()).chain(fixed).map(|factor| &factor.part);
        let shown =
            |(place, name)| distinct(parts.clone(), place).has(self.start[place]).then_some(name);
        self.system.picture(
            &self.values(&self.start).into_iter().enumerate().map(shown).collect::<Vec<_>>(),
        )
    }
}

/// The values that any of `parts` tells apart at `place`.
fn distinct<'a>(parts: impl Iterator<Item = &'a Part>, place: usize) -> Values {
    let keeping = parts.filter(|part| part.position(place).is_some());
    keeping.fold(Values::default(), |all, part| all.or(part.distinct))
}

/// `items` in words. Three or more that have consecutive numbers are written as a range.
fn list(items: &[(Option<i64>, String)]) -> Option<String> {
    let runs = items
        .chunk_by(|one, next| one.0.is_some() && one.0.and_then(|it| it.checked_add(1)) == next.0);
    let words = runs.flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{} to {}", first.1, last.1)],
        few => few.iter().map(|item| item.1.clone()).collect(),
    });
    match &words.collect::<Vec<_>>()[..] {
        [] => None,
        [one] => Some(one.clone()),
        [most @ .., last] => Some(format!("{} and {last}", most.join(", "))),
    }
}
