//! The trees of a search on one page, each under its heading, and a key to their colours.

use super::colours::{GROUND, INK, Paint, meaning};
use super::graph::{FONT, curve, diagram, note, shape, turns};
use super::{Drawing, fill, label, rectangle, width_of};
use crate::lab::figure::{Diagram, Edge};
use crate::puzzle::AnyPuzzle;

const MARGIN: f64 = 12.0;
/// The height of a heading, and of a line of the key.
const LINE: f64 = 26.0;
/// The width of a sample in the key.
const SAMPLE: f64 = 26.0;
/// The width of a slide, for a height of 1.
const SLIDE: f64 = 16.0 / 9.0;

pub(in crate::report) fn trees(puzzle: &AnyPuzzle, trees: &[Diagram]) -> Drawing {
    let panels: Vec<_> =
        trees.iter().map(|tree| headed(&tree.heading, diagram(puzzle, tree))).collect();
    // Of several widths for the rows, it takes the one that is largest on a slide.
    let ends = std::iter::successors(Some(400.0), |width| Some(1.06 * width)).take(50);
    let on_a_slide = |it: &Drawing| it.size().0.max(SLIDE * it.size().1);
    let rows = ends.map(|width| in_rows(&panels, width, MARGIN));
    let all =
        rows.min_by(|one, other| on_a_slide(one).total_cmp(&on_a_slide(other))).unwrap_or_default();
    let key = in_rows(&key(trees), all.size().0.max(400.0), 0.0);
    let (width, height) = (all.size().0.max(key.size().0), all.size().1 + key.size().1);
    let area = [-MARGIN, -MARGIN, width + 2.0 * MARGIN, height + 2.0 * MARGIN];
    let shapes = [
        rectangle(area, 8.0, &fill(GROUND)),
        all.placed((0.0, 0.0)),
        key.placed((0.0, all.size().1)),
    ];
    Drawing { area, scale: 1.0, shapes: shapes.concat() }
}

/// `tree` in a frame under `heading`, if there is one.
fn headed(heading: &str, tree: Drawing) -> Drawing {
    if heading.is_empty() {
        return tree;
    }
    let room = 1.15 * width_of(heading) + 2.0 * MARGIN;
    let area = [0.0, 0.0, tree.size().0.max(room) + 8.0, tree.size().1 + LINE + 8.0];
    let heading = label((area[2] / 2.0, 0.65 * LINE), FONT + 1.0, INK, heading);
    let frame = rectangle(area, 8.0, r##"fill="none" stroke="#aab4c2""##);
    let shapes =
        format!(r#"{}{frame}<g font-weight="bold">{heading}</g>"#, tree.placed((4.0, LINE + 4.0)));
    Drawing { area, scale: 1.0, shapes }
}

/// `parts` in reading order, in rows of at most `width`, with `gap` after each.
fn in_rows(parts: &[Drawing], width: f64, gap: f64) -> Drawing {
    let (mut all, mut x, mut y) = (Drawing { scale: 1.0, ..Drawing::default() }, 0.0, 0.0);
    for part in parts {
        let (across, down) = part.size();
        if x + across > width {
            (x, y) = (0.0, all.area[3]);
        }
        all.shapes += &part.placed((x, y));
        all.area = [0.0, 0.0, all.area[2].max(x + across), all.area[3].max(y + down + gap)];
        x += across + gap;
    }
    all
}

/// An entry for each colour and sign that `trees` have.
fn key(trees: &[Diagram]) -> Vec<Drawing> {
    let entry = |sample: String, words: &str| {
        let width = 0.9 * width_of(words) + 7.0;
        let words = label((SAMPLE + 7.0, LINE / 2.0), FONT - 1.0, INK, words);
        let shapes = format!(r#"{sample}<g text-anchor="start">{words}</g>"#);
        Drawing { area: [0.0, 0.0, SAMPLE + width + 14.0, LINE], scale: 1.0, shapes }
    };
    let node = |mark| {
        entry(
            shape([2.0, 5.0, SAMPLE - 2.0, 16.0], 7.0, Paint::of(Some(mark), false)),
            meaning(mark),
        )
    };
    let mut entries: Vec<_> = Diagram::marks(trees).map(node).collect();
    if trees.iter().flat_map(|tree| &tree.edges).any(|edge| edge.is_marked) {
        let points = [0.0, 0.0, SAMPLE, SAMPLE].map(|x| (x, LINE / 2.0));
        entries.push(entry(
            curve(&points, None, &Edge { is_marked: true, ..Edge::default() }),
            "solution",
        ));
    }
    if trees.iter().flat_map(|tree| &tree.nodes).any(|node| node.values.len() > 1) {
        let sample = note((SAMPLE / 2.0, LINE / 2.0), INK, "", &["3", "5"].map(str::to_owned));
        entries.push(entry(sample, "backed up"));
    }
    entries.push(entry(turns((SAMPLE - 11.0, LINE / 2.0), "1"), "order of removal"));
    entries
}
