//! A cheapest walk through a maze of corridors, by variable elimination.
//!
//! A cheapest walk uses each edge at most twice. Some edges, with their counts, are a walk exactly if
//! they are connected, and only the two ends of the walk have an odd degree (Euler). So the counts can
//! be chosen for one part of the maze at a time. All that the rest needs to know is what the part does
//! at its border: which nodes there are connected, and which have an odd degree. A [`Table`] has the
//! cheapest choice for each such [`Border`]. The work grows exponentially with the length of the
//! longest border, but only linearly with the size of the maze.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use ahash::AHashMap;

use super::Spend;
use super::maze::Maze;
use crate::engine::{Lease, Stop};

/// The most nodes on a border.
const SLOTS: usize = 12;
/// So many pairs count as one node.
const PAIRS_IN_A_NODE: usize = 256;

/// The nodes of a cheapest walk, or `None` if a border would be too long, or more than `most_pairs`
/// pairs of rows would be combined.
pub(super) fn cheapest_walk(
    maze: &Maze,
    most_pairs: usize,
    lease: Lease,
    spend: &mut Spend<'_>,
) -> Result<Option<Vec<usize>>, Stop> {
    let Some((order, slots)) = plan(maze) else { return Ok(None) };
    let mut turn = vec![order.len(); maze.places.len()];
    order.iter().enumerate().for_each(|(at, step)| turn[step.0] = at);
    let mut tables = Tables { all: Vec::new(), lease, rows: 0, pairs: 0, most_pairs, spend };

    // A table waits for the first of its nodes to be eliminated. The last list is the start's.
    let mut waiting = vec![Vec::new(); order.len() + 1];
    for &(a, b, cost) in &maze.edges {
        waiting[turn[a].min(turn[b])].push(tables.of_edge(
            (a, b),
            1 << slots[a] | 1 << slots[b],
            cost,
        )?);
    }
    for (at, (node, neighbours)) in order.iter().enumerate() {
        let Some(joined) = tables.join_all(std::mem::take(&mut waiting[at]))? else {
            return Ok(None);
        };
        let next = neighbours.iter().map(|&other| turn[other]).min().unwrap_or(order.len());
        waiting[next].push(tables.eliminate(joined, slots[*node], maze.places[*node])?);
    }
    let Some(last) = tables.join_all(waiting.swap_remove(order.len()))? else { return Ok(None) };
    let row = tables.all[last].rows.iter().position(|row| row.border.odd != 0);
    Ok(row.map(|row| euler_path(&tables.edges_of(last, row), maze.places.len())))
}

/// A node, and its neighbours when it is eliminated.
type Step = (usize, BTreeSet<usize>);

/// The order in which to eliminate all nodes but the start, by the min-fill heuristic. Each node also
/// gets a slot, which no other node of the same border has.
fn plan(maze: &Maze) -> Option<(Vec<Step>, Vec<usize>)> {
    let mut neighbours = vec![BTreeSet::new(); maze.places.len()];
    for &(a, b, _) in &maze.edges {
        neighbours[a].insert(b);
        neighbours[b].insert(a);
    }
    let score = |neighbours: &[BTreeSet<usize>], node: usize| {
        let own = &neighbours[node];
        let missing = |&a: &usize| own.range(..a).filter(|b| !neighbours[a].contains(b)).count();
        (node != 0 && own.len() < SLOTS)
            .then(|| Reverse((own.iter().map(missing).sum::<usize>(), own.len(), node)))
    };
    let mut queue: BinaryHeap<_> =
        (0..neighbours.len()).filter_map(|node| score(&neighbours, node)).collect();
    let mut order = Vec::new();
    while let Some(entry @ Reverse((.., node))) = queue.pop() {
        if score(&neighbours, node) != Some(entry) {
            queue.extend(score(&neighbours, node).filter(|_| !neighbours[node].is_empty()));
            continue;
        }
        let own = std::mem::take(&mut neighbours[node]);
        for &other in &own {
            neighbours[other].extend(&own);
            neighbours[other].retain(|&it| it != other && it != node);
        }
        queue.extend(own.iter().filter_map(|&other| score(&neighbours, other)));
        order.push((node, own));
    }
    let mut slots = vec![0; neighbours.len()];
    for (node, own) in order.iter().rev() {
        slots[*node] = (0..SLOTS).find(|&slot| own.iter().all(|&other| slots[other] != slot))?;
    }
    neighbours.iter().all(BTreeSet::is_empty).then_some((order, slots))
}

