//! A table of estimates: a dict, or names with values.

use std::collections::HashMap;

use serde_json::Number;

use super::values::{self, is_infinite, is_number};
use crate::games::notation::{Cell, Comments, Entries, Json, Pair, texts_ahead};
use crate::input::{Input, InputError, Result};

/// The estimate of each node. `None` is a dead end.
pub(super) type Table = Vec<Option<Number>>;

#[derive(Clone, Default)]
pub(super) struct Estimates {
    entries: Vec<Estimate>,
    /// The lines that have no value. Each is a title or a mistake, which only the graph can tell.
    other_lines: Vec<Cell>,
    /// What messages call their file, if it is not the graph's.
    file: Option<String>,
}

#[derive(Clone)]
struct Estimate {
    name: String,
    /// `None` is a dead end.
    value: Option<Number>,
    cell: Cell,
}

const EXPECTED: &str = "expected a name and its estimate, which is a number or `inf`";

/// Whether most of `entries` have a number for their value.
pub(super) fn is_table(entries: &[Pair<'_>]) -> bool {
    let known = entries.iter().map(|(_, value)| value.get()).filter(|value| !is_infinite(value));
    2 * known.clone().filter(|value| is_number(value)).count() > known.count()
}

impl Estimates {
    pub(super) fn in_object(json: &Json, entries: &[Pair<'_>]) -> Result<Self> {
        let estimate = |&(key, raw): &Pair<'_>| {
            let value =
                (!is_infinite(raw.get())).then(|| values::cost_of(json, raw, "an estimate"));
            let (name, value) = (values::name_of(json, key)?, value.transpose()?);
            Ok(Estimate { name, value, cell: json.cell(raw) })
        };
        let entries = entries.iter().map(estimate).collect::<Result<_>>()?;
        Ok(Self { entries, ..Self::default() })
    }

    /// The estimates in the file that `given` names, or else those that are typed in `given`.
    pub(super) fn read(given: &str) -> Result<Self> {
        // Only the text decides, and never which files exist.
        let has_value =
            given.rsplit_once([':', '=']).is_some_and(|(_, value)| is_value(value.trim()));
        let is_path = given.starts_with("./") || std::path::Path::new(given).is_absolute();
        let is_list =
            given.contains(['{', '\n']) || (given.contains('=') && !given.contains(['/', '\\']));
        let mut input = if (has_value || is_list) && !is_path {
            Input::from_text("--estimates", given)
        } else {
            Input::open(given)?
        };
        let has_object = texts_ahead(&mut input).any(|text| Json::opening(&text).is_some());
        let read = if has_object { Self::in_dict(&mut input) } else { Self::in_lines(&mut input) };
        let read = input.take_failure().map_or(read, Err).map_err(|it| it.in_file(input.name()))?;
        if read.entries.is_empty() {
            let message =
                "expected estimates: a dict, `S=5,A=3`, or a name and a value on each line";
            let error = read.other_lines.last().map(|line| line.error(message));
            return Err(error.unwrap_or(InputError::new(message)).in_file(input.name()));
        }
        Ok(Self { file: Some(input.name().to_owned()), ..read })
    }

    /// The file may hold the graph too.
    fn in_dict(input: &mut Input) -> Result<Self> {
        let mut found = None;
        while let Some(json) = values::take(input, usize::MAX)? {
            let entries = if json.is_list() { Vec::new() } else { json.parse::<Entries<'_>>()?.0 };
            if is_table(&entries) && found.replace(Self::in_object(&json, &entries)?).is_some() {
                return Err(json.error("this is a second dict of estimates; keep one in the file"));
            }
        }
        Ok(found.unwrap_or_default())
    }

    fn in_lines(input: &mut Input) -> Result<Self> {
        let (mut comments, mut found) = (Comments::default(), Self::default());
        for line in input {
            let whole = comments.strip(&line);
            let text = trimmed(whole.text().split(" #").next().unwrap_or_default());
            if !text.contains(char::is_alphanumeric) || text.starts_with(['#', '%']) {
                continue;
            }
            let pairs = pairs(text);
            if !pairs.iter().any(|(_, value)| is_value(value)) {
                found.other_lines.push(whole.part(text));
                continue;
            }
            for (name, value) in pairs {
                let cost = (!is_infinite(value)).then(|| values::cost(value, "an estimate"));
                let value = cost.transpose().map_err(|fault| whole.part(value).error(fault))?;
                let cell = whole.part(without_h(name)).unquoted();
                let name = values::name(cell.text()).map_err(|fault| cell.error(fault))?.to_owned();
                found.entries.push(Estimate { name, value, cell });
            }
        }
        comments.finish().map(|()| found)
    }

    /// The estimate of each node, if there are any. A goal's is 0 unless it is given.
    pub(super) fn table(
        &self,
        names: &[String],
        numbers: &HashMap<String, usize>,
        is_goal: &[bool],
    ) -> Result<Option<Table>> {
        let Some(first) = self.entries.first() else { return Ok(None) };
        let in_file = |error: InputError| match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        };
        let mut table = vec![None; is_goal.len()];
        for Estimate { name, value, cell } in &self.entries {
            let unknown = || in_file(cell.error(values::unknown_node(name, names)));
            let node = *numbers.get(name).ok_or_else(unknown)?;
            if table[node].replace(value.clone()).is_some() {
                return Err(in_file(cell.error(format!("`{name}` has two estimates"))));
            }
        }
        let is_left_out =
            |name: &str| numbers.get(without_h(name)).is_some_and(|&at| table[at].is_none());
        let last = &self.entries[self.entries.len() - 1];
        let is_mistake = |line: &&Cell| {
            let (text, number) = (line.text(), line.line.number());
            let ends = text.match_indices(is_separator).map(|(at, _)| at).take(8);
            ends.chain([text.len()]).any(|end| is_left_out(&text[..end]))
                || (first.cell.line.number()..last.cell.line.number()).contains(&number)
        };
        if let Some(line) = self.other_lines.iter().find(is_mistake) {
            return Err(in_file(line.error(EXPECTED)));
        }
        if let Some(node) = (0..table.len()).find(|&node| table[node].is_none() && !is_goal[node]) {
            let message = format!("the estimates have no value for `{}`", names[node]);
            return Err(in_file(InputError::new(message)));
        }
        Ok(Some(table.into_iter().map(|entry| entry.unwrap_or(Some(0.into()))).collect()))
    }
}

fn is_value(text: &str) -> bool {
    is_number(text) || is_infinite(text)
}

fn is_separator(mark: char) -> bool {
    mark.is_whitespace() || ",;:=|\"".contains(mark)
}

fn trimmed(text: &str) -> &str {
    text.trim_matches(is_separator)
}

/// The `S` of `h(S)` or `h['S']`.
fn without_h(name: &str) -> &str {
    let brackets = name.strip_prefix(['h', 'H']).map(str::trim_start);
    let inside = brackets.and_then(|it| it.strip_prefix(['(', '['])?.strip_suffix([')', ']']));
    inside.map_or(name, trimmed)
}

/// The names and values on one line: `S 5`, or any number of `S=5` or `S: 5`.
fn pairs(text: &str) -> Vec<(&str, &str)> {
    let sign = if text.contains('=') { '=' } else { ':' };
    let mut pieces: Vec<_> = text.split(sign).map(str::trim).collect();
    if pieces.len() < 3 {
        // A comma separates, unless something else does and it stands between digits.
        let by_other = text.rsplit_once(|mark| mark != ',' && is_separator(mark));
        let parts = by_other.filter(|(_, value)| is_number(value) && !value.starts_with(','));
        let parts = parts.or_else(|| text.rsplit_once(is_separator));
        return parts.map(|(name, value)| (trimmed(name), value)).into_iter().collect();
    }
    // Each piece between two signs is a value and the next name.
    let (mut name, last) = (pieces.remove(0), pieces.pop().unwrap_or_default());
    let mut pairs = Vec::new();
    for piece in pieces {
        let by_other = piece.split_once(|mark| mark != ',' && is_separator(mark));
        let parts = by_other.filter(|(value, _)| is_value(trimmed(value)));
        let (value, next) =
            parts.or(piece.split_once(',')).unwrap_or((piece, &piece[piece.len()..]));
        pairs.push((trimmed(name), trimmed(value)));
        name = next;
    }
    pairs.push((trimmed(name), last));
    pairs
}
