//! Finding states at one distance from the goal, in a space that is too large to list.
//!
//! A random walk gives a state, and A* gives a cheapest solution of it. Every end of a cheapest
//! solution is a cheapest solution too, so the distance of each state on it is known. If none is at
//! the wanted distance, the next walk starts from the farthest state so far. Walks get shorter
//! while they find no farther one.
//!
//! Without a heuristic, each move beyond the wanted distance makes a search many times longer. So
//! walks then start at a goal, and have only as many moves as are still needed.

use ahash::AHashSet;

use crate::engine::{self, Limits, Outcome, Status, Stop};
use crate::heuristic::Guarantee;
use crate::lab::audit::audit;
use crate::message::{Mention, message};
use crate::puzzle::{AnyHeuristic, AnyPuzzle, AnyState, Context, Error, ZERO};
use crate::{Cost, Decimal, Heuristic, Problem};

/// A state that A* does not solve in this many expansions is passed over.
const MOST_NODES: u64 = 100_000;
/// The size of the audit of a heuristic that guarantees nothing.
const AUDITED_STATES: u64 = 30_000;
/// After this many walks without progress, the next begins where the first did.
const WALKS_TO_RESTART: usize = 100;
/// After this many walks without a new state, there are hardly any more.
const WALKS_TO_GIVE_UP: usize = 5000;

/// States, each with the cost from there to the end of a solution.
type Route = Vec<(AnyState, f64)>;

pub(super) struct Walker<'a> {
    puzzle: &'a AnyPuzzle,
    heuristic: AnyHeuristic,
    /// The limits for each state that is wanted.
    each: Limits,
    /// Those for the next one, with the clock running.
    limits: Limits,
}