/// What the chosen edges of a part of the maze do at its border. A set of slots has one bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Border {
    /// For each slot, the slots that it is connected with, itself included. It is empty if no edge touches it.
    groups: [u16; SLOTS],
    /// The slots with an odd degree.
    odd: u16,
}

impl Border {
    /// The degrees add up to an even number. So this tells whether the walk ends inside the part.
    fn has_end(&self) -> bool {
        self.odd.count_ones() % 2 == 1
    }

    /// Each group once.
    fn distinct_groups(&self) -> impl Iterator<Item = u16> {
        (0..)
            .zip(self.groups)
            .filter(|&(slot, group)| group.trailing_zeros() == slot)
            .map(|(_, group)| group)
    }

    fn connect(&mut self, slots: u16) {
        let merged = self
            .groups
            .iter()
            .fold(slots, |all, &group| all | if group & slots == 0 { 0 } else { group });
        for (slot, group) in self.groups.iter_mut().enumerate() {
            *group = if merged & (1 << slot) == 0 { *group } else { merged };
        }
    }
}

#[derive(Clone, Copy)]
struct Row {
    border: Border,
    cost: f64,
    /// The rows that it was made from. For an edge, the first is how often it is used.
    from: [usize; 2],
}

enum Source {
    Edge((usize, usize)),
    Tables(Vec<usize>),
}

struct Table {
    rows: Vec<Row>,
    source: Source,
}

/// The cheapest row for each border.
#[derive(Default)]
struct Cheapest {
    rows: Vec<Row>,
    index: AHashMap<Border, usize>,
}

impl Cheapest {
    fn offer(&mut self, row: Row) {
        let at = *self.index.entry(row.border).or_insert(self.rows.len());
        match self.rows.get_mut(at) {
            Some(known) if row.cost < known.cost => *known = row,
            Some(_) => {}
            None => self.rows.push(row),
        }
    }
}

struct Tables<'a, 's> {
    all: Vec<Table>,
    lease: Lease,
    rows: usize,
    pairs: usize,
    most_pairs: usize,
    spend: &'a mut Spend<'s>,
}

impl Tables<'_, '_> {
    fn add(&mut self, mut rows: Vec<Row>, source: Source) -> Result<usize, Stop> {
        drop_needless(&mut rows);
        rows.shrink_to_fit();
        self.rows += rows.len() + 2;
        self.lease.resize(self.rows * size_of::<Row>())?;
        self.all.push(Table { rows, source });
        Ok(self.all.len() - 1)
    }

    fn of_edge(&mut self, ends: (usize, usize), slots: u16, cost: f64) -> Result<usize, Stop> {
        let row = |count: u8| {
            let mut border =
                Border { odd: if count == 1 { slots } else { 0 }, ..Border::default() };
            border.connect(if count == 0 { 0 } else { slots });
            Row { border, cost: f64::from(count) * cost, from: [count.into(), 0] }
        };
        self.add((0..=2).map(row).collect(), Source::Edge(ends))
    }

    /// One table for the parts of all `tables`, or `None` if that is too much work.
    fn join_all(&mut self, mut tables: Vec<usize>) -> Result<Option<usize>, Stop> {
        tables.sort_by_key(|&table| Reverse(self.all[table].rows.len()));
        let Some(mut joined) = tables.pop() else { return Ok(None) };
        while let Some(next) = tables.pop() {
            let (first, second) = (&self.all[joined].rows, &self.all[next].rows);
            if self.pairs + first.len() * second.len() > self.most_pairs {
                return Ok(None);
            }
            let mut made = Cheapest::default();
            for (i, a) in first.iter().enumerate() {
                let groups: Vec<_> = a.border.distinct_groups().collect();
                for (j, b) in second.iter().enumerate() {
                    if !(a.border.has_end() && b.border.has_end()) {
                        let mut border = Border { odd: a.border.odd ^ b.border.odd, ..b.border };
                        for &group in &groups {
                            border.connect(group);
                        }
                        made.offer(Row { border, cost: a.cost + b.cost, from: [i, j] });
                    }
                }
                let nodes = (self.pairs % PAIRS_IN_A_NODE + second.len()) / PAIRS_IN_A_NODE;
                self.pairs += second.len();
                (self.spend)(nodes as u64)?;
                self.lease.resize((self.rows + 4 * made.rows.len()) * size_of::<Row>())?;
            }
            joined = self.add(made.rows, Source::Tables(vec![joined, next]))?;
        }
        Ok(Some(joined))
    }

