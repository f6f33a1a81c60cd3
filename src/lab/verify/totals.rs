//! The totals that a solution states, such as `Total moves: 8`, and whether they are true.
//!
//! A line is a statement of totals only if every word in it is known here, so that `Max moves: 100`
//! or a title is never taken for one.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;

use super::menu::Menu;
use super::path::Path;
use crate::message::counted;
use crate::puzzle::{Amount, Line};
use crate::{Cost, Problem};

/// The words that say what a number is. The first row that has a word of the statement decides.
const KINDS: [(Kind, &str); 6] = [
    (Kind::Time, "time seconds second secs sec s ms"),
    (Kind::Work, "explored expanded generated visited examined expansions"),
    (Kind::Other, "pushes"),
    (Kind::Cost, "cost"),
    (Kind::Moves, "moves steps actions"),
    (Kind::Length, "length"),
];
/// The other words that a statement may have.
const FILLERS: &str = "a an the my of is was has it to total number no num minimum shortest optimal \
    best final path solution goal puzzle search found solved reached took taken made needed required \
    nodes node states state boards elapsed running";
/// The words that end a statement, where a line has several.
const JOINTS: &str = "and with at in after";
/// A cost in an `f64` may be off by this share, as a diagonal move is rounded.
const ROUNDING: f64 = 1e-8;

/// A total that a solution states, and that is not true.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WrongTotal {
    /// Its line, from 1.
    pub line: usize,
    /// The text that states it.
    pub given: String,
    /// For people: what is wrong with it.
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Moves,
    Cost,
    /// The moves, the states or the cost of a path. People call each of them its length.
    Length,
    /// A count of nodes.
    Work,
    /// It cannot be checked.
    Time,
    /// Another number that is not checked, such as the search cost, which is time or nodes.
    Other,
}

/// One number, what it is said to be, and where it is.
pub(super) struct Total {
    kind: Kind,
    number: String,
    /// Its words.
    label: String,
    line: usize,
    given: String,
}

/// The totals in `lines`, which may be a JSON object, and the lines that are no totals. A line for
/// which `is_step` holds is never one.
pub(super) fn split(lines: &[Line], is_step: impl Fn(&Line) -> bool) -> (Vec<Total>, Vec<Line>) {
    let located =
        |line: &Line, given: &str| totals_in(given.trim(), line.number()).unwrap_or_default();
    let object = serde_json::from_str::<BTreeMap<String, Box<RawValue>>>(&Line::joined(lines));
    if let Ok(fields) = object {
        let numbers = fields.iter().filter(|(_, value)| value.get().parse::<f64>().is_ok());
        let totals = numbers.filter_map(|(name, value)| {
            let key = format!("\"{name}\"");
            let line = lines.iter().find(|line| line.text().contains(&key))?;
            Some(located(line, &format!("{key}: {value}")))
        });
        return (totals.flatten().collect(), lines.to_vec());
    }

    let (mut totals, mut rest) = (Vec::new(), Vec::new());
    // For each label, the number of steps above it, or `None` if that varies.
    let (mut places, mut steps) = (BTreeMap::new(), 0);
    for line in lines {
        let found = located(line, line.text());
        if found.is_empty() || is_step(line) {
            steps += usize::from(!line.is_blank());
            rest.push(line.clone());
            continue;
        }
        for total in found {
            let place = places.entry(total.label.clone()).or_insert(Some(steps));
            *place = place.filter(|&first| first == steps);
            totals.push(total);
        }
    }
    // `Cost: 3` under each board is the cost of one step, or the cost so far.
    totals.retain(|total| places[&total.label].is_some());
    (totals, rest)
}

/// The totals in the text of a line, if it has nothing else.
fn totals_in(given: &str, line: usize) -> Option<Vec<Total>> {
    const LONGEST: usize = 200;
    let text = (given.len() <= LONGEST).then(|| given.to_lowercase())?;
    let tokens = tokens(&text)?;
    let is_number = |token: &str| token.ends_with(|c: char| c.is_ascii_digit());
    let is_joint = |token: &str| [",", ";", "(", ")", "|"].contains(&token) || has(JOINTS, token);
    let has_several = tokens.iter().filter(|token| is_number(token)).count() > 1;

    let mut found = Vec::new();
    for clause in tokens.split(|token| has_several && is_joint(token)) {
        // `Moves: 8 Cost: 8` needs no joint.
        let ends_with_number = clause.last().is_some_and(|last| is_number(last));
        for part in clause.split_inclusive(|token| ends_with_number && is_number(token)) {
            let part = part.iter().copied().filter(|token| !is_joint(token));
            let (numbers, mut words): (Vec<_>, Vec<_>) = part.partition(|token| is_number(token));
            // `1 move` is a total, and `Move 1` is a heading.
            if numbers == ["1"] && !ends_with_number {
                let singular = words.iter_mut().filter(|word| has("move step", word));
                singular.for_each(|word| *word = "moves");
            }
            let kind_of = |word: &str| KINDS.iter().position(|(_, all)| has(all, word));
            if !words.iter().all(|word| has(FILLERS, word) || kind_of(word).is_some()) {
                return None;
            }
            let is_of_search =
                words.windows(2).any(|pair| matches!(pair, ["search", "cost" | "steps"]));
            match (&numbers[..], words.iter().filter_map(|word| kind_of(word)).min()) {
                ([], None) => {}
                ([number], Some(row)) => found.push(Total {
                    kind: if is_of_search { Kind::Other } else { KINDS[row].0 },
                    number: number.replace(',', ""),
                    label: words.join(" "),
                    line,
                    given: given.to_owned(),
                }),
                _ => return None,
            }
        }
    }
    // `S 3` may be a node and a number, so a time counts only beside another total.
    found.iter().any(|total| total.kind != Kind::Time).then_some(found)
}

