//! A board of tiles as a search state, in three widths.

use std::hash::Hash;

pub(super) trait Packing: Clone + Eq + Hash + Send + Sync + 'static {
    const MOST_CELLS: usize;
    /// The precomputed data for a move between two cells.
    type Swap: Copy + Send + Sync;

    fn pack(tiles: &[u16]) -> Self;
    fn tile(&self, cell: usize) -> u16;
    fn blank(&self) -> u16;
    /// The move of a tile from the cell `from` to the blank, at `to`.
    fn swap(from: usize, to: usize) -> Self::Swap;
    /// The tile that moves, and the board after it has.
    fn slid(&self, swap: Self::Swap) -> (u16, Self);

    /// Its tiles two to a byte, if that is how it holds them.
    fn pairs(&self) -> Option<[u8; 8]> {
        None
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

macro_rules! packing {
    ($word:ty, $bits:expr) => {
        #[allow(clippy::cast_possible_truncation, reason = "tiles and cells are below 32")]
        impl Packing for $word {
            const MOST_CELLS: usize = <$word>::BITS as usize / $bits;
            /// Where the tile's bits begin, and a one in each of the two cells.
            type Swap = (u8, Self);

            fn pack(tiles: &[u16]) -> Self {
                tiles.iter().rev().fold(0, |word, &tile| word << $bits | Self::from(tile))
            }

            #[inline]
            fn tile(&self, cell: usize) -> u16 {
                (self >> (cell * $bits)) as u16 & ((1 << $bits) - 1)
            }

            #[inline]
            fn blank(&self) -> u16 {
                // Taking one from every field borrows first in the lowest field that is zero.
                const ALL: $word = <$word>::MAX >> (<$word>::BITS % $bits);
                const ONES: $word = ALL / ((1 << $bits) - 1);
                let zeros = self.wrapping_sub(ONES) & !self & (ONES << ($bits - 1));
                (zeros.trailing_zeros() / $bits) as u16
            }

            #[inline]
            fn pairs(&self) -> Option<[u8; 8]> {
                self.to_le_bytes()[..].try_into().ok()
            }

            fn swap(from: usize, to: usize) -> Self::Swap {
                ((from * $bits) as u8, 1 << (from * $bits) | 1 << (to * $bits))
            }

            #[inline]
            fn slid(&self, (shift, ones): Self::Swap) -> (u16, Self) {
                let tile = self >> shift & ((1 << $bits) - 1);
                (tile as u16, self ^ (tile * ones))
            }
        }
    };
}

packing!(u64, 4);
packing!(u128, 5);

pub(super) type Wide = Box<[u16]>;

impl Packing for Wide {
    const MOST_CELLS: usize = 1 << 16;
    type Swap = (usize, usize);

    fn pack(tiles: &[u16]) -> Self {
        tiles.into()
    }

    #[inline]
    fn tile(&self, cell: usize) -> u16 {
        self[cell]
    }

    fn blank(&self) -> u16 {
        self.iter().zip(0..).find(|(tile, _)| **tile == 0).map_or(0, |(_, cell)| cell)
    }

    fn swap(from: usize, to: usize) -> Self::Swap {
        (from, to)
    }

    #[inline]
    fn slid(&self, (from, to): Self::Swap) -> (u16, Self) {
        let mut tiles = self.clone();
        tiles.swap(from, to);
        (tiles[to], tiles)
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&**self)
    }
}
