//! The frontier of ships of any shape, which may overhang cells that are still free.
//!
//! It is the first undecided cell, with a bit for that and for each of the next 127 in reading order.
//! A bit is set where a ship lies, or where the touching rule keeps the cell clear. After an L
//! that starts at `L`:
//!
//! ```text
//! . . L * 0      . decided      * the first undecided cell
//! 0 0 1 1 0      1 taken        0 free
//! ```

use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules};

/// The index of the first undecided cell, then the bits, then zeros.
type Bytes = [u8; MAX_SIDE];

fn packed(index: usize, taken: u128) -> Bytes {
    let mut bytes = [0; _];
    bytes[..2].copy_from_slice(&(index as u16).to_be_bytes());
    bytes[2..18].copy_from_slice(&taken.to_le_bytes());
    bytes
}

fn unpacked(bytes: &Bytes) -> (usize, u128) {
    let taken = bytes[2..].first_chunk().expect("there are so many bytes");
    (u16::from_be_bytes([bytes[0], bytes[1]]).into(), u128::from_le_bytes(*taken))
}

/// A berth, with bits that count from its first cell.
struct Start {
    berth: Berth,
    cells: u128,
    /// The usable cells that no other ship may then use.
    claim: u128,
}

/// The moves of ships that lie within some usable cells.
pub(super) struct Window {
    board: Board,
    /// For each cell in reading order, whether it is usable, and how many from there on are.
    usable: Vec<(bool, usize)>,
    /// By kind, then by the index of the first cell.
    starts: Vec<Vec<Vec<Start>>>,
}

impl Window {
    /// `None` if a ship reaches further than the bits do. If the board of `rules` is the real one
    /// `turned`, the berths that start are turned back.
    pub fn new(rules: &Rules, usable: &Grid, turned: bool) -> Option<Window> {
        let board = rules.board();
        let mut starts = Vec::new();
        for &(shape, _) in rules.fleet().kinds() {
            let mut by_cell: Vec<Vec<Start>> = (0..board.area()).map(|_| Vec::new()).collect();
            for berth in shape.berths(board).filter(|berth| berth.is_within(usable)) {
                let first = board.index(berth.first());
                let bits = |cells: Grid| -> Option<u128> {
                    let steps =
                        cells.iter().filter_map(|cell| board.index(cell).checked_sub(first));
                    steps.map(|step| 1_u128.checked_shl(step as u32)).sum()
                };
                let claim = bits(berth.claim(rules.touch()) & *usable)?;
                let real = if turned { berth.mapped(Cell::transposed) } else { berth };
                by_cell[first].push(Start { berth: real, cells: bits(berth.cells())?, claim });
            }
            starts.push(by_cell);
        }
        let from_here = |cell: Cell| usable.iter().filter(|&other| other >= cell).count();
        let usable = board.cells().iter().map(|cell| (usable.contains(cell), from_here(cell)));
        Some(Window { board, usable: usable.collect(), starts })
    }

    /// The frontier at the first usable cell from `index` on that is not taken.
    fn advanced(&self, mut index: usize, mut taken: u128) -> Bytes {
        while self.usable.get(index).is_some_and(|&(is_usable, _)| !is_usable || taken & 1 == 1) {
            index += 1;
            taken >>= 1;
        }
        packed(index, taken)
    }

    pub fn start(&self) -> Bytes {
        self.advanced(0, 0)
    }

    pub fn next_cell(&self, frontier: &Bytes) -> Option<Cell> {
        self.board.cell(unpacked(frontier).0)
    }

    /// The frontier after leaving the first undecided cell empty.
    pub fn skip(&self, frontier: Bytes) -> Bytes {
        let (index, taken) = unpacked(&frontier);
        self.advanced(index, taken | 1)
    }

    /// Each way to start a ship of this `kind` there, with the frontier after it.
    pub fn starts(&self, frontier: Bytes, kind: usize) -> impl Iterator<Item = (Berth, Bytes)> {
        let (index, taken) = unpacked(&frontier);
        let free = self.starts[kind][index].iter().filter(move |start| start.cells & taken == 0);
        free.map(move |start| (start.berth, self.advanced(index, taken | start.claim)))
    }

    /// Only for a usable cell.
    pub fn is_undecided(&self, frontier: &Bytes, cell: Cell) -> bool {
        let (index, taken) = unpacked(frontier);
        let steps = self.board.index(cell).checked_sub(index);
        steps.is_some_and(|steps| taken.unbounded_shr(steps as u32) & 1 == 0)
    }

    /// The number of cells that are still free.
    pub fn room(&self, frontier: &Bytes) -> usize {
        let (index, taken) = unpacked(frontier);
        self.usable.get(index).map_or(0, |&(_, usable)| usable - taken.count_ones() as usize)
    }
}
