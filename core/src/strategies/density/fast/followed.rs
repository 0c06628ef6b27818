//! The scores round one open hit, for ships of any shape. The plain twin is in `density/shapes.rs`.
//!
//! The berths on a hit look the same wherever it is, so each is one bit, and tables say which of them
//! cover each place in a window round the hit. A cell's score is then a count of bits.

use crate::base::simd::{Simd, filled};
use crate::game::view::View;
use crate::rules::cell::Cell;
use crate::rules::grid::Grid;
use crate::rules::{Berth, Board, Rules, Shape};
use crate::strategies::density::score::Scoring;
use crate::strategies::density::shapes::{Wound, level_weights, vital_weight};
use crate::strategies::geometry::orientations;

/// As many as the widest vector holds.
const WORDS: usize = 8;
const BITS: usize = u64::BITS as usize;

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

    #[inline(always)]
    fn without(self, other: Berths) -> Berths {
        Berths(filled(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }
}

/// The square round a hit that its ship lies within. A set of its *places* is some words, each with as
/// many whole rows as fit.
#[derive(Clone, Copy)]
struct Window {
    /// From the hit to each side.
    reach: usize,
    side: usize,
    rows_per_word: usize,
}

impl Window {
    fn new(reach: usize) -> Window {
        let side = 2 * reach + 1;
        Window { reach, side, rows_per_word: BITS / side }
    }

    fn words(self) -> usize {
        self.side.div_ceil(self.rows_per_word)
    }

    /// The place of `cell` in the window round `hit`.
    fn place(self, cell: Cell, hit: Cell) -> usize {
        let row = self.reach + cell.row() - hit.row();
        let column = self.reach + cell.column() - hit.column();
        row / self.rows_per_word * BITS + row % self.rows_per_word * self.side + column
    }

    /// Word `number` of the places of each set of `cells`.
    #[inline(always)]
    fn word<const N: usize>(self, number: usize, hit: Cell, cells: [&Grid; N]) -> [u64; N] {
        let top = (hit.row() + number * self.rows_per_word).wrapping_sub(self.reach);
        let mut words = [0; N];
        for step in 0..self.rows_per_word.min(self.side) {
            for (word, cells) in words.iter_mut().zip(cells) {
                let row = cells.rows().get(top.wrapping_add(step)).map_or(0, |&row| u64::from(row));
                let bits = row << self.reach >> hit.column() & ((1 << self.side) - 1);
                *word |= bits << (step * self.side);
            }
        }
        words
    }
}

/// One set's worth of the berths on a hit.
struct Table {
    /// For each word in use: the index of its kind, the shape, and the weight of a berth.
    kinds: Vec<(usize, Shape, u32)>,
    /// For each cell of the board, those that are on the board if the hit is there.
    on_board: Vec<Berths>,
    /// For each place, those that cover it, and those for which it is vital.
    covering: Vec<Berths>,
    vital: Vec<Berths>,
    /// Working space: those that count and cover more than so many open hits, and each word's weight.
    with_more_hits: Vec<Berths>,
    weights: [u32; WORDS],
}

/// A berth, and the cell of it that was hit.
type Struck = (Berth, Cell);

impl Table {
    /// Each of the `words` has a kind's index, and some of its berths.
    fn new(
        rules: &Rules,
        scoring: &Scoring,
        window: Window,
        words: &[(usize, Vec<Struck>)],
    ) -> Table {
        let (board, none) = (rules.board(), Berths::default());
        let mut table = Table {
            kinds: Vec::new(),
            on_board: vec![none; board.area()],
            covering: vec![none; window.words() * BITS],
            vital: vec![none; window.words() * BITS],
            with_more_hits: vec![none; rules.fleet().longest()],
            weights: [0; WORDS],
        };
        for (word, (kind, berths)) in words.iter().enumerate() {
            let shape = rules.fleet().kinds()[*kind].0;
            table.kinds.push((*kind, shape, scoring.shape(shape)[1]));
            for (bit, &(berth, hit)) in berths.iter().enumerate() {
                let add_to = |berths: &mut Berths| berths.0[word] |= 1 << bit;
                berth.iter().for_each(|cell| add_to(&mut table.covering[window.place(cell, hit)]));
                berth.vital().for_each(|cell| add_to(&mut table.vital[window.place(cell, hit)]));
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

    /// Finds the berths that count, and gives the most open hits that one covers: 0 if there is none.
    #[inline(always)]
    fn select(&mut self, view: &View, wound: &Wound, places: &[Places]) -> usize {
        let mut afloat = Berths::default();
        for (word, &(kind, shape, weight)) in self.kinds.iter().enumerate().take(WORDS) {
            let ships = view.afloat_by_kind()[kind];
            let may_be_it = (ships > 0) & wound.shape.is_none_or(|told| told == shape);
            afloat.0[word] = if may_be_it { !0 } else { 0 };
            self.weights[word] = weight * u32::from(ships);
        }
        let [mut blocked, mut useful] = [Berths::default(); 2];
        for (number, word) in places.iter().enumerate() {
            for place in Bits(word.blocked, number) {
                blocked = blocked.union(self.covering[place]);
            }
            for place in Bits(word.candidates, number) {
                useful = useful.union(self.vital[place]);
            }
        }
        let on_board = self.on_board[view.rules().board().index(wound.cell)];
        let counted = on_board.intersection(afloat).intersection(useful).without(blocked);
        if !counted.any() {
            return 0;
        }
        self.with_more_hits[0] = counted;
        let mut most = 1;
        for (number, word) in places.iter().enumerate() {
            for place in Bits(word.other_hits, number) {
                // Each berth on this hit moves up a level.
                let mut rising = Berths::default();
                for level in &mut self.with_more_hits[..most] {
                    let next = level.intersection(self.covering[place]);
                    *level = level.union(rising);
                    rising = next;
                }
                if rising.any() {
                    self.with_more_hits[most] = rising;
                    most += 1;
                }
            }
        }
        most
    }
}

/// One word of some sets of places.
#[derive(Clone, Copy, Default)]
struct Places {
    /// Those that some berth covers, but for the hit's own. The others are within it.
    in_reach: u64,
    blocked: u64,
    other_hits: u64,
    candidates: u64,
}

/// The places in a word that has this number.
struct Bits(u64, usize);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let bit = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(self.1 * BITS + bit)
    }
}

pub(super) struct Follower {
    simd: Simd,
    window: Window,
    tables: Vec<Table>,
    /// For each place, what it adds to the code of the hit. It may wrap around.
    steps: Vec<u16>,
    level_weights: [u32; 2],
    vital_weight: u32,
    /// Working space: the window, the most hits in a berth of each table, and the candidates' scores.
    places: Vec<Places>,
    most_hits: Vec<usize>,
    scores: Vec<(Cell, u32)>,
}

impl Follower {
    pub fn new(rules: &Rules, scoring: &Scoring, simd: Simd) -> Follower {
        let kinds = rules.fleet().kinds();
        let window =
            Window::new(kinds.iter().map(|(shape, _)| shape.sides().0 - 1).max().unwrap_or(0));
        let (mut places, mut steps) =
            (vec![Places::default(); window.words()], vec![0; window.words() * BITS]);
        let mut words = Vec::new();
        for (kind, &(shape, _)) in kinds.iter().enumerate() {
            let berths = struck_berths(shape, rules.board());
            for &(berth, hit) in &berths {
                for cell in berth.iter().filter(|&cell| cell != hit) {
                    let place = window.place(cell, hit);
                    places[place / BITS].in_reach |= 1 << (place % BITS);
                    steps[place] = cell.code().wrapping_sub(hit.code());
                }
            }
            words.extend(berths.chunks(BITS).map(|word| (kind, word.to_vec())));
        }
        let tables: Vec<_> =
            words.chunks(WORDS).map(|words| Table::new(rules, scoring, window, words)).collect();
        Follower {
            simd,
            window,
            most_hits: vec![0; tables.len()],
            tables,
            steps,
            level_weights: level_weights(rules, scoring.hit),
            vital_weight: vital_weight(rules),
            places,
            scores: Vec::new(),
        }
    }

    /// The candidates within reach of the `wound`, in reading order, with their scores. It is empty if
    /// no berth counts.
    pub fn scores(&mut self, view: &View, wound: &Wound) -> &[(Cell, u32)] {
        self.scores.clear();
        self.simd.run(
            #[inline(always)]
            || self.score(view, wound),
        );
        &self.scores
    }

    #[inline(always)]
    fn score(&mut self, view: &View, wound: &Wound) {
        let known = [&wound.blocked, &view.open_hits(), &view.candidates()];
        for (number, word) in self.places.iter_mut().enumerate() {
            let [blocked, hits, candidates] = self.window.word(number, wound.cell, known);
            word.blocked = blocked & word.in_reach;
            word.other_hits = hits & word.in_reach;
            word.candidates = candidates & word.in_reach;
        }
        let mut most = 0;
        for (table, most_hits) in self.tables.iter_mut().zip(&mut self.most_hits) {
            *most_hits = table.select(view, wound, &self.places);
            most = most.max(*most_hits);
        }
        if most == 0 {
            return;
        }
        for (number, word) in self.places.iter().enumerate() {
            for place in Bits(word.candidates, number) {
                let code = wound.cell.code().wrapping_add(self.steps[place]);
                self.scores.push((Cell::from_code(code), 0));
            }
        }
        let [top_weight, next_weight] = self.level_weights;
        for (table, &most_hits) in self.tables.iter().zip(&self.most_hits) {
            let with_at_least = |hits: usize| {
                let level = table.with_more_hits[..most_hits].get(hits.max(1) - 1);
                level.copied().unwrap_or_default()
            };
            // The second holds the first.
            let levels = [with_at_least(most), with_at_least(most - 1)];
            let factors = [top_weight - next_weight, next_weight];
            add_scores(
                &mut self.scores,
                &self.places,
                &table.covering,
                levels,
                factors,
                &table.weights,
            );
            if self.vital_weight > 1 {
                let factors = factors.map(|factor| factor * (self.vital_weight - 1));
                add_scores(
                    &mut self.scores,
                    &self.places,
                    &table.vital,
                    levels,
                    factors,
                    &table.weights,
                );
            }
        }
    }
}

/// Adds to each candidate's score the berths of each of the `levels` that are at its place.
#[inline(always)]
fn add_scores(
    scores: &mut [(Cell, u32)],
    places: &[Places],
    by_place: &[Berths],
    levels: [Berths; 2],
    factors: [u32; 2],
    weights: &[u32; WORDS],
) {
    let mut scores = scores.iter_mut();
    for (number, word) in places.iter().enumerate() {
        for (place, (_, score)) in Bits(word.candidates, number).zip(&mut scores) {
            let [top, both] =
                [levels[0].intersection(by_place[place]), levels[1].intersection(by_place[place])];
            for word in 0..WORDS {
                let berths =
                    factors[0] * top.0[word].count_ones() + factors[1] * both.0[word].count_ones();
                *score += weights[word] * berths;
            }
        }
    }
}

/// Each way that a ship of this `shape` can lie on a hit.
fn struck_berths(shape: Shape, board: Board) -> Vec<Struck> {
    let at_each_cell = |berth: Berth| berth.iter().map(move |cell| (berth, cell));
    orientations(shape, board).flat_map(at_each_cell).collect()
}
