//! The two frontiers that look only at the order of arrival.

use std::collections::VecDeque;

use super::{Frontier, NodeId, Order, PushError, Score};

/// First in, first out: the frontier of breadth-first search.
#[derive(Clone, Debug, Default)]
pub struct Fifo(VecDeque<NodeId>);

impl<C> Frontier<C> for Fifo {
    #[inline]
    fn push(&mut self, node: NodeId, _: Score<C>) -> Result<(), PushError> {
        if self.0.len() == self.0.capacity() {
            self.0.try_reserve(1)?;
        }
        self.0.push_back(node);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop_front()
    }

    #[inline]
    fn order(&self) -> Order {
        Order::Fifo
    }

    #[inline]
    fn upcoming(&self, skip: usize) -> Option<NodeId> {
        self.0.get(skip).copied()
    }

    fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<NodeId>()
    }
}

/// Last in, first out: the frontier of depth-first search.
#[derive(Clone, Debug, Default)]
pub struct Lifo(Vec<NodeId>);

impl<C> Frontier<C> for Lifo {
    #[inline]
    fn push(&mut self, node: NodeId, _: Score<C>) -> Result<(), PushError> {
        self.0.try_reserve(1)?;
        self.0.push(node);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop()
    }

    #[inline]
    fn order(&self) -> Order {
        Order::Lifo
    }

    fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<NodeId>()
    }
}

/// [`Fifo`] or [`Lifo`], chosen at run time.
pub(crate) struct Deque {
    nodes: Fifo,
    is_stack: bool,
}

impl Deque {
    pub(crate) fn new(order: Order) -> Self {
        Self { nodes: Fifo::default(), is_stack: order == Order::Lifo }
    }
}

impl<C> Frontier<C> for Deque {
    #[inline]
    fn push(&mut self, node: NodeId, score: Score<C>) -> Result<(), PushError> {
        self.nodes.push(node, score)
    }

    #[inline]
    fn pop(&mut self) -> Option<NodeId> {
        if self.is_stack { self.nodes.0.pop_back() } else { self.nodes.0.pop_front() }
    }

    #[inline]
    fn order(&self) -> Order {
        if self.is_stack { Order::Lifo } else { Order::Fifo }
    }

    #[inline]
    fn upcoming(&self, skip: usize) -> Option<NodeId> {
        self.nodes.0.get(skip).copied().filter(|_| !self.is_stack)
    }

    fn bytes(&self) -> usize {
        Frontier::<C>::bytes(&self.nodes)
    }
}
