//! The tokens of DOT, as Graphviz's scanner cuts them.

use std::borrow::Cow;

use super::super::source::Source;
use crate::input::{InputError, Result};

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A name or a number without quotes.
    Plain,
    /// A string in `""` or in `<>`.
    Quoted,
    /// A keyword, an edge operator or one other character.
    Syntax,
    End,
}

pub(super) struct Tokens<'a> {
    source: &'a Source,
    kind: Kind,
    /// The next token, as it is written.
    pub(super) text: &'a str,
    /// The text after the next token.
    pub(super) rest: &'a str,
}

/// A name or a value.
#[derive(Clone)]
pub(super) struct Id<'a> {
    pub(super) value: Cow<'a, str>,
    /// Its first token, as it is written.
    pub(super) place: &'a str,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: &'a Source) -> Result<Self> {
        let mut tokens = Self { source, kind: Kind::End, text: "", rest: &source.text };
        tokens.advance().map(|()| tokens)
    }

    /// Whether the next token is this keyword or mark.
    pub(super) fn is(&self, syntax: &str) -> bool {
        self.kind == Kind::Syntax && self.text.eq_ignore_ascii_case(syntax)
    }

    pub(super) fn is_id(&self) -> bool {
        matches!(self.kind, Kind::Plain | Kind::Quoted)
    }

    /// Takes the next token if it [is](Self::is) `syntax`.
    pub(super) fn accept(&mut self, syntax: &str) -> Result<bool> {
        if self.is(syntax) { self.advance().map(|()| true) } else { Ok(false) }
    }

    pub(super) fn expect(&mut self, syntax: &str) -> Result<()> {
        if self.accept(syntax)? { Ok(()) } else { Err(self.expected(&format!("`{syntax}`"))) }
    }

    fn expected(&self, what: &str) -> InputError {
        let example = "an edge in DOT is written as `A -> B [label=3]`";
        self.source.error(self.text, format!("expected {what} here; {example}"))
    }

    /// Takes a name or a value, which `what` describes. `"a" + "b"` is one.
    pub(super) fn id(&mut self, what: &str) -> Result<Id<'a>> {
        if !self.is_id() {
            return Err(self.expected(what));
        }
        let (mut id, kind) = (Id { value: self.value(), place: self.text }, self.kind);
        self.advance()?;
        while kind == Kind::Quoted && self.accept("+")? {
            if self.kind != Kind::Quoted {
                return Err(self.expected("a string in quotes"));
            }
            id.value.to_mut().push_str(&self.value());
            self.advance()?;
        }
        Ok(id)
    }

    /// The next token without its quotes. Only `\"` and a `\` at the end of a line are escapes.
    fn value(&self) -> Cow<'a, str> {
        if self.kind != Kind::Quoted {
            return self.text.into();
        }
        let inside = &self.text[1..self.text.len() - 1];
        if self.text.starts_with('<') || !inside.contains('\\') {
            return inside.into();
        }
        let unescaped = |part: &str| part.replace("\\\"", "\"").replace("\\\n", "");
        inside.split("\\\\").map(unescaped).collect::<Vec<_>>().join("\\\\").into()
    }

    pub(super) fn advance(&mut self) -> Result<()> {
        let text = without_comments(self.rest, self.source)?;
        let unclosed = || self.source.error(&text[..1], "this string is never closed");
        let (kind, length) = match text.chars().next() {
            None => (Kind::End, 0),
            Some('"') => (Kind::Quoted, quoted_length(text).ok_or_else(unclosed)?),
            Some('<') => (Kind::Quoted, html_length(text).ok_or_else(unclosed)?),
            Some(_) if text.starts_with("->") || text.starts_with("--") => (Kind::Syntax, 2),
            Some(first) if is_letter(first) => {
                let name = &text[..name_length(text)];
                let is_keyword = KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(name));
                (if is_keyword { Kind::Syntax } else { Kind::Plain }, name.len())
            }
            Some(first) => match number_length(text) {
                // Graphviz warns, and cuts `3km` in two.
                Some(end) if text[end..].starts_with(|next| is_letter(next) || next == '.') => {
                    let word = &text[..end + name_length(&text[end..]).max(1)];
                    let message = "this is neither a number nor a name; put it in quotes";
                    return Err(self.source.error(word, message));
                }
                Some(end) => (Kind::Plain, end),
                None => (Kind::Syntax, first.len_utf8()),
            },
        };
        self.kind = kind;
        (self.text, self.rest) = text.split_at(length);
        Ok(())
    }
}

impl Id<'_> {
    /// The text that a picture shows for it: an HTML string has no tags there.
    pub(super) fn shown(&self) -> String {
        if !self.place.starts_with('<') {
            return self.value.trim().to_owned();
        }
        // A line break separates two numbers, where a tag such as `<b>` does not.
        let text = self.value.to_lowercase().replace("<br", " <").replace("<td", " <");
        text.split(['<', '>']).step_by(2).collect::<String>().trim().to_owned()
    }
}

/// `text` from its first token on.
fn without_comments<'a>(mut text: &'a str, source: &Source) -> Result<&'a str> {
    loop {
        text = text.trim_start();
        text = if text.starts_with("//") || text.starts_with('#') {
            &text[text.find('\n').unwrap_or(text.len())..]
        } else if let Some(comment) = text.strip_prefix("/*") {
            let unclosed = || source.error(&text[..2], "this comment is never closed");
            comment.split_once("*/").ok_or_else(unclosed)?.1
        } else {
            return Ok(text);
        };
    }
}

/// Graphviz takes all that is not ASCII for a letter. Here a curly quote is a mistake.
fn is_letter(mark: char) -> bool {
    mark.is_ascii_alphabetic()
        || mark == '_'
        || !(mark.is_ascii() || mark.is_whitespace() || "“”".contains(mark))
}

fn name_length(text: &str) -> usize {
    text.find(|mark: char| !is_letter(mark) && !mark.is_ascii_digit()).unwrap_or(text.len())
}

fn number_length(text: &str) -> Option<usize> {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let sign = usize::from(text.starts_with('-'));
    let whole = digits(sign);
    let fraction = text[sign + whole..].starts_with('.').then(|| digits(sign + whole + 1));
    (whole > 0 || fraction > Some(0))
        .then(|| sign + whole + fraction.map_or(0, |digits| digits + 1))
}

fn quoted_length(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    let is_last = |byte: u8| {
        let is_last = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_last
    };
    text.bytes().skip(1).position(is_last).map(|at| at + 2)
}

fn html_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    let is_last = |byte: u8| {
        depth += i32::from(byte == b'<') - i32::from(byte == b'>');
        depth == 0
    };
    text.bytes().position(is_last).map(|at| at + 1)
}
