//! Two searches of one puzzle, recorded for a page to replay. `report/page/data.js` reads this.

use serde::Serialize;

use super::boards::Boards;
use super::recording::{Moves, Recording};
use super::{Observed, TracedSearch};
use crate::Heuristic;
use crate::analysis::Space;
use crate::analysis::trace::Entry;
use crate::engine::{Lease, Limits, Stop};
use crate::lab::{Record, Verdict};
use crate::puzzle::{Amount, AnyPuzzle, AnyState, Context, Error, Picture, Request, Scenery};

/// A search is recorded up to this many expansions, and then goes on for its totals.
const MOST_STEPS: usize = 50_000;
/// A recording also ends, for large boards or many moves, when it has reached one of these.
const MOST_NODES: usize = 300_000;
const MOST_BOARD_BYTES: usize = 6 << 20;
const MOST_PARTS: usize = 10_000_000;
/// Under a memory budget smaller than this, all three shrink in proportion.
const AMPLE_MEMORY: usize = 512 << 20;
/// About what a node takes, in the recorder and then on the page. It was measured on tiles.
const BYTES_PER_NODE: usize = 512;
/// Where a search stops if no limit is given. BFS would otherwise fill memory on most 4×4 boards.
const DEFAULT_EXPANSIONS: usize = 1_000_000;

/// Two searches, step by step, for [`page::html`](crate::report::page::html).
#[derive(Serialize, derive_more::Debug)]
#[debug("Replay(..)")]
pub struct Replay {
    pub(crate) boards: Boards,
    moves: Moves,
    pub(crate) searches: Vec<Recording>,
    /// What the limits of a recording are divided by.
    #[serde(skip)]
    shrink: usize,
    #[serde(skip)]
    memory: Lease,
    /// The nodes of the recordings that are finished.
    #[serde(skip)]
    earlier_nodes: usize,
}

impl Replay {
    /// Runs and records both `requests`, one after the other. The page calls the puzzle `source`.
    ///
    /// # Errors
    /// As [`trace`](super::trace), and if it is cancelled.
    pub fn record(
        source: &str,
        puzzle: &AnyPuzzle,
        requests: &[Request; 2],
        context: &Context,
    ) -> Result<Self, Error> {
        Self::of(source, puzzle, requests, context)
    }

    /// A search that was `observed` elsewhere, beside the engine's search for `request`.
    pub(crate) fn beside(
        source: &str,
        puzzle: &AnyPuzzle,
        request: &Request,
        observed: Observed,
        context: &Context,
    ) -> Result<Self, Error> {
        let mut replay = Self::of(source, puzzle, std::slice::from_ref(request), context)?;
        let search = TracedSearch::new(puzzle, request)?;
        let heuristic = search.heuristic.as_ref().map(|source| puzzle.heuristic(source, context));
        let heuristic = heuristic.transpose()?;
        let estimate = |state: &AnyState| {
            heuristic.as_ref().and_then(|it| it.estimate(puzzle, state)).map_or(0.0, |h| h.0)
        };
        let Self { boards, moves, searches, .. } = &mut replay;
        let mut recording =
            observed.record(&search, &searches[0].record, &estimate, (boards, moves));
        recording.estimates.clone_from(&searches[0].estimates);
        searches.insert(0, recording);
        Ok(replay)
    }

    fn of(
        source: &str,
        puzzle: &AnyPuzzle,
        requests: &[Request],
        context: &Context,
    ) -> Result<Self, Error> {
        let traced = requests.iter().map(|request| TracedSearch::new(puzzle, request));
        let traced = traced.collect::<Result<Vec<_>, _>>()?;
        let mut replay = Self {
            boards: Boards::new(puzzle),
            moves: Moves::default(),
            searches: Vec::new(),
            shrink: AMPLE_MEMORY.div_ceil(context.limits.budget().limit().max(1)),
            memory: context.limits.budget().lease(),
            earlier_nodes: 0,
        };
        let mut context = context.clone();
        if context.limits.max_nodes.is_none() && context.limits.timeout.is_none() {
            let (_, parts) = replay.boards.weight();
            let expansions = DEFAULT_EXPANSIONS / parts.div_ceil(64).max(1);
            context.limits.max_nodes = Some(expansions as u64);
        }
        // A wrong name in the second method should not have to wait for the first search.
        traced.iter().try_for_each(|search| search.outside(puzzle, &context).map(drop))?;
        let searches = traced.iter().map(|search| replay.follow(puzzle, search, &context));
        let searches = searches.collect::<Result<Vec<_>, _>>()?;
        for ((mut recording, solution), search) in searches.into_iter().zip(&traced) {
            source.clone_into(&mut recording.record.source);
            if let Some(numbers) = replay.number_solution(&solution) {
                (recording.path, recording.path_pictures) = numbers.into_iter().unzip();
            }
            recording.estimates = replay.graph_estimates(puzzle, search, &context)?;
            replay.searches.push(recording);
        }
        Ok(replay)
    }

