//! Counts the open berths that each shot of a game crosses, for all its ships at once.
//!
//! This is [`Lines`](super::lines::Lines) with a *slot* for each ship, and then one for each kind, side
//! by side in a vector. It is for straight ships that may touch.

use crate::base::simd::{Word, filled};
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules};

pub(super) const SLOTS: usize = 16;
/// In what is counted of a shot, this slot has the number of the ship that it hits, from 1, or 0.
pub(super) const STRUCK: usize = SLOTS - 1;
const MOST_SIDE: usize = u16::BITS as usize;

type Slots = [u16; SLOTS];
/// For the rows and for the columns.
type BothWays<T> = [T; 2];

#[derive(Clone)]
pub(super) struct Crossings {
    side: usize,
    /// For each line, a bit for each place at which a berth starts, before any shot.
    fresh: BothWays<[Slots; MOST_SIDE]>,
    /// For each place along a line, the starts of the berths that cross it.
    windows: [Slots; MOST_SIDE],
    /// All ones in the slot of the ship with each number. For 0, that is the last slot, which has no berth.
    only: [Slots; SLOTS],
    /// All ones in the slots of ships.
    ships: Slots,
}

impl Crossings {
    /// For ships within `usable`, in slots of these `lengths`. `None` if there is no room.
    pub fn new(rules: &Rules, usable: &Grid, lengths: &[usize]) -> Option<Crossings> {
        let board = rules.board();
        let side = board.width().max(board.height());
        if side > MOST_SIDE || lengths.len() > STRUCK {
            return None;
        }
        let mut crossings = Crossings {
            side,
            fresh: Default::default(),
            windows: Default::default(),
            only: filled(|struck| filled(|slot| u16::MAX.when((slot + 1) % SLOTS == struck))),
            ships: filled(|slot| u16::MAX.when(slot < rules.fleet().len())),
        };
        for (slot, &length) in lengths.iter().enumerate() {
            for berth in Berth::all(board, length).filter(|berth| berth.is_within(usable)) {
                let way = usize::from(berth.is_down());
                let (line, place) = lines_of(berth.first())[way];
                crossings.fresh[way][line][slot] |= 1 << place;
            }
            for (place, window) in crossings.windows.iter_mut().enumerate() {
                let first = (place + 1).saturating_sub(length);
                window[slot] = u16::of((2 << place) - (1 << first));
            }
        }
        Some(crossings)
    }

    /// Writes the `counts` of each shot, and gives the berths before the first.
    #[inline(always)]
    pub fn count(&self, layout: &[Berth], shots: &[Cell], counts: &mut [[u8; SLOTS]]) -> Slots {
        let mut starts = self.fresh;
        let mut ship_at = [[0; MOST_SIDE]; MOST_SIDE];
        for (number, berth) in (1..).zip(layout) {
            let only = &self.only[usize::from(number) % SLOTS];
            let others: Slots = filled(|slot| self.ships[slot] & !only[slot]);
            for cell in berth.iter() {
                let lines @ [(row, column), _] = lines_of(cell);
                ship_at[row][column] = number;
                for way in 0..2 {
                    let (line, place) = lines[way];
                    let (before, window) = (starts[way][line], self.windows[place]);
                    starts[way][line] =
                        filled(|slot| before[slot] & !(window[slot] & others[slot]));
                }
            }
        }
        let mut open = [0; SLOTS];
        for (row, column) in starts[0].iter().zip(&starts[1]).take(self.side) {
            open = filled(|slot| open[slot].plus(row[slot].ones()).plus(column[slot].ones()));
        }
        // A hit leaves its ship only one row and one column. These have a bit for each line that is left.
        let mut lines_left = [[u16::MAX; SLOTS]; 2];
        for (&shot, counts) in shots.iter().zip(counts) {
            let lines @ [(row, column), _] = lines_of(shot);
            let struck: u8 = ship_at[row][column];
            let only = self.only[usize::from(struck) % SLOTS];
            let mut crossing: Slots = filled(|slot| self.only[0][slot] & u16::from(struck));
            for way in 0..2 {
                let (line, place) = lines[way];
                let (before, window, left) =
                    (starts[way][line], self.windows[place], lines_left[way]);
                let bit = 1 << line;
                let met: Slots =
                    filled(|slot| (before[slot] & window[slot]).when(left[slot] & bit != 0));
                // The ship that is hit keeps just the berths that all others lose.
                starts[way][line] = filled(|slot| (before[slot] & !only[slot]) ^ met[slot]);
                lines_left[way] = filled(|slot| left[slot] & (!only[slot] | bit));
                crossing = filled(|slot| crossing[slot].plus(met[slot].ones()));
            }
            *counts = filled(|slot| crossing[slot] as u8);
        }
        open
    }
}

/// The row of `cell` and its place along that, and the same for its column.
#[inline(always)]
fn lines_of(cell: Cell) -> BothWays<(usize, usize)> {
    let (row, column) = (cell.row() % MOST_SIDE, cell.column() % MOST_SIDE);
    [(row, column), (column, row)]
}
