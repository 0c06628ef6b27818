//! The density of every cell, for a game in each lane.
//!
//! A berth's weight is the product of its cells' weights (0 if blocked), so along a line the
//! berths that end at one cell take one multiplication each, from those that ended at the cell
//! before. Each weight is handed back to the berth's cells through a short queue of sums.

use super::views::Views;
use crate::base::cell::MAX_SIDE;
use crate::base::simd::{LANES, Lanes, Word, hidden};
use crate::engine::ships::Shots;
use crate::scoring::density::{Weights, is_on_lattice, scaled};
use crate::{Cell, Rules};

/// Whether `u16` holds the score of any unshot cell. Other scores may wrap around.
pub(super) fn fit_16_bits(rules: &Rules) -> bool {
    let heaviest = |length: usize| {
        Weights::PLAIN.hit.saturating_pow(length as u32 - 1).min(Weights::PLAIN.cap())
    };
    let most: u32 = rules.fleet().lengths().iter().map(|&n| 2 * n as u32 * heaviest(n)).sum();
    most < u16::MAX.into()
}

/// No ship is longer than `MOST`. With a small bound known, the queue stays in registers.
/// Unless it is `TUNED`, which needs scores of 32 bits, the weights are the plain ones.
pub(super) struct Scores<S: Word, const MOST: usize, const TUNED: bool> {
    weights: Weights,
    /// For each cell in reading order, its own factor, and a bit for each lattice that it is on.
    places: Vec<(f32, u32)>,
    /// The bit of the lattice to search, its bonus, and the number of ships afloat.
    lattice: Lanes<u32>,
    bonus: Lanes<f32>,
    ships: Lanes<u32>,
    width: usize,
    longest: usize,
    /// The weight of the ships afloat, by length less one: off the open hits, and on them.
    afloat: [[Lanes<S>; 2]; MOST],
    /// For each cell in reading order, the scores from its row and from its column.
    cells: Vec<[Lanes<S>; 2]>,
    /// For each row and each column, all ones where the last shot was in it.
    changed: [Vec<Lanes<S>>; 2],
    new_row: Vec<Lanes<S>>,
    new_column: Vec<Lanes<S>>,
}

impl<S: Word, const MOST: usize, const TUNED: bool> Scores<S, MOST, TUNED> {
    pub fn new(rules: &Rules, weights: &Weights) -> Self {
        let (board, none) = (rules.board(), Lanes::default());
        let lattices = |cell| {
            (1..=MAX_SIDE).map(|spacing| u32::from(is_on_lattice(cell, spacing)) << spacing).sum()
        };
        Scores {
            weights: *weights,
            places: board
                .cells()
                .iter()
                .map(|cell| (weights.place(board, cell), lattices(cell)))
                .collect(),
            lattice: Lanes::default(),
            bonus: Lanes::default(),
            ships: Lanes::default(),
            width: board.width(),
            longest: rules.fleet().longest(),
            afloat: [[none; 2]; MOST],
            cells: vec![[none; 2]; board.area()],
            changed: [board.height(), board.width()].map(|lines| vec![none; lines]),
            new_row: vec![none; board.width()],
            new_column: vec![none; board.height()],
        }
    }

