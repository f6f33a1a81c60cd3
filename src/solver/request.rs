//! Making and checking a [`Request`].

use super::options::{Effect, OPTIONS, Request, SearchOption, as_text};
use crate::engine::{Algorithm, Method};
use crate::message::{Mention, Message, message};
use crate::puzzle::{Error, HeuristicSource, ZERO};

impl Request {
    /// Asks for `algorithm`.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm: Some(algorithm), ..self }
    }

    /// Asks for `heuristic`.
    #[must_use]
    pub fn heuristic(self, heuristic: impl Into<HeuristicSource>) -> Self {
        Self { heuristic: Some(heuristic.into()), ..self }
    }

    /// The default method, for a caller that has no use for a solution without proof.
    pub(crate) fn for_proof() -> Self {
        Self { needs_proof: true, ..Self::default() }
    }

    /// Asks for `algorithm`, and leaves out the options that it refuses.
    #[must_use]
    pub fn adapted_to(&self, algorithm: Algorithm) -> Self {
        let mut request = self.clone().algorithm(algorithm);
        self.refused_by(algorithm).for_each(|option| (option.clear)(&mut request));
        request
    }

    /// Checks the heuristic and the numbers, as far as that is possible without a puzzle.
    ///
    /// # Errors
    /// If a number is out of range, or the algorithm does not take the heuristic or a number.
    pub fn check(&self) -> Result<(), Error> {
        for option in self.given() {
            let (Some(range), value) = (&option.range, (option.given)(self)) else { continue };
            if !value.as_f64().is_some_and(|number| range.contains(&number)) {
                let (least, most, value) =
                    (range.start(), range.end(), as_text(&value).unwrap_or_default());
                let key = option.key;
                return Err(Error::Request(format!(
                    "the {key} must be from {least} to {most}, not {value}"
                )));
            }
        }
        let Some(algorithm) = self.implied_algorithm() else { return Ok(()) };
        if let Some(option) = self.refused_by(algorithm).find(|option| option.range.is_some()) {
            let (key, takers) = (option.key, self.algorithms_taking(option));
            return Err(Error::Request(format!("{algorithm} takes no {key}; it is for {takers}")));
        }
        match &self.heuristic {
            Some(source) if !algorithm.is_informed() && !source.is_own_called(ZERO) => {
                let name = source.name();
                Err(Error::Request(format!(
                    "{algorithm} takes no heuristic; leave out `{name}`, or use astar"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Like [`check`](Self::check), and also refuses every other option that the algorithm does not
    /// take. Solving ignores those, so that several algorithms can share their options.
    ///
    /// # Errors
    /// If it has such an option.
    pub fn check_settings_apply(&self) -> Result<(), Error> {
        self.check()?;
        let Some(algorithm) = self.implied_algorithm() else { return Ok(()) };
        let Some(option) = self.refused_by(algorithm).next() else { return Ok(()) };
        let value = as_text(&(option.given)(self)).unwrap_or_default();
        let accepted = option.choices.iter().map(|&(name, _)| name).filter(|name| {
            let mut other = Self::default();
            option.set(&mut other, name).is_ok()
                && option.effect_on(algorithm, &other) != Effect::Refused
        });
        let others = match Message::join(accepted, ", ") {
            none if none.as_str().is_empty() => none,
            some => message![format!(". {algorithm} takes only these values: "), some],
        };
        Err(message![
            format!("{algorithm} does not take "),
            if option.value_name.is_empty() {
                Mention::option(option.name())
            } else {
                Mention::setting(option.name(), value)
            },
            format!("; that is for {}", self.algorithms_taking(option)),
            others,
        ]
        .into())
    }

    /// The options that have a value.
    pub(crate) fn given(&self) -> impl Iterator<Item = &'static SearchOption> {
        OPTIONS.iter().filter(|option| !(option.given)(self).is_null())
    }

    /// Those of them that `algorithm` refuses.
    pub(crate) fn refused_by(
        &self,
        algorithm: Algorithm,
    ) -> impl Iterator<Item = &'static SearchOption> {
        self.given().filter(move |option| option.effect_on(algorithm, self) == Effect::Refused)
    }

    fn algorithms_taking(&self, option: &SearchOption) -> Message {
        let takers =
            Algorithm::ALL.iter().filter(|&&one| option.effect_on(one, self) != Effect::Refused);
        Message::join(takers.map(|one| one.name()), ", ")
    }

    /// `algorithm` with those of this request's options that it takes.
    pub(crate) fn method(&self, algorithm: Algorithm) -> Method {
        let request = self.adapted_to(algorithm);
        let mut method =
            request.convention.map_or(Method::new(algorithm), |it| it.method(algorithm));
        for option in OPTIONS {
            (option.apply)(&request, &mut method);
        }
        method
    }
}
