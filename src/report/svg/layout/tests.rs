//! Random graphs, with awkward positions and with none.

use super::geometry::{along, centre};
use super::{Layout, Measured, Point, centred};
use crate::Cost;
use crate::random::random_numbers;

/// It may have loops, and several edges between two nodes.
fn random_graph(round: usize, below: &mut impl FnMut(usize) -> usize) -> Measured {
    let sizes: Vec<_> =
        (0..=below(12)).map(|_| (32.0 + below(120).to_f64(), 32.0 + below(60).to_f64())).collect();
    let link = |_| ([below(sizes.len()), below(sizes.len())], (8.0 + below(40).to_f64(), 14.0));
    let links = (0..sizes.len() * (round % 5) / 2).map(link).collect();
    Measured { sizes, links, is_directed: round.is_multiple_of(3), start: 0, goals: Vec::new() }
}

fn meet([x, y, w, h]: [f64; 4], [ox, oy, ow, oh]: [f64; 4]) -> bool {
    x + 0.1 < ox + ow && ox + 0.1 < x + w && y + 0.1 < oy + oh && oy + 0.1 < y + h
}

/// The nodes and then the labels, after checking that they are in the picture and apart.
#[track_caller]
fn areas_apart(graph: &Measured, layout: &Layout, round: usize) -> Vec<[f64; 4]> {
    assert_eq!(layout.edges.len(), graph.links.len());
    let labels = layout.edges.iter().zip(&graph.links).map(|((_, at), link)| centred(*at, link.1));
    let areas: Vec<_> = layout.nodes.iter().copied().chain(labels).collect();
    let [left, top, width, height] = layout.bounds;
    for (at, &[x, y, w, h]) in areas.iter().enumerate() {
        assert!(left <= x && x + w <= left + width && top <= y && y + h <= top + height);
        assert!(areas[..at].iter().all(|&other| !meet(areas[at], other)), "round {round}");
    }
    areas
}

#[test]
fn in_columns_nothing_lies_on_a_node_or_a_label() {
    let mut below = random_numbers(1);
    for round in 0..40 {
        let graph = random_graph(round, &mut below);
        let layout = graph.in_columns(round % 2 == 1);
        for (at, area) in areas_apart(&graph, &layout, round).into_iter().enumerate() {
            for (edge, (curve, _)) in layout.edges.iter().enumerate() {
                let ends = graph.links[edge].0;
                let is_its_own = ends.contains(&at) || at == layout.nodes.len() + edge;
                let is_on_it = along(curve, 20).any(|(x, y)| meet(area, [x, y, 0.0, 0.0]));
                assert!(is_its_own || ends[0] == ends[1] || !is_on_it, "round {round}");
            }
        }
    }
}

#[test]
fn at_any_positions_nodes_labels_and_parallel_edges_are_apart() {
    let mut below = random_numbers(2);
    for round in 0..160 {
        let graph = random_graph(round, &mut below);
        let position = |node: usize| {
            let (x, y) = (below(201).to_f64() - 100.0, below(201).to_f64() - 100.0);
            match round % 8 {
                0 => None,
                1 => (x > 0.0).then_some((x, y)),
                2 => Some((x.signum(), 0.0)),
                3 => Some((x, 2.0 * x)),
                4 => Some((x * 1.7e306, y * 1.7e306)),
                5 => Some((x * 5e-324, y * 5e-324)),
                6 => Some(if node == 0 { (1e12, 0.0) } else { (x, y) }),
                _ => Some((x, if node == 1 { f64::NAN } else { y })),
            }
        };
        let positions: Vec<_> = (0..graph.sizes.len()).map(position).collect();
        let layout = graph.at(&graph.points(&positions).centres, 0.05 * below(2).to_f64());
        areas_apart(&graph, &layout, round);
        assert!(layout.bounds[2] + layout.bounds[3] < 8000.0, "round {round}");
        let middle = |edge: usize| along(&layout.edges[edge].0, 2).nth(1).unwrap();
        for (edge, &([a, b], _)) in graph.links.iter().enumerate() {
            let is_twin = |&other: &usize| [[a, b], [b, a]].contains(&graph.links[other].0);
            for (x, y) in (0..edge).filter(is_twin).map(middle) {
                assert!((x - middle(edge).0).hypot(y - middle(edge).1) > 10.0, "round {round}");
            }
        }
    }
}

#[test]
fn a_slide_has_the_shape_of_the_positions_and_an_edge_avoids_a_node() {
    let positions: [Point; 4] = [(0.0, 0.0), (1.0, 0.0), (2.0, 0.0), (0.5, 3.0)];
    let links = [[0, 1], [1, 2], [0, 2], [2, 3]].map(|ends| (ends, (20.0, 14.0))).to_vec();
    let sizes = vec![(60.0, 36.0); 4];
    let graph = Measured { sizes, links, is_directed: false, start: 0, goals: vec![3] };
    let Layout { nodes, edges, .. } = graph.for_slide(&positions.map(Some));
    let (origin, unit) = (centre(nodes[0]), nodes[1][0] - nodes[0][0]);
    for (&node, (x, y)) in nodes.iter().zip(positions) {
        let (across, down) = (centre(node).0 - origin.0, centre(node).1 - origin.1);
        assert!(unit > 0.0 && (across - unit * x).hypot(down + unit * y) < 1e-6);
    }
    assert!(along(&edges[2].0, 50).all(|(x, y)| !meet(nodes[1], [x, y, 0.0, 0.0])));
}

#[test]
fn a_long_path_is_not_a_strip() {
    let links = (1..20).map(|node| ([node - 1, node], (20.0, 14.0))).collect();
    let sizes = vec![(80.0, 36.0); 20];
    let graph = Measured { sizes, links, is_directed: false, start: 0, goals: vec![19] };
    let [_, _, width, height] = graph.for_slide(&[]).bounds;
    assert!(width < 2.0 * height && height < width && width < 900.0, "{width} by {height}");
}
