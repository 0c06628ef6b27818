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
use crate::strategies::engine::book::{Book, Page};
use crate::strategies::engine::ships::{Damage, Shots};
use crate::strategies::engine::{DealtGames, Engine};
use scores::Scores;
use views::Views;

pub(crate) fn engine(rules: &Rules, weights: &Weights, simd: Simd) -> Box<dyn Engine> {
    watched_engine(rules, weights, simd, ())
}

/// Sees each shot, with the index of its game in the batch. It is there for the tests.
trait Watcher: 'static {
    #[inline(always)]
    fn see(&mut self, _game: usize, _shot: Cell) {}
}

impl Watcher for () {}

fn watched_engine<V: Watcher>(
    rules: &Rules,
    weights: &Weights,
    simd: Simd,
    watcher: V,
) -> Box<dyn Engine> {
    let build = match (scores::fit_16_bits(rules), rules.board().width(), rules.fleet().longest()) {
        (_, _, ..=5) if *weights != Weights::PLAIN => Density::<u32, u32, 5, true, V>::boxed,
        _ if *weights != Weights::PLAIN => Density::<u32, u32, MAX_SIDE, true, V>::boxed,
        (true, ..=16, ..=4) => Density::<u16, u16, 4, false, V>::boxed,
        (true, ..=16, 5) => Density::<u16, u16, 5, false, V>::boxed,
        (true, ..=16, 6) => Density::<u16, u16, 6, false, V>::boxed,
        (true, _, ..=5) => Density::<u32, u16, 5, false, V>::boxed,
        (_, _, ..=6) => Density::<u32, u32, 6, false, V>::boxed,
        _ => Density::<u32, u32, MAX_SIDE, false, V>::boxed,
    };
    build(rules, weights, simd, watcher)
}

/// The last page of the book that a game was on, and the answer that it got there.
type Exit = (Page, Answer);

/// `W` holds a row, and `S` a score.
struct Density<W: Word, S: Word, const MOST: usize, const TUNED: bool, V> {
    simd: Simd,
    book: Book,
    /// Games that have followed the book. Those in the lanes of `unmoved` await a scored lane.
    opened: Views<W>,
    exits: [Exit; LANES],
    unmoved: std::ops::Range<usize>,
    scored: Views<W>,
    scores: Scores<S, MOST, TUNED>,
    /// The index in the batch of each scored game.
    games: [Option<usize>; LANES],
    watcher: V,
}

impl<W: Word, S: Word, const MOST: usize, const TUNED: bool, V: Watcher> Engine
    for Density<W, S, MOST, TUNED, V>
{
    fn play(&mut self, batch: DealtGames, scores: &mut [Score]) -> Result<()> {
        (self.unmoved, self.games) = (0..0, [None; LANES]);
        self.scored.ships.afloat = Lanes::default();
        let mut exits = Vec::with_capacity(LANES);
        while self.simd.run(
            #[inline(always)]
            || self.refill(batch, scores, &mut exits),
        ) {
            batch.stop.check()?;
            self.simd.run(
                #[inline(always)]
                || self.play_a_few_shots(&mut exits),
            );
        }
        Ok(())
    }
}

