//! The parser for literals in Python, JSON, NumPy, C and Java. It translates them to strict JSON,
//! and remembers where each part was in the file.
//!
//! Tuples and sets become lists, `dict(a=1)` becomes an object, and any quote a double quote.
//! Comments and trailing commas are removed. Most mistakes are passed on, for `serde_json` to report.

pub(crate) const QUOTES: [char; 9] = ['"', '“', '”', '„', '«', '»', '\'', '‘', '’'];
/// A list of boards is three deep, and a call adds a level or two.
const MAX_BOARD_NESTING: usize = 8;
const MAX_BOARD_ITEMS: usize = 100_000;

/// The calls that leave their argument as it is.
const WRAPPERS: [&str; 9] =
    ["set", "frozenset", "list", "tuple", "float", "array", "np.array", "np.int64", "np.float64"];

/// A byte of the translation, and what is wrong there.
pub(crate) type Fault = (usize, String);

#[derive(Default)]
pub(crate) struct Literal {
    /// Whether it is a list of boards or rows. There, commas are optional, every bracket opens a
    /// list, and a cell such as `-` or `#` needs no quotes. Each cell is translated to `""`: its
    /// text is at its [origin](Self::origin).
    is_board: bool,
    text: String,
    /// Each byte of `text` where the offset from the file changes, with its line and byte there.
    anchors: Vec<[u32; 3]>,
    /// The brackets that are open, and where each is in `text`.
    open: Vec<(Bracket, usize)>,
    /// The line and the place in it that are being translated.
    source: (usize, usize),
    is_in_comment: bool,
    items: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    List,
    /// A brace with no colon in it so far.
    Set,
    Dict,
    /// `set(` and its like, which only wrap a value.
    Call,
}

impl Literal {
    pub(crate) fn board() -> Self {
        Self { is_board: true, ..Self::default() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The index of the line, and the byte in it, that the byte `at` came from.
    pub(crate) fn origin(&self, at: usize) -> (usize, usize) {
        let after = self.anchors.partition_point(|anchor| anchor[0] as usize <= at);
        let anchor = self.anchors.get(after.wrapping_sub(1)).copied().unwrap_or_default();
        let [start, line, byte] = anchor.map(|number| number as usize);
        (line, byte + at - start)
    }

    /// Adds line number `index`, from its byte `start`. Returns whether the value is now closed.
    pub(crate) fn push(&mut self, line: &str, start: usize, index: usize) -> Result<bool, Fault> {
        let mut rest = &line[start..];
        while let Some(first) = rest.chars().next() {
            self.source = (index, line.len() - rest.len());
            if self.is_in_comment {
                let Some((_, after)) = rest.split_once("*/") else { break };
                (rest, self.is_in_comment) = (after, false);
                continue;
            }
            let after = &rest[first.len_utf8()..];
            rest = match first {
                '#' if !(self.is_board && after.starts_with([',', ']', '}'])) => break,
                '/' if after.starts_with('/') => break,
                '/' if after.starts_with('*') => {
                    self.is_in_comment = true;
                    &after[1..]
                }
                _ if QUOTES.contains(&first) => self.string(first, after)?,
                _ if self.is_in_word(first) => self.word(rest)?,
                _ => self.mark(first).map(|()| after)?,
            };
            if self.open.is_empty() && !self.text.is_empty() {
                return Ok(true);
            }
        }
        // Two numbers with no comma between them stay two.
        if self.text.ends_with(is_in_name) {
            self.text.push(' ');
        }
        Ok(false)
    }

    /// `message`, at the innermost bracket that is open.
    pub(crate) fn at_open_bracket(&self, message: impl Into<String>) -> Fault {
        (self.open.last().map_or(0, |(_, at)| *at), message.into())
    }

    fn is_in_word(&self, character: char) -> bool {
        let is_separator = || character.is_whitespace() || ",;[](){}".contains(character);
        if self.is_board { !is_separator() } else { is_in_name(character) }
    }

    /// In a board, counts the next item and puts a comma before it.
    fn next_item(&mut self) -> Result<(), Fault> {
        if self.is_board && !self.open.is_empty() {
            self.items += 1;
            self.text.extend((!self.text.ends_with('[')).then_some(','));
        }
        if self.items > MAX_BOARD_ITEMS {
            let message = format!("a list may hold at most {MAX_BOARD_ITEMS} items");
            return Err(self.at_open_bracket(message));
        }
        Ok(())
    }

    fn mark(&mut self, mark: char) -> Result<(), Fault> {
        match mark {
            '[' | '(' | '{' if self.is_board => {
                self.next_item()?;
                self.begin(Bracket::List, "[");
                if self.open.len() > MAX_BOARD_NESTING {
                    let message = format!("lists are nested more than {MAX_BOARD_NESTING} deep");
                    return Err(self.at_open_bracket(message));
                }
            }
            ']' | ')' | '}' if self.is_board => self.end(),
            _ if self.is_board => {}
            '[' | '(' => self.begin(Bracket::List, "["),
            '{' => self.begin(Bracket::Set, "{"),
            ']' | ')' => self.end(),
            '}' => {
                // A list left open must not include the objects that follow.
                while self.open.pop_if(|(bracket, _)| *bracket == Bracket::List).is_some() {}
                self.end();
            }
            ':' | '=' => {
                if let Some((bracket @ Bracket::Set, _)) = self.open.last_mut() {
                    *bracket = Bracket::Dict;
                }
                self.emit(":");
            }
            _ if mark.is_whitespace() => self.emit(" "),
            _ => self.emit(mark.encode_utf8(&mut [0; 4])),
        }
        Ok(())
    }

    fn begin(&mut self, bracket: Bracket, opener: &str) {
        self.open.push((bracket, self.text.len()));
        self.emit(opener);
    }

    fn end(&mut self) {
        let Some((bracket, start)) = self.open.pop() else { return };
        let filled = self.text.trim_end().len();
        if filled > start && self.text[..filled].ends_with(',') {
            self.text.replace_range(filled - 1..filled, " ");
        }
        match bracket {
            Bracket::Call if filled <= start => self.emit("[]"),
            Bracket::Call => {}
            Bracket::Set if filled > start + 1 => {
                self.text.replace_range(start..=start, "[");
                self.emit("]");
            }
            Bracket::Set | Bracket::Dict => self.emit("}"),
            Bracket::List => self.emit("]"),
        }
    }

    /// Translates the number, name or call that `text` begins with, and returns the rest.
    fn word<'a>(&mut self, text: &'a str) -> Result<&'a str, Fault> {
        let (word, rest) = text.split_at(text.find(|c| !self.is_in_word(c)).unwrap_or(text.len()));
        if self.is_board {
            self.next_item()?;
            self.emit("\"");
            self.source.1 += word.len() - 1;
            self.emit("\"");
            return Ok(rest);
        }
        if let Some(inside) = rest.strip_prefix('(') {
            match word {
                "dict" => self.begin(Bracket::Dict, "{"),
                _ if WRAPPERS.contains(&word) => self.begin(Bracket::Call, ""),
                // Nothing is computed here, so `sqrt(2)` must not be read as 2.
                _ => self.begin(Bracket::Call, "?"),
            }
            return Ok(inside);
        }
        let is_key = rest.trim_start().starts_with([':', '=']);
        match word {
            _ if is_key => self.emit(&format!("\"{word}\"")),
            "None" | "null" => self.emit("null"),
            "True" | "true" | "False" | "false" => self.emit(&word.to_lowercase()),
            "math.inf" | "np.inf" | "Infinity" => self.emit("\"inf\""),
            _ if word.starts_with(char::is_alphabetic) => self.emit(&format!("\"{word}\"")),
            _ => self.emit(word),
        }
        Ok(rest)
    }

