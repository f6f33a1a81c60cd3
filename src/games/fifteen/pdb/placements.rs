//! Where every group's tiles are, packed so that updating one group needs only registers.

/// One set of cells for each group, side by side in a word.
pub(crate) trait Masks: Copy + Default + Send + Sync {
    /// The bits that each group's order has in a `u64`.
    const ORDER_BITS: u8;

    fn get(self, group: u8) -> u32;
    fn toggled(self, group: u8, cells: u32) -> Self;
}

macro_rules! masks {
    ($word:ty, $cells:expr, $order_bits:expr) => {
        #[allow(clippy::cast_possible_truncation, reason = "takes one field")]
        impl Masks for $word {
            const ORDER_BITS: u8 = $order_bits;

            #[inline]
            fn get(self, group: u8) -> u32 {
                (self >> (group * $cells)) as u32 & ((1 << $cells) - 1)
            }

            #[inline]
            fn toggled(self, group: u8, cells: u32) -> Self {
                self ^ Self::from(cells) << (group * $cells)
            }
        }
    };
}

// Up to four groups of eight tiles on 16 cells, and five groups of six on 25.
masks!(u64, 16, 16);
masks!(u128, 25, 12);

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
