//! A finite automaton that prunes sequences of moves (Taylor and Korf, 1993).
//!
//! Sequences are ordered by length, and then by the numbers of their moves. A sequence is *redundant* if an
//! earlier one applies wherever it does, leads to the same state, and costs no more. The first cheapest
//! solution in that order contains no redundant sequence (Burch and Holte, 2012). So a depth-first search
//! may skip each move that completes one. A search that drops duplicate states could lose that solution.

use std::collections::VecDeque;

use super::Table;
use crate::engine::{Limits, Stop};
use crate::machine::prefetch;

/// In place of a next state: the move completes a redundant sequence.
const PRUNED: u32 = u32::MAX;

/// The short sequences of one puzzle's moves. A move is a number below [`moves`](Self::moves).
pub(crate) trait Sequences {
    /// What a sequence needs and does.
    type Sequence;

    /// How many moves there are.
    fn moves(&self) -> usize;

    /// The empty sequence, once for each state in which the automaton can start. With each comes the
    /// state that each move leads to, if the moves before it are forgotten.
    fn starts(&self) -> Vec<(Self::Sequence, Vec<usize>)>;

    /// `sequence` and one more move, if that is possible and worth comparing.
    fn then(&self, sequence: &Self::Sequence, next: usize) -> Option<Self::Sequence>;

    /// Remembers `sequence`. Returns false if it is redundant, given those that were remembered before.
    fn remember(&mut self, sequence: &Self::Sequence) -> bool;

    /// Whether enough sequences have been compared.
    fn is_full(&self) -> bool;
}

/// A state stands for the last few moves. The table has a row for each state, with the next state for each move.
#[derive(Debug)]
pub(crate) struct Automaton {
    table: Table,
    moves: usize,
}

/// A sequence that is not redundant. Both fields are the numbers of shorter sequences, or its own if it is empty.
struct Links {
    /// The sequence without its last move.
    prefix: u32,
    /// Its longest proper suffix that is listed.
    suffix: u32,
}

impl Automaton {
    /// `table` is what [`build`](Self::build) made for this number of moves.
    pub(crate) fn new(table: Table, moves: usize) -> Self {
        Self { table, moves }
    }

    /// The state after a move. It means nothing if the move is pruned.
    #[inline]
    pub(crate) fn next(&self, state: u32, next: usize) -> u32 {
        let entry = self
            .table
            .as_chunks()
            .0
            .get((state as usize).wrapping_mul(self.moves).wrapping_add(next));
        entry.map_or(0, |&bytes| u32::from_le_bytes(bytes))
    }

    #[inline]
    pub(crate) fn prunes(&self, state: u32, next: usize) -> bool {
        self.next(state, next) == PRUNED
    }

    /// Starts loading the row of `state`.
    #[inline]
    pub(crate) fn prefetch(&self, state: u32) {
        self.table.as_chunks::<4>().0.get((state as usize).wrapping_mul(self.moves)).map(prefetch);
    }

    /// Lists sequences breadth-first, and matches the redundant ones as Aho and Corasick match words.
    #[allow(clippy::cast_possible_truncation, reason = "there are a few million sequences at most")]
    pub(crate) fn build(mut all: impl Sequences, limits: &Limits) -> Result<Vec<u8>, Stop> {
        let (moves, (empty, first_rows)): (_, (Vec<_>, Vec<_>)) =
            (all.moves(), all.starts().into_iter().unzip());
        for sequence in &empty {
            all.remember(sequence);
        }
        let mut links: Vec<_> =
            (0..empty.len() as u32).map(|own| Links { prefix: own, suffix: own }).collect();
        // Only an empty sequence, and one that begins a redundant one, needs a state of its own.
        let mut is_state = vec![true; links.len()];
        let (mut queue, mut rows) = (VecDeque::from(empty), Vec::<u32>::new());
        while let Some(sequence) = queue.pop_front() {
            let own = rows.len() / moves;
            if own >= first_rows.len() && all.is_full() {
                break;
            } else if own.is_multiple_of(16) {
                limits.check()?;
            }
            for next in 0..moves {
                let suffix = match first_rows.get(own) {
                    Some(row) => row[next] as u32,
                    None => rows[links[own].suffix as usize * moves + next],
                };
                let longer = (suffix != PRUNED).then(|| all.then(&sequence, next)).flatten();
                rows.push(match longer {
                    None => suffix,
                    Some(longer) if all.remember(&longer) => {
                        queue.push_back(longer);
                        links.push(Links { prefix: own as u32, suffix });
                        is_state.push(false);
                        links.len() as u32 - 1
                    }
                    Some(_) => {
                        let mut prefix = own;
                        while !std::mem::replace(&mut is_state[prefix], true) {
                            prefix = links[prefix].prefix as usize;
                        }
                        PRUNED
                    }
                });
            }
        }

        let (mut states, mut count) = (Vec::with_capacity(links.len()), 0);
        for (Links { suffix, .. }, &is_state) in links.iter().zip(&is_state) {
            states.push(if is_state { count } else { states[*suffix as usize] });
            count += u32::from(is_state);
        }
        let kept = rows.chunks(moves).zip(is_state).filter(|it| it.1).flat_map(|it| it.0);
        let state = |&sequence: &u32| states.get(sequence as usize).map_or(PRUNED, |&it| it);
        Ok(kept.map(state).flat_map(u32::to_le_bytes).collect())
    }
}
