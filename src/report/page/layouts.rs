//! Where the page draws a graph: layouts for panes of several shapes, of which its script picks one.

use serde::Serialize;

use crate::Cost;
use crate::lab::trace::Replay;
use crate::puzzle::{Amount, Scenery};
use crate::report::printable;
use crate::report::svg::layout::{Layout, Measured, Point};
use crate::report::svg::{LABEL_HEIGHT, width_of};

/// A longer name goes on in the next line.
const LINE_LENGTH: usize = 16;
const LINE_HEIGHT: f64 = 14.0;
/// The width of a character in the numbers under a name.
const DIGIT_WIDTH: f64 = 6.4;
/// By how much a layout is made wider, against its height, and how far a node may then move.
/// The first keeps the shape of the positions.
const VARIANTS: [(f64, f64); 6] =
    [(1.0, 0.01), (1.0, 0.05), (1.4, 0.05), (0.8, 0.06), (0.6, 0.07), (0.42, 0.08)];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct GraphLayouts {
    /// The lines of each node's name.
    names: Vec<Vec<String>>,
    /// The cost of each edge.
    labels: Vec<String>,
    has_positions: bool,
    /// The most preferred is first.
    ways: Vec<Way>,
}

/// A [`Layout`] for type of 14 units.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Way {
    /// Whether a node has room for only one number, and not for a sum.
    is_brief: bool,
    bounds: [f64; 4],
    nodes: Vec<[f64; 4]>,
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
        let link = |(&(from, to, _), label): (_, &String)| {
            ([from, to], (width_of(label) + 2.0, LABEL_HEIGHT))
        };
        let measured = |note: f64| {
            let size = |name: &Vec<String>| {
                let width = name.iter().map(|line| width_of(line)).fold(note, f64::max);
                (width + 8.0, LINE_HEIGHT * (name.len() + 1).to_f64() + 6.0)
            };
            Measured {
                sizes: names.iter().map(size).collect(),
                links: edges.iter().zip(&labels).map(link).collect(),
                is_directed: *directed,
                start: replay.boards.places[0].0,
                goals: goals.clone(),
            }
        };
        let [full, brief] = widest_notes(replay).map(measured);
        let points = full.points(&replay.boards.puzzle.positions());
        let mut ways = Vec::new();
        if !points.are_given {
            ways.extend([false, true].map(|is_down| Way::new(full.in_columns(is_down), false)));
        }
        for (graph, is_brief) in [(&full, false), (&brief, true)] {
            for &(stretch, tolerance) in &VARIANTS[usize::from(is_brief)..] {
                let centres: Vec<_> =
                    points.centres.iter().map(|&(x, y)| (stretch * x, y)).collect();
                ways.push(Way::new(graph.at(&centres, tolerance), is_brief));
            }
        }
        Some(Self { names, labels, has_positions: points.are_given, ways })
    }
}

impl Way {
    /// Its numbers are rounded, to keep the page small.
    fn new(Layout { mut nodes, mut edges, bounds }: Layout, is_brief: bool) -> Self {
        let points = edges.iter_mut().flat_map(|(curve, label)| curve.iter_mut().chain([label]));
        let numbers = points.flat_map(|(x, y)| [x, y]).chain(nodes.iter_mut().flatten());
        numbers.for_each(|number| *number = (10.0 * *number).round() / 10.0);
        Self { is_brief, bounds, nodes, edges }
    }
}

/// The room for what stands under a name: a sum such as `12+3.5=15.5`, and one number such as `f 15.5`.
fn widest_notes(replay: &Replay) -> [f64; 2] {
    let digits = |value: f64| ((100.0 * value).round() / 100.0).to_string().len();
    let nodes = replay.searches.iter().flat_map(|one| one.nodes.g.iter().zip(&one.nodes.h));
    let values = nodes.map(|(g, h)| [g.to_f64(), h.to_f64()]);
    let lengths = values.map(|[g, h]| [g, h, g + h].map(digits));
    let sums = lengths.clone().map(|[g, h, f]| g + h + f + 2);
    [sums.max(), lengths.flatten().max().map(|longest| longest + 2)]
        .map(|letters| DIGIT_WIDTH * letters.unwrap_or(0).clamp(5, LINE_LENGTH + 4).to_f64())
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
