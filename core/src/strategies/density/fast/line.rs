//! The berths along one row or column, for a game in each lane.
//!
//! A berth's weight is the product of its cells' weights, so the berths that start at one cell take
//! one multiplication each. For ships of the usual lengths, the work on a lane is written out
//! without a loop, and the compiler makes vectors of the one loop over the lanes.

use crate::base::simd::{LANES, Lanes, Simd, Word};
use crate::rules::Rules;
use crate::rules::cell::MAX_SIDE;
use crate::strategies::density::score::{MOST_FOR_HITS, Scoring};

/// This many cells at the end of a line are scored in one go. A shorter line is padded.
const TAIL: usize = 10;
/// Enough for the weight of a cell, which is at most 40.
const CELL_BITS: u32 = 7;
/// Enough for the weight on the open hits of 64 ships, which is at most 100 each.
const SHIP_BITS: u32 = 15;

/// One line of every board, and what is needed to score it. Beyond its cells, the arrays are working space.
pub(super) struct Line<'a, S> {
    pub cells: usize,
    /// Of each cell: 0 if it is blocked, that of a hit if it is unsettled, and otherwise 1.
    pub weights: &'a mut [Lanes<S>; MAX_SIDE],
    /// For each cell, the sum over its berths.
    pub sums: &'a mut [Lanes<S>; MAX_SIDE],
    pub ships: &'a ShipWeights<S>,
}

/// The weight of the ships afloat, by length less one: off the open hits, and on them.
pub(super) type ShipWeights<S> = [[Lanes<S>; 2]; MAX_SIDE];

/// The last shot in each lane, which is in the line.
pub(super) struct LineShot<'a, S> {
    /// Its index in the line.
    pub at: &'a Lanes<S>,
    /// The weight that its cell has now.
    pub weight: &'a Lanes<S>,
}

/// Fills in the sums of a line. Ships of one cell add the same to every
/// candidate, so they are left out.
pub(super) trait LineScorer<S> {
    /// The sums are the scores.
    fn score(&self, line: &mut Line<S>);

    /// The sums are what `shot` has added to the scores. Its cell must still have a weight of 1.
    fn gains(&self, line: &mut Line<S>, shot: LineShot<S>);
}

/// A scorer for ships of up to `LONGEST` cells. Unless it is `TUNED`, a hit has a plain weight, and a ship
/// has the same weight on the open hits as off them.
pub(super) fn scorer<S: Word, const LONGEST: usize, const TUNED: bool>(
    rules: &Rules,
    weights: &Scoring,
    simd: Simd,
) -> Box<dyn LineScorer<S>> {
    let longest = rules.fleet().longest();
    Box::new(BerthScorer::<LONGEST, TUNED> { simd, cap: weights.cap(), longest })
}

#[derive(Clone, Copy)]
struct BerthScorer<const LONGEST: usize, const TUNED: bool> {
    simd: Simd,
    cap: u32,
    longest: usize,
}

/// One berth of a line, in one lane.
#[derive(Clone, Copy)]
struct LaneBerth<S> {
    lane: usize,
    /// Its length less one.
    reach: usize,
    weight: S,
    /// Whether it ends no sooner than the shot, if there is one.
    reaches_shot: bool,
}

impl<S: Word, const LONGEST: usize, const TUNED: bool> LineScorer<S>
    for BerthScorer<LONGEST, TUNED>
{
    fn score(&self, line: &mut Line<S>) {
        let scorer = *self;
        self.simd.run(
            #[inline(always)]
            move || {
                let Line { cells, ref mut weights, ref mut sums, ships } = *line;
                scorer.add_up(
                    weights,
                    sums,
                    cells,
                    None,
                    #[inline(always)]
                    |berth| Self::value(ships, berth),
                )
            },
        );
    }

    fn gains(&self, line: &mut Line<S>, shot: LineShot<S>) {
        let scorer = *self;
        self.simd.run(
            #[inline(always)]
            move || {
                let Line { cells, ref mut weights, ref mut sums, ships } = *line;
                scorer.add_up(
                    weights,
                    sums,
                    cells,
                    Some(shot.at),
                    #[inline(always)]
                    |berth| scorer.gain(ships, berth, shot.weight),
                );
            },
        );
    }
}

impl<const LONGEST: usize, const TUNED: bool> BerthScorer<LONGEST, TUNED> {
    /// Whether a berth's value is in proportion to the weight of each of its cells. Then a shot
    /// changes all the berths through it by one factor.
    const IS_LINEAR: bool = !TUNED && LONGEST <= 5;

