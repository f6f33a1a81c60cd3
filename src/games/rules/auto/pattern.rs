//! A pattern: a few factors together, which make a relaxed problem. And its moves, backwards.

use std::collections::BTreeSet;
use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::Arc;

use ahash::AHashSet;

use super::factor::{Factor, NONE, Number};
use super::factors::Factors;
use crate::games::cells::bits;

/// A pattern is too large if its moves need more entries than this.
const MOST_ENTRIES_OF_MOVES: usize = 1 << 24;
/// An index is read as this many digits, so that few sums make a move.
const DIGITS: usize = 3;

/// Some factors, by their indices in [`Factors::all`]. The index of a state is the numbers of their states,
/// as the digits of one number. The first factor is the lowest digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    pub(super) factors: Vec<usize>,
    /// Which moves it pays for. It is `None` if it pays for all.
    pub(super) share: Option<Share>,
}

/// A pattern's part in a cost partition. Each operator has one place. A move is paid by the factor in which
/// the value at that place is distinct. There is at most one, and it pays in only one pattern.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Share {
    pub(super) places: Arc<[usize]>,
    /// So many of the pattern's first factors pay in another pattern.
    pub(super) uncounted: usize,
}

impl Pattern {
    pub(super) fn factors<'f>(&self, all: &'f Factors) -> impl Iterator<Item = &'f Factor> + Clone {
        self.factors.iter().map(|&factor| &*all.all[factor])
    }

    /// The length of its table.
    pub(super) fn size(&self, all: &Factors) -> usize {
        self.factors(all).fold(1, |size, factor| size.saturating_mul(factor.states.len()))
    }

    /// Each factor, and what its number is multiplied by in an index.
    pub(super) fn strides<'f>(
        &self,
        all: &'f Factors,
    ) -> impl Iterator<Item = (&'f Factor, usize)> {
        self.factors(all).scan(1, |next, factor| {
            Some((factor, std::mem::replace(next, *next * factor.states.len())))
        })
    }

    /// Whether its table has at most `size` entries, and its moves can be listed.
    pub(super) fn fits(&self, all: &Factors, size: usize) -> bool {
        let ways_back = |&operator: &usize| {
            let ways = self.factors(all).map(|factor| factor.transitions(operator).previous.len());
            ways.fold(1, usize::saturating_mul)
        };
        self.size(all) <= size && {
            let moves = all.usable.iter().map(ways_back).fold(0, usize::saturating_add);
            let rows: usize = self.digits(all).iter().map(|digit| digit.1).sum();
            moves <= 16 * all.usable.len() + 1024 && moves * rows <= MOST_ENTRIES_OF_MOVES
        }
    }

    /// The factors of each digit, and its base. The largest base is as small as it can be.
    fn digits(&self, all: &Factors) -> [(Range<usize>, usize); DIGITS] {
        let sizes: Vec<_> = self.factors(all).map(|factor| factor.states.len()).collect();
        let cuts =
            (0..=sizes.len()).flat_map(|second| (0..=second).map(move |first| (first, second)));
        let digits = |(first, second)| {
            [0..first, first..second, second..sizes.len()]
                .map(|it| (it.clone(), sizes[it].iter().product()))
        };
        let best =
            cuts.min_by_key(|&cut| digits(cut).map(|digit: (_, usize)| digit.1).into_iter().max());
        digits(best.unwrap_or_default())
    }

    /// The goals that look different in it. Each is the goal states of each factor.
    pub(super) fn goals<'f>(&self, all: &'f Factors) -> Vec<Vec<&'f [usize]>> {
        let mut seen = AHashSet::new();
        let is_new = |&&goal: &&usize| {
            seen.insert(self.factors(all).map(|it| it.goal_of[goal]).collect::<Vec<_>>())
        };
        let states =
            |&goal: &usize| self.factors(all).map(|factor| factor.goal_states(goal)).collect();
        all.goals.iter().filter(is_new).map(states).collect()
    }

    /// Calls `visit` with the index of each combination of `states`, which has a list for each factor.
    pub(super) fn indices(&self, all: &Factors, states: &[&[usize]], mut visit: impl FnMut(usize)) {
        fn sums(lists: &[(&[usize], usize)], sum: usize, visit: &mut dyn FnMut(usize)) {
            let [(states, stride), rest @ ..] = lists else { return visit(sum) };
            for state in *states {
                sums(rest, sum + state * stride, visit);
            }
        }
        let strides = self.strides(all).map(|(_, stride)| stride);
        sums(&states.iter().copied().zip(strides).collect::<Vec<_>>(), 0, &mut visit);
    }
}

/// The moves of a pattern, backwards. Each leads from a state to at most one other.
pub(super) struct Moves {
    costs: Vec<u32>,
    digits: [Digit; DIGITS],
}

/// For each value of one digit, a row with an item for each move.
struct Digit {
    base: u32,
    /// This digit's part of the previous index.
    previous: Vec<u32>,
    /// For 64 moves at a time: those that this digit allows, and those that it pays for.
    flags: Vec<[u64; 2]>,
}

