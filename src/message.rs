//! Messages that mention options, which each front end writes in its own way.

use std::fmt;
use std::ops::Range;

/// An option or a command that a [`Message`] mentions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mention {
    /// One option or several to give together: each name without dashes, and its value if any.
    Options(Vec<(String, Option<String>)>),
    /// A command, such as `audit`.
    Command(&'static str),
}

/// How a front end writes a [`Mention`]. The command line uses [`ToString::to_string`].
pub type Wording = fn(&Mention) -> String;

impl Mention {
    /// The option `name`.
    pub fn option(name: impl Into<String>) -> Self {
        Self::Options(vec![(name.into(), None)])
    }

    /// The option `name` with `value`.
    pub fn setting(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self::Options(vec![(name.into(), Some(value.into()))])
    }

    /// Several options, each with its value.
    pub fn settings<'a>(all: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let owned = |(name, value): (&str, &str)| (name.to_owned(), Some(value.to_owned()));
        Self::Options(all.into_iter().map(owned).collect())
    }
}

impl fmt::Display for Mention {
    /// As it is typed on the command line.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Command(name) => write!(f, "`search {name}`"),
            Self::Options(all) => {
                let flags = all.iter().map(|(name, value)| match value {
                    Some(value) => format!("--{name} {value}"),
                    None => format!("--{name}"),
                });
                f.write_str(&flags.collect::<Vec<_>>().join(" "))
            }
        }
    }
}

/// Text for a user, with the places where it mentions options. A string converts into one.
///
/// ```
/// use puzzle_search::message::{Mention, Message};
///
/// let message = Message::from("give ").then(Mention::setting("size", "4x4"));
/// assert_eq!(message.to_string(), "give --size 4x4");
/// assert_eq!(message.worded(|_| "the size".to_owned()), "give the size");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// As the command line prints it.
    text: String,
    mentions: Vec<(Range<usize>, Mention)>,
}

impl Message {
    /// This message, followed by `more`.
    #[must_use]
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        let (more, shift) = (more.into(), self.text.len());
        self.text.push_str(&more.text);
        for (place, mention) in more.mentions {
            self.mentions.push((place.start + shift..place.end + shift, mention));
        }
        self
    }

    /// `parts`, with `separator` between them.
    pub fn join(parts: impl IntoIterator<Item = impl Into<Self>>, separator: &str) -> Self {
        let parts = parts.into_iter().map(Into::into);
        parts.reduce(|all, part| all.then(separator).then(part)).unwrap_or_default()
    }

    /// The text, as the command line prints it.
    #[must_use]
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// The options and commands that it mentions.
    pub fn mentions(&self) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().map(|(_, mention)| mention)
    }

    /// The text, with each mention written by `wording`.
    #[must_use]
    pub fn worded(&self, wording: Wording) -> String {
        let mut text = self.text.clone();
        for (place, mention) in self.mentions.iter().rev() {
            text.replace_range(place.clone(), &wording(mention));
        }
        text
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(text: T) -> Self {
        Self { text: text.into(), mentions: Vec::new() }
    }
}

impl From<Mention> for Message {
    fn from(mention: Mention) -> Self {
        let text = mention.to_string();
        Self { mentions: vec![(0..text.len(), mention)], text }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// `1 move`, `2 moves`, `2 boxes`.
pub(crate) fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    let ending = if noun.ends_with('x') { "es" } else { "s" };
    format!("{count} {noun}{}", if count == 1 { "" } else { ending })
}

/// A [`Message`] made of strings, mentions and other messages, in order.
macro_rules! message {
    ($($part:expr),+ $(,)?) => { $crate::message::Message::default()$(.then($part))+ };
}
pub(crate) use message;
