//! Text as numbered lines, read only as far as a reader looks, and errors that mark a place in it.

mod error;
mod line;
mod literal;
mod symbols;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;

pub(crate) use self::error::Result;
pub use self::error::{InputError, Place};
pub use self::line::Line;
pub(crate) use self::literal::{Literal, QUOTES};
pub(crate) use self::symbols::Symbols;
use crate::engine::{Lease, Limits};

/// The most text that one puzzle may take, on one line or many. A file of many has no limit.
const MAX_PUZZLE_BYTES: usize = 32 << 20;
const MAX_PUZZLE_LINES: usize = 5_000_000;
/// A puzzle of less text is read whatever the limits are, so that one search that uses much memory
/// does not stop the reading of a batch.
const SMALL_PUZZLE_BYTES: usize = 1 << 18;
/// What a line takes in memory besides its text.
const LINE_OVERHEAD: usize = 112;
/// Invisible characters, which are often in text copied from a page.
const INVISIBLE: [char; 6] = ['\u{feff}', '\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{ad}'];

/// A text that is read line by line, with lookahead.
///
/// It is UTF-8, or UTF-16 with a byte-order mark, and lines end in LF, CRLF or CR. If reading
/// fails or a limit is passed, the text ends there, and [`Puzzles`](crate::puzzle::Puzzles) reports why.
#[derive(derive_more::Debug)]
#[debug("Input({name:?})")]
pub struct Input {
    name: String,
    folder: PathBuf,
    /// Files that are on no disk, each a name and a text.
    beside: Vec<(String, Arc<[u8]>)>,
    source: Option<Box<dyn BufRead + Send>>,
    symbols: Option<Symbols>,
    ahead: VecDeque<Line>,
    lines_read: usize,
    held: Held,
    limits: Limits,
    failure: Option<InputError>,
}

/// The text taken since the last puzzle ended, and what has been looked at beyond it.
#[derive(Default)]
struct Held {
    bytes: usize,
    lines: usize,
    /// The bytes of the lines that are still to be taken.
    bytes_ahead: usize,
    /// Once the puzzle is no longer small: its limits, with the clock running, and its memory.
    watch: Option<(Limits, Lease)>,
}

