//! An XML document in a file, and the line that each element came from.

use roxmltree::{Document, Node, ParsingOptions};

use crate::input::{Input, Line, Result};

/// The parser calls itself once for each level of nesting.
const MAX_NESTING: usize = 32;

pub(crate) struct Xml {
    text: String,
    /// Each line, and the byte of `text` at which it begins.
    lines: Vec<(usize, Line)>,
}

impl Xml {
    /// Whether an element called `name` opens on one of the next 300 lines.
    pub(crate) fn has_element(input: &mut Input, name: &str) -> bool {
        let tag = format!("<{}", name.to_lowercase());
        let mut lines = (0..300).map_while(|skip| input.peek(skip).map(Line::as_written));
        lines.any(|line| line.text().contains('<') && line.text().to_lowercase().contains(&tag))
    }

    /// Takes the lines from the next one that begins with `<` to the end of the element `root`. It
    /// is `None` if there is no such line.
    pub(crate) fn take(input: &mut Input, root: &str) -> Result<Option<Self>> {
        let end = format!("</{}>", root.to_lowercase());
        let (mut text, mut lines) = (String::new(), Vec::new());
        let written = input.by_ref().map(|line| line.as_written());
        for line in written.skip_while(|line| !line.text().trim_start().starts_with('<')) {
            let is_last = line.text().to_lowercase().contains(&end);
            lines.push((text.len(), line.clone()));
            // Nothing may stand before `<?xml`.
            text += if text.is_empty() { line.text().trim_start() } else { line.text() };
            text.push('\n');
            if is_last {
                break;
            }
        }
        let xml = (!lines.is_empty()).then_some(Self { text, lines });
        input.take_failure().map_or(Ok(xml), Err)
    }

    /// The document. No file that it refers to is opened.
    pub(crate) fn parse(&self) -> Result<Document<'_>> {
        self.check_nesting()?;
        let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
        Document::parse_with_options(&self.text, options).map_err(|error| {
            let place = error.pos();
            let cause = error.to_string().replace(&format!(" at {place}"), "");
            let row = (place.row as usize).clamp(1, self.lines.len());
            self.lines[row - 1].1.whole_error(format!("this is not valid XML: {cause}"))
        })
    }

    /// All the text inside `node`.
    pub(crate) fn text_in(node: Node<'_, '_>) -> String {
        node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect()
    }

    /// The length of its text, in bytes.
    pub(crate) fn len(&self) -> usize {
        self.text.len()
    }

    /// The line on which `node` begins.
    pub(crate) fn line(&self, node: Node<'_, '_>) -> &Line {
        self.line_at(node.range().start)
    }

    fn line_at(&self, byte: usize) -> &Line {
        &self.lines[self.lines.partition_point(|(start, _)| *start <= byte) - 1].1
    }

    fn check_nesting(&self) -> Result<()> {
        let mut depth = 0_usize;
        for (at, _) in self.text.match_indices('<') {
            let tag = self.text[at + 1..].split(['<', '>']).next().unwrap_or_default();
            if tag.starts_with('/') {
                depth = depth.saturating_sub(1);
            } else if !tag.starts_with(['?', '!']) && !tag.ends_with('/') {
                depth += 1;
            }
            if depth > MAX_NESTING {
                let message = format!("elements are nested more than {MAX_NESTING} deep");
                return Err(self.line_at(at).whole_error(message));
            }
        }
        Ok(())
    }
}