    /// Translates a string that `opener` began before `text`, and returns what follows it. Any
    /// curly quote closes another, because a word processor turns them either way. In a board, any
    /// quote does.
    fn string<'a>(&mut self, opener: char, text: &'a str) -> Result<&'a str, Fault> {
        let is_double = |mark: char| !matches!(mark, '\'' | '‘' | '’');
        let is_plain = opener.is_ascii() && text.contains(opener);
        let closes = |mark: char| {
            mark == opener
                || (!is_plain && QUOTES.contains(&mark) && is_double(opener) == is_double(mark))
        };
        self.next_item()?;
        let start = self.text.len();
        self.emit("\"");
        let line_end = self.source.1 + opener.len_utf8() + text.len();
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            match character {
                _ if closes(character) || (self.is_board && QUOTES.contains(&character)) => {
                    self.source.1 = line_end - characters.as_str().len() - 1;
                    self.emit("\"");
                    return Ok(characters.as_str());
                }
                _ if self.is_board => {}
                '\\' => match characters.next() {
                    Some('\'') => self.text.push('\''),
                    escaped => self.text.extend(std::iter::once('\\').chain(escaped)),
                },
                '"' => self.text.push_str("\\\""),
                _ => self.text.push(character),
            }
        }
        if self.is_board {
            return Err((start, "this quote is not closed on its line".into()));
        }
        // `serde_json` refuses a string with a tab in it, and so one that is not closed on its line.
        self.text.push('\t');
        Ok("")
    }

    fn emit(&mut self, text: &str) {
        let at = self.text.len();
        let last = self.anchors.last().map(|anchor| anchor.map(|number| number as usize));
        if last.map(|[start, line, byte]| (line, byte + at - start)) != Some(self.source) {
            let (line, byte) = self.source;
            self.anchors.push([at, line, byte].map(|number| number.try_into().unwrap_or(u32::MAX)));
        }
        self.text.push_str(text);
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || "_.+-".contains(character)
}
