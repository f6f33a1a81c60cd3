//! The moves between numbered states.

use std::ops::Range;

use crate::engine::Stop;
use crate::model::Cost;

/// The moves of the first few states, one state after another.
pub(super) struct Graph<C> {
    /// Where each state's moves begin, and where the last state's end.
    first: Vec<u32>,
    /// Where each move leads.
    pub(super) targets: Vec<u32>,
    /// The cost of each move. It is empty while all moves cost one.
    costs: Vec<C>,
}

impl<C: Cost> Graph<C> {
    pub(super) fn new() -> Self {
        Self { first: vec![0], targets: Vec::new(), costs: Vec::new() }
    }

    /// The number of states whose moves it has.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.first.len() - 1
    }

    #[inline]
    pub(super) fn has_unit_costs(&self) -> bool {
        self.costs.is_empty()
    }

    /// Adds the next state, with its moves.
    #[inline]
    pub(super) fn push(
        &mut self,
        moves: impl ExactSizeIterator<Item = (u32, C)>,
    ) -> Result<(), Stop> {
        self.targets.try_reserve(moves.len()).and(self.first.try_reserve(1))?;
        for (to, cost) in moves {
            if cost != C::ONE || !self.has_unit_costs() {
                self.costs.try_reserve(self.targets.len() + 1 - self.costs.len())?;
                self.costs.resize(self.targets.len(), C::ONE);
                self.costs.push(cost);
            }
            self.targets.push(to);
        }
        self.first.push(self.targets.len().try_into().map_err(|_| Stop::Memory)?);
        Ok(())
    }

    /// Where each move from `state` leads, and what it costs.
    #[inline]
    pub(super) fn moves(&self, state: usize) -> impl Iterator<Item = (u32, C)> {
        self.places(state).map(|at| (self.targets[at], self.costs.get(at).map_or(C::ONE, |&it| it)))
    }

    #[inline]
    fn places(&self, state: usize) -> Range<usize> {
        self.first[state] as usize..self.first[state + 1] as usize
    }

    pub(super) fn bytes(&self) -> usize {
        let costs = self.costs.len() * size_of::<(u32, C)>();
        size_of_val(&self.first[..]) + size_of_val(&self.targets[..]).max(costs)
    }
}
