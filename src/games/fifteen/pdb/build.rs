//! Building one table, by breadth-first search from the goal.
//!
//! The blank moves at no cost among the other tiles, so the search needs only its *room*: the
//! connected part of the unoccupied cells that it is in. The search keeps, for each room of each
//! set of occupied cells, one bit for each order of the tiles. A move that keeps the order then
//! advances 64 placements with one OR.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::index::{Index, PerTile, Terms};
use super::partition::Pattern;
use crate::engine::{Limits, Stop};
use crate::games::cells::bits;
use crate::games::lease;
use crate::machine::large_vec;

/// Threads take about this many bytes of the table at a time.
const BATCH_BYTES: usize = 1 << 16;

/// The rooms, and the moves between them.
struct Rooms {
    /// Where each set's rooms begin in `list`, and where the last set's end.
    first: Vec<usize>,
    list: Vec<Room>,
    /// For each move *into* a room: the room that it comes from, and its shift of the order.
    doors: Vec<(u32, u8)>,
}

#[derive(Clone)]
struct Room {
    occupied: u32,
    cells: u32,
    doors: Range<usize>,
    /// Moves alternate between two colours of set, so only one colour changes in each layer.
    colour: u8,
}

struct Search {
    rooms: Rooms,
    ranks: Vec<PerTile>,
    shifted_orders: Vec<Vec<u16>>,
    /// For each tile and cell, the distance to its home.
    manhattan: Vec<Vec<usize>>,
    /// The words that one room's orders take.
    words: usize,
    /// The orders that each room has reached. The atomics only let threads share the vectors: a
    /// layer writes each room from one thread, and reads only the other colour's.
    reached: Vec<AtomicU64>,
    /// Those that it reached in its colour's latest layer.
    newest: Vec<AtomicU64>,
}

/// The [excesses](super::table) of `pattern`, with a row for each set that has half a byte for each order.
pub(super) fn table(
    pattern: Pattern,
    index: &Index,
    name: &str,
    limits: &Limits,
) -> Result<Vec<u8>, Stop> {
    let row_bytes = index.orders.div_ceil(2);
    // A tile has four sides, and the vectors of rooms and doors may be half empty.
    let room_bytes =
        2 * index.sets * (4 * size_of::<Room>() + 4 * index.tiles * size_of::<(u32, u8)>());
    let mut memory = lease(limits, index.sets * row_bytes + room_bytes)?;
    let rooms = Rooms::new(pattern, index);
    let words = index.orders.div_ceil(64);
    let all_words = rooms.list.len() * words;
    memory.resize(index.sets * row_bytes + room_bytes + 2 * all_words * size_of::<u64>())?;
    let goal = rooms.find(index, pattern.homes, pattern.region.trailing_zeros() as usize);
    // Even clearing these is slow, so the limits are checked first.
    let zeros = || limits.check().and_then(|()| Ok(large_vec(all_words, AtomicU64::default)?));
    let from =
        |home| (0..pattern.shape.cells()).map(|cell| pattern.shape.distance(home, cell)).collect();
    let ranks = index.ranks();
    let search = Search {
        rooms,
        shifted_orders: index.shifted_orders(&ranks, pattern.shape.cols),
        ranks,
        manhattan: bits(pattern.homes).map(from).collect(),
        words,
        reached: zeros()?,
        newest: zeros()?,
    };

    limits.check()?;
    let mut table = large_vec(index.sets * row_bytes, || 0_u8)?;
    search.reached[goal * words].store(1, Relaxed);
    search.newest[goal * words].store(1, Relaxed);

    let sets_a_batch = BATCH_BYTES.div_ceil(row_bytes);
    let filled = AtomicUsize::new(1);
    for depth in 1.. {
        let batches = table.chunks_mut(sets_a_batch * row_bytes);
        let advanced = AtomicUsize::new(0);
        limits.share_out(batches.enumerate(), |(batch, rows)| {
            let mut scratch = vec![0; 3 * words];
            for (row, set) in rows.chunks_mut(row_bytes).zip(batch * sets_a_batch..) {
                if let Some(entries) = search.advance(set, depth, row, &mut scratch) {
                    advanced.store(1, Relaxed);
                    filled.fetch_add(entries, Relaxed);
                }
            }
            #[allow(clippy::cast_precision_loss, reason = "it is only a progress report")]
            let done = filled.load(Relaxed) as f64 / (index.sets * index.orders) as f64;
            limits.building(name, done)
        })?;
        if advanced.into_inner() == 0 {
            break;
        }
    }
    Ok(table)
}

