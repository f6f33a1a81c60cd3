//! Where every group's tiles are, packed so that updating one group needs only registers.

use crate::games::fifteen::masks::Masks;

#[derive(Clone, Copy, Default)]
pub(crate) struct Placements<M> {
    occupied: M,
    orders: u64,
    /// A byte for each group.
    distances: u64,
}

#[allow(clippy::cast_possible_truncation, reason = "each cast takes one field")]
impl<M: Masks> Placements<M> {
    /// The occupied cells and the order of one group.
    #[inline]
    pub(super) fn get(self, group: u8) -> (u32, u16) {
        let order = (self.orders >> (group * M::ORDER_BITS)) & ((1 << M::ORDER_BITS) - 1);
        (self.occupied.get(group), order as u16)
    }

    #[inline]
    pub(super) fn with(self, group: u8, occupied: u32, order: u16, distance: u16) -> Self {
        let (old_occupied, old_order) = self.get(group);
        Self {
            occupied: self.occupied.toggled(group, occupied ^ old_occupied),
            orders: self.orders ^ u64::from(order ^ old_order) << (group * M::ORDER_BITS),
            distances: self.distances & !(0xff << (group * 8)) | u64::from(distance) << (group * 8),
        }
    }

    /// The sum of the distances. Multiplying adds all bytes into the top one.
    #[inline]
    pub(super) fn total(self) -> u32 {
        (self.distances.wrapping_mul(u64::MAX / 0xff) >> 56) as u32
    }
}
