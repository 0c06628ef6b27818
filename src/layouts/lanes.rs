//! A berth in each lane, a byte to a side, so that one vector instruction tests many at once.

use super::narrow::narrow_to_u8;
use crate::base::simd::{LANES, Lanes, Word, hidden};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Board, Touch};

/// Where this bit of a lane is set, its attempt has failed. The other bits mean nothing.
pub(super) const FAILED: u8 = 0x80;

/// All four are part of the berth.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides {
    left: Lanes<u8>,
    top: Lanes<u8>,
    right: Lanes<u8>,
    bottom: Lanes<u8>,
}

impl Sides {
    #[inline(always)]
    pub fn of(berths: &Lanes<Berth>) -> Sides {
        let side = |index: usize| Lanes::from_fn(|lane| berths[lane].sides()[index] as u8);
        Sides { left: side(0), top: side(1), right: side(2), bottom: side(3) }
    }

    #[inline(always)]
    pub fn berth(&self, lane: usize) -> Berth {
        berth_of(self.in_lane(lane))
    }

    #[inline(always)]
    pub fn berths(&self) -> Lanes<Berth> {
        // Seen apart from the rest, this is a plain interleaving of bytes.
        let sides = hidden(Lanes::from_fn(|lane| self.in_lane(lane)));
        Lanes::from_fn(|lane| berth_of(sides[lane]))
    }

    #[inline(always)]
    fn in_lane(&self, lane: usize) -> [u8; 4] {
        [self.left[lane], self.top[lane], self.right[lane], self.bottom[lane]]
    }

    /// Sets [`FAILED`] in the lanes where a ship may not lie here, given the `others`.
    #[inline(always)]
    pub fn mark_clashes(&self, others: &[Sides], touch: Touch, marks: &mut Lanes<u8>) {
        match touch {
            Touch::Any => self.mark_within(0, 0, others, marks),
            Touch::Corners => {
                self.mark_within(1, 0, others, marks);
                self.mark_within(0, 1, others, marks);
            }
            Touch::None => self.mark_within(1, 1, others, marks),
        }
    }

    /// The ship claims this many cells beyond its own, `sideways` and `upright`.
    #[inline(always)]
    fn mark_within(&self, sideways: i8, upright: i8, others: &[Sides], marks: &mut Lanes<u8>) {
        let moved =
            |side: &Lanes<u8>, by: i8| Lanes::from_fn(|lane| side[lane].wrapping_add_signed(by));
        let (left, right) = (moved(&self.left, -sideways - 1), moved(&self.right, sideways + 1));
        let (top, bottom) = (moved(&self.top, -upright - 1), moved(&self.bottom, upright + 1));
        // The top bit of a difference says which is less.
        let less = u8::wrapping_sub;
        for other in others {
            for lane in 0..LANES {
                let columns_meet =
                    less(other.left[lane], right[lane]) & less(left[lane], other.right[lane]);
                let rows_meet =
                    less(other.top[lane], bottom[lane]) & less(top[lane], other.bottom[lane]);
                marks[lane] |= columns_meet & rows_meet;
            }
        }
    }
}

/// From the left, top, right and bottom.
#[inline(always)]
fn berth_of(sides: [u8; 4]) -> Berth {
    // The mask changes nothing, but lets the compiler see that the bytes stay where they are.
    let side = |index: u32| (u32::from_le_bytes(sides) >> (8 * index) & 31) as usize;
    Berth::span(Cell::at(side(0), side(1)), Cell::at(side(2), side(3)))
}

/// Gives the berth at a place in [`Berth::all`] by arithmetic, which vectors are good at.
///
/// All lanes of a field are the same. To load them is cheaper than to spread one number.
pub(super) struct Numbering {
    /// The length, less one.
    extent: Lanes<u8>,
    /// The number of berths across, which come before those down.
    across: Lanes<u16>,
    /// How many berths across start in a row, and what to add for those down.
    starts: [Lanes<u16>; 2],
    /// Likewise, 2^16 over how many start in a row.
    inverses: [Lanes<u16>; 2],
}

impl Numbering {
    pub fn new(board: Board, length: usize) -> Numbering {
        let starts = [(board.width() + 1).saturating_sub(length), board.width()];
        let with_change =
            |[across, down]: [u16; 2]| [across, down.wrapping_sub(across)].map(Lanes::all);
        Numbering {
            extent: Lanes::all(length as u8 - 1),
            across: Lanes::all((starts[0] * board.height()) as u16),
            starts: with_change(starts.map(|starts| starts as u16)),
            inverses: with_change(starts.map(|starts| u16::MAX / starts.max(1) as u16)),
        }
    }

    /// The lanes come out riffled.
    #[inline(always)]
    pub fn berths(&self, numbers: &Lanes<u16>) -> Sides {
        let [mut rows, mut columns, mut downs] = [Lanes::all(0u16); 3];
        for lane in 0..LANES {
            // Older vectors compare only with a sign.
            let is_down = numbers[lane] as i16 >= self.across[lane] as i16;
            let own = |both: &[Lanes<u16>; 2]| both[0][lane].plus(both[1][lane].when(is_down));
            let number = numbers[lane].wrapping_sub(self.across[lane].when(is_down));
            rows[lane] = high_product(number.wrapping_add(1), own(&self.inverses));
            columns[lane] = number.wrapping_sub(rows[lane].wrapping_mul(own(&self.starts)));
            downs[lane] = u16::MAX.when(is_down);
        }
        let left = narrow_to_u8(|lane| columns[lane]);
        let top = narrow_to_u8(|lane| rows[lane]);
        let down = narrow_to_u8(|lane| downs[lane]);
        let right = Lanes::from_fn(|lane| left[lane].wrapping_add(self.extent[lane] & !down[lane]));
        let bottom = Lanes::from_fn(|lane| top[lane].wrapping_add(self.extent[lane] & down[lane]));
        Sides { left, top, right, bottom }
    }
}

#[inline(always)]
pub(super) fn high_product(a: u16, b: u16) -> u16 {
    ((u32::from(a) * u32::from(b)) >> 16) as u16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbering_gives_every_berth_of_every_board_in_order() {
        for index in 0..26 * 26 * 26 {
            let board = Board::new(1 + index % 26, 1 + index / 26 % 26).unwrap();
            let length = 1 + index / 26 / 26;
            let numbering = Numbering::new(board, length);
            for (number, berth) in (0..).zip(Berth::all(board, length)) {
                assert_eq!(numbering.berths(&Lanes::all(number)).berth(0), berth);
            }
        }
    }
}
