//! A graph with several places to visit, and how it shows which places are left.

use serde_json::{Value, json};

use super::Graph;
use crate::games::waypoints::{View, World};
use crate::puzzle::{Motion, Picture, Puzzle, Scenery};
use crate::{Cost, Problem};

/// The nodes and the edges of a [`Graph`].
pub(super) struct Nodes<C>(pub(super) Graph<C>);

impl<C> Nodes<C> {
    fn names(&self, nodes: &[usize]) -> Vec<&str> {
        nodes.iter().map(|&node| self.0.names[node].as_str()).collect()
    }
}

impl<C: Cost> World for Nodes<C> {
    fn size(&self) -> usize {
        self.0.names.len()
    }

    fn moves(&self, node: usize, visit: &mut dyn FnMut(usize, usize, f64)) {
        self.0.successors(&node, |action, next, cost| visit(action, next, cost.to_f64()));
    }

    fn moves_into(&self, node: usize, visit: &mut dyn FnMut(usize, f64)) {
        self.0.predecessors(&node, |_, from, cost| visit(from, cost.to_f64()));
    }

    fn is_directed(&self) -> bool {
        self.0.is_directed
    }

    fn name(&self, node: usize) -> String {
        self.0.names[node].clone()
    }

    fn name_move(&self, action: usize) -> String {
        self.name(action)
    }

    fn motion(&self, _: usize) -> Option<Motion> {
        None
    }

    /// As in `Home [Bank, Shop]`.
    fn draw(&self, view: &View<'_>) -> String {
        format!("{} [{}]", self.name(view.at), self.names(&view.left).join(", "))
    }

    fn write_file(&self, start: &View<'_>) -> String {
        self.0.file(start.at, &start.left)
    }

    fn draw_path(&self, _: &View<'_>, nodes: &[usize]) -> String {
        self.names(nodes).join(" -> ")
    }

    fn to_json(&self, view: &View<'_>) -> Value {
        json!({ "at": self.name(view.at), "left": self.names(&view.left), "goals": self.names(view.goals) })
    }

    fn picture(&self, view: &View<'_>) -> Picture {
        Picture::Visit { index: view.at, left: view.left.clone() }
    }

    fn scenery(&self) -> Option<Scenery> {
        self.0.scenery()
    }

    fn positions(&self) -> Vec<Option<(f64, f64)>> {
        self.0.positions()
    }
}
