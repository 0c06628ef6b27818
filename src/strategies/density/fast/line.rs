//! The berths along one row or column, for a game in each lane.
//!
//! A berth's weight is the product of its cells' weights (0 if blocked), so along a line the
//! berths that end at one cell take one multiplication each, from those that ended at the cell
//! before. Each weight is handed back to the berth's cells through a short queue of sums.

use super::views::ViewRow;
use crate::base::simd::{LANES, Lanes, Simd, Word, filled};
use crate::rules::Rules;
use crate::rules::cell::MAX_SIDE;
use crate::strategies::density::score::Weights;

/// The lanes of 16 bits in one AVX2 register.
const STRIP: usize = 16;

/// Where the values of a line go: `count` of `cells`, `step` apart.
pub(super) struct LineCells<'a, S> {
    pub cells: &'a mut [Lanes<S>],
    pub step: usize,
    pub count: usize,
}

/// No ship is longer than `LONGEST`. With a small bound known, the queue stays in registers.
///
/// A line is given as `place(cell, lane)`: the row that the cell is in, and its bit there.
pub(super) struct LineScorer<S, const LONGEST: usize, const TUNED: bool> {
    /// The weight of the ships afloat, by length less one: off the open hits, and on them.
    pub afloat: [[Lanes<S>; 2]; LONGEST],
    hit: u32,
    cap: u32,
    longest: usize,
    /// Below AVX-512, the registers hold the queue of only some lanes at a time.
    in_strips: bool,
}

impl<S: Word, const LONGEST: usize, const TUNED: bool> LineScorer<S, LONGEST, TUNED> {
    pub fn new(rules: &Rules, weights: &Weights, simd: Simd) -> Self {
        LineScorer {
            afloat: [[Lanes::default(); 2]; LONGEST],
            hit: weights.hit,
            cap: weights.cap(),
            longest: rules.fleet().longest(),
            in_strips: !simd.is_avx512(),
        }
    }

    /// Scores a line. Each cell of `output` becomes `join(cell, lane, old value, score)`.
    #[inline(always)]
    pub fn score<'a, W: Word>(
        &self,
        output: LineCells<S>,
        place: impl Fn(usize, usize) -> (&'a ViewRow<W>, W),
        join: impl Fn(usize, usize, S, S) -> S,
    ) {
        self.add_up(
            output,
            #[inline(always)]
            |cell, lane| self.weight(place(cell, lane), lane),
            #[inline(always)]
            |_, lane, back, run| self.berth_score(lane, back, run),
            join,
        );
    }

    /// What the shot at index `at` of a line has added to the scores of its unshot cells. Only the
    /// berths through it count.
    #[inline(always)]
    pub fn gains<'a, W: Word>(
        &self,
        gains: &mut [Lanes<S>],
        at: &Lanes<S>,
        hit: &Lanes<W>,
        place: impl Fn(usize, usize) -> (&'a ViewRow<W>, W),
    ) {
        let new_weight = Lanes::from_fn(|lane| S::of(self.hit()).when(hit[lane] != W::ZERO));
        self.add_up(
            LineCells { count: gains.len(), cells: gains, step: 1 },
            #[inline(always)]
            |cell, lane| {
                let is_shot = at[lane] == S::of(cell as u32);
                self.weight(place(cell, lane), lane).replaced(is_shot, S::ONE)
            },
            #[inline(always)]
            |cell, lane, back, old| {
                let new = self.capped(back, old.times(new_weight[lane]));
                let is_through = S::of(cell as u32).minus(at[lane]) <= S::of(back as u32);
                self.berth_score(lane, back, new)
                    .minus(self.berth_score(lane, back, old))
                    .when(is_through)
            },
            #[inline(always)]
            |cell, lane, _, gain| {
                let (row, bit) = place(cell, lane);
                gain.when(row.shot[lane] & bit == W::ZERO)
            },
        );
    }

