//! The lines of a plain text without its comments, and their fields.

use std::borrow::Cow;

use serde_json::Number;

use super::super::values::{self, is_number};
use crate::games::notation::{Comments, is_rule};
use crate::input::{InputError, Line, QUOTES, Result};
use crate::message::Message;

/// The marks that may stand between fields, from the one that a name is least likely to hold. A
/// space stands for any white space.
const DELIMITERS: [char; 5] = ['\t', ';', '|', ',', ' '];
/// What joins the ends of an edge, as in `S -> A`. A single `-` does too.
const JOINTS: [&str; 10] = ["<-->", "<->", "↔", "-->", "->", "=>", "→", "--", "–", "—"];

pub(in super::super) struct Row<'a> {
    pub(in super::super) line: &'a Line,
    pub(in super::super) text: &'a str,
    /// Without their quotes. An empty one keeps its place.
    pub(in super::super) fields: Vec<&'a str>,
}

/// An edge that is written as `S-A 2`, `S -> A (2)` or `S, A: 2`.
pub(super) struct Joined<'a> {
    pub(super) ends: [&'a str; 2],
    pub(super) joint: &'a str,
    pub(super) cost: Option<&'a str>,
}

/// Each of `lines` that has more than a comment or an underline, not yet cut into fields.
pub(super) fn uncut(lines: &[Line]) -> Result<Vec<Row<'_>>> {
    let mut comments = Comments::default();
    let mut rows = Vec::new();
    for line in lines {
        let text = &line.text()[comments.strip(line).span];
        let is_comment = |&at: &usize| {
            text[..at].ends_with([' ', '\t']) && text[..at].matches('"').count() % 2 == 0
        };
        let comment = text.match_indices('#').map(|(at, _)| at).take(8).find(is_comment);
        let text = &text[..comment.unwrap_or(text.len())];
        let code = text.trim();
        // A line of delimiters alone may be a row of a matrix.
        let is_underline = (is_rule(code) && !code.starts_with([',', ';']))
            || (code.contains("---") && !code.contains(char::is_alphanumeric));
        let is_blank = code.is_empty() && !text.contains('\t');
        if !(code.starts_with(['#', '%']) || is_underline || is_blank) {
            rows.push(Row { line, text, fields: Vec::new() });
        }
    }
    comments.finish().map(|()| rows)
}