fn has(words: &str, word: &str) -> bool {
    words.split(' ').any(|one| one == word)
}

/// The words, numbers and joining marks of `text`; `None` if it has any other mark.
fn tokens(mut text: &str) -> Option<Vec<&str>> {
    let mut found = Vec::new();
    while let Some(first) = text.chars().next() {
        let length = match first {
            'a'..='z' => text.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(text.len()),
            ',' | ';' | '(' | ')' | '|' => 1,
            _ => number_length(text),
        };
        if length > 0 {
            found.push(&text[..length]);
        } else if !(first.is_whitespace() || ":=._!*-\"'".contains(first)) {
            return None;
        }
        text = &text[length.max(first.len_utf8())..];
    }
    Some(found)
}

/// The length of the number that `text` begins with, such as `-3`, `12,345` or `1.5e-7`, or else 0.
fn number_length(text: &str) -> usize {
    let digits = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let after = |at: usize, mark: &str| {
        let start = text[at..].starts_with(mark).then_some(at + mark.len())?;
        (digits(start) > 0).then(|| start + digits(start))
    };
    let Some(mut end) = after(0, "-").or_else(|| after(0, "")) else { return 0 };
    while let Some(next) = after(end, ",").filter(|next| next - end == ",000".len()) {
        end = next;
    }
    end = after(end, ".").unwrap_or(end);
    ["e", "e-", "e+"].into_iter().find_map(|mark| after(end, mark)).unwrap_or(end)
}

impl Total {
    pub(super) fn is_no_moves(&self) -> bool {
        self.kind == Kind::Moves && self.number == "0"
    }

    /// What is wrong with it, as a total of `path`. `as_written` is the number of moves by the
    /// solution's own way of counting, in which a slide may be one.
    pub(super) fn check(&self, path: &Path, as_written: usize) -> Option<WrongTotal> {
        let Self { kind, number, label, line, given } = self;
        let (length, cost) = (path.len(), path.cost());
        let is_moves =
            [length, as_written].iter().any(|&moves| is_stated(number, Amount::of(moves)));
        let moves = format!("the solution has {}", counted(length, "move"));
        let (fewest, puzzle) = (length.min(as_written), path.puzzle());
        // Solving prints `Moves: 7` for one move that is called 7.
        let is_a_name = || Menu::new(puzzle, &puzzle.start()).called(number).is_some();
        // `len(path)` counts the start too. Our JSON and the Traffic Jam lab do not.
        let may_count_start = !given.starts_with("\"length\"") && label != "path of length found";
        let counts_start = may_count_start && is_stated(number, Amount::of(length + 1));
        // Each move of a path comes from expanding a node, from whichever end.
        let is_too_few = number.parse().is_ok_and(|count: f64| count < fewest.to_f64());
        let reason = match kind {
            Kind::Moves if label == "moves" && length == 1 && is_a_name() => return None,
            Kind::Moves if !is_moves => moves,
            Kind::Length if !counts_start && !is_moves && !is_stated(number, cost) => moves,
            Kind::Cost if is_moves && cost == Amount::of(length) => return None,
            Kind::Cost if !is_stated(number, cost) => format!("the solution costs {cost}"),
            // A search of another problem may find many moves in one node.
            Kind::Work if is_too_few && puzzle.inner.restatement().is_none() => {
                format!("{moves}, so any search that finds it counts at least {fewest}")
            }
            _ => return None,
        };
        Some(WrongTotal { line: *line, given: given.clone(), reason })
    }
}

/// Whether `number` is `amount`, to as many decimal places as it has. A whole number must be exact.
fn is_stated(number: &str, amount: Amount) -> bool {
    if let (Ok(stated), Amount::Whole(whole)) = (number.parse::<u64>(), amount) {
        return stated == whole;
    }
    let (digits, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let places = digits.split_once('.').map(|(_, fraction)| fraction.len().to_f64());
    let last_digit =
        places.map_or(0.0, |places| 10_f64.powf(exponent.parse().unwrap_or(0.0) - places));
    let (stated, amount) = (number.parse().unwrap_or(f64::NAN), amount.to_f64());
    (stated - amount).abs() <= last_digit / 2.0 + amount * ROUNDING
}
