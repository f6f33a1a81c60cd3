//! Joins nodes that have their places. An edge is straight, unless it must avoid a node, a label, or
//! another edge between the same nodes.

use super::geometry::{Area, Point, along, around, between, centre, centred, distance};
use super::geometry::{enters, grown, overlap, point_at};
use super::{Link, Measured};
use crate::Cost;

/// How many curves are compared for an edge. It tries more only while its label has no room.
const CURVES: usize = 15;
/// Each pair of curves bends this much more than the pair before.
const BEND: f64 = 9.0;
/// Where a label may be, on the part of its edge that is not under a node.
const SPOTS: [f64; 7] = [0.5, 0.38, 0.62, 0.25, 0.75, 0.12, 0.88];

// What each fault costs. Each further curve, or spot, costs 1.
const THROUGH_A_NODE: usize = 60;
const ON_ITS_TWIN: usize = 1000;
const LABEL_ON_AN_EDGE: usize = 8;

/// A curve, with points along it and the area around those.
struct Route {
    curve: [Point; 4],
    line: Vec<Point>,
    extent: Area,
}

impl Route {
    fn new(curve: [Point; 4]) -> Self {
        let line: Vec<_> = along(&curve, 8).collect();
        Self { curve, extent: around(line.iter().copied()), line }
    }

    fn enters(&self, area: Area) -> bool {
        overlap(self.extent, area) && enters(&self.line, area)
    }
}

/// The curve of each edge, and the centre of its label.
pub(super) fn routes(graph: &Measured, nodes: &[Area]) -> Vec<(Vec<Point>, Point)> {
    let links = &graph.links;
    let route = |edge: usize, choice| Route::new(curve(links, edge, nodes, choice));
    let mut routes: Vec<_> = (0..links.len()).map(|edge| route(edge, 0)).collect();
    // A short edge has the least room for its label, so it chooses first.
    let length = |edge: &usize| distance(routes[*edge].curve[0], routes[*edge].curve[3]);
    let mut order: Vec<_> = (0..links.len()).collect();
    order.sort_by(|one, other| length(one).total_cmp(&length(other)));

    let (mut taken, mut labels) = (nodes.to_vec(), vec![(0.0, 0.0); links.len()]);
    for (done, &edge) in order.iter().enumerate() {
        let (ends, size) = links[edge];
        let mut best = (usize::MAX, 0, (0.0, 0.0));
        for choice in 0.. {
            if choice >= best.0 || (choice >= CURVES && best.0 < ON_ITS_TWIN) {
                break;
            }
            let own = route(edge, choice);
            let is_crossed = |&(at, &area): &(usize, &Area)| {
                !ends.contains(&at)
                    && own.enters(grown(area, if at < nodes.len() { 4.0 } else { 0.0 }))
            };
            let price = |(at, _)| if at < nodes.len() { THROUGH_A_NODE } else { LABEL_ON_AN_EDGE };
            let is_on = |&other: &usize| {
                are_twins(ends, links[other].0)
                    && distance(own.line[4], routes[other].line[4]) < 14.0
            };
            let cost = choice
                + taken.iter().enumerate().filter(is_crossed).map(price).sum::<usize>()
                + ON_ITS_TWIN * usize::from(order[..done].iter().any(is_on));
            for (rank, at) in spots(&own, ends.map(|end| nodes[end]), graph.is_directed).enumerate()
            {
                let label = centred(at, size);
                if cost + rank >= best.0
                    || taken.iter().any(|&area| overlap(grown(label, 1.0), area))
                {
                    continue;
                }
                let under =
                    routes.iter().enumerate().filter(|(at, it)| *at != edge && it.enters(label));
                let cost = cost + rank + LABEL_ON_AN_EDGE * under.count();
                best = if cost < best.0 { (cost, choice, at) } else { best };
            }
        }
        (routes[edge], labels[edge]) = (route(edge, best.1), best.2);
        taken.push(centred(best.2, size));
    }
    routes.iter().map(|route| route.curve.to_vec()).zip(labels).collect()
}

fn are_twins([a, b]: [usize; 2], other: [usize; 2]) -> bool {
    other == [a, b] || other == [b, a]
}

/// One of the curves that `edge` may take. A higher `choice` goes further out.
fn curve(links: &[Link], edge: usize, nodes: &[Area], choice: usize) -> [Point; 4] {
    let ([a, b], label) = links[edge];
    let (from, to) = (centre(nodes[a]), centre(nodes[b]));
    if a == b {
        let (x, y) = [(0.0, -1.0), (0.0, 1.0), (1.0, 0.0), (-1.0, 0.0)][choice % 4];
        let beyond = if choice % 4 < 2 { nodes[a][3] + label.1 } else { nodes[a][2] + label.0 };
        let reach = (beyond / 2.0 + 16.0 + 2.0 * BEND * (choice / 4).to_f64()) / 0.75;
        let width = 40.0 + label.0;
        let control = |side: f64| (from.0 + x * reach + y * side, from.1 + y * reach + x * side);
        return [from, control(width), control(-width), from];
    }
    // Edges between the same two nodes lie side by side, whichever way each goes.
    let way = if a < b { 1.0 } else { -1.0 } / distance(from, to);
    let normal = ((from.1 - to.1) * way, (to.0 - from.0) * way);
    let twins =
        |some: &[Link]| some.iter().filter(|(ends, _)| are_twins([a, b], *ends)).count().to_f64();
    let lane = twins(&links[..edge]) - (twins(links) - 1.0) / 2.0;
    let lane_width = (label.0 * normal.0).abs() + (label.1 * normal.1).abs() + 10.0;
    let side = if choice.is_multiple_of(2) { -BEND } else { BEND };
    let offset = (lane * lane_width + side * choice.div_ceil(2).to_f64()) / 0.75;
    let control = |share| {
        let (x, y) = between(from, to, share);
        (x + offset * normal.0, y + offset * normal.1)
    };
    [from, control(1.0 / 3.0), control(2.0 / 3.0), to]
}

/// Where the label of `route` may be, best first.
fn spots(route: &Route, ends: [Area; 2], has_arrow: bool) -> impl Iterator<Item = Point> {
    let [from, .., to] = route.curve;
    let length = distance(from, to);
    let hidden = |[_, _, width, height]: Area| {
        (width / (to.0 - from.0).abs()).min(height / (to.1 - from.1).abs()) / 2.0
    };
    let (first, last) = if length > 0.0 {
        (hidden(ends[0]), 1.0 - hidden(ends[1]) - if has_arrow { 12.0 / length } else { 0.0 })
    } else {
        (0.5, 0.5)
    };
    SPOTS.into_iter().map(move |spot| point_at(&route.curve, first + spot * (last - first)))
}
