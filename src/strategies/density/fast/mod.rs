//! The fast path of `density` and `tuned`, with a game in each lane.
//!
//! Games start together and follow the [`Book`] as far as it goes. Each then moves to a free lane
//! of the scored games. Most shots change one row and one column of the scores; a game in which
//! more changed waits for the next renewal of all the lines, which comes every few shots.

pub(crate) mod line;
pub(crate) mod scores;
#[cfg(test)]
mod tests;
pub(crate) mod views;

use super::score::Weights;
use crate::base::error::Result;
use crate::base::simd::{LANES, Lanes, Simd, Word};
use crate::game::answer::Answer;
use crate::game::score::Score;
use crate::rules::cell::{Cell, MAX_SIDE};
use crate::rules::{Rules, Touch};
use crate::strategies::engine::book::{Book, NodeId};
use crate::strategies::engine::ships::{Damage, Shots};
use crate::strategies::engine::{DealtGames, Engine};
use scores::CellScores;
use views::LaneViews;

/// A cell's code has its column in these low bits, and its row above them.
const COLUMN_BITS: usize = 5;
const COLUMN_MASK: u32 = (1 << COLUMN_BITS) - 1;

pub(crate) fn engine(rules: &Rules, weights: &Weights, simd: Simd) -> Box<dyn Engine> {
    logging_engine(rules, weights, simd, ())
}

/// Is told each shot, with the index of its game in the batch. It is there for the tests.
trait ShotLog: 'static {
    #[inline(always)]
    fn record(&mut self, _game: usize, _shot: Cell) {}
}

impl ShotLog for () {}

fn logging_engine<L: ShotLog>(
    rules: &Rules,
    weights: &Weights,
    simd: Simd,
    log: L,
) -> Box<dyn Engine> {
    let is_tuned = *weights != Weights::PLAIN;
    let has_small_scores = scores::fit_16_bits(rules);
    let is_narrow = rules.board().width() <= 16;
    // The narrowest words and the tightest bound on a ship that will do.
    let build = match rules.fleet().longest() {
        ..=5 if is_tuned => DensityEngine::<u32, u32, 5, true, L>::boxed,
        _ if is_tuned => DensityEngine::<u32, u32, MAX_SIDE, true, L>::boxed,
        ..=4 if has_small_scores && is_narrow => DensityEngine::<u16, u16, 4, false, L>::boxed,
        5 if has_small_scores && is_narrow => DensityEngine::<u16, u16, 5, false, L>::boxed,
        6 if has_small_scores && is_narrow => DensityEngine::<u16, u16, 6, false, L>::boxed,
        ..=5 if has_small_scores => DensityEngine::<u32, u16, 5, false, L>::boxed,
        ..=6 => DensityEngine::<u32, u32, 6, false, L>::boxed,
        _ => DensityEngine::<u32, u32, MAX_SIDE, false, L>::boxed,
    };
    build(rules, weights, simd, log)
}

/// The last position of the book that a game was in, and the answer that it got there.
type BookExit = (NodeId, Answer);

/// `W` holds a row, and `S` a score. `LONGEST` and `TUNED` are as for [`CellScores`].
struct DensityEngine<W: Word, S: Word, const LONGEST: usize, const TUNED: bool, L> {
    simd: Simd,
    book: Book,
    /// Games that have followed the book. Those in the lanes of `waiting` await a scored lane.
    openings: LaneViews<W>,
    exits: [BookExit; LANES],
    waiting: std::ops::Range<usize>,
    scored: LaneViews<W>,
    scores: CellScores<S, LONGEST, TUNED>,
    /// The index in the batch of each scored game.
    games: [Option<usize>; LANES],
    log: L,
}

impl<W: Word, S: Word, const LONGEST: usize, const TUNED: bool, L: ShotLog> Engine
    for DensityEngine<W, S, LONGEST, TUNED, L>
{
    fn play(&mut self, batch: DealtGames, scores: &mut [Score]) -> Result<()> {
        self.waiting = 0..0;
        self.games = [None; LANES];
        self.scored.ships.cells_left = Lanes::default();
        let mut exits = Vec::with_capacity(LANES);
        loop {
            let has_games = self.simd.run(
                #[inline(always)]
                || self.refill(batch, scores, &mut exits),
            );
            if !has_games {
                break;
            }
            batch.stop.check()?;
            self.simd.run(
                #[inline(always)]
                || self.play_a_few_shots(&mut exits),
            );
        }
        Ok(())
    }
}

