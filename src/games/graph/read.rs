//! Which family of forms a graph's file has, and its reader.

use super::estimates::Estimates;
use super::{COST, DIRECTED, ESTIMATES, FORM, dot, gml, object, text, values, xml};
use crate::games::notation::{Cell, texts_ahead};
use crate::games::options::FROM;
use crate::input::{Input, Result};
use crate::puzzle::{AnyPuzzle, Setup};

/// How many lines with text in them decide the form.
const HEAD_LINES: usize = 300;

enum Family {
    /// JSON or Python.
    Literal,
    /// With the text of the line on which the graph begins.
    Dot(Cell),
    Gml(Cell),
    /// With the name of the root element.
    Xml(&'static str),
    /// Plain lines, in which each form needs its own evidence.
    Text,
}

pub(super) struct Reader {
    setup: Setup,
    estimates: Option<Estimates>,
    family: Option<Family>,
}

impl Family {
    fn of(input: &mut Input) -> Self {
        let head: Vec<_> = texts_ahead(input).take(HEAD_LINES).collect();
        // `S: [A, B]` is a line of an adjacency list, if there are more like it.
        let has_colon = |text: &&Cell| {
            text.text().split(['[', '{']).next().is_some_and(|key| key.contains(':'))
        };
        let opens_literal = |text: &Cell| {
            values::opening(text).is_some_and(|at| {
                let before = text.line.text()[..at].trim_end();
                !before.ends_with(':')
                    || head.iter().filter(has_colon).count() == 1
                    || !text.text().contains(']')
            })
        };
        let of_line = |at: usize| match &head[at..] {
            rest if dot::begins(rest) => Some(Self::Dot(rest[0].clone())),
            rest if gml::begins(rest) => Some(Self::Gml(rest[0].clone())),
            rest if opens_literal(&rest[0]) => Some(Self::Literal),
            rest => xml::root(&rest[0]).map(Self::Xml),
        };
        (0..head.len()).find_map(of_line).unwrap_or(Self::Text)
    }
}

pub(super) fn resembles(input: &mut Input, setup: &Setup) -> bool {
    [DIRECTED, ESTIMATES, FORM, COST].iter().any(|option| setup.get(option.name).is_some())
        || setup.get(FROM.name).is_some_and(|place| !place.contains(','))
        || match Family::of(input) {
            Family::Literal => std::iter::from_fn(|| values::take(input, usize::MAX).ok()?)
                .take(4)
                .any(|json| object::resembles(&json)),
            Family::Dot(_) | Family::Gml(_) | Family::Xml(_) => true,
            Family::Text => text::resembles(&input.collect::<Vec<_>>()),
        }
}

impl Reader {
    pub(super) fn new(setup: &Setup) -> Result<Self> {
        let estimates = setup.get(ESTIMATES.name).map(Estimates::read).transpose()?;
        Ok(Self { setup: setup.clone(), estimates, family: None })
    }

    pub(super) fn next(&mut self, input: &mut Input) -> Result<Option<AnyPuzzle>> {
        let setup = &self.setup;
        let draft = match self.family.get_or_insert_with(|| Family::of(input)) {
            _ if input.peek(0).is_none() => None,
            Family::Literal => object::next(input, setup)?,
            Family::Dot(first) => Some(dot::read(input, first, setup)?),
            Family::Gml(first) => Some(gml::read(input, first, setup)?),
            Family::Xml(root) => xml::read(input, root, setup)?,
            Family::Text => {
                let lines: Vec<_> = input.by_ref().collect();
                input.take_failure().map_or(Ok(()), Err)?;
                text::read(&text::TextFile { lines: &lines, setup, limits: input.limits() })?
            }
        };
        let Some(mut draft) = draft else { return Ok(None) };
        if let Some(estimates) = &self.estimates {
            draft.estimates.clone_from(estimates);
        }
        draft.finish(setup).map(Some)
    }
}