/// The delimiter that most of `rows` have. A row with a digit counts twice, as few titles have one.
pub(super) fn delimiter(rows: &[Row<'_>]) -> char {
    let mut votes = [0; DELIMITERS.len()];
    for row in rows {
        let text =
            row.text[..row.text.floor_char_boundary(1000)].split('{').next().unwrap_or_default();
        let text = text.split('"').step_by(2).collect::<Vec<_>>().join("x");
        let text = text.trim().trim_end_matches([',', ';']);
        let is_word = |end: &str| end.trim().chars().all(char::is_alphanumeric);
        // As in `S A 2,5`.
        let is_decimal = |pair: &[&str]| {
            pair[0].ends_with(char::is_numeric) && pair[1].starts_with(char::is_numeric)
        };
        let has = |&mark: &char| match (mark, &text.split(mark).collect::<Vec<_>>()[..]) {
            (' ', _) => text.contains(char::is_whitespace),
            (_, [_]) => false,
            ('|', [from, to]) => is_word(from) && is_word(to),
            ('\t', [names, cost]) => !(names.contains(' ') && is_number(cost.trim())),
            (',', all) if text.split_whitespace().count() > 2 => !all.windows(2).all(is_decimal),
            _ => true,
        };
        if let Some(at) = DELIMITERS.iter().position(has) {
            votes[at] += 1 + usize::from(text.contains(char::is_numeric));
        }
    }
    let best = (0..votes.len()).rev().max_by_key(|&at| votes[at]).filter(|&at| votes[at] > 0);
    best.map_or(' ', |at| DELIMITERS[at])
}

/// The fields of `text`. One in double quotes may hold the delimiter, and so may a dict at the end.
pub(in super::super) fn split(text: &str, delimiter: char) -> Vec<&str> {
    let lacks_tabs = delimiter == '\t' && !text.trim_start().contains('\t');
    let delimiter = if lacks_tabs && text.trim().contains(' ') { ' ' } else { delimiter };
    let is_delimiter = |mark: char| mark == delimiter || (delimiter == ' ' && mark.is_whitespace());
    let is_padding = |mark: char| mark.is_whitespace() && (mark != delimiter || delimiter == ' ');
    let mut rest = text.trim_matches(is_padding);
    rest = rest.trim_end_matches(|mark| ",;".contains(mark) && mark != delimiter);
    let inside = |[open, close]: [char; 2]| {
        let inside = rest.trim_end_matches(',').strip_prefix(open)?.strip_suffix(close)?;
        (open == '|' || !inside.contains(open)).then_some(inside)
    };
    rest = [['(', ')'], ['[', ']'], ['|', '|']].into_iter().find_map(inside).unwrap_or(rest);
    let mut fields = Vec::with_capacity(3);
    loop {
        rest = rest.trim_start_matches(is_padding);
        let skipped = match rest.chars().next() {
            Some('{') if rest.ends_with('}') => rest.len(),
            Some('"' | '“') => closing_quote(rest).unwrap_or(0),
            _ => 0,
        };
        let end = rest[skipped..].find(is_delimiter).map_or(rest.len(), |at| skipped + at);
        let (field, mut after) = (rest[..end].trim(), rest[end..].chars());
        if delimiter != ' ' || !matches!(field, "" | "|") {
            fields.push(unquoted(field));
        }
        if after.next().is_none() {
            return fields;
        }
        rest = after.as_str();
    }
}

/// Where the string that `text` begins with is closed. A quote inside it is doubled.
pub(super) fn closing_quote(text: &str) -> Option<usize> {
    let mut marks = text.char_indices().skip(1).peekable();
    while let Some((at, mark)) = marks.next() {
        if mark == '”' || (mark == '"' && marks.next_if(|(_, next)| *next == '"').is_none()) {
            return Some(at + mark.len_utf8());
        }
    }
    None
}

pub(super) fn unquoted(text: &str) -> &str {
    text.strip_prefix(QUOTES).and_then(|text| text.strip_suffix(QUOTES)).map_or(text, str::trim)
}

impl<'a> Row<'a> {
    /// Its fields up to the last that is not empty.
    pub(super) fn filled(&self) -> &[&'a str] {
        let last = self.fields.iter().rposition(|field| !field.is_empty());
        &self.fields[..last.map_or(0, |at| at + 1)]
    }

    /// Its fields that are not empty.
    pub(super) fn words(&self) -> Cow<'_, [&'a str]> {
        match self.filled() {
            all if all.contains(&"") => all.iter().copied().filter(|one| !one.is_empty()).collect(),
            all => all.into(),
        }
    }

    /// An error that marks all of it.
    pub(super) fn error(&self, message: impl Into<Message>) -> InputError {
        self.error_at(self.text.trim(), message)
    }

    /// An error that marks `field`, if that stands in its line.
    pub(super) fn error_at(&self, field: &str, message: impl Into<Message>) -> InputError {
        let is_in_line = self.line.text().as_bytes().as_ptr_range().contains(&field.as_ptr());
        self.line.error(self.line.span_of(if is_in_line { field } else { self.text }), message)
    }

    /// `field` as the name of a node.
    pub(super) fn name(&self, field: &'a str) -> Result<Cow<'a, str>> {
        let name = values::name(field).map_err(|fault| self.error_at(field, fault))?;
        // NumPy's `savetxt` writes 3 as `3.000000000000000000e+00`.
        Ok(match name.contains("0e+").then(|| name.parse::<f64>()) {
            Some(Ok(number)) => number.to_string().into(),
            _ if name.contains("\"\"") => name.replace("\"\"", "\"").into(),
            _ => name.into(),
        })
    }

    pub(super) fn cost(&self, field: &str) -> Result<Number> {
        values::cost(field, "a cost").map_err(|fault| self.error_at(field, fault))
    }

    pub(super) fn joined(&self) -> Option<Joined<'a>> {
        let text = self.text.trim().trim_end_matches([',', ';']);
        let is_before_cost = |mark: char| mark.is_whitespace() || ";:=([".contains(mark);
        let ending = text.trim_end_matches([')', ']']);
        let cost = [ending.rsplit(is_before_cost).next(), ending.rsplit(',').next()];
        let cost =
            cost.into_iter().flatten().find(|cost| is_number(cost) && !cost.starts_with(','));
        let with_cost = cost.and_then(|cost| {
            let before = &ending[..ending.len() - cost.len()];
            let pair = before.trim_end_matches(|mark| is_before_cost(mark) || mark == ',');
            let has_sign = before[pair.len()..].contains([':', '=']);
            Some(Joined { cost: Some(cost), ..Joined::of(pair, has_sign)? })
        });
        with_cost.or_else(|| Joined::of(text, false))
    }
}

impl<'a> Joined<'a> {
    /// The two ends in `pair`. A comma or a space joins them only where `:` or `=` follows.
    fn of(pair: &'a str, has_sign: bool) -> Option<Self> {
        let pair = pair.strip_prefix('(').and_then(|pair| pair.strip_suffix(')')).unwrap_or(pair);
        let joint = JOINTS.into_iter().chain([" - "]).find(|joint| pair.contains(joint));
        let is_dash =
            pair.matches('-').count() == 1 && !pair.contains(" -") && !pair.contains("- ");
        let is_plain = |joint: &&str| has_sign && pair.matches(joint).count() == 1;
        let joint = joint.or(is_dash.then_some("-")).or([",", " "].into_iter().find(is_plain))?;
        let (from, to) = pair.split_once(joint)?;
        let is_name = |name: &str| {
            let is_quoted = unquoted(name).len() < name.len() && name.matches('"').count() <= 2;
            let has_mark = name.contains(|mark| ",;:=|\t\"<>→()[]{}".contains(mark));
            !name.is_empty()
                && (is_quoted || !(has_mark || name.contains(joint) || name.ends_with('-')))
        };
        let ends = [from.trim(), to.trim()];
        ends.into_iter().all(is_name).then_some(Self { ends, joint, cost: None })
    }

    /// Whether neither end is several words without quotes.
    pub(super) fn has_plain_ends(&self) -> bool {
        let is_quoted = |end: &str| unquoted(end).len() < end.len();
        self.ends.iter().all(|end| is_quoted(end) || !end.contains(char::is_whitespace))
    }

    pub(super) fn fields(&self) -> Vec<&'a str> {
        self.ends.into_iter().map(unquoted).chain(self.cost).collect()
    }
}
