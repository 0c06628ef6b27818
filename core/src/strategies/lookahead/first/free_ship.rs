//! Where a ship that has not been hit may lie, and how long a search for it would take.

use super::plane::{self, CELLS, Plane, STEPS};
use super::scorer::{LENGTHS, SHORTEST};
use crate::rules::Board;
use crate::rules::cell::Cell;

/// Bounds both the berths of a ship that cross one cell, and its lattices.
const TWICE_LONGEST: usize = 2 * (SHORTEST + LENGTHS - 1);

/// Every way to take each `length`-th diagonal. A ship of that length crosses each just once.
fn lattices(board: Board, length: usize) -> Vec<u128> {
    let lattice = |slope: usize, offset: usize| {
        let is_on = |cell: &Cell| (cell.column() + slope * cell.row()) % length == offset;
        plane::bits(&board.cells().iter().filter(is_on).collect())
    };
    // On a chessboard both slopes give the same lattices.
    let slopes = if length == 2 { vec![1] } else { vec![1, length - 1] };
    let mut lattices = Vec::new();
    for slope in slopes {
        for offset in 0..length {
            lattices.push(lattice(slope, offset));
        }
    }
    lattices
}

/// A ship of one length that has not been hit.
pub(super) struct FreeShip {
    length: usize,
    lattices: Vec<u128>,
    /// The first cells of its berths, across and down.
    starts: [Plane; 2],
    scratch: Plane,
    /// How many berths cross each cell: across, down and both.
    pub directions: [[f32; CELLS]; 2],
    pub crossing: [f32; CELLS],
    /// How many berths it has, and the most that cross one cell. Once updated, neither is below 1.
    pub berths: f32,
    pub most_crossing: f32,
    /// The cells that over n berths cross, by n.
    pub levels: [u128; TWICE_LONGEST],
    /// The cells that the most berths cross.
    pub most_crossed: u128,
    /// The shots to hit it along each lattice, best cells first, and the least of those.
    waits: [f32; TWICE_LONGEST],
    pub wait: f32,
}

impl FreeShip {
    pub fn new(board: Board, length: usize) -> FreeShip {
        FreeShip {
            length,
            lattices: lattices(board, length),
            starts: [Plane::ZERO; 2],
            scratch: Plane::ZERO,
            directions: [[0.0; CELLS]; 2],
            crossing: [0.0; CELLS],
            berths: 0.0,
            most_crossing: 0.0,
            levels: [0; TWICE_LONGEST],
            most_crossed: 0,
            waits: [0.0; TWICE_LONGEST],
            wait: 0.0,
        }
    }

    /// Finds its berths within `open`.
    #[inline(always)]
    pub fn update(&mut self, open: u128) {
        let starts = STEPS
            .map(|step| (0..self.length).fold(!0, |starts, nth| starts & open >> (nth * step)));
        self.berths = (starts[0].count_ones() + starts[1].count_ones()).max(1) as f32;
        self.levels = [0; TWICE_LONGEST];
        for (way, step) in STEPS.into_iter().enumerate() {
            self.starts[way].fill_bits(starts[way]);
            self.directions[way] = self.starts[way].sums(-(step as isize), self.length);
            for nth in 0..self.length {
                let mut carry = starts[way] << (nth * step);
                for level in &mut self.levels[..=way * self.length + nth] {
                    // A cell that is on this level already goes up to the next.
                    let already = *level & carry;
                    *level |= carry;
                    carry = already;
                }
            }
        }
        for index in 0..CELLS {
            self.crossing[index] = self.directions[0][index] + self.directions[1][index];
        }
        let levels = self.levels.iter().take_while(|&&cells| cells != 0).count();
        self.most_crossing = levels.max(1) as f32;
        self.most_crossed = self.levels[levels.max(1) - 1];
        self.time_lattices(levels);
    }

    /// Sets the waits, from the first so many `levels`.
    #[inline(always)]
    fn time_lattices(&mut self, levels: usize) {
        self.wait = f32::INFINITY;
        for (wait, lattice) in self.waits.iter_mut().zip(&self.lattices) {
            let mut shots = 0;
            for level in &self.levels[..levels] {
                let cells = (level & lattice).count_ones();
                shots += cells * (cells + 1) / 2;
            }
            *wait = shots as f32 / self.berths;
            self.wait = self.wait.min(*wait);
        }
    }

    /// How much longer the best lattice through a cell takes than the best of all.
    #[inline(always)]
    pub fn detour(&self, index: usize) -> f32 {
        let mut least = f32::INFINITY;
        for (&wait, lattice) in self.waits.iter().zip(&self.lattices) {
            least = least.min(if lattice >> index & 1 == 1 { wait } else { f32::INFINITY });
        }
        least - self.wait
    }

    /// Shares each berth among its cells by their `claims`, which are above zero, and gives what
    /// each cell gets, as a part of the most that any could.
    #[inline(always)]
    pub fn share(&mut self, claims: &Plane) -> [f32; CELLS] {
        let mut shares = [0.0; CELLS];
        for (starts, step) in self.starts.iter().zip(STEPS) {
            let sums = claims.sums(step as isize, self.length);
            self.scratch.fill(|index| starts.cells()[index] / sums[index]);
            let parts = self.scratch.sums(-(step as isize), self.length);
            for index in 0..CELLS {
                shares[index] += parts[index] * claims.cells()[index] * (1.0 / self.most_crossing);
            }
        }
        shares
    }
}