    /// What `berth` adds to the score of each of its cells.
    #[inline(always)]
    fn value<S: Word>(ships: &ShipWeights<S>, berth: LaneBerth<S>) -> S {
        let [off_hits, on_hits] = &ships[berth.reach];
        let value = berth.weight.times(within_bits(SHIP_BITS, on_hits[berth.lane]));
        value.replaced(TUNED && berth.weight == S::ONE, off_hits[berth.lane])
    }

    /// What a shot adds to the value of `berth`, which starts no later. The shot's cell now has the
    /// weight in `shot`.
    #[inline(always)]
    fn gain<S: Word>(self, ships: &ShipWeights<S>, berth: LaneBerth<S>, shot: &Lanes<S>) -> S {
        let LaneBerth { lane, reach, weight, reaches_shot } = berth;
        if Self::IS_LINEAR {
            let factor = ships[reach][1][lane].times(shot[lane].minus(S::ONE));
            return weight.times(factor).when(reaches_shot);
        }
        let weight = self.capped(reach, weight.times(within_bits(CELL_BITS, shot[lane])));
        let new = Self::value(ships, LaneBerth { weight, ..berth });
        new.minus(Self::value(ships, berth)).when(reaches_shot)
    }

    /// The cap is skipped where no berth with an unshot cell can pass it.
    #[inline(always)]
    fn capped<S: Word>(self, reach: usize, weight: S) -> S {
        let can_pass = TUNED && reach >= 2 || LONGEST > 5 && reach >= 4;
        // Four hits are the most in such a berth of five cells, so there the cap can be a constant.
        let cap = if LONGEST <= 5 { MOST_FOR_HITS } else { self.cap };
        weight.min(S::of(if can_pass { cap } else { u32::MAX }))
    }

    /// Gives each cell the sum of `value` over its berths. It leaves out those that start after a `shot`.
    #[inline(always)]
    fn add_up<S: Word>(
        self,
        weights: &mut [Lanes<S>; MAX_SIDE],
        sums: &mut [Lanes<S>; MAX_SIDE],
        count: usize,
        shot: Option<&Lanes<S>>,
        value: impl Fn(LaneBerth<S>) -> S,
    ) {
        let count = count.min(MAX_SIDE);
        if const { LONGEST >= TAIL } {
            return self.add_up_long_ships(&weights[..count], &mut sums[..count], shot, value);
        }
        let tail = count.saturating_sub(TAIL).next_multiple_of(2);
        if count < tail + TAIL {
            weights[count..tail + TAIL].fill(Lanes::default());
        }
        self.add_up_tail(&weights[tail..], &mut sums[tail..], counted_from(tail, shot), &value);
        if tail == 0 {
            return;
        }
        let mut added = [Lanes::default(); TAIL];
        for first in (0..tail / 2).rev().map(|pair| 2 * pair) {
            let shot = counted_from(first, shot);
            self.add_pair(&weights[first..], &mut sums[first..], shot, &value, &mut added);
        }
    }

    /// Writes the sums of the berths within the tail. Both slices start at its first cell, and the `shot`
    /// is counted from there.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "`lane` is the inner index")]
    fn add_up_tail<S: Word>(
        self,
        weights: &[Lanes<S>],
        sums: &mut [Lanes<S>],
        shot: Option<Lanes<S>>,
        value: &impl Fn(LaneBerth<S>) -> S,
    ) {
        // A check of bounds inside the loop over lanes would make it scalar.
        let (weights, sums) = (&weights[..TAIL], &mut sums[..TAIL]);
        for lane in 0..LANES {
            let mut lane_sums = [S::ZERO; TAIL];
            for_each_in_tail(
                #[inline(always)]
                |first| self.add_berths(weights, lane, first, &shot, &mut lane_sums, value),
            );
            for at in 0..TAIL {
                sums[at][lane] = lane_sums[at];
            }
        }
    }

    /// The same for the berths that start at the first two cells, once those that start later are in.
    /// They pass through `added`: the compiler makes no vectors of a loop that adds to `sums` directly.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "`lane` is the inner index")]
    fn add_pair<S: Word>(
        self,
        weights: &[Lanes<S>],
        sums: &mut [Lanes<S>],
        shot: Option<Lanes<S>>,
        value: &impl Fn(LaneBerth<S>) -> S,
        added: &mut [Lanes<S>; TAIL],
    ) {
        let (weights, sums) = (&weights[..LONGEST + 1], &mut sums[..LONGEST + 1]);
        for lane in 0..LANES {
            let mut lane_sums = [S::ZERO; TAIL];
            self.add_berths(weights, lane, 0, &shot, &mut lane_sums, value);
            self.add_berths(weights, lane, 1, &shot, &mut lane_sums, value);
            for at in 0..LONGEST + 1 {
                added[at][lane] = lane_sums[at];
            }
        }
        (sums[0], sums[1]) = (added[0], added[1]);
        for at in 2..LONGEST + 1 {
            sums[at] = Lanes::from_fn(|lane| sums[at][lane].plus(added[at][lane]));
        }
    }

