//! An assignment's TOML file, with the place of each value.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::host::matching_paths;
use crate::message::{Mention, Message};
use crate::puzzle::{Error, Input, InputError};
use crate::solver::OPTIONS;

pub(super) type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    pub(super) title: Option<String>,
    #[serde(default)]
    pub(super) files: Vec<Text>,
    #[serde(default)]
    pub(super) question: Vec<Spanned<Table>>,
}

/// One `[[question]]`. `docs/assignments.md` describes each key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Table {
    pub(super) name: Text,
    pub(super) points: Option<Spanned<f64>>,
    #[serde(default)]
    pub(super) hidden: bool,
    pub(super) search: Option<Text>,
    pub(super) heuristic: Option<Text>,
    pub(super) solution: Option<Text>,
    pub(super) order: Option<Text>,
    pub(super) algorithm: Option<Text>,
    pub(super) adapter: Option<Text>,
    pub(super) solvable: Option<Spanned<bool>>,
    pub(super) game: Option<Text>,
    /// One text or a list of them, as are `boards` and `require`.
    pub(super) on: Option<Spanned<Value>>,
    pub(super) boards: Option<Spanned<Value>>,
    pub(super) index: Option<Spanned<std::num::NonZeroUsize>>,
    pub(super) options: Option<Spanned<BTreeMap<String, Value>>>,
    pub(super) require: Option<Spanned<Value>>,
    pub(super) against: Option<Text>,
    pub(super) expanded: Option<Spanned<BTreeMap<String, f64>>>,
    pub(super) max_nodes: Option<Spanned<u64>>,
    pub(super) timeout: Option<Spanned<Value>>,
    pub(super) convention: Option<Text>,
    pub(super) tie_break: Option<Text>,
    pub(super) duplicates: Option<Text>,
    pub(super) goal_test: Option<Text>,
}

impl Table {
    /// The rules of a search, each with its key.
    pub(super) fn rules(&self) -> impl Iterator<Item = (&'static str, &Text)> {
        let Self { convention, tie_break, duplicates, goal_test, .. } = self;
        let all = [
            ("convention", convention),
            ("tie_break", tie_break),
            ("duplicates", duplicates),
            ("goal_test", goal_test),
        ];
        all.into_iter().filter_map(|(key, value)| Some((key, value.as_ref()?)))
    }

    /// The keys that are given and that only some questions take, each with its value's place.
    pub(super) fn special_keys(&self) -> Vec<(&'static str, Range<usize>)> {
        macro_rules! given {
            ($($key:ident)*) => { [$(self.$key.as_ref().map(|it| (stringify!($key), it.span()))),*] };
        }
        let keys = given!(search heuristic solution order algorithm adapter solvable game on boards index options require against expanded max_nodes timeout);
        keys.into_iter()
            .flatten()
            .chain(self.rules().map(|(key, value)| (key, value.span())))
            .collect()
    }
}

/// The text of the file, for errors, and its folder, for paths.
pub(super) struct Source {
    name: String,
    text: String,
    folder: PathBuf,
}

