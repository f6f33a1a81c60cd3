//! A weighted graph with a table of estimates, as lectures and exams pose a search.

mod attributes;
mod dot;
mod draft;
mod estimates;
mod exam;
mod gml;
mod node_link;
mod object;
mod places;
mod position;
mod read;
mod source;
mod text;
mod values;
mod xml;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde_json::json;

use super::options::{FROM, STEPS_ONLY, TO, VISIT, option_error};
use super::waypoints::Waypoints;
use crate::analysis::Space;
use crate::engine::{Algorithm, Lease, Limits, Stop};
use crate::heuristic::Guarantee;
use crate::message::{Mention, message};
use crate::puzzle::{
    Amount, Error, Game, GameOption, Input, NamedHeuristic, Picture, Puzzle, Scenery, Stage,
};
use crate::{Cost, Heuristic, Problem, Repeats};

const DIRECTED: GameOption = GameOption::new(
    "directed",
    "BOOL",
    "Whether each edge of a graph leads one way (true) or both ways (false)",
)
.choices(&["true", "false"]);
const ESTIMATES: GameOption = GameOption::new(
    "estimates",
    "FILE",
    "A graph's estimates: a file with a dict, or a name and a value on each line; or typed, as S=5,A=3",
);
const FORM: GameOption =
    GameOption::new("form", "FORM", "The format of a graph's file, if it can be read in two ways")
        .choices(&["edge-list", "adjacency-list", "matrix"]);
const COST: GameOption = GameOption::new(
    "cost",
    "NAME",
    "The column or attribute that is the cost of a graph's edges; with none, each costs 1",
);

const EXAM: GameOption = GameOption::new(
    "exam",
    "KIND",
    "The graph to generate: one on which the algorithms give different orders (the default), or one whose estimates are admissible but inconsistent",
)
.choices(&["orders", "inconsistent"]);
const NODES: GameOption =
    GameOption::new("nodes", "N", "How many nodes a generated graph has; 8 by default");

/// The game, for a [`Catalog`](crate::puzzle::Catalog).
#[must_use]
pub fn game() -> Game {
    let about = "A weighted graph with a table of estimates: reach any of its goals, or visit several nodes";
    let game = Game::streaming::<Graph<u64>, _>("graph", about, |setup| {
        if let Some(option) = [EXAM, NODES].iter().find(|option| setup.get(option.name).is_some()) {
            let fault = message![" is only for ", Mention::Command("generate")];
            return Err(option_error(option, fault));
        }
        let mut reader = read::Reader::new(setup)?;
        Ok(move |input: &mut Input| reader.next(input))
    });
    let options = [FROM, TO, VISIT, DIRECTED, ESTIMATES, FORM, COST, EXAM, NODES, STEPS_ONLY];
    let game = options.into_iter().fold(game, Game::option).recognised_with(read::resembles);
    game.with_heuristics_of::<Waypoints>().with_generator(exam::graph).with_usual_moves(4)
}

/// Nodes are numbered in the order in which the file first names them.
struct Graph<C> {
    names: Vec<String>,
    start: usize,
    is_goal: Vec<bool>,
    is_directed: bool,
    edges: Vec<(usize, usize, C)>,
    /// For each node, where it leads and at what cost, in the file's order.
    neighbours: Vec<Vec<(usize, C)>>,
    /// For each node of a directed graph, what leads to it. Few searches need it.
    sources: OnceLock<Vec<Vec<(usize, C)>>>,
    /// `None` in it is a dead end.
    estimates: Option<Vec<Option<C>>>,
    /// Whether the estimates are admissible or consistent.
    guarantee: Guarantee,
    has_unit_costs: bool,
    /// One for each node, or empty.
    positions: Vec<Option<position::Position>>,
    _lease: Option<Lease>,
}

