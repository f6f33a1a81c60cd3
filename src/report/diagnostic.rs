//! Errors, with the offending cell marked.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{printable, printable_lines};
use crate::message::Wording;
use crate::puzzle::Error;

/// The error, with its line if it has one, in ANSI colours.
#[must_use]
pub fn render(error: &Error) -> String {
    render_with(error, ToString::to_string)
}

/// The same, with options written by `wording`.
#[must_use]
pub fn render_with(error: &Error, wording: Wording) -> String {
    let input = if let Error::Input(input) = error { Some(input) } else { None };
    let Some((place, error)) = input.and_then(|input| Some((input.place()?, input))) else {
        let message = printable_lines(&error.to_message().worded(wording));
        let title = Level::ERROR.primary_title(&message);
        return Renderer::styled().render(&[Group::with_title(title)]);
    };
    let file = error.origin().map_or("input".to_owned(), |origin| origin.worded(wording));
    let file = printable(&file);
    let mark = AnnotationKind::Primary.span(place.span.clone());
    let snippet = Snippet::source(&place.text).line_start(place.line).path(&*file).annotation(mark);
    let message = error.cause().worded(wording);
    let message = printable(&message);
    Renderer::styled().render(&[Level::ERROR.primary_title(&*message).element(snippet)])
}
