//! The lab's own files, which hold no board but say how Python is to shuffle one.

use rand_mt::Mt;

use super::arrangement::Arrangement;
use crate::puzzle::Direction;

pub(super) const MAX_MOVES: u64 = 10_000_000;

/// The board after `moves` calls of Python 3's `random.choice` on the legal moves, in the order
/// U, D, L, R, following `random.seed(seed)`.
pub(super) fn shuffled(mut board: Arrangement, moves: u64, seed: u128) -> Arrangement {
    // Python's key is the seed's 32-bit words, lowest first, and has at least one.
    let words = (u128::BITS - seed.leading_zeros()).div_ceil(32).max(1);
    #[allow(clippy::cast_possible_truncation, reason = "takes one word")]
    let mut twister = Mt::new_with_key((0..words).map(|word| (seed >> (32 * word)) as u32));
    let neighbours =
        |cell| Direction::ALL.into_iter().filter_map(|way| board.neighbour(cell, way)).collect();
    let choices: Vec<Vec<_>> = (0..board.tiles.len()).map(neighbours).collect();
    let mut blank = board.cells_by_tile()[0];
    for _ in 0..moves {
        let next = choices[blank][below(choices[blank].len(), &mut twister)];
        board.tiles.swap(blank, next);
        blank = next;
    }
    board
}

/// Python's `_randbelow`: the top bits of one output, as many as `count` has, until they are less.
fn below(count: usize, twister: &mut Mt) -> usize {
    let bits = count.ilog2() + 1;
    let mut draws = std::iter::repeat_with(|| (twister.next_u32() >> (32 - bits)) as usize);
    draws.find(|&drawn| drawn < count).expect("the draws never end")
}
