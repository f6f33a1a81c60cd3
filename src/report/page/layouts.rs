//! Where the page draws a graph: the layout of `search draw`, both across and down the screen.

use serde::Serialize;

use crate::Cost;
use crate::lab::trace::Replay;
use crate::puzzle::{Amount, Scenery};
use crate::report::printable;
use crate::report::svg::layout::{Layout, Point, Size};
use crate::report::svg::{LABEL_HEIGHT, width_of};

/// A longer name goes on in the next line.
const LINE_LENGTH: usize = 16;
const LINE_HEIGHT: f64 = 16.0;
const GAP: f64 = 40.0;

#[derive(Serialize)]
pub(super) struct GraphLayouts {
    /// The lines of each node's name.
    names: Vec<Vec<String>>,
    /// The cost of each edge.
    labels: Vec<String>,
    ways: [OrientedLayout; 2],
}

/// Areas are a left, a top, a width and a height, for type of 14 units.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct OrientedLayout {
    is_down: bool,
    bounds: [f64; 4],
    nodes: Vec<[f64; 4]>,
    /// Each as the points along it, and the centre of its label.
    edges: Vec<(Vec<Point>, Point)>,
}

impl GraphLayouts {
    /// `None` unless `replay` is drawn as a graph.
    pub(super) fn of(replay: &Replay) -> Option<Self> {
        let Some(Scenery::Graph { names, edges, directed, goals }) = &replay.boards.scenery else {
            return None;
        };
        let names: Vec<_> = names.iter().map(|name| lines(&printable(name))).collect();
        let labels: Vec<_> = edges.iter().map(|edge| Amount::of(edge.2).to_string()).collect();
        let sum = widest_sum(replay);
        let size = |name: &Vec<String>| {
            let width = name.iter().map(|line| 1.05 * width_of(line)).fold(sum, f64::max);
            (width + 14.0, LINE_HEIGHT * (name.len() + 1).to_f64() + 8.0)
        };
        let layout = |is_down| {
            let turned = |(x, y): Size| if is_down { (y, x) } else { (x, y) };
            let area = |[x, y, width, height]: [f64; 4]| {
                if is_down { [y, x, height, width] } else { [x, y, width, height] }
            };
            let sizes: Vec<_> = names.iter().map(size).map(turned).collect();
            let link = |(&(from, to, _), label): (_, &String)| {
                ([from, to], turned((width_of(label) + 4.0, LABEL_HEIGHT)))
            };
            let links: Vec<_> = edges.iter().zip(&labels).map(link).collect();
            let Layout { nodes, edges, bounds } =
                Layout::new(&sizes, &links, *directed, (&[replay.boards.places[0].0], goals), GAP);
            let edge = |(points, label): (Vec<_>, _)| {
                (points.into_iter().map(turned).collect(), turned(label))
            };
            let nodes = nodes.into_iter().map(area).collect();
            let edges = edges.into_iter().map(edge).collect();
            OrientedLayout { is_down, bounds: area(bounds), nodes, edges }
        };
        let ways = [false, true].map(layout);
        Some(Self { names, labels, ways })
    }
}

/// The room for what stands under a name, such as `12+3.5=15.5`.
fn widest_sum(replay: &Replay) -> f64 {
    let digits = |value: f64| ((100.0 * value).round() / 100.0).to_string().len();
    let nodes = replay.searches.iter().flat_map(|one| one.nodes.g.iter().zip(&one.nodes.h));
    let values = nodes.map(|(g, h)| [g.to_f64(), h.to_f64()]);
    let letters = values.map(|[g, h]| digits(g) + digits(h) + digits(g + h) + 2);
    6.4 * letters.max().unwrap_or(0).clamp(5, LINE_LENGTH + 4).to_f64()
}

/// The whole of `name`, broken between words where it can be.
fn lines(name: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in name.split_inclusive([' ', '_', '-']) {
        for part in word.chars().collect::<Vec<_>>().chunks(LINE_LENGTH) {
            match lines.last_mut().filter(|line| line.chars().count() + part.len() <= LINE_LENGTH) {
                Some(line) => line.extend(part),
                None => lines.push(part.iter().collect()),
            }
        }
    }
    lines
}
