//! A line of numbers beside a level. Some courses write the weight of each box in this way. That is
//! another problem, so the level is refused unless the numbers are its size or its number.

use super::rules::Level;
use crate::games::notation::words;
use crate::puzzle::{InputError, Line};

pub(super) struct Numbers {
    line: Line,
    values: Vec<usize>,
    /// Whether the line calls them weights.
    is_labelled: bool,
}

impl Numbers {
    /// The numbers of `9 1`, `[9, 1]` or `weights: 9 1`.
    pub(super) fn on(line: &Line) -> Option<Self> {
        let text = line.text().trim();
        let is_label = |label: &str| {
            label.starts_with(char::is_alphabetic) && label.to_lowercase().contains("weight")
        };
        let labelled = text.split_once([':', '=']).filter(|(label, _)| is_label(label));
        let list = labelled.map_or(text, |(_, list)| list);
        let number = |word: &str| {
            let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
            fraction.parse::<u64>().ok().and(whole.parse::<u32>().ok()).map(|whole| whole as usize)
        };
        let values: Vec<_> = words(list, ",;[]()").map(number).collect::<Option<_>>()?;
        let is_labelled = labelled.is_some();
        let is_list = !values.is_empty() && !text.starts_with(';');
        is_list.then(|| Self { line: line.clone(), values, is_labelled })
    }

    pub(super) fn are_several(&self) -> bool {
        self.only().is_none()
    }

    /// The number, if it stands alone.
    pub(super) fn only(&self) -> Option<usize> {
        Some(self.values[0]).filter(|_| self.values.len() == 1 && !self.is_labelled)
    }

    /// Refuses numbers that may be the weights of `level`'s boxes. A number that is `in_sequence`
    /// is the level's own.
    pub(super) fn check(&self, level: &Level, in_sequence: [usize; 2]) -> Result<(), InputError> {
        let (rows, cols) = level.size();
        let are_weights = match self.values[..] {
            _ if self.is_labelled => true,
            [number] => level.boxes.len() == 1 && !in_sequence.contains(&number),
            [first, second] => (first, second) != (rows, cols) && (first, second) != (cols, rows),
            _ => true,
        };
        let message = "this looks like the weights of the boxes, which are not read: every push costs the same here; if it is a title, put `;` before it";
        if are_weights { Err(self.line.whole_error(message)) } else { Ok(()) }
    }
}
