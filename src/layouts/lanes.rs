//! A berth in each lane, a byte to a side, so that one vector instruction tests many at once.

use crate::base::simd::{LANES, Lanes};
use crate::rules::cell::Cell;
use crate::rules::{Berth, Board, Touch};

/// All four are part of the berth.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides {
    left: Lanes<i8>,
    top: Lanes<i8>,
    right: Lanes<i8>,
    bottom: Lanes<i8>,
}

impl Sides {
    #[inline(always)]
    pub fn of(berths: &Lanes<Berth>) -> Sides {
        let side = |index: usize| Lanes::from_fn(|lane| berths[lane].sides()[index] as i8);
        Sides { left: side(0), top: side(1), right: side(2), bottom: side(3) }
    }

    #[inline(always)]
    pub fn berth(&self, lane: usize) -> Berth {
        let cell = |x: &Lanes<i8>, y: &Lanes<i8>| Cell::at(x[lane] as usize, y[lane] as usize);
        Berth::span(cell(&self.left, &self.top), cell(&self.right, &self.bottom))
    }

    /// Sets `clashes` to 1 in the lanes where a ship may not lie here, given the `others`.
    #[inline(always)]
    pub fn mark_clashes(&self, others: &[Sides], touch: Touch, clashes: &mut Lanes<u8>) {
        // How far a ship claims cells beyond its own, sideways and upright.
        let reaches: &[(i8, i8)] = match touch {
            Touch::Any => &[(0, 0)],
            Touch::Corners => &[(1, 0), (0, 1)],
            Touch::None => &[(1, 1)],
        };
        for &(sideways, upright) in reaches {
            let moved =
                |side: &Lanes<i8>, by: i8| Lanes::from_fn(|lane| side[lane].wrapping_add(by));
            let (left, right) =
                (moved(&self.left, -sideways - 1), moved(&self.right, sideways + 1));
            let (top, bottom) = (moved(&self.top, -upright - 1), moved(&self.bottom, upright + 1));
            for other in others {
                for lane in 0..LANES {
                    let columns_meet =
                        (other.left[lane] < right[lane]) & (other.right[lane] > left[lane]);
                    let rows_meet =
                        (other.top[lane] < bottom[lane]) & (other.bottom[lane] > top[lane]);
                    clashes[lane] |= u8::from(columns_meet & rows_meet);
                }
            }
        }
    }
}

/// Gives the berth at a place in [`Berth::all`] by arithmetic, which vectors are good at.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    length: i8,
    /// The number of berths across, which come before those down.
    across: u16,
    /// For berths across and down: how many start in a row, and 2^16 over that.
    directions: [(u16, u16); 2],
}

impl Numbering {
    pub fn new(board: Board, length: usize) -> Numbering {
        let starts = [(board.width() + 1).saturating_sub(length), board.width()];
        Numbering {
            length: length as i8,
            across: (starts[0] * board.height()) as u16,
            directions: starts.map(|starts| (starts as u16, u16::MAX / starts.max(1) as u16)),
        }
    }

    #[inline(always)]
    pub fn berths(self, numbers: &Lanes<u16>) -> Sides {
        let mut sides = Sides::default();
        let extent = self.length - 1;
        let [across, down] = self.directions;
        let [mut rows, mut columns] = [Lanes::all(0u16); 2];
        for lane in 0..LANES {
            let is_down = numbers[lane] >= self.across;
            let (starts, inverse) = if is_down { down } else { across };
            let number = numbers[lane].wrapping_sub(if is_down { self.across } else { 0 });
            rows[lane] = ((u32::from(number.wrapping_add(1)) * u32::from(inverse)) >> 16) as u16;
            columns[lane] = number.wrapping_sub(rows[lane].wrapping_mul(starts));
        }
        for lane in 0..LANES {
            let (left, top) = (columns[lane] as i8, rows[lane] as i8);
            let height = if numbers[lane] >= self.across { extent } else { 0 };
            (sides.left[lane], sides.top[lane]) = (left, top);
            sides.right[lane] = left.wrapping_add(extent).wrapping_sub(height);
            sides.bottom[lane] = top.wrapping_add(height);
        }
        sides
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbering_gives_every_berth_of_every_board_in_order() {
        for index in 0..26 * 26 * 26 {
            let board = Board::new(1 + index % 26, 1 + index / 26 % 26).unwrap();
            let length = 1 + index / 26 / 26;
            for (number, berth) in (0..).zip(Berth::all(board, length)) {
                assert_eq!(
                    Numbering::new(board, length).berths(&Lanes::all(number)).berth(0),
                    berth
                );
            }
        }
    }
}
