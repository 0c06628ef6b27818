//! Games that start together, and follow the book as far as it goes.

use super::book::{BookLink, Entry, LaneBook};
use super::views::{LaneViews, shots_at};
use crate::base::simd::{LANES, Lanes, Simd, Word};
use crate::layouts::layout::Layouts;
use crate::rules::cell::Cell;
use crate::rules::{Reveal, Rules};
use crate::strategies::engine::ShotLog;
use std::ops::Range;

/// So few games leave the book early, for each step of theirs would cost as much as one of all.
const STRAGGLERS: u32 = 3;
/// Without labels, the book tells apart a miss, a hit, and two sinkings.
const ANSWERS: u32 = 4;

pub(super) struct Openings<W: Word> {
    simd: Simd,
    pub book: LaneBook,
    pub views: LaneViews<W>,
    /// The last entry of the book that each game was at, and the answer that it got there.
    last_entries: Lanes<u32>,
    last_answers: Lanes<u32>,
}

impl<W: Word> Openings<W> {
    pub fn new(rules: &Rules, simd: Simd) -> Self {
        let has_labels = rules.reveal() == Reveal::Labels;
        Openings {
            simd,
            book: LaneBook::new(if has_labels { 1 + rules.fleet().len() as u32 } else { ANSWERS }),
            views: LaneViews::new(rules, simd),
            last_entries: Lanes::default(),
            last_answers: Lanes::default(),
        }
    }

    /// Where the game in `lane` left the book.
    pub fn exit(&self, lane: usize) -> BookLink {
        BookLink { from: self.last_entries[lane], answer: self.last_answers[lane] }
    }

    /// Starts `games`, one in each lane, and plays each until it leaves the book.
    pub fn play(&mut self, layouts: &Layouts, games: Range<usize>, log: &mut ShotLog) {
        self.simd.run(
            #[inline(always)]
            || self.play_in_lanes(layouts, games, log),
        );
    }

    /// Starts `games`, one in each lane, with the shots that somebody else has `fired` in each game
    /// of the batch. That takes them out of the book.
    pub fn repeat(
        &mut self,
        layouts: &Layouts,
        games: Range<usize>,
        fired: &[&[Cell]],
        log: &mut ShotLog,
    ) {
        self.views.reset(|lane, ship| layouts.get((games.start + lane).min(games.end - 1))[ship]);
        self.last_entries = Lanes::all(LaneBook::OUTSIDE);
        let fired = &fired[games.clone()];
        for step in 0..fired.iter().map(|shots| shots.len()).max().unwrap_or(0) {
            let (mut codes, mut firing) = (Lanes::<W>::default(), Lanes::default());
            for (lane, shots) in fired.iter().enumerate() {
                let Some(&cell) = shots.get(step) else { continue };
                (codes[lane], firing[lane]) = (W::of(cell.code().into()), W::ONE);
                if log.is_kept() {
                    log.push(games.start + lane, cell);
                }
            }
            self.views.fire(&shots_at(&codes, &firing));
            self.views.close_hits();
        }
    }

    #[inline(always)]
    fn play_in_lanes(&mut self, layouts: &Layouts, games: Range<usize>, log: &mut ShotLog) {
        self.views.reset(
            #[inline(always)]
            |lane, ship| layouts.get((games.start + lane).min(games.end - 1))[ship],
        );
        self.last_entries = Lanes::all(LaneBook::ROOT);
        self.last_answers = Lanes::all(0);
        let start = self.book.entry(LaneBook::ROOT).after(0);
        let mut indices =
            Lanes::from_fn(|lane| LaneBook::OUTSIDE.replaced(lane < games.len(), start));
        loop {
            let mut entries = Lanes::default();
            for lane in 0..LANES {
                entries[lane] = self.book.entry(indices[lane]);
                self.book.prefetch_after(entries[lane]);
            }
            let in_book = Lanes::from_fn(|lane| W::ONE.when(entries[lane] != Entry::MISSING));
            if in_book.0.iter().fold(W::ZERO, |sum, &one| sum.plus(one))
                <= W::of(STRAGGLERS.min(games.len() as u32 - 1))
            {
                return;
            }
            if log.is_kept() {
                for lane in in_book.nonzero() {
                    log.push(games.start + lane, Cell::from_code(entries[lane].code() as u16));
                }
            }
            let codes = Lanes::from_fn(|lane| W::of(entries[lane].code()));
            self.views.fire(&shots_at(&codes, &in_book));
            self.views.close_hits();
            let (answers, kinds) = (self.answers(), self.book.answers);
            for lane in 0..LANES {
                let answer: u32 = answers[lane].into();
                let has_fired = entries[lane] != Entry::MISSING;
                let from = LaneBook::OUTSIDE.replaced(answer < kinds, indices[lane]);
                self.last_entries[lane] = self.last_entries[lane].replaced(has_fired, from);
                self.last_answers[lane] = self.last_answers[lane].replaced(has_fired, answer);
                let next = entries[lane].after(answer);
                indices[lane] = LaneBook::OUTSIDE.replaced(answer < kinds, next);
            }
        }
    }

    /// Numbers the answers so that, at one position, a number stands for one answer: a miss,
    /// a hit, and then the sinkings by the wounds that they leave, which gives the ship's length.
    /// From [`ANSWERS`] up, they are too rare for the book. Under `labels` a hit has its ship's number.
    #[inline(always)]
    fn answers(&self) -> Lanes<W> {
        let LaneViews { rules, open_hit, sank, wounds, .. } = &self.views;
        if let Some(labels) = &self.views.labels {
            return labels.struck;
        }
        // With wounds left, a wreck that is shown might have lain elsewhere.
        let per_wound = match rules.reveal() {
            Reveal::Wrecks => W::of(ANSWERS),
            _ => W::ONE.when(rules.identifies_wrecks()),
        };
        Lanes::from_fn(|lane| {
            let sinking = W::of(2).plus(wounds[lane].times(per_wound));
            (open_hit[lane] & W::ONE).replaced(sank[lane] != W::ZERO, sinking)
        })
    }
}
