//! Heuristics that are made from a relaxed version of any problem.

mod checks;
mod distances;

use self::checks::{checked_from_the_start, refusal};
use self::distances::{Distances, hash_of};
use super::Context;
use crate::engine::{self, Costs, Event, Limits, Stop};
use crate::error::Error;
use crate::model::heuristic::{Guarantee, greater};
use crate::model::{Cost, Heuristic, Problem};

/// A table's name ends in a hash of its goals and this many more states, so that it changes with the
/// goal, and with the way in which states are hashed.
const STATES_IN_THE_NAME: u64 = 256;

/// A way to forget part of a state, such as all discs but the eight largest. Any closure from a state
/// to a state is one. [`testkit::check_patterns`](crate::testkit::check_patterns) checks it.
pub trait Abstraction<P: Problem> {
    /// What is left of `state`. The problem's own moves must work on the result: a move between two
    /// states is either none between what is left of them, or a move that costs no more.
    fn simplify(&self, state: &P::State) -> P::State;

    /// Whether a move between two simplified states counts in this pattern. Where moves are
    /// [added up](PatternDatabase::sum), each may count in only one.
    fn pays_for(&self, from: &P::State, to: &P::State) -> bool {
        let _ = (from, to);
        true
    }
}

impl<P: Problem, F: Fn(&P::State) -> P::State> Abstraction<P> for F {
    fn simplify(&self, state: &P::State) -> P::State {
        self(state)
    }
}

/// For each [`Abstraction`], a table of the exact distance from every simplified state to a goal.
///
/// It is consistent, and so admissible: any solution, simplified, solves the simpler problem at no
/// greater cost. The tables are built from the problem's [`goals`](Problem::goals) by its
/// [`predecessors`](Problem::predecessors), which are checked against the forward methods.
///
/// ```
/// use puzzle_search::puzzle::{Context, PatternDatabase};
/// use puzzle_search::{Heuristic, Problem};
///
/// /// Turn four dials to 0, one notch at a time.
/// struct Lock;
///
/// impl Problem for Lock {
///     type State = Vec<u8>;
///     type Action = usize;
///     type Cost = u32;
///
///     fn start(&self) -> Vec<u8> { vec![3, 9, 5, 1] }
///     fn is_goal(&self, dials: &Vec<u8>) -> bool { dials.iter().all(|&notch| notch == 0) }
///     fn goals(&self) -> Option<Vec<Vec<u8>>> { Some(vec![vec![0; 4]]) }
///
///     // Every turn can be undone.
///     fn predecessors(&self, dials: &Vec<u8>, visit: impl FnMut(usize, Vec<u8>, u32)) {
///         self.successors(dials, visit);
///     }
///
///     fn successors(&self, dials: &Vec<u8>, mut visit: impl FnMut(usize, Vec<u8>, u32)) {
///         for (dial, turn) in (0..dials.len()).flat_map(|dial| [(dial, 1), (dial, 9)]) {
///             let mut next = dials.clone();
///             next[dial] = (next[dial] + turn) % 10;
///             visit(dial, next, 1);
///         }
///     }
/// }
///
/// let halves = [0..2, 2..4].map(|part| move |dials: &Vec<u8>| dials[part.clone()].to_vec());
/// let tables = PatternDatabase::sum(&Lock, "lock", halves, &Context::default())?;
/// assert_eq!(tables.estimate(&Lock, &Lock.start()), Some(3 + 1 + 5 + 1));
/// # Ok::<(), puzzle_search::puzzle::Error>(())
/// ```
#[derive(Clone, derive_more::Debug)]
#[debug("PatternDatabase({} tables)", patterns.len())]
pub struct PatternDatabase<A> {
    patterns: Vec<(A, Distances)>,
    is_sum: bool,
}

/// The two steps of a build that threads can share.
struct Steps<P: Problem, A: Abstraction<P>> {
    costs_of: CostsOf<P, A>,
    suspects: Suspects<P, A>,
}

/// Finds the distances of one pattern.
type CostsOf<P, A> =
    for<'a> fn(&Backwards<'a, P, A>, &Limits) -> Result<Costs<Backwards<'a, P, A>>, Stop>;
/// Chooses the states whose distances must be checked.
type Suspects<P, A> = for<'a, 'c> fn(
    &Backwards<'a, P, A>,
    &'c Costs<Backwards<'a, P, A>>,
    &Limits,
) -> Result<Vec<&'c <P as Problem>::State>, Stop>;

