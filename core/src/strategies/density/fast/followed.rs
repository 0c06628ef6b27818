//! The scores round one open hit, for ships of any shape. The plain twin is in `density/shapes.rs`.
//!
//! The berths on a hit look the same wherever it is, so each is one bit, and tables say which of them
//! cover each *place*: a cell by how far it is from the hit in reading order. A cell's score is then a
//! count of bits.

use super::known::{BITS, CellBits, Known, indices};
use crate::base::simd::{filled, hidden};
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Rules, Shape};
use crate::strategies::density::score::Scoring;
use crate::strategies::density::shapes::{level_weights, vital_weight};
use crate::strategies::geometry::orientations;

/// As many as the widest vector holds.
const WORDS: usize = 8;
/// Enough to count all but one of the cells of the largest ship.
const DIGITS: usize = 6;

/// A set of berths on the hit. Each word has berths of one kind.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
struct Berths([u64; WORDS]);

impl Berths {
    #[inline(always)]
    fn union(self, other: Berths) -> Berths {
        Berths(filled(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    fn intersection(self, other: Berths) -> Berths {
        Berths(filled(|word| self.0[word] & other.0[word]))
    }

    /// Those in one and not in both.
    #[inline(always)]
    fn either(self, other: Berths) -> Berths {
        Berths(filled(|word| self.0[word] ^ other.0[word]))
    }

    #[inline(always)]
    fn without(self, other: Berths) -> Berths {
        Berths(filled(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Berths::default()
    }
}

/// A berth, and the cell of it that was hit.
type Struck = (Berth, Cell);

/// One word of some sets of places.
#[derive(Clone, Copy, Default)]
struct Places {
    /// Those that some berth covers, but for the hit's own. The others are within it.
    in_reach: u64,
    blocked: u64,
    other_hits: u64,
    targets: u64,
}

/// One set's worth of the berths on a hit.
struct Table {
    /// For each word in use: the index of its kind, the shape, and the weight of one ship's berth.
    kinds: Vec<(usize, Shape, u32)>,
    /// For each cell of the board, those that are on the board if the hit is there.
    on_board: Vec<Berths>,
    /// For each place, those that cover it, and those for which it is vital.
    covering: Vec<Berths>,
    vital: Vec<Berths>,
    /// Those of the ships afloat, and the weight of a berth in each word.
    afloat: Berths,
    weights: [u32; WORDS],
    /// Those that count, and for each berth the number of other open hits that it covers, a binary digit
    /// to a set.
    counted: Berths,
    other_hits: [Berths; DIGITS],
    /// Those that count and cover as many hits as any in all the tables, and those with one fewer.
    levels: [Berths; 2],
}

impl Table {
    /// Each of the `words` has a kind's index and some of its berths. The hit is at place `reach`.
    fn new(
        rules: &Rules,
        scoring: &Scoring,
        reach: usize,
        words: &[(usize, Vec<Struck>)],
    ) -> Table {
        let (board, none) = (rules.board(), Berths::default());
        let mut table = Table {
            kinds: Vec::new(),
            on_board: vec![none; board.area()],
            covering: vec![none; 2 * reach + 1],
            vital: vec![none; 2 * reach + 1],
            afloat: none,
            weights: [0; WORDS],
            counted: none,
            other_hits: [none; DIGITS],
            levels: [none; 2],
        };
        for (word, (kind, berths)) in words.iter().enumerate() {
            let shape = rules.fleet().kinds()[*kind].0;
            table.kinds.push((*kind, shape, scoring.shape(shape)[1]));
            for (bit, &(berth, hit)) in berths.iter().enumerate() {
                let add_to = |berths: &mut Berths| berths.0[word] |= 1 << bit;
                let place = |cell| reach + board.index(cell) - board.index(hit);
                berth.iter().for_each(|cell| add_to(&mut table.covering[place(cell)]));
                berth.vital().for_each(|cell| add_to(&mut table.vital[place(cell)]));
                let corner = berth.far_corner();
                let columns = hit.column()..hit.column() + board.width() - corner.column();
                let rows = hit.row()..hit.row() + board.height() - corner.row();
                for cell in Grid::block(columns, rows) {
                    add_to(&mut table.on_board[board.index(cell)]);
                }
            }
        }
        table
    }

    /// Finds the berths that count, and gives the most other open hits that one covers.
    #[inline(always)]
    fn select(&mut self, hit: usize, places: &[Places]) -> Option<usize> {
        let [mut blocked, mut useful] = [Berths::default(); 2];
        let mut digits = [Berths::default(); DIGITS];
        for (number, word) in places.iter().enumerate() {
            for place in indices(word.blocked, number) {
                blocked = blocked.union(self.covering[place]);
            }
            for place in indices(word.targets, number) {
                useful = useful.union(self.vital[place]);
            }
            for place in indices(word.other_hits, number) {
                let mut carry = self.covering[place];
                for digit in &mut digits {
                    (*digit, carry) = (digit.either(carry), digit.intersection(carry));
                }
            }
        }
        let possible = self.on_board[hit].intersection(self.afloat).without(blocked);
        (self.counted, self.other_hits) = (possible.intersection(useful), digits);
        let (mut leading, mut most) = (self.counted, 0);
        for (power, digit) in digits.iter().enumerate().rev() {
            if leading.intersection(*digit).any() {
                leading = leading.intersection(*digit);
                most |= 1 << power;
            }
        }
        leading.any().then_some(most)
    }

    /// Those that count and cover just so many other `hits`.
    #[inline(always)]
    fn with_other_hits(&self, hits: usize) -> Berths {
        let mut berths = self.counted;
        for (power, digit) in self.other_hits.iter().enumerate() {
            // Unless it is hidden, the compiler takes the digits side by side, which is far slower.
            let wanted = Berths([hidden((hits as u64 >> power & 1).wrapping_neg()); WORDS]);
            berths = berths.without(digit.either(wanted));
        }
        berths
    }

    /// The weight of the `berths` that count, with a factor for each of the levels.
    #[inline(always)]
    fn weight_of(&self, berths: Berths, factors: [u32; 2]) -> u32 {
        let (top, next) =
            (self.levels[0].intersection(berths), self.levels[1].intersection(berths));
        let mut sum = 0;
        for word in 0..WORDS {
            let count =
                factors[0] * top.0[word].count_ones() + factors[1] * next.0[word].count_ones();
            sum += self.weights[word] * count;
        }
        sum
    }
}

pub(super) struct Follower {
    /// The place of the hit, which is as far as any two cells of a berth are apart.
    reach: usize,
    tables: Vec<Table>,
    places: Vec<Places>,
    /// For [`Table::levels`].
    factors: [u32; 2],
    vital_weight: u32,
}

impl Follower {
    pub fn new(rules: &Rules, scoring: &Scoring) -> Follower {
        let (board, mut reach, mut words) = (rules.board(), 0, Vec::new());
        for (kind, &(shape, _)) in rules.fleet().kinds().iter().enumerate() {
            let mut berths: Vec<Struck> = Vec::new();
            for berth in orientations(shape, board) {
                reach = reach.max(board.index(berth.last()) - board.index(berth.first()));
                berths.extend(berth.iter().map(|cell| (berth, cell)));
            }
            words.extend(berths.chunks(BITS).map(|word| (kind, word.to_vec())));
        }
        let tables: Vec<_> =
            words.chunks(WORDS).map(|words| Table::new(rules, scoring, reach, words)).collect();
        let mut places = vec![Places::default(); (2 * reach + 1).div_ceil(BITS)];
        for place in (0..=2 * reach).filter(|&place| place != reach) {
            let is_covered = tables.iter().any(|table| table.covering[place].any());
            places[place / BITS].in_reach |= u64::from(is_covered) << (place % BITS);
        }

        Follower {
            reach,
            tables,
            places,
            factors: level_weights(rules, scoring.hit),
            vital_weight: vital_weight(rules),
        }
    }

    /// From now on it counts the ships afloat in `view`, or just those of a `shape`.
    pub fn count_ships(&mut self, view: &View, shape: Option<Shape>) {
        for table in &mut self.tables {
            for (word, &(kind, its_shape, weight)) in table.kinds.iter().enumerate() {
                let ships = view.afloat_by_kind()[kind];
                let is_counted = (ships > 0) & shape.is_none_or(|shape| shape == its_shape);
                table.afloat.0[word] = if is_counted { !0 } else { 0 };
                table.weights[word] = weight * u32::from(ships);
            }
        }
    }

    /// Follows the hit that has this index, with berths that avoid the `blocked` cells. It hands `each`
    /// the index and the score of the targets within reach, unless no berth counts.
    #[inline(always)]
    pub fn score(
        &mut self,
        hit: usize,
        known: &Known,
        blocked: &CellBits,
        mut each: impl FnMut(usize, u32),
    ) {
        for (number, word) in self.places.iter_mut().enumerate() {
            let (index, reach) = (hit + number * BITS, self.reach);
            word.blocked = word.in_reach & blocked.word_at(index, reach);
            word.other_hits = word.in_reach & known.open_hits.word_at(index, reach);
            word.targets = word.in_reach
                & known.near_hits.word_at(index, reach)
                & known.candidates.word_at(index, reach);
        }
        let mut most = None;
        for table in &mut self.tables {
            most = most.max(table.select(hit, &self.places));
        }
        let Some(most) = most else { return };
        for table in &mut self.tables {
            // One fewer than none has every digit set, which no berth then has.
            table.levels =
                [table.with_other_hits(most), table.with_other_hits(most.wrapping_sub(1))];
        }
        for (number, word) in self.places.iter().enumerate() {
            for place in indices(word.targets, number) {
                let mut score = 0;
                for table in &self.tables {
                    score += table.weight_of(table.covering[place], self.factors);
                    if self.vital_weight > 1 {
                        score += (self.vital_weight - 1)
                            * table.weight_of(table.vital[place], self.factors);
                    }
                }
                each(hit + place - self.reach, score);
            }
        }
    }
}
