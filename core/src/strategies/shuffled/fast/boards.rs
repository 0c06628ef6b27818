//! What is known of the layout, for a game in each lane.

use super::fleet::FleetLanes;
use super::packing::{MARGIN, Packing, Spot};
use crate::base::simd::vector::{Register, Vector};
use crate::rules::cell::Cell;
use crate::rules::{Reveal, Rules, Touch};
use crate::strategies::shuffled::Variant;

/// One word of each of the sets of cells that make up a game.
#[derive(Clone, Copy)]
pub(super) struct BoardWord<R> {
    /// Its own number, in every lane.
    pub number: Vector<R>,
    pub ships: Vector<R>,
    /// Ship cells that have not been hit.
    pub unhit: Vector<R>,
    /// The misses, and any of the hits and of the land.
    pub shot: Vector<R>,
    /// Cells of water that the touching rule has not shown to be empty.
    pub allowed: Vector<R>,
    /// The cells beside the open hits, and maybe some off the board. Salvos do not use it.
    beside: Vector<R>,
}

/// The cells that are shot in reading order while there are open hits.
#[derive(Clone, Copy)]
pub(super) enum Targets {
    LineEnds,
    Neighbours,
}

pub(super) struct Boards<R> {
    pub packing: Packing,
    pub fleet: FleetLanes<R>,
    pub words: Vec<BoardWord<R>>,
    /// How many ship cells have not been hit.
    pub cells_left: Vector<R>,
    /// Hits that are still to be followed up, between margins. Unless line ends, wrecks or barred
    /// cells need them, only `beside` is kept.
    pub open: Vec<Vector<R>>,
    /// Whether they do.
    keeps_open: bool,
    /// The hits so far, less the lengths of the sunk ships.
    wounds: Vector<R>,
    pub water: Vec<u32>,
    pub touch: Touch,
    pub locates_wrecks: bool,
    pub closes_all_on_balance: bool,
    /// If so, a wounded ship may be left for a search to find again.
    pub closes_all_on_sinking: bool,
}

impl<R: Register> Boards<R> {
    pub fn new(kind: Variant, rules: &Rules) -> Self {
        let (packing, land) = (Packing::new(rules.board()), rules.land());
        let none = Vector::zero();
        let word = |number| BoardWord {
            number: Vector::all(number as u32),
            ships: none,
            unhit: none,
            shot: none,
            allowed: none,
            beside: none,
        };
        Boards {
            packing,
            fleet: FleetLanes::new(rules),
            words: (0..packing.words()).map(word).collect(),
            cells_left: none,
            open: vec![none; packing.words() + 2 * MARGIN],
            keeps_open: kind == Variant::Parity || rules.touch() != Touch::Any,
            wounds: none,
            water: packing.pack(|column, row| !land.contains(Cell::at(column, row))),
            touch: rules.touch(),
            locates_wrecks: rules.locates_wrecks(),
            closes_all_on_balance: rules.identifies_wrecks(),
            closes_all_on_sinking: !rules.locates_wrecks() && rules.reveal() == Reveal::Sinks,
        }
    }

    /// Starts new games, with the layouts that the fleet now has.
    #[inline(always)]
    pub fn reset(&mut self) {
        let none = Vector::zero();
        (self.cells_left, self.wounds) = (none, none);
        self.open.fill(none);
        for word in &mut self.words {
            (word.ships, word.beside) = (none, none);
        }
        for ship in &self.fleet.ships {
            let cells = ship.cells;
            for word in &mut self.words {
                word.ships |= cells.in_word(word.number);
            }
            self.cells_left += Vector::all(ship.length);
        }
        for (word, &cells) in self.words.iter_mut().zip(&self.water) {
            (word.unhit, word.shot, word.allowed) = (word.ships, none, Vector::all(cells));
        }
    }

    /// In the lanes that are `waiting`, shoots the `targets` up to the first that hits. Where none
    /// does, the word of the result is the one after the last.
    #[inline(always)]
    pub fn follow(
        &mut self,
        targets: Targets,
        mut waiting: Vector<R>,
        packing: Packing,
    ) -> Spot<R> {
        let mut hit = Spot::none();
        for (word, open) in self.words.iter_mut().zip(self.open.windows(2 * MARGIN + 1)) {
            let cells = match targets {
                Targets::LineEnds => packing.line_ends(open),
                Targets::Neighbours => word.beside,
            };
            let cells = cells & word.allowed;
            let struck = cells & word.unhit;
            // To add a mask is to take one away.
            let less_one = struck + waiting;
            let before_the_first = less_one & !struck;
            word.shot |= cells & before_the_first;
            hit.bit |= struck & !less_one;
            waiting = before_the_first.equals(Vector::all(!0));
            hit.word -= waiting;
        }
        hit
    }

