//! The grammar of DOT, by recursive descent. It gives the nodes and edges that Graphviz makes of a
//! text, and builds no syntax tree.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};

use super::super::draft::Draft;
use super::super::source::Source;
use super::super::{position, values};
use super::EdgeAttributes;
use super::tokens::{Id, Tokens};
use crate::engine::{Lease, Limits};
use crate::games::notation::is_rule;
use crate::input::Result;

const MAX_NESTING: usize = 100;
/// `{a b} -> {c d}` is four edges, so the length of the text does not bound them.
const MAX_EDGES: usize = 2_000_000;
/// The limits are checked once in this many statements, nodes and edges.
const STEPS_PER_CHECK: usize = 4096;

pub(super) struct Edge<'a> {
    pub(super) ends: [usize; 2],
    pub(super) attributes: EdgeAttributes<'a>,
    /// Its `->` or `--`.
    pub(super) place: &'a str,
}

/// The graph, or a subgraph. One with a name may be opened again, and then still has all this.
#[derive(Default)]
struct Subgraph<'a> {
    /// With those of the subgraphs in it. The graph itself keeps none.
    nodes: BTreeSet<usize>,
    /// What its own `edge [...]` statements have set.
    defaults: EdgeAttributes<'a>,
}

/// The attributes of one statement.
#[derive(Default)]
struct Attributes<'a> {
    edge: EdgeAttributes<'a>,
    key: Option<Cow<'a, str>>,
    /// Its `pos`, as a node would have it.
    position: Option<position::Position>,
}

/// What stands on one side of an edge operator.
enum Operand {
    Nodes(Vec<usize>),
    Subgraph(usize),
}

