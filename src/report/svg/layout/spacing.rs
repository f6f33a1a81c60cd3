//! Makes room for the nodes: it enlarges the picture, and pushes apart the nodes that overlap.

use super::Measured;
use super::geometry::{Point, Size, around, distance};
use crate::Cost;

/// Between two nodes, and on each side of a label.
const GAP: Size = (8.0, 5.0);
const ARROW: f64 = 12.0;
const LOOP: f64 = 30.0;
/// The picture grows until it has this many times the area of its nodes.
const MOST_AREA: f64 = 9.0;
const GROWTH: f64 = 1.05;
const PUSHES: usize = 60;

/// For each node, and each node before it, how far apart their centres must be in x or in y.
type Needs = Vec<Vec<Size>>;

/// See [`Measured::at`].
pub(super) fn spaced(graph: &Measured, points: &[Point], tolerance: f64) -> Vec<Point> {
    let needs = needs(graph);
    let [_, _, width, height] = around(points.iter().copied());
    let diagonal = distance((0.0, 0.0), (width, height)).max(f64::EPSILON);
    let (width, height) = (width / diagonal, height / diagonal);
    let area: f64 = graph.sizes.iter().map(|(x, y)| (x + 30.0) * (y + 20.0)).sum();
    // Positions on one line have no area, so the length has a limit too.
    let longest: f64 = graph.sizes.iter().map(|(x, y)| 2.0 * (x + y)).sum();
    let mut size = area.sqrt();
    loop {
        let is_last =
            (size * width + 60.0) * (size * height + 60.0) > MOST_AREA * area || size > longest;
        let scale = size / diagonal;
        let wanted: Vec<_> = points.iter().map(|(x, y)| (x * scale, y * scale)).collect();
        let mut centres = wanted.clone();
        for _ in 0..PUSHES {
            if !push_apart(&mut centres, &needs) {
                return centres;
            }
            let has_left = |(&now, &then)| distance(now, then) > tolerance * size;
            if !is_last && centres.iter().zip(&wanted).any(has_left) {
                break;
            }
        }
        if is_last {
            move_out(&mut centres, &needs);
            return centres;
        }
        size *= GROWTH;
    }
}

fn needs(Measured { sizes, links, is_directed, .. }: &Measured) -> Needs {
    let mut sizes = sizes.clone();
    let mut loops: Vec<_> =
        links.iter().filter(|([a, b], _)| a == b).map(|([a, _], _)| *a).collect();
    loops.sort_unstable();
    loops.dedup();
    for node in loops {
        sizes[node].1 += 2.0 * LOOP;
    }
    let touching = |a: usize, b: usize| {
        (sizes[a].0.midpoint(sizes[b].0) + GAP.0, sizes[a].1.midpoint(sizes[b].1) + GAP.1)
    };
    let mut needs: Needs =
        (0..sizes.len()).map(|a| (0..a).map(|b| touching(a, b)).collect()).collect();
    for &([a, b], (width, height)) in links.iter().filter(|([a, b], _)| a != b) {
        let is_one_of_two = links.iter().any(|(ends, _)| *ends == [b, a]);
        let arrows = if *is_directed { ARROW * (1.0 + f64::from(is_one_of_two)) } else { 0.0 };
        let (need, (x, y)) = (&mut needs[a.max(b)][a.min(b)], touching(a, b));
        *need = (need.0.max(x + width + GAP.0 + arrows), need.1.max(y + height + GAP.1 + arrows));
    }
    needs
}

/// How much further apart two nodes must be in x, or else in y, if they are too close.
fn shortfall(one: Point, other: Point, need: Size) -> Option<Size> {
    let (x, y) = (need.0 - (one.0 - other.0).abs(), need.1 - (one.1 - other.1).abs());
    (x > 0.0 && y > 0.0).then_some((x, y))
}

/// Parts each pair that is too close, by the shorter way. Returns whether there was any.
fn push_apart(centres: &mut [Point], needs: &Needs) -> bool {
    let mut has_moved = false;
    for (a, row) in needs.iter().enumerate() {
        for (b, &need) in row.iter().enumerate() {
            let (one, other) = (centres[a], centres[b]);
            let Some((x, y)) = shortfall(one, other, need) else { continue };
            let half = |lack: f64, side: f64| (lack / 2.0 + 0.3).copysign(side);
            // Nodes that are exactly in a row or a column stay in it.
            let (is_row, is_column) = (y >= need.1, x >= need.0);
            let (x, y) = if if is_row == is_column { x < y } else { is_row } {
                (half(x, one.0 - other.0), 0.0)
            } else {
                (0.0, half(y, one.1 - other.1))
            };
            (centres[a], centres[b]) = ((one.0 + x, one.1 + y), (other.0 - x, other.1 - y));
            has_moved = true;
        }
    }
    has_moved
}

/// Moves each node along a spiral, until it is clear of the nodes before it.
fn move_out(centres: &mut [Point], needs: &Needs) {
    for (node, row) in needs.iter().enumerate() {
        let ((x, y), mut step) = (centres[node], 0_usize);
        while row
            .iter()
            .zip(&*centres)
            .any(|(&need, &at)| shortfall(centres[node], at, need).is_some())
        {
            step += 1;
            let (radius, (sin, cos)) =
                (8.0 * step.to_f64().sqrt(), (2.4 * step.to_f64()).sin_cos());
            centres[node] = (x + 1.5 * radius * cos, y + radius * sin);
        }
    }
}
