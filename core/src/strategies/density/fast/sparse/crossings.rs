//! How many berths of one length cross each cell, for the whole board at once, by bit-sliced addition.

use super::plane::{STRIDE, one_step_at_a_time};
use crate::base::simd::filled;

/// The binary digits of the number of berths of one length that cross a cell.
const DIGITS: usize = 6;

/// The number of berths of `length` on these `free` rows that cross each cell, as a set of cells for each
/// binary digit.
#[inline(always)]
pub(super) fn count_berths(free: &[u32; STRIDE], length: usize) -> [[u32; STRIDE]; DIGITS] {
    // The remainder spares checks of bounds.
    let length = length % STRIDE;
    let mut padded = [0; 2 * STRIDE];
    padded[..STRIDE].copy_from_slice(free);
    // The first cells of the berths.
    let (mut across, mut down) = (*free, *free);
    for offset in 0..length {
        one_step_at_a_time();
        let below = &padded[offset..][..STRIDE];
        across = filled(|row| across[row] & free[row] >> offset);
        down = filled(|row| down[row] & below[row]);
    }
    padded = [0; _];
    padded[STRIDE..].copy_from_slice(&down);
    let mut digits = [[0; STRIDE]; DIGITS];
    for offset in 0..length {
        one_step_at_a_time();
        let (above, units) = (&padded[STRIDE - offset..][..STRIDE], digits[0]);
        let beside: [u32; STRIDE] = filled(|row| across[row] << offset);
        // A full adder, and then half adders for its carry.
        let either: [u32; STRIDE] = filled(|row| beside[row] ^ above[row]);
        let mut carry: [u32; STRIDE] =
            filled(|row| beside[row] & above[row] | either[row] & units[row]);
        digits[0] = filled(|row| units[row] ^ either[row]);
        for power in 0..(2 * length).ilog2() as usize {
            one_step_at_a_time();
            let digit = digits[1 + power];
            digits[1 + power] = filled(|row| digit[row] ^ carry[row]);
            carry = filled(|row| digit[row] & carry[row]);
        }
    }
    digits
}