    /// The steps of a search, and the states of its solution.
    fn follow(
        &mut self,
        puzzle: &AnyPuzzle,
        search: &TracedSearch,
        context: &Context,
    ) -> Result<(Recording, Vec<AnyState>), Error> {
        let mut recording = Recording::new(search);
        let before = self.boards.weight();

        let answer = search.follow(puzzle, context, |recorder, entry| {
            let is_goal = matches!(&entry, Entry::Step(step) if step.is_goal);
            // Boards are held as parts, as the keys of their index, and as the page's text.
            let (nodes, (board_bytes, _)) = (recording.weight(), self.boards.weight());
            let bytes = (self.earlier_nodes + nodes) * BYTES_PER_NODE + 4 * board_bytes;
            let is_full = recording.removed.len() >= MOST_STEPS
                || nodes >= MOST_NODES / self.shrink
                || self.has_filled_its_share(before)
                || self.memory.resize(bytes).is_err();
            recording.cut = is_full && !is_goal;
            if !recording.cut {
                recording.note(recorder, &entry, &mut self.boards, &mut self.moves);
            }
            !recording.cut
        })?;
        self.earlier_nodes += recording.weight();
        crate::machine::release_free_pages();
        recording.record = Record::new(puzzle, &answer);
        recording.cause = recording.record.advice.as_ref().map(|advice| advice.cause.clone());
        if recording.record.status == Verdict::Interrupted {
            return Err(Stop::Cancelled.into());
        }

        recording.sort();
        // A longer solution is on no page, and would outlive its share of the memory budget.
        let shown = answer.outcome.solution().filter(|found| found.actions.len() <= MOST_STEPS);
        Ok((recording, shown.map(|solution| solution.states.clone()).unwrap_or_default()))
    }

    fn has_filled_its_share(&self, (bytes_before, parts_before): (usize, usize)) -> bool {
        let (bytes, parts) = self.boards.weight();
        bytes - bytes_before >= MOST_BOARD_BYTES / self.shrink
            || parts - parts_before >= MOST_PARTS / self.shrink
    }

    /// The numbers of each state of a solution and of its picture, if they fit the page.
    fn number_solution(&mut self, states: &[AnyState]) -> Option<Vec<(usize, usize)>> {
        let (before, mut last) = (self.boards.weight(), (0, 0));
        let frame = |state| {
            (!self.has_filled_its_share(before)).then(|| {
                last = self.boards.numbers(state, last.1);
                last
            })
        };
        states.iter().map(frame).collect()
    }

    /// A drawn graph shows all its nodes, also those that no search saw. This numbers them, and
    /// returns their estimates.
    fn graph_estimates(
        &mut self,
        puzzle: &AnyPuzzle,
        search: &TracedSearch,
        context: &Context,
    ) -> Result<Vec<Option<Amount>>, Error> {
        let Some(Scenery::Graph { names, .. }) = &self.boards.scenery else {
            return Ok(Vec::new());
        };
        let mut estimates = vec![None; names.len()];
        let heuristic = search.heuristic.as_ref().map(|source| puzzle.heuristic(source, context));
        let heuristic = heuristic.transpose()?;
        let limits = Limits::default().cancelled_by(context.limits.cancel.clone());
        let space = Space::enumerate(puzzle, &limits)?;
        for state in (0..space.len()).map(|number| space.state(number)) {
            self.boards.number(state, None);
            if let (Picture::Node { index }, Some(heuristic)) = (puzzle.picture(state), &heuristic)
            {
                estimates[index] = heuristic.estimate(puzzle, state).map(Amount::of);
                heuristic.check()?;
            }
        }
        Ok(estimates)
    }
}
