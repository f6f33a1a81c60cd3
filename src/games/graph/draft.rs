//! A graph as its file gives it, in any form, and what the options add to make it a puzzle.

use std::collections::{HashMap, VecDeque};

use serde_json::{Number, Value};

use super::estimates::{Estimates, Table};
use super::places::Nodes;
use super::position::Position;
use super::{COST, DIRECTED, ESTIMATES, FORM, Graph, values};
use crate::engine::{Lease, Limits};
use crate::games::lease;
use crate::games::options::{FROM, TO, VISIT, option_error};
use crate::games::waypoints::{self, View};
use crate::input::{InputError, Result};
use crate::message::{Mention, Message, counted, message};
use crate::puzzle::{AnyPuzzle, GameOption, Setup};
use crate::{Cost, Decimal, Problem};

/// What a node and an edge take in memory at most, while the graph is read and linked.
const NODE_BYTES: usize = 280;
const EDGE_BYTES: usize = 140;

#[derive(Default)]
pub(super) struct Draft {
    /// What messages call the form, as in "this looks like an edge list".
    form: &'static str,
    pub(super) names: Vec<String>,
    pub(super) numbers: HashMap<String, usize>,
    name_bytes: usize,
    edges: Vec<(usize, usize, Number)>,
    pub(super) start: Option<usize>,
    pub(super) goals: Vec<usize>,
    /// The places to visit.
    pub(super) places: Vec<usize>,
    pub(super) is_directed: Option<bool>,
    /// Whether an edge may stand under both its ends, as in a dict of neighbours.
    pub(super) lists_neighbours: bool,
    /// Whether a table of positions stands beside the edges.
    pub(super) has_table_of_positions: bool,
    /// It ends with the last node that has one.
    pub(super) positions: Vec<Option<Position>>,
    /// The column or attribute that gave the costs, in a form where those have names.
    pub(super) cost_name: Option<String>,
    pub(super) estimates: Estimates,
    pub(super) limits: Limits,
    /// It is `None` while the graph is small.
    lease: Option<Lease>,
}

impl Draft {
    pub(super) fn new(form: &'static str, limits: Limits) -> Self {
        Self { form, limits, ..Self::default() }
    }

    /// The number of the node called `name`, which is added if it is new.
    pub(super) fn declare(&mut self, name: &str) -> Result<usize> {
        if let Some(&node) = self.numbers.get(name) {
            return Ok(node);
        }
        self.name_bytes += 2 * name.len();
        self.numbers.insert(name.to_owned(), self.names.len());
        self.names.push(name.to_owned());
        self.check_limits().map(|()| self.names.len() - 1)
    }

    pub(super) fn node(&self, name: &str) -> Result<usize, String> {
        self.numbers.get(name).copied().ok_or_else(|| values::unknown_node(name, &self.names))
    }

    pub(super) fn has_node(&self, name: &str) -> bool {
        self.numbers.contains_key(name)
    }

    /// Gives `node` its position, if there is one.
    pub(super) fn place(&mut self, node: usize, position: Option<Position>) {
        if position.is_some() {
            self.positions.resize(self.positions.len().max(node + 1), None);
            self.positions[node] = position;
        }
    }

