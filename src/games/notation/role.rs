//! The labels that say whether a board is where a puzzle starts, or where it must end.

use crate::puzzle::Line;

const STARTS: [&str; 9] =
    ["start", "starting", "initial", "init", "begin", "source", "scrambled", "input", "from"];
const GOALS: [&str; 2] = ["goal", "target"];
const ENDS: [&str; 8] =
    ["final", "end", "finish", "solved", "desired", "destination", "output", "to"];
/// Words that say nothing either way.
const PADDING: &str = "state board puzzle position configuration config arrangement layout node \
    matrix grid tiles the is our my np numpy array self const let var int enter please your";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
    /// A goal if another board is the start. Otherwise `Final puzzle` is only a title.
    End,
}

impl Role {
    /// What a label such as `Goal state:` or `initial_board =` says. A sentence says nothing.
    pub(crate) fn of(label: &str) -> Option<Self> {
        let mut spaced = String::new();
        let outside_brackets = label.split(['(', ')']).step_by(2).flat_map(str::chars);
        for character in outside_brackets.take(80) {
            if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(character);
        }
        let spaced = spaced.to_lowercase();
        let mut words = spaced
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty() && !PADDING.split(' ').any(|padding| padding == *word));
        let word = words.next().filter(|_| words.next().is_none())?;
        let roles = [(&STARTS[..], Self::Start), (&GOALS, Self::Goal), (&ENDS, Self::End)];
        roles.into_iter().find(|(words, _)| words.contains(&word)).map(|(_, role)| role)
    }

    /// The role that `line` gives: as a heading, or by a label before the board that it holds.
    pub(crate) fn of_line(line: &Line) -> Option<Self> {
        let line = line.as_written();
        let text = line.text();
        let board =
            text.find(|c: char| c.is_ascii_digit() || "[(".contains(c)).unwrap_or(text.len());
        let holds_a_board =
            text[board..].starts_with(['[', '(']) && text[..board].contains(['=', ':']);
        Self::of(if holds_a_board { &text[..board] } else { text })
    }

    /// The role of a board that opens on `first`: by that line, or else by the nearest of its
    /// `headings` that has words.
    pub(crate) fn of_board(first: &Line, headings: &[Line]) -> Option<Self> {
        let heading = headings.iter().rfind(|line| line.text().contains(char::is_alphabetic));
        Self::of_line(first)
            .or_else(|| Self::of_line(heading.filter(|_| !first.text().contains('='))?))
    }
}
