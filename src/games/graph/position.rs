//! Where a node is drawn, as the forms of a graph give it.
//!
//! A mistake in our own `positions` is an error. In the forms of other programs, a value that is
//! not a position is some other attribute, and its node has no position.

use serde_json::value::RawValue;

use super::draft::Draft;
use super::values::{is_number, name_of};
use crate::games::notation::{Json, Pair};
use crate::input::Result;

/// An x and a y, with y upwards. Both are finite.
pub(super) type Position = (f64, f64);

pub(super) fn of(x: &str, y: &str) -> Option<Position> {
    let number = |text: &str| {
        let text = Some(text.trim().trim_matches('"')).filter(|text| is_number(text))?;
        text.replacen(',', ".", 1).parse().ok().filter(|value: &f64| value.is_finite())
    };
    number(x).zip(number(y))
}

/// The position in `1,2`, `1,2!`, `(1, 2)` or `[1 2]`. A third number is a z, which is left out.
pub(super) fn in_text(text: &str) -> Option<Position> {
    let parts = text.split(|mark: char| mark.is_whitespace() || ",!\"()[]".contains(mark));
    match parts.filter(|part| !part.is_empty()).take(4).collect::<Vec<_>>()[..] {
        [x, y] | [x, y, _] => of(x, y),
        _ => None,
    }
}

/// For a form whose y goes down the screen.
pub(super) fn flipped((x, y): Position) -> Position {
    (x, 0.0 - y)
}

/// Reads the entries of our own `positions`.
pub(super) fn read_object(draft: &mut Draft, json: &Json, entries: &[Pair<'_>]) -> Result<()> {
    for &(key, value) in entries {
        let name = name_of(json, key)?;
        let node = draft.node(&name).map_err(|fault| json.cell(key).error(fault))?;
        if draft.positions.get(node).is_some_and(Option::is_some) {
            return Err(json.cell(key).error(format!("`{name}` has two positions")));
        }
        let pair = serde_json::from_str::<[&RawValue; 2]>(value.get()).ok();
        let position = pair.filter(|_| !value.get().contains('"'));
        let position = position.and_then(|[x, y]| of(x.get(), y.get()));
        if position.is_none() {
            let fault = format!("expected the position of `{name}` as two numbers, [x, y]");
            return Err(json.cell(value).error(fault));
        }
        draft.place(node, position);
    }
    Ok(())
}
