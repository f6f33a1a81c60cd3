//! What is a comment, a word or a rule, in the files of every game.

use super::row::{Cell, whole_number, words};
use crate::input::{Input, Line, Result};

const BLOCKS: [(&str, &str); 2] = [("/*", "*/"), ("<!--", "-->")];

/// Takes from each line of a text, in order, the comments that no game could read as a row:
/// `//`, `/* */`, `<!-- -->`, and `#` alone or before a sentence. Any other `#` may be a wall.
#[derive(Default)]
pub(crate) struct Comments {
    /// The beginning of a comment that goes on over several lines, and what will end it.
    open: Option<(Cell, &'static str)>,
}

impl Comments {
    /// What is left of `line`.
    pub(crate) fn strip(&mut self, line: &Line) -> Cell {
        let mut text = line.text();
        let cell = |text: &str| Cell::new(line, line.span_of(text));
        loop {
            if let Some((_, closer)) = self.open {
                let Some((_, after)) = text.split_once(closer) else { return cell(&text[..0]) };
                (self.open, text) = (None, after);
            }
            let is_prose = text.trim_start().starts_with('#') && is_sentence(text);
            if matches!(text, "#" | "# ") || is_prose {
                return cell(&text[..0]);
            }
            let Some(at) = text.match_indices(['/', '<']).map(|(at, _)| at).find(|&at| {
                let is_apart = at == 0 || text[..at].ends_with(char::is_whitespace);
                let is_address = text[..at].ends_with(':');
                (text[at..].starts_with("//") && !is_address)
                    || (is_apart && BLOCKS.iter().any(|(opener, _)| text[at..].starts_with(opener)))
            }) else {
                return cell(text);
            };
            let (before, comment) = text.split_at(at);
            let block = BLOCKS.iter().find(|(opener, _)| comment.starts_with(opener));
            let Some(&(opener, closer)) = block.filter(|_| !before.contains('#')) else {
                return cell(before);
            };
            match comment[opener.len()..].split_once(closer) {
                None => self.open = Some((cell(&comment[..opener.len()]), closer)),
                Some((_, after)) if before.trim().is_empty() => {
                    text = after;
                    continue;
                }
                // What is left would be in two pieces. The game refuses the line, and loses nothing.
                Some((_, after)) if !after.trim().is_empty() => return cell(text),
                Some(_) => {}
            }
            return cell(before);
        }
    }

    /// Refuses, once, a comment that is never closed.
    pub(crate) fn finish(&mut self) -> Result<()> {
        let Some((opener, _)) = self.open.take() else { return Ok(()) };
        Err(opener.error("this comment is never closed"))
    }
}

/// What stands outside comments on each line ahead that has anything there. No line is taken.
pub(crate) fn texts_ahead(input: &mut Input) -> impl Iterator<Item = Cell> {
    let mut comments = Comments::default();
    let texts = (0..).map_while(move |skip| Some(comments.strip(input.peek(skip)?)));
    texts.filter(|text| !text.is_unfilled())
}

/// Whether `text` has three different words, and no mark for an empty cell among them.
pub(super) fn is_sentence(text: &str) -> bool {
    let tokens = || text.split([' ', '\t', ',', ';']).filter(|token| !token.is_empty()).take(64);
    let is_small_word = |token: &&str| token.contains(char::is_lowercase) && is_word(token, true);
    let mut words: Vec<_> = tokens().filter(is_small_word).collect();
    words.sort_unstable();
    words.dedup();
    words.len() >= 3 && !tokens().any(|token| matches!(token, "-" | "." | "_"))
}

/// Whether `text` reads as a word. If it is alone on its line, it needs small letters, since
/// capitals might be a compact row.
pub(crate) fn is_word(text: &str, has_other_words: bool) -> bool {
    let letters = || text.chars().take(40).filter(|c| c.is_alphabetic());
    let mut telling = letters().filter(|letter| has_other_words || !letter.is_uppercase());
    let varies = telling.next().is_some_and(|first| telling.any(|other| other != first));
    varies && (letters().count() >= 3 || (has_other_words && !text.contains(char::is_uppercase)))
}

/// Whether `text` is one mark repeated, as an underline is, and an empty row too.
pub(crate) fn is_rule(text: &str) -> bool {
    let mut marks = text.trim().chars();
    marks.next().is_some_and(|first| !first.is_alphanumeric() && marks.all(|mark| mark == first))
}

/// Whether `text` is a rule that no game has as a row, such as `=====`, `+---+` or `* * *`.
pub(crate) fn is_decoration(text: &str) -> bool {
    let is_starry = text.contains('*') && text.matches('*').count() >= text.matches('-').count();
    (is_starry || text.contains(['=', '+', '~'])) && text.chars().all(|c| "=+~*-#| ".contains(c))
}

/// The rows and columns that a line such as `6` or `5 6` announces.
pub(crate) fn announced_size(text: &str) -> Option<(usize, usize)> {
    let text = text.split('#').next().unwrap_or_default();
    let numbers = words(text, ",;\"").take(3).map(whole_number);
    match numbers.collect::<Option<Vec<_>>>()?[..] {
        [side] => Some((side, side)),
        [rows, cols] => Some((rows, cols)),
        _ => None,
    }
}