    /// Scores every line.
    #[inline(always)]
    pub fn renew<W: Word>(&mut self, views: &Views<W>) {
        self.ships = Lanes::default();
        for (index, (own, afloat)) in self.afloat.iter_mut().zip(&views.afloat).enumerate().rev() {
            let (length, weights) =
                (index + 1, if TUNED { self.weights.ship(index + 1) } else { [1; 2] });
            for (own, weight) in own.iter_mut().zip(weights) {
                *own = Lanes::from_fn(|lane| S::of(afloat[lane].into() * weight));
            }
            let bonus = self.weights.lattice(length);
            for lane in (0..LANES).filter(|_| TUNED) {
                let floats = afloat[lane] != W::ZERO;
                self.ships[lane] += afloat[lane].into();
                self.lattice[lane] = self.lattice[lane].replaced(floats, 1 << length);
                self.bonus[lane] = if floats { bonus } else { self.bonus[lane] };
            }
        }
        let Weights { hit, .. } = if TUNED { self.weights } else { Weights::PLAIN };
        let (width, rows) = (self.width, &views.rows[..]);
        let line = Line::<S, MOST, TUNED> {
            afloat: &self.afloat,
            longest: self.longest,
            cap: self.weights.cap(),
        };
        for (row, cells) in rows.iter().zip(self.cells.chunks_exact_mut(width)) {
            line.score(
                width,
                #[inline(always)]
                |column| weights(hit, &row.unsettled, &row.blocked, &Lanes::all(W::ONE << column)),
                #[inline(always)]
                |column, scores| cells[column][0] = scores,
            );
        }
        for column in 0..width {
            let bit = Lanes::all(W::ONE << column);
            line.score(
                rows.len(),
                #[inline(always)]
                |row| weights(hit, &rows[row].unsettled, &rows[row].blocked, &bit),
                #[inline(always)]
                |row, scores| self.cells[row * width + column][1] = scores,
            );
        }
        self.changed.iter_mut().for_each(|masks| masks.fill(Lanes::default()));
    }

    /// Scores the row and the column of each shot, which is enough where no other cell changed.
    #[inline(always)]
    pub fn update<W: Word>(&mut self, views: &Views<W>, shots: &Shots<W>, codes: &Lanes<S>) {
        let (rows, line) = (
            &views.rows[..],
            Line::<S, MOST, TUNED> {
                afloat: &self.afloat,
                longest: self.longest,
                cap: self.weights.cap(),
            },
        );
        let Weights { hit, .. } = if TUNED { self.weights } else { Weights::PLAIN };
        let [mut unsettled, mut blocked] = [Lanes::all(W::ZERO); 2];
        for (number, row) in rows.iter().enumerate() {
            for lane in 0..LANES {
                let shot_here = shots.row[lane] == W::of(number as u32);
                unsettled[lane] |= row.unsettled[lane].when(shot_here);
                blocked[lane] |= row.blocked[lane].when(shot_here);
            }
        }
        line.score(
            self.width,
            #[inline(always)]
            |column| weights(hit, &unsettled, &blocked, &Lanes::all(W::ONE << column)),
            #[inline(always)]
            |column, scores| self.new_row[column] = scores,
        );
        line.score(
            rows.len(),
            #[inline(always)]
            |row| weights(hit, &rows[row].unsettled, &rows[row].blocked, &shots.column),
            #[inline(always)]
            |row, scores| self.new_column[row] = scores,
        );
        for (masks, shift) in self.changed.iter_mut().zip([5, 0]) {
            let lines = Lanes::from_fn(|lane| codes[lane] >> shift & S::of(31));
            for (line, mask) in (0..).zip(masks) {
                *mask = Lanes::from_fn(|lane| (!S::ZERO).when(lines[lane] == S::of(line)));
            }
        }
    }