impl<A> PatternDatabase<A> {
    /// The greatest of the patterns' distances, which is right for any abstractions.
    ///
    /// The tables are kept in the context's cache under `name`. It must be fit for a file, and must
    /// differ wherever the moves or the abstractions do.
    ///
    /// # Errors
    /// If the problem lacks `goals` or `predecessors`, they have a [`Mismatch`](engine::Mismatch),
    /// its costs are not plain numbers, or a limit is reached. A node limit is not spent here. The
    /// message calls a state by its [`name`](Problem::name).
    pub fn max<P: Problem>(
        problem: &P,
        name: &str,
        abstractions: impl IntoIterator<Item = A>,
        context: &Context,
    ) -> Result<Self, Error>
    where
        A: Abstraction<P>,
    {
        Self::build(problem, name, abstractions, context, None)
    }

    /// The sum of the patterns' distances. By calling this you say that their costs are disjoint: no
    /// move both changes and [is paid for by](Abstraction::pays_for) two of them.
    ///
    /// # Errors
    /// As [`max`](Self::max).
    pub fn sum<P: Problem>(
        problem: &P,
        name: &str,
        abstractions: impl IntoIterator<Item = A>,
        context: &Context,
    ) -> Result<Self, Error>
    where
        A: Abstraction<P>,
    {
        Ok(Self { is_sum: true, ..Self::max(problem, name, abstractions, context)? })
    }

    /// The same as [`max`](Self::max). A large table is built on as many threads as the context's
    /// [limits](Limits::threads) allow.
    ///
    /// # Errors
    /// As [`max`](Self::max).
    pub fn max_parallel<P>(
        problem: &P,
        name: &str,
        abstractions: impl IntoIterator<Item = A>,
        context: &Context,
    ) -> Result<Self, Error>
    where
        P: Problem<State: Send + Sync> + Sync,
        A: Abstraction<P> + Sync,
    {
        let on_threads = Steps {
            costs_of: |it, limits| engine::costs_in_parallel(it, limits),
            suspects: |it, costs, limits| it.suspects(costs, limits),
        };
        Self::build(problem, name, abstractions, context, Some(&on_threads))
    }

    /// The same as [`sum`](Self::sum), on the threads of [`max_parallel`](Self::max_parallel).
    ///
    /// # Errors
    /// As [`max`](Self::max).
    pub fn sum_parallel<P>(
        problem: &P,
        name: &str,
        abstractions: impl IntoIterator<Item = A>,
        context: &Context,
    ) -> Result<Self, Error>
    where
        P: Problem<State: Send + Sync> + Sync,
        A: Abstraction<P> + Sync,
    {
        Ok(Self { is_sum: true, ..Self::max_parallel(problem, name, abstractions, context)? })
    }

    fn build<P: Problem>(
        problem: &P,
        name: &str,
        abstractions: impl IntoIterator<Item = A>,
        context: &Context,
        on_threads: Option<&Steps<P, A>>,
    ) -> Result<Self, Error>
    where
        A: Abstraction<P>,
    {
        let goals = problem.goals().ok_or(Error::Request(Stop::OneWay.to_string()))?;
        if P::Cost::at_most(0.0).is_none() {
            return Err(Error::Request("a pattern database needs costs that are numbers".into()));
        }
        let mut limits = context.limits.started();
        limits.max_nodes = None;
        let mut checker = (!problem.has_tested_predecessors())
            .then(|| checked_from_the_start(problem, &goals, &limits))
            .transpose()?;
        let alone = Steps {
            costs_of: |it, limits| engine::costs_from_start(it, limits),
            suspects: |_, costs, _| Ok(costs.iter().filter_map(|it| it.0.as_ref()).collect()),
        };
        let table = |(number, abstraction): (usize, A)| {
            let goals = goals.iter().map(|goal| abstraction.simplify(goal)).collect();
            let backwards = Backwards { problem, abstraction: &abstraction, goals };
            let name = format!("{name}-{number}-{:016x}-pattern1", backwards.fingerprint());
            let mut mismatch = None;
            let mut build = |Steps { costs_of, suspects }: &Steps<P, A>| {
                let costs = costs_of(&backwards, &limits)?;
                if let Some(checker) = &mut checker {
                    let _list = limits.budget().hold(costs.len() * size_of::<usize>())?;
                    let suspects = suspects(&backwards, &costs, &limits)?;
                    mismatch = backwards.find_mismatch(checker, &costs, suspects, &limits)?;
                }
                Stop::if_failed(problem)?;
                if mismatch.is_some() {
                    Err(Stop::Mismatch)
                } else {
                    Distances::bytes(&costs, &limits)
                }
            };
            let table = context.tables.get(&name, &limits, || {
                match on_threads.map(&mut build) {
                    // One thread needs less memory than several. Other work may hold those by now.
                    Some(Err(Stop::Memory)) | None => build(&alone),
                    Some(result) => result,
                }
            });
            match mismatch {
                Some(mismatch) => Err(refusal(problem, &mismatch)),
                None => Ok((abstraction, Distances(table?))),
            }
        };
        let patterns = abstractions.into_iter().enumerate().map(table);
        Ok(Self { patterns: patterns.collect::<Result<_, Error>>()?, is_sum: false })
    }

