//! Moving one tile to its goal cell. Beam search prefers a path that also helps the other tiles.

use std::collections::VecDeque;

use super::arrangement::Arrangement;
use crate::games::cells::distance;

/// Once the tile has moved, the blank stays within this many rows and columns of it.
const RADIUS: usize = 2;
const NEAR: usize = 2 * RADIUS + 1;
const UNREACHED: u16 = u16::MAX;
/// How much longer than the shortest a path may be, in hundredths.
const SLACK: usize = 50;
/// Cells are numbered by `row * STRIDE + col`, which avoids a division.
const STRIDE: usize = 128;

/// The settings of the beam search.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    /// The number of paths in the beam.
    pub(super) width: usize,
    /// The value of bringing a tile one cell nearer its goal cell, in tenths of a move.
    pub(super) weight: i32,
}

impl Beam {
    /// A wider beam can look further from the shortest path. On a board of up to 64 cells the beams
    /// of `anytime` soon do better.
    pub(super) fn of(effort: u32, cells: usize) -> Option<Self> {
        let (width, weight) = (1 << (2 * effort).min(12), 10 + effort.cast_signed());
        (effort < if cells > 64 { 12 } else { 4 }).then_some(Self { width, weight })
    }
}

/// Where the tile and the blank are.
type Pair = (usize, usize);

/// The fewest moves that place the tile, from each place of the tile and the blank.
pub(super) struct TilePlacer {
    is_free: Vec<bool>,
    from: usize,
    /// The top left cell, and the rows and columns, of the part in which the tile stays.
    lane: (usize, usize, usize),
    /// For each cell of the blank while the tile is at `from`, and then for each pair in the lane.
    to_go: Vec<u16>,
}

/// One path of the beam.
#[derive(Clone, Copy)]
struct Way {
    pair: Pair,
    /// How much farther the other tiles are from their homes than at first.
    added: i32,
    /// The hash of its board. Only one path to each board is kept.
    hash: u64,
    /// The index of its last step in the list of all steps.
    step: usize,
}

impl TilePlacer {
    pub(super) fn new(
        board: &Arrangement,
        is_free: &[bool],
        ends: [usize; 2],
        is_there: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let mut free = vec![false; (board.rows + 2) * STRIDE];
        (0..is_free.len()).for_each(|cell| free[wide(cell, board.cols)] = is_free[cell]);
        let [from, home] = ends.map(|cell| wide(cell, board.cols));
        let span = |one: usize, other: usize| (one.min(other) - 1, one.abs_diff(other) + 3);
        let (top, rows) = span(from / STRIDE, home / STRIDE);
        let (left, cols) = span(from % STRIDE, home % STRIDE);
        let to_go = vec![UNREACHED; free.len() + rows * cols * NEAR * NEAR];
        let mut placer =
            Self { is_free: free, from, lane: (top * STRIDE + left, rows, cols), to_go };

        // Every move can be undone, so a breadth-first search from the end gives the distances.
        let around = |middle: usize| {
            let cells = (0..NEAR * NEAR).map(move |at| {
                (middle + at / NEAR * STRIDE + at % NEAR).wrapping_sub(RADIUS * STRIDE + RADIUS)
            });
            cells.filter(|&cell| placer.is_free.get(cell) == Some(&true))
        };
        let pairs = around(home).flat_map(|tile| around(tile).map(move |blank| (tile, blank)));
        let is_end = |&(tile, blank): &Pair| {
            tile != blank && is_there(narrow(tile, board.cols), narrow(blank, board.cols))
        };
        let mut queue: VecDeque<_> = pairs.filter(is_end).map(|pair| (pair, 0)).collect();
        queue.retain(|&(pair, _)| placer.place(pair).map(|at| placer.to_go[at] = 0).is_some());
        while let Some((pair, distance)) = queue.pop_front() {
            for next in moves(pair) {
                if let Some(at) = placer.place(next).filter(|&at| placer.to_go[at] == UNREACHED) {
                    placer.to_go[at] = distance + 1;
                    queue.push_back((next, distance + 1));
                }
            }
        }
        placer
    }

    /// Where `pair` is in `to_go`, if it is allowed.
    #[inline]
    fn place(&self, (tile, blank): Pair) -> Option<usize> {
        let (corner, rows, cols) = self.lane;
        let offset = |cell: usize, from: usize, more: usize| {
            let (row, col) = (cell / STRIDE + more, cell % STRIDE + more);
            [row.wrapping_sub(from / STRIDE), col.wrapping_sub(from % STRIDE)]
        };
        let ([row, col], [down, right]) = (offset(tile, corner, 0), offset(blank, tile, RADIUS));
        if !self.is_free[blank] {
            None
        } else if tile == self.from {
            Some(blank)
        } else {
            (row < rows && col < cols && down < NEAR && right < NEAR)
                .then(|| self.is_free.len() + ((row * cols + col) * NEAR + down) * NEAR + right)
        }
    }

