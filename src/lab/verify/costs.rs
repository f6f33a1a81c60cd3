//! Adding and comparing costs. Whole numbers stay exact where an `f64` would round them.

use crate::puzzle::Amount;
use crate::{Cost, Decimal};

pub(crate) fn sum(one: Amount, other: Amount) -> Amount {
    if let (Amount::Whole(one), Amount::Whole(other)) = (one, other)
        && let Some(sum) = one.checked_add(other)
    {
        return Amount::Whole(sum);
    }
    let sum = Decimal(one.to_f64()).checked_add(Decimal(other.to_f64()));
    Amount::of(sum.unwrap_or(Decimal(f64::MAX)))
}

/// How far `greater` is above `less`.
pub(crate) fn excess(greater: Amount, less: Amount) -> Amount {
    let (Amount::Whole(greater), Amount::Whole(less)) = (greater, less) else {
        return sum(greater, Amount::Real(-less.to_f64()));
    };
    Amount::Whole(greater.saturating_sub(less))
}

pub(super) fn is_less(one: Amount, other: Amount) -> bool {
    is_surely_less(one, other, 0)
}

/// Whether `one` is below `other` by more than `additions` can have rounded away. The same
/// fractions, added in another order, may differ in their last digits.
pub(super) fn is_surely_less(one: Amount, other: Amount, additions: usize) -> bool {
    match (one, other) {
        (Amount::Whole(one), Amount::Whole(other)) => one < other,
        _ => one.to_f64() < other.to_f64() * (1.0 - additions.to_f64() * f64::EPSILON),
    }
}