impl Source {
    pub(super) fn read(path: &Path) -> Result<(Self, File), Error> {
        let mut input = Input::open(path)?;
        let (name, folder) = (input.name().to_owned(), path.parent().unwrap_or(path).to_owned());
        let source =
            Self { text: input.rest().map_err(|error| error.in_file(&name))?, name, folder };
        let file: File = toml::from_str(&source.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let message = match source.text.get(span.start..).and_then(|rest| rest.chars().next()) {
                Some('\u{a0}') => "this is a no-break space; type a plain space".to_owned(),
                Some('“' | '”' | '‘' | '’') => {
                    "this is a curly quote; type a straight one".to_owned()
                }
                _ => reworded(error.message()),
            };
            source.error_at(span, message)
        })?;
        if file.question.is_empty() {
            let cause = "it has no question; begin each with a line `[[question]]`";
            return Err(InputError::new(cause).in_file(&source.name).into());
        }
        Ok((source, file))
    }

    /// An error that marks `value`.
    pub(super) fn error<T>(&self, value: &Spanned<T>, message: impl Into<Message>) -> Error {
        self.error_at(value.span(), message)
    }

    /// An error that marks the bytes `span`, as far as they are on one line.
    pub(super) fn error_at(&self, span: Range<usize>, message: impl Into<Message>) -> Error {
        let before = &self.text
            [..self.text.floor_char_boundary(span.start.min(self.text.len().saturating_sub(1)))];
        let column = before.len() - before.rfind('\n').map_or(0, |end| end + 1);
        let message = message.into().worded(as_key);
        let error = match Input::from_text("", self.text.clone()).nth(before.matches('\n').count())
        {
            Some(line) => line.error(column..column + span.len(), message),
            None => InputError::new(message),
        };
        error.in_file(&self.name).into()
    }

    /// `error`, which `value` has caused, at its line. Reaching a limit is no mistake in the file.
    pub(super) fn blame<T>(&self, value: &Spanned<T>, error: impl Into<Error>) -> Error {
        match error.into() {
            error @ Error::Stopped(_) => error,
            error => self.error(value, error.to_message()),
        }
    }

    /// The texts of a value that is one text or a list of them.
    pub(super) fn texts(&self, value: Option<&Spanned<Value>>) -> Result<Vec<Text>, Error> {
        let Some(value) = value else { return Ok(Vec::new()) };
        let items =
            value.as_ref().as_array().map_or(std::slice::from_ref(value.as_ref()), Vec::as_slice);
        let text = |item: &Value| Some(Spanned::new(value.span(), item.as_str()?.to_owned()));
        let texts: Option<_> = items.iter().map(text).collect();
        texts.ok_or_else(|| self.error(value, "expected a text in quotes, or a list of them"))
    }

    /// The path of a file that the assignment names.
    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub(super) fn existing_file(&self, name: &Text) -> Result<PathBuf, Error> {
        let path = self.path(name.as_ref());
        if path.is_file() { Ok(path) } else { Err(self.no_file(name, &path)) }
    }

    /// The files that a question's `on` names.
    pub(super) fn puzzle_files(&self, table: &Table) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for pattern in self.texts(table.on.as_ref())? {
            for path in matching_paths(&self.path(pattern.as_ref())) {
                files.push(if path.is_file() {
                    path
                } else {
                    return Err(self.no_file(&pattern, &path));
                });
            }
        }
        Ok(files)
    }

    fn no_file(&self, name: &Text, path: &Path) -> Error {
        self.error(
            name,
            format!("there is no file {}; a path starts at this file's folder", path.display()),
        )
    }
}

/// A message of the TOML reader, in the words of the file.
fn reworded(message: &str) -> String {
    const WORDS: [(&str, &str); 8] = [
        (
            "invalid type: map, expected a sequence",
            "begin each question with `[[question]]`, with two brackets",
        ),
        ("unknown field `files`", "`files` belongs above the first question"),
        ("unknown field `title`", "`title` belongs above the first question"),
        ("expected f64", "expected a number"),
        ("expected u64", "expected a whole number"),
        ("expected a nonzero usize", "expected a whole number from 1"),
        ("expected a map", "expected a table in braces"),
        ("expected a sequence", "expected a list in brackets"),
    ];
    WORDS
        .iter()
        .fold(message.to_owned(), |text, (old, new)| text.replace(old, new))
        .replace(" field ", " key ")
}

/// A value as it would be typed after an option.
pub(super) fn typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        Value::Boolean(truth) => truth.to_string(),
        other => other.type_str().to_owned(),
    }
}

/// An option as a key of the file.
fn as_key(mention: &Mention) -> String {
    let Mention::Options(all) = mention else { return mention.to_string() };
    let key = |(name, value): &(String, Option<String>)| {
        let value = value.as_ref().map(|value| format!(" = {value:?}"));
        let key = name.replace('-', "_") + &value.unwrap_or_default();
        let is_own = OPTIONS.iter().any(|option| option.name() == *name)
            || ["algorithm", "heuristic", "game", "index", "max-nodes", "timeout"]
                .contains(&&**name);
        if is_own { format!("`{key}`") } else { format!("`{key}` in `options`") }
    };
    all.iter().map(key).collect::<Vec<_>>().join(", ")
}