impl<C: Cost> Graph<C> {
    /// One line of JSON, so that a file can hold many.
    fn file(&self, start: usize, places: &[usize]) -> String {
        let name = |node: usize| &self.names[node];
        let mut goals = self.goals().unwrap_or_default();
        // A file needs a goal or a place to visit.
        goals.extend((goals.is_empty() && places.is_empty()).then_some(start));
        let edges: Vec<_> =
            self.edges.iter().map(|&(a, b, cost)| (name(a), name(b), Amount::of(cost))).collect();
        let table = |all: &Vec<Option<C>>| {
            let named = self.names.iter().zip(all).map(|(name, h)| (name, h.map(Amount::of)));
            format!(r#","estimates":{}"#, json!(named.collect::<BTreeMap<_, _>>()))
        };
        let edges = json!(edges);
        let estimates = self.estimates.as_ref().map(table).unwrap_or_default();
        let mut is_alone = vec![true; self.names.len()];
        self.edges.iter().for_each(|&(a, b, _)| (is_alone[a], is_alone[b]) = (false, false));
        let alone: Vec<_> = (0..is_alone.len()).filter(|&node| is_alone[node]).map(name).collect();
        let nodes =
            if alone.is_empty() { String::new() } else { format!(r#","nodes":{}"#, json!(alone)) };
        let list = |key, nodes: &[usize]| {
            let names: Vec<_> = nodes.iter().map(|&node| name(node)).collect();
            if names.is_empty() { String::new() } else { format!(r#","{key}":{}"#, json!(names)) }
        };
        let ends = format!(
            r#""start":{}{}{}"#,
            json!(name(start)),
            list("visit", places),
            list("goals", &goals)
        );
        let placed = self.names.iter().zip(&self.positions).filter(|(_, at)| at.is_some());
        let positions = match placed.collect::<BTreeMap<_, _>>() {
            none if none.is_empty() => String::new(),
            placed => format!(r#","positions":{}"#, json!(placed)),
        };
        let directed = self.is_directed;
        format!(r#"{{{ends},"directed":{directed},"edges":{edges}{nodes}{estimates}{positions}}}"#)
    }

    /// Fills in `guarantee`.
    fn with_estimates_checked(mut self, limits: &Limits) -> Result<Self, Stop> {
        if self.estimates.is_some() {
            // This does not count towards the search's limit on nodes.
            let mut limits = limits.clone();
            limits.max_nodes = None;
            self.guarantee = match Space::enumerate(&self, &limits) {
                Ok(space) => space.guarantee_of(&self, &FileEstimates(Guarantee::Unknown)),
                Err(stop @ (Stop::Time | Stop::Memory | Stop::Cancelled)) => return Err(stop),
                Err(_) => Guarantee::Unknown,
            };
        }
        Ok(self)
    }
}

impl<C: Cost> Problem for Graph<C> {
    type State = usize;
    /// The node reached.
    type Action = usize;
    type Cost = C;

    fn start(&self) -> usize {
        self.start
    }

    fn is_goal(&self, node: &usize) -> bool {
        self.is_goal[*node]
    }

    fn successors(&self, node: &usize, mut visit: impl FnMut(usize, usize, C)) {
        self.neighbours[*node].iter().for_each(|&(next, cost)| visit(next, next, cost));
    }

    fn goals(&self) -> Option<Vec<usize>> {
        Some((0..self.names.len()).filter(|&node| self.is_goal[node]).collect())
    }

    fn predecessors(&self, node: &usize, mut visit: impl FnMut(usize, usize, C)) {
        let reversed = || {
            let mut sources = vec![Vec::new(); self.names.len()];
            self.edges.iter().for_each(|&(from, to, cost)| sources[to].push((from, cost)));
            sources
        };
        let sources =
            if self.is_directed { self.sources.get_or_init(reversed) } else { &self.neighbours };
        sources[*node].iter().for_each(|&(from, cost)| visit(from, from, cost));
    }

    fn has_tested_predecessors(&self) -> bool {
        true
    }

    fn has_unit_costs(&self) -> bool {
        self.has_unit_costs
    }

    /// On a graph of exam size, iterative deepening does as the textbook does, and checks only its
    /// path. On a larger one that could take forever.
    fn repeats(&self) -> Repeats {
        if self.edges.len() <= 30 { Repeats::Occasional } else { Repeats::Frequent }
    }
}

/// The file's own estimates. They are compared with the true distances when the file is read, so
/// the guarantee is exact. They may be neither admissible nor consistent.
struct FileEstimates(Guarantee);

impl<C: Cost> Heuristic<Graph<C>> for FileEstimates {
    type Memo = ();

    fn estimate(&self, graph: &Graph<C>, node: &usize) -> Option<C> {
        graph.estimates.as_ref()?[*node]
    }

    fn guarantee(&self) -> Guarantee {
        self.0
    }
}

impl<C: Cost> Puzzle for Graph<C> {
    fn draw(&self, node: &usize) -> String {
        self.names[*node].clone()
    }

    fn write_file(&self, start: &usize) -> String {
        self.file(*start, &[])
    }

    fn name_move(&self, node: &usize) -> String {
        self.draw(node)
    }

    fn heuristics() -> Vec<NamedHeuristic<Self>> {
        let table = |graph: &Self, _: &_| {
            let fault = "this graph has no `estimates`, so there is no table; give ";
            let missing = || Error::from(message![fault, Mention::setting("estimates", "FILE")]);
            graph.estimates.as_ref().map(|_| FileEstimates(graph.guarantee)).ok_or_else(missing)
        };
        vec![NamedHeuristic::try_new("table", "the file's estimates", table)]
    }

    fn best_heuristic(&self) -> &'static str {
        if self.estimates.is_some() { "table" } else { "zero" }
    }

    fn plan(&self) -> Vec<Stage> {
        if self.guarantee >= Guarantee::Admissible {
            vec![Stage::new(Algorithm::AStar, "table")]
        } else {
            vec![Stage::new(Algorithm::UniformCost, "zero")]
        }
    }

    fn to_json(&self, node: &usize) -> String {
        serde_json::Value::from(self.draw(node)).to_string()
    }

    fn picture(&self, node: &usize) -> Picture {
        Picture::Node { index: *node }
    }

    fn scenery(&self) -> Option<Scenery> {
        Some(Scenery::Graph {
            names: self.names.clone(),
            edges: self.edges.iter().map(|&(from, to, cost)| (from, to, cost.to_f64())).collect(),
            directed: self.is_directed,
            goals: self.goals()?,
        })
    }

    fn positions(&self) -> Vec<Option<(f64, f64)>> {
        self.positions.clone()
    }

    fn draw_path(&self, nodes: &[usize]) -> Option<String> {
        Some(nodes.iter().map(|node| self.draw(node)).collect::<Vec<_>>().join(" -> "))
    }
}
