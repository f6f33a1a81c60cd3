//! A cheapest order, by branch and bound with Held and Karp's lower bound.
//!
//! An order is a spanning tree of the stops, in which each place has two edges. So the minimum
//! spanning tree is a lower bound. A penalty on all edges of one place adds the same to every order,
//! but changes which tree is the cheapest. Penalties on places with too many edges raise the bound.
//! Where that is not enough, the search tries both requiring an edge and forbidding it.

use super::{Legs, Spend};
use crate::Cost;
use crate::engine::Stop;

const FORBIDDEN: f64 = f64::INFINITY;
const REQUIRED: f64 = f64::NEG_INFINITY;
/// The relative error of a bound is less than this.
const ROUNDING: f64 = 1e-12;

/// The most memory that [`prove`] takes: three matrices, and a trail.
pub(super) fn bytes(legs: &Legs) -> usize {
    32 * (legs.stops * if legs.is_symmetric { 1 } else { 2 }).pow(2)
}

/// Makes `best` a cheapest order. Each spanning tree counts as one node. If it is stopped, `best` is
/// the best so far, and the error comes with a lower bound. There must be a place.
pub(super) fn prove(
    legs: &Legs,
    best: &mut Vec<usize>,
    spend: &mut Spend<'_>,
) -> Result<(), (Stop, f64)> {
    let mut search = Search::new(legs, best, spend);
    let mut roots = Vec::new();
    // All roots get their bounds first, because the least of them is the bound for the whole.
    for parity in search.parities() {
        search.restrict(parity);
        let mut penalties = vec![0.0; search.size];
        let tree = search.ascend(&mut penalties, true).map_err(|stop| (stop, 0.0))?;
        roots.extend(tree.map(|tree| (search.rounded_up(tree.bound), parity, penalties)));
        search.undo(0);
    }
    roots.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (bound, parity, penalties) in roots {
        search.restrict(parity);
        search.branch(penalties).map_err(|stop| (stop, bound.min(search.upper)))?;
        search.undo(0);
    }
    Ok(())
}

/// A spanning tree in which the start and the end are leaves.
struct Tree {
    /// Each vertex but the root with its parent, after that parent.
    edges: Vec<(usize, usize)>,
    /// How many edges each vertex has too many.
    excess: Vec<f64>,
    bound: f64,
}

/// Vertex 0 is the start, and the last is the end. If costs are not symmetric, each place is two
/// vertices with a required edge between them: legs come to the first, and leave from the second.
struct Search<'a, 's> {
    legs: &'a Legs,
    size: usize,
    costs: Vec<f64>,
    /// Each edge's cost, or [`FORBIDDEN`] or [`REQUIRED`].
    weights: Vec<f64>,
    /// The edges that were forbidden or required, in order.
    trail: Vec<(usize, usize)>,
    /// The remainder of every order's total by 2, if that is known.
    parity: Option<f64>,
    best: &'a mut Vec<usize>,
    upper: f64,
    spend: &'a mut Spend<'s>,
}

impl<'a, 's> Search<'a, 's> {
    fn new(legs: &'a Legs, best: &'a mut Vec<usize>, spend: &'a mut Spend<'s>) -> Self {
        let size = if legs.is_symmetric { legs.stops } else { 2 * legs.stops - 2 };
        let weight = |at: usize| {
            let (a, b) = (at / size, at % size);
            let (from, to) = if a % 2 == 0 { (a, b) } else { (b, a) };
            match (legs.is_symmetric, from / 2, to.div_ceil(2)) {
                (true, ..) => legs.cost(a.min(b), a.max(b)),
                _ if a % 2 == b % 2 => FORBIDDEN,
                (_, from, to) if from == to => REQUIRED,
                (_, from, to) => legs.cost(from, to),
            }
        };
        let weights: Vec<_> = (0..size * size).map(weight).collect();
        let costs = weights.iter().map(|&cost| if cost == REQUIRED { 0.0 } else { cost }).collect();
        let upper = legs.total(best);
        Self { legs, size, costs, weights, trail: Vec::new(), parity: None, best, upper, spend }
    }

    /// On a chessboard, every step changes the colour. So the last place decides whether the total is
    /// even or odd. Each case is searched on its own, and its bounds can be rounded up by more.
    fn parities(&self) -> Vec<Option<f64>> {
        let (legs, end) = (self.legs, self.legs.stops - 1);
        let is_even = |(a, b)| (legs.cost(0, a) + legs.cost(a, b) + legs.cost(0, b)) % 2.0 == 0.0;
        let has_colours = legs.unit.is_some()
            && legs.is_symmetric
            && (1..end).all(|a| (legs.cost(0, a) + legs.cost(a, end)).fract() == 0.0)
            && (1..end).all(|a| legs.cost(0, a).fract() == 0.0)
            && (1..end).flat_map(|a| (1..a).map(move |b| (a, b))).all(is_even);
        if has_colours { vec![Some(0.0), Some(1.0)] } else { vec![None] }
    }

