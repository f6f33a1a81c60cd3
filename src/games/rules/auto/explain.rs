//! The relaxed problems of the tables, in words and as pictures.

use std::collections::BTreeSet;

use super::choice::Sums;
use super::factor::Part;
use super::pattern::Pattern;
use crate::games::rules::Rules;
use crate::games::rules::operator::Values;
use crate::games::rules::vector::Vector;
use crate::puzzle::{Picture, Relaxation};

impl<S: Vector> Rules<S> {
    pub(super) fn relaxation(&self, sums: &Sums) -> Relaxation {
        let mut next = 1;
        let numbers = |sum: &Vec<Pattern>| {
            next += sum.len();
            (next - sum.len()..next)
                .map(|table| format!("h{table}"))
                .collect::<Vec<_>>()
                .join(" + ")
        };
        let formula = match &sums.iter().map(numbers).collect::<Vec<_>>()[..] {
            [] => "h = 0, because no relaxed problem has a small table".to_owned(),
            [one] => format!("h = {one}"),
            several => format!("h = max({})", several.join(", ")),
        };
        let is_added = sums.iter().any(|sum| sum.len() > 1);
        let summary =
            formula + if is_added { "; in a sum, only one table counts each move" } else { "" };
        let numbered = sums.iter().flatten().zip(1..);
        let problems = numbered
            .map(|(it, number)| (format!("h{number}: {}", self.words(it)), self.relaxed_start(it)));
        Relaxation { summary, problems: problems.collect() }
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
        let clauses = [
            clause(
                &values,
                ["the value {} is told apart from the rest", "the values {} are told apart"],
            ),
            clause(
                &places,
                [
                    "place {} is kept",
                    if system.definition.cols.is_some() {
                        "places {} are kept, counting row by row"
                    } else {
                        "places {} are kept"
                    },
                ],
            ),
        ];
        format!("only {}", clauses.into_iter().flatten().collect::<Vec<_>>().join(", and only "))
    }

    fn relaxed_start(&self, pattern: &Pattern) -> Picture {
        let parts = pattern.factors(self.factors()).map(|factor| &factor.part);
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

/// One of `forms`, for one item or for several, with the list of `items` in it. Three or more that have
/// consecutive numbers are written as a range.
fn clause(items: &[(Option<i64>, String)], forms: [&str; 2]) -> Option<String> {
    let runs = items
        .chunk_by(|one, next| one.0.is_some() && one.0.and_then(|it| it.checked_add(1)) == next.0);
    let words = runs.flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{} to {}", first.1, last.1)],
        few => few.iter().map(|item| item.1.clone()).collect(),
    });
    let list = match &words.collect::<Vec<_>>()[..] {
        [] => return None,
        [one] => one.clone(),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    };
    Some(forms[usize::from(items.len() > 1)].replace("{}", &list))
}
