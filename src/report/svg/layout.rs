//! Where a graph's nodes, edges and labels go. `dagre` puts the nodes and labels in columns. An edge
//! is level within a column and bends only between two, so it passes through nothing.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};

const MARGIN: f64 = 16.0;

pub(in crate::report) type Point = (f64, f64);
/// An edge's two nodes, and the size of its label.
pub(in crate::report) type Link = ([usize; 2], Size);

pub(in crate::report) struct Layout {
    /// Each as its left, top, width and height.
    pub(in crate::report) nodes: Vec<[f64; 4]>,
    /// Each as the points along it, and the centre of its label.
    pub(in crate::report) edges: Vec<(Vec<Point>, Point)>,
    pub(in crate::report) bounds: [f64; 4],
}

impl Layout {
    /// Lays out nodes of these `sizes`, with the starts to the left and the goals to the right.
    /// `gap` is the room for edges to bend in, between two columns of nodes.
    pub(in crate::report) fn new(
        sizes: &[Size],
        links: &[Link],
        directed: bool,
        (starts, goals): (&[usize], &[usize]),
        gap: f64,
    ) -> Self {
        let [from_start, to_goal] = [starts, goals].map(|ends| hops(sizes.len(), links, ends));
        let progress =
            |node: &usize| (from_start[*node] - to_goal[*node], from_start[*node], *node);
        let mut order: Vec<_> = (0..sizes.len()).collect();
        order.sort_by_key(|node| (!starts.contains(node), progress(node)));
        let key = |edge: usize| {
            let mut ends = links[edge].0;
            if !directed {
                ends.sort_by_key(progress);
            }
            [ends[0], ends[1], edge].map(|part| part.to_string())
        };

        let mut graph =
            Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: true });
        for node in order {
            let (width, height) = sizes[node];
            let room = NodeLabel { width, height, ..Default::default() };
            graph.set_node(node.to_string(), Some(room));
        }
        for (edge, &(_, (width, height))) in links.iter().enumerate() {
            let ([from, to, name], labelpos) = (key(edge), LabelPos::Center);
            let room = EdgeLabel { width, height, labelpos, ..Default::default() };
            graph.set_edge(from, to, Some(room), Some(&name));
        }
        let (rankdir, nodesep, edgesep, ranksep) = (RankDir::LR, 22.0, 12.0, gap);
        let options = LayoutOptions { rankdir, nodesep, edgesep, ranksep, ..Default::default() };
        dagre::layout(&mut graph, Some(options));
        // It puts a node's first successor lowest.
        let flipped = |x: Option<f64>, y: Option<f64>| x.zip(y.map(|y| -y)).unwrap_or_default();

        let centre =
            |name: &str| graph.node(name).map(|at| flipped(at.x, at.y)).unwrap_or_default();
        let nodes = sizes.iter().enumerate().map(|(node, &size)| (centre(&node.to_string()), size));
        let placed: Vec<_> = (0..links.len())
            .map(key)
            .filter_map(|[from, to, name]| Some((graph.edge(&from, &to, Some(&name))?, from, to)))
            .collect();
        let label = |edge: &EdgeLabel| (flipped(edge.x, edge.y), (edge.width, edge.height));
        let columns =
            Columns(nodes.clone().chain(placed.iter().map(|(edge, ..)| label(edge))).collect());
        let edges = placed.iter().map(|(edge, from, to)| {
            let points: Vec<_> = edge.points.iter().map(|point| (point.x, -point.y)).collect();
            let end = |name: &String| columns.0[name.parse::<usize>().unwrap_or_default()];
            let route = if from == to {
                turn(end(from), label(edge))
            } else {
                columns.route(end(from), &points[1..points.len() - 1], end(to))
            };
            (route, label(edge).0)
        });
        let edges: Vec<_> = edges.collect();
        let area =
            |((x, y), (width, height)): Placed| [x - width / 2.0, y - height / 2.0, width, height];
        let areas = columns.0.iter().map(|&one| area(one));
        let corners = areas.flat_map(|[x, y, width, height]| [(x, y), (x + width, y + height)]);
        let bounds = around(corners.chain(edges.iter().flat_map(|(points, _)| points.clone())));
        Self { nodes: nodes.map(area).collect(), edges, bounds }
    }
}

/// A width and a height.
pub(in crate::report) type Size = (f64, f64);
/// The centre and the size of a node or a label.
type Placed = (Point, Size);

/// The nodes, and then the labels.
struct Columns(Vec<Placed>);

