//! Following the actions of a problem in Python, which are read by how they print: `2 3`, or
//! `[(1, 0), (0, 2)]`. At each point, the longest name that is a legal move is taken.

use super::list::{SEPARATORS, WRAPPING};
use super::menu::Move;
use super::names::ARROWS;
use super::nodes::in_quotes;
use super::{Legality, Replay};
use crate::puzzle::Line;

impl Replay {
    /// Follows the actions that `text` lists.
    pub(super) fn follow_actions(&mut self, line: &Line, mut text: &str) -> Legality {
        // The text from the last bracket that was passed over, in case a wrong action begins there.
        let mut opening = None;
        while !text.is_empty() && !self.must_stop() {
            let leading = |legal: &'_ Move| Some((after(&legal.name, text)?, legal.name.clone()));
            let all = self.path.menu().moves().iter().filter_map(leading);
            let longest = all.min_by_key(|(rest, name)| (rest.len(), !text.starts_with(name)));
            let arrow = || ARROWS.iter().find_map(|arrow| text.strip_prefix(arrow));
            if let Some((rest, name)) = longest {
                self.follow_moves(line, &name)?;
                (text, opening) = (rest, None);
            } else if let Some((inside, end)) = in_quotes(text) {
                // The closing quote of `'U'` is no part of a move, even if there is a move `U'`.
                self.follow_actions(line, inside)?;
                text = &text[end..];
            } else if let Some(rest) = text.strip_prefix(is_gap).or_else(arrow) {
                opening = text.starts_with('(').then_some(text).or(opening);
                text = rest;
            } else {
                if let Some(tuple) = opening.and_then(|it| it.split_inclusive(')').next()) {
                    return Err(self.refuse(line, tuple, ""));
                }
                // Other readers know more forms, such as `ULDR`, and say what is wrong.
                let (item, rest) = text.split_at(text.find(SEPARATORS).unwrap_or(text.len()));
                self.follow_moves(line, item)?;
                text = rest;
            }
        }
        Ok(())
    }
}

/// What follows `name`, if `text` begins with it. The kind of a bracket or a quote does not count,
/// nor does a space beside a mark, or the comma in `(1,)`.
fn after<'a>(name: &str, mut text: &'a str) -> Option<&'a str> {
    let usual = |mark| match mark {
        '[' => '(',
        ']' => ')',
        '"' | '“' | '”' | '‘' | '’' => '\'',
        other => other,
    };
    let (mut is_after_letter, mut is_after_space) = (false, false);
    for wanted in name.replace(",)", ")").chars() {
        if wanted == ' ' {
            is_after_space = true;
            continue;
        }
        let is_in_a_word = is_after_letter && wanted.is_alphanumeric();
        let trimmed = text.trim_start_matches(' ');
        if is_in_a_word && is_after_space != (trimmed.len() < text.len()) {
            return None;
        }
        let trimmed = trimmed.strip_prefix(',').filter(|_| wanted == ')').unwrap_or(trimmed);
        text = trimmed.strip_prefix(|mark| usual(mark) == usual(wanted))?;
        (is_after_letter, is_after_space) = (wanted.is_alphanumeric(), false);
    }
    let ends_here =
        text.is_empty() || text.starts_with(is_gap) || ARROWS.iter().any(|it| text.starts_with(it));
    (ends_here && !name.trim().is_empty()).then_some(text)
}

fn is_gap(mark: char) -> bool {
    mark.is_whitespace() || SEPARATORS.contains(&mark) || WRAPPING.contains(&mark)
}
