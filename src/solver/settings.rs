//! The options of a method, as a result shows them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::options::{Effect, OPTIONS, SearchOption, as_text};
use crate::engine::Method;

/// The values of the [`OPTIONS`] that a method used, by key. A choice that is the default is left
/// out. When results are read, a value that this version does not know is kept.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "BTreeMap<String, Value>")]
pub struct Settings(Vec<(&'static str, Value)>);

impl Settings {
    pub(crate) fn of(method: &Method) -> Self {
        let defaults = Method::new(method.algorithm);
        let shown = OPTIONS.iter().filter(|option| {
            let is_default = || (option.value_in)(method) == (option.value_in)(&defaults);
            option.changes_results
                && (option.effect)(method) == Effect::Used
                && (option.range.is_some() || !is_default())
        });
        let values = shown.map(|option| (option.key, (option.value_in)(method)));
        Self(values.filter(|(_, value)| !value.is_null()).collect())
    }

    /// The value of the option `key`, as a user would type it.
    #[must_use]
    pub fn get(&self, key: &str) -> Option<String> {
        as_text(&self.0.iter().find(|(own, _)| *own == key)?.1)
    }

    /// Each option that is a number, and its value.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = (&'static str, f64)> {
        self.0.iter().filter_map(|(key, value)| Some((*key, value.as_f64()?)))
    }

    /// For each option that has choices: its value, if that is not the default.
    pub(crate) fn choices(&self) -> Vec<Option<String>> {
        let label = |option: &SearchOption| match self.get(option.key)? {
            // `duplicates` has a value `path` too.
            rule if option.key == "tie_break" && rule == "path" => Some("ties by path".to_owned()),
            _ if option.value_name.is_empty() => Some(option.name()),
            rule => Some(rule),
        };
        OPTIONS.iter().filter(|option| option.range.is_none()).map(label).collect()
    }
}

impl From<BTreeMap<String, Value>> for Settings {
    fn from(mut fields: BTreeMap<String, Value>) -> Self {
        let value = |option: &SearchOption| Some((option.key, fields.remove(option.key)?));
        Self(OPTIONS.iter().filter_map(value).filter(|(_, value)| !value.is_null()).collect())
    }
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