    fn restrict(&mut self, parity: Option<f64>) {
        self.parity = parity;
        let end = self.legs.stops - 1;
        for last in 1..end {
            let own = (self.legs.cost(0, last) + self.legs.cost(last, end)).rem_euclid(2.0);
            if parity.is_some_and(|parity| (parity - own).abs() > 0.5) {
                self.set((last, end), FORBIDDEN);
            }
        }
    }

    /// The least total that an order can have, if none costs less than `bound`.
    fn rounded_up(&self, bound: f64) -> f64 {
        let error = ROUNDING * self.upper;
        match (self.legs.unit, self.parity) {
            (None, _) => bound + error,
            (_, None) => (bound - error).ceil(),
            (_, Some(parity)) => ((bound - error - parity) / 2.0).ceil() * 2.0 + parity,
        }
    }

    fn is_hopeless(&self, bound: f64) -> bool {
        self.rounded_up(bound) >= self.upper
    }

    /// Finds the best order under the present requirements, if it is better than the best so far.
    fn branch(&mut self, mut penalties: Vec<f64>) -> Result<(), Stop> {
        while let Some(tree) = self.ascend(&mut penalties, false)? {
            self.forbid_expensive(&tree, &penalties);
            let Some(edge) = self.choose(&tree, &penalties) else { break };
            let before = self.trail.len();
            self.require(edge);
            stacker::maybe_grow(1 << 16, 1 << 20, || self.branch(penalties.clone()))?;
            self.undo(before);
            self.set(edge, FORBIDDEN);
        }
        Ok(())
    }

    /// Adjusts `penalties` to raise the bound, by subgradient steps. Returns the tree with the best
    /// bound, unless no better order can be found here.
    fn ascend(&mut self, penalties: &mut Vec<f64>, is_root: bool) -> Result<Option<Tree>, Stop> {
        let (mut rate, patience, least_rate) =
            if is_root { (1.0, 60, 1e-4) } else { (1.0, 5, 0.2) };
        let (mut tried, mut direction) = (penalties.clone(), vec![0.0; self.size]);
        let (mut best, mut failures) = (None::<Tree>, 0);
        while rate > least_rate {
            (self.spend)(1)?;
            let Some(tree) = self.tree(&tried).filter(|tree| !self.is_hopeless(tree.bound)) else {
                return Ok(None);
            };
            if tree.excess.iter().all(|&excess| excess == 0.0) {
                self.keep(&tree);
                return Ok(None);
            }
            for (way, excess) in direction.iter_mut().zip(&tree.excess) {
                *way = excess + *way / 2.0;
            }
            let gap = self.upper - tree.bound;
            let step = rate * gap / direction.iter().map(|way| way * way).sum::<f64>().max(1.0);
            let gain = best.as_ref().map_or(f64::INFINITY, |best| tree.bound - best.bound);
            failures = if gain > gap.abs() / 100.0 { 0 } else { failures + 1 };
            if failures == patience {
                (rate, failures) = (rate / 2.0, 0);
            }
            if gain > 0.0 {
                penalties.clone_from(&tried);
                best = Some(tree);
            }
            tried.iter_mut().zip(&direction).for_each(|(penalty, way)| *penalty += step * way);
        }
        Ok(best)
    }

    /// The minimum tree with these penalties, by Prim's algorithm. There is none if too much is forbidden.
    fn tree(&self, penalties: &[f64]) -> Option<Tree> {
        let end = self.size - 1;
        // Each vertex outside the tree, its cheapest edge into the tree, and where that leads.
        let mut outside: Vec<_> = (2..end).map(|vertex| (FORBIDDEN, vertex, 1)).collect();
        let (mut edges, mut newest) = (Vec::with_capacity(end), 1);
        while !outside.is_empty() {
            let (row, own) = (self.row(newest), penalties[newest]);
            let mut least = (FORBIDDEN, None);
            for (at, (key, vertex, parent)) in outside.iter_mut().enumerate() {
                let weight = row[*vertex] + own + penalties[*vertex];
                if weight < *key {
                    (*key, *parent) = (weight, newest);
                }
                if *key < least.0 {
                    least = (*key, Some(at));
                }
            }
            let (_, vertex, parent) = outside.swap_remove(least.1?);
            edges.push((vertex, parent));
            newest = vertex;
        }
        for leaf in [0, end] {
            let weight = |vertex: usize| self.row(leaf)[vertex] + penalties[vertex];
            let nearest = (1..end).min_by(|&a, &b| weight(a).total_cmp(&weight(b)));
            edges.push((leaf, nearest.filter(|&vertex| weight(vertex) < FORBIDDEN)?));
        }
        let mut excess: Vec<_> = (0..=end).map(|vertex| -self.degree(vertex).to_f64()).collect();
        edges.iter().flat_map(|&(a, b)| [a, b]).for_each(|vertex| excess[vertex] += 1.0);
        let cost: f64 = edges.iter().map(|&(a, b)| self.costs[a * self.size + b]).sum();
        let penalty: f64 = excess.iter().zip(penalties).map(|(excess, each)| excess * each).sum();
        Some(Tree { edges, excess, bound: cost + penalty })
    }

