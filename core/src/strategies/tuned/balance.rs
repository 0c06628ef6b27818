//! A density for rules that never tell of a sinking, in one game or in one for each lane.
//!
//! A plain density counts every berth over a hit many times, and so shoots all round ships that are
//! long gone. Here a berth weighs the product of its cells' weights, and after each shot the weight
//! of every hit moves towards that at which exactly one ship is expected on it.

use crate::base::simd::hidden;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::{Board, Rules, Shape, Touch};
use crate::strategies::chunk::{CHUNK, Chunk};
use std::ops::{Add, Div, Mul};

/// No answer is taken to have been less likely.
const LEAST_CHANCE: f32 = 0.02;
/// After each shot, a hit's weight grows by this share of the ship that it lacks, or falls likewise.
const PULL: f32 = 0.75;
const LEAST_FACTOR: f32 = 0.6;
/// Bounds on the length of a ship, each with the weight of a hit that keeps products finite.
const SHORT: (usize, f32) = (5, 1e4);
const MIDDLING: (usize, f32) = (8, 1e3);
const LONG: (usize, f32) = (MAX_SIDE, 10.0);

/// The weight of a hit where a shape has more cells than any straight ship.
const HEAVIEST_FOR_HUGE_SHIPS: f32 = 3.0;

/// Stands in for the weight of a kind that has no berth left.
const LEAST_TOTAL: f32 = 1e-20;

/// A number for each game.
pub(super) trait Numbers:
    Copy + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    fn all(number: f32) -> Self;
    fn of(&mut self, game: usize) -> &mut f32;
    /// `then` where this is above `other`, and `otherwise` elsewhere.
    fn if_above(self, other: Self, then: Self, otherwise: Self) -> Self;
}

impl Numbers for f32 {
    fn all(number: f32) -> f32 {
        number
    }

    fn of(&mut self, _: usize) -> &mut f32 {
        self
    }

    #[inline(always)]
    fn if_above(self, other: f32, then: f32, otherwise: f32) -> f32 {
        if self > other { then } else { otherwise }
    }
}

impl Numbers for Chunk {
    #[inline(always)]
    fn all(number: f32) -> Chunk {
        Chunk([number; CHUNK])
    }

    #[inline(always)]
    fn of(&mut self, game: usize) -> &mut f32 {
        &mut self.0[game]
    }

    #[inline(always)]
    fn if_above(self, other: Chunk, then: Chunk, mut otherwise: Chunk) -> Chunk {
        for lane in 0..CHUNK {
            otherwise.0[lane] =
                self.0[lane].if_above(other.0[lane], then.0[lane], otherwise.0[lane]);
        }
        otherwise
    }
}

/// A row or a column, by the indices of its cells.
#[derive(Clone, Copy)]
struct Line {
    first: usize,
    step: usize,
    cells: usize,
}

/// The ships of one shape that is not straight.
struct ShapedKind {
    ships: f32,
    size: usize,
    /// The indices of the cells of each berth, end to end.
    berths: Vec<u16>,
}

impl ShapedKind {
    fn new(rules: &Rules, shape: Shape, ships: usize) -> ShapedKind {
        let cells = rules.berths(shape).flat_map(|berth| berth.iter());
        let berths = cells.map(|cell| rules.board().index(cell) as u16).collect();
        ShapedKind { ships: ships as f32, size: shape.size(), berths }
    }
}

pub(super) struct Balance<T> {
    board: Board,
    lines: Vec<Line>,
    bars_corners: bool,
    /// The indices of its cells.
    land: Vec<usize>,
    shaped: Vec<ShapedKind>,
    /// Working space: the weights of the berths of one shaped kind.
    berth_weights: Vec<T>,
    /// The straight ships of each length, from 1 up.
    ships: [f32; MAX_SIDE],
    longest: usize,
    heaviest: f32,
    weights: Vec<T>,
    /// 1 where a cell may be shot, and 0 elsewhere.
    open: Vec<T>,
    /// How many ships are expected on each cell.
    expected: Vec<T>,
}