    fn distance(&self, pair: Pair) -> usize {
        self.place(pair).map_or(UNREACHED, |at| self.to_go[at]).into()
    }

    /// The cells that the blank goes to, and the number of expansions. A path may be longer than
    /// the shortest only by the slack, so each path ends.
    pub(super) fn run(
        &self,
        board: &Arrangement,
        homes: &[usize],
        blank: usize,
        Beam { width, weight }: Beam,
    ) -> (Vec<usize>, u64) {
        let (cols, cells) = (board.cols, board.tiles.len());
        let pair = (self.from, wide(blank, cols));
        let homes: Vec<_> = homes.iter().map(|&home| wide(home, cols)).collect();
        let longest = self.distance(pair) * (100 + SLACK) / 100 + 2;
        // Each step is a cell, and the step before it.
        let mut steps = vec![(pair.1, 0)];
        let mut beam = vec![Way { pair, added: 0, hash: 0, step: 0 }];
        let (mut boards, mut next_boards, mut offers) =
            (board.tiles.clone(), Vec::new(), Vec::new());
        let (mut best, mut expanded) = ((i64::MAX, 0), 0);
        for length in 1..=longest {
            expanded += beam.len();
            for (number, way) in beam.iter().enumerate() {
                for pair in moves(way.pair) {
                    let to_go = self.distance(pair);
                    let is_back = way.step > 0 && steps[steps[way.step].1].0 == pair.1;
                    if length + to_go > longest || (is_back && to_go > self.distance(way.pair)) {
                        continue;
                    }
                    let tile = usize::from(boards[number * cells + narrow(pair.1, cols)]);
                    let is_other = pair.0 == way.pair.0;
                    let farther = apart(way.pair.1, homes[tile]) - apart(pair.1, homes[tile]);
                    let added = way.added + i32::from(is_other) * farther;
                    let hash = way.hash ^ mixed(tile, pair.1) ^ mixed(tile, way.pair.1);
                    let score =
                        10 * i64::try_from(length + to_go).unwrap_or(0) + i64::from(weight * added);
                    if to_go > 0 {
                        offers.push((score, number, Way { pair, added, hash, step: way.step }));
                    } else if score < best.0 {
                        best = (score, steps.len());
                        steps.push((pair.1, way.step));
                    }
                }
            }
            offers.sort_unstable_by_key(|(score, number, way)| (*score, way.hash, *number));
            offers.dedup_by_key(|(.., way)| way.hash);
            beam.clear();
            next_boards.clear();
            for (_, number, way) in offers.drain(..).take(width) {
                let first = next_boards.len();
                next_boards.extend_from_slice(&boards[number * cells..][..cells]);
                let [from, to] = [way.pair.1, steps[way.step].0].map(|cell| narrow(cell, cols));
                next_boards.swap(first + from, first + to);
                beam.push(Way { step: steps.len(), ..way });
                steps.push((way.pair.1, way.step));
            }
            std::mem::swap(&mut boards, &mut next_boards);
        }
        let back = std::iter::successors(Some(best.1), |&step| Some(steps[step].1));
        let mut way: Vec<_> =
            back.take_while(|&step| step > 0).map(|step| narrow(steps[step].0, cols)).collect();
        way.reverse();
        (way, expanded as u64)
    }
}

/// A cell of the board, inside a border that is never free.
fn wide(cell: usize, cols: usize) -> usize {
    (cell / cols + 1) * STRIDE + cell % cols + 1
}

#[inline]
fn narrow(cell: usize, cols: usize) -> usize {
    (cell / STRIDE - 1) * cols + cell % STRIDE - 1
}

#[inline]
fn moves((tile, blank): Pair) -> [Pair; 4] {
    [blank - STRIDE, blank + STRIDE, blank - 1, blank + 1]
        .map(|to| (if to == tile { blank } else { tile }, to))
}

#[inline]
fn apart(one: usize, other: usize) -> i32 {
    i32::try_from(distance(one, other, STRIDE)).unwrap_or(0)
}

/// A number for a tile in a cell, by the finalizer of `SplitMix64`. It breaks ties, so it must be
/// the same in every build and on every machine, which no hash library promises.
#[inline]
fn mixed(tile: usize, cell: usize) -> u64 {
    let bits = (tile << 16 | cell) as u64;
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
