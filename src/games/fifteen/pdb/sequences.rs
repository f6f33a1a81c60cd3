//! The sequences of slides that IDA* skips. The shortest have six moves, apart from a move and its inverse.

use ahash::AHashSet;

use super::Size;
use crate::engine::Stop;
use crate::games::fifteen::arrangement::Arrangement;
use crate::games::fifteen::packing::Packing;
use crate::games::lease;
use crate::pdb::{Automaton, Sequences};
use crate::puzzle::{Context, Direction};

/// About what it takes to list one sequence.
const BYTES_EACH: usize = 80;

/// The automaton for boards of this size. It starts in the state that is numbered as the blank's cell.
pub(super) fn automaton(
    board: &Arrangement,
    size: Size,
    context: &Context,
) -> Result<Automaton, Stop> {
    // Listing them takes a small part of the time of the tables.
    let most = match (board.tiles.len(), size) {
        (..=9, _) => 1 << 12,
        (_, Size::Largest) => 1 << 23,
        _ => 1 << 17,
    };
    let name = format!("fifteen-{}x{}-sequences{most}-v2", board.rows, board.cols);
    let table = context.tables.get(&name, &context.limits, || {
        let _memory = lease(&context.limits, most * BYTES_EACH)?;
        Automaton::build(
            Slides { board, seen: AHashSet::with_capacity(most + 4), most },
            &context.limits,
        )
    })?;
    Ok(Automaton::new(table, Direction::ALL.len()))
}

struct Slides<'a> {
    board: &'a Arrangement,
    seen: AHashSet<u128>,
    most: usize,
}

impl Sequences for Slides<'_> {
    /// The board after the moves. A tile's number is one more than the cell where it began, so the missing
    /// number tells where the blank began.
    type Sequence = u128;

    fn moves(&self) -> usize {
        Direction::ALL.len()
    }

    fn starts(&self) -> Vec<(u128, Vec<usize>)> {
        let start = |blank: usize| {
            let mut tiles: Vec<_> = (1..).take(self.board.tiles.len()).collect();
            tiles[blank] = 0;
            let after = Direction::ALL.map(|way| self.board.neighbour(blank, way).unwrap_or(blank));
            (u128::pack(&tiles), after.into())
        };
        (0..self.board.tiles.len()).map(start).collect()
    }

    fn then(&self, tiles: &u128, next: usize) -> Option<u128> {
        let blank = usize::from(tiles.blank());
        Some(tiles.slid(u128::swap(self.board.neighbour(blank, Direction::ALL[next])?, blank)).1)
    }

    fn remember(&mut self, tiles: &u128) -> bool {
        self.seen.insert(*tiles)
    }

    fn is_full(&self) -> bool {
        self.seen.len() >= self.most
    }
}