pub(super) struct Parser<'a> {
    source: &'a Source,
    tokens: Tokens<'a>,
    pub(super) is_directed: bool,
    is_strict: bool,
    /// The value of `--cost`.
    cost_name: Option<&'a str>,
    pub(super) draft: Draft,
    pub(super) edges: Vec<Edge<'a>>,
    /// The edges that a later statement can name again: by their ends, and their `key` if any.
    named_edges: HashMap<([usize; 2], Option<Cow<'a, str>>), usize>,
    subgraphs: Vec<Subgraph<'a>>,
    /// A name belongs to the subgraph in which it is used.
    named_subgraphs: HashMap<(usize, Cow<'a, str>), usize>,
    /// The graph, and the subgraphs that are open in it.
    open: Vec<usize>,
    members: usize,
    steps: usize,
    limits: Limits,
    pub(super) lease: Lease,
}

/// Takes `strict digraph name`, and returns whether the graph is strict, and whether directed.
pub(super) fn heading(tokens: &mut Tokens<'_>) -> Result<(bool, bool)> {
    let (is_strict, is_directed) = (tokens.accept("strict")?, tokens.accept("digraph")?);
    if !is_directed {
        tokens.expect("graph")?;
    }
    if tokens.is_id() {
        tokens.id("a name")?;
    }
    Ok((is_strict, is_directed))
}

impl<'a> Parser<'a> {
    /// Reads the graph in `source`, and declares its nodes in `draft`. `limits` begin to count
    /// once the graph has proved large, even if its text is short.
    pub(super) fn parse(
        source: &'a Source,
        draft: Draft,
        cost_name: Option<&'a str>,
        limits: Limits,
    ) -> Result<Self> {
        let mut tokens = Tokens::new(source)?;
        let (is_strict, is_directed) = heading(&mut tokens)?;
        let mut parser = Self {
            source,
            tokens,
            is_directed,
            is_strict,
            cost_name,
            draft,
            edges: Vec::new(),
            named_edges: HashMap::new(),
            subgraphs: vec![Subgraph::default()],
            named_subgraphs: HashMap::new(),
            open: vec![0],
            members: 0,
            steps: 0,
            lease: limits.budget().lease(),
            limits,
        };
        parser.body()?;
        // A title may follow, but nothing that could be a part of a graph.
        let is_comment = |line: &&str| line.starts_with('#') || line.starts_with("//");
        let has_edge = |line: &str| !is_rule(line) && (line.contains("--") || line.contains("->"));
        let has_syntax = |line: &&str| has_edge(line) || line.contains(['{', '}']);
        let rest = parser.tokens.rest.lines().map(str::trim);
        match rest.filter(|line| !is_comment(line)).find(has_syntax) {
            Some(line) => Err(source.error(line, "this comes after the `}` that ends the graph")),
            None => Ok(parser),
        }
    }

    /// `{` and the statements up to `}`, which is not taken.
    fn body(&mut self) -> Result<()> {
        self.tokens.expect("{")?;
        while !self.tokens.is("}") {
            self.statement()?;
            self.tokens.accept(";")?;
            self.step()?;
        }
        Ok(())
    }

    fn statement(&mut self) -> Result<()> {
        let is_for_edges = self.tokens.is("edge");
        if is_for_edges || self.tokens.is("node") || self.tokens.is("graph") {
            self.tokens.advance()?;
            if !self.tokens.is("[") {
                return self.tokens.expect("[");
            }
            let Attributes { edge: attributes, .. } = self.attributes()?;
            if is_for_edges {
                let current = self.current();
                self.subgraphs[current].defaults.update(&attributes);
            }
            return Ok(());
        }
        let first = if self.tokens.is("{") || self.tokens.is("subgraph") {
            self.operand()?
        } else {
            let id = self.tokens.id("a statement or `}`")?;
            if self.tokens.accept("=")? {
                return self.tokens.id("a value").map(drop);
            }
            self.nodes(id)?
        };
        let (operator, wrong) = if self.is_directed { ("->", "--") } else { ("--", "->") };
        let (mut operands, mut places) = (vec![first], Vec::new());
        while self.tokens.is(operator) {
            places.push(self.tokens.text);
            self.tokens.accept(operator)?;
            operands.push(self.operand()?);
        }
        if self.tokens.is(wrong) {
            let message =
                "in DOT, the edges of a `digraph` are `->`, and those of a `graph` are `--`";
            return Err(self.source.error(self.tokens.text, message));
        }
        let Attributes { edge: attributes, key, position } = self.attributes()?;
        if let [Operand::Nodes(nodes)] = &operands[..] {
            nodes.iter().for_each(|&node| self.draft.place(node, position));
        }
        for (pair, place) in operands.windows(2).zip(places) {
            self.connect(pair, place, &attributes, key.as_ref())?;
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<Operand> {
        let has_keyword = self.tokens.accept("subgraph")?;
        if !has_keyword && !self.tokens.is("{") {
            let id = self.tokens.id("a node")?;
            return self.nodes(id);
        } else if self.open.len() > MAX_NESTING {
            let message = format!("subgraphs are nested more than {MAX_NESTING} deep");
            return Err(self.source.error(self.tokens.text, message));
        }
        let mut subgraph = self.subgraphs.len();
        if self.tokens.is_id() {
            let name = (self.current(), self.tokens.id("a name")?.value);
            subgraph = *self.named_subgraphs.entry(name).or_insert(subgraph);
        }
        if subgraph == self.subgraphs.len() {
            self.subgraphs.push(Subgraph::default());
        }
        self.open.push(subgraph);
        self.body()?;
        self.open.pop();
        self.tokens.accept("}").map(|_| Operand::Subgraph(subgraph))
    }

    /// `a, b:port, c:port:n`, of which `id` is the first name.
    fn nodes(&mut self, mut id: Id<'a>) -> Result<Operand> {
        let mut nodes = Vec::new();
        loop {
            let name =
                values::name(&id.value).map_err(|fault| self.source.error(id.place, fault))?;
            let node = self.draft.declare(name)?;
            nodes.push(node);
            for &subgraph in &self.open[1..] {
                self.members += usize::from(self.subgraphs[subgraph].nodes.insert(node));
            }
            self.step()?;
            for _ in 0..2 {
                if self.tokens.accept(":")? {
                    self.tokens.id("a port")?;
                }
            }
            if !self.tokens.accept(",")? {
                return Ok(Operand::Nodes(nodes));
            }
            id = self.tokens.id("a node")?;
        }
    }

    /// Any number of `[name=value, ...]`.
    fn attributes(&mut self) -> Result<Attributes<'a>> {
        let mut attributes = Attributes::default();
        while self.tokens.accept("[")? {
            while !self.tokens.accept("]")? {
                let name = self.tokens.id("an attribute or `]`")?;
                self.tokens.expect("=")?;
                let value = self.tokens.id("a value")?;
                if name.value == "pos" {
                    attributes.position = position::in_text(&value.value);
                }
                if name.value == "key" {
                    attributes.key = Some(value.value);
                } else {
                    attributes.edge.set(&name, &value, self.cost_name);
                }
                let _ = self.tokens.accept(",")? || self.tokens.accept(";")?;
                self.step()?;
            }
        }
        Ok(attributes)
    }

    /// Makes an edge from each node of one operand to each node of the other.
    fn connect(
        &mut self,
        pair: &[Operand],
        place: &'a str,
        attributes: &EdgeAttributes<'a>,
        key: Option<&Cow<'a, str>>,
    ) -> Result<()> {
        let size = |operand: &Operand| match operand {
            Operand::Nodes(nodes) => nodes.len(),
            Operand::Subgraph(subgraph) => self.subgraphs[*subgraph].nodes.len(),
        };
        let count = size(&pair[0]).saturating_mul(size(&pair[1]));
        if count == 0 {
            return Ok(());
        } else if count > MAX_EDGES - self.edges.len() {
            let message = format!("a DOT graph may have at most {MAX_EDGES} edges");
            return Err(self.source.error(place, message));
        }
        let [tails, heads] = [&pair[0], &pair[1]].map(|operand| match operand {
            Operand::Nodes(nodes) => Cow::from(nodes),
            Operand::Subgraph(at) => self.subgraphs[*at].nodes.iter().copied().collect(),
        });
        let mut all = EdgeAttributes::default();
        self.open.iter().for_each(|&subgraph| all.update(&self.subgraphs[subgraph].defaults));
        all.update(attributes);
        for ends in tails.iter().flat_map(|&tail| heads.iter().map(move |&head| [tail, head])) {
            self.step()?;
            let new = self.edges.len();
            let sorted =
                if self.is_directed || ends[0] < ends[1] { ends } else { [ends[1], ends[0]] };
            let name = (sorted, key.cloned());
            if let Some(&old) = self.named_edges.get(&name) {
                // An edge that is named again takes no defaults.
                self.edges[old].attributes.update(attributes);
                continue;
            } else if self.is_strict
                && *self.named_edges.entry((sorted, None)).or_insert(new) != new
            {
                // Graphviz then drops the edge or adds it, by where it stands.
                let message = "a strict graph has this edge already, with another `key`";
                return Err(self.source.error(place, message));
            } else if key.is_some() {
                self.named_edges.insert(name, new);
            }
            self.edges.push(Edge { ends, attributes: all.clone(), place });
        }
        Ok(())
    }

    fn current(&self) -> usize {
        self.open[self.open.len() - 1]
    }

    fn step(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps == STEPS_PER_CHECK {
            self.draft.set_limits(self.limits.clone());
        }
        if self.steps.is_multiple_of(STEPS_PER_CHECK) {
            let edges = size_of::<Edge<'_>>() * self.edges.capacity();
            let names = self.named_edges.capacity() + self.named_subgraphs.capacity();
            let subgraphs = (size_of::<Subgraph<'_>>() + 112) * self.subgraphs.capacity();
            self.lease.resize(edges + 56 * names + subgraphs + 24 * self.members)?;
            self.limits.check()?;
        }
        Ok(())
    }
}