    /// Takes a node off the border of `table`, which has all its edges. `finish` is as in [`Maze::places`].
    fn eliminate(&mut self, table: usize, slot: usize, finish: Option<f64>) -> Result<usize, Stop> {
        let (mut made, bit) = (Cheapest::default(), 1 << slot);
        for (at, &Row { mut border, mut cost, .. }) in self.all[table].rows.iter().enumerate() {
            let group = std::mem::take(&mut border.groups[slot]);
            let is_cut_off = group == bit || (group == 0 && finish.is_some());
            match finish {
                _ if is_cut_off => continue,
                _ if border.odd & bit == 0 => {}
                Some(finish) if !border.has_end() => cost += finish,
                _ => continue,
            }
            border =
                Border { groups: border.groups.map(|group| group & !bit), odd: border.odd & !bit };
            made.offer(Row { border, cost, from: [at, 0] });
        }
        self.add(made.rows, Source::Tables(vec![table]))
    }

    /// The edges that a row has chosen, each as often as it is used.
    fn edges_of(&self, table: usize, row: usize) -> Vec<(usize, usize)> {
        let (mut edges, mut stack) = (Vec::new(), vec![(table, row)]);
        while let Some((table, row)) = stack.pop() {
            let from = self.all[table].rows[row].from;
            match &self.all[table].source {
                Source::Edge(ends) => edges.extend(std::iter::repeat_n(*ends, from[0])),
                Source::Tables(tables) => stack.extend(tables.iter().copied().zip(from)),
            }
        }
        edges
    }
}

/// Drops each row if, whatever the rest of the maze does, a row that costs no more is connected when it is.
///
/// A row is written as the set of ways to divide the border in two without dividing one of its groups.
/// If that set is the exclusive or of the sets of cheaper rows, the row is not needed (Bodlaender, Cygan,
/// Kratsch and Nederlof, 2015). Only rows with the same degrees are compared.
fn drop_needless(rows: &mut Vec<Row>) {
    let touched = |border: &Border| border.groups.iter().fold(0, |all, group| all | group);
    let class = |row: &Row| (touched(&row.border), row.border.odd);
    rows.sort_by(|a, b| class(a).cmp(&class(b)).then(a.cost.total_cmp(&b.cost)));
    let (mut basis, mut last_class) = (Vec::<(usize, Vec<u64>)>::new(), None);
    rows.retain(|row| {
        if last_class.replace(class(row)) != Some(class(row)) {
            basis.clear();
        }
        // The touched slots are numbered from 0. The first of them always stays on one side.
        let all = touched(&row.border);
        let slots = || (0..SLOTS).filter(|slot| all >> slot & 1 == 1).skip(1);
        let mut sides = vec![0];
        for group in row.border.distinct_groups().skip(1) {
            let bits: usize =
                slots().enumerate().map(|(at, slot)| usize::from(group >> slot & 1) << at).sum();
            (0..sides.len()).for_each(|at| sides.push(sides[at] | bits));
        }
        let mut set = vec![0_u64; (1_usize << slots().count()).div_ceil(64)];
        for side in sides {
            set[side / 64] |= 1 << (side % 64);
        }
        for (pivot, other) in &basis {
            if set[pivot / 64] >> (pivot % 64) & 1 == 1 {
                set.iter_mut().zip(other).for_each(|(word, other)| *word ^= other);
            }
        }
        let word = set.iter().position(|&word| word != 0);
        basis.extend(word.map(|word| (64 * word + set[word].trailing_zeros() as usize, set)));
        word.is_some()
    });
}

/// A walk from node 0 that uses each of `edges` once, by Hierholzer's algorithm.
fn euler_path(edges: &[(usize, usize)], nodes: usize) -> Vec<usize> {
    let mut exits = vec![Vec::new(); nodes];
    for (edge, &(a, b)) in edges.iter().enumerate() {
        exits[a].push((edge, b));
        exits[b].push((edge, a));
    }
    let (mut is_used, mut stack, mut walk) = (vec![false; edges.len()], vec![0], Vec::new());
    while let Some(&at) = stack.last() {
        match exits[at].pop() {
            Some((edge, next)) => {
                stack.extend((!std::mem::replace(&mut is_used[edge], true)).then_some(next));
            }
            None => walk.extend(stack.pop()),
        }
    }
    walk.reverse();
    walk
}
