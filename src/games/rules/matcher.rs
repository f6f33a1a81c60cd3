//! Finding which of many conditions hold, 64 at a time.

use super::operator::{Condition, Value};
use crate::games::cells::bits;

/// For each place and value, a bit for each condition that allows that value there. The conditions
/// that hold are the bits that all of a state's places have in common.
#[derive(Debug)]
pub(super) struct Matcher(Vec<Block>);

/// Up to 64 conditions.
#[derive(Debug)]
struct Block {
    /// A bit for each of them.
    all: u64,
    /// The places that any of them tests.
    places: Vec<usize>,
    /// One row for each of those places, with a word for each value.
    allowing: Vec<u64>,
    values: usize,
    /// The bits and the conditions of those that compare places.
    comparing: Vec<(u64, Condition)>,
}

impl Matcher {
    /// `values` is more than any value in a state.
    pub(super) fn new<'a>(conditions: impl Iterator<Item = &'a Condition>, values: usize) -> Self {
        let block = |conditions: &[&Condition]| {
            let numbered = || conditions.iter().zip(bits(u64::MAX).map(|bit| 1_u64 << bit));
            let tested = conditions.iter().flat_map(|it| &it.tests).map(|test| test.0);
            let places =
                tested.collect::<std::collections::BTreeSet<_>>().into_iter().collect::<Vec<_>>();
            let mut allowing = vec![0; places.len() * values];
            for (row, &place) in allowing.chunks_mut(values).zip(&places) {
                for (condition, bit) in numbered() {
                    let allowed = condition.allowed(place).iter().map(usize::from);
                    allowed.take_while(|&value| value < values).for_each(|value| row[value] |= bit);
                }
            }
            let comparing = numbered().filter(|(condition, _)| !condition.same.is_empty());
            let comparing = comparing.map(|(&condition, bit)| (bit, condition.clone())).collect();
            Block { all: numbered().map(|it| it.1).sum(), places, allowing, values, comparing }
        };
        Self(conditions.collect::<Vec<_>>().chunks(64).map(block).collect())
    }

    /// Calls `visit` with the number of each condition that holds, in order. `among` has a bit for
    /// each condition to try. If it is empty, all are tried.
    #[inline(always)]
    #[allow(clippy::inline_always, reason = "IDA* is much faster with its whole step inlined")]
    pub(super) fn each(&self, state: &[Value], among: &[u64], mut visit: impl FnMut(usize)) {
        for (number, block) in self.0.iter().enumerate() {
            let holding = block.holding(state) & among.get(number).unwrap_or(&u64::MAX);
            for bit in bits(holding) {
                visit(64 * number + bit);
            }
        }
    }

    #[inline]
    pub(super) fn any(&self, state: &[Value]) -> bool {
        // Most states already fail at the first place.
        let may_hold = |block: &&Block| {
            block.places.first().is_none_or(|&it| block.allowing[usize::from(state[it])] != 0)
        };
        self.0.iter().filter(may_hold).any(|block| block.holding(state) != 0)
    }
}

impl Block {
    #[inline]
    fn holding(&self, state: &[Value]) -> u64 {
        let (mut holding, mut row) = (self.all, 0);
        for &place in &self.places {
            holding &= self.allowing[row + usize::from(state[place])];
            row += self.values;
        }
        for (bit, condition) in &self.comparing {
            if holding & bit != 0 && !condition.are_same(state) {
                holding ^= bit;
            }
        }
        holding
    }
}