    /// Whether one of its edges joins two nodes of `other`.
    pub(super) fn adds_to(&self, other: &Self) -> bool {
        let is_shared = |&node: &usize| other.has_node(&self.names[node]);
        self.edges.iter().any(|(from, to, _)| is_shared(from) && is_shared(to))
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    pub(super) fn add_edge(&mut self, ends: [&str; 2], cost: Number) -> Result<()> {
        let ends = [self.declare(ends[0])?, self.declare(ends[1])?];
        self.join(ends, cost)
    }

    /// Adds an edge between nodes that are [declared](Self::declare).
    pub(super) fn join(&mut self, [from, to]: [usize; 2], cost: Number) -> Result<()> {
        self.edges.push((from, to, cost));
        self.check_limits()
    }

    /// Gives the edges these costs, in order.
    pub(super) fn set_costs(&mut self, costs: Vec<Number>) {
        self.edges.iter_mut().zip(costs).for_each(|(edge, cost)| edge.2 = cost);
    }

    /// For a form in which each edge says whether it leads one way. If any does, the graph is
    /// directed, and each of the others becomes two edges.
    pub(super) fn set_directions(&mut self, is_one_way: &[bool]) -> Result<()> {
        let is_directed = *self.is_directed.insert(is_one_way.contains(&true));
        if is_directed && is_one_way.contains(&false) {
            let edges = std::mem::take(&mut self.edges);
            for ((from, to, cost), is_one_way) in edges.into_iter().zip(is_one_way) {
                self.join([from, to], cost.clone())?;
                if !is_one_way && from != to {
                    self.join([to, from], cost)?;
                }
            }
        }
        Ok(())
    }

    fn check_limits(&mut self) -> Result<()> {
        if (self.names.len() + self.edges.len()).is_multiple_of(1024) {
            let bytes = NODE_BYTES * self.names.len() + EDGE_BYTES * self.edges.len();
            let lease = self.lease.get_or_insert_with(|| self.limits.budget().lease());
            lease.resize(bytes + self.name_bytes)?;
            self.limits.check()?;
        }
        Ok(())
    }

    /// Checks `limits` from now on.
    pub(super) fn set_limits(&mut self, limits: Limits) {
        (self.lease, self.limits) = (None, limits);
    }

    /// The puzzle. An option takes the place of what the file says.
    pub(super) fn finish(mut self, setup: &Setup) -> Result<AnyPuzzle> {
        match setup.get(COST.name) {
            Some("none") => self.set_costs(vec![1.into(); self.edges.len()]),
            Some(name) if self.cost_name.is_none() => {
                let fault =
                    format!(": this is {}, and its edges have nothing called `{name}`", self.form);
                return Err(option_error(&COST, fault));
            }
            _ => {}
        }
        let named = |option, name: &str| {
            self.node(name).map_err(|fault| option_error(option, format!(": {fault}")))
        };
        let start = setup.get(FROM.name).map(|name| named(&FROM, name)).transpose()?.or(self.start);
        let nodes = |option: &'static GameOption, in_file: &[usize]| match setup.get(option.name) {
            Some(name) if self.has_node(name) => Ok(vec![named(option, name)?]),
            Some(list) if let Ok(names) = serde_json::from_str::<Vec<Value>>(list) => {
                let text =
                    |name: &Value| name.as_str().map_or_else(|| name.to_string(), Into::into);
                names.iter().map(|name| named(option, &text(name))).collect()
            }
            Some(several) => split_names(several).map(|name| named(option, name.trim())).collect(),
            None => Ok(in_file.to_vec()),
        };
        let (goals, places) = (nodes(&TO, &self.goals)?, nodes(&VISIT, &self.places)?);
        let is_directed =
            setup.get(DIRECTED.name).map(|value| value == "true").or(self.is_directed);
        let lacks = [start.is_none(), goals.is_empty() && places.is_empty(), is_directed.is_none()];
        let (Some(start), false, Some(is_directed)) = (start, lacks[1], is_directed) else {
            return Err(self.missing(lacks));
        };
        let mut is_goal = vec![false; self.names.len()];
        for &goal in &goals {
            is_goal[goal] = true;
        }
        let estimates = self.estimates.table(&self.names, &self.numbers, &is_goal)?;
        let links = self.links(is_directed)?;
        let (form, first, last) =
            (self.description(is_directed), self.names[start].clone(), self.any_of(&goals));
        let has_places = !places.is_empty();

        // Whole numbers stay exact at any size, as long as no path and estimate can overflow.
        let costs = self.edges.iter().map(|(_, _, cost)| cost);
        let numbers = || costs.clone().chain(estimates.iter().flatten().flatten());
        let is_whole =
            numbers().map(whole).try_fold(0_u64, |sum, cost| sum.checked_add(cost?)).is_some();
        let loses_digits = |whole: &u64| !is_whole && whole.to_f64().to_whole() != Some(*whole);
        if let Some(cost) = numbers().filter_map(Number::as_u64).find(loses_digits) {
            let cause = "the costs have fractions or their sum needs more than 64 bits";
            return Err(InputError::new(format!("{cost} cannot be kept exact, because {cause}")));
        }
        let shape = Shape { start, places, is_goal, is_directed, links, estimates };
        let puzzle = if is_whole {
            self.with_costs(shape, |cost| whole(cost).unwrap_or_default())
        } else {
            self.with_costs(shape, |cost| Decimal(cost.as_f64().unwrap_or_default()))
        }?;
        let route = if has_places {
            waypoints::route(&puzzle, &first, &last)
        } else {
            format!("from {first} to {last}")
        };
        Ok(puzzle.read_as(format!("{form}; {route}")))
    }

    /// As in "an edge list with 4 nodes and 5 directed edges".
    fn description(&self, is_directed: bool) -> String {
        let kind = if is_directed { "directed" } else { "undirected" };
        let nodes = counted(self.names.len(), "node");
        let edges = counted(self.edges.len(), &format!("{kind} edge"));
        let costs = match &self.cost_name {
            _ if self.edges.iter().all(|edge| whole(&edge.2) == Some(1)) => " of cost 1".to_owned(),
            Some(name) => format!(", whose cost is `{name}`"),
            None => String::new(),
        };
        let positions = if self.has_table_of_positions { "a table of positions and " } else { "" };
        format!("{positions}{} with {nodes} and {edges}{costs}", self.form)
    }

    fn any_of(&self, goals: &[usize]) -> String {
        match goals {
            [_, _, _, _, ..] => format!("any of {} goals", goals.len()),
            _ => goals.iter().map(|&goal| &*self.names[goal]).collect::<Vec<_>>().join(" or "),
        }
    }

