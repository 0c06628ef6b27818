//! The fast path of `random`, `hunt` and `parity`.
//!
//! These strategies shoot in an order that only a hit changes. So a step fires all the misses up
//! to the next hit at once, as a set, and a game takes as many steps as the fleet has cells. A
//! game runs in each lane, and every loop over the lanes is free of branches.

pub(crate) mod boards;
pub(crate) mod keys;
#[cfg(test)]
mod tests;

use super::{order, parity};
use crate::base::error::Result;
use crate::base::rng::{Purpose, Streams};
use crate::base::simd::{LANES, Lanes, Simd, Word};
use crate::game::score::Score;
use crate::rules::Rules;
use crate::rules::grid::Grid;
use crate::strategies::engine::ships::Shots;
use crate::strategies::engine::{DealtGames, Engine};
use boards::{BoardRow, Boards, MARGIN};
use keys::Keys;

/// Which of the three strategies is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SweepKind {
    Random,
    Hunt,
    Parity,
}

pub(crate) fn engine(kind: SweepKind, rules: &Rules, simd: Simd) -> Box<dyn Engine> {
    if rules.board().width() <= 16 {
        Box::new(SweepEngine::<u16>::new(kind, rules, simd))
    } else {
        Box::new(SweepEngine::<u32>::new(kind, rules, simd))
    }
}

struct SweepEngine<W: Word> {
    kind: SweepKind,
    simd: Simd,
    keys: Keys,
    boards: Boards<W>,
    /// The cells that a search may shoot, row by row.
    pool: Vec<Lanes<W>>,
    /// `parity`'s lattices with their spacings, widest first.
    lattices: Vec<(W, Grid)>,
}

impl<W: Word> Engine for SweepEngine<W> {
    fn play(&mut self, batch: DealtGames, scores: &mut [Score]) -> Result<()> {
        for (index, scores) in scores.chunks_mut(LANES).enumerate() {
            batch.stop.check()?;
            let shots = self.simd.run(
                #[inline(always)]
                || self.play_lanes(batch, index * LANES, |_, _| ()),
            );
            for (score, shots) in scores.iter_mut().zip(shots.0) {
                *score = Score::won(shots.into() as usize);
            }
        }
        Ok(())
    }
}

impl<W: Word> SweepEngine<W> {
    fn new(kind: SweepKind, rules: &Rules, simd: Simd) -> Self {
        let board = rules.board();
        let lattice = |(length, _)| (W::of(length as u32), parity::lattice(board, length));
        SweepEngine {
            kind,
            simd,
            keys: Keys::new(board),
            boards: Boards::new(rules),
            pool: vec![Lanes::default(); board.height()],
            lattices: rules.fleet().kinds().into_iter().map(lattice).collect(),
        }
    }

    /// Plays the games of `batch` from index `first`, and returns their numbers of shots. Tests
    /// `watch` each step.
    #[inline(always)]
    fn play_lanes(
        &mut self,
        batch: DealtGames,
        first: usize,
        mut watch: impl FnMut(&Boards<W>, &Shots<W>),
    ) -> Lanes<W> {
        let streams = Streams::new(batch.seed, Purpose::Strategy);
        self.keys.shuffle(streams, batch.games.number(first), batch.games.step);
        let last = batch.games.count - 1;
        self.boards.reset(
            #[inline(always)]
            |lane, ship| batch.layouts.get((first + lane).min(last))[ship],
        );
        if self.kind == SweepKind::Random {
            self.shoot_until_the_last_ship_cell();
        }
        // A search costs far more than a step beside a hit, so lanes wait and search together.
        let steps_between_searches = self.boards.rules.fleet().longest();
        let mut wait = 0;
        while self.kind != SweepKind::Random && self.boards.ships.cells_left.any() {
            let mut hits = Shots::default();
            if self.kind == SweepKind::Parity {
                self.follow(&mut hits, line_ends);
            }
            self.follow(&mut hits, neighbours);
            if wait == 0 || !hits.column.any() {
                self.search(&mut hits);
                wait = steps_between_searches;
            }
            wait -= 1;
            self.boards.record(&hits);
            watch(&self.boards, &hits);
        }
        let mut shots = Lanes::all(W::ZERO);
        for (_, row) in self.boards.rows_mut() {
            for lane in 0..LANES {
                shots[lane] = shots[lane].plus(row.shot[lane].ones());
            }
        }
        shots
    }

    #[inline(always)]
    fn shoot_until_the_last_ship_cell(&mut self) {
        // With all bits flipped, the least key is the greatest.
        let mut last = Lanes::all(u32::MAX);
        for (number, row) in self.boards.rows_mut() {
            self.keys.lower_to_least(&mut last, number, &row.ships, !0);
        }
        for lane in 0..LANES {
            last[lane] = !last[lane];
        }
        for (number, row) in self.boards.rows_mut() {
            row.shot = self.keys.up_to(&last, number);
        }
    }