impl<T: Numbers> Balance<T> {
    pub fn new(rules: &Rules) -> Self {
        let (board, longest) = (rules.board(), rules.fleet().longest());
        let (width, height) = (board.width(), board.height());
        let rows = (0..height).map(|row| Line { first: row * width, step: 1, cells: width });
        let columns = (0..width).map(|first| Line { first, step: width, cells: height });
        let mut ships = [0.0; MAX_SIDE];
        let mut shaped = Vec::new();
        for &(shape, count) in rules.fleet().kinds() {
            match shape.is_straight() {
                true => ships[shape.size() - 1] = count as f32,
                false => shaped.push(ShapedKind::new(rules, shape, count)),
            }
        }
        let bound = [SHORT, MIDDLING, LONG].into_iter().find(|&(most, _)| longest <= most);
        let (longest, heaviest) = bound.unwrap_or((LONG.0, HEAVIEST_FOR_HUGE_SHIPS));
        let land: Vec<usize> = rules.land().iter().map(|cell| board.index(cell)).collect();
        let mut ones = vec![T::all(1.0); board.area()];
        land.iter().for_each(|&index| ones[index] = T::all(0.0));
        Balance {
            board,
            lines: rows.chain(columns).collect(),
            bars_corners: rules.touch() == Touch::None && shaped.is_empty(),
            land,
            shaped,
            berth_weights: Vec::new(),
            ships,
            longest,
            heaviest,
            weights: ones.clone(),
            open: ones.clone(),
            expected: ones,
        }
    }

    #[inline(always)]
    pub fn restart(&mut self, game: usize) {
        for (weight, open) in self.weights.iter_mut().zip(&mut self.open) {
            (*weight.of(game), *open.of(game)) = (1.0, 1.0);
        }
        for nth in 0..self.land.len() {
            self.rule_out(game, self.land[nth]);
        }
    }

    /// Moves the weights of the hits of every game, by the last count.
    #[inline(always)]
    pub fn rebalance(&mut self) {
        let [with_none, per_ship, least_factor, lightest, heaviest] =
            [1.0 + PULL, -PULL, LEAST_FACTOR, 1.0 / self.heaviest, self.heaviest].map(T::all);
        for ((weight, &expected), &open) in
            self.weights.iter_mut().zip(&self.expected).zip(&self.open)
        {
            let factor = with_none + per_ship * expected;
            let moved = hidden(*weight) * factor.if_above(least_factor, factor, least_factor);
            let moved = moved.if_above(lightest, moved, lightest);
            let moved = moved.if_above(heaviest, heaviest, moved);
            // What is open keeps its 1, and a miss its 0.
            *weight = weight.if_above(open, moved, open);
        }
    }