impl Search {
    /// Takes one set's rooms to `depth`, and enters the orders that the set reaches for the first
    /// time in its `row`. Returns how many, if any room got further.
    fn advance(
        &self,
        set: usize,
        depth: usize,
        row: &mut [u8],
        scratch: &mut [u64],
    ) -> Option<usize> {
        let numbers = self.rooms.first[set]..self.rooms.first[set + 1];
        let Room { occupied, colour, .. } = self.rooms.list[numbers.start];
        if usize::from(colour) != depth % 2 {
            return None;
        }
        scratch.fill(0);
        let (arriving, rest) = scratch.split_at_mut(self.words);
        let (known, fresh) = rest.split_at_mut(self.words);
        for number in numbers {
            self.gather(&self.rooms.list[number], arriving);
            let (reached, newest) =
                (self.bits(&self.reached, number), self.bits(&self.newest, number));
            for word in 0..self.words {
                let before = reached[word].load(Relaxed);
                let new = std::mem::take(&mut arriving[word]) & !before;
                reached[word].store(before | new, Relaxed);
                newest[word].store(new, Relaxed);
                known[word] |= before;
                fresh[word] |= new;
            }
        }
        if fresh.iter().all(|&word| word == 0) {
            return None;
        }
        let mut entries = 0;
        let manhattan = Terms::new(occupied, |tile, cell| self.manhattan[tile][cell]);
        for (word, (fresh, known)) in fresh.iter().zip(known).enumerate() {
            for order in bits(fresh & !*known).map(|bit| 64 * word + bit) {
                let excess = (depth - manhattan.sum(self.ranks[order])) / 2;
                row[order / 2] |= excess.min(15).to_le_bytes()[0] << (order % 2 * 4);
                entries += 1;
            }
        }
        Some(entries)
    }

    /// Adds to `arriving` the orders that one move brings into `room` from the last layer.
    fn gather(&self, room: &Room, arriving: &mut [u64]) {
        for &(source, shift) in &self.rooms.doors[room.doors.clone()] {
            let words =
                self.bits(&self.newest, source as usize).iter().map(|word| word.load(Relaxed));
            match &self.shifted_orders[usize::from(shift)][..] {
                [] => arriving.iter_mut().zip(words).for_each(|(own, word)| *own |= word),
                shifted => words.zip(shifted.chunks(64)).for_each(|(word, shifted)| {
                    for bit in bits(word) {
                        let order = usize::from(shifted[bit]);
                        arriving[order / 64] |= 1 << (order % 64);
                    }
                }),
            }
        }
    }

    fn bits<'v>(&self, all: &'v [AtomicU64], room: usize) -> &'v [AtomicU64] {
        &all[room * self.words..][..self.words]
    }
}

impl Rooms {
    fn new(Pattern { shape, homes, .. }: Pattern, index: &Index) -> Self {
        let is_dark = |&cell: &usize| shape.distance(0, cell) % 2 == 1;
        let dark: u32 = (0..shape.cells()).filter(is_dark).map(|cell| 1 << cell).sum();
        let mut rooms = Self { first: vec![0], list: Vec::new(), doors: Vec::new() };
        for occupied in index.all_sets() {
            let colour = u8::from(((occupied ^ homes) & dark).count_ones() % 2 == 1);
            let room = |cells| Room { occupied, cells, doors: 0..0, colour };
            rooms.list.extend(shape.regions(occupied).map(room));
            rooms.first.push(rooms.list.len());
        }
        for number in 0..rooms.list.len() {
            let (Room { occupied, cells, .. }, first_door) =
                (rooms.list[number].clone(), rooms.doors.len());
            for tile in bits(occupied & shape.around(cells)) {
                for gap in bits(shape.around(1 << tile) & cells) {
                    rooms.add_door(index, occupied, [tile, gap]);
                }
            }
            rooms.list[number].doors = first_door..rooms.doors.len();
        }
        rooms
    }

    /// Adds the move that left a tile in the cell `tile` of `occupied`, and the blank in `gap`.
    #[allow(clippy::cast_possible_truncation, reason = "shifts and rooms are few")]
    fn add_door(&mut self, index: &Index, occupied: u32, [tile, gap]: [usize; 2]) {
        let before = occupied ^ (1 << tile | 1 << gap);
        let shift = Index::shift_of(before, gap, tile);
        self.doors.push((self.find(index, before, tile) as u32, shift as u8));
    }

    /// The number of the room that holds the free cell `blank`.
    fn find(&self, index: &Index, occupied: u32, blank: usize) -> usize {
        let first = self.first[index.set_number(occupied)];
        first + self.list[first..].iter().take_while(|room| room.cells >> blank & 1 == 0).count()
    }
}