impl<W: Word, S: Word, const LONGEST: usize, const TUNED: bool, L: ShotLog>
    DensityEngine<W, S, LONGEST, TUNED, L>
{
    fn boxed(rules: &Rules, weights: &Weights, simd: Simd, log: L) -> Box<dyn Engine> {
        Box::new(Self {
            simd,
            book: Book::new(),
            openings: LaneViews::new(rules),
            exits: [(NodeId::OUTSIDE, Answer::MISS); LANES],
            waiting: 0..0,
            scored: LaneViews::new(rules),
            scores: CellScores::new(rules, weights, simd),
            games: [None; LANES],
            log,
        })
    }

    /// Replaces the scored games that are won, and says whether there is any to play.
    #[inline(always)]
    fn refill(
        &mut self,
        batch: DealtGames,
        scores: &mut [Score],
        exits: &mut Vec<(usize, BookExit)>,
    ) -> bool {
        let cells_left = self.scored.ships.cells_left;
        for lane in Lanes::from_fn(|lane| cells_left[lane] == W::ZERO).selected() {
            if let Some(game) = self.games[lane].take() {
                scores[game] = Score::won(self.scored.shots_fired[lane].into() as usize);
            }
            if self.waiting.is_empty() && self.waiting.end < batch.games.count {
                self.waiting.end = batch.games.count.min(self.waiting.start + LANES);
                self.play_openings(batch);
            }
            if let Some(game) = self.waiting.next() {
                self.scored.adopt(lane, &self.openings, game % LANES);
                self.games[lane] = Some(game);
                exits.push((lane, self.exits[game % LANES]));
            }
        }
        self.games.iter().any(Option::is_some)
    }

    /// Starts the games of `waiting`, and plays each until it leaves the book.
    #[inline(always)]
    fn play_openings(&mut self, batch: DealtGames) {
        let first = self.waiting.start;
        let last = self.waiting.end - 1;
        self.openings.reset(
            #[inline(always)]
            |lane, ship| batch.layouts.get((first + lane).min(last))[ship],
        );
        self.exits = [(NodeId::ROOT, Answer::MISS); LANES];
        let start = self.book.after_bare(NodeId::ROOT, false);
        let mut nodes = [start; LANES];
        let mut in_book =
            Lanes::from_fn(|lane| S::ONE.when(start != NodeId::OUTSIDE && first + lane <= last));
        while in_book.any() {
            let mut codes = Lanes::all(S::ZERO);
            for lane in in_book.nonzero() {
                let shot = self.book.shot(nodes[lane]);
                codes[lane] = S::of(shot.code().into());
                self.log.record(first + lane, shot);
            }
            let damage = self.openings.fire(&shots(&codes, &in_book));
            let sinking = Lanes::from_fn(|lane| S::of(damage.sunk_length[lane].into()));
            for lane in
                Lanes::from_fn(|lane| in_book[lane].when(sinking[lane] == S::ZERO)).nonzero()
            {
                let hit = damage.hit[lane] != W::ZERO;
                self.exits[lane] = (nodes[lane], Answer::bare(hit));
                nodes[lane] = self.book.after_bare(nodes[lane], hit);
            }
            for lane in sinking.nonzero() {
                let answer = Answer::to_hit(damage.berth(lane), true, self.openings.rules.reveal());
                self.exits[lane] = (nodes[lane], answer);
                nodes[lane] = self.book.after(nodes[lane], answer);
            }
            for lane in 0..LANES {
                let goes_on = (nodes[lane] != NodeId::OUTSIDE)
                    & (self.openings.ships.cells_left[lane] != W::ZERO);
                in_book[lane] = in_book[lane].when(goes_on);
            }
        }
    }

    /// Plays from one renewal of the scores to the next. The first shot of a game that has just
    /// left the book goes into it.
    #[inline(always)]
    fn play_a_few_shots(&mut self, exits: &mut Vec<(usize, BookExit)>) {
        let rules = &self.scored.rules;
        let bars_diagonals = rules.touch() == Touch::None;
        // In one game, the shots that change more than a row and a column.
        let renewals_needed =
            if bars_diagonals { rules.fleet().area() } else { rules.fleet().len() };
        // This balances the cost of renewing against that of waiting.
        let period = (3 * rules.board().area() / (2 * renewals_needed)).isqrt();
        self.scores.renew(&self.scored);
        let cells_left = self.scored.ships.cells_left;
        let mut ready = Lanes::from_fn(|lane| S::ONE.when(cells_left[lane] != W::ZERO));
        for step in 1..period + 1 {
            let codes = self.scores.best(&self.scored);
            let cell = |lane| Cell::from_code(codes[lane].into() as u16);
            for (lane, (node, answer)) in
                exits.drain(..).filter(|&(lane, _)| ready[lane] != S::ZERO)
            {
                self.book.add(node, answer, cell(lane));
            }
            for lane in ready.nonzero() {
                if let Some(game) = self.games[lane] {
                    self.log.record(game, cell(lane));
                }
            }
            let shots = shots(&codes, &ready);
            let Damage { hit, sunk_length, .. } = self.scored.fire(&shots);
            for lane in 0..LANES {
                let needs_renewal = sunk_length[lane] | hit[lane].when(bars_diagonals);
                let goes_on =
                    (needs_renewal == W::ZERO) & (self.scored.ships.cells_left[lane] != W::ZERO);
                ready[lane] = ready[lane].when(goes_on);
            }
            if step < period {
                self.scores.update(&self.scored, &shots, &codes, &hit);
            }
        }
    }
}

/// The cells with these codes, in the lanes that are `firing`.
#[inline(always)]
fn shots<W: Word, S: Word>(codes: &Lanes<S>, firing: &Lanes<S>) -> Shots<W> {
    Shots {
        row: Lanes::from_fn(|lane| W::of(codes[lane].into() >> COLUMN_BITS)),
        column: Lanes::from_fn(|lane| {
            W::of(1 << (codes[lane].into() & COLUMN_MASK)).when(firing[lane] != S::ZERO)
        }),
    }
}
