//! `--symbols`: a course's own characters, translated to the game's before a board is read.

use super::InputError;
use crate::message::{Mention, message};

/// Pairs of a symbol in the file and its replacement, with the longest symbol first.
#[derive(Clone, Debug)]
pub(crate) struct Symbols(Vec<(String, String)>);

impl Symbols {
    /// Reads the value of `--symbols`.
    pub(crate) fn parse(text: &str) -> Result<Self, InputError> {
        let error = |fault: String| InputError::new(message![Mention::option("symbols"), fault]);
        let mut pairs: Vec<(String, String)> = Vec::new();
        // The Windows command prompt passes single quotes on.
        let unquoted = text.strip_prefix('\'').and_then(|text| text.strip_suffix('\''));
        for word in unquoted.unwrap_or(text).split_whitespace() {
            let usage = " takes pairs with spaces between them, such as 'B=$ &=@'";
            let not_a_pair = || error(format!("{usage}; `{word}` is not one pair"));
            let (symbol, replacement) = pair(word).ok_or_else(not_a_pair)?;
            if pairs.iter().any(|(other, _)| other == symbol) {
                return Err(error(format!(" translates `{symbol}` twice")));
            }
            pairs.push((symbol.to_owned(), replacement.to_owned()));
        }
        pairs.sort_by_key(|(symbol, _)| std::cmp::Reverse(symbol.len()));
        Ok(Self(pairs))
    }

    /// `line` with each symbol replaced. A replacement is not translated again, so symbols can swap.
    ///
    /// In a line of several numbers, each number is one cell: `0=-` does not change `10`. NumPy
    /// and spreadsheets may write it as `0.0`. If a replacement is several characters, as in `M=10`, a
    /// row with no separators gets a space between its cells.
    pub(super) fn translate(&self, line: &str) -> String {
        let is_separator = |mark: char| mark.is_whitespace() || ",;[](){}".contains(mark);
        let has_words = line.trim_matches(is_separator).contains(is_separator);
        let (mut translated, mut rest) = (String::with_capacity(line.len()), line);
        let needs_spaces = self.0.iter().any(|(_, new)| new.chars().count() > 1);
        let (is_quote, mut is_quoted) = (|mark: char| mark == '"' || mark == '\'', false);
        while let Some(first) = rest.chars().next() {
            let before = &line[..line.len() - rest.len()];
            let begins_word = before.is_empty() || before.ends_with(is_separator);
            let word =
                (has_words && begins_word).then(|| rest.split(is_separator).next()).flatten();
            if let Some(word) = word.filter(|word| word.contains(".0"))
                && let Ok(number) = word.parse::<f64>()
                && word.starts_with(|mark: char| mark.is_ascii_digit() || mark == '-')
            {
                let found = self.0.iter().find(|(symbol, _)| symbol.parse() == Ok(number));
                translated.push_str(found.map_or(word, |(_, new)| new));
                rest = &rest[word.len()..];
                continue;
            }
            let digits = rest.bytes().take(8).take_while(u8::is_ascii_digit).count();
            // Three digits or more in quotes are a row of a list of strings.
            let is_number = has_words
                && (1..8).contains(&digits)
                && (begins_word || (digits < 3 && before.ends_with(['"', '\''])));
            let whole = if is_number { digits } else { 0 };
            let mut pairs = self.0.iter();
            let found = pairs.find(|(symbol, _)| symbol.len() >= whole && rest.starts_with(symbol));
            let kept = &rest[..whole.max(first.len_utf8())];
            let (old, new) = found.map_or((kept, kept), |(old, new)| (old, new));
            is_quoted ^= is_quote(first);
            let follows_cell = !begins_word && !before.ends_with(is_quote);
            let is_cell = !is_separator(first) && !is_quote(first);
            if needs_spaces && (is_quoted || !has_words) && follows_cell && is_cell {
                translated.push(' ');
            }
            translated.push_str(new);
            rest = &rest[old.len()..];
        }
        translated
    }
}

/// The two sides of `B=$`. The symbol itself may be `=`.
fn pair(word: &str) -> Option<(&str, &str)> {
    let (at, _) = word.match_indices('=').find(|&(at, _)| at > 0)?;
    let [symbol, replacement] =
        [&word[..at], &word[at + 1..]].map(|side| if side == "space" { " " } else { side });
    let is_label = replacement.len() <= 4 && replacement.chars().all(char::is_alphanumeric);
    (replacement.chars().count() == 1 || (is_label && !replacement.is_empty()))
        .then_some((symbol, replacement))
}