    /// Joins to each cell the sum of `value(last cell, lane, length less one, weight)` over its
    /// berths. Ships of one cell add the same to every candidate, so they are left out.
    #[inline(always)]
    fn add_up(
        &self,
        output: LineCells<S>,
        weight_of: impl Fn(usize, usize) -> S,
        value: impl Fn(usize, usize, usize, S) -> S,
        join: impl Fn(usize, usize, S, S) -> S,
    ) {
        // Scores of 32 bits measure slower in strips.
        if size_of::<S>() == 2 && self.in_strips {
            self.add_up_by::<STRIP>(output, weight_of, value, join);
        } else {
            self.add_up_by::<LANES>(output, weight_of, value, join);
        }
    }

    /// As [`LineScorer::add_up`], for `N` lanes at a time.
    #[inline(always)]
    fn add_up_by<const N: usize>(
        &self,
        mut output: LineCells<S>,
        weight_of: impl Fn(usize, usize) -> S,
        value: impl Fn(usize, usize, usize, S) -> S,
        join: impl Fn(usize, usize, S, S) -> S,
    ) {
        // The `min` proves `back` in range. A check inside a loop over lanes would make it scalar.
        let longest = if LONGEST == MAX_SIDE { self.longest.min(LONGEST) } else { LONGEST };
        let none = [S::ZERO; N];
        for strip in 0..LANES / N {
            let first = strip * N;
            // By how far back from the last cell: the weight of the run from there, and the sum there.
            let (mut runs, mut sums) = ([none; LONGEST], [none; LONGEST]);
            for cell in 0..output.count {
                let weight: [S; N] = filled(
                    #[inline(always)]
                    |i| weight_of(cell, first + i),
                );
                let mut covering = none;
                for back in (1..longest).rev() {
                    let (shorter, sum) = (runs[back - 1], sums[back - 1]);
                    let run = filled(|i| self.capped(back, shorter[i].times(weight[i])));
                    covering = filled(
                        #[inline(always)]
                        |i| covering[i].plus(value(cell, first + i, back, run[i])),
                    );
                    (runs[back], sums[back]) = (run, filled(|i| sum[i].plus(covering[i])));
                }
                (runs[0], sums[0]) = (weight, covering);
                if cell + 1 >= longest {
                    output.write(cell + 1 - longest, strip, sums[longest - 1], &join);
                }
            }
            for (back, &sum) in sums[..longest - 1].iter().enumerate() {
                if back < output.count {
                    output.write(output.count - 1 - back, strip, sum, &join);
                }
            }
        }
    }

    /// Of a cell: 0 if it is blocked, that of a hit if it is unsettled, and otherwise 1.
    #[inline(always)]
    fn weight<W: Word>(&self, (row, bit): (&ViewRow<W>, W), lane: usize) -> S {
        let hit = S::of(self.hit() - 1).when(row.unsettled[lane] & bit != W::ZERO);
        hit.plus(S::ONE).when(row.blocked[lane] & bit == W::ZERO)
    }

    #[inline(always)]
    fn hit(&self) -> u32 {
        if TUNED { self.hit } else { Weights::PLAIN.hit }
    }

    /// The cap is skipped where no berth with an unshot cell can pass it.
    #[inline(always)]
    fn capped(&self, back: usize, run: S) -> S {
        let can_pass = TUNED && back >= 2 || LONGEST > 5 && back >= 4;
        run.min(S::of(if can_pass { self.cap } else { u32::MAX }))
    }

    /// What a berth of this weight adds to a score.
    #[inline(always)]
    fn berth_score(&self, lane: usize, back: usize, run: S) -> S {
        let [off_hits, on_hits] = &self.afloat[back];
        run.times(on_hits[lane]).replaced(TUNED && run == S::ONE, off_hits[lane])
    }
}

impl<S: Word> LineCells<'_, S> {
    #[inline(always)]
    fn write<const N: usize>(
        &mut self,
        cell: usize,
        strip: usize,
        sums: [S; N],
        join: &impl Fn(usize, usize, S, S) -> S,
    ) {
        let own = &mut self.cells[cell * self.step].0.as_chunks_mut::<N>().0[strip];
        let old = *own;
        *own = filled(
            #[inline(always)]
            |i| join(cell, strip * N + i, old[i], sums[i]),
        );
    }
}
