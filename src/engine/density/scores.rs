//! The density of every cell, for a game in each lane.
//!
//! A berth's weight is the product of its cells' weights (0 if blocked), so along a line the
//! berths that end at one cell take one multiplication each, from those that ended at the cell
//! before. Each weight is handed back to the berth's cells through a short queue of sums.

use super::views::Views;
use crate::base::cell::MAX_SIDE;
use crate::base::simd::{LANES, Lanes, Word};
use crate::engine::ships::Shots;
use crate::scoring::density::{HIT_WEIGHT, MAX_WEIGHT};
use crate::{Cell, Rules};

/// Whether `u16` holds the score of any unshot cell. Other scores may wrap around.
pub(super) fn fit_16_bits(rules: &Rules) -> bool {
    let heaviest = |length: usize| HIT_WEIGHT.saturating_pow(length as u32 - 1).min(MAX_WEIGHT);
    let most: u32 = rules.fleet().lengths().iter().map(|&n| 2 * n as u32 * heaviest(n)).sum();
    most < u16::MAX.into()
}

/// No ship is longer than `MOST`. With a small bound known, the queue stays in registers.
pub(super) struct Scores<S: Word, const MOST: usize> {
    width: usize,
    longest: usize,
    /// The number of ships afloat, by length less one.
    afloat: [Lanes<S>; MOST],
    /// For each cell in reading order, the scores from its row and from its column.
    cells: Vec<[Lanes<S>; 2]>,
    /// The row and the column of the last shot, with their new scores.
    changed: [Lanes<S>; 2],
    new_row: Vec<Lanes<S>>,
    new_column: Vec<Lanes<S>>,
}

impl<S: Word, const MOST: usize> Scores<S, MOST> {
    pub fn new(rules: &Rules) -> Self {
        let (board, none) = (rules.board(), Lanes::default());
        Scores {
            width: board.width(),
            longest: rules.fleet().longest(),
            afloat: [none; MOST],
            cells: vec![[none; 2]; board.area()],
            changed: [none; 2],
            new_row: vec![none; board.width()],
            new_column: vec![none; board.height()],
        }
    }

    /// Scores every line.
    #[inline(always)]
    pub fn renew<W: Word>(&mut self, views: &Views<W>) {
        for (own, afloat) in self.afloat.iter_mut().zip(&views.afloat) {
            *own = Lanes::from_fn(|lane| S::of(afloat[lane].into()));
        }
        let (width, rows) = (self.width, &views.rows[..]);
        let line = Line { afloat: &self.afloat, longest: self.longest };
        for (row, cells) in rows.iter().zip(self.cells.chunks_exact_mut(width)) {
            line.score(
                width,
                #[inline(always)]
                |column| weights(&row.unsettled, &row.blocked, &Lanes::all(W::ONE << column)),
                #[inline(always)]
                |column, scores| cells[column][0] = scores,
            );
        }
        for column in 0..width {
            let bit = Lanes::all(W::ONE << column);
            line.score(
                rows.len(),
                #[inline(always)]
                |row| weights(&rows[row].unsettled, &rows[row].blocked, &bit),
                #[inline(always)]
                |row, scores| self.cells[row * width + column][1] = scores,
            );
        }
        self.changed = [Lanes::all(!S::ZERO); 2];
    }

    /// Scores the row and the column of each shot, which is enough where no other cell changed.
    #[inline(always)]
    pub fn update<W: Word>(&mut self, views: &Views<W>, shots: &Shots<W>, codes: &Lanes<S>) {
        let (rows, line) = (&views.rows[..], Line { afloat: &self.afloat, longest: self.longest });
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
            |column| weights(&unsettled, &blocked, &Lanes::all(W::ONE << column)),
            #[inline(always)]
            |column, scores| self.new_row[column] = scores,
        );
        line.score(
            rows.len(),
            #[inline(always)]
            |row| weights(&rows[row].unsettled, &rows[row].blocked, &shots.column),
            #[inline(always)]
            |row, scores| self.new_column[row] = scores,
        );
        self.changed[0] = Lanes::from_fn(|lane| codes[lane] >> 5);
        self.changed[1] = Lanes::from_fn(|lane| codes[lane] & S::of(31));
    }

    /// Files the changed lines, and returns the code of the candidate with the highest score, the
    /// first among equals.
    #[inline(always)]
    pub fn best<W: Word>(&mut self, views: &Views<W>) -> Lanes<S> {
        let [mut highest, mut best] = [Lanes::all(S::ZERO); 2];
        let [changed_row, changed_column] = self.changed;
        let rows = self.cells.chunks_exact_mut(self.width).zip(&views.rows).zip(&self.new_column);
        for (number, ((cells, row), &new_down)) in rows.enumerate() {
            let mut closed = Lanes::all(S::ZERO);
            for (column, ([across, down], new_across)) in
                cells.iter_mut().zip(&self.new_row).enumerate()
            {
                // A score may be narrower than a row, so the row comes in parts.
                if column % 16 == 0 {
                    let part = |lane| (row.shot[lane] | row.blocked[lane]) >> column;
                    closed = Lanes::from_fn(|lane| S::of(part(lane).into()));
                }
                let (bit, code) = (S::ONE << (column % 16), Cell::at(column, number).code());
                let place = [number as u32, column as u32, code.into()].map(S::of);
                for lane in 0..LANES {
                    let new = [
                        across[lane].replaced(changed_row[lane] == place[0], new_across[lane]),
                        down[lane].replaced(changed_column[lane] == place[1], new_down[lane]),
                    ];
                    [across[lane], down[lane]] = new;
                    // Scores start from 1, so that any candidate beats none.
                    let score =
                        new[0].plus(new[1]).plus(S::ONE).when(closed[lane] & bit == S::ZERO);
                    best[lane] = best[lane].replaced(score > highest[lane], place[2]);
                    highest[lane] = highest[lane].max(score);
                }
            }
        }
        best
    }
}

/// The weight of the cell at `bit` of a row.
#[inline(always)]
fn weights<W: Word, S: Word>(unsettled: &Lanes<W>, blocked: &Lanes<W>, bit: &Lanes<W>) -> Lanes<S> {
    Lanes::from_fn(|lane| {
        let hit = S::of(HIT_WEIGHT - 1).when(unsettled[lane] & bit[lane] != W::ZERO);
        hit.plus(S::ONE).when(blocked[lane] & bit[lane] == W::ZERO)
    })
}

struct Line<'a, S, const MOST: usize> {
    afloat: &'a [Lanes<S>; MOST],
    longest: usize,
}

impl<S: Word, const MOST: usize> Line<'_, S, MOST> {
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
                let cap = S::of(if MOST > 5 && back >= 4 { MAX_WEIGHT } else { u32::MAX });
                let (shorter, ships, sum) = (runs[back - 1], &self.afloat[back], sums[back - 1]);
                let run = Lanes::from_fn(|lane| shorter[lane].times(weight[lane]).min(cap));
                covering = Lanes::from_fn(|lane| covering[lane].plus(run[lane].times(ships[lane])));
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
