//! A graph in columns. `dagre` places the nodes and labels. An edge is level within a column and bends
//! only between two, so it passes through nothing.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, RankDir};

use super::geometry::{Point, Size, centred};
use super::{Layout, Measured};

/// The room for edges to bend in, between two columns of nodes.
const GAP: f64 = 48.0;

impl Measured {
    /// Columns, with the start to the left and the goals to the right; or rows, if `is_down`.
    pub(in crate::report) fn in_columns(&self, is_down: bool) -> Layout {
        let turned = |(x, y): Point| if is_down { (y, x) } else { (x, y) };
        let (sizes, links, directed) = (&self.sizes, &self.links, self.is_directed);
        let [from_start, to_goal] = [&[self.start], &self.goals[..]].map(|ends| self.hops(ends));
        let progress =
            |node: &usize| (from_start[*node] - to_goal[*node], from_start[*node], *node);
        let mut order: Vec<_> = (0..sizes.len()).collect();
        order.sort_by_key(|node| (*node != self.start, progress(node)));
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
            let (width, height) = turned(sizes[node]);
            let room = NodeLabel { width, height, ..Default::default() };
            graph.set_node(node.to_string(), Some(room));
        }
        for (edge, &(_, size)) in links.iter().enumerate() {
            let (width, height) = turned(size);
            let ([from, to, name], labelpos) = (key(edge), LabelPos::Center);
            let room = EdgeLabel { width, height, labelpos, ..Default::default() };
            graph.set_edge(from, to, Some(room), Some(&name));
        }
        let (rankdir, nodesep, edgesep, ranksep) = (RankDir::LR, 22.0, 12.0, GAP);
        let options = LayoutOptions { rankdir, nodesep, edgesep, ranksep, ..Default::default() };
        dagre::layout(&mut graph, Some(options));
        // It puts a node's first successor lowest.
        let flipped = |x: Option<f64>, y: Option<f64>| x.zip(y.map(|y| -y)).unwrap_or_default();

        let centre =
            |name: &str| graph.node(name).map(|at| flipped(at.x, at.y)).unwrap_or_default();
        let nodes =
            sizes.iter().enumerate().map(|(node, &size)| (centre(&node.to_string()), turned(size)));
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
            let mut route = if from == to {
                turn(end(from), label(edge))
            } else {
                columns.route(end(from), &points[1..points.len() - 1], end(to))
            };
            route.iter_mut().for_each(|point| *point = turned(*point));
            (route, turned(label(edge).0))
        });
        self.layout(
            nodes.map(|(at, size)| centred(turned(at), turned(size))).collect(),
            edges.collect(),
        )
    }
}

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
        let stub = |((x, y), _): Placed, next: Option<&Point>, way: f64| {
            let aside = y + 12.0 * (next.map_or(0.0, |next| next.1 - y) / 50.0).tanh();
            [(x, y), (x + way * (self.half_width(x) + 6.0), aside)]
        };
        let across = |&(x, y): &Point| [-way, way].map(|side| (x + side * self.half_width(x), y));
        let arrival = stub(to, through.last(), -way).into_iter().rev();
        let departure = stub(from, through.first(), way).into_iter();
        let points: Vec<_> =
            departure.chain(through.iter().flat_map(across)).chain(arrival).collect();
        let bend = |two: &[Point]| {
            let middle = two[0].0.midpoint(two[1].0);
            [(middle, two[0].1), (middle, two[1].1), two[1]]
        };
        std::iter::once(from.0).chain(points.windows(2).flat_map(bend)).collect()
    }
}

/// From a node to its own label, which is above or below it, and back.
fn turn(((x, y), _): Placed, ((_, far), (width, _)): Placed) -> Vec<Point> {
    let (beyond, aside) = (y + (far - y) / 0.75, width + 30.0);
    vec![(x, y), (x - aside, beyond), (x + aside, beyond), (x, y)]
}