impl Input {
    /// The text of the file at `path`.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&error).in_file(&name))?;
        Ok(Self::from_reader(name, file).in_folder(path.parent().unwrap_or(path)))
    }

    /// Looks in `folder` for the files that this text [refers to](Self::open_beside).
    #[must_use]
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into(), ..self }
    }

    /// Makes [`open_beside`](Self::open_beside) find `text` under `name`, where there is no disk.
    #[must_use]
    pub fn with_file(mut self, name: impl Into<String>, text: &str) -> Self {
        self.beside.push((name.into(), text.as_bytes().into()));
        self
    }

    /// The text that `reader` gives, called `name` in messages.
    pub fn from_reader(name: impl Into<String>, reader: impl Read + Send + 'static) -> Self {
        let decoder = DecodeReaderBytesBuilder::new().build(reader);
        Self {
            name: name.into(),
            folder: PathBuf::new(),
            beside: Vec::new(),
            source: Some(Box::new(BufReader::new(decoder))),
            symbols: None,
            ahead: VecDeque::new(),
            lines_read: 0,
            held: Held::default(),
            limits: Limits::default(),
            failure: None,
        }
    }

    /// Reads each large puzzle within `limits`. If they stop it, the text ends there.
    #[must_use]
    pub fn within(self, limits: &Limits) -> Self {
        Self { limits: limits.clone(), ..self }
    }

    /// The limits for what a reader builds from the text that it has taken. A small puzzle has none.
    #[must_use]
    pub fn limits(&self) -> Limits {
        self.held.watch.as_ref().map(|(limits, _)| limits.clone()).unwrap_or_default()
    }

    /// The limits for a reader that builds much even from a small text.
    pub(crate) fn limits_of_large(&self) -> Limits {
        self.held.watch.as_ref().map_or_else(|| self.limits.started(), |(limits, _)| limits.clone())
    }

    /// `text`, called `name` in messages.
    pub fn from_text(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::from_reader(name, Cursor::new(text.into()))
    }

    /// Like [`from_text`](Self::from_text), for a board that was typed where a line break is hard
    /// to type. On one line, `/` and `\n` end a row too, except in JSON.
    pub fn from_typed(name: impl Into<String>, board: &str) -> Self {
        if board.contains(['\n', '{']) {
            Self::from_text(name, board)
        } else {
            Self::from_text(name, board.replace("\\n", "\n").replace('/', "\n"))
        }
    }

    /// What messages call this text.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Opens a file that this text refers to, by its path from this text's folder.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open_beside(&self, path: impl AsRef<Path>) -> Result<Self, InputError> {
        let input = match self.beside.iter().find(|(name, _)| path.as_ref() == name) {
            Some((name, text)) => Self::from_reader(name, Cursor::new(text.clone())),
            None => Self::open(self.folder.join(path))?,
        };
        Ok(input.within(&self.limits))
    }

    /// Translates every line that has not been taken.
    pub(crate) fn translate_with(&mut self, symbols: Symbols) {
        for line in &mut self.ahead {
            *line = line.translated(&symbols);
        }
        self.held.bytes_ahead = self.ahead.iter().map(|line| line.text.len()).sum();
        self.symbols = Some(symbols);
    }

    /// `text` after `--symbols`, for a reader that takes its lines [as written](Line::as_written).
    pub(crate) fn translated(&self, text: &str) -> String {
        self.symbols.as_ref().map_or_else(|| text.to_owned(), |symbols| symbols.translate(text))
    }

    /// The line that comes after `skip` others, without taking it.
    pub fn peek(&mut self, skip: usize) -> Option<&Line> {
        while self.ahead.len() <= skip && self.source.is_some() {
            match self.read_line() {
                Ok(Some(line)) => self.ahead.push_back(line),
                Ok(None) => self.source = None,
                Err(error) => (self.source, self.failure) = (None, Some(error)),
            }
        }
        self.ahead.get(skip)
    }

    /// Takes all the remaining lines, joined by line feeds.
    ///
    /// # Errors
    /// If the text could not be read to its end.
    pub fn rest(&mut self) -> Result<String, InputError> {
        let text = self.by_ref().fold(String::new(), |text, line| text + line.text() + "\n");
        self.take_failure().map_or(Ok(text), Err)
    }

    /// Takes lines up to one that `begins_another` puzzle. It is `None` if only blank ones are left.
    pub(crate) fn take_puzzle(
        &mut self,
        mut begins_another: impl FnMut(&[Line], &Line) -> bool,
    ) -> Option<Vec<Line>> {
        let (mut lines, mut is_blank) = (Vec::new(), true);
        while let Some(line) = self.peek(0).filter(|line| is_blank || !begins_another(&lines, line))
        {
            is_blank &= line.is_blank();
            lines.extend(self.next());
        }
        (!is_blank).then_some(lines)
    }

    /// Why the text ended early, once every line before that point has been taken.
    pub fn take_failure(&mut self) -> Option<InputError> {
        self.failure.take_if(|_| self.ahead.is_empty()).map(|error| error.in_file(&self.name))
    }

    /// A copy of the next `lines` lines. No row of a board is as long as those that it cuts short.
    pub(crate) fn head(&mut self, lines: usize) -> Self {
        self.peek(lines);
        let short = |line: &Line| match line.text.floor_char_boundary(SMALL_PUZZLE_BYTES) {
            end if end < line.text.len() => {
                Line { number: line.number, text: line.text[..end].into(), written: None }
            }
            _ => line.clone(),
        };
        Self {
            folder: self.folder.clone(),
            beside: self.beside.clone(),
            source: None,
            symbols: self.symbols.clone(),
            ahead: self.ahead.iter().take(lines).map(short).collect(),
            held: Held { bytes_ahead: self.held.bytes_ahead, ..Held::default() },
            ..Self::from_text(&self.name, "").within(&self.limits)
        }
    }

    /// Why the text ends early, even if lines before that point are still to be taken.
    pub(crate) fn failure(&self) -> Option<&InputError> {
        self.failure.as_ref()
    }

    /// Lets the next puzzle take as much text as the first.
    pub(crate) fn end_puzzle(&mut self) {
        let (bytes_ahead, lines) = (self.held.bytes_ahead, self.ahead.len());
        self.held = Held { bytes: bytes_ahead, lines, bytes_ahead, watch: None };
    }

    fn read_line(&mut self) -> Result<Option<Line>, InputError> {
        let Some(source) = &mut self.source else { return Ok(None) };
        let mut bytes = Vec::new();
        if !read_to_line_end(source, &mut bytes).map_err(|error| unreadable(&error))? {
            return Ok(None);
        }
        self.lines_read += 1;
        let number = self.lines_read;
        if bytes.contains(&0) {
            let message = format!("line {number} is not text; save the file as UTF-8 text");
            return Err(InputError::new(message));
        }
        self.held.add_line(bytes.len(), &self.limits)?;
        let text = String::from_utf8_lossy(&bytes);
        let text = if text.is_ascii() { text } else { text.replace(INVISIBLE, "").into() };
        // A Markdown code fence is often in text copied from a chat or a README.
        let text = if text.trim_start().starts_with("```") { "" } else { &text };
        let line = Line { number, text: text.into(), written: None };
        let line = self.symbols.as_ref().map(|symbols| line.translated(symbols)).unwrap_or(line);
        self.held.bytes_ahead += line.text.len();
        Ok(Some(line))
    }
}

