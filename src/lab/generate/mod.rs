//! Making a puzzle whose shortest solution has an exact length.
//!
//! The seed alone decides which puzzle it is. Limits decide only whether it is found: without a
//! node limit or a time limit, the work stops after 30 seconds.

mod walks;

use std::time::Duration;

use ahash::AHashSet;
use rand_mt::Mt64;

use self::walks::Walker;
use crate::analysis::Space;
use crate::engine::{Limits, Stop};
use crate::message::{Mention, message};
use crate::puzzle::{AnyPuzzle, AnyState, Context, Error, Game, Setup};
use crate::random::random_numbers;
use crate::{Cost, Problem};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// A larger space is not enumerated unless the limits ask for it.
const DEFAULT_STATES: u64 = 5_000_000;
/// A problem in Python is slow to list, and rules have a good heuristic. So above this, those are first searched
/// by random walks.
const FEWER_STATES: u64 = 500_000;
const UNSOLVABLE: &str = "no moves make this puzzle solvable";

/// A new puzzle of `game`, of the size and under the rules in `setup`, whose shortest solution has
/// exactly `moves` moves.
///
/// ```
/// use puzzle_search::puzzle::{Context, Request, Setup};
/// use puzzle_search::{games, lab};
///
/// let (setup, context) = (Setup::default().with("size", "5x5"), Context::default());
/// let puzzle = lab::generate::new_puzzle(&games::traffic::game(), &setup, 9, 1, &context)?;
/// let answer = puzzle.solve(&Request::default(), &context)?;
/// assert_eq!(answer.outcome.solution().map(|solution| solution.actions.len()), Some(9));
/// # Ok::<(), puzzle_search::puzzle::Error>(())
/// ```
///
/// # Errors
/// [`Error::Request`] if the game [has no generator](Game::with_generator) or there can be no such
/// puzzle, and [`Error::Stopped`] if none was found.
pub fn new_puzzle(
    game: &Game,
    setup: &Setup,
    moves: u32,
    seed: u64,
    context: &Context,
) -> Result<AnyPuzzle, Error> {
    let context = context.with_limits(or_timeout(&context.limits, DEFAULT_TIMEOUT).started());
    game.generate(setup, moves, &mut random_numbers(seed), &context).unwrap_or_else(|| {
        let cause = " has no generator of new puzzles; give a FILE or ";
        Err(message![game.name(), cause, Mention::option("board"), " to rearrange"].into())
    })
}

/// `count` different puzzles, each as its [file](AnyPuzzle::write_file). The first is that of
/// [`new_puzzle`], a larger count only adds more, and the limits are for each. A game in PSVN has no
/// generator, so its goal is [rearranged](rearrangements).
///
/// # Errors
/// As [`new_puzzle`]. If there are fewer, or no more were found, the error says how many.
pub fn new_files(
    game: &Game,
    setup: &Setup,
    moves: u32,
    count: usize,
    seed: u64,
    context: &Context,
) -> Result<Vec<String>, Error> {
    /// So many puzzles in a row that were made before mean that there are hardly any more.
    const MOST_REPEATS: usize = 200;
    game.check(setup)?;
    let solved =
        game.generator.is_none().then(|| game.solved_board(setup)).flatten().transpose()?;
    if let Some(all) = solved.or_else(|| (game.small_space)(setup).filter(|_| count > 1)) {
        let states = rearrangements(&all, moves, count, seed, context)?;
        return Ok(states.iter().map(|state| all.write_file(state)).collect());
    }
    let (mut files, mut known, mut repeats) = (Vec::new(), AHashSet::new(), 0);
    let (mut seed, mut seeds) = (seed, Mt64::new(!seed));
    while files.len() < count {
        let puzzle = new_puzzle(game, setup, moves, seed, context)?;
        let file = puzzle.write_file(&puzzle.start());
        repeats = if known.insert(file.clone()) { 0 } else { repeats + 1 };
        files.extend((repeats == 0).then_some(file));
        if repeats == MOST_REPEATS {
            let cause = format!("only {} different puzzles were found, not {count}", files.len());
            let [size, moves] = ["size", "moves"].map(Mention::option);
            return Err(message![cause, "; try another ", size, ", or other ", moves].into());
        }
        context.limits.building("the puzzles", files.len().to_f64() / count.to_f64())?;
        seed = seeds.next_u64();
    }
    Ok(files)
}