    /// The abstractions, in the order in which they were given.
    pub fn abstractions(&self) -> impl Iterator<Item = &A> {
        self.patterns.iter().map(|(abstraction, _)| abstraction)
    }

    pub(crate) fn is_sum(&self) -> bool {
        self.is_sum
    }
}

impl<P: Problem, A: Abstraction<P>> Heuristic<P> for PatternDatabase<A> {
    type Memo = ();

    fn estimate(&self, _: &P, state: &P::State) -> Option<P::Cost> {
        self.patterns.iter().try_fold(P::Cost::ZERO, |all, (abstraction, distances)| {
            let one = P::Cost::at_most(distances.get(hash_of(&abstraction.simplify(state)))?)?;
            Some(all.checked_add(one).filter(|_| self.is_sum).unwrap_or(greater(all, one)))
        })
    }

    fn guarantee(&self) -> Guarantee {
        let is_exact = self.patterns.iter().all(|(_, distances)| distances.is_exact());
        if is_exact { Guarantee::Consistent } else { Guarantee::Admissible }
    }

    #[inline]
    fn lists_every_move(&self) -> bool {
        true
    }
}

/// The relaxed problem, searched from its goals. `None` is a start that leads to each of them.
struct Backwards<'a, P: Problem, A> {
    problem: &'a P,
    abstraction: &'a A,
    goals: Vec<P::State>,
}

impl<P: Problem, A: Abstraction<P>> Problem for Backwards<'_, P, A> {
    type State = Option<P::State>;
    type Action = ();
    type Cost = P::Cost;
    const CAN_FAIL: bool = P::CAN_FAIL;

    fn start(&self) -> Self::State {
        None
    }

    fn is_goal(&self, _: &Self::State) -> bool {
        false
    }

    fn successors(&self, state: &Self::State, mut visit: impl FnMut((), Self::State, P::Cost)) {
        let Some(to) = state else {
            return self.goals.iter().for_each(|goal| visit((), Some(goal.clone()), P::Cost::ZERO));
        };
        self.problem.predecessors(to, |_, from, cost| {
            let cost = self.paid(&from, to, cost);
            visit((), Some(from), cost);
        });
    }

    fn heap_bytes(&self, state: &Self::State) -> usize {
        state.as_ref().map_or(0, |state| self.problem.heap_bytes(state))
    }

    fn can_fail(&self) -> bool {
        self.problem.can_fail()
    }

    fn has_failed(&self) -> bool {
        self.problem.has_failed()
    }
}

impl<P: Problem, A: Abstraction<P>> Backwards<'_, P, A> {
    fn paid(&self, from: &P::State, to: &P::State, cost: P::Cost) -> P::Cost {
        if self.abstraction.pays_for(from, to) { cost } else { P::Cost::ZERO }
    }

    fn fingerprint(&self) -> u64 {
        let mut all = 0;
        let note = |event: Event<'_, Self>| {
            if let Event::Removed { state, g, .. } = event {
                all = hash_of(&(all, state.as_ref().map(hash_of), g.sort_key()));
            }
        };
        let limits = Limits::default().max_nodes(self.goals.len() as u64 + STATES_IN_THE_NAME);
        drop(engine::uniform_cost(self).limits(&limits).observer(note).run());
        all
    }
}