    /// Counts `hit`, and says whether any game goes on.
    #[inline(always)]
    pub fn count(&mut self, hit: Spot<R>) -> bool {
        // To add a mask is to take one away.
        self.cells_left += !hit.bit.is_zero();
        self.cells_left.any()
    }

    /// Takes in `hit`, which has been counted, and all that the rules let the shooter conclude from it.
    #[inline(always)]
    pub fn record(&mut self, hit: Spot<R>, packing: Packing) {
        let sunk_length = self.fleet.strike(hit, packing);
        let closes = if self.closes_all_on_sinking {
            !sunk_length.is_zero()
        } else if self.closes_all_on_balance {
            self.wounds -= !hit.bit.is_zero() + sunk_length;
            self.wounds.is_zero()
        } else {
            self.cells_left.is_zero()
        };
        if self.touch != Touch::Any {
            self.bar(hit, sunk_length);
        }
        if self.touch == Touch::Any && self.locates_wrecks {
            self.open_and_close_wreck(hit, packing);
        } else {
            self.open_or_close_all(hit, closes, packing);
        }
    }

    /// Opens `hit`, except in the lanes where it `closes` all hits.
    #[inline(always)]
    fn open_or_close_all(&mut self, hit: Spot<R>, closes: Vector<R>, packing: Packing) {
        if self.keeps_open {
            for (word, open) in self.words.iter().zip(&mut self.open[MARGIN..]) {
                *open = (*open | hit.in_word(word.number)) & !closes;
            }
        }
        let [before, within, after] = packing.spread(hit.bit);
        let (previous_word, mut from_the_last) = (hit.word - Vector::all(1), Vector::zero());
        for word in &mut self.words {
            let (is_here, is_next) =
                (hit.word.equals(word.number), previous_word.equals(word.number));
            word.unhit -= hit.bit & is_here;
            word.beside =
                (word.beside | from_the_last | within & is_here | before & is_next) & !closes;
            from_the_last = after & is_here;
        }
    }

    /// Opens `hit`, and closes the hits on any ship that it sinks.
    #[inline(always)]
    fn open_and_close_wreck(&mut self, hit: Spot<R>, packing: Packing) {
        let wreck = self.fleet.wreck(hit, packing);
        for (word, open) in self.words.iter_mut().zip(&mut self.open[MARGIN..]) {
            let cell = hit.in_word(word.number);
            word.unhit -= cell;
            *open = (*open | cell) & !wreck.in_word(word.number);
        }
        for (word, open) in self.words.iter_mut().zip(self.open.windows(2 * MARGIN + 1)) {
            word.beside = packing.neighbours(open);
        }
    }

    /// Bars the cells beside a wreck that is located, and under `touch=none` the diagonals of the
    /// hits. Ships lie apart, so one is finished before the next is found: the wreck is the open hits.
    #[inline(always)]
    fn bar(&mut self, hit: Spot<R>, sunk_length: Vector<R>) {
        let packing = self.packing;
        let located = if self.locates_wrecks { !sunk_length.is_zero() } else { Vector::zero() };
        let diagonals = Vector::all(if self.touch == Touch::None { !0 } else { 0 });
        // The cells that bar those above and below them, in the last word and in this.
        let mut barring = [Vector::zero(); 2];
        for number in 0..=self.words.len() {
            let mut next = Vector::zero();
            if let Some(word) = self.words.get_mut(number) {
                let open = self.open[MARGIN + number] | hit.in_word(word.number);
                let sides = packing.sideways(open);
                word.allowed &= !(sides & located);
                next = open & located | sides & diagonals;
            }
            if number > 0 {
                self.words[number - 1].allowed &= !packing.upright([barring[0], barring[1], next]);
            }
            barring = [barring[1], next];
        }
    }

    /// The number of shots of each game, once all are over.
    #[inline(always)]
    pub fn shots(&self) -> Vector<R> {
        let mut shots = Vector::zero();
        for (word, &water) in self.words.iter().zip(&self.water) {
            shots += (word.shot & Vector::all(water) | word.ships).ones_in_bytes();
        }
        shots.sum_of_bytes()
    }
}