impl Held {
    fn add_line(&mut self, bytes: usize, limits: &Limits) -> Result<(), InputError> {
        (self.bytes, self.lines) = (self.bytes + bytes, self.lines + 1);
        if self.bytes > MAX_PUZZLE_BYTES || self.lines > MAX_PUZZLE_LINES {
            let limit = format!("{} MiB and {MAX_PUZZLE_LINES} lines", MAX_PUZZLE_BYTES >> 20);
            return Err(InputError::new(format!("one puzzle is longer than the limit of {limit}")));
        }
        if self.bytes + self.lines > SMALL_PUZZLE_BYTES {
            let (limits, lease) =
                self.watch.get_or_insert_with(|| (limits.started(), limits.budget().lease()));
            // A reader may hold the text twice: as lines, and joined.
            lease.resize(2 * self.bytes + LINE_OVERHEAD * self.lines)?;
            limits.check()?;
        }
        Ok(())
    }
}

impl Iterator for Input {
    type Item = Line;

    /// Takes the next line.
    fn next(&mut self) -> Option<Line> {
        self.peek(0);
        self.ahead.pop_front().inspect(|line| self.held.bytes_ahead -= line.text.len())
    }
}

/// Like `BufRead::read_until`, but CR ends a line too, and an overlong line is cut short. Returns
/// false at the end of the text.
fn read_to_line_end(source: &mut dyn BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    while line.len() <= MAX_PUZZLE_BYTES {
        let chunk = source.fill_buf()?;
        if chunk.is_empty() {
            break;
        }
        let length = chunk.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(chunk.len());
        let end = chunk.get(length).copied();
        line.extend_from_slice(&chunk[..length]);
        source.consume(length + usize::from(end.is_some()));
        if end == Some(b'\r') && source.fill_buf()?.starts_with(b"\n") {
            source.consume(1);
        }
        if end.is_some() {
            return Ok(true);
        }
    }
    Ok(!line.is_empty())
}

fn unreadable(error: &io::Error) -> InputError {
    // A browser has no file system.
    if cfg!(target_family = "wasm") && error.kind() == io::ErrorKind::Unsupported {
        return InputError::new("is not here; open it together with the puzzle's file");
    }
    InputError::new(format!("cannot be read: {error}"))
}