    /// Files the changed lines, and returns the code of the candidate with the highest score, the
    /// first among equals.
    #[inline(always)]
    pub fn best<W: Word>(&mut self, views: &Views<W>) -> Lanes<S> {
        let ([mut highest, mut best], none) = ([Lanes::all(S::ZERO); 2], hidden(S::ZERO));

        let mut open = Lanes::all(W::ZERO);
        for row in views.rows.iter().filter(|_| TUNED) {
            open = Lanes::from_fn(|lane| open[lane] | row.unsettled[lane] & !row.blocked[lane]);
        }
        let factor =
            |lane| self.weights.factor(self.bonus[lane], self.ships[lane], open[lane] != W::ZERO);
        let (lattice, bonus) =
            (self.lattice, if TUNED { Lanes::from_fn(factor) } else { Lanes::default() });
        let rows = self.cells.chunks_exact_mut(self.width).zip(&views.rows).zip(&self.new_column);
        for (number, ((cells, row), &new_down)) in rows.enumerate() {
            let (mut closed, changed_row) = (Lanes::all(S::ZERO), self.changed[0][number]);
            for (column, ([across, down], new_across)) in
                cells.iter_mut().zip(&self.new_row).enumerate()
            {
                // A score may be narrower than a row, so the row comes in parts.
                if column % 16 == 0 {
                    let part = |lane| (row.shot[lane] | row.blocked[lane]) >> column;
                    closed = Lanes::from_fn(|lane| S::of(part(lane).into()));
                }
                let (bit, code) = (S::ONE << (column % 16), Cell::at(column, number).code());
                let (code, changed_column) = (S::of(code.into()), &self.changed[1][column]);
                let (own_factor, lattices) =
                    if TUNED { self.places[number * self.width + column] } else { (1.0, 0) };
                for lane in 0..LANES {
                    let new = [
                        across[lane] ^ (across[lane] ^ new_across[lane]) & changed_row[lane],
                        down[lane] ^ (down[lane] ^ new_down[lane]) & changed_column[lane],
                    ];
                    [across[lane], down[lane]] = new;
                    // Scores start from 1, so that any candidate beats none.
                    let mut score = new[0].plus(new[1]).plus(S::ONE);
                    if TUNED {
                        let factor = if lattice[lane] & lattices != 0 { bonus[lane] } else { 1.0 };
                        score = S::of(scaled(score.into(), factor * own_factor));
                    }
                    let score = score.when(closed[lane] & bit == S::ZERO);
                    best[lane] = best[lane].max(none.replaced(score > highest[lane], code));
                    highest[lane] = highest[lane].max(score);
                }
            }
        }
        best
    }
}

/// The weight of the cell at `bit` of a row.
#[inline(always)]
fn weights<W: Word, S: Word>(
    hit: u32,
    unsettled: &Lanes<W>,
    blocked: &Lanes<W>,
    bit: &Lanes<W>,
) -> Lanes<S> {
    Lanes::from_fn(|lane| {
        let hit = S::of(hit - 1).when(unsettled[lane] & bit[lane] != W::ZERO);
        hit.plus(S::ONE).when(blocked[lane] & bit[lane] == W::ZERO)
    })
}

struct Line<'a, S, const MOST: usize, const TUNED: bool> {
    cap: u32,
    afloat: &'a [[Lanes<S>; 2]; MOST],
    longest: usize,
}

impl<S: Word, const MOST: usize, const TUNED: bool> Line<'_, S, MOST, TUNED> {
    /// Scores a line of `cells`. Ships of one cell add the same to every candidate, so they are
    /// left out.
    #[inline(always)]
    fn score(
        &self,
        cells: usize,
        weight_of: impl Fn(usize) -> Lanes<S>,
        mut write: impl FnMut(usize, Lanes<S>),
    ) {
        let longest = if MOST == MAX_SIDE { self.longest } else { MOST };
        let none = Lanes::all(S::ZERO);
        // By how far back from the last cell: the weight of the run from there, and the sum there.
        let (mut runs, mut sums) = ([none; MOST], [none; MOST]);
        for cell in 0..cells {
            let (weight, mut covering) = (weight_of(cell), none);
            for back in (1..longest).rev() {
                let cap = S::of(if TUNED && back >= 2 || MOST > 5 && back >= 4 {
                    self.cap
                } else {
                    u32::MAX
                });
                let (shorter, [unhit, ships], sum) =
                    (runs[back - 1], &self.afloat[back], sums[back - 1]);
                let run = Lanes::from_fn(|lane| shorter[lane].times(weight[lane]).min(cap));
                covering = Lanes::from_fn(|lane| {
                    let weight = run[lane]
                        .times(ships[lane])
                        .replaced(TUNED && run[lane] == S::ONE, unhit[lane]);
                    covering[lane].plus(weight)
                });
                sums[back] = Lanes::from_fn(|lane| sum[lane].plus(covering[lane]));
                runs[back] = run;
            }
            (runs[0], sums[0]) = (weight, covering);
            if cell + 1 >= longest {
                write(cell + 1 - longest, sums[longest - 1]);
            }
        }
        for (back, &sum) in sums[..longest - 1].iter().enumerate() {
            if back < cells {
                write(cells - 1 - back, sum);
            }
        }
    }
}