impl<'a> Walker<'a> {
    /// It uses the puzzle's best heuristic. One that guarantees nothing must pass an audit.
    pub(super) fn new(puzzle: &'a AnyPuzzle, context: &Context) -> Result<Self, Error> {
        let source = puzzle.best_heuristic().into();
        let mut each = context.limits.clone();
        each.checks_every_node = puzzle.runs_user_code();
        let mut heuristic = puzzle.heuristic(&source, context)?;
        heuristic.grow_for(MOST_NODES, context)?;
        let walker = Self { puzzle, heuristic, limits: each.started().on_progress(|_| ()), each };
        if walker.assumed().is_some() {
            let short = context.with_limits(walker.limits.clone().max_nodes(AUDITED_STATES));
            match audit(puzzle, &source, None, &short) {
                Ok(report) if !report.admissible => return Err(walker.overestimates()),
                Ok(_) | Err(Error::Stopped(Stop::Nodes)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(walker)
    }

    /// The name of its heuristic, if that is not known to be admissible.
    pub(super) fn assumed(&self) -> Option<&'static str> {
        (self.heuristic.guarantee() < Guarantee::Admissible).then(|| self.puzzle.best_heuristic())
    }

    /// `count` different states whose cheapest solutions cost `moves`. A larger count only adds more.
    /// [`Stop::Nodes`] means that the distance is too great for a search without a heuristic.
    pub(super) fn states_at(
        &mut self,
        moves: u32,
        count: usize,
        random: &mut dyn FnMut(usize) -> usize,
    ) -> Result<Vec<AnyState>, Error> {
        let (wanted, longest) = (f64::from(moves), (2 * moves as usize + 10).min(1000));
        let (origin, goal) = self.origin(wanted)?;
        let goal = Some(goal).filter(|_| self.is_blind());
        let (mut base, mut length) = ((goal.clone().unwrap_or(origin.clone()), 0.0), longest);
        let (mut found, mut known) = (Vec::new(), AHashSet::new());
        let (mut without_progress, mut without_state) = (0, 0);
        while found.len() < count {
            self.each.building("the puzzles", found.len().to_f64() / count.to_f64())?;
            self.limits.check()?;
            let steps = if self.is_blind() {
                1 + (1..moves)
                    .take_while(|&more| base.1 + f64::from(more) < wanted)
                    .take(length)
                    .count()
            } else {
                length.div_ceil(2) + random(length / 2 + 1)
            };
            let route = match self.cheapest(self.walk(&base.0, steps, random)) {
                Err(Error::Stopped(Stop::Nodes)) if !(self.is_blind() && found.is_empty()) => None,
                route => route?,
            };
            let route = route.unwrap_or_default();
            let fitting = route.iter().find(|(_, left)| left.total_cmp(&wanted).is_eq());
            if let Some(new) = fitting.filter(|(state, _)| known.insert(state.clone())) {
                found.push(new.0.clone());
                self.limits = self.each.started().on_progress(|_| ());
                // The next walk is long, and may end anywhere, so that the puzzles are not alike.
                (base, length) = ((goal.clone().unwrap_or(new.0.clone()), 0.0), longest);
                (without_progress, without_state) = (0, 0);
                continue;
            }
            (without_progress, without_state) = (without_progress + 1, without_state + 1);
            match route.into_iter().next() {
                // The solution ends as an earlier one did, so the next walk must go farther.
                Some((_, left)) if left >= wanted => length = (2 * length).min(longest),
                Some(farther) if farther.1 >= base.1 => base = farther,
                _ => length = (length / 2).max(2),
            }
            if without_progress == WALKS_TO_RESTART {
                (base, length, without_progress) = ((origin.clone(), 0.0), longest, 0);
            }
            if without_state == WALKS_TO_GIVE_UP {
                return Err(too_few(found.len(), count));
            }
        }
        Ok(found)
    }

    fn is_blind(&self) -> bool {
        self.heuristic.name() == ZERO
    }

    /// The start or, if that is too hard, a state nearer a goal. Also that goal.
    fn origin(&self, wanted: f64) -> Result<(AnyState, AnyState), Error> {
        let (route, is_hard) = match self.cheapest(self.puzzle.start()) {
            Err(Error::Stopped(Stop::Nodes)) if !self.is_blind() => {
                let search = engine::weighted_astar(self.puzzle, &self.heuristic, 5.0);
                (self.route(search.limits(&self.limits).run())?, true)
            }
            route => (route?, false),
        };
        let route = route.unwrap_or_default();
        let (goal, _) = route.last().ok_or_else(|| Error::Request(super::UNSOLVABLE.into()))?;
        let (origin, _) =
            route.iter().rfind(|(_, left)| is_hard && *left >= wanted).unwrap_or(&route[0]);
        Ok((origin.clone(), goal.clone()))
    }

    /// The end of a random walk, which undoes a move only where there is no other.
    fn walk(
        &self,
        from: &AnyState,
        steps: usize,
        random: &mut dyn FnMut(usize) -> usize,
    ) -> AnyState {
        let (mut last, mut here) = (from.clone(), from.clone());
        for _ in 0..steps {
            let mut all = Vec::new();
            self.puzzle.successors(&here, |_, next, _| all.push(next));
            if all.iter().any(|next| *next != last) {
                all.retain(|next| *next != last);
            }
            let Some(choice) = (!all.is_empty()).then(|| random(all.len())) else { break };
            last = std::mem::replace(&mut here, all.swap_remove(choice));
        }
        here
    }

    fn cheapest(&self, start: AnyState) -> Result<Option<Route>, Error> {
        let limits = self.limits.clone().max_nodes(MOST_NODES);
        self.route(
            engine::astar(self.puzzle, &self.heuristic).starts([start]).limits(&limits).run(),
        )
    }

    fn route(&self, outcome: Outcome<AnyPuzzle>) -> Result<Option<Route>, Error> {
        let states = match outcome.status {
            Status::Solved(solution) => solution.states,
            Status::Unsolvable | Status::Stopped(Stop::GaveUp) => return Ok(None),
            Status::Stopped(stop) => return Err(stop.into()),
        };
        let mut route: Route = Vec::new();
        for state in states.into_iter().rev() {
            let mut left = if route.is_empty() { 0.0 } else { f64::INFINITY };
            if let Some((after, rest)) = route.last() {
                self.puzzle.successors(&state, |_, next, cost| {
                    let through = Decimal(*rest).checked_add(cost).filter(|_| next == *after);
                    left = through.map_or(left, |it| left.min(it.0));
                });
            }
            if self
                .heuristic
                .estimate(self.puzzle, &state)
                .is_none_or(|h| h.0 > left * (1.0 + 1e-9))
            {
                Stop::if_failed(self.puzzle)?;
                return Err(self.overestimates());
            }
            route.push((state, left));
        }
        route.reverse();
        Ok(Some(route))
    }

    fn overestimates(&self) -> Error {
        let name = self.heuristic.name();
        let cause = format!(
            "this puzzle has too many states to list, and its heuristic `{name}` overestimates, so no length would be certain; "
        );
        message![cause, Mention::Command("audit"), " shows where"].into()
    }
}

fn too_few(found: usize, count: usize) -> Error {
    if found == 0 {
        return Stop::GaveUp.into();
    }
    let cause = format!("only {found} different puzzles were found, not {count}; try other ");
    message![cause, Mention::option("moves")].into()
}

#[test]
fn each_state_is_at_the_wanted_distance() {
    use crate::analysis::Space;
    use crate::puzzle::Setup;

    // A push cannot be undone, and terrain has costs.
    let cases = [
        ("fifteen", "1 2 3\n4 5 0", 12, 20),
        ("sokoban", "#######\n#@    #\n# $$  #\n#   ..#\n#######", 4, 3),
        ("grid", "S1 2 3 1\n2 1 2 3\n3 2 1 2\n1 3 2 G1", 3, 2),
    ];
    for (game, text, moves, count) in cases {
        let puzzle = crate::games::catalog().game(game).unwrap().parse(text, &Setup::default());
        let (puzzle, context) = (puzzle.unwrap(), Context::default());
        let space = Space::enumerate(&puzzle, &context.limits).unwrap();
        let find = |count| {
            Walker::new(&puzzle, &context)?.states_at(moves, count, &mut super::random_numbers(1))
        };
        let found = find(count).unwrap();
        let numbers: AHashSet<_> = found.iter().map(|it| space.number(it).unwrap()).collect();
        assert_eq!(numbers.len(), count, "{game}");
        assert!(numbers.iter().all(|&at| space.distance(at) == Some(Decimal(moves.into()))));
        assert_eq!(find(1).unwrap()[0], found[0]);
        assert!(find(space.len()).unwrap_err().to_string().starts_with("only "));
    }
}
