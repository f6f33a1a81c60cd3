//! The graphs of a check: some that are built for the usual bugs, and then seeded random ones.

use super::graph::{Edge, Graph, START};
use super::rules::Rules;
use crate::Cost;
use crate::random::random_numbers;

const RANDOM_GRAPHS: usize = 200;

/// Every search expands its nodes in the same order here, and the costs are 1.
pub(super) fn line() -> Graph {
    Graph::written("SA AG", "S2 A1")
}

/// The graphs that a check must finish.
pub(super) fn built() -> Vec<Graph> {
    let start_is_goal = Graph { goal: START, ..Graph::written("SA AS", "") }.pruned();
    // A search may go wrong only if a name has several letters.
    let with_words = |graph: Graph| {
        let words = ["Home", "Work", "Park", "Shop", "Bank"].map(String::from);
        Graph { names: words[..graph.len()].to_vec(), ..graph }
    };
    vec![
        start_is_goal,
        // No solution: without a cycle, with a short one, and with a longer one.
        Graph::written("SA", "S1 A1"),
        Graph::written("SA AS", "S1 A1"),
        with_words(Graph::written("SA AB BC CA", "S1 A1 B1 C1")),
        with_words(Graph::written("SA AS AB BA BG", "S3 A1 B2")),
        // The goal is first generated on the more expensive path.
        Graph::written("SG5 SA1 AG1", "S2 A1"),
        // The same with costs of 1, where it needs a tie.
        Graph::written("SP PA AG SB BD DC CG", "P2 A1"),
        // Some nodes are farther away than the goal.
        Graph::written("SA2 SG1 SB2 AC1 BD1 CE1 DF1", "S1 A1 B1 C1 D1 E1 F1"),
        // A cheaper path is found to a node in the frontier. Then a more expensive one is.
        Graph::written("SB5 SA1 SC3 AB1 BG2 CG2", "S2 A1 B1 C1"),
        Graph::written("SA1 SB2 AB5 BG1", "S1 A1 B1"),
        // The cheapest path has the most moves, and the highest estimates.
        Graph::written("SA4 SB1 BC1 CD1 DG2 AG2", "S4 A1 B4 C3 D2"),
        // Trees, where each wrong priority gives a wrong order.
        Graph::written("SA AC CD SB BG", "B1"),
        Graph::written("SA1 SB3 SC2 AD4 BE1 CF2 DH1 EI2 FJ3 IG3", "S3 A4 B1 C3 D1 E2 F5 H6 I1 J2"),
        Graph::written(
            "SA2 SB1 AC1 AD3 BE5 BF1 CH2 FI1 EJ1 JK1 KG1",
            "S1 A2 B5 C4 D1 E3 F4 H3 I6 J2 K1",
        ),
    ]
}

/// Where no priorities are equal, and then where two are. Their states have no order.
pub(super) fn unordered() -> [Graph; 2] {
    [Graph::written("SA SB4 AG BG2", "S2 A1 B2"), Graph::written("SA SB AG BG", "S2 A1 B1")]
        .map(|graph| Graph { is_unordered: true, ..graph })
}

/// The estimates are admissible, but not consistent. A* finds the optimum only if it reopens C.
pub(super) fn inconsistent() -> Graph {
    Graph::written("SA SB BF FC AC CD DE EG", "A4")
}

/// The graphs that follow while there is time. They are the same in every check.
pub(super) fn further(rules: Rules) -> Vec<Graph> {
    // Iterative deepening often has a fixed largest depth.
    let length = if rules.is_iterative() { 8 } else { 40 };
    let long = (0..length).map(|from| Edge { from, to: from + 1, cost: 1.0 }).collect();
    let wide = (1..=30).map(|to| Edge { from: START, to, cost: 1.0 });
    let wide = wide.chain([Edge { from: 15, to: 31, cost: 2.0 }]).collect();
    let special = [
        Graph::written("SA0.75 SB0.25 SC1.25 AG0.75 BD0.25 DG0.75 CG0.5", "S0.5 B0.5"),
        Graph::numbered(length + 1, long, length),
        Graph::numbered(32, wide, 31),
    ];
    let mut random = random_numbers(1);
    let mut all: Vec<_> =
        (0..RANDOM_GRAPHS).map(|round| random_graph(round, &mut random)).collect();
    // A slow search should meet small graphs first.
    all.splice(20..20, special);
    all
}

/// In turn: a tree, a graph without cycles, one with cycles, and one whose edges lead both ways.
fn random_graph(round: usize, random: &mut impl FnMut(usize) -> usize) -> Graph {
    let (shape, count) = (round % 4, 5 + random(9));
    // Small costs give many ties.
    let most_cost = [3, 9, 9][random(3)];
    let mut ends: Vec<_> = (1..count).map(|to| (random(to), to)).collect();
    for _ in 0..[0, 2 * count, count, count / 3][shape] {
        let (a, b) = (random(count), random(count));
        ends.push(if shape == 1 { (a.min(b), a.max(b)) } else { (a, b) });
    }
    let mut edges: Vec<Edge> = Vec::new();
    for (a, b) in ends {
        let cost = (1 + random(most_cost)).to_f64();
        for (from, to) in [(a, b), (b, a)].into_iter().take(1 + usize::from(shape == 3)) {
            if from != to && edges.iter().all(|edge| (edge.from, edge.to) != (from, to)) {
                edges.insert(random(edges.len() + 1), Edge { from, to, cost });
            }
        }
    }
    // The goal is most often the farthest node, and sometimes one that no edge leads to.
    let mut graph = Graph::numbered(count + 1, edges, count);
    let distances = graph.distances(START, |edge| edge.cost);
    graph.goal = match random(12) {
        0 => count,
        1..4 => 1 + random(count - 1),
        _ => (1..count).max_by(|&a, &b| distances[a].total_cmp(&distances[b])).unwrap_or(count),
    };
    graph.estimates.fill_with(|| random(most_cost + 4).to_f64());
    graph.pruned().renamed()
}
