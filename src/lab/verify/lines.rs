//! The lines of a solution's file that concern one puzzle, without their colours.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Origin;
use crate::puzzle::{Input, InputError, Line};

/// What says whose a line of JSON is.
#[derive(Deserialize)]
struct Heading {
    source: Option<String>,
    index: Option<usize>,
    event: Option<IgnoredAny>,
}

pub(super) fn read(mut input: Input, origin: Origin<'_>) -> Result<Vec<Line>, InputError> {
    let is_json_lines = (0..2).all(|skip| input.peek(skip).and_then(heading).is_some());
    let lines =
        if is_json_lines { records(&mut input, origin) } else { Ok(input.by_ref().collect()) };
    input.take_failure().map_or(Ok(()), Err)?;
    let lines = lines?;
    if !lines.iter().any(|line| line.text().contains('\x1b')) {
        return Ok(lines);
    }
    let plain: String = lines.iter().map(|line| without_colour(line.text()) + "\n").collect();
    Ok(Input::from_text(input.name(), plain).collect())
}

/// `None` unless the line is a record or a trace's event. Another object may be a board.
fn heading(line: &Line) -> Option<Heading> {
    let object = line.text().starts_with('{').then(|| serde_json::from_str(line.text()).ok())?;
    object.filter(|heading: &Heading| heading.source.is_some() || heading.event.is_some())
}

/// The one record among many objects, as a trace ends with, or else the one of this puzzle.
fn records(input: &mut Input, origin: Origin<'_>) -> Result<Vec<Line>, InputError> {
    let (mut first, mut count, mut numbered) = (None, 0_usize, Vec::new());
    while let Some(line) = input.next() {
        // A batch may be of any length.
        input.end_puzzle();
        let Some(Heading { source, index, .. }) = heading(&line) else { continue };
        if line.text().contains("\"moves\":") {
            count += 1;
            first.get_or_insert_with(|| line.clone());
            if index == Some(origin.index) {
                numbered.push((source, line));
            }
        }
    }
    let is_named = |source: &Option<String>| source.as_deref() == origin.source;
    if numbered.iter().any(|(source, _)| is_named(source)) {
        numbered.retain(|(source, _)| is_named(source));
    }
    match (first, &numbered[..]) {
        (Some(line), _) if count == 1 => Ok(vec![line]),
        (_, [(_, line)]) => Ok(vec![line.clone()]),
        (_, found) => {
            let wanted = format!("one record of puzzle {} with a list of `moves`", origin.index);
            Err(InputError::new(format!("expected {wanted}, and found {}", found.len())))
        }
    }
}

/// `text` without ANSI's "select graphic rendition". Any other escape stays, and is no move.
fn without_colour(text: &str) -> String {
    let mut parts = text.split('\x1b');
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let is_parameter = |c: char| c.is_ascii_digit() || c == ';' || c == ':';
        let rest = part.strip_prefix('[').map(|rest| rest.trim_start_matches(is_parameter));
        let rest = rest.and_then(|rest| rest.strip_prefix('m'));
        plain.extend(rest.map_or(["\x1b", part], |rest| ["", rest]));
    }
    plain
}
