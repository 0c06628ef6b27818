//! The random order of the cells, for a game in each lane.
//!
//! These are the keys of [`order`] with the top bit flipped, since vectors compare with a sign.

use super::fleet::Ship;
use super::packing::{Packing, Spot};
use crate::base::game_numbers::GameNumbers;
use crate::base::rng::{Jump, Streams};
use crate::base::simd::streams::LaneStreams;
use crate::base::simd::vector::{Register, Vector};
use crate::rules::cell::Cell;
use crate::strategies::shuffled::order;

pub(super) const LEAST_KEY: u32 = i32::MIN as u32;
pub(super) const GREATEST_KEY: u32 = i32::MAX as u32;

/// The part of a key that holds a cell's code.
const CODE_MASK: u32 = 0x3ff;

/// How to draw one cell's key. Those that are not needed are jumped over.
struct Draw {
    /// The cell's number in reading order.
    index: usize,
    code: u32,
    /// From the start of the game's stream.
    jump: Jump,
}

/// The key that a `random` number gives to the cell that has this `code`.
#[inline(always)]
fn key_of<R: Register>(random: Vector<R>, code: Vector<R>, salt: Vector<R>) -> Vector<R> {
    random & Vector::all(!CODE_MASK) ^ salt ^ code
}

pub(super) struct Keys<R> {
    packing: Packing,
    draws: Vec<Draw>,
    /// What is XORed into a cell's code, with the flip of the top bit.
    salt: Vector<R>,
    /// For each cell, in reading order.
    keys: Vec<Vector<R>>,
}

impl<R: Register> Keys<R> {
    /// Only the cells for which `needed(column, row)` holds will have keys.
    pub fn new(packing: Packing, needed: impl Fn(usize, usize) -> bool) -> Self {
        let area = packing.width * packing.height;
        let draw = |index| {
            let (column, row) = (index % packing.width, index / packing.width);
            let code = order::key(Cell::at(column, row), 0, 0);
            needed(column, row).then_some(Draw { index, code, jump: Jump::NONE })
        };
        Keys {
            packing,
            draws: (0..area).filter_map(draw).collect(),
            salt: Vector::zero(),
            keys: vec![Vector::zero(); area],
        }
    }

    /// Must come before [`Keys::shuffle`] with these `streams`.
    pub fn prepare(&mut self, streams: Streams) {
        let (mut jump, mut steps) = (Jump::NONE, 0);
        for draw in &mut self.draws {
            // The salt is drawn first.
            jump = jump.then(streams.jump(draw.index + 1 - steps));
            steps = draw.index + 1;
            draw.jump = jump;
        }
    }

    /// Draws the orders of `games` from index `first`.
    #[inline(always)]
    pub fn shuffle(&mut self, streams: Streams, games: GameNumbers, first: usize) {
        let states = LaneStreams::new(
            #[inline(always)]
            |lane| streams.state(games.number(first + lane)),
        );
        states.write_after(Jump::NONE, &mut self.salt);
        self.salt = self.salt & Vector::all(CODE_MASK) | Vector::all(LEAST_KEY);
        let (draws, keys, salt) = (&self.draws[..], &mut self.keys[..], self.salt);
        for draw in draws {
            let key = &mut keys[draw.index];
            states.write_after(draw.jump, key);
            if R::HAS_WIDE_ARITHMETIC {
                *key = key_of(*key, Vector::all(draw.code), salt);
            }
        }
        // Numbers that were written lane by lane cannot be read at once.
        if !R::HAS_WIDE_ARITHMETIC {
            for (row, keys) in keys.chunks_exact_mut(self.packing.width).enumerate() {
                let mut code = Vector::all(Cell::at(0, row).code().into());
                for key in keys {
                    *key = key_of(*key, code, salt);
                    code += Vector::all(1);
                }
            }
        }
    }

    /// The keys of the cells of word `number` of a set.
    #[inline(always)]
    pub fn of_word(&self, number: usize) -> &[Vector<R>] {
        let size = self.packing.rows_per_word * self.packing.width;
        &self.keys[number * size..self.keys.len().min((number + 1) * size)]
    }

    /// The cell that has `key`.
    #[inline(always)]
    pub fn cell_of(&self, key: Vector<R>) -> Spot<R> {
        let code = key ^ self.salt;
        self.packing.spot(code & Vector::all(31), code >> 5 & Vector::all(31))
    }

    /// Writes the keys of the cells of `ship`, in order, and returns them.
    #[inline(always)]
    pub fn of_ship<'a>(&self, ship: &Ship<R>, room: &'a mut [Vector<R>]) -> &'a [Vector<R>] {
        let width = Vector::all(self.packing.width as u32);
        let step = width.replaced(ship.is_across(), Vector::all(1));
        let (left, top) = ship.first();
        let mut index = self.packing.index(left, top);
        let keys = &mut room[..ship.length as usize];
        for key in keys.iter_mut() {
            *key = index.look_up(&self.keys);
            index += step;
        }
        keys
    }

    /// The least key of `cells`, which are word `number` of a set.
    #[inline(always)]
    pub fn least(&self, number: usize, cells: Vector<R>) -> Vector<R> {
        let mut least = Vector::all(GREATEST_KEY);
        let mut bit = Vector::all(1);
        for &key in self.of_word(number) {
            least = least.min(key).replaced((cells & bit).is_zero(), least);
            bit += bit;
        }
        least
    }

    /// Word `number` of the set of cells whose keys are below the limit for their diagonal. A
    /// diagonal's number is its column plus its row.
    #[inline(always)]
    pub fn below(&self, number: usize, limits: &[Vector<R>]) -> Vector<R> {
        let Packing { width, height, rows_per_word, .. } = self.packing;
        let top = number * rows_per_word;
        let mut cells = Vector::zero();
        for row in (top..height.min(top + rows_per_word)).rev() {
            let keys = &self.keys[row * width..][..width];
            for (&key, &limit) in keys.iter().zip(&limits[row..][..width]).rev() {
                // To take a mask away is to add one.
                cells = cells + cells - key.below(limit);
            }
        }
        cells
    }
}