    /// Takes a tree that is a path as the best order.
    fn keep(&mut self, tree: &Tree) {
        // A vertex has two neighbours, so the next one is the sum of both without the previous one.
        let mut sums = vec![0; self.size];
        tree.edges.iter().for_each(|&(a, b)| (sums[a], sums[b]) = (sums[a] + b, sums[b] + a));
        let onward = |&(at, previous): &(usize, usize)| Some((sums[at] - previous, at));
        let path = std::iter::successors(Some((0, 0)), onward).take(self.size);
        let stop = |(at, _): (usize, _)| if self.legs.is_symmetric { at } else { at.div_ceil(2) };
        let mut order: Vec<_> = path.map(stop).collect();
        order.dedup();
        if self.legs.total(&order) < self.upper {
            (self.upper, *self.best) = (self.legs.total(&order), order);
        }
    }

    /// Forbids each edge with which no tree is cheap enough. The cheapest such tree has it in place
    /// of the most expensive edge on the tree's path between its ends.
    fn forbid_expensive(&mut self, tree: &Tree, penalties: &[f64]) {
        let size = self.size;
        let (mut highest, mut inside) = (vec![REQUIRED; size * size], vec![1]);
        for &(vertex, parent) in &tree.edges {
            let (own, is_leaf) =
                (self.weight((vertex, parent), penalties), self.degree(vertex) == 1);
            for &other in inside.iter().filter(|&&other| other != parent) {
                let replaced = if is_leaf { own } else { own.max(highest[parent * size + other]) };
                (highest[vertex * size + other], highest[other * size + vertex]) =
                    (replaced, replaced);
                if self.row(vertex)[other].is_finite()
                    && self.is_hopeless(
                        tree.bound + self.weight((vertex, other), penalties) - replaced,
                    )
                {
                    self.set((vertex, other), FORBIDDEN);
                }
            }
            (highest[vertex * size + parent], highest[parent * size + vertex]) = (own, own);
            inside.extend((!is_leaf).then_some(vertex));
        }
    }

    /// An open edge of the tree, at a vertex that has too many.
    fn choose(&self, tree: &Tree, penalties: &[f64]) -> Option<(usize, usize)> {
        let open = |vertex| self.row(vertex).iter().filter(|weight| weight.is_finite()).count();
        let crowded = (0..self.size).filter(|&vertex| tree.excess[vertex] > 0.0);
        let vertex = crowded.min_by_key(|&vertex| open(vertex))?;
        let own = tree
            .edges
            .iter()
            .filter(|&&(a, b)| (a == vertex || b == vertex) && self.row(a)[b].is_finite());
        let weight = |&(a, b): &(usize, usize)| self.weight((a, b), penalties);
        own.copied().min_by(|a, b| weight(a).total_cmp(&weight(b)))
    }

    /// Requires `edge`, and forbids all other edges of a vertex that then has enough.
    fn require(&mut self, edge: (usize, usize)) {
        self.set(edge, REQUIRED);
        for vertex in [edge.0, edge.1] {
            let required = self.row(vertex).iter().filter(|&&weight| weight == REQUIRED).count();
            if required == self.degree(vertex) {
                (0..self.size).for_each(|other| self.set((vertex, other), FORBIDDEN));
            }
        }
    }

    /// Forbids or requires an edge, if it is still open.
    fn set(&mut self, (a, b): (usize, usize), weight: f64) {
        if self.row(a)[b].is_finite() {
            (self.weights[a * self.size + b], self.weights[b * self.size + a]) = (weight, weight);
            self.trail.push((a, b));
        }
    }

    /// Opens the edges that were set since the trail had this `length`.
    fn undo(&mut self, length: usize) {
        for (a, b) in self.trail.drain(length..) {
            let cost = self.costs[a * self.size + b];
            (self.weights[a * self.size + b], self.weights[b * self.size + a]) = (cost, cost);
        }
    }

    fn weight(&self, (a, b): (usize, usize), penalties: &[f64]) -> f64 {
        self.row(a)[b] + penalties[a] + penalties[b]
    }

    fn row(&self, vertex: usize) -> &[f64] {
        &self.weights[vertex * self.size..][..self.size]
    }

    /// How many edges `vertex` has in an order.
    fn degree(&self, vertex: usize) -> usize {
        if vertex == 0 || vertex == self.size - 1 { 1 } else { 2 }
    }
}
