//! Moves on one line, as solving prints them: `Paris, "Lyon, FR", Nice`.

use std::borrow::Cow;

/// What lists and spreadsheets put around a move.
pub(super) const WRAPPING: [char; 12] =
    [' ', '\t', '[', ']', '(', ')', '"', '\'', '“', '”', '‘', '’'];
pub(super) const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// `names` with commas between. One that could be misread is in JSON's quotes.
pub(crate) fn write(names: &[String]) -> String {
    let mut line = String::new();
    for name in names {
        let is_plain = !name.is_empty()
            && name.trim().trim_matches(WRAPPING) == name
            && !name.contains("->")
            && !name.contains(|c| SEPARATORS.contains(&c) || "\"#:→".contains(c) || is_unseen(c));
        line += if line.is_empty() { "" } else { ", " };
        line += &if is_plain { Cow::from(name) } else { in_quotes(name).into() };
    }
    line
}

/// `name` as a JSON string in which every character can be seen.
pub(crate) fn in_quotes(name: &str) -> String {
    let spelled =
        |c: char| if is_unseen(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    serde_json::Value::from(name).to_string().chars().map(spelled).collect()
}

/// The names in `text`, if it has the form that `write` gives.
pub(super) fn read(mut text: &str) -> Option<Vec<Cow<'_, str>>> {
    let mut names = Vec::new();
    loop {
        let (name, rest) = if text.starts_with('"') {
            quoted(text).map(|(name, rest)| (name.into(), rest))?
        } else {
            let (name, rest) = text.split_at(text.find(", ").unwrap_or(text.len()));
            (name.into(), rest)
        };
        names.push(name);
        if rest.is_empty() {
            return Some(names);
        }
        text = rest.strip_prefix(", ")?;
    }
}

/// The JSON string that `text` begins with, and what follows it.
pub(crate) fn quoted(text: &str) -> Option<(String, &str)> {
    text.strip_prefix('"')?;
    let mut strings = serde_json::Deserializer::from_str(text).into_iter();
    Some((strings.next()?.ok()?, &text[strings.byte_offset()..]))
}

/// Whether `c` takes no room, so that a terminal may obey it or a copy lose it.
pub(super) fn is_unseen(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{feff}' | '\u{200b}'..='\u{200f}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}
