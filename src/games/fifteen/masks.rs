//! Sets of cells, packed into a word.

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