/// One way to undo an operator.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct BackwardMove {
    /// For each factor, the operator's effect on it, and which of the previous states is taken.
    ways: Vec<(usize, usize)>,
    /// The place that decides who pays.
    place: Option<usize>,
    cost: u32,
}

impl Moves {
    /// `costs` has the cost of each operator.
    pub(super) fn new(pattern: &Pattern, all: &Factors, costs: &[u32]) -> Self {
        let mut moves = BTreeSet::new();
        for &operator in &all.usable {
            if !pattern.factors(all).any(|factor| factor.transitions(operator).changes_any) {
                continue;
            }
            let place = pattern.share.as_ref().map(|share| share.places[operator]);
            let mut found = vec![BackwardMove { ways: Vec::new(), place, cost: costs[operator] }];
            for factor in pattern.factors(all) {
                let count = found.len();
                (1..factor.transitions(operator).previous.len())
                    .for_each(|_| found.extend_from_within(..count));
                let effect = factor.effect_of[operator];
                found
                    .iter_mut()
                    .enumerate()
                    .for_each(|(at, one)| one.ways.push((effect, at / count)));
            }
            moves.extend(found);
        }
        let moves = moves.into_iter().collect::<Vec<_>>();
        let digits = pattern
            .digits(all)
            .map(|(factors, base)| Digit::new(pattern, all, &moves, factors, base));
        Self { costs: moves.iter().map(|one| one.cost).collect(), digits }
    }

    pub(super) fn len(&self) -> usize {
        self.costs.len()
    }

    /// Calls `visit` with the index of each state from which a move leads to `index`, and what the pattern
    /// pays for that move.
    #[inline]
    pub(super) fn undo(&self, index: u32, mut visit: impl FnMut(u32, u32)) {
        let [low, middle, high] = &self.digits;
        let (moves, above) = (self.costs.len(), index / low.base);
        let words = moves.div_ceil(64);
        let rows =
            [(low, index % low.base), (middle, above % middle.base), (high, above / middle.base)];
        let row = |at: usize| rows[at].0.row(rows[at].1 as usize, moves, words);
        let (low, middle, high) = (row(0), row(1), row(2));
        for word in 0..words {
            let (x, y, z) = (low.1[word], middle.1[word], high.1[word]);
            let paid = x[1] | y[1] | z[1];
            for bit in bits(x[0] & y[0] & z[0]) {
                let one = 64 * word + bit;
                visit(
                    low.0[one] + middle.0[one] + high.0[one],
                    select_unpredictable(paid >> bit & 1 == 1, self.costs[one], 0),
                );
            }
        }
    }
}

impl Digit {
    #[inline]
    fn row(&self, row: usize, moves: usize, words: usize) -> (&[u32], &[[u64; 2]]) {
        (&self.previous[row * moves..][..moves], &self.flags[row * words..][..words])
    }

    #[allow(clippy::cast_possible_truncation, reason = "a table has under 2^32 entries")]
    fn new(
        pattern: &Pattern,
        all: &Factors,
        moves: &[BackwardMove],
        own: Range<usize>,
        base: usize,
    ) -> Self {
        let factors: Vec<_> =
            pattern.strides(all).enumerate().filter(|it| own.contains(&it.0)).collect();
        let uncounted = pattern.share.as_ref().map_or(0, |share| share.uncounted);
        let words = moves.len().div_ceil(64);
        let (mut previous, mut flags) = (vec![0; base * moves.len()], vec![[0; 2]; base * words]);
        for (number, one) in moves.iter().enumerate() {
            // The part of the previous index, and whether it pays, for each value of the factors so far.
            let mut rows = vec![Some((0, one.place.is_none()))];
            for &(at, (factor, stride)) in &factors {
                let (effect, way) = one.ways[at];
                let position =
                    one.place.filter(|_| at >= uncounted).and_then(|it| factor.part.position(it));
                let part = |&before: &Number| {
                    let state = (before != NONE).then(|| &factor.states[usize::from(before)])?;
                    let pays = position.is_some_and(|it| factor.part.distinct.has(state[it]));
                    Some((usize::from(before) * stride, pays))
                };
                let joined = |own: Option<(usize, bool)>| {
                    rows.iter().map(move |&row| {
                        own.zip(row).map(|(a, b): (_, (usize, bool))| (a.0 + b.0, a.1 || b.1))
                    })
                };
                rows = factor.effects[effect].previous[way]
                    .iter()
                    .map(part)
                    .flat_map(joined)
                    .collect();
            }
            for (row, found) in rows.into_iter().enumerate() {
                let Some((index, pays)) = found else { continue };
                previous[row * moves.len() + number] = index as u32;
                let [allowed, paid] = &mut flags[row * words + number / 64];
                (*allowed, *paid) =
                    (*allowed | 1 << (number % 64), *paid | u64::from(pays) << (number % 64));
            }
        }
        Self { base: base as u32, previous, flags }
    }
}
