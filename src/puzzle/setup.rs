//! A game's own options, and their values.

use std::collections::BTreeMap;

use crate::input::{Input, InputError, Symbols};

/// A command-line option that belongs to a game. Games may share one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameOption {
    /// Its name, without the dashes.
    pub name: &'static str,
    /// What `--help` calls its value.
    pub value_name: &'static str,
    /// One line for `--help`.
    pub help: &'static str,
    /// The values that it may have; any, if this is empty.
    pub choices: &'static [&'static str],
}

impl GameOption {
    /// `--symbols 'B=$ &=@'`. A game that declares this option gets its lines already translated.
    pub const SYMBOLS: Self = Self::new(
        "symbols",
        "PAIRS",
        "Translate the file's own characters first, as in 'B=$ &=@ X=*'; `space` stands for a space",
    );

    /// `--name VALUE_NAME`, with any value.
    #[must_use]
    pub const fn new(name: &'static str, value_name: &'static str, help: &'static str) -> Self {
        Self { name, value_name, help, choices: &[] }
    }

    /// Allows only these values.
    #[must_use]
    pub const fn choices(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }
}

/// The values of a game's options.
///
/// ```
/// let slides = puzzle_search::puzzle::Setup::default().with("metric", "slides");
/// assert_eq!(slides.get("metric"), Some("slides"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup(BTreeMap<String, String>);

impl Setup {
    /// Gives the option `name` a value.
    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.0.insert(name.to_owned(), value.to_owned());
        self
    }

    /// These options, except the one called `name`.
    pub(crate) fn without(mut self, name: &str) -> Self {
        self.0.remove(name);
        self
    }

    /// Has `input` translated, if `--symbols` was given.
    pub(super) fn translate(&self, input: &mut Input) -> Result<(), InputError> {
        let Some(pairs) = self.get(GameOption::SYMBOLS.name) else { return Ok(()) };
        input.translate_with(Symbols::parse(pairs)?);
        Ok(())
    }

    /// The value of the option `name`, if it was given.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Each option that was given, and its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
