//! The line that names the columns of an edge list.

use super::super::attributes::{COST_NAMES, FROM_NAMES, ID_NAMES, TO_NAMES, has_word};
use super::super::values::{is_among, is_number};
use super::rows::Row;
use super::{MAX_TITLES, positions};

/// Names of two ends that nodes may have too. They count only beside a third column.
const OTHER_ENDS: [[&str; 2]; 3] = [["start", "end"], ["u", "v"], ["parent", "child"]];

pub(super) struct Header<'a> {
    pub(super) names: Vec<&'a str>,
    pub(super) ends: [usize; 2],
    /// Whether the ends have names such as `from` and `to`.
    pub(super) names_both_ends: bool,
    /// Whether one column is surely the cost.
    pub(super) cost: Option<usize>,
}

impl<'a> Header<'a> {
    /// The header among `rows`, and its place.
    pub(super) fn find(rows: &[Row<'a>], delimiter: char) -> Option<(usize, Self)> {
        let is_data =
            |row: &Row<'_>| row.words().len() > 2 && row.words().iter().all(|word| is_number(word));
        let top = rows.iter().take(MAX_TITLES).take_while(|row| !is_data(row));
        top.enumerate().find_map(|(at, row)| Some((at, Self::of(row, delimiter)?)))
    }

    pub(super) fn of(row: &Row<'a>, delimiter: char) -> Option<Self> {
        let names = row.filled();
        if names.iter().any(|name| is_number(name) || name.starts_with('{')) {
            return None;
        }
        let column = |words: &[&str]| {
            let exact = names.iter().position(|name| is_among(name, words));
            exact.or_else(|| names.iter().position(|name| names.len() > 2 && has_word(name, words)))
        };
        let pair = |from: &[&str], to: &[&str]| {
            Some([column(from)?, column(to)?]).filter(|ends| ends[0] != ends[1])
        };
        let is_cost = |at: &usize| has_word(names[*at], &COST_NAMES);
        let costs: Vec<_> = (0..names.len()).filter(is_cost).collect();
        let is_id = |name: &&str| is_among(name, &ID_NAMES);
        let others: Vec<_> =
            (0..names.len()).filter(|at| !is_cost(at) && !is_id(&names[*at])).collect();
        let has_known_column = !costs.is_empty() || row.words().iter().any(is_id);

        let known_ends = pair(&FROM_NAMES, &TO_NAMES);
        let has_third = row.words().len() > 2;
        let beside_a_third = OTHER_ENDS.iter().find_map(|[from, to]| pair(&[from], &[to]));
        let by_place = match others[..] {
            [one, two, ..] if has_third && are_alike(names[one], names[two]) => Some([one, two]),
            [one, two] if has_known_column && delimiter != ' ' => Some([one, two]),
            _ => None,
        };
        let ends = known_ends.or(beside_a_third.filter(|_| has_third)).or(by_place)?;
        // A title such as `Roads from here to there` is not a header.
        let is_header =
            delimiter != ' ' || others.starts_with(&ends) || others == [ends[1], ends[0]];
        // Nor is `u v w` in a list of neighbours.
        let has_long_name = names.iter().any(|name| name.len() > 1);
        let names_both_ends = known_ends.is_some();
        let is_known = names_both_ends || (has_long_name && !positions::is_heading(row.text));
        let cost = costs.first().copied().filter(|_| costs.len() == 1);
        (is_header && is_known).then(|| Self { names: names.to_vec(), ends, names_both_ends, cost })
    }
}

/// As `city1` and `city2` are, or `Town A` and `Town B`.
fn are_alike(one: &str, two: &str) -> bool {
    let stem =
        |name: &str, ending: [char; 2]| name.strip_suffix(ending).unwrap_or(name).to_lowercase();
    let first = stem(one, ['1', 'A']);
    first.len() > 2
        && (first == stem(two, ['2', 'B'])
            || (one.ends_with("_a") && two.strip_suffix('b') == one.strip_suffix('a')))
}

/// Whether `row` has only the names of columns, but not those of both ends.
pub(super) fn lacks_an_end(row: &Row<'_>) -> bool {
    let has = |words: &[&str]| row.words().iter().filter(|name| is_among(name, words)).count();
    let (from, to, cost) = (has(&FROM_NAMES), has(&TO_NAMES), has(&COST_NAMES));
    from + to + cost == row.words().len() && from + to == 1 && cost > 0
}
