//! Building one table, by breadth-first search from the goal.
//!
//! The blank moves at no cost among the other tiles, so the search needs only its *room*: the
//! connected part of the unoccupied cells that it is in. The search keeps, for each room of each
//! set of occupied cells, one bit for each order of the tiles. A move that keeps the order then
//! advances 64 placements with one OR.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::index::{GREATEST_EXCESS, Index};
use super::partition::Frame;
use crate::engine::{Limits, Stop};
use crate::games::lease;
use crate::machine::large_vec;

/// Threads take about this many bytes of the table at a time.
const BATCH_BYTES: usize = 1 << 16;
const UNREACHED: u8 = u8::MAX;

/// The rooms, and the moves between them.
struct Rooms {
    /// Where each set's rooms begin in `list`, and where the last set's end.
    first: Vec<usize>,
    list: Vec<Room>,
    /// For each move *into* a room: the room that it comes from, and its shift of the order.
    doors: Vec<(u32, u8)>,
}

struct Room {
    cells: u32,
    doors: Range<usize>,
    /// Moves alternate between two colours of set, so only one colour changes in each layer.
    colour: u8,
}

struct Search {
    rooms: Rooms,
    shifted_orders: Vec<Vec<u16>>,
    /// The words that one room's orders take.
    words: usize,
    /// The orders that each room has reached. The atomics only let threads share the vectors: a
    /// layer writes each room from one thread, and reads only the other colour's.
    reached: Vec<AtomicU64>,
    /// Those that it reached in its colour's latest layer.
    newest: Vec<AtomicU64>,
}

/// The table of the tiles whose homes are `pattern`.
pub(super) fn table(
    frame: &Frame,
    pattern: u32,
    index: &Index,
    name: &str,
    limits: &Limits,
) -> Result<Vec<u8>, Stop> {
    let table_bytes = index.sets * (1 + index.row_bytes);
    // A tile has four sides, and the vectors of rooms and doors may be half empty.
    let room_bytes =
        2 * index.sets * (4 * size_of::<Room>() + 4 * index.tiles * size_of::<(u32, u8)>());
    let mut memory = lease(limits, table_bytes + room_bytes)?;
    let rooms = Rooms::new(frame, pattern, index);
    let words = index.orders.div_ceil(64);
    let all_words = rooms.list.len() * words;
    memory.resize(table_bytes + room_bytes + 2 * all_words * size_of::<u64>())?;
    let goal = rooms.find(index, pattern, frame.blank);
    // Even clearing these is slow, so the limits are checked first.
    let bits = || limits.check().and_then(|()| Ok(large_vec(all_words, AtomicU64::default)?));
    let shifted_orders = index.shifted_orders();
    let search = Search { rooms, shifted_orders, words, reached: bits()?, newest: bits()? };

    limits.check()?;
    let mut table = large_vec(table_bytes, || 0_u8)?;
    let (least, excesses) = table.split_at_mut(index.sets);
    least.fill(UNREACHED);
    least[index.set_number(pattern)] = 0;
    search.reached[goal * words].store(1, Relaxed);
    search.newest[goal * words].store(1, Relaxed);

    let sets_a_batch = BATCH_BYTES.div_ceil(index.row_bytes);
    let filled = AtomicUsize::new(1);
    for depth in 1..UNREACHED {
        let batches =
            least.chunks_mut(sets_a_batch).zip(excesses.chunks_mut(sets_a_batch * index.row_bytes));
        let (batches, advanced) = (Mutex::new(batches.enumerate()), AtomicUsize::new(0));
        limits.share_work(|| {
            let next = batches.lock().ok().and_then(|mut batches| batches.next());
            let Some((batch, (least, excesses))) = next else { return false };
            let mut scratch = vec![0; 3 * words];
            let rows = least.iter_mut().zip(excesses.chunks_mut(index.row_bytes));
            for ((least, row), set) in rows.zip(batch * sets_a_batch..) {
                if let Some(entries) = search.advance(set, depth, least, row, &mut scratch) {
                    advanced.store(1, Relaxed);
                    filled.fetch_add(entries, Relaxed);
                }
            }
            #[allow(clippy::cast_precision_loss, reason = "it is only a progress report")]
            let done = filled.load(Relaxed) as f64 / (index.sets * index.orders) as f64;
            limits.building(name, done).is_ok()
        });
        limits.check()?;
        if advanced.into_inner() == 0 {
            break;
        }
    }
    least.iter_mut().filter(|least| **least == UNREACHED).for_each(|least| *least = 0);
    Ok(table)
}