    fn missing(&self, lacks: [bool; 3]) -> InputError {
        let directed = |value, meaning| message![Mention::setting("directed", value), meaning];
        let ways = directed("true", " (one way) or ").then(directed("false", " (both ways)"));
        let needs = [
            ("where to start", Mention::setting("from", "NAME").into()),
            ("where to go", Mention::setting("to", "NAME").into()),
            ("whether an edge leads only one way", ways),
        ];
        let (what, options): (Vec<_>, Vec<_>) =
            needs.into_iter().zip(lacks).filter_map(|(need, lacks)| lacks.then_some(need)).unzip();
        let (form, what) = (self.form, what.join(", or "));
        let message = format!("this looks like {form}, which does not say {what}; give ");
        InputError::new(message![message, Message::join(options, ", ")])
    }

    /// Each way along an edge, as the edge's number and whether it is walked backwards, in the
    /// order in which a search tries them. A list of neighbours keeps its own order, and an edge
    /// that stands there under both its ends is then one edge.
    fn links(&mut self, is_directed: bool) -> Result<Vec<(usize, bool)>> {
        if is_directed || !self.lists_neighbours {
            let exists = |&(edge, is_back): &(usize, bool)| {
                !is_back || (!is_directed && self.edges[edge].0 != self.edges[edge].1)
            };
            let both_ways = (0..self.edges.len()).flat_map(|edge| [(edge, false), (edge, true)]);
            return Ok(both_ways.filter(exists).collect());
        }
        let (mut links, mut unanswered) = (Vec::new(), HashMap::<_, VecDeque<usize>>::new());
        let _lease = lease(&self.limits, EDGE_BYTES * self.edges.len())?;
        for (from, to, cost) in std::mem::take(&mut self.edges) {
            match unanswered.get_mut(&(to, from)).and_then(VecDeque::pop_front) {
                Some(edge) if self.edges[edge].2.as_f64() != cost.as_f64() => {
                    let (from, to) = (&self.names[from], &self.names[to]);
                    let there = format!("`{to}` to `{from}` costs {}", self.edges[edge].2);
                    let back = format!(", and the way back {cost}; if that is correct, give ");
                    let option = Mention::setting("directed", "true");
                    return Err(InputError::new(message![there, back, option]));
                }
                Some(edge) => links.push((edge, true)),
                None => {
                    links.push((self.edges.len(), false));
                    unanswered.entry((from, to)).or_default().push_back(self.edges.len());
                    self.edges.push((from, to, cost));
                }
            }
        }
        // The edges that stand under one end only still need their way back, unless they are loops.
        let one_sided = unanswered.into_iter().filter(|((from, to), _)| from != to);
        let mut ways_back: Vec<_> = one_sided.flat_map(|(_, edges)| edges).collect();
        ways_back.sort_unstable();
        links.extend(ways_back.into_iter().map(|edge| (edge, true)));
        Ok(links)
    }

    fn with_costs<C: Cost>(self, shape: Shape, price: impl Fn(&Number) -> C) -> Result<AnyPuzzle> {
        let Self { names, edges, numbers, limits, lease, mut positions, .. } = self;
        drop(numbers);
        if !positions.is_empty() {
            positions.resize(names.len(), None);
        }
        let edges: Vec<_> =
            edges.into_iter().map(|(from, to, cost)| (from, to, price(&cost))).collect();
        let mut neighbours = vec![Vec::new(); names.len()];
        for (edge, is_back) in shape.links {
            let (from, to, cost) = edges[edge];
            let (from, to) = if is_back { (to, from) } else { (from, to) };
            neighbours[from].push((to, cost));
        }
        let with_costs = |all: Table| all.iter().map(|one| one.as_ref().map(&price)).collect();
        let graph = Graph {
            has_unit_costs: edges.iter().all(|&(_, _, cost)| cost == C::ONE),
            names,
            positions,
            start: shape.start,
            is_goal: shape.is_goal,
            is_directed: shape.is_directed,
            edges,
            neighbours,
            sources: std::sync::OnceLock::new(),
            estimates: shape.estimates.map(with_costs),
            guarantee: crate::heuristic::Guarantee::Unknown,
            _lease: lease,
        };
        if shape.places.is_empty() {
            return Ok(AnyPuzzle::new(graph.with_estimates_checked(&limits)?));
        }
        let goals = graph.goals().unwrap_or_default();
        let start = View { at: shape.start, left: shape.places, goals: &goals };
        let puzzle = waypoints::puzzle(Box::new(Nodes(graph)), start, &limits)?;
        Ok(puzzle.showing_options(&[DIRECTED.name, ESTIMATES.name, FORM.name, COST.name]))
    }
}

/// All of a graph that does not depend on the type of its costs.
struct Shape {
    start: usize,
    places: Vec<usize>,
    is_goal: Vec<bool>,
    is_directed: bool,
    links: Vec<(usize, bool)>,
    estimates: Option<Table>,
}

/// The names in `A,B`. A comma in brackets, as in `(0, 1)`, is a part of a name.
fn split_names(names: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    names.split(move |mark| {
        depth += i32::from(mark == '(') - i32::from(mark == ')');
        mark == ',' && depth <= 0
    })
}

fn whole(number: &Number) -> Option<u64> {
    number.as_u64().or_else(|| number.as_f64()?.to_whole())
}
