//! Halves the width of lanes with shifts and masks, which cost far less than keeping their order.
//!
//! Each word of the first half of the lanes takes in one from the second half, so the lanes come
//! out riffled like a pack of cards. Three riffles lead from a stream's 64 bits to a byte.

use crate::base::simd::{LANES, Lanes, hidden};

const HALF: usize = LANES / 2;

/// Each lane's `value`, riffled with no change of width.
#[inline(always)]
pub(super) fn riffled<T: Copy + Default>(mut value: impl FnMut(usize) -> T) -> Lanes<T> {
    let mut values = Lanes::default();
    for lane in 0..HALF {
        values[2 * lane] = value(lane);
        values[2 * lane + 1] = value(lane + HALF);
    }
    values
}

/// The lane that three riffles take `lane` to. Three more take it back.
#[inline(always)]
pub(super) fn riffled_thrice(lane: usize) -> usize {
    const { assert!(LANES == 8 * 8) };
    lane % 8 * 8 + lane / 8 % 8
}

#[repr(align(64))]
struct Aligned<T>(T);

macro_rules! narrow {
    ($name:ident, $wide:ty, $narrow:ty) => {
        /// The low half of each lane's `value`, riffled.
        #[inline(always)]
        pub(super) fn $name(value: impl Fn(usize) -> $wide) -> Lanes<$narrow> {
            let mut words = Aligned([[0; size_of::<$wide>()]; HALF]);
            for lane in 0..HALF {
                let low = value(lane) & <$wide>::from(<$narrow>::MAX);
                let high = value(lane + HALF) << <$narrow>::BITS;
                words.0[lane] = (low | high).to_le_bytes();
            }
            // A compiler that saw through this would move the lanes one by one.
            let words = hidden(words);
            let (halves, _) = words.0.as_flattened().as_chunks();
            Lanes::from_fn(|lane| <$narrow>::from_le_bytes(halves[lane]))
        }
    };
}

narrow!(narrow_to_u32, u64, u32);
narrow!(narrow_to_u16, u32, u16);
narrow!(narrow_to_u8, u16, u8);