    /// Takes in a shot of a game that has been counted and rebalanced since its last.
    #[inline(always)]
    pub fn hear(&mut self, game: usize, cell: Cell, is_hit: bool) {
        let index = self.board.index(cell);
        self.rule_out(game, index);
        if is_hit {
            let chance = self.expected[index].of(game).clamp(LEAST_CHANCE, 1.0);
            *self.weights[index].of(game) = (1.0 / chance).min(self.heaviest);
        }
        if is_hit && self.bars_corners {
            for (right, down) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
                if let Some(corner) =
                    cell.offset(right, down).filter(|&corner| self.board.contains(corner))
                {
                    self.rule_out(game, self.board.index(corner));
                }
            }
        }
    }

    #[inline(always)]
    fn rule_out(&mut self, game: usize, index: usize) {
        (*self.weights[index].of(game), *self.open[index].of(game)) = (0.0, 0.0);
    }

    /// Finds how many ships are expected on each cell.
    #[inline(always)]
    pub fn count(&mut self) {
        if self.longest == SHORT.0 {
            self.count_up_to::<{ SHORT.0 }>(SHORT.0);
        } else if self.longest == MIDDLING.0 {
            self.count_up_to::<{ MIDDLING.0 }>(MIDDLING.0);
        } else {
            // So many sums do not fit in registers, and unrolled loops would gain nothing.
            self.count_up_to::<{ LONG.0 }>(self.longest.min(LONG.0));
        }
        self.add_shaped_ships();
    }

    #[inline(always)]
    fn add_shaped_ships(&mut self) {
        for ShapedKind { ships, size, berths } in &self.shaped {
            let mut total = T::all(LEAST_TOTAL);
            self.berth_weights.clear();
            for cells in berths.chunks_exact(*size) {
                let mut weight = T::all(1.0);
                for &cell in cells {
                    weight = weight * self.weights[usize::from(cell)];
                }
                total = total + weight;
                self.berth_weights.push(weight);
            }
            let ships_per_weight = T::all(*ships) / total;
            for (cells, &weight) in berths.chunks_exact(*size).zip(&self.berth_weights) {
                for &cell in cells {
                    let expected = &mut self.expected[usize::from(cell)];
                    *expected = *expected + weight * ships_per_weight;
                }
            }
        }
    }

    /// `longest` is at most `ROOM`. Where it is a constant, the loops over lengths are unrolled.
    #[inline(always)]
    fn count_up_to<const ROOM: usize>(&mut self, longest: usize) {
        let zeros = [T::all(0.0); ROOM];
        let mut totals = zeros;
        for &Line { first, step, cells } in &self.lines {
            for start in 0..cells {
                let mut berth = T::all(1.0);
                for (size, total) in totals[..longest].iter_mut().enumerate() {
                    if start + size == cells {
                        break;
                    }
                    berth = berth * self.weights[first + (start + size) * step];
                    *total = *total + berth;
                }
            }
        }
        let totals = hidden(totals);
        let mut ships_per_weight = zeros;
        for size in 0..longest {
            ships_per_weight[size] =
                T::all(self.ships[size]) / (totals[size] + T::all(LEAST_TOTAL));
        }
        self.expected.fill(T::all(0.0));
        for &Line { first, step, cells } in &self.lines {
            // `behind[n]` is what is known so far of the cell that is n before the one in hand.
            let (mut berths, mut behind) = (zeros, zeros);
            for nth in 0..cells {
                extend(&mut berths[..longest], self.weights[first + nth * step]);
                let mut ships = T::all(0.0);
                for back in (0..longest).rev() {
                    ships = ships + berths[back] * ships_per_weight[back];
                    behind[back] = if back == 0 { ships } else { behind[back - 1] + ships };
                }
                if let Some(done) = nth.checked_sub(longest - 1) {
                    let expected = &mut self.expected[first + done * step];
                    *expected = *expected + behind[longest - 1];
                }
            }
            for (back, rest) in hidden(behind).into_iter().enumerate().take(cells.min(longest - 1))
            {
                let expected = &mut self.expected[first + (cells - 1 - back) * step];
                *expected = *expected + rest;
            }
        }
    }

    /// The index of the open cell on which the most ships are expected, the first among equals.
    #[inline(always)]
    pub fn likeliest(&self) -> T {
        /// Puts every open cell above the others.
        const TRACE: f32 = 1e-30;
        let [mut highest, mut best, mut index] = [T::all(0.0); 3];
        for (&expected, &open) in self.expected.iter().zip(&self.open) {
            let score = (expected + T::all(TRACE)) * open;
            best = score.if_above(highest, index, best);
            highest = score.if_above(highest, score, highest);
            index = index + T::all(1.0);
        }
        hidden(best)
    }
}

/// Turns the weights of the berths of each length that end on one cell into those that end on the next.
#[inline(always)]
fn extend<T: Numbers>(berths: &mut [T], weight: T) {
    for size in (1..berths.len()).rev() {
        berths[size] = berths[size - 1] * weight;
    }
    berths[0] = weight;
}