impl Search {
    /// Takes one set's rooms to `depth`, and enters the orders that the set reaches for the first
    /// time in its `least` distance and its `row`. Returns how many, if any room got further.
    fn advance(
        &self,
        set: usize,
        depth: u8,
        least: &mut u8,
        row: &mut [u8],
        scratch: &mut [u64],
    ) -> Option<usize> {
        let numbers = self.rooms.first[set]..self.rooms.first[set + 1];
        if self.rooms.list[numbers.start].colour != depth % 2 {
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
        *least = depth.min(*least);
        let excess = ((depth - *least) / 2).min(GREATEST_EXCESS);
        let mut entries = 0;
        for (word, (fresh, known)) in fresh.iter().zip(known).enumerate() {
            for_each_bit(fresh & !*known, |bit| {
                row[word * 32 + bit / 2] |= excess << (bit % 2 * 4);
                entries += 1;
            });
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
                    for_each_bit(word, |bit| {
                        let order = usize::from(shifted[bit]);
                        arriving[order / 64] |= 1 << (order % 64);
                    });
                }),
            }
        }
    }

    fn bits<'v>(&self, all: &'v [AtomicU64], room: usize) -> &'v [AtomicU64] {
        &all[room * self.words..][..self.words]
    }
}

impl Rooms {
    fn new(frame: &Frame, pattern: u32, index: &Index) -> Self {
        let (cols, cells) = (frame.cols, frame.rows * frame.cols);
        let mask_of = |test: &dyn Fn(usize) -> bool| {
            (0..cells).filter(|&cell| test(cell)).map(|cell| 1_u32 << cell).sum::<u32>()
        };
        let (all, left_edge) = (mask_of(&|_| true), mask_of(&|cell| cell % cols == 0));
        let dark = mask_of(&|cell| (cell / cols + cell % cols) % 2 == 1);
        let around = |set: u32| {
            (set << cols | set >> cols | (set << 1 & !left_edge) | (set & !left_edge) >> 1) & all
        };

        // Every mask with as many bits as there are tiles, in rising order (Gosper's method).
        let next_set = |&set: &u32| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
        };
        let sets =
            || std::iter::successors(Some((1 << index.tiles) - 1), next_set).take(index.sets);
        let mut all_rooms = Self { first: vec![0], list: Vec::new(), doors: Vec::new() };
        for occupied in sets() {
            let colour = u8::from(((occupied ^ pattern) & dark).count_ones() % 2 == 1);
            let mut free = all & !occupied;
            while free != 0 {
                let mut cells = free & free.wrapping_neg();
                while around(cells) & free & !cells != 0 {
                    cells |= around(cells) & free;
                }
                free &= !cells;
                all_rooms.list.push(Room { cells, doors: 0..0, colour });
            }
            all_rooms.first.push(all_rooms.list.len());
        }
        for (set, occupied) in sets().enumerate() {
            for number in all_rooms.first[set]..all_rooms.first[set + 1] {
                let (cells, first_door) = (all_rooms.list[number].cells, all_rooms.doors.len());
                for_each_bit((occupied & around(cells)).into(), |tile| {
                    for_each_bit((around(1 << tile) & cells).into(), |gap| {
                        all_rooms.add_door(index, occupied, [tile, gap]);
                    });
                });
                all_rooms.list[number].doors = first_door..all_rooms.doors.len();
            }
        }
        all_rooms
    }

    /// Adds the move that left a tile in the cell `tile` of `occupied`, and the blank in `gap`.
    #[allow(clippy::cast_possible_truncation, reason = "cells, shifts and rooms are few")]
    fn add_door(&mut self, index: &Index, occupied: u32, [tile, gap]: [usize; 2]) {
        let before = occupied ^ (1 << tile | 1 << gap);
        let shift = Index::shift_of(before, gap as u8, tile as u8);
        self.doors.push((self.find(index, before, tile as u8) as u32, shift as u8));
    }

    /// The number of the room that holds the free cell `blank`.
    fn find(&self, index: &Index, occupied: u32, blank: u8) -> usize {
        let first = self.first[index.set_number(occupied)];
        first + self.list[first..].iter().take_while(|room| room.cells >> blank & 1 == 0).count()
    }
}

#[inline]
fn for_each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}