    /// Adds to `sums` the berths that start at `first` and fit.
    #[inline(always)]
    fn add_berths<S: Word>(
        self,
        weights: &[Lanes<S>],
        lane: usize,
        first: usize,
        shot: &Option<Lanes<S>>,
        sums: &mut [S],
        value: &impl Fn(LaneBerth<S>) -> S,
    ) {
        let (weights, sums) = (&weights[first..], &mut sums[first..]);
        // Each comparison then serves all the berths that start or end at one cell.
        let is_past =
            |cell: usize| shot.as_ref().map(|at| is_greater(S::of(cell as u32), at[lane]));
        let mut values = [S::ZERO; LONGEST];
        let mut weight =
            within_bits(CELL_BITS, weights[0][lane]).when(is_past(first) != Some(true));
        for reach in 1..LONGEST {
            if reach < sums.len() {
                let next = within_bits(CELL_BITS, weights[reach][lane]);
                weight = self.capped(reach, weight.times(next));
                let reaches_shot = is_past(first + reach + 1) == Some(true);
                values[reach] = value(LaneBerth { lane, reach, weight, reaches_shot });
            }
        }
        // A cell is covered by the berths that reach it or further.
        let mut covering = S::ZERO;
        for reach in (0..LONGEST).rev() {
            if reach < sums.len() {
                covering = covering.plus(values[reach]);
                sums[reach] = sums[reach].plus(covering);
            }
        }
    }

    /// As [`BerthScorer::add_berths`] from every cell, with the loops over the lanes inside.
    #[inline(always)]
    fn add_up_long_ships<S: Word>(
        self,
        weights: &[Lanes<S>],
        sums: &mut [Lanes<S>],
        shot: Option<&Lanes<S>>,
        value: impl Fn(LaneBerth<S>) -> S,
    ) {
        sums.fill(Lanes::default());
        let mut values = [Lanes::default(); LONGEST];
        for first in 0..weights.len() {
            // The bound on `reach` spares a check inside the loop over lanes, which would make it scalar.
            let room = (weights.len() - first).min(self.longest).min(LONGEST);
            let (mut product, shot) = (weights[first], counted_from(first, shot));
            for reach in 1..room {
                let last = &weights[first + reach];
                for lane in 0..LANES {
                    let weight = self.capped(reach, product[lane].times(last[lane]));
                    product[lane] = weight;
                    // A shot before the berth wraps around, and so is out of reach too.
                    let reaches_shot =
                        shot.as_ref().is_some_and(|at| at[lane] <= S::of(reach as u32));
                    values[reach][lane] = value(LaneBerth { lane, reach, weight, reaches_shot });
                }
            }
            let mut covering = Lanes::all(S::ZERO);
            for (sum, values) in sums[first..].iter_mut().zip(&values[..room]).rev() {
                for lane in 0..LANES {
                    covering[lane] = covering[lane].plus(values[lane]);
                    sum[lane] = sum[lane].plus(covering[lane]);
                }
            }
        }
    }
}

/// The place of each `shot` in its line, counted from the cell `first`.
#[inline(always)]
fn counted_from<S: Word>(first: usize, shot: Option<&Lanes<S>>) -> Option<Lanes<S>> {
    let shot = shot?;
    Some(Lanes::from_fn(|lane| shot[lane].minus(S::of(first as u32))))
}

/// `value`, which has at most these `bits`. Where the compiler can see that two words of 32 bits hold
/// only 15 each, it multiplies them at half the cost.
#[inline(always)]
fn within_bits<S: Word>(bits: u32, value: S) -> S {
    if size_of::<S>() == 4 { value & S::of((1 << bits) - 1) } else { value }
}

/// Compares words whose top bits are signs.
#[inline(always)]
pub(super) fn is_greater<S: Word>(word: S, other: S) -> bool {
    let (word, other): (u32, u32) = (word.into(), other.into());
    if size_of::<S>() == 2 { word as i16 > other as i16 } else { word as i32 > other as i32 }
}

/// The compiler would not unroll a loop of this size by itself.
#[inline(always)]
fn for_each_in_tail(mut work: impl FnMut(usize)) {
    work(0);
    work(1);
    work(2);
    work(3);
    work(4);
    work(5);
    work(6);
    work(7);
    work(8);
    work(TAIL - 1);
}
