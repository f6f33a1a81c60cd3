//! Seeded random numbers.

use rand_mt::Mt64;

/// Numbers below a given count, the same on every machine.
pub(crate) fn random_numbers(seed: u64) -> impl FnMut(usize) -> usize {
    let mut twister = Mt64::new(seed);
    #[allow(clippy::cast_possible_truncation, reason = "it is less than `count`")]
    move |count| (twister.next_u64() % count as u64) as usize
}
