//! The page that replays two searches: one file, put together from those in this folder.

mod layouts;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use self::layouts::GraphLayouts;
pub use self::layouts::positions;
use super::{audit, counted, solution};
use crate::lab::Verdict;
use crate::lab::audit::Report;
use crate::lab::trace::Replay;
use crate::puzzle::AnyPuzzle;

const TEMPLATE: &str = include_str!("page.html");
const STYLES: [&str; 2] = [include_str!("theme.css"), include_str!("page.css")];

/// The modules, each after those that it imports. They become one script, so an import must take
/// exactly one line, and no two modules may declare the same name.
const SCRIPTS: &[&str] = &[
    include_str!("dom.js"),
    include_str!("data.js"),
    include_str!("search.js"),
    include_str!("words.js"),
    include_str!("marks.js"),
    include_str!("layers.js"),
    include_str!("space.js"),
    include_str!("map.js"),
    include_str!("graph.js"),
    include_str!("stages.js"),
    include_str!("board.js"),
    include_str!("pane.js"),
    include_str!("inspector.js"),
    include_str!("results.js"),
    include_str!("timeline.js"),
    include_str!("theme.js"),
    include_str!("viewer.js"),
    include_str!("main.js"),
];

/// The whole page. Users' text is only in its data, and its script shows that only as text.
#[must_use]
pub fn html(replay: &Replay) -> String {
    around(&data(replay))
}

/// What the page's script reads, as JSON. Its fields change with the script.
#[doc(hidden)]
#[must_use]
pub fn data(replay: &Replay) -> String {
    #[derive(Serialize)]
    struct Data<'a> {
        #[serde(flatten)]
        replay: &'a Replay,
        plans: Option<GraphLayouts>,
    }
    serde_json::to_string(&Data { replay, plans: GraphLayouts::of(replay) }).unwrap_or_default()
}

/// The page that shows `data`.
#[doc(hidden)]
#[must_use]
pub fn around(data: &str) -> String {
    let lines = SCRIPTS.iter().flat_map(|module| module.lines());
    let script = lines.filter(|line| !line.starts_with("import ")).collect::<Vec<_>>().join("\n");
    // With no `<` in it, the data can neither end its element nor open a comment.
    let data = data.replace('<', "\\u003c");
    // The page's policy runs only what carries this number, which no puzzle's author can know.
    let nonce = format!("{:016x}", RandomState::new().hash_one(()));
    TEMPLATE
        .replace("{{nonce}}", &nonce)
        .replace("{{viewer}}", include_str!("viewer.html"))
        .replace("/*{{style}}*/", &STYLES.concat())
        .replace("/*{{script}}*/", &script)
        .replace("{{data}}", &data)
}

/// `page` as a part of another page, such as a notebook. The frame keeps their styles and scripts apart.
#[doc(hidden)]
#[must_use]
pub fn framed(page: &str) -> String {
    let page = page.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;");
    let attributes = r#"sandbox="allow-scripts" title="Two searches, side by side" style="width:100%;height:720px;border:0""#;
    format!(r#"<div><iframe {attributes} srcdoc="{page}"></iframe></div>"#)
}

/// An audit in words and pictures, for the playground's script.
#[doc(hidden)]
#[must_use]
pub fn audit(puzzle: &AnyPuzzle, report: &Report) -> serde_json::Value {
    let example = |(title, example)| {
        let boards = audit::boards(example, report.against.as_deref());
        let shown =
            |(_, state, caption)| json!({"picture": puzzle.picture(state), "caption": caption});
        json!({"title": title, "boards": boards.into_iter().map(shown).collect::<Vec<_>>()})
    };
    let findings = super::written(|out| audit::write_findings(out, "", report));
    json!({
        "status": report.status().name(),
        "conclusion": audit::conclusion(report),
        "checks": findings.lines().skip(1).collect::<Vec<_>>(),
        "examples": audit::examples(report).map(example).collect::<Vec<_>>(),
    })
}

/// What the page shows, a line for each search.
pub fn write_summary(out: &mut dyn Write, replay: &Replay) -> io::Result<()> {
    for search in &replay.searches {
        let record = &search.record;
        let result = match (&record.moves, record.status) {
            (Some(moves), _) => counted(moves.len(), "move"),
            (None, Verdict::Unsolvable) => "unsolvable".to_owned(),
            (None, _) => "stopped at a limit".to_owned(),
        };
        let explored = counted(record.explored, "state");
        write!(out, "{}: {result}, {explored} explored", solution::method(record))?;
        if search.cut {
            write!(out, "; the page shows the first {} steps", search.removed.len())?;
        }
        writeln!(out)?;
    }
    Ok(())
}