impl Columns {
    fn half_width(&self, x: f64) -> f64 {
        let within = self.0.iter().filter(|((at, _), _)| (at - x).abs() < 0.5);
        within.map(|(_, (width, _))| width / 2.0).fold(0.0, f64::max)
    }

    fn route(&self, from: Placed, through: &[Point], to: Placed) -> Vec<Point> {
        let way = (to.0.0 - from.0.0).signum();
        // Edges leave a node a little apart, each on the side to which it goes.
        let stub = |((x, y), (width, _)): Placed, next: Option<&Point>, way: f64| {
            let y = y + 12.0 * (next.map_or(0.0, |next| next.1 - y) / 50.0).tanh();
            [(x + way * (width / 2.0 - 2.0), y), (x + way * (self.half_width(x) + 6.0), y)]
        };
        let across = |&(x, y): &Point| [-way, way].map(|side| (x + side * self.half_width(x), y));
        let arrival = stub(to, through.last(), -way).into_iter().rev();
        let departure = stub(from, through.first(), way).into_iter();
        departure.chain(through.iter().flat_map(across)).chain(arrival).collect()
    }
}

/// From a node to its own label, which is above or below it, and back.
fn turn(((x, y), (_, height)): Placed, ((_, far), (width, _)): Placed) -> Vec<Point> {
    let (near, half) = (y + (far - y).signum() * (height / 2.0 - 2.0), width / 2.0 + 3.0);
    vec![(x - 8.0, near), (x - half, far), (x + half, far), (x + 8.0, near)]
}

/// How many edges each node is from the nearest of `ends`, whichever way they go.
fn hops(nodes: usize, links: &[Link], ends: &[usize]) -> Vec<i32> {
    const UNREACHED: i32 = 1 << 20;
    let mut hops: Vec<_> =
        (0..nodes).map(|at| if ends.contains(&at) { 0 } else { UNREACHED }).collect();
    for _ in 0..nodes {
        for (from, to) in links.iter().flat_map(|&([a, b], _)| [(a, b), (b, a)]) {
            hops[to] = hops[to].min(hops[from] + 1);
        }
    }
    hops
}

/// The area that holds `points`, with a margin.
fn around(points: impl Iterator<Item = Point>) -> [f64; 4] {
    let widen = |[left, top, right, bottom]: [f64; 4], (x, y): Point| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    };
    let [left, top, right, bottom] = points.fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], widen);
    [left - MARGIN, top - MARGIN, right - left + 2.0 * MARGIN, bottom - top + 2.0 * MARGIN]
}

#[test]
fn nothing_lies_on_a_node_or_a_label() {
    use crate::Cost;
    let mut dice = rand_mt::Mt::new(1);
    let mut below = |count: usize| dice.next_u32() as usize % count;
    for round in 0..40 {
        let sizes: Vec<_> = (0..=below(12))
            .map(|_| (32.0 + below(120).to_f64(), 32.0 + below(60).to_f64()))
            .collect();
        let link = |_| ([below(sizes.len()), below(sizes.len())], (8.0 + below(40).to_f64(), 14.0));
        let links: Vec<_> = (0..sizes.len() * (round % 4) / 2).map(link).collect();
        let Layout { nodes, edges, .. } =
            Layout::new(&sizes, &links, round % 3 == 0, (&[0], &[]), 40.0);
        assert_eq!(edges.len(), links.len());
        let room = |((_, (x, y)), &(_, (width, height))): (&(_, Point), &Link)| {
            [x - width / 2.0, y - height / 2.0, width, height]
        };
        let areas: Vec<_> =
            nodes.iter().copied().chain(edges.iter().zip(&links).map(room)).collect();
        let meet = |[x, y, w, h]: [f64; 4], [ox, oy, ow, oh]: [f64; 4]| {
            x + 0.1 < ox + ow && ox + 0.1 < x + w && y + 0.1 < oy + oh && oy + 0.1 < y + h
        };
        for (at, &area) in areas.iter().enumerate() {
            assert!(areas[..at].iter().all(|&other| !meet(area, other)), "round {round}");
            for (edge, (points, _)) in edges.iter().enumerate() {
                let ends = links[edge].0;
                let is_its_own = ends.contains(&at) || at == nodes.len() + edge;
                let spans = points.windows(2).map(|two| around(two.iter().copied()));
                let mut spans = spans.map(|[x, y, w, h]| {
                    [x + MARGIN, y + MARGIN, w - 2.0 * MARGIN, h - 2.0 * MARGIN]
                });
                let is_loop = ends[0] == ends[1];
                assert!(is_its_own || is_loop || !spans.any(|it| meet(area, it)), "round {round}");
            }
        }
    }
}