impl<W: Word, S: Word, const MOST: usize, const TUNED: bool, V: Watcher>
    Density<W, S, MOST, TUNED, V>
{
    fn boxed(rules: &Rules, weights: &Weights, simd: Simd, watcher: V) -> Box<dyn Engine> {
        Box::new(Self {
            simd,
            book: Book::new(),
            opened: Views::new(rules),
            exits: [(Page::NONE, Answer::MISS); LANES],
            unmoved: 0..0,
            scored: Views::new(rules),
            scores: Scores::new(rules, weights, simd),
            games: [None; LANES],
            watcher,
        })
    }

    /// Replaces the scored games that are won, and says whether there is any to play.
    #[inline(always)]
    fn refill(
        &mut self,
        batch: DealtGames,
        scores: &mut [Score],
        exits: &mut Vec<(usize, Exit)>,
    ) -> bool {
        let afloat = self.scored.ships.afloat;
        for lane in Lanes::from_fn(|lane| afloat[lane] == W::ZERO).selected() {
            if let Some(game) = self.games[lane].take() {
                scores[game] = Score::won(self.scored.shots_fired[lane].into() as usize);
            }
            if self.unmoved.is_empty() && self.unmoved.end < batch.games.count {
                self.unmoved.end = batch.games.count.min(self.unmoved.start + LANES);
                self.follow_the_book(batch);
            }
            if let Some(game) = self.unmoved.next() {
                self.scored.adopt(lane, &self.opened, game % LANES);
                self.games[lane] = Some(game);
                exits.push((lane, self.exits[game % LANES]));
            }
        }
        self.games.iter().any(Option::is_some)
    }

    /// Starts the games of `unmoved`, and plays each until it leaves the book.
    #[inline(always)]
    fn follow_the_book(&mut self, batch: DealtGames) {
        let (first, last) = (self.unmoved.start, self.unmoved.end - 1);
        self.opened.reset(
            #[inline(always)]
            |lane, ship| batch.layouts.get((first + lane).min(last))[ship],
        );
        self.exits = [(Page::COVER, Answer::MISS); LANES];
        let start = self.book.after_bare(Page::COVER, false);
        let mut pages = [start; LANES];
        let mut reading =
            Lanes::from_fn(|lane| S::ONE.when(start != Page::NONE && first + lane <= last));
        while reading.any() {
            let mut codes = Lanes::all(S::ZERO);
            for lane in reading.nonzero() {
                let shot = self.book.shot(pages[lane]);
                codes[lane] = S::of(shot.code().into());
                self.watcher.see(first + lane, shot);
            }
            let damage = self.opened.fire(&shots(&codes, &reading));
            let sinking = Lanes::from_fn(|lane| S::of(damage.sunk_length[lane].into()));
            for lane in
                Lanes::from_fn(|lane| reading[lane].when(sinking[lane] == S::ZERO)).nonzero()
            {
                let hit = damage.hit[lane] != W::ZERO;
                self.exits[lane] = (pages[lane], Answer::bare(hit));
                pages[lane] = self.book.after_bare(pages[lane], hit);
            }
            for lane in sinking.nonzero() {
                let answer = Answer::to_hit(damage.berth(lane), true, self.opened.rules.reveal());
                self.exits[lane] = (pages[lane], answer);
                pages[lane] = self.book.after(pages[lane], answer);
            }
            for lane in 0..LANES {
                let goes_on =
                    (pages[lane] != Page::NONE) & (self.opened.ships.afloat[lane] != W::ZERO);
                reading[lane] = reading[lane].when(goes_on);
            }
        }
    }

    /// Plays from one renewal of the scores to the next. The first shot of a game that has just
    /// left the book goes into it.
    #[inline(always)]
    fn play_a_few_shots(&mut self, exits: &mut Vec<(usize, Exit)>) {
        let rules = &self.scored.rules;
        let bars_diagonals = rules.touch() == Touch::None;
        let upheavals = if bars_diagonals { rules.fleet().area() } else { rules.fleet().len() };
        // This balances the cost of renewing against that of waiting.
        let period = (3 * rules.board().area() / (2 * upheavals)).isqrt();
        self.scores.renew(&self.scored);
        let afloat = self.scored.ships.afloat;
        let mut ready = Lanes::from_fn(|lane| S::ONE.when(afloat[lane] != W::ZERO));
        for step in 1..period + 1 {
            let codes = self.scores.best(&self.scored);
            let cell = |lane| Cell::from_code(codes[lane].into() as u16);
            for (lane, (page, answer)) in
                exits.drain(..).filter(|&(lane, _)| ready[lane] != S::ZERO)
            {
                self.book.add(page, answer, cell(lane));
            }
            for lane in ready.nonzero() {
                self.games[lane].into_iter().for_each(|game| self.watcher.see(game, cell(lane)));
            }
            let shots = shots(&codes, &ready);
            let Damage { hit, sunk_length, .. } = self.scored.fire(&shots);
            for lane in 0..LANES {
                let reshaped = sunk_length[lane] | hit[lane].when(bars_diagonals);
                let goes_on = (reshaped == W::ZERO) & (self.scored.ships.afloat[lane] != W::ZERO);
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
        row: Lanes::from_fn(|lane| W::of(codes[lane].into() >> 5)),
        column: Lanes::from_fn(|lane| {
            W::of(1 << (codes[lane].into() & 31)).when(firing[lane] != S::ZERO)
        }),
    }
}
