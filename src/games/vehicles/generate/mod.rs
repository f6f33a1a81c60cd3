//! Making a board whose shortest solution has an exact length.
//!
//! A *cluster* is a connected component: all the boards that moves can reach from one board.
//! Starting from a solved board, it is enumerated whole, which gives every board in it its true
//! distance from the exit. A few vehicles are then swapped for others, again and again, keeping the
//! changes that make the farthest board farther, until some board is as far as was asked.
//!
//! A large board is grown from a small one: it is padded with full lanes, and then loosened by any
//! changes that leave it hard enough.

mod changes;

use self::changes::{changed, crowded, labelled, padded};
use super::layout::{Layout, Variant};
use super::rules::Jam;
use super::words::{Narrow, Wide, Words};
use crate::analysis::Space;
use crate::engine::{Limits, Stop};
use crate::games::options;
use crate::message::{Mention, message};
use crate::puzzle::{Error, Setup};

/// A larger cluster is skipped: it is slow to measure, and its board is too open to be hard.
const LARGEST_CLUSTER: u64 = 10_000;
/// Hill climbing restarts after this many changes that gain nothing.
const RESTART_AFTER: usize = 400;
/// Climbing is quick on a board of up to this many cells.
const CORE_CELLS: usize = 36;
/// The changes tried on a grown board, times its rows plus columns: each is slower on a large one.
const CHANGES_AFTER_GROWING: usize = 3000;

type Random<'a> = dyn FnMut(usize) -> usize + 'a;

/// A board that takes exactly `moves` moves, of the size and under the metric in `setup`.
pub(super) fn layout(
    variant: Variant,
    setup: &Setup,
    moves: u32,
    random: &mut Random<'_>,
    limits: &Limits,
) -> Result<Layout, Error> {
    let (rows, cols) = options::size(setup)?.unwrap_or((6, 6));
    if rows.min(cols) < 3 {
        return Err(Error::Request("a new board has at least three rows and three columns".into()));
    }
    if setup.get(options::TARGET.name).is_some() {
        let message = "a new board has the usual target; leave out ";
        return Err(Error::from(message![message, Mention::option("target")]));
    }
    let core_rows = rows.min((CORE_CELLS / cols).max(CORE_CELLS.isqrt()));
    let core_cols = cols.min(CORE_CELLS / core_rows);
    let empty = Layout::empty(variant, options::metric(setup), (core_rows, core_cols));
    let mut climber = Climber { moves, random, limits, spent: 0 };
    // A small board soon runs out of layouts. On a large one, a limit comes first.
    for _ in 0..(core_rows * core_cols).pow(3) / 20 {
        if let Some((solved, wanted)) = climber.climb(empty.clone())? {
            let is_whole = (core_rows, core_cols) == (rows, cols);
            let board = if is_whole { wanted } else { climber.grow(solved, rows, cols)? };
            return Ok(labelled(board));
        }
    }
    Err(Stop::GaveUp.into())
}

struct Climber<'a, 'r> {
    moves: u32,
    random: &'a mut Random<'r>,
    limits: &'a Limits,
    /// The boards enumerated so far.
    spent: u64,
}

/// What a cluster turned out to hold.
struct Cluster {
    /// The most moves that any of its boards takes.
    farthest: u32,
    /// A board that takes none.
    solved: Layout,
    /// A board that takes as many as were asked for.
    wanted: Option<Layout>,
}

impl Climber<'_, '_> {
    /// Improves one random board until it stops improving, or has a solved and a wanted board.
    fn climb(&mut self, empty: Layout) -> Result<Option<(Layout, Layout)>, Stop> {
        let (mut layout, mut height) = (crowded(empty, self.random), 0_u32);
        let (mut record, mut stale) = (0, 0);
        while stale < RESTART_AFTER {
            stale += 1;
            let candidate = changed(layout.clone(), self.random);
            let Some(cluster) = self.measure(candidate)? else { continue };
            let Cluster { farthest, solved, wanted } = cluster;
            if let Some(wanted) = wanted {
                return Ok(Some((solved, wanted)));
            }
            // A small loss is sometimes accepted, to escape from a local maximum.
            if (farthest..height).all(|_| (self.random)(3) == 0) {
                (layout, height) = (solved, farthest);
            }
            if height > record {
                (record, stale) = (height, 0);
            }
        }
        Ok(None)
    }

    /// A wanted board of `rows` by `cols`, from a solved `core` that has one.
    fn grow(&mut self, core: Layout, rows: usize, cols: usize) -> Result<Layout, Stop> {
        let layout = padded(core, rows, cols, self.random);
        let mut kept = self.measure(layout)?.ok_or(Stop::GaveUp)?;
        for _ in 0..CHANGES_AFTER_GROWING / (rows + cols) {
            let candidate = changed(kept.solved.clone(), self.random);
            kept = self.measure(candidate)?.filter(|new| new.wanted.is_some()).unwrap_or(kept);
        }
        kept.wanted.ok_or(Stop::GaveUp)
    }

    /// The cluster of a solved board, or `None` if it is too large.
    fn measure(&mut self, layout: Layout) -> Result<Option<Cluster>, Stop> {
        let layout = layout.with_ranges();
        match layout.words_needed() {
            1 => self.measure_as::<Narrow>(&layout),
            _ => self.measure_as::<Wide>(&layout),
        }
    }

    fn measure_as<W: Words>(&mut self, layout: &Layout) -> Result<Option<Cluster>, Stop> {
        let jam = Jam::<W>::new(layout.clone());
        let limits = self.limits.remaining(self.spent, Some(LARGEST_CLUSTER));
        let space = match Space::enumerate(&jam, &limits) {
            Err(Stop::Nodes) if limits.max_nodes == Some(LARGEST_CLUSTER) => {
                self.spent += LARGEST_CLUSTER;
                return Ok(None);
            }
            space => space?,
        };
        self.spent += space.len() as u64;

        // Of the boards at a distance, those with the target farthest from the exit look best.
        let to_go = |&board: &usize| jam.position(space.state(board), 0).abs_diff(layout.exit());
        let mut board_at = |distance| {
            let mut boards: Vec<_> =
                (0..space.len()).filter(|&board| space.distance(board) == Some(distance)).collect();
            let most = boards.iter().map(to_go).max()?;
            boards.retain(|board| to_go(board) == most);
            Some(jam.starting_at(space.state(boards[(self.random)(boards.len())])))
        };
        let farthest = (0..space.len()).filter_map(|it| space.distance(it)).max().unwrap_or(0);
        Ok(board_at(0).map(|solved| Cluster { farthest, solved, wanted: board_at(self.moves) }))
    }
}