    /// In each lane that has no hit yet, shoots the `targets` of the open hits in reading order,
    /// up to the first that hits.
    #[inline(always)]
    fn follow(&mut self, hits: &mut Shots<W>, targets: impl Fn([W; 5]) -> W) {
        for number in 0..self.pool.len() {
            let rows = self.boards.rows[number..].first_chunk_mut().expect("there is a margin");
            let [far_above, above, row, below, far_below]: &mut [BoardRow<W>; 2 * MARGIN + 1] =
                rows;
            for lane in 0..LANES {
                let open = [
                    far_above.open[lane],
                    above.open[lane],
                    row.open[lane],
                    below.open[lane],
                    far_below.open[lane],
                ];
                let waiting = hits.column[lane] == W::ZERO;
                let targets = (targets(open) & !row.barred[lane]).when(waiting);
                let struck = targets & row.unhit[lane];
                let up_to_the_first = struck ^ struck.minus(W::ONE);
                row.shot[lane] |= targets & up_to_the_first;
                hits.column[lane] |= struck & up_to_the_first;
                hits.row[lane] = if waiting { W::of(number as u32) } else { hits.row[lane] };
            }
        }
    }

    /// In each lane that has no hit yet, shoots the pool in random order, up to the first hit.
    #[inline(always)]
    fn search(&mut self, hits: &mut Shots<W>) {
        let mut searching = Lanes::all(W::ZERO);
        for lane in 0..LANES {
            let idle =
                (hits.column[lane] == W::ZERO) & (self.boards.ships.cells_left[lane] != W::ZERO);
            searching[lane] = (!W::ZERO).when(idle);
        }
        for ((_, row), pool) in self.boards.rows_mut().zip(&mut self.pool) {
            for lane in 0..LANES {
                pool[lane] = !(row.shot[lane] | row.barred[lane]) & searching[lane];
            }
        }
        if self.kind == SweepKind::Parity {
            self.narrow_the_pool();
        }
        // The key of the first hit, and whether there is any.
        let mut first = Lanes::all(u32::MAX);
        let mut found = Lanes::all(W::ZERO);
        for ((number, row), pool) in self.boards.rows_mut().zip(&self.pool) {
            let mut targets = Lanes::all(W::ZERO);
            for lane in 0..LANES {
                targets[lane] = pool[lane] & row.unhit[lane];
                found[lane] |= targets[lane];
            }
            self.keys.lower_to_least(&mut first, number, &targets, 0);
        }
        for ((number, row), pool) in self.boards.rows_mut().zip(&self.pool) {
            let early: Lanes<W> = self.keys.up_to(&first, number);
            for lane in 0..LANES {
                row.shot[lane] |= early[lane] & pool[lane];
            }
        }
        for lane in 0..LANES {
            let cell = order::cell_of(first[lane], self.keys.salts[lane]);
            let found = found[lane] != W::ZERO;
            hits.column[lane] |= W::of(1 << cell.column()).when(found);
            hits.row[lane] = if found { W::of(cell.row() as u32) } else { hits.row[lane] };
        }
    }

    /// Keeps `parity`'s lattice or, where that is spent, the cells beside a hit.
    #[inline(always)]
    fn narrow_the_pool(&mut self) {
        let mut shortest = Lanes::all(W::ZERO);
        // Ships go from the longest down, so the last one afloat is the shortest.
        let hides_wrecks = !self.boards.rules.identifies_wrecks();
        for ship in &self.boards.ships.each {
            for lane in 0..LANES {
                let afloat = hides_wrecks | (ship.cells_left[lane] != W::ZERO);
                shortest[lane] = if afloat { ship.length } else { shortest[lane] };
            }
        }
        let lattice_row = |number| {
            let mut cells = Lanes::all(W::ZERO);
            for (spacing, lattice) in &self.lattices {
                let (spacing, columns) = (*spacing, W::of(lattice.row(number)));
                for lane in 0..LANES {
                    cells[lane] |= columns.when(shortest[lane] == spacing);
                }
            }
            cells
        };
        let mut lattice_left = Lanes::all(W::ZERO);
        for (number, pool) in self.pool.iter().enumerate() {
            let lattice = lattice_row(number);
            for lane in 0..LANES {
                lattice_left[lane] |= pool[lane] & lattice[lane];
            }
        }
        for (number, pool) in self.pool.iter_mut().enumerate() {
            let (lattice, rows) = (lattice_row(number), &self.boards.rows[number..][..5]);
            let mut narrowed = *pool;
            for lane in 0..LANES {
                let hits = |at: usize| rows[at].ships[lane] & !rows[at].unhit[lane];
                let beside = neighbours([W::ZERO, hits(1), hits(2), hits(3), W::ZERO]);
                narrowed[lane] &=
                    if lattice_left[lane] != W::ZERO { lattice[lane] } else { beside };
            }
            *pool = narrowed;
        }
    }
}

/// The cells of the middle of five rows that are beside a hit.
#[inline(always)]
fn neighbours<W: Word>([_, above, row, below, _]: [W; 5]) -> W {
    above | row << 1 | row >> 1 | below
}

/// The cells of the middle of five rows that would lengthen a line of hits.
#[inline(always)]
fn line_ends<W: Word>([far_above, above, row, below, far_below]: [W; 5]) -> W {
    far_above & above | row << 1 & row << 2 | row >> 1 & row >> 2 | below & far_below
}
