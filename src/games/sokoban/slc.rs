//! Levels in an SLC collection: XML with a `<Level>` for each level, and an `<L>` for each row.

use std::collections::VecDeque;

use roxmltree::Node;

use super::level::Drawing;
use crate::games::notation::Xml;
use crate::puzzle::{Input, InputError};

const ROOT: &str = "SokobanLevels";

pub(super) fn resembles(input: &mut Input) -> bool {
    Xml::has_element(input, ROOT)
}

#[derive(Default)]
pub(super) struct Reader {
    waiting: VecDeque<Result<Drawing, InputError>>,
}

impl Reader {
    pub(super) fn next(&mut self, input: &mut Input) -> Result<Option<Drawing>, InputError> {
        while self.waiting.is_empty() {
            let Some(xml) = Xml::take(input, ROOT)? else { break };
            let document = xml.parse()?;
            let levels = document.descendants().filter(|node| is_called(*node, "Level"));
            self.waiting.extend(levels.map(|level| drawing(&xml, level, input)));
        }
        self.waiting.pop_front().transpose()
    }
}

fn is_called(node: Node<'_, '_>, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}

fn drawing(xml: &Xml, level: Node<'_, '_>, input: &Input) -> Result<Drawing, InputError> {
    let row = |row| (input.translated(&Xml::text_in(row)), xml.line(row).clone());
    let rows: Vec<_> = level.descendants().filter(|node| is_called(*node, "L")).map(row).collect();
    if rows.is_empty() {
        let message = "this level has no rows; expected an <L> for each";
        return Err(xml.line(level).whole_error(message));
    }
    let id = level.attributes().find(|attribute| attribute.name().eq_ignore_ascii_case("Id"));
    let title = id.map(|id| id.value().trim().to_owned()).filter(|title| !title.is_empty());
    Ok(Drawing { rows, title })
}
