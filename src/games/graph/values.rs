//! Names, costs and literals, as the forms of a graph have them.

use serde_json::value::RawValue;
use serde_json::{Number, Value};

use crate::games::notation::{Cell, Comments, Json, Lists};
use crate::input::{Input, Result};

/// `name` as a node's, or what is wrong with it.
pub(super) fn name(name: &str) -> Result<&str, &'static str> {
    if name.contains(char::REPLACEMENT_CHARACTER) {
        Err("this is not UTF-8; save the file as UTF-8 text")
    } else if name.trim().is_empty() || name.contains(char::is_control) {
        Err("expected a node's name: a number, or printable text")
    } else {
        Ok(name)
    }
}

/// The message for a `name` that is not in `names`. It shows the most similar name, or the first.
pub(super) fn unknown_node(name: &str, names: &[String]) -> String {
    // The comparison takes quadratic time.
    let start = |name: &str| name.trim().chars().take(40).collect::<String>().to_lowercase();
    let typed = start(name);
    let similarity = |other: &str| strsim::normalized_damerau_levenshtein(&typed, &start(other));
    let all = names.iter().rev().map(|other| (similarity(other), other));
    let hint = match all.max_by(|one, other| one.0.total_cmp(&other.0)) {
        Some((0.5.., other)) => format!("; there is `{other}`"),
        Some(_) => format!("; the first node is `{}`", names[0]),
        None => String::new(),
    };
    format!("no edge has a node called `{name}`{hint}")
}

/// Whether `text` is one of `words`, in any letter case.
pub(super) fn is_among(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether `text` stands for infinity, or for no value.
pub(super) fn is_infinite(text: &str) -> bool {
    is_among(text.trim_matches('"'), &["null", "none", "inf", "infinity", "∞"])
}

/// Whether `text` is meant as a number, even one that is not a cost.
pub(super) fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.replacen(',', ".", 1).parse::<f64>().is_ok()
}

/// `text` as a cost or an estimate, which `what` names, or what is wrong with it.
pub(super) fn cost(text: &str, what: &str) -> Result<Number, String> {
    if let Ok(whole) = text.parse::<u64>() {
        return Ok(whole.into());
    }
    let (whole, rest) = text.split_once(',').unwrap_or_default();
    if rest.len() == 3 && whole != "0" && is_number(text) {
        let numbers = format!("{whole}.{rest} or {whole}{rest}");
        return Err(format!("this may be {numbers}; write it as one of those"));
    }
    let value = text.replacen(',', ".", 1).parse().ok().filter(|_| is_number(text));
    if value.is_some_and(|value| value < 0.0) {
        return Err(format!("{what} cannot be negative"));
    }
    value.and_then(Number::from_f64).ok_or_else(|| format!("expected {what}, which is a number"))
}

pub(super) fn name_of(json: &Json, raw: &RawValue) -> Result<String> {
    let text = match json.value(raw, "a node's name")? {
        Value::String(text) => text,
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    };
    name(&text).map_err(|fault| json.cell(raw).error(fault))?;
    Ok(text)
}

pub(super) fn cost_of(json: &Json, raw: &RawValue, what: &str) -> Result<Number> {
    let text = Some(raw.get()).filter(|text| !text.contains(',')).unwrap_or_default();
    cost(text, what).map_err(|fault| json.cell(raw).error(fault))
}

/// The byte of its line at which an object or a list opens in `text`.
pub(super) fn opening(text: &Cell) -> Option<usize> {
    let is_list = |&at: &usize| {
        let (before, list) = text.line.text().split_at(at);
        list.starts_with('[') && !before.trim_end().ends_with([',', '>'])
    };
    Json::opening(text).or_else(|| Lists::opening(text).filter(is_list))
}

/// Takes the next object or list whose line is indented by at most `indent`.
pub(super) fn take(input: &mut Input, indent: usize) -> Result<Option<Json>> {
    let mut comments = Comments::default();
    while let Some(line) = input.peek(0) {
        match opening(&comments.strip(line)).filter(|_| indent_of(line.text()) <= indent) {
            Some(start) => return Json::take(input, start).map(Some),
            None => drop(input.next()),
        }
    }
    comments.finish().map(|()| None)
}

pub(super) fn indent_of(text: &str) -> usize {
    text.len() - text.trim_start().len()
}