/// The seed that `text` stands for: a whole number for itself, and other text by its FNV-1a hash.
#[must_use]
pub fn seed_of(text: &str) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.parse().unwrap_or_else(|_| text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// A state that can be reached from the start of `puzzle`, and whose cheapest solution costs
/// exactly `moves`. If the whole space can be listed, all such states are equally likely. A larger one
/// is searched by random walks and A*, unless the context has a node limit.
///
/// # Errors
/// [`Error::Request`] if there is none, and [`Error::Stopped`] if none was found.
pub fn rearrange(
    puzzle: &AnyPuzzle,
    moves: u32,
    seed: u64,
    context: &Context,
) -> Result<AnyState, Error> {
    Ok(rearrangements(puzzle, moves, 1, seed, context)?.remove(0))
}

/// Like [`rearrange`], for `count` different states, of which that one is the first.
///
/// # Errors
/// As [`rearrange`], and [`Error::Request`] if there are fewer.
pub fn rearrangements(
    puzzle: &AnyPuzzle,
    moves: u32,
    count: usize,
    seed: u64,
    context: &Context,
) -> Result<Vec<AnyState>, Error> {
    Ok(rearranged(puzzle, moves, count, seed, context)?.0)
}

/// Like [`rearrangements`], with a warning if the lengths are right only if a heuristic is admissible.
///
/// # Errors
/// As [`rearrangements`].
#[doc(hidden)]
pub fn rearranged(
    puzzle: &AnyPuzzle,
    moves: u32,
    count: usize,
    seed: u64,
    context: &Context,
) -> Result<(Vec<AnyState>, Option<String>), Error> {
    if let Some(reason) = puzzle.why_unsolvable() {
        return Err(Error::Request(format!("{UNSOLVABLE}: {reason}")));
    }
    let limits = or_timeout(&context.limits, DEFAULT_TIMEOUT);
    let listed = |most| {
        states_at(puzzle, moves, count, &mut random_numbers(seed), &limits.clone().max_nodes(most))
    };
    let walks_sooner = puzzle.runs_user_code() || puzzle.has_growing_tables();
    let usual = if walks_sooner { FEWER_STATES } else { DEFAULT_STATES };
    match listed(limits.max_nodes.unwrap_or(usual)) {
        Err(Error::Stopped(Stop::Nodes)) if limits.max_nodes.is_none() => {}
        listed => return Ok((listed?, None)),
    }
    let mut walker = Walker::new(puzzle, &context.with_limits(limits.clone()))?;
    let warning = walker.assumed().map(|name| {
        format!("the lengths are exact if `{name}` is admissible, and it passed an audit of a sample. If you have a proof, mark it with @ps.admissible")
    });
    match walker.states_at(moves, count, &mut random_numbers(seed)) {
        Err(Error::Stopped(Stop::Nodes)) if usual < DEFAULT_STATES => {
            Ok((listed(DEFAULT_STATES)?, None))
        }
        found => Ok((found?, warning)),
    }
}

/// [`rearrangements`], for any problem.
pub(crate) fn states_at<P: Problem<State: Send + Sync> + Sync>(
    problem: &P,
    moves: u32,
    count: usize,
    random: &mut dyn FnMut(usize) -> usize,
    limits: &Limits,
) -> Result<Vec<P::State>, Error> {
    let space = Space::enumerate_parallel(problem, limits)?;
    let distance = |number| space.distance(number).map(Cost::to_f64);
    let mut fitting: Vec<_> =
        (0..space.len()).filter(|&number| distance(number) == Some(moves.into())).collect();
    let found = fitting.len();
    if found >= count {
        let pick = |taken| space.state(fitting.swap_remove(random(found - taken))).clone();
        return Ok((0..count).map(pick).collect());
    }
    let (all, exactly) = (space.len(), format!("exactly {moves} moves"));
    Err(Error::Request(match (0..all).filter_map(distance).reduce(f64::max) {
        _ if found > 0 => {
            format!("the number of states that take {exactly} is only {found}, not {count}")
        }
        Some(most) => {
            format!("none of this puzzle's {all} states takes {exactly}; the hardest takes {most}")
        }
        None => UNSOLVABLE.to_owned(),
    }))
}

/// `limits`, with `timeout` if they would otherwise let work go on for ever.
pub(in crate::lab) fn or_timeout(limits: &Limits, timeout: Duration) -> Limits {
    match (limits.max_nodes, limits.timeout, limits.deadline) {
        (None, None, None) => limits.clone().timeout(timeout),
        _ => limits.clone(),
    }
}
